// Writes game state record by record, saves it as binary and as XML, and reads it back.
#include <cairn/cairn.hpp>

#include <cstdio>

namespace {

cairn::Result<cairn::Block> write_game() {
    cairn::Writer out;
    out.put("gold", std::uint32_t{120});
    out.block("hero", [&] {
        out.put("name", "Talan");
        out.array("path", std::array<std::uint16_t, 3>{4, 8, 15});
    });
    return out.finish();
}

cairn::Status save_and_load(const cairn::Block& game, const char* file) {
    if (cairn::Status saved = cairn::save(file, game); !saved) return saved;
    const cairn::Result<cairn::Block> loaded = cairn::load(file);
    if (!loaded) return loaded.error();

    const cairn::Result<int> gold = loaded->view().get<int>("gold");
    if (!gold) return gold.error();
    const cairn::Result<int> mana = loaded->view().get_or("mana", 50);
    if (!mana) return mana.error();
    std::printf("%s: %d gold, %d mana\n", file, *gold, *mana);
    if (*gold != 120 || *mana != 50)
        return cairn::Error(cairn::ErrorCode::damaged, "came back changed").with_file(file);
    return {};
}

} // namespace

int main() {
    const cairn::Status status = write_game().and_then([](const cairn::Block& game) {
        return save_and_load(game, "by_hand.data").and_then([&] { return save_and_load(game, "by_hand.xml"); });
    });
    if (!status) std::puts(status.error().message().c_str());
    return status ? 0 : 1;
}
