#pragma once

#include <cairn/writer.hpp>

#include "stream/types.hpp"

#include <functional>

// A reference is how a shared pointer is stored: a list whose one record is the u_int32 `$ref`.
namespace cairn::stream {

/// The index, if the value is a reference.
std::optional<std::uint32_t> as_reference(const Value& value);
/// The same for the records of a list.
std::optional<std::uint32_t> reference_in(Bytes records);

void write_reference(detail::Output& out, std::string_view id, std::uint32_t index);

/// The column of `$ref`, if the column is of lists with no other field.
std::optional<Column> reference_field(const Column& column);

/// Passes `visit` the index of each reference in the value, in no particular order, until it returns false.
/// Returns whether it came to the end.
bool for_each_reference(const Value& value, const std::function<bool(std::uint32_t)>& visit);
bool has_references(const Value& value);
/// Changes each reference's index where it lies.
void renumber_references(std::span<std::byte> stream, const std::function<std::uint32_t(std::uint32_t)>& new_index);

using WriteReference = std::function<void(std::string_view id, std::uint32_t index)>;

/// Copies a value, and lets `write` add a record in place of each reference.
void copy_with_references(detail::Output& out, std::string_view id, const Value& value, const WriteReference& write);

} // namespace cairn::stream
