#include "support/check.hpp"
#include "support/fake_disk.hpp"

#include <cairn/cairn.hpp>

namespace test {
namespace {

class Sealed final : public Backend {
public:
    [[nodiscard]] bool recognises(Bytes start) const override { return text_of(start).starts_with('!'); }
    Status write(View /*view*/, ByteSink& sink, const SaveOptions& /*options*/) const override {
        return sink.write(bytes_of("!"));
    }
    Result<Block> read(ByteSource& /*source*/, const LoadOptions& /*options*/) const override { return Block(); }
};

struct Calls {
    FakeDisk disk;
    Sealed sealed;
    MemorySink sink;
    Notices notices;
    NoticeSink hear = notices.sink();

    /// The options that were named since the last call.
    std::string ignored() {
        std::string names;
        for (const Notice& notice : std::exchange(notices.seen, {})) {
            CHECK(notice.code == NoticeCode::ignored_option);
            const std::size_t start = notice.text.find('`') + 1;
            names += notice.text.substr(start, notice.text.find('`', start) - start) + ' ';
        }
        return names;
    }
};

TEST_CASE_FIXTURE(Calls, "an option for writing that has no effect is a notice") {
    const SaveOptions for_files{
        .form = Form::binary, .classic = true, .level = 9, .notices = hear, .file_system = &disk};
    save("a.data", 1, for_files).value();
    CHECK(ignored().empty());
    encode(1, for_files).value();
    CHECK(ignored() == "form classic level file_system ");
    save(sink, 1, for_files).value();
    CHECK(ignored() == "file_system ");
    RawWriter().write(sink, for_files).value();
    CHECK(ignored() == "form classic file_system ");

    save(sink, 1, {.form = Form::xml, .level = 9, .notices = hear}).value();
    save(sink, 1, {.form = Form::xml, .backend = &sealed, .notices = hear}).value();
    save(sink, Document(), {.backend = &sealed, .notices = hear}).value();
    SlotContents().add("a.data", 1, {.backend = &sealed, .notices = hear, .file_system = &disk});
    CHECK(ignored() == "level form file_system ");

    Writer writer;
    writer.put("a", std::vector{1}, {.notices = hear, .limits = {.depth = 1}});
    encode(1, writer, {.notices = hear, .memory = std::pmr::null_memory_resource()}).value();
    CHECK(ignored() == "limits memory ");
}

TEST_CASE_FIXTURE(Calls, "an option for reading that has no effect is a notice") {
    save("a.xml", 1, {.file_system = &disk}).value();
    const LoadOptions all{.strict = true, .unknown_names = UnknownNames::skip, .notices = hear, .file_system = &disk};
    int number = load<int>("a.xml", all).value();
    load_into("a.xml", number, all).value();
    CHECK(ignored().empty());
    const Block block = load("a.xml", all).value();
    CHECK(ignored() == "unknown_names ");
    decode<int>(block.view(), all).value();
    CHECK(ignored() == "strict file_system ");
    block.view().get<int>("", all).value();
    CHECK(ignored() == "strict file_system ");
    path::load<int>({.game = ".", .file_system = &disk}, "a.xml", all).value();
    CHECK(ignored() == "file_system ");
}

TEST_CASE_FIXTURE(Calls, "loading can be limited to the game's own backend") {
    const LoadOptions only_sealed{.backend = &sealed, .backend_only = true};
    CHECK(load_bytes("!", only_sealed));
    for (const std::string& plain : {to_xml(Block()), save_bytes(Block()).value()}) {
        CHECK(load_bytes(plain, {.backend = &sealed}));
        CHECK(code_of(load_bytes(plain, only_sealed)) == ErrorCode::wrong_type);
    }
    CHECK(code_of(load_bytes("!", {.backend_only = true})) == ErrorCode::invalid);
}

} // namespace
} // namespace test
