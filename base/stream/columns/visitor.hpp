#pragma once

#include <cairn/detail/columns/column.hpp>

#include <bit>
#include <string>

namespace cairn::detail {

/// What a run of fixed-width values in a column stands for.
enum class RunRole : std::uint8_t { values, lengths, counts, codes };

/// Walks over the parts of columns, in the order of their bytes. By default it goes into every part.
/// Each function returns whether to go on. The walk never trusts a size, so validation is one of its visitors.
class ColumnVisitor {
public:
    /// Any record's value.
    virtual bool value(const Value& value);
    /// One of a list's records, or of a column of records.
    virtual bool record(const Entry& record) { return value(record.value()); }
    /// Any column. The parts of one are passed to the functions below.
    virtual bool column(const Column& column);

    virtual bool run(RunRole /*role*/, Type /*type*/, Bytes /*values*/) { return true; }
    /// The bytes of all the strings or blobs.
    virtual bool content(Bytes /*bytes*/) { return true; }
    virtual bool field(std::string_view /*id*/, const Column& values) { return column(values); }
    /// The elements of one array, or of all in a column of arrays. It isn't called where there are none.
    virtual bool elements(const Column& values) { return column(values); }
    virtual bool branch(const Column& values) { return column(values); }
    /// A column of whole records.
    virtual bool records(const Column& values);

    /// Whether every code must be checked, which takes a pass over them.
    [[nodiscard]] virtual bool checks_codes() const { return false; }
    /// The bytes from `at` on break the format. It returns false.
    virtual bool malformed(Bytes /*at*/, std::string_view /*cause*/) { return false; }

    // These take something off `rest`, or else call `malformed`.
    bool take_bytes(Bytes& rest, std::uint64_t size, Bytes& taken);
    bool take_counts(Bytes& rest, std::size_t count, RunRole role, std::uint64_t& sum);
    bool take_checked_entry(Bytes& rest, Entry& entry, std::endian order = std::endian::little);
    bool expect_end(Bytes rest);
    bool count_is_too_large(Bytes column, std::uint64_t count);

protected:
    ~ColumnVisitor() = default;

private:
    bool size_is_too_large(Bytes at, std::uint64_t size, std::size_t room);
};

inline constexpr std::size_t longest_short_id = 15;

/// The size of the id that starts `entries`. Larger than `longest_short_id` for a long id, and near their end.
/// Where messages repeat, the processor guesses the end of this loop and goes on, which no search by words allows.
CAIRN_INLINE std::size_t short_id_size(Bytes entries) {
    if (entries.size() <= longest_short_id) return longest_short_id + 1;
    std::size_t size = 0;
    while (size <= longest_short_id && entries[size] != std::byte{0}) ++size;
    return size;
}

/// "1 byte", or "2 bytes".
std::string bytes_text(std::uint64_t count);

std::uint64_t sum_of_counts(const std::byte* counts, std::size_t count);

} // namespace cairn::detail
