#pragma once

#include "workloads.hpp"

#include <tuple>

// Workloads that are shaped like real saves: nested, and not one long array of small structs.
namespace bench {

struct Stack {
    std::string item;
    std::uint32_t slot = 0;
    std::int8_t count = 0;
    bool operator==(const Stack&) const = default;
};
CAIRN_FIELDS(Stack, item, slot, count);

struct Skill {
    std::string name;
    std::uint8_t rank = 0;
    std::uint16_t practice = 0;
    bool operator==(const Skill&) const = default;
};
CAIRN_FIELDS(Skill, name, rank, practice);

using Triple = std::tuple<double, double, double>;

struct Beast {
    std::string breed;
    std::string nickname;
    Triple position;
    Triple motion;
    std::pair<float, float> gaze;
    float fall = 0;
    std::uint16_t burning = 0;
    std::uint16_t breath = 0;
    std::int32_t cooldown = 0;
    std::uint64_t serial = 0;
    bool is_grounded = false;
    bool is_tame = false;
    bool is_saddled = false;
    bool is_silent = false;
    bool is_glowing = false;
    bool operator==(const Beast&) const = default;
};
CAIRN_FIELDS(Beast, breed, nickname, position, motion, gaze, fall, burning, breath, cooldown, serial, is_grounded,
             is_tame, is_saddled, is_silent, is_glowing);

struct Roster {
    std::uint32_t id = 0;
    std::string name;
    std::string realm;
    Temper temper{};
    std::int64_t score = 0;
    Triple position;
    std::pair<float, float> gaze;
    std::tuple<std::int32_t, std::int32_t, std::int32_t> camp;
    std::uint32_t selected_slot = 0;
    std::uint16_t sleep = 0;
    float hunger = 0;
    float fatigue = 0;
    float progress = 0;
    std::uint32_t level = 0;
    std::int32_t experience = 0;
    std::int32_t seed = 0;
    float walk_speed = 0;
    float swim_speed = 0;
    bool may_fly = false;
    bool may_build = false;
    bool has_won = false;
    std::vector<Stack> bag;
    std::vector<Stack> vault;
    std::vector<Skill> skills;
    std::vector<std::string> recipes;
    std::vector<std::string> hints;
    std::optional<Beast> mount;
    std::optional<Beast> pet;
    std::optional<Beast> familiar;
    std::optional<Triple> portal;
    bool operator==(const Roster&) const = default;
};
CAIRN_FIELDS(Roster, id, name, realm, temper, score, position, gaze, camp, selected_slot, sleep, hunger, fatigue,
             progress, level, experience, seed, walk_speed, swim_speed, may_fly, may_build, has_won, bag, vault, skills,
             recipes, hints, mount, pet, familiar, portal);

struct Rosters {
    std::vector<Roster> rosters;
    bool operator==(const Rosters&) const = default;
};
CAIRN_FIELDS(Rosters, rosters);

const Rosters& rosters();
/// The one of median size.
const Roster& one_roster();

struct Unit {
    std::uint32_t id = 0;
    std::optional<std::uint8_t> kind;
    std::optional<std::uint16_t> owner;
    std::uint8_t damage = 0;
    std::int8_t altitude = 0;
    std::uint16_t heading = 0;
    float x = 0;
    float y = 0;
    std::int16_t speed = 0;
    std::vector<bool> loaded;
    std::vector<std::uint16_t> turrets;
    bool operator==(const Unit&) const = default;
};
CAIRN_FIELDS(Unit, id, kind, owner, damage, altitude, heading, x, y, speed, loaded, turrets);

struct Battle {
    std::uint32_t score = 0;
    float radius = 0;
    std::vector<Unit> units;
    bool operator==(const Battle&) const = default;
};
CAIRN_FIELDS(Battle, score, radius, units);

struct Battles {
    std::vector<Battle> battles;
    bool operator==(const Battles&) const = default;
};
CAIRN_FIELDS(Battles, battles);

const Battles& battles();

struct JournalEntry {
    std::string when;
    std::string author;
    std::string place;
    std::string deed;
    std::string mark;
    std::uint16_t quest = 0;
    std::uint32_t reward = 0;
    bool operator==(const JournalEntry&) const = default;
};
CAIRN_FIELDS(JournalEntry, when, author, place, deed, mark, quest, reward);

struct Journal {
    std::vector<JournalEntry> entries;
    bool operator==(const Journal&) const = default;
};
CAIRN_FIELDS(Journal, entries);

const Journal& journal();

struct Triangle {
    Vector a;
    Vector b;
    Vector c;
    Vector normal;
    bool operator==(const Triangle&) const = default;
};
CAIRN_FIELDS(Triangle, a, b, c, normal);

struct Mesh {
    std::vector<Triangle> triangles;
    bool operator==(const Mesh&) const = default;
};
CAIRN_FIELDS(Mesh, triangles);

const Mesh& mesh();

} // namespace bench
