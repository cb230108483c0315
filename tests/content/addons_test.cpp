#include "content/modded.hpp"
#include "support/random_document.hpp"
#include "support/zip.hpp"

#include <cairn/slots.hpp>

namespace test::addons_test {
namespace {

using Kind = AddonProblem::Kind;

AddonVersion version(std::string_view text) { return AddonVersion::parse(text).value(); }

std::vector<AddonReference> references(const std::vector<std::string>& texts) {
    std::vector<AddonReference> all;
    all.reserve(texts.size());
    for (const std::string& text : texts) all.push_back(AddonReference::parse(text).value());
    return all;
}

Addon addon(AddonManifest manifest) { return {"mods/" + manifest.id, std::move(manifest), true}; }

std::string ids_of(const std::vector<Addon>& addons) {
    std::string all;
    for (const Addon& each : addons) all += each.manifest.id + ' ';
    return all;
}

std::string manifest(const std::string& id, const std::string& more = {}) {
    return "<Data>" + text_record("id", id) + more + "</Data>";
}
std::string names(const std::string& id, const std::string& text) {
    return array_record(id, "<string>" + text + "</string>");
}

TEST_CASE("versions are ordered as in Semantic Versioning") {
    const std::array rising{"0",          "0.9", "1.0.0-2", "1.0.0-10", "1.0.0-alpha", "1.0.0-alpha.1",
                            "1.0.0-beta", "1",   "1.0.0.1", "1.2",      "1.10",        "10"};
    for (std::size_t a = 0; a < rising.size(); ++a) {
        CHECK(AddonVersion() < version(rising.at(a)));
        for (std::size_t b = 0; b < rising.size(); ++b)
            CHECK(((version(rising.at(a)) <=> version(rising.at(b))) == (a <=> b)));
    }
    CHECK(version(" v1.2.0+build.5 ") == version("1.2"));
    for (const char* text :
         {"", "1.", "1,2", "1.2b", "-1", "1-", "1.x", "1 2", "99999999999999999999", "1.2.3.4.5.6.7.8.9"})
        CHECK(code_of(AddonVersion::parse(text)) == ErrorCode::invalid);
}

TEST_CASE("a reference has an id and a range") {
    const auto allowed = [](const char* text) {
        std::string all;
        for (const char* each : {"1", "1.5", "2"}) all += references({text})[0].allows(version(each)) ? 'y' : 'n';
        return all;
    };
    CHECK(allowed("axes") == "yyy");
    CHECK(allowed("axes >=1.5") == "nyy");
    CHECK(allowed("axes>1<2") == "nyn");
    CHECK(allowed(" axes >= 1, <= 1.5 ") == "yyn");
    CHECK(references({"axes <2"})[0].is_too_new(version("2.0.0-beta")));
    CHECK(allowed("axes =1.5.0") == "nyn");
    for (const char* text : {"", ">1", "axes 1.5", "axes ^1", "axes\u00A0>1", "axes\u22651", "axes, bows", "axes =>1",
                             "axes >", "axes >2 <1", "axes >1 <=1", "axes >1 >2"})
        CHECK(code_of(AddonReference::parse(text)) == ErrorCode::invalid);
}

TEST_CASE("each problem is a value, and leaves its add-on out") {
    std::vector<Addon> installed{addon({.id = "core", .version = version("1.4")}),
                                 addon({.id = "off"}),
                                 addon({.id = "twin"}),
                                 addon({.id = "Twin"}),
                                 addon({.id = "broken"}),
                                 addon({.id = "fine", .needs = references({"CORE >=1 <2", "game >=3"})}),
                                 addon({.id = "a", .needs = references({"absent"})}),
                                 addon({.id = "b", .needs = references({"off"})}),
                                 addon({.id = "c", .needs = references({"core >=2"})}),
                                 addon({.id = "d", .needs = references({"game <3"})}),
                                 addon({.id = "e", .conflicts = references({"core <2", "off", "fine >5"})}),
                                 addon({.id = "f", .needs = references({"g"})}),
                                 addon({.id = "g", .after = references({"h"}), .before = references({"h"})}),
                                 addon({.id = "h"})};
    installed[4].health = Error(ErrorCode::damaged, "is cut short");
    const LoadOrder order = order_addons(
        installed, {"core", "gone", "twin", "broken", "fine", "core", "a", "b", "c", "d", "e", "f", "g", "h"},
        {.id = "game", .version = version("3")});
    CHECK(order.directories() == std::vector<FileName>{"mods/fine", "mods/core"});
    std::map<std::string, std::pair<Kind, std::string>> found;
    for (const AddonProblem& problem : order.problems) found[problem.addon] = {problem.kind, problem.other};
    const decltype(found) wanted{{"gone", {Kind::not_installed, ""}},
                                 {"twin", {Kind::duplicate, ""}},
                                 {"broken", {Kind::unreadable, ""}},
                                 {"a", {Kind::missing_dependency, "absent"}},
                                 {"b", {Kind::disabled_dependency, "off"}},
                                 {"c", {Kind::dependency_too_old, "core"}},
                                 {"d", {Kind::dependency_too_new, "game"}},
                                 {"e", {Kind::conflict, "core"}},
                                 {"f", {Kind::left_out_dependency, "g"}},
                                 {"g", {Kind::cycle, "h"}},
                                 {"h", {Kind::cycle, "g"}}};
    CHECK((found == wanted));
    CHECK(order.problems.size() == wanted.size());
}

/// Add-ons with the ids 0, 1 and so on, and what their manifests ask for.
struct RandomAddons {
    using Pairs = std::set<std::pair<std::string, std::string>>;

