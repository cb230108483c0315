#include "slots/versions/lineage.hpp"
#include "slots/versions/rules.hpp"
#include "support/check.hpp"

#include <algorithm>
#include <limits>

namespace test::slots_rules {
namespace {

using namespace detail::slots;

/// `backups` has a letter for each, newest first: good, damaged or unknown. Gives those that stay.
std::string after_pruning(std::string backups, std::size_t wanted, std::size_t* checks = nullptr) {
    std::vector<Version> versions;
    for (std::size_t number = backups.size(); number > 0; --number)
        versions.push_back({VersionName::of(number, number), Area::backups});
    const auto health = [&](const Version& version) {
        if (checks != nullptr) ++*checks;
        const char letter = backups[backups.size() - static_cast<std::size_t>(version.name.number)];
        if (letter == 'g') return Health::good;
        return letter == 'd' ? Health::damaged : Health::unknown;
    };
    for (const std::size_t index : backups_to_remove(versions, wanted, health)) backups[index] = '-';
    return backups;
}

using Names = std::vector<std::string>;

Relative kept(const std::string& name, Names ancestors = {}) {
    return {.version = {*VersionName::parse(name), Area::backups}, .ancestors = std::move(ancestors)};
}

Relative live(const std::string& name, Names ancestors = {}) {
    return {.version = {*VersionName::parse(name), Area::slots}, .is_synced = true, .ancestors = std::move(ancestors)};
}

Relative with(Ancestry ancestry, Relative relative) {
    relative.ancestry = ancestry;
    return relative;
}

Relative of_1_1(Relative relative) { return with(Ancestry::by_number, std::move(relative)); }

Relative of_1_0(Relative relative) {
    relative.is_timed_by_clock = true;
    return of_1_1(std::move(relative));
}

/// Each head with its line.
std::vector<Names> lines_in(std::vector<Relative> versions) {
    const Lineage lineage(std::move(versions));
    std::vector<Names> lines;
    for (const std::size_t head : lineage.heads()) {
        lines.emplace_back();
        for (const std::size_t index : lineage.lines_of({head}))
            lines.back().push_back(lineage.versions()[index].version.name.text);
    }
    return lines;
}

using Lines = std::vector<Names>;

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

TEST_CASE("rule: a head is what nothing has replaced, and the latest is the current one") {
    CHECK((lines_in({live("1-10"), live("2-20", {"1-10"})}) == Lines{{"2-20", "1-10"}}));
    CHECK((lines_in({kept("1-10"), live("9-20", {"1-10"}), live("2-30", {"1-10"})}) ==
           Lines{{"2-30", "1-10"}, {"9-20", "1-10"}}));
    CHECK(
        (lines_in({live("1-10"), kept("2-20", {"1-10"}), live("3-30", {"2-20"})}) == Lines{{"3-30", "2-20", "1-10"}}));
    CHECK((lines_in({live("1-10", {"2-20"}), live("2-20", {"1-10", "2-20"})}) == Lines{{"2-20", "1-10"}}));
}

TEST_CASE("rule: a backup is a head only if it replaced one that lies in slots/") {
    CHECK((lines_in({live("1-10"), kept("2-20", {"1-10"}), kept("3-30", {"2-20", "1-10"})}) ==
           Lines{{"3-30", "2-20", "1-10"}}));
    CHECK(lines_in({kept("1-10"), kept("2-20", {"1-10"})}).empty());
    CHECK((lines_in({live("1-10"), kept("2-20")}) == Lines{{"1-10"}}));
    CHECK((lines_in({live("1-10"), live("2-20", {"1-10"}), kept("3-30", {"1-10"})}) == Lines{{"2-20", "1-10"}}));
}

TEST_CASE("rule: a version of an earlier release replaced each lower number that wasn't saved later") {
    CHECK((lines_in({of_1_1(live("5-50")), of_1_1(kept("4-40")), of_1_1(live("1-10"))}) ==
           Lines{{"5-50", "4-40", "1-10"}}));
    CHECK((lines_in({of_1_1(live("5-50")), of_1_1(live("1-70"))}) == Lines{{"1-70"}, {"5-50"}}));
    CHECK((lines_in({of_1_1(live("5-50")), of_1_1(live("5-40"))}) == Lines{{"5-50"}, {"5-40"}}));
    CHECK((lines_in({of_1_1(live("1-10")), of_1_1(kept("6-50"))}) == Lines{{"6-50", "1-10"}}));
    CHECK((lines_in({of_1_1(live("7-70")), of_1_1(kept("6-50")), of_1_1(kept("1-60"))}) ==
           Lines{{"7-70", "1-60", "6-50"}}));
    CHECK((lines_in({of_1_0(live("7-70")), of_1_0(kept("6-50")), of_1_0(kept("1-9000"))}) ==
           Lines{{"7-70", "6-50", "1-9000"}}));
}

TEST_CASE("rule: a version without a manifest has backups to stand in for it, but hides no other save") {
    CHECK((lines_in({with(Ancestry::unknown, live("3-30")), live("2-20"), kept("1-10")}) ==
           Lines{{"3-30", "1-10"}, {"2-20"}}));
}

TEST_CASE("rule: a new version's number is above the highest, by chance") {
    CHECK(highest_number(std::vector{live("3-5").version, kept("9-1").version}) == 9);
    CHECK(highest_number({}) == 0);
    CHECK(next_number(5'000'000, 0) == 5'000'001);
    CHECK(next_number(5'000'000, 3'999'999) == 6'000'000);
    for (const std::uint64_t random : {0U, 999'999U}) {
        CHECK(is_first_number(next_number(0, random)));
        CHECK(!is_first_number(next_number(9, random)));
        CHECK(!is_first_number(next_number(next_number(0, 0), random)));
    }
    CHECK(!is_first_number(9));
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

TEST_CASE("rule: work is overdue after ten minutes, also when the clock was set back") {
    CHECK(!is_overdue(1h, 1h + 9min));
    CHECK(is_overdue(1h, 1h + 11min));
    CHECK(is_overdue(1h, 1h - 11min));
}

} // namespace
} // namespace test::slots_rules
