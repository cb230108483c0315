#include "fuzz/targets.hpp"
#include "support/check.hpp"
#include "support/files.hpp"

namespace test::fuzz_replay {
namespace {

// A target aborts where one of its promises is broken. Put each input that fuzzing finds into fuzz/inputs/.
TEST_CASE("every fuzz target keeps its promises on the kept inputs") {
    for (const char* folder : {"fuzz/inputs", "vectors/valid", "vectors/invalid"}) {
        const std::vector<std::string> names = names_in(source_file(folder));
        CHECK(!names.empty());
        for (const std::string& name : names) {
            CAPTURE(name);
            const std::string input = read_file(source_file(folder) / name);
            for (const auto& [target_name, target] : fuzz::targets()) target(bytes_of(input));
        }
    }
}

} // namespace
} // namespace test::fuzz_replay
