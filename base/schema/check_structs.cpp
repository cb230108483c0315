#include "schema/checker.hpp"

#include <cairn/detail/access.hpp>
#include <cairn/detail/reserved_ids.hpp>

#include "core/nearest_name.hpp"
#include "core/text.hpp"
#include "stream/references.hpp"
#include "stream/scalar.hpp"

#include <cmath>

// Structs, with what their fields declare, and values that have a `$type`.
namespace cairn::schema {
namespace {

using detail::take_entry;

std::string key_text(const Value& key) {
    if (key.type == Type::string || key.type == Type::character) return ", " + core::quoted(text_of(key.bytes));
    return stream::is_listable(key.type) ? ", " + stream::scalar_text(key) : "";
}

} // namespace

void Checker::check_struct(Bytes records, const Cursor& at, std::string_view tag) {
    const StoredType& type = *at.type();
    if (stream::reference_in(records)) {
        report(found_a_pointer("a struct"));
        return;
    }
    if (!check_versions(records, type) || !accept(check_has_ids(records))) return;

    const std::vector<Entry> found = match_fields(type, records);
    std::map<std::string_view, std::size_t> occurrences;
    for (std::size_t position = 0; !records.empty() && !has_stopped(); ++position) {
        const Entry record = take_entry(records);
        const std::size_t earlier = occurrences[record.id]++;
        const Step step(*this, record.id, record.id.empty() ? position : earlier);
        if (!detail::is_reserved(record.id) && (record.id != tag || type.find(tag) != nullptr)) {
            check_field(record, at, found);
        } else if (earlier != 0) {
            report(repeated_id(record.id));
        }
    }
    for (const Member& field : type.members) {
        if (!field.is_required || !found[type.number_of(field)].id.empty()) continue;
        const Step step(*this, field.name);
        report(required_but_missing());
    }
}

void Checker::check_field(const Entry& record, const Cursor& at_owner, std::span<const Entry> found) {
    const StoredType& owner = *at_owner.type();
    const Member* field = owner.find(record.id);
    if (field == nullptr && owner.retired.contains(record.id)) {
        notify(NoticeCode::unknown_id, std::string(retired_id_text));
    } else if (field == nullptr) {
        const bool is_like_version = !owner.versions.empty() && core::is_slip(record.id, detail::version_id);
        if (!owner.ignores_unknown)
            report_unknown_id(record.id, is_like_version ? detail::version_id : nearest(record.id, owner));
    } else if (const Entry& read = found[owner.number_of(*field)]; read.start() != record.start()) {
        if (!agree_under_two_ids(read, record)) report(repeated_id(record.id, read.id));
    } else {
        const Cursor at = at_owner.field(*field);
        check(record.value(), at);
        if (at.key() != nullptr) check_key(record.value(), at);
        if (at.grid() != nullptr) check_grid(record.value(), *at.grid(), owner, found);
    }
}

bool Checker::check_versions(Bytes records, const StoredType& type) {
    bool is_current = check_version(records, type.version_in(detail::version_id));
    for (const SchemaVersion& version : type.versions) {
        if (version.id != detail::version_id && !check_version(records, version)) is_current = false;
    }
    while (!records.empty()) {
        const Entry record = take_entry(records);
        if (!record.id.starts_with(detail::base_version_prefix) || is_lost_version(record)) continue;
        if (type.version_in(record.id).current != 0 || type.retired.contains(record.id)) continue;
        const Step step(*this, record.id);
        report(unknown_base_version(record.id));
        return false;
    }
    return is_current;
}

bool Checker::check_version(Bytes records, const SchemaVersion& wanted) {
    const std::optional<Entry> stored =
        find_version(records, wanted.id, [&](std::string_view id) { return wanted.was(id); });
    if (wanted.current == 0 && (!stored || is_lost_version(*stored))) return true;
    if (!stored) {
        if (options_.missing_version == MissingVersion::current) return true;
        report(missing_version(wanted.id, wanted.current));
        return scope_ == CheckScope::all;
    }

    std::uint32_t version = 0;
    if (!detail::read_scalar(stored->value(), version)) {
        const Step step(*this, stored->id);
        report(not_a_version(*stored));
        return scope_ == CheckScope::all;
    }
    if (version > wanted.current) {
        report(newer_version(wanted.id, version, wanted.current));
    } else if (version < wanted.oldest) {
        report(unsupported_version(wanted.id, version, wanted.oldest));
    } else if (version < wanted.current) {
        notify(NoticeCode::not_checked,
               "is of version " + std::to_string(version) + ", which a migration reads, so it was not checked");
    }
    return version == wanted.current;
}

void Checker::check_key(const Value& sequence, const Cursor& at) {
    const Result<Column> elements = elements_of(sequence, MixedIds::refuse);
    if (!elements) return;
    std::map<std::string, std::size_t> first_with_key;
    detail::ColumnCursor cursor(*elements);
    for (std::size_t index = 0; index < elements->count && !has_stopped(); ++index) {
        const std::optional<TypedValue> key = key_of(cursor.next(), at.part(0), *at.key(), shared_);
        if (!key) continue;
        const std::size_t first = first_with_key.emplace(identity_of(key->value, *key->type), index).first->second;
        if (first == index) continue;
        const Step step(*this, {}, index);
        report(Error(ErrorCode::already_exists,
                     "element " + std::to_string(first) + " already has this key" + key_text(key->value))
                   .with_path(at.key()->path()));
    }
}

void Checker::check_grid(const Value& sequence, const GridWidth& grid, const StoredType& owner,
                         std::span<const Entry> found) {
    double width = grid.fixed;
    if (grid.fixed == 0) {
        const Member& holder = *owner.find(grid.field);
        const Entry& record = found[owner.number_of(holder)];
        const std::optional<Value> stored = !record.id.empty() ? record.value() : holder.default_value;
        if (!stored || !detail::read_scalar(*stored, width)) return;
    }
    const Result<Column> elements = elements_of(sequence, MixedIds::refuse);
    if (!elements && sequence.type != Type::blob) return;
    const std::size_t count = elements ? elements->count : sequence.bytes.size();
    if (count == 0 || (width >= 1 && std::fmod(static_cast<double>(count), width) == 0)) return;
    const stream::Scalar real_width = stream::Scalar::of(width);
    report(Error(ErrorCode::out_of_range,
                 std::to_string(count) + " elements do not fill rows of " + stream::scalar_text(real_width.value())));
}

void Checker::check_choice(const Value& value, const StoredType& type) {
    const Result<Value> name = find_tagged(value, type.tag);
    if (!name) {
        report(name.error());
        return;
    }
    const Member* alternative = type.find_alternative(text_of(name->bytes));
    if (alternative == nullptr) {
        const Error unknown(ErrorCode::unknown_name, "unknown type " + core::quoted(text_of(name->bytes)) +
                                                         suggestion(nearest(text_of(name->bytes), type)));
        report(type.tag == detail::type_id ? unknown : unknown.with_path({{{std::string(type.tag)}}}));
    } else if (alternative->type->kind == Kind::structure) {
        check_struct(value.bytes.subspan(1), Cursor(alternative->type), type.tag);
    } else if (const Result<Value> content = find_tagged(value, detail::value_id); !content) {
        report(content.error());
    } else {
        check_tagged_value(value.bytes.subspan(1), *alternative->type);
    }
}

void Checker::check_tagged_value(Bytes records, const StoredType& type) {
    std::map<std::string_view, std::size_t> occurrences;
    for (std::size_t position = 0; !records.empty() && !has_stopped(); ++position) {
        const Entry record = take_entry(records);
        const std::size_t earlier = occurrences[record.id]++;
        const Step step(*this, record.id, record.id.empty() ? position : earlier);
        if (record.id != detail::value_id && !detail::is_reserved(record.id)) {
            report_unknown_id(record.id, {});
        } else if (earlier != 0) {
            report(repeated_id(record.id));
        } else if (record.id == detail::value_id) {
            check(record.value(), Cursor(&type));
        }
    }
}

} // namespace cairn::schema
