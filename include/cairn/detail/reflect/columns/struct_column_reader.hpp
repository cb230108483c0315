#pragma once

#include <cairn/detail/reflect/codecs/targets.hpp>
#include <cairn/detail/reflect/columns/column_readers.hpp>

// Reads structs from a column of lists, field by field.
namespace cairn::detail {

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
        return is_read ? finish_struct(decoder, value, location) : Outcome::failed;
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

} // namespace cairn::detail
