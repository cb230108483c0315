#include "backend/binary/partition.hpp"

#include "backend/binary/part_format.hpp"
#include "stream/columns/visitor.hpp"
#include "stream/types.hpp"

#include <algorithm>

namespace cairn::backend {
namespace {

/// Fewer values are left to deflate.
constexpr std::size_t shortest_run = 1024;
/// What a part may hold beyond that, such as the headers before a run.
constexpr std::size_t part_range_slack = std::size_t{16} << 10U;

/// Each part takes a couple of hundred bytes of its own. So only a column or a value that is a fair share of the stream
/// is set apart.
constexpr std::size_t smallest_set_apart(std::size_t stream_size) {
    return std::clamp(stream_size / 32, std::size_t{8} << 10U, std::size_t{64} << 10U);
}

} // namespace

class Partition::Cutter final : public detail::ColumnVisitor {
public:
    Cutter(Bytes stream, Partition& partition)
        : stream_(stream), partition_(partition), taken_end_(stream.data()), value_end_(stream.data()) {}

    void cut() {
        value({Type::list, stream_});
        take_plain_bytes(stream_.data() + stream_.size());
    }

private:
    bool value(const detail::Value& value) override {
        if (stream::is_container(value.type)) return ColumnVisitor::value(value);
        const std::size_t closing_nul = value.type == Type::string ? 1 : 0;
        return visit_leaf({value.bytes.data(), value.bytes.size() + closing_nul}, [] {});
    }

    /// A column of strings is of no use without all its pieces, so it counts as one.
    bool column(const detail::Column& values) override {
        if (!stream::is_sized(type_in(values.kind).value_or(Type::null))) return ColumnVisitor::column(values);
        return visit_leaf(values.bytes, [&] {
            is_in_strings_ = true;
            ColumnVisitor::column(values);
            is_in_strings_ = false;
        });
    }

    bool run(detail::RunRole role, Type type, Bytes values) override {
        const bool is_array_head = role == detail::RunRole::counts && values.size() == detail::count_bytes;
        if (is_array_head) return true;
        if (!is_in_strings_) return visit_leaf(values, [&] { take_run(type, values); });
        take_run(type, values);
        return true;
    }

    /// A large leaf takes the headers that lead to it into its first part, and nothing else.
    template <class Visit>
    bool visit_leaf(Bytes leaf, Visit visit) {
        const bool is_large = leaf.size() >= smallest_set_apart(stream_.size());
        if (is_large) end_part_at(value_end_);
        visit();
        value_end_ = leaf.data() + leaf.size();
        if (is_large) end_part_at(value_end_);
        return true;
    }

    void end_part_at(const std::byte* end) {
        take_plain_bytes(end);
        part_size_ = 0;
    }

    void take_run(Type type, Bytes values) {
        const std::size_t width = detail::scalar_width(type);
        if (values.size() < shortest_run * width) return;
        take_plain_bytes(values.data());
        partition_.run_bytes_ += values.size();
        while (!values.empty()) {
            const std::size_t size = std::min({values.size(), longest_run * width, usual_part_range});
            if (part_size_ + size > usual_part_range + part_range_slack) part_size_ = 0;
            take(size, type);
            values = values.subspan(size);
        }
    }

    void take_plain_bytes(const std::byte* end) {
        while (taken_end_ < end) {
            const auto left = static_cast<std::size_t>(end - taken_end_);
            const bool does_all_fit = part_size_ + left <= usual_part_range + part_range_slack;
            if (!does_all_fit && part_size_ >= usual_part_range) {
                part_size_ = 0;
            } else {
                take(does_all_fit ? left : usual_part_range - part_size_, std::nullopt);
            }
        }
    }

    void take(std::size_t size, std::optional<Type> type) {
        if (part_size_ == 0) {
            partition_.starts_.push_back(static_cast<std::size_t>(taken_end_ - stream_.data()));
            partition_.first_segments_.push_back(partition_.segments_.size());
        }
        partition_.segments_.push_back({{taken_end_, size}, type});
        taken_end_ += size;
        part_size_ += size;
    }

    Bytes stream_;
    Partition& partition_;
    /// Where the last segment ends, and where the last leaf does.
    const std::byte* taken_end_;
    const std::byte* value_end_;
    /// 0 makes the next segment start a part.
    std::size_t part_size_ = 0;
    bool is_in_strings_ = false;
};

Partition::Partition(Bytes stream, std::pmr::memory_resource* memory)
    : segments_(memory), starts_(memory), first_segments_(memory) {
    Cutter(stream, *this).cut();
    first_segments_.push_back(segments_.size());
}

std::span<const Segment> Partition::segments_of(std::size_t part) const {
    return std::span(segments_).first(first_segments_[part + 1]).subspan(first_segments_[part]);
}

} // namespace cairn::backend
