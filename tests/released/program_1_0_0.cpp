// A game as it was written against 1.0.0, which uses every public header of that release. It must compile without a
// warning, and succeed, with every later one. Never change what it calls.
#include <cairn/backend.hpp>
#include <cairn/background_saver.hpp>
#include <cairn/block.hpp>
#include <cairn/byte_stream.hpp>
#include <cairn/cairn.hpp>
#include <cairn/config.hpp>
#include <cairn/context.hpp>
#include <cairn/document.hpp>
#include <cairn/encode.hpp>
#include <cairn/endian.hpp>
#include <cairn/enums.hpp>
#include <cairn/error.hpp>
#include <cairn/fields.hpp>
#include <cairn/file_name.hpp>
#include <cairn/file_system.hpp>
#include <cairn/folders.hpp>
#include <cairn/frame.hpp>
#include <cairn/io.hpp>
#include <cairn/json.hpp>
#include <cairn/limits.hpp>
#include <cairn/merge.hpp>
#include <cairn/notice.hpp>
#include <cairn/option.hpp>
#include <cairn/option_text.hpp>
#include <cairn/options.hpp>
#include <cairn/path.hpp>
#include <cairn/raw_stream.hpp>
#include <cairn/reader.hpp>
#include <cairn/record_path.hpp>
#include <cairn/registry.hpp>
#include <cairn/result.hpp>
#include <cairn/save.hpp>
#include <cairn/slots.hpp>
#include <cairn/text.hpp>
#include <cairn/timer.hpp>
#include <cairn/tree.hpp>
#include <cairn/type.hpp>
#include <cairn/usage.hpp>
#include <cairn/view.hpp>
#include <cairn/writer.hpp>
#include <cairn/xml_notes.hpp>

#include <cstdio>
#include <filesystem>
#include <random>

namespace game {

enum class Job { thief, wizard };
constexpr auto cairn_describe(cairn::Tag<Job> /*tag*/) {
    return cairn::enumerators(cairn::enumerator("thief", Job::thief),
                              cairn::enumerator("wizard", Job::wizard).formerly("mage"))
        .fallback(Job::thief)
        .named("Job", "Class");
}

enum class Side { left, right };
CAIRN_ENUM(Side, left, right);

struct Palette {
    std::vector<std::string> names;
};
struct Colour {
    std::size_t index = 0;
};

template <class T>
class Box {
public:
    T content{};
    CAIRN_FRIEND_FIELDS(Box, content);
};

struct Being {
    virtual ~Being() = default;
    [[nodiscard]] virtual std::string_view cairn_type() const = 0;
    std::string name;
};
CAIRN_FIELDS(Being, name);

struct Hero final : Being {
    [[nodiscard]] std::string_view cairn_type() const override { return "hero"; }
    void count_load() { ++loads; }

    int health = 0;
    Job job{};
    Colour colour;
    Box<Side> hand;
    cairn::UnknownRecords rest;
    int loads = 0;
};

cairn::Status double_health(cairn::Node& hero) {
    return hero.get<int>("hp").and_then([&](int health) { return hero.set("hp", health * 2); });
}

constexpr auto cairn_describe(cairn::Tag<Hero> /*tag*/) {
    using cairn::field;
    return cairn::fields(field("health", &Hero::health).formerly("hp", "life").required(), field("job", &Hero::job),
                         field("colour", &Hero::colour), field("hand", &Hero::hand), field("rest", &Hero::rest))
        .inherits<Being>()
        .after_load(&Hero::count_load)
        .named("Hero")
        .schema<1, double_health>();
}

} // namespace game

template <>
struct cairn::Adapter<game::Colour> {
    static std::string to_stored(game::Colour colour, const game::Palette& palette) {
        return palette.names[colour.index];
    }
    static game::Colour from_stored(std::string name, game::Palette& palette) {
        palette.names.push_back(std::move(name));
        return {palette.names.size() - 1};
    }
};

template <>
struct cairn::OptionText<game::Colour> {
    static std::string format(game::Colour colour) { return std::string(colour.index, '*'); }
    static std::optional<game::Colour> parse(std::string_view text) { return game::Colour{text.size()}; }
};

