#include "stream/delta/differ.hpp"

#include "core/scratch_memory.hpp"
#include "stream/delta/pairing.hpp"
#include "stream/delta/run_differ.hpp"

#include <algorithm>

namespace cairn::stream::delta {
namespace {

class Differ {
public:
    Differ(Bytes base, ScriptWriter& out) : base_(base), out_(out) {}

    void write_container(const Pair& whole) {
        if (copy_if_equal(whole.before.bytes, whole.after.bytes)) return;
        const Pairing pairing = pair_parts(whole, &scratch_);
        const std::byte* written = whole.after.bytes.data();
        for (const Pair& pair : pairing.pairs) {
            write_bytes({pair.gap_before, {written, pair.after.bytes.data()}}, nullptr);
            if (pair.before.container && pair.after.container) {
                write_container(pair);
            } else if (pair.after.role == Role::codes && !pairing.new_codes.empty()) {
                write_renumbered(pair, pairing.new_codes);
            } else {
                write_bytes({pair.before.bytes, pair.after.bytes, pair.after.width}, pair.rows.get());
            }
            written = pair.after.bytes.data() + pair.after.bytes.size();
        }
        write_bytes({pairing.rest_before, {written, whole.after.bytes.data() + whole.after.bytes.size()}}, nullptr);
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

    CAIRN_NOINLINE void write_bytes(const Versions& versions, const Alignment* rows) {
        if (!copy_if_equal(versions.before, versions.after))
            write_run(versions, rows, offset_of(versions.before), out_);
    }

    CAIRN_NOINLINE void write_renumbered(const Pair& pair, std::span<const std::byte> new_codes) {
        const Bytes before = pair.before.bytes;
        CodeMap codes = same_codes();
        std::ranges::copy(new_codes, codes.begin());
        detail::Buffer renumbered(&scratch_);
        std::ranges::transform(before, renumbered.extend(before.size()),
                               [&](std::byte code) { return codes[static_cast<std::size_t>(code)]; });
        out_.recode(new_codes);
        write_run({renumbered.bytes(), pair.after.bytes}, pair.rows.get(), offset_of(before), out_);
        out_.end_recoding();
    }

    Bytes base_;
    ScriptWriter& out_;
    core::ScratchMemory scratch_{std::pmr::new_delete_resource()};
};

} // namespace

void write_steps(Bytes base, Bytes result, ScriptWriter& out) {
    const auto root = [](Bytes stream) {
        return Part{Role::record, stream, detail::Piece::of(detail::Value{Type::list, stream})};
    };
    Differ(base, out).write_container({root(base), root(result)});
    out.flush();
}

} // namespace cairn::stream::delta
