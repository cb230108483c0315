#include "backend/tables.hpp"

namespace test::backend_csv_merge {
namespace {

using namespace tables;

TEST_CASE("a table that wasn't edited changes nothing") {
    for (const Schema* schema : {&catalogue_schema(), static_cast<const Schema*>(nullptr)}) {
        DataFile file(two_items());
        const Node before = file.document.root;
        REQUIRE(file.merge(table_of(file.block(), {.schema = schema}), {.schema = schema}));
        REQUIRE(file.merge(file.exported({.schema = schema}), {.schema = schema}));
        CHECK(file.document.root == before);
        CHECK(file.notices.all().empty());
    }
}

TEST_CASE("rows change their elements, and keep comments, types and all else") {
    DataFile file("<Data><u_int8 id='tax'>5</u_int8><array id='items'><!--first--><list><u_int8 id='id'>1</u_int8>"
                  "<u_int16 id='max_hp'>5</u_int16><!--beside--><string id='note'>n</string></list>"
                  "<list><u_int8 id='id'>2</u_int8></list></array></Data>");
    REQUIRE(file.merge("Max HP;ID\n7;3\n6;1,0\n"));
    CHECK(
        brief(file.block()) ==
        "<u_int8 id='tax'>5</u_int8><array id='items'><list><u_int8 id='id'>1</u_int8><u_int16 id='max_hp'>6</u_int16>"
        "<string id='note'>n</string></list><list><u_int8 id='id'>2</u_int8></list>"
        "<list><u_int16 id='max_hp'>7</u_int16><u_int8 id='id'>3</u_int8></list></array>");
    CHECK(file.document.root.find("items[0]")->comments.size() == 1);
    CHECK(file.document.root.find("items[0].max_hp")->comments.size() == 1);
    CHECK(file.notices.paths(NoticeCode::unmatched) == ". . ");
}

TEST_CASE("a key in another case, and a value that an empty cell removes, are notices") {
    DataFile file(
        "<Data><array id='items'><list><string id='name'>axe</string><u_int8 id='hp'>5</u_int8></list></array></Data>");
    REQUIRE(file.merge("name,hp\naxe,\nAxe,1\n"));
    CHECK(file.notices.all() == Mentions{R"(cell B2: is empty, so the value "5" is removed)"});
    CHECK(file.notices.all() == Mentions{R"(cell A3: "Axe" is added; did you mean "axe"?)"});
}

TEST_CASE("emptied cells clear optionals and elements, and a row may change its variant") {
    DataFile file(two_items());
    REQUIRE(outcome(file.merge("name,size.x,size.y,tags[0],tags[1],effect.$type,effect.x,effect.y,effect.$value\n"
                               "axe,,,a,,s_int8,,,4\nbow,3,4,c,,Size,5,6,\n",
                               {.schema = &catalogue_schema()})) == "ok");
    const Catalogue wanted{{{"axe", 5, Rarity::very_rare, {}, {"a"}, std::int8_t{4}},
                            {"bow", 6, Rarity::common, Size{3, 4}, {"c"}, Size{5, 6}}}};
    CHECK(brief(file.block()) == brief(encode(wanted).value()));
}

TEST_CASE("a merge that fails changes nothing") {
    DataFile file(two_items());
    const Node before = file.document.root;
    CHECK(cell_of(file.merge("name,max_hp\naxe,9\nbow,2.5\n")) == "3 B3");
    CHECK(cell_of(file.merge("name,max_hp\naxe,9\naxe,8\n")) == "3 A3");
    CHECK(cell_of(file.merge("name,max_hp\naxe,9\n,8\n")) == "3 A3");
    CHECK(cell_of(file.merge("name,max_hp\naxe ,9\n")) == "2 A2");
    CHECK(cell_of(file.merge("name,tags[0],tags[1]\naxe,,b\n")) == "2 B2");
    CHECK(code_of(file.merge("max_hp,rarity\n9,common\n")) == ErrorCode::incomplete);
    CHECK(file.document.root == before);
}

TEST_CASE("in JSON a whole number may become a fraction") {
    DataFile file("<Data><array><list><string id='code'>a</string><s_int32 id='n'>1</s_int32></list></array></Data>");
    file.document.form = Form::json;
    REQUIRE(file.merge("code,n\na,2.5\n", {}, "code"));
    CHECK(brief(file.block()) == Mentions{"<double id='n'>2.5<"});
}

TEST_CASE("without a schema, a cell can't change a value's shape, and a new row is like the others") {
    DataFile file(two_items());
    CHECK(cell_of(file.merge("name,tags\naxe,\"a, b\"\n")) == "2 B2");
    CHECK(cell_of(file.merge("name,tags\nnew,a\n")) == "2 B2");
    CHECK(cell_of(file.merge("name,max_hp.x\naxe,1\n", {.added_columns = {"max_hp.x"}})) == "2 B2");
    REQUIRE(file.merge("name,size.x,size.y,tags[0]\naxe,,,a\nnew,,,\n"));
    CHECK(file.document.root.find("items[0].size")->type() == Type::null);
    CHECK(brief(file.block()) ==
          Mentions{"<list><string id='name'>new</string><null id='size'/><array id='tags'/></list>"});

    DataFile versioned(
        "<Data><array><list><u_int32 id='$version'>2</u_int32><u_int8 id='id'>1</u_int8></list></array></Data>");
    REQUIRE(versioned.merge("id\n 1 \n2\n"));
    CHECK(versioned.document.root.get<int>("[0][1].$version").value() == 2);
}

TEST_CASE("with a schema, a merge brings no mistake into the file") {
    const std::string fields = member("name", "string", "<bool id='required'>1</bool>") +
                               member("worth", "u_int8",
                                      "<array id='formerly'><string>cost</string></array><u_int8 "
                                      "id='minimum'>1</u_int8><u_int8 id='maximum'>9</u_int8>") +
                               member("wait", "duration(s_int64, 1, 1000)");
    const Schema schema = typed_schema("sequence(Ware)", definition("Ware", "struct", fields)).value();
    DataFile file(
        "<Data><array><list><string id='name'>a</string><u_int8 id='cost'>1</u_int8><double id='wait'>1.5</double>"
        "<null id='an old mistake'/></list></array></Data>");
    CHECK(cell_of(file.merge("name,worth\nb,10\n", {.schema = &schema})) == "2 B2");
    CHECK(cell_of(file.merge("name,wait\nb,2\n", {.schema = &schema})) == "2 B2");
    REQUIRE(file.merge("name,worth,wait\na,2,2\n", {.schema = &schema}));
    CHECK(brief(file.block()) == Mentions{"<u_int8 id='cost'>2</u_int8><double id='wait'>2</double><null"});

    DataFile items(two_items());
    CHECK(cell_of(items.merge("name,effect.$type\naxe,S_INT8\n", {.schema = &catalogue_schema()})) == "2 B2");
}

TEST_CASE("line ends in text survive a merge, and so do the comments of a value that is emptied") {
    DataFile file("<Data><array><list><string id='id'>a</string><string id='t'>x&#xD;\ny</string><u_int8 "
                  "id='n'>1</u_int8><!--why-->"
                  "</list></array></Data>");
    REQUIRE(file.merge("id,t,n\na,\"x\r\ny\",\n"));
    CHECK(file.document.root.get<std::string>("[0][0].t").value() == "x\r\ny");
    CHECK(file.document.root.find("[0][0]")->children.size() == 2);
    CHECK(file.document.root.find("[0][0]")->comments.size() == 1);
}

TEST_CASE("a short row is an error where the file has a value for it, unless an option says what it means") {
    DataFile file(two_items());
    CHECK(cell_of(file.merge("name,max_hp,tags[0],tags[1]\naxe,9,a\n")) == "2 D2");
    REQUIRE(file.merge("name,max_hp,tags[0],tags[1]\nbow,7\nnew,8\n"));
    REQUIRE(file.merge("name,max_hp,tags[0],tags[1]\naxe,9,a\n", {.short_rows = CsvOptions::ShortRows::keep}));
    CHECK(file.text("items[0].max_hp") + file.text("items[0].tags[1]") == "9b");
    REQUIRE(file.merge("name,max_hp,tags[0],tags[1]\naxe,9,a\n", {.short_rows = CsvOptions::ShortRows::empty}));
    CHECK(file.text("items[0].tags[1]") == "none");
}

TEST_CASE("a column that no element has is an error, unless it is named as new") {
    DataFile file(two_items());
    const Status misspelt = file.merge("name,max_ph\naxe,9\n");
    CHECK(cell_of(misspelt) == "1 B1");
    CHECK(outcome(misspelt) == Mentions{"did you mean \"max_hp\""});
    CHECK(cell_of(file.merge("name,size.z\naxe,9\n")) == "1 B1");
    REQUIRE(file.merge("name,tags[2],Weight\naxe,007,9\n", {.added_columns = {"weight"}}));
    CHECK(file.text("items[0].Weight") == "9");
    CHECK(file.document.root.get<std::string>("items[0].tags[2]").value() == "007");
}

TEST_CASE("rows are matched by a declared key, which may have several columns") {
    const std::string cells = "<Data><array id='cells'>"
                              "<list><list id='at'><s_int8 id='x'>1</s_int8><s_int8 id='y'>1</s_int8></list><string "
                              "id='name'>a</string></list>"
                              "<list><list id='at'><s_int8 id='x'>1</s_int8><s_int8 id='y'>2</s_int8></list><string "
                              "id='name'>b</string></list>"
                              "</array></Data>";
    Rules rules;
    REQUIRE(rules.add_key("cells=at"));
    for (const auto& [key, declared] :
         {std::pair<std::string, const Rules*>{"", &rules}, {"at", nullptr}, {"at.x, AT.Y", nullptr}}) {
        DataFile file(cells);
        REQUIRE(file.merge("name,at.y,at.x\nrenamed,2,1\nnew,1,2\n", {.rules = declared}, key));
        CHECK(file.text("cells[0].name") + ' ' + file.text("cells[1].name") + ' ' + file.text("cells[2].name") ==
              "a renamed new");
    }
    CHECK(cell_of(DataFile(cells).merge("name,at.x\nc,1\n", {}, "at.x")) == "2 B2");
    CHECK(code_of(DataFile(cells).merge("name\nc\n", {.rules = &rules})) == ErrorCode::incomplete);
}

TEST_CASE("without a declared key, a field that is named like one is taken only if it tells the elements apart") {
    DataFile file("<Data><array><list><u_int8 id='owner_id'>1</u_int8><string id='name'>a</string></list>"
                  "<list><u_int8 id='owner_id'>1</u_int8><string id='name'>b</string></list></array></Data>");
    REQUIRE(file.merge("owner_id,name\n2,b\n"));
    CHECK(file.text("[0][1].owner_id") == "2");
}

TEST_CASE("a map of lists is a table, whose ids are the key") {
    DataFile file("<Data><list id='foes'><u_int32 id='$version'>1</u_int32><list id='rat'><u_int8 "
                  "id='hp'>1</u_int8></list><!--small-->"
                  "<list id='007'><u_int8 id='hp'>2</u_int8></list></list></Data>");
    CHECK(table_of(file.block(), {.notices = ignore_notices}) == "$key,hp\r\nrat,1\r\n'007,2\r\n");
    REQUIRE(file.merge(edited(file.exported(), "rat,1", "rodent,3") + "12,4\n"));
    REQUIRE(file.merge("id,hp\n007,5\n"));
    CHECK(brief(file.block()) ==
          "<list id='foes'><u_int32 id='$version'>1</u_int32><list id='rodent'><u_int8 id='hp'>3</u_int8></list>"
          "<list id='007'><u_int8 id='hp'>5</u_int8></list><list id='12'><u_int8 id='hp'>4</u_int8></list></list>");
    CHECK(file.document.root.find("foes.rodent")->comments.size() == 1);
    CHECK(code_of(file.merge("hp\n1\n")) == ErrorCode::incomplete);
    CHECK(cell_of(file.merge("$key,hp\n$version,1\n")) == "2 A2");
}

} // namespace
} // namespace test::backend_csv_merge
