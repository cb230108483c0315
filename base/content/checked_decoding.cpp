#include "content/checked_decoding.hpp"

#include "reflect/schema_writer.hpp"
#include "schema/checker.hpp"

namespace cairn::content {
namespace {

using detail::Access;

bool declares_anything(const schema::Model& model) {
    const auto declares = [](const schema::Member& field) { return field.range || field.key || field.grid; };
    return std::ranges::any_of(
        model.types, [&](const schema::StoredType& type) { return std::ranges::any_of(type.members, declares); });
}

/// The decoder finds every other mistake. Unknown ids are looked for here too, as a typo may be why a grid is broken.
Status check_declarations(View data, const schema::StoredType& type, const LoadOptions& options) {
    const schema::CheckScope scope = options.unknown_ids == UnknownIds::ignore
                                         ? schema::CheckScope::declarations
                                         : schema::CheckScope::declarations_and_ids;
    const CheckOptions first_only{options.missing_version, ignore_notices, options.limits, 1};
    const std::vector<Error> mistakes = schema::find_mistakes(data, type, first_only, scope);
    return mistakes.empty() ? Status() : mistakes.front();
}

/// `records` are those that the migrations of the struct `type` made of some in `data`.
Status check_migrated(View records, View data, const schema::StoredType& type, const LoadOptions& options) {
    Writer writer(options.limits);
    for (const schema::SchemaVersion& version : type.versions) writer.put(version.id, version.current);
    for (const Record record : records) writer.put(record.id(), record);
    Result<Block> current = writer.finish();
    if (!current) return current.error();
    if (const detail::Scope* scope = Access::outermost_scope(Access::as_record(data)))
        Access::scope(*current).json = scope->json;
    return check_declarations(current->view(), type, options);
}

} // namespace

Status check_and_decode(View data, detail::LoadedType& type, const detail::RootReader& reader, LoadOptions options) {
    if (options.unknown_ids == UnknownIds::notice) options.unknown_ids = UnknownIds::fail;
    // Common formatters lay JSON out just as `save` does, so here the layout is no mark of an old save.
    const bool is_json = Access::json_origin(Access::as_record(data)) != nullptr;
    if (is_json && options.missing_version == MissingVersion::oldest_if_saved)
        options.missing_version = MissingVersion::fail;
    const Result<std::shared_ptr<const detail::TypeSchema>> found = detail::schema_for_loading(type, options.context);
    if (!found)
        return Error(found.error().code(), "can't be checked, as its type has no schema: " + found.error().message());
    const detail::TypeSchema& described = **found;
    const schema::Model& model = Access::model(described.schema);
    const bool has_declarations = declares_anything(model);
    if (Status sound = has_declarations ? check_declarations(data, *model.root, options) : Status(); !sound)
        return sound;

    const auto check_struct = [&](const detail::StructInfo& info, View records) -> Status {
        const auto name = described.struct_names.find(&info);
        if (!has_declarations || name == described.struct_names.end()) return {};
        return check_migrated(records, data, *model.by_name.at(name->second), options);
    };
    const detail::CheckMigrated check_content(check_struct);
    return detail::decode_document(data, reader, options, &check_content);
}

} // namespace cairn::content
