#pragma once

#include <cairn/detail/reflect/union_readers.hpp>
#include <cairn/detail/reflect/union_writers.hpp>

// The column of one class behind a base pointer, as a `Registry` hands it out.
namespace cairn::detail {

template <class Base>
class ObjectWriter {
public:
    virtual ~ObjectWriter() = default;

    /// As in `BranchWriters`.
    virtual BranchBuilder* measure(const Base& object) = 0;
    virtual BranchBuilder& write(const Base& object) = 0;
};

template <class Base, class Derived>
class DerivedWriter final : public ObjectWriter<Base> {
public:
    DerivedWriter(const ColumnSite& site, std::string_view name) : branch_(site, name) {}

    BranchBuilder* measure(const Base& object) override {
        return branch_.measure(static_cast<const Derived&>(object)) ? &branch_ : nullptr;
    }
    BranchBuilder& write(const Base& object) override {
        branch_.write(static_cast<const Derived&>(object));
        return branch_;
    }

private:
    TaggedBranch<Derived> branch_;
};

/// Null for a class whose objects differ in shape.
template <class Base, class Derived>
std::shared_ptr<ObjectWriter<Base>> make_object_writer(const ColumnSite& site, std::string_view name) {
    if constexpr (has_one_tagged_shape<Derived>()) {
        const std::pmr::polymorphic_allocator<> scratch(site.encoder.out.scratch());
        return std::allocate_shared<DerivedWriter<Base, Derived>>(scratch, site, name);
    } else {
        return nullptr;
    }
}

template <class Base>
class ObjectReader {
public:
    virtual Outcome read(Decoder& decoder, Base& object, std::size_t row) = 0;

protected:
    ~ObjectReader() = default;
};

template <class Base, class Derived>
class DerivedReader final : public ObjectReader<Base> {
public:
    Outcome read(Decoder& decoder, Base& object, std::size_t row) override {
        return column.read(decoder, static_cast<Derived&>(object), row);
    }

    ColumnReader<Derived> column;
};

/// The decoder owns the reader. Null if it can't take the column.
template <class Base, class Derived>
ObjectReader<Base>* bind_object_reader(Decoder& decoder, const Column& lists, const Location& location) {
    auto& reader = decoder.column_state.add<DerivedReader<Base, Derived>>();
    return bind_tagged<Derived>(decoder, reader.column, lists, location) ? &reader : nullptr;
}

} // namespace cairn::detail
