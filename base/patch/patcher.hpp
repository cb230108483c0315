#pragma once

#include <cairn/options.hpp>

#include "patch/traced.hpp"

// Lays a patch over a file, or a list over its base. docs/modding.md has the rules.
namespace cairn::edit {

/// A notice that still lacks its lines. `other` is to be named after the text.
struct Remark {
    NoticeCode code;
    Place place;
    std::string text;
    std::optional<Place> other{};
};

/// What all the steps of putting one file together share.
struct Composition {
    explicit Composition(const LoadOptions& options)
        : limits(options.limits), missing_version(options.missing_version), opener(options.limits) {}

    Limits limits;
    MissingVersion missing_version;
    Opener opener;
    std::vector<Remark> remarks{};
};

class Patcher {
public:
    /// A derived list's arrays replace its base's, and its new records need no `$append`.
    enum class Role : std::uint8_t { patch, derived_list };

    Patcher(Composition& composition, Role role) : composition_(composition), role_(role) {}

    /// A whole file's patch. After a failure the target is no use.
    Status apply_to_root(Traced& target, const Traced& patch, const Cursor& rules);
    /// Merges the records of `patch` into the target's, which came from `file`.
    Status merge(Traced& target, const Traced& patch, const Cursor& rules, const Source& file);

private:
    friend class ChildrenPatcher;

    /// `patch` has lost the key by which it was matched, and `whole` is the same with that key.
    Status apply(Traced& target, Traced patch, const Traced& whole, const Cursor& rules);
    Status apply_replace(Traced& target, Traced patch, const Traced& whole);
    Status wait_for_base(Traced& target, Traced patch);
    /// The record for a place that has none. It is the patch itself, or the result of its instructions on an empty one.
    Result<Traced> make_new(const Traced& patch, const Cursor& rules);
    void replace(Traced& target, Traced value);
    /// Gives a notice if another patch has changed `target`, and says whether one has.
    bool note_conflict(const Traced& target, const Traced& winner, const std::string& verb);
    void remark(NoticeCode code, const Traced& record, std::string text, const Traced* other = nullptr);

    /// Whether the patch takes the target's place, and isn't merged into it.
    bool is_whole_value(const Traced& target, const Traced& patch, const Cursor& rules);
    Status check_version(const Traced& target, const Traced& patch, const Cursor& rules, const Source& file) const;

    Composition& composition_;
    Role role_;
};

/// Whether the list has a bool with this id that is true.
bool has_flag(const Traced& list, std::string_view id);
/// Whether the id is one of those that tell a patch what to do.
bool is_instruction(std::string_view id);
/// Whether it has an instruction at any depth.
bool holds_instruction(const Traced& record);
/// Whether a root has any, or their objects.
bool has_shared_pointers(const Traced& root);
/// The list without its flags.
Traced without_flags(Traced list, Opener& opener);

} // namespace cairn::edit
