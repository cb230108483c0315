#include "content/modded.hpp"
#include "support/zip.hpp"

#include <cairn/slots.hpp>

#include <atomic>
#include <thread>

namespace test {
namespace {

std::string text_in(const Content& content, std::string_view name) {
    const Result<std::vector<std::byte>> bytes = content.read(name);
    return bytes ? std::string(text_of(*bytes)) : outcome(bytes);
}

std::string listing(const Result<std::vector<path::Entry>>& entries) {
    if (!entries) return outcome(entries);
    std::string all;
    for (const path::Entry& entry : *entries) all += entry.match.file.text() + (entry.is_folder ? "/ " : " ");
    return all;
}

TEST_CASE_FIXTURE(Modded, "the index finds what the search path does, without the disk") {
    for (const char* file : {"game/gfx/a.png", "game/gfx/b.png", "low/GFX/A.png", "high/gfx/e\xCC\x81.png",
                             "game/gfx/.hidden", "game/x", "low/x/y"})
        write_file(file, file, &disk);
    const Content content = open();
    for (const char* name : {"gfx/a.png", "Gfx\\B.PNG", "./gfx//\xC3\xA9.png", "gfx/.hidden", "gfx/c.png", "x", "x/y",
                             "../a", "", "gfx/con"}) {
        CAPTURE(name);
        const Result<path::Match> searched = path::find(where, name);
        disk.log.clear();
        const Result<path::Match> indexed = content.find(name);
        CHECK(content.contains(name) == searched.has_value());
        CHECK(disk.log.empty());
        CHECK(code_of(indexed) == code_of(searched));
        if (searched) CHECK(text_in(content, name) == searched->file.text());
    }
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
    CHECK(place_of_error(Content::open(where), ErrorCode::wrong_type) == "absent:0:");
    CHECK(path::find(where, "a.xml"));
    where.addons = {"low", "./low/"};
    notices = {};
    CHECK(open().contains("a.xml.patch"));
    CHECK(places(NoticeCode::left_out) == "./low/:0: ");
    where.addons = {};
    where.limits.entries = 1;
    CHECK(place_of_error(Content::open(where), ErrorCode::limit) == "game:0:");
}

TEST_CASE_FIXTURE(Modded, "an add-on that is packed wrongly is a notice") {
    for (const char* file : {"game/defs/a.xml", "game/readme", "high/mod/defs/a.xml", "high/mod/readme", "high/mod.zip",
                             "low/defs/a.xml.patch.txt", "low/defs/new/readme"})
        put(file, "");
    CHECK(open().find("defs/a.xml").value().directory == "game");
    CHECK(places(NoticeCode::unmatched) == "high/mod.zip:0: high/mod/defs/a.xml:0: low/defs/a.xml.patch.txt:0: ");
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
              {"caf\x82"},
              {"aux.txt"},
              {"b", "later"}});
        const Content content = open();
        CHECK(text_in(content, "defs/a") == "mod");
        CHECK(text_in(content, "b") == "later");
        CHECK(listing(content.list("")) == "game/a mod.zip/b mod.zip/c/ mod.zip/caf\xC3\xA9 mod.zip/Defs/ ");
        CHECK(listing(path::list(where, "")) == listing(content.list("")));
        CHECK(notices.seen.size() == 3);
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
        CHECK(places(NoticeCode::guessed) == "mod.zip:0: ");

