// First, so that Cairn's headers meet its macros.
#include <windows.h>

#include <cairn/cairn.hpp>

#include "platform/files.hpp"
#include "platform/windows/links.hpp"
#include "platform/windows/win32.hpp"
#include "support/check.hpp"
#include "support/files.hpp"

namespace test::platform_windows {
namespace {

/// Wine 8 has neither symbolic links nor renames with POSIX semantics.
bool is_wine() noexcept { return GetProcAddress(GetModuleHandleW(L"ntdll.dll"), "wine_get_version") != nullptr; }

void mark_read_only(const FileName& name) {
    REQUIRE(SetFileAttributesW(path_of(name).c_str(), FILE_ATTRIBUTE_READONLY) != 0);
}

TEST_CASE("a file that Cairn is reading can be replaced, and the reader keeps the old one" * doctest::skip(is_wine())) {
    const TemporaryFolder folder;
    save(folder / "a.data", 1).value();
    const std::unique_ptr<ByteSource> reader = native_file_system().open(folder / "a.data").value();
    CHECK(outcome(save(folder / "a.data", 2)) == "ok");
    CHECK(load<int>(*reader).value() == 1);
    CHECK(load<int>(folder / "a.data").value() == 2);
}

TEST_CASE("a read-only file is not busy, and can be removed") {
    const TemporaryFolder folder;
    write_file(folder / "old", "1");
    write_file(folder / "new", "2");
    mark_read_only(folder / "old");
    CHECK(native_file_system().rename(folder / "new", folder / "old").error().code() == ErrorCode::read_only);
    CHECK(read_file(folder / "old") == "1");
    CHECK(outcome(native_file_system().remove(folder / "old")) == "ok");
    CHECK(names_in(folder.name()) == std::vector<std::string>{"new"});
}

TEST_CASE("a thread can't take a folder's lock twice") {
    const TemporaryFolder folder;
    std::unique_ptr<FolderLock> lock = native_file_system().try_lock(folder.name()).value();
    REQUIRE(lock);
    CHECK(native_file_system().try_lock(folder.name()).error().code() == ErrorCode::busy);
    lock.reset();
    CHECK(native_file_system().try_lock(folder.name()).value());
}

TEST_CASE("a drive that is missing doesn't look like one without saves") {
    REQUIRE((GetLogicalDrives() & (1U << ('Q' - 'A'))) == 0);
    CHECK(SaveSlots("Q:/saves").list().error().code() == ErrorCode::io);
}

#ifndef CAIRN_SHARED
TEST_CASE("a share that is offline is told from a missing file and from a refusal") {
    CHECK(platform::is_offline(platform::failure(ERROR_BAD_NETPATH, "open", "a")));
    CHECK(platform::failure(ERROR_NOT_READY, "open", "a").code() == ErrorCode::io);
    CHECK(!platform::is_offline(platform::failure(ERROR_PATH_NOT_FOUND, "open", "a")));
    CHECK(!platform::is_offline(platform::failure(ERROR_ACCESS_DENIED, "open", "a")));
}

TEST_CASE("the target of a dangling link is read from the link") {
    const auto target_in = [](std::vector<std::uint16_t> data, std::wstring_view names) {
        data.insert(data.end(), names.begin(), names.end());
        return platform::target_in_reparse_data(std::as_bytes(std::span(data))).value_or("nothing").text();
    };
    CHECK(target_in({0x000C, 0xA000, 0, 0, 2, 8, 0, 2, 1, 0}, L"x..\\a") == "..\\a");
    CHECK(target_in({0x0003, 0xA000, 0, 0, 0, 16, 18, 0}, LR"(\??\E:\a)") == R"(\\?\E:\a)");
    CHECK(target_in({0x0003, 0xA000, 0, 0, 0, 18, 18, 0}, LR"(\??\E:\a)") == "nothing");
    CHECK(target_in({0x001A, 0x9000, 0, 0, 0, 2, 0, 0}, L"a") == "nothing");
}
#endif

TEST_CASE("a name with a drive and no separator stays in that drive's working directory") {
    CHECK(FileName("C:a.data").leaf() == "a.data");
    CHECK((FileName("C:a.data").parent() / "b.data") == "C:b.data");
    CHECK((FileName("C:saves") / "b.data") == "C:saves/b.data");
    CHECK(path::find({.game = "game"}, "C:a.data").error().code() == ErrorCode::invalid);
}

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
} // namespace test::platform_windows
