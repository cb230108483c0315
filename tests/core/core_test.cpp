#include "support/check.hpp"

#include <cairn/detail/type_key.hpp>
#include <cairn/endian.hpp>

#include <array>
#include <map>

namespace test::core_test {
namespace {

template <class T>
concept Lends = requires(T&& result) { std::forward<T>(result).operator->(); };
template <class T>
concept HasView = requires(T&& block) { std::forward<T>(block).view(); };

static_assert(Lends<Result<Block>&> && !Lends<Result<Block>> && !Lends<const Result<Block>>);
static_assert(HasView<Block&> && !HasView<Block> && !HasView<Writer>);

static_assert(!std::is_reference_v<decltype(load("").error())>);
static_assert(!std::is_reference_v<decltype(Status().error())>);

TEST_CASE("a status transforms as a result does") {
    CHECK(Status().transform([] { return 4; }).value() == 4);
    CHECK(Status().transform([] {}));
    CHECK(code_of(Status(Error(ErrorCode::io, "no disk")).transform([] { return 4; })) == ErrorCode::io);
}

TEST_CASE("a source keeps a temporary vector alive") {
    MemorySource source(std::vector<std::byte>(100, std::byte{7}));
    std::array<std::byte, 100> read{};
    CHECK((source.read(read).value() == 100 && read.back() == std::byte{7}));
}

TEST_CASE("a result chains like std::expected") {
    const Result<int> four = 4;
    const Result<int> failed = Error(ErrorCode::io, "no disk");
    CHECK(four.transform([](int n) { return n * 2; }).value() == 8);
    CHECK(outcome(four.and_then([&](int) { return Result<int>(failed); })) == "no disk");
    CHECK(failed.value_or(7) == 7);
    CHECK(failed.or_else([](const Error&) { return 1; }).value() == 1);
    CHECK(outcome(failed.transform_error([](const Error& error) { return error.with_file("f"); })) == "f: no disk");
}

TEST_CASE("a message gives file, place, path and cause on one safe line") {
    const Error error = Error(ErrorCode::damaged, "bad\n\x1B[2J\xFF").with_path({{{"party"}, {"", 1}, {"name"}}});
    CHECK(error.with_file("a.xml").with_line(3).message() == R"(a.xml:3: party[1].name: bad\x0A\x1B[2J\xFF)");
    CHECK(error.with_file("a.data").with_offset(9).message() == Mentions{"a.data: byte 9: party[1].name"});
    CHECK(printable("Žofie \xC2\x9B") == R"(Žofie \xC2\x9B)");
}

TEST_CASE("paths read back as they are printed") {
    const RecordPath path{{{"gfx/a.png", 2}, {"", 0}, {"plain"}, {"q\"\\\x1C"}, {"日本"}}};
    CHECK(path.text() == R"("gfx/a.png"#2[0].plain."q\"\\\x1C".日本)");
    CHECK(RecordPath::parse(path.text()).value() == path);
    CHECK(RecordPath::parse("gfx/a").value() == RecordPath{{{"gfx/a"}}});
    CHECK(RecordPath::parse(".").value().steps.empty());
    for (const char* bad : {"a..b", "a[", "a[x]", "a[1", "a[1]b", "a#", "\"open", "\"\"", "a.", R"("\q")", "[-1]"}) {
        CHECK(outcome(RecordPath::parse(bad)) == Mentions{"is not a record path: wanted"});
    }
}

TEST_CASE("little-endian values have the same bytes on every host") {
    std::array<std::byte, 9> bytes{};
    store_little(&bytes[1], std::uint64_t{0x0807060504030201});
    CHECK(text_of(bytes) == "\0\1\2\3\4\5\6\7\10"sv);
    CHECK(load_little<std::uint16_t>(&bytes[1]) == 0x0201);
    store_little(bytes.data(), 1.0F);
    CHECK(text_of(bytes).substr(0, 4) == "\0\0\x80\x3F"sv);
}

/// As GCC, Clang and MSVC give them.
struct Spellings {
    std::string gcc;
    std::string clang;
    std::string msvc;

    [[nodiscard]] std::array<std::string, 3> signatures() const {
        return {"constexpr const char* cairn::detail::signature_with() [with T = " + gcc + ']',
                "const char *cairn::detail::signature_with() [T = " + clang + ']',
                "const char *__cdecl cairn::detail::signature_with<" + msvc + ">(void)"};
    }
};

TEST_CASE("a type has one name, whichever compiler spells it") {
    const std::map<std::string, Spellings> whole{
        {"game::Hero", {"game::Hero", "game::Hero", "struct game::Hero"}},
        {"Hero", {"Hero", "Hero", "class Hero"}},
        {"Mood", {"Mood", "Mood", "enum Mood"}},
        {"Bits", {"Bits", "Bits", "union Bits"}},
        {"classic::Pool<int>", {"classic::Pool<int>", "classic::Pool<int>", "class classic::Pool<int> "}},
    };
    for (const auto& [name, spellings] : whole) {
        for (const std::string& signature : spellings.signatures()) CHECK(detail::type_in_signature(signature) == name);
    }

    const std::vector<std::pair<std::string, Spellings>> shortened{
        {"Hero", {"const Hero", "const Hero", "const struct Hero"}},
        {"Hero", {"const game::Hero", "const game::Hero", "struct game::Hero const "}},
        {"Hero", {"{anonymous}::Hero", "(anonymous namespace)::Hero", "struct `anonymous-namespace'::Hero"}},
        {"Hero", {"play<int>(std::vector<int>)::Hero", "Hero", "struct play::Hero"}},
        {"Node", {"Tree<game::Hero>::Node", "Tree<game::Hero>::Node", "struct Tree<struct game::Hero>::Node"}},
        {"Grid", {"Grid<int [2], ';'>", "Grid<int[2], ';'>", "struct Grid<int [2],59>"}},
        {"vector",
         {"std::vector<a::B>", "std::vector<a::B>",
          "class std::vector<struct a::B,class std::allocator<struct a::B> > "}},
    };
    for (const auto& [name, spellings] : shortened) {
        for (const std::string& signature : spellings.signatures())
            CHECK(detail::short_type_name(detail::type_in_signature(signature)) == name);
    }
    for (const std::string& signature : shortened.at(2).second.signatures())
        CHECK(detail::is_private_type(detail::type_in_signature(signature)));
    for (const std::string& signature : shortened.back().second.signatures())
        CHECK(detail::type_in_signature(signature).starts_with("std::vector<"));
    CHECK(detail::name_of_type<Block>() == "cairn::Block");
    CHECK(detail::short_type_name(detail::name_of_type<const Spellings>()) == "Spellings");
}

} // namespace
} // namespace test::core_test
