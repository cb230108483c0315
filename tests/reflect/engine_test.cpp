#include "reflect/values.hpp"

#include <algorithm>
#include <mutex>
#include <ranges>
#include <sstream>

namespace test::reflect_engine {
namespace {

struct Assets {
    std::vector<std::string> names{"sword.png", "inn.png"};
};

struct Texture {
    std::size_t slot = 0;
};

class EntityId {
public:
    explicit EntityId(std::uint32_t number) : number_(number) {}
    [[nodiscard]] std::uint32_t number() const { return number_; }
    auto operator<=>(const EntityId&) const = default;

private:
    std::uint32_t number_;
};

struct Pool {
    std::map<std::uint32_t, float> heights;
};

} // namespace
} // namespace test::reflect_engine

template <>
struct cairn::Adapter<test::reflect_engine::Texture> {
    static std::string to_stored(test::reflect_engine::Texture texture, const test::reflect_engine::Assets& assets) {
        return assets.names.at(texture.slot);
    }
    static Result<test::reflect_engine::Texture> from_stored(std::string_view name,
                                                             const test::reflect_engine::Assets& assets) {
        const auto found = std::ranges::find(assets.names, name);
        if (found == assets.names.end()) return Error(ErrorCode::not_found, "no such texture");
        return test::reflect_engine::Texture{static_cast<std::size_t>(found - assets.names.begin())};
    }
};

template <>
struct cairn::Adapter<test::reflect_engine::EntityId> {
    static std::uint32_t to_stored(test::reflect_engine::EntityId id) { return id.number(); }
    static test::reflect_engine::EntityId from_stored(std::uint32_t number) {
        return test::reflect_engine::EntityId(number);
    }
};

template <>
struct cairn::Adapter<test::reflect_engine::Pool> {
    using Row = std::pair<std::uint32_t, float>;
    static auto to_stored(const test::reflect_engine::Pool& pool) {
        return std::ranges::subrange(pool.heights.begin(), pool.heights.end(), pool.heights.size());
    }
    static Status from_stored(Record rows, test::reflect_engine::Pool& pool) {
        return rows.for_each<Row>([&](const Row& row) { pool.heights.insert(row); });
    }
};

namespace test::reflect_engine {
namespace {

struct Sprite {
    Texture texture;
    EntityId owner{0};
    std::string cached{};

    Status link(const Assets& assets) {
        if (owner.number() == 13) return Error(ErrorCode::invalid, "unlucky owner");
        cached = assets.names.at(texture.slot);
        return {};
    }
};
constexpr auto cairn_describe(Tag<Sprite> /*tag*/) {
    return fields(field("texture", &Sprite::texture), field("owner", &Sprite::owner))
        .unsaved(&Sprite::cached)
        .after_load(&Sprite::link);
}

TEST_CASE("the context reaches adapters and hooks, and either may fail") {
    const Assets assets;
    Assets reordered{{"inn.png", "sword.png"}};
    Assets fewer{{"sword.png"}};
    std::vector<Sprite> sprites{{{0}, EntityId(4)}, {{1}, EntityId(5)}};
    const Block block = encode(sprites, {.context = assets}).value();
    const Sprite loaded = decode<std::vector<Sprite>>(block.view(), {.context = reordered}).value().at(1);
    CHECK(loaded.texture.slot == 0);
    CHECK(loaded.owner.number() == 5);
    CHECK(loaded.cached == "inn.png");

    CHECK(outcome(decode<std::vector<Sprite>>(block.view(), {.context = fewer})) == "[0][1].texture: no such texture");
    CHECK(outcome(encode(sprites)) == Mentions{"[0][0].texture: needs an object"});
    sprites[1].owner = EntityId(13);
    CHECK(outcome(reread<std::vector<Sprite>>(sprites, {.context = assets})) == "[0][1]: unlucky owner");
}

TEST_CASE("an adapted type needs no default") {
    CHECK(stored(std::vector{EntityId(1)}) == "<array of='u_int32'>1</array>");
    CHECK(stored(std::optional(EntityId(1))) == "<u_int32>1</u_int32>");
    CHECK(stored(std::map<EntityId, bool>{{EntityId(1), true}}) == Mentions{"<u_int32 id='key'>1</u_int32>"});
}

struct Engine {
    explicit Engine(int handle) : window(handle) {}

    std::mutex mutex;
    int window;
    int tick = 0;
    int seed = 5;
    Pool pool;
};
CAIRN_FIELDS(Engine, tick, seed, pool);

TEST_CASE("an object that can't be moved is read in place") {
    Engine saved(1);
    saved.tick = 9;
    saved.pool.heights = {{3, 0.5F}};
    MemorySink file;
    save(file, saved).value();

    Engine engine(2);
    MemorySource source(file.bytes);
    load_into(source, engine).value();
    CHECK(engine.tick == 9);
    CHECK(engine.window == 2);
    CHECK(engine.pool.heights == saved.pool.heights);

    const Block bad = from_xml("<u_int8 id='tick'>1</u_int8><array id='pool'><list><null/><null/></list></array>");
    engine.seed = 6;
    CHECK(outcome(decode_into(bad.view(), engine)) == "input: pool[0][0]: wanted u_int32, found null");
    CHECK(engine.seed == 6);
}

struct Spot {
    float x = 0;
};
CAIRN_FIELDS(Spot, x);

TEST_CASE("hand-written and described code mix") {
    const Block block = build([](Writer& out) { out.block("level", [&] { out.put("start", Spot{2}); }); });
    const View level = block.view().get<View>("level").value();
    CHECK(level.get<Spot>("start").value().x == 2);
    CHECK(level.get_or("goal", Spot{3}).value().x == 3);
    CHECK(outcome(level.get<std::map<std::string, bool>>("start")) == "level.start.x: wanted bool, found float 2");
}

TEST_CASE("a pool is written from any range, and read into a callback") {
    const Block expected = build([](Writer& out) { out.put("spots", std::vector<Spot>{{1}, {3}}); });
    const auto to_spot = std::views::transform([](int n) { return Spot{static_cast<float>(n)}; });
    CHECK(expected == build([&](Writer& out) {
              out.array("spots",
                        std::views::iota(0, 4) | std::views::filter([](int n) { return n % 2 == 1; }) | to_spot);
          }));
    std::istringstream once("1 3");
    CHECK(expected == build([&](Writer& out) { out.array("spots", std::views::istream<int>(once) | to_spot); }));

    float sum = 0;
    const Status visited = expected.view().for_each<Spot>("spots", [&](Spot spot) {
        sum += spot.x;
        return sum < 4 ? Status() : Error(ErrorCode::invalid, "enough");
    });
    CHECK(outcome(visited) == "spots[1]: enough");
    CHECK(sum == 4);
}

} // namespace
} // namespace test::reflect_engine
