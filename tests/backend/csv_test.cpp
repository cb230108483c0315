#include "backend/tables.hpp"

namespace test::backend_csv {
namespace {

using namespace tables;

std::string rows_of(std::string_view text, const CsvOptions& options = {}) {
    const Result<Block> block = read_table(text, options);
    return block ? brief(*block) : outcome(block);
}

/// The values of a table's one column, which is given cell by cell.
std::string column_of(std::initializer_list<std::string> cells, char delimiter = ',') {
    std::string text = "n"s + delimiter + "v\n";
    for (const std::string& cell : cells) text += "a"s + delimiter + cell + '\n';
    const Result<Block> block = read_table(text);
    if (!block) return cell_of(block);
    std::string values;
    const Node root = Node::from(block->view()).value();
    for (const Node& row : root.children[0].children) {
        const Node* value = row.find("v");
        values += value != nullptr ? std::string(type_name(value->type())) + ':' + value->text() + ' ' : "none ";
    }
    return values;
}

TEST_CASE("a column's type comes from all of its cells") {
    CHECK(column_of({"1", "", " -2 "}) == "s_int32:1 none s_int32:-2 ");
    CHECK(column_of({"1", "5000000000"}) == "s_int64:1 s_int64:5000000000 ");
    CHECK(column_of({"1", "2.5", "1E+3"}) == "double:1 double:2.5 double:1000 ");
    CHECK(column_of({"TRUE", "false", "WAHR"}) == "bool:1 bool:0 bool:1 ");
    CHECK(column_of({"7", "007", ""}) == "string:7 string:007 string: ");
    CHECK(column_of({"0.5", "9007199254740993"}) == "string:0.5 string:9007199254740993 ");
    CHECK(column_of({"1.200.300", "1.2"}) == "string:1.200.300 string:1.2 ");
}

TEST_CASE("a number that may be two is an error, unless its column or an option settles it") {
    CHECK(column_of({"5", "\"1,200\""}) == "3 B3");
    CHECK(column_of({"1,200"}, ';') == "2 B2");
    CHECK(column_of({"1.200"}, ';') == "2 B2");
    CHECK(column_of({"\"1,5\""}) == "2 B2");
    CHECK(column_of({"1.200"}) == "double:1.2 ");
    CHECK(column_of({"1,200", "0,5", "1.000,25"}, ';') == "double:1.2 double:0.5 double:1000.25 ");
    CHECK(column_of({"\"1,200\"", "0.5"}) == "double:1200 double:0.5 ");
    CHECK(rows_of("a;b\n1,200;x") == Mentions{"--decimal"});
    CHECK(rows_of("a;b\n1,200;x", {.decimal_mark = '.'}) == Mentions{">1200<"});
    CHECK(rows_of("a;b\n1,200;x", {.decimal_mark = ','}) == Mentions{">1.2<"});
}

TEST_CASE("files as spreadsheets save them give the clean file's result") {
    const std::string clean = rows_of("name,weight,open\n\"caf\xC3\xA9 \xE2\x82\xAC\n2\",1.5,true\n");
    CHECK(clean == Mentions{"<double id='weight'>1.5</double><bool id='open'>1</bool>"});
    std::string utf16 = "\xFF\xFE";
    for (const char16_t c : u"name\tweight\topen\r\n\"caf\u00E9 \u20AC\r\n2\"\t1.5\tTRUE\r\n"sv)
        utf16 += {static_cast<char>(c & 0xFFU), static_cast<char>(c >> 8U)};
    for (
        const std::string& file :
        {utf16, "\xEF\xBB\xBFname,weight,open\r\n\"caf\xC3\xA9 \xE2\x82\xAC\r\n2\",1.5,TRUE"s,
         "name;weight;open\r\"caf\xC3\xA9 \xE2\x82\xAC\r2\";1,5;WAHR\r"s,
         "sep=|\nname|weight|open\n\"caf\xC3\xA9 \xE2\x82\xAC\n2\"|1.5|True\n"s,
         "Wares, 2nd draft;;;;\n;;;;\n; name ;weight;;open\n\n;\"caf\xC3\xA9 \xE2\x82\xAC\n2\"; 1,50;;TRUE\n;;;;\n"s}) {
        CHECK(rows_of(file) == clean);
    }
}

TEST_CASE("a table that is unclear or broken names its cell") {
    CHECK(cell_of(read_table("a,b\n\"x\ny\",1\n2,3,4\n")) == "4 C3");
    CHECK(cell_of(read_table("a,b\n1,\"x\n2,y\n")) == "2 B2");
    CHECK(cell_of(read_table("a,b\n1,\"x\"y\n")) == "2 B2");
    CHECK(cell_of(read_table("a,b,a\n1,2,3\n")) == "1 C1");
    CHECK(cell_of(read_table("axe,5\nbow,6\n")) == "1 B1");
    CHECK(cell_of(read_table("name,\naxe,5\n")) == "2 B2");
    CHECK(cell_of(read_table("a,a.b\n1,2\n")) == "2 A2");
    CHECK(cell_of(read_table("t[0],t[1]\n,2\n")) == "2 A2");
    CHECK(rows_of("a,b;c\nd,e;f\n") == Mentions{"--delimiter"});
    CHECK(rows_of("axe,5\nbow,6\n", {.header_row = 1}) == Mentions{"<s_int32 id='5'>6<"});
    CHECK(code_of(read_table("")) == ErrorCode::damaged);
    CHECK(code_of(read_table("a\n\0"sv)) == ErrorCode::damaged);
}

TEST_CASE("a table obeys the limits") {
    CHECK(code_of(read_table(repeat("a,", 16'384) + "a")) == ErrorCode::limit);
    CHECK(code_of(read_table("a[16384]\n1")) == ErrorCode::limit);
    CHECK(code_of(read_table(repeat("a.", 200) + "a\n1")) == ErrorCode::limit);
    CHECK(code_of(read_table("a\n" + repeat("1\n", 100), {.limits = {.stream_bytes = 100}})) == ErrorCode::limit);
    CHECK(code_of(read_table("a\n" + repeat("1\n", 100), {.limits = {.memory_bytes = 10'000}})) == ErrorCode::limit);
}

TEST_CASE("a schema gives columns their names and their types") {
    const CsvOptions options{.schema = &catalogue_schema()};
    const Block block =
        read_table("Tags[0],Max HP,NAME,rarity,Size . X,size.y\n007,3.00,12,Very Rare,1,2\n,,,common,,\n", options)
            .value();
    const Catalogue catalogue = decode<Catalogue>(block.view()).value();
    CHECK(brief(block) ==
          Mentions{"<string id='name'>12</string><u_int16 id='max_hp'>3</u_int16><string id='rarity'>very_rare<"});
    CHECK(catalogue.items[0].tags == std::vector{"007"s});
    CHECK(catalogue.items[1].max_hp == 1);
    CHECK(!catalogue.items[1].size);

    CHECK(cell_of(read_table("name,max_hp\na,70000\n", options)) == "2 B2");
    CHECK(cell_of(read_table("name,rarity\na,epic\n", options)) == "2 B2");
    CHECK(cell_of(read_table("name,tags\na,x\n", options)) == "2 B2");
    CHECK(cell_of(read_table("name,effect.$type,effect.x\na,Sise,1\n", options)) == "2 B2");
    CHECK(cell_of(read_table("name,notes\na,x\n", options)) == "1 B1");
    CHECK(read_table("name,notes\na,x\n", {.schema = &catalogue_schema(), .skipped_columns = {"Notes"}}));
}

TEST_CASE("with a schema, a table comes back with the same bytes, whatever its marks") {
    const Block block =
        encode(Catalogue{{{"axe", 1200, Rarity::very_rare, Size{1.125F, -0.1F}, {"a", "", "c"}, Size{1, 2}},
                          {"", 0, Rarity::common, {}, {}, std::int8_t{-3}},
                          {"=bow"}}})
            .value();
    for (const char mark : {'.', ','}) {
        for (const char delimiter : {',', ';', '\t'}) {
            Notices notices;
            const std::string text = table_of(block, {.schema = &catalogue_schema(),
                                                      .delimiter = delimiter,
                                                      .decimal_mark = mark,
                                                      .notices = notices.sink()});
            CAPTURE(text);
            CHECK(notices.all().empty());
            CHECK(stream_of(read_table(text, {.schema = &catalogue_schema()}).value()) == stream_of(block));
        }
    }
    Notices notices;
    CHECK(table_of(block, {.notices = notices.sink()}).starts_with("name,max_hp,rarity,size.x,size.y,tags[0],"));
    CHECK(notices.paths(NoticeCode::inexact) == "items[0].max_hp ");
}

TEST_CASE("text that a spreadsheet would run or reshape is guarded, and comes back unchanged") {
    const auto cell_for = [](const std::string& text) {
        const Block block = encode(std::vector{std::map<std::string, std::string>{{"=h", text}, {"n", "x"}}}).value();
        std::string table = table_of(block);
        CHECK(read_table(table).value() == block);
        if (table.starts_with("\xEF\xBB\xBF")) table.erase(0, 3);
        CHECK(table.starts_with("'=h,n\r\n"));
        return table.substr(7, table.size() - 11);
    };
    for (const char* text : {"=1+1",
                             "+x",
                             "-x",
                             "@x",
                             " =x",
                             "'=x",
                             "''007",
                             "007",
                             "12",
                             "1-2",
                             "TRUE",
                             "'",
                             " ",
                             "Jan 5",
                             "SEPT2",
                             "5 f\xC3\xA9vr.",
                             "3 PM",
                             "$5",
                             "5 \xE2\x82\xAC",
                             "(5)",
                             "1.e3",
                             "2020-01-02T03:04",
                             "#REF!",
                             "#N/A"})
        CHECK(cell_for(text) == "'"s + text);
    CHECK(cell_for("\t=x") == "\"'\t=x\"");
    CHECK(cell_for("\r=x") == "\"'\r=x\"");
    CHECK(cell_for("a;=x") == "\"a;=x\"");
    for (const char* text : {"'tis", "e4", "Level 2", "May", "#1 fan", "###"}) CHECK(cell_for(text) == text);

    const Block numbers =
        encode(std::vector{std::map<std::string, std::int64_t>{{"a", -5000000000}, {"b", INT64_MAX}}}).value();
    CHECK(table_of(numbers) == "a,b\r\n-5000000000,'9223372036854775807\r\n");
    CHECK(read_table(table_of(numbers)).value() == numbers);
}

TEST_CASE("the header is told from titles and notes") {
    const CsvOptions typed{.schema = &catalogue_schema()};
    CHECK(rows_of("Items,v3\n\nname,max_hp\naxe,3\n", typed) ==
          brief(read_table("name,max_hp\naxe,3\n", typed).value()));
    CHECK(rows_of("Made,today\n\na,b,c\n1,2,3\n") == brief(read_table("a,b,c\n1,2,3\n").value()));
    CHECK(cell_of(read_table("name,\naxe,blade\n", typed)) == "2 B2");
    CHECK(cell_of(read_table("name,icon,,\naxe,a.png,todo,ask\n")) == "2 C2");
    CHECK(rows_of("name,icon,,\naxe,a.png,,ask\n,,,later\n", {.skipped_columns = {"D"}}) ==
          brief(read_table("name|icon\naxe|a.png\n").value()));
    CHECK(rows_of("a,// notes\n1,why\n") == rows_of("a\n1\n"));
    CHECK(rows_of("a, b\nx, y\n") == brief(read_table("a,b\nx,y\n").value()));
    CHECK(rows_of("No. of uses\n3\n") == Mentions{"id='No. of uses'"});
    CHECK(table_of(read_table("No. of uses,Max HP\n3,4\n").value()) == "No. of uses,Max HP\r\n3,4\r\n");
}

TEST_CASE("what only looks like a number isn't taken for one") {
    CHECK(column_of({"123E45", "100000"}) == "string:123E45 string:100000 ");
    CHECK(column_of({"1 200", "5"}, ';') == "s_int32:1200 s_int32:5 ");
    CHECK(cell_of(read_table("name,max_hp\na,1.000\nb,950\n", {.schema = &catalogue_schema()})) == "2 B2");
}

TEST_CASE("a header or a title that is unclear is an error, which --header-row settles") {
    const CsvOptions typed{.schema = &catalogue_schema()};
    CHECK(cell_of(read_table(",de\nopen,Auf\nshut,Zu\n")) == "2 A2");
    CHECK(cell_of(read_table("name,\naxe,blade\nbow,string\n")) == "2 A2");
    CHECK(cell_of(read_table("name,,\naxe,tool,sharp\nbow,tool,long\n")) == "2 A2");
    CHECK(read_table("Lines,,\nid,en,fr\ngo,Go,Allez\n", {.notices = ignore_notices}));
    CHECK(read_table("key,value\ntitle,My Game\nwidth,800\n"));
    CHECK(cell_of(read_table("text\nWell, well, well\nBye\n")) == "2 A2");
    CHECK(cell_of(read_table("Weapons,Draft\nname,price\naxe,30\n")) == "2 B2");
    CHECK(cell_of(read_table("axe,3\nname,max_hp\nbow,4\n", typed)) == "1 A1");
    const std::string clean = rows_of("name,price\naxe,30\n");
    CHECK(rows_of("Weapons,Draft\nname,price\naxe,30\n", {.header_row = 2}) == clean);
    for (const char* title : {"Weapons\n", "Weapons,\n", "Weapons,\n,\n", "# by hand\n# today\n"})
        CHECK(rows_of(title + "name,price\naxe,30\n"s, {.notices = ignore_notices}) == clean);
}

TEST_CASE("the delimiter is the header's, whatever the cells hold") {
    const std::string scripts = rows_of("name\tscript\ndoor\ta();b()\ngate\tc();d()\n");
    CHECK(rows_of("name,script\ndoor,a();b()\ngate,c();d()\n") == scripts);
    CHECK(rows_of("Doors, gates\n\nname;script\ndoor;\"a();b()\"\ngate;\"c();d()\"\n", {.notices = ignore_notices}) ==
          scripts);
    CHECK(rows_of("\"a;b;c\",d\nx,y\n") == Mentions{"<string id='a;b;c'>x<"});
    CHECK(rows_of("name;weight, kg\naxe;2\n") == Mentions{"<s_int32 id='weight, kg'>2<"});
    MemorySource tabs(bytes_of("a,b\nx,y\n"), "a.TSV");
    CHECK(brief(read_csv(tabs).value()) == Mentions{"<string id='a,b'>x,y<"});
}

TEST_CASE("quotes that may swallow rows are an error, which --quotes settles") {
    for (const char* text :
         {"id\ttext\nl1\t\"Long ago\n\nl2\ta king slept\"\n", "id,text\nl1,\"Long ago\n\nl2,a king slept\"\n"}) {
        CHECK(cell_of(read_table(text)) == "2 B2");
        CHECK(rows_of(text, {.quotes = CsvOptions::Quotes::text}) == Mentions{"<string id='id'>l2<"});
        CHECK(rows_of(text, {.quotes = CsvOptions::Quotes::csv}) == Mentions{"a king slept</string></list></array>"});
    }
    CHECK(read_table("id,text\nl1,\"Hello\nWell, bye\"\n"));
}

TEST_CASE("codes in a key column stay text, and a spreadsheet's errors are no values") {
    CHECK(rows_of("id,n\n1e3,1e3\n2.10,2.10\n") ==
          "<array><list><string id='id'>1e3</string><double id='n'>1000</double></list>"
          "<list><string id='id'>2.10</string><double id='n'>2.1</double></list></array>");
    CHECK(rows_of("id\n-1\n20\n") == Mentions{"<s_int32 id='id'>20<"});
    CHECK(rows_of("code\n2.10\n", {.key = "code"}) == Mentions{">2.10<"});
    Rules rules;
    REQUIRE(rules.add_key("parts=code"));
    CHECK(rows_of("code\n1.5\n", {.path = "parts", .rules = &rules}) == Mentions{"<string id='code'>1.5<"});
    for (const char* error : {"#REF!", "#N/A", "#DIV/0!", "#NAME?", "#BEZUG!", "#\xC2\xA1VALOR!", "Err:502"})
        CHECK(column_of({"a", error}) == "3 B3");
    CHECK(rows_of("a\n#REF!\n", {.as_typed = true}) == Mentions{">#REF!<"});
}

TEST_CASE("the gaps before a position count against the memory limit") {
    CHECK(code_of(read_table("a[16383]\n" + repeat("1\n", 300), {.limits = {.memory_bytes = 16 << 20}})) ==
          ErrorCode::limit);
}

TEST_CASE("columns keep their order, though the first rows lack some") {
    const std::string text = "id,bonus,malus,cost\r\na,,1,5\r\nb,2,,6\r\nc,3,4,7\r\n";
    CHECK(table_of(read_table(text).value()) == text);

    CsvLayout layout;
    const std::string typed = "ID;Spare;Max HP;Born\r\na;;0,50;2020-01-02\r\n";
    const Block block = read_table(typed, {.layout = &layout}).value();
    CHECK(export_of(block, {.layout = &layout}) == typed);
}

TEST_CASE("a column of ids makes a map, and so does a schema") {
    using Sizes = std::map<std::string, Size>;
    const Schema schema = schema_for<Sizes>();
    const Block block = encode(Sizes{{"1e3", {1, 2}}, {"door", {3, 4}}}).value();
    for (const char* text : {"$key,x,y\n1e3,1,2\ndoor,3,4\n", "Name,x,y\n1e3,1,2\ndoor,3,4\n"})
        CHECK(read_table(text, {.schema = &schema}).value() == block);
    CHECK(read_table(export_of(block, {.schema = &schema}), {.schema = &schema}).value() == block);
    const Block entries = read_table("key,value.x\ndoor,3\n", {.schema = &schema}).value();
    CHECK(decode<Sizes>(entries.view()).value().at("door").x == 3);
    CHECK(rows_of("$key,x\n12,1\n", {.path = "sizes"}) ==
          "<list id='sizes'><list id='12'><s_int32 id='x'>1</s_int32></list></list>");
    CHECK(cell_of(read_table("$key,x\na,1\na,2\n")) == "3 A3");
}

TEST_CASE("a file is a table by its ending, unless it starts as data") {
    const Block block = encode(std::vector{1, 2}).value();
    MemorySink binary;
    REQUIRE(save(binary, block));
    CHECK(!is_table("a.csv", binary.bytes));
    for (const char* data : {"<?xml", "<Data/>", "{}", "[1, 2]", "[\n", "[]\n"})
        CHECK(!is_table("a.csv", bytes_of(data)));
    for (const char* header : {"Level,Loot\n", "[0],[1]\n", "\"name\"\n", "12\n", ""})
        CHECK(is_table("a.CSV", bytes_of(header)));
    CHECK(!is_table("a.data", bytes_of("a,b\n")));
}

} // namespace
} // namespace test::backend_csv
