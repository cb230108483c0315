#include "patch/conditions.hpp"

#include "patch/instructions.hpp"

namespace cairn::edit {
namespace {

class ConditionFilter {
public:
    /// What a record is to the patch, which says what becomes of it once its parts are gone.
    enum class Use : std::uint8_t {
        changes,   ///< It goes too, as an empty array would empty its target.
        additions, ///< It goes too, and its parts are values.
        areas,     ///< It goes too, and its parts are areas.
        value,     ///< It stays, empty.
        area,      ///< Its parts can't go, as later cells would shift.
    };

    explicit ConditionFilter(const HasAddon& has_addon) : has_addon_(has_addon) {}

    /// Says whether the record stays.
    Result<bool> filter(Node& record, Use use) const {
        if (!find_instruction(record, is_addon_condition)) return true;
        Result<bool> applies = own_conditions_hold(record);
        if (!applies) return applies;
        if (!*applies) return check_instruction_ids(record, Strictness::slips_only).transform([] { return false; });
        erase_if(record.children, [](const Node& child) { return is_addon_condition(child.id); });
        if (use == Use::area) {
            const std::optional<Node> inner = find_instruction(record, is_addon_condition);
            return inner ? error_at(*inner, ErrorCode::invalid, "belongs beside the area's x and y")
                         : Result<bool>(true);
        }
        const bool is_value =
            use == Use::value || has_flag(record, detail::append_id) || has_flag(record, detail::replace_id);
        std::vector<Splice> removals;
        for (std::size_t position = 0; position < record.children.size(); ++position) {
            const bool has_conditions = with_child(record.children, position, [](const Node& child) {
                return find_instruction(child, is_addon_condition).has_value();
            });
            if (!has_conditions) continue;
            Node& child = record.children[position];
            Result<bool> stays =
                filter(child, use == Use::areas ? Use::area : use_of(child, is_value || use == Use::additions));
            if (!stays) return stays;
            if (!*stays) add_removal(removals, position);
        }
        splice(record.children, removals);
        return removals.empty() || is_value || has_effect(record);
    }

private:
    static Use use_of(const Node& child, bool is_in_value) {
        if (child.id == detail::cells_id) return Use::areas;
        if (child.id == detail::append_id && !is_in_value) return Use::additions;
        const bool is_value = is_in_value || child.id == detail::replace_id || child.id == detail::set_id;
        return is_value ? Use::value : Use::changes;
    }

    /// Whether it has a record other than those that only say how the rest is applied.
    static bool has_effect(const Node& list) {
        constexpr std::array modifiers{detail::key_id, detail::before_id, detail::width_id, detail::if_exists_id};
        const Peeks records(list);
        for (std::size_t position = 0; position < records.size(); ++position) {
            if (std::ranges::count(modifiers, records.id(position)) == 0) return true;
        }
        return false;
    }

    Result<bool> own_conditions_hold(const Node& list) const {
        bool all_hold = true;
        for (std::size_t position = 0; list.type() == Type::list && position < list.children.size(); ++position) {
            Result<bool> holds = with_child(list.children, position, [&](const Node& record) {
                return is_addon_condition(record.id) ? condition_holds(record) : true;
            });
            if (!holds) return holds;
            all_hold = all_hold && *holds;
        }
        return all_hold;
    }

    Result<bool> condition_holds(const Node& condition) const {
        const std::size_t count = condition.type() == Type::array ? condition.children.size() : 1;
        bool all_hold = true;
        for (std::size_t position = 0; position < count; ++position) {
            const Peek name = condition.type() == Type::array ? Peeks(condition)[position] : Peek(condition);
            if (name.type() != Type::string)
                return error_at(condition, ErrorCode::wrong_type,
                                "wanted an add-on's id, or an array of them, found " + stream::describe(name.type()));
            const Result<bool> is_present = has_addon_(text_of(name.value().bytes));
            if (!is_present) return error_at(condition, is_present.error().code(), is_present.error().cause());
            all_hold = all_hold && *is_present == (condition.id == detail::if_addon_id);
        }
        return all_hold;
    }

    const HasAddon& has_addon_;
};

} // namespace

bool is_addon_condition(std::string_view id) { return id == detail::if_addon_id || id == detail::unless_addon_id; }

bool had_addon_condition(const Node& record) {
    const Cell stored = stored_cell(record);
    return stored.find(detail::if_addon_id) || stored.find(detail::unless_addon_id);
}

bool held_addon_condition(const Node& record) {
    return holds(stored_cell(record), detail::if_addon_id) || holds(stored_cell(record), detail::unless_addon_id);
}

Result<std::optional<Node>> applicable_parts(const Node& patch, const HasAddon& has_addon) {
    Node own = patch;
    return ConditionFilter(has_addon).filter(own, ConditionFilter::Use::changes).transform([&](bool stays) {
        return stays ? std::optional(std::move(own)) : std::nullopt;
    });
}

} // namespace cairn::edit
