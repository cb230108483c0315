#pragma once

#include <cairn/context.hpp>
#include <cairn/detail/layout.hpp>
#include <cairn/detail/reserved_ids.hpp>
#include <cairn/result.hpp>

#include <algorithm>
#include <initializer_list>
#include <span>
#include <utility>

namespace cairn {
class Node;
}

namespace cairn::detail {

/// It isn't constexpr, so a description that reaches it doesn't compile.
[[noreturn]] CAIRN_API void more_than_eight_former_names();
[[noreturn]] CAIRN_API void more_than_64_retired_ids();

/// A stored name, and those that old files may use for it.
struct Names {
    std::string_view current{};
    /// The first null ends them.
    std::array<const char*, 8> former{};

    /// A copy with more former names.
    [[nodiscard]] constexpr Names formerly(std::initializer_list<const char*> more) const {
        Names all = *this;
        std::size_t count = 0;
        while (count < former.size() && former[count] != nullptr) ++count;
        if (count + more.size() > former.size()) more_than_eight_former_names();
        for (const char* name : more) all.former[count++] = name;
        return all;
    }

    [[nodiscard]] constexpr bool was(std::string_view name) const {
        for (const char* old : former) {
            if (old == nullptr) break;
            if (name == old) return true;
        }
        return false;
    }
    [[nodiscard]] constexpr bool answers_to(std::string_view name) const { return name == current || was(name); }

    [[nodiscard]] constexpr bool overlaps(const Names& other) const {
        for (const char* old : former) {
            if (old != nullptr && other.answers_to(old)) return true;
        }
        return other.answers_to(current);
    }
};

/// A hash set for checks at compile time, where comparing every pair of 256 names would pass the compilers' limits.
template <std::size_t Capacity>
class NameSet {
public:
    /// False if it was there already.
    constexpr bool add(std::string_view name) {
        std::size_t slot = 0;
        for (const char c : name) slot = slot * 31 + static_cast<unsigned char>(c);
        for (slot %= slots; is_used_[slot]; slot = (slot + 1) % slots) {
            if (names_[slot] == name) return false;
        }
        is_used_[slot] = true;
        names_[slot] = name;
        return true;
    }
    /// False if an earlier call added one of them. A name may repeat within `names`.
    constexpr bool add(const Names& names) {
        if (!add(names.current)) return false;
        for (std::size_t i = 0; i < names.former.size() && names.former[i] != nullptr; ++i) {
            const std::string_view name = names.former[i];
            bool is_repeat = name == names.current;
            for (std::size_t k = 0; k < i; ++k) is_repeat = is_repeat || name == names.former[k];
            if (is_repeat) continue;
            if (!add(name)) return false;
        }
        return true;
    }

private:
    static constexpr std::size_t slots = Capacity + 1;

    std::string_view names_[slots]{};
    bool is_used_[slots]{};
};

/// Ids that a struct no longer stores.
struct RetiredIds {
    std::size_t count = 0;
    std::array<const char*, 64> ids{};

    constexpr void add(std::span<const char* const> more) {
        for (const char* id : more) {
            if (std::count(ids.data(), ids.data() + count, std::string_view(id)) != 0) continue;
            if (count == ids.size()) more_than_64_retired_ids();
            ids[count++] = id;
        }
    }
    [[nodiscard]] constexpr std::span<const char* const> all() const { return {ids.data(), count}; }
};

/// "Hero" for "game::Hero".
constexpr std::string_view unqualified(std::string_view name) {
    const std::size_t colons = name.substr(0, name.find('<')).rfind("::");
    return colons == std::string_view::npos ? name : name.substr(colons + 2);
}

/// What a member's arrays of char hold.
enum class Chars : std::uint8_t { undeclared, text, bytes };

struct FieldInfo {
    Names ids{};
    bool is_required = false;
    bool holds_unknown = false;
    bool is_key = false;
    Chars chars = Chars::undeclared;
};

/// A bit for each `Type` that a value may be saved as, and one for a time, which JSON has in several types.
using TypeSet = std::uint32_t;
inline constexpr TypeSet time_types = TypeSet{1} << 31U;

template <std::same_as<Type>... Each>
constexpr TypeSet set_of(Each... type) {
    return (TypeSet{0} | ... | (type <= Type::array ? TypeSet{1} << static_cast<unsigned>(type) : 0));
}

/// The part of a `FieldInfo` that is kept in the program, and how its member is saved.
struct FieldKey {
    const char* text;
    std::uint16_t size;
    bool is_required;
    bool holds_unknown;
    TypeSet types;

