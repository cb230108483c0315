#include "released/numbers.hpp"
#include "support/counting_memory.hpp"
#include "support/fake_disk.hpp"
#include "support/files.hpp"
#include "support/gzip.hpp"
#include "support/random_document.hpp"

namespace test::io_salvage {
namespace {

Result<Salvaged> salvage_bytes(std::string_view file, const LoadOptions& options = {},
                               LostValues lost_values = LostValues::end_array) {
    MemorySource source(bytes_of(file), "input");
    return salvage(source, options, lost_values);
}

/// Each loss without its cause, and a space.
std::string lost(const Salvaged& salvaged) {
    std::string text;
    for (const Loss& loss : salvaged.losses) {
        text += loss.path.text();
        if (loss.count > 1) text += ".." + loss.last.text();
        text += loss.is_partial ? "* " : " ";
    }
    return text;
}

/// Checks a salvage's two promises: no value is wrong, and what is missing is listed.
class Audit {
public:
    Audit(const Salvaged& salvaged, const Node& original) : losses_(salvaged.losses) {
        const Node given = Node::from(salvaged.block.view()).value();
        compare(&given, original);
    }

    /// Empty if they hold.
    std::string fault;

private:
    void compare(const Node* given, const Node& original) {
        if (given != nullptr &&
            (given->type() != original.type() || text_of(given->bytes()) != text_of(original.bytes()))) {
            const bool is_stand_in = given->is_container() && given->children.empty() && is_listed();
            if (!is_stand_in) fault = "wrong: " + path_.text();
        } else if (given == nullptr && original.children.empty()) {
            if (!is_listed()) fault = "not listed: " + path_.text();
        } else {
            const Children none;
            compare_children(given != nullptr ? given->children : none, original);
        }
    }

    void compare_children(const Children& given, const Node& original) {
        std::map<std::string_view, std::vector<const Node*>> by_id;
        for (const Node& child : given) by_id[child.id].push_back(&child);
        std::map<std::string_view, std::size_t> seen;
        std::size_t matched = 0;
        for (std::size_t position = 0; position < original.children.size() && fault.empty(); ++position) {
            const Node& child = original.children[position];
            const std::size_t index = child.id.empty() ? position : seen[child.id]++;
            const Node* found = nullptr;
            if (child.id.empty() && index < given.size() && given[index].id.empty()) found = &given[index];
            if (!child.id.empty() && index < by_id[child.id].size()) found = by_id[child.id][index];
            matched += found != nullptr ? 1 : 0;
            path_.steps.push_back({child.id, index});
            compare(found, child);
            path_.steps.pop_back();
        }
        if (fault.empty() && matched != given.size()) fault = "made up: in " + path_.text();
    }

    [[nodiscard]] bool is_listed() const {
        const auto numbers = [](const RecordPath& path, std::size_t steps) {
            std::vector<std::size_t> all;
            for (const RecordPath::Step& step : std::span(path.steps).first(steps)) all.push_back(step.index);
            return all;
        };
        return std::ranges::any_of(losses_, [&](const Loss& loss) {
            const std::size_t steps = std::min(loss.path.steps.size(), path_.steps.size());
            for (std::size_t step = 0; step < steps; ++step) {
                if (loss.path.steps[step].id != path_.steps[step].id) return false;
            }
            return numbers(loss.path, steps) <= numbers(path_, steps) &&
                   numbers(path_, steps) <= numbers(loss.last, steps);
        });
    }

