#include "content/modded.hpp"
#include "support/zip.hpp"

#include <atomic>
#include <thread>

namespace test::content_watch {
namespace {

struct Watching : Modded {
    Watching() {
        put("game/defs/w.xml", number_record("price", 1));
        content = open();
        watch = content->watch<Ware>("defs/w.xml", [this](const Ware& ware) { prices += std::to_string(ware.price); })
                    .value();
    }
    /// The prices that the callback gets in some frames.
    std::string heard() {
        for (int frame = 0; frame < 200; ++frame) content->poll();
        return std::exchange(prices, {});
    }

    std::optional<Content> content;
    Watch watch;
    std::string prices;
};

TEST_CASE_FIXTURE(Watching, "a watch hears of a file, a patch and a base that change, appear or go") {
    CHECK(heard() == "");
    put("game/defs/w.xml", number_record("price", 2));
    CHECK(heard() == "2");
    put("game/defs/w.xml", '\n' + number_record("price", 2));
    CHECK(heard() == "");
    put("high/Defs/w.xml.patch", number_record("price", 3));
    CHECK(heard() == "3");
    put("user/defs/w.xml", number_record("price", 4));
    CHECK(heard() == "4");
    CHECK(content->find("defs/w.xml").value().directory == "user");
    disk.rename("user", "elsewhere").value();
    CHECK(heard() == "3");
    disk.remove("high/Defs/w.xml.patch").value();
    CHECK(heard() == "2");

    put("game/bases/b.xml", list_record("b", number_record("price", 5)));
    put("game/defs/w.xml", text_record("$base", "bases/b.xml:b"));
    CHECK(heard() == "5");
    put("low/bases/b.xml.patch", list_record("b", number_record("price", 6)));
    CHECK(heard() == "6");
    put("save2/defs/w.xml", number_record("price", 7));
    content->set_save("save2").value();
    CHECK(heard() == "7");
    CHECK(notices.all() == "");
    watch = {};
    content->set_save({}).value();
    CHECK(heard() == "");
}

TEST_CASE_FIXTURE(Watching, "a broken or missing file keeps the last good value, with one notice") {
    write_file("game/defs/w.xml", "<Data>\n<s_int32 id=\"price\">2", &disk);
    CHECK(heard() == "");
    put("game/defs/w.xml", "\n\n" + text_record("price", "two"));
    CHECK(heard() == "");
    disk.remove("game/defs/w.xml").value();
    CHECK(heard() == "");
    CHECK(places(NoticeCode::not_reloaded) == "game/defs/w.xml:2:price game/defs/w.xml:3:price defs/w.xml:0: ");
    put("game/defs/w.xml", number_record("price", 2));
    CHECK(heard() == "2");

    put("game/defs/w.xml", number_record("price", 3));
    disk.before = [](std::string_view operation, const FileName& /*name*/) {
        return operation == "open" ? Status(Error(ErrorCode::busy, "an editor has it")) : Status();
    };
    CHECK(heard() == "");
    disk.before = nullptr;
    CHECK(heard() == "3");
}

TEST_CASE_FIXTURE(Watching, "a patch that is saved by removing it doesn't show the unpatched value") {
    put("low/defs/w.xml.patch", number_record("price", 2));
    CHECK(heard() == "2");
    disk.remove("low/defs/w.xml.patch").value();
    for (int frame = 0; frame < 5; ++frame) content->poll();
    put("low/defs/w.xml.patch", number_record("price", 3));
    CHECK(heard() == "3");
}

TEST_CASE_FIXTURE(Watching, "a folder that is copied in while the game runs is indexed whole") {
    make_folders("low/gfx", &disk).value();
    CHECK(heard() == "");
    put("low/gfx/icons/a.png", "");
    CHECK(heard() == "");
    CHECK(content->contains("gfx/icons/a.png"));
}

TEST_CASE_FIXTURE(Watching, "a callback may replace the content, or throw") {
#ifdef __cpp_exceptions
    const Watch first =
        content->watch<Ware>("defs/w.xml", [](const Ware& ware) { throw std::runtime_error(ware.code); }).value();
    const Watch second =
        std::exchange(watch, content->watch<Ware>("defs/w.xml", [&](const Ware& /*ware*/) { prices += "!"; }).value());
    put("low/defs/w.xml.patch", number_record("price", 2));
    CHECK_THROWS(heard());
    CHECK(heard() == "2!");
#endif
    content = open();
    watch = content->watch<Ware>("defs/w.xml", [&](const Ware& /*ware*/) { content = open(); }).value();
    put("low/defs/w.xml.patch", number_record("price", 3));
    CHECK(heard() == "");
    CHECK(content->load<Ware>("defs/w.xml").value().price == 3);
}

TEST_CASE_FIXTURE(Watching, "a change that leaves the size and the stamp is seen too") {
    disk.fixed_stamp = 7;
    CHECK(heard() == "");
    put("game/defs/w.xml", number_record("price", 2));
    CHECK(heard() == "2");
}

TEST_CASE_FIXTURE(Watching, "a poll looks at few files, and a callback may start and end watches") {
    std::vector<Watch> watches;
    for (int number = 0; number < 200; ++number) put("game/defs/" + std::to_string(number), "");
    content = open();
    const auto start_anew = [&](const Ware& ware) {
        prices += std::to_string(ware.price);
        watches.clear();
        watch = content->watch<Ware>("defs/0", [](const Ware& /*other*/) {}).value();
        content->poll();
    };
    watches.reserve(200);
    for (int number = 0; number < 200; ++number)
        watches.push_back(content->watch<Ware>("defs/" + std::to_string(number), start_anew).value());
    for (int frame = 0; frame < 50; ++frame) {
        disk.log.clear();
        content->poll();
        CHECK(std::ranges::count(disk.log, "info") <= 16);
    }
    put("game/defs/150", number_record("price", 8));
    CHECK(heard() == "8");
    CHECK(code_of(content->watch<Ware>("../a", start_anew)) == ErrorCode::invalid);
}

TEST_CASE("threads load from folders and archives while one polls" * doctest::skip(!HAS_THREADS)) {
    const TemporaryFolder folder;
    write_file(folder / "game/w.xml", "<Data>" + number_record("price", 1) + "</Data>");
    const std::string patch = "<Data>" + number_record("price", 2) + "</Data>";
    write_file(folder / (HAS_ZIP ? "mod" : "mod/w.xml.patch"), HAS_ZIP ? zip_of({{"w.xml.patch", patch}}) : patch);
    Content content = Content::open({.addons = {folder / "mod"}, .game = folder / "game"}).value();
    const Watch watch = content.watch<Ware>("w.xml", [](const Ware& /*ware*/) {}).value();
    std::atomic<int> good_rounds = 0;
    const auto load_often = [&] {
        for (int round = 0; round < 50; ++round) {
            const bool is_patched = content.load<Ware>("w.xml").value_or({}).price == 2;
            if (is_patched && content.list("")) ++good_rounds;
        }
    };
    std::array threads{std::thread(load_often), std::thread(load_often)};
    for (int number = 0; number < 20; ++number) {
        write_file(folder / ("game/" + std::to_string(number)), "");
        content.poll();
    }
    for (std::thread& thread : threads) thread.join();
    CHECK(good_rounds == 100);
    for (int frame = 0; frame < 200; ++frame) content.poll();
    CHECK(content.contains("19"));
}

} // namespace
} // namespace test::content_watch
