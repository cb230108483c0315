#pragma once

#include <cairn/detail/reflect/columns/struct_column_reader.hpp>

// Reads an array's elements, and sequences from a column of arrays.
namespace cairn::detail {

/// The reader for a sequence's elements. Those that only their adapter can make come one by one.
template <class Element>
using ElementReader =
    std::conditional_t<MadeByAdapter<Element>, ColumnReader<Element, Packing::ragged>, ColumnReader<Element>>;

/// Reads `count` rows into new elements, and passes each one that isn't skipped to `take`, as `read_and_move` does.
template <class Element, class Reader, class Take>
CAIRN_INLINE Outcome read_elements(Decoder& decoder, Reader& reader, std::size_t first_row, std::size_t count,
                                   Stay stay, const Take& take, Turn turn = Turn::later) {
    const Move move{stay, decoder.postponed.waits(), turn};
    for (std::size_t index = 0; index < count; ++index) {
        reader.location.index = index;
        Outcome outcome = Outcome::failed;
        if constexpr (Makeable<Element>) {
            if (!is_ready_to_make<Element>(decoder, reader.location)) return Outcome::failed;
            outcome = read_and_move<Element>(
                decoder, reader.location, move, [&]() CAIRN_INLINE_LAMBDA { return make<Element>(decoder.context()); },
                [&](Element& element) CAIRN_INLINE_LAMBDA { return reader.read(decoder, element, first_row + index); },
                take);
        } else if constexpr (MadeByAdapter<Element>) {
            outcome = read_new<Element>(decoder, reader.next(), reader.location, move, take);
        } else {
            refuse_unmakeable<Element>();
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
