#include <cairn/json.hpp>

#include "cli/commands.hpp"
#include "cli/data_files.hpp"
#include "cli/file_rules.hpp"
#include "cli/tables.hpp"
#include "platform/console.hpp"

#include <cairn/detail/command_support.hpp>

#include <algorithm>

// The commands that apply a path to files.
namespace cairn::cli {
namespace {

/// A command's files and its path.
struct Target {
    /// `later_words` follow the path.
    Target(const std::vector<std::string>& words, std::size_t later_words)
        : places(
              platform::expand_wildcards({words.begin(), words.end() - static_cast<std::ptrdiff_t>(later_words + 1)})),
          path(words[words.size() - later_words - 1]), has_many_files(places.size() > 1 || is_folder(places[0])) {}

    /// `use` fails as `not_found` where nothing matches. Among many files, that is a failure only if it is so in all.
    Exit for_each_file(const std::function<Status(const std::string&, Document&)>& use) const {
        if (const Result<bool> parsed = detail::is_query(path); !parsed) return report(parsed.error());
        const FileList list = is_edit ? FileList::of_data(places) : FileList::of_data_and_tables(places);
        Exit exit = list.has_failed ? Exit::failure : Exit::success;
        std::size_t without_match = 0;
        for (const std::string& file : list.files) {
            Result<Document> document = load(file);
            const Status used = document ? use(file, *document) : document.error();
            const bool lacks_match =
                document && !used && used.error().code() == ErrorCode::not_found && used.error().file().empty();
            if (lacks_match && has_many_files) {
                ++without_match;
            } else {
                exit = std::max(exit, report(blame(file, used)));
            }
        }
        if (without_match == 0 || without_match != list.files.size()) return exit;
        return report(Error(ErrorCode::not_found, "no record matches " + path + " in any of the files"));
    }

    [[nodiscard]] Result<Document> load(const std::string& file) const {
        if (!is_edit || !is_table_file(file)) return load_table_or_data(file, {.notices = tell, .encoding = encoding});
        return Error(ErrorCode::other_format, "is a table, which this command can't edit").with_file(file);
    }

    std::vector<std::string> places;
    std::string path;
    bool has_many_files;
    std::string encoding;
    bool is_edit = true;
};

bool is_root(const std::string& path) { return path.empty() || path == "."; }

std::string text_of_value(const Node& value, Form form) {
    if (form != Form::json || value.type() != Type::boolean) return value.text();
    return value.as<bool>().value() ? "true" : "false";
}

/// In JSON, a query gives an array, however many match.
Document printed_document(const Target& target, const Document& matches) {
    if (matches.form != Form::json) return {matches.root};
    if (is_root(target.path)) return matches;
    Node all = Node::array();
    all.children = matches.root.children;
    for (Node& match : all.children) match.id.clear();
    return {*detail::is_query(target.path) ? all : all.children[0], Form::json};
}

/// Bare values go on a line each. Anything else goes into one XML document, or is JSON as its file is.
Status print_matches(const Target& target, const std::string& file, const Document& matches) {
    const std::string label = target.has_many_files ? printable(file) + ':' : "";
    const Result<Block> records = matches.root.to_block();
    if (!records) return records.error();
    const auto is_container = [](const Record& record) {
        return record.type() == Type::list || record.type() == Type::array;
    };
    if (is_root(target.path) || std::ranges::any_of(records->view(), is_container)) {
        if (!label.empty()) print(label + '\n');
        return save_document(std::string(standard_stream), printed_document(target, matches),
                             {.notices = ignore_notices});
    }
    for (const Record record : records->view()) {
        const Result<Node> value = Node::from(record);
        if (!value) return value.error();
        if (!label.empty()) print(label + ' ');
        print_value(text_of_value(*value, matches.form));
    }
    return {};
}

/// Adds one record for JSON. For a query it is an array, however many match.
Status put_matches(const Target& target, std::string_view id, const Node& found, Writer& out) {
    return found.to_block().transform([&](const Block& block) {
        const View matches = block.view();
        if (is_root(target.path) && found.type() == Type::list) {
            out.put(id, matches);
        } else if (!*detail::is_query(target.path)) {
            out.put(id, *matches.begin());
        } else {
            out.array(id, [&] {
                for (const Record record : matches) out.put(record);
            });
        }
    });
}

Exit print_as_json(const Target& target) {
    Writer found;
    const Exit exit = target.for_each_file([&](const std::string& file, const Document& document) {
        return document.extract(target.path).and_then([&](const Document& matches) {
            return put_matches(target, file, matches.root, found);
        });
    });
    const Result<View> by_file = found.view();
    if (!by_file) return std::max(exit, report(by_file.error()));
    if (by_file->empty()) return exit;
    const auto write = [&](ByteSink& sink) {
        return target.has_many_files ? write_json(*by_file, sink) : write_json(*by_file->begin(), sink);
    };
    return std::max(exit, report(with_output(write, escape_for_json)));
}

/// `edit` says how many records it changed, and `verb` is the word for that in the summary.
Exit edit_files(const Target& target, const std::function<Result<std::size_t>(Document&)>& edit, const char* verb) {
    std::size_t records = 0;
    std::size_t files = 0;
    const Exit exit = target.for_each_file([&](const std::string& file, Document& document) -> Status {
        const Result<std::size_t> count = edit(document);
        if (!count) return count.error();
        const Result<Rules> rules = document.form == Form::xml ? rules_for(file) : Rules();
        if (!rules) return rules.error();
        if (Status saved = save_output(file, document, *rules); !saved) return saved;
        records += *count;
        ++files;
        return {};
    });
    if (files != 0 && (target.has_many_files || *detail::is_query(target.path)))
        say(verb + (' ' + counted(records, "record")) + " in " + counted(files, "file"));
    return exit;
}

} // namespace

Exit run(const Get& command) {
    if (command.words.size() < 2) return wrong_usage("wanted FILE... PATH; see cairn get --help");
    Target target(command.words, 0);
    target.encoding = command.encoding;
    target.is_edit = false;
    if (command.json) return print_as_json(target);
    return target.for_each_file([&](const std::string& file, const Document& document) {
        return document.extract(target.path).and_then([&](const Document& matches) {
            return print_matches(target, file, matches);
        });
    });
}

Exit run(const Set& command) {
    if (command.words.size() < 3) return wrong_usage("wanted FILE... PATH VALUE; see cairn set --help");
    const std::optional<Type> type = type_named(command.type);
    if (!command.type.empty() && !type) {
        return wrong_usage("--type: wanted the name of an XML element, such as u_int32, float or string, found " +
                           command.type);
    }
    const Target target(command.words, 1);
    const auto set = [&](Document& document) {
        return document.set_text(target.path, command.words.back(), type).transform_error([&](const Error& error) {
            const bool could_create = error.code() == ErrorCode::not_found && !type && !error.path().steps.empty();
            return error.with_cause(error.cause() + (could_create ? "; to create it, give --type" : ""));
        });
    };
    return edit_files(target, set, "set");
}

Exit run(const Remove& command) {
    if (command.words.size() < 2) return wrong_usage("wanted FILE... PATH; see cairn remove --help");
    const Target target(command.words, 0);
    return edit_files(target, [&](Document& document) { return document.remove(target.path); }, "removed");
}

} // namespace cairn::cli
