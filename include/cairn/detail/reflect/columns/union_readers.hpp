#pragma once

#include <cairn/detail/columns/union.hpp>
#include <cairn/detail/reflect/codecs/variants.hpp>
#include <cairn/detail/reflect/columns/array_reader.hpp>

#include <new>

// Reads optionals and variants straight from the branches of a union. Pointers are in pointer_columns.hpp.
namespace cairn::detail {

/// The struct that the optional holds already, so that its unsaved members stay, or else a new value. Call
/// `is_ready_to_make` first.
template <class T>
CAIRN_INLINE T& held_to_fill(Decoder& decoder, std::optional<T>& value) {
    if (Described<T> && value) return *value;
    return emplace_new<T>(decoder, [&](auto&&... start) -> T& { return value.emplace(std::move(start)...); });
}

/// One branch of the union that is being read. Any other column counts as a union of one branch.
struct Branch {
    /// Values of `reader`. Further ones belong to the type's `BranchReaders`.
    static constexpr std::size_t by_cursor = 0;
    static constexpr std::size_t nulls = 1;
    static constexpr std::size_t first_reader = 2;

    // All zeros, so that a whole tree of readers is made by one `memset`.
    std::size_t reader = by_cursor;
    std::size_t next_row = 0;
    ColumnCursor* cursor = nullptr;
    Column column{ColumnKind{}};
};

/// The readers for the branches that values of `T` may come from.
///
///     std::size_t bind(decoder, column, location)    which reader takes the branch, or `Branch::by_cursor`
///     Outcome read(decoder, value, reader, row)
///
/// A branch that no reader takes is read record by record, which deals with all that is unusual: an unknown or a former
/// name, a second shape of one type, and what may be skipped. This is the case of a type with one shape.
template <class T, Shape = shape_of<T>>
class BranchReaders {
public:
    std::size_t bind(Decoder& decoder, const Column& column, const Location& location) {
        if (reader_.location.parent != nullptr) return Branch::by_cursor;
        reader_.location = Location::same_as(location);
        return reader_.bind(decoder, column) ? Branch::first_reader : Branch::by_cursor;
    }
    CAIRN_INLINE Outcome read(Decoder& decoder, T& value, std::size_t /*reader*/, std::size_t row) {
        return reader_.read(decoder, value, row);
    }

private:
    ColumnReader<T> reader_;
};

template <class T>
class BranchReaders<T, Shape::optional> {
public:
    std::size_t bind(Decoder& decoder, const Column& column, const Location& location) {
        refuse_nested_null<Held<T>>();
        if (column.kind == ColumnKind::nulls) return Branch::nulls;
        return is_ready_to_make<Held<T>>(decoder, location) ? held_.bind(decoder, column, location) : Branch::by_cursor;
    }
    CAIRN_INLINE Outcome read(Decoder& decoder, T& value, std::size_t reader, std::size_t row) {
        if (reader == Branch::nulls) {
            value.reset();
            return Outcome::done;
        }
        const Outcome outcome = held_.read(decoder, held_to_fill(decoder, value), reader, row);
        if (outcome != Outcome::done) value.reset();
        return outcome;
    }

private:
    BranchReaders<Held<T>> held_;
};

/// Leaves every branch to be read record by record.
struct NoBranchReaders {
    static std::size_t bind(Decoder& /*decoder*/, const Column& /*column*/, const Location& /*location*/) {
        return Branch::by_cursor;
    }
    template <class T>
    static Outcome read(Decoder& /*decoder*/, T& /*value*/, std::size_t /*reader*/, std::size_t /*row*/) {
        return Outcome::failed;
    }
};

/// Only an adapter can make such a value.
template <class T>
    requires(!Makeable<Held<T>>)
class BranchReaders<T, Shape::optional> : public NoBranchReaders {};

/// Binds a reader to lists that start with a `$type`. False if it can't take them, or after a failure.
template <class T>
CAIRN_NOINLINE bool bind_tagged(Decoder& decoder, ColumnReader<T>& reader, const Column& lists,
                                const Location& location) {
    if (may_be_skipped<T>() && decoder.skips_unknown()) return false;
    if constexpr (FieldsFollowTag<T>) {
        reader.location = Location::same_as(location);
        return reader.bind(decoder, lists);
    } else {
        const std::optional<Column> values = tagged_values(lists);
        reader.location = {&location, value_id};
        return values && reader.bind(decoder, *values);
    }
}

template <std::size_t Index, class T>
class AlternativeReader {
public:
    bool bind_alternative(Decoder& decoder, const Column& lists, const Location& location) {
        return reader_.location.parent == nullptr && bind_tagged<T>(decoder, reader_, lists, location);
    }
    template <class Variant>
    CAIRN_INLINE Outcome read_alternative(Decoder& decoder, Variant& value, std::size_t row) {
        // Without this, GCC may take the address for another alternative's, and warn of an overflow.
        T* alternative = std::launder(alternative_to_fill<T>(decoder, value, reader_.location));
        return reader_.read(decoder, *alternative, row);
    }

private:
    ColumnReader<T> reader_;
};

template <class Indices, class... Alternative>
class VariantReaders;

template <std::size_t... Index, class... Alternative>
class VariantReaders<std::index_sequence<Index...>, Alternative...> : AlternativeReader<Index, Alternative>... {
public:
    using Variant = std::variant<Alternative...>;

