#pragma once

#include <cairn/detail/columns/dictionary.hpp>
#include <cairn/detail/columns/lists.hpp>
#include <cairn/detail/reflect/batches.hpp>
#include <cairn/detail/reflect/leaves.hpp>
#include <cairn/detail/reflect/named_enums.hpp>
#include <cairn/detail/reflect/packing.hpp>

namespace cairn::detail {

/// Reads any column value by value. It is also the other readers' way out where a column is absent, or isn't of the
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
        /// By code. Null for a former name or an unknown one, which has its say for each element.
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

/// Goes through a struct's fields in turn, to bind their readers.
struct CAIRN_API FieldBinder {
    FieldWalk walk;
    std::size_t count;
    /// Set where a column holds a value that its member can't take. The error then comes from its element.
    bool must_read_records = false;

    /// Moves to the next field. If it has a column, gives that, and sets the reader's location.
    std::optional<Column> next(Location& location);
    /// The same for a number, whose column is converted to `type` where it has another.
    std::optional<Column> next_as(Type type);
};

/// A struct's bool, char or number. Reading it can't fail, as its column was checked when it was bound.
template <class T>
class ScalarField {
public:
    CAIRN_NOINLINE bool bind_field(FieldBinder& binder) {
        if (const std::optional<Column> column = binder.next_as(type_of_scalar<T>())) values_ = FixedColumn<T>(*column);
        return !binder.must_read_records;
    }
    CAIRN_INLINE bool read_field(Decoder& /*decoder*/, T& value, std::size_t row) const {
        if (values_) [[likely]]
            value = values_.at(row);
        return true;
    }
    CAIRN_INLINE static void read_field_ahead(Decoder& /*decoder*/, const Batch<T>& /*batch*/) {}

private:
    FixedColumn<T> values_;
};

/// Any other member. Both functions are false after a failure.
template <class T>
class OtherField {
public:
    CAIRN_NOINLINE bool bind_field(FieldBinder& binder) {
        const std::optional<Column> column = binder.next(reader_.location);
        return !column || reader_.bind(binder.walk.decoder, *column);
    }
    CAIRN_INLINE bool read_field(Decoder& decoder, T& value, std::size_t row) {
        return reader_.read(decoder, value, row) != Outcome::failed;
    }
    CAIRN_INLINE void read_field_ahead([[maybe_unused]] Decoder& decoder, [[maybe_unused]] const Batch<T>& batch) {
        if constexpr (has_batched_choice<T>()) reader_.read_ahead(decoder, batch);
    }

private:
    ColumnReader<T> reader_;
};

template <std::size_t Index, class Member>
struct FieldReader : std::conditional_t<shape_of<Member> == Shape::scalar, ScalarField<Member>, OtherField<Member>> {};

/// The part of a `StructReader` that needs no template.
class CAIRN_API ListsReader : public AnyColumn {
protected:
    /// Nothing where the column must be read record by record. `found` has room for each field.
    std::optional<FieldBinder> start_binding(Decoder& decoder, const StructInfo& info, const Column& column,
                                             std::string_view* found, bool may_be_skipped);
    bool finish_binding(Decoder& decoder, const Column& column, bool are_fields_bound);

    bool is_by_field_ = false;
};

template <class T, class Indices = typename Members<T>::Indices, class Types = typename Members<T>::Types>
class StructReader;

template <class T, std::size_t... Index, class... Member>
class StructReader<T, std::index_sequence<Index...>, TypeList<Member...>> : public ListsReader {
public:
    using Parts = Members<T>;

    bool bind(Decoder& decoder, const Column& column) {
        std::array<std::string_view, sizeof...(Member)> found;
        std::optional<FieldBinder> binder =
            start_binding(decoder, Parts::info, column, found.data(), may_be_skipped<T>());
        const bool are_bound = binder && (static_cast<FieldReader<Index, Member>&>(fields_).bind_field(*binder) && ...);
        return finish_binding(decoder, column, are_bound);
    }

    Outcome read(Decoder& decoder, T& value, [[maybe_unused]] std::size_t row) {
        if (!is_by_field_) [[unlikely]]
            return read_next(decoder, value);
        const bool is_read = Parts::apply(value, [&](Member&... member) CAIRN_INLINE_LAMBDA {
            return (static_cast<FieldReader<Index, Member>&>(fields_).read_field(decoder, member, row) && ...);
        });
        return is_read ? run_hook(decoder, Parts::hook, value, location) : Outcome::failed;
    }

    CAIRN_INLINE void read_ahead(Decoder& decoder, const Batch<T>& batch) {
        if (!is_by_field_) return;
        Parts::apply(*batch.first, [&](Member&... member) CAIRN_INLINE_LAMBDA {
            (static_cast<FieldReader<Index, Member>&>(fields_).read_field_ahead(decoder, batch.of(member)), ...);
        });
    }

private:
    struct Fields : FieldReader<Index, Member>... {};

    Fields fields_;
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
    Outcome read(Decoder& decoder, T& value, std::size_t row) {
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
    ElementReader<Element> reader{};
    reader.location = {&location};
    if (column.count != 0 && !reader.bind(decoder, column)) return Outcome::failed;
    const Outcome outcome = use(reader, column.count);
    decoder.column_state.truncate(state_before);
    return outcome;
}

} // namespace cairn::detail
