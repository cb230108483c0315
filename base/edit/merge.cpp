#include "edit/alignment.hpp"
#include "edit/steps.hpp"
#include "edit/whole_conflict.hpp"

#include <algorithm>
#include <map>
#include <unordered_map>
#include <unordered_set>

namespace cairn {
namespace {

using edit::unmatched;
using Nodes = std::vector<const Node*>;
using Side = MergeOptions::Side;

/// Ours, less what they removed, plus what they added. Comments never conflict.
std::vector<Comment> merge_comments(const Node& base, const Node& ours, const Node& theirs) {
    if (ours.comments == base.comments) return theirs.comments;
    const auto has = [](const Node& node, const Comment& comment) {
        return std::ranges::find(node.comments, comment) != node.comments.end();
    };
    std::vector<Comment> merged = ours.comments;
    if (theirs.comments == base.comments || theirs.comments == ours.comments) return merged;
    std::erase_if(merged, [&](const Comment& comment) { return has(base, comment) && !has(theirs, comment); });
    std::ranges::copy_if(theirs.comments, std::back_inserter(merged),
                         [&](const Comment& comment) { return !has(base, comment) && !has(ours, comment); });
    return merged;
}

/// What is common to one whole merge.
struct Merger {
    const MergeOptions& options;
    std::vector<Conflict> conflicts{};
    RecordPath path{};

    /// Appends the merge of a record that all three have.
    void merge_record(const Node& base, const Node& ours, const Node& theirs, std::vector<Node>& into);

    void report(std::string reason, const Node* base, const Node* ours, const Node* theirs) {
        conflicts.push_back({path, std::move(reason), base, ours, theirs});
    }

    /// Appends the winner's records, or else both sides' between markers.
    void settle(const Nodes& ours, const Nodes& theirs, std::vector<Node>& into) const {
        const std::size_t first = into.size();
        for (const Node* node : options.winner != Side::theirs ? ours : Nodes()) into.push_back(*node);
        for (const Node* node : options.winner != Side::ours ? theirs : Nodes()) into.push_back(*node);
        if (options.winner != Side::neither) return;
        const auto mark = [&](std::size_t position, const char* text, Comment::Place place) {
            std::vector<Comment>& comments = into[position].comments;
            comments.insert(place == Comment::Place::before ? comments.begin() : comments.end(),
                            {text, place, Comment::Kind::conflict_marker});
        };
        ours.empty() ? mark(first, "=======", Comment::Place::before)
                     : mark(first + ours.size() - 1, "=======", Comment::Place::after);
        mark(first, "<<<<<<< ours", Comment::Place::before);
        mark(into.size() - 1, ">>>>>>> theirs", Comment::Place::after);
    }
};

/// One side's children, seen against the base's.
struct Edits {
    Edits(const Node& base, const Node& own, const std::string* key)
        : node(own), alignment(edit::align(base, own, key)), steps(own) {
        std::size_t gap = 0;
        for (std::size_t position = 0; position < own.children.size(); ++position) {
            const std::size_t origin = alignment.backward[position];
            if (origin != unmatched && !alignment.has_moved[origin]) {
                gap = origin + 1;
                continue;
            }
            placed[gap].push_back(position);
            gap_of[position] = gap;
        }
    }

    [[nodiscard]] const Node* version_of(std::size_t origin) const {
        return alignment.forward[origin] != unmatched ? &node.children[alignment.forward[origin]] : nullptr;
    }

    const Node& node;
    edit::Alignment alignment;
    edit::ChildSteps steps;
    /// The records that it added or moved, by the position in the base that they stand before.
    std::map<std::size_t, std::vector<std::size_t>> placed;
    std::unordered_map<std::size_t, std::size_t> gap_of;
};

/// Merges the children of one list or array, by walking the base and the gaps between its records.
class ChildMerger {
public:
    ChildMerger(Merger& merger, const Node& base, const Node& ours, const Node& theirs, const std::string* key)
        : merger_(merger), base_(base), key_(key), ours_(base, ours, key), theirs_(base, theirs, key),
          is_numeric_(edit::is_numeric_array(ours) && edit::is_numeric_array(theirs)) {}

    std::vector<Node> run() {
        find_twins();
        for (std::size_t origin = 0; origin <= base_.children.size(); ++origin) {
            if (ours_.placed.contains(origin) || theirs_.placed.contains(origin)) fill_gap(origin);
            if (origin < base_.children.size() && !ours_.alignment.has_moved[origin] &&
                !theirs_.alignment.has_moved[origin])
                keep(origin);
        }
        return std::move(merged_);
    }

