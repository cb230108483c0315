#pragma once

#include <cairn/detail/reflect/codecs/pointers.hpp>

// Smart pointers straight to and from the branches of a union.
namespace cairn::detail {

/// A branch for each class that occurs behind a pointer to the base.
class CAIRN_API ClassWriters {
public:
    ClassWriters(const ColumnSite& site, const TypeKey& base);
    ~ClassWriters();

    /// `name` and `exact_type` are those of the object that `base` is a part of.
    BranchBuilder* measure(const void* base, std::string_view name, const std::type_info* exact_type);
    CAIRN_INLINE BranchBuilder& next() {
        return *branches_[static_cast<std::size_t>(choices_.data()[written_++])].writer;
    }

private:
    class AnyObjects;

    struct ClassBranch {
        Subclass subclass;
        std::shared_ptr<ObjectWriter> writer;
        /// The writer, where it goes record by record.
        AnyObjects* any_objects;
    };

    bool add_branch(const Subclass& subclass);

    ColumnSite site_;
    ClassTables classes_;
    StringTable names_;
    std::pmr::vector<ClassBranch> branches_;
    /// Each object's branch, so that the second pass needn't ask for names again.
    Buffer choices_;
    std::size_t written_ = 0;
};

template <class Base>
class ClassBranches : ClassWriters {
public:
    explicit ClassBranches(const ColumnSite& site) : ClassWriters(site, type_key<Base>()) {
        static_assert(sizeof(Pointee<Base>) != 0, "Pointee checks the type.");
    }

    CAIRN_INLINE BranchBuilder* measure(const Base& object) {
        return ClassWriters::measure(std::addressof(object), object.cairn_type(), dynamic_type(object));
    }
    CAIRN_INLINE BranchBuilder& write(const Base& /*object*/) { return next(); }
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
    bool measure(const Result<SharedObject>& object, bool is_owner);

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
    explicit BranchWriters(const ColumnSite& site)
        : encoder_(site.encoder), references_(site), are_null_(site.encoder.out.scratch()) {}

    BranchBuilder* measure(const Pointer& value) {
        const Result<SharedObject> object = Codec<Pointer>::object_of(encoder_, value);
        are_null_.push_back(object && object->pointer == nullptr);
        if (are_null_.back()) return &null_;
        return references_.measure(object, Codec<Pointer>::is_owner) ? &references_ : nullptr;
    }
    BranchBuilder& write(const Pointer& /*value*/) {
        const bool is_null = are_null_[written_];
        ++written_;
        if (is_null) return null_;
        return references_;
    }

private:
    Encoder& encoder_;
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
        if (reader == Branch::nulls) {
            value.reset();
            return Outcome::done;
        }
        Held<T>* object = Pointee<Held<T>>::object_to_fill(decoder, value, *location_);
        const Outcome outcome = object != nullptr ? held_.read(decoder, *object, reader, row) : Outcome::failed;
        if (outcome == Outcome::skipped) value.reset();
        return outcome;
    }

private:
    const Location* location_ = nullptr;
    BranchReaders<Held<T>> held_;
};

/// Only an adapter can make such an object, or it is read where it already is.
template <class T>
    requires(!Polymorphic<Held<T>> && !Makeable<Held<T>>)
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
        const Subclass subclass = name ? Pointee<Base>::classes(decoder.context()).of_stored_name(*name) : Subclass();
        if (!subclass || subclass.type->is_placeholder()) return Branch::by_cursor;
        ObjectReader* reader = subclass.type->bind_reader(decoder, column, location);
        if (reader == nullptr) return Branch::by_cursor;
        location_ = &location;
        classes_.push_back({subclass, reader});
        return Branch::first_reader + classes_.size() - 1;
    }
    Outcome read(Decoder& decoder, T& value, std::size_t reader, std::size_t row) {
        if (reader == Branch::nulls) {
            value.reset();
            return Outcome::done;
        }
        const BoundClass& bound = classes_[reader - Branch::first_reader];
        void* object = Pointee<Base>::object_to_fill(decoder, bound.subclass, value, *location_);
        const Outcome outcome = object != nullptr ? bound.reader->read(decoder, object, row) : Outcome::failed;
        if (outcome == Outcome::skipped) value.reset();
        return outcome;
    }

private:
    struct BoundClass {
        Subclass subclass;
        ObjectReader* reader;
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
