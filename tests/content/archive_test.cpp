#include "content/modded.hpp"
#include "support/zip.hpp"

namespace test::content_archive {
namespace {

struct Zipped : Modded {
    Zipped() {
        where.addons = {"mod.zip"};
        write_file("game/defs/a", "game", &disk);
        write_file("game/a", "game", &disk);
    }
    void pack(const std::vector<ZipMember>& members) { write_file("mod.zip", zip_of(members), &disk); }
    /// Both ways of searching must agree.
    std::string winner(std::string_view name) {
        const auto text = [](const Result<path::Match>& match) { return match ? match->file.text() : "none"; };
        CHECK(text(path::find(where, name)) == text(open().find(name)));
        return text(path::find(where, name));
    }
};

TEST_CASE_FIXTURE(Zipped, "without the feature, an archive is an error that names it" * doctest::skip(HAS_ZIP)) {
    pack({{"a", "mod"}});
    CHECK(outcome(Content::open(where)) ==
          Mentions{"mod.zip: is a zip archive, but Cairn was built without its feature `zip`"});
    CHECK(code_of(path::find(where, "a")) == ErrorCode::invalid);
}

TEST_SUITE("archives" * doctest::skip(!HAS_ZIP)) {

    TEST_CASE_FIXTURE(Zipped, "an archive is searched as a folder is") {
        pack({{"/"},
              {"Defs\\A", "mod"},
              {"./b", "b"},
              {"c"},
              {"c/d"},
              {"__MACOSX/._b"},
              {"defs/.DS_Store"},
              {"caf\xC3\xA9"},
              {"aux.txt"},
              {"b", "later"}});
        const Content content = open();
        CHECK(text_in(content, "defs/a") == "mod");
        CHECK(text_in(content, "b") == "later");
        CHECK(listing(content.list("")) == "game/a mod.zip/b mod.zip/c/ mod.zip/caf\xC3\xA9 mod.zip/Defs/ ");
        CHECK(listing(path::list(where, "")) == listing(content.list("")));
        CHECK(notices.seen.size() == 2);
        CHECK(path::find_all(where, "defs/a").value().size() == 2);
        CHECK(std::ranges::count(disk.log, "create") == 3);

        const std::unique_ptr<ByteSource> source = open().open_file("defs/a").value();
        std::array<std::byte, 2> start{};
        CHECK(source->read(start).value() == 2);
        CHECK(source->rewind());
        CHECK(text_of(Bytes(start).first(source->read(start).value())) == "mo");
    }

    TEST_CASE_FIXTURE(Zipped, "an archive's only folder is wrapping, unless the game has one of its name") {
        pack({{"Mod-1.2/defs/a"}, {"__MACOSX/Mod-1.2/._defs"}, {"Thumbs.db"}});
        CHECK(winner("defs/a") == "mod.zip/Mod-1.2/defs/a");
        CHECK(winner("mod-1.2/defs/a") == "none");
        CHECK(notices.all() == "");
        pack({{"mod/defs/a"}, {"README.md"}, {".gitignore"}});
        CHECK(winner("defs/a") == "mod.zip/mod/defs/a");
        CHECK(winner("readme.md") == "mod.zip/README.md");
        pack({{"defs/a"}});
        CHECK(winner("defs/a") == "mod.zip/defs/a");
        CHECK(winner("a") == "game/a");
        pack({{"new/b"}});
        CHECK(winner("new/b") == "mod.zip/new/b");
        CHECK(winner("b") == "mod.zip/new/b");
        CHECK(notices.all() == "");
        pack({{"other/a.patch"}});
        CHECK(open().contains("a.patch"));
        pack({{"mod/defs/a"}, {"cover.png"}, {"shots/1.png"}});
        CHECK(winner("defs/a") == "mod.zip/mod/defs/a");
        CHECK(notices.all() == "");
        pack({{"german/defs/a"}});
        CHECK(place_of_error(Content::open(where), ErrorCode::ambiguous) == "mod.zip:0:");
        CHECK(path::find(where, "a").error().addon() == "mod.zip");

        where.game = "game.zip";
        write_file("game.zip", zip_of({{"data/defs/a"}, {"data/defs/b"}}), &disk);
        for (const char* name : {"data/defs/a", "defs/a"}) {
            pack({{name}});
            CHECK(winner("defs/a") == "mod.zip/"s + name);
            CHECK(winner("defs/b") == "game.zip/data/defs/b");
        }
    }

    TEST_CASE_FIXTURE(Zipped, "a manifest settles the top, and the code page") {
        const auto manifest = [](const std::string& code_page) {
            return "<Data>" + text_record("id", "x") + text_record("code_page", code_page) + "</Data>";
        };
        pack({{"defs/in/cairn-addon.xml", manifest("")},
              {"defs/in/a"},
              {"defs/a"},
              {"\xE9\xA8\xE2"},
              {"defs/in/b/cairn-addon.xml"}});
        CHECK(winner("a") == "mod.zip/defs/in/a");
        CHECK(winner("defs/a") == "game/defs/a");
        pack({{"cairn-addon.xml", manifest("")}, {"mod/defs/a"}});
        CHECK(winner("defs/a") == "game/defs/a");
        pack({{"a/cairn-addon.xml", manifest("")}, {"b/cairn-addon.xml", manifest("")}});
        CHECK(place_of_error(Content::open(where), ErrorCode::ambiguous) == "mod.zip:0:");

        pack({{"defs/a.patch"}, {"extra/cairn-addon.xml", manifest("")}});
        CHECK(place_of_error(Content::open(where), ErrorCode::unmatched) == "mod.zip:0:");

        const ZipMember shield{"\xE9/\xE9\xA8\xE2"};
        pack({shield});
        CHECK(place_of_error(Content::open(where), ErrorCode::ambiguous) == "mod.zip:0:");
        pack({shield, {"\xE9/cairn-addon.xml", manifest("nonesuch")}});
        CHECK(place_of_error(Content::open(where), ErrorCode::invalid) == "mod.zip:0:");
        pack({shield, {"\xE9/cairn-addon.xml", manifest("ISO-8859-5")}});
        CHECK(winner("\u0429\u0458\u0422") == "mod.zip/\u0449/\u0449\u0408\u0442");
    }

    TEST_CASE_FIXTURE(Zipped, "a folder in an archive can be a root") {
        write_file("app.apk", zip_of({{"assets/Data/defs/b", "b"}, {"defs/c"}, {"lib/\xE9"}, {"res/cairn-addon.xml"}}),
                   &disk);
        where.addons = {"app.apk/absent"};
        where.game = "app.apk/assets/data";
        CHECK(winner("defs/b") == "app.apk/assets/data/defs/b");
        CHECK(winner("b") == "none");
        CHECK(winner("defs/c") == "none");
        notices = {};
        CHECK(text_in(open(), "defs/b") == "b");
        CHECK(places(NoticeCode::left_out) == "app.apk/absent:0: ");
    }

    TEST_CASE_FIXTURE(Zipped, "a bad archive is an error that names it") {
        const auto error = [&](ErrorCode code) {
            CHECK(code_of(path::find(where, "a")) == code);
            return place_of_error(Content::open(where), code);
        };
        for (const char* name : {"../a", "b/../../a", "..\\a", "/a", "C:a", "\\\\host\\a"}) {
            pack({{name, "x"}});
            CHECK(error(ErrorCode::invalid) == "mod.zip:0:");
        }
        pack({{"a", "x"}, {"a/b", "y"}});
        CHECK(error(ErrorCode::damaged) == "mod.zip:0:");
        const std::string whole = zip_of({{"a", "some text"}});
        for (std::size_t size = 0; size < whole.size(); ++size) {
            write_file("mod.zip", whole.substr(0, size), &disk);
            CHECK(error(ErrorCode::damaged) == "mod.zip:0:");
        }
        where.limits = {.entries = 3, .entry_bytes = 4, .name_bytes = 12};
        for (const std::vector<ZipMember>& members : {std::vector<ZipMember>{{"a", "12345"}},
                                                      {{"a/b/c/d"}},
                                                      {{"a"}, {"b"}, {"c"}, {"d"}},
                                                      {{"abcdef/g"}},
                                                      {{repeat("a", 1025)}}}) {
            pack(members);
            CHECK(error(ErrorCode::limit) == "mod.zip:0:");
        }
    }

    TEST_CASE_FIXTURE(Zipped, "a damaged entry fails, even in a read of just its size") {
        std::string archive = zip_of({{"a", "some text"}});
        archive[archive.find("text")] = 'n';
        write_file("mod.zip", archive, &disk);
        std::array<std::byte, 9> bytes{};
        CHECK(place_of_error(path::open(where, "a").value()->read(bytes), ErrorCode::checksum) == "mod.zip/a:0:");
        for (const std::uint32_t size : {0U, 4U, 4'000'000'000U}) {
            pack({{"a", "some text", size}});
            // Whether the size or the checksum is blamed depends on libzip's release.
            const std::string message = outcome(open().read("a"));
            CHECK(message.starts_with("mod.zip/a: "));
            CHECK(message == Mentions{"so the archive is damaged"});
        }
    }

    class FlakyFile final : public RandomAccessFile {
    public:
        FlakyFile(std::string bytes, const bool& is_busy) : bytes_(std::move(bytes)), is_busy_(is_busy) {}

        [[nodiscard]] std::uint64_t size() const override { return bytes_.size(); }
        Result<std::size_t> read_at(std::uint64_t offset, std::span<std::byte> into) override {
            if (is_busy_) return Error(ErrorCode::busy, "try again");
            return MemorySource(bytes_of(bytes_).subspan(static_cast<std::size_t>(offset))).read(into);
        }

    private:
        std::string bytes_;
        const bool& is_busy_;
    };

    struct FlakyDisk final : FakeDisk {
        Result<std::unique_ptr<RandomAccessFile>> open_random_access(const FileName& file) override {
            return std::make_unique<FlakyFile>(read_file(file, this), is_busy);
        }

        bool is_busy = true;
    };

    TEST_CASE("a failed read is no damage, and leaves an archive's other entries readable") {
        FlakyDisk disk;
        write_file("mod.zip", zip_of({{"a", "first"}, {"b", "second"}}), &disk);
        const path::Directories where{.game = "mod.zip", .file_system = &disk};
        CHECK(code_of(Content::open(where)) == ErrorCode::busy);
        disk.is_busy = false;
        const Content content = Content::open(where).value();
        const std::array sources{content.open_file("a").value(), content.open_file("b").value()};
        std::array<std::byte, 3> bytes{};
        for (const std::unique_ptr<ByteSource>& source : sources) CHECK(source->read(bytes));
        disk.is_busy = true;
        CHECK(place_of_error(sources[0]->read(bytes), ErrorCode::busy) == "mod.zip/a:0:");
        disk.is_busy = false;
        CHECK(sources[1]->read(bytes).value_or(0) == 3);
        CHECK(text_of(bytes) == "ond");
    }

    TEST_CASE_FIXTURE(Zipped, "a watch follows an add-on that a condition names") {
        put("game/w.xml", number_record("price", 1));
        put("user/w.xml.patch", text_record("$if_addon", "mod") + number_record("price", 2));
        Content content = open();
        int price = 0;
        const Watch watch = content.watch<Ware>("w.xml", [&](const Ware& ware) { price = ware.price; }).value();
        pack({{"b"}});
        for (int frame = 0; frame < 5; ++frame) content.poll();
        CHECK(price == 2);
    }

    TEST_CASE_FIXTURE(Zipped, "a watch follows an archive that is replaced") {
        const auto with_price = [](int price) {
            return zip_of({{"w.xml", "<Data>" + number_record("price", price) + "</Data>"}});
        };
        write_file("mod.zip", with_price(1), &disk);
        Content content = open();
        int price = 0;
        const Watch watch = content.watch<Ware>("w.xml", [&](const Ware& ware) { price = ware.price; }).value();
        write_file("mod.zip", with_price(2).substr(0, 50), &disk);
        for (int frame = 0; frame < 5; ++frame) content.poll();
        CHECK(places(NoticeCode::not_reloaded) == "mod.zip:0: ");
        CHECK(content.load<Ware>("w.xml").value().price == 1);
        write_file("mod.zip", with_price(2), &disk);
        disk.before = [](std::string_view operation, const FileName& /*name*/) {
            return operation == "open" ? Status(Error(ErrorCode::busy, "a scanner has it")) : Status();
        };
        for (int frame = 0; frame < 5; ++frame) content.poll();
        CHECK(places(NoticeCode::not_reloaded) == "mod.zip:0: mod.zip:0: ");
        disk.before = nullptr;
        for (int frame = 0; frame < 5; ++frame) content.poll();
        CHECK(price == 2);
    }
}

} // namespace
} // namespace test::content_archive
