#include "released/everything.hpp"
#include "support/check.hpp"
#include "support/files.hpp"

// Each folder here was written by that release. Never change one; add a folder when a format changes.
namespace test {
namespace {

TEST_CASE("the files of release 1.0.0 open whole") {
    const FileName folder = source_file("released/1.0.0");
    const Registry<released::Shape> shapes = released::shapes();
    const Block expected = encode(released::everything(), {.context = shapes}).value();
    const auto is_whole = [&](const released::Everything& loaded) {
        return encode(loaded, {.context = shapes}).value() == expected && loaded.watcher.lock() == loaded.owner;
    };
    CHECK(is_whole(load<released::Everything>(folder / "everything.data", {.context = shapes}).value()));
    CHECK(is_whole(load<released::Everything>(folder / "everything.xml", {.strict = true, .context = shapes}).value()));

    const SaveSlots slots(folder / "saves");
    const Slot slot = slots.load(SlotId::named("Žofie's save")).value();
    CHECK(is_whole(slot.load<released::Everything>("world/everything.data", {.context = shapes}).value()));
    const SlotMetadata& metadata = slot.info.metadata;
    CHECK((metadata.title == "Žofie's save" && metadata.play_time == 90s && metadata.game_version == "0.3" &&
           metadata.schema_version == 1));
    CHECK((metadata.saved_at == released::everything().saved && metadata.addons == std::vector<std::string>{"gilded"}));
    CHECK((metadata.thumbnail == released::everything().icon && decode<int>(metadata.extra.view()).value() == 7));
    CHECK(slots.versions(slot.info.id).value().size() == 2);

    Config config = Config::open({}, {.defaults = folder / "settings.xml"});
    CHECK(config.get("Video", "Width", 0) == 1280);
    CHECK(config.get("Video", "Fullscreen", false));
    CHECK(config.get("Video", "List", std::vector<std::string>()) == std::vector<std::string>{"a, b", "c"});
    CHECK(config.get("Player", "Name", "") == "\1 Ada ");
}

TEST_CASE("every platform writes the bytes that release 1.0.0 wrote") {
    const Registry<released::Shape> shapes = released::shapes();
    const Block block = encode(released::everything(), {.context = shapes}).value();
    CHECK(block == load(source_file("released/1.0.0/everything.data")).value());
    CHECK(save_bytes(block, {.form = Form::xml, .checksum = true}).value() ==
          read_file(source_file("released/1.0.0/everything.xml")));
}

} // namespace
} // namespace test
