#include "stream/text_origin.hpp"

#include <cairn/detail/access.hpp>

namespace cairn {

using detail::Access;

bool detail::TextOrigin::is_typed(const std::byte* root) const {
    if (answer_ == Answer::unknown) answer_ = test_(Access::view({root, stream_size_})) ? Answer::saved : Answer::typed;
    return answer_ == Answer::typed;
}

bool stream::is_typed(const Record& record) {
    return Access::is_from_text(record) &&
           Access::outermost_scope(record)->text->is_typed(Access::outermost_root(record));
}

detail::Scope stream::origin_of(const Record& record) {
    if (!Access::is_from_text(record)) return {};
    return {.text = std::make_shared<detail::TextOrigin>(is_typed(record)),
            .json = Access::outermost_scope(record)->json};
}

Block stream::copy_of(View records, const Record& source) {
    Block copy(Access::view(records.bytes()));
    if (!records.empty() && Access::is_from_text(source)) Access::scope(copy) = origin_of(source);
    return copy;
}

void stream::add_text_origin(Block& block, const Record& source) {
    if (!Access::is_from_text(source) || is_typed(Access::as_record(block.view()))) return;
    Access::scope(block).text = std::make_shared<detail::TextOrigin>(is_typed(source));
}

} // namespace cairn
