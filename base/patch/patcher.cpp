#include "patch/patcher.hpp"

#include <cairn/detail/function_ref.hpp>

#include "core/scope_exit.hpp"
#include "patch/arithmetic.hpp"
#include "patch/children_patcher.hpp"
#include "patch/conditions.hpp"
#include "patch/grid_cells.hpp"
#include "patch/instructions.hpp"
#include "stream/stand_ins.hpp"

namespace cairn::edit {
namespace {

/// A list that is yet to inherit its type has none that could differ.
bool names_another_type(const Node& target, const Node& patch, const Cursor& rules) {
    const std::optional<Cell> name = field_of(patch, rules.tag());
    const std::optional<Cell> own = field_of(target, rules.tag());
    return name && name != own && (own || !field_of(target, detail::base_id));
}

/// It stops at the first, and opens none.
bool has_child(const Node& parent, detail::FunctionRef<bool(const Node&)> is_wanted) {
    for (std::size_t position = 0; position < parent.children.size(); ++position) {
        if (with_child(parent.children, position, is_wanted)) return true;
    }
    return false;
}

/// Whether the patch has a map as an array of entries, where the target has its keys as ids. It would then replace the
/// whole map, which is hardly what is meant.
bool spells_map_differently(const Node& target, const Node& patch) {
    if (target.type() != Type::list || patch.type() != Type::array) return false;
    const auto is_entry = [](const Node& element) { return field_of(element, stream::entry_key_id).has_value(); };
    const auto has_key_as_id = [&](const Node& record) { return !record.id.empty() && !is_entry(record); };
    return has_child(patch, is_entry) && has_child(target, has_key_as_id);
}

/// A large list may get many patches, so only its start is searched, which is where `save` puts the versions.
std::set<std::string> versions_to_check(const Node& target, const Node& patch, const Cursor& rules) {
    std::set<std::string> ids = version_ids(patch);
    ids.emplace(detail::version_id);
    if (const schema::StoredType* type = rules.current_struct()) {
        for (const schema::SchemaVersion& version : type->versions) ids.insert(version.id);
    }
    const Peeks records(target);
    for (std::size_t position = 0; position < records.size() && detail::is_reserved(records.id(position)); ++position) {
        if (detail::is_version(records.id(position))) ids.emplace(records.id(position));
    }
    return ids;
}

bool holds_sole_array(const Node& root) {
    const Peeks held(root);
    return held.size() == 1 && held.id(0).empty() && held[0].type() == Type::array;
}

/// Whether the patch of a root that merely holds an array is written for that array, as JSON has to.
bool is_for_sole_array(const Node& patch) {
    return !has_child(patch, [](const Node& record) {
        if (record.id == detail::append_id) return record.type() != Type::array;
        if (record.id == detail::remove_id) return record.type() == Type::string && record.bytes().empty();
        return !is_instruction(record.id) || record.id == detail::replace_id || record.id == detail::set_id;
    });
}

bool has_only(const Node& array, Type type) {
    return !has_child(array, [&](const Node& element) { return element.type() != type; });
}

bool calculates(const Node& patch) { return field_of(patch, detail::add_id) || field_of(patch, detail::multiply_id); }

/// `$set`, or a `$replace` that is no bool. Nothing if the patch has neither.
std::optional<Node> stated_value(const Node& patch) {
    if (std::optional<Node> value = record_in(patch, detail::set_id)) return value;
    std::optional<Node> value = record_in(patch, detail::replace_id);
    return value && value->type() != Type::boolean ? value : std::nullopt;
}

bool has_base(const Node& list) {
    const std::optional<Cell> base = field_of(list, detail::base_id);
    return base && base->type() != Type::null;
}

} // namespace

bool has_shared_pointers(const Node& root) {
    return holds(root, detail::reference_id) ||
           position_of(Peeks(root), {std::string(detail::shared_id)}) != root.children.size();
}

Status Patcher::apply_to_root(Node& target, const Node& patch, const Cursor& rules) {
    if (patch.children.empty()) return {};
    if (has_flag(patch, detail::remove_id) || has_flag(patch, detail::append_id))
        return error_at(patch, ErrorCode::invalid, "a patch can't remove or append the whole file");
    if (!field_of(patch, detail::replace_id) && has_shared_pointers(patch)) {
        return error_at(patch, ErrorCode::invalid,
                        "has shared pointers, whose numbers mean nothing in another file; such a "
                        "patch must $replace the whole root");
    }
    const auto is_field = [](const Node& record) { return !record.id.empty() && !record.id.starts_with('$'); };
    if (holds_sole_array(target) && !has_flag(patch, detail::replace_id) && has_child(patch, is_field)) {
        return error_at(patch, ErrorCode::wrong_type,
                        "has records with ids, but " + file_of(target).name +
                            " is an array; write an array of the elements that change");
    }
    if (holds_sole_array(target) && is_for_sole_array(patch)) {
        Node& array = child_of(target, 0);
        return apply(array, patch, patch, rules_below(rules, array));
    }
    return apply(target, patch, patch, rules).transform([&] {
        if (target.type() == Type::list) return;
        // An array or a plain value that takes the place of the whole file is its root's one record.
        Node holder = patch;
        holder.children = {std::move(target)};
        target = std::move(holder);
    });
}

Status Patcher::apply(Node& target, Node patch, const Node& whole, const Cursor& rules) {
    if (stated_value(patch) || has_flag(patch, detail::replace_id)) return apply_replace(target, patch, whole);
    if (!calculates(patch)) restore_replaced(target, patch, rules);
    if (field_of(patch, detail::cells_id)) return set_cells(*this, target, patch, rules);
    if (calculates(patch)) {
        // It builds on what other patches have set, so there is no conflict.
        return calculate(target, patch, type_of_result(target, rules), rules.fraction_type())
            .transform([&](Node result) {
                result.id = target.id;
                target = std::move(result);
            });
    }
    if (spells_map_differently(target, patch)) {
        return error_at(patch, ErrorCode::wrong_type,
                        "is an array of keys and values, but " + file_of(target).name +
                            " has this map's keys as ids; write it in the same way");
    }
    if (joins(target, patch, rules))
        return target.has_same_data(patch) ? Status() : ChildrenPatcher::join(*this, target, patch, rules);
    if (is_whole_value(target, patch, rules)) return apply_whole_value(target, patch, whole, rules);
    const bool is_derived = field_of(target, detail::base_id) || field_of(patch, detail::base_id);
    if (is_derived && role_ == Role::patch) return wait_for_base(target, std::move(patch));
    return merge(target, patch, rules, file_of(target));
}

Status Patcher::apply_replace(Node& target, const Node& patch, const Node& whole) {
    std::optional<Node> value = stated_value(patch);
    if (!value) {
        return check_instruction_ids(whole, Strictness::slips_only)
            .and_then([&] { return make_new(without_flags(whole), {}); })
            .transform([&](Node made) { replace(target, std::move(made)); });
    }
    if (Status alone = check_stands_alone(patch, {value->id}); !alone) return alone;
    if (value->id == detail::replace_id && !value->is_container())
        return error_at(*value, ErrorCode::wrong_type,
                        "wanted a bool, a list or an array, found " + stream::describe(value->type()) + "; use $set");
    Result<Node> made = value->id == detail::set_id ? make_new(*value, {}) : std::move(*value);
    return made.transform([&](const Node& /*made*/) { replace(target, std::move(*made)); });
}

Status Patcher::apply_whole_value(Node& target, const Node& patch, const Node& whole, const Cursor& rules) {
    const bool is_plain = !target.is_container() && target.type() != Type::null;
    if (patch.is_container()) {
        Status is_data = check_instruction_ids(patch, is_plain ? Strictness::all : Strictness::slips_only);
        if (is_data && is_plain && patch.type() == Type::list) is_data = check_is_data(patch, target);
        if (!is_data) return is_data;
    }
    const bool starts_it = !is_plain && target.children.empty() && role_ == Role::patch;
    return make_new(whole, rules).transform([&](Node value) {
        replace(target, std::move(value));
        if (starts_it && target.is_container()) History::of(target).starter = &file_of(patch);
    });
}

void Patcher::restore_replaced(Node& target, const Node& patch, const Cursor& rules) {
    const History* history = History::so_far(target);
    if (history == nullptr || !history->replaced || target.is_container() || !is_stranger(&file_of(target), patch))
        return;
    if (is_whole_value(*history->replaced, patch, rules)) return;
    remark(NoticeCode::conflict, patch, "changes what was here before, and so overrules", &target);
    target = with_id(target.id, *history->replaced);
}

bool Patcher::is_stranger(const Source* other, const Node& record) const {
    const Source& own = file_of(record);
    return role_ == Role::patch && other != nullptr && other != &own && !composition_.needs(own, *other);
}

bool Patcher::joins(const Node& target, const Node& patch, const Cursor& rules) const {
    const History* history = History::so_far(target);
    if (history == nullptr || target.type() != Type::array || patch.type() != Type::array) return false;
    // Numbers may be a colour or a position.
    const bool has_fixed_shape =
        rules.grid() != nullptr || rules.is(schema::Kind::tuple) ||
        (rules.is(schema::Kind::sequence) && rules.type()->sequence != schema::StoredType::Sequence::plain);
    const auto both_have_only = [&](Type type) { return has_only(patch, type) && has_only(target, type); };
    return is_stranger(history->starter, patch) && !has_fixed_shape &&
           (both_have_only(Type::list) || both_have_only(Type::string));
}

std::optional<Type> Patcher::type_of_result(const Node& number, const Cursor& rules) const {
    if (const std::optional<Type> declared = rules.scalar_type()) return declared;
    // JSON and tables have no types, so there a 4 may be a real.
    const std::string_view source_id = origin_of(number)->id();
    const bool is_calculated = source_id == detail::add_id || source_id == detail::multiply_id;
    const Node& typed_by = is_calculated && !holders_.empty() ? *holders_.back() : number;
    return file_of(typed_by).states_types ? std::optional(number.type()) : std::nullopt;
}

std::optional<std::size_t> Patcher::width_of(const GridWidth& grid) const {
    if (grid.field.empty()) return grid.fixed;
    for (const Node* holder : std::vector(holders_.rbegin(), holders_.rend())) {
        const std::optional<Node> field = record_in(*holder, grid.field);
        std::uint32_t width = 0;
        if (field) return detail::read_scalar({field->type(), field->bytes()}, width) ? width : 0;
    }
    return std::nullopt;
}

bool Patcher::is_whole_value(const Node& target, const Node& patch, const Cursor& rules) {
    if (!patch.is_container() || !target.is_container() || names_another_type(target, patch, rules)) return true;
    if (field_of(patch, detail::base_id) && (role_ == Role::derived_list || target.type() != Type::list)) return true;
    if (const std::optional<Cell> whole = whole_cell(patch);
        whole && Cells(*whole).are_numbers() && !patch.children.empty())
        return true;
    const std::vector<Node> records = composition_.children_of(patch);
    if (patch.type() == Type::list) {
        const auto is_bare_value = [](const Node& record) { return record.id.empty() && !record.is_container(); };
        return !records.empty() && std::ranges::all_of(records, is_bare_value);
    }
    const auto is_list = [](const Node& record) { return record.type() == Type::list; };
    const auto is_flagged = [](const Node& record) {
        constexpr std::array flags{detail::remove_id, detail::replace_id, detail::append_id, detail::if_exists_id};
        return std::ranges::any_of(flags, [&](std::string_view id) { return has_flag(record, id); });
    };
    if (std::ranges::any_of(records, is_flagged)) return false;
    if (role_ == Role::derived_list || (!records.empty() && std::ranges::none_of(records, is_list))) return true;
    // Elements with keys may be meant for ones that another mod has taken away.
    const History* history = History::so_far(target);
    const bool was_emptied = history != nullptr && (history->replaced || !history->removals.empty());
    if (target.children.empty()) return !was_emptied || records.empty() || !Siblings(patch).find_key(patch, rules);
    return !has_child(target, is_list);
}

Status Patcher::wait_for_base(Node& target, Node patch) {
    History& history = History::of(target);
    Children& records = patch.children;
    if (const auto base = std::ranges::find(records, detail::base_id, &Node::id); base != records.end()) {
        const auto earlier = std::ranges::find(target.children, detail::base_id, &Node::id);
        if (earlier != target.children.end()) {
            // Two mods may each have meant to add this list.
            if (file_of(target).is_patch && stored_cell(*earlier) == stored_cell(*base))
                remark(NoticeCode::conflict, patch, "is merged into the list that was added by", &target);
            replace(*earlier, *base);
        } else {
            target.children.push_back(*base);
            if (history.siblings) history.siblings->note_change(base->id, 1);
        }
        records.erase(base);
    }
    history.waiting_patches.push_back(std::move(patch));
    return {};
}

Result<Node> Patcher::make_new(const Node& patch, const Cursor& rules) {
    if (has_base(patch) || !(holds_instruction(patch) || held_addon_condition(patch))) return patch;
    Node made = patch;
    made.children.clear();
    if (stated_value(patch)) return apply_replace(made, patch, patch).transform([&] { return std::move(made); });
    if (calculates(patch) || field_of(patch, detail::cells_id)) {
        return error_at(patch, ErrorCode::unmatched,
                        "finds no value to change; give the value itself, or if it should then do nothing, $if_exists");
    }
    if (const std::optional<Cell> appended = field_of(patch, detail::append_id); appended && appended->is_container())
        NodeAccess::type(made) = appended->type();
    const bool edits_elements = field_of(patch, detail::elements_id).has_value();
    if (edits_elements) NodeAccess::type(made) = Type::array;
    return (edits_elements ? ChildrenPatcher::merge : ChildrenPatcher::fill)(*this, made, patch, rules).transform([&] {
        return std::move(made);
    });
}

Status Patcher::merge(Node& target, const Node& patch, const Cursor& rules, const Source& file) {
    if (role_ == Role::patch && names_another_type(target, patch, rules))
        return error_at(patch, ErrorCode::invalid,
                        "has another " + std::string(rules.tag()) +
                            " than the list has from its base; give it the bool $replace");
    if (patch.type() == Type::list && target.type() == Type::list) {
        for (const std::string& id : versions_to_check(target, patch, rules)) {
            if (Status same = check_version(id, target, patch, rules, file); !same) return same;
        }
    }
    holders_.push_back(&target);
    const core::ScopeExit done([&] { holders_.pop_back(); });
    return ChildrenPatcher::merge(*this, target, patch, rules);
}

// A migration is code that expects a whole struct, so it can't be run on the few records of a patch.
Status Patcher::check_version(const std::string& id, const Node& target, const Node& patch, const Cursor& rules,
                              const Source& file) const {
    const std::optional<std::string> stated = label_text(field_of(patch, id));
    const std::optional<std::string> stored = label_text(field_of(target, id));
    if (stated == stored) return {};

    std::optional<std::uint32_t> unstated = 0;
    if (composition_.missing_version == MissingVersion::current) {
        const schema::StoredType* type = rules.current_struct();
        unstated = type != nullptr ? std::optional(type->version_in(id).current) : std::nullopt;
    }
    if (!unstated && !stated) return {};
    const std::string unstated_text = unstated ? std::to_string(*unstated) : "unknown";
    if (stated.value_or(unstated_text) == stored.value_or(unstated_text)) return {};
    const std::string of_patch =
        stated ? "is written for version " + *stated : "has no " + id + ", so it is taken for version " + unstated_text;
    return error_at(patch, ErrorCode::invalid,
                    of_patch + ", but the list that it changes in " + file.name + " is of version " +
                        stored.value_or(unstated_text) + "; bring it up to date, and give it that " + id);
}

void Patcher::replace(Node& target, Node value) {
    if (!work_of_other_patches(target, &file_of(value)).empty() && !target.has_same_data(value))
        note_conflict(target, value, "sets");
    value.id = target.id;
    const History* history = History::so_far(target);
    if (history != nullptr && history->starter != nullptr && value.is_container())
        History::of(value).starter = history->starter;
    if (history != nullptr && history->replaced) {
        History::of(value).replaced = history->replaced;
    } else if (role_ == Role::patch && !target.children.empty()) {
        History::of(value).replaced = std::make_shared<const Node>(std::move(target));
    }
    target = std::move(value);
}

bool Patcher::note_conflict(const Node& target, const Node& winner, const std::string& verb) {
    if (role_ != Role::patch) return false;
    const std::vector<const Node*> losers = work_of_other_patches(target, &file_of(winner));
    for (const Node* loser : losers) remark(NoticeCode::conflict, winner, verb + " this, and so overrules", loser);
    return !losers.empty();
}

void Patcher::remark(NoticeCode code, const Node& record, std::string text, const Node* other) {
    composition_.remarks.push_back({code, place_of(record), std::move(text)});
    if (other != nullptr) composition_.remarks.back().other = place_of(*other);
}

} // namespace cairn::edit
