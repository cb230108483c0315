#include "workloads.hpp"

#include <cairn/cairn.hpp>

#include <iostream>

// usage: write_saves FOLDER [world]
// Writes the large saves that the command is measured on, and prints each one's name and the size of its stream.
// With `world`, it writes only that, at the size that it has in the other rows.
namespace bench {

std::size_t scaled(std::size_t full) { return full; }

namespace {

template <class T>
void write_save(const cairn::FileName& folder, const std::string& name, const T& value) {
    const cairn::Block block = cairn::encode(value).value();
    cairn::save(folder / (name + ".data"), block).value();
    std::cout << name << ' ' << block.view().bytes().size() << '\n';
}

} // namespace
} // namespace bench

int main(int count, char** words) {
    if (count == 3) {
        bench::write_save(words[1], "world", bench::make_world(100'000));
        return 0;
    }
    if (count != 2) return 2;
    bench::write_save(words[1], "world", bench::make_world(640'000));
    bench::write_save(words[1], "actors", bench::make_actors(2'350'000));
    bench::write_save(words[1], "tiles", bench::make_tiles(std::size_t{4096} * 2048));
}
