#include <cairn/patch.hpp>

#include "diff/subsequence.hpp"
#include "document/node_writer.hpp"
#include "patch/conditions.hpp"
#include "patch/grid_patch.hpp"
#include "patch/instructions.hpp"
#include "patch/patcher.hpp"
#include "stream/text_origin.hpp"

namespace cairn {
namespace edit {
namespace {

/// Whether a patch could name the record, and wouldn't take it for an instruction.
bool can_be_named(const Node& record, const Siblings& siblings) {
    if (is_instruction(record.id) || (record.id.starts_with('$') && record.is_container())) return false;
    if (!record.id.empty() || record.type() == Type::array || record.type() == Type::string) return true;
    return siblings.key_label(record).has_value();
}

/// Ids in a new record that look like instructions would be carried out or refused, unless it is a derived list.
bool can_be_appended(const Node& record) {
    const std::optional<Cell> base = field_of(record, detail::base_id);
    return ((base && base->type() != Type::null) || !holds_instruction(record)) &&
           !field_of(record, detail::if_exists_id) && !has_flag(record, detail::remove_id) &&
           check_instruction_ids(record, Strictness::slips_only);
}

/// How new records are written.
enum class Spelling : std::uint8_t {
    in_list,  ///< In a list `$append`.
    in_array, ///< In an array `$append`.
    flagged,  ///< Each with the bool `$append`.
};

/// The two versions of a list or an array, with their records matched.
struct Comparison {
    std::vector<Node> before;
    std::vector<Node> after;
    Siblings siblings;
    /// Those that stay, in order.
    Pairs kept{};
    Spelling spelling = Spelling::in_list;
};

class PatchWriter {
public:
    /// With `for_json`, the patch has only such lists and arrays as JSON can hold.
    PatchWriter(Composition& composition, bool for_json) : composition_(composition), for_json_(for_json) {}

    /// `key` is the field by which the record is matched, if it is.
    Node changes(const Node& before, const Node& after, const Cursor& rules, const Key* key = nullptr) {
        if (std::optional<Node> cells = grid_patch(before, after)) return std::move(*cells);
        const std::optional<Comparison> comparison = compare(before, after, rules);
        if (!comparison) return appending(before, after, rules).value_or(replacement(before, after, key));
        Node patch = start_list(after, key);
        for (const std::string& id : version_ids(after))
            patch.children.push_back(after.children[*position_of(Peeks(after), {id})]);
        if (const std::optional<Key>& own = comparison->siblings.key(); own)
            patch.children.push_back(record_of(detail::key_id, own->text()));

        Pair next{0, 0};
        for (const Pair& pair : comparison->kept) {
            add_gap(patch, *comparison, next, pair);
            const Node& old = comparison->before[pair.first];
            const Node& now = comparison->after[pair.second];
            const Key* by_key = comparison->siblings.key_label(now) ? &*comparison->siblings.key() : nullptr;
            if (stored_cell(old) != stored_cell(now))
                patch.children.push_back(changes(old, now, rules_below(rules, now), by_key));
            next = {pair.first + 1, pair.second + 1};
        }
        add_gap(patch, *comparison, next, {comparison->before.size(), comparison->after.size()});
        if (for_json_) join_removals(patch);
        if (for_json_ && after.type() == Type::array) gather_elements(patch);
        return patch;
    }

    /// An array of anything but numbers could be taken for one that starts what another patch has started too.
    static Node replacement(const Node& before, const Node& after, const Key* key = nullptr) {
        const bool are_numbers = after.type() == Type::array && !after.children.empty() &&
                                 Cells(stored_cell(after)).are_numbers() && before.type() == Type::array;
        return !after.is_container() || are_numbers ? after : whole_replacement(after, key);
    }

