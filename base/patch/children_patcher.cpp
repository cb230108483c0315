#include "patch/children_patcher.hpp"

#include <cairn/detail/reserved_ids.hpp>

#include "core/text.hpp"

namespace cairn::edit {
namespace {

/// A file may leave out a value or an empty sequence, so a patch that gives one needn't find it there.
bool expects_a_match(const Node& record) {
    return record.is_container() && !field_of(record, detail::append_id) && !field_of(record, detail::replace_id);
}

} // namespace

Status ChildrenPatcher::merge(Patcher& patcher, Node& target, const Node& patch, const Cursor& rules) {
    return ChildrenPatcher(patcher, target, rules, Target::existing).run(patch);
}

Status ChildrenPatcher::fill(Patcher& patcher, Node& target, const Node& patch, const Cursor& rules) {
    return ChildrenPatcher(patcher, target, rules, Target::made).run(patch);
}

ChildrenPatcher::ChildrenPatcher(Patcher& patcher, Node& target, const Cursor& rules, Target kind)
    : patcher_(patcher), target_(target), history_(History::of(target)),
      siblings_(history_.siblings ? *history_.siblings : history_.siblings.emplace(target)), rules_(rules),
      kind_(kind) {
    history_.stage = History::Stage::unresolved;
    if (std::exchange(NodeAccess::is_inherited(target), false)) mark_inherited(target);
}

Status ChildrenPatcher::run(const Node& patch) {
    const std::vector<Node> records = patcher_.composition_.children_of(patch);
    if (Status fits = patcher_.composition_.status(); !fits) return fits;
    if (records.empty() && patch.type() == Type::array)
        patcher_.remark(NoticeCode::unmatched, patch,
                        "has no elements, so it changes nothing; to empty an array, use $replace");
    if (Status chosen = choose_key(patch, records); !chosen) return chosen;

    // Removals come first, so that a record can be removed and appended elsewhere.
    for (const Node& record : records) {
        if (record.id != detail::remove_id || record.type() == Type::boolean) continue;
        if (Status removed = remove_named(record); !removed) return removed;
    }
    for (const Node& record : records) {
        Status done;
        if (record.id == detail::append_id && record.type() != Type::boolean) {
            done = append_all(record);
        } else if (record.id == detail::before_id) {
            done = error_at(record, ErrorCode::invalid, "belongs beside the bool $append, or inside the list $append");
        } else if (record.id == detail::replace_id && record.type() != Type::boolean) {
            done = error_at(record, ErrorCode::invalid, "can't stand beside $base, or in an array");
        } else if (!is_instruction(record.id) && (!detail::is_version(record.id) || kind_ == Target::made)) {
            done = merge_record(record);
        }
        if (!done) return done;
    }
    commit();
    return {};
}

Status ChildrenPatcher::choose_key(const Node& patch, const std::vector<Node>& records) {
    const auto named = std::ranges::find(records, detail::key_id, &Node::id);
    if (named != records.end() && (named->type() != Type::string || stored_cell(*named).value().bytes.empty()))
        return error_at(*named, ErrorCode::wrong_type, "wanted a string with the id of the elements' key");
    if (!history_.key) history_.key = siblings_.find_key(target_, rules_);

    if (named != records.end()) {
        siblings_.use_key(Key(text_of(named->bytes())), Siblings::KeyUse::for_all);
    } else {
        // A sequence that is written as a list may have just one record, whose id then isn't repeated.
        const auto has_declared_key = [&](const Node& record) {
            return rules_.key()->in(stored_cell(record)).has_value();
        };
        const bool is_lone_element =
            rules_.key() != nullptr && target_.children.size() == 1 && std::ranges::any_of(records, has_declared_key);
        const Siblings::KeyUse use = is_lone_element ? Siblings::KeyUse::for_all : Siblings::KeyUse::where_needed;
        // An empty target shows no key, so the patch's own records have to.
        const bool lacks_key_and_records = !history_.key && target_.children.empty();
        siblings_.use_key(lacks_key_and_records ? Siblings(patch).find_key(patch, rules_) : history_.key, use);
    }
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
        remove(*label, name);
    }
    return {};
}

