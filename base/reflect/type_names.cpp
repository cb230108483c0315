#include <cairn/detail/reflect/codecs/foreign_variants.hpp>

#include "schema/reading_rules.hpp"

// The tag of a variant's alternative, or of an object behind a base pointer.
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

Outcome read_by_tag(Decoder& decoder, const Value& from, std::string_view tag, std::span<const Names> alternatives,
                    const Location& location, FunctionRef<Outcome(std::size_t index, Bytes records)> use) {
    Value name;
    if (!find_tagged(decoder, from, tag, name, location)) return Outcome::failed;
    const std::optional<std::size_t> found = alternative_named(alternatives, text_of(name.bytes));
    if (!found) return decoder.report.unknown_name(location, "type", name);

    std::vector<std::byte> others;
    for (Bytes rest = from.bytes.subspan(1); !rest.empty();) {
        const Entry record = take_entry(rest);
        if (record.id != tag) {
            others.insert(others.end(), record.start(), record.end());
        } else if (record.bytes.data() != name.bytes.data()) {
            return decoder.report.fail({&location, tag}, schema::repeated_id(tag));
        }
    }
    return use(*found, others);
}

std::size_t find_alternative(std::span<const Names> alternatives, const Column& column) {
    const std::optional<std::string_view> name = common_type_name(column);
    if (!name) return alternatives.size();
    return alternative_named(alternatives, *name).value_or(alternatives.size());
}

Error real_would_be_text() {
    return {ErrorCode::invalid, "JSON has an infinity or a NaN as a string, so it would load as this variant's string"};
}

Error valueless_variant() { return {ErrorCode::invalid, "the variant lost its value to an exception"}; }

} // namespace cairn::detail
