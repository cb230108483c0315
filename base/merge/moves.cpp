#include "merge/stages.hpp"

#include "core/text.hpp"
#include "merge/identities.hpp"

#include <algorithm>
#include <ranges>

namespace cairn::edit {
namespace {

/// Whether two objects have the same fields, and more than their identity in common if they have more.
bool may_be_one(const Stretch& a, const Stretch& b) {
    const auto fields_of = [](const Stretch& object) {
        const Cells fields = object.count == 1 ? Cells(object[0].cell()) : object.cells();
        std::map<std::string_view, Cell> values;
        for (std::size_t at = 0; at < fields.size(); ++at) values.emplace(fields.id(at), fields[at]);
        return values;
    };
    const auto first = fields_of(a);
    const auto second = fields_of(b);
    if (!std::ranges::equal(std::views::keys(first), std::views::keys(second))) return false;
    return first.size() == 1 ||
           std::ranges::count_if(first, [&](const auto& field) { return field.second == second.at(field.first); }) > 1;
}

class MoveIndex {
public:
    MoveIndex(Merger& merger, const Records& files) : merger_(merger), census_(files) {}

    void run(Piece& root, Side winner) {
        merge_equal_moves(root);
        add(root);
        // An object goes first, and then those that arrived inside it.
        std::map<const Piece*, std::size_t> depths;
        for (const Piece* departure : waiting_) {
            if (const IndexEntry* entry = find_own(*departure)) depths[departure] = entry->identity.depth;
        }
        std::ranges::stable_sort(waiting_, std::greater(), [&](const Piece* departure) { return depths[departure]; });
        while (!waiting_.empty()) {
            Piece& departure = *waiting_.back();
            waiting_.pop_back();
            follow(departure);
        }
        do {
            for_each_piece(root, [&](const Piece& piece) {
                if (piece.role != Role::conflict && piece.role != Role::alike) return;
                for (const Side side : both_sides) report_arrivals_from(piece, side);
            });
            report_repeats();
            // Each new conflict may hold objects that moved too.
        } while (report_departures_into_conflicts(root) || report_lookalikes(root, winner));
    }

private:
    struct IndexEntry {
        Identity identity;
        Piece* piece;
    };

    /// An object that both sides moved to one parent looks like two additions.
    void merge_equal_moves(Piece& root) {
        std::unordered_map<std::string, IndexEntry> additions;
        const auto for_each_own = [&](Role role, Side side, const auto& visit) {
            for_each_piece(root, [&](Piece& piece) {
                const bool is_lone =
                    piece.role == role && (piece.records.base.count == 0) != (piece.records.ours.count == 0);
                const std::vector<Identity> own =
                    is_lone ? own_identities(piece.records[side]) : std::vector<Identity>();
                if (!own.empty()) visit(own[0], piece);
            });
        };
        for_each_own(Role::conflict, Side::theirs, [&](const Identity& identity, Piece& piece) {
            if (piece.records.base.count == 0 && !piece.conflicts.empty())
                additions.emplace(identity.name, IndexEntry{identity, &piece});
        });
        if (additions.empty()) return;
        for_each_own(Role::alike, Side::base, [&](const Identity& identity, Piece& departure) {
            const auto found = additions.extract(identity.name);
            if (found.empty() || !census_.is_file_wide(identity, found.mapped().identity)) return;
            Records records = found.mapped().piece->records;
            records.base = departure.records.base;
            const std::vector<Identity> ours = own_identities(records.ours);
            if (ours.empty() || ours[0].name != identity.name || records.base[0].id() != records.ours[0].id()) return;
            *found.mapped().piece = merger_.merge(records);
            departure.role = Role::edited;
        });
    }

    void add(Piece& top) {
        for_each_piece(top, [&](Piece& piece) {
            const bool is_removal = !piece.conflicts.empty() && piece.conflicts[0].kind == ConflictKind::removed;
            if (is_removal) waiting_.push_back(&piece);
            if (piece.role != Role::changed) return;
            for (const Identity& identity : identities_beyond(piece.records[piece.side], piece.records.base))
                arrivals_[piece.side].insert_or_assign(identity.name, IndexEntry{identity, &piece});
        });
    }

    /// Null unless the side brought such an object to a place that isn't in conflict.
    IndexEntry* find(Side side, const Identity& identity) {
        const auto found = arrivals_[side].find(identity.name);
        return found != arrivals_[side].end() && found->second.piece->role != Role::conflict ? &found->second : nullptr;
    }

    IndexEntry* find_own(const Piece& departure) {
        const std::vector<Identity> own = own_identities(departure.records.base);
        return own.empty() ? nullptr : find(departure.side, own[0]);
    }

    void report_arrival(IndexEntry& entry, ConflictKind kind, std::string_view detail = {}) {
        Piece& arrival = narrow(entry);
        discarded_.push_back(std::exchange(arrival.parts, {}));
        report(arrival, kind, detail);
    }

