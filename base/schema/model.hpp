#pragma once

#include <cairn/block.hpp>
#include <cairn/detail/reserved_ids.hpp>
#include <cairn/detail/ticks.hpp>
#include <cairn/detail/value_class.hpp>

#include "schema/key.hpp"
#include "schema/reading_rules.hpp"

#include <algorithm>
#include <deque>
#include <map>
#include <set>

// A schema in memory: a graph of types. See docs/format.md for how it is stored.
namespace cairn::schema {

inline constexpr std::string_view format_id = "cairn_schema";
inline constexpr std::uint32_t format_version = 1;
/// Of brackets in a type's spelling, and of aliases and optionals that lead straight to one another.
inline constexpr std::size_t deepest_type = 64;
inline constexpr std::uint64_t unbounded = ~std::uint64_t{0};

struct StoredType;

/// An end that is left open is an infinity.
struct Range {
    Value minimum;
    Value maximum;
};

/// A struct's field, an enumerator or an alternative. Its views lie in the model's own copy of the schema.
struct Member {
    std::string_view name{};
    std::vector<std::string> former{};
    const StoredType* type = nullptr;
    std::int64_t number = 0;

    bool is_required = false;
    std::string_view description{};
    std::optional<Value> default_value{};
    std::optional<Range> range{};
    std::optional<Key> key{};
    std::optional<GridWidth> grid{};
    /// Each is the name of a collection, or empty.
    std::string_view defines{};
    std::string_view refers_to{};
    std::string_view keys_refer_to{};
};

struct SchemaVersion {
    /// Of its record, now and before a base was renamed.
    std::string id{detail::version_id};
    std::vector<std::string> former_ids{};
    std::uint32_t current = 0;
    std::uint32_t oldest = 0;

    [[nodiscard]] bool was(std::string_view record_id) const { return std::ranges::count(former_ids, record_id) != 0; }
};

enum class Kind : std::uint8_t {
    scalar,
    text,
    blob,
    null,
    block,
    any,
    duration,
    enumeration,
    flags,
    sequence,
    map,
    optional,
    shared,
    tuple,
    structure,
    variant,
    either,
    base,
    alias,
};

struct StoredType {
    enum class Sequence : std::uint8_t { plain, array, bitset };

    Kind kind = Kind::any;
    /// As the schema spells it.
    std::string name{};
    /// An element; a map's key, its value and then the struct of both; a tuple's parts; or the alternatives of an
    /// `either`.
    std::vector<const StoredType*> parts{};

    Type number = Type::null;
    /// A bit-field's width, or else 0.
    std::uint64_t bits = 0;
    detail::Tick tick{};
    std::uint64_t capacity = unbounded;
    Sequence sequence = Sequence::plain;
    bool has_unique_keys = false;
    /// For the state of a random engine, which has just `capacity` numbers: the width of its output. Otherwise 0.
    std::uint64_t engine_bits = 0;
    bool is_weak = false;

    /// For an `either`: the class of each part.
    std::vector<detail::ValueClass> classes{};
    /// For a choice: the id of the record that names the alternative.
    std::string_view tag = detail::type_id;
    /// False for enumerators that are only names. Their `Member::number` then only tells them apart.
    bool has_numbers = true;

    std::vector<Member> members{};
    /// By current and former names.
    std::map<std::string, std::size_t, std::less<>> member_numbers{};
    std::set<std::string, std::less<>> retired{};
    /// Those that aren't 0: the struct's own first, and then its bases'.
    std::vector<SchemaVersion> versions{};
    /// Whether a struct has `UnknownRecords`, or a base has a placeholder.
    bool keeps_unknown = false;
    bool ignores_unknown = false;

    /// The version that a record with this id holds. It is 0 if the struct has no such version.
    [[nodiscard]] SchemaVersion version_in(std::string_view id) const;
    /// Null if none has that name, or had it.
    [[nodiscard]] const Member* find(std::string_view member_name) const;
    /// The same for a `$type`. In a variant, a number also finds the one alternative of its family, if there is just
    /// one.
    [[nodiscard]] const Member* find_alternative(std::string_view stored_name) const;
    [[nodiscard]] std::size_t number_of(const Member& member) const {
        return static_cast<std::size_t>(&member - members.data());
    }
    /// The current name that is most like `typed`, or empty.
    [[nodiscard]] std::string_view nearest(std::string_view typed) const;

    /// For an `either`: the part that takes the value.
    [[nodiscard]] Result<const StoredType*> part_for(const Value& value) const;

    [[nodiscard]] bool is_choice() const { return kind == Kind::variant || kind == Kind::base; }
    [[nodiscard]] bool is_enum() const { return kind == Kind::enumeration || kind == Kind::flags; }
    [[nodiscard]] bool is_number() const { return kind == Kind::scalar && stream::is_number(number); }
    /// Such an array also takes a string.
    [[nodiscard]] bool is_char_array() const { return sequence == Sequence::array && parts[0]->name == "char"; }
    /// For a map: whether it can be stored as a list with its keys as ids.
    [[nodiscard]] bool has_text_keys() const;
};

struct Model {
    Block source;
    const StoredType* root = nullptr;
    /// They point to each other, so they must not move.
    std::deque<StoredType> types;
    std::map<std::string, StoredType*, std::less<>> by_name;
    /// Names from the source's arrays, which have no bytes of their own there.
    std::deque<std::string> texts;
};

const StoredType& without_aliases(const StoredType& type);
/// The type of a value that isn't null: without aliases and optionals.
const StoredType& held_type(const StoredType& type);

/// The class of all the type's values. Nothing if they have several, or one that JSON lacks.
std::optional<detail::ValueClass> class_of(const StoredType& type);

/// Whether a root with one anonymous record is the type's own list, and doesn't merely hold a value of it.
bool is_own_list(const StoredType& type, Type sole);

/// `nearest` may be empty.
Error unknown_enumerator(std::string_view name, std::string_view nearest);

/// For each of a struct's fields, the record that loading reads. The id of one that is absent is null.
std::vector<Entry> match_fields(const StoredType& type, Bytes records);

constexpr bool ends_a_name(char c) { return c == '(' || c == ')' || c == ',' || c == ' '; }
/// Whether a struct may have a field with this id.
constexpr bool can_be_field(std::string_view id) {
    return !id.empty() && !id.starts_with('$') && !detail::is_comment(id);
}
bool is_built_in(std::string_view name);
/// The type with this spelling, such as `map(string, Item)`. It is added to the model unless it is there already.
Result<const StoredType*> parse_type(Model& model, std::string_view spelling);

} // namespace cairn::schema