namespace {

using namespace cairn;
using namespace std::chrono_literals;

int failures = 0;

void expect(bool holds, int line = __builtin_LINE()) {
    if (holds) return;
    std::printf("line %d does not hold\n", line);
    ++failures;
}

/// Has only the members that 1.0.0 required.
class Storage final : public FileSystem {
public:
    Result<FileInfo> info(const FileName& name) override { return disk_.info(name); }
    Result<std::unique_ptr<ByteSource>> open(const FileName& file) override { return disk_.open(file); }
    Result<std::unique_ptr<OutputFile>> create(const FileName& file, const FileName& like) override {
        return disk_.create(file, like);
    }
    Status rename(const FileName& from, const FileName& to) override { return disk_.rename(from, to); }
    Status remove(const FileName& name) override { return disk_.remove(name); }
    Result<std::vector<std::string>> list(const FileName& folder) override { return disk_.list(folder); }
    Status make_folder(const FileName& folder) override { return disk_.make_folder(folder); }
    Status sync_folder(const FileName& folder) override { return disk_.sync_folder(folder); }

private:
    FileSystem& disk_ = native_file_system();
};

class MarkedBackend final : public Backend {
public:
    [[nodiscard]] bool recognises(Bytes start) const override { return text_of(start).starts_with('!'); }
    Status write(View view, ByteSink& sink, const SaveOptions& options) const override {
        return sink.write(bytes_of("!")).and_then([&] { return BinaryBackend().write(view, sink, options); });
    }
    Result<Block> read(ByteSource& source, const LoadOptions& options) const override {
        std::array<std::byte, 1> mark{};
        return source.read(mark).and_then([&](std::size_t /*count*/) { return BinaryBackend().read(source, options); });
    }
};

class ManualClock final : public Clock {
public:
    std::chrono::nanoseconds now() override { return time; }
    void wait_until(std::chrono::nanoseconds later) override { time = later; }

