#include "patch/children_patcher.hpp"

#include "core/text.hpp"
#include "patch/instructions.hpp"

namespace cairn::edit {

Status ChildrenPatcher::unmatched(const Node& record, const std::string& label, const std::string& advice) {
    const Node* remover = remover_of(label);
    if (remover != nullptr && &file_of(*remover) == &file_of(record))
        return error_at(record, ErrorCode::unmatched, core::quoted(label) + " is removed by this same file");
    if (remover != nullptr) {
        patcher_.remark(NoticeCode::conflict, record, "has no effect, as " + core::quoted(label) + " was removed by",
                        remover);
        return {};
    }
    siblings_.index(target_);
    const std::string nearest = siblings_.nearest(label);
    const std::string hint = nearest.empty() ? "" : " (did you mean " + core::quoted(nearest) + "?)";
    return error_at(record, ErrorCode::unmatched, core::quoted(label) + " matches nothing" + hint + "; " + advice);
}

Status ChildrenPatcher::check_if_exists(const Node& list) {
    const std::optional<Node> flag = record_in(list, detail::if_exists_id);
    if (!flag || flag->type() == Type::boolean) return {};
    return error_at(*flag, ErrorCode::wrong_type, "wanted a bool, found " + stream::describe(flag->type()));
}

Status ChildrenPatcher::check_is_new(const Node& record) {
    if (is_instruction(record.id))
        return error_at(record, ErrorCode::invalid, "belongs beside $append, and not inside it");
    if (has_flag(record, detail::if_exists_id) || has_flag(record, detail::remove_id))
        return error_at(record, ErrorCode::invalid, "is appended, so it can't have $if_exists or $remove");
    return check_instruction_ids(record, Strictness::slips_only);
}

Error ChildrenPatcher::changes_twice(const Node& record) {
    return error_at(record, ErrorCode::already_exists, "changes the same record as an earlier one here; join the two");
}

Status ChildrenPatcher::check_new_ids() {
    const schema::StoredType* declared = rules_.current_struct();
    std::erase_if(new_ids_, [&](const Node& record) {
        return detail::is_reserved(record.id) || (declared != nullptr && declared->find(record.id) != nullptr);
    });
    // Without the stranger, the patch would have given the whole list.
    if (new_ids_.empty() || patcher_.is_stranger(history_.starter, new_ids_[0])) return {};
    std::vector<std::string_view> ids;
    for (const Node& record : new_ids_) {
        if (Status plain = patcher_.composition_.tolerate(check_has_dollar(record)); !plain) return plain;
        ids.emplace_back(record.id);
    }

    const SlipFinder finder(std::move(ids));
    std::map<std::size_t, std::string_view> meant;
    const Peeks existing(target_);
    for (std::size_t position = 0; position < existing.size(); ++position) {
        // A patch that names both ids means both.
        if (old_labels_.contains(position) || removed_.contains(position)) continue;
        const std::string_view id = existing.id(position);
        const auto addition = history_.additions.find(id);
        if (addition != history_.additions.end() && patcher_.is_stranger(addition->second, new_ids_[0])) continue;
        for (const std::size_t slip : finder.slips_of(id)) meant.emplace(slip, id);
    }
    for (const auto& [slip, id] : meant) {
        const Error error = error_at(new_ids_[slip], ErrorCode::ambiguous,
                                     "is a new id; did you mean " + core::quoted(id) + "? If not, put it into $append");
        if (Status going_on = patcher_.composition_.tolerate(error); !going_on) return going_on;
    }
    return {};
}

std::optional<RivalKeys::Disagreement> ChildrenPatcher::disagreement(const Node& record, std::size_t position) {
    if (!is_key_inferred_ || !siblings_.key_label(record)) return std::nullopt;
    return rival_keys_.find(record, position, *siblings_.key());
}

Error ChildrenPatcher::two_keys(const Node& record, const std::string& rival) const {
    return error_at(record, ErrorCode::ambiguous,
                    "means one element by its " + core::quoted(siblings_.key()->text()) + ", and another by its " +
                        core::quoted(rival) + "; name the key in $key");
}

Error ChildrenPatcher::cannot_tell_which(const Node& record) const {
    std::string cause = "the records have no key; name their key in $key, or use $append or $replace";
    if (const std::optional<std::string> label = siblings_.key_label(record)) {
        cause = "several have the key " + core::quoted(*label) + "; name a better key in $key";
    } else if (siblings_.key()) {
        cause = "it lacks their key, " + core::quoted(siblings_.key()->text()) + "; add that, or name another in $key";
    }
    return error_at(record, ErrorCode::ambiguous, "can't tell which record this changes, as " + cause);
}

} // namespace cairn::edit
