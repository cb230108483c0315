#pragma once

#include <cairn/detail/access.hpp>
#include <cairn/detail/reflect/shapes.hpp>

#include <atomic>
#include <bitset>

namespace cairn::detail {

/// It returns true.
template <class Enum>
constexpr bool check_is_stored_by_number() {
    static_assert(
        std::is_same_v<Enum, std::byte> || requires { cairn_describe(Tag<Enum>{}); },
        "A new enumerator would change what this enum's stored numbers mean. Store names with "
        "CAIRN_ENUM(Type, enumerator, ...), or if its numbers never change, add CAIRN_ENUM_NUMBERS(Type).");
    return true;
}

template <class Enum>
    requires std::is_enum_v<Enum>
struct StandardAdapter<Enum> {
    static_assert(check_is_stored_by_number<Enum>());

    static constexpr bool is_repeatable = true;
    using Number = std::underlying_type_t<Enum>;

    static Number to_stored(Enum value) { return static_cast<Number>(value); }
    static Enum from_stored(Number number) { return static_cast<Enum>(number); }
};

template <>
struct StandardAdapter<AutoKey> {
    static constexpr bool is_repeatable = true;

    static std::uint32_t to_stored(const AutoKey& key) { return key.number(); }
    static void from_stored(std::uint32_t number, AutoKey& key) { Access::number(key) = number; }
};

template <std::size_t Size>
struct StandardAdapter<std::bitset<Size>> {
    static constexpr bool is_repeatable = true;
    static constexpr std::size_t bit_count = Size;

    static std::array<bool, Size> to_stored(const std::bitset<Size>& bits) {
        std::array<bool, Size> flags{};
        for (std::size_t i = 0; i < Size; ++i) flags[i] = bits[i];
        return flags;
    }
    static Result<void> from_stored(const std::vector<bool>& flags, std::bitset<Size>& bits) {
        for (std::size_t i = 0; i < flags.size(); ++i) {
            if (i < Size) {
                bits[i] = flags[i];
            } else if (flags[i]) {
                return Error(ErrorCode::out_of_range, "bit " + std::to_string(i) + " is set, and does not fit");
            }
        }
        return {};
    }
};

/// Fails unless `text` is UTF-8.
CAIRN_API Result<void> check_utf8(std::string_view text);

/// `std::filesystem::path`, without its header.
template <class Path>
    requires requires(const Path& path) { path.generic_u8string(); }
struct StandardAdapter<Path> {
    static constexpr bool is_repeatable = false;

    static std::u8string to_stored(const Path& path) { return path.generic_u8string(); }
    static Result<Path> from_stored(std::string_view text) {
        if constexpr (sizeof(typename Path::value_type) == 1) {
            return Path(text);
        } else {
            return check_utf8(text).and_then(
                [&] { return Result<Path>(Path(std::u8string(text.begin(), text.end()))); });
        }
    }
};

/// Each is read by itself, so a save of several is no snapshot of one moment.
template <class T>
struct StandardAdapter<std::atomic<T>> {
    static constexpr bool is_repeatable = false;

    static T to_stored(const std::atomic<T>& atomic) { return atomic.load(); }
    static T current(const std::atomic<T>& atomic) { return atomic.load(); }
    static void from_stored(T value, std::atomic<T>& atomic) { atomic.store(std::move(value)); }
};

} // namespace cairn::detail