    /// After `run`: whether all neighbours that either side swapped are still that way round.
    [[nodiscard]] bool keeps_both_orders() const {
        for (const Edits* side : {&ours_, &theirs_}) {
            std::size_t previous = unmatched;
            for (const std::size_t origin : side->alignment.backward) {
                if (origin == unmatched || merged_at_[origin] == unmatched) continue;
                if (previous != unmatched && previous > origin && merged_at_[previous] > merged_at_[origin])
                    return false;
                previous = origin;
            }
        }
        return true;
    }

private:
    /// Records that both sides added: under one label that is theirs alone, or alike and at one place.
    void find_twins() {
        std::unordered_map<std::string, std::size_t> bearers;
        for (const Edits* side : {&ours_, &theirs_}) {
            if (ours_.placed.empty() || theirs_.placed.empty()) return;
            for (const Node& child : side->node.children) ++bearers[edit::label_of(child, key_)];
        }
        std::multimap<std::string, std::size_t> waiting;
        for (const Edits* side : {&ours_, &theirs_}) {
            for (const auto& [gap, positions] : side->placed) {
                for (const std::size_t position : positions) {
                    if (side->alignment.backward[position] != unmatched) continue;
                    const Node& child = side->node.children[position];
                    std::string identity = edit::label_of(child, key_);
                    const bool is_by_label = !identity.empty() && bearers[identity] == 2;
                    if (!is_by_label)
                        identity = std::string(2, '\0') + std::to_string(gap) + ' ' +
                                   std::to_string(edit::fingerprint_of(child));
                    const auto twin = waiting.lower_bound(identity);
                    if (side == &ours_) {
                        waiting.emplace(std::move(identity), position);
                    } else if (twin != waiting.end() && twin->first == identity) {
                        twin_of_ours_[twin->second] = position;
                        their_twins_.insert(position);
                        waiting.erase(twin);
                    }
                }
            }
        }
    }

    void fill_gap(std::size_t gap) {
        const std::vector<std::size_t>& our_run = ours_.placed[gap];
        const std::vector<std::size_t>& their_run = theirs_.placed[gap];
        if (are_rivals(gap, our_run, their_run)) {
            const Nodes our_nodes = nodes_at(ours_, our_run);
            const Nodes their_nodes = nodes_at(theirs_, their_run);
            report(our_run.empty() ? theirs_ : ours_, (our_run.empty() ? their_run : our_run).front(),
                   our_run.empty() || their_run.empty() ? "one side removed a record that the other replaced"
                                                        : "both sides put different records here",
                   is_removed_by_both(gap) ? &base_.children[gap] : nullptr,
                   our_nodes.empty() ? nullptr : our_nodes.front(),
                   their_nodes.empty() ? nullptr : their_nodes.front());
            merger_.settle(our_nodes, their_nodes, merged_);
            return;
        }
        for (const std::size_t position : our_run) place(ours_, position);
        for (const std::size_t position : their_run) place(theirs_, position);
    }

    [[nodiscard]] bool is_removed_by_both(std::size_t origin) const {
        return origin < base_.children.size() && ours_.version_of(origin) == nullptr &&
               theirs_.version_of(origin) == nullptr;
    }

    /// Different additions at one place both survive, unless they are bare numbers, or stand for a record that is gone.
    [[nodiscard]] bool are_rivals(std::size_t gap, const std::vector<std::size_t>& our_run,
                                  const std::vector<std::size_t>& their_run) const {
        const auto is_nameless_addition = [&](const Edits& side) {
            return [this, &side](std::size_t position) {
                return side.alignment.backward[position] == unmatched &&
                       edit::label_of(side.node.children[position], key_).empty();
            };
        };
        return (is_removed_by_both(gap) || (is_numeric_ && !our_run.empty() && !their_run.empty())) &&
               std::ranges::all_of(our_run, is_nameless_addition(ours_)) &&
               std::ranges::all_of(their_run, is_nameless_addition(theirs_)) &&
               !std::ranges::equal(nodes_at(ours_, our_run), nodes_at(theirs_, their_run),
                                   [](const Node* a, const Node* b) { return a->has_same_data(*b); });
    }

    static Nodes nodes_at(const Edits& side, const std::vector<std::size_t>& positions) {
        Nodes nodes;
        for (const std::size_t position : positions) nodes.push_back(&side.node.children[position]);
        return nodes;
    }

    void place(Edits& side, std::size_t position) {
        const bool is_ours = &side == &ours_;
        const Node& node = side.node.children[position];
        if (const std::size_t origin = side.alignment.backward[position]; origin != unmatched) {
            place_moved(is_ours, origin);
        } else if (const auto twin = twin_of_ours_.find(position); is_ours && twin != twin_of_ours_.end()) {
            const Node& theirs = theirs_.node.children[twin->second];
            if (node.has_same_data(theirs)) {
                merged_.emplace_back(node).comments = merge_comments({}, node, theirs);
                return;
            }
            report(ours_, position, "both sides added it, with different values", nullptr, &node, &theirs);
            merger_.settle({&node}, {&theirs}, merged_);
        } else if (is_ours || !their_twins_.contains(position)) {
            merged_.push_back(node);
        }
    }

