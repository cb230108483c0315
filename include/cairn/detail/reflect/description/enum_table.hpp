#pragma once

#include <cairn/enums.hpp>

namespace cairn::detail {

/// The part of an `Enumerator` that is kept in the program.
struct EnumeratorKey {
    std::string_view name;
    const Names* former; ///< Null where there are none.
    std::int64_t number;
};

/// What the compiled half of the library needs to know about an enum.
struct EnumInfo {
    std::span<const EnumeratorKey> each;
    /// The number that an unknown name is read as.
    std::optional<std::int64_t> fallback;
    bool are_flags;
};

/// The names of the flags in `bits`, joined by `|`. Nothing if a bit has no name.
CAIRN_API std::optional<std::string> join_flags(const EnumInfo& info, std::int64_t bits);

template <NamedEnum T>
struct EnumTable {
    static constexpr std::size_t count = enumerators_of<T>().size();

    static constexpr std::array<EnumeratorKey, count> keys = [] {
        std::array<EnumeratorKey, count> all{};
        for (std::size_t index = 0; index < count; ++index) {
            const Enumerator<T>& each = enumerators_of<T>()[index];
            const Names* former = each.names.former[0] != nullptr ? &each.names : nullptr;
            all[index] = {each.name(), former, static_cast<std::int64_t>(each.value)};
        }
        return all;
    }();
    static constexpr EnumInfo info{
        keys,
        description<T>.stand_in ? std::optional(static_cast<std::int64_t>(*description<T>.stand_in)) : std::nullopt,
        description<T>.are_flags};

    static constexpr bool has_distinct_names() {
        NameSet<10 * count> names;
        for (const Enumerator<T>& each : enumerators_of<T>()) {
            if (!names.add(each.names)) return false;
        }
        return true;
    }
    static_assert(has_distinct_names(), "Two enumerators have the same name, or former name.");

    static constexpr bool can_be_joined() {
        for (const EnumeratorKey& key : keys) {
            if (key.name.empty() || key.name.find_first_of("| \t\r\n") != std::string_view::npos) return false;
        }
        return true;
    }
    static_assert(!info.are_flags || can_be_joined(), "A flag's name must not be empty, or hold a | or a space.");
};

} // namespace cairn::detail
