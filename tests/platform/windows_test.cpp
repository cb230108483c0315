// First, so that Cairn's headers meet its macros.
#include <windows.h>

#include <cairn/cairn.hpp>

#include "support/check.hpp"
#include "support/files.hpp"

namespace test {
namespace {

TEST_CASE("a file that another program holds is left whole, and is replaced once it lets go") {
    const TemporaryFolder folder;
    save(folder / "a.data", 1).value();
    HANDLE scanner = CreateFileW(path_of(folder / "a.data").c_str(), GENERIC_READ, FILE_SHARE_READ, nullptr,
                                 OPEN_EXISTING, 0, nullptr);
    CHECK(save(folder / "a.data", 2).error().code() == ErrorCode::busy);
    CHECK(load<int>(folder / "a.data").value() == 1);
    CHECK(names_in(folder.name()).size() == 1);
    CloseHandle(scanner);
    CHECK(outcome(save(folder / "a.data", 2)) == "ok");
}

TEST_CASE("a name may be longer than MAX_PATH") {
    const TemporaryFolder folder;
    const FileName file = folder / repeat("é", 100) / repeat("b", 200) / "a.xml";
    write_file(file, "<Data/>");
    CHECK(outcome(load(file)) == "ok");
}

TEST_CASE("NUL is a device, and drives and shares are roots") {
    CHECK(outcome(save("NUL", 1)) == "ok");
    CHECK(FileName("C:\\a.data").parent() == "C:\\");
    CHECK(FileName(R"(\\server\share\a)").parent() == R"(\\server\share\)");
    CHECK((FileName("saves") / "D:/other") == "D:/other");
}

} // namespace
} // namespace test
