#include "stream/text_origin.hpp"

#include <cairn/detail/access.hpp>

#include "stream/stand_ins.hpp"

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

void stream::add_origin(Block& block, const Record& source) {
    add_text_origin(block, source);
    const detail::JsonOrigin* json = Access::json_origin(source);
    if (json == nullptr) return;
    detail::Scope& scope = Access::scope(block);
    const auto all = std::make_shared<detail::JsonOrigin>(*json);
    if (scope.json) all->add(*scope.json);
    scope.json = all;
}

bool stream::is_json_array(View root) {
    if (root.empty() || Access::json_origin(Access::as_record(root)) == nullptr) return false;
    const Record first = *root.begin();
    return first.id().empty() && first.type() == Type::array && std::next(root.begin()) == root.end();
}

RecordPath stream::path_in_file(View root, RecordPath path) {
    if (!path.steps.empty() && is_json_array(root)) path.steps.erase(path.steps.begin());
    return path;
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
