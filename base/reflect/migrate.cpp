#include <cairn/detail/access.hpp>
#include <cairn/detail/reflect/state/matching.hpp>
#include <cairn/tree.hpp>

#include "core/nearest_name.hpp"
#include "schema/reading_rules.hpp"
#include "stream/text_origin.hpp"

namespace cairn::detail {
namespace {

/// A record whose id is a slip away from `$version`.
std::optional<Entry> misspelt_version(Bytes records) {
    while (!records.empty()) {
        const Entry record = take_entry(records);
        if (record.id.starts_with('$') && record.id != version_id && core::is_slip(record.id, version_id))
            return record;
    }
    return std::nullopt;
}

/// Whether the lack of a `$version` may be taken as `LoadOptions::missing_version` says.
bool check_missing_version(Decoder& decoder, const StructInfo& info, Bytes records, const Location& location) {
    const std::optional<Entry> slip =
        decoder.options.unknown_ids != UnknownIds::ignore ? misspelt_version(records) : std::nullopt;
    if (slip) {
        decoder.report.fail({&location, slip->id}, schema::unknown_id(slip->id, version_id));
    } else if (schema::refuses_missing_version(decoder.options.missing_version, decoder.source)) {
        decoder.report.fail(location, schema::missing_version(info.schema.version));
    }
    return !decoder.report.has_failed();
}

} // namespace

bool read_version(Decoder& decoder, const StructInfo& info, Bytes records, std::optional<std::uint32_t>& version,
                  const Location& location) {
    while (!records.empty()) {
        const Entry record = take_entry(records);
        if (record.id != version_id) continue;
        const bool needs_none = info.schema.version == 0 || decoder.options.missing_version == MissingVersion::current;
        if (schema::is_lost_version(record) && needs_none) return true;
        if (read_scalar(record.value(), version.emplace())) break;
        decoder.report.fail({&location, version_id}, schema::not_a_version(record));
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
    if (info.schema.version == 0) return true;
    if (!stored && !check_no_reference(decoder, records, "a struct", location)) return false;
    if (!stored && !check_missing_version(decoder, info, records, location)) return false;
    if (!stored && decoder.options.missing_version == MissingVersion::current) return true;
    std::uint32_t version = stored.value_or(0);
    if (version == info.schema.version) return true;
    // The steps may read any id, but not a second `$version` or a `$base`.
    if (!check_leftovers(decoder, {.ignores_unknown = true}, records, {}, location)) return false;

    const std::span<const MigrationStep> steps = info.schema.steps;
    const std::size_t oldest = info.schema.version - steps.size();
    if (version < oldest) {
        const Error error = schema::unsupported_version(version, static_cast<std::uint32_t>(oldest));
        decoder.report.fail(location, stored ? error
                                             : error.with_cause(error.cause() + "; if it is for this build, add " +
                                                                schema::version_record(info.schema.version)));
        return false;
    }
    // A list's order byte lies just before its records.
    const Bytes list{records.data() - 1, records.size() + 1};
    const Scope origin = stream::origin_of(decoder.source);
    Result<Node> tree = Node::from(Access::view(list, &origin), decoder.options.limits);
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
    if (decoder.check_content == nullptr) return true;
    return decoder.report.outcome_of(location, (*decoder.check_content)(info, migrated->view())) == Outcome::done;
}

} // namespace cairn::detail
