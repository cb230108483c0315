#pragma once

#include <cairn/options.hpp>

#include "patch/siblings.hpp"

// What is kept beside the nodes while a file is put together from several. Each of these nodes has an origin.
namespace cairn::edit {

/// A record of a source.
struct Place {
    const Source* source = nullptr;
    RecordPath path;
};

Place place_of(const Node& record);
/// Where the record at `path` came from, or else its nearest parent.
Place place_of(const Node& root, const RecordPath& path);
const Source& file_of(const Node& record);
/// An error that names the record's file, and its path there.
Error error_at(const Node& record, ErrorCode code, std::string cause);

/// The stored value of its first child with this id.
std::optional<Cell> field_of(const Node& list, std::string_view id);
/// The ids under which a list holds a schema version.
std::set<std::string> version_ids(const Node& list);
/// Whether a record at any depth below has this id.
bool holds(const Node& record, std::string_view id);
bool holds(const Cell& record, std::string_view id);

/// For each patch other than `own`, the first record at or below `record` that it has set or removed.
std::vector<const Node*> work_of_other_patches(const Node& record, const Source* own);

/// The rules go by where a record is now, and not by where it was stored.
Cursor rules_of_root(const Node& root, const RuleSet& rules, const Limits& limits);
Cursor rules_below(const Cursor& parent, const Node& record);

/// What patches and bases have done to the children of one list or array.
struct History final : Annotation {
    /// How far inheritance has come. A flat list has its base's records, and a finished one has no `$base` below it.
    enum class Stage : std::uint8_t { unresolved, flattening, flat, finishing, finished };

    static History& of(Node& container);
    /// For a container whose children are about to be changed.
    static History& for_changes(Node& container);
    /// Null if nothing was done to it.
    static const History* so_far(const Node& container);

    /// The instruction that removed each label.
    std::map<std::string, Node> removals{};
    /// The patch that added each id.
    std::map<std::string, const Source*, std::less<>> additions{};
    /// The patch that gave the container, where the file had none or an empty one.
    const Source* starter = nullptr;
    /// The list or the array that an add-on has put this record in the place of.
    std::shared_ptr<const Node> replaced{};
    /// How the last patch told the children apart, which holds even once few are left.
    std::optional<Key> key{};
    /// Kept from one patch to the next. It lies in the node that the children have now.
    std::optional<Siblings> siblings{};
    /// What a `$base` may name. It is made before any child is flattened, so an inherited key names nothing.
    std::optional<Siblings> bases{};
    /// Patches for a list that has a base. They wait until it has the base's records too.
    std::vector<Node> waiting_patches{};
    /// Whether the children that aren't open yet were copied from a base.
    bool inherits = false;
    Stage stage = Stage::unresolved;
};

/// Says that the node's children were copied from a base, and so were set by nobody here.
void mark_inherited(Node& derived);
/// Opens the child.
Node& child_of(Node& container, std::size_t position);

/// A notice that still lacks its lines. `other` is to be named after the text.
struct Remark {
    NoticeCode code;
    Place place;
    std::string text;
    std::optional<Place> other{};
};

/// What all the steps of putting one file together share.
class Composition {
public:
    explicit Composition(const LoadOptions& options)
        : limits(options.limits), missing_version(options.missing_version),
          budget(std::make_shared<NodeBudget>(limits)) {}

    /// Copies of them. Past the limit there seem to be none, so ask for the status after the work.
    std::vector<Node> children_of(const Node& record);
    /// Fails once the memory has run out. The error names the record that was being worked on then.
    Status check_memory(const Node& record, std::uint64_t more = 0);
    /// Where mistakes are gathered, it keeps one and succeeds. Otherwise it gives the outcome back.
    Status tolerate(const Status& outcome);
    [[nodiscard]] const Status& status() const { return status_; }

    const Limits limits;
    const MissingVersion missing_version;
    /// For all the sources.
    const std::shared_ptr<NodeBudget> budget;
    std::vector<Remark> remarks{};
    /// If it is set, patches go on after a mistake.
    std::optional<std::vector<Error>> mistakes{};
    std::uint64_t cells_set = 0;
    /// Whether the add-on of the first needs that of the second. Applying a patch needs it.
    std::function<bool(const Source&, const Source&)> needs{};

private:
    Status status_;
};

} // namespace cairn::edit
