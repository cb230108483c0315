#pragma once

#include <cairn/detail/columns/union.hpp>
#include <cairn/detail/reflect/column_writers.hpp>

// Writes optionals and variants straight to the branches of a union. Pointers are in pointer_columns.hpp.
namespace cairn::detail {

/// The branches that values of `T` may go to. They flatten, so an optional variant has one for null and one for each
/// alternative.
///
///     BranchBuilder* measure(value)   the value's branch; null once `Encoding::fail_column` was called
///     BranchBuilder& write(value)     the same again
///
/// This is the case of a type with one shape.
template <class T, Shape = shape_of<T>>
class BranchWriters final : public BranchBuilder {
public:
    explicit BranchWriters(const ColumnSite& site) : column_(site) {}

    CAIRN_INLINE BranchBuilder* measure(const T& value) { return column_.measure(value) ? this : nullptr; }
    CAIRN_INLINE BranchBuilder& write(const T& value) {
        column_.write(value, take_row());
        return *this;
    }

    ColumnPlan plan(std::size_t count) override { return column_.plan(count); }
    [[nodiscard]] ColumnKind kind() const override { return column_.kind(); }
    std::byte* place(std::byte* to, std::size_t count) override { return column_.place(to, count); }

private:
    ColumnWriter<T> column_;
};

/// Adds a branch for null to those of what an optional or a pointer holds.
template <class T, class HeldBranches>
class NullableBranches {
public:
    explicit NullableBranches(const ColumnSite& site) : held_(site) { refuse_nested_null<Held<T>>(); }

    CAIRN_INLINE BranchBuilder* measure(const T& value) {
        if constexpr (needs_no_measuring()) {
            // A table, since a jump that depends on the data costs more than all the rest.
            return both_[value ? 1 : 0];
        } else {
            return value ? held_.measure(*value) : &null_;
        }
    }
    CAIRN_INLINE BranchBuilder& write(const T& value) { return value ? held_.write(*value) : null_; }

private:
    static constexpr bool needs_no_measuring() {
        if constexpr (std::is_base_of_v<BranchBuilder, HeldBranches>) {
            return has_fixed_size<Held<T>>();
        } else {
            return false;
        }
    }
    BranchBuilder* sole_held_branch() {
        if constexpr (needs_no_measuring()) {
            return &held_;
        } else {
            return nullptr;
        }
    }

    NullBranch null_;
    HeldBranches held_;
    std::array<BranchBuilder*, 2> both_{&null_, sole_held_branch()};
};

template <class T>
class BranchWriters<T, Shape::optional> : public NullableBranches<T, BranchWriters<Held<T>>> {
public:
    using NullableBranches<T, BranchWriters<Held<T>>>::NullableBranches;
};

/// A branch of lists that start with the same `$type`.
class CAIRN_API NamedBranch : public BranchBuilder {
public:
    [[nodiscard]] ColumnKind kind() const final { return ColumnKind::lists; }

protected:
    explicit NamedBranch(std::string_view name) : name_(name) {}
    ~NamedBranch() = default;

    /// The plan of the `$type` together with the fields that follow it.
    [[nodiscard]] ColumnPlan plan_with_name(std::size_t count, const ColumnPlan& fields) const;
    std::byte* place_name(std::byte* to, std::size_t count) const;

private:
    std::string_view name_;
};

/// The one field `$value`, with the members of a `StructWriter`.
template <class T>
class ValueFieldWriter {
public:
    explicit ValueFieldWriter(const ColumnSite& site) : encoding_(site.encoder.encoding), column_(site.of_fields()) {}

    CAIRN_INLINE bool measure(const T& value) {
        if (column_.measure(value)) return true;
        return encoding_.fail_column_under(value_id, 0);
    }
    ColumnPlan plan(std::size_t count) {
        ColumnPlan whole;
        plan_field(whole, value_id, column_.plan(count));
        return whole;
    }
    std::byte* place(std::byte* to, std::size_t count) { return place_field(to, value_id, column_, count); }
    CAIRN_INLINE void write(const T& value, std::size_t row) { column_.write(value, row); }

private:
    Encoding& encoding_;
    ColumnWriter<T> column_;
};

template <class T>
struct TaggedFields {
    using Writer = ValueFieldWriter<T>;
};
template <FieldsFollowTag T>
struct TaggedFields<T> {
    using Writer = StructWriter<T>;
};

/// The branch of a variant's alternative, or of one class behind a base pointer.
template <class T>
class TaggedBranch final : public NamedBranch {
public:
    CAIRN_NOINLINE TaggedBranch(const ColumnSite& site, std::string_view name) : NamedBranch(name), fields_(site) {}

