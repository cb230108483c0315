#include <cairn/detail/reflect/codecs/times.hpp>

namespace cairn::detail {

ColumnWriter<Ticks, Packing::ticks>::ColumnWriter(const ColumnSite& site)
    : site_(site), nanoseconds_(site.encoder.out.scratch()) {}

bool ColumnWriter<Ticks, Packing::ticks>::measure(const Ticks& ticks) {
    if (records_) return records_->measure(ticks);
    if (const std::optional<std::int64_t> nanoseconds = nanoseconds_of(ticks)) {
        nanoseconds_.push_back(*nanoseconds);
        return true;
    }
    records_.emplace(site_);
    for (const std::int64_t earlier : nanoseconds_) {
        if (!records_->measure(Ticks::of(earlier, {std::nano::num, std::nano::den}))) return false;
    }
    return records_->measure(ticks);
}

ColumnPlan ColumnWriter<Ticks, Packing::ticks>::plan(std::size_t count) {
    if (!records_) return FixedBuilder<std::int64_t>::plan(count);
    ColumnPlan packed = records_->plan(count);
    packed.needs_repacking = true; // The columns around it took all its values to have one shape.
    return packed;
}

ColumnKind ColumnWriter<Ticks, Packing::ticks>::kind() const {
    return records_ ? records_->kind() : FixedBuilder<std::int64_t>::kind();
}

std::byte* ColumnWriter<Ticks, Packing::ticks>::place(std::byte* to, std::size_t count) {
    if (records_) return records_->place(to, count);
    FixedBuilder<std::int64_t> column;
    std::byte* end = column.place(to, count);
    column.write_run(nanoseconds_, 0);
    return end;
}

} // namespace cairn::detail
