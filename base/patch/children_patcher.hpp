#pragma once

#include "patch/patcher.hpp"
#include "patch/siblings.hpp"

namespace cairn::edit {

/// Merges a patch's records into those of one list or array. A label names a record that was there before the patch.
class ChildrenPatcher {
public:
    static Status merge(Patcher& patcher, Traced& target, const Traced& patch, const Cursor& rules);
    /// The same for a target that was just made, and has no records. Additions then need no notice.
    static Status fill(Patcher& patcher, Traced& target, const Traced& patch, const Cursor& rules);

private:
    enum class Fate : std::uint8_t { kept, patched, removed };
    enum class Target : std::uint8_t { existing, made };

    ChildrenPatcher(Patcher& patcher, Traced& target, const Cursor& rules, Target kind);

    Status run(const Traced& patch);
    Status choose_key(const std::vector<Traced>& records);
    Status remove_named(const Traced& instruction);
    void remove(const std::string& label, const Traced& instruction);
    Status append_all(const Traced& instruction);
    Status append_flagged(const Traced& flagged);
    Result<std::size_t> position_before(const Traced& instruction);
    Status append(const Traced& record, std::size_t before);
    Status merge_record(const Traced& record);
    Status add_unmatched(const Traced& record);
    Status insert(Traced record, std::size_t before);
    void commit();

    /// The position of the record with the same id and label. It fails if there are several.
    [[nodiscard]] Result<std::optional<std::size_t>> match(const Traced& record) const;
    [[nodiscard]] Error cannot_tell_which(const Traced& record) const;
    [[nodiscard]] const Traced* remover_of(const std::string& label) const;
    [[nodiscard]] bool looks_like_a_typo(const std::string& label) const;
    void note_unmatched(const Traced& record, const std::string& label, const std::string& outcome);

    Patcher& patcher_;
    Opener& opener_;
    const Type type_;
    Branch& branch_;
    const Cursor& rules_;
    const Target kind_;
    std::optional<Siblings> siblings_;
    std::vector<Fate> fates_;
    /// By the position that they go before.
    std::multimap<std::size_t, Traced> insertions_;
    /// The id and the key of each record that was inserted.
    std::set<std::pair<std::string_view, std::string>> new_keys_;
};

} // namespace cairn::edit