void ChildrenPatcher::remove(const std::string& label, const Node& instruction) {
    const std::vector<std::size_t> positions = find(label);
    if (positions.empty()) {
        if (remover_of(label) == nullptr) note_unmatched(instruction, label, "so nothing is removed");
        return;
    }
    for (const std::size_t position : positions) {
        patcher_.note_conflict(child(position), instruction, "removes");
        removed_.insert(position);
    }
    siblings_.forget(label);
    history_.removals.insert_or_assign(label, instruction);
}

Status ChildrenPatcher::append_all(const Node& instruction) {
    if (!instruction.is_container()) {
        return error_at(instruction, ErrorCode::wrong_type,
                        "wanted a list or an array of what to append, or a bool, found " +
                            stream::describe(instruction.type()));
    }
    std::size_t before = target_.children.size();
    for (const Node& record : patcher_.composition_.children_of(instruction)) {
        if (record.id != detail::before_id) {
            if (Status appended = append(record, before); !appended) return appended;
            continue;
        }
        const Result<std::size_t> position = position_before(record);
        if (!position) return position.error();
        before = *position;
    }
    return {};
}

Status ChildrenPatcher::append_flagged(const Node& flagged) {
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
    if (positions.empty()) note_unmatched(instruction, *label, "so the new records go to the end");
    return positions.empty() ? target_.children.size() : positions.front();
}

Status ChildrenPatcher::append(const Node& record, std::size_t before) {
    Result<Node> made = patcher_.make_new(record, rules_below(rules_, record));
    if (!made) return made.error();
    const bool has_identity = siblings_.key_label(record) || !siblings_.needs_key(record.id);
    const std::optional<std::size_t> position = has_identity ? match(record).value_or(std::nullopt) : std::nullopt;
    if (!position) {
        if (const Node* remover = remover_of(siblings_.label(record)))
            patcher_.note_conflict(*remover, record, "appends");
        return insert(std::move(*made), before);
    }
    will_change(*position);
    Node& existing = child(*position);
    if (!existing.has_same_data(*made) && !patcher_.note_conflict(existing, record, "appends")) {
        const std::string why = siblings_.key_label(record)
                                    ? "its key is there already"
                                    : "its id is there already, and no $key says that ids repeat";
        patcher_.remark(NoticeCode::conflict, record, "is appended, but " + why + ", so it takes the place of",
                        &existing);
    }
    existing = std::move(*made);
    return {};
}

Status ChildrenPatcher::merge_record(const Node& record) {
    if (has_flag(record, detail::append_id)) return append_flagged(record);
    const Result<std::optional<std::size_t>> matched = match(record);
    if (!matched) return matched.error();
    const std::optional<std::size_t> position = *matched;
    const bool is_by_key = siblings_.key_label(record).has_value();
    // An array's only element is no safe match, as another mod may append one.
    const bool is_found = position && (target_.type() == Type::list || child(*position).type() != Type::list);
    const bool lacks_its_key = !is_by_key && siblings_.needs_key(record.id);
    if (!is_found && lacks_its_key && kind_ == Target::existing) return cannot_tell_which(record);
    if (has_flag(record, detail::remove_id)) {
        if (position && !is_by_key && differ_in_identity(record, child(*position))) {
            patcher_.remark(NoticeCode::unmatched, record, "removes nothing, as it names another record than",
                            &child(*position));
        } else {
            remove(siblings_.label(record), record);
        }
        return {};
    }
    if (!position) return add_unmatched(record);
    if (!patched_.insert(*position).second)
        return error_at(record, ErrorCode::already_exists,
                        "changes the same record as an earlier one here; join the two");
    will_change(*position);

    Node changes = record;
    if (is_by_key) {
        // A key that is a path lies in a list, which may have changes too.
        erase_if(changes.children,
                 [&](const Node& field) { return field.id == siblings_.key()->first_id() && !field.is_container(); });
    }
    Node& target = child(*position);
    return patcher_.apply(target, std::move(changes), record, rules_below(rules_, target));
}

