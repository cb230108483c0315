#include "cli/conflict_report.hpp"
#include "cli/data_files.hpp"
#include "cli/file_rules.hpp"
#include "cli/text_merge.hpp"
#include "cli/versions.hpp"

#include <algorithm>

namespace cairn::cli {
namespace {

using Side = MergeOptions::Side;

std::string real_name(const Merge& command) {
    return command.hints.name.empty() ? input_name(command.ours) : command.hints.name;
}

/// The file's text for a merge by lines. UTF-16 and binary data are converted if they load, but binary data isn't where
/// it has to keep its form. What isn't converted is returned as it is.
std::string as_lines(Bytes file, bool keeps_its_form) {
    if (is_text(file)) return std::string(text_of(file));
    MemorySource source(file);
    Result<Document> document = load_document(source, {.notices = ignore_notices});
    const bool can_convert = document && (document->form != Form::binary || !keeps_its_form);
    if (!can_convert) return std::string(text_of(file));
    document->layout = {};
    MemorySink text;
    const Form form = document->form == Form::json ? Form::json : Form::xml;
    const Status converted = save(text, *document, {.form = form, .notices = ignore_notices});
    return std::string(text_of(converted ? Bytes(text.bytes) : file));
}

/// Whose a file is that can't be merged as data.
enum class Owner : std::uint8_t { cairn, another_program };

/// For files whose data can't be merged. `problem` is the reason.
Exit merge_as_text(const Merge& command, const Error& problem, Owner owner) {
    const std::string name = real_name(command);
    std::vector<std::string> texts;
    for (const std::string& file : {command.base, command.ours, command.theirs}) {
        if (!can_be_read_twice(file)) return report(problem);
        const Result<std::vector<std::byte>> bytes = read_input(file);
        if (!bytes) return report(problem);
        texts.push_back(as_lines(*bytes, file == command.ours));
    }
    const std::string& base = texts[0];
    const std::string& ours = texts[1];
    const std::string& theirs = texts[2];
    const auto is_lines = [](const std::string& text) { return is_text(bytes_of(text)); };
    const bool are_all_lines = std::ranges::all_of(texts, is_lines);
    // Git's patterns also bring other programs' files here, and for those a merge of the text is no failure.
    const bool is_foreign = are_all_lines && owner == Owner::another_program;
    if (!is_foreign) say(problem.message());
    if (!is_lines(ours)) {
        say(name + ": is binary, so it is left as it was, without their changes");
        return Exit::failure;
    }

    const Result<MergedText> by_git =
        are_all_lines ? merge_text(base, ours, theirs, command) : Error(ErrorCode::wrong_type, "a version is binary");
    if (!by_git) say(name + ": can't be merged as text: " + by_git.error().message());
    MergedText merged = by_git.value_or({ours});
    const std::string done = by_git ? "merged as text" : "left without their changes";
    const bool is_finished = is_foreign && by_git && !merged.has_conflicts;
    if (!is_finished && !merged.has_conflicts) {
        const Error& reason = is_foreign ? by_git.error() : problem;
        const auto marker = [&](char mark) { return std::string(command.marker_size, mark); };
        merged.text.insert(0, marker('<') + " ours\nThis file was " + done +
                                  ". Check it, and remove these five lines.\n" + marker('=') + '\n' + reason.message() +
                                  '\n' + marker('>') + " theirs\n");
    }
    if (!is_finished) say(name + ": conflict: it was " + done + ", and has markers");
    return std::max(report(write_output(command.ours, bytes_of(merged.text))),
                    is_finished ? Exit::success : Exit::failure);
}

/// For a mistake in the rules, data past the limits, or JSON that can't hold markers. Git keeps whatever is in OURS, so
/// there it must get markers.
Exit give_up(const Merge& command, const Error& error) {
    const Error named = error.file().empty() ? error.with_file(real_name(command)) : error;
    if (!command.hints.name.empty() || error.code() == ErrorCode::wrong_type)
        return merge_as_text(command, named, Owner::cairn);
    return error.code() == ErrorCode::limit ? report(named) : wrong_usage(named.message());
}

Side winner_of(const Merge& command) {
    if (command.merges_ancestors) return Side::base;
    if (command.ours_wins) return Side::ours;
    return command.theirs_wins ? Side::theirs : Side::neither;
}

} // namespace

Exit run(const Merge& command) {
    const std::string name = real_name(command);
    const auto load_version = [&](const std::string& file, const char* side, EmptyFile empty_file) {
        return load_side(file, (command.hints.name.empty() ? input_name(file) : name) + " (" + side + ')', empty_file);
    };
    // Git gives an empty file as the base of one that both branches added.
    const Result<Document> base = load_version(command.base, "base", EmptyFile::is_empty_data);
    const Result<Document> ours = load_version(command.ours, "ours", EmptyFile::is_damaged);
    const Result<Document> theirs = load_version(command.theirs, "theirs", EmptyFile::is_damaged);
    // A version that loads shows that the file is data, and that another version was broken.
    const bool is_data = ours || theirs || (base && !base->root.children.empty());
    for (const Result<Document>* version : {&ours, &theirs, &base}) {
        if (!*version) return merge_as_text(command, version->error(), is_data ? Owner::cairn : Owner::another_program);
    }
    const std::string& real_file = command.hints.name.empty() ? command.ours : command.hints.name;
    const Result<Rules> rules =
        rules_for(real_file).and_then([&](const Rules& found) { return with_hints(found, command.hints); });
    if (!rules) return give_up(command, rules.error());

    const MergeOptions options{.winner = winner_of(command),
                               .rules = *rules,
                               .marker_size = command.marker_size,
                               .shows_base = command.conflict_style.ends_with("diff3")};
    const Result<MergedDocument> merged = merge(*base, *ours, *theirs, options);
    if (!merged) return give_up(command, merged.error());
    if (!command.merges_ancestors) tell_of_conflicts(merged->conflicts, name, options.winner, ours->form);
    const bool is_settled = merged->conflicts.empty() || options.winner != Side::neither;
    if (!is_settled && ours->form == Form::binary) {
        say(name + ": is left as it was; settle it with --ours or --theirs");
        return Exit::failure;
    }
    return std::max(report(save_output(command.ours, merged->document, *rules)),
                    is_settled ? Exit::success : Exit::failure);
}

} // namespace cairn::cli
