#include "backend/layout/keep_layout.hpp"

#include <cairn/backend.hpp>

#include "backend/comment_collector.hpp"
#include "backend/json/json_conflicts.hpp"
#include "backend/layout/decoded_text.hpp"
#include "backend/layout/rewriter.hpp"
#include "backend/xml/xml_markup.hpp"
#include "document/nodes.hpp"
#include "stream/extent.hpp"

namespace cairn::layout {
namespace {

using edit::LoadedText;

/// Gives the root's start tag the attributes and the checksum that the standard one has.
void update_root_tag(Rewritten& file, const Passage& standard, const LoadedText& own, const Request& request) {
    const std::string_view tag =
        std::string_view(file.text).substr(file.top, backend::end_of_markup(file.text, file.top) - file.top);
    const std::string_view old_sum = backend::attribute_in(tag, "cs");
    const std::string_view new_sum = backend::attribute_in(standard.open(), "cs");
    std::string updated(tag);
    if (old_sum.empty() != new_sum.empty() || request.options.notes->schema_attributes != own.schema_attributes) {
        const auto attributes_in = [](std::string_view any) {
            const std::size_t start = 1 + backend::tag_name(any).size();
            return any.substr(start, any.size() - start - (any.ends_with("/>") ? 2 : 1));
        };
        updated = backend::replacing(tag, attributes_in(tag), attributes_in(standard.open()));
    } else if (!new_sum.empty() && (request.refreshes_checksum || own.source->view != request.data->view)) {
        const auto unquoted = [](std::string_view value) { return value.substr(1, value.size() - 2); };
        updated = backend::replacing(tag, unquoted(old_sum), unquoted(new_sum));
    }
    file.text.replace(file.top, tag.size(), updated);
}

Error too_long() { return {ErrorCode::limit, "a text of 4 GiB can't keep its layout; convert it to a new file"}; }

/// Holds what a backend writes, within the limit.
struct StandardText final : ByteSink {
    explicit StandardText(const Limits& bounds) : limits(bounds) {}

    Status write(Bytes bytes) override {
        if (text.size() + bytes.size() > limits.memory_bytes) return stream::too_much_memory(limits);
        if (text.size() + bytes.size() > Span::longest_text) return too_long();
        text += text_of(bytes);
        return {};
    }

    const Limits& limits;
    std::string text;
};

/// The data with the types that JSON is written for.
Result<std::shared_ptr<const edit::Source>> conformed(const Request& request) {
    const SaveOptions& options = request.options;
    if (options.form != Form::json || options.schema == nullptr) return request.data;
    Result<Block> typed =
        options.schema->conform(request.data->view, {.notices = ignore_notices, .limits = options.limits});
    if (!typed) return typed.error();
    const std::shared_ptr<edit::Source> source = edit::Source::own(std::move(*typed), options.limits);
    std::vector<XmlNotes::PlacedComment> comments = request.data->notes.placed();
    backend::move_stray_comments(comments, source->view);
    return edit::Notes::from(comments, edit::Cell({Type::list, source->view.bytes()}))
        .transform([&](edit::Notes notes) {
            source->notes = std::move(notes);
            return std::shared_ptr<const edit::Source>(source);
        });
}

/// The node of the outermost value.
const Node* node_of_top(const Node* root, const Passage& top) {
    if (root == nullptr || root->type() == Type::array || top.record.parent() == nullptr) return root;
    return edit::part_at(root->children, 0).opened;
}

} // namespace

Status write_in_layout(const Request& request, const LoadedText& own, const LoadedText* theirs, const LoadedText* base,
                       ByteSink& sink) {
    const bool is_merge = theirs != nullptr && theirs->form == own.form;
    if (is_merge && base != nullptr && base->bytes == own.bytes)
        return write_in_layout(request, *theirs, nullptr, nullptr, sink);

    const SaveOptions& options = request.options;
    const bool is_xml = own.form == Form::xml;
    StandardText written(options.limits);
    const View view = request.data->view;
    if (Status done = is_xml ? XmlBackend().write(view, written, options) : JsonBackend().write(view, written, options);
        !done)
        return done;
    const Result<std::shared_ptr<const edit::Source>> data = conformed(request);
    if (!data) return data.error();

    std::vector<DecodedText> decoded;
    const std::array loaded{&own, theirs, base};
    for (const LoadedText* version : loaded) {
        if (version == nullptr || version->form != own.form) break;
        Result<DecodedText> one = DecodedText::of(*version);
        if (!one) return one.error();
        if (one->text().size() > Span::longest_text) return too_long();
        decoded.push_back(std::move(*one));
    }
    const std::unique_ptr<Syntax> syntax = decoded[0].syntax();
    std::vector<Text> texts;
    texts.reserve(decoded.size());
    for (const DecodedText& one : decoded) texts.emplace_back(one.text(), *syntax);
    const auto top_at = [&](std::size_t index) {
        return index < texts.size() ? std::optional(top_of(texts[index], loaded[index]->source)) : std::nullopt;
    };

    const Text standard_text(written.text, *syntax);
    const Passage standard = top_of(standard_text, *data);
    Result<Rewritten> text =
        rewrite({standard, {top_at(0), top_at(1), top_at(2)}, node_of_top(request.root, standard)}, request);
    if (!text) return text.error();
    if (is_xml) update_root_tag(*text, standard, own, request);
    if (!is_xml && request.data->notes.has_marker()) text->text = backend::with_valid_sides(text->text);
    return decoded[0].write(text->text, options.limits, sink);
}

Status write_with_line_ends(std::string_view text, const LoadedText& own, const Limits& limits, ByteSink& sink) {
    return DecodedText::of(own).and_then([&](const DecodedText& decoded) {
        const std::unique_ptr<Syntax> syntax = decoded.syntax();
        const Text original(decoded.text(), *syntax);
        TextBuilder converted(original);
        converted.put(text);
        return decoded.write(converted.text, limits, sink);
    });
}

} // namespace cairn::layout
