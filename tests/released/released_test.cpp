#include "released/arrays.hpp"
#include "released/journal.hpp"
#include "released/numbers.hpp"
#include "released/shop.hpp"
#include "support/files.hpp"
#include "support/random_document.hpp"

// Each folder here was written by that release. Never change one; add a folder when a format changes.
namespace test::released_test {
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

TEST_CASE("every platform encodes the data that release 1.0.0 stored, and gives it the same checksum") {
    const Registry<released::Shape> shapes = released::both_shapes();
    const SaveOptions with_bare_indices{.classic = true, .context = shapes};
    CHECK((stream_of(in_format_1(encode(released::arrays(released::long_length), with_bare_indices).value())) ==
           stream_of(load(source_file("released/1.0.0-arrays/long.data")).value())));
    const Block block = encode(released::everything(), with_bare_indices).value();
    CHECK(stream_of(in_format_1(block)) == stream_of(load(source_file("released/1.0.0/everything.data")).value()));
    CHECK(save_bytes(block, {.form = Form::xml, .checksum = true}).value() ==
          read_file(source_file("released/1.0.0/everything.xml")));
}

bool holds_arrays(const Block& block, std::uint16_t length) {
    const Registry<released::Shape> shapes = released::both_shapes();
    const auto loaded = decode<released::Arrays>(block.view(), {.context = shapes}).value();
    return loaded.rows.size() == length && loaded.shared[1] == loaded.shared[0] &&
           encode(loaded, {.context = shapes}).value() == encode(released::arrays(length), {.context = shapes}).value();
}

TEST_CASE("release 1.0.0's arrays of optionals, variants, enums and pointers open whole") {
    const FileName folder = source_file("released/1.0.0-arrays");
    CHECK(holds_arrays(load(folder / "long.data").value(), released::long_length));

    LoadReport report;
    CHECK(holds_arrays(load(folder / "short.xml", {.report = &report}).value(), released::short_length));
    CHECK(report.checksum == Checksum::matches);

    FrameReader socket;
    socket.feed(bytes_of(read_file(folder / "short.frame"))).value();
    CHECK(holds_arrays(socket.next().value(), released::short_length));
}

TEST_CASE("release 1.0.0's raw stream opens whole") {
    const std::string file = read_file(source_file("released/1.0.0-arrays/values.raw"));
    MemorySource source(bytes_of(file));
    RawReader raw = RawReader::open(source).value();
    CHECK(raw.get<bool>().value());
    CHECK(raw.get<char>().value() == 'x');
    CHECK(raw.get<std::int16_t>().value() == -2);
    CHECK(raw.get<std::uint64_t>().value() == ~std::uint64_t{0});
    CHECK(raw.get<double>().value() == 0.1);
    CHECK(text_of(raw.get_bytes(raw.remaining()).value()) == "end");
}

TEST_CASE("the files of release 1.1.0 open whole") {
    const FileName folder = source_file("released/1.1.0");
    const released::Numbers numbers = released::numbers(released::numbers_length);
    CHECK((load<released::Numbers>(folder / "packed.data").value() == numbers));
    CHECK(holds_arrays(load(folder / "long.data").value(), released::long_length));
    CHECK(holds_arrays(load(folder / "short.data").value(), released::short_length));
    CHECK(holds_arrays(load(folder / "short.xml", {.strict = true}).value(), released::short_length));

    FrameReader socket;
    socket.feed(bytes_of(read_file(folder / "short.frame"))).value();
    CHECK(holds_arrays(socket.next().value(), released::short_length));

    const Slot slot = SaveSlots(folder / "saves").load(SlotId::quick()).value();
    CHECK(
        (slot.load<released::Numbers>("numbers.data").value() == released::regular_numbers(released::numbers_length)));
}

TEST_CASE("the schema of release 1.1.0 still describes its structs, with their ranges, keys and grids") {
    const Registry<released::Shape> shapes = released::shapes();
    const Schema schema = load_schema(source_file("released/1.1.0/schema.xml")).value();
    const Block today = schema_of<released::Shop>({.context = shapes}).value();
    CHECK(schema.breaking_changes(Schema::from(today.view()).value()).value().empty());

    const auto mistakes_in = [&](const released::Shop& shop) {
        const Block block = encode(shop, {.context = shapes}).value();
        return schema.find_mistakes(block.view()).size();
    };
    CHECK(mistakes_in({.wares = {{"axe"}}, .floor = {1, 2}, .cellar = released::everything()}) == 0);
    CHECK(mistakes_in({.wares = {{"axe", 1000}}}) == 1);
    CHECK(mistakes_in({.wares = {{"axe"}, {"axe"}}}) == 1);
    CHECK(mistakes_in({.floor = {1, 2, 3}}) == 1);
}

TEST_CASE("the patches of release 1.1.0 keep their meaning") {
    const FileName folder = source_file("released/1.1.0");
    const auto shop_with = [&](const char* mod) {
        const Content content = Content::open({.addons = {folder / mod}, .game = folder / "game"}).value();
        const Registry<released::Shape> shapes = released::shapes();
        return content.load<released::Shop>("shop.xml", {.context = shapes}).value();
    };
    const std::vector<released::Ware> typed{
        {"dagger", 20}, {"sword", 60, {"blade"}}, {"bow", 45}, {"sabre", 60, {"blade", "curved"}}};
    CHECK((shop_with("typed-mod").wares == typed));

    const released::Shop made = shop_with("made-mod");
    const std::vector<released::Ware> wares{{"sword", 100, {"blade", "old"}}, {"club", 8}, {"bow", 40, {"wood"}}};
    CHECK((made.wares == wares));
    CHECK(made.sign == "Closed");
}

TEST_CASE("an incremental slot of release 1.1.0 opens whole, and can be the base of a new save") {
    const SaveSlots slots(source_file("released/1.1.0/incremental"));
    const Slot slot = slots.load(SlotId::quick()).value();
    const auto is_whole = [](const Slot& each) {
        return each.load<int>("chunks/0.data").value() == 10 && each.load<int>("chunks/1.data").value() == 21 &&
               each.load<int>("chunks/3.data").value() == 23 && each.open("note.txt") && !each.open("chunks/2.xml");
    };
    CHECK(is_whole(slot));

    const Slot backup = slots.load(slots.versions(SlotId::quick()).value().at(1)).value();
    CHECK(backup.load<int>("chunks/1.data").value() == 11);
    CHECK(backup.load<int>("chunks/2.xml").value() == 12);

    const TemporaryFolder later;
    CHECK(is_whole(SaveSlots(later.name()).save(SlotId::quick(), SlotContents::based_on(slot)).value()));
}

TEST_CASE("a slot that release 1.1.0 renamed, but couldn't move yet, opens under its new name") {
    const SaveSlots slots(source_file("released/1.1.0-journal"));
    CHECK(slots.list().value().size() == 1);
    CHECK(code_of(slots.load_or_backup(SlotId::quick())) == ErrorCode::not_found);

    const Slot slot = slots.load(SlotId::named("Inn")).value();
    CHECK(slot.info.metadata.title == "Inn");
    CHECK(slot.load<int>("changed.data").value() == 2);
    CHECK(slot.load<int>("carried.data").value() == 7);

    const SlotInfo backup = slots.versions(slot.info.id).value().at(1);
    CHECK(slots.load(backup).value().load<int>("changed.data").value() == 1);
}

TEST_CASE("the landmarks of release 1.1.0 still lead a salvage past its first member") {
    std::string file = read_file(source_file("released/1.1.0/packed.data"));
    file[40] = 'x';
    MemorySource source(bytes_of(file));
    const Salvaged salvaged = salvage(source).value();
    released::Numbers expected = released::numbers(released::numbers_length);
    expected.title.clear();
    CHECK((decode<released::Numbers>(salvaged.block.view()).value() == expected));
}

/// The same struct in a later build, where it has a version.
struct LaterJournal : released::Journal {};
Status double_gold(Node& journal) { return journal.set("gold", journal.get<int>("gold").value_or(0) * 2); }
constexpr auto cairn_describe(Tag<LaterJournal> /*type*/) {
    return released::journal_fields<LaterJournal>().schema<1, double_gold>();
}

TEST_CASE("the text that release 1.1.0 saved from structs is read as an old save") {
    released::Journal migrated = released::journal();
    migrated.gold *= 2;
    for (const std::string name : {"plain.xml", "checksum.xml", "grid.xml", "plain.json", "schema.json"}) {
        if (name.ends_with(".json") && !HAS_JSON) continue;
        CAPTURE(name);
        const FileName file = source_file("released/1.1.0-text") / name;
        CHECK((load<released::Journal>(file).value() == released::journal()));
        CHECK((load<LaterJournal>(file).value() == migrated));
    }
}

} // namespace
} // namespace test::released_test
