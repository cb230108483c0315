#include "diff/equality.hpp"

#include "schema/identity.hpp"

namespace cairn::edit {

using stream::Cells;

bool Equality::operator()(const Cells& a, const Cells& b) const {
    if (!is_json || a.size() != b.size()) return a == b;
    for (std::size_t at = a.common_length(b); at < a.size(); at += 1 + a.part(at + 1).common_length(b.part(at + 1))) {
        const bool is_same = a[at].is_container()
                                 ? a[at].type() == b[at].type() && (*this)(Cells(a[at]), Cells(b[at]))
                                 : !b[at].is_container() && schema::identity_of(a[at]) == schema::identity_of(b[at]);
        if (!is_same || a.id(at) != b.id(at)) return false;
    }
    return true;
}

std::uint64_t Equality::fingerprint(const Cells& records) const {
    if (!is_json) return records.fingerprint();
    std::uint64_t hash = 0;
    for (std::size_t at = 0; at < records.size(); ++at)
        hash = stream::mix(stream::mix(hash, records.id(at)), schema::identity_of(records[at]));
    return hash;
}

} // namespace cairn::edit
