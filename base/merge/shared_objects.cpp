#include "merge/shared_objects.hpp"

#include <cairn/detail/access.hpp>
#include <cairn/detail/reserved_ids.hpp>

#include "diff/hunks.hpp"
#include "merge/identities.hpp"
#include "schema/identity.hpp"
#include "stream/references.hpp"

#include <algorithm>
#include <numeric>

namespace cairn::edit {
namespace {

/// The `$shared` among a list's records, or an empty stretch at their end.
Stretch table_in(const Stretch& records) {
    const std::optional<std::size_t> position = records.cells().position_of(detail::shared_id);
    return records.part(position.value_or(records.count), position ? 1 : 0);
}

Stretch objects_in(const Stretch& records) {
    const Stretch table = table_in(records);
    return table.count != 0 ? Stretch(table[0]) : table;
}

void for_each_pointer(const Cells& records, detail::FunctionRef<void(std::uint32_t)> visit) {
    if (records.are_numbers()) return;
    for (std::size_t at = 0; at < records.size(); ++at) {
        if (const std::optional<std::uint32_t> number = pointer_in(records[at])) {
            visit(*number);
        } else if (records[at].is_container()) {
            for_each_pointer(Cells(records[at]), visit);
        }
    }
}

/// What one version's objects can be known by. All is by position.
struct Objects {
    /// `blank` is the stream with all pointers alike, as their numbers say nothing yet.
    Objects(const Stretch& records, View blank, Equality equality)
        : table(objects_in(records)), names(table.count), first_paths(table.count) {
        const Stretch plain = objects_in(Stretch(RecordRef(Source::borrow(blank))));
        for (std::size_t index = 0; index < table.count; ++index) {
            data.push_back(equality.fingerprint(plain.part(index, 1).cells()));
            ++data_counts[data.back()];
            const std::vector<Identity> own = own_identities(table.part(index, 1));
            if (!own.empty()) name(index, own[0].name);
        }
        find_pointers(records.part(0, records.count - table_in(records).count), {0, true});
        for (std::size_t index = 0; index < table.count; ++index) {
            const Path start =
                names[index].empty() ? first_paths[index].value_or(Path()) : Path{stream::mix(1, names[index]), true};
            find_pointers(Stretch(table[index]), start);
        }
        for (Position index = 0; index < table.count; ++index) {
            if (!names[index].empty() && !by_name.emplace(names[index], index).second)
                by_name[names[index]] = unmatched;
        }
        for (std::string& own : names) {
            if (!own.empty() && by_name[own] == unmatched) own.clear();
        }
    }

    /// A hash of the ids, the identities and the positions that lead to a record.
    struct Path {
        std::uint64_t hash = 0;
        /// Whether it has no position.
        bool is_stable = false;
    };

    void name(std::size_t index, const std::string& identity) {
        names[index] = schema::identity_of(table[index].cell().find(detail::type_id).value_or(Cell())) + identity;
    }

    void find_pointers(const Stretch& records, Path above) {
        if (records.cells().are_numbers()) return;
        for (std::size_t at = 0; at < records.count; ++at) {
            const RecordRef record = records[at];
            if (!record.cell().is_container()) continue;
            const std::vector<Identity> own =
                record.id().empty() ? own_identities(records.part(at, 1)) : std::vector<Identity>();
            const std::string_view step = own.empty() ? record.id() : own[0].name;
            const Path path{step.empty() ? stream::mix(above.hash, at) : stream::mix(above.hash, step),
                            above.is_stable && !step.empty()};
            const std::optional<std::uint32_t> index = pointer_in(record.cell());
            if (!index) {
                find_pointers(Stretch(record), path);
                continue;
            }
            const Key* key = record.declared_key();
            if (const std::optional<Cell> value = key != nullptr ? key->in(table[*index].cell()) : std::nullopt)
                name(*index, schema::identity_of(*value) + key->text());
            if (!first_paths[*index]) first_paths[*index] = path;
            if (path.is_stable && !by_path.emplace(path.hash, *index).second) by_path[path.hash] = unmatched;
        }
    }

