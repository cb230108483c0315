#include "content/modded.hpp"

#include <cairn/slots.hpp>

namespace test::content_test {
namespace {

TEST_CASE_FIXTURE(Modded, "the index finds what the search path does, without the disk") {
    for (const char* file : {"game/gfx/a.png", "game/gfx/b.png", "low/GFX/A.png", "high/gfx/e\xCC\x81.png",
                             "game/gfx/.hidden", "game/x", "low/x/y"})
        write_file(file, file, &disk);
    const Content content = open();
    int found = 0;
    for (const char* name : {"gfx/a.png", "Gfx\\B.PNG", "./gfx//\xC3\xA9.png", "gfx/.hidden", "gfx/c.png", "x", "x/y",
                             "../a", "", "gfx/con"}) {
        CAPTURE(name);
        const Result<path::Match> searched = path::find(where, name);
        disk.log.clear();
        const Result<path::Match> indexed = content.find(name);
        CHECK(content.contains(name) == searched.has_value());
        CHECK(disk.log.empty());
        CHECK(code_of(indexed) == code_of(searched));
        if (!searched) continue;
        CHECK(text_in(content, name) == searched->file.text());
        ++found;
    }
    CHECK(found == 5);
    for (const char* folder : {"", "gfx"}) CHECK(listing(content.list(folder)) == listing(path::list(where, folder)));
    CHECK(code_of(content.list("none")) == ErrorCode::not_found);
    CHECK(code_of(content.read("x/y", {.memory_bytes = 6})) == ErrorCode::limit);
    CHECK(content.read("x/y", {.memory_bytes = 7}));
}

TEST_CASE_FIXTURE(Modded, "what can't be an add-on isn't passed over in silence") {
    put("game/a.xml", "");
    put("game/A.xml", "");
    put("low/a.xml.patch", "");
    where.addons.emplace_back("absent");
    CHECK(listing(open().list("")) == "game/A.xml ");
    CHECK(places(NoticeCode::left_out) == "absent:0: ");
    CHECK(places(NoticeCode::hidden) == "game/a.xml:0: ");

    write_file("absent", "Rar!", &disk);
    CHECK(place_of_error(Content::open(where), ErrorCode::other_format) == "absent:0:");
    CHECK(path::find(where, "a.xml"));
    where.addons = {"low", "./low/"};
    notices = {};
    CHECK(open().contains("a.xml.patch"));
    CHECK(places(NoticeCode::left_out) == "./low/:0: ");
    where.addons = {};
    where.limits.entries = 1;
    CHECK(place_of_error(Content::open(where), ErrorCode::limit) == "game:0:");
}

TEST_CASE_FIXTURE(Modded, "a directory that can't be reached isn't taken for an empty one") {
    for (const char* file : {"high/a", "game/b"}) write_file(file, "", &disk);
    disk.before = [](std::string_view /*operation*/, const FileName& name) {
        return name.text().starts_with("low") ? Status(Error(ErrorCode::io, "is offline")) : Status();
    };
    CHECK(path::find(where, "a").value().directory == "high");
    CHECK(code_of(path::find(where, "b")) == ErrorCode::io);
    CHECK(code_of(path::list(where, "")) == ErrorCode::io);
    CHECK(code_of(Content::open(where)) == ErrorCode::io);
}

TEST_CASE_FIXTURE(Modded, "whole files that lie too deep are a notice") {
    for (const char* file : {"game/defs/a.xml", "game/readme", "high/mod/defs/a.xml", "high/mod/readme", "high/mod.zip",
                             "low/defs/new/readme"})
        put(file, "");
    CHECK(open().find("defs/a.xml").value().directory == "game");
    CHECK(places(NoticeCode::unmatched) == "high/mod.zip:0: high/mod/defs/a.xml:0: ");
}

TEST_CASE_FIXTURE(Modded, "a patch or a manifest that can have no effect is an error") {
    put("game/defs/a.xml", "");
    put("high/b.xml", "");
    for (const std::string file : {"low/a.xml.patch", "low/defs/a.xml.patch.txt", "low/mod/cairn-addon.xml",
                                   "low/cairn-addon.xml.txt", "low/cairn_addon.xml", "low/defs/a.patch.xml",
                                   "low/defs/a.xml.pacth", "low/data/defs/a.xml.patch", "low/b.xml.patch"}) {
        put(file, number_record("price", 1));
        CHECK(place_of_error(Content::open(where), ErrorCode::unmatched) == file + ":0:");
        CHECK(Content::open(where).error().addon() == "low");
        CHECK(path::load(where, "b.xml").has_value() == (file != "low/b.xml.patch"));
        disk.remove(file).value();
    }
    put("low/a.xml.patch", flag_record("$if_exists"));
    put("low/b.xml.patch", text_record("$if_addon", "absent"));
    write_file("low/fix.patch", "diff --git a/x b/x", &disk);
    write_file("low/src/main.cpp.patch", "--- a/x", &disk);
    CHECK(open().resolve("b.xml"));
    CHECK(notices.all() == "");
}

TEST_CASE_FIXTURE(Modded, "the search path loads what a content does") {
    put("game/.base/a.xml", text_record("code", "axe"));
    put("game/a.xml", text_record("$base", ".base/a.xml") + number_record("price", 1));
    put("low/A.xml.patch", list_record("price", number_record("$add", 2)));
    where.addons = {"high", "low", "./low"};
    CHECK(path::load(where, "a.xml").value() == from_xml(text_record("code", "axe") + number_record("price", 3)));
    CHECK(path::load<Ware>(where, "a.xml").value().price == 3);
    CHECK(open().load<Ware>("a.xml").value().price == 3);
    put("high/a.xml.patch", number_record("weight", 2));
    CHECK(place_of_error(path::load<Ware>(where, "a.xml"), ErrorCode::unknown_name) == "high/a.xml.patch:1:weight");
}

TEST_CASE_FIXTURE(Modded, "of two spellings in one directory, only the exact one is taken") {
    for (const char* file : {"game/\u00C9cu", "game/\u00E9cu"}) write_file(file, file, &disk);
    for (const std::string name : {"\u00C9cu", "\u00E9cu"}) {
        CHECK(text_in(open(), name) == "game/" + name);
        CHECK(path::find(where, name).value().file == "game/" + name);
    }
    CHECK(code_of(open().find("\u00C9CU")) == ErrorCode::ambiguous);
    CHECK(code_of(path::find(where, "\u00C9CU")) == ErrorCode::ambiguous);
}

TEST_CASE_FIXTURE(Modded, "letter case is ignored in every script, but no letter becomes another") {
    const auto replaces = [&](const std::string& name, const std::string& other) {
        write_file("game/" + name, "", &disk);
        write_file("low/" + other, "", &disk);
        CHECK(open().find(name).value().file == path::find(where, name).value().file);
        return open().find(name).value().directory == "low";
    };
    CHECK(replaces("\u0449\u0438\u0442/a", "\u0429\u0418\u0422/A"));
    CHECK(replaces("\u03BF\u03B4\u03CC\u03C2", "\u039F\u0394\u039F\u0301\u03A3"));
    CHECK(replaces("gro\u00DF", "GRO\u1E9E"));
    CHECK(!replaces("ma\u00DFe", "masse"));
    CHECK(!replaces("k\u0131r", "kir"));
    CHECK(!replaces("\u00E9", "e"));
}

class OneFile final : public Root {
public:
    [[nodiscard]] FileName name() const override { return "built in"; }
    Result<FileInfo> info(const std::string& file) override {
        if (file.empty()) return FileInfo{FileInfo::Kind::folder};
        return FileInfo{file == "A.xml" ? FileInfo::Kind::file : FileInfo::Kind::missing};
    }
    Result<std::vector<std::string>> list(const std::string& /*folder*/) override { return std::vector{"A.xml"s}; }
    Result<std::unique_ptr<ByteSource>> open(const std::string& /*file*/) override {
        return std::make_unique<MemorySource>(bytes_of(text));
    }

