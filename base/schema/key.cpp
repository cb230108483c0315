#include "schema/key.hpp"

#include <cairn/detail/reserved_ids.hpp>
#include <cairn/detail/scalar.hpp>

#include "core/path_scanner.hpp"
#include "core/text.hpp"

#include <algorithm>

namespace cairn::schema {
namespace {

std::optional<Cell> follow_ids(std::optional<Cell> value, std::span<const std::string> ids) {
    for (const std::string& id : ids) {
        if (value) value = value->find(id);
    }
    return value && value->type() != Type::null ? std::move(value) : std::nullopt;
}

std::optional<Cell> field_named(const Cells& fields, std::string_view id) {
    const std::optional<std::size_t> position = fields.position_of(id);
    return position ? std::optional(fields[*position]) : std::nullopt;
}

std::uint64_t fingerprint_without(const Cells& fields, std::span<const std::string> ids) {
    const std::optional<std::size_t> position = fields.position_of(ids[0]);
    if (!position) return fields.fingerprint();
    const std::uint64_t around =
        stream::mix(fields.part(0, *position).fingerprint(), fields.part(*position + 1).fingerprint());
    return ids.size() == 1 ? around
                           : stream::mix(around, fingerprint_without(Cells(fields[*position]), ids.subspan(1)));
}

/// As in `entity_id` or `entityId`.
bool ends_like_an_id(std::string_view id) {
    const std::size_t size = id.size();
    return size > 3 &&
           (core::equal_ignoring_case(id.substr(size - 3), "_id") || id.ends_with("Id") || id.ends_with("ID"));
}

} // namespace

Key::Key(std::string_view field) {
    const Result<RecordPath> path = RecordPath::parse(field);
    const auto is_id = [](const RecordPath::Step& step) { return !step.id.empty() && step.index == 0; };
    if (!path || path->steps.empty() || !std::ranges::all_of(path->steps, is_id)) {
        ids_.emplace_back(field);
        return;
    }
    for (const RecordPath::Step& step : path->steps) ids_.push_back(step.id);
    if (ids_.size() > 1) as_one_id_ = field;
}

Key Key::of_id(std::string_view id) {
    Key key;
    key.ids_.emplace_back(id);
    return key;
}

std::optional<Cell> Key::in(const Cell& list) const {
    std::optional<Cell> value = follow_ids(list.find(ids_[0]), std::span(ids_).subspan(1));
    return value || !as_one_id_ ? std::move(value) : follow_ids(list.find(*as_one_id_), {});
}

std::optional<Cell> Key::in(const Cells& fields) const {
    std::optional<Cell> value = follow_ids(field_named(fields, ids_[0]), std::span(ids_).subspan(1));
    return value || !as_one_id_ ? std::move(value) : follow_ids(field_named(fields, *as_one_id_), {});
}

std::uint64_t Key::fingerprint_of_rest(const Cells& fields) const { return fingerprint_without(fields, ids_); }

RecordPath Key::path() const {
    RecordPath whole;
    for (const std::string& id : ids_) whole.steps.push_back({id});
    return whole;
}

std::string Key::text() const {
    std::string whole;
    for (const std::string& id : ids_) {
        if (!whole.empty()) whole += '.';
        whole += core::spelled(id, ".[]#\"\\/ =!<>,");
    }
    return whole;
}

std::optional<std::size_t> GridWidth::in(const Cell& holder) const {
    if (field.empty()) return fixed;
    const std::optional<Cell> number = holder.find(field);
    if (!number) return std::nullopt;
    std::uint32_t width = 0;
    return detail::read_scalar(number->value(), width) ? width : 0;
}

bool is_identity_id(std::string_view id) {
    if (id.starts_with('_')) id.remove_prefix(1);
    constexpr std::array<std::string_view, 5> names{"id", "uid", "uuid", "guid", "iid"};
    return std::ranges::any_of(names, [&](std::string_view name) { return core::equal_ignoring_case(id, name); });
}

std::optional<int> identity_rank(std::string_view id, bool is_first) {
    if (is_identity_id(id) || id == detail::reference_id) return 0;
    if (core::equal_ignoring_case(id, "key") || core::equal_ignoring_case(id, "identifier")) return 1;
    // An id like `owner_id` usually points to something else, unless it comes first.
    if (is_first && ends_like_an_id(id)) return 2;
    if (core::equal_ignoring_case(id, "name")) return 3;
    return std::nullopt;
}

std::vector<Key> identity_candidates(const Cells& fields) {
    std::vector<std::pair<int, std::size_t>> ranked;
    bool is_first = true;
    for (std::size_t position = 0; position < fields.size(); ++position) {
        const std::string_view id = fields.id(position);
        if (detail::is_reserved(id)) continue;
        const std::optional<int> rank = identity_rank(id, is_first);
        is_first = false;
        if (rank && fields[position].type() != Type::boolean) ranked.emplace_back(*rank, position);
    }
    std::ranges::sort(ranked);
    std::vector<Key> keys;
    keys.reserve(ranked.size());
    for (const auto& [rank, position] : ranked) keys.push_back(Key::of_id(fields.id(position)));
    return keys;
}

} // namespace cairn::schema
