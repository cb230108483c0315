#include "fuzz/targets.hpp"

#include <cairn/check.hpp>
#include <cairn/writer.hpp>

namespace fuzz {

/// The input is XML, or a stream. It is a schema, or else its lists are schemas and data.
void use_schemas(cairn::Bytes input) {
    const cairn::Limits schema_limits{.expanded_bytes = 1 << 20, .memory_bytes = 16 << 20};
    cairn::MemorySource source(input);
    const cairn::Result<cairn::Block> block =
        cairn::Block::from_bytes(input, {.limits = schema_limits}).or_else([&](const cairn::Error& /*error*/) {
            return cairn::load(source, {.limits = schema_limits});
        });
    static const cairn::Schema anything = [] {
        cairn::Writer out;
        out.put("cairn_schema", 1);
        out.put("root", "any");
        out.block("types", [] {});
        return cairn::Schema::from(out.view().value()).value();
    }();
    source.rewind();
    const bool is_sound = cairn::check_file(anything, source, {.limits = schema_limits}).empty();
    require(block || !is_sound, "a file that doesn't load has a mistake");
    if (!block) return;

    constexpr std::size_t most_lists = 4;
    std::vector lists{block->view()};
    for (const cairn::Record record : block->view()) {
        if (record.type() == cairn::Type::list && lists.size() < most_lists) lists.push_back(*record.as<cairn::View>());
    }
    if (const cairn::Result<cairn::Block> inferred = cairn::infer_schema(lists, "a", schema_limits)) {
        const cairn::Schema schema = cairn::Schema::from(inferred->view()).value();
        for (const cairn::View list : lists) {
            const std::vector<cairn::Error> mistakes = schema.find_mistakes(list, {.limits = schema_limits});
            require(mistakes.empty() || mistakes[0].code() == cairn::ErrorCode::limit,
                    "an inferred schema accepts its data");
        }
    } else {
        require(inferred.error().code() != cairn::ErrorCode::damaged, "an inferred schema is sound");
    }
    for (const cairn::View first : lists) {
        const cairn::Result<cairn::Schema> schema = cairn::Schema::from(first);
        if (!schema) continue;
        const auto changes = schema->breaking_changes(*schema);
        require(!changes || changes->empty(), "a schema breaks nothing of its own");
        for (const cairn::View second : lists) {
            require(schema->find_mistakes(second, {.limits = schema_limits, .most_mistakes = 50}).size() <= 51,
                    "a check stops");
            if (const auto newer = cairn::Schema::from(second)) static_cast<void>(schema->breaking_changes(*newer));
        }
    }
}

} // namespace fuzz
