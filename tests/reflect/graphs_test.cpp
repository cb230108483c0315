#include "reflect/campaign.hpp"
#include "support/check.hpp"

#include <cairn/save.hpp>
#include <cairn/schema.hpp>
#include <cairn/schema_of.hpp>

#include <random>

namespace test::reflect_graphs {
namespace {

using namespace campaign;

/// The same seed gives the same graph, wherever its objects lie.
class RandomWorld {
public:
    RandomWorld(unsigned seed, const campaign::Rules& rules) : random_(seed), rules_(rules) {
        // Long arrays have other kinds of column than short ones.
        most_ = seed % 4 == 0 ? 24 : 4;
        has_nulls_ = seed % 3 != 0;
        for (std::size_t left = count(); left > 0; --left) fill(world->bases.emplace_back());
        for (std::size_t left = count(); left > 0; --left) {
            if (below(4) == 0) {
                fill(static_cast<Base&>(*world->others.emplace_back(std::make_unique<Base>())));
            } else {
                world->others.push_back(labelled(std::make_unique<Craft>()));
            }
        }
        for (std::size_t left = count(); left > 0; --left) world->fleet.push_back(labelled(std::make_shared<Craft>()));
        if (below(2) == 0) labelled(&world->flagship.emplace());
        connect();
    }

    [[nodiscard]] bool has_nulls() const { return has_nulls_; }

    std::unique_ptr<World> world = std::make_unique<World>();

private:
    std::size_t below(std::size_t end) { return random_() % end; }
    std::size_t count() { return has_nulls_ ? below(most_ + 1) : 1 + below(most_); }

    template <class Pointer>
    Pointer labelled(Pointer object) {
        object->label = ++labels_;
        return object;
    }

    template <class Pointer>
    Pointer any_of(const std::vector<Pointer>& objects) {
        return objects.empty() || (has_nulls_ && below(6) == 0) ? nullptr : objects[below(objects.size())];
    }

    const Weapon* any_weapon() {
        return has_nulls_ && below(8) == 0 ? nullptr : &rules_.weapons[below(rules_.weapons.size())];
    }

    void fill(Base& base) {
        labelled(&base);
        for (std::size_t left = count(); left > 0; --left) base.soldiers.emplace_back("s" + std::to_string(++labels_));
    }

    void connect() {
        const Objects first(*world);
        for (Base* base : first.bases) {
            for (std::size_t left = below(3); left > 0; --left)
                base->assigned.try_emplace(any_of(first.soldiers), labelled(std::make_unique<Craft>()));
            base->threat = any_of(world->fleet);
        }
        Objects all(*world);
        std::ranges::sort(all.targets, {}, &Target::label);
        std::ranges::sort(all.crafts, {}, &Craft::label);
        world->selected = any_of(all.crafts);
        for (Target* target : all.targets) {
            for (std::size_t left = below(4); left > 0; --left) target->followers.insert(any_of(all.targets));
        }
        for (Craft* craft : all.crafts) {
            craft->set_goal(any_of(all.targets));
            for (std::size_t left = below(4); left > 0; --left) craft->crew.push_back(any_of(all.soldiers));
            for (std::size_t left = below(3); left > 0; --left) ++craft->cargo[any_weapon()];
        }
        for (Soldier* soldier : all.soldiers) {
            soldier->craft = any_of(all.crafts);
            soldier->buddy = any_of(all.soldiers);
            soldier->weapon = any_weapon();
        }
    }

    std::mt19937 random_;
    const campaign::Rules& rules_;
    std::size_t most_ = 0;
    bool has_nulls_ = false;
    int labels_ = 0;
};

void check_is_copy_of(World& loaded, const Portrait& original) {
    REQUIRE(Portrait(loaded).lines == original.lines);
    const Objects objects(loaded);
    const auto setter_saw_all = [](const Craft* craft) {
        return craft->label_of_goal == (craft->goal() != nullptr ? craft->goal()->label : 0);
    };
    const auto hook_saw_all = [](const Soldier* soldier) {
        return soldier->followers_of_craft == (soldier->craft != nullptr ? soldier->craft->followers.size() : 0);
    };
    CHECK(std::ranges::all_of(objects.crafts, setter_saw_all));
    CHECK(std::ranges::all_of(objects.soldiers, hook_saw_all));
}

TEST_CASE("random graphs come back whole from every form, and their saves don't depend on addresses") {
    const campaign::Rules rules;
    const Context context = rules.context();
    const Block described = schema_of<World>({.context = context}).value();
    const Schema schema = Schema::from(described.view()).value();
    std::vector<SaveOptions> forms{{.form = Form::binary}, {.form = Form::xml}, {.form = Form::xml, .classic = true}};
    if (HAS_JSON) forms.push_back({.form = Form::json});
    // Each is loaded over what the one before left.
    World reused;
    for (unsigned seed = 0; seed < 24; ++seed) {
        CAPTURE(seed);
        const RandomWorld made(seed, rules);
        const Portrait original(*made.world);
        const Block block = encode(*made.world, {.context = context}).value();
        CHECK(encode(*RandomWorld(seed, rules).world, {.context = context}).value() == block);
        CHECK(schema.find_mistakes(block.view()).empty());

        decode_into(block.view(), reused, {.unknown_names = UnknownNames::skip, .context = context}).value();
        check_is_copy_of(reused, original);
        for (SaveOptions options : forms) {
            CAPTURE(static_cast<int>(*options.form));
            options.context = context;
            options.notices = ignore_notices;
            MemorySink file;
            const std::string saved = outcome(save(file, *made.world, options));
            if (options.classic && made.has_nulls() && saved != "ok") {
                CHECK(saved == Mentions{"the classic form can't hold a null"});
                continue;
            }
            REQUIRE(saved == "ok");
            MemorySource source(file.bytes);
            const Result<std::unique_ptr<World>> loaded = load<std::unique_ptr<World>>(source, {.context = context});
            REQUIRE(outcome(loaded) == "ok");
            check_is_copy_of(**loaded, original);
            CHECK(encode(**loaded, {.context = context}).value() == block);
        }
    }
}

TEST_CASE("a reference stays as it is while other objects come and go") {
    const campaign::Rules rules;
    World world;
    for (int count = 0; count < 3; ++count) world.others.push_back(std::make_unique<Craft>());
    world.selected = static_cast<Craft*>(world.others[1].get());
    const auto saved_reference = [&] {
        const Block block = encode(world, {.context = rules.context()}).value();
        return block.view().get<int>("selected").value();
    };
    CHECK(saved_reference() == 2);
    world.others.erase(world.others.begin());
    world.bases.emplace_back();
    CHECK(saved_reference() == 2);
    CHECK(world.bases.front().key.number() == 4);

    world.flagship = static_cast<const Craft&>(*world.selected);
    CHECK(saved_reference() == 2);
    CHECK(world.flagship->key.number() == 5);
}

} // namespace
} // namespace test::reflect_graphs
