// One line describes a struct, for both directions and both forms.
#include <cairn/cairn.hpp>

#include <cstdio>

struct Hero {
    std::string name;
    std::uint16_t level = 1;
    std::vector<std::string> perks;
};
CAIRN_ALL_FIELDS(Hero, name, level, perks);

int main() {
    const Hero hero{"Talan", 7, {"night eyes"}};
    for (const char* file : {"hero.data", "hero.xml"}) {
        const cairn::Result<Hero> loaded = cairn::save(file, hero).and_then([&] { return cairn::load<Hero>(file); });
        if (!loaded) {
            std::puts(loaded.error().message().c_str());
            return 1;
        }
        std::printf("%s: %s, level %d\n", file, loaded->name.c_str(), loaded->level);
        if (loaded->perks != hero.perks) return 1;
    }
}