    static Node whole_replacement(const Node& after, const Key* key = nullptr) {
        Node patch = start_list(after, key);
        patch.children.push_back(with_id(detail::replace_id, after));
        return patch;
    }

private:
    /// Nothing if only a replacement can turn one into the other.
    std::optional<Comparison> compare(const Node& before, const Node& after, const Cursor& rules) {
        if (!after.is_container() || before.type() != after.type() || Cells(stored_cell(after)).are_numbers())
            return std::nullopt;
        if (field_of(before, rules.tag()) != field_of(after, rules.tag())) return std::nullopt;
        std::set<std::string> versions = version_ids(before);
        versions.merge(version_ids(after));
        for (const std::string& id : versions) {
            if (field_of(before, id) != field_of(after, id)) return std::nullopt;
        }
        std::vector<Node> old = composition_.children_of(before);
        std::vector<Node> now = composition_.children_of(after);
        Siblings old_labels(before);
        Siblings new_labels(after);
        std::optional<Key> key = old_labels.find_key(before, rules);
        if (!key) key = new_labels.find_key(after, rules);
        if (key && key->first_id().starts_with('$')) return std::nullopt;
        old_labels.use_key(key, Siblings::KeyUse::for_all);
        new_labels.use_key(key, Siblings::KeyUse::for_all);
        old_labels.index(before);
        new_labels.index(after);
        if (!are_named(old, old_labels) || !are_named(now, new_labels)) return std::nullopt;

        Comparison comparison{std::move(old), std::move(now), std::move(old_labels)};
        Pairs pairs;
        for (std::size_t position = 0; position < comparison.before.size(); ++position) {
            const Node& record = comparison.before[position];
            for (const std::size_t other : new_labels.find(comparison.siblings.label(record))) {
                if (can_become(record, comparison.after[other], comparison.siblings))
                    pairs.push_back({position, other});
            }
        }
        comparison.kept = longest_rising(pairs);
        const bool is_derived = field_of(before, detail::base_id) || field_of(after, detail::base_id);
        const bool is_all_new = comparison.kept.empty() && !comparison.before.empty() && !key;
        if (is_all_new || (is_derived && !changes_only_values(comparison)) || !can_append_the_rest(comparison))
            return std::nullopt;
        if (!for_json_ || after.type() != Type::array) return comparison;
        if (!can_be_json(comparison)) return std::nullopt;
        comparison.spelling = insertion_count(comparison) <= 1 ? Spelling::in_array : Spelling::flagged;
        return comparison;
    }

    /// Nothing unless both are arrays, and `after` only has more elements at its end.
    static std::optional<Node> appending(const Node& before, const Node& after, const Cursor& rules) {
        const Cells old(stored_cell(before));
        const Cells now(stored_cell(after));
        const bool are_arrays = before.type() == Type::array && after.type() == Type::array;
        if (!are_arrays || old.size() >= now.size() || old != now.part(0, old.size())) return std::nullopt;
        Node added = container(detail::append_id, Type::array);
        append(added.children, Stretch(*origin_of(after)).part(old.size(), now.size() - old.size()));
        for (std::size_t position = 0; !now.are_numbers() && position < added.children.size(); ++position) {
            if (!with_child(added.children, position, can_be_appended)) return std::nullopt;
        }
        Node patch = container(after.id, Type::list);
        // A key that didn't serve to match the elements mustn't have the new ones replace any.
        if (Siblings(after).find_key(after, rules))
            patch.children.push_back(with_id(detail::key_id, *Node::parse(Type::null, "")));
        patch.children.push_back(std::move(added));
        return patch;
    }

    /// In JSON, an instruction's id can't repeat. So new elements go to one place, or else are lists that say where.
    static bool can_be_json(const Comparison& comparison) {
        const auto all_are = [&](auto is_wanted) {
            return std::ranges::all_of(comparison.before, is_wanted) &&
                   std::ranges::all_of(comparison.after, is_wanted);
        };
        const auto is_word = [](const Node& record) {
            return record.type() == Type::string && !record.bytes().empty();
        };
        return all_are([](const Node& record) { return record.type() == Type::list; }) ||
               (all_are(is_word) && insertion_count(comparison) <= 1);
    }

