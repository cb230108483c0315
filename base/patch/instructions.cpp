#include "patch/instructions.hpp"

#include "core/nearest_name.hpp"
#include "core/text.hpp"

namespace cairn::edit {
namespace {

constexpr std::array instruction_ids{
    detail::remove_id,   detail::replace_id,   detail::append_id,   detail::before_id,      detail::key_id,
    detail::elements_id, detail::set_id,       detail::add_id,      detail::multiply_id,    detail::cells_id,
    detail::width_id,    detail::if_exists_id, detail::if_addon_id, detail::unless_addon_id};

bool is_addon_condition(const Node& record) {
    return record.id == detail::if_addon_id || record.id == detail::unless_addon_id;
}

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

/// Empty if there is none near it.
std::string_view nearest_instruction(std::string_view id) {
    core::NearestName nearest(id, 2);
    for (const std::string_view known : instruction_ids) nearest.offer(known);
    nearest.offer(detail::base_id);
    const bool is_a_condition = id.starts_with(detail::if_addon_id.substr(0, 4));
    return nearest.name().empty() && is_a_condition ? detail::if_addon_id : nearest.name();
}

Result<bool> condition_holds(const Node& condition, const HasAddon& has_addon) {
    const std::size_t count = condition.type() == Type::array ? condition.children.size() : 1;
    bool holds_so_far = true;
    for (std::size_t position = 0; position < count; ++position) {
        const Peek name = condition.type() == Type::array ? Peeks(condition)[position] : Peek(condition);
        if (name.type() != Type::string)
            return error_at(condition, ErrorCode::wrong_type,
                            "wanted an add-on's id, or an array of them, found " + stream::describe(name.type()));
        const Result<bool> is_present = has_addon(text_of(name.value().bytes));
        if (!is_present) return error_at(condition, is_present.error().code(), is_present.error().cause());
        holds_so_far = holds_so_far && *is_present == (condition.id == detail::if_addon_id);
    }
    return holds_so_far;
}

} // namespace

bool is_instruction(std::string_view id) { return id.starts_with('$') && std::ranges::count(instruction_ids, id) != 0; }

bool holds_instruction(const Node& record) {
    return find_dollar_id(record, [](std::string_view id) { return is_instruction(id); }).has_value();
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

std::optional<Node> instruction_of(const Node& list, std::string_view id) {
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

Result<bool> addon_conditions_hold(const Node& list, const HasAddon& has_addon) {
    if (const std::optional<Cell> flag = field_of(list, detail::if_exists_id); flag && flag->type() != Type::boolean)
        return error_at(*instruction_of(list, detail::if_exists_id), ErrorCode::wrong_type,
                        "wanted a bool, found " + stream::describe(flag->type()));
    if (!field_of(list, detail::if_addon_id) && !field_of(list, detail::unless_addon_id)) return true;
    for (std::size_t position = 0; position < list.children.size(); ++position) {
        Result<bool> holds = with_child(list.children, position, [&](const Node& record) {
            return is_addon_condition(record) ? condition_holds(record, has_addon) : true;
        });
        if (!holds || !*holds) return holds;
    }
    return true;
}

Result<std::optional<Node>> if_applicable(const Node& record, const HasAddon& has_addon) {
    return addon_conditions_hold(record, has_addon).transform([&](bool applies) {
        std::optional<Node> kept = applies ? std::optional(record) : std::nullopt;
        if (kept && (field_of(record, detail::if_addon_id) || field_of(record, detail::unless_addon_id)))
            erase_if(kept->children, is_addon_condition);
        return kept;
    });
}

Status check_instruction_ids(const Node& record, Strictness strictness) {
    const auto is_refused = [&](std::string_view id) {
        if (!id.starts_with('$') || detail::has_meaning(id) || is_instruction(id)) return false;
        return strictness == Strictness::all || !nearest_instruction(id).empty();
    };
    const std::optional<Node> found = is_refused(record.id) ? record : find_dollar_id(record, is_refused);
    if (!found) return {};
    const std::string nearest(nearest_instruction(found->id));
    return error_at(*found, ErrorCode::unknown_name,
                    nearest.empty() ? "is no instruction of a patch; if it is data, put it into $append or $replace"
                                    : "is no instruction of a patch; did you mean " + nearest + '?');
}

Status check_has_dollar(const Node& record) {
    constexpr std::array actions{detail::remove_id,   detail::replace_id,  detail::append_id,   detail::add_id,
                                 detail::if_addon_id, detail::multiply_id, detail::if_exists_id};
    if (std::ranges::count(actions, '$' + record.id) == 0) return {};
    return error_at(record, ErrorCode::ambiguous,
                    "did you mean $" + record.id + "? If it is data, put it into $append or $replace");
}

} // namespace cairn::edit
