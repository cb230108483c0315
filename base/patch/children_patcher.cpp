#include "patch/children_patcher.hpp"

#include <cairn/detail/reserved_ids.hpp>

#include "core/text.hpp"

namespace cairn::edit {
namespace {

/// A file may leave out a value or an empty sequence, so a patch that gives one needn't find it there.
bool expects_a_match(const Traced& record) {
    return record.is_container() && !record.field(detail::append_id) && !record.field(detail::replace_id);
}

} // namespace

Status ChildrenPatcher::merge(Patcher& patcher, Traced& target, const Traced& patch, const Cursor& rules) {
    return ChildrenPatcher(patcher, target, rules, Target::existing).run(patch);
}

Status ChildrenPatcher::fill(Patcher& patcher, Traced& target, const Traced& patch, const Cursor& rules) {
    return ChildrenPatcher(patcher, target, rules, Target::made).run(patch);
}

ChildrenPatcher::ChildrenPatcher(Patcher& patcher, Traced& target, const Cursor& rules, Target kind)
    : patcher_(patcher), opener_(patcher.composition_.opener), type_(target.type), branch_(opener_.open(target)),
      rules_(rules), kind_(kind), fates_(branch_.children.size(), Fate::kept) {
    branch_.stage = Branch::Stage::unresolved;
}

Status ChildrenPatcher::run(const Traced& patch) {
    std::vector<Traced> records = opener_.children_of(patch);
    if (records.empty() && patch.type == Type::array)
        patcher_.remark(NoticeCode::unmatched, patch,
                        "has no elements, so it changes nothing; to empty an array, use $replace");
    if (Status chosen = choose_key(records); !chosen) return chosen;

    // Removals come first, so that a record can be removed and appended elsewhere.
    for (const Traced& record : records) {
        if (record.id != detail::remove_id || record.type == Type::boolean) continue;
        if (Status removed = remove_named(record); !removed) return removed;
    }
    for (const Traced& record : records) {
        Status done;
        if (record.id == detail::append_id && record.type != Type::boolean) {
            done = append_all(record);
        } else if (record.id == detail::before_id) {
            done = record.error(ErrorCode::invalid, "belongs beside the bool $append, or inside the list $append");
        } else if (record.id == detail::replace_id && record.type != Type::boolean) {
            done = record.error(ErrorCode::invalid, "can't stand beside $base, or in an array");
        } else if (!is_instruction(record.id) && (record.id != detail::version_id || kind_ == Target::made)) {
            done = merge_record(record);
        }
        if (!done) return done;
    }
    commit();
    return {};
}

Status ChildrenPatcher::choose_key(const std::vector<Traced>& records) {
    const auto named = std::ranges::find(records, detail::key_id, &Traced::id);
    if (named != records.end() && (named->type != Type::string || named->cell().value().bytes.empty()))
        return named->error(ErrorCode::wrong_type, "wanted a string with the id of the elements' key");
    if (!branch_.key) branch_.key = key_of_records(branch_.children, rules_);

    if (named != records.end()) {
        siblings_.emplace(branch_.children, Key(text_of(named->cell().value().bytes)), Siblings::KeyUse::for_all,
                          branch_.repeated_ids);
    } else {
        // A sequence that is written as a list may have just one record, whose id then isn't repeated.
        const auto has_declared_key = [&](const Traced& record) { return rules_.key()->in(record.cell()).has_value(); };
        const bool is_lone_element =
            rules_.key() != nullptr && branch_.children.size() == 1 && std::ranges::any_of(records, has_declared_key);
        const Siblings::KeyUse use = is_lone_element ? Siblings::KeyUse::for_all : Siblings::KeyUse::where_needed;
        // An empty target shows no key, so the patch's own records have to.
        const bool lacks_key_and_records = !branch_.key && branch_.children.empty();
        const std::optional<Key> key = lacks_key_and_records ? key_of_records(records, rules_) : branch_.key;
        siblings_.emplace(branch_.children, key, use, branch_.repeated_ids);
    }
    branch_.repeated_ids = siblings_->repeated_ids();
    return {};
}

Status ChildrenPatcher::remove_named(const Traced& instruction) {
    const std::vector<Traced> names =
        instruction.type == Type::array ? opener_.children_of(instruction) : std::vector{instruction};
    for (const Traced& name : names) {
        const std::optional<std::string> label = label_text(name.cell());
        if (!label) {
            return name.error(ErrorCode::wrong_type, "wanted the id or the key of what to remove, or a bool, found " +
                                                         stream::describe(name.type));
        }
        remove(*label, name);
    }
    return {};
}

void ChildrenPatcher::remove(const std::string& label, const Traced& instruction) {
    const std::span<const std::size_t> positions = siblings_->find(label);
    if (positions.empty()) {
        if (remover_of(label) == nullptr) note_unmatched(instruction, label, "so nothing is removed");
        return;
    }
    for (const std::size_t position : positions) {
        patcher_.note_conflict(branch_.children[position], instruction, "removes");
        fates_[position] = Fate::removed;
    }
    siblings_->forget(label);
    branch_.removals.insert_or_assign(label, instruction);
}

Status ChildrenPatcher::append_all(const Traced& instruction) {
    if (!instruction.is_container()) {
        return instruction.error(ErrorCode::wrong_type,
                                 "wanted a list or an array of what to append, or a bool, found " +
                                     stream::describe(instruction.type));
    }
    std::size_t before = fates_.size();
    for (const Traced& record : opener_.children_of(instruction)) {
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

Status ChildrenPatcher::append_flagged(const Traced& flagged) {
    Traced record = without_flags(flagged, opener_);
    std::vector<Traced>& fields = record.branch->children;
    const auto before = std::ranges::find(fields, detail::before_id, &Traced::id);
    if (before == fields.end()) return append(record, fates_.size());
    const Result<std::size_t> position = position_before(*before);
    fields.erase(before);
    return position.and_then([&](std::size_t found) { return append(record, found); });
}

Result<std::size_t> ChildrenPatcher::position_before(const Traced& instruction) {
    const std::optional<std::string> label = label_text(instruction.cell());
    if (!label)
        return instruction.error(ErrorCode::wrong_type,
                                 "wanted an id or a key, found " + stream::describe(instruction.type));
    const std::span<const std::size_t> positions = siblings_->find(*label);
    if (positions.empty()) note_unmatched(instruction, *label, "so the new records go to the end");
    return positions.empty() ? fates_.size() : positions.front();
}

Status ChildrenPatcher::append(const Traced& record, std::size_t before) {
    Result<Traced> made = patcher_.make_new(record, record.rules_below(rules_));
    if (!made) return made.error();
    const bool has_identity = siblings_->key_label(record) || !siblings_->needs_key(record.id);
    const std::optional<std::size_t> position = has_identity ? match(record).value_or(std::nullopt) : std::nullopt;
    if (!position) {
        if (const Traced* remover = remover_of(siblings_->label(record)))
            patcher_.note_conflict(*remover, record, "appends");
        return insert(std::move(*made), before);
    }
    Traced& existing = branch_.children[*position];
    if (!opener_.have_same_data(existing, *made) && !patcher_.note_conflict(existing, record, "appends")) {
        const std::string why = siblings_->key_label(record)
                                    ? "its key is there already"
                                    : "its id is there already, and no $key says that ids repeat";
        patcher_.remark(NoticeCode::conflict, record, "is appended, but " + why + ", so it takes the place of",
                        &existing);
    }
    existing = std::move(*made);
    return {};
}

Status ChildrenPatcher::merge_record(const Traced& record) {
    if (has_flag(record, detail::append_id)) return append_flagged(record);
    const Result<std::optional<std::size_t>> matched = match(record);
    if (!matched) return matched.error();
    const std::optional<std::size_t> position = *matched;
    const bool is_by_key = siblings_->key_label(record).has_value();
    // An array's only element is no safe match, as another mod may append one.
    const bool is_found = position && (type_ == Type::list || branch_.children[*position].type != Type::list);
    const bool lacks_its_key = !is_by_key && siblings_->needs_key(record.id);
    if (!is_found && lacks_its_key && kind_ == Target::existing) return cannot_tell_which(record);
    if (has_flag(record, detail::remove_id)) {
        if (position && !is_by_key && differ_in_identity(record, branch_.children[*position])) {
            patcher_.remark(NoticeCode::unmatched, record, "removes nothing, as it names another record than",
                            &branch_.children[*position]);
        } else {
            remove(siblings_->label(record), record);
        }
        return {};
    }
    if (!position) return add_unmatched(record);
    if (fates_[*position] == Fate::patched)
        return record.error(ErrorCode::already_exists, "changes the same record as an earlier one here; join the two");
    fates_[*position] = Fate::patched;

    Traced changes = record;
    if (is_by_key) {
        // A key that is a path lies in a list, which may have changes too.
        std::erase_if(opener_.open(changes).children, [&](const Traced& field) {
            return field.id == siblings_->key()->first_id() && !field.is_container();
        });
    }
    Traced& target = branch_.children[*position];
    return patcher_.apply(target, std::move(changes), record, target.rules_below(rules_));
}

Status ChildrenPatcher::add_unmatched(const Traced& record) {
    const std::string label = siblings_->label(record);
    const bool is_plainly_new =
        kind_ == Target::made || patcher_.role_ == Patcher::Role::derived_list || record.field(detail::base_id);
    const std::string advice =
        record.type == Type::list ? "; if it is new, give it the bool $append" : "; if it is new, put it into $append";
    const bool edits_a_missing_element =
        siblings_->key_label(record) || (record.is_container() && remover_of(label) != nullptr);
    if (!is_plainly_new && edits_a_missing_element) {
        // A patch gives only the fields that change, and those would make no whole element.
        note_unmatched(record, label, "so it is left out" + advice);
        return {};
    }
    Result<Traced> made = patcher_.make_new(record, record.rules_below(rules_));
    if (!made) return made.error();
    const bool only_removes =
        made->branch && made->branch->children.empty() && record.field(detail::remove_id) && expects_a_match(record);
    if (only_removes) return {};
    const std::size_t before = record.id == detail::type_id ? 0 : fates_.size();
    if (Status inserted = insert(std::move(*made), before); !inserted) return inserted;

    if (const Traced* remover = remover_of(label); remover != nullptr && remover->source != record.source) {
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
    return !rules_.is_on_a_path() && label.size() >= shortest_telling_label && !core::is_digit(label.back()) &&
           !siblings_->nearest(label, 1).empty();
}

Status ChildrenPatcher::insert(Traced record, std::size_t before) {
    if (type_ == Type::array && !record.id.empty())
        return record.error(ErrorCode::wrong_type, "has an id, but goes into an array, whose elements have none");
    const std::optional<std::string> key = siblings_->key_label(record);
    if (key && kind_ == Target::existing && !new_keys_.emplace(record.id, *key).second)
        patcher_.remark(NoticeCode::conflict, record,
                        "has the same key, " + core::quoted(*key) + ", as an earlier new record here");
    insertions_.emplace(before, std::move(record));
    return {};
}

void ChildrenPatcher::commit() {
    if (insertions_.empty() && std::ranges::count(fates_, Fate::removed) == 0) return;
    std::vector<Traced> children;
    children.reserve(fates_.size() + insertions_.size());
    auto insertion = insertions_.begin();
    for (std::size_t position = 0; position <= fates_.size(); ++position) {
        for (; insertion != insertions_.end() && insertion->first == position; ++insertion)
            children.push_back(std::move(insertion->second));
        if (position < fates_.size() && fates_[position] != Fate::removed)
            children.push_back(std::move(branch_.children[position]));
    }
    branch_.children = std::move(children);
}

Result<std::optional<std::size_t>> ChildrenPatcher::match(const Traced& record) const {
    std::optional<std::size_t> found;
    for (const std::size_t position : siblings_->find(siblings_->label(record))) {
        if (branch_.children[position].id != record.id) continue;
        if (found) return cannot_tell_which(record);
        found = position;
    }
    return found;
}

Error ChildrenPatcher::cannot_tell_which(const Traced& record) const {
    std::string cause = "the records have no key; name their key in $key, or use $append or $replace";
    if (const std::optional<std::string> label = siblings_->key_label(record)) {
        cause = "several have the key " + core::quoted(*label) + "; name a better key in $key";
    } else if (siblings_->key()) {
        cause = "it lacks their key, " + core::quoted(siblings_->key()->text()) + "; add that, or name another in $key";
    }
    return record.error(ErrorCode::invalid, "can't tell which record this changes, as " + cause);
}

const Traced* ChildrenPatcher::remover_of(const std::string& label) const {
    const auto found = branch_.removals.find(label);
    return found != branch_.removals.end() ? &found->second : nullptr;
}

void ChildrenPatcher::note_unmatched(const Traced& record, const std::string& label, const std::string& outcome) {
    if (const Traced* remover = remover_of(label)) {
        patcher_.remark(NoticeCode::conflict, record, "has no effect, as " + core::quoted(label) + " was removed by",
                        remover);
        return;
    }
    const std::string nearest = siblings_->nearest(label);
    const std::string hint = nearest.empty() ? "" : " (did you mean " + core::quoted(nearest) + "?)";
    patcher_.remark(NoticeCode::unmatched, record, core::quoted(label) + " matches nothing" + hint + ", " + outcome);
}

} // namespace cairn::edit
