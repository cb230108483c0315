#include "stream/kind.hpp"

namespace cairn::stream {
namespace {

bool have_same_ids(Bytes a, Bytes b) {
    while (!a.empty() && !b.empty()) {
        // Ids are short, so one loop beats measuring both and then comparing them.
        std::size_t size = 0;
        while (a[size] == b[size] && a[size] != std::byte{0}) ++size;
        if (a[size] != b[size]) return false;
        a = {detail::entry_at(a.data(), size).end(), a.data() + a.size()};
        b = {detail::entry_at(b.data(), size).end(), b.data() + b.size()};
    }
    return a.empty() && b.empty();
}

bool can_be_packed(Type type, Bytes fields) {
    return type == Type::list ? !fields.empty() : scalar_width(type) != 0 || is_sized(type) || type == Type::array;
}

} // namespace

bool KindChooser::add(Type type, Bytes fields) {
    if (!kind_) {
        kind_ = can_be_packed(type, fields) ? type : mixed_kind;
        first_fields_ = fields;
    } else if (type != *kind_ || (type == Type::list && !have_same_ids(first_fields_, fields))) {
        kind_ = mixed_kind;
    }
    return kind_ != mixed_kind;
}

Type kind_for_rows(Bytes rows) {
    KindChooser chooser;
    while (!rows.empty()) {
        const Entry row = take_entry(rows);
        if (!chooser.add(row.type, row.type == Type::list ? row.bytes.subspan(1) : Bytes())) break;
    }
    return chooser.kind();
}

} // namespace cairn::stream
