#include "stream/columns/layout.hpp"

namespace cairn::detail {

const Layout* find_layout(ColumnKind kind) {
    switch (kind) {
    case ColumnKind::strings:
    case ColumnKind::blobs: return &sized_layout();
    case ColumnKind::lists: return &lists_layout();
    case ColumnKind::nulls: return &nulls_layout();
    case ColumnKind::arrays: return &arrays_layout();
    case ColumnKind::dictionary: return &dictionary_layout();
    case ColumnKind::union_of_shapes: return &union_layout();
    case ColumnKind::records: return &records_layout();
    default: return scalar_width(static_cast<Type>(kind)) != 0 ? &fixed_layout() : nullptr;
    }
}

std::string_view kind_name(ColumnKind kind) {
    switch (kind) {
    case ColumnKind::dictionary: return "dictionary";
    case ColumnKind::union_of_shapes: return "union";
    case ColumnKind::records: return "records";
    default: return type_name(static_cast<Type>(kind));
    }
}

std::optional<Type> common_type(const Column& column) {
    std::optional<Type> common;
    const bool are_same = for_each_part(Piece::of(column), [&](const Piece& part) {
        if (!common) common = part.type();
        return common == part.type();
    });
    return are_same ? common : std::nullopt;
}

} // namespace cairn::detail