    void place_moved(bool is_ours, std::size_t origin) {
        if (!ours_.alignment.has_moved[origin] || !theirs_.alignment.has_moved[origin]) {
            keep(origin);
            return;
        }
        const std::size_t our_position = ours_.alignment.forward[origin];
        if (ours_.gap_of[our_position] == theirs_.gap_of[theirs_.alignment.forward[origin]]) {
            if (is_ours) keep(origin);
            return;
        }
        const Node* ours = ours_.version_of(origin);
        const Node* theirs = theirs_.version_of(origin);
        if (is_ours)
            report(ours_, our_position, "both sides moved it, to different places", &base_.children[origin], ours,
                   theirs);
        if (merger_.options.winner == Side::neither) {
            merger_.settle(is_ours ? Nodes{ours} : Nodes(), is_ours ? Nodes() : Nodes{theirs}, merged_);
        } else if (is_ours == (merger_.options.winner == Side::ours)) {
            keep(origin);
        }
    }

    /// Appends whatever becomes of one of the base's records.
    void keep(std::size_t origin) {
        const Node& base = base_.children[origin];
        const Node* ours = ours_.version_of(origin);
        const Node* theirs = theirs_.version_of(origin);
        if (ours != nullptr && theirs != nullptr) {
            merged_at_[origin] = merged_.size();
            merger_.path.steps.push_back(ours_.steps[ours_.alignment.forward[origin]]);
            merger_.merge_record(base, *ours, *theirs, merged_);
            merger_.path.steps.pop_back();
        } else if (ours != nullptr && !ours->has_same_data(base)) {
            report(ours_, ours_.alignment.forward[origin], "we changed it, and they removed it", &base, ours, nullptr);
            merger_.settle({ours}, {}, merged_);
        } else if (theirs != nullptr && !theirs->has_same_data(base)) {
            report(theirs_, theirs_.alignment.forward[origin], "we removed it, and they changed it", &base, nullptr,
                   theirs);
            merger_.settle({}, {theirs}, merged_);
        }
    }

    void report(Edits& side, std::size_t position, const char* reason, const Node* base, const Node* ours,
                const Node* theirs) {
        merger_.path.steps.push_back(side.steps[position]);
        merger_.report(reason, base, ours, theirs);
        merger_.path.steps.pop_back();
    }

    Merger& merger_;
    const Node& base_;
    const std::string* key_;
    Edits ours_;
    Edits theirs_;
    bool is_numeric_;
    std::unordered_map<std::size_t, std::size_t> twin_of_ours_;
    std::unordered_set<std::size_t> their_twins_;
    std::vector<Node> merged_;
    std::vector<std::size_t> merged_at_ = std::vector(base_.children.size(), unmatched);
};

void Merger::merge_record(const Node& base, const Node& ours, const Node& theirs, std::vector<Node>& into) {
    if (ours == base || theirs == base || ours == theirs) {
        into.push_back(ours == base ? theirs : ours);
        return;
    }
    const std::string* key = edit::key_for(options.keys, path);
    std::optional<std::string> reason = edit::whole_conflict(base, ours, theirs, key);
    Node merged = base.type() == Type::list ? Node() : Node::array();
    if (!reason) {
        const std::size_t earlier = conflicts.size();
        ChildMerger children(*this, base, ours, theirs, key);
        merged.id = ours.id;
        merged.children = children.run();
        if (conflicts.size() == earlier && !children.keeps_both_orders())
            reason = "both sides reordered it, in ways that contradict";
        if (conflicts.size() == earlier && edit::repeats_an_addition(base, ours, theirs, merged.children)) {
            reason = "both sides added the same value, at different places";
        }
    }
    if (!reason) {
        into.push_back(std::move(merged));
    } else if (ours.has_same_data(base) || theirs.has_same_data(base) || ours.has_same_data(theirs)) {
        into.push_back(ours.has_same_data(base) ? theirs : ours);
    } else {
        report(*reason, &base, &ours, &theirs);
        settle({&ours}, {&theirs}, into);
        return;
    }
    into.back().comments = merge_comments(base, ours, theirs);
}

} // namespace

Merged merge(const Node& base, const Node& ours, const Node& theirs, const MergeOptions& options) {
    Merger merger{options};
    std::vector<Node> roots;
    merger.merge_record(base, ours, theirs, roots);
    Merged merged{{}, std::move(merger.conflicts)};
    if (roots.size() == 1) {
        merged.tree = std::move(roots.front());
    } else {
        // There can be only one root, so the markers go around its content.
        std::array<Nodes, 2> sides;
        for (const Node& child : ours.children) sides[0].push_back(&child);
        for (const Node& child : theirs.children) sides[1].push_back(&child);
        if (sides[0].empty() && sides[1].empty()) sides = {Nodes{&ours}, Nodes{&theirs}};
        merger.settle(sides[0], sides[1], merged.tree.children);
        merged.tree.comments = merge_comments(base, ours, theirs);
    }
    return merged;
}

} // namespace cairn
