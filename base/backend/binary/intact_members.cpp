#include "backend/binary/intact_members.hpp"

#include "backend/binary/gzip.hpp"
#include "backend/binary/part_format.hpp"
#include "core/error.hpp"
#include "core/scope_exit.hpp"
#include "stream/deflate/zlib_stream.hpp"
#include "stream/types.hpp"

#include <bit>

namespace cairn::backend {
namespace {

class MemberFinder {
public:
    MemberFinder(Bytes file, const LoadOptions& options)
        : file_(file), options_(options), inflated_(options.memory),
          largest_content_(largest_content(stream::largest_stream(options.limits))) {}

    Result<std::optional<IntactMember>> find_first() {
        find_ours(1);
        if (!status_) return status_.error();
        return found_.empty() ? std::nullopt : std::optional(std::move(found_.front()));
    }

    Result<std::vector<IntactMember>> find() {
        find_ours(SIZE_MAX);
        if (found_.empty() && status_) {
            if (const std::optional<std::size_t> end = inflate_from(0, stream::gzip_window, largest_content_))
                keep(0, *end);
        }
        if (!status_) return status_.error();
        return std::move(found_);
    }

private:
    void find_ours(std::size_t most) {
        // Each false start may be read far, so a file full of them could take quadratic time.
        const std::uint64_t most_reading = std::uint64_t{file_.size()} * 4 + 4 * largest_part;
        for (std::size_t start = 0;
             start < file_.size() && bytes_read_ <= most_reading && status_ && found_.size() < most;) {
            start = take_our_member(start) ? found_.back().end : text_of(file_).find(member_start, start + 1);
        }
    }

    /// The header is passed over unread, as the content doesn't depend on it.
    bool take_our_member(std::size_t start) {
        if (file_.size() - start < member_header) return false;
        const std::optional<std::size_t> end = inflate_from(start + member_header, -MAX_WBITS, largest_part);
        if (!end || file_.size() - *end < sizeof(std::uint32_t) || inflated_.size() == 0) return false;
        // Damage to the content changes about half the bits of its CRC. One wrong bit lies in the stored CRC itself.
        const int wrong_bits =
            std::popcount(stream::crc32_of(inflated_.bytes()) ^ load_little<std::uint32_t>(&file_[*end]));
        if (wrong_bits > 1) return false;
        keep(start, std::min(*end + member_trailer, file_.size()));
        return true;
    }

    /// Returns where the compressed data ends, if it is sound and holds no more than `largest`.
    std::optional<std::size_t> inflate_from(std::size_t start, int window, std::uint64_t largest) {
        z_stream stream{};
        int result = inflateInit2(&stream, window);
        const core::ScopeExit end([&] { inflateEnd(&stream); });
        Bytes input = file_.subspan(start);
        inflated_.truncate(0);
        while (result == Z_OK && inflated_.size() <= largest) {
            constexpr std::size_t step = 65536;
            std::span<std::byte> room(inflated_.extend(step), step);
            result = stream::run_zlib(inflate, stream, Z_NO_FLUSH, input, room);
            inflated_.truncate(inflated_.size() - room.size());
        }
        if (result == Z_MEM_ERROR) status_ = core::out_of_memory("inflating");
        const std::size_t stop = file_.size() - input.size();
        bytes_read_ += stop - start;
        if (result != Z_STREAM_END || inflated_.size() > largest) return std::nullopt;
        return stop;
    }

    void keep(std::size_t start, std::size_t end) {
        found_.push_back({start, end, detail::Buffer(options_.memory)});
        found_.back().content.reserve(inflated_.size());
        found_.back().content.append(inflated_.bytes());
        bytes_kept_ += inflated_.size();
        if (bytes_kept_ > largest_content_) status_ = stream::too_large(options_.limits);
    }

    Bytes file_;
    const LoadOptions& options_;
    detail::Buffer inflated_;
    std::uint64_t largest_content_;
    std::vector<IntactMember> found_;
    std::uint64_t bytes_read_ = 0;
    std::uint64_t bytes_kept_ = 0;
    Status status_;
};

} // namespace

Result<std::vector<IntactMember>> find_intact_members(Bytes file, const LoadOptions& options) {
    return MemberFinder(file, options).find();
}

Result<std::optional<IntactMember>> find_first_intact_member(Bytes file, const LoadOptions& options) {
    return MemberFinder(file, options).find_first();
}

} // namespace cairn::backend