    bool measure(const T& value) { return fields_.measure(value); }
    void write(const T& value) { fields_.write(value, take_row()); }

    ColumnPlan plan(std::size_t count) override { return plan_with_name(count, fields_.plan(count)); }
    std::byte* place(std::byte* to, std::size_t count) override { return fields_.place(place_name(to, count), count); }

private:
    typename TaggedFields<T>::Writer fields_;
};

template <std::size_t Index, class T>
struct AlternativeWriter {
    AlternativeWriter(const ColumnSite& site, std::string_view name) : branch(site, name) {}

    TaggedBranch<std::remove_cv_t<T>> branch;
};

template <class Indices, class... Alternative>
class VariantBranches;

template <std::size_t... Index, class... Alternative>
class VariantBranches<std::index_sequence<Index...>, Alternative...> : AlternativeWriter<Index, Alternative>... {
public:
    using Variant = std::variant<Alternative...>;

    explicit VariantBranches(const ColumnSite& site)
        : AlternativeWriter<Index, Alternative>(site, Codec<Variant>::names[Index].current)...,
          encoding_(site.encoder.encoding) {}

    CAIRN_INLINE BranchBuilder* measure(const Variant& value) {
        if (value.valueless_by_exception()) [[unlikely]] {
            encoding_.fail_column(valueless_variant());
            return nullptr;
        }
        return (measure_if<Index, Alternative>(value) && ...) ? branches_[value.index()] : nullptr;
    }
    CAIRN_INLINE BranchBuilder& write(const Variant& value) {
        BranchBuilder& branch = *branches_[value.index()];
        static_cast<void>((write_if<Index, Alternative>(value) || ...));
        return branch;
    }

private:
    /// False after a failure.
    template <std::size_t Wanted, class T>
    CAIRN_INLINE bool measure_if(const Variant& value) {
        if constexpr (has_fixed_size<T>()) {
            return true;
        } else {
            return value.index() != Wanted ||
                   AlternativeWriter<Wanted, T>::branch.measure(*std::get_if<Wanted>(&value));
        }
    }
    /// Whether that was the value's alternative.
    template <std::size_t Wanted, class T>
    CAIRN_INLINE bool write_if(const Variant& value) {
        if (value.index() != Wanted) return false;
        AlternativeWriter<Wanted, T>::branch.write(*std::get_if<Wanted>(&value));
        return true;
    }

    Encoding& encoding_;
    std::array<BranchBuilder*, sizeof...(Index)> branches_{&this->AlternativeWriter<Index, Alternative>::branch...};
};

template <class... Alternative>
class BranchWriters<std::variant<Alternative...>, Shape::variant>
    : public VariantBranches<std::index_sequence_for<Alternative...>, Alternative...> {
public:
    using VariantBranches<std::index_sequence_for<Alternative...>, Alternative...>::VariantBranches;
};

template <class T>
class ColumnWriter<T, Packing::choice> : public UnionBuilder {
public:
    explicit ColumnWriter(const ColumnSite& site) : branches_(site) {}

    CAIRN_INLINE bool measure(const T& value) {
        if constexpr (is_small) {
            return measure_inline(value);
        } else {
            return measure_by_call(value);
        }
    }
    CAIRN_INLINE void write(const T& value, std::size_t row) {
        if constexpr (is_small) {
            write_inline(value, row);
        } else {
            write_by_call(value, row);
        }
    }

private:
    /// Then a call would cost about as much as the work. Larger code is better kept once.
    static constexpr bool is_small = !SmartPointer<T> && all_have_fixed_size(inline_parts<T>());

    CAIRN_INLINE bool measure_inline(const T& value) {
        BranchBuilder* branch = branches_.measure(value);
        if (branch == nullptr) return false;
        UnionBuilder::measure(*branch);
        return true;
    }
    CAIRN_INLINE void write_inline(const T& value, std::size_t row) { UnionBuilder::write(branches_.write(value), row); }
    CAIRN_NOINLINE bool measure_by_call(const T& value) { return measure_inline(value); }
    CAIRN_NOINLINE void write_by_call(const T& value, std::size_t row) { write_inline(value, row); }

    BranchWriters<T> branches_;
};

} // namespace cairn::detail
