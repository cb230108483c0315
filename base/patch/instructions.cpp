#include "patch/instructions.hpp"

#include <cairn/detail/function_ref.hpp>

#include "core/nearest_name.hpp"
#include "core/text.hpp"
#include "patch/conditions.hpp"

namespace cairn::edit {
namespace {

constexpr std::array instruction_ids{
    detail::remove_id,    detail::replace_id,  detail::append_id,      detail::before_id,   detail::key_id,
    detail::elements_id,  detail::set_id,      detail::add_id,         detail::multiply_id, detail::cells_id,
    detail::if_exists_id, detail::if_addon_id, detail::unless_addon_id};

using IdTest = detail::FunctionRef<bool(std::string_view)>;

/// Whether a record at any depth below has an id that passes the test, which only ids with a `$` may.
bool holds_dollar_id(const Cell& record, IdTest is_wanted) {
    if (!record.is_container()) return false;
    // A stream spells out each of its ids at least once.
    if (record.is_whole() && text_of(record.value().bytes).find('$') == std::string_view::npos) return false;
    const Cells children(record);
    if (children.are_numbers()) return false;
    for (std::size_t position = 0; position < children.size(); ++position) {
        if (is_wanted(children.id(position)) || holds_dollar_id(children[position], is_wanted)) return true;
    }
    return false;
}

/// The first such record below.
std::optional<Node> find_dollar_id(const Node& record, IdTest is_wanted) {
    if (const std::optional<Cell> whole = whole_cell(record); whole && !holds_dollar_id(*whole, is_wanted))
        return std::nullopt;
    for (std::size_t position = 0; position < record.children.size(); ++position) {
        std::optional<Node> found = with_child(record.children, position, [&](const Node& child) {
            return is_wanted(child.id) ? std::optional(child) : find_dollar_id(child, is_wanted);
        });
        if (found) return found;
    }
    return std::nullopt;
}

/// Empty if there is none within so many edits.
std::string_view nearest_instruction(std::string_view id, std::size_t most_edits) {
    core::NearestName nearest(id, most_edits);
    for (const std::string_view known : instruction_ids) nearest.offer(known);
    nearest.offer(detail::base_id);
    const bool is_a_condition = id.starts_with(detail::if_addon_id.substr(0, 4));
    return nearest.name().empty() && is_a_condition ? detail::if_addon_id : nearest.name();
}

Error lacks_dollar(const Node& record, std::string_view instruction) {
    return error_at(record, ErrorCode::ambiguous,
                    "did you mean " + std::string(instruction) + "? If it is data, put it into $append or $replace");
}

} // namespace

bool is_instruction(std::string_view id) { return id.starts_with('$') && std::ranges::count(instruction_ids, id) != 0; }

bool holds_instruction(const Node& record) { return find_instruction(record, is_instruction).has_value(); }

std::optional<Node> find_instruction(const Node& record, bool (*is_wanted)(std::string_view)) {
    return find_dollar_id(record, [&](std::string_view id) { return is_wanted(id); });
}

bool has_flag(const Node& list, std::string_view id) {
    const std::optional<Cell> flag = field_of(list, id);
    return flag && flag->type() == Type::boolean && flag->value().bytes[0] != std::byte{0};
}

Node without_flags(Node list) {
    erase_if(list.children,
             [](const Node& record) { return record.type() == Type::boolean && is_instruction(record.id); });
    return list;
}

std::optional<Node> record_in(const Node& list, std::string_view id) {
    if (!field_of(list, id)) return std::nullopt;
    return with_child(list.children, *position_of(Peeks(list), {std::string(id)}),
                      [](const Node& child) { return child; });
}

Status check_stands_alone(const Node& list, std::initializer_list<std::string_view> ids) {
    std::set<std::string_view> seen;
    const Peeks records(list);
    for (std::size_t position = 0; position < records.size(); ++position) {
        const std::string_view id = records.id(position);
        if (id == detail::if_exists_id || (std::ranges::count(ids, id) != 0 && seen.insert(id).second)) continue;
        const std::string_view own =
            *std::ranges::find_if(ids, [&](std::string_view each) { return field_of(list, each).has_value(); });
        return error_at(list, ErrorCode::invalid,
                        "has " + (id.empty() ? "another record" : core::quoted(id)) + " beside " + std::string(own) +
                            ", where it would be lost");
    }
    return {};
}

Status check_instruction_ids(const Node& record, Strictness strictness) {
    const auto is_refused = [&](std::string_view id) {
        if (!id.starts_with('$') || detail::has_meaning(id) || is_instruction(id)) return false;
        return strictness == Strictness::all || !nearest_instruction(id, 1).empty();
    };
    const std::optional<Node> found = is_refused(record.id) ? record : find_dollar_id(record, is_refused);
    if (!found) return {};
    if (found->id == detail::width_id) return error_at(*found, ErrorCode::invalid, "belongs beside $cells");
    const std::string nearest(nearest_instruction(found->id, 2));
    return error_at(*found, ErrorCode::unknown_name,
                    nearest.empty() ? "is no instruction of a patch; if it is data, put it into $append or $replace"
                                    : "is no instruction of a patch; did you mean " + nearest + '?');
}

Status check_has_dollar(const Node& record) {
    const std::string id = '$' + record.id;
    const bool is_action = id == detail::remove_id || id == detail::replace_id || id == detail::append_id;
    const bool is_instruction_like =
        is_action ? record.type() == Type::boolean || record.is_container()
                  : id == detail::if_addon_id || id == detail::unless_addon_id || id == detail::if_exists_id;
    return is_instruction_like ? lacks_dollar(record, id) : Status();
}

Status check_is_data(const Node& list, const Node& target) {
    const auto not_for_value = [&](const Node& record) {
        return error_at(record, ErrorCode::wrong_type,
                        "is for a list or an array, but " + file_of(target).name + " has " +
                            stream::describe(target.type()) + "; give the new value in $set");
    };
    if (had_addon_condition(list)) return not_for_value(list);
    for (std::size_t position = 0; position < list.children.size(); ++position) {
        Status is_data = with_child(list.children, position, [&](const Node& record) -> Status {
            if (is_instruction(record.id)) return not_for_value(record);
            const std::string_view near = nearest_instruction('$' + record.id, 1);
            const bool changes_a_value =
                near == detail::add_id || near == detail::multiply_id || near == detail::set_id;
            return changes_a_value && list.children.size() <= 2 ? lacks_dollar(record, near) : Status();
        });
        if (!is_data) return is_data;
    }
    return {};
}

} // namespace cairn::edit
