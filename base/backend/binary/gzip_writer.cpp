#include "backend/binary/gzip.hpp"

#include <cairn/endian.hpp>

#include "core/text.hpp"
#include "platform/parallel.hpp"

#include <algorithm>

namespace cairn::backend {
namespace {

/// Returns the size of the blocks.
std::size_t store(Bytes bytes, bool is_last, std::byte* to) {
    constexpr std::size_t largest_block = 0xFFFF;
    const std::byte* start = to;
    do {
        const auto size = static_cast<std::uint16_t>(std::min(bytes.size(), largest_block));
        to[0] = is_last && size == bytes.size() ? std::byte{1} : std::byte{0};
        store_little(to + 1, size);
        store_little(to + 3, static_cast<std::uint16_t>(~size));
        to = std::ranges::copy(bytes.first(size), to + stored_block_header).out;
        bytes = bytes.subspan(size);
    } while (!bytes.empty());
    return static_cast<std::size_t>(to - start);
}

/// Fills `member` within its room, or leaves it empty if memory ran out.
void compress(std::span<const Section> sections, Deflater& deflater, detail::Buffer& member) {
    member.truncate(0);
    std::ranges::copy(bytes_of(member_start), member.extend_within_room(member_header));
    std::uint32_t crc = 0;
    std::size_t content_size = 0;
    for (const Section& section : sections) {
        const bool is_last = &section == &sections.back();
        if (section.bytes.empty() && !is_last) continue;
        const std::span<std::byte> room(member.data() + member.size(), member.room() - member_trailer);
        const std::size_t size = section.level == 0 || section.bytes.empty()
                                     ? store(section.bytes, is_last, room.data())
                                     : deflater.deflate(section, is_last, room);
        if (size == 0) {
            member.truncate(0);
            return;
        }
        member.extend_within_room(size);
        crc = crc32_of(section.bytes, crc);
        content_size += section.bytes.size();
    }
    store_little(member.extend_within_room(4), crc);
    store_little(member.extend_within_room(4), static_cast<std::uint32_t>(content_size));
    store_little(member.data() + member_start.size(), static_cast<std::uint32_t>(member.size()));
}

/// Cuts some pieces of memory into members of equal size.
class EqualMembers final : public MemberContents {
public:
    EqualMembers(std::span<const Bytes> parts, int level, const SaveOptions& options)
        : parts_(parts), level_(level), workers_(detail::or_heap(options.memory)) {
        for (const Bytes part : parts) total_ += part.size();
        members = std::max<std::size_t>(1, (total_ + member_content - 1) / member_content);
        workers = platform::worker_count(options.threads, members);
        largest = std::min(total_, member_content);
        while (workers_.size() < workers) {
            workers_.push_back({{}, detail::Buffer(options.memory)});
            if (parts.size() > 1) workers_.back().gathered.reserve(largest);
        }
    }

    std::span<const Section> sections(std::size_t member, std::size_t worker) override {
        const std::size_t offset = member * member_content;
        Worker& own = workers_[worker];
        own.section = {share(offset, std::min(member_content, total_ - offset), own.gathered), level_};
        return {&own.section, 1};
    }

private:
    struct Worker {
        Section section;
        detail::Buffer gathered;
    };

    /// It is copied only if it spans two parts.
    Bytes share(std::size_t offset, std::size_t size, detail::Buffer& gathered) const {
        gathered.truncate(0);
        for (const Bytes part : parts_) {
            const Bytes rest = part.subspan(std::min(offset, part.size()));
            offset -= part.size() - rest.size();
            if (gathered.size() == 0 && rest.size() >= size) return rest.first(size);
            gathered.append(rest.first(std::min(rest.size(), size - gathered.size())));
        }
        return gathered.bytes();
    }

    std::span<const Bytes> parts_;
    int level_;
    std::size_t total_ = 0;
    std::pmr::vector<Worker> workers_;
};

} // namespace

Status check_level(int level) {
    if (level >= 0 && level <= 9) return {};
    return Error(ErrorCode::invalid, "wanted a compression level from 0 to 9, found " + std::to_string(level));
}

Status write_members(MemberContents& contents, ByteSink& sink, std::pmr::memory_resource* memory) {
    // Batches bound the memory. Several members a thread keep all threads busy when some compress faster.
    const std::size_t batch_size = std::min(contents.members, contents.workers == 1 ? 1 : contents.workers * 6);
    // Each section may add a little. Only a few are short.
    const std::size_t room = member_header + deflate_bound(contents.largest) + 1024 + member_trailer;
    std::pmr::vector<detail::Buffer> batch(detail::or_heap(memory));
    while (batch.size() < batch_size) batch.emplace_back(memory).reserve(room);
    std::pmr::vector<Deflater> deflaters(contents.workers, detail::or_heap(memory));

    for (std::size_t first = 0; first < contents.members; first += batch_size) {
        const std::size_t count = std::min(batch_size, contents.members - first);
        platform::run_in_parallel(contents.workers, count, [&](std::size_t job, std::size_t worker) {
            compress(contents.sections(first + job, worker), deflaters[worker], batch[job]);
        });
        for (const detail::Buffer& member : std::span(batch).first(count)) {
            if (member.size() == 0) return core::out_of_memory("compressing");
            if (Status written = sink.write(member.bytes()); !written) return written;
        }
    }
    return {};
}

Status write_gzip(std::span<const Bytes> parts, int level, ByteSink& sink, const SaveOptions& options) {
    EqualMembers contents(parts, level, options);
    return write_members(contents, sink, options.memory);
}

} // namespace cairn::backend