    const std::vector<Loss>& losses_;
    RecordPath path_;
};

std::string with_damaged_member(std::vector<std::string> members, std::size_t number) {
    std::string& member = members.at(number);
    member.replace(member.size() - 12, 8, "damaged!");
    return joined(members);
}

TEST_CASE("a sound file is salvaged whole, and a load's error names the way") {
    const Block block = encode(released::numbers(1100)).value();
    FakeDisk disk;
    for (const FileName name : {"a.data", "a.xml"}) {
        save(name, block, {.file_system = &disk}).value();
        const Salvaged whole = salvage(name, {.file_system = &disk}).value();
        CHECK((whole.block == block && whole.losses.empty()));
        const std::string file = read_file(name, &disk);
        CHECK(outcome(load_bytes(file.substr(0, 5000))) == Mentions{"cairn salvage"});
        const std::string headless = std::string(512, '\0') + file.substr(512);
        CHECK((outcome(load_bytes(headless)) == Mentions{"cairn salvage"}) == salvage_bytes(headless).has_value());
    }
    CHECK(code_of(salvage("none", {.file_system = &disk})) == ErrorCode::not_found);
    CHECK(code_of(salvage_bytes(gzip("CAIRN\3 and more"))) == ErrorCode::too_new);
    CHECK(code_of(salvage_bytes("<Data version='9'/>")) == ErrorCode::too_new);
    CHECK(code_of(salvage_bytes(save_bytes(block).value(), {.limits = {.stream_bytes = 100}})) == ErrorCode::limit);
    CHECK(salvage_bytes("").error().file() == "input");
}

TEST_CASE("a lost column costs only that field") {
    const released::Numbers numbers = released::numbers(2100);
    const std::vector<std::string> members = members_of(save_bytes(encode(numbers).value()).value());
    REQUIRE(members.size() == 8);

    released::Numbers expected = numbers;
    for (released::Reading& reading : expected.readings) reading.level = 0;
    const Salvaged salvaged = salvage_bytes(with_damaged_member(members, 3)).value();
    CHECK(lost(salvaged) == "readings[0].level..readings[2099].level ");
    CHECK(salvaged.losses.at(0).count == 2100);
    CHECK((decode<released::Numbers>(salvaged.block.view()).value() == expected));

    std::vector<std::string> changed = members;
    std::swap(changed[1], changed[2]);
    changed[4].clear();
    CHECK(lost(salvage_bytes(joined(changed)).value()) == "readings[0].owner..readings[2099].owner ");
    changed = members;
    changed[0].assign(changed[0].size(), '\xFF');
    changed[7].resize(30);
    CHECK(lost(salvage_bytes(joined(changed)).value()).starts_with("* readings[0].marks"));
}

TEST_CASE("damage that misses the content costs nothing") {
    const Block block = encode(released::regular_numbers(4200)).value();
    for (const std::string& file : {framed_file(block), save_bytes(block).value()}) {
        for (const std::string& damaged :
             {with_flipped_bit(file, 0), with_flipped_bit(file, file.size() * 8 - 1),
              with_flipped_bit(file, file.size() * 8 - 40), file.substr(0, file.size() - 3), file + "more"}) {
            CHECK(!load_bytes(damaged));
            const Salvaged salvaged = salvage_bytes(damaged).value();
            CHECK((salvaged.block == block && salvaged.losses.empty()));
        }
    }
    const std::string frame = frame_of(stream_of(block));
    CHECK(salvage_bytes(frame + "more").value().block == block);
    CHECK(code_of(salvage_bytes(with_flipped_bit(frame, 5000))) == ErrorCode::checksum);
    CHECK(code_of(salvage_bytes(gzip(with_flipped_bit(frame, 5000)))) == ErrorCode::checksum);
    CHECK(code_of(salvage_bytes(frame.substr(0, 5000))) == ErrorCode::damaged);
}

TEST_CASE("no flipped bit of a small file gives a wrong value") {
    const Block block =
        from_xml("<string id='name'>Talan Talan</string><array id='path' of='u_int16'>4 8 4 8 15</array>");
    const std::string file = save_bytes(block).value();
    std::size_t rescued = 0;
    for (std::size_t bit = 0; bit < file.size() * 8; ++bit) {
        const Result<Salvaged> salvaged = salvage_bytes(with_flipped_bit(file, bit));
        if (!salvaged) continue;
        ++rescued;
        CHECK(salvaged->block == block);
    }
    // At least those in the gzip header's time.
    CHECK(rescued >= 32);
}

TEST_CASE("an array of numbers ends before its first lost element, unless nulls may keep the places") {
    const std::string stream = stream_of(from_xml("<array id='a' of='u_int8'>1 2 3 4 5 6</array><null id='b'/>"));
    const std::string file =
        gzip(Part::plain(stream, 0, 15).of(stream)) + gzip(Part::plain(stream, 17, stream.size() - 17).of(stream));
    const Salvaged ended = salvage_bytes(file).value();
    CHECK(lost(ended) == "a[2]..a[3] a[4]..a[5] ");
    CHECK(ended.block == from_xml("<array id='a' of='u_int8'>1 2</array><null id='b'/>"));

    const Salvaged filled = salvage_bytes(file, {}, LostValues::become_null).value();
    CHECK(lost(filled) == "a[2]..a[3] ");
    CHECK(filled.block.view().get<std::vector<std::optional<int>>>("a").value() ==
          std::vector<std::optional<int>>{1, 2, {}, {}, 5, 6});
}

TEST_CASE("landmarks lead past lost records, unless one of their ids may come again") {
    const auto last_is_rescued = [](const std::vector<std::string>& ids, Type parent, LostValues lost_values) {
        const auto fill = [&](Writer& out) {
            for (std::size_t index = 0; index < ids.size(); ++index) {
                const std::vector<std::uint8_t> values(index % 4 == 0 ? 600'000 : 1);
                out.block(ids[index], [&] { out.array("v" + std::to_string(index), values); });
            }
        };
        const Block block = build([&](Writer& out) {
            if (parent == Type::list) out.block("all", [&] { fill(out); });
            if (parent == Type::array) out.array("all", [&] { fill(out); });
        });
        const std::vector<std::string> members = members_of(save_bytes(block).value());
        REQUIRE(members.size() == 7);
        const Salvaged salvaged = salvage_bytes(with_damaged_member(members, 3), {}, lost_values).value();
        CHECK(salvaged.losses.at(0).path.steps.at(2).id == "v1");
        return stream_of(salvaged.block).find("v4") != std::string::npos;
    };
    CHECK(last_is_rescued({"e", "d", "c", "b", "a"}, Type::list, LostValues::end_array));
    CHECK(last_is_rescued({"e", "d", "b", "b", "a"}, Type::list, LostValues::end_array));
    CHECK(!last_is_rescued({"e", "d", "a", "b", "a"}, Type::list, LostValues::end_array));
    for (const Type parent : {Type::list, Type::array}) {
        CHECK(!last_is_rescued({"", "", "", "", ""}, parent, LostValues::end_array));
        CHECK(last_is_rescued({"", "", "", "", ""}, parent, LostValues::become_null));
    }
}

TEST_CASE("lost fields without ids move no later ones") {
    using Row = std::tuple<std::uint64_t, std::uint8_t, std::uint8_t, std::uint8_t, std::uint64_t, std::uint8_t>;
    std::vector<Row> rows;
    rows.reserve(1100);
    for (std::uint64_t index = 0; index < 1100; ++index) rows.emplace_back(index * 1'000'003, 2, 3, 4, index * 7, 6);
    const Block block = encode(rows).value();
    // The second part has the three short columns, so only the first of them has a landmark.
    const std::vector<std::string> members = members_of(save_bytes(block).value());
    REQUIRE(members.size() == 4);
    const std::string file = with_damaged_member(members, 1);
    CHECK(Audit(salvage_bytes(file).value(), Node::from(block.view()).value()).fault == "");
    const Salvaged filled = salvage_bytes(file, {}, LostValues::become_null).value();
    CHECK(Node::from(filled.block.view()).value().get<int>("[0][1000][4]").value() == 7000);
}

TEST_CASE("a salvage resumes after the last repeated id, and the only null among named records is for a $version") {
    const Block block = build([](Writer& out) {
        for (int note = 0; note < 700; ++note) out.put("note", std::string(1000, 'n'));
        out.array("tiles", std::vector<std::uint8_t>(2'000'000, 7));
    });
    const std::string file = with_damaged_member(members_of(save_bytes(block).value()), 0);
    for (const LostValues lost_values : {LostValues::end_array, LostValues::become_null}) {
        const Salvaged salvaged = salvage_bytes(file, {}, lost_values).value();
        CHECK(lost(salvaged) == "* ");
        std::string ids;
        for (const Record record : salvaged.block.view()) ids.append(record.id()).append(" ");
        CHECK(ids == "$version tiles ");
    }
}

TEST_CASE("a packed file that is damaged at both ends gives its middle") {
    const Block block = build([](Writer& out) {
        for (const char* id : {"a", "b", "c"}) out.array(id, std::vector<char>(400'000, *id));
        out.put("noise", Dice(1).bytes(70'000));
        out.put("end", 1);
    });
    const std::string file = save_bytes(block).value();
    const std::string zeros(60, '\0');
    const Salvaged salvaged = salvage_bytes(zeros + file.substr(60, file.size() - 120) + zeros).value();
    CHECK(salvaged.block.view().at("noise").has_value());
}

TEST_CASE("a frame's members are placed by counting") {
    const Block block = build([](Writer& out) {
        for (const char name : "abc"sv) out.put(std::string(1, name), std::string(name == 'b' ? 2'300'000 : 100, name));
        out.put("d", std::string(1'000'000, 'd'));
    });
    const std::vector<std::string> members = members_of(framed_file(block));
    REQUIRE(members.size() == 4);
    const Node original = Node::from(block.view()).value();
    const auto losses_in = [&](const std::string& file) {
        const Salvaged salvaged = salvage_bytes(file).value();
        CHECK(Audit(salvaged, original).fault == "");
        return lost(salvaged);
    };
    CHECK(losses_in(with_damaged_member(members, 1)) == "b ");
    CHECK(losses_in(with_damaged_member(members, 3)) == "d ");
    CHECK(losses_in(members[0] + "no hint" + members[2] + members[3]) == "b ");
    CHECK(losses_in(members[0] + members[1] + members[2].substr(0, 100)) == "b * ");
    CHECK(losses_in(members[0] + members[2] + members[3]) == "b * ");
    CHECK(code_of(salvage_bytes(with_damaged_member(members, 0))) == ErrorCode::damaged);
}

TEST_CASE("the members of another save are never taken for this one's") {
    const auto saved = [](std::uint32_t gold) {
        return members_of(save_bytes(build([&](Writer& out) {
                              for (const char* id : {"a", "b"}) out.array(id, std::vector<std::uint32_t>(20'000, gold));
                          })).value());
    };
    CHECK(lost(salvage_bytes(saved(1)[0] + saved(2)[1]).value()) == "b[0]..b[19999] ");

    // A blob that holds a whole save shows as one once the member around it is cut short.
    const std::string inner = joined(saved(3));
    const std::string stream = 'L' + record("blob", 11, inner + "more");
    const std::string outer = gzip(Part::plain(stream, 0, stream.size()).of(stream), 0);
    CHECK(code_of(salvage_bytes(outer.substr(0, outer.find("more")))) == ErrorCode::damaged);
    const std::string frame = gzip(frame_of(stream), 0);
    CHECK(code_of(salvage_bytes(with_flipped_bit(frame, (frame.find(inner) + 50) * 8))) == ErrorCode::damaged);
}

TEST_CASE("with a hole anywhere in any stream, no value is wrong and every loss is listed") {
    Dice dice(21);
    std::size_t rescued = 0;
    for (int document = 0; document < 60; ++document) {
        const Block block = document == 0 ? encode(released::numbers(40)).value() : Model::random(dice).written();
        const std::string stream = stream_of(block);
        const Node original = Node::from(block.view()).value();
        for (int hole = 0; hole < (document == 0 ? 150 : 6) && stream.size() > 20; ++hole) {
            const std::size_t start = 1 + dice.below(stream.size() - 10);
            const std::size_t end = start + 1 + dice.below(8);
            const Result<Salvaged> salvaged =
                salvage_bytes(gzip(Part::plain(stream, 0, start).of(stream)) +
                              gzip(Part::plain(stream, end, stream.size() - end).of(stream)));
            if (!salvaged) continue;
            ++rescued;
            CHECK_MESSAGE(Audit(*salvaged, original).fault == "", document, " ", start);
        }
    }
    CHECK(rescued > 300);
}

TEST_CASE("a record that breaks the format is lost alone") {
    const std::string bools = u32(3) + "\0\1\2\0"s;
    const std::string stream = 'L' + record("a", 0, "\2") + record("f", 9, "0,5\0"s) + record("b", 18, bools);
    const Salvaged salvaged = salvage_bytes(gzip(frame_of(stream))).value();
    CHECK(lost(salvaged) == "a b[1] b[2] ");
    CHECK(salvaged.block == from_xml("<float id='f'>0.5</float><array id='b' of='bool'>1</array>"));
}

TEST_CASE("a salvage spends no memory on what is only claimed") {
    constexpr std::size_t claim = 900'000'000;
    const std::string start =
        'L' + record("n", 2, "\7") + "a\0\x12"s + u32(claim + 12) + u32(claim) + "\x0C" + "x\0\2"s + u32(claim);
    const std::string part = Part::plain(start, 0, start.size()).of("").replace(7, 4, u32(start.size() + claim));
    CountingMemory memory;
    const Salvaged salvaged =
        salvage_bytes(gzip(part), {.limits = {.expanded_bytes = 100'000}, .memory = &memory}).value();
    CHECK(brief(salvaged.block) == brief(from_xml("<u_int8 id='n'>7</u_int8>")));
    CHECK(salvaged.losses.back().last.text() == "a[899999999]");
    CHECK(memory.peak < 1'000'000);
}

TEST_CASE("XML that is cut anywhere gives no wrong value, and lists every loss") {
    Dice dice(22);
    std::size_t rescued = 0;
    for (int document = 0; document < 40; ++document) {
        const Block block = document == 0 ? encode(released::numbers(2)).value() : Model::random(dice).written();
        const std::string xml = to_xml(block);
        const Node original = Node::from(block.view()).value();
        for (std::size_t size = 0; size < xml.size(); size += document == 0 ? 1 : 1 + dice.below(xml.size() / 2)) {
            const Result<Salvaged> salvaged = salvage_bytes(xml.substr(0, size) + (size % 2 == 0 ? ""s : "\0\0\0"s));
            if (!salvaged) continue;
            ++rescued;
            CHECK_MESSAGE(Audit(*salvaged, original).fault == "", document, " ", size);
        }
    }
    CHECK(rescued > 500);
}

TEST_CASE("a bad value in XML costs only itself, and what would take its place") {
    const auto check = [](const std::string& records, const std::string& kept, const std::string& losses) {
        CAPTURE(records);
        const Salvaged salvaged = salvage_bytes("<Data><null id='n'/>\n" + records + "</Data>").value();
        CHECK(brief(salvaged.block) == brief(from_xml("<null id='n'/>" + kept)));
        CHECK(lost(salvaged) == losses);
        CHECK(salvaged.losses.at(0).line == 2);
    };
    const std::string good = "<u_int8 id='b'>2</u_int8>";
    for (const std::string bad : {"<u_int8 id='a'>300</u_int8>", "<blob id='a'>4</blob>", "<blob id='a'>xy</blob>",
                                  "<char id='a'>xy</char>", "<null id='a'>x</null>", "<int id='a'><list/></int>",
                                  "<string id='a'>x<b>y</b>z</string>", "<list id='a' x='1'><null/></list>"}) {
        check(bad + good, good, "a ");
    }
    check("stray" + good, good, "* ");
    check("<array id='a'><null/>stray<null/></array>", "<array id='a'><null/></array>", "a[1] a[2] ");
    check(",null id='b'/>" + good, "", "* ");
    check("<list id='a'><null/>|/list>" + good, "<list id='a'><null/></list>", "a* * ");
    check("<u_int8 ie='b'>1</u_int8>" + good, "", "b b#1 ");
    check("<u_int8 id='b'>x</u_int8>" + good, "", "b b#1 ");
    check("<array id='a' of='u_int8'>1 x 3 4</array>", "<array id='a' of='u_int8'>1</array>", "a[1] a[2]..a[3] ");
    check("<array id='a'><list><bool id='b'>2</bool></list><list>" + good + "</list></array>",
          "<array id='a'><list/><list>" + good + "</list></array>", "a[0].b ");
    check("<array id='a'><null/>" + good + "</array>", "<array id='a'><null/></array>", "a[1] ");
    check("<list id='a'>" + good + "<string id='s'>R&D</string></list>", "<list id='a'>" + good + "</list>",
          "a.s a* * ");
}

TEST_CASE("XML with a list's end tag missing gives nothing, as its records may be in the wrong parent") {
    const Result<Salvaged> salvaged = salvage_bytes("<Data>\n<null id='n'/>\n<list id='a'>\n<null id='b'/>\n</Data>");
    CHECK(code_of(salvaged) == ErrorCode::damaged);
    CHECK(salvaged.error().line() != 0);
    CHECK(salvage_bytes("<Data>\n<bool id='a'>2</bool></Data>").error().line() == 2);
}

TEST_CASE("a salvage tells of what it leaves behind, and never passes a seal") {
    Notices notices;
    salvage_bytes("<Data cs='1'><!-- mine --><null/></Data>", {.notices = notices.sink()}).value();
    REQUIRE(notices.seen.size() == 2);
    CHECK((notices.seen[0].code == NoticeCode::comments_dropped && notices.seen[1].code == NoticeCode::stale_checksum));

    const BinaryBackend only_binary;
    CHECK(code_of(salvage_bytes("<Data/>", {.backend = &only_binary})) == ErrorCode::other_format);
}

} // namespace
} // namespace test::io_salvage
