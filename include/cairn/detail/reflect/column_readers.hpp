#pragma once

#include <cairn/detail/columns/dictionary.hpp>
#include <cairn/detail/columns/lists.hpp>
#include <cairn/detail/reflect/leaves.hpp>
#include <cairn/detail/reflect/packing.hpp>

namespace cairn::detail {

/// Reads any column value by value. It is also the other readers' way out where a column is absent, or isn't of the
/// kind that they expect.
class AnyColumn {
public:
    /// Where the column's values are. For a sequence's elements, `index` follows the one being read.
    Location location;

    bool open(Decoder& decoder, const Column& column) {
        cursor_ = decoder.open_cursor(column, location);
        return cursor_ != nullptr;
    }

    template <class T>
    CAIRN_NOINLINE Outcome read_next(Decoder& decoder, T& value) {
        return cursor_ != nullptr ? Codec<T>::read(decoder, cursor_->next(), value, location) : Outcome::done;
    }
    Value next() { return cursor_->next(); }

private:
    ColumnCursor* cursor_ = nullptr;
};

/// Reads a column into values of one type:
///
///     bool bind(decoder, column)          not called where the column is absent; then `read` leaves values alone
///     Outcome read(decoder, value, row)   for each row in turn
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
    CAIRN_INLINE Outcome read(Decoder& decoder, T& value, std::size_t row) {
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
        /// By code.
        std::array<std::uint16_t, most_codes> indices{};
    };

    bool bind_names(Decoder& decoder, const Column& column, std::size_t (*index_of_name)(std::string_view));

    Codes codes_;
    const Table* table_ = nullptr;
};

template <class T>
class ColumnReader<T, Packing::named_enum> : public NamesReader {
public:
    bool bind(Decoder& decoder, const Column& column) { return bind_names(decoder, column, Codec<T>::index_of_name); }
    CAIRN_INLINE Outcome read(Decoder& decoder, T& value, std::size_t row) {
        if (codes_) [[likely]] {
            const std::size_t index = table_->indices[codes_.at(row)];
            if (index < enumerators_of<T>().size()) [[likely]] {
                value = enumerators_of<T>()[index].value;
                return Outcome::done;
            }
        }
        return read_by_name(decoder, value, row);
    }

private:
    /// A former name or an unknown one has its say for each element.
    CAIRN_NOINLINE Outcome read_by_name(Decoder& decoder, T& value, std::size_t row) {
        if (!codes_) return read_next(decoder, value);
        return Codec<T>::read(decoder, {Type::string, table_->names[codes_.at(row)]}, value, location);
    }
};

/// Reads into a value that is moved afterwards.
template <class Reader, class T>
CAIRN_INLINE Outcome read_temporary(Decoder& decoder, Reader& reader, T& value, std::size_t row) {
    if constexpr (std::is_trivially_copyable_v<T> && !has_hook<T>()) {
        return reader.read(decoder, value, row);
    } else {
        return decoder.shared.in_temporary([&]() CAIRN_INLINE_LAMBDA { return reader.read(decoder, value, row); });
    }
}

template <class T>
class ColumnReader<T, Packing::adapted> : public ColumnReader<ReadAs<T>> {
public:
    using Stored = ColumnReader<ReadAs<T>>;

    bool bind(Decoder& decoder, const Column& column) { return is_present_ = Stored::bind(decoder, column); }
    CAIRN_INLINE Outcome read(Decoder& decoder, T& value, std::size_t row) {
        if (!is_present_) return Outcome::done;
        auto stored = ReadAs<T>();
        const Outcome outcome = read_temporary(decoder, static_cast<Stored&>(*this), stored, row);
        return outcome == Outcome::done ? Codec<T>::restore(decoder, std::move(stored), value, this->location)
                                        : outcome;
    }

private:
    bool is_present_ = false;
};

template <class Reader>
CAIRN_NOINLINE bool bind_field(FieldWalk& walk, Reader& reader, std::size_t count) {
    if (!walk.advance()) return true;
    reader.location = walk.place;
    return reader.bind(walk.decoder, column_of_field(entry_with_id(walk.place.id), count));
}

template <class T, class Indices = typename Members<T>::Indices, class Types = typename Members<T>::Types>
class StructReader;

template <class T, std::size_t... Index, class... Member>
class StructReader<T, std::index_sequence<Index...>, TypeList<Member...>> : public AnyColumn {
public:
    using Parts = Members<T>;

