#include "slots/saves.hpp"

#include <cairn/background_saver.hpp>

#include <future>
#include <thread>

// Several incremental saves from one loaded slot.
namespace test::slots_chain {
namespace {

using Values = std::map<std::string, int>;

Values values_in(const Result<Slot>& slot) {
    Values values;
    for (const std::string& name : slot.value().info.files) values[name] = slot->load<int>(name).value();
    return values;
}

struct Game : Saves {
    Game() {
        SlotContents all;
        all.metadata = {.schema_version = 4, .addons = {"winter"}};
        for (const char* name : {"a", "b", "c"}) all.add(name, 0);
        slots.save(quick, all).value();
        base = slots.load(quick).value();
    }

    [[nodiscard]] SlotContents change(const char* name, int value) const {
        SlotContents contents = SlotContents::based_on(base);
        contents.add(name, value);
        return contents;
    }

    Slot base;
};

TEST_CASE_FIXTURE(Game, "each save from one slot builds on the one before it") {
    slots.autosave(change("a", 1)).value();
    for (int value = 1; value < 9; ++value) slots.save(quick, change("b", value)).value();
    CHECK(values_in(slots.load_newest()) == Values{{"a", 1}, {"b", 8}, {"c", 0}});
    CHECK(base.load<int>("a").value() == 0);
}

TEST_CASE_FIXTURE(Game, "a slot whose version is pruned still gives the files that later saves carried on") {
    const Slot first = slots.save(quick, change("a", 1)).value();
    for (int value = 2; value < 9; ++value) slots.save(quick, change("a", value)).value();
    CHECK(first.load<int>("c").value() == 0);
    CHECK(code_of(first.open("a")) == ErrorCode::io);
}

TEST_CASE_FIXTURE(Game, "the slots that saves return are one chain with their base") {
    const Slot first = slots.autosave(change("a", 1)).value();
    slots.autosave(change("b", 1)).value();
    base = first;
    CHECK(values_in(slots.autosave(change("c", 1))) == Values{{"a", 1}, {"b", 1}, {"c", 1}});
}

TEST_CASE_FIXTURE(Game, "a load starts anew") {
    slots.autosave(change("a", 1)).value();
    base = slots.load(quick).value();
    CHECK(values_in(slots.autosave(change("b", 1))) == Values{{"a", 0}, {"b", 1}, {"c", 0}});
}

TEST_CASE_FIXTURE(Game, "saves in the queue build on each other" * doctest::skip(!HAS_THREADS)) {
    std::promise<void> gate;
    disk.before = [opened = gate.get_future().share()](std::string_view, const FileName&) {
        opened.wait();
        return Status();
    };
    BackgroundSaver saver;
    SlotContents first = change("new", 1);
    first.add("a", 1);
    first.metadata.addons.emplace_back("summer");
    saver.autosave(slots, std::move(first));
    SlotContents second = change("b", 2);
    CHECK(second.remove("new"));
    const PendingSave last = saver.autosave(slots, std::move(second));
    gate.set_value();
    CHECK(values_in(last.wait_for_slot()) == Values{{"a", 1}, {"b", 2}, {"c", 0}});
    CHECK(last.wait_for_slot().value().info.metadata.addons == std::vector<std::string>{"winter", "summer"});
}

TEST_CASE_FIXTURE(Game, "a direct save waits for the saves of its chain that are in the queue" *
                            doctest::skip(!HAS_THREADS)) {
    FakeDisk slow;
    slow.before = [](std::string_view, const FileName&) {
        std::this_thread::sleep_for(5ms);
        return Status();
    };
    BackgroundSaver saver;
    saver.save("scores.data", encode(1), {.file_system = &slow});
    SlotContents queued = change("a", 1);
    queued.add("b", 1);
    const PendingSave earlier = saver.autosave(slots, std::move(queued));
    slots.save(quick, change("a", 2)).value();
    CHECK(values_in(earlier.wait_for_slot()) == Values{{"a", 1}, {"b", 1}, {"c", 0}});
    CHECK(values_in(slots.load_newest()) == Values{{"a", 2}, {"b", 1}, {"c", 0}});
}

TEST_CASE_FIXTURE(Game, "the changes of a save that failed are in the next one") {
    disk.fail_at(0, true);
    CHECK(!slots.autosave(change("a", 1)));
    CHECK(!slots.autosave(change("b", 1)));
    disk.before = nullptr;
    CHECK(values_in(slots.autosave(change("b", 2))) == Values{{"a", 1}, {"b", 2}, {"c", 0}});
}

TEST_CASE_FIXTURE(Game, "a file that couldn't be encoded fails each later save, until it is replaced") {
    SlotContents contents = SlotContents::based_on(base);
    contents.add("a", Result<Block>(Error(ErrorCode::out_of_range, "too large")));
    contents.add("b", 1);
    CHECK(code_of(slots.autosave(contents)) == ErrorCode::out_of_range);
    CHECK(code_of(slots.autosave(change("c", 1))) == ErrorCode::out_of_range);
    CHECK(values_in(slots.autosave(change("a", 1))) == Values{{"a", 1}, {"b", 1}, {"c", 1}});
}

TEST_CASE_FIXTURE(Game, "a chain goes on after the player removes or renames its last save") {
    const SlotId inn = slots.save(SlotId::named("Inn"), change("a", 1)).value().info.id;
    SUBCASE("removed") { slots.remove(inn).value(); }
    SUBCASE("renamed") { slots.rename(inn, "Mine").value(); }
    const Slot saved = slots.autosave(change("b", 1)).value();
    CHECK(values_in(saved) == Values{{"a", 1}, {"b", 1}, {"c", 0}});
    CHECK((disk.info(saved.directory / "c").value() == disk.info(base.directory / "c").value()));
}

TEST_CASE_FIXTURE(Game, "without spares, a chain whose last save is removed needs that save's changes again") {
    disk.has_links = false;
    slots.remove(slots.save(SlotId::named("Inn"), change("a", 1)).value().info.id).value();
    CHECK(code_of(slots.autosave(change("b", 1))) == ErrorCode::io);
    CHECK(values_in(slots.autosave(change("a", 1))) == Values{{"a", 1}, {"b", 1}, {"c", 0}});
}

TEST_CASE_FIXTURE(Game, "a chain doesn't depend on a copy that was saved elsewhere") {
    {
        Saves elsewhere;
        elsewhere.slots.save(quick, change("a", 1)).value();
    }
    CHECK(values_in(slots.autosave(change("b", 1))) == Values{{"a", 1}, {"b", 1}, {"c", 0}});
}

TEST_CASE_FIXTURE(Game, "an incremental save keeps what describes its files, unless the game changes that") {
    const SlotMetadata kept = slots.autosave(change("a", 1)).value().info.metadata;
    CHECK((kept.schema_version == 4 && kept.addons == std::vector<std::string>{"winter"} && kept.title == "Autosave"));

    SlotContents contents = change("a", 2);
    contents.metadata.addons.clear();
    contents.metadata.schema_version = 5;
    slots.autosave(contents).value();
    const SlotMetadata changed = slots.autosave(change("a", 3)).value().info.metadata;
    CHECK((changed.schema_version == 5 && changed.addons.empty()));
}

} // namespace
} // namespace test::slots_chain
