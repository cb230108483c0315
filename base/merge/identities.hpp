#pragma once

#include <cairn/detail/function_ref.hpp>

#include "merge/piece.hpp"

#include <unordered_map>
#include <unordered_set>

// Finding objects by their identity, wherever they lie in a file.
namespace cairn::edit {

/// An object's declared key, or one of its fields such as `id`.
struct Identity {
    /// The field and its value, as bytes that are equal exactly if both are.
    std::string name;
    std::string field;
    /// The id of the object, or of its sequence if it has none.
    std::string_view place;
    /// How many lists down from the searched records the field lies.
    std::size_t depth = 0;
};

using VisitIdentity = detail::FunctionRef<void(const Identity&)>;

void for_each_identity(const Stretch& records, VisitIdentity visit, std::size_t deepest = SIZE_MAX);
/// Those that `records` has more often than `others`.
std::vector<Identity> identities_beyond(const Stretch& records, const Stretch& others);
/// If the records are just one list or group, its own identities.
std::vector<Identity> own_identities(const Stretch& records);

/// The id of a field such as `id` that the lists had or were given, and in which the sides differ.
std::optional<std::string> differing_identity(const Versions<RecordRef>& lists);

/// All the identities of the three versions. It goes through them when it is first asked.
class Census {
public:
    explicit Census(Records roots) : roots_(std::move(roots)) {}

    /// Whether a field tells objects apart beyond their own sequence: in no version does a value repeat at two places.
    bool is_file_wide(const Identity& one, const Identity& other);

private:
    struct Place {
        std::unordered_set<std::string> names;
        bool has_repeats = false;
    };
    using Places = std::map<std::pair<std::string, std::string_view>, Place>;

    Records roots_;
    std::optional<Versions<Places>> places_;
    std::map<std::tuple<std::string, std::string_view, std::string_view>, bool> answers_;
};

} // namespace cairn::edit
