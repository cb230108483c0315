#pragma once

#include "schema/names.hpp"

#include <map>
#include <set>

namespace cairn::schema {

/// The names that some files share. All files' uses are added first, and are then judged.
class Collections {
public:
    /// A file, which must last.
    struct Owner {
        std::string file;
        /// Of two files that define one name, the higher has the mistake.
        std::size_t order = 0;

        /// The collection and the name of each use. It is left to `Collections`.
        std::set<std::pair<std::string, std::string>> references{};
        bool repeats_a_name = false;
    };

    /// Lets it exist, even without names.
    void declare(std::string_view collection);
    /// For one to which a file that can't be read may add. No name is then missing from it.
    void mark_incomplete(std::string_view collection);
    void add(Owner& owner, const NameUse& use);

    /// False if `judge` would find nothing in any of its uses.
    [[nodiscard]] bool is_suspect(const Owner& owner) const;
    /// The mistake in a use, with its path. One of a collection that nothing declares is `unmatched`, and is given only
    /// once.
    Status judge(const Owner& owner, const NameUse& use);

private:
    struct Definition {
        Owner* owner;
        RecordPath path;
    };
    struct Collection {
        /// The first definition of each.
        std::map<std::string, Definition, std::less<>> names;
        bool is_incomplete = false;
    };

    Collection& collection_named(std::string_view name);
    /// As a suggestion, until so many names were compared that it would be slow.
    template <class Map>
    std::string nearest(std::string_view typed, const Map& names);

    std::map<std::string, Collection, std::less<>> collections_;
    std::set<std::string, std::less<>> told_undeclared_;
    std::size_t names_compared_ = 0;
};

} // namespace cairn::schema
