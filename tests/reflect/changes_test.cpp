#include "support/check.hpp"

#include <cairn/save.hpp>

#include <algorithm>
#include <random>

// Loads a struct from what its earlier and later versions would have saved, and from text with typos. C++ can't make
// structs at run time, so those versions are lists of fields that are written by hand.
namespace test::changes {
namespace {

using Random = std::mt19937;

struct Hero {
    std::string name = "nobody";
    int gold = -1;
    int damage = -1;
    float speed = -1;
    bool is_knight = false;
    std::vector<int> bag{-1};
    std::optional<std::string> title = "none";
    std::uint16_t level = 999;
};
CAIRN_ALL_FIELDS(Hero, name, gold, damage, speed, is_knight, bag, title, level);

struct Party {
    std::vector<Hero> heroes;
    int day = 0;
};
CAIRN_ALL_FIELDS(Party, heroes, day);

/// The first three are alike to a loader: an integer is an integer whatever its width.
enum class Kind : std::uint8_t { narrow, integer, wide, real, text, truth, sequence, count };

bool is_integer(Kind kind) { return kind <= Kind::wide; }
bool are_alike(Kind a, Kind b) { return a == b || (is_integer(a) && is_integer(b)); }

/// A field of another version. Its value is made from `number`.
struct StoredField {
    std::string id;
    Kind kind;
    int number;
    /// The position in `Hero` of the member that means the same, if any.
    std::optional<std::size_t> member;
};
using Version = std::vector<StoredField>;

Version current() {
    return {{"name", Kind::text, 11, 0},  {"gold", Kind::integer, 12, 1},   {"damage", Kind::integer, 13, 2},
            {"speed", Kind::real, 14, 3}, {"is_knight", Kind::truth, 1, 4}, {"bag", Kind::sequence, 16, 5},
            {"title", Kind::text, 17, 6}, {"level", Kind::narrow, 18, 7}};
}

/// Each member as the number that it was made from. A default gives none of those.
std::vector<double> numbers_in(const Hero& hero) {
    const auto of_text = [](const std::string& text) { return text.starts_with('#') ? std::stod(text.substr(1)) : -1; };
    return {of_text(hero.name),
            static_cast<double>(hero.gold),
            static_cast<double>(hero.damage),
            hero.speed,
            hero.is_knight ? 1.0 : -1.0,
            static_cast<double>(hero.bag.empty() ? 0 : hero.bag[0]),
            of_text(hero.title.value_or("")),
            static_cast<double>(hero.level)};
}

void put_fields(Writer& out, const Version& version) {
    for (const auto& [id, kind, number, member] : version) {
        switch (kind) {
        case Kind::narrow: out.put(id, static_cast<std::uint16_t>(number)); break;
        case Kind::integer: out.put(id, number); break;
        case Kind::wide: out.put(id, std::int64_t{number}); break;
        case Kind::real: out.put(id, static_cast<float>(number)); break;
        case Kind::text: out.put(id, '#' + std::to_string(number)); break;
        case Kind::truth: out.put(id, true); break;
        default: out.put(id, std::vector{number});
        }
    }
}

/// One hero is read record by record, and many by their columns.
std::string saved(const Version& version, std::size_t heroes, Form form) {
    const Block block = build([&](Writer& out) {
        out.array("heroes", [&] {
            for (std::size_t hero = 0; hero < heroes; ++hero) out.block([&] { put_fields(out, version); });
        });
        out.put("day", 1);
    });
    return save_bytes(block, {.form = form, .notices = ignore_notices}).value();
}

Result<Party> load_party(const std::string& file, Notices& notices) {
    MemorySource source(bytes_of(file));
    return load<Party>(source, {.notices = notices.sink()});
}

std::size_t below(Random& random, std::size_t count) { return random() % count; }
Form any_form(Random& random) { return static_cast<Form>(below(random, HAS_JSON ? 3 : 2)); }

enum class Change : std::uint8_t { add, remove, reorder, retype, rename, count };

void apply(Change change, Version& version, Random& random) {
    const auto any_kind = [&] { return static_cast<Kind>(below(random, static_cast<std::size_t>(Kind::count))); };
    const auto new_id = [&] { return "field_" + std::to_string(random()); };
    const auto any = version.begin() + static_cast<std::ptrdiff_t>(below(random, version.size()));
    switch (change) {
    case Change::add: version.insert(any, {new_id(), any_kind(), 99, std::nullopt}); break;
    case Change::remove: version.erase(any); break;
    case Change::reorder: std::swap(*any, version[below(random, version.size())]); break;
    case Change::retype: any->kind = any_kind(); break;
    default: any->id = new_id();
    }
}

bool is_renamed(const StoredField& field) { return field.member && field.id != current()[*field.member].id; }

/// The one kind that the manual lists: a rename along with another type or another place is a removal and an addition.
bool is_beyond_telling(const Version& version, std::size_t index) {
    const std::size_t member = *version[index].member;
    if (!are_alike(version[index].kind, current()[member].kind)) return true;
    const auto is_at = [&](std::size_t position, std::size_t wanted) {
        return position < version.size() && version[position].member == wanted && !is_renamed(version[position]);
    };
    return index != member && !is_at(index - 1, member - 1) && !is_at(index + 1, member + 1);
}

TEST_CASE("after random changes to a struct, a load gives each value or an error") {
    std::size_t loads = 0;
    std::size_t refusals = 0;
    for (unsigned seed = 0; seed < 3000; ++seed) {
        CAPTURE(seed);
        Random random(seed);
        Version version = current();
        for (std::size_t changes = 1 + below(random, 4); changes > 0; --changes)
            apply(static_cast<Change>(below(random, static_cast<std::size_t>(Change::count))), version, random);
        Notices notices;
        const std::size_t heroes = below(random, 2) == 0 ? 1 : 20;
        const Result<Party> party = load_party(saved(version, heroes, any_form(random)), notices);
        ++(party ? loads : refusals);
        if (!party) continue;

        std::vector<double> expected = numbers_in({});
        for (std::size_t index = 0; index < version.size(); ++index) {
            const StoredField& field = version[index];
            if (field.member && !(is_renamed(field) && is_beyond_telling(version, index))) {
                expected[*field.member] = field.number;
            } else {
                CHECK(notices.paths(NoticeCode::unknown_id) == Mentions{"heroes[0]." + field.id + ' '});
            }
        }
        CHECK(numbers_in(party->heroes.back()) == expected);
    }
    CHECK(loads > 1000);
    CHECK(refusals > 1000);
}

TEST_CASE("a struct that only gained fields or only lost some still loads, in any order") {
    for (unsigned seed = 0; seed < 300; ++seed) {
        CAPTURE(seed);
        Random random(seed);
        Version version = current();
        const Change change = seed % 2 == 0 ? Change::add : Change::remove;
        for (std::size_t changes = 1 + below(random, 6); changes > 0; --changes)
            apply(below(random, 3) == 0 ? Change::reorder : change, version, random);
        Notices notices;
        CHECK(outcome(load_party(saved(version, 1 + seed % 20, any_form(random)), notices)) == "ok");
    }
}

/// Drops, doubles, swaps or replaces a character.
std::string with_typo(std::string text, std::size_t position, Random& random) {
    const std::string_view keys = "abcdefghijklmnopqrstuvwxyzABEL_ <>/\"',:{}[]$";
    switch (below(random, 4)) {
    case 0: return text.erase(position, 1);
    case 1: return text.insert(position, 1, text[position]);
    case 2: std::swap(text[position], text[position + 1]); break;
    default: text[position] = keys[below(random, keys.size())];
    }
    return text;
}

TEST_CASE("after a typo in text, a load gives each value or an error") {
    std::size_t refusals = 0;
    for (const Form form : {Form::xml, HAS_JSON ? Form::json : Form::xml}) {
        const std::string clean = saved(current(), 1, form);
        Notices notices;
        const std::vector<double> expected = numbers_in(load_party(clean, notices).value().heroes.at(0));
        Random random(1);
        for (std::size_t position = 0; position + 1 < clean.size(); ++position) {
            // The one kind that the manual lists: a typo in a value may leave another value.
            if (clean.substr(position, 3).find_first_of("0123456789#") != std::string::npos) continue;
            for (int attempt = 0; attempt < 4; ++attempt) {
                const std::string typed = with_typo(clean, position, random);
                CAPTURE(typed);
                const Result<Party> party = load_party(typed, notices);
                if (party)
                    CHECK((party->day == 1 && party->heroes.size() == 1 && numbers_in(party->heroes[0]) == expected));
                if (!party) CHECK(party.error().message().find("salvage") == std::string::npos);
                if (!party) ++refusals;
            }
        }
    }
    CHECK(refusals > 1000);
}

} // namespace
} // namespace test::changes
