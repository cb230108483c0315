#pragma once

#include "patch/composition.hpp"

// Lays a patch over a file, or a list over its base. docs/modding.md has the rules.
namespace cairn::edit {

class Patcher {
public:
    /// A derived list's arrays replace its base's, and its new records need no `$append`.
    enum class Role : std::uint8_t { patch, derived_list };

    Patcher(Composition& composition, Role role) : composition_(composition), role_(role) {}

    /// A whole file's patch. After a failure the target is no use.
    Status apply_to_root(Node& target, const Node& patch, const Cursor& rules);
    /// Merges the records of `patch` into the target's, which came from `file`.
    Status merge(Node& target, const Node& patch, const Cursor& rules, const Source& file);

private:
    friend class ChildrenPatcher;

    /// `patch` has lost the key by which it was matched, and `whole` is the same with that key.
    Status apply(Node& target, Node patch, const Node& whole, const Cursor& rules);
    Status apply_replace(Node& target, Node patch, const Node& whole);
    Status wait_for_base(Node& target, Node patch);
    /// The record for a place that has none. It is the patch itself, or the result of its instructions on an empty one.
    Result<Node> make_new(const Node& patch, const Cursor& rules);
    void replace(Node& target, Node value);
    /// Gives a notice if another patch has changed `target`, and says whether one has.
    bool note_conflict(const Node& target, const Node& winner, const std::string& verb);
    void remark(NoticeCode code, const Node& record, std::string text, const Node* other = nullptr);

    /// Whether the patch takes the target's place, and isn't merged into it.
    bool is_whole_value(const Node& target, const Node& patch, const Cursor& rules);
    Status check_version(const std::string& id, const Node& target, const Node& patch, const Cursor& rules,
                         const Source& file) const;

    Composition& composition_;
    Role role_;
};

/// Whether the list has a bool with this id that is true.
bool has_flag(const Node& list, std::string_view id);
/// Whether the id is one of those that tell a patch what to do.
bool is_instruction(std::string_view id);
/// Whether it has an instruction at any depth.
bool holds_instruction(const Node& record);
/// Whether a root has any, or their objects.
bool has_shared_pointers(const Node& root);
/// The list without its flags.
Node without_flags(Node list);

} // namespace cairn::edit
