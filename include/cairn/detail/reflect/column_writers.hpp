#pragma once

#include <cairn/detail/reflect/leaves.hpp>
#include <cairn/detail/reflect/packing.hpp>

#include <algorithm>

namespace cairn::detail {

struct ColumnPlan {
    std::uint64_t bytes = 0;
    std::size_t levels = 0; ///< Of lists and arrays, among the values and below them.
};

/// Where a column's values are: inside a list or an array at level `depth`.
struct ColumnSite {
    Encoder& encoder;
    std::size_t depth;
};

/// Writes many values of one type as a column, in two passes:
///
///     bool measure(value)          for each value; false once `Encoding::fail_column` was called
///     ColumnPlan plan(count)       and from then on `kind()`
///     std::byte* place(to, count)  takes the room that was planned, and returns its end
///     void write(value, row)       for each value again
template <class T, Packing = packing_for_writing<T>()>
class ColumnWriter;

template <class T>
class ColumnWriter<T, Packing::scalar> {
public:
    using Stored = StoredScalar<T>;

    explicit ColumnWriter(const ColumnSite& /*site*/) {}

    CAIRN_INLINE static bool measure(T /*value*/) { return true; }
    CAIRN_INLINE static ColumnPlan plan(std::size_t count) { return {std::uint64_t{count} * sizeof(Stored)}; }
    CAIRN_INLINE static Type kind() { return stored_type<T>; }
    CAIRN_INLINE std::byte* place(std::byte* to, std::size_t count) {
        values_ = to;
        return to + count * sizeof(Stored);
    }
    CAIRN_INLINE void write(T value, std::size_t row) { store_little<Stored>(values_ + row * sizeof(Stored), value); }
    CAIRN_INLINE void write_run(std::span<const T> values, std::size_t row) {
        store_little(values_ + row * sizeof(T), values);
    }

private:
    std::byte* values_ = nullptr;
};

template <class T>
class ColumnWriter<T, Packing::sized> {
public:
    explicit ColumnWriter(const ColumnSite& /*site*/) {}

    CAIRN_INLINE bool measure(const T& value) {
        total_ += content(value).size();
        return true;
    }
    [[nodiscard]] CAIRN_INLINE ColumnPlan plan(std::size_t count) const {
        return {std::uint64_t{count} * count_bytes + total_};
    }
    CAIRN_INLINE static Type kind() { return Text<T> ? Type::string : Type::blob; }
    CAIRN_INLINE std::byte* place(std::byte* to, std::size_t count) {
        lengths_ = to;
        next_ = to + count * count_bytes;
        return next_ + total_;
    }
    CAIRN_INLINE void write(const T& value, std::size_t row) {
        const Bytes bytes = content(value);
        store_count(lengths_ + row * count_bytes, bytes.size());
        copy_bytes(std::exchange(next_, next_ + bytes.size()), bytes);
    }

private:
    CAIRN_INLINE static Bytes content(const T& value) {
        if constexpr (Text<T>) {
            return bytes_of(as_text(value));
        } else {
            return {std::data(value), std::size(value)};
        }
    }

    std::uint64_t total_ = 0;
    std::byte* lengths_ = nullptr;
    std::byte* next_ = nullptr;
};

template <class T>
class ColumnWriter<T, Packing::named_enum> : public ColumnWriter<std::string_view> {
public:
    using Names = ColumnWriter<std::string_view>;

    explicit ColumnWriter(const ColumnSite& site) : Names(site), encoding_(site.encoder.encoding) {}

    bool measure(T value) {
        const Result<std::string_view> name = Codec<T>::name_of(value);
        return name ? Names::measure(*name) : encoding_.fail_column(name.error());
    }
    void write(T value, std::size_t row) { Names::write(enum_name(value).value_or(""), row); }

private:
    Encoding& encoding_;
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
    [[nodiscard]] Type kind() const { return packed_.kind; }
    std::byte* place(std::byte* to, std::size_t count) const;

protected:
    Encoder& side() { return side_; }
    bool is_sound() { return !side_.out.has_failed() || fail(); }

private:
    bool fail();

    Output& lender_;
    Owned<Output> rows_;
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

template <std::size_t Index, class Member>
struct FieldWriter {
    explicit FieldWriter(const ColumnSite& site) : column(site) {}

    CAIRN_INLINE void add_to(ColumnPlan& whole, std::string_view id, std::size_t count) {
        const ColumnPlan own = column.plan(count);
        whole.bytes += id.size() + header_bytes + own.bytes;
        whole.levels = (std::max)(whole.levels, own.levels + 1);
    }
    CAIRN_INLINE std::byte* place(std::byte* to, std::string_view id, std::size_t count) {
        std::byte* start = to + id.size() + header_bytes;
        std::byte* end = column.place(start, count);
        store_header(to, id, column.kind(), static_cast<std::size_t>(end - start));
        return end;
    }

    ColumnWriter<Member> column;
};

template <class T, class Indices = typename Members<T>::Indices, class Types = typename Members<T>::Types>
class StructWriter;

template <class T, std::size_t... Index, class... Member>
class StructWriter<T, std::index_sequence<Index...>, TypeList<Member...>> {
public:
    using Parts = Members<T>;

