#pragma once

#include <cairn/detail/columns/dictionary.hpp>
#include <cairn/detail/columns/lists.hpp>
#include <cairn/detail/reflect/batches.hpp>
#include <cairn/detail/reflect/leaves.hpp>
#include <cairn/detail/reflect/named_enums.hpp>
#include <cairn/detail/reflect/prefetch.hpp>

#include <algorithm>

namespace cairn::detail {

/// Where a column's values are: inside a list or an array at level `depth`.
struct ColumnSite {
    Encoder& encoder;
    std::size_t depth;
    std::size_t most_rows = SIZE_MAX;
    /// How many base pointers were followed to get here.
    std::size_t base_pointers = 0;

    [[nodiscard]] ColumnSite of_fields() const { return {encoder, depth + 1, most_rows, base_pointers}; }
    [[nodiscard]] ColumnSite of_elements() const { return {encoder, depth + 1, SIZE_MAX, base_pointers}; }
};

/// Writes many values of one type as a column, in two passes:
///
///     bool measure(value)          for each value; false once `Encoding::fail_column` was called
///     ColumnPlan plan(count)       and from then on `kind()`
///     std::byte* place(to, count)  takes the room that was planned, and returns its end
///     void write(value, row)       for each value again
///     void write_ahead(batch)      only where `has_batched_choice`; if it is used, then before every `write`
template <class T, Packing = packing_for_writing<T>()>
class ColumnWriter;

template <class T>
class ColumnWriter<T, Packing::scalar> : public FixedBuilder<T> {
public:
    explicit ColumnWriter(const ColumnSite& /*site*/) {}

    CAIRN_INLINE static bool measure(T /*value*/) { return true; }
};

template <class T>
class ColumnWriter<T, Packing::text> : public StringsBuilder {
public:
    explicit ColumnWriter(const ColumnSite& site) : StringsBuilder(site.encoder.out.scratch(), site.most_rows) {}

    bool measure(const T& value) {
        StringsBuilder::measure(as_text(value));
        return true;
    }
    void write(const T& value, std::size_t /*row*/) { StringsBuilder::write(as_text(value)); }
};

template <class T>
class ColumnWriter<T, Packing::blob> : public SizedBuilder {
public:
    explicit ColumnWriter(const ColumnSite& /*site*/) {}

    CAIRN_INLINE bool measure(const T& value) {
        SizedBuilder::measure(std::size(value));
        return true;
    }
    CAIRN_INLINE static ColumnKind kind() { return ColumnKind::blobs; }
    CAIRN_INLINE void write(const T& value, std::size_t /*row*/) {
        SizedBuilder::write({std::data(value), std::size(value)});
    }
};

/// Looks each enumerator's code up once.
class CAIRN_API NamesWriter : public DictionaryBuilder {
protected:
    static constexpr std::uint16_t unseen = 0;

    explicit NamesWriter(const ColumnSite& site);
    /// For the first value of an enumerator, or one that has none. It sets `code` to the new code plus one.
    bool measure_first(const EnumInfo& info, std::size_t index, std::int64_t number, std::uint16_t& code);

private:
    Encoding& encoding_;
};

template <class T>
class ColumnWriter<T, Packing::named_enum> : public NamesWriter {
public:
    explicit ColumnWriter(const ColumnSite& site) : NamesWriter(site) {}

    bool measure(T value) {
        const std::size_t index = Codec<T>::index_of(value);
        std::uint16_t& code = codes_[index];
        if (code == unseen) [[unlikely]]
            return measure_first(Codec<T>::info, index, static_cast<std::int64_t>(value), code);
        add_code(code - 1U);
        return true;
    }
    CAIRN_INLINE static void write(T /*value*/, std::size_t /*row*/) {}

private:
    /// The last is for values without a name, and stays unseen.
    std::array<std::uint16_t, Codec<T>::count + 1> codes_{};
};

template <class T>
class ColumnWriter<T, Packing::adapted> : public ColumnWriter<WrittenAs<T>> {
public:
    using Stored = ColumnWriter<WrittenAs<T>>;

    explicit ColumnWriter(const ColumnSite& site) : Stored(site), encoder_(site.encoder) {}

