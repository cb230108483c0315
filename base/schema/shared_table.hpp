#pragma once

#include "schema/model.hpp"

namespace cairn::schema {

/// The index in a `$ref`, or a bare one. Nothing for any other value.
std::optional<std::uint32_t> index_in_pointer(const Value& pointer);

/// The objects in a document's `$shared`, which are unpacked when the first is asked for.
class SharedTable {
public:
    struct Object {
        std::size_t index;
        Type type;
        std::vector<std::byte> bytes;
        /// What the first pointer to it took it for.
        const StoredType* read_as = nullptr;

        [[nodiscard]] Value value() const { return {type, bytes}; }
    };

    SharedTable(View document, const Limits& limits) : document_(document), limits_(limits) {}

    /// What a reference or a bare index leads to. The object lasts as long as the table.
    Result<Object*> find(const Value& pointer);

private:
    Status unpack();

    View document_;
    Limits limits_;
    std::optional<Status> unpacked_;
    std::vector<Object> objects_;
};

} // namespace cairn::schema
