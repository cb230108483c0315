#include "patch/patcher.hpp"

#include <cairn/detail/function_ref.hpp>
#include <cairn/detail/reserved_ids.hpp>

#include "patch/children_patcher.hpp"
#include "patch/siblings.hpp"
#include "stream/stand_ins.hpp"

namespace cairn::edit {
namespace {

constexpr std::array instruction_ids{detail::remove_id, detail::replace_id, detail::append_id, detail::before_id,
                                     detail::key_id};

bool is_flag(const Node& record) { return record.type() == Type::boolean && is_instruction(record.id); }

/// A record at or below `record` that a patch other than `own` has set or removed.
const Node* work_of_other_patch(const Node& record, const Source* own) {
    if (NodeAccess::is_inherited(record)) return nullptr;
    if (file_of(record).is_patch && &file_of(record) != own) return &record;
    const History* history = History::so_far(record);
    if (history == nullptr) return nullptr;
    for (const Part& part : parts_of(record.children)) {
        if (const Node* found = part.opened != nullptr ? work_of_other_patch(*part.opened, own) : nullptr) return found;
    }
    for (const Node& patch : history->waiting_patches) {
        if (const Node* found = work_of_other_patch(patch, own)) return found;
    }
    for (const auto& [label, instruction] : history->removals) {
        if (const Node* found = work_of_other_patch(instruction, own)) return found;
    }
    return nullptr;
}

/// A list that is yet to inherit its type has none that could differ.
bool names_another_type(const Node& target, const Node& patch) {
    const std::optional<Cell> name = field_of(patch, detail::type_id);
    const std::optional<Cell> own = field_of(target, detail::type_id);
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

} // namespace

bool has_flag(const Node& list, std::string_view id) {
    const std::optional<Cell> flag = field_of(list, id);
    return flag && flag->type() == Type::boolean && flag->value().bytes[0] != std::byte{0};
}

bool is_instruction(std::string_view id) { return std::ranges::count(instruction_ids, id) != 0; }

bool holds_instruction(const Node& record) {
    return std::ranges::any_of(instruction_ids, [&](std::string_view id) { return holds(record, id); });
}

bool has_shared_pointers(const Node& root) {
    return holds(root, detail::reference_id) ||
           position_of(Peeks(root), {std::string(detail::shared_id)}) != root.children.size();
}

Node without_flags(Node list) {
    erase_if(list.children, is_flag);
    return list;
}

Status Patcher::apply_to_root(Node& target, const Node& patch, const Cursor& rules) {
    if (has_flag(patch, detail::remove_id) || has_flag(patch, detail::append_id))
        return error_at(patch, ErrorCode::invalid, "a patch can't remove or append the whole file");
    if (!field_of(patch, detail::replace_id) && has_shared_pointers(patch)) {
        return error_at(patch, ErrorCode::invalid,
                        "has shared pointers, whose numbers mean nothing in another file; such a "
                        "patch must $replace the whole root");
    }
    if (patch.children.empty()) return {};
    return apply(target, patch, patch, rules).transform([&] {
        if (target.type() != Type::array) return;
        // An array that takes the place of the whole file is its root's one record.
        Node holder = patch;
        holder.children = {std::move(target)};
        target = std::move(holder);
    });
}

Status Patcher::apply(Node& target, Node patch, const Node& whole, const Cursor& rules) {
    const std::optional<Cell> replacement = field_of(patch, detail::replace_id);
    if (replacement && (replacement->type() != Type::boolean || has_flag(patch, detail::replace_id)))
        return apply_replace(target, std::move(patch), whole);
    if (spells_map_differently(target, patch)) {
        return error_at(patch, ErrorCode::wrong_type,
                        "is an array of keys and values, but " + file_of(target).name +
                            " has this map's keys as ids; write it in the same way");
    }
    if (is_whole_value(target, patch, rules)) {
        return make_new(whole, rules).transform([&](Node value) { replace(target, std::move(value)); });
    }
    const bool is_derived = field_of(target, detail::base_id) || field_of(patch, detail::base_id);
    if (is_derived && role_ == Role::patch) return wait_for_base(target, std::move(patch));
    return merge(target, patch, rules, file_of(target));
}

Status Patcher::apply_replace(Node& target, Node patch, const Node& whole) {
    if (has_flag(patch, detail::replace_id)) {
        return make_new(without_flags(whole), {}).transform([&](Node value) { replace(target, std::move(value)); });
    }
    Children& records = patch.children;
    if (records.size() != 1) {
        return error_at(patch, ErrorCode::invalid,
                        "has other records beside $replace and its key, which would be lost; put them inside it");
    }
    if (!records.front().is_container())
        return error_at(records.front(), ErrorCode::wrong_type,
                        "wanted a bool, a list or an array, found " + stream::describe(records.front().type()));
    replace(target, std::move(records.front()));
    return {};
}

bool Patcher::is_whole_value(const Node& target, const Node& patch, const Cursor& rules) {
    if (!patch.is_container() || !target.is_container() || names_another_type(target, patch)) return true;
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
        return std::ranges::any_of(instruction_ids, [&](std::string_view id) { return has_flag(record, id); });
    };
    if (std::ranges::any_of(records, is_flagged)) return false;
    if (role_ == Role::derived_list || (!records.empty() && std::ranges::none_of(records, is_list))) return true;
    // Elements with keys may be meant for ones that another mod was to add, or has removed.
    if (target.children.empty()) return records.empty() || !Siblings(patch).find_key(patch, rules);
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
    if (field_of(patch, detail::base_id) || !holds_instruction(patch)) return patch;
    Node made = patch;
    made.children.clear();
    if (const std::optional<Cell> whole = field_of(patch, detail::replace_id); whole && whole->type() != Type::boolean)
        return apply_replace(made, patch, patch).transform([&] { return std::move(made); });
    if (const std::optional<Cell> appended = field_of(patch, detail::append_id); appended && appended->is_container())
        NodeAccess::type(made) = appended->type();
    return ChildrenPatcher::fill(*this, made, patch, rules).transform([&] { return std::move(made); });
}

Status Patcher::merge(Node& target, const Node& patch, const Cursor& rules, const Source& file) {
    if (role_ == Role::patch && names_another_type(target, patch))
        return error_at(patch, ErrorCode::invalid,
                        "has another $type than the list has from its base; give it the bool $replace");
    if (patch.type() == Type::list && target.type() == Type::list) {
        for (const std::string& id : versions_to_check(target, patch, rules)) {
            if (Status same = check_version(id, target, patch, rules, file); !same) return same;
        }
    }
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
    if (work_of_other_patch(target, &file_of(value)) != nullptr && !target.has_same_data(value))
        note_conflict(target, value, "sets");
    value.id = target.id;
    target = std::move(value);
}

bool Patcher::note_conflict(const Node& target, const Node& winner, const std::string& verb) {
    const Node* loser = role_ == Role::patch ? work_of_other_patch(target, &file_of(winner)) : nullptr;
    if (loser != nullptr) remark(NoticeCode::conflict, winner, verb + " this, and so overrules", loser);
    return loser != nullptr;
}

void Patcher::remark(NoticeCode code, const Node& record, std::string text, const Node* other) {
    composition_.remarks.push_back({code, place_of(record), std::move(text)});
    if (other != nullptr) composition_.remarks.back().other = place_of(*other);
}

} // namespace cairn::edit
