#include <cairn/detail/access.hpp>
#include <cairn/detail/reflect/state/matching.hpp>

#include "core/exceptions.hpp"
#include "core/nearest_name.hpp"
#include "document/nodes.hpp"
#include "schema/reading_rules.hpp"
#include "stream/text_origin.hpp"

namespace cairn::detail {
namespace {

/// The steps that one of a list's versions needs.
struct Upgrade {
    /// Empty for the struct's own version.
    std::string_view base;
    std::span<const MigrationStep> steps;
    std::uint32_t from;
};

/// A record whose id is a slip away from `id`, and is no version itself.
std::optional<Entry> misspelt_version(Bytes records, std::string_view id) {
    while (!records.empty()) {
        const Entry record = take_entry(records);
        if (record.id.starts_with('$') && !is_version(record.id) && core::is_slip(record.id, id)) return record;
    }
    return std::nullopt;
}

/// Finds out which migrations a list needs. Each function is false after a failure.
class UpgradePlanner {
public:
    UpgradePlanner(Decoder& decoder, Bytes records, const Location& location)
        : decoder_(decoder), records_(records), location_(location) {}

    bool add_own(const Versions& schema) {
        return add(version_id, {}, schema, [](std::string_view /*id*/) { return false; });
    }

    bool add_bases(const StructInfo& info) {
        return std::ranges::all_of(info.base_versions, [&](const BaseVersion& base) {
            return add(base.id, base.names.current, base.schema,
                       [&](std::string_view id) { return base.is_stored_as(id); });
        });
    }

    /// Fails on the version of a base that the struct lacks, or that has no version in this build.
    bool check_has_no_other_base(const StructInfo& info) {
        for (Bytes rest = records_; !rest.empty();) {
            const Entry record = take_entry(rest);
            const std::string_view id = record.id;
            const auto is_its = [&](const BaseVersion& base) { return base.is_stored_as(id); };
            if (id.starts_with(base_version_prefix) && std::ranges::none_of(info.base_versions, is_its) &&
                !info.is_retired(id) && !schema::is_lost_version(record))
                return fail({&location_, id}, schema::unknown_base_version(id));
        }
        return true;
    }

    /// The struct's own steps come first, as they were written for the bases as those were at the time.
    std::vector<Upgrade> upgrades;

private:
    bool add(std::string_view id, std::string_view base, const Versions& schema,
             FunctionRef<bool(std::string_view)> was_id) {
        const std::optional<Entry> stored = schema::find_version(records_, id, was_id);
        const bool needs_none = schema.version == 0 || decoder_.options.missing_version == MissingVersion::current;
        std::uint32_t version = 0;
        if (!stored) {
            if (schema.version != 0 && !check_may_be_missing(id, schema.version)) return false;
            if (needs_none) return true;
        } else if (schema::is_lost_version(*stored) && needs_none) {
            return true;
        } else if (!read_scalar(stored->value(), version)) {
            return fail({&location_, stored->id}, schema::not_a_version(*stored));
        }
        if (version == schema.version) return true;
        if (version > schema.version) return fail(location_, schema::newer_version(id, version, schema.version));
        const auto oldest = static_cast<std::uint32_t>(schema.version - schema.steps.size());
        if (version < oldest) {
            const Error error = schema::unsupported_version(id, version, oldest);
            const std::string advice = "; if it is for this build, add " + schema::version_record(id, schema.version);
            return fail(location_, stored ? error : error.with_cause(error.cause() + advice));
        }
        upgrades.push_back({base, schema.steps.subspan(version - oldest), version});
        return true;
    }

    /// Whether the lack of a version may be taken as `LoadOptions::missing_version` says.
    bool check_may_be_missing(std::string_view id, std::uint32_t current) {
        if (!check_no_reference(decoder_, records_, "a struct", location_)) return false;
        const std::optional<Entry> slip =
            decoder_.options.unknown_ids != UnknownIds::ignore ? misspelt_version(records_, id) : std::nullopt;
        if (slip) return fail({&location_, slip->id}, schema::unknown_id(slip->id, id));
        if (schema::refuses_missing_version(decoder_.options.missing_version, decoder_.source))
            return fail(location_, schema::missing_version(id, current));
        return true;
    }

    bool fail(const Location& location, const Error& error) {
        decoder_.report.fail(location, error);
        return false;
    }

