#include <cairn/detail/access.hpp>
#include <cairn/detail/reflect/state/decoder.hpp>

#include "schema/reading_rules.hpp"
#include "stream/conversions.hpp"
#include "stream/text_origin.hpp"

// How the codecs read JSON's stand-ins, such as a string for a char.
namespace cairn::detail {

Outcome Decoder::read_other_scalar(const Value& from, Type wanted, std::byte* result, const Location& location) {
    if (json == nullptr)
        return convert_number(from, wanted, result) ? Outcome::done : report.mismatch(location, from, wanted);
    return report.outcome_of(location, convert_scalar(from, wanted, json, result));
}

Outcome Decoder::read_json_value(const Value& from, ValueKind wanted, const Location& location,
                                 FunctionRef<Outcome(const Value&)> read) {
    if (wanted == ValueKind::whole_time || wanted == ValueKind::real_time) {
        stream::Scalar storage;
        const Result<Value> time =
            stream::stored_time(from, wanted, *json, [&] { return stream::is_typed(source); }, storage);
        return time ? read(*time) : report.fail(location, time.error());
    }

    // A root is a list, so the array that stands in for a tuple lies inside it.
    const bool is_root = from.type == Type::list && from.bytes.data() == source.bytes().data();
    Value stand_in = from;
    if (is_root && wanted == ValueKind::tuple) {
        const std::optional<Value> sole = schema::sole_value(Access::view(from.bytes));
        if (sole && sole->type == Type::array) stand_in = *sole;
    }
    Block storage;
    const Result<Value> stored = stream::stored_form(stand_in, wanted, options.limits, storage);
    return stored ? read(*stored) : report.fail(location, stored.error());
}

} // namespace cairn::detail
