#include "fuzz/targets.hpp"
#include "support/zip.hpp"

#include <cairn/delta.hpp>

namespace fuzz {
namespace {

using namespace cairn;

constexpr Limits delta_limits{.stream_bytes = 1 << 20};

void check_exact(View before, View after) {
    const Result<std::vector<std::byte>> delta = make_delta(before, after, delta_limits);
    require(delta || delta.error().code() == ErrorCode::limit, "only a limit stops a delta from being made");
    if (!delta) return;
    const Result<Block> again = apply_delta(before, *delta, delta_limits);
    require(again && again->view() == after, "a delta gives what it was made for");
}

/// Gives `body` the head, the digests and the checksum of a real delta, so that it reaches the code behind them.
void apply_as_body(View before, View after, Bytes body) {
    Result<std::vector<std::byte>> delta = make_delta(before, after, delta_limits);
    if (!delta) return;
    constexpr std::size_t size_at = 7;
    constexpr std::size_t body_at = 27;
    delta->resize(body_at);
    delta->insert(delta->end(), body.begin(), body.end());
    store_little(&(*delta)[size_at], static_cast<std::uint32_t>(delta->size() - size_at));
    const std::uint32_t crc = test::crc_of(text_of(*delta));
    delta->resize(delta->size() + sizeof crc);
    store_little(&(*delta)[delta->size() - sizeof crc], crc);
    const Result<Block> result = apply_delta(before, *delta, delta_limits);
    require(!result || result->view() == after, "a delta gives nothing but what its digest names");
}

} // namespace

/// The input is a stream whose lists are states in a row. `BODY` and the body of a delta between them may follow.
void use_deltas(Bytes input) {
    static_cast<void>(apply_delta(View(), input, delta_limits));
    const std::size_t body_at = std::min(text_of(input).rfind("BODY"), input.size());
    const Result<Block> block = Block::from_bytes(input.first(body_at), {.limits = delta_limits});
    if (!block) return;
    View before;
    for (const Record record : block->view()) {
        const Result<View> after = record.as<View>();
        if (!after) continue;
        check_exact(before, *after);
        check_exact(*after, before);
        if (body_at != input.size()) apply_as_body(before, *after, input.subspan(body_at + 4));
        before = *after;
    }
}

} // namespace fuzz
