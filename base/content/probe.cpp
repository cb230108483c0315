#include "content/probe.hpp"

#include "core/byte_stream.hpp"
#include "stream/columns/cells.hpp"

#include <algorithm>

namespace cairn::content {
namespace {

/// A larger file takes longer to write than the clock of a disk takes to tick.
constexpr std::uint64_t largest_compared_file = 256 << 10;
/// Listing a folder with more names would show in a frame.
constexpr std::size_t most_names_in_a_small_folder = 1000;
constexpr std::uint64_t most_checks_between_close_looks = 64;
/// Close looks get about one in so many of a poll's checks.
constexpr std::size_t share_of_close_looks = 8;
/// What they leave unused is saved up for at most so many polls.
constexpr std::int64_t polls_of_saving = 64;
/// A close look costs a fixed number of checks, and more for the bytes of a file or the names in a folder.
constexpr std::size_t checks_for_a_close_look = 4;
constexpr std::uint64_t bytes_for_a_check = 4096;
constexpr std::size_t names_for_a_check = 4;

std::size_t cost_of_hash(const Holding& file) {
    const std::uint64_t bytes = file.info.size <= largest_compared_file ? file.info.size : 0;
    return checks_for_a_close_look + static_cast<std::size_t>(bytes / bytes_for_a_check);
}

/// Nothing for a file that can't be read now, so that it is loaded again once it can. A large one is only opened.
std::optional<std::uint64_t> hash_of_file(const Holding& file) {
    if (file.info.kind != FileInfo::Kind::file) return std::nullopt;
    const std::uint64_t most_bytes = file.info.size <= largest_compared_file ? largest_compared_file : 0;
    const Result<detail::Buffer> bytes = file.open().and_then(
        [&](const std::unique_ptr<ByteSource>& source) { return core::read_at_most(*source, most_bytes, nullptr); });
    return bytes ? std::optional(stream::mix(0, text_of(bytes->bytes()))) : std::nullopt;
}

FileInfo current_info(const Holding& holding) { return holding.mount->root->info(holding.stored_name).value_or({}); }

} // namespace

Probe probe_file(const Holding& file) {
    Probe probe{file};
    probe.holding.info = current_info(file);
    probe.hash = hash_of_file(probe.holding);
    return probe;
}

Prober::FileCheck Prober::check_file(Probe& probe) {
    const Sight sight = glance_at(probe);
    if (sight != Sight::needs_close_look) return {sight == Sight::changed, 1};
    const std::size_t cost = cost_of_hash(probe.holding);
    pay_for_close_look(probe, cost);
    return {hash_of_file(probe.holding) != probe.hash, 1 + cost};
}

std::size_t Prober::note_listing(Probe& probe, std::size_t names) {
    probe.is_large = names > most_names_in_a_small_folder;
    const std::size_t cost = checks_for_a_close_look + names / names_for_a_check;
    pay_for_close_look(probe, cost);
    return cost;
}

void Prober::end_poll(std::size_t checks_per_poll) {
    const auto allowance = static_cast<std::int64_t>(checks_per_poll / share_of_close_looks + 1);
    debt_ = std::max(debt_ - allowance, -allowance * polls_of_saving);
}

Prober::Sight Prober::glance_at(Probe& probe) const {
    const FileInfo now = current_info(probe.holding);
    if (now != probe.holding.info) {
        probe.holding.info = now;
        probe.checks = 0;
        return Sight::changed;
    }
    ++probe.checks;
    const bool is_regular =
        probe.checks == 4 || probe.checks == 16 || probe.checks % most_checks_between_close_looks == 0;
    if (probe.checks == 1 || (is_regular && !probe.is_large)) probe.awaits_close_look = true;
    const bool is_its_turn = probe.awaits_close_look && debt_ <= 0;
    if (now.stamp != 0 && !is_its_turn) return Sight::same;
    probe.awaits_close_look = false;
    return Sight::needs_close_look;
}

void Prober::pay_for_close_look(const Probe& probe, std::size_t cost) {
    // Without a stamp, a close look is the ordinary check.
    if (probe.holding.info.stamp != 0) debt_ += static_cast<std::int64_t>(cost);
}

} // namespace cairn::content
