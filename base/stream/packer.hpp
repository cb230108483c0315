#pragma once

#include <cairn/detail/buffer.hpp>

#include "stream/types.hpp"

#include <vector>

namespace cairn::detail {

/// Turns elements into columns (pack.cpp) and columns into elements (unpack.cpp). Each needs the other: columns of
/// different kinds are joined element by element, and an array cut out of a column is packed anew.
/// It reads bytes that its caller keeps alive, and appends to `result()`.
class Packer {
public:
    explicit Packer(std::pmr::memory_resource* memory) : result_(memory), runs_(memory), lanes_(memory) {}

    [[nodiscard]] Buffer& result() { return result_; }

    /// Forgets everything. Joining gives up once the result is past `ceiling`.
    void reset(std::uint64_t ceiling);
    [[nodiscard]] bool has_given_up() const { return result_.size() > ceiling_; }

    /// Packs elements that are given as anonymous records, and returns the column's kind.
    Type pack_rows(Bytes rows);

    /// `join` packs the elements of all the columns added, and returns the kind.
    void add_column(const Column& column) { runs_.push_back({column.bytes, column.count, column.kind, true}); }
    Type join() { return pack(0); }

    /// After `start_unpacking`, each `unpack_next` appends the value of one element and returns its type.
    void start_unpacking(const Column& column) { open_lane({}, column); }
    Type unpack_next() { return unpack_value(0); }

private:
    /// Neighbouring elements: a whole column, or one value.
    struct Run {
        Bytes bytes;
        std::size_t count;
        Type kind;
        bool is_column;

        [[nodiscard]] Bytes fields() const { return is_column ? bytes : bytes.subspan(1); }
    };

    /// A cursor in one column. The lanes of the columns inside it follow it, up to `end`.
    struct Lane {
        std::string_view id;
        Type kind;
        const std::byte* next;
        const std::byte* text;
        std::size_t end;
    };

    void add_value(const Value& value) { runs_.push_back({value.bytes, 1, value.type, false}); }
    /// These use up the runs from `first` on.
    Type pack(std::size_t first);
    void pack_sized(std::size_t first);
    void pack_lists(std::size_t first);
    void pack_arrays(std::size_t first);
    void pack_mixed(std::size_t first);

    void open_lane(std::string_view id, const Column& column);
    Type unpack_value(std::size_t lane);
    Type unpack_slice(std::size_t lane, std::size_t count);
    void unpack_elements(std::size_t lane, std::size_t count);
    void move_bytes(const std::byte*& from, std::size_t size);

    /// Appends a record whose value `fill` appends, returning its type.
    template <class Fill>
    void append_record(std::string_view id, Fill fill) {
        store_header(result_.extend(id.size() + header_bytes), id, Type::null, 0);
        const std::size_t start = result_.size();
        const Type type = fill();
        result_.data()[start - count_bytes - 1] = static_cast<std::byte>(type);
        store_count(result_.data() + start - count_bytes, result_.size() - start);
    }

    /// Appends a kind, then the column that `fill` appends, returning that kind.
    template <class Fill>
    void append_kind_and_column(Fill fill) {
        const std::size_t start = result_.size();
        result_.extend(1);
        const Type kind = fill();
        result_.data()[start] = static_cast<std::byte>(kind);
    }

    Buffer result_;
    std::uint64_t ceiling_ = ~std::uint64_t{0};
    std::pmr::vector<Run> runs_;
    std::pmr::vector<Lane> lanes_;
};

} // namespace cairn::detail
