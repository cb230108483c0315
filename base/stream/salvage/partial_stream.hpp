#pragma once

#include <cairn/detail/buffer.hpp>

#include "stream/columns/landmarks.hpp"

#include <map>

namespace cairn::stream {

/// Bytes of a stream, whether or not they are known.
struct Range {
    std::uint64_t offset = 0;
    std::uint64_t size = 0;

    [[nodiscard]] std::uint64_t end() const { return offset + size; }
    /// `count` is at most `size`.
    [[nodiscard]] Range after(std::uint64_t count) const { return {offset + count, size - count}; }
};

/// A record, a field or a branch whose header is known.
struct Child {
    /// How many siblings come before it.
    std::uint64_t position = 0;
    std::string_view id{};
    /// Or a column's kind.
    Type type = Type::null;
    /// Of a branch's elements.
    std::uint64_t count = 0;
    Range content{};
    /// The content's first bytes, as far as they are known.
    Bytes opening{};
    /// How many siblings just before it are missing, and why.
    std::uint64_t missing_before = 0;
    std::string_view gap{};
};

struct Children {
    std::vector<Child> found{};
    /// Why any later ones are missing; empty if the last was reached.
    std::string_view gap{};
};

/// Reads the header at the start of some known bytes, unless they end first. The content's offset counts from there.
using HeaderReader = std::optional<Child> (*)(Bytes known);
/// For a record or a field.
std::optional<Child> read_entry_header(Bytes known);

inline constexpr std::string_view breaks_the_format = "its bytes break the format";

/// A stream with holes. It takes memory only for the bytes that are known, and trusts none of their sizes.
class PartialStream {
public:
    PartialStream(std::uint64_t size, std::pmr::memory_resource* memory) : size_(size), known_(memory) {}

    /// Adds bytes that are proven intact, in ascending order. Any that overlap earlier ones are ignored.
    void add(std::uint64_t offset, Bytes bytes);
    void add(const Landmark& landmark);

    [[nodiscard]] std::uint64_t size() const { return size_; }
    [[nodiscard]] std::uint64_t known_bytes() const { return known_.size(); }

    /// Nothing unless all of it is known.
    [[nodiscard]] std::optional<Bytes> bytes(Range range) const;
    /// As much of it as is known from its start, be it only from a landmark.
    [[nodiscard]] Bytes opening(Range range) const;
    /// Why `range` is of no use: the first hole in it, or else `breaks_the_format`.
    [[nodiscard]] std::string_view fault_in(Range range) const;

    /// Those that fill `range`. Past a header that is lost, it goes on from the next landmark.
    [[nodiscard]] Children children(Range range, HeaderReader read_header = read_entry_header) const;

private:
    struct Stretch {
        Range range;
        std::size_t start_in_known;
    };
    struct KeptLandmark {
        std::uint32_t position;
        std::string header;
    };

    [[nodiscard]] std::uint64_t known_end() const { return stretches_.empty() ? 0 : stretches_.back().range.end(); }
    /// The first that ends after `offset`.
    [[nodiscard]] std::vector<Stretch>::const_iterator stretch_at(std::uint64_t offset) const;
    [[nodiscard]] Bytes known_start(Range range) const;
    [[nodiscard]] std::optional<Child> child_at(Range rest, HeaderReader read_header) const;
    /// The first landmark past the start of `rest` that is at its level and has a position.
    [[nodiscard]] std::optional<Landmark> landmark_to_resume_at(Range rest, HeaderReader read_header) const;

    std::uint64_t size_;
    detail::Buffer known_;
    std::vector<Stretch> stretches_;
    std::map<std::uint64_t, KeptLandmark> landmarks_;
    /// The text for each hole that was asked about, by its start.
    mutable std::map<std::uint64_t, std::string> holes_;
};

} // namespace cairn::stream
