#include <cairn/detail/reflect/pointers.hpp>

#include "core/text.hpp"
#include "stream/types.hpp"

// The `$type` of a variant's alternative, or of an object behind a base pointer.
namespace cairn::detail {
namespace {

std::optional<std::size_t> alternative_named(std::span<const Names> alternatives, std::string_view name) {
    for (std::size_t index = 0; index < alternatives.size(); ++index) {
        if (alternatives[index].answers_to(name)) return index;
    }
    const Type stored = type_named(name).value_or(Type::null);
    std::optional<std::size_t> relative;
    for (std::size_t index = 0; index < alternatives.size() && stream::is_number(stored); ++index) {
        const Type type = type_named(alternatives[index].current).value_or(Type::null);
        if (type_name(type) != alternatives[index].current || !stream::is_number(type) ||
            stream::is_real(type) != stream::is_real(stored))
            continue;
        if (relative) return std::nullopt;
        relative = index;
    }
    return relative;
}

} // namespace

bool find_tagged(Decoder& decoder, const Value& from, std::string_view id, Value& found, const Location& location) {
    if (from.type != Type::list) {
        decoder.report.mismatch(location, from, Type::list);
        return false;
    }
    for (Bytes rest = from.bytes.subspan(1); !rest.empty();) {
        const Entry record = take_entry(rest);
        if (record.id != id) continue;
        found = record.value();
        if (id != type_id || found.type == Type::string) return true;
        decoder.report.mismatch({&location, id}, found, Type::string);
        return false;
    }
    const Error missing = stream::no_such_record(id);
    decoder.report.fail(location,
                        missing.with_cause("is missing, so this was not saved as a variant or through a base pointer"));
    return false;
}

Error type_name_taken(std::string_view name) {
    return {ErrorCode::already_exists, "the registry already has a type named " + core::quoted(name)};
}

Error unregistered_type(std::string_view name) {
    return {ErrorCode::unknown_name, "the type " + core::quoted(name) + " is not in the registry"};
}

Error factory_disagrees(std::string_view wanted, std::optional<std::string_view> made) {
    return {ErrorCode::invalid,
            "the type registered as " + core::quoted(wanted) +
                (made ? " calls itself " + core::quoted(*made) : " has a factory that returned null")};
}

Outcome read_alternative_name(Decoder& decoder, const Value& from, std::span<const Names> alternatives,
                              std::size_t& index, const Location& location) {
    Value name;
    if (!find_tagged(decoder, from, type_id, name, location)) return Outcome::failed;
    const std::optional<std::size_t> found = alternative_named(alternatives, text_of(name.bytes));
    if (!found) return decoder.report.unknown_name(location, "type", name);
    index = *found;
    return Outcome::done;
}

std::size_t find_alternative(std::span<const Names> alternatives, const Column& column) {
    const std::optional<std::string_view> name = common_type_name(column);
    if (!name) return alternatives.size();
    return alternative_named(alternatives, *name).value_or(alternatives.size());
}

Error valueless_variant() { return {ErrorCode::invalid, "the variant lost its value to an exception"}; }

} // namespace cairn::detail