    std::chrono::nanoseconds time{};
};

void use_results() {
    const Error error = Error(ErrorCode::invalid, "no").with_file("f").with_line(2).with_offset(3);
    const Error placed = error.with_path(RecordPath::parse("b[1]").value()).under({{{"a"}}}).with_cause("never");
    expect(placed.message() == "f:2: byte 3: a.b[1]: never" && placed.path().pattern() == "a.b[]");
    expect(placed.file() == "f" && placed.line() == 2 && placed.offset() == 3U && placed.cause() == "never");
    expect(std::invoke(&Error::file, placed) == std::invoke(&FileName::text, FileName("f")));
    const Result<int> failed = error;
    const Error& borrowed = failed.error();
    expect(borrowed.code() == ErrorCode::invalid && failed.value_or(4) == 4);
    expect(*failed.or_else([](const Error&) { return 1; }).transform([](int one) { return one + 1; }) == 2);
    expect(Status(error).transform_error([](const Error& old) { return old.with_line(9); }).error().line() == 9);
    expect(Notice{NoticeCode::skipped, "text", "f", 1, {}}.message() == "f:1: text");
    expect(printable("\n") == "\\x0A" && version().starts_with("1."));
    expect(type_named("FLOAT") == Type::float32 && type_name(Type::list) == "list");
    std::array<std::byte, 2> bytes{};
    store_little(bytes.data(), std::uint16_t{0x0102});
    expect(bytes[0] == std::byte{2} && load_little<std::uint16_t>(bytes.data()) == 0x0102);
}

void use_streams() {
    Writer out(Limits{.depth = 4}, std::pmr::new_delete_resource());
    out.put("gold", 120);
    out.put("name", "Talan");
    out.put_later("later", Type{200}, bytes_of("x"));
    out.block("hero", [&] { out.put("horse", nullptr); });
    out.array("tiles", std::vector<std::uint8_t>{1, 2});
    out.open_block("frames");
    out.put("frame", 1);
    out.put("frame", 2);
    out.close();
    const Block copy(out.view().value());
    const Block block = out.finish().value();
    const View root = block.view();
    expect(copy == block && View::from_bytes(root.bytes()).value().checksum() == root.checksum());
    expect(Block::from_bytes(root.bytes()).value() == block && usage_of(root).children.size() == 6);
    expect(root.get<int>("gold").value() == 120 && root.get_or("absent", "none").value() == "none");
    expect(root.at("hero").value().path().text() == "hero" && root.find("later")->bytes().size() == 1);
    expect(root.get<std::vector<int>>("frames").value() == std::vector{1, 2});

    int sum = 0;
    const Array tiles = root.get<Array>("tiles").value();
    for (const Record tile : tiles) sum += tile.as<int>().value();
    root.for_each<int>("tiles", [&](int tile) { sum += tile; }).value();
    Reader frames(root.get<View>("frames").value());
    while (const std::optional<Record> frame = frames.find("frame")) sum += frame->as<int>().value();
    expect(sum == 9 && tiles.element_type() == Type::u_int8 && !frames.next("frame") && !frames.get<int>("frame"));

    MemorySink sent;
    write_frame(root, sent).value();
    FrameReader socket;
    expect(socket.feed(sent.bytes) && socket.next() == block && socket.finish());
    MemorySink json;
    expect(write_json(root, json) && text_of(json.bytes).starts_with("{\n  \"gold\": 120,"));

    RawWriter raw;
    raw.put(1.5F);
    MemorySink packed;
    raw.write(packed).value();
    MemorySource source(packed.bytes, "replay");
    RawReader replay = RawReader::open(source).value();
    expect(replay.get<float>().value() == 1.5F && replay.remaining() == 0);
}

void use_structs(const FileName& folder) {
    game::Palette palette{{"red"}};
    Registry<game::Being> beings;
    beings.add<game::Hero>("hero").value();
    beings.formerly("hero", "player");
    const Context context(palette, beings);
    expect(context.find<game::Palette>() == &palette);

    const std::string_view old = "<Data><string id='$type'>player</string><u_int8 id='hp'>4</u_int8>"
                                 "<string id='job'>mage</string><null id='wings'/></Data>";
    MemorySource source(bytes_of(old));
    LoadReport report;
    const auto being = load<std::unique_ptr<game::Being>>(source, {.context = context, .report = &report}).value();
    const auto& hero = static_cast<const game::Hero&>(*being);
    expect(hero.health == 8 && hero.job == game::Job::wizard && hero.loads == 1 && !hero.rest.view().empty());
    expect(report.form == Form::xml && report.checksum == Checksum::absent && report.unknown.size() == 1);

    Storage storage;
    const MarkedBackend marked;
    const FileName file = folder / "hero.data";
    save(file, hero, {.backend = &marked, .level = 9, .threads = 1, .context = context, .file_system = &storage})
        .value();
    game::Hero again;
    load_into(file, again, {.backend = &marked, .unknown_names = UnknownNames::skip, .context = context}).value();
    expect(again.health == 8 && palette.names[again.colour.index] == "red");

    Writer reused;
    int number = 0;
    expect(decode_into(encode(5, reused).value(), number) && number == 5);
    const Block side = encode(game::Side::right).value();
    expect(enum_name(decode<game::Side>(side.view()).value()) == "right" && enumerators_of<game::Side>().size() == 2);
    expect(enum_from_name<game::Job>("mage") == game::Job::wizard && Described<game::Hero> && NamedEnum<game::Job>);
    std::string ids;
    for_each_field(hero, [&](std::string_view id, const auto& /*member*/) { ids += id.front(); });
    expect(ids == "nhjch");
}

void use_trees(const FileName& folder) {
    const FileName file = folder / "map.xml";
    const auto write = [](ByteSink& sink) {
        return sink.write(bytes_of("<Data>\n<!--a-->\n<u_int8 id='a'>1</u_int8></Data>"));
    };
    replace_file(file, write).value();
    const Document base = load_document(file).value();
    Document ours = base;
    Node theirs = base.root;
    ours.root.set("a", 2).and_then([&] { return ours.root.insert("b", Node::array()); }).value();
    theirs.set("a", Node::parse(Type::string, "x").value()).value();

    const std::vector<Difference> differences = diff(base.root, ours.root, {KeyField{"b", "id"}});
    const auto& [kind, path, before, after] = differences.at(0);
    expect(kind == Difference::Kind::changed && path.text() == "a" && before->text() == "1" && after->text() == "2");
    const auto [tree, conflicts] = merge(base.root, ours.root, theirs, {.winner = MergeOptions::Side::theirs});
    expect(conflicts.size() == 1 && tree.get<std::string>("a").value() == "x");

    expect(ours.root.move("b", "c") && ours.root.remove("c") && ours.root.find("c") == nullptr);
    save(file, ours).value();
    XmlNotes notes;
    const Block block = load(file, {.strict = true, .notes = &notes}).value();
    expect(notes.comments.at(0).comment == Comment{"a"} && Node::from(block.view(), {}, &notes).value() == ours.root);
    expect(ours.root.to_block().value() == block && form_for(file) == Form::xml);
    expect(XmlBackend::line_of(*native_file_system().open(file).value(), {{{"a"}}}) == 4);
}

void use_configuration(const FileName& folder) {
    Config config = Config::open(folder / "settings.xml", {.poll_interval = 0ms});
    expect(config.override_from_words({"--Video.Width=640", "map"}) == std::vector<std::string>{"map"});
    config.override_from_text("Audio.Volume = 5").value();
    const Option<int> volume = config.range("Audio", "Volume", 80, 0, 100, {"In percent", {"Loudness"}});
    const Option<int> detail = config.choice("Video", "Detail", 1, {{"low", 1}, {"high", 2}});
    const Option<game::Colour> colour = config.option("Video", "Colour", game::Colour{2});
    int heard = 0;
    const Subscription listening = volume.on_change([&](int percent) { heard = percent; });
    expect(config.get("Video", "Width", 0) == 640 && *volume == 5 && colour->index == 2);

    ConfigChanges changes;
    changes.set(volume, 7);
    changes.reset("Video", "Width");
    config.apply(changes).and_then([&] { return config.set_text("Video.Detail", "high"); }).value();
    expect(heard == 7 && *detail == 2 && config.describe("Audio.Volume").value().layer == Layer::user);
    expect(config.save() && config.status() && !config.poll() && config.list().size() == 4);
}

void use_slots(const FileName& folder) {
    const SaveSlots slots(folder / "saves", {.backups = 1});
    SlotContents contents;
    contents.metadata.addons = {"gilded"};
    contents.add("state.data", 7);
    contents.add_bytes("icon.png", {std::byte{1}});
    slots.autosave(contents).value();
    BackgroundSaver saver;
    const PendingSave pending = saver.save(slots, SlotId::quick(), contents);
    saver.save(folder / "plain.data", encode(1));
    expect(saver.finish() && pending.is_done() && pending.progress() == 1 && pending.wait_for_slot());

    const SlotId renamed = slots.rename(SlotId::quick(), "Inn").value();
    const Slot slot = slots.load_or_backup(renamed).value();
    expect(slot.load<int>("state.data").value() == 7 && compare_addons(slot.info.metadata, {}).missing.size() == 1);
    expect(slots.list().value().size() == 2 && slots.versions(renamed) && slots.load_newest());
    const path::Directories where{.save = slot, .game = folder};
    expect(path::load<int>(where, "PLAIN.data").value() == 1 && path::find_all(where, "icon.png").value().size() == 1);
    expect(path::find(where, "state.data").value().directory == slot.directory && path::list(where, ""));
    expect(slots.remove(renamed) && !slots.load(SlotId::named("Inn")));

    const auto [kind, size, stamp] = native_file_system().info(folder / "plain.data").value();
    expect(kind == FileInfo::Kind::file && size != 0 && stamp != 0);
    expect(portable_folders().value().saves.parent() == executable_folder().value() && standard_folders("Quest"));
}

void use_timer() {
    ManualClock clock;
    Timer timer(10ms, {.most_missed = 2, .clock = &clock});
    expect(timer.update() == 0 && clock.time == 10ms);
    clock.time += 15ms;
    expect(timer.poll() == 1 && timer.fraction() == 0.5);
    timer.resynchronise();
}

} // namespace

int main() { // NOLINT(bugprone-exception-escape): an exception fails the test.
    const std::filesystem::path folder =
        std::filesystem::temp_directory_path() / ("cairn-program-" + std::to_string(std::random_device()()));
    make_folders(folder).value();
    use_results();
    use_streams();
    use_structs(folder);
    use_trees(folder);
    use_configuration(folder);
    use_slots(folder);
    use_timer();
    std::filesystem::remove_all(folder);
    return failures;
}