    /// At how many places there are new records.
    static std::size_t insertion_count(const Comparison& comparison) {
        std::size_t count = 0;
        std::size_t next = 0;
        for (const Pair& pair : comparison.kept) count += std::exchange(next, pair.second + 1) != pair.second ? 1 : 0;
        return count + (next != comparison.after.size() ? 1 : 0);
    }

    static bool are_named(const std::vector<Node>& records, const Siblings& siblings) {
        return siblings.label_count() == records.size() &&
               std::ranges::all_of(records, [&](const Node& record) { return can_be_named(record, siblings); });
    }

    /// Whether a patch can turn one record into the other, which has the same label. If not, it removes and appends it.
    static bool can_become(const Node& old, const Node& now, const Siblings& siblings) {
        if (old.id != now.id) return false;
        if (!siblings.key_label(old) && !siblings.key_label(now))
            return !old.id.empty() ||
                   (old.type() == now.type() && (old.is_container() || stored_cell(old) == stored_cell(now)));
        const Key& key = *siblings.key();
        return key.ids().size() == 1 ? key.in(stored_cell(old)) == key.in(stored_cell(now))
                                     : stored_cell(old) == stored_cell(now);
    }

    /// A patch is applied to a derived list after that has its base's records, which aren't known here. Only changing
    /// or adding plain values has the same effect with them as without.
    static bool changes_only_values(const Comparison& comparison) {
        const auto is_value_or_same = [&](const Pair& pair) {
            const Node& old = comparison.before[pair.first];
            const Node& now = comparison.after[pair.second];
            return (!old.is_container() && !now.is_container()) || stored_cell(old) == stored_cell(now);
        };
        const auto is_in_place = [](const Pair& pair) { return pair.first == pair.second; };
        const auto is_plain_value = [](const Node& record) {
            return !record.is_container() && !record.id.empty() && !record.id.starts_with('$');
        };
        return !comparison.siblings.key() && comparison.kept.size() == comparison.before.size() &&
               std::ranges::all_of(comparison.kept, is_in_place) &&
               std::ranges::all_of(comparison.kept, is_value_or_same) &&
               std::ranges::all_of(std::span(comparison.after).subspan(comparison.kept.size()), is_plain_value);
    }

    static bool can_append_the_rest(const Comparison& comparison) {
        std::vector<bool> is_kept(comparison.after.size());
        for (const Pair& pair : comparison.kept) is_kept[pair.second] = true;
        for (std::size_t position = 0; position < is_kept.size(); ++position) {
            if (!is_kept[position] && !can_be_appended(comparison.after[position])) return false;
        }
        return true;
    }

    static Node start_list(const Node& record, const Key* key) {
        Node list = container(record.id, Type::list);
        if (key != nullptr)
            list.children.push_back(record.children[*position_of(Peeks(record), {std::string(key->first_id())})]);
        return list;
    }

    /// Removes and appends the records from `begin` up to `end`, which is the next pair that stays.
    static void add_gap(Node& patch, const Comparison& comparison, Pair begin, Pair end) {
        for (std::size_t position = begin.first; position < end.first; ++position)
            patch.children.push_back(
                record_of(detail::remove_id, comparison.siblings.label(comparison.before[position])));
        if (begin.second == end.second) return;
        std::optional<Node> before;
        if (end.first < comparison.before.size())
            before = record_of(detail::before_id, comparison.siblings.label(comparison.before[end.first]));
        const std::span added = std::span(comparison.after).subspan(begin.second, end.second - begin.second);
        const Spelling spelling = comparison.spelling;
        if (spelling != Spelling::flagged) {
            Node holder = container(detail::append_id, spelling == Spelling::in_list ? Type::list : Type::array);
            if (before) (spelling == Spelling::in_list ? holder : patch).children.push_back(*before);
            for (const Node& record : added) holder.children.push_back(record);
            patch.children.push_back(std::move(holder));
            return;
        }
        for (const Node& record : added) {
            Node& own = *patch.children.insert(patch.children.end(), record);
            own.children.push_back(record_of(detail::append_id, true));
            if (before) own.children.push_back(*before);
        }
    }