    explicit RandomAddons(Dice& dice) {
        const std::size_t count = 2 + dice.below(8);
        for (std::size_t number = 0; number < count; ++number) {
            AddonManifest own{.id = std::to_string(number)};
            for (std::size_t left = dice.below(3); left > 0; --left) {
                const std::string other = std::to_string((number + 1 + dice.below(count - 1)) % count);
                const std::size_t kind = dice.below(10) / 3;
                std::array{&own.needs, &own.after, &own.before, &own.conflicts}.at(kind)->push_back(
                    references({other})[0]);
                std::array{&needs, &above, &above, &conflicts}.at(kind)->insert(kind == 2 ? std::pair(other, own.id)
                                                                                          : std::pair(own.id, other));
            }
            if (!dice.one_in(10))
                enabled.insert(enabled.begin() + static_cast<std::ptrdiff_t>(dice.below(enabled.size() + 1)), own.id);
            installed.push_back(addon(std::move(own)));
        }
        above.insert(needs.begin(), needs.end());
    }

    [[nodiscard]] bool is_sound(const std::vector<std::string>& order) const {
        const auto has = [&](const std::string& id) { return std::ranges::count(order, id) != 0; };
        const auto is_broken = [&](const auto& pair) {
            return has(pair.first) && std::ranges::find(order, pair.second) < std::ranges::find(order, pair.first);
        };
        return std::ranges::none_of(above, is_broken) &&
               std::ranges::none_of(needs, [&](const auto& pair) { return has(pair.first) && !has(pair.second); }) &&
               std::ranges::none_of(conflicts, [&](const auto& pair) { return has(pair.first) && has(pair.second); });
    }

    [[nodiscard]] bool lies_on_a_cycle(const std::string& id) const {
        std::set<std::string> below;
        for (std::size_t round = 0; round < installed.size(); ++round) {
            for (const auto& [upper, lower] : above) {
                if ((upper == id || below.contains(upper)) && std::ranges::count(enabled, lower) != 0)
                    below.insert(lower);
            }
        }
        return below.contains(id);
    }

