#include "stream/comment_keys.hpp"

#include <cairn/detail/access.hpp>

#include "stream/children.hpp"
#include "stream/extent.hpp"
#include "stream/text_origin.hpp"

namespace cairn::stream {
namespace {

/// An id lies in a stream as it is, in a column too.
bool may_hold_comment_keys(const Value& value) {
    return is_container(value.type) && text_of(value.bytes).find("//") != std::string_view::npos;
}

/// Returns whether it left any out.
bool copy_children(detail::Output& out, const Value& container) {
    bool has_left_out = false;
    for_each_child(container, [&](std::string_view id, std::size_t /*position*/, const Value& child) {
        if (detail::is_comment(id)) {
            has_left_out = true;
        } else if (!may_hold_comment_keys(child)) {
            out.copy(id, child);
        } else if (out.open(id, child.type)) {
            if (copy_children(out, child)) has_left_out = true;
            out.close();
        }
        return !out.has_failed();
    });
    return has_left_out;
}

} // namespace

Result<std::optional<Block>> without_comment_keys(View document, const Limits& limits) {
    using detail::Access;
    const Value root{Type::list, document.bytes()};
    if (!may_hold_comment_keys(root)) return std::optional<Block>();
    if (extent_of(root).row_bytes() > limits.expanded_bytes) return document.blame(too_expanded(limits));
    Writer writer(limits);
    const bool has_left_out = copy_children(Access::output(writer), root);
    Result<Block> copy = writer.finish();
    if (!copy) return document.blame(copy.error());
    if (!has_left_out) return std::optional<Block>();

    const Record source = Access::as_record(document);
    Access::scope(*copy) = origin_of(source);
    if (const detail::Scope* scope = Access::outermost_scope(source)) Access::scope(*copy).file = scope->file;
    return std::optional(std::move(*copy));
}

} // namespace cairn::stream
