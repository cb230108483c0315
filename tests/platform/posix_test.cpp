#include "support/check.hpp"
#include "support/child_process.hpp"
#include "support/files.hpp"

#include <cairn/background_saver.hpp>
#include <cairn/config.hpp>

#include <fcntl.h>
#include <set>
#include <sys/stat.h>

#ifdef __linux__
#include <sys/xattr.h>
#endif

namespace test::platform_posix {
namespace {

namespace fs = std::filesystem;

Block filled(char letter) {
    return build([&](Writer& out) { out.put("text", std::string(100'000, letter)); });
}

TEST_CASE("a link stays a link, and its target keeps its mode") {
    const TemporaryFolder folder;
    write_file(folder / "real/a.data", "old");
    fs::permissions(path_of(folder / "real/a.data"), fs::perms(0640));
    fs::create_symlink("real/a.data", path_of(folder / "link"));
    save(folder / "link", filled('a')).value();
    CHECK(fs::is_symlink(path_of(folder / "link")));
    CHECK(load(folder / "real/a.data").value() == filled('a'));
    CHECK(fs::status(path_of(folder / "real/a.data")).permissions() == fs::perms(0640));

    fs::create_symlink("real/new.data", path_of(folder / "dangling"));
    save(folder / "dangling", filled('b')).value();
    CHECK(load(folder / "real/new.data").value() == filled('b'));

    fs::create_symlink("loop", path_of(folder / "loop"));
    CHECK(outcome(save(folder / "loop", filled('a'))) == Mentions{"symbolic links"});
}

TEST_CASE("a pipe is written to, never replaced") {
    const TemporaryFolder folder;
    const std::string pipe = (folder / "pipe").text();
    CHECK(mkfifo(pipe.c_str(), 0600) == 0);
    const int reader = open(pipe.c_str(), O_RDONLY | O_NONBLOCK);
    save(pipe, View(), {.form = Form::xml}).value();
    std::array<char, 100> received{};
    CHECK(::read(reader, received.data(), received.size() - 1) > 0);
    CHECK(std::string(received.data()) == to_xml(Block()));
    CHECK(fs::is_fifo(pipe));
    close(reader);
}

TEST_CASE("while two processes save one file, every read sees a whole version") {
    const TemporaryFolder folder;
    const FileName file = folder / "shared.xml";
    save(file, filled('x')).value();
    std::set<char> seen;
    {
        const ChildProcess first([&] { save(file, filled('a')).value(); });
        const ChildProcess second([&] { save(file, filled('b')).value(); });
        for (int reads = 0; reads < 100'000 && (reads < 200 || !seen.contains('a') || !seen.contains('b')); ++reads) {
            const Block block = load(file).value();
            const char letter = block.view().get<std::string_view>("text").value().front();
            CHECK(block == filled(letter));
            seen.insert(letter);
        }
    }
    CHECK((seen.contains('a') && seen.contains('b')));
    CHECK(outcome(save(file, filled('c'))) == "ok");
}

TEST_CASE("killed saves leave no more than one temporary, and the next save clears it") {
    const TemporaryFolder folder;
    for (int run = 0; run < 4; ++run) {
        const pid_t child = fork();
        if (child == 0) {
            static_cast<void>(
                replace_file(folder / std::to_string(run), [](ByteSink& /*sink*/) -> Status { _exit(0); }));
        }
        waitpid(child, nullptr, 0);
        CHECK(names_in(folder.name()).size() == 2); // The temporary and its marker.
    }
    save(folder / "a.data", filled('a')).value();
    CHECK(names_in(folder.name()) == std::vector<std::string>{"a.data"});
}

#ifdef __linux__
std::string attribute(const FileName& file, const char* name) {
    std::array<char, 200> value{};
    const ssize_t size = getxattr(file.text().c_str(), name, value.data(), value.size());
    return size < 0 ? "none" : std::string(value.data(), static_cast<std::size_t>(size));
}

bool set_attribute(const FileName& file, const char* name, std::string_view value) {
    return setxattr(file.text().c_str(), name, value.data(), value.size(), 0) == 0;
}

TEST_CASE("a replaced file keeps its access list and its attributes, and inherits no other list") {
    // The owner and user 1234 may write, and the group may do nothing, though the mode's group bits show rw.
    const auto entry = [](std::uint32_t tag, std::uint32_t rights, std::uint32_t id) {
        return u32(tag | rights << 16U) + u32(id);
    };
    const std::string list =
        u32(2) + entry(1, 6, ~0U) + entry(2, 6, 1234) + entry(4, 0, ~0U) + entry(16, 6, ~0U) + entry(32, 0, ~0U);
    const TemporaryFolder folder;
    write_file(folder / "listed", "");
    write_file(folder / "plain", "");
    if (!set_attribute(folder / "listed", "system.posix_acl_access", list) ||
        !set_attribute(folder / "listed", "user.tag", "red")) {
        MESSAGE("not tested, as the temporary folder has no access lists or attributes");
        return;
    }
    save(folder / "listed", filled('a')).value();
    CHECK((attribute(folder / "listed", "system.posix_acl_access") == list));
    CHECK(attribute(folder / "listed", "user.tag") == "red");

    CHECK(set_attribute(folder.name(), "system.posix_acl_default", list));
    save(folder / "plain", filled('a')).value();
    CHECK(attribute(folder / "plain", "system.posix_acl_access") == "none");

    // Only root can play a user who isn't in the file's group. The list's other users must keep their rights.
    if (geteuid() != 0) return;
    fs::permissions(path_of(folder.name()), fs::perms::all);
    CHECK(chown((folder / "listed").text().c_str(), 0, 4321) == 0);
    CHECK(seteuid(1234) == 0);
    CHECK(outcome(save(folder / "listed", filled('b'))) == "ok");
    CHECK(seteuid(0) == 0);
    CHECK((attribute(folder / "listed", "system.posix_acl_access") == list));
}
#endif

TEST_CASE("reading the value of an error aborts with its message") {
    const TemporaryFolder folder;
    const pid_t child = fork();
    if (child == 0) {
        static_cast<void>(std::signal(SIGABRT, [](int) { _exit(42); }));
        dup2(creat((folder / "said").text().c_str(), 0600), STDERR_FILENO);
        load(folder / "absent").value();
        _exit(0);
    }
    int status = 0;
    waitpid(child, &status, 0);
    CHECK(WEXITSTATUS(status) == 42);
    CHECK(read_file(folder / "said") == Mentions{"absent: can't open"});
}

Result<Block> nested(int depth, bool with_arrays) {
    Writer out;
    for (int level = 0; level < depth; ++level) with_arrays&& level % 2 == 0 ? out.open_array() : out.open_block();
    for (int level = 0; level < depth; ++level) out.close();
    return out.finish();
}

TEST_CASE("nesting at the limit loads on a 512 KiB stack, and one more fails when written") {
    on_small_stack([] {
        for (const bool with_arrays : {false, true}) {
            CHECK(survives(nested(128, with_arrays).value()));
            CHECK(outcome(nested(129, with_arrays)) == Mentions{"limit of 128"});
        }
    });
}

/// What `work` prints to standard error.
std::string standard_error_of(const std::function<void()>& work) {
    const TemporaryFolder folder;
    const int original = dup(STDERR_FILENO);
    const int file = creat((folder / "errors").text().c_str(), 0600);
    dup2(file, STDERR_FILENO);
    work();
    dup2(original, STDERR_FILENO);
    close(file);
    close(original);
    return read_file(folder / "errors");
}

TEST_CASE("notices that have no sink go to standard error, safe to print") {
    const auto load_stale = [](const LoadOptions& options) {
        MemorySource source(bytes_of("<Data cs='0'/>"), "a\x1B[2J.xml");
        CHECK(load(source, options));
    };
    CHECK(
        standard_error_of([&] { load_stale({}); }).starts_with("cairn: note: a\\x1B[2J.xml:1: the checksum is stale"));
    CHECK(standard_error_of([&] { load_stale({.notices = ignore_notices}); }) == "");
}

TEST_CASE("a failure that no caller hears of goes to standard error") {
    const TemporaryFolder folder;
    write_file(folder / "file", "in the way");
    CHECK(standard_error_of([&] { static_cast<void>(BackgroundSaver().save(folder / "file/a.data", Block())); }) ==
          Mentions{"a.data"});
    CHECK(standard_error_of([&] { CHECK(Config::open(folder / "file/options.xml").set("Audio", "Volume", 35)); }) ==
          Mentions{"the settings were not saved"});
}

} // namespace
} // namespace test::platform_posix
