#include <cairn/detail/reflect/codecs/variants.hpp>

#include "schema/reading_rules.hpp"

// The `$type` of a variant's alternative, or of an object behind a base pointer.
namespace cairn::detail {
namespace {

std::optional<std::size_t> alternative_named(std::span<const Names> alternatives, std::string_view name) {
    for (std::size_t index = 0; index < alternatives.size(); ++index) {
        if (alternatives[index].answers_to(name)) return index;
    }
    std::optional<std::size_t> relative;
    for (std::size_t index = 0; index < alternatives.size(); ++index) {
        if (!schema::is_same_number_family(name, alternatives[index].current)) continue;
        if (relative) return std::nullopt;
        relative = index;
    }
    return relative;
}

} // namespace

bool find_tagged(Decoder& decoder, const Value& from, std::string_view id, Value& found, const Location& location) {
    const Result<Value> record = schema::find_tagged(from, id);
    if (!record) {
        decoder.report.fail(location, record.error());
        return false;
    }
    found = *record;
    return id != value_id || check_beside_value(decoder, from.bytes.subspan(1), location);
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
