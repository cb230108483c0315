#pragma once

#include <cairn/detail/columns/union.hpp>
#include <cairn/detail/reflect/columns/array_writer.hpp>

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

    CAIRN_INLINE BranchBuilder* measure(const T& value) { return value ? held_.measure(*value) : &null_; }
    CAIRN_INLINE BranchBuilder& write(const T& value) { return value ? held_.write(*value) : null_; }

    /// For a batched choice: its branches, by `case_of`.
    std::array<BranchBuilder*, 2> all() { return {&null_, &held_}; }
    CAIRN_INLINE static std::size_t case_of(const T& value) { return value.has_value() ? 1 : 0; }

private:
    NullBranch null_;
    HeldBranches held_;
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
        BranchBuilder* branch = nullptr;
        static_cast<void>((measure_if<Index, Alternative>(value, branch) || ...));
        return branch;
    }
    CAIRN_INLINE BranchBuilder& write(const Variant& value) {
        BranchBuilder* branch = nullptr;
        static_cast<void>((write_if<Index, Alternative>(value, branch) || ...));
        return *branch;
    }

    /// For a batched choice: its branches, by `case_of`.
    std::array<BranchBuilder*, sizeof...(Index)> all() {
        return {&this->AlternativeWriter<Index, Alternative>::branch...};
    }
    CAIRN_INLINE static std::size_t case_of(const Variant& value) { return value.index(); }

private:
    // These say whether that was the value's alternative, and if so set `branch`.

    template <std::size_t Wanted, class T>
    CAIRN_INLINE bool measure_if(const Variant& value, BranchBuilder*& branch) {
        if (value.index() != Wanted) return false;
        auto& own = AlternativeWriter<Wanted, T>::branch;
        if (own.measure(*std::get_if<Wanted>(&value))) branch = &own;
        return true;
    }
    template <std::size_t Wanted, class T>
    CAIRN_INLINE bool write_if(const Variant& value, BranchBuilder*& branch) {
        if (value.index() != Wanted) return false;
        auto& own = AlternativeWriter<Wanted, T>::branch;
        own.write(*std::get_if<Wanted>(&value));
        branch = &own;
        return true;
    }

    Encoding& encoding_;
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

    CAIRN_NOINLINE bool measure(const T& value) {
        BranchBuilder* branch = branches_.measure(value);
        if (branch == nullptr) return false;
        UnionBuilder::measure(*branch);
        return true;
    }
    CAIRN_NOINLINE void write(const T& value, std::size_t row) { UnionBuilder::write(branches_.write(value), row); }

private:
    BranchWriters<T> branches_;
};

/// Numbers need no measuring, so the first pass only notes which branch each value has.
template <class T>
    requires(has_batched_choice<T>())
class ColumnWriter<T, Packing::choice> : public UnionBuilder {
public:
    explicit ColumnWriter(const ColumnSite& site)
        : encoding_(site.encoder.encoding), branches_(site), cases_(site.encoder.out.scratch()) {}

    CAIRN_INLINE bool measure(const T& value) {
        if constexpr (shape_of<T> == Shape::variant) {
            if (value.valueless_by_exception()) return encoding_.fail_column(valueless_variant());
        }
        *cases_.extend(1) = static_cast<std::byte>(BranchWriters<T>::case_of(value));
        return true;
    }
    ColumnPlan plan(std::size_t count) {
        measure_all(cases_.bytes(), branches_.all());
        return UnionBuilder::plan(count);
    }
    std::byte* place(std::byte* to, std::size_t count) {
        std::byte* end = UnionBuilder::place(to, count);
        write_all(cases_.bytes(), branches_.all());
        return end;
    }
    CAIRN_INLINE void write(const T& value, std::size_t /*row*/) {
        if (!is_written_ahead_) write_one(value);
    }
    CAIRN_NOINLINE void write_ahead(Batch<const T> batch) {
        is_written_ahead_ = true;
        const std::size_t first_with_values = shape_of<T> == Shape::optional ? 1 : 0;
        for (std::size_t each = first_with_values; each < branches_.all().size(); ++each) {
            for_each_with_code(batch, Codes(cases_.data()), each,
                               [&](std::size_t index) CAIRN_INLINE_LAMBDA { branches_.write(batch[index]); });
        }
    }

private:
    CAIRN_NOINLINE void write_one(const T& value) { branches_.write(value); }

    Encoding& encoding_;
    BranchWriters<T> branches_;
    Buffer cases_;
    bool is_written_ahead_ = false;
};

} // namespace cairn::detail
