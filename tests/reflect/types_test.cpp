#include "reflect/values.hpp"

#include <deque>
#include <filesystem>
#include <forward_list>
#include <list>
#include <set>
#include <unordered_map>
#include <unordered_set>

namespace vendor {
struct Point {
    int x = 0;
    bool operator==(const Point&) const = default;
};

/// Like a vector in its members only, with a fixed capacity.
class Few {
public:
    [[nodiscard]] const int* begin() const { return items_.data(); }
    [[nodiscard]] const int* end() const { return items_.data() + size_; }
    static std::size_t max_size() { return 2; }
    void clear() { size_ = 0; }
    void push_back(int item) { items_.at(size_++) = item; }

private:
    std::array<int, 2> items_{};
    std::size_t size_ = 0;
};
} // namespace vendor
CAIRN_FIELDS(vendor::Point, x);

namespace test::reflect_types {
namespace {

struct Nothing {
    bool operator==(const Nothing&) const = default;
};
CAIRN_FIELDS(Nothing);

enum class Numbered : std::uint8_t { first, second };
CAIRN_ENUM_NUMBERS(Numbered);
enum class Named { red, green };
CAIRN_ENUM(Named, red, green);

template <class T>
class Box {
public:
    Box() = default;
    explicit Box(T content) : content_(content) {}

private:
    T content_{};
    CAIRN_FRIEND_FIELDS(Box, content_);
};

struct Labelled : vendor::Point {
    std::string label;
};
constexpr auto cairn_describe(Tag<Labelled> /*tag*/) {
    return fields(field("text", &Labelled::label)).inherits<vendor::Point>();
}

struct Tree {
    std::vector<Tree> children;
};
CAIRN_FIELDS(Tree, children);

struct Grid {
    std::uint8_t cells[2][2];
};
CAIRN_FIELDS(Grid, cells);

TEST_CASE("structs of every kind are described") {
    CHECK(stored(vendor::Point{3}) == "<s_int32 id='x'>3</s_int32>");
    CHECK(stored(std::vector<Nothing>(1)) == "<array><list/></array>");
    CHECK(stored(Box(Box('c'))) == "<char id='content_'>c</char>");
    CHECK(stored(Box<Box<char>>(Box('c'))) == "<list id='content_'><char id='content_'>c</char></list>");
    CHECK(stored(Labelled{{1}, "a"}) == "<s_int32 id='x'>1</s_int32><string id='text'>a</string>");
    CHECK(stored(Tree{{Tree{}}}) == "<array id='children'><list><array id='children'/></list></array>");
    CHECK(stored(Grid{{{1, 2}, {3, 4}}}) ==
          "<array id='cells'><array of='u_int8'>1 2</array><array of='u_int8'>3 4</array></array>");
}

TEST_CASE("simple values are the root's one anonymous record") {
    CHECK(stored(5L) == "<s_int64>5</s_int64>");
    CHECK(stored(u8"é"s) == "<string>é</string>");
    CHECK(stored(Numbered::second) == "<u_int8>1</u_int8>");
    CHECK(stored(Named::green) == "<string>green</string>");
    CHECK(stored(std::vector{Named::red, Named{9}}) == "[0][1]: the enum's value 9 has no declared name");
    CHECK(stored(std::vector{std::byte{1}}) == "<blob>01</blob>");
    CHECK(stored(std::array{std::byte{1}}) == "<blob>01</blob>");
    CHECK(stored(std::bitset<3>(4)) == "<array of='bool'>0 0 1</array>");
    CHECK(stored(std::filesystem::path(u8"maps/é.xml")) == "<string>maps/é.xml</string>");
}

TEST_CASE("optionals, tuples and variants") {
    CHECK(stored(std::optional<int>()) == "<null/>");
    CHECK(stored(std::optional(vendor::Point{2})) == "<s_int32 id='x'>2</s_int32>");
    CHECK(stored(std::optional(std::tuple(1))) == "<s_int32>1</s_int32>");
    CHECK(stored(std::pair(true, "a"s)) == "<bool>1</bool><string>a</string>");
    CHECK(outcome(reread<std::tuple<int, int, int>>(std::pair(1, 2))) == "wanted a list of 3 records, found 2");

    using Choice = std::variant<std::monostate, int, vendor::Point>;
    CHECK(stored(Choice()) == "<string id='$type'>null</string><null id='$value'/>");
    CHECK(stored(Choice(vendor::Point{1})) == "<string id='$type'>Point</string><s_int32 id='x'>1</s_int32>");
    CHECK(std::get<0>(reread<std::variant<std::int64_t, float>>(Choice(7)).value()) == 7);
    CHECK(outcome(reread<std::variant<std::string, float>>(Choice(7))) == Mentions{"unknown type \"s_int32\"; check"});
}

TEST_CASE("every sequence and set is the same array") {
    const std::string two = "<array of='s_int32'>1 2</array>";
    CHECK(stored(std::vector{1, 2}) == two);
    CHECK(stored(std::deque{1, 2}) == two);
    CHECK(stored(std::list{1, 2}) == two);
    CHECK(stored(std::forward_list{1, 2}) == two);
    CHECK(stored(std::set{2, 1}) == two);
    CHECK(stored(std::unordered_multiset{2, 1}) == two);
    CHECK(stored(read<vendor::Few>(two).value()) == two);
    CHECK(stored(std::vector{true, false}) == "<array of='bool'>1 0</array>");
    CHECK(outcome(reread<vendor::Few>(std::vector{1, 2, 3})) == "[0]: 3 elements do not fit in 2");
    CHECK(outcome(reread<std::array<int, 1>>(std::vector{1, 2})) == "[0]: 2 elements do not fit in 1");
    CHECK(outcome(reread<std::set<int>>(std::vector{1, 1})) == "[0][1]: this key occurs twice; keep one");
    CHECK(read<Tree>("<list id='children'><list id='child'/><list id='child'/></list>").value().children.size() == 2);
}

TEST_CASE("maps use their keys as ids where they can") {
    CHECK(stored(std::map<std::string, bool>{{"a", true}}) == "<bool id='a'>1</bool>");
    CHECK(stored(std::map<std::string, bool>{}).empty());
    CHECK(stored(std::multimap<std::string, bool>{{"a", true}, {"a", false}}) ==
          "<bool id='a'>1</bool><bool id='a'>0</bool>");
    CHECK(stored(std::map<char, bool>{{'k', true}}) ==
          "<array><list><char id='key'>k</char><bool id='value'>1</bool></list></array>");
    for (const std::string& key : {""s, "a\0"s, "$shared"s})
        CHECK(stored(std::map<std::string, bool>{{key, true}}) == Mentions{"id='key'"});
    CHECK(outcome(read<std::map<std::string, bool>>("<bool id='a'>1</bool><bool id='a'>0</bool>")) ==
          "input: a: this key occurs twice; keep one");
}

TEST_CASE("a hash map gives the same bytes however it was filled") {
    const auto check = []<class Map>(Map forward, auto key_of) {
        Map backward;
        backward.reserve(1000);
        for (int i = 0; i < 50; ++i) {
            forward.emplace(key_of(i), i);
            backward.emplace(key_of(49 - i), 49 - i);
        }
        CHECK(stored(forward) == Mentions{">49<"});
        CHECK(stored(forward) == stored(backward));
    };
    check(std::unordered_map<std::string, int>(), [](int i) { return std::to_string(i); });
    check(std::unordered_multimap<double, int>(), [](int i) { return i % 7; });
}

TEST_CASE("time is stored in nanoseconds or seconds, never in the host's ticks") {
    using namespace std::chrono;
    CHECK(stored(milliseconds(-3)) == "<s_int64>-3000000</s_int64>");
    CHECK(stored(duration<float, std::milli>(500)) == "<double>0.5</double>");
    CHECK(stored(duration<int, std::ratio<1, 60>>(1)) == "<s_int64>16666667</s_int64>");
    CHECK(stored(std::vector{system_clock::time_point(seconds(2))}) == "<array of='s_int64'>2000000000</array>");
    CHECK(outcome(reread<seconds>(1500ms)) == Mentions{"no whole number"});
    CHECK(reread<microseconds>(1999ns).value().count() == 2);
    CHECK(reread<milliseconds>(duration<double>(1.5)).value().count() == 1500);
}

TEST_CASE("fields and enumerators can be inspected") {
    Labelled value{{4}, "four"};
    std::string ids;
    for_each_field(value, [&](std::string_view id, auto& member) {
        ids += id;
        member = {};
    });
    CHECK(ids == "xtext");
    CHECK(value.label.empty());
    static_assert(enum_name(Named::green) == "green" && enum_from_name<Named>("red") == Named::red);
    static_assert(enumerators_of<Named>().size() == 2 && !enum_from_name<Named>("blue"));
}

TEST_CASE("a string literal is a string, with options too, and an array of char takes one") {
    const char unterminated[2] = {'h', 'i'};
    const Block block = build([&](Writer& out) {
        out.put("a", "hi", SaveOptions());
        out.put("b", unterminated);
        out.put("c", static_cast<const char*>(nullptr));
    });
    CHECK(brief(block) == "<string id='a'>hi</string><string id='b'>hi</string><string id='c'></string>");
    CHECK(block.view().get<std::string_view>("a", LoadOptions()).value() == "hi");
    CHECK(code_of(encode("h\0i")) == ErrorCode::ambiguous);
    CHECK(reread<std::vector<char>>("hi\0").value().size() == 4);
    CHECK(reread<std::string>("hi").value() == "hi");
    CHECK(reread<std::array<char, 3>>("hi").value() == std::array{'h', 'i', '\0'});
    CHECK(reread<std::array<char, 4>>(std::vector{'h', '\0', 'i'}).value() == std::array{'h', '\0', 'i', '\0'});
    CHECK(code_of(reread<std::array<char, 2>>("hi")) == ErrorCode::out_of_range);
}

} // namespace
} // namespace test::reflect_types
