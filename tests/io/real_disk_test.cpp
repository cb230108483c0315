#include "support/check.hpp"
#include "support/files.hpp"

#include <cairn/cairn.hpp>

#include <future>

// What only the system's own disk can show, on every system.
namespace test::io_real_disk {
namespace {

namespace fs = std::filesystem;
using Names = std::vector<std::string>;

TEST_CASE("a read-only file is left as it is") {
    const TemporaryFolder folder;
    const FileName file = folder / "settings.xml";
    const std::string original = "<Configuration><Video><Width>640</Width></Video></Configuration>";
    write_file(file, original);
    fs::permissions(path_of(file), fs::perms::owner_read);
    const Error error = save(file, 1).error();
    CHECK((error.code() == ErrorCode::read_only && error.file() == file.text()));

    Config config = Config::open(file);
    config.get("Video", "Height", 480);
    CHECK(config.save());
    config.set("Video", "Width", 800).value();
    CHECK(code_of(config.save()) == ErrorCode::read_only);
    CHECK((read_file(file) == original && names_in(folder.name()) == Names{"settings.xml"}));

    fs::permissions(path_of(file), fs::perms::owner_all);
    CHECK(config.save());
    CHECK(read_file(file) == Mentions{"800"});
}

class WorkingDirectory {
public:
    explicit WorkingDirectory(const FileName& folder) { fs::current_path(path_of(folder)); }
    WorkingDirectory(const WorkingDirectory&) = delete;
    WorkingDirectory& operator=(const WorkingDirectory&) = delete;
    ~WorkingDirectory() { fs::current_path(earlier_); }

private:
    fs::path earlier_ = fs::current_path();
};

/// Holds the saver's worker until `resume` is set.
class PausingBackend final : public Backend {
public:
    [[nodiscard]] bool recognises(Bytes /*start*/) const override { return false; }
    Status write(View /*view*/, ByteSink& /*sink*/, const SaveOptions& /*options*/) const override {
        resumed_.wait();
        return {};
    }
    Result<Block> read(ByteSource& /*source*/, const LoadOptions& /*options*/) const override { return Block(); }

    std::promise<void> resume;

private:
    std::future<void> resumed_ = resume.get_future();
};

TEST_CASE("relative names don't follow a later change of the working directory" * doctest::skip(!HAS_THREADS)) {
    const TemporaryFolder folder;
    write_file(folder / "defaults.xml", "<Configuration><Video><Width>640</Width></Video></Configuration>");
    make_folders(folder / "maps").value();
    const WorkingDirectory at_start(folder.name());
    Config config = Config::open("settings.xml", {.defaults = "defaults.xml", .poll_interval = 0ms});
    const SaveSlots slots("saves");
    SlotContents contents;
    contents.add("n.data", 1);
    const Slot slot = slots.autosave(contents).value();
    PausingBackend pausing;
    BackgroundSaver saver;
    saver.save("first.data", encode(1), {.backend = &pausing});
    saver.save("second.data", encode(2));

    const WorkingDirectory in_dialog(folder / "maps");
    pausing.resume.set_value();
    CHECK((!config.poll() && config.get("Video", "Width", 0) == 640));
    CHECK((config.set("Video", "Height", 480) && config.save() && saver.finish() && slots.autosave(contents)));
    CHECK(slot.load<int>("n.data").value() == 1);
    CHECK(names_in(folder.name()) ==
          Names{"defaults.xml", "first.data", "maps", "saves", "second.data", "settings.xml"});
    CHECK(names_in(folder / "maps").empty());
}

TEST_CASE("a save inside another leaves both whole") {
    const TemporaryFolder folder;
    const Status outer = replace_file(folder / "outer.data", [&](ByteSink& sink) {
        return save(folder / "inner.data", 1).and_then([&] { return sink.write(bytes_of("whole")); });
    });
    CHECK(outcome(outer) == "ok");
    CHECK(names_in(folder.name()) == Names{"inner.data", "outer.data"});
}

TEST_CASE("a save clears what killed ones left, but not a live one's temporary" * doctest::skip(IS_WASM)) {
    const TemporaryFolder folder;
    const auto leave_behind = [&](const std::string& marker) {
        // Written under other names, as writing a file is a save too.
        for (const char* name : {"marker", "partial"}) write_file(folder / "elsewhere" / name, "");
        native_file_system().rename(folder / "elsewhere/marker", folder / (".cairn-save" + marker + ".tmp")).value();
        native_file_system()
            .rename(folder / "elsewhere/partial", folder / (".cairn-save" + marker + "-1-2.tmp"))
            .value();
    };
    const Status outer = replace_file(folder / "outer.data", [&](ByteSink& sink) {
        const std::size_t live = names_in(folder.name()).size();
        leave_behind("1");
        leave_behind("5");
        save(folder / "inner.data", 1).value();
        CHECK(names_in(folder.name()).size() == live + 2);
        return sink.write(bytes_of("whole"));
    });
    CHECK((outer && read_file(folder / "outer.data") == "whole"));
    CHECK(names_in(folder.name()) == Names{"elsewhere", "inner.data", "outer.data"});

    // With no marker there is no sign of a killed save, so the folder isn't listed.
    leave_behind("0");
    native_file_system().remove(folder / ".cairn-save0.tmp").value();
    save(folder / "inner.data", 2).value();
    CHECK(names_in(folder.name()).front() == ".cairn-save0-1-2.tmp");
}

} // namespace
} // namespace test::io_real_disk
