#include "backend/binary/packed_writer.hpp"

#include "backend/binary/deflate_estimate.hpp"
#include "backend/binary/gzip.hpp"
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

class PartPacker {
public:
    PartPacker(Bytes stream, const Partition& partition, const SaveOptions& options)
        : identity_{static_cast<std::uint32_t>(stream.size()), stream::checksum(stream)}, partition_(partition),
          level_(options.level), workers_(detail::or_heap(options.memory)),
          landmarks_(stream::find_landmarks(stream, partition.starts().subspan(1), detail::or_heap(options.memory))) {
        plan.members = partition.starts().size();
        plan.workers =
            platform::worker_count(options.threads, std::min(plan.members, 1 + stream.size() / member_content));
        for (std::size_t part = 0; part < plan.members; ++part) plan.largest = std::max(plan.largest, bound(part));
        std::size_t largest_run = 0;
        for (const Segment& segment : partition.segments()) {
            if (segment.type) largest_run = std::max(largest_run, segment.bytes.size());
        }
        // A sample misses the short repeats of a level's tiles, and in a small stream the search costs little.
        const bool is_thorough = level_ >= 4 || stream.size() <= member_content;
        const auto search = is_thorough ? PartBuilder::Search::all_skewed : PartBuilder::Search::sampled_repeats;
        workers_.reserve(plan.workers);
        while (workers_.size() < plan.workers)
            workers_.push_back(
                {PartBuilder(plan.largest, level_, search, options.memory), RunFilter(largest_run, options.memory)});
    }

    void pack(std::size_t part, std::size_t worker, MemberCompressor& compressor) {
        const std::span<const Segment> segments = partition_.segments_of(part);
        if (level_ != 0) {
            const std::uint64_t plain_bytes = identity_.length - partition_.run_bytes();
            compressor.offer(build(part, segments, plain_bytes, workers_[worker]));
            const bool has_runs =
                std::ranges::any_of(segments, [](const Segment& each) { return each.type.has_value(); });
            if (!has_runs || !may_deflate_below(segments, compressor.size())) return;
        }
        const std::array unfiltered{Segment{bytes_of_all(segments)}};
        compressor.offer(build(part, unfiltered, identity_.length, workers_[worker]));
    }

    MemberPlan plan;

private:
    struct Worker {
        PartBuilder builder;
        RunFilter filter;
    };

    /// `plain_bytes` is how much of the whole stream is taken to be plain.
    MemberContent build(std::size_t part, std::span<const Segment> segments, std::uint64_t plain_bytes,
                        Worker& worker) const {
        PartBuilder& builder = worker.builder;
        builder.clear();
        add_landmarks(part, builder.script);
        for (const Segment& segment : segments) {
            if (segment.type) {
                worker.filter.add(segment.bytes, *segment.type, builder);
            } else {
                builder.add_plain(segment.bytes);
            }
        }
        const PartHeader header{identity_, static_cast<std::uint32_t>(partition_.starts()[part]),
                                static_cast<std::uint32_t>(bytes_of_all(segments).size())};
        // How much the other parts leave to deflate isn't known yet, so this one stands for them.
        const std::uint64_t plane_bytes = std::uint64_t{builder.deflated_bytes()} * identity_.length / header.size;
        return builder.finish(header, level_for(level_, {plain_bytes, plane_bytes}, identity_.length));
    }

    /// The landmarks of the part's start lead a salvage into it, and those of its end name what the next part holds.
    template <class Visit>
    void for_each_landmark(std::size_t part, Visit visit) const {
        std::size_t next_offset = 0;
        for (std::size_t edge = std::max<std::size_t>(part, 1); edge <= part + 1 && edge < plan.members; ++edge) {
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
    PartPacker packer(stream, partition, options);
    return write_members(packer.plan, std::bind_front(&PartPacker::pack, &packer), sink, options.memory);
}

} // namespace cairn::backend
