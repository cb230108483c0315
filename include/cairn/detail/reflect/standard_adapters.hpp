#pragma once

#include <cairn/detail/reflect/shapes.hpp>

#include <bitset>
#include <chrono>

namespace cairn::detail {

template <class Enum>
    requires std::is_enum_v<Enum>
struct StandardAdapter<Enum> {
    static constexpr bool is_repeatable = true;
    using Number = std::underlying_type_t<Enum>;

    static Number to_stored(Enum value) { return static_cast<Number>(value); }
    static Enum from_stored(Number number) { return static_cast<Enum>(number); }
};

template <std::size_t Size>
struct StandardAdapter<std::bitset<Size>> {
    static constexpr bool is_repeatable = true;

    static std::array<bool, Size> to_stored(const std::bitset<Size>& bits) {
        std::array<bool, Size> flags{};
        for (std::size_t i = 0; i < Size; ++i) flags[i] = bits[i];
        return flags;
    }
    static Status from_stored(const std::vector<bool>& flags, std::bitset<Size>& bits) {
        for (std::size_t i = 0; i < flags.size(); ++i) {
            if (i < Size) {
                bits[i] = flags[i];
            } else if (flags[i]) {
                return Error(ErrorCode::out_of_range, "bit " + std::to_string(i) + " is set, and does not fit");
            }
        }
        return {};
    }
};

/// Fails unless `text` is UTF-8.
CAIRN_API Status check_utf8(std::string_view text);

/// `std::filesystem::path`, without its header.
template <class Path>
    requires requires(const Path& path) { path.generic_u8string(); }
struct StandardAdapter<Path> {
    static constexpr bool is_repeatable = false;

    static std::u8string to_stored(const Path& path) { return path.generic_u8string(); }
    static Result<Path> from_stored(std::string_view text) {
        if constexpr (sizeof(typename Path::value_type) == 1) {
            return Path(text);
        } else {
            return check_utf8(text).and_then(
                [&] { return Result<Path>(Path(std::u8string(text.begin(), text.end()))); });
        }
    }
};

/// The length of a tick in nanoseconds, as a fraction.
struct Tick {
    std::int64_t numerator;
    std::int64_t denominator;
};

CAIRN_API Result<std::int64_t> ticks_to_nanoseconds(std::int64_t ticks, Tick tick);
/// These take nanoseconds as an integer, or seconds as a real.
CAIRN_API Result<std::int64_t> read_ticks(const Record& stored, Tick tick);
CAIRN_API Result<double> read_seconds(const Record& stored);
CAIRN_API Error duration_does_not_fit();

template <class Count, class Period>
struct StandardAdapter<std::chrono::duration<Count, Period>> {
    static constexpr bool is_repeatable = true;
    using Duration = std::chrono::duration<Count, Period>;
    using InNanoseconds = std::ratio_divide<Period, std::nano>;
    static constexpr Tick tick{InNanoseconds::num, InNanoseconds::den};
    using Stored = std::conditional_t<std::is_floating_point_v<Count>, double, std::int64_t>;

    static Result<Stored> to_stored(Duration duration) {
        if constexpr (std::is_floating_point_v<Count>) {
            return std::chrono::duration<double>(duration).count();
        } else {
            if (!std::in_range<std::int64_t>(duration.count())) return duration_does_not_fit();
            return ticks_to_nanoseconds(static_cast<std::int64_t>(duration.count()), tick);
        }
    }

    static Result<Duration> from_stored(Record stored) {
        if constexpr (std::is_floating_point_v<Count>) {
            return read_seconds(stored).and_then([](double seconds) -> Result<Duration> {
                const double count =
                    std::chrono::duration<double, Period>(std::chrono::duration<double>(seconds)).count();
                std::array<std::byte, sizeof count> bytes{};
                store_little(bytes.data(), count);
                Count narrowed{};
                if (!read_scalar({Type::float64, bytes}, narrowed)) return duration_does_not_fit();
                return Duration(narrowed);
            });
        } else {
            return read_ticks(stored, tick).and_then([](std::int64_t ticks) -> Result<Duration> {
                if (!std::in_range<Count>(ticks)) return duration_does_not_fit();
                return Duration(static_cast<Count>(ticks));
            });
        }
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

} // namespace cairn::detail
