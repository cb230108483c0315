#include "backend/tables.hpp"

namespace test::backend_csv_three_way {
namespace {

using namespace tables;

constexpr CsvOptions::Side sheet_side = CsvOptions::Side::sheet;
constexpr CsvOptions::Side file_side = CsvOptions::Side::file;

/// One element for each value, which is a double named `odds`. Their names are a, b and so on.
DataFile file_of_odds(std::initializer_list<std::string> values) {
    std::string elements;
    char name = 'a';
    for (const std::string& value : values)
        elements += "<list><string id='name'>"s + name++ + "</string><double id='odds'>" + value + "</double></list>";
    return DataFile("<Data><array id='items'>" + elements + "</array></Data>");
}

std::string line_with(const std::string& text, std::string_view start) {
    const std::size_t first = text.find("\n" + std::string(start)) + 1;
    return text.substr(first, text.find('\n', first) - first + 1);
}

TEST_CASE("a merge takes only the cells that were edited") {
    DataFile file(two_items());
    const std::string sheet = file.exported();
    file.set("items[1].max_hp", "60");
    file.set("items[0].rarity", "common");
    REQUIRE(file.document.remove("items[0].tags[1]"));
    REQUIRE(file.merge(edited(sheet, "axe,5", "axe,50")));
    CHECK(file.text("items[0].max_hp") + ' ' + file.text("items[1].max_hp") == "50 60");
    CHECK(file.text("items[0].rarity") + ' ' + file.text("items[0].tags[1]") == "common none");
    CHECK(file.notices.all() == Mentions{"cell B3: is as it was exported, so the file keeps its later value"});
}

TEST_CASE("the digests outlast sorting, filtering, moved columns and other spellings") {
    DataFile file = file_of_odds({"0.5", "1200", "3"});
    const std::string sheet = file.exported();
    const auto digests = [&](std::string_view start) {
        const std::string line = line_with('\n' + sheet, start);
        return line.substr(line.rfind(',') + 1, line.size() - line.rfind(',') - 3);
    };
    for (const char* path : {"items[0].odds", "items[1].odds"}) file.set(path, "7");
    REQUIRE(file.merge(digests("name") + ";Odds;Name\n" + digests("c") + ";4;c\n" + digests("b") + ";1 200,00;b\n" +
                       digests("a") + ";5,0E-01;a\n"));
    CHECK(file.text("items[0].odds") + file.text("items[1].odds") + file.text("items[2].odds") == "774");
    std::string capitals = digests("name");
    for (char& c : capitals) c = static_cast<char>(std::toupper(c));
    REQUIRE(file.merge("NAME,ODDS," + capitals + "\na,0.5," + digests("a") + '\n'));
    REQUIRE(file.merge("name," + digests("name") + "\na," + digests("a") + '\n'));
}

TEST_CASE("a cell that both sides changed is a conflict, and nothing changes") {
    DataFile file(two_items());
    const std::string sheet =
        edited(edited(edited(file.exported(), "axe,5", "axe,50"), "bow,6", "bow,60"), ",a,b,", ",c,b,");
    file.set("items[0].max_hp", "51");
    file.set("items[1].max_hp", "61");
    const Node before = file.document.root;
    const Status conflict = file.merge(sheet);
    CHECK(code_of(conflict) == ErrorCode::ambiguous);
    CHECK(cell_of(conflict) == "2 B2");
    CHECK(file.notices.all() == Mentions{"cell B3"});
    CHECK(file.document.root == before);

    REQUIRE(file.merge(sheet, {.winner = file_side}));
    CHECK(file.text("items[0].max_hp") + file.text("items[0].tags[0]") == "51c");
    REQUIRE(file.merge(sheet, {.winner = sheet_side}));
    CHECK(file.text("items[0].max_hp") == "50");
}

TEST_CASE("a sheet can be merged twice, however its edits are spelled") {
    DataFile file(two_items());
    const CsvOptions typed{.schema = &catalogue_schema()};
    const std::string sheet =
        edited(edited(file.exported(typed), "bow,6,common", "bow,7.00,Very Rare"), ",a,b,", ",a,,") + "new,1\n";
    REQUIRE(file.merge(sheet, typed));
    const Node once = file.document.root;
    REQUIRE(outcome(file.merge(sheet, typed)) == "ok");
    CHECK(file.document.root == once);
    CHECK(file.text("items[1].rarity") + file.text("items[2].name") == "very_rarenew");
}

TEST_CASE("an element that was removed stays so, unless its row was edited") {
    DataFile file(two_items());
    const std::string sheet = file.exported();
    REQUIRE(file.document.remove("items[1]"));
    REQUIRE(file.merge(sheet));
    CHECK(file.text("items[1].name") == "none");
    CHECK(cell_of(file.merge(edited(sheet, "bow,6", "bow,7"))) == "3 A3");
    REQUIRE(file.merge(edited(sheet, "bow,6", "bow,7"), {.winner = sheet_side}));
    CHECK(file.text("items[1].max_hp") == "7");
}

TEST_CASE("a row with a new key is renamed if it stands alone, and added if it is a copy") {
    DataFile file = file_of_odds({"1", "2", "3"});
    const std::string sheet = file.exported();
    file.set("items[0].odds", "9");
    REQUIRE(file.merge(edited(sheet, "\na,", "\nx,") + edited(line_with(sheet, "b,"), "b,", "y,")));
    CHECK(table_of(file.block(), {.notices = ignore_notices}) == "name,odds\r\nx,9\r\nb,2\r\nc,3\r\ny,2\r\n");

    REQUIRE(file.merge(edited(sheet, "\na,", "\nx,")));

    const std::string filtered = sheet.substr(0, sheet.find('\n') + 1) + edited(line_with(sheet, "c,"), "c,", "z,");
    CHECK(cell_of(file.merge(filtered)) == "2 A2");
}

TEST_CASE("a row whose digests aren't its own changes no value") {
    DataFile file = file_of_odds({"1", "2"});
    const std::string sheet = file.exported();
    CHECK(cell_of(file.merge(edited(edited(sheet, "\nb,2", "\na,2"), "\na,1", "\nb,1"))) == "2 B2");
    CHECK(cell_of(file.merge(sheet.substr(0, sheet.find('\n') + 1) + "a,5\n")) == "2 B2");
    CHECK(cell_of(file.merge(edited(sheet, "a,1,~", "a,5,~1"))) == "2 C2");
    CHECK(cell_of(file.merge(edited(sheet, "digests~", "digests~1"))) == "1 C1");
}

TEST_CASE("an edit conflicts where the file has changed that variant's type, or that element of an array") {
    DataFile variant(two_items());
    const std::string sheet = edited(variant.exported(), "Size,1,2", "Size,1,3");
    variant.set("items[0].effect.$type", "Other");
    CHECK(code_of(variant.merge(sheet)) == ErrorCode::ambiguous);

    DataFile drops(
        "<Data><array id='foes'><list><string id='id'>rat</string><array id='drops'>"
        "<list><string id='item'>tail</string><u_int8 id='n'>1</u_int8></list>"
        "<list><string id='item'>fur</string><u_int8 id='n'>1</u_int8></list></array></list></array></Data>");
    const std::string more_tails = edited(drops.exported(), "tail,1", "tail,5");
    REQUIRE(drops.document.remove("foes[0].drops[0]"));
    CHECK(cell_of(drops.merge(more_tails)) == "2 C2");

    DataFile tags(two_items());
    const std::string without_last = edited(tags.exported(), ",a,b,", ",a,,");
    REQUIRE(tags.document.remove("items[0].tags[0]"));
    CHECK(cell_of(tags.merge(without_last)) == "2 G2");
}

TEST_CASE("a value that the schema spells otherwise is no change of the file's") {
    const std::string fields = member("name", "string") + member("wait", "duration(s_int64, 1, 1000)");
    const Schema schema = typed_schema("sequence(Spell)", definition("Spell", "struct", fields)).value();
    DataFile file("<Data><array><list><string id='name'>a</string><string id='wait'>2s</string></list></array></Data>");
    const std::string sheet = file.exported({.schema = &schema});
    const std::string row = line_with(sheet, "a,");
    REQUIRE(outcome(file.merge(edited(sheet, row.substr(0, row.rfind(',')), "a,3s"), {.schema = &schema})) == "ok");
    CHECK(file.text("[0][0].wait") == "3000000000");
}

TEST_CASE("a fraction that a spreadsheet has shortened keeps its value") {
    for (const auto& [value, saved] : {std::pair{"0.123456789012345", "0.123456789"},
                                       {"0.30000000000000004", "0.3"},
                                       {"1.2345678e-05", "1.23E-05"},
                                       {"1.2345678e+30", "1.23457E+30"}}) {
        DataFile file = file_of_odds({value});
        REQUIRE(file.merge("name,odds\na,"s + saved + '\n'));
        CHECK(file.text("items[0].odds") == value);
        CHECK(file.notices.paths(NoticeCode::inexact) == ". ");
        REQUIRE(file.merge("name,odds\na,"s + saved + '\n', {.as_typed = true}));
        CHECK(file.text("items[0].odds") != value);
    }
}

TEST_CASE("a shortened fraction is no conflict where the file has changed it") {
    DataFile file = file_of_odds({"0.12345678901234568"});
    const std::string sheet = file.exported();
    file.set("items[0].odds", "0.5");
    REQUIRE(file.merge(edited(sheet, "0.12345678901234568", "0.123456789"), {.winner = sheet_side}));
    CHECK(file.text("items[0].odds") == "0.5");
    CHECK(cell_of(file.merge(edited(sheet, "0.12345678901234568", "0.124"))) == "2 B2");
}

TEST_CASE("a row from another export is a new row") {
    DataFile file = file_of_odds({"1"});
    const std::string other = file_of_odds({"7", "8"}).exported();
    REQUIRE(file.merge(file.exported() + line_with(other, "b,")));
    CHECK(file.text("items[1].odds") == "8");
    const std::string sheet = file.exported();
    CHECK(cell_of(file.merge(edited(sheet, line_with(sheet, "a,"), line_with(other, "a,")))) == "2 B2");
}

TEST_CASE("text with an apostrophe is never taken for a bool in another language") {
    DataFile file("<Data><array><list><string id='id'>a</string><string id='de'>TRUE</string></list></array></Data>");
    REQUIRE(file.merge(edited(file.exported(), "'TRUE", "'Wahr")));
    CHECK(file.text("[0][0].de") == "Wahr");
}

TEST_CASE("a lost decimal mark and a rounding format are refused, but ordinary edits aren't") {
    const auto merge = [](const std::string& cells) {
        DataFile file = file_of_odds({"0.125", "1.5", "0.25"});
        const Status merged = file.merge("name,odds\n" + cells);
        return merged ? file.text("items[0].odds") + ' ' + file.text("items[1].odds") + ' ' + file.text("items[2].odds")
                      : cell_of(merged);
    };
    CHECK(merge("a,125\nb,1.5\n") == "2 B2");
    CHECK(merge("a,0.13\nb,1.50\nc,0.25\n") == "2 B2");
    CHECK(merge("a,1250\n") == "2 B2");
    CHECK(merge("b,15\nc,25\n") == "3 B3");
    CHECK(merge("a,0.13\nb,1.50\nnew,4.125\n") == "2 B2");
    CHECK(merge("a,0\n") == "2 B2");
    CHECK(merge("b,2\nc,0\n") == "3 B3");
    CHECK(merge("a,'125\n") == "125 1.5 0.25");
    CHECK(merge("b,2\n") == "0.125 2 0.25");
    CHECK(merge("b,1.5\nc,0.3\n") == "0.125 1.5 0.3");
    CHECK(merge("a,0.1\nb,15\nc,0.25\n") == "0.1 15 0.25");
}

TEST_CASE("an export gives no fraction three decimals or a small exponent, which spreadsheets mangle") {
    const std::string sheet = file_of_odds({"0.125", "1.2345678e-05"}).exported();
    CHECK(line_with(sheet, "a,").starts_with("a,0.1250,"));
    CHECK(line_with(sheet, "b,").starts_with("b,0.000012345678,"));
}

TEST_CASE("the digests of a wide table take several cells, each within Excel's limit") {
    Writer writer;
    writer.array([&] {
        writer.block([&] {
            writer.put("id", "a");
            for (int column = 0; column < 5000; ++column) writer.put('c' + std::to_string(column), column);
        });
    });
    DataFile file(to_xml(writer.finish().value()));
    const std::string sheet = file.exported();
    const std::string row = line_with(sheet, "a,");
    CHECK(std::ranges::count(row, '~') == 4);
    CHECK(row.find(',', row.find('~')) - row.find('~') < 32'767);
    file.set("[0][0].c4998", "1");
    REQUIRE(file.merge(edited(sheet, ",4999,", ",2,")));
    CHECK(file.text("[0][0].c4998") + file.text("[0][0].c4999") == "12");
}

TEST_CASE("a program that edits a sheet keeps its digests, so that its edit is merged") {
    DataFile file = file_of_odds({"1.5", "2.5"});
    CsvLayout layout;
    Node rows = Node::from(read_table(file.exported(), {.layout = &layout}).value()).value();
    REQUIRE(rows.set("[0][0].odds", 7.5));
    file.set("items[1].odds", "8");
    REQUIRE(file.merge(export_of(rows.to_block().value(), {.layout = &layout})));
    CHECK(file.text("items[0].odds") + ' ' + file.text("items[1].odds") == "7.5 8");
}

} // namespace
} // namespace test::backend_csv_three_way
