#include "memory/failing_heap.hpp"
#include "released/everything.hpp"
#include "support/check.hpp"
#include "support/files.hpp"

// Fails each allocation of a call in turn. The call must succeed, throw `std::bad_alloc` or give `out_of_memory`, and
// what is on the disk must be wholly old or wholly new.
namespace test {
namespace {

/// `call` returns a `Status`. `check` runs after each attempt, and is told whether that succeeded.
void fail_each_allocation(const std::function<Status()>& call, const std::function<void(bool)>& check) {
    for (const Shortage shortage : {Shortage::once, Shortage::lasting}) {
        std::size_t failures = 0;
        bool has_succeeded = false;
        for (std::size_t index = 0; index == 0 || FailingHeap::has_failed(); ++index) {
            CAPTURE(index);
            std::optional<Status> status;
            try {
                const FailingHeap heap(index, shortage);
                status = call();
            } catch (const std::bad_alloc&) {
                CHECK(FailingHeap::has_failed());
            }
            has_succeeded = status && *status;
            if (status && !*status) CHECK_MESSAGE(code_of(*status) == ErrorCode::out_of_memory, outcome(*status));
            if (!has_succeeded) ++failures;
            check(has_succeeded);
        }
        CHECK(failures > 5);
        CHECK(has_succeeded); // In the last attempt, no allocation failed.
    }
}

struct Game {
    TemporaryFolder folder;
    Registry<released::Shape> shapes = released::shapes();
    released::Everything state = released::everything();
    Block encoded = encode(state, {.context = shapes}).value();
};

// It comes first, so that libxml2's own start fails too.
TEST_CASE_FIXTURE(Game, "a load gives the data, or says that memory ran out") {
    const std::string xml = to_xml(encoded);
    write_file(folder / "a.xml", xml);
    write_file(folder / "a.data", save_bytes(encoded).value());
    std::string latin = "<?xml version='1.0' encoding='ISO-8859-15'?>" + xml.substr(xml.find("<Data"));
    write_file(folder / "latin.xml", latin.replace(latin.find("épée"), "épée"sv.size(), "\xE9p\351e"));
    for (const std::string name : {"a.xml", "a.data", "latin.xml"}) {
        CAPTURE(name);
        std::optional<released::Everything> loaded;
        fail_each_allocation(
            [&] {
                return load<released::Everything>(folder / name, {.context = shapes})
                    .transform([&](released::Everything value) { loaded = std::move(value); });
            },
            [&](bool has_succeeded) {
                if (has_succeeded) CHECK(encode(*loaded, {.context = shapes}).value() == encoded);
            });
    }
}

TEST_CASE_FIXTURE(Game, "a save leaves the old file or the new one") {
    for (const FileName& file : {folder / "a.data", folder / "a.xml"}) {
        save(file, Block()).value();
        fail_each_allocation([&] { return save(file, state, {.context = shapes}); },
                             [&](bool has_succeeded) {
                                 const Block now = load(file).value();
                                 CHECK((now == encoded || (!has_succeeded && now == Block())));
                                 if (now == encoded) save(file, Block()).value();
                             });
    }
    CHECK(names_in(folder.name()) == std::vector<std::string>{"a.data", "a.xml"});
}

TEST_CASE("packing, unpacking and salvaging give the data, or say that memory ran out") {
    const Block block = build([](Writer& out) {
        for (const char* id : {"a", "b"}) out.array(id, std::vector<std::uint32_t>(10'000, 7));
    });
    const std::string file = save_bytes(block).value();
    const std::string cut = file.substr(0, file.size() - 1);
    bool are_all_right = true;
    const auto do_all = [&]() -> Status {
        const Result<std::string> saved = save_bytes(block);
        if (!saved) return saved.error();
        const Result<Block> loaded = load_bytes(file);
        if (!loaded) return loaded.error();
        MemorySource source(bytes_of(cut));
        return salvage(source).transform([&](const Salvaged& salvaged) {
            are_all_right = *saved == file && *loaded == block && salvaged.block == block;
        });
    };
    fail_each_allocation(do_all, [&](bool /*has_succeeded*/) { CHECK(are_all_right); });
}

TEST_CASE_FIXTURE(Game, "sending and receiving deltas give the data, or say that memory ran out") {
    const Block first = from_xml("<string>" + repeat("a long text ", 30) + "</string>");
    bool are_all_right = true;
    const auto send_and_receive = [&]() -> Status {
        DeltaSender sender;
        FrameReader reader;
        for (const Block* message : {&first, &std::as_const(encoded)}) {
            MemorySink wire;
            if (Status sent = sender.send(message->view(), wire); !sent) return sent;
            if (Status fed = reader.feed(wire.bytes); !fed) return fed;
            are_all_right = are_all_right && reader.next() == *message;
        }
        return {};
    };
    fail_each_allocation(send_and_receive, [&](bool /*has_succeeded*/) { CHECK(are_all_right); });
}

TEST_CASE_FIXTURE(Game, "frames that wait to be expanded outlast an exception in a later piece") {
    DeltaSender sender;
    MemorySink wire;
    for (int count = 0; count < 3; ++count) sender.send(encoded.view(), wire).value();
    FrameReader reader;
    reader.feed(wire.bytes).value();
    const auto feed_without_memory = [&] {
        const FailingHeap heap(0, Shortage::once);
        return reader.feed(wire.bytes);
    };
    CHECK_THROWS_AS(static_cast<void>(feed_without_memory()), std::bad_alloc);
    for (int count = 0; count < 3; ++count) CHECK(reader.next() == encoded);
    CHECK(code_of(reader.finish()) == ErrorCode::invalid);
}

TEST_CASE_FIXTURE(Game, "a writer that ran out of memory fails, and works again once it is cleared") {
    Writer writer;
    fail_each_allocation([&] { return encode(state, writer, {.context = shapes}).transform([](View /*view*/) {}); },
                         [&](bool has_succeeded) {
                             const Result<View> left = writer.view();
                             CHECK((left ? left->empty() || *left == encoded.view() : !has_succeeded));
                             CHECK(encode(state, writer, {.context = shapes}).value() == encoded.view());
                             writer = Writer();
                         });
}

TEST_CASE_FIXTURE(Game, "a configuration is never taken for broken") {
    const FileName file = folder / "settings.xml";
    const auto content = [](const std::string& width) {
        return "<Configuration><!-- mine --><Video><Width>" + width + "</Width><Keep>7</Keep></Video></Configuration>";
    };
    write_file(file, content("640"));
    fail_each_allocation(
        [&] {
            Config config = Config::open(file);
            return config.range("Video", "Width", 1, 1, 9000).set(800).and_then([&] { return config.save(); });
        },
        [&](bool has_succeeded) {
            const std::string now = read_file(file);
            CHECK((now == content("800") || (!has_succeeded && now == content("640"))));
            if (now == content("800")) write_file(file, content("640"));
        });
    CHECK(names_in(folder.name()) == std::vector<std::string>{"settings.xml"});
}

TEST_CASE_FIXTURE(Game, "the background saver reports it, and a slot never falls back for it") {
    SaveSlots slots(folder / "saves");
    const auto holding = [](int number) {
        SlotContents contents;
        contents.add("n.data", number);
        return contents;
    };
    const auto start_afresh = [&] {
        std::filesystem::remove_all(path_of(folder / "saves"));
        std::filesystem::remove(path_of(folder / "plain.data"));
        // It remembers a slot's ancestors, so each attempt would have more to write.
        slots = SaveSlots(folder / "saves", {.backups = 1});
        slots.save(SlotId::quick(), holding(0)).value();
    };
    start_afresh();
    fail_each_allocation(
        [&] {
            BackgroundSaver saver;
            saver.save(slots, SlotId::quick(), holding(1));
            saver.save(folder / "plain.data", encode(1));
            return saver.finish();
        },
        [&](bool has_succeeded) {
            const int now = slots.load(SlotId::quick()).value().load<int>("n.data").value();
            CHECK((now == 1 || (!has_succeeded && now == 0)));
            if (has_succeeded) CHECK(load<int>(folder / "plain.data").value() == 1);
            // Without locks, what a failed save left stays for a while, so each attempt would have more to look at.
            if (now == 1 || IS_WASM) start_afresh();
        });

    slots.save(SlotId::quick(), holding(1)).value();
    for (const bool is_newest : {false, true}) {
        fail_each_allocation(
            [&] {
                const Result<Slot> slot = is_newest ? slots.load_newest() : slots.load_or_backup(SlotId::quick());
                if (slot && slot->info.is_backup) return Status(Error(ErrorCode::invalid, "a backup was loaded"));
                return slot.transform([](const Slot& /*loaded*/) {});
            },
            [](bool /*has_succeeded*/) {});
    }
}

} // namespace
} // namespace test
