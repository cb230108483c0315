#include "support/check.hpp"
#include "support/fake_disk.hpp"
#include "support/files.hpp"

#include <cairn/backend.hpp>

namespace test::io_save {
namespace {

Block version(int number) {
    return build([&](Writer& out) { out.put("version", number); });
}

TEST_CASE("a save writes, syncs, renames, and syncs the folder") {
    FakeDisk disk;
    save("a.data", version(1), {.file_system = &disk}).value();
    CHECK(disk.log == std::vector<std::string>{"info", "create", "write", "sync", "close", "rename", "sync_folder"});
}

TEST_CASE("a disk that fills at any step leaves the old file and nothing else") {
    for (std::size_t step = 0; step < 6; ++step) {
        FakeDisk disk;
        save("a.data", version(1), {.file_system = &disk}).value();
        const auto before = disk.files();
        disk.fail_at(step, false);
        const Status saved = save("a.data", version(2), {.file_system = &disk});
        if (step < 5) {
            CHECK(outcome(saved) == "a.data: the disk is full");
            CHECK(disk.files() == before);
        } else {
            CHECK(outcome(saved) == "a.data: saved, but may not be durable: the disk is full");
            CHECK(load("a.data", {.file_system = &disk}).value() == version(2));
        }
    }
}

TEST_CASE("a power cut at any step leaves the old file or the new one") {
    for (const auto survives :
         {FakeDisk::Survives::nothing, FakeDisk::Survives::names, FakeDisk::Survives::everything}) {
        for (std::size_t step = 0; step <= 6; ++step) {
            FakeDisk disk;
            save("a.xml", version(1), {.file_system = &disk}).value();
            disk.fail_at(step, true);
            const Status saved = save("a.xml", version(2), {.file_system = &disk});
            disk.cut_power(survives);
            const Block found = load("a.xml", {.file_system = &disk}).value();
            CHECK(saved.has_value() == (step == 6));
            CHECK((found == version(2) || (!saved && found == version(1))));
        }
    }
}

TEST_CASE("a refused rename is tried again, but not for ever") {
    FakeDisk disk;
    int refusals = 3;
    disk.before = [&](std::string_view operation, const FileName&) {
        if (operation != "rename" || refusals == 0) return Status();
        --refusals;
        return Status(Error(ErrorCode::busy, "in use"));
    };
    CHECK(outcome(save("a.data", version(1), {.file_system = &disk})) == "ok");
    const auto before = disk.files();
    refusals = 1000;
    CHECK(outcome(save("a.data", version(2), {.file_system = &disk})) == "a.data: in use");
    CHECK(disk.files() == before);
}

TEST_CASE("any folder name works, and .XML in any case gives XML") {
    const TemporaryFolder temporary;
    const FileName folder = temporary / "Žofie 日本 100%";
    CHECK(outcome(save(folder / "a.XML", version(1))) == Mentions{"doesn't exist"});
    std::filesystem::create_directory(path_of(folder));
    save(path_of(folder) / "a.XML", version(1)).value();
    CHECK(read_file(folder / "a.XML").starts_with("<?xml"));
    CHECK(load(folder / "a.XML").value() == version(1));
    CHECK(names_in(folder) == std::vector<std::string>{"a.XML"});
    CHECK(outcome(save(folder, version(1))) == Mentions{"found a folder"});
    CHECK(load(folder / "absent").error().code() == ErrorCode::not_found);
    CHECK(!save(folder / "b\0c"s, version(1)));
    CHECK(names_in(folder).size() == 1);
}

TEST_CASE("the backend is told by content, not by name") {
    FakeDisk disk;
    save("a.xml", version(1), {.form = Form::binary, .file_system = &disk}).value();
    LoadReport report{.form = Form::xml};
    CHECK(load("a.xml", {.report = &report, .file_system = &disk}).value() == version(1));
    CHECK(report.form == Form::binary);
}

/// The bare stream after a word of its own.
class Plain final : public Backend {
public:
    std::function<void()> midway = [] {};

    [[nodiscard]] bool recognises(Bytes start) const override { return text_of(start).starts_with("plain"); }
    Status write(View view, ByteSink& sink, const SaveOptions& /*options*/) const override {
        sink.write(bytes_of("plain")).value();
        midway();
        return sink.write(view.bytes());
    }
    Result<Block> read(ByteSource& source, const LoadOptions& options) const override {
        std::array<std::byte, 64> bytes{};
        const std::size_t size = source.read(bytes).value();
        return Block::from_bytes(Bytes(bytes).first(size).subspan(5), options);
    }
};

TEST_CASE("a user's backend stands beside the built-in ones") {
    const Plain plain;
    const std::string file = save_bytes(version(1), {.backend = &plain}).value();
    CHECK(file.starts_with("plainL"));
    CHECK(load_bytes(file, {.backend = &plain}).value() == version(1));
    CHECK(load_bytes(to_xml(version(2)), {.backend = &plain, .backend_only = false}).value() == version(2));
}

#ifdef __cpp_exceptions
TEST_CASE("an exception in the middle of a save loses nothing") {
    FakeDisk disk;
    save("a.data", version(1), {.file_system = &disk}).value();
    const auto before = disk.files();
    Plain plain;
    plain.midway = [] { throw std::runtime_error("oops"); };
    CHECK_THROWS(save("a.data", version(2), {.backend = &plain, .file_system = &disk}).value());
    CHECK(disk.files() == before);
}

TEST_CASE("a memory resource that runs out throws through the XML parser") {
    std::vector<std::byte> arena(40'000);
    std::pmr::monotonic_buffer_resource memory(arena.data(), arena.size(), std::pmr::null_memory_resource());
    const std::string file = "<Data><array of='double'>" + repeat("1 ", 1900) + "</array></Data>";
    CHECK_THROWS_AS(load_bytes(file, {.memory = &memory}).value(), std::bad_alloc);
}
#endif

} // namespace
} // namespace test::io_save
