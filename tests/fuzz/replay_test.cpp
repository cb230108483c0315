#include "fuzz/targets.hpp"
#include "support/check.hpp"
#include "support/files.hpp"

namespace test {
namespace {

// A target aborts where one of its promises is broken.
TEST_CASE("the inputs that fuzzing found keep every promise") {
    const std::vector<std::string> names = names_in(source_file("fuzz/findings"));
    CHECK(!names.empty());
    for (const std::string& name : names) {
        CAPTURE(name);
        fuzz::targets().at(name.substr(0, name.find('-')))(bytes_of(read_file(source_file("fuzz/findings/" + name))));
    }
}

} // namespace
} // namespace test
