#include "stream/delta/differ.hpp"

#include "core/scratch_memory.hpp"
#include "stream/delta/alignment.hpp"
#include "stream/delta/pairing.hpp"

#include <algorithm>

namespace cairn::stream::delta {
namespace {

/// Fewer equal bytes between two changes cost less as part of one change than as a step of their own.
constexpr std::size_t shortest_copy = 8;

/// Writes the steps for one pair of runs. `offset` is where the earlier run lies in the base.
class RunDiffer {
public:
    RunDiffer(const Versions& versions, std::size_t offset, ScriptWriter& out)
        : versions_(versions), offset_(offset), out_(out) {}

    void write() {
        out_.prefer_width(versions_.width);
        const std::vector<Stretch> stretches = align(versions_);
        for (std::size_t index = 0; index < stretches.size(); ++index) {
            const bool is_last = index + 1 == stretches.size();
            write_stretch(stretches[index], is_last ? versions_.after.size() : stretches[index + 1].start);
        }
    }

private:
    void write_stretch(const Stretch& stretch, std::size_t end) {
        // What lies past the end of the earlier version has nothing to be compared with.
        const std::size_t source_end = versions_.before.size() - static_cast<std::size_t>(stretch.shift);
        const Versions shared{versions_.before, versions_.after.first(std::min(end, source_end)), versions_.width};
        std::size_t written = stretch.start;
        for (std::size_t at = stretch.start; at < shared.after.size();) {
            const std::size_t equal = equal_bytes(shared, at, stretch.shift);
            const bool is_at_edge = at == stretch.start || at + equal == end;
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
        const bool ends_with_both = end == source_end && end == versions_.after.size();
        if (ends_with_both) {
            write_change(written, end, stretch.shift);
        } else {
            out_.insert(versions_.after.first(end).subspan(written));
        }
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

class Differ {
public:
    Differ(Bytes base, ScriptWriter& out) : base_(base), out_(out) {}

    void write_container(const detail::Piece& before, const detail::Piece& after) {
        if (copy_if_equal(before.bytes, after.bytes)) return;
        const Pairing pairing = pair_parts(before, after, &scratch_);
        const std::byte* written = after.bytes.data();
        for (const Pair& pair : pairing.pairs) {
            write_run({pair.gap_before, {written, pair.after.bytes.data()}});
            if (pair.before.container && pair.after.container) {
                write_container(*pair.before.container, *pair.after.container);
            } else if (pair.after.holds_codes && !pairing.new_codes.empty()) {
                write_renumbered(pair.before.bytes, pair.after.bytes, pairing.new_codes);
            } else {
                write_run({pair.before.bytes, pair.after.bytes, pair.after.width});
            }
            written = pair.after.bytes.data() + pair.after.bytes.size();
        }
        write_run({pairing.rest_before, {written, after.bytes.data() + after.bytes.size()}});
    }

private:
    [[nodiscard]] std::size_t offset_of(Bytes before) const {
        return static_cast<std::size_t>(before.data() - base_.data());
    }

    bool copy_if_equal(Bytes before, Bytes after) {
        if (text_of(before) != text_of(after)) return false;
        out_.prefer_width(1);
        out_.copy(offset_of(before), before.size());
        return true;
    }

    // These aren't inlined, so that their locals aren't on the stack at every level of a deep stream.

    CAIRN_NOINLINE void write_run(const Versions& versions) {
        if (!copy_if_equal(versions.before, versions.after))
            RunDiffer(versions, offset_of(versions.before), out_).write();
    }

    CAIRN_NOINLINE void write_renumbered(Bytes before, Bytes after, std::span<const std::byte> new_codes) {
        CodeMap codes = same_codes();
        std::ranges::copy(new_codes, codes.begin());
        detail::Buffer renumbered(&scratch_);
        std::ranges::transform(before, renumbered.extend(before.size()),
                               [&](std::byte code) { return codes[static_cast<std::size_t>(code)]; });
        out_.recode(new_codes);
        RunDiffer({renumbered.bytes(), after}, offset_of(before), out_).write();
        out_.end_recoding();
    }

    Bytes base_;
    ScriptWriter& out_;
    core::ScratchMemory scratch_{std::pmr::new_delete_resource()};
};

} // namespace

void write_steps(Bytes base, Bytes result, ScriptWriter& out) {
    const auto root = [](Bytes stream) { return detail::Piece::of(detail::Value{Type::list, stream}); };
    Differ(base, out).write_container(root(base), root(result));
    out.flush();
}

} // namespace cairn::stream::delta