    /// Where an object came inside another record, it opens that, until the object has a piece of its own.
    Piece& narrow(IndexEntry& entry) {
        while (entry.piece->role == Role::changed) {
            Piece& outer = *entry.piece;
            const std::vector<Identity> own = own_identities(outer.records[outer.side]);
            if (std::ranges::count(own, entry.identity.name, &Identity::name) != 0) break;
            const Side side = outer.side;
            const bool is_one = outer.records[side].count == 1;
            const Sequences inner = Sequences::by_identity(
                std::array{is_one ? Stretch(outer.records[side][0]) : outer.records[side]}, nullptr);
            const Elements& elements = inner.versions[0];
            if (elements.size() < (is_one ? 1 : 2)) break;
            outer.role = is_one ? Role::opened : Role::split;
            outer.parts.assign(
                elements.size(),
                {{elements.records(0, 0), elements.records(0, 0), elements.records(0, 0)}, Role::changed, side});
            for (std::size_t index = 0; index < elements.size(); ++index) {
                outer.parts[index].records[side] = elements.records(index);
                for_each_identity(elements.records(index), [&](const Identity& identity) {
                    const auto found = arrivals_[side].find(identity.name);
                    const bool is_inside = std::ranges::count(own, identity.name, &Identity::name) == 0;
                    if (is_inside && found != arrivals_[side].end() && found->second.piece == &outer)
                        found->second.piece = &outer.parts[index];
                });
            }
        }
        return *entry.piece;
    }

    /// For an object that a side seems to have removed, and that the other changed.
    void follow(Piece& departure) {
        const Side mover = departure.side;
        const Stretch& object = departure.records.base;
        const std::vector<Identity> own = own_identities(object);
        IndexEntry* entry = find_own(departure);
        if (entry == nullptr || !census_.is_file_wide(own[0], entry->identity)) return;
        const bool is_same_kind = own[0].place == entry->identity.place;
        Piece& arrival = narrow(*entry);
        if (arrival.role != Role::changed) return;
        Records records = departure.records;
        records[mover] = arrival.records[mover];
        if (own_identities(records[other_than(mover)]).size() != own.size() ||
            (!is_same_kind && !may_be_one(object, records[mover])))
            return;
        Piece merged = merger_.merge(records);
        // A piece that is taken whole would bring its old id along.
        if (merged.role == Role::conflict || (merged.role != Role::opened && object[0].id() != records[mover][0].id()))
            return;
        if (merged.role == Role::opened) merged.side = mover;
        for_each_identity(records[mover], [&](const Identity& identity) { arrivals_[mover].erase(identity.name); });
        arrival = std::move(merged);
        departure = {departure.records, Role::changed, mover};
        departure.was_followed = true;
        add(arrival);
    }

    /// An object that a side took out of a conflict, or that both took out, must not simply turn up elsewhere.
    void report_arrivals_from(const Piece& piece, Side side) {
        if (arrivals_[side].empty()) return;
        for (const Identity& identity : identities_beyond(piece.records.base, piece.records[side])) {
            IndexEntry* entry = find(side, identity);
            if (entry != nullptr && (piece.role == Role::alike || census_.is_file_wide(identity, entry->identity)))
                report_arrival(*entry, ConflictKind::moved);
        }
    }

    void report_repeats() {
        for (auto& [name, ours] : arrivals_.ours) {
            IndexEntry* theirs = find(Side::theirs, ours.identity);
            if (theirs == nullptr || !census_.is_file_wide(ours.identity, theirs->identity)) continue;
            const std::string detail = ": " + printable(ours.identity.field);
            if (ours.piece->role != Role::conflict) report_arrival(ours, ConflictKind::repeated, detail);
            report_arrival(*theirs, ConflictKind::repeated, detail);
        }
    }

    /// If a side's move into a conflict loses, the object has to stay where it was. Says whether there was one.
    bool report_departures_into_conflicts(Piece& root) {
        Versions<std::unordered_map<std::string, Identity>> at_stake;
        for_each_piece(root, [&](const Piece& piece) {
            if (piece.role != Role::conflict) return;
            for (const Side side : both_sides) {
                for (const Identity& identity : identities_beyond(piece.records[side], piece.records[other_than(side)]))
                    at_stake[side].emplace(identity.name, identity);
            }
        });
        bool has_reported = false;
        for_each_piece(root, [&](Piece& piece) {
            if (piece.role != Role::changed || at_stake[piece.side].empty()) return;
            const auto is_at_stake = [&](const Identity& identity) {
                const auto found = at_stake[piece.side].find(identity.name);
                return found != at_stake[piece.side].end() && census_.is_file_wide(identity, found->second);
            };
            // What a followed object held is settled at its new place.

            const Stretch& old = piece.records.base;
            const std::vector<Identity> gone =
                piece.was_followed ? own_identities(old) : identities_beyond(old, piece.records[piece.side]);
            if (std::ranges::none_of(gone, is_at_stake)) return;
            report(piece, ConflictKind::moved);
            has_reported = true;
        });
        return has_reported;
    }

    Merger& merger_;
    Census census_;
    /// For each side, by `Identity::name`.
    Versions<std::unordered_map<std::string, IndexEntry>> arrivals_;
    /// Conflicts that may turn out to be moves.
    std::vector<Piece*> waiting_;
    /// Parts that a conflict took the place of. The index may still point into them.
    std::vector<Pieces> discarded_;
};

} // namespace

void resolve_moves(Merger& merger, Piece& root, const Records& files, Side winner) {
    MoveIndex(merger, files).run(root, winner);
}

} // namespace cairn::edit
