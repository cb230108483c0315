#include <cairn/file_system.hpp>
#include <cairn/merge.hpp>

#include "cli/commands.hpp"

#include <algorithm>
#include <cstdlib>

namespace cairn::cli {
namespace {

/// A value on one line. A container is cut short, but a value by itself never is.
void append_value(const Node& node, std::string& text) {
    constexpr std::size_t longest = 400;
    if (!node.is_container()) {
        const bool is_text = node.type() == Type::string || node.type() == Type::character;
        text += is_text ? '"' + node.text() + '"' : node.type() == Type::null ? "null" : node.text();
        return;
    }
    text += node.type() == Type::list ? '{' : '[';
    for (const Node& child : node.children) {
        if (&child != node.children.data()) text += ", ";
        if (text.size() > longest) {
            text += "...";
            break;
        }
        if (!child.id.empty()) text += child.id + ": ";
        append_value(child, text);
    }
    text += node.type() == Type::list ? '}' : ']';
}

std::string value_text(const Node* node, bool with_type) {
    if (node == nullptr) return "(absent)";
    std::string text = with_type && node->type() != Type::null ? std::string(type_name(node->type())) + ' ' : "";
    append_value(*node, text);
    return printable(text);
}

std::string path_text(const RecordPath& path) { return path.steps.empty() ? "." : path.text(); }

void print_difference(const Difference& difference, bool has_colour) {
    const auto paint = [&](const char* colour, const std::string& text) {
        return has_colour ? "\x1B[" + (colour + ('m' + text)) + "\x1B[0m" : text;
    };
    const std::string path = path_text(difference.path);
    const bool is_retyped = difference.before != nullptr && difference.after != nullptr &&
                            difference.before->type() != difference.after->type();
    const std::string before = value_text(difference.before, is_retyped);
    const std::string after = value_text(difference.after, is_retyped);
    switch (difference.kind) {
    case Difference::Kind::added: print(paint("32", "+ " + path + ": " + after)); break;
    case Difference::Kind::removed: print(paint("31", "- " + path + ": " + before)); break;
    case Difference::Kind::moved: print(paint("36", "> " + path + ": moved here")); break;
    case Difference::Kind::changed:
        print("~ " + path + ": " + paint("31", before) + " -> " + paint("32", after));
        break;
    }
    print("\n");
}

std::optional<std::vector<KeyField>> parse_keys(const std::vector<std::string>& words) {
    std::vector<KeyField> keys;
    for (const std::string& word : words) {
        const std::size_t equals = word.rfind('=');
        if (equals == std::string::npos || equals + 1 == word.size()) {
            say("--key: wanted SEQUENCE=FIELD, such as entities=id, found " + word);
            return std::nullopt;
        }
        keys.push_back({word.substr(0, equals), word.substr(equals + 1)});
    }
    return keys;
}

void mention_unused(const std::vector<KeyField>& keys, const Node& a, const Node& b) {
    for (const KeyField& key : keys) {
        if (!key.is_used_in(a) && !key.is_used_in(b))
            say("note: --key " + key.sequence + '=' + key.field + " matches no element");
    }
}

void drop_comments(Node& node) {
    node.comments.clear();
    for (Node& child : node.children) drop_comments(child);
}

/// Git gives an empty file as the base of one that both branches added.
Result<Document> load_base(const std::string& file) {
    const FileInfo info = native_file_system().info(file).value_or({});
    return info.kind == FileInfo::Kind::file && info.size == 0 ? Document() : load_input_document(file);
}

} // namespace

Exit run(const Diff& command) {
    const std::optional<std::vector<KeyField>> keys = parse_keys(command.keys);
    if (!keys) return Exit::usage;
    const Result<Document> before = load_input_document(command.before);
    const Result<Document> after =
        before.and_then([&](const Document& /*loaded*/) { return load_input_document(command.after); });
    if (!after) return wrong_usage(after.error().message());

    mention_unused(*keys, before->root, after->root);
    const char* no_colour = std::getenv("NO_COLOR");
    const bool has_colour = output_is_terminal() && (no_colour == nullptr || no_colour[0] == '\0');
    const std::vector<Difference> differences = diff(before->root, after->root, *keys);
    for (const Difference& difference : differences) print_difference(difference, has_colour);
    if (const Status printed = flush_output(); !printed) return wrong_usage(printed.error().message());
    return differences.empty() ? Exit::success : Exit::failure;
}

Exit run(const Merge& command) {
    const std::optional<std::vector<KeyField>> keys = parse_keys(command.keys);
    if (!keys) return Exit::usage;
    Result<Document> base = load_base(command.base);
    if (!base) return report(base.error());
    const Result<Document> ours = load_input_document(command.ours);
    if (!ours) return report(ours.error());
    const Result<Document> theirs = load_input_document(command.theirs);
    if (!theirs) return report(theirs.error());
    // A binary file lacks comments, but didn't remove them.
    if (theirs->form == Form::binary) drop_comments(base->root);

    mention_unused(*keys, ours->root, theirs->root);
    using Side = MergeOptions::Side;
    const Side winner = command.ours_wins ? Side::ours : command.theirs_wins ? Side::theirs : Side::neither;
    Merged merged = merge(base->root, ours->root, theirs->root, {*keys, winner});
    const std::string name = command.name.empty() ? input_name(command.ours) : command.name;
    for (const Conflict& conflict : merged.conflicts) {
        say(name + ": " + path_text(conflict.path) + (winner == Side::neither ? ": conflict: " : ": settled: ") +
            conflict.reason);
        say("  base:   " + value_text(conflict.base, true));
        say("  ours:   " + value_text(conflict.ours, true));
        say("  theirs: " + value_text(conflict.theirs, true));
    }
    const bool is_settled = merged.conflicts.empty() || winner != Side::neither;
    if (!is_settled && ours->form == Form::binary) {
        say(name + ": is left as it was; settle it with --ours or --theirs");
        return Exit::failure;
    }
    const bool has_our_schema = !ours->schema_attributes.empty() || !base->schema_attributes.empty();
    const Document result{std::move(merged.tree), ours->form, ours->has_checksum,
                          (has_our_schema ? ours : theirs)->schema_attributes};
    return std::max(report(save_output(command.ours, result)), is_settled ? Exit::success : Exit::failure);
}

} // namespace cairn::cli