    constexpr explicit FieldKey(const FieldInfo& field, TypeSet saved_as = 0)
        : text(field.ids.current.data()), size(static_cast<std::uint16_t>(field.ids.current.size())),
          is_required(field.is_required), holds_unknown(field.holds_unknown), types(saved_as) {}

    [[nodiscard]] constexpr std::string_view id() const { return {text, size}; }
};

using MigrationStep = Result<void> (*)(Node& tree, const Context& context);

struct Versions {
    std::uint32_t version = 0;
    /// The last one leads to `version`.
    std::span<const MigrationStep> steps{};
};

/// The schema version of a base class, whose fields are stored among those of a struct.
struct BaseVersion {
    /// The id of its record, and the names of the class that such an id may hold.
    std::string_view id;
    Names names;
    Versions schema;

    [[nodiscard]] constexpr bool is_stored_as(std::string_view record_id) const {
        return record_id.starts_with(base_version_prefix) &&
               names.answers_to(record_id.substr(base_version_prefix.size()));
    }
};

/// What the compiled half of the library needs to know about a struct.
struct StructInfo {
    std::span<const FieldKey> fields{};
    bool is_positional = false;
    bool ignores_unknown = false;
    Versions schema{};
    /// One for each field. Null where none has a former id, which keeps this large table out of the program.
    const FieldInfo* with_former_ids = nullptr;
    /// Null where there are none.
    const RetiredIds* retired = nullptr;
    /// Each comes before its own bases.
    std::span<const BaseVersion> base_versions{};
    /// Migrated records are checked by the address of this table, so where there are versions, this differs by type.
    /// MSVC's linker would otherwise fold two equal tables into one.
    const char* type_marker = nullptr;

    [[nodiscard]] constexpr bool has_versions() const { return schema.version != 0 || !base_versions.empty(); }
    [[nodiscard]] constexpr bool is_retired(std::string_view id) const {
        for (std::size_t i = 0; retired != nullptr && i < retired->count; ++i) {
            if (id == retired->ids[i]) return true;
        }
        return false;
    }
    /// The field that has this id, or had it.
    [[nodiscard]] constexpr std::optional<std::size_t> field_called(std::string_view id) const {
        for (std::size_t field = 0; field < fields.size(); ++field) {
            if (!fields[field].holds_unknown && (id == fields[field].id() || was_called(field, id))) return field;
        }
        return std::nullopt;
    }
    [[nodiscard]] constexpr bool was_called(std::size_t field, std::string_view id) const {
        return with_former_ids != nullptr && with_former_ids[field].ids.was(id);
    }
};

/// One element of a flat tuple, which compiles much faster than `std::tuple`.
template <std::size_t Index, class T>
struct Cell {
    T item;
};

template <class Indices, class... Ts>
struct Cells;

template <std::size_t... Index, class... Ts>
struct Cells<std::index_sequence<Index...>, Ts...> : Cell<Index, Ts>... {};

template <class... Ts>
using CellsOf = Cells<std::index_sequence_for<Ts...>, Ts...>;

/// Calls `function` with all the items.
template <std::size_t... Index, class... Ts, class Function>
constexpr auto with_items([[maybe_unused]] const Cells<std::index_sequence<Index...>, Ts...>& cells,
                          Function function) {
    return function(static_cast<const Cell<Index, Ts>&>(cells).item...);
}

template <std::size_t... First, class... Firsts, std::size_t... Second, class... Seconds>
constexpr CellsOf<Firsts..., Seconds...>
joined([[maybe_unused]] const Cells<std::index_sequence<First...>, Firsts...>& first,
       [[maybe_unused]] const Cells<std::index_sequence<Second...>, Seconds...>& second) {
    return {{static_cast<const Cell<First, Firsts>&>(first).item}...,
            {static_cast<const Cell<Second, Seconds>&>(second).item}...};
}

template <class... Ts>
struct TypeList {};

template <class T, template <class...> class Template>
inline constexpr bool is_a = false;
template <template <class...> class Template, class... Arguments>
inline constexpr bool is_a<Template<Arguments...>, Template> = true;

template <class>
inline constexpr bool never = false;

} // namespace cairn::detail
