#pragma once

#include <cairn/detail/reflect/columns/union_readers.hpp>
#include <cairn/detail/reflect/columns/union_writers.hpp>

// The column of one class behind a base pointer, as a `Registry` hands it out. Each `object` is a whole object of that
// class.
namespace cairn::detail {

/// The branch of one class. It needs no second pass, as `place` writes all its objects in one go.
class ObjectWriter : public BranchBuilder {
public:
    virtual ~ObjectWriter() = default;

    /// False once `Encoding::fail_column` was called. The object must last until `place`.
    virtual bool measure(const void* object) = 0;
};

template <class Derived>
class DerivedWriter final : public ObjectWriter {
public:
    DerivedWriter(const ColumnSite& site, std::string_view name)
        : branch_(site, name), objects_(site.encoder.out.scratch()) {}

    bool measure(const void* object) override {
        objects_.push_back(static_cast<const Derived*>(object));
        return branch_.measure(*objects_.back());
    }

    ColumnPlan plan(std::size_t count) override { return branch_.plan(count); }
    [[nodiscard]] ColumnKind kind() const override { return branch_.kind(); }
    std::byte* place(std::byte* to, std::size_t count) override {
        std::byte* end = branch_.place(to, count);
        for (std::size_t row = 0; row < count; ++row) {
            if (row + prefetch_distance < count) CAIRN_PREFETCH(objects_[row + prefetch_distance]);
            branch_.write(*objects_[row]);
        }
        return end;
    }

private:
    TaggedBranch<Derived> branch_;
    std::pmr::vector<const Derived*> objects_;
};

/// Null for a class whose objects differ in shape.
template <class Derived>
std::shared_ptr<ObjectWriter> make_object_writer(const ColumnSite& site, std::string_view name) {
    if constexpr (has_one_tagged_shape<Derived>()) {
        const std::pmr::polymorphic_allocator<> scratch(site.encoder.out.scratch());
        return std::allocate_shared<DerivedWriter<Derived>>(scratch, site, name);
    } else {
        return nullptr;
    }
}

class ObjectReader {
public:
    virtual Outcome read(Decoder& decoder, void* object, std::size_t row) = 0;

protected:
    ~ObjectReader() = default;
};

template <class Derived>
class DerivedReader final : public ObjectReader {
public:
    Outcome read(Decoder& decoder, void* object, std::size_t row) override {
        return column.read(decoder, *static_cast<Derived*>(object), row);
    }

    ColumnReader<Derived> column;
};

/// The decoder owns the reader. Null if it can't take the column.
template <class Derived>
ObjectReader* bind_object_reader(Decoder& decoder, const Column& lists, const Location& location) {
    auto& reader = decoder.column_state.add<DerivedReader<Derived>>();
    return bind_tagged<Derived>(decoder, reader.column, lists, location) ? &reader : nullptr;
}

} // namespace cairn::detail
