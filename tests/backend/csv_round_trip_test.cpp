#include "backend/tables.hpp"

#include <random>

// Random awkward tables, exported in every dialect.
namespace test::backend_csv_round_trip {
namespace {

using namespace tables;

class TableMaker {
public:
    explicit TableMaker(unsigned seed) : random_(seed) {}

    /// Without a schema, a column's type must show in its cells. So each has one type, and its first cell is plain.
    Block make(bool is_map) {
        std::vector<std::pair<std::string, std::size_t>> columns;
        std::set<std::string> ids{"name"};
        for (std::size_t count = below(5); count > 0; --count) {
            const std::string id = text() + (below(2) == 0 ? "" : "c");
            if (!id.empty() && ids.insert(id).second) columns.emplace_back(id, below(5));
        }
        Writer writer;
        if (!is_map) writer.open_array();
        for (std::size_t row = 0, rows = 1 + below(6); row < rows; ++row) {
            const std::string key = text() + 'k' + std::to_string(row);
            writer.open_block(is_map ? key : "");
            if (!is_map) writer.put("name", key);
            for (const auto& [id, kind] : columns) put(writer, id, kind, row == 0);
            writer.close();
        }
        if (!is_map) writer.close();
        return writer.finish().value();
    }

private:
    std::size_t below(std::size_t count) { return random_() % count; }

    std::string text() {
        constexpr std::array pieces{",",
                                    ";",
                                    "\t",
                                    "|",
                                    "\"",
                                    "\n",
                                    " ",
                                    "'",
                                    "=",
                                    "-",
                                    ".",
                                    "[0]",
                                    "#",
                                    "1",
                                    "007",
                                    "1e3",
                                    "2.10",
                                    "1,200",
                                    "TRUE",
                                    "Jan 5",
                                    "#REF!",
                                    "a",
                                    "word",
                                    "\xC3\xA9",
                                    "\xE6\x97\xA5",
                                    "sep=",
                                    "{",
                                    "<?",
                                    "$key",
                                    "//",
                                    "cairn:digests",
                                    "~"};
        std::string joined;
        for (std::size_t count = below(5); count > 0; --count) joined += pieces[below(pieces.size())];
        return joined;
    }

    double fraction() {
        constexpr std::array scales{1.0, 8.0, 1000.0, 3.0, 1e7, 1e25, 1e-25};
        return (static_cast<double>(below(4000)) - 1000) / scales[below(scales.size())];
    }

    void put(Writer& writer, const std::string& id, std::size_t kind, bool is_first) {
        if (kind == 0) {
            writer.put(id, below(2) == 0);
        } else if (kind == 1) {
            writer.put(id, static_cast<std::int32_t>(random_()) >> below(32));
        } else if (kind == 2) {
            writer.put(id, is_first ? 0.5 : fraction());
        } else if (kind == 3) {
            writer.put(id, is_first ? INT64_MIN : std::int64_t{static_cast<std::int32_t>(random_())} * 100'003);
        } else {
            writer.put(id, is_first ? "word" + text() : text());
        }
    }

    std::mt19937 random_;
};

std::vector<CsvOptions> every_dialect() {
    std::vector<CsvOptions> dialects;
    for (const char delimiter : {',', ';', '\t', '|'}) {
        for (const char mark : {'.', ','}) {
            for (const bool digests : {true, false})
                dialects.push_back({.delimiter = delimiter, .decimal_mark = mark, .digests = digests});
        }
    }
    return dialects;
}

TEST_CASE("random awkward tables come back equal in every dialect, and merging them changes nothing") {
    for (unsigned seed = 0; seed < 300; ++seed) {
        const bool is_map = seed % 4 == 0;
        const Block block = TableMaker(seed).make(is_map);
        const Node original = Node::from(block.view()).value();
        for (CsvOptions dialect : every_dialect()) {
            Notices notices;
            dialect.notices = notices.sink();
            dialect.path = is_map ? "." : "";
            const std::string text = export_of(block, dialect);
            CAPTURE(seed);
            CAPTURE(text);
            // Between commas, 1,5 in quotes may as well be text.
            const std::optional<char> mark = dialect.delimiter == ',' ? dialect.decimal_mark : std::nullopt;
            const CsvOptions reading{.path = dialect.path, .decimal_mark = mark, .notices = ignore_notices};
            const Result<Block> again = read_table(text, reading);
            REQUIRE(outcome(again) == "ok");
            REQUIRE(brief(*again) == brief(block));
            REQUIRE(notices.all() == "");

            Node merged = original;
            MemorySource source(bytes_of(text));
            REQUIRE(outcome(merge_csv(merged, Form::xml, source, is_map ? "" : "name", reading)) == "ok");
            REQUIRE(merged == original);
        }
    }
}

} // namespace
} // namespace test::backend_csv_round_trip
