#pragma once

#include <cairn/detail/reflect/columns/struct_column_writer.hpp>

// Writes a range as an array, and sequences as a column of arrays.
namespace cairn::detail {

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
