#include "stream/delta/alignment.hpp"

#include "stream/columns/cells.hpp"

#include <algorithm>
#include <bit>
#include <optional>
#include <ranges>

namespace cairn::stream::delta {
namespace {

/// Where the values next differ from the one at `at`, or their end.
std::size_t end_of_run(Bytes values, std::size_t at, std::size_t width) {
    return at + width + equal_bytes({values, values, width}, at + width, -static_cast<std::ptrdiff_t>(width));
}

/// Enough neighbouring values to be unlikely to come again: two or three random floats, or dozens of bools.
struct Window {
    std::uint64_t hash = 0;
    std::size_t end = 0;

    /// It ends where a run of equal values does.
    Window(Bytes values, std::size_t start, std::size_t width) : end(start) {
        constexpr unsigned enough_bits = 56;
        std::uint64_t value = value_at(values, start, width);
        for (unsigned bits = 0; bits < enough_bits && end < values.size();) {
            std::size_t next = end + width;
            if (next < values.size() && value_at(values, next, width) == value) next = end_of_run(values, end, width);
            const std::size_t run = next - end;
            hash = mix(hash, value + (std::uint64_t{run} << 32U));
            const std::uint64_t following = next < values.size() ? value_at(values, next, width) : value;
            bits += static_cast<unsigned>(std::bit_width(value ^ following) + std::bit_width(run) + 1 -
                                          std::bit_width(width));
            value = following;
            end = next;
        }
    }
};

/// Where windows lie in the earlier version. It is filled from the front, only as far as it is needed.
class WindowIndex {
public:
    WindowIndex(Bytes values, std::size_t width) : values_(values), width_(width) {}

    /// What was found again unchanged is seldom the source of other values, so it is added last.
    void skip_to(std::size_t position) {
        if (position <= ahead_.next) return;
        skipped_.push_back({ahead_.next, std::min(position, values_.size())});
        ahead_.next = position < values_.size() ? end_of_run(values_, position, width_) : position;
    }

    /// Adds the windows up to `position`, and then `more`.
    void grow(std::size_t position, std::size_t more) {
        if (starts_.empty()) starts_.resize(std::bit_ceil(values_.size() / (width_ * 4) + 2));
        while (ahead_.next < std::min(position, ahead_.end)) add_window(ahead_);
        for (; more > 0 && ahead_.next < ahead_.end; --more) add_window(ahead_);
        for (; more > 0 && !skipped_.empty(); --more) {
            if (skipped_.back().next < skipped_.back().end) {
                add_window(skipped_.back());
            } else {
                skipped_.pop_back();
            }
        }
    }

    /// Where the same values may start. Call `grow` first.
    [[nodiscard]] std::size_t find(const Window& window) const { return starts_[slot_of(window)]; }

private:
    struct Range {
        std::size_t next = 0;
        std::size_t end = 0;
    };

    void add_window(Range& range) {
        const Window window(values_, range.next, width_);
        starts_[slot_of(window)] = static_cast<std::uint32_t>(range.next);
        range.next = window.end;
    }

    [[nodiscard]] std::size_t slot_of(const Window& window) const {
        return static_cast<std::size_t>(window.hash >> (64 - std::countr_zero(starts_.size())));
    }

    Bytes values_;
    std::size_t width_;
    Range ahead_{0, values_.size()};
    std::vector<Range> skipped_;
    std::vector<std::uint32_t> starts_;
};

/// It keeps to one shift, and looks for a better one at some of the values that differ. The more that differ without a
/// better one, the more seldom it looks, and the further ahead.
class Aligner {
public:
    explicit Aligner(const Versions& versions) : versions_(versions), index_(versions.before, versions.width) {}

    Alignment align() && {
        for (std::size_t at = pass_equal(0); at < size(); at = pass_equal(at)) {
            ++misses_;
            const bool is_due = misses_ >= next_search_ && at >= searched_end_;
            const std::optional<Match> better = is_due ? search(at) : std::nullopt;
            at = better ? follow(*better) : at + width();
        }
        if (size() != 0 && misses_ != 0) {
            if (const Match end = match_at(size() - width(), end_shift()); is_worth_a_step(end)) follow(end);
        }
        std::size_t next_start = size();
        for (Stretch& stretch : std::views::reverse(stretches_)) {
            stretch.end = std::min(next_start, versions_.before.size() - static_cast<std::size_t>(stretch.shift));
            next_start = stretch.start;
        }
        return std::move(stretches_);
    }

private:
    /// Bytes that are equal under another shift, and how many of them differ under the present one.
    struct Match {
        std::size_t start = 0;
        std::size_t end = 0;
        std::ptrdiff_t shift = 0;
        std::size_t gain = 0;
    };

    [[nodiscard]] std::size_t size() const { return versions_.after.size(); }
    [[nodiscard]] std::size_t width() const { return versions_.width; }
    [[nodiscard]] std::ptrdiff_t shift() const { return stretches_.back().shift; }
    [[nodiscard]] std::ptrdiff_t end_shift() const {
        return std::ssize(versions_.before) - std::ssize(versions_.after);
    }
    [[nodiscard]] std::size_t source_of(std::size_t at) const {
        return static_cast<std::size_t>(std::max<std::ptrdiff_t>(static_cast<std::ptrdiff_t>(at) + shift(), 0));
    }
    [[nodiscard]] bool is_equal(std::size_t at, std::ptrdiff_t shift) const {
        const std::size_t source = at + static_cast<std::size_t>(shift);
        return source < versions_.before.size() &&
               value_at(versions_.before, source, width()) == value_at(versions_.after, at, width());
    }
    /// A match that is shorter than a window may be chance.
    [[nodiscard]] bool is_worth_a_step(const Match& match) const {
        return match.gain >= 3 && match.end - match.start >= 12 &&
               match.end >= Window(versions_.after, match.start, width()).end;
    }