    explicit StructWriter(const ColumnSite& site)
        : encoding_(site.encoder.encoding), fields_(ColumnSite{site.encoder, site.depth + 1}) {}

    CAIRN_INLINE bool measure(const T& value) {
        if constexpr (has_fixed_size<T>()) {
            return true;
        } else {
            return Parts::apply(value, [this](const Member&... member) CAIRN_INLINE_LAMBDA {
                return ((static_cast<FieldWriter<Index, Member>&>(fields_).column.measure(member) ||
                         encoding_.fail_column_under(Parts::fields[Index].ids.current, Index)) &&
                        ...);
            });
        }
    }
    CAIRN_INLINE ColumnPlan plan(std::size_t count) {
        ColumnPlan whole;
        if constexpr (version != 0)
            whole.bytes = version_id.size() + header_bytes + std::uint64_t{count} * sizeof version;
        (static_cast<FieldWriter<Index, Member>&>(fields_).add_to(whole, Parts::fields[Index].ids.current, count), ...);
        return whole;
    }
    CAIRN_INLINE static Type kind() { return Type::list; }
    CAIRN_INLINE std::byte* place(std::byte* to, std::size_t count) {
        if constexpr (version != 0) {
            to = store_header(to, version_id, Type::u_int32, count * sizeof version);
            for (std::size_t row = 0; row < count; ++row) store_little(std::exchange(to, to + sizeof version), version);
        }
        ((to = static_cast<FieldWriter<Index, Member>&>(fields_).place(to, Parts::fields[Index].ids.current, count)),
         ...);
        return to;
    }
    CAIRN_INLINE void write(const T& value, std::size_t row) {
        Parts::apply(value, [this, row](const Member&... member) CAIRN_INLINE_LAMBDA {
            (static_cast<FieldWriter<Index, Member>&>(fields_).column.write(member, row), ...);
        });
    }

private:
    static constexpr std::uint32_t version = Parts::info.schema.version;

    struct Fields : FieldWriter<Index, Member>... {
        explicit Fields(const ColumnSite& site) : FieldWriter<Index, Member>(site)... {}
    };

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
CAIRN_INLINE std::size_t write_each(ColumnWriter<Element>& column, Elements& elements, std::size_t row) {
    if constexpr (CopiedWhole<Element, Elements>) {
        column.write_run({std::data(elements), size_of(elements)}, row);
        return row + size_of(elements);
    } else {
        for (auto&& element : elements) column.write(element, row++);
        return row;
    }
}

template <class T>
class ColumnWriter<T, Packing::sequence> {
public:
    explicit ColumnWriter(const ColumnSite& site)
        : encoding_(site.encoder.encoding), elements_(ColumnSite{site.encoder, site.depth + 1}) {}

    CAIRN_INLINE bool measure(const T& value) {
        total_ += size_of(value);
        return measure_each(elements_, value, encoding_);
    }
    CAIRN_INLINE ColumnPlan plan(std::size_t count) {
        const std::uint64_t counts = std::uint64_t{count} * count_bytes;
        if (total_ == 0) return {counts, 1};
        const ColumnPlan inner = elements_.plan(total_);
        return {counts + 1 + inner.bytes, 1 + inner.levels};
    }
    CAIRN_INLINE static Type kind() { return Type::array; }
    CAIRN_INLINE std::byte* place(std::byte* to, std::size_t count) {
        counts_ = to;
        to += count * count_bytes;
        if (total_ == 0) return to;
        *to = static_cast<std::byte>(elements_.kind());
        return elements_.place(to + 1, total_);
    }
    CAIRN_INLINE void write(const T& value, std::size_t row) {
        store_count(counts_ + row * count_bytes, size_of(value));
        next_row_ = write_each(elements_, value, next_row_);
    }

private:
    Encoding& encoding_;
    std::size_t total_ = 0;
    std::size_t next_row_ = 0;
    std::byte* counts_ = nullptr;
    ColumnWriter<ElementOf<T>> elements_;
};

/// Writes a range of `Element`, or of what converts to it, as an array.
template <class Element, class Elements>
void write_array(Encoder& encoder, std::string_view id, Elements& elements) {
    using Iterator = decltype(std::begin(elements));
    constexpr bool is_single_pass = std::input_iterator<Iterator> && !std::forward_iterator<Iterator>;
    Output& out = encoder.out;
    if constexpr (is_single_pass || packing_for_writing<Element>() == Packing::ragged) {
        if (!out.open(id, Type::array)) return;
        for (auto&& element : elements) Codec<Element>::write(encoder, {}, element);
        out.close();
    } else if (!out.has_failed() && out.can_nest(id, 1)) {
        ColumnWriter<Element> column(ColumnSite{encoder, out.depth() + 1});
        const std::size_t count = size_of(elements);
        const bool is_measured = measure_each(column, elements, encoder.encoding);
        const ColumnPlan plan = is_measured && count != 0 ? column.plan(count) : ColumnPlan{};
        if (encoder.encoding.has_column_error()) {
            encoder.encoding.report_column_error(out, id);
        } else if (std::byte* to = out.array(id, count, column.kind(), plan.bytes, 1 + plan.levels)) {
            column.place(to, count);
            write_each(column, elements, 0);
        }
    }
}

} // namespace cairn::detail
