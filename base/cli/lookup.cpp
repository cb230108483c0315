#include <cairn/check.hpp>
#include <cairn/project_check.hpp>

#include "cli/file_rules.hpp"

// The commands that look a name up on a search path.
namespace cairn::cli {
namespace {

path::Directories directories_of(const Lookup& lookup) {
    return {.save = lookup.save,
            .user = lookup.user,
            .addons = {lookup.addons.begin(), lookup.addons.end()},
            .game = lookup.game};
}

/// Puts the origin of each value into a comment beside it.
class OriginComments {
public:
    OriginComments(const Resolved& resolved, const Node& root) {
        gather(root);
        const std::vector<Origin> origins = resolved.origins(paths_);
        for (std::size_t index = 0; index < paths_.size(); ++index) {
            const std::string text = text_of_origin(origins[index]);
            // The numbers on one line of a source share its comment.
            if (!continues_numbers_[index] || text != notes.comments.back().comment.text)
                notes.comments.push_back({paths_[index], {text, Comment::Place::beside}});
        }
    }

    XmlNotes notes;

private:
    static std::string text_of_origin(const Origin& origin) {
        std::string text = printable(origin.match.file.text());
        // A comment can't hold two dashes in a row.
        for (std::size_t dashes = text.find("--"); dashes != std::string::npos; dashes = text.find("--", dashes))
            text.replace(dashes + 1, 1, "\\x2D");
        return ' ' + text + (origin.line != 0 ? ':' + std::to_string(origin.line) : "") + ' ';
    }

    void gather(const Node& parent) {
        path_.steps.emplace_back();
        for (const Node& child : parent.children) {
            if (child.children.empty()) {
                const bool is_number = !child.is_container() && child.type() != Type::string;
                paths_.push_back(path_);
                continues_numbers_.push_back(is_number && parent.type() == Type::array &&
                                             path_.steps.back().index != 0);
            } else {
                gather(child);
            }
            ++path_.steps.back().index;
        }
        path_.steps.pop_back();
    }

    RecordPath path_;
    std::vector<RecordPath> paths_;
    std::vector<bool> continues_numbers_;
};

Status print_resolved(const Resolved& resolved, const Rules& rules, Form form, bool with_origins) {
    XmlNotes notes;
    if (with_origins) {
        const Result<Node> root = Node::from(resolved.block().view());
        if (!root) return root.error();
        notes = OriginComments(resolved, *root).notes;
    }
    return save_output(std::string(standard_stream), resolved.block().view(),
                       {.form = form, .notes = &notes, .notices = tell, .rules = &rules});
}

} // namespace

Exit run(const Which& command) {
    return report(path::open(directories_of(command.lookup), command.lookup.name)
                      .transform([](const std::unique_ptr<ByteSource>& file) { print_value(file->name()); }));
}

Exit run(const Resolve& command) {
    const Lookup& lookup = command.lookup;
    const Result<std::optional<Schema>> named = load_named_schema(command.schema);
    if (!named) return wrong_usage(named.error().message());
    const std::optional<Schema>& schema = *named;
    const FileHints hints{command.keys, {}, {}};
    const MissingVersion missing =
        command.assumes_current_version ? MissingVersion::current : MissingVersion::oldest_if_saved;
    for (const std::string& addon : lookup.addons) {
        if (const Status usable = read_addon(addon).health; !usable) return report(usable);
    }
    const Result<Content> content = Content::open(directories_of(lookup), {.notices = tell});
    if (!content) return report(content.error());
    if (const Result<path::Match> found = content->find(lookup.name); !found) return report(found.error());
    const Result<Rules> declared = schema ? schema->rules() : project_rules(*content, lookup.name);
    const Result<Rules> rules = declared.and_then([&](const Rules& found) { return with_hints(found, hints); });
    if (!rules) return wrong_usage(rules.error().message());

    LoadReport winner;
    const Result<Resolved> resolved =
        content->resolve(lookup.name, *rules, {.report = &winner, .missing_version = missing});
    if (!resolved) return report(resolved.error());
    const Form form = winner.form == Form::json ? Form::json : Form::xml;
    if (const Status printed = print_resolved(*resolved, *rules, form, command.origins); !printed)
        return report(printed);

    // Only the resolved data shows whether a `--key` matches anything.
    for (const Error& mistake : with_hints({}, hints).value().find_mistakes(resolved->block().view())) {
        if (mistake.code() == ErrorCode::not_found) return wrong_usage(mistake.with_file("--key").message());
    }
    const std::vector<Error> mistakes =
        schema ? resolved->find_mistakes(*schema, {missing, tell}) : std::vector<Error>();
    for (const Error& mistake : mistakes) say(mistake.message());
    return mistakes.empty() ? Exit::success : Exit::failure;
}

} // namespace cairn::cli
