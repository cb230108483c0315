// Uses slots and a configuration in a browser's OPFS, and prints what is left there. Each visit goes on from the last.
#include <cairn/cairn.hpp>

#include <emscripten.h>
#include <emscripten/wasmfs.h>
#include <iostream>

namespace {

void print_count(const cairn::FileName& folder) {
    std::cout << folder.text() << ' ' << cairn::native_file_system().list(folder).value().size() << '\n';
}

void play(const cairn::SaveSlots& slots) {
    const cairn::SlotId quick = cairn::SlotId::quick();
    for (int turn = 1; turn <= 5; ++turn) {
        cairn::SlotContents contents;
        if (turn == 1) {
            contents.add("maps/inn.xml", 7);
        } else {
            contents = cairn::SlotContents::based_on(slots.load(quick).value());
        }
        contents.add("turn.data", turn);
        slots.save(quick, contents).value();
        emscripten_sleep(0);
    }
    print_count("/saves/slots/quick");
    print_count("/saves/backups/quick");
    slots.rename(quick, "Inn").value();
    print_count("/saves/slots");
}

void resume(const cairn::SaveSlots& slots) {
    const cairn::Slot slot = slots.load_newest().value();
    std::cout << slot.info.metadata.title << ' ' << slot.load<int>("turn.data").value() << ' '
              << slot.load<int>("maps/inn.xml").value() << '\n';
    slots.remove(slot.info.id).value();
    print_count("/saves/slots");
}

} // namespace

int main() {
    wasmfs_create_directory("/saves", 0777, wasmfs_create_opfs_backend());
    const auto print = [](const cairn::Notice& notice) { std::cout << notice.message() << '\n'; };
    const cairn::SaveSlots slots("/saves", {.backups = 2, .notices = print});
    cairn::Config config = cairn::Config::open("/saves/settings.xml", {.notices = print});
    cairn::Option<int> visits = config.range("Game", "Visits", 0, 0, 9);
    if (*visits == 0) {
        play(slots);
    } else {
        resume(slots);
    }
    visits.set(*visits + 1).value();
    config.save().value();
    std::cout << "visit " << *visits << "\nstored\n";
}
