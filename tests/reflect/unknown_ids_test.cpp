#include "reflect/values.hpp"

#include <map>
#include <set>

namespace test::unknown_ids {
namespace {

struct Old {
    std::string name;
    int gold = 0;
    bool is_knight = false;
};
CAIRN_ALL_FIELDS(Old, name, gold, is_knight);

/// `Marks` chooses the description.
template <int Marks>
struct Hero {
    std::string name;
    std::int64_t coins = -1;
    bool is_knight = false;
};
using Unmarked = Hero<0>;
using Renamed = Hero<1>;
using Replaced = Hero<2>;
using Lenient = Hero<3>;
CAIRN_ALL_FIELDS(Unmarked, name, coins, is_knight);
CAIRN_ALL_FIELDS(Renamed, name, CAIRN_FORMERLY(coins, "money", "gold"), is_knight);
CAIRN_FIELDS(Replaced, CAIRN_RETIRED("luck", "gold"), name, coins, is_knight);
CAIRN_ALL_FIELDS(Lenient, name, coins, is_knight, CAIRN_IGNORE_UNKNOWN);

class Private {
public:
    [[nodiscard]] int coins() const { return coins_; }

private:
    int coins_ = 0;
    CAIRN_FRIEND_FIELDS(Private, CAIRN_FORMERLY(coins_, "gold"), CAIRN_RETIRED("name"), CAIRN_IGNORE_UNKNOWN);
};

struct Keeper {
    int health = 0;
    UnknownRecords rest;
};
CAIRN_ALL_FIELDS(Keeper, CAIRN_FORMERLY(health, "hp"), rest);

enum class Weather : std::uint8_t { clear, rain };
CAIRN_ENUM(Weather, CAIRN_FORMERLY(clear, "sunny", "fair"), rain);

struct Pet {
    std::string name;
};
CAIRN_ALL_FIELDS(Pet, name);

template <class Member>
struct Owner {
    Member first;
    std::shared_ptr<Pet> mine;
    CAIRN_FRIEND_ALL_FIELDS(Owner, first, mine);
};

struct Stock {
    int wood = 0;
};
Status no_change(Node& /*stock*/) { return {}; }
constexpr auto cairn_describe(Tag<Stock> /*type*/) {
    return fields(field("wood", &Stock::wood)).schema<1, no_change>();
}

/// The path of the error if it has this code, and otherwise the whole outcome.
template <class T>
std::string refused_at(const Result<T>& result, ErrorCode code) {
    return code_of(result) == code ? result.error().path().text() : "not so: " + outcome(result);
}

constexpr const char* name = "<string id='name'>Talan</string>";

TEST_CASE("a renamed member is an error whose remedy is a marker") {
    const Old old{"Talan", 900};
    CHECK(refused_at(reread<Unmarked>(old), ErrorCode::unknown_name) == "gold");
    CHECK(outcome(reread<Unmarked>(old)) == Mentions{R"(CAIRN_FORMERLY(coins, "gold"))"});
    CHECK(outcome(reread<Unmarked>(old)) == Mentions{R"(CAIRN_RETIRED("gold"))"});
    CHECK(refused_at(reread<std::vector<Unmarked>>(std::vector(40, old)), ErrorCode::unknown_name) == "[0][0].gold");

    Notices notices;
    const LoadOptions heard{.notices = notices.sink()};
    CHECK(reread<Renamed>(old, heard).value().coins == 900);
    CHECK(reread<std::vector<Renamed>>(std::vector(40, old), heard).value().back().coins == 900);
    CHECK(reread<Replaced>(old, heard).value().coins == -1);
    CHECK(reread<Lenient>(old, heard).value().coins == -1);
    CHECK(reread<Private>(old, heard).value().coins() == 900);
    CHECK(reread<Unmarked>(old, {.notices = notices.sink(), .unknown_ids = UnknownIds::ignore}).value().coins == -1);
    CHECK(reread<Weather>("fair"s, heard).value() == Weather::clear);
    CHECK(notices.all() == "");
}

TEST_CASE("a rename is seen beside other changes") {
    const std::string gold = "<u_int8 id='gold'>9</u_int8>";
    const std::string knight = "<bool id='is_knight'>1</bool>";
    const std::string other = "<string id='title'>Sir</string>";
    const std::array orders{other + name + gold + knight, knight + gold + name, name + other + gold, gold + knight};
    for (const std::string& records : orders)
        CHECK(refused_at(read<Unmarked>(records), ErrorCode::unknown_name) == "gold");
}

struct Caster {
    int mana = 0;
    int coins = 0;
    float speed = 0;
};
CAIRN_ALL_FIELDS(Caster, mana, coins, speed);

TEST_CASE("the remedy for a rename doesn't choose between two missing fields") {
    const std::string refusal = outcome(read<Caster>("<u_int8 id='gold'>9</u_int8><float id='speed'>1</float>"));
    CHECK(refusal == Mentions{R"(missing "mana" (also missing: "coins"))"});
    CHECK(refusal == Mentions{R"(CAIRN_FORMERLY(its_member, "gold"))"});
}

TEST_CASE("a rename is seen where JSON has a number as a string") {
    const Block block = load_bytes(R"({"mana": 1, "coins": 2, "pace": "inf"})").value();
    CHECK(refused_at(decode<Caster>(block.view()), ErrorCode::unknown_name) == "pace");
}

TEST_CASE("an id that is a slip away from a missing field's is an error, whatever its place and type") {
    for (const std::string id : {"cions", "Coins", "coin", "coins ", "koinz"}) {
        const std::string records = "<double id='" + id + "'>5</double>" + name;
        CHECK(outcome(read<Unmarked>(records)) == Mentions{R"(did you mean "coins"?)"});
    }
    CHECK(refused_at(read<Renamed>("<double id='mony'>5</double>"s + name), ErrorCode::unknown_name) == "mony");
}

TEST_CASE("any other unknown id is one notice for each path") {
    const std::string hero =
        "<list>"s + name + "<string id='title'>Sir</string><null id='coin'/><s_int8 id='coins'>5</s_int8></list>";
    Notices notices;
    CHECK(read<std::vector<Unmarked>>("<array>" + repeat(hero, 50) + "</array>", {.notices = notices.sink()})
              .value()[49]
              .coins == 5);
    CHECK(notices.paths(NoticeCode::unknown_id) == "[0][0].title [0][0].coin ");

    notices = {};
    const std::string inner = name + "<string id='title'>Sir</string></list>"s;
    CHECK(read<std::map<std::string, Unmarked>>("<list id='a'>" + inner + "<list id='b'>" + inner,
                                                {.notices = notices.sink()}));
    CHECK(notices.paths(NoticeCode::unknown_id) == "a.title ");

    notices = {};
    CHECK(read<Unmarked>(name + repeat("<s_int32 id='// coins'>1</s_int32>", 2), {.notices = notices.sink()}));
    CHECK(notices.all() == "");
}

TEST_CASE("another struct's file is refused") {
    const std::string world = "<double id='day'>4</double><array id='tiles'/>";
    CHECK(refused_at(read<Unmarked>(world), ErrorCode::wrong_type) == "");
    CHECK(refused_at(read<std::vector<Unmarked>>("<array><list>" + world + "</list></array>"), ErrorCode::wrong_type) ==
          "[0][0]");
    const Owner<int> other{1, {}};
    CHECK(code_of(reread<std::shared_ptr<Unmarked>>(std::make_shared<Owner<int>>(other))) == ErrorCode::wrong_type);
    CHECK(code_of(reread<std::map<std::string, Unmarked>>(std::map{std::pair{"a"s, other}})) == ErrorCode::wrong_type);
    CHECK(code_of(reread<std::map<int, Unmarked>>(std::map{std::pair{1, other}})) == ErrorCode::wrong_type);
    CHECK(read<Unmarked>("").value().coins == -1);
    CHECK(read<Replaced>("<null id='luck'/>").value().coins == -1);
    CHECK(read<Lenient>(world).value().coins == -1);
    CHECK(read<Owner<Unmarked>>("<list id='first'>" + world + "</list>", {.notices = ignore_notices}));
}

TEST_CASE("a repeated id is an error") {
    CHECK(refused_at(read<Lenient>(repeat(name, 2)), ErrorCode::ambiguous) == "name#1");
    CHECK(refused_at(read<Pet>(name + repeat("<null id='frame'/>", 2)), ErrorCode::ambiguous) == "frame#1");
    for (const std::string first : {"0", "1"}) {
        const std::string versions = "<u_int32 id='$version'>" + first + "</u_int32><u_int32 id='$version'>1</u_int32>";
        CHECK(refused_at(read<Stock>(versions), ErrorCode::ambiguous) == "$version#1");
    }
    const std::string value = "<s_int32 id='$value'>1</s_int32>";
    CHECK(refused_at(read<std::variant<int, bool>>("<string id='$type'>s_int32</string>" + value + value),
                     ErrorCode::ambiguous) == "$value#1");
}

TEST_CASE("a field under two ids loads only if they agree, and is saved once") {
    CHECK(refused_at(read<Keeper>("<s_int32 id='hp'>3</s_int32><s_int32 id='health'>20</s_int32>"),
                     ErrorCode::ambiguous) == "hp");
    CHECK(stored(read<Keeper>("<s_int32 id='hp'>3</s_int32><s_int32 id='health'>3</s_int32>").value()) ==
          "<s_int32 id='health'>3</s_int32>");
}

TEST_CASE("a $base outside a Content is an error") {
    const std::string base = "<string id='$base'>sword</string>";
    CHECK(refused_at(read<Pet>(base), ErrorCode::incomplete) == "$base");
    CHECK(refused_at(read<Lenient>(name + base), ErrorCode::incomplete) == "$base");
    CHECK(refused_at(read<Stock>("<u_int32 id='$version'>0</u_int32>" + base), ErrorCode::incomplete) == "$base");
}

TEST_CASE("a struct is no map and no pair") {
    using Counts = std::map<std::string, int>;
    CHECK(code_of(reread<Counts>(Stock{7})) == ErrorCode::wrong_type);
    CHECK(code_of(read<std::map<std::string, std::string>>("<string id='$type'>Pet</string>"s + name)) ==
          ErrorCode::wrong_type);
    CHECK(code_of(read<std::pair<int, int>>("<s_int32 id='y'>9</s_int32><s_int32 id='x'>1</s_int32>")) ==
          ErrorCode::wrong_type);
    CHECK(code_of(read<std::vector<int>>("<s_int32 id='p2'>9</s_int32><s_int32 id='p1'>1</s_int32>")) ==
          ErrorCode::wrong_type);
    CHECK(read<std::vector<int>>("<s_int32 id='p1'>9</s_int32><s_int32 id='p2'>1</s_int32>").value() ==
          std::vector{9, 1});

    for (const char* key : {"$version", "$type", "$base", "//"}) {
        const Counts counts{{key, 1}, {"wood", 7}};
        CHECK(stored(counts).starts_with("<array>"));
    }
    // As release 1.1.0 saved such a map.
    const Block old = build([](Writer& out) { out.put("$version", 1); });
    CHECK(decode<Counts>(old.view()).value() == Counts{{"$version", 1}});
}

TEST_CASE("two former names of one key lose no entry of a map") {
    const std::vector<std::string> names{"sunny", "fair"};
    CHECK(reread<std::set<Weather>>(names, {.notices = ignore_notices}).value().size() == 1);
    const std::string entry = "<s_int32 id='value'>1</s_int32></list>";
    const std::string entries = "<array><list><string id='key'>sunny</string>" + entry +
                                "<list><string id='key'>fair</string>" + entry + "</array>";
    CHECK(refused_at(read<std::map<Weather, int>>(entries), ErrorCode::ambiguous) == "[0][1]");
}

TEST_CASE("a pointer never leads to another object than it did") {
    const auto pet = std::make_shared<Pet>(Pet{"Rex"});
    CHECK(refused_at(reread<Owner<std::shared_ptr<Pet>>>(Owner<std::uint32_t>{0, pet}), ErrorCode::wrong_type) ==
          "first");
    const Owner<Owner<int>> nested{{1, pet}, pet};
    CHECK(refused_at(reread<Owner<Block>>(nested), ErrorCode::wrong_type) == "first");

    const Block whole = encode(nested).value();
    const Block cut_out(whole.view().get<View>("first").value());
    CHECK(refused_at(encode(Owner<Block>{cut_out, pet}), ErrorCode::wrong_type) == "first");
    CHECK(reread<Owner<Block>>(Owner<Block>{whole, pet}).value().first == whole);
}

} // namespace
} // namespace test::unknown_ids
