#pragma once

#include <cairn/rules.hpp>

#include "edit/key.hpp"

#include <deque>
#include <map>

// Finds the rules that apply at each place in the data.
namespace cairn::edit {

struct GridWidth {
    std::uint32_t fixed = 0;
    std::string field{};

    /// Nothing if `holder`, a list that the grid lies in, has no such field. 0 if its value is no number that could be
    /// a width.
    [[nodiscard]] std::optional<std::size_t> in(const Cell& holder) const;
};

/// A state of the automaton that follows a path from the root down. A place may be in several states at once.
struct RuleState {
    struct Alternative {
        /// The `$type` that the record must have, unless this is empty.
        std::string type_name;
        const RuleState* state;
    };

    std::optional<Key> key{};
    std::optional<GridWidth> width{};
    /// A struct's current schema version.
    std::optional<std::uint32_t> version{};

    std::map<std::string, const RuleState*, std::less<>> fields{};
    /// For any child that isn't in `fields`.
    const RuleState* elements = nullptr;
    /// The states that this one stands for as well.
    std::vector<Alternative> alternatives{};
    /// Whether all descendants are in this state too.
    bool is_inherited = false;
};

/// The automaton of a schema. Its first state is the root's.
struct TypeRules {
    std::deque<RuleState> states;
};

/// The rules at one record. It borrows from its `RuleSet`.
class RuleCursor {
public:
    [[nodiscard]] RuleCursor child(std::string_view id, const Cell& value) const;
    /// Whether no rule applies here, or anywhere below.
    [[nodiscard]] bool empty() const { return states_.empty(); }

    /// Whether it lies on the whole path of some sequence, and not just where an id might turn up.
    [[nodiscard]] bool is_on_a_path() const;

    // Null where there is none.
    [[nodiscard]] const Key* key() const;
    [[nodiscard]] const GridWidth* width() const;
    [[nodiscard]] std::optional<std::uint32_t> version() const;

private:
    friend class RuleSet;

    void enter(const RuleState& state, const Cell& value);

    /// In order of precedence.
    std::vector<const RuleState*> states_;
};

class RuleSet {
public:
    explicit RuleSet(const Rules& rules);
    RuleSet(const RuleSet&) = delete;
    RuleSet& operator=(const RuleSet&) = delete;

    [[nodiscard]] RuleCursor root(const Cell& value) const;
    [[nodiscard]] bool has_grids() const { return !widths().empty(); }
    [[nodiscard]] std::vector<GridWidth> widths() const;

private:
    /// Returns the state of the sequence itself.
    RuleState& add_sequence(const std::string& sequence);

    std::deque<RuleState> states_;
    std::vector<const RuleState*> starts_;
    std::shared_ptr<const TypeRules> of_schema_;
};

} // namespace cairn::edit
