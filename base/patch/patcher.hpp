#pragma once

#include "patch/composition.hpp"

// Lays a patch over a file, or a list over its base. docs/modding.md has the rules.
namespace cairn::edit {

class Patcher {
public:
    /// A derived list's arrays replace its base's, and its new records need no `$append`.
    enum class Role : std::uint8_t { patch, derived_list };

    /// `holders` are the lists and arrays around the target, from the outermost on.
    Patcher(Composition& composition, Role role, std::vector<const Node*> holders = {})
        : composition_(composition), role_(role), holders_(std::move(holders)) {}

    /// A whole file's patch, whose conditions on add-ons are settled. After a failure the target may have some of its
    /// changes.
    Status apply_to_root(Node& target, const Node& patch, const Cursor& rules);
    /// Merges the records of `patch` into the target's, which came from `file`.
    Status merge(Node& target, const Node& patch, const Cursor& rules, const Source& file);
    /// `patch` has lost the key by which it was matched, and `whole` is the same with that key.
    Status apply(Node& target, Node patch, const Node& whole, const Cursor& rules);

    [[nodiscard]] Composition& composition() const { return composition_; }
    /// For a grid in the list that is being merged into. Nothing if no list around it has the width's field.
    [[nodiscard]] std::optional<std::size_t> width_of(const GridWidth& grid) const;

private:
    friend class ChildrenPatcher;

    Status apply_replace(Node& target, const Node& patch, const Node& whole);
    Status apply_whole_value(Node& target, const Node& patch, const Node& whole, const Cursor& rules);
    Status wait_for_base(Node& target, Node patch);
    /// The record for a place that has none. It is the patch itself, or the result of its instructions on an empty one.
    Result<Node> make_new(const Node& patch, const Cursor& rules);
    void replace(Node& target, Node value);
    /// Gives a notice if another patch has changed `target`, and says whether one has.
    bool note_conflict(const Node& target, const Node& winner, const std::string& verb);
    void remark(NoticeCode code, const Node& record, std::string text, const Node* other = nullptr);

    /// Whether the patch takes the target's place, and isn't merged into it.
    bool is_whole_value(const Node& target, const Node& patch, const Cursor& rules);
    /// Brings back a list or an array that a stranger has turned into a plain value, if the patch is for that.
    void restore_replaced(Node& target, const Node& patch, const Cursor& rules);
    /// The type that a number must keep in a calculation, if the rules or its file state one.
    [[nodiscard]] std::optional<Type> type_of_result(const Node& number, const Cursor& rules) const;
    /// Whether `other` is a patch that the author of `record` needn't have known.
    [[nodiscard]] bool is_stranger(const Source* other, const Node& record) const;
    /// Whether a stranger has started an array that the patch would have started without it, and both can have their
    /// way.
    [[nodiscard]] bool joins(const Node& target, const Node& patch, const Cursor& rules) const;
    Status check_version(const std::string& id, const Node& target, const Node& patch, const Cursor& rules,
                         const Source& file) const;

    Composition& composition_;
    Role role_;
    /// The lists and arrays that are being merged into, from the outermost on.
    std::vector<const Node*> holders_;
};

/// Whether a root has any, or their objects.
bool has_shared_pointers(const Node& root);

} // namespace cairn::edit