        where.game = "game.zip";
        write_file("game.zip", zip_of({{"data/defs/a"}, {"data/defs/b"}}), &disk);
        for (const char* name : {"data/defs/a", "defs/a"}) {
            pack({{name}});
            CHECK(winner("defs/a") == "mod.zip/"s + name);
            CHECK(winner("defs/b") == "game.zip/data/defs/b");
        }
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
        where.limits = {.entries = 3, .entry_bytes = 4};
        for (const std::vector<ZipMember>& members :
             {std::vector<ZipMember>{{"a", "12345"}}, {{"a/b/c/d"}}, {{repeat("a", 1025)}}}) {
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

struct Watching : Modded {
    Watching() {
        put("game/defs/w.xml", number_record("price", 1));
        content = open();
        watch = content->watch<Ware>("defs/w.xml", [this](const Ware& ware) { prices += std::to_string(ware.price); })
                    .value();
    }
    /// The prices that the callback gets in some frames.
    std::string heard() {
        for (int frame = 0; frame < 200; ++frame) content->poll();
        return std::exchange(prices, {});
    }

    std::optional<Content> content;
    Watch watch;
    std::string prices;
};

TEST_CASE_FIXTURE(Watching, "a watch hears of a file, a patch and a base that change, appear or go") {
    CHECK(heard() == "");
    put("game/defs/w.xml", number_record("price", 2));
    CHECK(heard() == "2");
    put("game/defs/w.xml", '\n' + number_record("price", 2));
    CHECK(heard() == "");
    put("high/Defs/w.xml.patch", number_record("price", 3));
    CHECK(heard() == "3");
    put("user/defs/w.xml", number_record("price", 4));
    CHECK(heard() == "4");
    CHECK(content->find("defs/w.xml").value().directory == "user");
    disk.rename("user", "elsewhere").value();
    CHECK(heard() == "3");
    disk.remove("high/Defs/w.xml.patch").value();
    CHECK(heard() == "2");

    put("game/bases/b.xml", list_record("b", number_record("price", 5)));
    put("game/defs/w.xml", text_record("$base", "bases/b.xml:b"));
    CHECK(heard() == "5");
    put("low/bases/b.xml.patch", list_record("b", number_record("price", 6)));
    CHECK(heard() == "6");
    put("save2/defs/w.xml", number_record("price", 7));
    content->set_save("save2").value();
    CHECK(heard() == "7");
    CHECK(notices.all() == "");
    watch = {};
    content->set_save({}).value();
    CHECK(heard() == "");
}

TEST_CASE_FIXTURE(Watching, "a broken or missing file keeps the last good value, with one notice") {
    write_file("game/defs/w.xml", "<Data>\n<s_int32 id=\"price\">2", &disk);
    CHECK(heard() == "");
    put("game/defs/w.xml", "\n\n" + text_record("price", "two"));
    CHECK(heard() == "");
    disk.remove("game/defs/w.xml").value();
    CHECK(heard() == "");
    CHECK(places(NoticeCode::not_reloaded) == "game/defs/w.xml:2:price game/defs/w.xml:3:price defs/w.xml:0: ");
    put("game/defs/w.xml", number_record("price", 2));
    CHECK(heard() == "2");

    put("game/defs/w.xml", number_record("price", 3));
    disk.before = [](std::string_view operation, const FileName& /*name*/) {
        return operation == "open" ? Status(Error(ErrorCode::busy, "an editor has it")) : Status();
    };
    CHECK(heard() == "");
    disk.before = nullptr;
    CHECK(heard() == "3");
}

TEST_CASE_FIXTURE(Watching, "a patch that is saved by removing it doesn't show the unpatched value") {
    put("low/defs/w.xml.patch", number_record("price", 2));
    CHECK(heard() == "2");
    disk.remove("low/defs/w.xml.patch").value();
    for (int frame = 0; frame < 5; ++frame) content->poll();
    put("low/defs/w.xml.patch", number_record("price", 3));
    CHECK(heard() == "3");
}

TEST_CASE_FIXTURE(Watching, "a folder that is copied in while the game runs is indexed whole") {
    make_folders("low/gfx", &disk).value();
    CHECK(heard() == "");
    put("low/gfx/icons/a.png", "");
    CHECK(heard() == "");
    CHECK(content->contains("gfx/icons/a.png"));
}

TEST_CASE_FIXTURE(Watching, "a callback may replace the content, or throw") {
#ifdef __cpp_exceptions
    const Watch first =
        content->watch<Ware>("defs/w.xml", [](const Ware& ware) { throw std::runtime_error(ware.code); }).value();
    const Watch second =
        std::exchange(watch, content->watch<Ware>("defs/w.xml", [&](const Ware& /*ware*/) { prices += "!"; }).value());
    put("low/defs/w.xml.patch", number_record("price", 2));
    CHECK_THROWS(heard());
    CHECK(heard() == "2!");
#endif
    content = open();
    watch = content->watch<Ware>("defs/w.xml", [&](const Ware& /*ware*/) { content = open(); }).value();
    put("low/defs/w.xml.patch", number_record("price", 3));
    CHECK(heard() == "");
    CHECK(content->load<Ware>("defs/w.xml").value().price == 3);
}

TEST_CASE_FIXTURE(Watching, "a change that leaves the size and the stamp is seen too") {
    disk.fixed_stamp = 7;
    CHECK(heard() == "");
    put("game/defs/w.xml", number_record("price", 2));
    CHECK(heard() == "2");
}

TEST_CASE_FIXTURE(Watching, "a poll looks at few files, and a callback may start and end watches") {
    std::vector<Watch> watches;
    for (int number = 0; number < 200; ++number) put("game/defs/" + std::to_string(number), "");
    content = open();
    const auto start_anew = [&](const Ware& ware) {
        prices += std::to_string(ware.price);
        watches.clear();
        watch = content->watch<Ware>("defs/0", [](const Ware& /*other*/) {}).value();
        content->poll();
    };
    watches.reserve(200);
    for (int number = 0; number < 200; ++number)
        watches.push_back(content->watch<Ware>("defs/" + std::to_string(number), start_anew).value());
    for (int frame = 0; frame < 50; ++frame) {
        disk.log.clear();
        content->poll();
        CHECK(std::ranges::count(disk.log, "info") <= 16);
    }
    put("game/defs/150", number_record("price", 8));
    CHECK(heard() == "8");
    CHECK(code_of(content->watch<Ware>("../a", start_anew)) == ErrorCode::invalid);
}

TEST_CASE("threads load from folders and archives while one polls") {
    const TemporaryFolder folder;
    write_file(folder / "game/w.xml", "<Data>" + number_record("price", 1) + "</Data>");
    const std::string patch = "<Data>" + number_record("price", 2) + "</Data>";
    write_file(folder / (HAS_ZIP ? "mod" : "mod/w.xml.patch"), HAS_ZIP ? zip_of({{"w.xml.patch", patch}}) : patch);
    Content content = Content::open({.addons = {folder / "mod"}, .game = folder / "game"}).value();
    const Watch watch = content.watch<Ware>("w.xml", [](const Ware& /*ware*/) {}).value();
    std::atomic<int> sum = 0;
    const auto load_often = [&] {
        for (int round = 0; round < 50; ++round)
            sum += content.load<Ware>("w.xml").value_or({}).price + (content.list("") ? 0 : 1);
    };
    std::array threads{std::thread(load_often), std::thread(load_often)};
    for (int number = 0; number < 20; ++number) {
        write_file(folder / ("game/" + std::to_string(number)), "");
        content.poll();
    }
    for (std::thread& thread : threads) thread.join();
    CHECK(sum == 200);
    for (int frame = 0; frame < 200; ++frame) content.poll();
    CHECK(content.contains("19"));
}

} // namespace
} // namespace test
