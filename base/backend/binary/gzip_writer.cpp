#include "backend/binary/gzip.hpp"

#include <cairn/endian.hpp>

#include "backend/binary/deflate.hpp"
#include "core/text.hpp"
#include "platform/parallel.hpp"

#include <algorithm>

namespace cairn::backend {
namespace {

struct Member {
    explicit Member(std::pmr::memory_resource* memory) : gathered(memory), compressed(memory) {}

    Bytes content;
    detail::Buffer gathered;
    detail::Buffer compressed;
};

/// Points `member` at its share of `parts`, which is copied only if it spans two of them.
void assign(Member& member, std::span<const Bytes> parts, std::size_t offset, std::size_t size) {
    member.content = {};
    member.gathered.truncate(0);
    for (const Bytes part : parts) {
        const Bytes rest = part.subspan(std::min(offset, part.size()));
        offset -= part.size() - rest.size();
        if (member.gathered.size() == 0 && rest.size() >= size) {
            member.content = rest.first(size);
            break;
        }
        if (rest.empty()) continue;
        member.gathered.reserve(size);
        member.gathered.append(rest.first(std::min(rest.size(), size - member.gathered.size())));
        member.content = member.gathered.bytes();
    }
    member.compressed.truncate(0);
    member.compressed.reserve(member_header + deflate_bound(size) + member_trailer);
}

/// Allocates nothing from the caller's memory resource, which need not be safe for threads.
void compress(Member& member, int level) {
    std::byte* start = member.compressed.data();
    const std::size_t size =
        deflate_piece(member.content, {start + member_header, deflate_bound(member.content.size())}, level);
    if (size == 0) return;
    const std::size_t whole = member_header + size + member_trailer;
    member.compressed.extend_within_room(whole);
    std::ranges::copy(bytes_of(member_start), start);
    store_little(start + member_start.size(), static_cast<std::uint32_t>(whole));
    store_little(start + member_header + size, crc32_of(member.content));
    store_little(start + member_header + size + 4, static_cast<std::uint32_t>(member.content.size()));
}

} // namespace

Status write_gzip(std::span<const Bytes> parts, ByteSink& sink, const SaveOptions& options) {
    if (options.level < 0 || options.level > 9) {
        return Error(ErrorCode::invalid,
                     "wanted a compression level from 0 to 9, found " + std::to_string(options.level));
    }
    std::size_t total = 0;
    for (const Bytes part : parts) total += part.size();
    const std::size_t count = std::max<std::size_t>(1, (total + member_content - 1) / member_content);
    const std::size_t workers = platform::worker_count(options.threads, count);

    // Batches bound the memory. Several members a thread keep all threads busy when some compress faster.
    const std::size_t batch_size = std::min(count, workers == 1 ? 1 : workers * 6);
    std::pmr::vector<Member> batch(detail::or_heap(options.memory));
    batch.reserve(batch_size);
    while (batch.size() < batch_size) batch.emplace_back(options.memory);

    for (std::size_t first = 0; first < count; first += batch_size) {
        const std::span<Member> members = std::span(batch).first(std::min(batch_size, count - first));
        std::size_t offset = first * member_content;
        for (Member& member : members) {
            assign(member, parts, offset, std::min(member_content, total - offset));
            offset += member_content;
        }
        platform::run_in_parallel(workers, members.size(),
                                  [&](std::size_t job) { compress(members[job], options.level); });
        for (const Member& member : members) {
            if (member.compressed.size() == 0) return core::out_of_memory("compressing");
            if (Status written = sink.write(member.compressed.bytes()); !written) return written;
        }
    }
    return {};
}

} // namespace cairn::backend