    CAIRN_INLINE bool measure(const T& value) {
        if constexpr (has_fixed_size<T>()) {
            return true;
        } else {
            const auto stored = Codec<T>::to_stored(encoder_, value);
            return stored ? Stored::measure(*stored) : encoder_.encoding.fail_column(stored.error());
        }
    }
    CAIRN_INLINE void write(const T& value, std::size_t row) {
        Stored::write(*Codec<T>::to_stored(encoder_, value), row);
    }

private:
    Encoder& encoder_;
};

/// A column whose shape depends on its values. They are written as records on the side, and packed there.
class CAIRN_API RaggedColumn {
public:
    explicit RaggedColumn(const ColumnSite& site);
    RaggedColumn(const RaggedColumn&) = delete;
    RaggedColumn& operator=(const RaggedColumn&) = delete;
    ~RaggedColumn();

    ColumnPlan plan(std::size_t count);
    [[nodiscard]] ColumnKind kind() const { return packed_.kind; }
    std::byte* place(std::byte* to, std::size_t count) const;

protected:
    Encoder& side() { return side_; }
    bool is_sound() { return !side_.out.has_failed() || fail(); }

private:
    bool fail();

    Output records_;
    Encoder side_;
    Column packed_;
};

template <class T>
class ColumnWriter<T, Packing::ragged> : public RaggedColumn {
public:
    using RaggedColumn::RaggedColumn;

    bool measure(const T& value) {
        Codec<T>::write(side(), {}, value);
        return is_sound();
    }
    CAIRN_INLINE static void write(const T& /*value*/, std::size_t /*row*/) {}
};

/// Goes through a struct's fields in turn, to plan or to place their columns.
struct CAIRN_API FieldColumns {
    const FieldKey* next;
    std::size_t count;
    ColumnPlan plan{};
    std::byte* to = nullptr;

    void add_plan(const ColumnPlan& field);
    /// Where the next field's column goes.
    [[nodiscard]] std::byte* column_start() const { return field_column_start(to, next->id()); }
    void finish_field(ColumnKind kind, std::byte* end);
};

// These are done once for each column. They aren't inlined, so that there is one copy for each type of member.

template <class Writer>
CAIRN_NOINLINE void plan_next(FieldColumns& fields, Writer& column) {
    fields.add_plan(column.plan(fields.count));
}

template <class Writer>
CAIRN_NOINLINE void place_next(FieldColumns& fields, Writer& column) {
    std::byte* end = column.place(fields.column_start(), fields.count);
    fields.finish_field(column.kind(), end);
}

/// A column's writer, whose constructor and destructor aren't inlined either.
template <class T>
struct OutOfLineWriter : ColumnWriter<T> {
    CAIRN_NOINLINE explicit OutOfLineWriter(const ColumnSite& site) : ColumnWriter<T>(site) {}
    CAIRN_NOINLINE ~OutOfLineWriter() = default;
};

template <class T>
using InnerWriter = std::conditional_t<has_fixed_size<T>(), ColumnWriter<T>, OutOfLineWriter<T>>;

template <std::size_t Index, class Member>
struct FieldWriter {
    CAIRN_INLINE explicit FieldWriter(const ColumnSite& site) : column(site) {}

    InnerWriter<Member> column;
};

template <std::size_t Index, class Member>
CAIRN_INLINE ColumnWriter<Member>& column_at(FieldWriter<Index, Member>& field) {
    return field.column;
}

template <class T>
CAIRN_INLINE void write_ahead([[maybe_unused]] ColumnWriter<T>& column, [[maybe_unused]] const Batch<const T>& batch) {
    if constexpr (has_batched_choice<T>()) column.write_ahead(batch);
}

/// The `$version` of every struct in a column.
CAIRN_API void plan_versions(ColumnPlan& lists, std::size_t count);
CAIRN_API std::byte* place_versions(std::byte* to, std::uint32_t version, std::size_t count);

template <class T, class Indices = typename Members<T>::Indices, class Types = typename Members<T>::Types>
class StructWriter;

/// A struct of fixed size is inlined whole, since an array of them may be as short as a message's.
template <class T, std::size_t... Index, class... Member>
class StructWriter<T, std::index_sequence<Index...>, TypeList<Member...>> {
public:
    using Parts = Members<T>;

    CAIRN_INLINE explicit StructWriter(const ColumnSite& site)
        : encoding_(site.encoder.encoding), fields_(site.of_fields()) {}

