#include "support/check.hpp"
#include "support/files.hpp"

#include <cairn/content.hpp>
#include <cairn/folders.hpp>

#include <pwd.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

namespace test::content_posix {
namespace {

TEST_CASE("a broken link in the search path is an error, not a miss") {
    const TemporaryFolder folder;
    write_file(folder / "game/a.xml", "");
    std::filesystem::create_symlink("nowhere", path_of(folder / "a.xml"));
    CHECK(outcome(path::find({.user = folder.name(), .game = folder / "game"}, "a.xml")) == Mentions{"broken link"});
}

TEST_CASE("what is reached through links counts once more for each") {
    const TemporaryFolder folder;
    write_file(folder / "real/a", "");
    make_folders(folder / "game").value();
    std::filesystem::create_directory_symlink("../real", path_of(folder / "game/link"));
    CHECK(Content::open({.game = folder / "game", .limits = {.entries = 3}}).value().contains("link/a"));
    CHECK(code_of(Content::open({.game = folder / "game", .limits = {.entries = 2}})) == ErrorCode::limit);
    CHECK(code_of(Content::open({.game = folder / "game", .limits = {.name_bytes = 9}})) == ErrorCode::limit);
}

TEST_CASE("without HOME, a user whose own folder can't be written has no standard folders" *
          doctest::skip(geteuid() != 0)) {
    const pid_t child = fork();
    if (child == 0) {
        for (const char* variable : {"HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME"}) unsetenv(variable);
        const bool is_nobody = setuid(getpwnam("nobody")->pw_uid) == 0;
        _exit(is_nobody && code_of(standard_folders("Quest")) == ErrorCode::not_found ? 0 : 1);
    }
    int status = -1;
    waitpid(child, &status, 0);
    CHECK(status == 0);
}

#ifndef __APPLE__
TEST_CASE("standard folders follow XDG") {
    const TemporaryFolder shared;
    make_folders(shared / "Quest").value();
    setenv("HOME", "/home/ada", 1);
    setenv("XDG_CONFIG_HOME", "/settings", 1);
    setenv("XDG_DATA_HOME", "relative, so ignored", 1);
    setenv("XDG_DATA_DIRS", ("/absent:" + shared.name().text()).c_str(), 1);
    const StandardFolders folders = standard_folders("Quest").value();
    CHECK(folders.config.text() == "/settings/Quest");
    CHECK(folders.saves.text() == "/home/ada/.local/share/Quest/saves");
    CHECK(folders.data == shared / "Quest");
}

TEST_CASE("the folders of XDG are made for their owner alone, and others are not") {
    const TemporaryFolder home;
    setenv("HOME", home.name().text().c_str(), 1);
    unsetenv("XDG_CONFIG_HOME");
    unsetenv("XDG_DATA_HOME");
    const mode_t earlier_mask = umask(022);
    const StandardFolders folders = standard_folders("Quest").value();
    for (const FileName& folder : {folders.config, folders.saves, home / ".configure"}) make_folders(folder).value();
    umask(earlier_mask);

    const auto mode_of = [&](const char* name) {
        return static_cast<unsigned>(std::filesystem::status(path_of(home / name)).permissions());
    };
    for (const char* name : {".config", ".config/Quest", ".local", ".local/share", ".local/share/Quest/saves"})
        CHECK(mode_of(name) == 0700);
    CHECK(mode_of(".configure") == 0755);
}
#endif

} // namespace
} // namespace test::content_posix
