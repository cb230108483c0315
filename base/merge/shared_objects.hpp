#pragma once

#include "diff/alignment.hpp"
#include "merge/merger.hpp"

#include <variant>

// A pointer is a position in `$shared`, and each save numbers the objects afresh. So a merge first gives each object
// one number in all three versions, and numbers the result again at the end.
namespace cairn::edit {

class SharedObjects {
public:
    static constexpr const char* renumbering = "both sides changed it, and its shared objects were renumbered";

    /// Whether some version has shared objects, and all pointers are sound references to them.
    static bool can_merge(const Versions<View>& streams);
    /// For bare indices, which can't be told from other numbers: whether a side has moved, added or removed an object.
    static bool are_renumbered(const Versions<RecordRef>& roots);

    SharedObjects(const Versions<View>& streams, const Versions<Cursor>& rules);
    SharedObjects(const SharedObjects&) = delete;
    SharedObjects& operator=(const SharedObjects&) = delete;

    /// The versions with the common numbers in their references.
    [[nodiscard]] Versions<View> streams() const;
    /// A root's records before `$shared`.
    static Stretch without_table(const RecordRef& root);

    /// Adds `$shared` to the merged root. `roots` are those of `streams`.
    void merge(Merger& merger, const Versions<RecordRef>& roots, Node& root);
    /// Puts the final numbers into the merged stream. False if it points to an object that was dropped, which the next
    /// run of the merge then keeps.
    bool finish(std::span<std::byte> stream);

private:
    struct Version {
        detail::Buffer stream;
        std::optional<Elements> objects;
        std::optional<Alignment> from_base;
        /// These are by position.
        std::vector<Position> numbers;
        std::vector<bool> has_identity;
        std::vector<std::set<Address>> pointer_addresses;
    };

    /// What an object is known by: its identity, or else the stable addresses of the pointers to it.
    using Name = std::variant<std::string, std::vector<Address>>;

    std::uint64_t label_of(Name name);
    void label_objects(Version& version, View original, const Cursor& rules);
    void number_objects(Side side);
    [[nodiscard]] bool is_in_doubt(const Versions<Stretch>& object, Position number) const;
    /// Says whether it added the object.
    bool merge_object(Merger& merger, const Versions<Stretch>& object, Position number, Node& table) const;

    std::map<Name, std::uint64_t> labels_;
    Versions<Version> versions_;
    /// For each number, the object's position in each version.
    std::vector<Versions<Position>> positions_;
    std::vector<Position> final_numbers_;
    std::set<Position> needed_;
};

} // namespace cairn::edit
