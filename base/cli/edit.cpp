#include <cairn/file_system.hpp>

#include "cli/commands.hpp"
#include "cli/inside_slot.hpp"
#include "cli/interruption.hpp"

#include <algorithm>

namespace cairn::cli {
namespace {

Status blame(const std::string& file, const Status& status) {
    return status.transform_error(
        [&](const Error& error) { return error.file().empty() ? error.with_file(input_name(file)) : error; });
}

Exit change(const std::string& file, const std::function<Status(Node&)>& edit) {
    return report(blame(file, load_input_document(file).and_then([&](Document document) {
        return edit(document.root).and_then([&] { return save_output(file, document); });
    })));
}

Status set_from_text(Node& root, const Set& command) {
    const Result<const Node*> old = root.at(command.path);
    if (!old && (old.error().code() != ErrorCode::not_found || command.type.empty())) {
        const bool is_absent = old.error().code() == ErrorCode::not_found;
        return old.error().with_cause(old.error().cause() + (is_absent ? "; to create it, give --type" : ""));
    }
    const RecordPath path = *RecordPath::parse(command.path);
    if (old && ((*old)->is_container() && !(*old)->children.empty())) {
        return Error(ErrorCode::wrong_type, "holds other records; set one of those, or remove it first")
            .with_path(path);
    }
    Result<Node> value = Node::parse(command.type.empty() ? (*old)->type() : *type_named(command.type), command.value);
    return value ? root.set(command.path, std::move(*value)) : value.error().with_path(path);
}

Status format_file(const std::string& file, ByteSource& source, bool only_checks, MemorySink& formatted) {
    const Result<std::vector<std::byte>> original = read_whole(source);
    if (!original) return original.error();
    MemorySource in_memory(*original, source.name());
    XmlNotes notes;
    LoadReport found;
    const Result<Block> block = load(in_memory, {.notes = &notes, .report = &found});
    if (!block) return block.error();
    if (found.form != Form::xml)
        return Error(ErrorCode::invalid, "is binary, so it has no layout; cairn convert makes XML of it");

    const Status written =
        save(formatted, *block, {.form = Form::xml, .checksum = found.checksum != Checksum::absent, .notes = &notes});
    if (!written) return written;
    if (only_checks && formatted.bytes != *original)
        return Error(ErrorCode::damaged, "is not in the standard layout; run cairn format");
    if (only_checks || (formatted.bytes == *original && file != standard_stream)) formatted.bytes.clear();
    return {};
}

} // namespace

Exit run(const Get& command) {
    return report(blame(command.file, load_input_document(command.file).and_then([&](const Document& document) {
        return document.root.at(command.path).and_then([&](const Node* node) {
            if (!node->is_container()) {
                print_value(node->text());
                return Status();
            }
            Document part;
            (node == &document.root ? part.root : part.root.children.emplace_back()) = *node;
            return save_output(std::string(standard_stream), part);
        });
    })));
}

Exit run(const Set& command) {
    if (!command.type.empty() && !type_named(command.type)) {
        return wrong_usage("--type: wanted the name of an XML element, such as u_int32, float or string, found " +
                           command.type);
    }
    return change(command.file, [&](Node& root) { return set_from_text(root, command); });
}

Exit run(const Remove& command) {
    return change(command.file,
                  [&](Node& root) { return root.remove(command.path).transform([](const Node& /*removed*/) {}); });
}

Exit run(const Format& command) {
    Exit exit = Exit::success;
    for (const std::string& file : command.files) {
        MemorySink formatted;
        const auto write = [&](ByteSink& sink) { return sink.write(formatted.bytes); };
        const Status status = with_input(file, [&](ByteSource& source) {
                                  return format_file(file, source, command.check, formatted);
                              }).and_then([&] {
            if (formatted.bytes.empty()) return Status();
            if (file == standard_stream) return with_output(write, escape_for_xml);
            return check_outside_slots(file).and_then([&] { return replace_file(file, write, &interruptible_disk()); });
        });
        exit = std::max(exit, report(blame(file, status)));
    }
    return exit;
}

} // namespace cairn::cli