    /// Passes bytes that are equal under the present shift, and returns their end.
    std::size_t pass(std::size_t at, std::size_t equal) {
        constexpr std::size_t long_stretch = 64;
        if (equal >= long_stretch * width()) index_.skip_to(source_of(at + equal));
        return at + equal;
    }
    std::size_t pass_equal(std::size_t at) { return pass(at, equal_bytes(versions_, at, shift())); }

    /// Takes the match's shift from as far back as it holds. Returns where to go on.
    std::size_t follow(Match match) {
        const std::size_t reach = (match.end - match.start) + (match.start - std::min(match.start, last_end_));
        const std::size_t earliest = match.start - std::min(match.start, reach);
        while (match.start > earliest && is_equal(match.start - width(), match.shift)) match.start -= width();
        earlier_shift_ = shift();
        while (!stretches_.empty() && stretches_.back().start >= match.start) stretches_.pop_back();
        if (stretches_.empty() || shift() != match.shift)
            stretches_.push_back({.start = match.start, .shift = match.shift});
        misses_ = 0;
        next_search_ = 1;
        last_end_ = match.end;
        return pass(match.start, match.end - match.start);
    }

    /// The match around `at`, which reaches only a little way back.
    [[nodiscard]] Match match_at(std::size_t at, std::ptrdiff_t other) const {
        if (other == shift() || !is_equal(at, other)) return {};
        Match match{at, at + equal_bytes(versions_, at, other), other};
        const std::size_t earliest = at - std::min(at, look_back * width());
        while (match.start > earliest && is_equal(match.start - width(), other)) match.start -= width();
        constexpr std::size_t clear_gain = 64;
        for (std::size_t next = match.start; match.gain < clear_gain; next += width()) {
            next += equal_bytes({versions_.before, versions_.after.first(match.end), width()}, next, shift());
            if (next >= match.end) break;
            ++match.gain;
        }
        return match;
    }

    std::optional<Match> search(std::size_t at) {
        constexpr std::size_t longest_pause = 251;
        next_search_ = misses_ + std::min(1 + misses_ / 2, longest_pause);
        Match best;
        const auto consider = [&](std::size_t start, std::ptrdiff_t other) {
            if (other == best.shift && start < best.end) return;
            const Match match = match_at(start, other);
            if (match.end > at && std::pair(match.gain, match.end) > std::pair(best.gain, best.end)) best = match;
        };
        consider(at, end_shift());
        consider(at, earlier_shift_);

        // The index has only windows that follow one another, so each start within one window's length is tried.
        index_.grow(source_of(at), 8 + misses_);
        const Bytes after = versions_.after;
        searched_end_ = Window(after, at, width()).end;
        std::size_t start = end_of_run(after, at - std::min(at, look_back / 4 * width()), width());
        for (; start <= searched_end_ && start < size(); start = end_of_run(after, start, width())) {
            const std::size_t source = index_.find(Window(after, start, width()));
            consider(start, static_cast<std::ptrdiff_t>(source) - static_cast<std::ptrdiff_t>(start));
        }
        return is_worth_a_step(best) ? std::optional(best) : std::nullopt;
    }

    static constexpr std::size_t look_back = 32;

    Versions versions_;
    WindowIndex index_;
    /// Their ends are set last.
    Alignment stretches_{Stretch()};
    std::ptrdiff_t earlier_shift_ = 0;
    /// Where the last match that was followed ends, and how many values have differed since.
    std::size_t last_end_ = 0;
    std::size_t misses_ = 0;
    /// The next search waits for so many misses, and until the last one's window is passed.
    std::size_t next_search_ = 1;
    std::size_t searched_end_ = 0;
};

} // namespace

Alignment align(const Versions& versions) { return versions.before.empty() ? Alignment() : Aligner(versions).align(); }

std::size_t equal_bytes(const Versions& versions, std::size_t at, std::ptrdiff_t shift) {
    const std::size_t source = at + static_cast<std::size_t>(shift);
    if (at >= versions.after.size() || source >= versions.before.size()) return 0;
    const std::byte* before = &versions.before[source];
    const std::byte* after = &versions.after[at];
    const std::size_t most = std::min(versions.before.size() - source, versions.after.size() - at);
    const auto difference_at = [&](std::size_t offset) {
        return load_little<std::uint64_t>(before + offset) ^ load_little<std::uint64_t>(after + offset);
    };
    std::size_t equal = 0;
    for (; equal + 8 <= most; equal += 8) {
        if (const std::uint64_t bits = difference_at(equal); bits != 0)
            return (equal + static_cast<std::size_t>(std::countr_zero(bits)) / 8) & ~(versions.width - 1);
    }
    while (equal < most && before[equal] == after[equal]) ++equal;
    return equal & ~(versions.width - 1);
}

} // namespace cairn::stream::delta
