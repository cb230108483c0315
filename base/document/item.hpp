#pragma once

#include "document/address.hpp"
#include "document/notes.hpp"
#include "document/steps.hpp"
#include "schema/rule_set.hpp"

#include <functional>

// The records of one version of a stream, with their place, their comments and their rules.
namespace cairn::edit {

using schema::Cursor;
using schema::GridWidth;
using schema::Key;
using schema::RuleSet;

class Children;

/// A record. It keeps its ancestors alive, and borrows the stream, the notes and the rules.
class Item {
public:
    /// A root, whose rules may be null.
    Item(View stream, const Notes& notes, const Cursor* rules = nullptr);

    [[nodiscard]] const Cell& cell() const { return cell_; }
    [[nodiscard]] Type type() const { return cell_.type(); }
    [[nodiscard]] std::string_view id() const;
    /// Null for a root.
    [[nodiscard]] const Item* parent() const;
    [[nodiscard]] std::size_t position() const { return position_; }
    [[nodiscard]] const Notes& notes() const;
    [[nodiscard]] Cursor rules() const;
    /// The key that is declared for it and its siblings, or null.
    [[nodiscard]] const Key* declared_key() const;
    /// Nothing unless it is a list or an array that is declared as a grid. 0 if the width's field is missing.
    [[nodiscard]] std::optional<std::size_t> grid_width() const;
    /// For a grid, the nearest list above it that has its width. Null if there is none.
    [[nodiscard]] const Item* width_holder() const;

    /// Makes `name` use this key for it and for its siblings. No two of them may have the same value.
    void name_by(const Key& key) const;
    [[nodiscard]] RecordPath path() const;
    /// The path's text, with keys in place of positions where the siblings were given one.
    [[nodiscard]] std::string name() const;

private:
    friend class Children;
    friend struct Stretch;

    Item(std::shared_ptr<Children> siblings, std::size_t position);

    Cell cell_;
    std::shared_ptr<Children> siblings_;
    std::size_t position_ = 0;
    const Notes* root_notes_ = nullptr;
    const Cursor* root_rules_ = nullptr;
};

/// What the children of one record share.
class Children {
public:
    explicit Children(const Item& of) : parent(of), cells(of.cell()), rules(of.rules()) {}

    const Item parent;
    const Cells cells;
    const Cursor rules;
    /// Names each child that has it, as no two have the same value.
    std::optional<Key> naming_key;
    ChildSteps steps;
    /// The parent's, once it was asked for.
    std::optional<Address> address;
};

/// Neighbouring children.
struct Stretch {
    /// All the children.
    explicit Stretch(const Item& parent);
    /// One record that isn't a root.
    static Stretch of(const Item& item) { return {item.siblings_, item.position_, 1}; }

    [[nodiscard]] Stretch part(std::size_t from, std::size_t size) const { return {children, first + from, size}; }
    [[nodiscard]] Cells cells() const { return children->cells.part(first, count); }
    Item operator[](std::size_t index) const { return {children, first + index}; }

    std::shared_ptr<Children> children;
    std::size_t first = 0;
    std::size_t count = 0;

private:
    Stretch(std::shared_ptr<Children> all, std::size_t from, std::size_t size)
        : children(std::move(all)), first(from), count(size) {}
};

/// Visits each list and array below `top`, a parent before its children, which are passed over if `visit` says false.
void for_each_container(const Item& top, const std::function<bool(const Item&)>& visit);

/// Fails for a stream that stands for so many records that going through them one by one would be past the limits.
Status check_walkable(View stream, const Limits& limits);

} // namespace cairn::edit
