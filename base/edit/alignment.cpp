#include "edit/alignment.hpp"

#include "core/text.hpp"
#include "edit/subsequence.hpp"
#include "stream/types.hpp"

#include <algorithm>
#include <map>
#include <unordered_map>

// Records are matched by label where that is unique. The rest form two sequences, in which equal records are matched
// first, then those that share a telling field, and last those that stand in the same gap.
namespace cairn::edit {
namespace {

std::vector<std::uint64_t> child_fingerprints(const Node& node) {
    std::vector<std::uint64_t> fingerprints;
    fingerprints.reserve(node.children.size());
    for (const Node& child : node.children) fingerprints.push_back(fingerprint_of(child));
    return fingerprints;
}

/// The share of their children that two containers have in common.
double similarity(const Node& a, const Node& b) {
    if (a.type() != b.type() || a.children.empty() || b.children.empty()) return 0;
    std::vector<std::uint64_t> first = child_fingerprints(a);
    std::vector<std::uint64_t> second = child_fingerprints(b);
    std::ranges::sort(first);
    std::ranges::sort(second);
    std::vector<std::uint64_t> common;
    std::ranges::set_intersection(first, second, std::back_inserter(common));
    return static_cast<double>(common.size()) / static_cast<double>(std::max(first.size(), second.size()));
}

/// The children of one version that no unique label matched.
struct Sequence {
    const Node& parent;
    const std::string* key;
    std::vector<std::size_t> positions{};
    std::vector<std::uint64_t> fingerprints{};

    void add(std::size_t position) {
        positions.push_back(position);
        fingerprints.push_back(fingerprint_of(parent.children[position]));
    }
    [[nodiscard]] std::size_t size() const { return positions.size(); }
    [[nodiscard]] const Node& at(std::size_t index) const { return parent.children[positions[index]]; }
    [[nodiscard]] std::string label(std::size_t index) const { return label_of(at(index), key); }
};

class SequenceAligner {
public:
    SequenceAligner(const Sequence& a, const Sequence& b) : a_(a), b_(b), taken_a_(a.size()), taken_b_(b.size()) {}

    Pairs run(bool finds_moves) {
        Pairs in_order = common_subsequence(a_.fingerprints, b_.fingerprints);
        for (const Pair pair : in_order) take(pair);
        if (pairs_.size() == std::min(a_.size(), b_.size())) return pairs_;
        if (finds_moves) {
            for (const Pair pair : unique_in_both(a_.fingerprints, b_.fingerprints)) take(pair);
        }
        take_by_telling_fields();
        std::ranges::sort(pairs_, {}, &Pair::first);
        for_each_gap(longest_rising(pairs_), {0, 0}, {a_.size(), b_.size()},
                     [&](Pair begin, Pair end) { take_in_gap(begin, end); });

        // A few edits can look like a shift by chance, so the plain reading wins unless the other is better.
        Pairs by_position;
        for (std::size_t index = 0; a_.size() == b_.size() && index < a_.size(); ++index) {
            if (a_.label(index) != b_.label(index)) return pairs_;
            by_position.push_back({index, index});
        }
        return !by_position.empty() && score(by_position) >= score(pairs_) ? by_position : pairs_;
    }

private:
    void take(Pair pair) {
        if (taken_a_[pair.first] || taken_b_[pair.second]) return;
        taken_a_[pair.first] = true;
        taken_b_[pair.second] = true;
        pairs_.push_back(pair);
    }

    [[nodiscard]] double likeness(Pair pair) const {
        return a_.fingerprints[pair.first] == b_.fingerprints[pair.second]
                   ? 1
                   : similarity(a_.at(pair.first), b_.at(pair.second));
    }

    [[nodiscard]] double score(const Pairs& pairs) const {
        double sum = 0;
        for (const Pair pair : pairs) sum += likeness(pair);
        return sum;
    }

    /// A field whose value occurs once in each version, as an id or a name does, tells which record is which.
    void take_by_telling_fields() {
        std::array<std::vector<std::uint64_t>, 2> fields;
        std::array<std::vector<std::size_t>, 2> owners;
        for (const std::size_t side : {0U, 1U}) {
            const Sequence& sequence = side == 0 ? a_ : b_;
            for (std::size_t index = 0; index < sequence.size(); ++index) {
                if (sequence.at(index).type() != Type::list) continue;
                for (const Node& field : sequence.at(index).children) fields[side].push_back(fingerprint_of(field));
                owners[side].resize(fields[side].size(), index);
            }
        }
        std::map<std::pair<std::size_t, std::size_t>, std::size_t> votes;
        for (const Pair field : unique_in_both(fields[0], fields[1])) {
            const Pair pair{owners[0][field.first], owners[1][field.second]};
            if (!taken_a_[pair.first] && !taken_b_[pair.second]) ++votes[{pair.first, pair.second}];
        }
        std::vector<std::pair<std::size_t, Pair>> ranked;
        ranked.reserve(votes.size());
        for (const auto& [pair, count] : votes) ranked.emplace_back(count, Pair{pair.first, pair.second});
        std::ranges::stable_sort(ranked, std::greater(), [](const auto& entry) { return entry.first; });

        // Among a few records, any value may be unique by chance. A first field is usually an id or a name.
        constexpr std::size_t enough_to_trust = 16;
        std::vector<bool> was_weighed(a_.size() + b_.size());
        for (const auto& [count, pair] : ranked) {
            if (was_weighed[pair.first] || was_weighed[a_.size() + pair.second]) continue;
            const bool is_trusted =
                std::min(a_.size(), b_.size()) >= enough_to_trust ||
                a_.at(pair.first).children.front().has_same_data(b_.at(pair.second).children.front());
            if (a_.label(pair.first) != b_.label(pair.second) || (!is_trusted && likeness(pair) < 0.5)) continue;
            was_weighed[pair.first] = true;
            was_weighed[a_.size() + pair.second] = true;
            take(pair);
        }
    }

