#include "backend/tables.hpp"

#include <cairn/document.hpp>

namespace test::backend_csv_merge {
namespace {

using namespace tables;

struct Sheet {
    explicit Sheet(std::string_view file) {
        MemorySource source(bytes_of(file));
        document = load_document(source).value();
    }
    explicit Sheet(const Catalogue& catalogue) : Sheet(to_xml(encode(catalogue).value())) {}

    Status merge(std::string_view table, const Schema* schema = nullptr, std::string_view key = {}) {
        MemorySource source(bytes_of(table), "a.csv");
        return merge_csv(document.root, document.form, source, key, {.schema = schema, .notices = notices.sink()});
    }
    [[nodiscard]] Block block() const { return document.root.to_block().value(); }

    Document document;
    Notices notices;
};

Catalogue two_items() { return {{{"axe", 5, Rarity::very_rare, Size{0.1F, 2}, {"a", "b"}, Size{1, 2}}, {"bow", 6}}}; }

TEST_CASE("a table that wasn't edited changes nothing") {
    for (const Schema* schema : {&catalogue_schema(), static_cast<const Schema*>(nullptr)}) {
        Sheet sheet(two_items());
        const Node before = sheet.document.root;
        REQUIRE(sheet.merge(table_of(sheet.block(), {.schema = schema}), schema));
        CHECK(sheet.document.root == before);
        CHECK(sheet.notices.all().empty());
    }
}

TEST_CASE("rows change their elements, and keep comments, types and all else") {
    Sheet sheet("<Data><u_int8 id='tax'>5</u_int8><array id='items'><!--first--><list><u_int8 id='id'>1</u_int8>"
                "<u_int16 id='max_hp'>5</u_int16><!--beside--><string id='note'>n</string></list>"
                "<list><u_int8 id='id'>2</u_int8></list></array></Data>");
    REQUIRE(sheet.merge("Max HP;ID\n7;3\n6;1,0\n"));
    CHECK(
        brief(sheet.block()) ==
        "<u_int8 id='tax'>5</u_int8><array id='items'><list><u_int8 id='id'>1</u_int8><u_int16 id='max_hp'>6</u_int16>"
        "<string id='note'>n</string></list><list><u_int8 id='id'>2</u_int8></list>"
        "<list><u_int16 id='max_hp'>7</u_int16><u_int8 id='id'>3</u_int8></list></array>");
    CHECK(sheet.document.root.find("items[0]")->comments.size() == 1);
    CHECK(sheet.document.root.find("items[0].max_hp")->comments.size() == 1);
    CHECK(sheet.notices.paths(NoticeCode::unmatched) == ". . ");
}

TEST_CASE("a key in another case, and a value that an empty cell removes, are notices") {
    Sheet sheet(
        "<Data><array id='items'><list><string id='name'>axe</string><u_int8 id='hp'>5</u_int8></list></array></Data>");
    REQUIRE(sheet.merge("name,hp\naxe,\nAxe,1\n"));
    CHECK(sheet.notices.all() == Mentions{R"(cell B2: is empty, so the value "5" is removed)"});
    CHECK(sheet.notices.all() == Mentions{R"(cell A3: "Axe" is added; did you mean "axe"?)"});
}

TEST_CASE("emptied cells clear optionals and elements, and a row may change its variant") {
    Sheet sheet(two_items());
    REQUIRE(outcome(sheet.merge("name,size.x,size.y,tags[0],tags[1],effect.$type,effect.x,effect.y,effect.$value\n"
                                "axe,,,a,,s_int8,,,4\nbow,3,4,c,,Size,5,6,\n",
                                &catalogue_schema())) == "ok");
    const Catalogue wanted{{{"axe", 5, Rarity::very_rare, {}, {"a"}, std::int8_t{4}},
                            {"bow", 6, Rarity::common, Size{3, 4}, {"c"}, Size{5, 6}}}};
    CHECK(brief(sheet.block()) == brief(encode(wanted).value()));
}

TEST_CASE("a merge that fails changes nothing") {
    Sheet sheet(two_items());
    const Node before = sheet.document.root;
    CHECK(cell_of(sheet.merge("name,max_hp\naxe,9\nbow,2.5\n")) == "3 B3");
    CHECK(cell_of(sheet.merge("name,max_hp\naxe,9\naxe,8\n")) == "3 A3");
    CHECK(cell_of(sheet.merge("name,max_hp\naxe,9\n,8\n")) == "3 A3");
    CHECK(cell_of(sheet.merge("name,max_hp\naxe ,9\n")) == "2 A2");
    CHECK(cell_of(sheet.merge("name,tags[0],tags[1]\naxe,,b\n")) == "2 B2");
    CHECK(code_of(sheet.merge("max_hp,rarity\n9,common\n")) == ErrorCode::not_found);
    CHECK(sheet.document.root == before);
}

TEST_CASE("in JSON a whole number may become a fraction") {
    Sheet sheet("<Data><array><list><string id='code'>a</string><s_int32 id='n'>1</s_int32></list></array></Data>");
    sheet.document.form = Form::json;
    REQUIRE(sheet.merge("code,n\na,2.5\n", nullptr, "code"));
    CHECK(brief(sheet.block()) == Mentions{"<double id='n'>2.5<"});
}

TEST_CASE("without a schema, a cell can't change a value's shape, and a new row is like the others") {
    Sheet sheet(two_items());
    CHECK(cell_of(sheet.merge("name,tags\naxe,\"a, b\"\n")) == "2 B2");
    CHECK(cell_of(sheet.merge("name,tags\nnew,a\n")) == "2 B2");
    CHECK(cell_of(sheet.merge("name,max_hp.x\naxe,1\n")) == "2 B2");
    REQUIRE(sheet.merge("name,size.x,size.y,tags[0]\naxe,,,a\nnew,,,\n"));
    CHECK(sheet.document.root.find("items[0].size")->type() == Type::null);
    CHECK(brief(sheet.block()) ==
          Mentions{"<list><string id='name'>new</string><null id='size'/><array id='tags'/></list>"});

    Sheet versioned(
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
    Sheet sheet(
        "<Data><array><list><string id='name'>a</string><u_int8 id='cost'>1</u_int8><double id='wait'>1.5</double>"
        "<null id='an old mistake'/></list></array></Data>");
    CHECK(cell_of(sheet.merge("name,worth\nb,10\n", &schema)) == "2 B2");
    CHECK(cell_of(sheet.merge("name,wait\nb,2\n", &schema)) == "2 B2");
    REQUIRE(sheet.merge("name,worth,wait\na,2,2\n", &schema));
    CHECK(brief(sheet.block()) == Mentions{"<u_int8 id='cost'>2</u_int8><double id='wait'>2</double><null"});

    Sheet items(two_items());
    CHECK(cell_of(items.merge("name,effect.$type\naxe,S_INT8\n", &catalogue_schema())) == "2 B2");
}

TEST_CASE("line ends in text survive a merge, and so do the comments of a value that is emptied") {
    Sheet sheet("<Data><array><list><string id='id'>a</string><string id='t'>x&#xD;\ny</string><u_int8 "
                "id='n'>1</u_int8><!--why-->"
                "</list></array></Data>");
    REQUIRE(sheet.merge("id,t,n\na,\"x\r\ny\",\n"));
    CHECK(sheet.document.root.get<std::string>("[0][0].t").value() == "x\r\ny");
    CHECK(sheet.document.root.find("[0][0]")->children.size() == 2);
    CHECK(sheet.document.root.find("[0][0]")->comments.size() == 1);
}

} // namespace
} // namespace test::backend_csv_merge
