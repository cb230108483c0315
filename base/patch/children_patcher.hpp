#pragma once

#include "patch/patcher.hpp"
#include "patch/slips.hpp"

namespace cairn::edit {

/// Merges a patch's records into those of one list or array. A label names a record that was there before the patch.
class ChildrenPatcher {
public:
    static Status merge(Patcher& patcher, Node& target, const Node& patch, const Cursor& rules);
    /// The same for an array that another patch has started. Elements that aren't there are added.
    static Status join(Patcher& patcher, Node& target, const Node& patch, const Cursor& rules);
    /// The same for a target that was just made, and has no records.
    static Status fill(Patcher& patcher, Node& target, const Node& patch, const Cursor& rules);

private:
    enum class Target : std::uint8_t { existing, joined, made };

    ChildrenPatcher(Patcher& patcher, Node& target, const Cursor& rules, Target kind);

    Status run(const Node& patch);
    /// The patch's records, with those of `$elements` in its place.
    Result<std::vector<Node>> records_of(const Node& patch);
    Status carry_out(const Node& record, const Node& patch);
    Status choose_key(const Node& patch, const std::vector<Node>& records);
    /// The positions of the records with this label.
    std::vector<std::size_t> find(const std::string& label) const;
    Node& child(std::size_t position) { return child_of(target_, position); }
    /// For a record that is about to be changed in place.
    void will_change(std::size_t position);
    Status remove_named(const Node& instruction);
    Status remove(const std::string& label, const Node& instruction);
    Status append_all(const Node& instruction, const std::optional<Node>& first_place);
    Status append_flagged(const Node& flagged);
    Result<std::size_t> position_before(const Node& instruction);
    Status append(const Node& record, std::size_t before);
    Status append_over(const Node& record, Node made, std::size_t position, std::size_t before);
    Status join_record(const Node& record);
    Status merge_record(const Node& record);
    Status merge_at(const Node& record, std::size_t position);
    Status merge_unmatched(const Node& record);
    Status add_new(const Node& record);
    /// For a new element that has the inferred key of another add-on's element at `position`, but another identity.
    Status insert_namesake(const Node& record, std::size_t position, std::size_t before);
    Status insert(Node record, std::size_t before);
    void commit();

    /// The position of the record with the same id and label. It fails if there are several.
    [[nodiscard]] Result<std::optional<std::size_t>> match(const Node& record) const;
    /// The instruction that removed it, or the target if that took the place of what had it. Otherwise null.
    const Node* remover_of(const std::string& label);
    /// The record with this label in what the target has taken the place of.
    std::optional<Node> former(const std::string& label);

    // These refuse a patch that matches nothing, or may mean something else. They are in children_checks.cpp.

    /// It is a conflict if another patch has removed the record, and otherwise an error that ends with `advice`.
    Status unmatched(const Node& record, const std::string& label, const std::string& advice);
    static Status check_if_exists(const Node& list);
    /// For a record that is appended.
    static Status check_is_new(const Node& record);
    static Error changes_twice(const Node& record);
    /// Fails for one that is a slip away from an id that is there, or from an instruction.
    Status check_new_ids();
    /// Nothing unless the record was matched by a key that nobody has stated.
    std::optional<RivalKeys::Disagreement> disagreement(const Node& record, std::size_t position);
    [[nodiscard]] Error two_keys(const Node& record, const std::string& rival) const;
    [[nodiscard]] Error cannot_tell_which(const Node& record) const;

    Patcher& patcher_;
    Node& target_;
    History& history_;
    Siblings& siblings_;
    const Cursor& rules_;
    const Target kind_;
    bool is_key_inferred_ = false;
    /// Whether the patch's own `$remove` and `$before` may name what isn't there.
    bool allows_absent_ = false;
    std::optional<Siblings> former_siblings_;
    RivalKeys rival_keys_{target_};
    /// The records that were added by their ids without `$append`.
    std::vector<Node> new_ids_;
    /// These are by position. The first holds the label that each changed record had.
    std::map<std::size_t, std::string> old_labels_;
    std::set<std::size_t> patched_;
    std::set<std::size_t> removed_;
    /// By the position that they go before.
    std::multimap<std::size_t, Node> insertions_;
    /// The id and the key of each record that was inserted.
    std::set<std::pair<std::string, std::string>> new_keys_;
};

} // namespace cairn::edit