    /// Every record of a JSON object has an id.
    static void gather_elements(Node& patch) {
        const auto is_element = [](const Node& record) { return record.id.empty(); };
        Node elements = container(detail::elements_id, Type::array);
        for (const Node& record : patch.children) {
            if (is_element(record)) elements.children.push_back(record);
        }
        if (erase_if(patch.children, is_element) != 0) patch.children.push_back(std::move(elements));
    }

    /// Most readers of JSON drop a key that repeats.
    static void join_removals(Node& patch) {
        const auto is_removal = [](const Node& record) { return record.id == detail::remove_id; };
        if (std::ranges::count_if(patch.children, is_removal) < 2) return;
        Node labels = container(detail::remove_id, Type::array);
        for (const Node& record : patch.children) {
            if (is_removal(record)) labels.children.push_back(with_id({}, record));
        }
        erase_if(patch.children, is_removal);
        patch.children.push_back(std::move(labels));
    }

    Composition& composition_;
    bool for_json_;
};

Result<Block> patch_between(View before, View after, bool for_json, const Rules& rules, const Limits& limits) {
    if (before == after) return Block();
    for (const View version : {before, after}) {
        if (const Status walkable = check_walkable(version, limits); !walkable) return walkable.error();
    }
    Composition composition({.limits = limits});
    const RuleSet rule_set(rules);
    const auto root_of = [&](View version) {
        const std::shared_ptr<Source> source = Source::borrow(version, limits, rule_set.root(version, limits));
        source->budget = composition.budget;
        return node_of(RecordRef(source));
    };
    const Node old_root = root_of(before);
    const Node new_root = root_of(after);
    const Cursor cursor = rule_set.root(after, limits);

    PatchWriter writer(composition, for_json);
    // JSON has no list around an array that is the whole file.
    const bool is_array = for_json && stream::is_json_array(after);
    const bool was_array = for_json && stream::is_json_array(before);
    const Node& old_top = was_array ? old_root.children[0] : old_root;
    const Node& new_top = is_array ? new_root.children[0] : new_root;
    Node patch = writer.changes(old_top, new_top, is_array ? rules_below(cursor, new_top) : cursor);
    if (!composition.status()) return composition.status().error();
    if (has_shared_pointers(patch) || was_array != is_array) patch = PatchWriter::whole_replacement(new_top);
    // Nor has it one around a plain value.
    const Peeks top(new_root);
    if (for_json && top.size() == 1 && top.id(0).empty() && !stream::is_container(top[0].type()))
        patch.children = {with_id(detail::set_id, new_root.children[0])};
    if (const std::optional<Node> condition = find_instruction(patch, is_addon_condition)) {
        return Error(ErrorCode::invalid, "is a condition, which a patch would not carry over as data")
            .with_path(place_of(*condition).path);
    }
    return write_stream(patch, limits).transform(block_of);
}

} // namespace
} // namespace edit

Result<Block> make_patch(View before, View after, const Rules& rules, const Limits& limits) {
    return edit::patch_between(before, after, false, rules, limits);
}

Result<Document> make_patch(const Document& before, const Document& after, const Rules& rules, const Limits& limits) {
    const Form form = before.form == Form::json && after.form == Form::json ? Form::json : Form::xml;
    const Result<std::shared_ptr<const edit::Source>> old = edit::source_of(before, limits);
    if (!old) return old.error();
    return edit::source_of(after, limits)
        .and_then([&](const std::shared_ptr<const edit::Source>& now) {
            return edit::patch_between((*old)->view, now->view, form == Form::json, rules, limits);
        })
        .and_then([&](Block patch) { return Node::from(std::move(patch), limits); })
        .transform([&](Node root) { return Document{edit::top_of(std::move(root), form), form}; });
}

} // namespace cairn
