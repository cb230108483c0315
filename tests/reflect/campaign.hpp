#pragma once

#include <cairn/catalogue.hpp>
#include <cairn/encode.hpp>

#include <list>
#include <map>
#include <set>
#include <unordered_map>

// Classes that point at each other in every way that Cairn allows, for the random graphs and for the fuzzer.
namespace test::campaign {

struct Weapon {
    int power = 0;
};
CAIRN_DEFINITION(Weapon);

/// It has no key, and isn't the base of the registry.
struct Sprite {
    virtual ~Sprite() = default;
};

struct Target {
    virtual ~Target() = default;
    [[nodiscard]] virtual std::string_view cairn_type() const = 0;

    cairn::AutoKey key;
    /// The tests give each object its own, so that they can tell objects apart without their keys.
    int label = 0;
    std::set<Target*> followers;
};
CAIRN_FIELDS(Target, key, label, followers);

struct Craft;

class Soldier {
public:
    explicit Soldier(std::string own_name) : name(std::move(own_name)) {}

    std::string name;
    Craft* craft = nullptr;
    const Soldier* buddy = nullptr;
    const Weapon* weapon = nullptr;
    /// What the hook saw.
    std::size_t followers_of_craft = 0;

private:
    Soldier() = default;
    void look_around();

    CAIRN_FRIEND_FIELDS(Soldier, CAIRN_KEY(name), craft, buddy, weapon, CAIRN_AFTER_LOAD(&Soldier::look_around));
};

struct Craft : Sprite, Target {
    [[nodiscard]] std::string_view cairn_type() const override { return "craft"; }
    [[nodiscard]] Target* goal() const { return goal_; }
    void set_goal(Target* goal) {
        goal_ = goal;
        label_of_goal = goal != nullptr ? goal->label : 0;
    }

    std::vector<Soldier*> crew;
    std::map<const Weapon*, int> cargo;
    /// What the setter saw.
    int label_of_goal = 0;

private:
    Target* goal_ = nullptr;
};
constexpr auto cairn_describe(cairn::Tag<Craft> /*type*/) {
    return cairn::fields(cairn::field("crew", &Craft::crew), cairn::field("cargo", &Craft::cargo),
                         cairn::field("goal", &Craft::goal, &Craft::set_goal))
        .inherits<Target>()
        .unsaved_base<Sprite>()
        .named("Craft");
}

inline void Soldier::look_around() { followers_of_craft = craft != nullptr ? craft->followers.size() : 0; }

struct Base final : Target {
    [[nodiscard]] std::string_view cairn_type() const override { return "base"; }

    std::vector<Soldier> soldiers;
    std::unordered_map<const Soldier*, std::unique_ptr<Craft>> assigned;
    std::weak_ptr<Target> threat;
};
CAIRN_FIELDS(Base, CAIRN_BASE(Target), soldiers, assigned, threat);

struct World {
    const Sprite* selected = nullptr;
    std::list<Base> bases;
    std::vector<std::unique_ptr<Target>> others;
    std::vector<std::shared_ptr<Craft>> fleet;
    std::optional<Craft> flagship;
};
CAIRN_ALL_FIELDS(World, selected, bases, others, fleet, flagship);

struct Rules {
    Rules() {
        classes.add<Craft>("craft").value();
        classes.add<Base>("base").value();
        for (std::size_t index = 0; index < weapons.size(); ++index)
            catalogue.add("weapon " + std::to_string(index), weapons[index]).value();
    }

    [[nodiscard]] cairn::Context context() const { return {classes, catalogue}; }

    std::array<Weapon, 3> weapons{{{1}, {2}, {3}}};
    cairn::Registry<Target> classes;
    cairn::Catalogue<Weapon> catalogue;
};

/// All the objects that a world owns.
struct Objects {
    explicit Objects(World& world) {
        for (Base& base : world.bases) add(base);
        for (const std::unique_ptr<Target>& other : world.others) {
            if (other) add(*other);
        }
        for (const std::shared_ptr<Craft>& craft : world.fleet) {
            if (craft) add(*craft);
        }
        if (world.flagship) add(*world.flagship);
    }

    void add(Target& target) {
        targets.push_back(&target);
        if (target.cairn_type() == "craft") {
            crafts.push_back(static_cast<Craft*>(&target));
            return;
        }
        Base& base = *bases.emplace_back(static_cast<Base*>(&target));
        for (Soldier& soldier : base.soldiers) soldiers.push_back(&soldier);
        for (const auto& [soldier, craft] : base.assigned) {
            if (craft) add(*craft);
        }
    }

    std::vector<Target*> targets;
    std::vector<Craft*> crafts;
    std::vector<Base*> bases;
    std::vector<Soldier*> soldiers;
};

/// Describes a world by labels and names, in which no address and no number of an `AutoKey` shows.
class Portrait {
public:
    explicit Portrait(World& world) : objects_(world) {
        lines.insert("selected " + label_of(world.selected, objects_.crafts));
        for (const Target* target : objects_.targets) {
            for (const Target* follower : target->followers)
                add(*target, "follower", label_of(follower, objects_.targets));
        }
        for (const Craft* craft : objects_.crafts) add_craft(*craft);
        for (const Base* base : objects_.bases) add_base(*base);
    }

    std::multiset<std::string> lines;
    /// Whether a pointer leads to none of the world's objects of its type. Such a one is never followed.
    bool has_stray = false;

private:
    template <class Pointer, class Object>
    std::string label_of(const Pointer* pointer, const std::vector<Object*>& objects) {
        for (const Object* object : objects) {
            if (object != pointer) continue;
            if constexpr (std::is_same_v<Object, Soldier>) {
                return object->name;
            } else {
                return std::to_string(object->label);
            }
        }
        has_stray = has_stray || pointer != nullptr;
        return pointer == nullptr ? "none" : "stray";
    }

    static std::string power_of(const Weapon* weapon) { return std::to_string(weapon != nullptr ? weapon->power : 0); }

    void add(const Target& owner, const std::string& what, const std::string& value) {
        lines.insert(std::to_string(owner.label) + ' ' + what + ' ' + value);
    }

    void add_craft(const Craft& craft) {
        add(craft, "goal", label_of(craft.goal(), objects_.targets));
        for (std::size_t seat = 0; seat < craft.crew.size(); ++seat)
            add(craft, "seat " + std::to_string(seat), label_of(craft.crew[seat], objects_.soldiers));
        for (const auto& [weapon, count] : craft.cargo) add(craft, "cargo " + power_of(weapon), std::to_string(count));
    }

    void add_base(const Base& base) {
        add(base, "threat", label_of(base.threat.lock().get(), objects_.targets));
        for (const auto& [soldier, craft] : base.assigned)
            add(base, label_of(soldier, objects_.soldiers) + " flies", label_of(craft.get(), objects_.crafts));
        for (const Soldier& soldier : base.soldiers) {
            add(base, soldier.name,
                label_of(soldier.craft, objects_.crafts) + ' ' + label_of(soldier.buddy, objects_.soldiers) + ' ' +
                    power_of(soldier.weapon));
        }
    }

    Objects objects_;
};

} // namespace test::campaign
