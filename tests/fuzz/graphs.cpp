#include "fuzz/targets.hpp"
#include "reflect/campaign.hpp"

namespace fuzz {
namespace {

using test::campaign::Portrait;
using test::campaign::World;

void check_graph(cairn::View view, cairn::UnknownNames unknown) {
    static const test::campaign::Rules rules;
    const cairn::Context context = rules.context();
    const cairn::Result<std::unique_ptr<World>> world =
        cairn::decode<std::unique_ptr<World>>(view, {.unknown_names = unknown,
                                                     .context = context,
                                                     .notices = cairn::ignore_notices,
                                                     .limits = {.expanded_bytes = 1 << 20, .memory_bytes = 1 << 20}});
    if (!world || !*world) return;
    const Portrait portrait(**world);
    require(!portrait.has_stray, "each pointer leads to an object of its type that the world owns");

    const cairn::Result<cairn::Block> saved = cairn::encode(*world, {.context = context});
    require(saved.has_value(), "what was loaded can be saved");
    const auto again = cairn::decode<std::unique_ptr<World>>(saved->view(), {.context = context});
    require(again && Portrait(**again).lines == portrait.lines, "and comes back the same");
}

} // namespace

void decode_graph(cairn::Bytes input) {
    const cairn::Result<cairn::View> view = cairn::View::from_bytes(input);
    if (!view) return;
    check_graph(*view, cairn::UnknownNames::fail);
    check_graph(*view, cairn::UnknownNames::skip);
}

} // namespace fuzz
