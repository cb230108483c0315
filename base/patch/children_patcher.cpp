#include "patch/children_patcher.hpp"

#include "core/text.hpp"
#include "patch/conditions.hpp"
#include "patch/instructions.hpp"

namespace cairn::edit {
namespace {

constexpr std::string_view advice_for_absent = "if it may be missing, give the list the bool $if_exists";

} // namespace

Status ChildrenPatcher::merge(Patcher& patcher, Node& target, const Node& patch, const Cursor& rules) {
    return ChildrenPatcher(patcher, target, rules, Target::existing).run(patch);
}

Status ChildrenPatcher::join(Patcher& patcher, Node& target, const Node& patch, const Cursor& rules) {
    return ChildrenPatcher(patcher, target, rules, Target::joined).run(patch);
}

Status ChildrenPatcher::fill(Patcher& patcher, Node& target, const Node& patch, const Cursor& rules) {
    return ChildrenPatcher(patcher, target, rules, Target::made).run(patch);
}

ChildrenPatcher::ChildrenPatcher(Patcher& patcher, Node& target, const Cursor& rules, Target kind)
    : patcher_(patcher), target_(target), history_(History::for_changes(target)),
      siblings_(history_.siblings ? *history_.siblings : history_.siblings.emplace(target)), rules_(rules),
      kind_(kind) {}

Status ChildrenPatcher::run(const Node& patch) {
    Composition& composition = patcher_.composition_;
    const Result<std::vector<Node>> records = records_of(patch);
    if (!records) return records.error();
    if (records->empty() && patch.type() == Type::array && kind_ == Target::existing)
        return error_at(
            patch, ErrorCode::ambiguous,
            "has no elements, so it would change nothing; leave it out, or to empty the array use $replace");
    if (Status chosen = choose_key(patch, *records); !chosen) return chosen;
    if (Status is_flag = check_if_exists(patch); !is_flag) return is_flag;
    allows_absent_ = has_flag(patch, detail::if_exists_id);
    const bool starts_array = target_.type() == Type::array && target_.children.empty() &&
                              history_.starter == nullptr && history_.removals.empty() && !history_.replaced &&
                              patcher_.role_ == Patcher::Role::patch;
    if (starts_array) history_.starter = &file_of(patch);

    // Removals come first, so that a record can be removed and appended elsewhere.
    for (const Node& record : *records) {
        if (record.id != detail::remove_id || record.type() == Type::boolean) continue;
        if (Status removed = composition.tolerate(remove_named(record)); !removed) return removed;
    }
    for (const Node& record : *records) {
        if (Status done = composition.tolerate(carry_out(record, patch)); !done) return done;
    }
    return check_new_ids().transform([&] { commit(); });
}

Result<std::vector<Node>> ChildrenPatcher::records_of(const Node& patch) {
    std::vector<Node> records;
    for (Node& record : patcher_.composition_.children_of(patch)) {
        if (record.id != detail::elements_id) {
            records.push_back(std::move(record));
            continue;
        }
        if (record.type() != Type::array)
            return error_at(record, ErrorCode::wrong_type, "wanted an array, found " + stream::describe(record.type()));
        std::ranges::move(patcher_.composition_.children_of(record), std::back_inserter(records));
    }
    return patcher_.composition_.status().transform([&] { return std::move(records); });
}

Status ChildrenPatcher::carry_out(const Node& record, const Node& patch) {
    if (record.id == detail::append_id && record.type() != Type::boolean)
        return append_all(record, record_in(patch, detail::before_id));
    if (record.id == detail::before_id) {
        const std::optional<Cell> appended = field_of(patch, detail::append_id);
        // All that it was for may have had conditions that don't hold.
        if ((appended && appended->is_container()) || held_addon_condition(patch)) return {};
        return error_at(record, ErrorCode::invalid, "belongs beside $append, or inside the list $append");
    }
    if (is_addon_condition(record.id)) return error_at(record, ErrorCode::invalid, "works only in a patch");
    const bool changes_whole = (record.id == detail::replace_id && record.type() != Type::boolean) ||
                               record.id == detail::set_id || record.id == detail::add_id ||
                               record.id == detail::multiply_id || record.id == detail::cells_id;
    if (changes_whole) return error_at(record, ErrorCode::invalid, "can't stand beside $base, or in an array");
    if (is_instruction(record.id) || (detail::is_version(record.id) && kind_ != Target::made)) return {};
    if (Status is_flag = check_if_exists(record); !is_flag) return is_flag;
    if (has_flag(record, detail::append_id)) return append_flagged(record);
    return kind_ == Target::joined ? join_record(record) : merge_record(record);
}

Status ChildrenPatcher::choose_key(const Node& patch, const std::vector<Node>& records) {
    const auto named = std::ranges::find(records, detail::key_id, &Node::id);
    if (named != records.end() && named->type() != Type::null &&
        (named->type() != Type::string || named->bytes().empty()))
        return error_at(*named, ErrorCode::wrong_type, "wanted the id of the elements' key, or a null for none");
    if (!history_.key) history_.key = siblings_.find_key(target_, rules_);

    if (named != records.end()) {
        siblings_.use_key(named->type() == Type::null ? std::nullopt : std::optional(Key(text_of(named->bytes()))),
                          Siblings::KeyUse::for_all);
        return {};
    }
    // A sequence that is written as a list may have just one record, whose id then isn't repeated.
    const auto has_declared_key = [&](const Node& record) { return rules_.key()->in(stored_cell(record)).has_value(); };
    const bool is_lone_element =
        rules_.key() != nullptr && target_.children.size() == 1 && std::ranges::any_of(records, has_declared_key);
    const Siblings::KeyUse use = is_lone_element ? Siblings::KeyUse::for_all : Siblings::KeyUse::where_needed;
    // An empty target shows no key, so the patch's own records have to.
    const bool lacks_key_and_records = !history_.key && target_.children.empty();
    siblings_.use_key(lacks_key_and_records ? Siblings(patch).find_key(patch, rules_) : history_.key, use);
    is_key_inferred_ = rules_.key() == nullptr;
    return {};
}

std::vector<std::size_t> ChildrenPatcher::find(const std::string& label) const {
    siblings_.index(target_);
    return siblings_.find(label);
}

void ChildrenPatcher::will_change(std::size_t position) {
    old_labels_.emplace(position, siblings_.label(child(position)));
}

Status ChildrenPatcher::remove_named(const Node& instruction) {
    const std::vector<Node> names =
        instruction.type() == Type::array ? patcher_.composition_.children_of(instruction) : std::vector{instruction};
    for (const Node& name : names) {
        const std::optional<std::string> label = label_text(stored_cell(name));
        if (!label) {
            return error_at(name, ErrorCode::wrong_type,
                            "wanted the id or the key of what to remove, or a bool, found " +
                                stream::describe(name.type()));
        }
        if (allows_absent_ && find(*label).empty()) continue;
        if (Status removed = patcher_.composition_.tolerate(remove(*label, name)); !removed) return removed;
    }
    return {};
}

Status ChildrenPatcher::remove(const std::string& label, const Node& instruction) {
    const std::vector<std::size_t> positions = find(label);
    if (positions.empty())
        return remover_of(label) != nullptr ? Status() : unmatched(instruction, label, std::string(advice_for_absent));
    for (const std::size_t position : positions) {
        patcher_.note_conflict(child(position), instruction, "removes");
        removed_.insert(position);
    }
    siblings_.forget(label);
    history_.removals.insert_or_assign(label, instruction);
    return {};
}

Status ChildrenPatcher::append_all(const Node& instruction, const std::optional<Node>& first_place) {
    if (!instruction.is_container()) {
        return error_at(instruction, ErrorCode::wrong_type,
                        "wanted a list or an array of what to append, or a bool, found " +
                            stream::describe(instruction.type()));
    }
    Result<std::size_t> before = first_place ? position_before(*first_place) : target_.children.size();
    for (const Node& record : patcher_.composition_.children_of(instruction)) {
        if (record.id == detail::before_id) before = before ? position_before(record) : before;
        if (!before || record.id == detail::before_id) continue;
        if (Status appended = patcher_.composition_.tolerate(append(record, *before)); !appended) return appended;
    }
    return before ? Status() : before.error();
}

Status ChildrenPatcher::append_flagged(const Node& flagged) {
    if (Status is_new = check_is_new(flagged); !is_new) return is_new;
    Node record = without_flags(flagged);
    Children& fields = record.children;
    const auto before = std::ranges::find(fields, detail::before_id, &Node::id);
    if (before == fields.end()) return append(record, target_.children.size());
    const Result<std::size_t> position = position_before(*before);
    fields.erase(before);
    return position.and_then([&](std::size_t found) { return append(record, found); });
}

Result<std::size_t> ChildrenPatcher::position_before(const Node& instruction) {
    const std::optional<std::string> label = label_text(stored_cell(instruction));
    if (!label)
        return error_at(instruction, ErrorCode::wrong_type,
                        "wanted an id or a key, found " + stream::describe(instruction.type()));
    const std::vector<std::size_t> positions = find(*label);
    if (!positions.empty()) return positions.front();
    const Status allowed =
        allows_absent_ ? Status() : unmatched(instruction, *label, "name a record that is there, or leave $before out");
    return allowed.transform([&] { return target_.children.size(); });
}

Status ChildrenPatcher::append(const Node& record, std::size_t before) {
    Result<Node> made =
        check_is_new(record).and_then([&] { return patcher_.make_new(record, rules_below(rules_, record)); });
    if (!made) return made.error();
    const bool has_identity = siblings_.key_label(record) || !siblings_.needs_key(record.id);
    const std::optional<std::size_t> position = has_identity ? match(record).value_or(std::nullopt) : std::nullopt;
    if (position) return append_over(record, std::move(*made), *position, before);
    if (const auto removal = history_.removals.find(siblings_.label(record)); removal != history_.removals.end())
        patcher_.note_conflict(removal->second, record, "appends");
    if (made->type() == Type::array && patcher_.role_ == Patcher::Role::patch)
        History::of(*made).starter = &file_of(record);
    return insert(std::move(*made), before);
}

Status ChildrenPatcher::append_over(const Node& record, Node made, std::size_t position, std::size_t before) {
    const bool is_by_key = siblings_.key_label(record).has_value();
    const bool is_of_a_patch = file_of(child(position)).is_patch;
    if (const std::optional<RivalKeys::Disagreement> rival = disagreement(record, position))
        return is_of_a_patch && !rival->other ? insert_namesake(record, position, before)
                                              : two_keys(record, rival->field);
    will_change(position);
    Node& existing = child(position);
    const Cursor rules = rules_below(rules_, existing);
    if (patcher_.joins(existing, made, rules)) return patcher_.apply(existing, made, made, rules);
    if (!is_by_key && !is_of_a_patch && differ_in_identity(record, existing)) {
        return error_at(record, ErrorCode::ambiguous,
                        "is appended, but another record has its id; if ids repeat here, name their key in $key, and "
                        "otherwise use $replace");
    }
    // A derived list's own value is meant to override its base's.
    const bool overrides = NodeAccess::is_inherited(existing) && !existing.is_container();
    if (!overrides && !existing.has_same_data(made) && !patcher_.note_conflict(existing, record, "appends")) {
        patcher_.remark(NoticeCode::conflict, record,
                        std::string("is appended, but its ") + (is_by_key ? "key" : "id") +
                            " is there already, so it takes the place of",
                        &existing);
    }
    existing = std::move(made);
    return {};
}

Status ChildrenPatcher::join_record(const Node& record) {
    const Result<std::optional<std::size_t>> matched = match(record);
    const bool is_a_set = rules_.is(schema::Kind::sequence) && rules_.type()->has_unique_keys;
    if (is_a_set && !record.is_container() && (!matched || *matched)) return {};
    if (!siblings_.key_label(record) || !matched) return add_new(record);
    const std::optional<RivalKeys::Disagreement> rival = *matched ? disagreement(record, **matched) : std::nullopt;
    return rival && !rival->other ? insert_namesake(record, **matched, target_.children.size()) : merge_record(record);
}

Status ChildrenPatcher::merge_record(const Node& record) {
    const Result<std::optional<std::size_t>> matched = match(record);
    if (!matched) return matched.error();
    const bool is_by_key = siblings_.key_label(record).has_value();
    // An array's only element is no safe match, as another mod may append one.
    const bool is_found = *matched && (target_.type() == Type::list || child(**matched).type() != Type::list);
    if (!is_found && !is_by_key && siblings_.needs_key(record.id) && kind_ == Target::existing)
        return cannot_tell_which(record);
    if (!*matched) return merge_unmatched(record);

    const std::size_t position = **matched;
    if (const std::optional<RivalKeys::Disagreement> rival = disagreement(record, position); rival && rival->other)
        return two_keys(record, rival->field);
    if (!has_flag(record, detail::remove_id)) return merge_at(record, position);
    if (is_by_key || !differ_in_identity(record, child(position))) return remove(siblings_.label(record), record);
    if (has_flag(record, detail::if_exists_id)) return {};
    return error_at(record, ErrorCode::unmatched,
                    "removes nothing, as the only record with its id is another one; " +
                        std::string(advice_for_absent));
}

Status ChildrenPatcher::merge_at(const Node& record, std::size_t position) {
    // A part with a condition may come on top of another part for the same record.
    if (!had_addon_condition(record) && !patched_.insert(position).second) return changes_twice(record);
    will_change(position);
    Node changes = record;
    if (siblings_.key_label(record)) {
        // A key that is a path lies in a list, which may have changes too.
        const auto is_key = [&](const Node& field) {
            return field.id == siblings_.key()->first_id() && !field.is_container();
        };
        if (erase_if(changes.children, is_key) > 1)
            return error_at(record, ErrorCode::ambiguous,
                            "has its key twice; to change that field, name another in $key");
    }
    Node& target = child(position);
    if (history_.starter != nullptr && target.is_container() && History::of(target).starter == nullptr)
        History::of(target).starter = history_.starter;
    if (std::optional<Node> earlier = former(siblings_.label(record));
        earlier && !earlier->children.empty() && !History::of(target).replaced)
        History::of(target).replaced = std::make_shared<const Node>(std::move(*earlier));
    return patcher_.apply(target, std::move(changes), record, rules_below(rules_, target));
}

Status ChildrenPatcher::merge_unmatched(const Node& record) {
    const std::string label = siblings_.label(record);
    const bool is_by_key = siblings_.key_label(record).has_value();
    const bool edits = (kind_ == Target::existing && !field_of(record, detail::base_id)) || had_addon_condition(record);
    if (edits && new_keys_.contains({record.id, label})) return changes_twice(record);
    if (has_flag(record, detail::if_exists_id)) return {};
    if (has_flag(record, detail::remove_id)) return remove(label, record);
    if (kind_ != Target::existing || patcher_.role_ != Patcher::Role::patch || field_of(record, detail::base_id))
        return add_new(record);

    // A patch gives only the fields that change, and those would make no whole element.
    const Node* remover = remover_of(label);
    if (is_by_key || (record.is_container() && !field_of(record, detail::set_id) && remover != nullptr))
        return unmatched(record, label,
                         "give it $append if it is new, or $if_exists, or load after the add-on that adds it");
    if (remover == nullptr) new_ids_.push_back(record);
    return check_instruction_ids(record, Strictness::all).and_then([&] { return add_new(record); });
}

Status ChildrenPatcher::add_new(const Node& record) {
    const Status known = kind_ != Target::made ? check_instruction_ids(record, Strictness::slips_only) : Status();
    Result<Node> made = known.and_then([&] { return patcher_.make_new(record, rules_below(rules_, record)); });
    if (!made) return made.error();
    if (made->is_container() && patcher_.role_ == Patcher::Role::patch && !record.id.empty())
        History::of(*made).starter = &file_of(record);
    const auto removal = history_.removals.find(siblings_.label(record));
    if (removal != history_.removals.end()) patcher_.note_conflict(removal->second, record, "sets");
    return insert(std::move(*made), record.id == detail::type_id ? 0 : target_.children.size());
}

Status ChildrenPatcher::insert_namesake(const Node& record, std::size_t position, std::size_t before) {
    patcher_.remark(NoticeCode::conflict, record,
                    "is added as another element, with the same " + core::quoted(siblings_.key()->text()) +
                        " as that of",
                    &child(position));
    return patcher_.make_new(record, rules_below(rules_, record)).and_then([&](Node made) {
        return insert(std::move(made), before);
    });
}

Status ChildrenPatcher::insert(Node record, std::size_t before) {
    if (target_.type() == Type::array && !record.id.empty())
        return error_at(record, ErrorCode::wrong_type, "has an id, but goes into an array, whose elements have none");
    const std::optional<std::string> key = siblings_.key_label(record);
    if (key && !new_keys_.emplace(record.id, *key).second && kind_ == Target::existing)
        patcher_.remark(NoticeCode::conflict, record,
                        "has the same key, " + core::quoted(*key) + ", as an earlier new record here");
    if (!record.id.empty() && kind_ != Target::made && patcher_.role_ == Patcher::Role::patch)
        history_.additions.insert_or_assign(record.id, &file_of(record));
    insertions_.emplace(before, std::move(record));
    return {};
}

void ChildrenPatcher::commit() {
    for (const auto& [position, label] : old_labels_) {
        if (!removed_.contains(position)) siblings_.relabel(position, label, child(position));
    }
    std::map<std::size_t, Splice> by_position;
    for (auto& [position, record] : insertions_) by_position[position].added.push_back(std::move(record));
    for (const std::size_t position : removed_) by_position[position].removed = 1;
    std::vector<Splice> changes;
    changes.reserve(by_position.size());
    for (auto& [position, change] : by_position) changes.push_back({position, change.removed, std::move(change.added)});
    siblings_.will_splice(target_, changes);
    splice(target_.children, changes);
}

Result<std::optional<std::size_t>> ChildrenPatcher::match(const Node& record) const {
    siblings_.index(target_);
    const std::vector<std::size_t> found = siblings_.find_two(target_, siblings_.label(record), record.id);
    if (found.size() > 1) return cannot_tell_which(record);
    return found.empty() ? std::nullopt : std::optional(found[0]);
}

const Node* ChildrenPatcher::remover_of(const std::string& label) {
    if (const auto found = history_.removals.find(label); found != history_.removals.end()) return &found->second;
    return former(label) ? &target_ : nullptr;
}

std::optional<Node> ChildrenPatcher::former(const std::string& label) {
    if (!history_.replaced) return std::nullopt;
    const Node& replaced = *history_.replaced;
    if (!former_siblings_) {
        former_siblings_.emplace(replaced);
        former_siblings_->use_key(siblings_.key());
        former_siblings_->index(replaced);
    }
    const std::vector<std::size_t> positions = former_siblings_->find(label);
    if (positions.empty()) return std::nullopt;
    return with_child(replaced.children, positions[0], [](const Node& record) { return record; });
}

} // namespace cairn::edit
