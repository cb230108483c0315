#pragma once

#include <cairn/detail/function_ref.hpp>

#include "document/nodes.hpp"
#include "document/selector.hpp"

// Finds records by path. A search opens nothing but the lists that a plain path leads through.
namespace cairn::edit {

/// From the node that was searched down. None for that node itself.
using Positions = std::vector<std::size_t>;

/// Whether a last step may lead to a record that could be added.
enum class Vacancies : std::uint8_t { skip, take };

struct Match {
    /// Null for a vacancy. It lasts only during the visit.
    const Node* node;
    /// Null for the node that was searched.
    const Node* parent;
    const Positions& positions;
    const RecordPath& path;
    /// The id that the last step names, if it does.
    std::string_view id{};
};

using Visit = detail::FunctionRef<Status(const Match&)>;

/// One path, applied to one node.
class Search {
public:
    Search(const Node& root, std::string_view text);

    /// Visits the matches in order, and says how many they were.
    Result<std::size_t> for_any(Visit visit, Vacancies vacancies = Vacancies::skip);

    /// The same, where there must be one.
    Result<std::size_t> for_some(Visit visit, Vacancies vacancies = Vacancies::skip);

    /// The same, where there must be no second.
    Status for_one(Visit visit, Vacancies vacancies = Vacancies::skip);

    /// Call it during the visit of a match that is to be opened. It fails once all of those would take too much memory.
    Status reserve(const Match& match);

    /// The same for any other memory that a match takes.
    Status reserve_bytes(std::uint64_t bytes);

private:
    [[nodiscard]] Status check_room(std::uint64_t bytes) const;
    Status walk(const Node& node, const Node* parent, Visit visit);
    Status follow(const Node& parent, const RecordPath::Step& step, Visit visit);
    Status filter(const Node& parent, std::span<const Condition> conditions, Visit visit);
    /// For a plain path, it names the first step that fails.
    [[nodiscard]] Error no_match() const;

    const Node& root_;
    std::string_view text_;
    Result<Selector> selector_;
    std::shared_ptr<const NodeBudget> budget_;
    Vacancies vacancies_ = Vacancies::skip;
    bool may_open_ = false;
    Positions positions_;
    RecordPath path_;
    std::size_t count_ = 0;
    std::size_t deepest_ = 0;
    std::uint64_t examined_ = 0;
    Positions reserved_;
    std::uint64_t reserved_bytes_ = 0;
};

} // namespace cairn::edit
