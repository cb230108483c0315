#include "merge/merger.hpp"

#include <cairn/detail/reserved_ids.hpp>

#include "merge/identities.hpp"
#include "merge/shared_objects.hpp"
#include "stream/stand_ins.hpp"

#include <algorithm>
#include <set>

namespace cairn::edit {
namespace {

/// A shortcut for small structs: true if two cells differ only in values that are no identities.
bool is_plain_edit(const Cell& before, const Cell& after) {
    constexpr std::size_t most_fields = 32;
    if (before.type() != after.type() || !before.is_container()) return !before.is_container() && !after.is_container();
    const Cells old(before);
    const Cells now(after);
    if (old.are_numbers() && now.are_numbers()) return true;
    if (old.size() != now.size() || old.size() > most_fields) return false;
    for (std::size_t at = 0; at < old.size(); ++at) {
        const std::string_view id = old.id(at);
        if (id.empty() || id != now.id(at) || old.position_of(id) != at) return false;
        if (old[at] != now[at] && (schema::is_identity_id(id) || !is_plain_edit(old[at], now[at]))) return false;
    }
    return true;
}

/// The fingerprints of the grids that take their width from the list.
std::multiset<std::uint64_t> grids_in(const RecordRef& list) {
    std::multiset<std::uint64_t> grids;
    for_each_container(list, [&](const RecordRef& item) {
        const RecordRef* holder = item.width_holder();
        if (holder != nullptr && holder->path() == list.path()) grids.insert(item.cell().fingerprint());
        return holder == nullptr;
    });
    return grids;
}

} // namespace

void add_piece(Pieces& into, Piece piece) {
    const auto follows = [&](Side side) {
        const Stretch& last = into.back().records[side];
        return last.branch == piece.records[side].branch && last.first + last.count == piece.records[side].first;
    };
    const bool is_plain = piece.role == Role::kept || piece.role == Role::edited;
    if (is_plain && !into.empty() && into.back().role == piece.role && into.back().side == piece.side &&
        std::ranges::all_of(all_versions, follows)) {
        for (const Side side : all_versions) into.back().records[side].count += piece.records[side].count;
    } else {
        into.push_back(std::move(piece));
    }
}

bool has_conflict(const Piece& piece) {
    return !piece.conflicts.empty() || std::ranges::any_of(piece.parts, has_conflict);
}

std::optional<std::string> differing_tag(const Versions<RecordRef>& lists) {
    const auto& [base, ours, theirs] = lists;
    if (base.cell().find(detail::disputed_id)) return "how they settled an earlier conflict";
    const std::string_view tag = ours.rules().tag();
    if (ours.cell().find(tag) != theirs.cell().find(tag)) return std::string(tag);
    for (const Cell& side : {ours.cell(), theirs.cell()}) {
        const Cells records = side.type() == Type::list ? Cells(side) : Cells();
        for (std::size_t position = 0; position < records.size(); ++position) {
            const std::string_view id = records.id(position);
            if (detail::is_version(id) && ours.cell().find(id) != theirs.cell().find(id)) return std::string(id);
        }
    }
    return base.parent() != nullptr ? differing_identity(lists) : std::nullopt;
}

Piece Merger::take_whole(const Records& records) const {
    const auto [base, ours, theirs] = records.map([](const Stretch& some) { return some.cells(); });
    if (theirs == base) return {records, ours == base ? Role::kept : Role::changed};
    if (ours == base) return {records, Role::changed, Side::theirs};
    if (are_same(theirs, base)) return {records, Role::changed};
    if (are_same(ours, base)) return {records, Role::changed, Side::theirs};
    return {records, are_same(ours, theirs) ? Role::alike : Role::conflict};
}

Piece Merger::merge(const Records& records) {
    Piece piece = take_whole(records);
    const bool is_conflict = piece.role == Role::conflict;
    const auto [fewest, most] = std::minmax({records.base.count, records.ours.count, records.theirs.count});
    if (piece.role == Role::kept) return piece;
    if (fewest == 0) {
        if (is_conflict) report(piece);
        return piece;
    }
    if (most > 1) {
        piece.role = Role::split;
        merge_elements(Sequences::of_groups(records.all()), piece);
        return piece;
    }
    // What only one side changed is gone into as well, to learn which objects came and went, and for its comments.
    const Versions<RecordRef> one = records.map([](const Stretch& some) { return some[0]; });
    const bool has_comments = one.base.notes().has_any_within() || one[other_than(piece.side)].notes().has_any_within();
    const bool can_open = one.base.cell().is_container() && one.base.id() != detail::member_id &&
                          one.ours.type() == one.base.type() && one.theirs.type() == one.base.type();
    const std::optional<std::string> tag = can_open ? differing_tag(one) : std::nullopt;
    if (!is_conflict && !tag && !(has_comments && can_open) && is_plain_edit(one.base.cell(), one[piece.side].cell())) {
        piece.role = Role::edited;
    } else if (can_open && !tag) {
        piece.role = Role::opened;
        merge_children(one.map([](const RecordRef& record) { return Stretch(record); }), piece);
    } else if (is_conflict) {
        report(piece, tag ? ConflictKind::replaced : ConflictKind::changed, tag.value_or(""));
    }
    return piece;
}

void Merger::merge_children(const Records& children, Piece& piece) {
    const Versions<RecordRef> parents = children.map([](const Stretch& some) { return some.branch->parent; });
    if (has_renumbered_indices(children, *this)) {
        take_children(children, piece, ConflictKind::changed);
        return;
    }
    const auto open = open_lists_.emplace(&children.ours.branch->parent, has_stale_grid(parents)).first;
    merge_sequence(children, piece);
    if (open->second) report_whole(piece, ConflictKind::resized);
    open_lists_.erase(open);
}

/// Whether one side changed a width in the list, and the other changed or added a grid of the old one.
bool Merger::has_stale_grid(const Versions<RecordRef>& lists) const {
    return std::ranges::any_of(widths_, [&](const GridWidth& width) {
        const auto sizes = lists.map([&](const RecordRef& list) { return width.in(list.cell()); });
        if (sizes.ours == sizes.theirs) return false;
        return !std::ranges::includes(grids_in(lists.base),
                                      grids_in(sizes.ours == sizes.base ? lists.ours : lists.theirs));
    });
}

void Merger::take_children(const Records& children, Piece& piece, ConflictKind kind) const {
    piece.parts = {take_whole(children)};
    if (piece.parts[0].role == Role::conflict) report_whole(piece, kind);
}

bool Merger::points_to_identities(const Records& children) const {
    if (identified_objects_.empty()) return false;
    return std::ranges::all_of(children.all(), [&](const Stretch& pointers) {
        for (std::size_t at = 0; at < pointers.count; ++at) {
            const std::optional<std::uint32_t> number = pointer_in(pointers[at].cell());
            if (!number || !pointers[at].id().empty() || !identified_objects_[*number]) return false;
        }
        return true;
    });
}

void Merger::merge_sequence(const Records& children, Piece& piece) {
    const RecordRef& own = children.ours.branch->parent;
    const Cursor& rules = children.ours.branch->rules;
    if (rules.grid() != nullptr) {
        const auto [base, ours, theirs] =
            children.map([](const Stretch& some) { return Rows::of_grid(some.branch->parent); });
        if (base && ours && theirs && base->has_size_of(*ours) && base->has_size_of(*theirs)) {
            piece.parts = merge_grid(*this, {*base, *ours, *theirs});
            return;
        }
        // The conflict has to cover the width and the height too.
        take_children(children, piece, ConflictKind::resized);
        const auto holder = open_lists_.find(own.width_holder());
        if (holder != open_lists_.end() && !piece.conflicts.empty()) holder->second = true;
        return;
    }
    const bool is_unique = rules.type() != nullptr && rules.type()->has_unique_keys && rules.key() == nullptr;

    if (is_unique && rules.is(schema::Kind::sequence)) {
        const Sequences members = Sequences::of_set(children.all());
        if (std::ranges::none_of(members.versions, &Labels::has_repeats, &Elements::labels)) {
            piece.parts = *merge_keyed(*this, pointers_to(members.versions), members.repeated, true);
            return;
        }
    }
    std::optional<Key> entry_key;
    if (points_to_identities(children)) {
        entry_key = Key::of_id(detail::reference_id);
    } else if (is_unique && own.type() == Type::array) {
        entry_key = Key::of_id(stream::entry_key_id);
    }
    const Sequences sequences = Sequences::by_identity(children.all(), entry_key ? &*entry_key : rules.key());
    merge_elements(sequences, piece);
    if (!seeks_remedies || sequences.versions[0].key) return;
    const auto could_be_settled = [](const Piece& part) {
        return part.role == Role::conflict && !part.conflicts.empty();
    };
    if (std::ranges::none_of(piece.parts, could_be_settled)) return;
    const Rules remedy = find_remedy(*this, children);
    for (Piece& part : piece.parts) {
        if (could_be_settled(part)) part.conflicts[0].remedy = remedy;
    }
}

void Merger::merge_elements(const Sequences& sequences, Piece& piece) {
    const std::vector<Elements>& versions = sequences.versions;
    const Records all = pointers_to(versions).map([](const Elements* some) { return some->records(0, some->size()); });
    if (sequences.repeated.is_irregular()) {
        take_children(all, piece, ConflictKind::changed);
        return;
    }
    const bool has_repeats = std::ranges::any_of(versions, &Labels::has_repeats, &Elements::labels);
    if (has_repeats || std::ranges::all_of(versions, &Labels::empty, &Elements::labels)) {
        piece.parts = merge_diff3(*this, pointers_to(versions));
        return;
    }
    std::vector<Elements> joined;
    if (!std::ranges::all_of(versions, &Elements::are_all_labelled))
        std::ranges::transform(versions, std::back_inserter(joined), &Elements::with_runs);
    if (std::optional<Pieces> parts =
            merge_keyed(*this, pointers_to(joined.empty() ? versions : joined), sequences.repeated, false)) {
        piece.parts = std::move(*parts);
    } else {
        report_whole(piece, ConflictKind::reordered);
    }
}

void Merger::merge_run(const Versions<const Elements*>& elements, const Versions<std::size_t>& first, std::size_t count,
                       Pieces& into) {
    const auto part = [&](std::size_t offset, std::size_t size) {
        return records_at(elements, first.map([&](std::size_t start) { return start + offset; }), {size, size, size});
    };
    Versions<std::size_t> next_change{};
    for (std::size_t done = 0; done < count;) {
        for (const Side side : both_sides) {
            if (next_change[side] <= done)
                next_change[side] = done + elements.base->common_length(first.base + done, *elements[side],
                                                                        first[side] + done, count - done);
        }
        const std::size_t end = std::min(next_change.ours, next_change.theirs);
        if (end != done) add_piece(into, {part(done, end - done)});
        if (end != count) add_piece(into, merge(part(end, 1)));
        done = end + 1;
    }
}

} // namespace cairn::edit
