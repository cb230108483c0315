#include "support/check.hpp"

#include <cairn/save.hpp>

#include <cstdlib>

namespace test {
namespace {

struct Terrain {
    std::uint16_t width = 0;
    std::vector<float> heights;
};
CAIRN_ALL_FIELDS(Terrain, width, heights);

struct Prop {
    std::string name;
    std::array<float, 3> position{};
    std::optional<float> light;
};
CAIRN_ALL_FIELDS(Prop, name, position, light);

struct Scene {
    std::string name;
    Terrain terrain;
    std::vector<Prop> props;
};
CAIRN_ALL_FIELDS(Scene, name, terrain, props);

TEST_CASE("the scene that the Python example exports is what the structs would save") {
    const char* const file = std::getenv("CAIRN_SCENE");
    REQUIRE(file != nullptr);
    const Result<Scene> scene = load<Scene>(file, {.unknown_ids = UnknownIds::fail});
    REQUIRE(outcome(scene) == "ok");
    CHECK(scene->name == "Hollow");
    REQUIRE(scene->terrain.heights.size() == 25);
    CHECK(scene->terrain.heights[1] == 1.25F);
    REQUIRE(scene->props.size() == 2);
    CHECK(scene->props[1].position == std::array{0.5F, 1.5F, 3.0F});
    CHECK(scene->props[1].light == 0.8F);
    CHECK(stream_of(encode(*scene).value()) == stream_of(load(file).value()));
}

} // namespace
} // namespace test