    std::size_t bind(Decoder& decoder, const Column& column, const Location& location) {
        const std::size_t index = find_alternative(Codec<Variant>::names, column);
        const bool is_bound =
            ((index == Index && AlternativeReader<Index, Alternative>::bind_alternative(decoder, column, location)) ||
             ...);
        return is_bound ? Branch::first_reader + index : Branch::by_cursor;
    }
    CAIRN_INLINE Outcome read(Decoder& decoder, Variant& value, std::size_t reader, std::size_t row) {
        Outcome outcome = Outcome::failed;
        static_cast<void>((read_if<Index, Alternative>(decoder, value, reader, row, outcome) || ...));
        return outcome;
    }

private:
    template <std::size_t Wanted, class T>
    CAIRN_INLINE bool read_if(Decoder& decoder, Variant& value, std::size_t reader, std::size_t row, Outcome& outcome) {
        if (reader != Branch::first_reader + Wanted) return false;
        outcome = AlternativeReader<Wanted, T>::read_alternative(decoder, value, row);
        return true;
    }
};

template <class... Alternative>
class BranchReaders<std::variant<Alternative...>, Shape::variant>
    : public std::conditional_t<(MadeByDefault<Alternative> && ...),
                                VariantReaders<std::index_sequence_for<Alternative...>, Alternative...>,
                                NoBranchReaders> {};

/// The part of reading a union that needs no template.
class CAIRN_API UnionReader {
public:
    /// As in `AnyColumn`.
    Location location;

    UnionReader() = default;
    UnionReader(const UnionReader&) = delete;
    UnionReader& operator=(const UnionReader&) = delete;

protected:
    std::span<Branch> open_branches(Decoder& decoder, const Column& column);
    /// Opens a cursor for each branch that no reader took. False after any failure.
    bool open_cursors(Decoder& decoder);

    [[nodiscard]] CAIRN_INLINE Branch& branch_at(std::size_t row) { return codes_ ? branches_[codes_.at(row)] : only_; }

    Codes codes_;
    std::span<Branch> branches_;
    /// Whether it is a union in which nothing goes by a cursor, so that numbers can't fail to be read.
    bool can_read_ahead_ = false;

private:
    std::size_t cursors_before_ = 0;
    /// Where the column is absent, it has no cursor either.
    Branch only_;
};

template <class T>
class ColumnReader<T, Packing::choice> : public UnionReader {
public:
    bool bind(Decoder& decoder, const Column& column) {
        for (Branch& branch : open_branches(decoder, column)) {
            if (branch.column.kind != ColumnKind::records)
                branch.reader = readers_.bind(decoder, branch.column, location);
        }
        return open_cursors(decoder);
    }

    CAIRN_INLINE Outcome read(Decoder& decoder, T& value, std::size_t row) {
        if (has_batched_choice<T>() && is_read_ahead_) return Outcome::done;
        return read_by_call(decoder, value, row);
    }

    CAIRN_NOINLINE void read_ahead(Decoder& decoder, Batch<T> batch) {
        if (!can_read_ahead_) return;
        is_read_ahead_ = true;
        for (std::size_t code = 0; code < branches_.size(); ++code) {
            const std::size_t reader = branches_[code].reader;
            std::size_t row = branches_[code].next_row;
            for_each_with_code(batch, codes_, code, [&](std::size_t index) CAIRN_INLINE_LAMBDA {
                readers_.read(decoder, batch[index], reader, row++);
            });
            branches_[code].next_row = row;
        }
    }

private:
    CAIRN_NOINLINE Outcome read_by_call(Decoder& decoder, T& value, std::size_t row) {
        Branch& branch = branch_at(row);
        if (branch.reader != Branch::by_cursor) [[likely]]
            return readers_.read(decoder, value, branch.reader, branch.next_row++);
        if (branch.cursor == nullptr) return Outcome::done;
        return Codec<T>::read(decoder, branch.cursor->next(), value, location);
    }

    bool is_read_ahead_ = false;
    BranchReaders<T> readers_;
};

} // namespace cairn::detail