    std::string text = "<Data>\n" + number_record("price", 4) + "</Data>";
};

TEST_CASE_FIXTURE(Modded, "a game's own root takes the place of its name") {
    const auto root = std::make_shared<OneFile>();
    where.roots = {root};
    where.addons.emplace_back("built in");
    CHECK(path::load<Ware>(where, "a.xml").value().price == 4);
    Content content = open();
    CHECK(content.load<Ware>("a.xml").value().price == 4);

    const Watch watch = content.watch<Ware>("a.xml", [](const Ware& /*ware*/) {}).value();
    root->text = "<Data>\n" + text_record("price", "x") + "</Data>";
    content.poll();
    CHECK(places(NoticeCode::not_reloaded) == "built in/A.xml:2:price ");
}

TEST_CASE_FIXTURE(Modded, "a slot on top is checked, isn't patched, and is found after it has moved") {
    put("game/maps/a.xml", number_record("price", 1));
    put("low/maps/a.xml.patch", number_record("price", 2));
    SaveSlots slots("saves", {.file_system = &disk});
    SlotContents contents;
    contents.add("maps/a.xml", Ware{"", 3, {}});
    slots.save(SlotId::quick(), contents).value();
    Content content = open();
    const Slot slot = slots.load(SlotId::quick()).value();
    content.set_save(slot).value();
    slots.save(SlotId::quick(), SlotContents()).value();
    CHECK(content.load<Ware>("maps/a.xml").value().price == 3);

    write_file("broken.zip", "", &disk);
    CHECK(!content.set_save("broken.zip"));
    CHECK(content.load<Ware>("maps/a.xml").value().price == 3);
    content.set_save({}).value();
    CHECK(content.load<Ware>("maps/a.xml").value().price == 2);
}

TEST_CASE("the disk reads at any place") {
    const TemporaryFolder folder;
    write_file(folder / "a", "abcdef");
    FileSystem& disk = native_file_system();
    for (const auto& file :
         {disk.open_random_access(folder / "a").value(), disk.FileSystem::open_random_access(folder / "a").value()}) {
        std::array<std::byte, 4> bytes{};
        CHECK(file->size() == 6);
        CHECK(text_of(Bytes(bytes).first(file->read_at(4, bytes).value())) == "ef");
        CHECK(text_of(Bytes(bytes).first(file->read_at(1, bytes).value())) == "bcde");
        CHECK(file->read_at(9, bytes).value() == 0);
    }
    CHECK(code_of(disk.open_random_access(folder / "b")) == ErrorCode::not_found);
}

} // namespace
} // namespace test::content_test
