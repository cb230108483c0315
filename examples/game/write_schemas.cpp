// Writes the schemas of the game's files, which the build checks. To accept a change, copy them to data/schemas/.
#include "world.hpp"

#include <iostream>

namespace {

template <class T>
cairn::Status write_schema(const cairn::FileName& file) {
    return cairn::schema_of<T>().and_then([&](const cairn::Block& schema) { return cairn::save(file, schema); });
}

} // namespace

int main(int count, char** words) {
    if (count != 2) {
        std::cerr << "usage: write_schemas FOLDER\n";
        return 2;
    }
    const cairn::FileName folder = words[1];
    const cairn::Status written = write_schema<Catalogue>(folder / "items.xml")
                                      .and_then([&] { return write_schema<Map>(folder / "map.xml"); })
                                      .and_then([&] { return write_schema<State>(folder / "state.xml"); });
    if (!written) std::cerr << written.error().message() << '\n';
    return written ? 0 : 1;
}
