#include "patch/patcher.hpp"

#include <cairn/detail/reserved_ids.hpp>

#include "patch/children_patcher.hpp"
#include "patch/siblings.hpp"
#include "stream/stand_ins.hpp"

namespace cairn::edit {
namespace {

constexpr std::array instruction_ids{detail::remove_id, detail::replace_id, detail::append_id, detail::before_id,
                                     detail::key_id};

bool is_flag(const Traced& record) { return record.type == Type::boolean && is_instruction(record.id); }

/// A record at or below `record` that a patch other than `own` has set or removed.
const Traced* work_of_other_patch(const Traced& record, const Source* own) {
    if (record.is_inherited) return nullptr;
    if (record.source->is_patch && record.source != own) return &record;
    if (!record.branch) return nullptr;
    for (const std::vector<Traced>* records : {&record.branch->children, &record.branch->waiting_patches}) {
        for (const Traced& child : *records) {
            if (const Traced* found = work_of_other_patch(child, own)) return found;
        }
    }
    for (const auto& [label, instruction] : record.branch->removals) {
        if (const Traced* found = work_of_other_patch(instruction, own)) return found;
    }
    return nullptr;
}

/// A list that is yet to inherit its type has none that could differ.
bool names_another_type(const Traced& target, const Traced& patch) {
    const std::optional<Cell> name = patch.field(detail::type_id);
    const std::optional<Cell> own = target.field(detail::type_id);
    return name && name != own && (own || !target.field(detail::base_id));
}

/// Whether the patch has a map as an array of entries, where the target has its keys as ids. It would then replace the
/// whole map, which is hardly what is meant.
bool spells_map_differently(const Traced& target, const Traced& patch, Opener& opener) {
    if (target.type != Type::list || patch.type != Type::array) return false;
    const auto is_entry = [](const Traced& element) { return element.field(stream::entry_key_id).has_value(); };
    const auto has_key_as_id = [&](const Traced& record) { return !record.id.empty() && !is_entry(record); };
    return std::ranges::any_of(opener.children_of(patch), is_entry) &&
           std::ranges::any_of(opener.children_of(target), has_key_as_id);
}

} // namespace

bool has_flag(const Traced& list, std::string_view id) {
    const std::optional<Cell> flag = list.field(id);
    return flag && flag->type() == Type::boolean && flag->value().bytes[0] != std::byte{0};
}

bool is_instruction(std::string_view id) { return std::ranges::count(instruction_ids, id) != 0; }

bool holds_instruction(const Traced& record) {
    return std::ranges::any_of(instruction_ids, [&](std::string_view id) { return record.holds(id); });
}

bool has_shared_pointers(const Traced& root) {
    return root.holds(detail::reference_id) || root.field(detail::shared_id);
}

Traced without_flags(Traced list, Opener& opener) {
    std::erase_if(opener.open(list).children, is_flag);
    return list;
}

Status Patcher::apply_to_root(Traced& target, const Traced& patch, const Cursor& rules) {
    if (has_flag(patch, detail::remove_id) || has_flag(patch, detail::append_id))
        return patch.error(ErrorCode::invalid, "a patch can't remove or append the whole file");
    if (!patch.field(detail::replace_id) && has_shared_pointers(patch)) {
        return patch.error(ErrorCode::invalid,
                           "has shared pointers, whose numbers mean nothing in another file; such a "
                           "patch must $replace the whole root");
    }
    return patch.source->block.view().empty() ? Status() : apply(target, patch, patch, rules);
}

Status Patcher::apply(Traced& target, Traced patch, const Traced& whole, const Cursor& rules) {
    const std::optional<Cell> replacement = patch.field(detail::replace_id);
    if (replacement && (replacement->type() != Type::boolean || has_flag(patch, detail::replace_id)))
        return apply_replace(target, std::move(patch), whole);
    if (spells_map_differently(target, patch, composition_.opener)) {
        return patch.error(ErrorCode::wrong_type, "is an array of keys and values, but " + target.source->name +
                                                      " has this map's keys as ids; write it in the same way");
    }
    if (is_whole_value(target, patch, rules)) {
        return make_new(whole, rules).transform([&](Traced value) { replace(target, std::move(value)); });
    }
    const bool is_derived = target.field(detail::base_id) || patch.field(detail::base_id);
    if (is_derived && role_ == Role::patch) return wait_for_base(target, std::move(patch));
    return merge(target, patch, rules, *target.source);
}

Status Patcher::apply_replace(Traced& target, Traced patch, const Traced& whole) {
    if (has_flag(patch, detail::replace_id)) {
        return make_new(without_flags(whole, composition_.opener), {}).transform([&](Traced value) {
            replace(target, std::move(value));
        });
    }
    std::vector<Traced>& records = composition_.opener.open(patch).children;
    if (records.size() != 1) {
        return patch.error(ErrorCode::invalid,
                           "has other records beside $replace and its key, which would be lost; put them inside it");
    }
    if (!records.front().is_container())
        return records.front().error(ErrorCode::wrong_type, "wanted a bool, a list or an array, found " +
                                                                stream::describe(records.front().type));
    replace(target, std::move(records.front()));
    return {};
}

bool Patcher::is_whole_value(const Traced& target, const Traced& patch, const Cursor& rules) {
    if (!patch.is_container() || !target.is_container() || names_another_type(target, patch)) return true;
    if (patch.field(detail::base_id) && (role_ == Role::derived_list || target.type != Type::list)) return true;
    if (!patch.branch && Cells(patch.cell()).are_numbers() && !Cells(patch.cell()).empty()) return true;

    const std::vector<Traced> records = composition_.opener.children_of(patch);
    if (patch.type == Type::list) {
        const auto is_bare_value = [](const Traced& record) { return record.id.empty() && !record.is_container(); };
        return !records.empty() && std::ranges::all_of(records, is_bare_value);
    }
    const auto is_list = [](const Traced& record) { return record.type == Type::list; };
    const auto is_flagged = [](const Traced& record) {
        return std::ranges::any_of(instruction_ids, [&](std::string_view id) { return has_flag(record, id); });
    };
    if (std::ranges::any_of(records, is_flagged)) return false;
    if (role_ == Role::derived_list || (!records.empty() && std::ranges::none_of(records, is_list))) return true;
    const std::vector<Traced> elements = composition_.opener.children_of(target);
    // Elements with keys may be meant for ones that another mod was to add, or has removed.
    return elements.empty() ? records.empty() || !key_of_records(records, rules)
                            : std::ranges::none_of(elements, is_list);
}

Status Patcher::wait_for_base(Traced& target, Traced patch) {
    Branch& branch = composition_.opener.open(target);
    std::vector<Traced>& records = composition_.opener.open(patch).children;
    if (const auto base = std::ranges::find(records, detail::base_id, &Traced::id); base != records.end()) {
        const auto earlier = std::ranges::find(branch.children, detail::base_id, &Traced::id);
        if (earlier != branch.children.end()) {
            // Two mods may each have meant to add this list.
            if (target.source->is_patch && earlier->cell() == base->cell())
                remark(NoticeCode::conflict, patch, "is merged into the list that was added by", &target);
            replace(*earlier, *base);
        } else {
            branch.children.push_back(*base);
        }
        records.erase(base);
    }
    branch.waiting_patches.push_back(std::move(patch));
    return {};
}

Result<Traced> Patcher::make_new(const Traced& patch, const Cursor& rules) {
    if (patch.field(detail::base_id) || !holds_instruction(patch)) return patch;
    Traced made = patch;
    made.branch = std::make_shared<Branch>();
    if (const std::optional<Cell> whole = patch.field(detail::replace_id); whole && whole->type() != Type::boolean)
        return apply_replace(made, patch, patch).transform([&] { return made; });
    if (const std::optional<Cell> appended = patch.field(detail::append_id); appended && appended->is_container())
        made.type = appended->type();
    return ChildrenPatcher::fill(*this, made, patch, rules).transform([&] { return made; });
}

Status Patcher::merge(Traced& target, const Traced& patch, const Cursor& rules, const Source& file) {
    if (role_ == Role::patch && names_another_type(target, patch))
        return patch.error(ErrorCode::invalid,
                           "has another $type than the list has from its base; give it the bool $replace");
    if (patch.type == Type::list && target.type == Type::list) {
        if (Status same = check_version(target, patch, rules, file); !same) return same;
    }
    return ChildrenPatcher::merge(*this, target, patch, rules);
}

// A migration is code that expects a whole struct, so it can't be run on the few records of a patch.
Status Patcher::check_version(const Traced& target, const Traced& patch, const Cursor& rules,
                              const Source& file) const {
    const std::optional<std::string> stated = label_text(patch.field(detail::version_id));
    const std::optional<std::string> stored = label_text(target.field(detail::version_id));
    if (stated == stored) return {};

    std::optional<std::uint32_t> unstated = 0;
    if (composition_.missing_version == MissingVersion::current) {
        const schema::StoredType* type = rules.current_struct();
        unstated = type != nullptr ? std::optional(type->version) : std::nullopt;
    }
    if (!unstated && !stated) return {};
    const std::string unstated_text = unstated ? std::to_string(*unstated) : "unknown";
    if (stated.value_or(unstated_text) == stored.value_or(unstated_text)) return {};
    const std::string of_patch =
        stated ? "is written for version " + *stated : "has no $version, so it is taken for version " + unstated_text;
    return patch.error(ErrorCode::invalid, of_patch + ", but the list that it changes in " + file.name +
                                               " is of version " + stored.value_or(unstated_text) +
                                               "; bring it up to date, and give it that $version");
}

void Patcher::replace(Traced& target, Traced value) {
    if (work_of_other_patch(target, value.source) != nullptr && !composition_.opener.have_same_data(target, value))
        note_conflict(target, value, "sets");
    value.id = target.id;
    target = std::move(value);
}

bool Patcher::note_conflict(const Traced& target, const Traced& winner, const std::string& verb) {
    const Traced* loser = role_ == Role::patch ? work_of_other_patch(target, winner.source) : nullptr;
    if (loser != nullptr) remark(NoticeCode::conflict, winner, verb + " this, and so overrules", loser);
    return loser != nullptr;
}

void Patcher::remark(NoticeCode code, const Traced& record, std::string text, const Traced* other) {
    composition_.remarks.push_back({code, record.place(), std::move(text)});
    if (other != nullptr) composition_.remarks.back().other = other->place();
}

} // namespace cairn::edit
