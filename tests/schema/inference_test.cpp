#include "support/random_document.hpp"

#include <cairn/schema.hpp>

#include <algorithm>

namespace test::schema_inference {
namespace {

TEST_CASE("an inferred schema accepts its documents, whatever they are") {
    for (std::uint32_t seed = 0; seed < 300; seed += STEP_STRIDE) {
        CAPTURE(seed);
        Dice dice(seed);
        std::vector<Block> blocks;
        for (std::size_t left = 1 + dice.below(4); left > 0; --left) {
            const Block block = Model::random(dice).written();
            const bool is_json = HAS_JSON && seed % 2 == 0;
            blocks.push_back(
                is_json ? load_bytes(save_bytes(block, {.form = Form::json, .notices = ignore_notices}).value()).value()
                        : block);
        }
        std::vector<View> documents;
        std::ranges::transform(blocks, std::back_inserter(documents), [](const Block& block) { return block.view(); });
        const Block inferred = infer_schema(documents, "things").value();
        const Schema schema = Schema::from(inferred.view()).value();
        for (const View document : documents) {
            for (const Error& mistake : schema.find_mistakes(document, {.notices = ignore_notices}))
                FAIL_CHECK(mistake.message());
        }
    }
}

} // namespace
} // namespace test::schema_inference
