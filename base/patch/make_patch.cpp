#include <cairn/patch.hpp>

#include <cairn/detail/reserved_ids.hpp>

#include "diff/subsequence.hpp"
#include "patch/patcher.hpp"
#include "patch/siblings.hpp"
#include "stream/columns/draft.hpp"

#include <deque>

namespace cairn {
namespace edit {
namespace {

using stream::Draft;

/// Whether a patch could name the record, and wouldn't take it for an instruction.
bool can_be_named(const Traced& record, const Siblings& siblings) {
    if (is_instruction(record.id) || (record.id.starts_with('$') && record.is_container())) return false;
    if (!record.id.empty() || record.type == Type::array || record.type == Type::string) return true;
    return siblings.key_label(record).has_value();
}

bool has_container(const Cells& cells) {
    if (cells.are_numbers()) return false;
    for (std::size_t position = 0; position < cells.size(); ++position) {
        if (cells[position].is_container()) return true;
    }
    return false;
}

/// The two versions of a list or an array, with their records matched.
struct Comparison {
    std::vector<Traced> before;
    std::vector<Traced> after;
    Siblings siblings;
    /// Those that stay, in order.
    Pairs kept{};
    bool is_derived = false;
};

class PatchWriter {
public:
    explicit PatchWriter(const Limits& limits) : opener_(limits) {}

    /// `key` is the field by which the record is matched, if it is.
    Draft changes(const Traced& before, const Traced& after, const Cursor& rules, const Key* key = nullptr) {
        const std::optional<Comparison> comparison = compare(before, after, rules);
        if (!comparison) return replacement(before, after, key);
        Draft patch = start_list(after, key);
        if (const std::optional<Cell> version = after.field(detail::version_id))
            patch.add(Draft(detail::version_id, *version));
        if (const std::optional<Key>& own = comparison->siblings.key())
            patch.add(text_record(detail::key_id, own->text()));

        Pair next{0, 0};
        for (const Pair& pair : comparison->kept) {
            add_gap(patch, *comparison, next, pair);
            const Traced& old = comparison->before[pair.first];
            const Traced& now = comparison->after[pair.second];
            const Key* by_key = comparison->siblings.key_label(now) ? &*comparison->siblings.key() : nullptr;
            if (old.cell() != now.cell()) patch.add(changes(old, now, now.rules_below(rules), by_key));
            next = {pair.first + 1, pair.second + 1};
        }
        add_gap(patch, *comparison, next, {comparison->before.size(), comparison->after.size()});
        return patch;
    }

    static Draft replacement(const Traced& before, const Traced& after, const Key* key = nullptr) {
        const bool is_plain_array =
            after.type == Type::array && !has_container(Cells(after.cell())) && !has_container(Cells(before.cell()));
        if (!after.is_container() || is_plain_array) return {after.id, after.cell()};
        Draft patch = start_list(after, key);
        patch.add(Draft(detail::replace_id, after.cell()));
        return patch;
    }

    [[nodiscard]] const Status& status() const { return opener_.status(); }

private:
    /// Nothing if only a replacement can turn one into the other.
    std::optional<Comparison> compare(const Traced& before, const Traced& after, const Cursor& rules) {
        if (!after.is_container() || before.type != after.type || Cells(after.cell()).are_numbers())
            return std::nullopt;
        for (const std::string_view id : {detail::type_id, detail::version_id}) {
            if (before.field(id) != after.field(id)) return std::nullopt;
        }
        std::vector<Traced> old = opener_.children_of(before);
        std::vector<Traced> now = opener_.children_of(after);
        std::optional<Key> key = key_of_records(old, rules);
        if (!key) key = key_of_records(now, rules);
        if (key && key->first_id().starts_with('$')) return std::nullopt;
        Siblings old_labels(old, key, Siblings::KeyUse::for_all);
        const Siblings new_labels(now, key, Siblings::KeyUse::for_all);
        if (!are_named(old, old_labels) || !are_named(now, new_labels)) return std::nullopt;

        Comparison comparison{std::move(old), std::move(now), std::move(old_labels)};
        Pairs pairs;
        for (std::size_t position = 0; position < comparison.before.size(); ++position) {
            const Traced& record = comparison.before[position];
            for (const std::size_t other : new_labels.find(comparison.siblings.label(record))) {
                if (can_become(record, comparison.after[other], comparison.siblings))
                    pairs.push_back({position, other});
            }
        }
        comparison.kept = longest_rising(pairs);
        const bool is_derived = before.field(detail::base_id) || after.field(detail::base_id);
        const bool is_all_new = comparison.kept.empty() && !comparison.before.empty() && !key;
        if (is_all_new || (is_derived && !changes_only_values(comparison)) || !can_append_the_rest(comparison))
            return std::nullopt;
        comparison.is_derived = is_derived;
        return comparison;
    }

