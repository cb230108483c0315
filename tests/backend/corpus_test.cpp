#include "support/check.hpp"
#include "support/files.hpp"
#include "support/gzip.hpp"

#include <cstdlib>
#include <sstream>

// Real game files, by the Adonthell and Waste's Edge authors. They are under the GPL, so they are not in this tree.
namespace test::backend_corpus {
namespace {

FileName corpus() {
    const char* folder = std::getenv("CAIRN_CORPUS");
    return folder != nullptr ? folder : "";
}

std::size_t count_records(View view) {
    std::size_t count = 0;
    for (const Record record : view) count += 1 + (record.type() == Type::list ? count_records(*record.as<View>()) : 0);
    return count;
}

TEST_CASE("every file of the corpus loads as expected, and converts both ways" * doctest::skip(corpus().empty())) {
    std::istringstream table(read_file(corpus() / "expected.tsv"));
    std::string file;
    std::getline(table, file);
    int rows = 0;
    while (std::getline(table, file, '\t')) {
        CAPTURE(file);
        std::string form;
        std::string stored;
        std::string rewrites;
        std::size_t records = 0;
        std::uint32_t checksum = 0;
        table >> form >> std::dec >> records >> std::hex >> checksum >> stored >> rewrites >> std::ws;

        LoadReport report;
        const Block block = load(corpus() / file, {.report = &report}).value();
        CHECK((report.form == Form::xml) == (form == "xml"));
        CHECK(count_records(block.view()) == records);
        CHECK(block.view().checksum() == checksum);
        CHECK(std::array{"matches", "absent", "differs"}.at(static_cast<std::size_t>(report.checksum)) == stored);
        CHECK((save_bytes(block, {.form = Form::xml, .checksum = true}).value() == read_file(corpus() / file)) ==
              (rewrites == "yes"));
        CHECK(survives(block));
        CHECK(save_bytes(block).value().size() <= framed_file(block, 6).size());
        CHECK(load_bytes(save_bytes(block, {.classic = true}).value()).value() == block);
        ++rows;
    }
    CHECK(rows > 0);
}

} // namespace
} // namespace test::backend_corpus
