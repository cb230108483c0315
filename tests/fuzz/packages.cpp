#include "fuzz/targets.hpp"

#include "support/fake_disk.hpp"
#include "support/files.hpp"
#include "support/zip.hpp"

#include <cairn/package.hpp>

namespace fuzz {
namespace {

using namespace cairn;

constexpr Limits package_limits{.stream_bytes = 1 << 20, .expanded_bytes = 1 << 20, .memory_bytes = 4 << 20};

std::string as_binary_file(View data) {
    MemorySink file;
    return save(file, data, {.level = 0, .threads = 1}) ? std::string(text_of(file.bytes)) : std::string();
}

void read_package(const Content& content, const std::string& folder) {
    const LoadOptions options{.threads = 1, .notices = ignore_notices, .limits = package_limits};
    for (const path::Entry& entry : content.list(folder).value()) {
        const std::string name = (FileName(folder) / entry.name).text();
        if (entry.is_folder) {
            read_package(content, name);
            continue;
        }
        const Result<Resolved> data = content.resolve(name, {}, options);
        require(data || !data.error().file().empty(), "an error names its file");
        require(data || printable(data.error().message()) == data.error().message(), "a message is safe to print");
        require(!data || View::from_bytes(data->block().view().bytes()), "a bundle gives valid streams");
        const Result<std::vector<std::byte>> bytes = content.read(name, package_limits);
        require(bytes || !bytes.error().file().empty(), "an error names its file");
    }
}

/// Each list in the root is an entry of a package, with its id as its name. So no checksum is in the way.
void open_package(View entries) {
    std::vector<test::ZipMember> members;
    for (const Record record : entries) {
        if (const Result<View> list = record.as<View>())
            members.push_back({std::string(record.id()), as_binary_file(*list)});
    }
    test::FakeDisk disk;
    test::write_file("game.zip", test::zip_of(members), &disk);
    const Result<Content> content = Content::open(
        {.game = "game.zip", .file_system = &disk, .limits = {30, 1 << 20, 1 << 16}}, {.notices = ignore_notices});
    require(content || !content.error().file().empty(), "an error names its file");
    if (!content) return;
    read_package(*content, "");
    static_cast<void>(check_content(*content, {{.threads = 1, .limits = package_limits}}));
}

/// The input is each of two sources.
void build_and_compare(Bytes input) {
    test::FakeDisk disk;
    for (const char* name : {"game/a.json", "game/b.json"}) test::write_file(name, text_of(input), &disk);
    if (!build_package("game", "game.zip", {.notices = ignore_notices, .limits = package_limits, .file_system = &disk}))
        return;
    const auto load_from = [&](const char* game) {
        return path::load({.game = game, .file_system = &disk}, "b.json",
                          {.notices = ignore_notices, .limits = package_limits});
    };
    const Result<Block> shipped = load_from("game.zip");
    require(shipped ? *shipped == load_from("game").value() : shipped.error().code() == ErrorCode::limit,
            "a package gives its sources' data");
}

} // namespace

void use_package(Bytes input) {
    if (const Result<Block> entries = Block::from_bytes(input, {.limits = package_limits})) {
        open_package(entries->view());
    } else {
        build_and_compare(input);
    }
}

} // namespace fuzz
