#pragma once

#include <cairn/endian.hpp>
#include <cairn/text.hpp>
#include <cairn/type.hpp>

// How records lie in a valid, canonical stream. See docs/format.md.
namespace cairn::detail {

inline constexpr std::byte little_order{'L'};
inline constexpr std::size_t longest_id = 4096;
/// The NUL, the type and the size that follow an id.
inline constexpr std::size_t header_bytes = 6;
/// A count or a length.
inline constexpr std::size_t count_bytes = 4;

/// The size of a bool, a char or a number; 0 for other types.
constexpr std::size_t scalar_width(Type type) {
    constexpr std::array<std::uint8_t, 17> widths{1, 1, 1, 1, 2, 2, 4, 4, 0, 0, 0, 0, 0, 8, 8, 4, 8};
    const auto number = static_cast<std::size_t>(type);
    return number < widths.size() ? widths[number] : 0;
}

constexpr bool is_valid_id(std::string_view id) {
    return id.size() <= longest_id && id.find('\0') == std::string_view::npos;
}

/// Whether a list whose records have different ids, as a struct's do, may be read as a sequence.
enum class MixedIds : std::uint8_t {
    refuse,
    refuse_single, ///< One record with an id is refused too, though a list that was written by hand may be so.
    allow,
};

/// A record's content. A string's bytes leave out its NUL.
struct Value {
    Type type = Type::null;
    Bytes bytes{};
};

/// A record as it is stored.
struct Entry {
    std::string_view id{};
    Type type = Type::null;
    Bytes bytes{};

    [[nodiscard]] const std::byte* start() const { return bytes_of(id).data(); }
    [[nodiscard]] const std::byte* end() const { return bytes.data() + bytes.size(); }
    [[nodiscard]] Value value() const { return {type, type == Type::string ? bytes.first(bytes.size() - 1) : bytes}; }
};

CAIRN_INLINE std::uint32_t load_count(const std::byte* from) { return load_little<std::uint32_t>(from); }

CAIRN_INLINE void store_count(std::byte* to, std::uint64_t count) {
    store_little(to, static_cast<std::uint32_t>(count));
}

CAIRN_INLINE Entry entry_at(const std::byte* start, std::size_t id_size) {
    const std::byte* header = start + id_size;
    return {text_of({start, id_size}), static_cast<Type>(header[1]), {header + header_bytes, load_count(header + 2)}};
}

inline Entry entry_at(const std::byte* start) {
    return entry_at(start, *start == std::byte{0} ? 0 : std::strlen(reinterpret_cast<const char*>(start)));
}

/// The entry that `id` lies in.
CAIRN_INLINE Entry entry_with_id(std::string_view id) { return entry_at(bytes_of(id).data(), id.size()); }

/// Takes the first entry off `entries`.
inline Entry take_entry(Bytes& entries) {
    const Entry entry = entry_at(entries.data());
    entries = {entry.end(), entries.data() + entries.size()};
    return entry;
}

CAIRN_INLINE void copy_bytes(std::byte* to, Bytes from) {
    if (!from.empty()) std::memcpy(to, from.data(), from.size());
}

/// Writes a header, and returns where the value goes.
CAIRN_INLINE std::byte* store_header(std::byte* to, std::string_view id, Type type, std::uint64_t size) {
    copy_bytes(to, bytes_of(id));
    to += id.size();
    to[0] = std::byte{0};
    to[1] = static_cast<std::byte>(type);
    store_count(to + 2, size);
    return to + header_bytes;
}

} // namespace cairn::detail
