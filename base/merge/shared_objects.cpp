#include "merge/shared_objects.hpp"

#include <cairn/detail/access.hpp>
#include <cairn/detail/reserved_ids.hpp>

#include "merge/doubt.hpp"
#include "schema/identity.hpp"
#include "stream/references.hpp"

namespace cairn::edit {
namespace {

/// The objects in a root's `$shared`. None if it has no such record.
Stretch table_of(const RecordRef& root) {
    const Stretch records(root);
    const std::optional<std::size_t> position = records.cells().position_of(detail::shared_id);
    return position ? Stretch(records[*position]) : records.part(0, 0);
}

std::optional<std::uint32_t> pointer_in(const Cell& cell) {
    const std::optional<Cell> index = cell.find(detail::reference_id);
    if (!index || index->type() != Type::u_int32 || Cells(cell).size() != 1) return std::nullopt;
    return detail::load_count(index->value().bytes.data());
}

/// Whether a list inside it has a `$shared` of its own, to which the pointers in that list refer.
bool holds_a_document(View stream) {
    bool is_found = false;
    for_each_container(RecordRef(Source::borrow(stream)), [&](const RecordRef& item) {
        is_found = is_found || item.cell().find(detail::shared_id);
        return !is_found && item.cell().children_may_hold(detail::shared_id);
    });
    return is_found;
}

std::span<std::byte> refill(detail::Buffer& buffer, View original) {
    buffer.truncate(0);
    buffer.append(original.bytes());
    return {buffer.data(), buffer.size()};
}

/// The version that an object is taken from, of those that have it.
Side first_holder(const Versions<bool>& has) {
    if (has.ours) return Side::ours;
    return has.theirs ? Side::theirs : Side::base;
}

} // namespace

bool SharedObjects::can_merge(const Versions<View>& streams) {
    bool has_objects = false;
    for (const Side side : all_versions) {
        const stream::Value root{Type::list, streams[side].bytes()};
        const Cells records{Cell(root)};
        const std::optional<std::size_t> position = records.position_of(detail::shared_id);
        if (position && (*position + 1 != records.size() || records[*position].type() != Type::array)) return false;
        const std::size_t count = position ? Cells(records[*position]).size() : 0;
        if (count != 0 && !stream::has_references(root)) return false;
        if (!stream::for_each_reference(root, [&](std::uint32_t index) { return index < count; })) return false;
        has_objects = has_objects || count != 0;
        if (count != 0 && holds_a_document(streams[side])) return false;
    }
    return has_objects;
}

bool SharedObjects::are_renumbered(const Versions<RecordRef>& roots) {
    return std::ranges::any_of(both_sides, [&](Side side) {
        const Sequences tables(std::array{table_of(roots.base), table_of(roots[side])});
        const Alignment alignment(tables.versions[0], tables.versions[1]);
        for (Position position = 0; position < alignment.forward.size(); ++position) {
            if (alignment.forward[position] != position) return true;
        }
        return !alignment.added.empty();
    });
}

SharedObjects::SharedObjects(const Versions<View>& streams, const Versions<Cursor>& rules) {
    for (const Side side : all_versions) {
        // Objects are compared with all their pointers alike, as the numbers say nothing yet.
        Version& version = versions_[side];
        stream::renumber_references(refill(version.stream, streams[side]), [](std::uint32_t /*index*/) { return 0U; });
        version.objects.emplace(
            table_of(RecordRef(Source::borrow(detail::Access::view(version.stream.bytes()), {}, rules[side]))),
            RepeatedIds());
        label_objects(version, streams[side], rules[side]);
        if (side != Side::base)
            version.from_base.emplace(*versions_.base.objects, *version.objects, LoneLabel::may_have_changed);
        number_objects(side);
    }
    for (const Side side : all_versions) {
        Version& version = versions_[side];
        stream::renumber_references(refill(version.stream, streams[side]),
                                    [&](std::uint32_t index) { return version.numbers[index]; });
    }
}

std::uint64_t SharedObjects::label_of(Name name) {
    return labels_.try_emplace(std::move(name), Labels::numbered(labels_.size())).first->second;
}

void SharedObjects::label_objects(Version& version, View original, const Cursor& rules) {
    const RecordRef root(Source::borrow(original, {}, rules));
    const Stretch table = table_of(root);
    std::vector<std::uint64_t> labels(table.count, Labels::none);
    std::vector<std::optional<std::string>> identities(table.count);
    version.pointer_addresses.resize(table.count);
    for (std::size_t index = 0; index < table.count; ++index) identities[index] = identity_of(table[index]);
    for_each_container(root, [&](const RecordRef& item) {
        const std::optional<std::uint32_t> index = pointer_in(item.cell());
        if (!index) return item.cell().children_may_hold(detail::reference_id);
        if (const Key* key = item.declared_key()) identities[*index] = identity_by(*key, table[*index].cell());
        version.pointer_addresses[*index].insert(Address::of(item));
        return false;
    });
    std::map<std::string, std::size_t> bearers;
    for (std::size_t index = 0; index < table.count; ++index) {
        if (!identities[index]) continue;
        const Cell type_name = table[index].cell().find(detail::type_id).value_or(Cell());
        identities[index] = schema::identity_of(type_name) + *identities[index];
        ++bearers[*identities[index]];
    }
    for (std::size_t index = 0; index < table.count; ++index) {
        version.has_identity.push_back(identities[index] && bearers[*identities[index]] == 1);
        std::vector<Address> pointers;
        std::ranges::copy_if(version.pointer_addresses[index], std::back_inserter(pointers), &Address::is_stable);
        if (version.has_identity.back()) {
            labels[index] = label_of(*identities[index]);
        } else if (!pointers.empty()) {
            labels[index] = label_of(std::move(pointers));
        }
    }
    version.objects->labels = Labels(std::move(labels));
}

void SharedObjects::number_objects(Side side) {
    Version& version = versions_[side];
    const Labels& labels = version.objects->labels;
    for (Position position = 0; position < version.objects->size(); ++position) {
        Position number = side == Side::base ? unmatched : version.from_base->backward[position];
        if (number == unmatched && side == Side::theirs && labels.is_unique(position)) {
            const Version& ours = versions_.ours;
            const Position twin = ours.objects->labels.find(labels[position]);
            if (twin != unmatched && ours.from_base->is_added(twin)) number = ours.numbers[twin];
        }
        if (number == unmatched) {
            number = static_cast<Position>(positions_.size());
            positions_.push_back({unmatched, unmatched, unmatched});
        }
        positions_[number][side] = position;
        version.numbers.push_back(number);
    }
}

Versions<View> SharedObjects::streams() const {
    return versions_.map([](const Version& version) { return detail::Access::view(version.stream.bytes()); });
}

Stretch SharedObjects::without_table(const RecordRef& root) {
    const Stretch records(root);
    return records.part(0, records.cells().position_of(detail::shared_id).value_or(records.count));
}

void SharedObjects::merge(Merger& merger, const Versions<RecordRef>& roots, Node& root) {
    const Versions<Stretch> tables = roots.map(table_of);
    const auto comments = tables.map([](const Stretch& objects) {
        const RecordRef& table = objects.branch->parent;
        return table.parent() != nullptr ? table.notes().comments : std::vector<Comment>();
    });
    Node table =
        container(detail::shared_id, Type::array, merge_comments(comments.base, comments.ours, comments.theirs));
    final_numbers_.assign(positions_.size(), unmatched);
    Position next = 0;
    for (const Side side : {Side::ours, Side::theirs, Side::base}) {
        for (const Position number : versions_[side].numbers) {
            const Versions<Position>& positions = positions_[number];
            const Versions<bool> has = positions.map([](Position position) { return position != unmatched; });
            if (side != first_holder(has)) continue;
            Versions<Stretch> object = tables;
            for (const Side version : all_versions)
                object[version] =
                    has[version] ? tables[version].part(positions[version], 1) : tables[version].part(0, 0);
            if (!merge_object(merger, object, number, table)) continue;
            final_numbers_[number] = next;
            ++next;
        }
    }
    if (next != 0) root.children.push_back(std::move(table));
}

bool SharedObjects::is_in_doubt(const Versions<Stretch>& object, Position number) const {
    const auto pointers_of = [&](Side side) -> const auto& {
        return versions_[side].pointer_addresses[positions_[number][side]];
    };
    return std::ranges::any_of(both_sides, [&](Side side) {
        const Side other = other_than(side);
        const bool is_edited =
            object[other].cells() != object.base.cells() && object.ours.cells() != object.theirs.cells();
        if (!is_edited && std::ranges::includes(pointers_of(Side::base), pointers_of(other))) return false;
        const Alignment& alignment = *versions_[side].from_base;
        const bool lost_its_identity =
            versions_.base.has_identity[number] && alignment.has_changed[number] &&
            alignment.before.labels[number] != alignment.after.labels[alignment.forward[number]];
        return lost_its_identity || !is_beyond_doubt(alignment, number);
    });
}

bool SharedObjects::merge_object(Merger& merger, const Versions<Stretch>& object, Position number, Node& table) const {
    const auto has = object.map([](const Stretch& one) { return one.count != 0; });
    const Side holder = first_holder(has);
    if (has.base && has.ours && has.theirs) {
        if (is_in_doubt(object, number)) {
            merger.conflict("both sides changed it or its pointers, and it is unclear which object is which", object,
                            table);
        } else {
            merger.merge(object, table);
        }
    } else if (has.base) {
        const bool is_changed = object[holder].cells() != object.base.cells();
        if (!is_changed && !needed_.contains(number)) return false;
        if (holder != Side::base)
            merger.report(clash(holder, is_changed ? "changed it" : "pointed to it", "removed it"), object);
        // Whoever wins, the object keeps its place, so that the numbers of the later ones hold.
        const auto add = [&](Side side) {
            if (has[side]) {
                append(table.children, object[side]);
            } else {
                table.children.push_back(*Node::of(nullptr));
            }
        };
        if (merger.options.winner == Side::neither && holder != Side::base) {
            add_conflict(table, [&] { add(Side::ours); }, [&] { add(Side::theirs); });
        } else {
            add(holder);
        }
    } else if (has.ours && has.theirs && object.ours.cells() != object.theirs.cells()) {
        merger.conflict("both sides added it, with different values", object, table);
        if (merger.options.winner == Side::base) append(table.children, object.ours);
    } else if (has.ours && has.theirs) {
        merger.fold(object, table);
    } else {
        merger.take(object[holder], table);
    }
    return true;
}

bool SharedObjects::finish(std::span<std::byte> stream) {
    bool is_whole = true;
    stream::renumber_references(stream, [&](std::uint32_t number) {
        // Only a list that the merge itself made into a pointer can have another number.
        if (number >= final_numbers_.size()) return number;
        if (final_numbers_[number] == unmatched) {
            needed_.insert(number);
            is_whole = false;
        }
        return final_numbers_[number];
    });
    return is_whole;
}

} // namespace cairn::edit
