#include "backend/binary/gzip.hpp"

#include <cairn/endian.hpp>

#include "backend/binary/huffman_block.hpp"
#include "core/error.hpp"
#include "platform/parallel.hpp"

#include <algorithm>

namespace cairn::backend {
namespace {

/// Writes deflate's stored blocks, and returns their size.
std::size_t store(Bytes bytes, bool is_last, std::byte* to) {
    const std::byte* start = to;
    do {
        const auto size = static_cast<std::uint16_t>(std::min(bytes.size(), largest_stored_block));
        to[0] = is_last && size == bytes.size() ? std::byte{1} : std::byte{0};
        store_little(to + 1, size);
        store_little(to + 3, static_cast<std::uint16_t>(~size));
        to = std::ranges::copy(bytes.first(size), to + stored_block_header).out;
        bytes = bytes.subspan(size);
    } while (!bytes.empty());
    return static_cast<std::size_t>(to - start);
}

/// A Huffman block that gains nothing is stored instead, so that a member keeps within its room.
std::size_t write_section(const Section& section, std::byte* to) {
    if (section.coding == Section::Coding::huffman) {
        const std::size_t coded = write_huffman_block(section.bytes, to);
        if (coded < section.bytes.size()) return coded;
    }
    return store(section.bytes, false, to);
}

/// Fills `member` within its room, or leaves it empty if memory ran out.
void compress(const MemberContent& content, stream::Deflater& deflater, detail::Buffer& member) {
    member.truncate(0);
    std::ranges::copy(bytes_of(member_start), member.extend_within_room(member_header));
    const auto room = [&] { return std::span(member.data() + member.size(), member.room() - member_trailer); };
    std::uint32_t crc = 0;
    std::size_t content_size = content.deflated.size();
    for (const Section& section : content.sections) {
        member.extend_within_room(write_section(section, room().data()));
        crc = stream::crc32_of(section.bytes, crc);
        content_size += section.bytes.size();
    }
    const bool is_stored = content.level == 0 || content.deflated.empty();
    const std::size_t size = is_stored ? store(content.deflated, true, room().data())
                                       : deflater.deflate(content.deflated, content.level, room());
    if (size == 0) {
        member.truncate(0);
        return;
    }
    member.extend_within_room(size);
    store_little(member.extend_within_room(4), stream::crc32_of(content.deflated, crc));
    store_little(member.extend_within_room(4), static_cast<std::uint32_t>(content_size));
    store_little(member.data() + member_start.size(), static_cast<std::uint32_t>(member.size()));
}

/// The `size` bytes from `offset` of the joined parts. They are copied only if they span two.
Bytes share_of(std::span<const Bytes> parts, std::size_t offset, std::size_t size, detail::Buffer& gathered) {
    gathered.truncate(0);
    for (const Bytes part : parts) {
        const Bytes rest = part.subspan(std::min(offset, part.size()));
        offset -= part.size() - rest.size();
        if (gathered.size() == 0 && rest.size() >= size) return rest.first(size);
        gathered.append(rest.first(std::min(rest.size(), size - gathered.size())));
    }
    return gathered.bytes();
}

std::pmr::vector<detail::Buffer> make_buffers(std::size_t count, std::size_t room, std::pmr::memory_resource* memory) {
    std::pmr::vector<detail::Buffer> buffers(detail::or_heap(memory));
    buffers.reserve(count);
    while (buffers.size() < count) buffers.emplace_back(memory).reserve(room);
    return buffers;
}

} // namespace

Status check_level(int level) {
    if (level >= 0 && level <= 9) return {};
    return Error(ErrorCode::invalid, "wanted a compression level from 0 to 9, found " + std::to_string(level));
}

MemberCompressor::MemberCompressor(std::size_t largest, std::pmr::memory_resource* memory)
    : best_(memory), latest_(memory) {
    best_.reserve(room_for(largest));
    latest_.reserve(room_for(largest));
}

std::size_t MemberCompressor::room_for(std::size_t largest) {
    return member_header + huffman_block_bound(largest) + member_trailer;
}

void MemberCompressor::offer(const MemberContent& content) {
    detail::Buffer& target = best_.size() == 0 ? best_ : latest_;
    compress(content, deflater_, target);
    if (target.size() == 0) has_failed_ = true;
    if (target.size() < best_.size()) std::swap(best_, latest_);
}

void MemberCompressor::hand_over(detail::Buffer& member) {
    std::swap(best_, member);
    best_.truncate(0);
    if (has_failed_) member.truncate(0);
}

Status write_members(const MemberPlan& plan, const MemberSource& source, ByteSink& sink,
                     std::pmr::memory_resource* memory) {
    // Batches bound the memory. Several members a thread keep all threads busy when some compress faster.
    const std::size_t batch_size = std::min(plan.members, plan.workers == 1 ? 1 : plan.workers * 6);
    std::pmr::vector<detail::Buffer> batch = make_buffers(batch_size, MemberCompressor::room_for(plan.largest), memory);
    std::pmr::vector<MemberCompressor> compressors(detail::or_heap(memory));
    compressors.reserve(plan.workers);
    while (compressors.size() < plan.workers) compressors.emplace_back(plan.largest, memory);

    for (std::size_t first = 0; first < plan.members; first += batch_size) {
        const std::size_t count = std::min(batch_size, plan.members - first);
        platform::run_in_parallel(plan.workers, count, [&](std::size_t job, std::size_t worker) {
            source(first + job, worker, compressors[worker]);
            compressors[worker].hand_over(batch[job]);
        });
        for (const detail::Buffer& member : std::span(batch).first(count)) {
            if (member.size() == 0) return core::out_of_memory("compressing");
            if (Status written = sink.write(member.bytes()); !written) return written;
        }
    }
    return {};
}

Status write_gzip(std::span<const Bytes> parts, int level, ByteSink& sink, const SaveOptions& options) {
    std::size_t total = 0;
    for (const Bytes part : parts) total += part.size();
    const std::size_t members = std::max<std::size_t>(1, (total + member_content - 1) / member_content);
    const MemberPlan plan{members, platform::worker_count(options.threads, members), std::min(total, member_content)};
    std::pmr::vector<detail::Buffer> gathered =
        make_buffers(plan.workers, parts.size() > 1 ? plan.largest : 0, options.memory);
    const auto offer = [&](std::size_t member, std::size_t worker, MemberCompressor& compressor) {
        const std::size_t offset = member * member_content;
        const Bytes content = share_of(parts, offset, std::min(member_content, total - offset), gathered[worker]);
        compressor.offer({.deflated = content, .level = level});
    };
    return write_members(plan, offer, sink, options.memory);
}

} // namespace cairn::backend