    std::vector<Addon> installed;
    std::vector<std::string> enabled;
    Pairs needs;
    Pairs above;
    Pairs conflicts;
};

TEST_CASE("the order keeps every constraint, and the player's order wherever those allow") {
    std::size_t reordered = 0;
    std::size_t cycles = 0;
    for (std::uint32_t seed = 0; seed < 3000 / STEP_STRIDE; ++seed) {
        CAPTURE(seed);
        Dice dice(seed);
        const RandomAddons model(dice);
        const LoadOrder order = order_addons(model.installed, model.enabled);
        std::vector<std::string> ids;
        ids.reserve(order.addons.size());
        for (const Addon& each : order.addons) ids.push_back(each.manifest.id);
        REQUIRE(model.is_sound(ids));

        std::vector<std::string> kept = model.enabled;
        for (const AddonProblem& problem : order.problems) {
            std::erase(kept, problem.addon);
            const std::pair pair(problem.addon, problem.other);
            cycles += problem.kind == Kind::cycle ? 1 : 0;
            if (problem.kind == Kind::cycle) {
                REQUIRE((model.above.contains(pair) && model.lies_on_a_cycle(problem.addon)));
            } else if (problem.kind == Kind::conflict) {
                REQUIRE((model.conflicts.contains(pair) && std::ranges::count(model.enabled, problem.other) != 0));
            } else {
                REQUIRE((model.needs.contains(pair) && std::ranges::count(ids, problem.other) == 0));
            }
        }
        REQUIRE(std::ranges::is_permutation(ids, kept));
        REQUIRE(model.is_sound(kept) == (ids == kept));
        reordered += ids != kept ? 1 : 0;
        for (std::size_t place = 1; place < ids.size(); ++place) {
            const bool is_turned = std::ranges::find(kept, ids[place]) < std::ranges::find(kept, ids[place - 1]);
            REQUIRE((!is_turned || model.above.contains({ids[place - 1], ids[place]})));
        }
    }
    CHECK(reordered > 300 / STEP_STRIDE);
    CHECK(cycles > 300 / STEP_STRIDE);
}

TEST_CASE_FIXTURE(Modded, "a folder's add-ons are found, with their manifests or without") {
    write_file("mods/a/Cairn-Addon.xml",
               manifest("axes", text_record("version", "1.2") + list_record("extra", number_record("price", 3))),
               &disk);
    write_file("mods/b/cairn-addon.xml", manifest("bows", '\n' + names("needs", "axes ^1")), &disk);
    write_file("mods/c.zip", zip_of({{"c-main/mod/cairn-addon.xml", manifest("clubs")}}), &disk);
    for (const char* file : {"mods/My Mod/a", "mods/d.rar", "mods/readme.txt", "mods/.git/a", "mods/__MACOSX/a"})
        write_file(file, "Rar!", &disk);
    const std::vector<Addon> found = find_addons("mods", {&disk}).value();
    REQUIRE(ids_of(found) == (HAS_ZIP ? "My-Mod axes b clubs d.rar " : "My-Mod axes b c d.rar "));
    CHECK((found[0].health && !found[0].has_manifest));
    CHECK(found[1].manifest.version == version("1.2"));
    CHECK(found[1].manifest.title == "axes");
    CHECK(decode<Ware>(found[1].manifest.extra.view()).value().price == 3);
    CHECK(place_of_error(found[2].health, ErrorCode::invalid) == "mods/b/cairn-addon.xml:2:needs[0]");
    CHECK(code_of(found[4].health) == ErrorCode::other_format);
    CHECK(find_addons("absent", {&disk}).value().empty());
    CHECK(code_of(read_addon("absent", {&disk}).health) == ErrorCode::not_found);
}

TEST_CASE_FIXTURE(Modded, "a content refuses a bad manifest, and add-ons that break theirs") {
    put("game/a.xml", "");
    const auto refusal = [&](const std::string& text) {
        write_file("low/cairn-addon.xml", text, &disk);
        const Result<Content> content = Content::open(where);
        CHECK(outcome(path::load(where, "a.xml")) == outcome(content));
        CHECK((content || content.error().addon() == "low"));
        return code_of(content);
    };
    CHECK(refusal(manifest("low", names("need", "high"))) == ErrorCode::unknown_name);
    CHECK(refusal("<Data/>") == ErrorCode::incomplete);
    CHECK(refusal(manifest("low", repeat(" ", 1 << 16))) == ErrorCode::limit);
    for (const std::string& text :
         {manifest("two words"), manifest("low", names("after", "Low")), manifest("low", names("needs", "absent")),
          manifest("low", names("needs", "high")), manifest("low", names("conflicts", "high"))})
        CHECK(refusal(text) == ErrorCode::invalid);

    write_file("game/cairn-addon.xml", manifest("quest", text_record("version", "2")), &disk);
    write_file("low/cairn-addon.xml", manifest("axes", names("before", "high") + names("needs", "quest >1")), &disk);
    CHECK(ids_of(open().addons()) == "high axes ");
    CHECK(listing(open().list("")) == "game/a.xml ");
    CHECK(notices.all() == "");
    write_file("low/cairn-addon.json", "{}", &disk);
    CHECK(code_of(Content::open(where)) == ErrorCode::ambiguous);
}

TEST_CASE_FIXTURE(Modded, "a save records ids and versions, and tells of downgrades") {
    std::vector<Addon> in_use{addon({.id = "axes", .version = version("1.10")}),
                              addon({.id = "bows", .version = version("1")}), addon({.id = "plain"})};
    SaveSlots slots("saves", {.file_system = &disk});
    SlotContents contents;
    contents.metadata.set_addons(in_use);
    slots.save(SlotId::quick(), SlotContents::based_on(slots.save(SlotId::quick(), contents).value())).value();
    const SlotMetadata saved = slots.list().value().at(0).metadata;
    CHECK(compare_addons(saved, in_use).empty());
    CHECK(compare_addons(saved, {"axes", "bows"}).missing == std::vector{"plain"s});

    in_use[0].manifest.version = version("1.9");
    in_use[1].manifest.version = version("2");
    in_use[2].manifest = {.id = "renamed", .version = version("1")};
    const AddonDifference difference = compare_addons(saved, in_use);
    REQUIRE((difference.downgraded.size() == 1 && difference.upgraded.size() == 1));
    CHECK(difference.downgraded[0].addon == "axes");
    CHECK(difference.downgraded[0].saved.text() == "1.10");
    CHECK(difference.upgraded[0].installed.text() == "2");
    CHECK((difference.missing.empty() && difference.added.empty()));
}

} // namespace
} // namespace test::addons_test
