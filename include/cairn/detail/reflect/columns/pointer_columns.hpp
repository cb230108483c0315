#pragma once

#include <cairn/detail/reflect/codecs/pointers.hpp>

// Smart pointers straight to and from the branches of a union.
namespace cairn::detail {

/// A branch that is written record by record, and so may hold any shapes.
template <class Base>
class AnyObjectWriter final : public ObjectWriter<Base>, RaggedColumn {
public:
    explicit AnyObjectWriter(const ColumnSite& site) : RaggedColumn(site) {}

    bool measure(const Base& object) override {
        Pointee<Base>::write(side(), {}, object);
        return is_sound();
    }

    ColumnPlan plan(std::size_t count) override {
        ColumnPlan packed = RaggedColumn::plan(count);
        packed.needs_repacking = true;
        return packed;
    }
    [[nodiscard]] ColumnKind kind() const override { return RaggedColumn::kind(); }
    std::byte* place(std::byte* to, std::size_t count) override { return RaggedColumn::place(to, count); }
};

/// False, with the column's error, if a list at this site would be too deep.
CAIRN_API bool can_nest(const ColumnSite& site);

/// A branch for each class that occurs behind a base pointer.
template <class Base>
class ClassBranches {
public:
    explicit ClassBranches(const ColumnSite& site)
        : site_(site), names_(scratch()), writers_(scratch()), choices_(scratch()) {}

    BranchBuilder* measure(const Base& object) {
        const std::string_view name = object.cairn_type();
        const std::size_t choice = (std::min)(names_.add(name), last_choice);
        if (choice == writers_.size() && !add_writer(name)) return nullptr;
        *choices_.extend(1) = static_cast<std::byte>(choice);
        return writers_[choice]->measure(object) ? writers_[choice].get() : nullptr;
    }
    CAIRN_INLINE BranchBuilder& write(const Base& /*object*/) {
        return *writers_[static_cast<std::size_t>(choices_.data()[written_++])];
    }

private:
    /// All further classes share this writer, which leaves a code for null.
    static constexpr std::size_t last_choice = most_codes - 2;
    /// Each path through a tree of objects has its own writers, so deeper objects go record by record.
    static constexpr std::size_t most_base_pointers = 3;

    [[nodiscard]] std::pmr::memory_resource* scratch() const { return site_.encoder.out.scratch(); }

    CAIRN_NOINLINE bool add_writer(std::string_view name) {
        const auto type = Pointee<Base>::class_to_write(site_.encoder, name);
        if (!type) return site_.encoder.encoding.fail_column(type.error());
        if (!can_nest(site_)) return false;
        std::shared_ptr<ObjectWriter<Base>> writer;
        const bool may_have_own_writer = writers_.size() < last_choice && site_.base_pointers < most_base_pointers;
        if ((*type)->make_writer != nullptr && may_have_own_writer) {
            const ColumnSite inner{site_.encoder, site_.depth, site_.most_rows, site_.base_pointers + 1};
            writer = (*type)->make_writer(inner, (*type)->name);
        }
        if (!writer) writer = std::allocate_shared<AnyObjectWriter<Base>>(writers_.get_allocator(), site_);
        writers_.push_back(std::move(writer));
        return true;
    }

    ColumnSite site_;
    StringTable names_;
    std::pmr::vector<std::shared_ptr<ObjectWriter<Base>>> writers_;
    /// Each object's writer, so that the second pass needn't ask for names again.
    Buffer choices_;
    std::size_t written_ = 0;
};

template <class T>
class BranchWriters<T, Shape::unique_pointer> : public NullableBranches<T, BranchWriters<Held<T>>> {
public:
    static_assert(sizeof(Pointee<Held<T>>) != 0, "Pointee checks the type.");
    using NullableBranches<T, BranchWriters<Held<T>>>::NullableBranches;
};

template <class T>
    requires Polymorphic<Held<T>>
class BranchWriters<T, Shape::unique_pointer> : public NullableBranches<T, ClassBranches<Held<T>>> {
public:
    using NullableBranches<T, ClassBranches<Held<T>>>::NullableBranches;
};

/// The branch of the shared pointers that aren't null.
class CAIRN_API ReferenceBranch final : public BranchBuilder {
public:
    explicit ReferenceBranch(const ColumnSite& site);

    /// False once `Encoding::fail_column` was called.
    bool measure(const SharedObject& object, bool is_owner);

    ColumnPlan plan(std::size_t count) override;
    [[nodiscard]] ColumnKind kind() const override;
    std::byte* place(std::byte* to, std::size_t count) override;

private:
    Encoder& encoder_;
    /// Objects are numbered in the order in which they are met, which is that of the first pass.
    std::pmr::vector<std::uint64_t> numbers_;
};

template <class Pointer>
class BranchWriters<Pointer, Shape::shared_pointer> {
public:
    explicit BranchWriters(const ColumnSite& site) : references_(site), are_null_(site.encoder.out.scratch()) {}

