// Three releases of one game. Each loads the saves of all three.
#include <cairn/cairn.hpp>

#include <cstdio>

namespace first {
struct Save {
    std::string name = "Talan";
    std::uint8_t gold = 0;
};
CAIRN_ALL_FIELDS(Save, name, gold);
} // namespace first

// Gold is wider, and quests are new.
namespace second {
struct Save {
    std::uint32_t gold = 0;
    std::string name = "Talan";
    std::vector<std::string> quests{"find the inn"};
};
CAIRN_ALL_FIELDS(Save, gold, name, quests);
} // namespace second

// The member is renamed but keeps its stored id, the name is gone, and later releases' records are carried along.
namespace third {
struct Save {
    std::int64_t coins = 0;
    std::vector<std::string> quests{};
    cairn::UnknownRecords rest{};
};
constexpr auto cairn_describe(cairn::Tag<Save> /*tag*/) {
    return cairn::fields(cairn::field("gold", &Save::coins).required(), cairn::field("quests", &Save::quests),
                         cairn::field("rest", &Save::rest))
        .checked<Save>();
}
} // namespace third

namespace {

constexpr int gold = 120;

template <class Save, class Money>
bool loads(const char* release, const char* file, Money Save::* money) {
    cairn::LoadReport report;
    const cairn::Result<Save> save = cairn::load<Save>(file, {.report = &report, .notices = cairn::ignore_notices});
    std::printf("the %s release, %s: %s", release, file, save ? "loaded" : save.error().message().c_str());
    for (const std::string& path : report.missing) std::printf(", %s is missing", path.c_str());
    for (const std::string& path : report.unknown) std::printf(", %s is unknown", path.c_str());
    std::puts("");
    return save && (*save).*money == gold;
}

} // namespace

int main() {
    cairn::save("first.data", first::Save{.gold = gold}).value();
    cairn::save("second.data", second::Save{.gold = gold}).value();
    cairn::save("third.data", third::Save{.coins = gold}).value();
    for (const char* file : {"first.data", "second.data", "third.data"}) {
        if (!loads("first", file, &first::Save::gold) || !loads("second", file, &second::Save::gold) ||
            !loads("third", file, &third::Save::coins))
            return 1;
    }
}
