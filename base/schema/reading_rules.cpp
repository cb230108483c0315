#include "schema/reading_rules.hpp"

#include <cairn/detail/reserved_ids.hpp>

#include "core/nearest_name.hpp"
#include "core/number_text.hpp"
#include "core/text.hpp"
#include "stream/extent.hpp"
#include "stream/references.hpp"
#include "stream/scalar.hpp"
#include "stream/text_origin.hpp"

namespace cairn::schema {
namespace {

using detail::is_reserved;
using detail::shared_id;
using detail::take_entry;

/// Whether the records' ids count up from 0 or 1, as `frame1` and `frame2` do, so that their order is beyond doubt.
bool are_numbered(Bytes records) {
    const std::string_view first = detail::entry_at(records.data()).id;
    // JSON gives a record without an id its position in brackets.
    const std::string_view ending = first == "[0]" ? "]" : "";
    const std::size_t digit = first.substr(0, first.size() - ending.size()).find_last_not_of("0123456789") + 1;
    const auto number_in = [&](std::string_view id) {
        std::uint64_t number = 0;
        const bool fits =
            id.starts_with(first.substr(0, digit)) && id.ends_with(ending) && id.size() > digit + ending.size() &&
            core::parse_number(id.substr(digit, id.size() - digit - ending.size()), number) == core::Parsed::ok;
        return fits ? std::optional(number) : std::nullopt;
    };
    std::uint64_t next = number_in(first) == 0U ? 0 : 1;
    while (!records.empty()) {
        if (number_in(take_entry(records).id) != next++) return false;
    }
    return true;
}

/// The records without the `$shared` that ends a root.
Bytes without_shared(Bytes records) {
    for (Bytes rest = records; !rest.empty();) {
        const Entry record = take_entry(rest);
        if (record.id == shared_id && rest.empty()) return {records.data(), record.start()};
    }
    return records;
}

std::size_t count_of(Bytes records) {
    std::size_t count = 0;
    for (; !records.empty(); take_entry(records)) ++count;
    return count;
}

/// Empty if the id is no slip away from an instruction to a `Content`.
std::string_view nearest_instruction(std::string_view id) {
    using namespace detail;
    core::NearestName nearest(id, id.starts_with('$') ? 2 : 1);
    for (const std::string_view name : {base_id, remove_id, replace_id, append_id, before_id, key_id}) {
        if (name != id) nearest.offer(name);
    }
    return nearest.name();
}

Error found_a_struct(std::string_view wanted, const std::string& evidence) {
    return {ErrorCode::wrong_type, "wanted " + std::string(wanted) + ", found a struct or a map, which has " +
                                       evidence + "; read it as one, or add a migration"};
}

/// Elements have no ids, all the same one, or numbered ones.
Status check_are_elements(Bytes records, std::string_view wanted, MixedIds mixed_ids) {
    std::string_view first_id;
    std::string_view other_id;
    std::size_t named = 0;
    for (Bytes rest = records; !rest.empty();) {
        const std::string_view id = take_entry(rest).id;
        if (id.empty()) continue;
        if (is_reserved(id)) return found_a_struct(wanted, std::string(id));
        if (named++ == 0) first_id = id;
        if (other_id.empty() && id != first_id) other_id = id;
    }
    if (named == 0 || mixed_ids == MixedIds::allow || are_numbered(records)) return {};
    if (!other_id.empty())
        return found_a_struct(wanted, "the ids " + core::quoted(first_id) + " and " + core::quoted(other_id));
    if (named == 1 && mixed_ids == MixedIds::refuse_single)
        return found_a_struct(wanted, "the id " + core::quoted(first_id));
    return {};
}

/// "its schema version", or that of a base.
std::string version_name(std::string_view id) {
    if (id == detail::version_id) return "its schema version";
    return "the schema version of its base " + std::string(id.substr(detail::base_version_prefix.size()));
}

} // namespace

Status check_unpacked_limits(View document, const Limits& limits) {
    const Result<stream::Extent> extent = stream::check_limits(document, limits);
    if (!extent) return extent.error();
    if (extent->row_bytes() > limits.expanded_bytes) return stream::too_expanded(limits);
    return {};
}

std::optional<Value> sole_value(View root) {
    Bytes rest = root.bytes().subspan(1);
    if (rest.empty() || rest[0] != std::byte{0}) return std::nullopt;
    const Value first = take_entry(rest).value();
    if (!rest.empty() && take_entry(rest).id != shared_id) return std::nullopt;
    const bool would_be_root = first.type == Type::list && !stream::as_reference(first);
    return rest.empty() && !would_be_root ? std::optional(first) : std::nullopt;
}

Result<Column> elements_of(const Value& value, MixedIds mixed_ids) {
    if (value.type == Type::array) return detail::column_of_array(value.bytes);
    if (value.type != Type::list) return detail::mismatch(value, Type::array);
    if (stream::as_reference(value)) return found_a_pointer("a sequence");
    const Bytes records = without_shared(value.bytes.subspan(1));
    return check_are_elements(records, "a sequence", mixed_ids).transform([&] {
        return Column{detail::ColumnKind::records, count_of(records), records};
    });
}

Status check_is_tuple(Bytes records, std::size_t count) {
    records = without_shared(records);
    if (count_of(records) == count) return check_are_elements(records, "a pair or a tuple", MixedIds::refuse_single);
    return Error(ErrorCode::wrong_type,
                 "wanted a list of " + std::to_string(count) + " records, found " + std::to_string(count_of(records)));
}

Status check_is_no_struct(const Entry& first) {
    const bool is_version = detail::is_version(first.id) && stream::is_integer(first.type);
    if (!is_version && (first.id != detail::type_id || first.type != Type::string)) return {};
    return Error(ErrorCode::wrong_type,
                 "wanted a map, found a struct or a variant, which starts with " + std::string(first.id) +
                     "; add a migration, or if that is a key, write the map as an array of key and value");
}

bool agree_under_two_ids(const Entry& one, const Entry& other) {
    return one.id != other.id && one.type == other.type && std::ranges::equal(one.bytes, other.bytes);
}

bool is_lost_version(const Entry& record) { return detail::is_version(record.id) && record.type == Type::null; }

std::optional<Entry> find_version(Bytes records, std::string_view id,
                                  detail::FunctionRef<bool(std::string_view)> was_id) {
    std::optional<Entry> lost;
    while (!records.empty()) {
        const Entry record = take_entry(records);
        if (record.id == id || was_id(record.id)) return record;
        if (id != detail::version_id && is_lost_version(record)) lost = record;
    }
    return lost;
}

bool refuses_missing_version(MissingVersion option, const Record& source) {
    return option == MissingVersion::fail || (option == MissingVersion::oldest_if_saved && stream::is_typed(source));
}

Status check_has_ids(Bytes records) {
    bool has_anonymous = false;
    while (!records.empty()) {
        const std::string_view id = take_entry(records).id;
        const bool is_anonymous = id.empty() || id == detail::value_id;
        if (!is_anonymous && !is_reserved(id) && !detail::is_comment(id)) return {};
        has_anonymous = has_anonymous || is_anonymous;
    }
    if (!has_anonymous) return {};
    return Error(ErrorCode::wrong_type,
                 "wanted a struct's fields, found only records without ids, as a tuple or a single value has");
}

bool has_keys_as_ids(const Value& map) {
    return map.type == Type::list && (map.bytes.size() == 1 || map.bytes[1] != std::byte{0});
}

Result<Value> find_tagged(const Value& value, std::string_view id) {
    if (value.type != Type::list) return detail::mismatch(value, Type::list);
    for (Bytes rest = value.bytes.subspan(1); !rest.empty();) {
        const Entry record = take_entry(rest);
        if (record.id != id) continue;
        if (id == detail::value_id || record.type == Type::string) return record.value();
        return detail::mismatch(record.value(), Type::string).with_path({{{std::string(id)}}});
    }
    return Error(ErrorCode::incomplete, id.starts_with('$')
                                            ? "is missing, so this was not saved as a variant or through a base pointer"
                                            : "is missing, but must name the type")
        .with_path({{{std::string(id)}}});
}

bool is_same_number_family(std::string_view stored, std::string_view name) {
    const Type from = type_named(stored).value_or(Type::null);
    const Type to = type_named(name).value_or(Type::null);
    return type_name(to) == name && stream::is_number(from) && stream::is_number(to) &&
           stream::is_real(from) == stream::is_real(to);
}

std::vector<std::string_view> split_flags(std::string_view text) {
    std::vector<std::string_view> names;
    if (core::trim(text).empty()) return names;
    while (true) {
        const std::size_t bar = text.find('|');
        names.push_back(core::trim(text.substr(0, bar)));
        if (bar == std::string_view::npos) return names;
        text.remove_prefix(bar + 1);
    }
}

std::optional<std::int64_t> flag_bits(const Value& number) {
    if (std::int64_t bits = 0; detail::read_scalar(number, bits)) return bits;
    if (std::uint64_t bits = 0; detail::read_scalar(number, bits)) return static_cast<std::int64_t>(bits);
    return std::nullopt;
}

Error nameless_flags(const Value& number) {
    return {ErrorCode::unknown_name, stream::scalar_text(number) + " has a bit that no flag names"};
}

Error found_a_pointer(std::string_view wanted) {
    return {ErrorCode::wrong_type,
            "wanted " + std::string(wanted) + ", found a shared pointer; read it as a shared_ptr or a weak_ptr"};
}

Error not_a_pointer(const Value& found) {
    return {ErrorCode::wrong_type,
            "wanted a shared pointer, which is a list of one u_int32 $ref, found " + stream::describe(found.type)};
}

Error no_shared_objects() { return {ErrorCode::damaged, "points to a shared object, but there is no $shared"}; }

Error no_such_object(std::size_t index, std::size_t count) {
    return {ErrorCode::damaged,
            "points to shared object " + std::to_string(index) + ", but there are only " + std::to_string(count)};
}

Error too_many(std::uint64_t found, std::uint64_t room) {
    return {ErrorCode::out_of_range, std::to_string(found) + " elements do not fit in " + std::to_string(room)};
}

Error too_few(std::uint64_t found, std::uint64_t size) {
    return {ErrorCode::out_of_range, "wanted " + std::to_string(size) + " elements, found " + std::to_string(found)};
}

Error too_many_mistakes(std::size_t most) {
    return {ErrorCode::limit, "the check stops here, after " + std::to_string(most) + " mistakes"};
}

Error required_but_missing() { return {ErrorCode::incomplete, "is required, but missing"}; }

Error repeated_key() { return {ErrorCode::ambiguous, "this key occurs twice; keep one"}; }

Error repeated_id(std::string_view id, std::string_view other_id) {
    if (other_id.empty() || other_id == id) return {ErrorCode::ambiguous, "this id occurs twice; keep one"};
    return {ErrorCode::ambiguous, "this field is also stored as " + core::quoted(other_id) +
                                      ", with another value; keep one, in the file or in a migration"};
}

Error base_outside_content() {
    return {ErrorCode::incomplete,
            "only a Content applies a base; load the file with Content::load, or check it with `cairn check`"};
}

Error unknown_id(std::string_view id, std::string_view nearest) {
    if (id.empty()) return {ErrorCode::unknown_name, "has no id, so no field takes it"};
    if (id == detail::base_id) return base_outside_content();
    if (nearest.empty()) nearest = nearest_instruction(id);
    if (!nearest.empty()) return {ErrorCode::unknown_name, "unknown id" + suggestion(nearest)};
    return {ErrorCode::unknown_name,
            "unknown id; remove it, start it with //, or give its struct CAIRN_IGNORE_UNKNOWN"};
}

std::string suggestion(std::string_view nearest) {
    return nearest.empty() ? "" : "; did you mean " + core::quoted(nearest) + '?';
}

std::string version_record(std::string_view id, std::uint32_t version) {
    const std::string number = std::to_string(version);
    const std::string name = core::quoted(id);
    return "<u_int32 id=" + name + '>' + number + "</u_int32> (in JSON, " + name + ": " + number + ')';
}

Error missing_version(std::string_view id, std::uint32_t current) {
    return {ErrorCode::ambiguous, "has no " + std::string(id) + "; if it is for this build, add " +
                                      version_record(id, current) +
                                      ", and if it is from before the struct had versions, add the same with 0"};
}

Error not_a_version(const Entry& record) {
    if (!is_lost_version(record)) return detail::mismatch(record.value(), Type::u_int32);
    return {ErrorCode::incomplete, "was lost in a salvage; put the version that the file was saved with in the place "
                                   "of this null, or if this build saved it, load it with MissingVersion::current"};
}

Error newer_version(std::string_view id, std::uint32_t stored, std::uint32_t current) {
    return {ErrorCode::too_new, "was saved by a newer version of the game: " + version_name(id) + " is " +
                                    std::to_string(stored) + ", and this build reads up to " + std::to_string(current)};
}

Error unsupported_version(std::string_view id, std::uint32_t stored, std::uint32_t oldest) {
    return {ErrorCode::invalid, version_name(id) + " is " + std::to_string(stored) +
                                    ", and this build reads only from " + std::to_string(oldest) + " on"};
}

Error unknown_base_version(std::string_view id) {
    return {ErrorCode::too_new, "no base of this name has a version in this build, so a newer one may have saved it; "
                                "if the base was renamed, give its old name to .named, and if it was removed, add "
                                "CAIRN_RETIRED(" +
                                    core::quoted(id) + ')'};
}

} // namespace cairn::schema