    static bool are_named(const std::vector<Traced>& records, const Siblings& siblings) {
        return siblings.label_count() == records.size() &&
               std::ranges::all_of(records, [&](const Traced& record) { return can_be_named(record, siblings); });
    }

    /// Whether a patch can turn one record into the other, which has the same label. If not, it removes and appends it.
    static bool can_become(const Traced& old, const Traced& now, const Siblings& siblings) {
        if (old.id != now.id) return false;
        if (!siblings.key_label(old) && !siblings.key_label(now))
            return !old.id.empty() || (old.type == now.type && (old.is_container() || old.cell() == now.cell()));
        const Key& key = *siblings.key();
        return key.ids().size() == 1 ? key.in(old.cell()) == key.in(now.cell()) : old.cell() == now.cell();
    }

    /// A patch is applied to a derived list after that has its base's records, which aren't known here. Only changing
    /// or adding plain values has the same effect with them as without.
    static bool changes_only_values(const Comparison& comparison) {
        const auto is_value_or_same = [&](const Pair& pair) {
            const Traced& old = comparison.before[pair.first];
            const Traced& now = comparison.after[pair.second];
            return (!old.is_container() && !now.is_container()) || old.cell() == now.cell();
        };
        const auto is_in_place = [](const Pair& pair) { return pair.first == pair.second; };
        const auto is_plain_value = [](const Traced& record) {
            return !record.is_container() && !record.id.empty() && !record.id.starts_with('$');
        };
        return !comparison.siblings.key() && comparison.kept.size() == comparison.before.size() &&
               std::ranges::all_of(comparison.kept, is_in_place) &&
               std::ranges::all_of(comparison.kept, is_value_or_same) &&
               std::ranges::all_of(std::span(comparison.after).subspan(comparison.kept.size()), is_plain_value);
    }

    /// Ids in a new record that look like instructions would be carried out, unless it is a derived list.
    static bool can_append_the_rest(const Comparison& comparison) {
        std::vector<bool> is_kept(comparison.after.size());
        for (const Pair& pair : comparison.kept) is_kept[pair.second] = true;
        for (std::size_t position = 0; position < is_kept.size(); ++position) {
            const Traced& record = comparison.after[position];
            if (!is_kept[position] && !record.field(detail::base_id) && holds_instruction(record)) return false;
        }
        return true;
    }

    static Draft start_list(const Traced& record, const Key* key) {
        Draft list(record.id, Type::list);
        if (key != nullptr) list.add(Cells(record.cell()).part(*Cells(record.cell()).position_of(key->first_id()), 1));
        return list;
    }

    /// Removes and appends the records from `begin` up to `end`, which is the next pair that stays.
    void add_gap(Draft& patch, const Comparison& comparison, Pair begin, Pair end) {
        for (std::size_t position = begin.first; position < end.first; ++position)
            patch.add(text_record(detail::remove_id, comparison.siblings.label(comparison.before[position])));
        if (begin.second == end.second) return;
        const Cells added = Stretch::of(comparison.after[begin.second].item)
                                .children->cells.part(begin.second, end.second - begin.second);
        // In a derived list the value may override an inherited one, so it doesn't go into `$append`.
        if (comparison.is_derived) {
            patch.add(added);
            return;
        }
        Draft appended(detail::append_id, Type::list);
        if (end.first < comparison.before.size())
            appended.add(text_record(detail::before_id, comparison.siblings.label(comparison.before[end.first])));
        appended.add(added);
        patch.add(std::move(appended));
    }

    Draft text_record(std::string_view id, std::string text) {
        return {id, Cell({Type::string, bytes_of(texts_.emplace_back(std::move(text)))})};
    }

    Opener opener_;
    /// What the drafts borrow.
    std::deque<std::string> texts_;
};

} // namespace
} // namespace edit

Result<Block> make_patch(View before, View after, const Rules& rules, const Limits& limits) {
    if (before == after) return Block();
    for (const View version : {before, after}) {
        if (const Status walkable = edit::check_walkable(version, limits); !walkable) return walkable.error();
    }
    const edit::Source old_file{{}, Block(before)};
    const edit::Source new_file{{}, Block(after)};
    const edit::Traced old_root(old_file);
    const edit::Traced new_root(new_file);
    const edit::RuleSet rule_set(rules);
    edit::PatchWriter writer(limits);
    const auto to_block = [&](const stream::Draft& draft) {
        return draft.to_stream(limits).transform(stream::block_of);
    };

    Result<Block> patch = to_block(writer.changes(old_root, new_root, rule_set.root(after, limits)));
    if (!writer.status()) return writer.status().error();
    if (!patch) return patch;
    edit::Source patch_file{{}, std::move(*patch)};
    if (!edit::has_shared_pointers(edit::Traced(patch_file))) return std::move(patch_file.block);
    return to_block(edit::PatchWriter::replacement(old_root, new_root));
}

} // namespace cairn
