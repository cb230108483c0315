// Saves the state of a strategy game whose classes inherit, keep their members private, and point at each other and at
// definitions. It then loads the save without the mod that one craft and one weapon came from, and with it again.
#include <cairn/cairn.hpp>

#include <iostream>

struct WeaponRule {
    int damage = 0;
};
CAIRN_DEFINITION(WeaponRule);

class Craft;

/// Anything on the map.
class Target {
public:
    virtual ~Target() = default;
    [[nodiscard]] virtual std::string_view cairn_type() const = 0;

    int kilometres_east = 0;
    std::set<Craft*> followers;

private:
    static cairn::Status miles_to_kilometres(cairn::Node& target) {
        return target.get<int>("miles_east")
            .and_then([&](int miles) { return target.set("miles_east", miles * 8 / 5); })
            .and_then([&] { return target.move("miles_east", "kilometres_east"); });
    }

    cairn::AutoKey key_;

    CAIRN_FRIEND_FIELDS(Target, key_, kilometres_east, followers, CAIRN_SCHEMA(1, miles_to_kilometres));
};

class Soldier {
public:
    explicit Soldier(std::string name) : name_(std::move(name)) {}
    [[nodiscard]] const std::string& name() const { return name_; }

private:
    Soldier() = default;

    std::string name_;

    CAIRN_FRIEND_FIELDS(Soldier, CAIRN_KEY(name_));
};

class Craft : public Target {
public:
    [[nodiscard]] std::string_view cairn_type() const override { return "craft"; }

    void fly_to(Target& target) {
        destination = &target;
        target.followers.insert(this);
        plan_route();
    }
    [[nodiscard]] int kilometres_to_go() const { return kilometres_to_go_; }

    Target* destination = nullptr;
    std::vector<Soldier*> crew;
    std::map<const WeaponRule*, int> cargo;

private:
    void plan_route() {
        kilometres_to_go_ = destination != nullptr ? destination->kilometres_east - kilometres_east : 0;
    }

    int kilometres_to_go_ = 0;

    CAIRN_FRIEND_FIELDS(Craft, CAIRN_BASE(Target), destination, crew, cargo, CAIRN_AFTER_LOAD(&Craft::plan_route));
};

struct Difficulty {
    int radar_range = 0;
};

class Base final : public Target {
public:
    explicit Base(const Difficulty& difficulty) : radar_range(difficulty.radar_range) {}
    [[nodiscard]] std::string_view cairn_type() const override { return "base"; }

    int radar_range;
    std::vector<Soldier> soldiers;
    std::vector<std::shared_ptr<Craft>> hangar;
};
CAIRN_FIELDS(Base, CAIRN_BASE(Target), soldiers, hangar,
             CAIRN_FACTORY([](const Difficulty& difficulty) { return Base(difficulty); }));

/// It comes from a mod.
struct Saucer final : Target {
    [[nodiscard]] std::string_view cairn_type() const override { return "saucer"; }
    int shield = 0;
};
CAIRN_FIELDS(Saucer, CAIRN_BASE(Target), shield);

struct MissingTarget final : Target, cairn::UnknownObject {
    [[nodiscard]] std::string_view cairn_type() const override { return "missing"; }
};

struct Campaign {
    std::vector<Base> bases;
    std::vector<std::unique_ptr<Target>> intruders;
    std::weak_ptr<Target> selected;
};
CAIRN_ALL_FIELDS(Campaign, bases, intruders, selected);

/// What the game builds at its start.
struct Rules {
    enum class Mod : std::uint8_t { installed, removed };

    explicit Rules(Mod mod) {
        targets.add<Craft>("craft").value(); // value() aborts on an error
        targets.add_placeholder<MissingTarget>("missing").value();
        weapons.add("rifle", rifle).value();
        weapons.use_placeholders([](std::string_view /*key*/) { return WeaponRule(); });
        if (mod == Mod::removed) return;
        targets.add<Saucer>("saucer").value();
        weapons.add("laser", laser).value();
    }
    [[nodiscard]] cairn::Context context() const { return {difficulty, targets, weapons}; }

    Difficulty difficulty{300};
    WeaponRule rifle{30};
    WeaponRule laser{60};
    cairn::Registry<Target> targets;
    cairn::Catalogue<WeaponRule> weapons;
};

Campaign start_campaign(const Rules& rules) {
    Campaign campaign;
    auto saucer = std::make_unique<Saucer>();
    saucer->kilometres_east = 900;
    saucer->shield = 5;

    Base& home = campaign.bases.emplace_back(rules.difficulty);
    home.soldiers = {Soldier("Ada"), Soldier("Ivo")};
    const std::shared_ptr<Craft> craft = home.hangar.emplace_back(std::make_shared<Craft>());
    craft->crew = {&home.soldiers[1]};
    craft->cargo = {{&rules.rifle, 4}, {&rules.laser, 1}};
    craft->fly_to(*saucer);

    campaign.intruders.push_back(std::move(saucer));
    campaign.selected = craft;
    return campaign;
}

int main() {
    const Rules modded(Rules::Mod::installed);
    cairn::save("campaign.xml", start_campaign(modded), {.context = modded.context()}).value();

    // Without the mod, the saucer is still a target, which can be followed and moved.
    const Rules plain(Rules::Mod::removed);
    const Campaign played = cairn::load<Campaign>("campaign.xml", {.context = plain.context()}).value();
    played.bases[0].hangar[0]->destination->kilometres_east = 700;
    cairn::save("campaign.data", played, {.context = plain.context()}).value();

    const Campaign campaign = cairn::load<Campaign>("campaign.data", {.context = modded.context()}).value();
    Craft& craft = *campaign.bases[0].hangar[0];
    const auto& saucer = static_cast<const Saucer&>(*campaign.intruders[0]);
    std::cout << craft.crew[0]->name() << " is " << craft.kilometres_to_go() << " km from the "
              << craft.destination->cairn_type() << ", whose shield is " << saucer.shield << '\n';

    const bool are_linked = craft.destination == &saucer && saucer.followers.contains(&craft) &&
                            craft.crew[0] == &campaign.bases[0].soldiers[1] && campaign.selected.lock().get() == &craft;
    return are_linked && craft.kilometres_to_go() == 700 && saucer.shield == 5 && craft.cargo.at(&modded.laser) == 1
               ? 0
               : 1;
}
