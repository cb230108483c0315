#include "support/files.hpp"
#include "support/random_document.hpp"

#include <cairn/frame.hpp>

#include <bit>
#include <clocale>
#include <locale>
#include <map>

namespace test::backend_round_trip {
namespace {

std::string frame_bytes(const Block& block) {
    MemorySink sink;
    write_frame(block.view(), sink).value();
    return std::string(text_of(sink.bytes));
}

TEST_CASE("valid vectors convert byte for byte in both directions") {
    int pairs = 0;
    for (const std::string& name : names_in(source_file("vectors/valid"))) {
        if (!name.ends_with(".xml")) continue;
        CAPTURE(name);
        const std::string xml = read_file(source_file("vectors/valid/" + name));
        const std::string frame = read_file(source_file("vectors/valid/" + name.substr(0, name.size() - 3) + "frame"));
        const Block block = load_bytes(frame).value();
        CHECK(save_bytes(block, {.form = Form::xml, .checksum = true}).value() == xml);
        CHECK(load_bytes(xml, {.strict = true}).value() == block);
        CHECK((frame_bytes(block) == frame) != name.starts_with("classic"));
        ++pairs;
    }
    CHECK(pairs == 8);
}

TEST_CASE("invalid vectors are refused, each with its own cause") {
    const std::map<std::string, std::string> causes{
        {"a-configuration.xml", ":1: is a configuration"},
        {"array-count-too-large.frame", "count of 4294967295 is too large"},
        {"array-of-no-fields.frame", "has no fields"},
        {"array-of-the-wrong-kind.frame", "array is of the wrong kind"},
        {"bool-is-2.frame", "a bool is 2"},
        {"child-larger-than-parent.frame", "left in its parent"},
        {"conflict-markers.xml", ":2: holds conflict markers"},
        {"cut-short.data", "is cut short"},
        {"decimal-comma.xml", ":2: speed: wanted float, found \"1,5\"; write a point, not a decimal comma"},
        {"depth-129-in-a-column.frame", "depth is past the limit of 128"},
        {"depth-129.frame", "depth is past the limit of 128"},
        {"dictionary-code-too-large.frame", "don't name its 2 values"},
        {"empty.xml", "is empty"},
        {"entity.xml", "the entity \"e\" is refused"},
        {"later-kind.frame", "a later version"},
        {"later-version.xml", "a later version"},
        {"length-past-end.frame", "is past the end"},
        {"negative-unsigned.xml", ":2: gold: -1 does not fit u_int32: negative"},
        {"odd-hex.xml", ":2: icon: an odd number of hex digits"},
        {"other-gzip.data", "neither XML nor JSON"},
        {"out-of-range.xml", ":2: level: 300 does not fit u_int8: out of range"},
        {"stray-text.xml", ":2: bag: stray text"},
        {"string-without-nul.frame", "without its closing NUL"},
        {"trailing-bytes.frame", "trailing bytes"},
        {"undeclared-latin-1.xml", "aren't in its encoding"},
        {"union-count-differs.frame", "doesn't count the 8 codes"},
        {"union-in-a-union.frame", "is itself a union"},
        {"unknown-attribute.xml", "unknown attribute \"name\""},
        {"unknown-element.xml", ":2: level: unknown element \"uint8\""},
        {"wrong-checksum.frame", "wrong checksum"},
        {"wrong-scalar-size.frame", "wrong size"},
    };
    CHECK(names_in(source_file("vectors/invalid")).size() == causes.size());
    for (const auto& cause : causes) {
        const std::string message = outcome(load(source_file("vectors/invalid/" + cause.first)));
        CHECK(message == Mentions{cause.first + ':'});
        CHECK(message == Mentions{cause.second});
    }
}

TEST_CASE("random documents have the prescribed bytes, and keep them through binary and XML") {
    std::set<int> kinds;
    for (std::uint32_t seed = 0; seed < 600; ++seed) {
        CAPTURE(seed);
        Dice dice(seed);
        const Model model = Model::random(dice);
        const Block block = model.written();
        CHECK((text_of(block.view().bytes()) == model.stream(kinds)));
        const Block from_binary = load_bytes(save_bytes(block).value()).value();
        CHECK(save_bytes(load_bytes(to_xml(from_binary)).value()).value() == save_bytes(block).value());
    }
    CHECK(kinds == std::set{0, 1, 2, 3, 4, 5, 6, 7, 8, 11, 12, 13, 14, 15, 16, 18, 253, 254, 255});
}

TEST_CASE("random documents in format 1 hold the same data, and are saved as new ones are") {
    for (std::uint32_t seed = 0; seed < 300; ++seed) {
        CAPTURE(seed);
        Dice dice(seed);
        const Model model = Model::random(dice);
        std::set<int> kinds;
        const std::string old_frame = frame_of(model.stream(kinds, 1));
        const Block block = model.written();
        CHECK(old_frame.ends_with(u32(block.view().checksum())));

        const Block old = load_bytes(old_frame).value();
        CHECK(old == block);
        CHECK(old.view().checksum() == block.view().checksum());
        CHECK((to_xml(old) == to_xml(block)));
        CHECK((frame_bytes(old) == frame_bytes(block)));
        CHECK((frame_bytes(block) == old_frame) == (stream_of(block) == stream_of(old)));
        const auto copied = [](const Block& from) { return build([&](Writer& out) { out.put(from.view()); }); };
        CHECK((stream_of(copied(old)) == stream_of(copied(block))));
    }
}

bool has_comma_locale() {
    const bool found = std::setlocale(LC_ALL, "de_DE.UTF-8") != nullptr || std::setlocale(LC_ALL, "German") != nullptr;
    const bool has_comma = found && *std::localeconv()->decimal_point == ',';
    static_cast<void>(std::setlocale(LC_ALL, "C"));
    return has_comma;
}

TEST_CASE("a locale with a decimal comma changes no bytes" * doctest::skip(!has_comma_locale())) {
    struct Comma final : std::numpunct<char> {
        [[nodiscard]] char do_decimal_point() const override { return ','; }
        [[nodiscard]] std::string do_grouping() const override { return "\3"; }
    };
    const Block block =
        from_xml("<float id='f'>1234.5</float><array of='double'>0.25</array><s_int32>1234567</s_int32>");
    const auto all_forms = [&] { return to_xml(block) + save_bytes(block, {.classic = true}).value(); };
    const std::string under_c = all_forms();
    const std::locale before;
#ifdef __cpp_rtti // The standard library needs it of a facet.
    std::locale::global(std::locale(std::locale::classic(), new Comma));
#endif
    CHECK((std::setlocale(LC_ALL, "de_DE.UTF-8") != nullptr || std::setlocale(LC_ALL, "German") != nullptr));
    CHECK(all_forms() == under_c);
    CHECK(survives(block));
    std::locale::global(before);
    static_cast<void>(std::setlocale(LC_ALL, "C"));
}

TEST_CASE("extreme numbers keep their bits") {
    const std::array<std::uint32_t, 8> singles{0x7fc00000, 0xffc00000, 0x7f800001, 0x7f800000,
                                               0xff800000, 0x80000000, 1,          0x7f7fffff};
    const Block block = build([&](Writer& out) {
        for (const std::uint32_t bits : singles) out.put(std::bit_cast<float>(bits));
        for (const std::uint64_t bits :
             {0x7ff0000000000001ULL, 0xfff8000000000000ULL, 1ULL, 0x7fefffffffffffffULL, 1ULL << 63U}) {
            out.put(std::bit_cast<double>(bits));
            out.put(bits);
            out.put(static_cast<std::int64_t>(bits));
        }
        out.put(~std::uint64_t{0});
    });
    CHECK(survives(block));
    CHECK(brief(block) == Mentions{"<float>nan(0x7f800001)</float><float>inf</float><float>-inf</float><float>-0</"
                                   "float><float>1e-45</float>"});
}

TEST_CASE("awkward text is exact in values and in ids") {
    CHECK(survives(build([](Writer& out) {
        for (const std::string_view text : {"\x1C", "\xFF\xFE", "\r", "\r\n", "\t\n", "   ", "]]>&amp;<",
                                            "\xEF\xBF\xBE", "\xED\xA0\x80", "\xC2\x85\xE2\x80\xA8", "'\""}) {
            out.put(text, text);
        }
        out.put("nul", "a\0b"sv);
        for (int c = 0; c < 256; ++c) out.put(static_cast<char>(c));
    })));
}

TEST_CASE("huge values load from XML" * doctest::test_suite("large")) {
    const Block block = build([](Writer& out) {
        out.put("string", std::string(12'000'000, 'x'));
        out.put("blob", std::vector(8'000'000, std::byte{0xAB}));
        out.array("numbers", std::vector<std::uint16_t>(10'000'000, 777));
    });
    CHECK(load_bytes(to_xml(block)).value() == block);
}

} // namespace
} // namespace test::backend_round_trip
