#include "slots/saves.hpp"

namespace test::slots_salvage {
namespace {

using Names = std::vector<std::string>;

TEST_CASE_FIXTURE(Saves, "a damaged slot gives up its good files, which can be saved anew") {
    const Slot slot = put(1);
    damage(slot);
    const SalvagedSlot salvaged = slots.salvage(slots.list().value().at(0)).value();
    CHECK(salvaged.slot.info.files == Names{"maps/inn.xml", "odd.data"});
    CHECK(salvaged.lost.size() == 1);
    CHECK(salvaged.lost.at(0).file() == (slot.directory / "state.data").text());
    CHECK(salvaged.unchecked.empty());
    CHECK(code_of(salvaged.slot.open("state.data")) == ErrorCode::not_found);

    slots.save(quick, changes_to(salvaged.slot, 1)).value();
    CHECK(number_in(slots.load(quick)) == 1);
}

TEST_CASE_FIXTURE(Saves, "without a manifest, a salvage goes by each file's own checksum") {
    const Slot slot = put(1);
    const FileName manifest = slot.directory.parent() / "manifest.data";
    SUBCASE("missing") { disk.remove(manifest).value(); }
    SUBCASE("empty") { write_file(manifest, "", &disk); }
    std::string odd = read_file(slot.directory / "odd.data", &disk);
    odd.pop_back();
    write_file(slot.directory / "odd.data", odd, &disk);

    const SalvagedSlot salvaged = slots.salvage(slots.list().value().at(0)).value();
    CHECK(salvaged.slot.info.files == Names{"maps/inn.xml", "state.data"});
    CHECK(salvaged.unchecked == Names{"maps/inn.xml"});
    CHECK(salvaged.lost.size() == 2);
    CHECK(state_of(slots.save(quick, SlotContents::based_on(salvaged.slot))) == 1);
}

TEST_CASE_FIXTURE(Saves, "a salvage loses nothing to a passing error, nor a gzip file of the game's own") {
    SlotContents contents = contents_of(1);
    const std::string_view empty_gzip = "\x1F\x8B\x08\0\0\0\0\0\0\3\3\0\0\0\0\0\0\0\0\0"sv;
    contents.add_bytes("replay.gz", {bytes_of(empty_gzip).begin(), bytes_of(empty_gzip).end()});
    const Slot slot = slots.save(quick, contents).value();
    std::size_t losses = 0;
    SUBCASE("with a manifest") {}
    SUBCASE("without") {
        disk.remove(slot.directory.parent() / "manifest.data").value();
        losses = 1;
    }
    std::size_t steps = 0;
    std::size_t successes = 0;
    for (std::size_t failing = 0; failing <= steps; ++failing) {
        CAPTURE(failing);
        steps = 0;
        disk.before = [&](std::string_view, const FileName&) {
            return steps++ == failing ? Status(Error(ErrorCode::io, "it passes")) : Status();
        };
        const Result<SalvagedSlot> salvaged = slots.salvage(slot.info);
        if (!salvaged) continue;
        CHECK((salvaged->slot.info.files.size() == 4 && salvaged->lost.size() == losses));
        ++successes;
    }
    CHECK(steps > 20);
    // In the last round, no step fails.
    CHECK(successes > 1);
}

TEST_CASE_FIXTURE(Saves, "a salvage counts a bad sector as a loss, but fails for a busy file") {
    const SlotInfo version = put(1).info;
    ErrorCode code = ErrorCode::io;
    disk.before = [&](std::string_view operation, const FileName& name) {
        return operation == "read" && name.leaf() == "odd.data" ? Status(Error(code, "can't be read")) : Status();
    };
    CHECK(slots.salvage(version).value().slot.info.files.size() == 2);
    code = ErrorCode::busy;
    CHECK(code_of(slots.salvage(version)) == ErrorCode::busy);
}

} // namespace
} // namespace test::slots_salvage