    bool bind(Decoder& decoder, const Column& column) {
        // Only a whole row can be probed.
        if (may_be_skipped<T>() && decoder.skips_unknown()) return open(decoder, column);
        std::array<std::string_view, sizeof...(Member)> found;
        is_by_field_ = match_columns(decoder, Parts::info, column, found, location);
        if (!is_by_field_) return open(decoder, column);
        [[maybe_unused]] FieldWalk walk{decoder, found.data(), {&location, {}, FieldWalk::before_first}};
        return (bind_field(walk, static_cast<Cell<Index, ColumnReader<Member>>&>(fields_).item, column.count) && ...);
    }

    CAIRN_INLINE Outcome read(Decoder& decoder, T& value, std::size_t row) {
        if (!is_by_field_) [[unlikely]]
            return read_next(decoder, value);
        const bool is_read = Parts::apply(value, [&](Member&... member) CAIRN_INLINE_LAMBDA {
            return ((static_cast<Cell<Index, ColumnReader<Member>>&>(fields_).item.read(decoder, member, row) !=
                     Outcome::failed) &&
                    ...);
        });
        return is_read ? run_hook(decoder, Parts::hook, value, location) : Outcome::failed;
    }

private:
    bool is_by_field_ = false;
    Cells<std::index_sequence<Index...>, ColumnReader<Member>...> fields_;
};

template <class T>
class ColumnReader<T, Packing::structure> : public StructReader<T> {};

/// The reader for a sequence's elements. Those without a default come from their adapter, one by one.
template <class Element>
using ElementReader = std::conditional_t<std::is_default_constructible_v<Element> || std::is_array_v<Element>,
                                         ColumnReader<Element>, ColumnReader<Element, Packing::ragged>>;

/// Reads `count` rows into new elements, and passes each one that isn't skipped to `take`.
template <class Element, class Reader, class Take>
CAIRN_INLINE Outcome read_elements(Decoder& decoder, Reader& reader, std::size_t first_row, std::size_t count,
                                   Take&& take) {
    for (std::size_t index = 0; index < count; ++index) {
        reader.location.index = index;
        Outcome outcome = Outcome::done;
        if constexpr (std::is_default_constructible_v<Element>) {
            Element element = Element();
            outcome = read_temporary(decoder, reader, element, first_row + index);
            if (outcome == Outcome::done) outcome = take(std::move(element));
        } else {
            outcome = read_new<Element>(decoder, reader.next(), reader.location, take);
        }
        if (outcome == Outcome::failed) return outcome;
    }
    return Outcome::done;
}

/// Defined in sequences.hpp.
template <class Sequence, class Reader>
Outcome fill(Decoder& decoder, Sequence& sequence, Reader& reader, std::size_t first_row, std::size_t count);

template <class T>
class ColumnReader<T, Packing::sequence> : public AnyColumn {
public:
    bool bind(Decoder& decoder, const Column& column) {
        if (column.kind != ColumnKind::arrays) return open(decoder, column);
        arrays_ = ArraysColumn(column);
        elements_.location = {&location};
        const Column all = elements_of_arrays(column);
        return all.count == 0 || elements_.bind(decoder, all);
    }
    CAIRN_INLINE Outcome read(Decoder& decoder, T& value, std::size_t row) {
        if (!arrays_) [[unlikely]]
            return read_next(decoder, value);
        const std::size_t count = arrays_.count_at(row);
        return fill(decoder, value, elements_, std::exchange(next_row_, next_row_ + count), count);
    }

private:
    ArraysColumn arrays_;
    std::size_t next_row_ = 0;
    ElementReader<ElementOf<T>> elements_;
};

/// Binds a reader to the elements of an array or the records of a list, and calls `use(reader, count)`.
template <class Element, class Use>
Outcome with_elements(Decoder& decoder, const Value& from, const Location& location, Use&& use,
                      MixedIds mixed_ids = MixedIds::refuse) {
    Column column;
    if (!elements_of(decoder, from, column, location, mixed_ids)) return Outcome::failed;
    const std::size_t state_before = decoder.column_state.size();
    ElementReader<Element> reader;
    reader.location = {&location};
    if (column.count != 0 && !reader.bind(decoder, column)) return Outcome::failed;
    const Outcome outcome = use(reader, column.count);
    decoder.column_state.truncate(state_before);
    return outcome;
}

} // namespace cairn::detail