    BranchBuilder* measure(const Pointer& value) {
        const SharedObject object = Codec<Pointer>::object_of(value);
        are_null_.push_back(object.pointer == nullptr);
        if (object.pointer == nullptr) return &null_;
        return references_.measure(object, Codec<Pointer>::is_owner) ? &references_ : nullptr;
    }
    BranchBuilder& write(const Pointer& /*value*/) {
        const bool is_null = are_null_[written_];
        ++written_;
        if (is_null) return null_;
        return references_;
    }

private:
    NullBranch null_;
    ReferenceBranch references_;
    /// Another thread may let a `weak_ptr` expire between the passes.
    std::pmr::vector<bool> are_null_;
    std::size_t written_ = 0;
};

template <class T>
class BranchReaders<T, Shape::unique_pointer> {
public:
    static_assert(sizeof(Pointee<Held<T>>) != 0, "Pointee checks the type.");

    std::size_t bind(Decoder& decoder, const Column& column, const Location& location) {
        refuse_nested_null<Held<T>>();
        location_ = &location;
        return column.kind == ColumnKind::nulls ? Branch::nulls : held_.bind(decoder, column, location);
    }
    Outcome read(Decoder& decoder, T& value, std::size_t reader, std::size_t row) {
        value.reset();
        if (reader == Branch::nulls) return Outcome::done;
        if (!decoder.reserve_memory(*location_, 1, sizeof(Held<T>))) return Outcome::failed;
        auto object = std::make_unique<Held<T>>();
        const Outcome outcome = held_.read(decoder, *object, reader, row);
        if (outcome != Outcome::skipped) value = std::move(object);
        return outcome;
    }

private:
    const Location* location_ = nullptr;
    BranchReaders<Held<T>> held_;
};

/// Only an adapter can make such an object, or it is read where it already is.
template <class T>
    requires(!Polymorphic<Held<T>> && !std::is_default_constructible_v<Held<T>>)
class BranchReaders<T, Shape::unique_pointer> : public NoBranchReaders {};

template <class T>
    requires Polymorphic<Held<T>>
class BranchReaders<T, Shape::unique_pointer> {
public:
    using Base = Held<T>;

    std::size_t bind(Decoder& decoder, const Column& column, const Location& location) {
        if (column.kind == ColumnKind::nulls) return Branch::nulls;
        // In a tree of objects, each would otherwise have a reader of its own.
        if (column.count < fewest_coded_elements) return Branch::by_cursor;
        const std::optional<std::string_view> name = common_type_name(column);
        const auto* type = name ? Pointee<Base>::class_to_read(decoder, *name) : nullptr;
        if (type == nullptr || type->bind_reader == nullptr) return Branch::by_cursor;
        ObjectReader<Base>* reader = type->bind_reader(decoder, column, location);
        if (reader == nullptr) return Branch::by_cursor;
        location_ = &location;
        classes_.push_back({type, reader});
        return Branch::first_reader + classes_.size() - 1;
    }
    Outcome read(Decoder& decoder, T& value, std::size_t reader, std::size_t row) {
        value.reset();
        if (reader == Branch::nulls) return Outcome::done;
        const BoundClass& bound = classes_[reader - Branch::first_reader];
        std::unique_ptr<Base> object;
        Outcome outcome = Pointee<Base>::make(decoder, *bound.type, object, *location_);
        if (outcome == Outcome::done) outcome = bound.reader->read(decoder, *object, row);
        if (outcome != Outcome::skipped) value = std::move(object);
        return outcome;
    }

private:
    struct BoundClass {
        const typename Pointee<Base>::Class* type;
        ObjectReader<Base>* reader;
    };

    const Location* location_ = nullptr;
    std::vector<BoundClass> classes_;
};

/// The indices in a column of references. False as a bool for any other column.
CAIRN_API FixedColumn<std::uint32_t> reference_indices(const Column& column);

template <class Pointer>
class BranchReaders<Pointer, Shape::shared_pointer> {
public:
    std::size_t bind(Decoder& /*decoder*/, const Column& column, const Location& location) {
        if (column.kind == ColumnKind::nulls) return Branch::nulls;
        if (indices_) return Branch::by_cursor;
        location_ = &location;
        indices_ = reference_indices(column);
        return indices_ ? Branch::first_reader : Branch::by_cursor;
    }
    Outcome read(Decoder& decoder, Pointer& value, std::size_t reader, std::size_t row) {
        if (reader != Branch::nulls) return Codec<Pointer>::read_index(decoder, indices_.at(row), value, *location_);
        value.reset();
        return Outcome::done;
    }

private:
    const Location* location_ = nullptr;
    FixedColumn<std::uint32_t> indices_;
};

} // namespace cairn::detail
