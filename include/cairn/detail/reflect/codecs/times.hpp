#pragma once

#include <cairn/detail/reflect/columns/column_writers.hpp>

#include <chrono>

// Durations, and the system clock's times.
namespace cairn::detail {

template <class Count, class Period>
struct StandardAdapter<std::chrono::duration<Count, Period>> {
    static constexpr bool is_repeatable = true;
    using Duration = std::chrono::duration<Count, Period>;
    static constexpr Tick tick{Period::num, Period::den};
    static constexpr ValueKind wanted = std::is_floating_point_v<Count> ? ValueKind::real_time : ValueKind::whole_time;

    static auto to_stored(Duration duration) {
        if constexpr (std::is_floating_point_v<Count>) {
            return Seconds{std::chrono::duration<double>(duration).count()};
        } else {
            return Ticks::of(duration.count(), tick);
        }
    }

    static Result<Duration> from_stored(Record stored) {
        std::array<std::byte, sizeof(Count)> count{};
        const Result<void> read = read_time(value_of(stored), tick, type_of_scalar<Count>(), count.data());
        if (!read) return read.error();
        return Duration(load_little<Count>(count.data()));
    }
};

/// Other clocks start anew when the machine does, so their times mean nothing in a file.
template <class Duration>
struct StandardAdapter<std::chrono::time_point<std::chrono::system_clock, Duration>> {
    static constexpr bool is_repeatable = true;
    using Time = std::chrono::time_point<std::chrono::system_clock, Duration>;

    static Duration to_stored(Time time) { return time.time_since_epoch(); }
    static Time from_stored(Duration since_epoch) { return Time(since_epoch); }
};

/// For JSON these write a string with a unit.
CAIRN_API void write_time(Encoder& encoder, std::string_view id, const Ticks& ticks);
CAIRN_API void write_time(Encoder& encoder, std::string_view id, Seconds seconds);

template <class T>
struct Codec<T, Shape::time> {
    static void write(Encoder& encoder, std::string_view id, const T& time) { write_time(encoder, id, time); }
};

/// A column of nanoseconds, which goes record by record for JSON, and from the first time that doesn't fit them.
template <>
class CAIRN_API ColumnWriter<Ticks, Packing::time> {
public:
    explicit ColumnWriter(const ColumnSite& site);

    bool measure(const Ticks& ticks);
    ColumnPlan plan(std::size_t count);
    [[nodiscard]] ColumnKind kind() const;
    std::byte* place(std::byte* to, std::size_t count);
    static void write(const Ticks& /*ticks*/, std::size_t /*row*/) {}

private:
    ColumnSite site_;
    std::pmr::vector<std::int64_t> nanoseconds_;
    std::optional<ColumnWriter<Ticks, Packing::ragged>> records_;
};

/// A column of doubles, which goes record by record for JSON.
template <>
class CAIRN_API ColumnWriter<Seconds, Packing::time> {
public:
    explicit ColumnWriter(const ColumnSite& site);

    CAIRN_INLINE bool measure(Seconds seconds) { return !records_ || records_->measure(seconds); }
    ColumnPlan plan(std::size_t count);
    [[nodiscard]] ColumnKind kind() const;
    std::byte* place(std::byte* to, std::size_t count);
    CAIRN_INLINE void write(Seconds seconds, std::size_t row) {
        if (!records_) numbers_.write(seconds.count, row);
    }

private:
    FixedBuilder<double> numbers_;
    std::optional<ColumnWriter<Seconds, Packing::ragged>> records_;
};

} // namespace cairn::detail