    Decoder& decoder_;
    Bytes records_;
    const Location& location_;
};

/// Takes out of the root each large field that the steps left as it is stored, so that it needn't be copied. An empty
/// list or array stands in for it.
void set_untouched_aside(Node& root, const StructInfo& info, const edit::Source& source, Migrated& migrated) {
    constexpr std::size_t fewest_bytes = 256;
    const edit::Peeks records(root);
    std::map<std::size_t, std::vector<std::size_t>> positions_by_field;
    for (std::size_t position = 0; position < records.size(); ++position) {
        if (const std::optional<std::size_t> field = info.field_called(records.id(position)))
            positions_by_field[*field].push_back(position);
    }
    for (const auto& [field, positions] : positions_by_field) {
        const std::optional<edit::RecordRef> stored =
            edit::with_child(root.children, positions[0], edit::untouched_container);
        // Only a record of a list has a header of its own.
        const bool is_whole_record = stored && &stored->source() == &source && !stored->id().empty() &&
                                     stored->parent()->cell().is_whole() &&
                                     stored->cell().value().bytes.size() >= fewest_bytes;
        if (positions.size() != 1 || !is_whole_record || info.fields[field].holds_unknown) continue;
        migrated.untouched.emplace_back(field, stored->id());
        root.children[positions[0]].children.clear();
    }
}

Status run_steps(Decoder& decoder, const StructInfo& info, std::span<const Upgrade> upgrades,
                 const std::shared_ptr<edit::Source>& source, Migrated& migrated) {
    Node root = edit::node_of(edit::RecordRef(source));
    const edit::Peeks records(root);
    std::vector<edit::Splice> reserved;
    for (std::size_t position = 0; position < records.size(); ++position) {
        if (is_reserved(records.id(position))) edit::add_removal(reserved, position);
    }
    edit::splice(root.children, reserved);
    for (const Upgrade& upgrade : upgrades) {
        for (std::size_t step = 0; step < upgrade.steps.size(); ++step) {
            const Status done = upgrade.steps[step](root, decoder.context());
            // Past the limit the step was given stand-ins, so its own result means nothing.
            if (Status fits = source->budget->check(); !fits) return fits;
            if (done) continue;
            const std::string whose = upgrade.base.empty() ? "" : "its base " + std::string(upgrade.base) + ' ';
            return done.error().with_cause("migrating " + whose + "from schema version " +
                                           std::to_string(upgrade.from + step) + ": " + done.error().cause());
        }
    }
    if (root.type() != Type::list) return mismatch({root.type(), root.bytes()}, Type::list);
    source->budget->is_strict = false;
    if (decoder.check_content == nullptr) set_untouched_aside(root, info, *source, migrated);
    return root.to_block(decoder.options.limits).transform([&](Block block) { migrated.block = std::move(block); });
}

Status migrate(Decoder& decoder, const StructInfo& info, std::span<const Upgrade> upgrades, Bytes records,
               Migrated& migrated) {
    // A list's order byte lies just before its records.
    const Bytes list{records.data() - 1, records.size() + 1};
    const std::shared_ptr<edit::Source> source = edit::Source::borrow(Access::view(list), decoder.options.limits);
    source->scope = stream::origin_of(decoder.source);
    source->budget->is_strict = true;
    source->borrowers.emplace();
    Status done;
    const std::exception_ptr thrown =
        core::catching([&] { done = run_steps(decoder, info, upgrades, source, migrated); });
    source->budget->is_strict = false;
    // A step may have kept a node, which must not dangle once the load is over.
    if (source.use_count() != 1) source->keep_stream();
    if (thrown) std::rethrow_exception(thrown);
    return done;
}

/// Points `records` into `migrated`.
bool upgrade(Decoder& decoder, const StructInfo& info, std::span<const Upgrade> upgrades, Bytes& records,
             Migrated& migrated, const Location& location) {
    // The steps may read any id, but not a second `$version` or a `$base`.
    if (!check_leftovers(decoder, {.ignores_unknown = true}, records, {}, location)) return false;
    if (decoder.report.outcome_of(location, migrate(decoder, info, upgrades, records, migrated)) != Outcome::done)
        return false;
    records = migrated.block.view().bytes().subspan(1);
    return true;
}

} // namespace

bool check_has_no_versions(Decoder& decoder, const StructInfo& info, Bytes records, const Location& location) {
    UpgradePlanner planner(decoder, records, location);
    return planner.add_own({}) && planner.check_has_no_other_base(info);
}

bool bring_up_to_date(Decoder& decoder, const StructInfo& info, Bytes& records, Migrated& migrated,
                      const Location& location) {
    UpgradePlanner planner(decoder, records, location);
    if (!planner.add_own(info.schema) || !planner.check_has_no_other_base(info) || !planner.add_bases(info))
        return false;
    if (planner.upgrades.empty()) return true;
    if (!upgrade(decoder, info, planner.upgrades, records, migrated, location)) return false;
    if (decoder.check_content == nullptr) return true;
    return decoder.report.outcome_of(location, (*decoder.check_content)(info, migrated.block.view())) == Outcome::done;
}

bool bring_bases_up_to_date(Decoder& decoder, std::span<const BaseVersion> bases, Bytes& records, Migrated& migrated,
                            const Location& location) {
    // As it has no fields, none is set aside.
    const StructInfo info{.base_versions = bases};
    UpgradePlanner planner(decoder, records, location);
    if (!planner.add_bases(info)) return false;
    return planner.upgrades.empty() || upgrade(decoder, info, planner.upgrades, records, migrated, location);
}

Migrated::Migrated() = default;
Migrated::~Migrated() = default;

void Migrated::restore(std::span<std::string_view> found) const {
    for (const auto& [field, id] : untouched) found[field] = id;
}

} // namespace cairn::detail
