#include "support/counting_memory.hpp"
#include "support/gzip.hpp"
#include "support/random_document.hpp"
#include "support/zip.hpp"

#include <cairn/delta.hpp>
#include <cairn/encode.hpp>

#include <algorithm>

namespace test::stream_delta {
namespace {

std::string delta_between(const Block& before, const Block& after) {
    return std::string(text_of(make_delta(before.view(), after.view()).value()));
}

Result<Block> applied(const Block& before, std::string_view delta, const Limits& limits = {}) {
    return apply_delta(before.view(), bytes_of(delta), limits);
}

/// The size of the delta, which is checked.
std::size_t cost(const Block& before, const Block& after) {
    const std::string delta = delta_between(before, after);
    CHECK((stream_of(applied(before, delta).value()) == stream_of(after)));
    return delta.size();
}

Block block_of(const std::string& stream) { return Block::from_bytes(bytes_of(stream)).value(); }

void edit_children(Model& parent, Dice& dice) {
    std::vector<Model>& children = parent.children;
    const auto somewhere = [&] {
        return children.begin() + static_cast<std::ptrdiff_t>(dice.one_in(3) ? 0 : dice.below(children.size()));
    };
    switch (dice.below(5)) {
    case 0: children.erase(somewhere()); break;
    case 1: {
        const Model copy = *somewhere();
        children.insert(somewhere(), copy);
        break;
    }
    case 2: std::rotate(children.begin(), somewhere(), children.end()); break;
    case 3: children.insert(somewhere(), {"", dice.one_in(2) ? 17 : 8}); break;
    default: children.erase(somewhere(), children.end());
    }
}

void edit(Model& model, Dice& dice, std::size_t rarity) {
    if (!model.value.empty() && dice.one_in(rarity)) model.value[dice.below(model.value.size())] ^= 1;
    if (model.type == 8 && dice.one_in(rarity)) model.value += dice.text();
    for (Model& child : model.children) edit(child, dice, rarity);
    if (!model.children.empty() && dice.one_in(rarity / 4 + 2)) edit_children(model, dice);
}

TEST_CASE("a delta gives the exact stream, for every kind of column and in either layout") {
    std::set<int> kinds;
    Block unrelated;
    for (std::uint32_t seed = 0; seed < 600; ++seed) {
        CAPTURE(seed);
        Dice dice(seed);
        Model model = Model::random(dice);
        const Block before = block_of(model.stream(kinds));
        const Block old_layout = block_of(model.stream(kinds, 1));
        edit(model, dice, 1 + dice.below(40));
        const Block after = block_of(model.stream(kinds));
        cost(before, after);
        cost(after, before);
        cost(unrelated, after);
        CHECK(digest(old_layout.view()).value() == digest(before.view()).value());
        CHECK((digest(after.view()).value() == digest(before.view()).value()) == (before == after));
        CHECK(applied(old_layout, delta_between(before, after)).value() == after);
        CHECK(applied(before, delta_between(old_layout, block_of(model.stream(kinds, 1)))).value() == after);
        unrelated = before;
    }
    CHECK(kinds == std::set<int>{0, 1, 2, 3, 4, 5, 6, 7, 8, 11, 12, 13, 14, 15, 16, 18, 253, 254, 255});
}

template <class T>
Block array_of(const std::vector<T>& values) {
    return build([&](Writer& out) { out.array("values", values); });
}

/// Values of `bits` random bits, of which all but one in `sparseness` are 0.
template <class T>
void check_long_runs(unsigned bits, std::size_t sparseness) {
    CAPTURE(sizeof(T));
    CAPTURE(bits);
    CAPTURE(sparseness);
    Dice dice(bits);
    const auto value = [&] { return static_cast<T>(dice.one_in(sparseness) ? dice.below(std::size_t{1} << bits) : 0); };
    std::vector<T> values(40'000);
    std::ranges::generate(values, value);
    const Block before = array_of(values);
    for (std::size_t edits = 1; edits <= 6; ++edits) {
        const auto place = values.begin() + static_cast<std::ptrdiff_t>(dice.below(values.size() - 4000));
        const auto count = static_cast<std::ptrdiff_t>(edits < 5 ? 1 + dice.below(3) : 3000);
        if (edits % 2 == 1) {
            values.erase(place, place + count);
        } else {
            values.insert(place, static_cast<std::size_t>(count), T{1});
        }
        values[dice.below(values.size())] ^= 1;
        CHECK(cost(before, array_of(values)) < 100 + edits * 60);
    }
    std::rotate(values.begin(), values.begin() + 9000, values.end());
    CHECK(cost(before, array_of(values)) < 700);
    std::fill_n(values.begin() + 5000, 20'000, T{0});
    CHECK(cost(before, array_of(values)) < 1200);
    std::ranges::generate(values, value);
    cost(before, array_of(values));
}

TEST_CASE("a delta is exact where the rows of a table are followed by a key") {
    for (std::uint32_t seed = 0; seed < 300; ++seed) {
        CAPTURE(seed);
        Dice dice(seed);
        const std::array patterns{Model::random(dice), Model::random(dice)};
        Model table{"", 18};
        for (std::size_t row = 16 + dice.below(30); row > 0; --row) {
            Model value = patterns.at(dice.one_in(4) ? 0 : 1);
            value.children.resize(std::min<std::size_t>(value.children.size(), 2));
            const Model key = seed % 2 == 0 ? Model{"key", 4, dice.bytes(2)} : Model{"key", 8, dice.bytes(3)};
            edit(value, dice, 60);
            table.children.push_back({"", 12, "", {value, key}});
        }
        const Block before = Model{"", 12, "", {table}}.written();
        for (Model& row : table.children) edit(row.children[0], dice, 90);
        for (std::size_t left = dice.below(4); left > 0 && !table.children.empty(); --left) edit_children(table, dice);
        cost(before, Model{"", 12, "", {table}}.written());
    }
}

TEST_CASE("a delta of a long run costs what changed, however little the values differ") {
    check_long_runs<std::uint8_t>(1, 1);
    check_long_runs<std::uint8_t>(1, 100);
    check_long_runs<std::uint16_t>(9, 3);
    check_long_runs<std::uint32_t>(2, 1);
    check_long_runs<std::uint64_t>(30, 1);
}

/// Lists with a dictionary, a union, plain strings and arrays among their fields.
Model crowd(std::size_t count) {
    Dice dice(1);
    Model all{"crowd", 18};
    while (all.children.size() < count) {
        const Model home = dice.one_in(2) ? Model{"home", 17} : Model{"home", 6, dice.bytes(4)};
        const Model bag{"bag", 18, "", std::vector<Model>(dice.below(3), {"", 4, dice.bytes(2)})};
        const Model job{"job", 8, "job " + std::to_string(dice.below(20))};
        all.children.push_back({"", 12, "", {{"name", 8, dice.bytes(5 + dice.below(9))}, job, home, bag}});
    }
    return all;
}

Block root_of(const Model& child) { return Model{"", 12, "", {child}}.written(); }

TEST_CASE("a change at the front, which renumbers every code, costs little") {
    Model all = crowd(2000);
    const Block before = root_of(all);
    CHECK(cost(before, before) < 45);
    const int first_type = all.children[0].children[2].type;
    while (all.children[0].children[2].type == first_type) all.children.erase(all.children.begin());
    CHECK(cost(before, root_of(all)) < 260);
    all.children[0].children[1].value = "a new job";
    CHECK(cost(before, root_of(all)) < 280);
}

TEST_CASE("a column that becomes a union, and fields that come and go, cost only themselves") {
    Model all = crowd(2000);
    const Block before = root_of(all);
    all.children[700].children[0] = {"name", 17};
    CHECK(cost(before, root_of(all)) < 150);
    CHECK(cost(root_of(all), before) < 150);
    for (Model& each : all.children) {
        std::swap(each.children[0], each.children[3]);
        each.children[1] = {"level", 2, "\1"};
    }
    CHECK(cost(before, root_of(all)) < 250);
}

TEST_CASE("records cost what changed, with one id or with many") {
    for (const bool has_one_id : {true, false}) {
        CAPTURE(has_one_id);
        Model all = crowd(1000);
        all.type = 12;
        for (std::size_t index = 0; index < all.children.size(); ++index)
            all.children[index].id = has_one_id ? "npc" : "npc " + std::to_string(index);
        const Block before = root_of(all);
        all.children.erase(all.children.begin() + 3);
        std::swap(all.children[100], all.children[800]);
        all.children[500].children[0].value = "renamed";
        CHECK(cost(before, root_of(all)) < 400);
    }
}

struct Mover {
    std::uint32_t lifetime = 0;
    std::uint32_t id = 0;
    bool is_lit = false;
    std::optional<std::uint16_t> fuel{};
    std::vector<std::uint8_t> marks{};
};
CAIRN_ALL_FIELDS(Mover, lifetime, id, is_lit, fuel, marks);

std::vector<Mover> movers(std::uint32_t count) {
    Dice dice(2);
    std::vector<Mover> all(count);
    for (std::uint32_t id = 0; id < count; ++id) {
        all[id] = {static_cast<std::uint32_t>(dice.below(1U << 30U) | 1U), id, dice.one_in(2)};
        if (dice.one_in(2)) all[id].fuel = static_cast<std::uint16_t>(dice.below(60'000) | 1U);
        all[id].marks.assign(dice.below(3), static_cast<std::uint8_t>(dice.below(256)));
    }
    return all;
}

TEST_CASE("a field that changes in every element costs little, though elements come and go") {
    std::vector<Mover> all = movers(5000);
    const Block before = encode(all).value();
    for (Mover& each : all) {
        --each.lifetime;
        if (each.fuel) --*each.fuel;
    }
    all.push_back({7, 5000});
    CHECK(cost(before, encode(all).value()) < 350);
    all.erase(all.begin() + 1000);
    all[2000] = all.back();
    all.pop_back();
    CHECK(cost(before, encode(all).value()) < 450);
}

TEST_CASE("any member of a tuple can be the key") {
    std::vector<std::pair<std::uint32_t, std::uint32_t>> all;
    for (const Mover& each : movers(5000)) all.emplace_back(each.lifetime, each.id);
    const Block before = encode(all).value();
    for (auto& [lifetime, id] : all) --lifetime;
    all.erase(all.begin() + 1000);
    CHECK(cost(before, encode(all).value()) < 250);
}

/// Another writer may give two branches of a union one shape. They stay, as the strings are too long to lay out anew.
Block with_twin_branches(std::size_t in_first, std::size_t in_second) {
    const auto entry = [](const std::string& id, char type, const std::string& bytes) {
        return id + '\0' + type + u32(bytes.size()) + bytes;
    };
    const auto branch = [](char kind, std::size_t count, const std::string& bytes) {
        return count == 0 ? "" : kind + u32(count) + u32(bytes.size()) + bytes;
    };
    const auto codes = [](std::size_t zeros, std::size_t ones) {
        return std::string(zeros, '\0') + std::string(ones, '\1');
    };
    constexpr std::size_t half = 20'000;
    const auto strings = [&](char letter) {
        std::string dictionary;
        for (std::size_t row = 0; row < half; ++row) dictionary += static_cast<char>(row % 200);
        dictionary += u32(200);
        for (std::size_t code = 0; code < 200; ++code) dictionary += u32(1000);
        for (std::size_t code = 0; code < 200; ++code)
            dictionary += std::string(996, letter) + std::to_string(1000 + code);
        return branch('\xFD', half, dictionary);
    };
    std::string ids;
    for (std::size_t row = 0; row < in_first + in_second; ++row) ids += u32(row);
    const std::string twins = codes(in_first, in_second) + branch(6, in_first, ids.substr(0, in_first * 4)) +
                              branch(6, in_second, ids.substr(in_first * 4));
    return block_of(
        "L" + entry("names", 18, u32(2 * half) + '\xFE' + codes(half, half) + strings('a') + strings('b')) +
        entry("rows", 18, u32(in_first + in_second) + '\x0C' + entry("id", 6, ids) + entry("hp", '\xFE', twins)));
}

TEST_CASE("a delta is exact where two branches of a union have one shape") {
    const std::array all{with_twin_branches(20, 4980), with_twin_branches(4980, 20), with_twin_branches(5000, 0)};
    for (const Block& before : all) {
        for (const Block& after : all) cost(before, after);
    }
}

TEST_CASE("scattered removals cost about a byte or two for each, and not for each of its fields") {
    std::vector<Mover> all = movers(5000);
    const Block before = encode(all).value();
    Dice dice(3);
    const std::size_t removed = std::erase_if(all, [&](const Mover& /*each*/) { return dice.one_in(5); });
    CHECK(cost(before, encode(all).value()) < removed * 3);
}

TEST_CASE("a copy of other values, and a blob that changes its place, cost little") {
    Dice dice(4);
    std::vector<std::uint32_t> values(10'000);
    std::ranges::generate(values, [&] { return dice.below(1U << 30U); });
    std::vector<std::uint32_t> longer = values;
    longer.insert(longer.end(), values.begin() + 2000, values.begin() + 5000);
    CHECK(cost(array_of(values), array_of(longer)) < 100);

    const Model blob{"blob", 11, dice.bytes(5000)};
    CHECK(cost(Model{"", 12, "", {blob, crowd(9)}}.written(), Model{"", 12, "", {crowd(9), blob}}.written()) < 100);
}

TEST_CASE("a delta is refused by any other base") {
    const Block before = array_of<std::uint8_t>({1, 0, 0, 1});
    const Block other = array_of<std::uint8_t>({0, 1, 1, 0});
    REQUIRE(before.view().checksum() == other.view().checksum());
    const Block after = array_of<std::uint8_t>({2});
    for (const Block& wrong : {other, after, Block()})
        CHECK(code_of(applied(wrong, delta_between(before, after))) == ErrorCode::unmatched);
}

TEST_CASE("every cut and every flipped bit of a delta is an error that doesn't blame the base") {
    const Block before = root_of(crowd(20));
    const std::string delta = delta_between(before, root_of(crowd(24)));
    for (std::size_t size = 0; size < delta.size(); ++size)
        CHECK(code_of(applied(before, delta.substr(0, size))) == ErrorCode::damaged);
    CHECK(code_of(applied(before, delta + '\0')) == ErrorCode::damaged);
    for (std::size_t bit = 0; bit < delta.size() * 8; ++bit) {
        const std::optional<ErrorCode> code = code_of(applied(before, with_flipped_bit(delta, bit)));
        if (bit / 8 < 7) {
            CHECK((code == ErrorCode::other_format || code == ErrorCode::too_new));
        } else {
            CHECK(code == (bit / 8 < 11 ? ErrorCode::damaged : ErrorCode::checksum));
        }
    }
    for (const char* later : {"CAIRN\3D", "CAIRN\200D", "CAIRN\2E"})
        CHECK(code_of(applied(before, later + delta.substr(7))) == ErrorCode::too_new);
    CHECK(code_of(applied(before, "CAIRN\2K" + delta.substr(7))) == ErrorCode::other_format);
}

std::string varint(std::uint64_t number) {
    return number < 128 ? std::string(1, static_cast<char>(number))
                        : static_cast<char>(number % 128 + 128) + varint(number / 128);
}

std::string plain_area(std::string_view bytes) { return varint(bytes.size()) + '\0' + std::string(bytes); }

/// Deltas that are made without the library, from the example of the format's page.
struct Example {
    Block before = array_of<std::uint16_t>({300, 301, 302});
    Block after = array_of<std::uint16_t>({300, 305, 302});

    static std::string digest_bytes(const Block& block) {
        const std::uint64_t number = digest(block.view()).value();
        return u32(number) + u32(number >> 32U);
    }
    [[nodiscard]] std::string sealed(const std::string& rest) const {
        const std::string delta =
            "CAIRN\2D" + u32(rest.size() + 20) + digest_bytes(before) + digest_bytes(after) + rest;
        return delta + u32(crc_of(delta));
    }
    [[nodiscard]] Result<Block> run(std::string_view script, std::string_view data) const {
        return applied(before, sealed(varint(24) + plain_area(script) + plain_area(data)));
    }
};

TEST_CASE_FIXTURE(Example, "each step reads as the format's page says") {
    CHECK(run("\x50\x07\x05\x04", "\4\0"sv).value() == after);
    CHECK(run("\x50\x06\x13\x02\x0C", "\x31").value() == after);
    CHECK(run("\x07\x13\x04\x03\x13\x07\x50\x05\x0C", "\4").value() == after);
    CHECK(run("\x13\x04\x13\x03\x50\x05\x0C", "\4").value() == after);
    before = array_of<std::uint16_t>({300, 256, 302});
    CHECK(run("\x50\x17\x01\x31\x04\x1B\x0C", "").value() == after);
}

TEST_CASE_FIXTURE(Example, "a malformed script is damage") {
    const std::initializer_list<std::pair<std::string_view, std::string_view>> scripts{
        {"\x64", ""},                       // It copies past the end of the base.
        {"\x5C", ""},                       // It gives too little,
        {"\x60\x06", "x"},                  // or too much.
        {"\x60", "x"},                      // Data is left over,
        {"\x5C\x06", ""},                   // or is lacking.
        {"\x00\x60"sv, ""},                 // A step is empty.
        {"\x13\x01\x60", ""},               // It seeks before the base,
        {"\x60\x13\x02", ""},               // or behind it.
        {"\x1F\x60", ""},                   // A control step is unknown.
        {"\x60\x17\x02\x00"sv, ""},         // A table is cut short,
        {"\x60\x80", ""},                   // or a number is.
        {"\xE0\x80\x80\x80\x80\x00"sv, ""}, // A number is too long.
    };
    for (const auto& [script, data] : scripts) CHECK(code_of(run(script, data)) == ErrorCode::damaged);
    CHECK(code_of(run("\x60", "")) == ErrorCode::checksum);
    for (const std::string& rest : {""s, varint(24), varint(24) + "\5\1x" + plain_area(""),
                                    varint(24) + plain_area("\x50\x05\x0C") + plain_area("\4") + 'x'})
        CHECK(code_of(applied(before, sealed(rest))) == ErrorCode::damaged);
}

TEST_CASE_FIXTURE(Example, "a delta gets no memory for what it only claims") {
    CountingMemory memory;
    const auto code_for = [&](const std::string& rest) {
        return code_of(apply_delta(before.view(), bytes_of(sealed(rest)), {}, &memory));
    };
    CHECK(code_for(varint(1'000'000'000) + plain_area("\x60") + plain_area("")) == ErrorCode::damaged);
    CHECK(code_for(varint(1'000'000'000) + varint(900'000'000) + "\1x" + plain_area("")) == ErrorCode::damaged);
    CHECK(code_for(varint(2'000'000'000) + plain_area("\x60") + plain_area("")) == ErrorCode::limit);
    CHECK(memory.peak == 0);
}

TEST_CASE("making and applying a delta keep to the limits") {
    const Block large = array_of(std::vector<std::uint8_t>(5000));
    const Block deep = from_xml("<list><list><list/></list></list>");
    CHECK(code_of(make_delta(View(), large.view(), {.stream_bytes = 4000})) == ErrorCode::limit);
    CHECK(code_of(make_delta(View(), deep.view(), {.depth = 2})) == ErrorCode::limit);
    CHECK(code_of(applied(Block(), delta_between(Block(), large), {.stream_bytes = 4000})) == ErrorCode::limit);
    CHECK(code_of(applied(Block(), delta_between(Block(), deep), {.depth = 2})) == ErrorCode::limit);
}

TEST_CASE("a digest is XXH3 of the stream, on every platform") {
    std::vector<std::uint32_t> squares(1000);
    for (std::uint32_t index = 0; index < squares.size(); ++index) squares[index] = index * index;
    const Block block = array_of(squares);
    CHECK(digest(View()).value() == 0x77EAD0D66864B856);
    CHECK(digest(block.view()).value() == 0x148DF6148DE4EC84);

    const Block old_layout = in_format_1(root_of(crowd(100)));
    CHECK(code_of(digest(old_layout.view(), {.stream_bytes = 100})) == ErrorCode::limit);
}

} // namespace
} // namespace test::stream_delta
