#include "stream/delta/run_differ.hpp"

#include <algorithm>

namespace cairn::stream::delta {
namespace {

/// Fewer equal bytes between two changes cost less as part of one change than as a step of their own.
constexpr std::size_t shortest_copy = 8;

class RunDiffer {
public:
    RunDiffer(const Versions& versions, std::size_t offset, ScriptWriter& out)
        : versions_(versions), offset_(offset), out_(out) {}

    void write(const Alignment& alignment) {
        out_.prefer_width(versions_.width);
        std::size_t written = 0;
        for (const Stretch& stretch : alignment) {
            out_.insert(versions_.after.first(stretch.start).subspan(written));
            write_stretch(stretch);
            written = stretch.end;
        }
        out_.insert(versions_.after.subspan(written));
    }

private:
    void write_stretch(const Stretch& stretch) {
        const Versions shared{versions_.before, versions_.after.first(stretch.end), versions_.width};
        std::size_t written = stretch.start;
        for (std::size_t at = stretch.start; at < stretch.end;) {
            const std::size_t equal = equal_bytes(shared, at, stretch.shift);
            const bool is_at_edge = at == stretch.start || at + equal == stretch.end;
            if (equal >= shortest_copy || (equal != 0 && is_at_edge)) {
                write_change(written, at, stretch.shift);
                out_.copy(offset_ + at + static_cast<std::size_t>(stretch.shift), equal);
                written = at + equal;
            }
            at += equal;
            const Bytes filled = filled_at(shared, at, stretch.shift);
            if (!filled.empty()) {
                write_change(written, at, stretch.shift);
                out_.insert(filled);
                written = at + filled.size();
            }
            at += std::max(filled.size(), versions_.width);
        }
        write_change(written, stretch.end, stretch.shift);
    }

    /// The next values if they are all the same and many of them are new, as where a map was cleared. Otherwise empty.
    static Bytes filled_at(const Versions& versions, std::size_t at, std::ptrdiff_t shift) {
        constexpr std::size_t values = 32;
        constexpr std::size_t fewest_new = 4;
        const std::size_t width = versions.width;
        if (versions.after.size() - at < values * width) return {};
        const Bytes next = versions.after.subspan(at, values * width);
        if (text_of(next.subspan(width)) != text_of(next.first(next.size() - width))) return {};
        const Bytes old = versions.before.subspan(at + static_cast<std::size_t>(shift), next.size());
        std::size_t changed = 0;
        for (std::size_t offset = 0; offset < next.size(); offset += width)
            changed += text_of(old.subspan(offset, width)) != text_of(next.first(width)) ? 1U : 0U;
        return changed >= fewest_new ? next : Bytes();
    }

    /// A number is often near its old value, but a new text deflates better as it is.
    void write_change(std::size_t start, std::size_t end, std::ptrdiff_t shift) {
        const Bytes after = versions_.after.first(end).subspan(start);
        const std::size_t source = start + static_cast<std::size_t>(shift);
        const Bytes before = versions_.before.subspan(source, after.size());
        const auto as_it_is = [&](std::size_t index) { return after[index]; };
        const auto as_difference = [&](std::size_t index) { return difference(after[index], before[index]); };
        const bool is_short = after.size() <= 2 * shortest_copy;
        if (is_short || cheap_bytes(after.size(), as_difference) > cheap_bytes(after.size(), as_it_is)) {
            out_.change(offset_ + source, before, after);
        } else {
            out_.insert(after);
        }
    }

    /// How many bytes are 0, or repeat that of the value before.
    template <class ByteAt>
    [[nodiscard]] std::size_t cheap_bytes(std::size_t size, ByteAt byte_at) const {
        std::size_t count = 0;
        for (std::size_t index = versions_.width; index < size; ++index)
            count +=
                std::min(byte_at(index), byte_at(index) ^ byte_at(index - versions_.width)) == std::byte{0} ? 1U : 0U;
        return count;
    }

    Versions versions_;
    std::size_t offset_;
    ScriptWriter& out_;
};

/// About how many bytes of steps and data an alignment takes, before deflate.
std::size_t cost_of(const Alignment& alignment, const Versions& versions) {
    constexpr std::size_t cost_of_a_stretch = 2;
    std::size_t cost = versions.after.size() + alignment.size() * cost_of_a_stretch;
    for (const Stretch& stretch : alignment) {
        const Versions shared{versions.before, versions.after.first(stretch.end), versions.width};
        for (std::size_t at = stretch.start; at < stretch.end; at += versions.width) {
            const std::size_t equal = equal_bytes(shared, at, stretch.shift);
            cost -= equal;
            at += equal;
        }
    }
    return cost;
}

Alignment in_bytes(Alignment values, std::size_t width) {
    for (Stretch& each : values)
        each = {each.start * width, each.end * width, each.shift * static_cast<std::ptrdiff_t>(width)};
    return values;
}

/// That of the rows is preferred, as the other columns have the same steps, and its changes are often alike.
Alignment choose_alignment(const Versions& versions, const Alignment* rows) {
    constexpr std::size_t little = 512;
    if (rows == nullptr) return align(versions);
    Alignment known = in_bytes(*rows, versions.width);
    const std::size_t cost = cost_of(known, versions);
    if (cost <= std::min(little, versions.after.size() / 8)) return known;
    Alignment own = align(versions);
    return cost_of(own, versions) < cost / 2 ? own : known;
}

} // namespace

void write_run(const Versions& versions, const Alignment* rows, std::size_t offset, ScriptWriter& out) {
    RunDiffer(versions, offset, out).write(choose_alignment(versions, rows));
}

} // namespace cairn::stream::delta
