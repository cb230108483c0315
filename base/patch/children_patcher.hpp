#pragma once

#include "patch/patcher.hpp"
#include "patch/siblings.hpp"

namespace cairn::edit {

/// Merges a patch's records into those of one list or array. A label names a record that was there before the patch.
class ChildrenPatcher {
public:
    static Status merge(Patcher& patcher, Node& target, const Node& patch, const Cursor& rules);
    /// The same for a target that was just made, and has no records. Additions then need no notice.
    static Status fill(Patcher& patcher, Node& target, const Node& patch, const Cursor& rules);

private:
    enum class Target : std::uint8_t { existing, made };

    ChildrenPatcher(Patcher& patcher, Node& target, const Cursor& rules, Target kind);

    Status run(const Node& patch);
    Status choose_key(const Node& patch, const std::vector<Node>& records);
    /// The positions of the records with this label.
    std::vector<std::size_t> find(const std::string& label) const;
    Node& child(std::size_t position) { return child_of(target_, position); }
    /// For a record that is about to be changed in place.
    void will_change(std::size_t position);
    Status remove_named(const Node& instruction);
    void remove(const std::string& label, const Node& instruction);
    Status append_all(const Node& instruction);
    Status append_flagged(const Node& flagged);
    Result<std::size_t> position_before(const Node& instruction);
    Status append(const Node& record, std::size_t before);
    Status merge_record(const Node& record);
    Status add_unmatched(const Node& record);
    Status insert(Node record, std::size_t before);
    void commit();

    /// The position of the record with the same id and label. It fails if there are several.
    [[nodiscard]] Result<std::optional<std::size_t>> match(const Node& record) const;
    [[nodiscard]] Error cannot_tell_which(const Node& record) const;
    [[nodiscard]] const Node* remover_of(const std::string& label) const;
    [[nodiscard]] bool looks_like_a_typo(const std::string& label) const;
    void note_unmatched(const Node& record, const std::string& label, const std::string& outcome);

    Patcher& patcher_;
    Node& target_;
    History& history_;
    Siblings& siblings_;
    const Cursor& rules_;
    const Target kind_;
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
