#include "support/check.hpp"
#include "support/gzip.hpp"

#include <cairn/salvage.hpp>
#include <cairn/save.hpp>

#include <random>

// What a failed load calls a file, when it suggests a salvage, and what a salvage must not let through.
namespace test::advice {
namespace {

bool suggests_salvage(std::string_view file) { return outcome(load_bytes(file)).find("salvage") != std::string::npos; }

Result<Salvaged> salvage_text(std::string_view file) {
    MemorySource source(bytes_of(file));
    return salvage(source);
}

struct Purse {
    int money = 0;
    std::vector<std::uint32_t> history;
    int last = 0;
};
Status gold_to_copper(Node& purse) { return purse.set("last", purse.get<int>("last").value_or(0) * 100); }
constexpr auto cairn_describe(Tag<Purse> /*type*/) {
    return fields(field("money", &Purse::money), field("history", &Purse::history), field("last", &Purse::last))
        .schema<1, gold_to_copper>();
}

struct Plain {
    int last = 0;
};
CAIRN_ALL_FIELDS(Plain, last, CAIRN_IGNORE_UNKNOWN);

/// A binary file of several members.
std::string large_purse() {
    Purse purse{1, std::vector<std::uint32_t>(200'000), 250};
    std::ranges::generate(purse.history,
                          [random = std::mt19937()]() mutable { return static_cast<std::uint32_t>(random()); });
    return save_bytes(encode(purse).value()).value();
}

TEST_CASE("a healthy file of another format is not called damaged") {
    for (const std::string& file : {"name: Ann\nkills: 3\n"s, "Level=3\nLives=2\n"s, "\x89PNG\r\n\x1A\n\0\0\0\rIHDR"s,
                                    "<svg/>"s, "<Configuration/>"s, gzip("name: Ann\n")}) {
        CAPTURE(file);
        CHECK(code_of(load_bytes(file)) == ErrorCode::other_format);
        CHECK(code_of(salvage_text(file)) == ErrorCode::other_format);
        CHECK(!suggests_salvage(file));
    }
    CHECK(code_of(load_bytes(std::string(100, '\0'))) == ErrorCode::damaged);
}

TEST_CASE("a salvage of a binary file is suggested just where it helps") {
    const std::string small = save_bytes(encode(Purse{}).value()).value();
    for (const std::string& whole : {small, large_purse()}) {
        for (const std::size_t position : {std::size_t{0}, std::size_t{30}, whole.size() / 2}) {
            std::string file = whole;
            file[position] = static_cast<char>(file[position] ^ 0x10);
            CAPTURE(position);
            CHECK(code_of(load_bytes(file)) == ErrorCode::damaged);
            CHECK(suggests_salvage(file) == salvage_text(file).has_value());
        }
        const std::string cut = whole.substr(0, whole.size() / 2);
        CHECK(suggests_salvage(cut) == (whole != small));
    }
}

TEST_CASE("a salvage of XML is suggested for damage, and never for a typo") {
    const std::string start = "<Data><string id='name'>Tom</string>";
    for (const std::string typo : {"<u_int32 id='gold'>1,000</u_int32>", "<u_int8 id='gold'>300</u_int8>", "<strng/>",
                                   "a & b", "<list id='bag'>", "<!-- open", "<null id='a/>"})
        CHECK(!suggests_salvage(start + typo + "</Data>\n"));
    CHECK(suggests_salvage(start + "<u_int32 id='go"));
    CHECK(suggests_salvage(start + std::string(100, '\0') + "</Data>"));
    CHECK(!suggests_salvage("<Data><string id='na"));
}

TEST_CASE("a struct that may have lost its $version in a salvage is not migrated again") {
    const std::string last = "<s_int32 id='last'>250</s_int32>";
    const std::string lost = "<u_int32 id='$version'>?</u_int32>";
    std::string binary = large_purse();
    binary[30] = static_cast<char>(binary[30] ^ 0x10);
    const std::array files{"<Data>" + lost + last + "</Data>", "<Data>" + last + lost + "</Data>",
                           "<Data>junk" + last + "</Data>", binary};
    for (const std::string& file : files) {
        const std::string rescued = save_bytes(salvage_text(file).value().block).value();
        const Block block = load_bytes(rescued).value();
        const Result<Purse> purse = decode<Purse>(block.view());
        REQUIRE(code_of(purse) == ErrorCode::incomplete);
        CHECK(purse.error().path().text() == "$version");
        CHECK(decode<Plain>(block.view()).value().last == 250);
        CHECK(decode<Purse>(block.view(), {.missing_version = MissingVersion::current}).value().last == 250);
    }
}

TEST_CASE("a salvage of cut XML ends where the indentation shows a lost tag") {
    const std::string day = "<Data>\n  <s_int32 id='day'>1</s_int32>\n";
    const std::string keys = "    <s_int32 id='keys'>1</s_int32>\n";
    const std::string rest = "  <s_int32 id='gold'>900</s_int32>\n  <s_int32 id='cut'>9";
    CHECK(brief(salvage_text(day + "  <list id='chest'>\n" + keys + rest).value().block) ==
          "<s_int32 id='day'>1</s_int32><list id='chest'><s_int32 id='keys'>1</s_int32></list>");
    CHECK(brief(salvage_text(day + keys + rest).value().block) == "<s_int32 id='day'>1</s_int32>");
    // Where the end tags are all there, indentation means nothing.
    CHECK(salvage_text(day + keys + rest + "?</s_int32></Data>").value().losses.size() == 1);
}

} // namespace
} // namespace test::advice
