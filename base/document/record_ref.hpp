#pragma once

#include "document/source.hpp"
#include "document/steps.hpp"
#include "schema/rule_set.hpp"

#include <functional>

// Where stored records lie. A `Node` refers to its data in this way, and what only reads, such as a diff, needs no
// more.
namespace cairn::edit {

using schema::Cursor;
using schema::GridWidth;
using schema::Key;
using schema::RuleSet;

/// A stored record, with its place, its comments and its rules. It keeps its source alive.
class RecordRef {
public:
    /// The source's root.
    explicit RecordRef(std::shared_ptr<const Source> source);
    /// The anchor must not be empty.
    explicit RecordRef(const Anchor& anchor);

    [[nodiscard]] Anchor anchor() const;
    [[nodiscard]] const Source& source() const;

    [[nodiscard]] const Cell& cell() const { return cell_; }
    [[nodiscard]] Type type() const { return cell_.type(); }
    [[nodiscard]] std::string_view id() const;
    /// Null for a root.
    [[nodiscard]] const RecordRef* parent() const;
    [[nodiscard]] std::size_t position() const { return position_; }
    [[nodiscard]] const Notes& notes() const;
    [[nodiscard]] Cursor rules() const;
    /// The key that is declared for it and its siblings, or null.
    [[nodiscard]] const Key* declared_key() const;
    /// Nothing unless it is a list or an array that is declared as a grid. 0 if the width's field is missing.
    [[nodiscard]] std::optional<std::size_t> grid_width() const;
    /// For a grid, the nearest list above it that has its width. Null if there is none.
    [[nodiscard]] const RecordRef* width_holder() const;

    /// Makes `name` use this key for it and for its siblings. No two of them may have the same value.
    void name_by(const Key& key) const;
    /// From the stream's root.
    [[nodiscard]] RecordPath path() const;
    /// The path as people type it, with keys in place of positions where the siblings were given one.
    [[nodiscard]] std::string name() const;

private:
    friend struct Source;

    Cell cell_;
    /// A root has no siblings, and holds the source in their place.
    std::shared_ptr<Branch> siblings_;
    std::size_t position_ = 0;
    std::shared_ptr<const Source> source_;
};

/// What the stored children of one record share.
class Branch {
public:
    /// The position in an anchor that stands for `parent` itself, which is then a root.
    static constexpr std::size_t root_position = SIZE_MAX;

    static std::shared_ptr<Branch> of(const RecordRef& parent);
    explicit Branch(const RecordRef& holder);

    const Source& source;
    RecordRef parent;
    Cells cells;
    const Cursor rules;
    /// Names each child that has it, as no two have the same value.
    std::optional<Key> naming_key;
    ChildSteps steps;
};

/// Neighbouring children.
struct Stretch {
    Stretch() = default;
    Stretch(std::shared_ptr<Branch> all, std::size_t from, std::size_t size)
        : branch(std::move(all)), first(from), count(size) {}
    /// All the children.
    explicit Stretch(const RecordRef& parent) : branch(Branch::of(parent)), count(branch->cells.size()) {}
    /// One record that isn't a root.
    static Stretch of(const RecordRef& record) { return {record.anchor().siblings, record.position(), 1}; }

    [[nodiscard]] Stretch part(std::size_t from, std::size_t size) const { return {branch, first + from, size}; }
    [[nodiscard]] Cells cells() const { return branch->cells.part(first, count); }
    RecordRef operator[](std::size_t index) const { return RecordRef(Anchor{branch, first + index}); }

    std::shared_ptr<Branch> branch;
    std::size_t first = 0;
    std::size_t count = 0;
};

/// Visits each list and array below `top`, a parent before its children, which are passed over if `visit` says false.
void for_each_container(const RecordRef& top, const std::function<bool(const RecordRef&)>& visit);

/// Fails for a stream that stands for so many records that going through them one by one would be past the limits.
Status check_walkable(View stream, const Limits& limits);

} // namespace cairn::edit
