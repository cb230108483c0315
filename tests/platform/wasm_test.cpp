#include <cairn/cairn.hpp>

#include "slots/saves.hpp"

namespace test {
namespace {

TEST_CASE("without threads, a save in the background is done when the call returns") {
    const TemporaryFolder folder;
    const SaveSlots slots(folder.name());
    BackgroundSaver saver;
    CHECK(saver.save(slots, SlotId::quick(), contents_of(1)).is_done());
    CHECK(number_in(slots.load(SlotId::quick())) == 1);
}

TEST_CASE("without threads, asking for several compresses all the same") {
    const std::vector<int> numbers(2'000'000, 7);
    MemorySink sink;
    save(sink, numbers, {.threads = 4}).value();
    MemorySource source(sink.bytes);
    CHECK(load<std::vector<int>>(source, {.threads = 4}).value() == numbers);
}

} // namespace
} // namespace test
