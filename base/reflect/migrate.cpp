#include <cairn/detail/access.hpp>
#include <cairn/detail/reflect/state/matching.hpp>

#include "core/exceptions.hpp"
#include "core/nearest_name.hpp"
#include "document/nodes.hpp"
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

Status run_steps(Decoder& decoder, const StructInfo& info, std::span<const MigrationStep> steps,
                 const std::shared_ptr<edit::Source>& source, Migrated& migrated) {
    Node root = edit::node_of(edit::RecordRef(source));
    const edit::Peeks records(root);
    std::vector<edit::Splice> reserved;
    for (std::size_t position = 0; position < records.size(); ++position) {
        if (is_reserved(records.id(position))) edit::add_removal(reserved, position);
    }
    edit::splice(root.children, reserved);
    for (; !steps.empty(); steps = steps.subspan(1)) {
        const Status done = steps[0](root, decoder.context());
        // Past the limit the step was given stand-ins, so its own result means nothing.
        if (Status fits = source->budget->check(); !fits) return fits;
        if (done) continue;
        const std::size_t version = info.schema.version - steps.size();
        return done.error().with_cause("migrating from schema version " + std::to_string(version) + ": " +
                                       done.error().cause());
    }
    if (root.type() != Type::list) return mismatch({root.type(), root.bytes()}, Type::list);
    source->budget->is_strict = false;
    if (decoder.check_content == nullptr) set_untouched_aside(root, info, *source, migrated);
    return root.to_block(decoder.options.limits).transform([&](Block block) { migrated.block = std::move(block); });
}

Status migrate(Decoder& decoder, const StructInfo& info, std::span<const MigrationStep> steps, Bytes records,
               Migrated& migrated) {
    // A list's order byte lies just before its records.
    const Bytes list{records.data() - 1, records.size() + 1};
    const std::shared_ptr<edit::Source> source = edit::Source::borrow(Access::view(list), decoder.options.limits);
    source->scope = stream::origin_of(decoder.source);
    source->budget->is_strict = true;
    source->borrowers.emplace();
    Status done;
    const std::exception_ptr thrown = core::catching([&] { done = run_steps(decoder, info, steps, source, migrated); });
    source->budget->is_strict = false;
    // A step may have kept a node, which must not dangle once the load is over.
    if (source.use_count() != 1) source->keep_stream();
    if (thrown) std::rethrow_exception(thrown);
    return done;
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

bool bring_up_to_date(Decoder& decoder, const StructInfo& info, Bytes& records, Migrated& migrated,
                      const Location& location) {
    std::optional<std::uint32_t> stored;
    if (!read_version(decoder, info, records, stored, location)) return false;
    if (info.schema.version == 0) return true;
    if (!stored && !check_no_reference(decoder, records, "a struct", location)) return false;
    if (!stored && !check_missing_version(decoder, info, records, location)) return false;
    if (!stored && decoder.options.missing_version == MissingVersion::current) return true;
    const std::uint32_t version = stored.value_or(0);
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
    const Status done = migrate(decoder, info, steps.subspan(version - oldest), records, migrated);
    if (!done) {
        decoder.report.fail(location, done.error());
        return false;
    }
    records = migrated.block.view().bytes().subspan(1);
    if (decoder.check_content == nullptr) return true;
    return decoder.report.outcome_of(location, (*decoder.check_content)(info, migrated.block.view())) == Outcome::done;
}

Migrated::Migrated() = default;
Migrated::~Migrated() = default;

void Migrated::restore(std::span<std::string_view> found) const {
    for (const auto& [field, id] : untouched) found[field] = id;
}

} // namespace cairn::detail