Status ChildrenPatcher::add_unmatched(const Node& record) {
    const std::string label = siblings_.label(record);
    const bool is_plainly_new =
        kind_ == Target::made || patcher_.role_ == Patcher::Role::derived_list || field_of(record, detail::base_id);
    const std::string advice = record.type() == Type::list ? "; if it is new, give it the bool $append"
                                                           : "; if it is new, put it into $append";
    const bool edits_a_missing_element =
        siblings_.key_label(record) || (record.is_container() && remover_of(label) != nullptr);
    if (!is_plainly_new && edits_a_missing_element) {
        // A patch gives only the fields that change, and those would make no whole element.
        note_unmatched(record, label, "so it is left out" + advice);
        return {};
    }
    Result<Node> made = patcher_.make_new(record, rules_below(rules_, record));
    if (!made) return made.error();
    const bool only_removes =
        !whole_cell(*made) && made->children.empty() && field_of(record, detail::remove_id) && expects_a_match(record);
    if (only_removes) return {};
    const std::size_t before = record.id == detail::type_id ? 0 : target_.children.size();
    if (Status inserted = insert(std::move(*made), before); !inserted) return inserted;

    if (const Node* remover = remover_of(label); remover != nullptr && &file_of(*remover) != &file_of(record)) {
        patcher_.note_conflict(*remover, record, "sets");
    } else if (record.id.starts_with('$') && !detail::is_reserved(record.id) && record.id != detail::value_id) {
        patcher_.remark(NoticeCode::unmatched, record, "is no instruction of a patch, so it is added as data");
    } else if (!is_plainly_new && (expects_a_match(record) || looks_like_a_typo(label))) {
        note_unmatched(record, label, "so it is added" + advice);
    }
    return {};
}

// Where there is a schema, this doesn't guess, as the load or the check will report an unknown id.
bool ChildrenPatcher::looks_like_a_typo(const std::string& label) const {
    constexpr std::size_t shortest_telling_label = 4;
    siblings_.index(target_);
    return !rules_.is_on_a_path() && label.size() >= shortest_telling_label && !core::is_digit(label.back()) &&
           !siblings_.nearest(label, 1).empty();
}

Status ChildrenPatcher::insert(Node record, std::size_t before) {
    if (target_.type() == Type::array && !record.id.empty())
        return error_at(record, ErrorCode::wrong_type, "has an id, but goes into an array, whose elements have none");
    const std::optional<std::string> key = siblings_.key_label(record);
    if (key && kind_ == Target::existing && !new_keys_.emplace(record.id, *key).second)
        patcher_.remark(NoticeCode::conflict, record,
                        "has the same key, " + core::quoted(*key) + ", as an earlier new record here");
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
    std::optional<std::size_t> found;
    for (const std::size_t position : find(siblings_.label(record))) {
        if (Peeks(target_).id(position) != record.id) continue;
        if (found) return cannot_tell_which(record);
        found = position;
    }
    return found;
}

Error ChildrenPatcher::cannot_tell_which(const Node& record) const {
    std::string cause = "the records have no key; name their key in $key, or use $append or $replace";
    if (const std::optional<std::string> label = siblings_.key_label(record)) {
        cause = "several have the key " + core::quoted(*label) + "; name a better key in $key";
    } else if (siblings_.key()) {
        cause = "it lacks their key, " + core::quoted(siblings_.key()->text()) + "; add that, or name another in $key";
    }
    return error_at(record, ErrorCode::invalid, "can't tell which record this changes, as " + cause);
}

const Node* ChildrenPatcher::remover_of(const std::string& label) const {
    const auto found = history_.removals.find(label);
    return found != history_.removals.end() ? &found->second : nullptr;
}

void ChildrenPatcher::note_unmatched(const Node& record, const std::string& label, const std::string& outcome) {
    if (const Node* remover = remover_of(label)) {
        patcher_.remark(NoticeCode::conflict, record, "has no effect, as " + core::quoted(label) + " was removed by",
                        remover);
        return;
    }
    siblings_.index(target_);
    const std::string nearest = siblings_.nearest(label);
    const std::string hint = nearest.empty() ? "" : " (did you mean " + core::quoted(nearest) + "?)";
    patcher_.remark(NoticeCode::unmatched, record, core::quoted(label) + " matches nothing" + hint + ", " + outcome);
}

} // namespace cairn::edit
