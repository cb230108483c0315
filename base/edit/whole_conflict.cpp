#include "edit/whole_conflict.hpp"

#include <cairn/detail/reserved_ids.hpp>

#include "edit/alignment.hpp"

#include <algorithm>
#include <unordered_map>
#include <unordered_set>

namespace cairn::edit {
namespace {

const Node* child_named(const Node& parent, std::string_view id) {
    const std::string key(id);
    return key_of(parent, &key);
}

bool are_same(const Node* a, const Node* b) { return a == nullptr || b == nullptr ? a == b : a->has_same_data(*b); }

bool repeats_a_key(const Node& sequence, const std::string* key) {
    std::unordered_set<std::string> seen;
    return std::ranges::any_of(sequence.children, [&](const Node& child) {
        return key_of(child, key) != nullptr && !seen.insert(label_of(child, key)).second;
    });
}

/// Pointers are positions in `$shared`, so they mean the same only while its objects stay where they are.
bool renumbers_shared(const Node& base, const Node& side) {
    const Node* before = child_named(base, detail::shared_id);
    const Node* after = child_named(side, detail::shared_id);
    if (before == nullptr || after == nullptr) return before != after;
    const Alignment alignment = align(*before, *after, nullptr);
    std::size_t position = 0;
    return before->children.size() != after->children.size() ||
           std::ranges::any_of(alignment.forward, [&](std::size_t now) { return now != position++; });
}

/// Whether a change in length can only be one run of numbers put in or taken out, and not also a few edited in place.
bool is_plain_splice(const std::vector<Node>& before, const std::vector<Node>& after) {
    const std::size_t common = std::min(before.size(), after.size());
    const std::size_t spliced = std::max(before.size(), after.size()) - common;
    std::size_t front = 0;
    while (front < common && before[front].has_same_data(after[front])) ++front;
    std::size_t back = 0;
    while (front + back < common && before[before.size() - 1 - back].has_same_data(after[after.size() - 1 - back]))
        ++back;
    std::size_t edited_in_place = 0;
    for (std::size_t position = front; position < common; ++position)
        edited_in_place += before[position].has_same_data(after[position]) ? 0U : 1U;
    return spliced == 0 || front == common || (front + back == common && edited_in_place > spliced);
}

bool has_unclear_resize(const Node& base, const Node& ours, const Node& theirs) {
    if (ours.children.size() == base.children.size() && theirs.children.size() == base.children.size()) return false;
    if (!is_numeric_array(base) || !is_numeric_array(ours) || !is_numeric_array(theirs)) return false;
    if (!ours.children.empty() && !theirs.children.empty() && ours.children[0].type() != theirs.children[0].type())
        return true;
    // Distinct numbers, such as ids, tell by themselves which is which. Tiles don't.
    std::unordered_set<std::uint64_t> seen;
    const bool are_distinct = std::ranges::all_of(
        base.children, [&](const Node& number) { return seen.insert(fingerprint_of(number)).second; });
    return !are_distinct &&
           !(is_plain_splice(base.children, ours.children) && is_plain_splice(base.children, theirs.children));
}

} // namespace

std::optional<std::string> whole_conflict(const Node& base, const Node& ours, const Node& theirs,
                                          const std::string* key) {
    if (!base.is_container() || ours.type() != base.type() || theirs.type() != base.type())
        return "both sides changed it";
    if (key != nullptr && (repeats_a_key(ours, key) || repeats_a_key(theirs, key)))
        return "two of its elements have the same " + *key;
    for (const std::string_view tag : {detail::type_id, detail::version_id}) {
        if (!are_same(child_named(ours, tag), child_named(theirs, tag)))
            return "both sides changed it, and its " + std::string(tag) + " differs between them";
    }
    if (renumbers_shared(base, ours) || renumbers_shared(base, theirs))
        return "both sides changed it, and its shared objects were renumbered";
    if (has_unclear_resize(base, ours, theirs))
        return "both sides changed it, and with its new length it is unclear which number is which";
    return std::nullopt;
}

bool repeats_an_addition(const Node& base, const Node& ours, const Node& theirs, const std::vector<Node>& merged) {
    const bool keeps_length =
        ours.children.size() == base.children.size() && theirs.children.size() == base.children.size();
    if (keeps_length || base.type() != Type::array) return false;
    std::unordered_map<std::string_view, std::array<std::size_t, 4>> counts;
    std::size_t version = 0;
    for (const std::vector<Node>* children : {&base.children, &ours.children, &theirs.children, &merged}) {
        for (const Node& child : *children) {
            if (child.type() == Type::string) ++counts[text_of(child.bytes())][version];
        }
        ++version;
    }
    return std::ranges::any_of(counts, [](const auto& entry) {
        const auto [in_base, in_ours, in_theirs, in_merged] = entry.second;
        return in_base == 0 && in_merged > std::max(in_ours, in_theirs);
    });
}

} // namespace cairn::edit
