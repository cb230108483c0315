#include "fuzz/targets.hpp"
#include "released/everything.hpp"

namespace fuzz {

void decode_structs(cairn::Bytes input) {
    static const cairn::Registry<released::Shape> shapes = released::shapes();
    const cairn::Result<cairn::View> view = cairn::View::from_bytes(input);
    if (!view) return;
    for (const cairn::UnknownNames unknown : {cairn::UnknownNames::fail, cairn::UnknownNames::skip}) {
        cairn::LoadReport report;
        const auto value = cairn::decode<released::Everything>(
            *view, {.unknown_names = unknown,
                    .context = shapes,
                    .report = &report,
                    .limits = {.expanded_bytes = 4 << 20, .memory_bytes = 16 << 20}});
        if (!value) continue;
        const cairn::Result<cairn::Block> saved = cairn::encode(*value, {.context = shapes});
        require(saved && cairn::View::from_bytes(saved->view().bytes()), "what was decoded encodes to a valid stream");
        const auto again = cairn::decode<released::Everything>(saved->view(), {.context = shapes});
        require(again && cairn::encode(*again, {.context = shapes}).value() == *saved, "and comes back the same");
    }
}

} // namespace fuzz
