#pragma once

#include <cairn/block.hpp>

#include "document/item.hpp"
#include "schema/identity.hpp"

#include <set>

// Records that are put together from several files, and know which file gave them.
namespace cairn::edit {

using schema::label_text;

/// A file that was read. It must not move while its records live.
struct Source {
    std::string name;
    Block block;
    bool is_patch = false;
};

/// A record of a source.
struct Place {
    const Source* source = nullptr;
    RecordPath path;
};

struct Branch;

/// A record. Until it is opened, it is the source's own and takes no memory for its children. Copies share children.
struct Traced {
    /// A source's root, which is borrowed.
    explicit Traced(const Source& file);
    Traced(const Source& file, Item record);

    [[nodiscard]] bool is_container() const { return stream::is_container(type); }
    /// The value, unless it has a branch.
    [[nodiscard]] const Cell& cell() const { return item.cell(); }
    [[nodiscard]] Place place() const { return {source, item.path()}; }
    /// An error that names the source and the path in it.
    [[nodiscard]] Error error(ErrorCode code, std::string cause) const;

    /// The value of its first child with this id. If that child has a branch, only its type counts.
    [[nodiscard]] std::optional<Cell> field(std::string_view child_id) const;
    /// Whether a record at any depth below has this id.
    [[nodiscard]] bool holds(std::string_view wanted) const;
    /// The rules of a root.
    [[nodiscard]] Cursor rules_from(const RuleSet& rules, const Limits& limits) const;
    /// Its rules, given those of its parent.
    [[nodiscard]] Cursor rules_below(const Cursor& parent) const;

    std::string_view id;
    Type type;
    /// Whether it was copied from a base, and so was set by nobody here.
    bool is_inherited = false;
    const Source* source;
    Item item;
    std::shared_ptr<Branch> branch{};
};

/// The children of an opened list or array.
struct Branch {
    /// How far inheritance has come. A flat list has its base's records, and a finished one has no `$base` below it.
    enum class Stage : std::uint8_t { unresolved, flattening, flat, finishing, finished };

    std::vector<Traced> children{};
    /// The instruction that removed each label.
    std::map<std::string, Traced> removals{};
    /// How the last patch told the children apart, which holds even once few are left.
    std::optional<Key> key{};
    std::set<std::string_view> repeated_ids{};
    /// Patches for a list that has a base. They wait until it has the base's records too.
    std::vector<Traced> waiting_patches{};
    Stage stage = Stage::unresolved;
};

inline std::string_view id_at(const std::vector<Traced>& children, std::size_t position) {
    return children[position].id;
}

/// Opens records within `Limits::memory_bytes`. Past that they seem empty, so ask for the status after the work.
class Opener {
public:
    explicit Opener(const Limits& limits) : limits_(limits) {}

    std::vector<Traced> children_of(const Traced& record);
    /// Gives the record a branch of its own, which may be changed.
    Branch& open(Traced& record);
    bool have_same_data(const Traced& a, const Traced& b);

    [[nodiscard]] const Limits& limits() const { return limits_; }
    [[nodiscard]] const Status& status() const { return status_; }

private:
    Limits limits_;
    std::uint64_t bytes_ = 0;
    Status status_;
};

Result<Block> to_block(const Traced& root, const Limits& limits);
/// Where the record at `path` came from, or else its nearest parent.
Place place_of(const Traced& root, const RecordPath& path);

} // namespace cairn::edit
