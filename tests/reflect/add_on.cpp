#include "add_on.hpp"

#include <cairn/encode.hpp>

namespace test {
namespace {

struct Dragon final : Monster {
    explicit Dragon(int extra) : bonus(extra) {}
    [[nodiscard]] std::string_view cairn_type() const override { return "dragon"; }
    [[nodiscard]] int danger() const override { return bonus + static_cast<int>(heads.size()); }

    int bonus;
    std::vector<std::string> heads;
};
CAIRN_FIELDS(Dragon, heads);

} // namespace

void register_add_on(cairn::Registry<Monster>& registry) {
    registry
        .add<Dragon>("dragon", [](const Difficulty& difficulty) { return std::make_unique<Dragon>(difficulty.bonus); })
        .value();
}

} // namespace test