    CAIRN_INLINE bool measure(const T& value) {
        if constexpr (has_fixed_size<T>()) {
            return true;
        } else {
            return measure_fields(value);
        }
    }
    CAIRN_INLINE ColumnPlan plan(std::size_t count) {
        FieldColumns all{Parts::keys.data(), count};
        if constexpr (version != 0) plan_versions(all.plan, count);
        if constexpr (has_fixed_size<T>()) {
            (plan_field(all.plan, Parts::keys[Index].id(), column_at<Index>(fields_).plan(count)), ...);
        } else {
            (plan_next(all, column_at<Index>(fields_)), ...);
        }
        return all.plan;
    }
    CAIRN_INLINE static ColumnKind kind() { return ColumnKind::lists; }
    CAIRN_INLINE std::byte* place(std::byte* to, std::size_t count) {
        if constexpr (version != 0) to = place_versions(to, version, count);
        if constexpr (has_fixed_size<T>()) {
            ((to = place_field(to, Parts::keys[Index].id(), column_at<Index>(fields_), count)), ...);
            return to;
        } else {
            FieldColumns all{Parts::keys.data(), count, {}, to};
            (place_next(all, column_at<Index>(fields_)), ...);
            return all.to;
        }
    }
    CAIRN_INLINE void write(const T& value, std::size_t row) {
        if constexpr (has_fixed_size<T>()) {
            write_fields(value, row);
        } else {
            write_without_forcing(value, row);
        }
    }
    CAIRN_INLINE void write_ahead(const Batch<const T>& batch) {
        Parts::apply(*batch.first, [&](const Member&... member) CAIRN_INLINE_LAMBDA {
            (detail::write_ahead<Member>(column_at<Index>(fields_), batch.of(member)), ...);
        });
    }

private:
    static constexpr std::uint32_t version = Parts::info.schema.version;

    struct Fields : FieldWriter<Index, Member>... {
        CAIRN_INLINE explicit Fields([[maybe_unused]] const ColumnSite& site) : FieldWriter<Index, Member>(site)... {}
    };

    bool measure_fields(const T& value) {
        std::size_t index = 0;
        const bool is_measured = Parts::apply(value, [&](const Member&... member) CAIRN_INLINE_LAMBDA {
            return ((index = Index, column_at<Index>(fields_).measure(member)) && ...);
        });
        if (is_measured) return true;
        return encoding_.fail_column_in_field(Parts::info, index);
    }
    CAIRN_INLINE void write_fields(const T& value, [[maybe_unused]] std::size_t row) {
        Parts::apply(value, [&](const Member&... member)
                                CAIRN_INLINE_LAMBDA { (column_at<Index>(fields_).write(member, row), ...); });
    }
    void write_without_forcing(const T& value, std::size_t row) { write_fields(value, row); }

    Encoding& encoding_;
    Fields fields_;
};

template <class T>
class ColumnWriter<T, Packing::structure> : public StructWriter<T> {
public:
    using StructWriter<T>::StructWriter;
};

template <class Element, class Elements>
CAIRN_INLINE bool measure_each(ColumnWriter<Element>& column, Elements& elements, Encoding& encoding) {
    if constexpr (!has_fixed_size<Element>()) {
        std::size_t index = 0;
        for (auto&& element : elements) {
            prefetch_ahead<Element, Pass::measure>(elements, index);
            if (!column.measure(element)) return encoding.fail_column_under({}, index);
            ++index;
        }
    }
    return true;
}

template <class Element, class Elements>
concept CopiedWhole = Scalar<Element> && shape_of<Element> == Shape::scalar && Contiguous<Elements> &&
                      sizeof(Element) == sizeof(StoredScalar<Element>);

/// Returns the row after the last one written.
template <class Element, class Elements>
CAIRN_INLINE std::size_t write_each(ColumnWriter<Element>& column, Elements& elements, std::size_t first_row) {
    if constexpr (CopiedWhole<Element, Elements>) {
        column.write_run({std::data(elements), size_of(elements)}, first_row);
        return first_row + size_of(elements);
    } else {
        std::size_t row = first_row;
        for (auto&& element : elements) {
            prefetch_ahead<Element, Pass::write>(elements, row - first_row);
            column.write(element, row++);
        }
        return row;
    }
}

template <class Element>
CAIRN_INLINE void write_in_batches(ColumnWriter<Element>& column, const std::vector<Element>& elements) {
    const std::size_t count = elements.size();
    for (std::size_t row = 0; row < count;) {
        const Batch<const Element> batch{elements.data() + row, sizeof(Element), (std::min)(batch_rows, count - row),
                                         row};
        column.write_ahead(batch);
        for (const Element& element : std::span(batch.first, batch.count)) {
            if (row + batch_rows < count) prefetch_object(elements[row + batch_rows]);
            column.write(element, row++);
        }
    }
}

template <class T>
class ColumnWriter<T, Packing::sequence> {
public:
    explicit ColumnWriter(const ColumnSite& site) : encoding_(site.encoder.encoding), elements_(site.of_elements()) {}

