#include "support/check.hpp"
#include "support/fake_disk.hpp"
#include "support/files.hpp"

#include <cairn/cairn.hpp>

namespace test::io_options {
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
    const Block description = schema_of<int>().value();
    const Schema schema = Schema::from(description.view()).value();
    XmlNotes notes;
};

/// The option that the call refused, or else its outcome.
template <class T>
std::string refused(const Result<T>& result) {
    if (code_of(result) != ErrorCode::invalid) return outcome(result);
    const std::string& cause = result.error().cause();
    const std::size_t start = cause.find('`') + 1;
    return cause.substr(start, cause.find('`', start) - start);
}

TEST_CASE_FIXTURE(Calls, "an unused option that would change what is stored is an error") {
    const std::map<std::string, SaveOptions> for_backends{{"backend", {.backend = &sealed}},
                                                          {"form", {.form = Form::xml}},
                                                          {"checksum", {.checksum = true}},
                                                          {"notes", {.notes = &notes}},
                                                          {"schema", {.schema = &schema}}};
    for (const auto& [name, options] : for_backends) {
        CHECK(refused(save(sink, 1, options)) == "ok");
        CHECK(refused(encode(1, options)) == name);
        CHECK(refused(schema_of<int>(options)) == name);
        CHECK(refused(RawWriter().write(sink, options)) == name);
        CHECK(refused(Node::of(1, options)) == name);
        Writer writer;
        CHECK(refused(encode(1, writer, options)) == name);
        writer.clear();
        writer.array("a", std::vector{1}, options);
        CHECK(refused(writer.finish()) == name);
    }

    CHECK(refused(save(sink, 1, {.form = Form::xml, .backend = &sealed})) == "form");
    CHECK(refused(save(sink, 1, {.form = Form::json, .checksum = true})) == "checksum");
    CHECK(refused(save(sink, Document(), {.notes = &notes})) == "notes");
    CHECK(refused(write_csv(View(), sink, {.skipped_columns = {"secret"}})) == "skipped_columns");
    CHECK(refused(write_csv(View(), sink, {.header_row = 2})) == "header_row");
    Writer writer;
    CHECK(refused(encode(1, writer, {.limits = {.depth = 1}})) == "limits");

    BackgroundSaver saver;
    CHECK(refused(saver.save("a.data", encode(1, {.backend = &sealed}), {.file_system = &disk}).wait()) == "backend");
    CHECK(disk.info("a.data").value().kind == FileInfo::Kind::missing);
}

TEST_CASE_FIXTURE(Calls, "an unused option that would change what is accepted is an error") {
    save("a.xml", 1, {.file_system = &disk}).value();
    const Block block = encode(std::pair(1, std::vector{2})).value();
    const std::map<std::string, LoadOptions> for_backends{
        {"backend", {.backend = &sealed}}, {"strict", {.strict = true}}, {"schema", {.schema = &schema}}};
    for (const auto& [name, options] : for_backends) {
        std::pair<int, std::vector<int>> value;
        CHECK(refused(decode<decltype(value)>(block.view(), options)) == name);
        CHECK(refused(decode_into(block.view(), value, options)) == name);
        CHECK(refused(block.view().get<int>("", options)) == name);
        CHECK(refused(block.view().for_each<int>("", [](int /*element*/) {}, options)) == name);
        CHECK(refused(DocumentReader(block.view(), options).get<int>("")) == name);
        MemorySource source(Bytes{});
        CHECK(refused(RawReader::open(source, options)) == name);
    }

    const Content content = Content::open({.game = ".", .file_system = &disk}).value();
    const std::map<std::string, LoadOptions> for_structs{
        {"unknown_names", {.unknown_names = UnknownNames::skip, .file_system = &disk}},
        {"unknown_ids", {.file_system = &disk, .unknown_ids = UnknownIds::fail}},
        {"missing_version", {.file_system = &disk, .missing_version = MissingVersion::current}}};
    for (const auto& [name, options] : for_structs) {
        CHECK(refused(load<int>("a.xml", options)) == "ok");
        CHECK(refused(load("a.xml", options)) == name);
        CHECK(refused(load_document("a.xml", options)) == name);
        CHECK(refused(load_schema("a.xml", options)) == name);
        CHECK(refused(salvage("a.xml", options)) == name);
        const bool is_followed = name == "missing_version";
        CHECK(refused(content.resolve("a.xml", {}, options)) == (is_followed ? "ok" : name));
        CHECK(check_file(schema, "a.xml", options).empty() == is_followed);
    }
    CHECK(refused(salvage("a.xml", {.file_system = &disk, .schema = &schema})) == "schema");
    CHECK(refused(content.load<int>("a.xml", {.schema = &schema})) == "schema");
}

TEST_CASE_FIXTURE(Calls, "a harmless unused option is passed over without a word") {
    Notices notices;
    const Rules rules;
    const SaveOptions saving{
        .level = 9, .threads = 2, .notices = notices.sink(), .file_system = &disk, .rules = &rules};
    const Block block = encode(1, saving).value();
    for (const char* name : {"a.xml", "a.data"}) CHECK(refused(save(name, block, saving)) == "ok");
    CHECK(refused(save(sink, block, {.checksum = true, .notices = notices.sink(), .schema = &schema})) == "ok");
    const LoadOptions loading{.threads = 2, .notes = &notes, .notices = notices.sink(), .file_system = &disk};
    CHECK(decode<int>(block.view(), loading).value() == 1);
    CHECK(notices.seen.empty());
}

TEST_CASE_FIXTURE(Calls, "a name that ends in .json gives JSON, if the build can load that") {
    const std::map<std::string, int> shop{{"price", 30}};
    CHECK(form_for("SHOP.Json") == Form::json);
    const Status saved = save("shop.json", shop, {.file_system = &disk});
    if (HAS_JSON) {
        CHECK(read_file("shop.json", &disk) == "{\n  \"price\": 30\n}\n");
    } else {
        CHECK(outcome(saved) == Mentions{"feature `json`"});
    }
    save("shop.json", shop, {.form = Form::binary, .file_system = &disk}).value();
    CHECK(read_file("shop.json", &disk).starts_with("\x1F\x8B"));
}

TEST_CASE_FIXTURE(Calls, "a load that names a backend takes only its files, unless it allows the built-in forms") {
    CHECK(load_bytes("!", {.backend = &sealed}));
    for (const std::string& plain : {to_xml(Block()), save_bytes(Block()).value()}) {
        CHECK(code_of(load_bytes(plain, {.backend = &sealed})) == ErrorCode::other_format);
        CHECK(load_bytes(plain, {.backend = &sealed, .backend_only = false}));
    }
}

} // namespace
} // namespace test::io_options
