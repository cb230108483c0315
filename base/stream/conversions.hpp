#pragma once

#include <cairn/block.hpp>
#include <cairn/detail/function_ref.hpp>

#include "stream/stand_ins.hpp"

// Every way in which text, or a value of another type, becomes a typed value. All readers go by this table.
//
//   wanted        from text                        from any stream        also from JSON
//   -----------   ------------------------------   --------------------   -------------------------------------------
//   bool          0, 1, true or false              -                      -
//   an integer    its digits, if they fit          a number that fits     -
//   a real        a number, inf or nan             an exact integer, or   any integer, and "inf" or "nan" as a string
//                                                  a real within range
//   char          one byte, or none for NUL        -                      a string of one byte
//   blob          hex digits                       -                      a string of hex digits
//   a time        a number and its unit            a string of those      any integer, as nanoseconds, unless typed
//   a tuple       -                                -                      an array
//   a map         -                                -                      an object, whose keys may be integers
//
// `convert_number`, `convert_scalar` and `mismatch` are declared in <cairn/detail/>, as templates call them.
namespace cairn::stream {

/// For a bool or a number. It fills the first `scalar_width(type)` bytes of `value`.
Status parse_scalar(Type type, std::string_view text, ScalarBytes& value);
bool can_parse_scalar(Type type, std::string_view text);
/// For any type. The result lies in `storage` or in `text`, whose hex digits must be decoded already.
Result<Bytes> parse_value(Type type, std::string_view text, ScalarBytes& storage);
/// A bool as people also type it in a setting or a spreadsheet: yes, no, on or off. Nothing for any other text.
std::optional<bool> parse_answer(std::string_view text);

/// A JSON number where no type is wanted: an `untyped_integer` if it is written as one, and otherwise a double.
Result<Scalar> untyped_number(std::string_view id, std::string_view text);
/// Whether a JSON string is how an infinity or a NaN is written.
bool names_a_real(std::string_view text);

/// Whether a JSON number is written as an integer. Only a real can keep the sign of a zero.
bool is_whole_number(std::string_view text);
/// JSON has only one kind of number, so the `usual` type gives way where it can't hold the number in `text`.
Type type_of_untyped_number(Type usual, std::string_view text);
/// The whole number in `text`, in the type that `put_untyped_integer` gives it, or else as u_int64. Nothing for any
/// other text.
std::optional<Scalar> untyped_integer(std::string_view id, std::string_view text);

/// As `convert_scalar`, but a whole number may be rounded to a real, and a string of one byte is a char.
Status convert_untyped_scalar(const Value& from, Type to, const detail::JsonOrigin* json, std::byte* result);

/// For a time in JSON. A whole number is nanoseconds where `save` wrote it, which then lie in `storage`, and is
/// otherwise an error. Any other value is given as it is.
Result<Value> stored_time(const Value& value, detail::ValueKind wanted, const detail::JsonOrigin& json,
                          detail::FunctionRef<bool()> is_typed, Scalar& storage);

/// If `value` is a stand-in for what is wanted, gives that, which lies in `storage`. Otherwise gives `value`.
Result<Value> stored_form(const Value& value, detail::ValueKind wanted, const Limits& limits, Block& storage);

} // namespace cairn::stream
