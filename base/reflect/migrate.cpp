#include <cairn/detail/reflect/decoder.hpp>
#include <cairn/tree.hpp>

#include "stream/types.hpp"

namespace cairn::detail {

bool Decoder::read_version(const StructInfo& info, Bytes records, std::uint32_t& version, const Trail& trail) {
    version = 0;
    while (!records.empty()) {
        const Entry record = take_entry(records);
        if (record.id != version_id) continue;
        if (read_scalar(record.value(), version)) break;
        mismatch({&trail, version_id}, record.value(), Type::u_int32);
        return false;
    }
    if (version <= info.schema.version) return true;
    fail(trail, Error(ErrorCode::too_new, "was saved by a newer version of the game: its schema version is " +
                                              std::to_string(version) + ", and this build reads up to " +
                                              std::to_string(info.schema.version)));
    return false;
}

bool Decoder::bring_up_to_date(const StructInfo& info, Bytes& records, std::optional<Block>& migrated,
                               const Trail& trail) {
    std::uint32_t version = 0;
    if (!read_version(info, records, version, trail)) return false;
    if (version == info.schema.version) return true;

    const std::span<const MigrationStep> steps = info.schema.steps;
    const std::size_t oldest = info.schema.version - steps.size();
    if (version < oldest) {
        fail(trail,
             Error(ErrorCode::invalid, "its schema version is " + std::to_string(version) +
                                           ", and this build reads only from " + std::to_string(oldest) + " on"));
        return false;
    }
    // A list's order byte lies just before its records.
    Result<Node> tree = Node::from(Access::view({records.data() - 1, records.size() + 1}), options_.limits);
    if (!tree) return fail(trail, tree.error()) == Outcome::done;
    std::erase_if(tree->children, [](const Node& child) { return is_reserved(child.id); });

    for (; version < info.schema.version; ++version) {
        const Status done = steps[version - oldest](*tree, context());
        if (done) continue;
        fail(trail, done.error().with_cause("migrating from schema version " + std::to_string(version) + ": " +
                                            done.error().cause()));
        return false;
    }
    Result<Block> block = tree->to_block(options_.limits);
    if (!block) return fail(trail, block.error()) == Outcome::done;
    records = migrated.emplace(std::move(*block)).view().bytes().subspan(1);
    return true;
}

} // namespace cairn::detail
