#include "backend/binary/packed_writer.hpp"

#include "backend/binary/run_filter.hpp"
#include "platform/parallel.hpp"
#include "stream/checksum.hpp"
#include "stream/columns/landmarks.hpp"

#include <algorithm>

namespace cairn::backend {
namespace {

/// A landmark's offset, position and size.
constexpr std::size_t landmark_overhead = 10;
/// A plain segment's mark and size.
constexpr std::size_t plain_overhead = 5;

class PackedMembers final : public MemberContents {
public:
    PackedMembers(Bytes stream, const Partition& partition, const SaveOptions& options)
        : identity_{static_cast<std::uint32_t>(stream.size()), stream::checksum(stream)}, partition_(partition),
          level_(options.level), workers_(detail::or_heap(options.memory)),
          landmarks_(stream::find_landmarks(stream, partition.starts().subspan(1), detail::or_heap(options.memory))) {
        members = partition.starts().size();
        workers = platform::worker_count(options.threads, std::min(members, 1 + stream.size() / member_content));
        std::size_t largest_run = 0;
        for (std::size_t part = 0; part < members; ++part) {
            largest = std::max(largest, bound(part));
            for (const Segment& segment : partition.segments_of(part)) {
                if (segment.type) largest_run = std::max(largest_run, segment.bytes.size());
            }
        }
        workers_.reserve(workers);
        while (workers_.size() < workers)
            workers_.push_back({PartBuilder(largest, level_, options.memory), RunFilter(largest_run, options.memory)});
    }

    std::span<const Section> sections(std::size_t member, std::size_t worker) override {
        auto& [part, filter] = workers_[worker];
        part.clear();
        add_landmarks(member, part.script);
        PartHeader header{identity_, static_cast<std::uint32_t>(partition_.starts()[member])};
        for (const Segment& segment : partition_.segments_of(member)) {
            const auto size = static_cast<std::uint32_t>(segment.bytes.size());
            header.size += size;
            if (segment.type) {
                filter.add(segment.bytes, *segment.type, part);
            } else {
                append_number(part.script, plain_segment);
                append_number(part.script, size);
                part.script.append(segment.bytes);
            }
        }
        // How much the other parts leave to deflate isn't known yet, so this one stands for them.
        const std::uint64_t all_planes = std::uint64_t{part.deflated_bytes()} * identity_.length / header.size;
        return part.finish(header, level_for(all_planes), level_for(identity_.length - partition_.run_bytes()));
    }

private:
    struct Worker {
        PartBuilder part;
        RunFilter filter;
    };

    [[nodiscard]] int level_for(std::uint64_t bytes) const {
        return bytes <= little_to_deflate ? thorough_level(level_) : level_;
    }

    /// Those of the part's start lead a salvage into it, and those of its end name what the next part holds.
    template <class Visit>
    void for_each_landmark(std::size_t part, Visit visit) const {
        std::size_t next_offset = 0;
        for (std::size_t edge = std::max<std::size_t>(part, 1); edge <= part + 1 && edge < members; ++edge) {
            for (const stream::Landmark& landmark : landmarks_[edge - 1]) {
                if (landmark.offset < next_offset) continue;
                visit(landmark);
                next_offset = landmark.offset + 1;
            }
        }
    }

    void add_landmarks(std::size_t part, detail::Buffer& script) const {
        std::uint16_t count = 0;
        for_each_landmark(part, [&](const stream::Landmark& /*landmark*/) { ++count; });
        append_number(script, count);
        for_each_landmark(part, [&](const stream::Landmark& landmark) {
            append_number(script, landmark.offset);
            append_number(script, landmark.position);
            append_number(script, static_cast<std::uint16_t>(landmark.header.size()));
            script.append(landmark.header);
        });
    }

    [[nodiscard]] std::size_t bound(std::size_t part) const {
        std::size_t size = PartHeader::bytes + sizeof(std::uint16_t);
        for_each_landmark(part, [&](const stream::Landmark& each) { size += landmark_overhead + each.header.size(); });
        for (const Segment& segment : partition_.segments_of(part))
            size += segment.type ? RunFilter::bound(segment.bytes.size()) : plain_overhead + segment.bytes.size();
        return size;
    }

    StreamIdentity identity_;
    const Partition& partition_;
    int level_;
    std::pmr::vector<Worker> workers_;
    /// For the start of each part but the first.
    std::pmr::vector<stream::Landmarks> landmarks_;
};

} // namespace

Status write_packed(Bytes stream, const Partition& partition, ByteSink& sink, const SaveOptions& options) {
    PackedMembers contents(stream, partition, options);
    return write_members(contents, sink, options.memory);
}

} // namespace cairn::backend
