#include "content/modded.hpp"
#include "support/random_document.hpp"

#include <cairn/package.hpp>

#include <thread>

namespace test::content_package {
namespace {

struct Timed {
    std::chrono::nanoseconds pause{};
    float ratio = 0;
    int number = 0;

    bool operator==(const Timed&) const = default;
};
Status add_one(Node& tree, const Context& /*context*/) {
    return tree.set("number", tree.get<int>("number").value_or(0) + 1);
}
CAIRN_ALL_FIELDS(Timed, pause, ratio, number, CAIRN_SCHEMA(1, add_one));

/// An error counts by all that a package keeps of it.
template <class T>
std::string failure_of(const Result<T>& result) {
    if (result) return "none";
    const std::string& file = result.error().file();
    return std::to_string(static_cast<int>(result.error().code())) + file.substr(file.find('/')) +
           result.error().path().text();
}

struct Packaged : Modded {
    Result<PackageReport> build(const FileName& sources = "game", PackageOptions options = {}) {
        options.notices = notices.sink();
        options.file_system = &disk;
        return build_package(sources, sources.text() + ".zip", options);
    }
    Content open_game(const FileName& game, std::vector<FileName> addons = {}) {
        return Content::open({.addons = std::move(addons), .game = game, .file_system = &disk},
                             {.notices = ignore_notices})
            .value();
    }
    void write(const FileName& file, std::string_view text) { write_file(file, text, &disk); }
    void save_as(const FileName& file, const Block& data) {
        make_folders(file.parent(), &disk).value();
        save(file, data, {.threads = 1, .notices = ignore_notices, .file_system = &disk}).value();
    }

    /// Files of all forms and any shape, and shops that inherit from each other. Two add-ons change some of them.
    std::vector<std::string> make_random_game(Dice& dice) {
        constexpr std::array endings{".xml", ".data", ".json"};
        const auto ending = [&] { return endings[dice.below(HAS_JSON ? 3 : 2)]; };
        std::vector<std::string> names;
        for (std::size_t number = 0; number < 6; ++number) {
            names.push_back("any/" + std::to_string(dice.below(2)) + "/File" + std::to_string(number) + ending());
            save_as("game/" + names.back(), Model::random(dice).written());
        }
        put("game/.cairn.xml", list_record("shops/*", text_record("key", "wares=code")));
        std::vector<std::string> shops;
        for (std::size_t number = 0; number < 8; ++number) {
            const std::string code = text_record("code", "w" + std::to_string(number));
            const std::string base =
                shops.empty() || dice.one_in(2) ? "" : text_record("$base", shops[dice.below(shops.size())] + ':');
            const std::string wares = list_record("", code + number_record("price", static_cast<int>(dice.below(9))));
            shops.push_back("shops/" + std::to_string(number) + ending());
            save_as("game/" + shops.back(), from_xml(base + array_record("wares", wares)));
            const std::string change = list_record("price", number_record("$add", static_cast<int>(dice.below(9))));
            const std::string mod = dice.one_in(2) ? "high/" : "low/";
            if (dice.one_in(2))
                put(mod + shops.back() + ".patch", array_record("wares", list_record("", code + change)));
            if (dice.one_in(6)) put("low/" + shops.back(), array_record("wares", wares));
        }
        write("game/noise.png", dice.bytes(dice.below(300)));
        write("game/notes.txt", repeat(dice.text(), 20));
        names.insert(names.end(), shops.begin(), shops.end());
        return names;
    }

