#pragma once

#include <cairn/block.hpp>

#include "stream/stand_ins.hpp"

// A typed value is how JSON spells what neither it nor a schema has a type for: an object of `$as` and `$value`.
namespace cairn::schema {

/// The `$as` of a value that is given as its type's number and its bytes, in hex.
inline constexpr std::string_view raw_record_name = "record";

bool is_typed_value(const detail::Value& value);

struct TypedValueContent {
    detail::Value value;
    /// For a list that is given part by part, and so may hold more typed values.
    bool is_open = false;
};

/// What a typed value stands for. That lies in `storage`.
Result<TypedValueContent> open_typed_value(const detail::Value& list, const detail::JsonOrigin& json,
                                           const Limits& limits, Block& storage);

} // namespace cairn::schema