    void take_in_gap(Pair begin, Pair end) {
        std::map<std::string, std::array<std::vector<std::size_t>, 2>> by_label;
        for (std::size_t index = begin.first; index < end.first; ++index) {
            if (!taken_a_[index]) by_label[a_.label(index)][0].push_back(index);
        }
        for (std::size_t index = begin.second; index < end.second; ++index) {
            if (!taken_b_[index]) by_label[b_.label(index)][1].push_back(index);
        }
        for (const auto& [label, sides] : by_label) {
            for (std::size_t index = 0; index < std::min(sides[0].size(), sides[1].size()); ++index) {
                const Pair pair{sides[0][index], sides[1][index]};
                // Where some were added or removed, position alone doesn't show that two records are one.
                if (sides[0].size() == sides[1].size() || !a_.at(pair.first).is_container() || likeness(pair) >= 0.5)
                    take(pair);
            }
        }
    }

    const Sequence& a_;
    const Sequence& b_;
    std::vector<bool> taken_a_;
    std::vector<bool> taken_b_;
    Pairs pairs_;
};

Pairs match_children(const Node& before, const Node& after, const std::string* key) {
    Pairs pairs;
    const bool is_numeric = is_numeric_array(before) && is_numeric_array(after);
    if (is_numeric && before.children.size() == after.children.size()) {
        for (std::size_t position = 0; position < before.children.size(); ++position)
            pairs.push_back({position, position});
        return pairs;
    }
    struct Bearers {
        std::array<std::size_t, 2> count{};
        std::size_t last_in_after = unmatched;
    };
    std::unordered_map<std::string, Bearers> labels;
    for (const Node& child : before.children) ++labels[label_of(child, key)].count[0];
    for (std::size_t position = 0; position < after.children.size(); ++position) {
        Bearers& bearers = labels[label_of(after.children[position], key)];
        ++bearers.count[1];
        bearers.last_in_after = position;
    }
    std::array<Sequence, 2> rest{Sequence{before, key}, Sequence{after, key}};
    for (Sequence& side : rest) {
        for (std::size_t position = 0; position < side.parent.children.size(); ++position) {
            const std::string label = label_of(side.parent.children[position], key);
            const Bearers& bearers = labels[label];
            if (label.empty() || bearers.count[0] > 1 || bearers.count[1] > 1) {
                side.add(position);
            } else if (&side == rest.data() && bearers.count[1] == 1) {
                pairs.push_back({position, bearers.last_in_after});
            }
        }
    }
    for (const Pair pair : SequenceAligner(rest[0], rest[1]).run(!is_numeric)) {
        pairs.push_back({rest[0].positions[pair.first], rest[1].positions[pair.second]});
    }
    std::ranges::sort(pairs, {}, &Pair::first);
    return pairs;
}

} // namespace

Alignment align(const Node& before, const Node& after, const std::string* key) {
    Alignment alignment{std::vector(before.children.size(), unmatched), std::vector(after.children.size(), unmatched),
                        std::vector<bool>(before.children.size())};
    const Pairs pairs = match_children(before, after, key);
    for (const Pair pair : pairs) {
        alignment.forward[pair.first] = pair.second;
        alignment.backward[pair.second] = pair.first;
        alignment.has_moved[pair.first] = true;
    }
    for (const Pair pair : longest_rising(pairs)) alignment.has_moved[pair.first] = false;
    return alignment;
}

const std::string* key_for(const std::vector<KeyField>& keys, const RecordPath& path) {
    if (keys.empty()) return nullptr;
    const std::string pattern = path.pattern();
    for (const KeyField& key : keys) {
        if (key.sequence == pattern ||
            (!path.steps.empty() && !key.sequence.empty() && key.sequence == path.steps.back().id))
            return &key.field;
    }
    return nullptr;
}

bool is_used(const KeyField& key, const Node& node, RecordPath& path) {
    const bool applies = node.is_container() && key_for({key}, path) != nullptr;
    return std::ranges::any_of(node.children, [&](const Node& child) {
        if (!child.is_container()) return false;
        path.steps.push_back({child.id});
        const bool is_found = (applies && key_of(child, &key.field) != nullptr) || is_used(key, child, path);
        path.steps.pop_back();
        return is_found;
    });
}

const Node* key_of(const Node& record, const std::string* key) {
    if (key == nullptr) return nullptr;
    const auto field = std::ranges::find(record.children, *key, &Node::id);
    return field != record.children.end() ? &*field : nullptr;
}

std::string label_of(const Node& record, const std::string* key) {
    const Node* value = key_of(record, key);
    if (value == nullptr) return record.id;
    // By text, so that a key is still itself after its type was widened.
    return record.id + '\0' + (value->is_container() ? core::to_hex(fingerprint_of(*value)) : value->text());
}

std::uint64_t fingerprint_of(const Node& record) {
    constexpr std::uint64_t odd = 0x9E3779B97F4A7C15;
    std::uint64_t hash =
        core::hash(text_of(record.bytes()), core::hash(record.id) * odd + static_cast<std::uint64_t>(record.type()));
    for (const Node& child : record.children) hash = (std::rotl(hash, 27) ^ fingerprint_of(child)) * odd;
    return hash;
}

bool is_numeric_array(const Node& node) {
    return node.type() == Type::array &&
           std::ranges::all_of(node.children, [](const Node& child) { return stream::is_listable(child.type()); });
}

} // namespace cairn::edit