    static void check_same_data(const Content& sources, const Content& package, const std::string& name) {
        CAPTURE(name);
        const Result<Resolved> wanted = sources.resolve(name, project_rules(sources, name).value());
        const Result<Resolved> found = package.resolve(name, project_rules(package, name).value());
        CHECK(failure_of(found) == failure_of(wanted));
        if (wanted && found) CHECK(found->block() == wanted->block());
        const Result<Shop> wanted_shop = sources.load<Shop>(name);
        const Result<Shop> found_shop = package.load<Shop>(name);
        CHECK(failure_of(found_shop) == failure_of(wanted_shop));
        if (wanted_shop && found_shop) CHECK(encode(*found_shop).value() == encode(*wanted_shop).value());
        const auto read = [&](const Content& content, LoadReport& report) {
            return load(*content.open_file(name).value(), {.report = &report}).value();
        };
        LoadReport wanted_form;
        LoadReport found_form;
        CHECK(read(package, found_form) == read(sources, wanted_form));
        CHECK(found_form.form == wanted_form.form);
    }
};

TEST_CASE_FIXTURE(Packaged, "without the feature, a build is an error that names it" * doctest::skip(HAS_ZIP)) {
    put("game/a.xml", "");
    CHECK(outcome(build()) == Mentions{"without its feature `zip`"});
}

// A skip on a case replaces the suite's, so it repeats the condition.
TEST_SUITE("packages" * doctest::skip(!HAS_ZIP)) {

    TEST_CASE("every file from a package equals its source, with and without mods") {
        for (std::uint32_t seed = 0; seed < 46; seed += STEP_STRIDE) {
            CAPTURE(seed);
            Dice dice(seed);
            Packaged game;
            const std::vector<std::string> names = game.make_random_game(dice);
            const PackageReport report = game.build().value();
            CHECK(report.file_count == names.size() + 2);
            CHECK(report.bundled_count >= 8);
            game.build("low", {.game = "game.zip"}).value();
            for (const bool has_mods : {false, true}) {
                using Addons = std::vector<FileName>;
                const Content sources = game.open_game("game", has_mods ? Addons{"high", "low"} : Addons());
                const Content package = game.open_game("game.zip", has_mods ? Addons{"high", "low.zip"} : Addons());
                for (const std::string& name : names) Packaged::check_same_data(sources, package, name);
                for (const char* other : {"noise.png", "notes.txt"})
                    CHECK(text_in(package, other) == text_in(sources, other));
                for (const char* folder : {"", "any", "shops"})
                    CHECK(package.list(folder).value().size() == sources.list(folder).value().size());
            }
        }
    }

    TEST_CASE_FIXTURE(Packaged,
                      "a package keeps what a load takes from a file's text" * doctest::skip(!HAS_ZIP || !HAS_JSON)) {
        const std::map<std::string, std::string> files{
            {"saved.json", "{\n  \"number\": 1\n}\n"},
            {"typed.json", R"({"number": 1})"},
            {"saved.xml", "<?xml version=\"1.0\"?>\n<Data>\n  <s_int32 id=\"number\">1</s_int32>\n</Data>\n"},
            {"typed.xml", R"(<Data><s_int32 id="number">1</s_int32></Data>)"},
            {"bare.json", R"({"$version": 1, "pause": 5000000000})"},
            {"halfway.json", R"({"$version": 1, "ratio": 1.00000005960464477539062500000001})"},
            {"as.json", R"({"$version": 1, "pause": {"$as": "s_int64", "$value": 5}})"}};
        for (const auto& [name, text] : files) write("game/" + name, text);
        CHECK(build().value().bundled_count == files.size() - 2);
        std::size_t loaded = 0;
        for (const auto& [name, text] : files) {
            const auto both_ways = [&, &wanted = name](const FileName& game) {
                const path::Directories only{.game = game, .file_system = &disk};
                return std::array{path::load<Timed>(only, wanted), load<Timed>(*path::open(only, wanted).value())};
            };
            for (const std::size_t way : {0U, 1U}) {
                const Result<Timed> wanted = both_ways("game")[way];
                const Result<Timed> found = both_ways("game.zip")[way];
                CHECK(failure_of(found) == failure_of(wanted));
                CHECK(found.value_or({}) == wanted.value_or({}));
                loaded += wanted ? 1U : 0U;
            }
        }
        CHECK(loaded == 7);
    }

    TEST_CASE_FIXTURE(Packaged, "an error names the source file, and no line that isn't its own") {
        put("game/shops/inn.xml", "\n\n" + array_record("wares", list_record("", text_record("price", "much"))));
        build().value();
        const Content content = open_game("game.zip");
        CHECK(place_of_error(content.load<Shop>("Shops/inn.xml"), ErrorCode::wrong_type) ==
              "game.zip/shops/inn.xml:0:wares[0].price");
        CHECK(place_of_error(load<Shop>(*content.open_file("shops/inn.xml").value()), ErrorCode::wrong_type) ==
              "game.zip/shops/inn.xml:0:wares[0].price");
        CHECK(code_of(content.resolve("shops/inn.xml", {}, {.limits = {.depth = 1}})) == ErrorCode::limit);
        CHECK(open_game("game.zip/shops").resolve("inn.xml").has_value());
    }

    TEST_CASE_FIXTURE(Packaged, "threads read many bundles at once" * doctest::skip(!HAS_ZIP || !HAS_THREADS)) {
        for (int number = 0; number < 210; ++number)
            put("game/" + std::to_string(number) + ".xml", number_record("price", number));
        build().value();
        const Content content = open_game("game.zip");
        std::array<int, 2> sums{};
        const auto add_up = [&](int& sum) {
            for (int number = 0; number < 210; ++number)
                sum += content.load<Ware>(std::to_string(number) + ".xml").value().price;
        };
        std::thread other(add_up, std::ref(sums[0]));
        add_up(sums[1]);
        other.join();
        CHECK(sums == std::array{21945, 21945});
    }

    TEST_CASE_FIXTURE(Packaged, "a build that fails at any step leaves the earlier package, or the whole new one") {
        put("game/a.xml", number_record("price", 1));
        write("game/b.txt", "b");
        build().value();
        const std::string earlier = read_file("game.zip", &disk);
        put("game/a.xml", number_record("price", 2));
        build().value();
        const std::string later = read_file("game.zip", &disk);
        std::size_t step = 0;
        for (bool has_failed = true; has_failed; ++step) {
            write("game.zip", earlier);
            disk.fail_at(step, true);
            const bool is_built = build().has_value();
            has_failed = disk.has_failed();
            disk.cut_power(FakeDisk::Survives::everything);
            const std::string found = read_file("game.zip", &disk);
            CHECK((found == later || (found == earlier && !is_built)));
        }
        CHECK(step > 4);
    }

    TEST_CASE_FIXTURE(Packaged, "a source that changes after its check isn't shipped") {
        put("game/a.xml", "");
        const auto change = [&](std::size_t /*done*/, std::size_t /*total*/) {
            put("game/a.xml", text_record("$base", "gone"));
        };
        CHECK(code_of(build("game", {.progress = change})) == ErrorCode::busy);
        CHECK(disk.info("game.zip").value().kind == FileInfo::Kind::missing);
    }
}

} // namespace
} // namespace test::content_package
