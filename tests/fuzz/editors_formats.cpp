#include "fuzz/targets.hpp"

#include <cairn/backend.hpp>
#include <cairn/check.hpp>
#include <cairn/csv.hpp>
#include <cairn/document.hpp>
#include <cairn/save.hpp>
#include <cairn/schema_of.hpp>

namespace fuzz {
namespace editors {

/// Each member has a stand-in in JSON.
struct Hero {
    std::string name;
    char mark = 0;
    float speed = 0;
    std::vector<std::byte> icon{};
    std::pair<int, double> cell{};
    std::vector<std::chrono::duration<float>> waits{};
    std::map<std::uint64_t, std::optional<bool>> by_number{};
    std::multimap<std::string, std::int8_t> by_name{};
    std::variant<std::monostate, float> task{};
    std::weak_ptr<Hero> companion{};
    cairn::Block rest{};
};

constexpr auto cairn_describe(cairn::Tag<Hero> /*type*/) {
    using cairn::field;
    return cairn::fields(field("name", &Hero::name), field("mark", &Hero::mark), field("speed", &Hero::speed),
                         field("icon", &Hero::icon), field("cell", &Hero::cell), field("waits", &Hero::waits),
                         field("by_number", &Hero::by_number), field("by_name", &Hero::by_name),
                         field("task", &Hero::task), field("friend", &Hero::companion), field("rest", &Hero::rest))
        .schema<1>();
}

} // namespace editors

namespace {

using namespace cairn;

constexpr Limits input_limits{.depth = 32, .stream_bytes = 1 << 18, .expanded_bytes = 1 << 20, .memory_bytes = 4 << 20};

template <class T>
const Schema& schema() {
    static const Schema made = [] {
        const Block block = schema_of<T>().value();
        return Schema::from(block.view()).value();
    }();
    return made;
}

XmlNotes notes_in(const Document& document) {
    XmlNotes notes;
    document.root.to_block({}, &notes).value();
    return notes;
}

Document through_json(Document document, const Schema* types) {
    document.layout = {};
    MemorySink file;
    require(save(file, document, {.form = Form::json, .schema = types}).has_value(),
            "what loaded can be saved as JSON");
    MemorySource source(file.bytes);
    Result<Document> again = load_document(source, {.schema = types});
    require(again.has_value(), "what was saved as JSON loads");
    return std::move(*again);
}

void check_exact_types(const Block& block, const Schema& types) {
    const Result<Block> typed = types.conform(block.view(), {.limits = input_limits});
    if (!typed) return;
    // Through the stream alone, as a binary file would give it. That settles what a typed value left to convert.
    const Block stored(typed->view());
    const Result<Block> settled = types.conform(stored.view(), {.limits = input_limits});
    if (settled)
        require(through_json({Node::from(*settled).value()}, &types).root.to_block().value() == *settled,
                "with a schema, JSON keeps every type");
}

/// Exporting a table and merging it back changes nothing.
void check_merge_back(const Block& block, const Schema* types) {
    for (const bool digests : {true, false}) {
        const CsvOptions options{
            .schema = types, .notices = ignore_notices, .limits = input_limits, .digests = digests};
        MemorySink table;
        if (!write_csv(block.view(), table, options)) return;
        const Node original = Node::from(block.view()).value();
        Node merged = original;
        MemorySource source(table.bytes);
        if (merge_csv(merged, Form::xml, source, "name", options))
            require(merged == original, "a table that wasn't edited changes nothing");
    }
}

/// The sheet is merged into an array and into a map.
void check_merges(Bytes sheet, const CsvOptions& options) {
    const editors::Hero axe{.name = "axe", .speed = 0.125F, .by_name = {{"a", 1}}};
    static const std::array files{encode(std::vector{axe}).value(),
                                  encode(std::map<std::string, editors::Hero>{{"axe", axe}}).value()};
    for (const Block& file : files) {
        const Node original = Node::from(file.view()).value();
        Node merged = original;
        MemorySource source(sheet);
        const Status status = merge_csv(merged, Form::json, source, {}, options);
        require(status ? merged.to_block().has_value() : merged == original,
                "a merge gives a sound tree, or changes nothing");
    }
}

} // namespace

/// The input is JSON, or a stream that is written as JSON.
void use_json(Bytes input) {
    if (const Result<Block> stream = Block::from_bytes(input, {.limits = input_limits}); stream && HAS_JSON) {
        if (MemorySink xml; !save(xml, *stream, {.form = Form::xml, .limits = input_limits})) return;
        through_json({Node::from(*stream).value()}, nullptr);
        check_exact_types(*stream, schema<Block>());
        return;
    }
    if (!JsonBackend().recognises(input)) return;
    MemorySource source(input);
    const Result<Document> document = load_document(source, {.limits = input_limits});
    if (!document) return;
    const Document again = through_json(*document, nullptr);
    require(again.root.has_same_data(document->root), "any JSON comes back equal");
    require(notes_in(again).comments.size() == notes_in(*document).comments.size(), "and keeps its comments");

    source.rewind();
    static_cast<void>(load<editors::Hero>(source, {.limits = input_limits}));
    source.rewind();
    const Result<Document> typed = load_document(source, {.limits = input_limits, .schema = &schema<editors::Hero>()});
    MemorySink xml;
    require(!typed || save(xml, *typed, {.form = Form::xml}), "each comment still has a record");
    const Block records = document->root.to_block().value();
    check_exact_types(records, schema<editors::Hero>());
    check_merge_back(records, nullptr);
}

void use_table(Bytes input) {
    MemorySource in_code_page(input);
    const Result<Block> converted = read_csv(in_code_page, {.limits = input_limits, .encoding = "cp932"});
    if (converted) check_merge_back(*converted, nullptr);
    for (const Schema* types : {static_cast<const Schema*>(nullptr), &schema<std::vector<editors::Hero>>()}) {
        const CsvOptions options{.schema = types, .notices = ignore_notices, .limits = input_limits};
        CsvLayout layout;
        CsvOptions with_layout = options;
        with_layout.layout = &layout;
        MemorySource source(input);
        const Result<Block> block = read_csv(source, with_layout);
        if (block) {
            check_merge_back(*block, types);
            MemorySink again;
            static_cast<void>(write_csv(block->view(), again, with_layout));
        }
        check_merges(input, options);
    }
    MemorySource named(input, "a.csv");
    static_cast<void>(
        check_file(schema<std::vector<editors::Hero>>(), named, {.notices = ignore_notices, .limits = input_limits}));
}

} // namespace fuzz
