#include <cairn/cairn.hpp>

#include <cstdio>

struct Hero {
    std::string name;
    std::vector<int> scores;
};
CAIRN_FIELDS(Hero, name, scores);

int main() {
    cairn::save("hero.data", Hero{"Talan", {4, 8}}).value();
    cairn::save("hero.xml", cairn::load("hero.data").value()).value();
    const Hero hero = cairn::load<Hero>("hero.xml").value();
    cairn::Config config = cairn::Config::open("settings.xml");
    const cairn::Option<int> width = config.range("Video", "Width", 1280, 320, 8000);
    // These link libzip, and Windows' libraries for its known folders.
    if (!cairn::Content::open({.game = "assets"}) || cairn::standard_folders("")) return 1;
    std::printf("%s %d %d\n", hero.name.c_str(), hero.scores.at(1), *width);
}
