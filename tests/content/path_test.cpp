#include "platform/files.hpp"
#include "support/check.hpp"
#include "support/fake_disk.hpp"
#include "support/files.hpp"

#include <cairn/content.hpp>
#include <cairn/folders.hpp>
#include <cairn/slots.hpp>

#include <algorithm>

namespace test::content_path {
namespace {

struct Installed {
    FakeDisk disk;
    path::Directories where{
        .save = "save", .user = "user", .addons = {"patch", "addon"}, .game = "game", .file_system = &disk};

    std::string winner(std::string_view name) const {
        const Result<path::Match> match = path::find(where, name);
        return match ? match->file.text() : outcome(match);
    }
};

TEST_CASE_FIXTURE(Installed, "the search passes over a user's or an add-on's share that is offline, and no other") {
    write_file("game/a", "", &disk);
    std::string share;
    disk.before = [&](std::string_view /*operation*/, const FileName& name) {
        return name.text().starts_with(share) ? platform::offline("no network") : Status();
    };
    for (const char* optional : {"user", "addon"}) {
        share = optional;
        CHECK(winner("a") == "game/a");
        CHECK(path::list(where, "").value().size() == 1);
        std::vector<std::string> offline;
        const auto collect = [&](const Notice& notice) {
            if (notice.message().find("offline") != std::string::npos) offline.push_back(notice.file);
        };
        CHECK(Content::open(where, {.notices = collect}).value().contains("a"));
        CHECK(offline == std::vector{share});
    }
    for (const char* needed : {"save", "game"}) {
        share = needed;
        CHECK(path::find(where, "a").error().code() == ErrorCode::io);
        CHECK(Content::open(where).error().code() == ErrorCode::io);
    }
}

TEST_CASE_FIXTURE(Installed, "the first directory that has a file wins, and the search only reads") {
    CHECK(winner("a") == "a: not found; tried save/a, user/a, patch/a, addon/a, game/a");
    for (const FileName directory : {"game", "addon", "patch", "user", "save"}) {
        write_file(directory / "a", "", &disk);
        disk.fail_at(0, true);
        CHECK(path::find(where, "a").value().directory == directory);
        CHECK(!disk.has_failed());
        disk.before = nullptr;
    }
    CHECK(path::find_all(where, "a").value().at(4).file == "game/a");
}

TEST_CASE("letter case picks the same file on every system") {
    const TemporaryFolder folder;
    write_file(folder / "addon/Gfx/Hero.PNG", "add-on");
    write_file(folder / "addon/É.png", "add-on");
    write_file(folder / "game/gfx/hero.png", "game");
    write_file(folder / "game/é.PNG", "game");
    const path::Directories where{.addons = {folder / "addon"}, .game = folder / "game"};
    CHECK(read_file(path::find(where, "gfx/hero.png").value().file) == "add-on");
    CHECK(read_file(path::find(where, "é.png").value().file) == "add-on");
}

TEST_CASE_FIXTURE(Installed, "a name can't leave the directories, but may use backslashes") {
    write_file("game/maps/inn.xml", "", &disk);
    for (const char* name :
         {"../../x", "/etc/x", "C:\\x", "maps/../../x", "\\\\server\\x", "maps\\..", "nul.txt", "inn.xml."}) {
        CHECK(winner(name) == Mentions{"is refused"});
    }
    CHECK(winner(".\\maps\\inn.xml") == "game/maps/inn.xml");
}

TEST_CASE_FIXTURE(Installed, "a match that can't be read is an error, not a fall-through") {
    write_file("game/a", "", &disk);
    write_file("game/b", "", &disk);
    write_file("user/a", "", &disk);
    write_file("user/b/inside", "", &disk);
    CHECK(winner("b") == Mentions{"user/b: matches, but is a folder"});
    for (const std::string_view failing : {"open", ""}) {
        disk.before = [&](std::string_view operation, const FileName& name) {
            return name.text().starts_with("user") && operation.starts_with(failing)
                       ? Status(Error(ErrorCode::io, "denied"))
                       : Status();
        };
        CHECK(outcome(path::open(where, "a")) == Mentions{": denied"});
    }
}

TEST_CASE_FIXTURE(Installed, "a listing merges all directories") {
    for (const char* file :
         {"game/maps/inn.xml", "game/maps/yard.xml", "addon/Maps/INN.xml", "addon/Maps/caves/deep.xml"})
        write_file(file, "", &disk);
    std::string seen;
    for (const path::Entry& entry : path::list(where, "maps").value())
        seen += entry.match.file.text() + (entry.is_folder ? "/ " : " ");
    CHECK(seen == "addon/Maps/caves/ addon/Maps/INN.xml game/maps/yard.xml ");
    CHECK(path::list(where, "").value().size() == 1);
    CHECK(outcome(path::list(where, "sounds")) == Mentions{"not found; tried"});
}

TEST_CASE_FIXTURE(Installed, "a listing has only what can be found, and no hidden files") {
    SlotContents contents;
    contents.add("maps/inn.data", 1);
    const Slot slot = SaveSlots("saves", {.file_system = &disk}).autosave(contents).value();
    where.save = slot;
    for (const FileName& file : std::vector<FileName>{
             slot.directory / "Thumbs.db", slot.directory / "stray/a", slot.directory / "maps/yard.xml",
             "game/maps/yard.xml", "game/.DS_Store", "game/.git/HEAD", "game/aux.xml", "game/a?b", "game/end."}) {
        write_file(file, "", &disk);
    }
    std::string seen;
    for (const char* folder : {"", "maps"}) {
        for (const path::Entry& entry : path::list(where, folder).value())
            seen += entry.name + (entry.match.directory == slot.directory ? " (slot) " : " ");
    }
    CHECK(seen == "maps (slot) inn.data (slot) yard.xml ");

    disk.remove(slot.directory / "maps/inn.data").value();
    CHECK(code_of(path::list(where, "maps")) == ErrorCode::damaged);
}

TEST_CASE_FIXTURE(Installed, "a name is found whether its accents are composed or not") {
    const std::vector<std::pair<std::string, std::string>> spellings{
        {"caf\u00E9", "cafe\u0301"},                         // Latin
        {"vi\u1EC7t", "vie\u0302\u0323t"},                   // two accents, out of order
        {"\u03AC", "\u03B1\u0301"},                          // Greek
        {"\u0439", "\u0438\u0306"},                          // Cyrillic
        {"\u30D1", "\u30CF\u309A"},                          // kana
        {"\uD55C\uAC00", "\u1112\u1161\u11AB\u1100\u1161"}}; // Hangul
    for (const auto& [composed, decomposed] : spellings) {
        const FileName composed_name = FileName(composed) / ('a' + composed);
        const FileName decomposed_name = FileName(decomposed) / ('A' + decomposed);
        write_file(FileName("addon") / decomposed_name, "", &disk);
        write_file(FileName("game") / composed_name, "", &disk);
        CHECK(path::find_all(where, composed_name.text()).value().size() == 2);
        CHECK(path::find_all(where, decomposed_name.text()).value().size() == 2);
        CHECK(path::list(where, composed).value().at(0).match.directory == "addon");
    }
    CHECK(path::list(where, "").value().size() == spellings.size());
    CHECK(code_of(path::list(where, "cafe")) == ErrorCode::not_found);
}

TEST_CASE("folders are found for a game's name, or beside the executable" * doctest::skip(IS_WASM)) {
    const FileName beside = executable_folder().value();
    CHECK(std::ranges::any_of(names_in(beside),
                              [](const std::string& name) { return name.starts_with("library_tests"); }));
    CHECK(portable_folders().value().saves == beside / "saves");
    CHECK(standard_folders("Quest").value().config.leaf() == "Quest");
    CHECK(outcome(standard_folders("a/b")) == Mentions{"is refused"});
}

} // namespace
} // namespace test::content_path
