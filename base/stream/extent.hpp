#pragma once

#include <cairn/view.hpp>

#include "stream/types.hpp"

namespace cairn::stream {

/// How much a value stands for once its arrays are unpacked. It is found by column, in time linear in what is stored.
struct Extent {
    std::uint64_t records = 0;
    /// How many of the records are elements of arrays of bools or numbers.
    std::uint64_t listed_numbers = 0;
    std::uint64_t id_bytes = 0;
    std::uint64_t value_bytes = 0;
    /// How many of the value bytes are neither strings nor blobs.
    std::uint64_t number_bytes = 0;
    /// What the nulls add to `row_bytes`.
    std::uint64_t null_bytes = 0;
    /// The sum of the nesting levels of all records but the listed numbers, which XML doesn't indent one by one.
    std::uint64_t indentation = 0;
    /// Levels of lists and arrays, counting the value itself.
    std::size_t levels = 0;

    /// The size of the same data with lists in place of arrays.
    [[nodiscard]] std::uint64_t row_bytes() const { return records * header_bytes + id_bytes + value_bytes; }
    /// No more than the size of the classic form, which drops nulls, and may write a double in two bytes.
    [[nodiscard]] std::uint64_t least_classic_bytes() const {
        return row_bytes() - header_bytes - null_bytes - (number_bytes - number_bytes / 4);
    }
    /// A little less than the size of the same data as XML.
    [[nodiscard]] std::uint64_t xml_bytes() const;
};

Extent extent_of(const Value& value);
Extent extent_of(const Column& column);

/// Whether a load under `limits` would take this stream. If so, its extent.
Result<Extent> check_limits(View view, const Limits& limits);

Error too_expanded(const Limits& limits);
Error too_much_memory(const Limits& limits);

} // namespace cairn::stream
