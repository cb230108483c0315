#include "fuzz/targets.hpp"

#include "support/fake_disk.hpp"
#include "support/files.hpp"

#include <cairn/content.hpp>
#include <cairn/patch.hpp>

namespace fuzz {
namespace {

using namespace cairn;

constexpr Limits content_limits{.stream_bytes = 1 << 20, .expanded_bytes = 1 << 20, .memory_bytes = 4 << 20};

template <class T>
void require_named(const Result<T>& result) {
    require(result || !result.error().file().empty(), "an error names its file");
    require(result || printable(result.error().message()) == result.error().message(), "a message is safe to print");
}

void read_all(const Content& content, const path::Directories& where, const std::string& folder) {
    for (const path::Entry& entry : content.list(folder).value()) {
        const std::string name = (FileName(folder) / entry.name).text();
        if (entry.is_folder) {
            read_all(content, where, name);
            continue;
        }
        const Result<path::Match> found = content.find(name);
        require(found || found.error().code() == ErrorCode::ambiguous || found.error().code() == ErrorCode::io,
                "what is listed is found, or has a rival spelling");
        require(found.value_or({}).file == path::find(where, name).value_or({}).file, "the index changes no result");
        const Result<std::vector<std::byte>> bytes = content.read(name);
        require_named(bytes);
        require(!bytes || bytes->size() <= where.limits.entry_bytes, "an entry stays within the limit");
    }
}

void put(test::FakeDisk& disk, const FileName& file, View data) {
    MemorySink sink;
    save(sink, data, {.level = 0, .threads = 1}).value();
    test::write_file(file, text_of(sink.bytes), &disk);
}

Result<Resolved> resolve(test::FakeDisk& disk) {
    const Content content = Content::open({.addons = {"high", "low"}, .game = "game", .file_system = &disk},
                                          {.notices = [](const Notice& /*notice*/) {}})
                                .value();
    return content.resolve("a", {}, {.threads = 1, .limits = content_limits});
}

} // namespace

void use_archive(Bytes input) {
    test::FakeDisk disk;
    test::write_file("mod.zip", text_of(input), &disk);
    test::write_file("game/defs/a", "<Data/>", &disk);
    const path::Directories where{
        .addons = {"mod.zip"}, .game = "game", .file_system = &disk, .limits = {100, 1 << 20}};
    const Result<Content> content = Content::open(where, {.notices = [](const Notice& /*notice*/) {}});
    require_named(content);
    require(content || content.error().addon() == "mod.zip", "an error names its add-on");
    require(content || content.error().file() != "mod.zip" || !path::load(where, "defs/a"),
            "no load passes over a bad archive");
    if (content) read_all(*content, where, "");
}

void use_manifest(Bytes input) {
    test::FakeDisk disk;
    test::write_file("mods/a/cairn-addon.json", text_of(input), &disk);
    test::write_file("mods/b/cairn-addon.xml", R"(<Data><string id="id">b</string><string id="version">1.5</string>
        <array id="after"><string>a &lt;3</string></array></Data>)",
                     &disk);
    const std::vector<Addon> found = find_addons("mods", {&disk}).value();
    require_named(found[0].health);
    const AddonManifest& manifest = found[0].manifest;
    require(manifest.version.empty() || AddonVersion::parse(manifest.version.text()).value() == manifest.version,
            "a version's text gives that version");
    const LoadOrder order = order_addons(found, {manifest.id, "b"});
    for (const AddonProblem& problem : order.problems)
        require(printable(problem.message()) == problem.message(), "a message is safe to print");
    require(Content::open({.addons = order.directories(), .file_system = &disk}).has_value(), "an order can be opened");
}

/// The root's first three lists are a file, and two patches for it. The last is another file too.
void apply_patches(Bytes input) {
    const Result<Block> all = Block::from_bytes(input, {.limits = content_limits});
    if (!all) return;
    std::vector<View> lists;
    for (const Record& record : all->view()) {
        if (const Result<View> list = record.as<View>()) lists.push_back(*list);
    }
    if (lists.size() < 3) return;
    test::FakeDisk disk;
    put(disk, "game/a", lists[0]);
    put(disk, "low/a.patch", lists[1]);
    put(disk, "high/a.patch", lists[2]);
    put(disk, "game/b", lists[2]);
    const Result<Resolved> patched = resolve(disk);
    require_named(patched);
    require(!patched || View::from_bytes(patched->block().view().bytes()), "patches give a valid stream");

    const Result<Block> patch = make_patch(lists[0], lists[1], {}, content_limits);
    if (!patch) return;
    disk.remove("high/a.patch").value();
    put(disk, "low/a.patch", patch->view());
    const Result<Resolved> made = resolve(disk);
    put(disk, "high/a", lists[1]);
    const Result<Resolved> wanted = resolve(disk);
    if (!wanted || (!made && made.error().code() == ErrorCode::limit)) return;
    require(made && made->block() == wanted->block(), "a file with the patch from A to B loads as B does");
}

} // namespace fuzz
