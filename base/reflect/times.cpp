#include <cairn/detail/reflect/codecs/times.hpp>

#include "stream/time_text.hpp"

namespace cairn::detail {

void write_time(Encoder& encoder, std::string_view id, const Ticks& ticks) {
    const std::optional<std::int64_t> nanoseconds =
        encoder.encoding.is_for_json() ? nanoseconds_of(ticks) : std::nullopt;
    if (nanoseconds) {
        encoder.out.string(id, stream::nanoseconds_text(*nanoseconds));
    } else {
        write_ticks(encoder.out, id, ticks);
    }
}

void write_time(Encoder& encoder, std::string_view id, Seconds seconds) {
    if (encoder.encoding.is_for_json()) {
        encoder.out.string(id, stream::seconds_text(seconds.count));
    } else {
        encoder.out.scalar(id, seconds.count);
    }
}

ColumnWriter<Ticks, Packing::time>::ColumnWriter(const ColumnSite& site)
    : site_(site), nanoseconds_(site.encoder.out.scratch()) {
    if (site.encoder.encoding.is_for_json()) records_.emplace(site);
}

bool ColumnWriter<Ticks, Packing::time>::measure(const Ticks& ticks) {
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

ColumnPlan ColumnWriter<Ticks, Packing::time>::plan(std::size_t count) {
    if (!records_) return FixedBuilder<std::int64_t>::plan(count);
    ColumnPlan packed = records_->plan(count);
    packed.needs_repacking = true; // The columns around it took all its values to have one shape.
    return packed;
}

ColumnKind ColumnWriter<Ticks, Packing::time>::kind() const {
    return records_ ? records_->kind() : FixedBuilder<std::int64_t>::kind();
}

std::byte* ColumnWriter<Ticks, Packing::time>::place(std::byte* to, std::size_t count) {
    if (records_) return records_->place(to, count);
    FixedBuilder<std::int64_t> column;
    std::byte* end = column.place(to, count);
    column.write_run(nanoseconds_, 0);
    return end;
}

ColumnWriter<Seconds, Packing::time>::ColumnWriter(const ColumnSite& site) {
    if (site.encoder.encoding.is_for_json()) records_.emplace(site);
}

ColumnPlan ColumnWriter<Seconds, Packing::time>::plan(std::size_t count) {
    return records_ ? records_->plan(count) : FixedBuilder<double>::plan(count);
}

ColumnKind ColumnWriter<Seconds, Packing::time>::kind() const {
    return records_ ? records_->kind() : FixedBuilder<double>::kind();
}

std::byte* ColumnWriter<Seconds, Packing::time>::place(std::byte* to, std::size_t count) {
    return records_ ? records_->place(to, count) : numbers_.place(to, count);
}

} // namespace cairn::detail
