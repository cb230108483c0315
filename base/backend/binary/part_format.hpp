#pragma once

#include <cairn/detail/buffer.hpp>
#include <cairn/endian.hpp>

#include <optional>

// The layout of a packed file's parts. See docs/format.md.
namespace cairn::backend {

inline constexpr std::string_view part_magic = "CAIRN\2P";

/// The most bytes of the stream that one part may hold, and the most that it may take itself.
inline constexpr std::size_t largest_part_range = std::size_t{1} << 20;
inline constexpr std::size_t largest_part = std::size_t{2} << 20;
/// The most that all the parts of a stream may take.
constexpr std::uint64_t largest_content(std::uint64_t stream_size) { return stream_size * 2 + largest_part; }

inline constexpr std::size_t longest_run = 65536;
inline constexpr std::size_t largest_code_table = 2048;

/// Stands where a run has the width of its values.
inline constexpr std::uint8_t plain_segment = 0;

/// How a run's values were made narrow.
enum class Transform : std::uint8_t { offset, difference, codes };

/// Is added to a plane's number of bits if the plane lies in the deflated area.
inline constexpr std::uint8_t in_deflated_area = 0x80;

/// What tells the parts of one stream from those of another.
struct StreamIdentity {
    std::uint32_t length = 0;
    std::uint32_t checksum = 0;

    friend auto operator<=>(const StreamIdentity&, const StreamIdentity&) = default;
};

struct PartHeader {
    static constexpr std::size_t bytes = part_magic.size() + 7 * sizeof(std::uint32_t);

    StreamIdentity stream{};
    /// The range of the stream.
    std::uint32_t start = 0;
    std::uint32_t size = 0;
    /// The sizes of the three areas that follow the header.
    std::uint32_t stored_bytes = 0;
    std::uint32_t deflated_bytes = 0;
    std::uint32_t script_bytes = 0;

    /// Nothing unless `part` starts with a header that keeps to the limits above.
    static std::optional<PartHeader> read(Bytes part);
    [[nodiscard]] std::array<std::byte, bytes> written() const;

    [[nodiscard]] std::size_t part_size() const { return bytes + stored_bytes + deflated_bytes + script_bytes; }
    friend bool operator==(const PartHeader&, const PartHeader&) = default;
};

inline bool is_packed(Bytes start) { return text_of(start).starts_with(part_magic); }

/// Takes bytes off the front of an area. Past its end it gives zeros and empty spans, and is no longer sound.
class AreaReader {
public:
    explicit AreaReader(Bytes area) : rest_(area) {}

    Bytes take(std::size_t size) {
        if (size > rest_.size()) {
            is_sound_ = false;
            return {};
        }
        return std::exchange(rest_, rest_.subspan(size)).first(size);
    }
    template <class T>
    T number() {
        const Bytes taken = take(sizeof(T));
        return taken.empty() ? T{} : load_little<T>(taken.data());
    }

    [[nodiscard]] bool is_sound() const { return is_sound_; }
    [[nodiscard]] bool is_used_up() const { return is_sound_ && rest_.empty(); }

private:
    Bytes rest_;
    bool is_sound_ = true;
};

template <class T>
void append_number(detail::Buffer& area, T number) {
    store_little(area.extend(sizeof number), number);
}

} // namespace cairn::backend
