#include "game/saves.hpp"
#include "support/child_process.hpp"
#include "support/random_document.hpp"

#include <cairn/folders.hpp>

#include <thread>

namespace test {
namespace {

TEST_CASE("a process that is killed while saving always leaves a whole slot") {
    const TemporaryFolder folder;
    const SaveSlots slots(folder.name());
    slots.save(SlotId::quick(), contents_of(1)).value();
    Dice dice(1);
    int newest = 1;
    for (int round = 0; round < 60 || (newest < 10 && round < 2000); ++round) {
        {
            const ChildProcess game([&] { slots.save(SlotId::quick(), contents_of(++newest)).value(); });
            std::this_thread::sleep_for(
                std::chrono::microseconds(dice.below(20'000) + 200 * static_cast<std::size_t>(round)));
        }
        const int found = number_in(slots.load(SlotId::quick()));
        CHECK(found >= newest);
        newest = found;
    }
    CHECK(newest >= 10);
}

TEST_CASE("a broken link in the search path is an error, not a miss") {
    const TemporaryFolder folder;
    write_file(folder / "game/a.xml", "");
    std::filesystem::create_symlink("nowhere", path_of(folder / "a.xml"));
    CHECK(outcome(path::find({.user = folder.name(), .game = folder / "game"}, "a.xml")) == Mentions{"broken link"});
}

#ifndef __APPLE__
TEST_CASE("standard folders follow XDG") {
    const TemporaryFolder shared;
    make_folders(shared / "Quest").value();
    setenv("HOME", "/home/ada", 1);
    setenv("XDG_CONFIG_HOME", "/settings", 1);
    setenv("XDG_DATA_HOME", "relative, so ignored", 1);
    setenv("XDG_DATA_DIRS", ("/absent:" + shared.name().text()).c_str(), 1);
    const StandardFolders folders = standard_folders("Quest").value();
    CHECK(folders.config.text() == "/settings/Quest");
    CHECK(folders.saves.text() == "/home/ada/.local/share/Quest/saves");
    CHECK(folders.data == shared / "Quest");
}
#endif

} // namespace
} // namespace test
