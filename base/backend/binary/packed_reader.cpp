#include "backend/binary/packed_reader.hpp"

#include "backend/binary/frame.hpp"
#include "backend/binary/gzip.hpp"
#include "backend/binary/part_reader.hpp"
#include "platform/parallel.hpp"
#include "stream/checksum.hpp"

#include <algorithm>

namespace cairn::backend {
namespace {

struct Part {
    PartHeader header;
    /// The part itself, or the gzip member that holds it.
    Bytes bytes;
    /// Of its range, once that is unpacked.
    std::optional<std::uint32_t> checksum{};
};

enum class Wrapping : std::uint8_t { none, gzip };

/// Parts that follow one another without a gap, from the start of one stream.
class Parts {
public:
    Parts(Wrapping wrapping, const LoadOptions& options)
        : wrapping_(wrapping), options_(options), parts_(detail::or_heap(options.memory)) {}

    /// False unless it is the part that comes next, and keeps within the limit on them all.
    bool add(const PartHeader& header, Bytes bytes) {
        if (header.start != size_ || (!parts_.empty() && header.stream != identity())) return false;
        content_bytes_ += header.part_size();
        if (content_bytes_ > largest_content(header.stream.length)) return false;
        parts_.push_back({header, bytes});
        size_ += header.size;
        own_bytes_ += bytes.size();
        largest_part_ = std::max(largest_part_, header.part_size());
        largest_range_ = std::max<std::size_t>(largest_range_, header.size);
        return true;
    }

    /// How much of the stream they hold.
    [[nodiscard]] std::size_t size() const { return size_; }
    [[nodiscard]] bool are_all() const { return !parts_.empty() && size_ == identity().length; }

    Result<detail::Buffer> unpack() {
        // A few bytes can claim a whole range. Where the parts claim far more than they take, they are first unpacked
        // on the side, so that a false claim gets no memory.
        constexpr std::uint64_t trusted_ratio = 64;
        if (size_ > largest_part_range && size_ > own_bytes_ * trusted_ratio) {
            if (const Status proven = unpack_into(nullptr); !proven) return proven.error();
        }
        detail::Buffer stream(options_.memory);
        stream.reserve(size_);
        if (const Status unpacked = unpack_into(stream.extend(size_)); !unpacked) return unpacked.error();
        return stream;
    }

private:
    [[nodiscard]] StreamIdentity identity() const { return parts_.front().header.stream; }

    /// Without a stream, each range is unpacked on the side and then dropped.
    Status unpack_into(std::byte* stream) {
        const std::size_t workers =
            platform::worker_count(options_.threads, std::min(parts_.size(), 1 + size_ / member_content));
        const std::size_t room_to_inflate = wrapping_ == Wrapping::gzip ? largest_part_ : 0;
        const std::size_t room = room_to_inflate + (stream == nullptr ? largest_range_ : 0);
        detail::Buffer scratch(options_.memory);
        scratch.reserve(workers * room);

        platform::run_in_parallel(workers, parts_.size(), [&](std::size_t job, std::size_t worker) {
            Part& part = parts_[job];
            std::byte* own = scratch.data() + worker * room;
            std::byte* range = stream != nullptr ? stream + part.header.start : own + room_to_inflate;
            part.checksum = unpack_one(part, own, range);
        });
        return check();
    }

    /// Returns the range's checksum.
    std::optional<std::uint32_t> unpack_one(const Part& part, std::byte* room_to_inflate, std::byte* range) const {
        Bytes content = part.bytes;
        if (wrapping_ == Wrapping::gzip) {
            const std::span<std::byte> inflated(room_to_inflate, part.header.part_size());
            if (!inflate_member(part.bytes, inflated) || PartHeader::read(inflated) != part.header) return std::nullopt;
            content = inflated;
        }
        if (!unpack_part(part.header, content, range)) return std::nullopt;
        return stream::checksum({range, part.header.size});
    }

    [[nodiscard]] Status check() const {
        std::uint32_t checksum = stream::checksum_of_nothing;
        for (const Part& part : parts_) {
            if (!part.checksum) {
                return Error(ErrorCode::damaged, "the part that holds the next " + std::to_string(part.header.size) +
                                                     " bytes of the stream is malformed")
                    .with_offset(part.header.start);
            }
            checksum = stream::checksum_of_both(checksum, *part.checksum, part.header.size);
        }
        if (checksum != identity().checksum) return wrong_checksum(identity().checksum, checksum);
        return {};
    }

    Wrapping wrapping_;
    const LoadOptions& options_;
    std::pmr::vector<Part> parts_;
    std::size_t size_ = 0;
    /// What they take in the file, and once inflated.
    std::uint64_t own_bytes_ = 0;
    std::uint64_t content_bytes_ = 0;
    std::size_t largest_part_ = 0;
    std::size_t largest_range_ = 0;
};

Error bad_header(Bytes part) {
    const bool is_cut_short = part.size() < PartHeader::bytes;
    return {ErrorCode::damaged, is_cut_short ? "is cut short in a part's header" : "a part's header is malformed"};
}

} // namespace

std::optional<PartHeader> header_in_member(Bytes member) {
    return PartHeader::read(member.subspan(std::min(member.size(), member_header + stored_block_header)));
}

std::optional<detail::Buffer> unpack_members(Bytes file, const LoadOptions& options) {
    Parts parts(Wrapping::gzip, options);
    while (!file.empty()) {
        const std::optional<std::size_t> size = hinted_size(file);
        if (!size) return std::nullopt;
        const Bytes member = file.first(*size);
        file = file.subspan(*size);
        const std::optional<PartHeader> header = header_in_member(member);
        if (!header || header->part_size() > *size * stream::best_deflate_ratio) return std::nullopt;
        if (!parts.add(*header, member)) return std::nullopt;
    }
    if (!parts.are_all() || parts.size() > stream::largest_stream(options.limits)) return std::nullopt;
    Result<detail::Buffer> stream = parts.unpack();
    if (!stream) return std::nullopt;
    return std::move(*stream);
}

Result<std::uint64_t> largest_packed_content(Bytes start, const Limits& limits) {
    const std::optional<PartHeader> header = PartHeader::read(start);
    if (!header) return bad_header(start);
    if (header->stream.length > stream::largest_stream(limits)) return stream::too_large(limits);
    return largest_content(header->stream.length);
}

Result<detail::Buffer> unpack_content(Bytes content, const LoadOptions& options) {
    const Result<std::uint64_t> largest = largest_packed_content(content, options.limits);
    if (!largest) return largest.error();
    if (content.size() > *largest) return Error(ErrorCode::damaged, "is far too long for the stream that it holds");

    Parts parts(Wrapping::none, options);
    while (!parts.are_all()) {
        const auto damaged = [&](const char* cause) {
            return Error(ErrorCode::damaged, cause).with_offset(parts.size());
        };
        if (content.empty()) return damaged("is cut short: the rest of the stream is missing");
        const std::optional<PartHeader> header = PartHeader::read(content);
        if (!header) return bad_header(content).with_offset(parts.size());
        if (header->part_size() > content.size()) return damaged("is cut short in a part");
        if (!parts.add(*header, content.first(header->part_size())))
            return damaged("a part is missing, is out of order, or belongs to another file");
        content = content.subspan(header->part_size());
    }
    if (!content.empty()) return Error(ErrorCode::damaged, "trailing bytes follow the last part");
    return parts.unpack();
}

} // namespace cairn::backend
