// Loads a project of the level editor LDtk straight into structs, and draws its levels.
// usage: ldtk_level FILE [--is-cave]
// With --is-cave, it fails unless the drawing is that of cave.ldtk.
#include <cairn/cairn.hpp>

#include <iostream>
#include <sstream>

// Each struct reads a few of the editor's many keys, and ignores the others.
struct Entity {
    std::string kind;
    std::pair<std::size_t, std::size_t> cell;
    std::array<float, 2> pivot{};
    // Each property's value has a type of its own, so they stay records.
    std::vector<cairn::Block> properties;
};

constexpr auto cairn_describe(cairn::Tag<Entity> /*type*/) {
    return cairn::fields(cairn::field("__identifier", &Entity::kind), cairn::field("__grid", &Entity::cell),
                         cairn::field("__pivot", &Entity::pivot), cairn::field("fieldInstances", &Entity::properties))
        .ignore_unknown();
}

enum class LayerType { IntGrid, Entities, Tiles, AutoLayer };
CAIRN_ENUM(LayerType, IntGrid, Entities, Tiles, AutoLayer);

struct Layer {
    LayerType type = LayerType::Tiles;
    std::size_t width = 0;
    std::vector<std::uint8_t> cells;
    std::vector<Entity> entities;
};

constexpr auto cairn_describe(cairn::Tag<Layer> /*type*/) {
    return cairn::fields(cairn::field("__type", &Layer::type), cairn::field("__cWid", &Layer::width).required(),
                         cairn::field("intGridCsv", &Layer::cells), cairn::field("entityInstances", &Layer::entities))
        .ignore_unknown();
}

struct Level {
    std::string name;
    std::optional<std::string> background;
    std::vector<Layer> layers;
};

constexpr auto cairn_describe(cairn::Tag<Level> /*type*/) {
    return cairn::fields(cairn::field("identifier", &Level::name), cairn::field("bgRelPath", &Level::background),
                         cairn::field("layerInstances", &Level::layers))
        .ignore_unknown();
}

struct Project {
    std::vector<Level> levels;
};
CAIRN_ALL_FIELDS(Project, levels, CAIRN_IGNORE_UNKNOWN);

void draw(const Layer& layer, std::ostream& out) {
    for (std::size_t cell = 0; cell < layer.cells.size() && layer.width != 0; ++cell) {
        out << (layer.cells[cell] != 0 ? '#' : '.');
        if ((cell + 1) % layer.width == 0) out << '\n';
    }
    for (const Entity& entity : layer.entities) {
        out << cairn::printable(entity.kind) << " at " << entity.cell.first << ", " << entity.cell.second;
        for (const cairn::Block& property : entity.properties) {
            if (const cairn::Result<int> number = property.view().get<int>("__value")) out << " with " << *number;
        }
        out << '\n';
    }
}

constexpr std::string_view cave = R"(Cave
Player at 1, 2 with 10
Chest at 4, 1
######
#....#
#..#.#
######
)";

int main(int count, char** words) {
    const bool must_be_cave = count == 3 && std::string_view(words[2]) == "--is-cave";
    if (count != 2 && !must_be_cave) return 2;
    const cairn::Result<Project> project = cairn::load<Project>(words[1]);
    if (!project) {
        std::cerr << project.error().message() << '\n';
        return 1;
    }
    std::ostringstream drawing;
    for (const Level& level : project->levels) {
        drawing << cairn::printable(level.name) << '\n';
        for (const Layer& layer : level.layers) draw(layer, drawing);
    }
    std::cout << drawing.str();
    return must_be_cave && drawing.str() != cave ? 1 : 0;
}