    Stretch table;
    /// Empty for an object without a unique identity.
    std::vector<std::string> names;
    std::vector<std::uint64_t> data;
    std::vector<std::optional<Path>> first_paths;
    std::map<std::uint64_t, std::size_t> data_counts;
    /// What is ambiguous leads to `unmatched`.
    std::map<std::string, Position> by_name;
    std::map<std::uint64_t, Position> by_path;
};

template <class Map, class Wanted>
typename Map::mapped_type found_in(const Map& map, const Wanted& wanted, typename Map::mapped_type otherwise) {
    const auto found = map.find(wanted);
    return found != map.end() ? found->second : otherwise;
}

/// For each of a side's objects, the base's that it is: by its identity, or else by the pointers to it, or else by its
/// exact data. It is `unmatched` where these contradict.
std::vector<Position> match_objects(const Objects& base, const Objects& own) {
    std::vector<std::set<Position>> origins(own.table.count);
    std::vector<std::set<Position>> successors(base.table.count);
    for (const auto& [path, index] : own.by_path) {
        const Position origin = found_in(base.by_path, path, unmatched);
        if (index == unmatched || origin == unmatched) continue;
        origins[index].insert(origin);
        successors[origin].insert(index);
    }
    std::vector<Position> matches(own.table.count, unmatched);
    std::vector<bool> is_taken(base.table.count);
    for (Position index = 0; index < own.table.count; ++index) {
        if (!own.names[index].empty()) {
            matches[index] = found_in(base.by_name, own.names[index], unmatched);
        } else if (origins[index].size() == 1) {
            const Position origin = *origins[index].begin();
            const bool is_elsewhere =
                own.data[index] != base.data[origin] &&
                found_in(own.data_counts, base.data[origin], 0) >= base.data_counts.at(base.data[origin]);
            if (successors[origin].size() == 1 && base.names[origin].empty() && !is_elsewhere) matches[index] = origin;
        }
        if (matches[index] != unmatched) is_taken[matches[index]] = true;
    }
    std::map<std::uint64_t, std::array<std::vector<Position>, 2>> rest;
    for (Position origin = 0; origin < base.table.count; ++origin) {
        if (!is_taken[origin]) rest[base.data[origin]][0].push_back(origin);
    }
    for (Position index = 0; index < own.table.count; ++index) {
        if (matches[index] == unmatched) rest[own.data[index]][1].push_back(index);
    }
    for (const auto& [data, equal] : rest) {
        for (std::size_t turn = 0; equal[0].size() == equal[1].size() && turn < equal[0].size(); ++turn)
            matches[equal[1][turn]] = equal[0][turn];
    }
    return matches;
}

} // namespace

std::optional<std::uint32_t> pointer_in(const Cell& cell) {
    const std::optional<Cell> index = cell.find(detail::reference_id);
    if (!index || index->type() != Type::u_int32 || Cells(cell).size() != 1) return std::nullopt;
    return detail::load_count(index->value().bytes.data());
}

bool has_renumbered_indices(const Records& children, const Merger& merger) {
    if (children.base.branch->parent.type() != Type::list) return false;
    if (std::ranges::all_of(children.all(), [](const Stretch& records) { return table_in(records).count == 0; }))
        return false;
    const auto objects =
        children.map([](const Stretch& records) { return Elements(objects_in(records), RepeatedIds()); });
    return std::ranges::any_of(both_sides, [&](Side side) {
        return !std::ranges::all_of(find_hunks(objects.base, objects[side], merger.are_same, merger.limits),
                                    &Hunk::is_in_place);
    });
}

bool SharedObjects::can_merge(const Versions<View>& streams) {
    bool has_objects = false;
    for (const View version : streams.all()) {
        const RecordRef root(Source::borrow(version));
        const Stretch records(root);
        const Stretch table = table_in(records);
        if (table.count != 0 && (table.first + 1 != records.count || table[0].type() != Type::array)) return false;
        const std::size_t count = objects_in(records).count;
        bool is_sound = count == 0 || stream::has_references(root.cell().value());
        // A list with a `$shared` of its own has pointers into that.
        const auto look_inside = [&](const RecordRef& item) {
            is_sound = is_sound && !item.cell().find(detail::shared_id);
            return is_sound && item.cell().children_may_hold(detail::shared_id);
        };
        if (count != 0) for_each_container(root, look_inside);
        if (!is_sound ||
            !stream::for_each_reference(root.cell().value(), [&](std::uint32_t index) { return index < count; }))
            return false;
        has_objects = has_objects || count != 0;
    }
    return has_objects;
}

SharedObjects::SharedObjects(const Versions<View>& streams, const Versions<Cursor>& rules, Equality equality) {
    const auto copy_with_numbers = [&](Side side, const std::function<std::uint32_t(std::uint32_t)>& number_of) {
        streams_[side].truncate(0);
        streams_[side].append(streams[side].bytes());
        stream::renumber_references({streams_[side].data(), streams_[side].size()}, number_of);
    };
    const auto objects_of = [&](Side side) {
        copy_with_numbers(side, [](std::uint32_t /*index*/) { return 0U; });
        return Objects(Stretch(RecordRef(Source::borrow(streams[side], {}, rules[side]))), stream(side), equality);
    };
    const Versions<Objects> all{objects_of(Side::base), objects_of(Side::ours), objects_of(Side::theirs)};
    // Both sides added one object if it has the same identity, or the same place and data.
    std::map<std::pair<std::string, std::uint64_t>, Position> additions;
    for (const Side side : all_versions) {
        const Objects& own = all[side];
        std::vector<Position> numbers =
            side == Side::base ? std::vector(own.table.count, unmatched) : match_objects(all.base, own);
        for (Position index = 0; index < own.table.count; ++index) {
            const auto fresh = static_cast<Position>(positions_.size());
            const std::uint64_t place =
                own.names[index].empty()
                    ? stream::mix(own.first_paths[index].value_or(Objects::Path{index}).hash, own.data[index])
                    : 0;
            Position& number = numbers[index];
            if (number == unmatched && side != Side::base)
                number = additions.try_emplace({own.names[index], place}, fresh).first->second;
            if (number >= fresh || positions_[number][side] != unmatched) {
                number = fresh;
                positions_.push_back({unmatched, unmatched, unmatched});
                identified_.push_back(!own.names[index].empty());
            }
            positions_[number][side] = index;
        }
        copy_with_numbers(side, [&](std::uint32_t index) { return numbers[index]; });
    }
    order_.resize(positions_.size());
    std::iota(order_.begin(), order_.end(), 0);
    std::ranges::sort(order_, {}, [&](Position number) {
        return std::tuple(positions_[number].ours, positions_[number].theirs, number);
    });
}

View SharedObjects::stream(Side side) const { return detail::Access::view(streams_[side].bytes()); }

Piece SharedObjects::merge(Merger& merger, const Records& files) {
    Piece records{files.map([](const Stretch& all) { return all.part(0, all.count - table_in(all).count); }),
                  Role::split};
    merger.merge_children(records.records, records);
    Piece table{files.map(table_in), Role::opened, first_holder(files.map(table_in))};
    const Records objects = files.map(objects_in);
    for (const Position number : order_) {
        Records object;
        for (const Side side : all_versions) {
            const Position position = positions_[number][side];
            object[side] = position != unmatched ? objects[side].part(position, 1) : objects[side].part(0, 0);
        }
        table.parts.push_back(merger.merge(object));
    }
    return {files, Role::split, Side::ours, {std::move(records), std::move(table)}};
}

void SharedObjects::keep_needed(Piece& root, Side winner) {
    Pieces& table = root.parts[1].parts;
    std::vector<Piece*> pieces(order_.size());
    for (std::size_t index = 0; index < order_.size(); ++index) pieces[order_[index]] = &table[index];
    std::vector<const Piece*> unsearched;
    const auto is_dropped = [](const Piece& object) {
        return object.role != Role::conflict && object.records[object.side].count == 0;
    };
    const auto keep = [&](std::uint32_t number) {
        if (number >= pieces.size() || !is_dropped(*pieces[number])) return;
        Piece& object = *pieces[number];
        if (object.role == Role::alike && winner != Side::base) return;
        object.side = other_than(object.side);
        report(object, ConflictKind::dangling);
        unsearched.push_back(&object);
    };
    for_each_piece(std::as_const(root), [&](const Piece& piece) {
        if (piece.parts.empty() && piece.role != Role::kept) unsearched.push_back(&piece);
    });
    while (!unsearched.empty()) {
        const Piece& piece = *unsearched.back();
        unsearched.pop_back();
        for (const Side side : all_versions) {
            const bool is_shown =
                piece.role == Role::conflict ? side != Side::base || winner == Side::base : side == piece.side;
            if (is_shown) for_each_pointer(piece.records[side].cells(), keep);
        }
    }
    final_numbers_.assign(order_.size(), unmatched);
    Position next = 0;
    for (const Position number : order_) {
        Piece& object = *pieces[number];
        if (is_dropped(object)) continue;
        final_numbers_[number] = next++;
        for (const Side side : both_sides) {
            const Stretch& other = object.records[other_than(side)];
            if (object.role == Role::conflict && object.records[side].count == 0)
                object.records[side] = other.count != 0 ? other : object.records.base;
        }
    }
    root.parts[1].role = next != 0 ? Role::opened : Role::split;
}

void SharedObjects::renumber(std::span<std::byte> stream) const {
    // Only a list that the merge itself made into a pointer can have another number.
    stream::renumber_references(
        stream, [&](std::uint32_t number) { return number < final_numbers_.size() ? final_numbers_[number] : number; });
}

} // namespace cairn::edit
