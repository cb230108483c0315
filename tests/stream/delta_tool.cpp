// Lets two builds exchange deltas: `make BEFORE AFTER DELTA`, `apply BEFORE DELTA AFTER` and `digest FILE`.
#include <cairn/delta.hpp>
#include <cairn/file_system.hpp>
#include <cairn/io.hpp>

#include <cstdio>
#include <fstream>

int main(int count, char** words) {
    const std::vector<std::string> arguments(words + 1, words + count);
    const cairn::Block before = cairn::load(arguments.at(1)).value();
    if (arguments[0] == "digest") return std::puts(std::to_string(cairn::digest(before.view()).value()).c_str()) < 0;
    if (arguments[0] == "make") {
        const cairn::Block after = cairn::load(arguments.at(2)).value();
        const std::vector<std::byte> delta = cairn::make_delta(before.view(), after.view()).value();
        return !cairn::replace_file(arguments.at(3), [&](cairn::ByteSink& sink) { return sink.write(delta); });
    }
    std::ifstream file(arguments.at(2), std::ios::binary);
    const std::string delta(std::istreambuf_iterator<char>(file), {});
    const cairn::Block after = cairn::apply_delta(before.view(), cairn::bytes_of(delta)).value();
    return !cairn::save(arguments.at(3), after.view());
}
