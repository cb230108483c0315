#pragma once

#include <cairn/detail/reflect/columns/column_writers.hpp>

// Writes structs as a column of lists, with a column for each field.
namespace cairn::detail {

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

/// The schema versions of every struct in a column.
CAIRN_API void plan_versions(ColumnPlan& lists, const StructInfo& info, std::size_t count);
CAIRN_API std::byte* place_versions(std::byte* to, const StructInfo& info, std::size_t count);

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
        if constexpr (Parts::info.has_versions()) plan_versions(all.plan, Parts::info, count);
        if constexpr (has_fixed_size<T>()) {
            (plan_field(all.plan, Parts::keys[Index].id(), column_at<Index>(fields_).plan(count)), ...);
        } else {
            (plan_next(all, column_at<Index>(fields_)), ...);
        }
        return all.plan;
    }
    CAIRN_INLINE static ColumnKind kind() { return ColumnKind::lists; }
    CAIRN_INLINE std::byte* place(std::byte* to, std::size_t count) {
        if constexpr (Parts::info.has_versions()) to = place_versions(to, Parts::info, count);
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
    static_assert(check_fields_are_loadable<T>());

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
    /// The compiler decides whether to inline this one.
    void write_without_forcing(const T& value, std::size_t row) { write_fields(value, row); }

    Encoding& encoding_;
    Fields fields_;
};

template <class T>
class ColumnWriter<T, Packing::structure> : public StructWriter<T> {
public:
    using StructWriter<T>::StructWriter;
};

} // namespace cairn::detail
