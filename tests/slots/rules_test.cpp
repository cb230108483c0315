#include "slots/versions/rules.hpp"
#include "support/check.hpp"

#include <algorithm>
#include <limits>
#include <set>

namespace test::slots_rules {
namespace {

using namespace detail::slots;
using Indices = std::vector<std::size_t>;

Version live(std::uint64_t number, std::uint64_t time) { return {VersionName::of(number, time), Area::slots}; }
Version kept(std::uint64_t number, std::uint64_t time) { return {VersionName::of(number, time), Area::backups}; }

/// `backups` has a letter for each, newest first: good, damaged or unknown. Gives those that stay.
std::string after_pruning(std::string backups, std::size_t wanted, std::size_t* checks = nullptr) {
    std::vector<Version> versions;
    for (std::size_t number = backups.size(); number > 0; --number) versions.push_back(kept(number, number));
    const auto health = [&](const Version& version) {
        if (checks != nullptr) ++*checks;
        const char letter = backups[backups.size() - static_cast<std::size_t>(version.name.number)];
        if (letter == 'g') return Health::good;
        return letter == 'd' ? Health::damaged : Health::unknown;
    };
    for (const std::size_t index : backups_to_remove(versions, wanted, health)) backups[index] = '-';
    return backups;
}

/// Release 1.0.0 saved the versions whose numbers are in `timed_by_clock`.
std::string order_of(const std::vector<Listing>& slots, const std::set<std::uint64_t>& timed_by_clock = {}) {
    const auto is_timed_by_clock = [&](const Candidate& candidate) {
        return timed_by_clock.contains(candidate.slot->versions[candidate.index].name.number);
    };
    std::string order;
    for (const Candidate& candidate : continue_order(slots, is_timed_by_clock))
        order += candidate.slot->id + std::to_string(candidate.slot->versions[candidate.index].name.number) + ' ';
    return order;
}

TEST_CASE("rule: a version's name is two numbers") {
    CHECK((VersionName::parse("12-345") == VersionName::of(12, 345)));
    for (const char* name : {"", "12", "12-", "-5", "1-2-3", "1-+2", "1-2 (copy)", "1234567890123456-1"})
        CHECK(!VersionName::parse(name));
}

TEST_CASE("rule: only bad data is damage") {
    for (const ErrorCode code : {ErrorCode::damaged, ErrorCode::checksum}) CHECK(is_damage(Error(code, "")));
    for (const ErrorCode code : {ErrorCode::io, ErrorCode::busy, ErrorCode::out_of_memory, ErrorCode::limit,
                                 ErrorCode::too_new, ErrorCode::not_found})
        CHECK(!is_damage(Error(code, "")));
}

TEST_CASE("rule: the current version has the highest number in slots/, whatever its time") {
    std::vector<Version> versions{kept(1, 900), live(2, 800), kept(9, 10), live(3, 5), kept(2, 800)};
    sort_versions(versions);
    CHECK((versions == std::vector{live(3, 5), kept(9, 10), live(2, 800), kept(1, 900)}));
    CHECK(highest_number(versions) == 9);
    CHECK(highest_number({}) == 0);
}

TEST_CASE("rule: a save's time follows the clock, but never goes back") {
    constexpr std::uint64_t last = std::numeric_limits<std::uint64_t>::max();
    CHECK(next_time(500, 100, 7) == 500);
    CHECK(next_time(100, 100, 7) == 107);
    CHECK(next_time(5, 100, 7) == 107);
    CHECK(next_time(5, last - 1, 7) == last);
}

TEST_CASE("rule: behind the latest save, time goes on as the clock does, or else by chance") {
    CHECK(time_step(5000, 2000, 41) == 3000);
    CHECK(time_step(2000, 2000, 41) == 42);
    CHECK(time_step(2000, 5000, 60'041) == 42);
    CHECK(time_step(1'800'000'000'000, 0, 41) == 42);
}

TEST_CASE("rule: an autosave takes the first unused slot, and then the one used longest ago") {
    CHECK(autosave_turn(std::vector<std::uint64_t>{1, 0, 0}) == 1);
    CHECK(autosave_turn(std::vector<std::uint64_t>{4, 5, 3}) == 2);
}

TEST_CASE("rule: a rival is a later version in slots/ with a lower number") {
    const Listing synced{"a", {live(5, 50), kept(4, 99), live(1, 70)}};
    CHECK(rival_of(synced) == &synced.versions[2]);
    CHECK(rival_of({"a", {live(5, 50), kept(4, 99), live(1, 10)}}) == nullptr);
    CHECK(rival_of({"a", {kept(5, 50), kept(4, 99)}}) == nullptr);
}

TEST_CASE("rule: Continue goes from the last save back, and a backup never comes before what replaced it") {
    CHECK(order_of({{"a", {live(2, 30), kept(1, 10)}}, {"b", {live(2, 40), kept(1, 20)}}}) == "b2 a2 b1 a1 ");
    CHECK(order_of({{"a", {live(3, 30), kept(2, 9000), kept(1, 10)}}, {"b", {live(1, 40)}}}) == "b1 a3 a2 a1 ");
    CHECK(order_of({{"a", {live(5, 50), kept(4, 40), live(1, 70)}}}) == "a1 a5 a4 ");
}

TEST_CASE("rule: another machine's later backup comes before higher numbers, but not before the current version") {
    CHECK(order_of({{"a", {live(7, 70), kept(6, 50), kept(1, 60)}}}) == "a7 a1 a6 ");
    CHECK(order_of({{"a", {kept(6, 50), kept(1, 60)}}}) == "a1 a6 ");
    CHECK(order_of({{"a", {live(1, 10), kept(6, 50)}}}) == "a1 a6 ");
}

TEST_CASE("rule: a time from a clock alone never overrules the numbers") {
    const std::vector<Listing> slots{{"a", {live(7, 70), kept(6, 50), kept(1, 60)}}};
    CHECK(order_of(slots, {1}) == "a7 a6 a1 ");
    CHECK(order_of(slots, {6}) == "a7 a6 a1 ");
}

TEST_CASE("rule: only good backups count, and the newest damaged one stays too") {
    CHECK(after_pruning("gggg", 2) == "gg--");
    CHECK(after_pruning("dddgdgg", 2) == "d--g-g-");
    CHECK(after_pruning("ddd", 2) == "d--");
    CHECK(after_pruning("uuggd", 2) == "uugg-");
    CHECK(after_pruning("gdu", 0) == "---");
}

TEST_CASE("rule: a backup is checked only if that decides something") {
    std::size_t checks = 0;
    CHECK(after_pruning("dd", 2, &checks) == "dd");
    CHECK(checks == 0);
    CHECK(after_pruning("ggggg", 2, &checks) == "gg---");
    CHECK(checks == 2);
}

TEST_CASE("rule: another machine's late save stays, though its number is low") {
    const std::vector backups{kept(9, 90), kept(8, 80), kept(7, 70), kept(1, 95)};
    CHECK(backups_to_remove(backups, 2, [](const Version&) { return Health::good; }) == Indices{2});
}

TEST_CASE("rule: work is overdue after ten minutes, also when the clock was set back") {
    CHECK(!is_overdue(1h, 1h + 9min));
    CHECK(is_overdue(1h, 1h + 11min));
    CHECK(is_overdue(1h, 1h - 11min));
}

} // namespace
} // namespace test::slots_rules