    CAIRN_INLINE bool measure(const T& value) {
        arrays_.measure(size_of(value));
        if constexpr (has_fixed_size<ElementOf<T>>()) {
            return true;
        } else {
            return measure_elements(value);
        }
    }
    CAIRN_INLINE ColumnPlan plan(std::size_t count) { return arrays_.plan(count, elements_); }
    CAIRN_INLINE static ColumnKind kind() { return ColumnKind::arrays; }
    CAIRN_INLINE std::byte* place(std::byte* to, std::size_t count) { return arrays_.place(to, count, elements_); }
    CAIRN_NOINLINE void write(const T& value, std::size_t row) {
        arrays_.write(size_of(value), row);
        next_row_ = write_each(elements_, value, next_row_);
    }

private:
    CAIRN_NOINLINE bool measure_elements(const T& value) { return measure_each(elements_, value, encoding_); }

    Encoding& encoding_;
    ArraysBuilder arrays_;
    std::size_t next_row_ = 0;
    InnerWriter<ElementOf<T>> elements_;
};

/// The room for a planned array. That is in the output itself, unless the column has to be packed again, as it does
/// where a union turns out too short.
class CAIRN_API ArrayRoom {
public:
    ArrayRoom(Encoder& encoder, std::string_view id, std::size_t count, ColumnKind kind, const ColumnPlan& plan);

    /// Where the column goes. Null after a failure.
    [[nodiscard]] std::byte* data() const { return data_; }
    /// Call it once the column is written.
    void finish();

private:
    Output& out_;
    std::string_view id_;
    Column column_;
    Buffer aside_;
    std::byte* data_ = nullptr;
};

template <class Element, class Elements>
constexpr bool is_written_by_record() {
    using Iterator = decltype(std::begin(std::declval<Elements&>()));
    if constexpr (packing_for_writing<Element>() == Packing::ragged) {
        return true;
    } else if constexpr (HoldsItsElements<Elements>) {
        return false;
    } else {
        // A range that makes its elements may move them out of their places, which would change their shapes.
        return (std::input_iterator<Iterator> && !std::forward_iterator<Iterator>) || writes_a_choice<Element>();
    }
}

/// Writes a range of `Element`, or of what converts to it, as an array.
template <class Element, class Elements>
void write_array(Encoder& encoder, std::string_view id, Elements& elements) {
    Output& out = encoder.out;
    if constexpr (is_written_by_record<Element, Elements>()) {
        if (!out.open(id, Type::array)) return;
        for (auto&& element : elements) Codec<Element>::write(encoder, {}, element);
        out.close();
    } else if (!out.has_failed() && out.can_nest(id, 1)) {
        const std::size_t count = size_of(elements);
        if (count == 0) {
            out.array(id, 0, {}, {});
            return;
        }
        InnerWriter<Element> column(ColumnSite{encoder, out.depth() + 1, count});
        if (!measure_each(column, elements, encoder.encoding)) {
            encoder.encoding.report_column_error(out, id);
            return;
        }
        const ColumnPlan plan = column.plan(count);
        ArrayRoom room(encoder, id, count, column.kind(), plan);
        if (room.data() == nullptr) return;
        column.place(room.data(), count);
        if constexpr (Batched<Elements, Element>) {
            write_in_batches<Element>(column, elements);
        } else {
            write_each(column, elements, 0);
        }
        room.finish();
    }
}

} // namespace cairn::detail
