#pragma once

#include <cairn/detail/columns/dictionary.hpp>
#include <cairn/detail/columns/lists.hpp>
#include <cairn/detail/reflect/codecs/leaves.hpp>
#include <cairn/detail/reflect/codecs/named_enums.hpp>
#include <cairn/detail/reflect/columns/batches.hpp>
#include <cairn/detail/reflect/columns/packing.hpp>

namespace cairn::detail {

/// Reads any column value by value. The other readers fall back on it where a column is absent, or isn't of the
/// kind that they expect.
class CAIRN_API AnyColumn {
public:
    /// Where the column's values are. For a sequence's elements, `index` follows the one being read.
    Location location;

    /// False after a failure.
    bool open(Decoder& decoder, const Column& column);

    template <class T>
    CAIRN_NOINLINE Outcome read_next(Decoder& decoder, T& value) {
        return cursor_ != nullptr ? Codec<T>::read(decoder, cursor_->next(), value, location) : Outcome::done;
    }
    [[nodiscard]] bool is_open() const { return cursor_ != nullptr; }
    Value next() { return cursor_->next(); }

private:
    ColumnCursor* cursor_ = nullptr;
};

/// Reads a column into values of one type:
///
///     bool bind(decoder, column)          not called where the column is absent; then `read` leaves values alone
///     Outcome read(decoder, value, row)   for each row in turn
///     void read_ahead(decoder, batch)     only where `has_batched_choice`; if it is used, then before every `read`
template <class T, Packing = packing_for_reading<T>()>
class ColumnReader : public AnyColumn {
public:
    bool bind(Decoder& decoder, const Column& column) { return open(decoder, column); }
    CAIRN_INLINE Outcome read(Decoder& decoder, T& value, std::size_t /*row*/) { return read_next(decoder, value); }
};

template <class T>
class ColumnReader<T, Packing::scalar> : public AnyColumn {
public:
    bool bind(Decoder& decoder, const Column& column) {
        if (column.kind != FixedColumn<T>::kind) return open(decoder, column);
        values_ = FixedColumn<T>(column);
        return true;
    }
    CAIRN_INLINE Outcome read(Decoder& decoder, T& value, std::size_t row) {
        if (!values_) [[unlikely]]
            return read_next(decoder, value);
        value = values_.at(row);
        return Outcome::done;
    }
    /// False as a bool where the values need converting.
    [[nodiscard]] FixedColumn<T> exact_values() const { return values_; }

private:
    FixedColumn<T> values_;
};

/// Gives the strings of a plain column or of a dictionary.
class CAIRN_API StringsReader : public AnyColumn {
protected:
    /// Strings that may be longer than `capacity` are left to be checked one by one.
    bool bind_strings(Decoder& decoder, const Column& column, std::size_t capacity);

    Codes codes_;
    const DictionaryValues* values_ = nullptr;
    SizedColumn plain_;
};

template <class T>
class ColumnReader<T, Packing::text> : public StringsReader {
public:
    bool bind(Decoder& decoder, const Column& column) { return bind_strings(decoder, column, capacity_of(T())); }
    Outcome read(Decoder& decoder, T& value, std::size_t row) {
        if (!codes_ && !plain_) [[unlikely]]
            return read_next(decoder, value);
        assign_text(value, codes_ ? (*values_)[codes_.at(row)] : plain_.next());
        return Outcome::done;
    }
};

/// Looks each of a dictionary's names up once.
class CAIRN_API NamesReader : public AnyColumn {
protected:
    struct Table {
        explicit Table(const Column& dictionary) : names(dictionary) {}

        DictionaryValues names;
        /// By code. Null for a former name or an unknown one, which the codec then reads for each element.
        std::array<const EnumeratorKey*, most_codes> enumerators{};
    };

    bool bind_names(Decoder& decoder, const Column& column, const EnumInfo& info);

    Codes codes_;
    const Table* table_ = nullptr;
};

template <class T>
class ColumnReader<T, Packing::named_enum> : public NamesReader {
public:
    bool bind(Decoder& decoder, const Column& column) { return bind_names(decoder, column, Codec<T>::info); }
    Outcome read(Decoder& decoder, T& value, std::size_t row) {
        const EnumeratorKey* known = codes_ ? table_->enumerators[codes_.at(row)] : nullptr;
        if (known == nullptr) [[unlikely]]
            return read_by_name(decoder, value, row);
        value = static_cast<T>(known->number);
        return Outcome::done;
    }

private:
    CAIRN_NOINLINE Outcome read_by_name(Decoder& decoder, T& value, std::size_t row) {
        if (!codes_ && !is_open()) return Outcome::done;
        const Value name = codes_ ? Value{Type::string, table_->names[codes_.at(row)]} : next();
        return Codec<T>::read(decoder, name, value, location);
    }
};

template <class T>
class ColumnReader<T, Packing::adapted> : public ColumnReader<ReadAs<T>> {
public:
    using Stored = ColumnReader<ReadAs<T>>;

    bool bind(Decoder& decoder, const Column& column) {
        is_present_ = Stored::bind(decoder, column);
        return is_present_;
    }
    CAIRN_INLINE Outcome read(Decoder& decoder, T& value, std::size_t row) {
        if (!is_present_) return Outcome::done;
        return read_and_move<ReadAs<T>>(
            decoder, this->location, lone_move(decoder),
            [&]() CAIRN_INLINE_LAMBDA { return Codec<T>::starting_value(value); },
            [&](ReadAs<T>& stored) CAIRN_INLINE_LAMBDA { return Stored::read(decoder, stored, row); },
            Codec<T>::taker(decoder, value));
    }

private:
    bool is_present_ = false;
};

} // namespace cairn::detail
