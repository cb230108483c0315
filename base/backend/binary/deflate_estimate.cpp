#include "backend/binary/deflate_estimate.hpp"

#include <cairn/endian.hpp>

#include "backend/binary/entropy.hpp"

#include <algorithm>
#include <bit>
#include <utility>

namespace cairn::backend {
namespace {

/// How far back deflate looks, and the shortest and the longest match that a quick level takes.
constexpr std::size_t reach = 32768;
constexpr std::size_t shortest_match = 4;
constexpr std::size_t longest_match = 258;

/// Parses some windows as a greedy LZ77 would, and adds up what that would write.
class Estimator {
public:
    explicit Estimator(Bytes bytes) : bytes_(bytes) {}

    /// Windows come in order. Before each, only every fourth position is noted, in step with `start`.
    void add_window(std::size_t start, std::size_t size) {
        const std::size_t history = std::min(start - std::min(start, noted_end_), reach);
        for (std::size_t at = start - history / shortest_match * shortest_match; at < start; at += shortest_match)
            slot_for(at) = static_cast<std::uint32_t>(at);
        std::size_t at = start;
        while (at < start + size && at + shortest_match <= bytes_.size()) at += take_token(at);
        covered_ += at - start;
        noted_end_ = at;
    }

    [[nodiscard]] std::uint64_t deflated_size() const {
        const std::uint64_t bits = information_in(literals_) / one_bit + match_bits_;
        return covered_ != 0 ? bits * bytes_.size() / covered_ / 8 : bytes_.size();
    }

private:
    std::uint32_t& slot_for(std::size_t at) {
        return last_seen_[load_little<std::uint32_t>(bytes_.data() + at) * 0x9E3779B1 >> (32 - table_bits)];
    }

    /// Returns how many bytes it stands for.
    std::size_t take_token(std::size_t at) {
        const std::size_t earlier = std::exchange(slot_for(at), static_cast<std::uint32_t>(at));
        const bool is_in_reach = earlier < at && at - earlier <= reach;
        const std::size_t most = is_in_reach ? std::min(longest_match, bytes_.size() - at) : 0;
        std::size_t length = 0;
        while (length < most && bytes_[earlier + length] == bytes_[at + length]) ++length;
        if (length < shortest_match) {
            ++literals_[static_cast<std::size_t>(bytes_[at])];
            return 1;
        }
        constexpr std::size_t code_bits = 4;
        match_bits_ += code_bits + static_cast<std::size_t>(std::bit_width(at - earlier));
        return length;
    }

    static constexpr unsigned table_bits = 13;

    Bytes bytes_;
    std::array<std::uint32_t, std::size_t{1} << table_bits> last_seen_{};
    std::size_t noted_end_ = 0;
    Histogram literals_{};
    std::size_t match_bits_ = 0;
    std::size_t covered_ = 0;
};

} // namespace

bool may_deflate_below(std::span<const Segment> segments, std::size_t size) {
    const Bytes bytes = bytes_of_all(segments);
    // At its best, deflate takes about a thousandth.
    if (size < bytes.size() / 1000) return false;

    // One run is much the same throughout, but many may all differ.
    const std::size_t windows = std::min<std::size_t>((segments.size() + 1) / 2, 16);
    const std::size_t window_size = largest_histogram / windows;
    Estimator estimator(bytes);
    for (std::size_t window = 0; window < windows; ++window) {
        const std::byte* middle =
            &bytes[static_cast<std::size_t>(std::uint64_t{bytes.size()} * (2 * window + 1) / (2 * windows))];
        while (segments.size() > 1 && segments[1].bytes.data() <= middle) segments = segments.subspan(1);
        // A window starts at a value of its run.
        const auto into_segment = static_cast<std::size_t>(middle - segments[0].bytes.data());
        estimator.add_window(static_cast<std::size_t>(middle - bytes.data()) - into_segment % 8, window_size);
    }
    return estimator.deflated_size() * 10 < std::uint64_t{size} * 9;
}

} // namespace cairn::backend
