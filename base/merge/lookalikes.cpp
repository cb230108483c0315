#include "merge/stages.hpp"

#include <cairn/detail/reserved_ids.hpp>

#include "merge/conflicts.hpp"
#include "merge/identities.hpp"
#include "schema/identity.hpp"

#include <algorithm>
#include <unordered_map>

namespace cairn::edit {
namespace {

/// Hashes of what an object keeps when it is moved or renamed, and how many more of each a side has than the base.
class Traits {
public:
    /// A whole one is a list's data without its identity. Otherwise each single value is one too, which survives edits.
    enum class Detail : std::uint8_t { whole, values };

    Traits(const Piece& piece, Side side, Detail detail)
        : list_(std::hash<const void*>()(piece.records.base.branch.get())), detail_(detail) {
        if (!is_disputed(piece.records.base.cells())) add_records(piece.records[side], 1);
        add_records(piece.records.base, -1);
    }

    std::unordered_map<std::uint64_t, std::ptrdiff_t> counts;

private:
    void add_records(const Stretch& records, std::ptrdiff_t step) {
        const Cells cells = records.cells();
        if (cells.size() == 1 && !cells.id(0).empty() && !cells[0].is_container()) {
            // A value that stands alone is known under any id, but only within its own list.
            counts[stream::mix(list_, schema::identity_of(cells[0]))] += step;
            return;
        }
        if (cells.are_numbers()) return;
        const Key* key = records.branch->rules.key();
        if (cells.size() > 1) add_whole(cells, key, step);
        for (std::size_t at = 0; at < cells.size(); ++at) add_whole(Cells(cells[at]), key, step);
        if (detail_ == Detail::values) add_values(cells, step);
    }

    void add_whole(const Cells& fields, const Key* key, std::ptrdiff_t step) {
        std::uint64_t hash = 0;
        for (std::size_t at = 0; at < fields.size(); ++at) {
            const bool is_identity =
                schema::is_identity_id(fields.id(at)) || (key != nullptr && key->first_id() == fields.id(at));
            if (!is_identity) hash = stream::mix(hash, fields.part(at, 1).fingerprint());
        }
        if (hash != 0) counts[hash] += step;
    }

    void add_values(const Cells& cells, std::ptrdiff_t step) {
        for (std::size_t at = 0; at < cells.size(); ++at) {
            const Cells inner(cells[at]);
            if (!inner.are_numbers()) {
                add_values(inner, step);
            } else if (!detail::is_reserved(cells.id(at)) && (!cells[at].is_container() || !inner.empty())) {
                counts[stream::mix(stream::mix(1, cells.id(at)), schema::identity_of(cells[at]))] += step;
            }
        }
    }

    std::uint64_t list_;
    Detail detail_;
};

/// People rename things, but a field such as `id` stays as it is.
bool has_lasting_id(const Stretch& object) {
    return !is_disputed(object.cells()) &&
           std::ranges::any_of(own_identities(object), schema::is_identity_id, &Identity::field);
}

} // namespace

bool report_lookalikes(Piece& root, Side winner) {
    Versions<std::unordered_map<std::uint64_t, std::ptrdiff_t>> balance;
    for_each_piece(root, [&](const Piece& piece) {
        if (piece.role != Role::alike && piece.role != Role::conflict) return;
        for (const Side side : both_sides) {
            const bool has_fewer = piece.records[side].count < piece.records.base.count;
            // Where no conflict shows that an object is gone, any of its values is reason enough.
            const bool is_unseen =
                piece.role == Role::alike ? has_fewer || is_disputed(piece.records.base.cells()) : winner == Side::base;
            const bool is_new_value =
                !has_fewer && piece.records.base.count == 1 && !piece.records.base[0].cell().is_container();
            if (is_new_value) continue;
            // What both sides added alike accounts for an object that both moved or renamed.
            const bool is_arrival = piece.role == Role::alike && piece.records.base.count == 0;
            const bool goes_by_values = is_arrival || (is_unseen && !has_lasting_id(piece.records.base));
            const Traits traits(piece, side, goes_by_values ? Traits::Detail::values : Traits::Detail::whole);
            for (const auto& [trait, more] : traits.counts) {
                if (more < 0 || is_arrival) balance[side][trait] += more;
            }
        }
    });
    bool has_reported = false;
    for_each_piece(root, [&](Piece& piece) {
        auto& known = balance[piece.side];
        if (piece.role != Role::changed || known.empty()) return;
        const auto was_lost = [&](const auto& trait) {
            return trait.second > 0 && known.contains(trait.first) && known[trait.first] < 0;
        };
        if (std::ranges::none_of(Traits(piece, piece.side, Traits::Detail::values).counts, was_lost)) return;
        report(piece, ConflictKind::moved);
        has_reported = true;
    });
    return has_reported;
}

} // namespace cairn::edit
