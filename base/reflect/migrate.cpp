#include <cairn/detail/access.hpp>
#include <cairn/detail/reflect/state/matching.hpp>
#include <cairn/tree.hpp>

#include "schema/reading_rules.hpp"

namespace cairn::detail {
namespace {

std::string advice_on_version(const StructInfo& info) {
    return "if it was typed for this build, add " + schema::version_record(info.schema.version) +
           ", or load with MissingVersion::current";
}

} // namespace

bool read_version(Decoder& decoder, const StructInfo& info, Bytes records, std::optional<std::uint32_t>& version,
                  const Location& location) {
    while (!records.empty()) {
        const Entry record = take_entry(records);
        if (record.id != version_id) continue;
        if (read_scalar(record.value(), version.emplace())) break;
        decoder.report.mismatch({&location, version_id}, record.value(), Type::u_int32);
        return false;
    }
    if (!version || *version <= info.schema.version) return true;
    decoder.report.fail(location, schema::newer_version(*version, info.schema.version));
    return false;
}

bool bring_up_to_date(Decoder& decoder, const StructInfo& info, Bytes& records, std::optional<Block>& migrated,
                      const Location& location) {
    std::optional<std::uint32_t> stored;
    if (!read_version(decoder, info, records, stored, location)) return false;
    if (!stored && decoder.options.missing_version == MissingVersion::current) return true;
    std::uint32_t version = stored.value_or(0);
    if (version == info.schema.version) return true;

    if (!check_no_reference(decoder, records, "a struct", location)) return false;
    const std::span<const MigrationStep> steps = info.schema.steps;
    const std::size_t oldest = info.schema.version - steps.size();
    if (version < oldest) {
        const Error error = schema::unsupported_version(version, static_cast<std::uint32_t>(oldest));
        decoder.report.fail(location,
                            stored ? error : error.with_cause(error.cause() + "; " + advice_on_version(info)));
        return false;
    }
    if (!stored && decoder.options.notices && Access::is_from_text(decoder.source)) {
        decoder.report.notify_once(NoticeCode::guessed, location,
                                   "has no $version, so it was migrated from version 0; " + advice_on_version(info));
    }
    // A list's order byte lies just before its records.
    Result<Node> tree = Node::from(Access::view({records.data() - 1, records.size() + 1}), decoder.options.limits);
    if (!tree) {
        decoder.report.fail(location, tree.error());
        return false;
    }
    std::erase_if(tree->children, [](const Node& child) { return is_reserved(child.id); });

    for (; version < info.schema.version; ++version) {
        const Status done = steps[version - oldest](*tree, decoder.context());
        if (done) continue;
        decoder.report.fail(location, done.error().with_cause("migrating from schema version " +
                                                              std::to_string(version) + ": " + done.error().cause()));
        return false;
    }
    Result<Block> block = tree->to_block(decoder.options.limits);
    if (!block) {
        decoder.report.fail(location, block.error());
        return false;
    }
    records = migrated.emplace(std::move(*block)).view().bytes().subspan(1);
    return true;
}

} // namespace cairn::detail
