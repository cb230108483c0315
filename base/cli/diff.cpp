#include <cairn/file_system.hpp>
#include <cairn/merge.hpp>
#include <cairn/patch.hpp>

#include "cli/change_printer.hpp"
#include "cli/data_files.hpp"
#include "cli/file_rules.hpp"
#include "cli/file_tree.hpp"
#include "cli/tables.hpp"
#include "cli/versions.hpp"

#include <algorithm>
#include <set>

namespace cairn::cli {
namespace {

/// JSON has no types of its own, so it gets those of the project's schema, if there is one.
Result<Document> with_project_types(Document document, const std::string& file, const std::string& other) {
    if (document.form != Form::json) return document;
    const Result<std::optional<Schema>> schema = schema_for_either(file, other);
    if (!schema) return schema.error();
    if (!*schema) return document;
    return document.root.to_block()
        .and_then([&](const Block& plain) {
            return (*schema)->conform(plain.view(), {.keeps_misfits = true, .notices = ignore_notices});
        })
        .and_then([](Block typed) { return Node::from(std::move(typed)); })
        .transform([](Node root) { return Document{std::move(root), Form::json}; });
}

/// Loads both files, and returns what `compare(before, after, rules)` does.
template <class Compare>
std::invoke_result_t<Compare, Document, Document, Rules> with_versions(const Diff& files, Compare compare) {
    const std::string& name = files.hints.name;
    const auto with_types = [&](Document document) {
        return with_project_types(std::move(document), name.empty() ? files.after : name, files.before);
    };
    const auto load_version = [&](const std::string& file, const char* side) {
        // Git gives an empty file for a version that doesn't exist.
        return name.empty() || is_table_file(file)
                   ? load_table_or_data(file, {.notices = tell})
                   : load_side(file, name + " (" + side + ')', EmptyFile::is_empty_data);
    };
    const Result<Document> before = load_version(files.before, "before").and_then(with_types);
    if (!before) return before.error();
    const Result<Document> after = load_version(files.after, "after").and_then(with_types);
    if (!after) return after.error();
    return (name.empty() ? rules_for_either(files.after, files.before) : rules_for(name))
        .and_then([&](const Rules& rules) { return with_hints(rules, files.hints); })
        .and_then([&](const Rules& rules) { return compare(*before, *after, rules); });
}

/// `heading` is printed before any changes, unless it is empty.
Exit diff_files(const Diff& files, const std::string& heading) {
    Form form = Form::xml;
    const Result<std::vector<Change>> changes =
        with_versions(files, [&](const Document& before, const Document& after, const Rules& rules) {
            if (before.form == after.form) form = after.form;
            return diff(before, after, rules);
        });
    if (!changes) return wrong_usage(blame(heading.empty() ? files.after : heading, changes.error()).error().message());
    if (!heading.empty() && !changes->empty()) print(printable(heading) + ":\n");
    const ChangePrinter printer(form);
    for (const Change& change : *changes) printer.print_change(change);
    return changes->empty() ? Exit::success : Exit::failure;
}

Exit print_patch(const Diff& files) {
    const Status printed = with_versions(files, [](const Document& before, const Document& after, const Rules& rules) {
        return make_patch(before, after, rules).and_then([](const Document& patch) {
            return save_document(std::string(standard_stream), patch, {.notices = tell});
        });
    });
    return printed ? Exit::success : wrong_usage(blame(files.after, printed).error().message());
}

/// Compares the data of a file that both folders have. Unless both versions are data, it compares their bytes.
Exit diff_file_in_folders(const Diff& files, const std::string& name) {
    const bool was_data = is_table_or_data(files.before);
    const bool is_data = is_table_or_data(files.after);
    if (was_data && is_data) return diff_files(files, name);

    const Result<std::vector<std::byte>> before = read_input(files.before);
    if (!before) return wrong_usage(before.error().message());
    const Result<std::vector<std::byte>> after = read_input(files.after);
    if (!after) return wrong_usage(after.error().message());
    if (*before == *after) return Exit::success;
    const char* reason = was_data || is_data ? "only one of the two is a data file" : "is no data file";
    print("~ " + printable(name) + ": differs, and " + reason + '\n');
    return Exit::failure;
}

Exit diff_folders(const Diff& command) {
    Exit exit = Exit::success;
    std::array<std::set<std::string>, 2> names;
    for (const std::size_t side : {0U, 1U}) {
        const FileTree tree(side == 0 ? command.before : command.after, FileTree::DotNames::skip);
        for (const FileName& name : tree.files) names[side].insert(name.text());
        if (tree.failures != 0) exit = Exit::usage;
    }
    std::set<std::string> all = names[0];
    all.insert(names[1].begin(), names[1].end());
    for (const std::string& name : all) {
        const Diff files{(FileName(command.before) / name).text(), (FileName(command.after) / name).text(),
                         command.hints};
        Exit outcome = Exit::failure;
        if (!names[0].contains(name)) {
            ChangePrinter().print_added(printable(name) + ": a new file");
        } else if (!names[1].contains(name)) {
            ChangePrinter().print_removed(printable(name) + ": the file is gone");
        } else {
            outcome = diff_file_in_folders(files, name);
        }
        exit = std::max(exit, outcome);
    }
    return exit;
}

} // namespace

Exit run(const Diff& command) {
    if (const Result<Rules> flags = with_hints({}, command.hints); !flags) return wrong_usage(flags.error().message());
    const bool has_folders = is_folder(command.before) && is_folder(command.after);
    if (has_folders && !command.hints.name.empty()) return wrong_usage("--name is for two files, not for folders");
    if (has_folders && command.patch) return wrong_usage("--patch is for two files, not for folders");
    if (command.patch) return print_patch(command);
    const Exit exit = has_folders ? diff_folders(command) : diff_files(command, command.hints.name);
    if (const Status printed = flush_output(); !printed) return wrong_usage(printed.error().message());
    return exit;
}

} // namespace cairn::cli
