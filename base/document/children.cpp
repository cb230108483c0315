#include "document/nodes.hpp"

#include <mutex>

namespace cairn {
namespace edit {

/// Stretches of stored children, with the open ones laid over them. Reading may open a child, and so takes the lock.
class ChildTable {
public:
    explicit ChildTable(const Anchor& parent) {
        if (!parent.siblings) return;
        const bool is_root = parent.position == Branch::root_position;
        append(is_root ? Stretch(parent.siblings, 0, parent.siblings->cells.size()) : Stretch(RecordRef(parent)));
        budget_ = parent.siblings->source.budget;
        is_rearranged_ = false;
        update_charge();
    }

    ChildTable(const ChildTable& other)
        : runs_(other.runs_), budget_(other.budget_), is_rearranged_(other.is_rearranged_) {
        // No lock is held during a child's copy, as ThreadSanitizer aborts once a thread holds 64.
        for (const auto* child : other.opened_now()) opened_.emplace_hint(opened_.end(), *child);
        update_charge();
    }

    ~ChildTable() {
        if (budget_) budget_->used -= charge_;
    }

    [[nodiscard]] std::size_t size() const { return runs_.empty() ? 0 : runs_.back().end(); }

    [[nodiscard]] bool is_untouched() const {
        const std::scoped_lock lock(mutex_);
        return !is_rearranged_ && opened_.empty();
    }

    Node& open(std::size_t position) {
        const std::scoped_lock lock(mutex_);
        const auto next = opened_.lower_bound({position});
        if (next != opened_.end() && next->first.value == position) return next->second;
        const Stretch record = stored(position, 1);
        // Only an array can stand for far more records than its stream has bytes.
        if (budget_ && budget_->is_strict && record.branch->parent.type() == Type::array && !budget_->check()) {
            budget_->has_refused = true;
            if (!stand_in_) stand_in_ = std::make_unique<Node>(node_of(record[0]));
            return *stand_in_;
        }
        Node& node = opened_.emplace_hint(next, Position{position}, node_of(record[0]))->second;
        update_charge();
        return node;
    }

    [[nodiscard]] Part part_at(std::size_t position) const {
        const std::scoped_lock lock(mutex_);
        const auto found = opened_.find({position});
        return found != opened_.end() ? Part{position, &found->second} : Part{position, nullptr, stored(position, 1)};
    }

    [[nodiscard]] std::vector<Part> parts() const {
        const std::scoped_lock lock(mutex_);
        std::vector<Part> all;
        auto next = opened_.begin();
        for (std::size_t position = 0; position < size();) {
            const std::size_t end = next != opened_.end() ? next->first.value : size();
            if (position == end) {
                all.push_back({position, &next->second});
                ++position;
                ++next;
            } else {
                position += all.emplace_back(Part{position, nullptr, stored(position, end - position)}).stored.count;
            }
        }
        return all;
    }

    /// A stretch without a branch stands for nodes that were added.
    void append(const Stretch& records) {
        is_rearranged_ = true;
        if (records.count == 0) return;
        Stretch* last = runs_.empty() ? nullptr : &runs_.back().records;
        if (last != nullptr && last->branch == records.branch &&
            (!records.branch || last->first + last->count == records.first)) {
            last->count += records.count;
        } else {
            runs_.push_back({size(), records});
        }
    }

    void splice(std::span<Splice> changes) {
        if (changes.empty()) return;
        splice_runs(changes);
        shift_opened(changes);
        std::size_t shift = 0; // It may wrap around.
        for (Splice& change : changes) {
            std::size_t position = change.position + shift;
            for (Node& node : change.added) {
                const Anchor& origin = NodeAccess::origin(node);
                if (!budget_ && origin.siblings) budget_ = origin.siblings->source.budget;
                opened_.emplace_hint(opened_.end(), Position{position}, std::move(node));
                ++position;
            }
            shift += change.added.size() - change.removed;
        }
        update_charge();
    }

    std::unique_ptr<Annotation> annotation;

private:
    struct Run {
        std::size_t start;
        Stretch records;

        [[nodiscard]] std::size_t end() const { return start + records.count; }
    };

    /// A key that can be shifted in place, as that keeps the order.
    struct Position {
        mutable std::size_t value;

        bool operator<(const Position& other) const { return value < other.value; }
    };

    [[nodiscard]] std::vector<const std::pair<const Position, Node>*> opened_now() const {
        const std::scoped_lock lock(mutex_);
        std::vector<const std::pair<const Position, Node>*> all;
        all.reserve(opened_.size());
        for (const auto& child : opened_) all.push_back(&child);
        return all;
    }

    /// Up to `most` children from `position` on, as far as they lie in one run.
    static Stretch stretch_in(std::span<const Run> runs, std::size_t position, std::size_t most) {
        const Run& run = *std::ranges::upper_bound(runs, position, {}, &Run::end);
        return run.records.part(position - run.start, std::min(most, run.end() - position));
    }
    [[nodiscard]] Stretch stored(std::size_t position, std::size_t most) const {
        return stretch_in(runs_, position, most);
    }

    void splice_runs(std::span<const Splice> changes) {
        const auto run_at = [&](std::size_t position) {
            return std::ranges::upper_bound(runs_, position, {}, &Run::end);
        };
        const auto first = run_at(changes[0].position);
        const auto last = run_at(changes.back().position + changes.back().removed);
        const std::span<const Run> touched(first, last == runs_.end() ? last : last + 1);
        const std::size_t old_end = touched.empty() ? size() : touched.back().end();

        std::vector<Run> made;
        std::size_t done = touched.empty() ? old_end : touched[0].start;
        std::size_t new_end = done;
        const auto add = [&](const Stretch& records) {
            if (records.count != 0) made.push_back({new_end, records});
            new_end += records.count;
        };
        const auto keep_before = [&](std::size_t end) {
            for (; done < end; done += made.back().records.count) add(stretch_in(touched, done, end - done));
        };
        for (const Splice& change : changes) {
            keep_before(change.position);
            add({nullptr, 0, change.added.size()});
            done += change.removed;
        }
        keep_before(old_end);

        auto later = runs_.erase(first, first + static_cast<std::ptrdiff_t>(touched.size()));
        is_rearranged_ = true;
        if (later == runs_.end()) {
            for (const Run& run : made) append(run.records);
            return;
        }
        for (Run& run : std::span(later, runs_.end())) run.start += new_end - old_end;
        runs_.insert(later, made.begin(), made.end());
    }

    void shift_opened(std::span<const Splice> changes) {
        auto next = opened_.lower_bound({changes[0].position});
        std::size_t shift = 0; // It may wrap around.
        const auto shift_before = [&](std::size_t end) {
            for (; next != opened_.end() && next->first.value < end; ++next) next->first.value += shift;
        };
        for (const Splice& change : changes) {
            shift_before(change.position);
            while (next != opened_.end() && next->first.value < change.position + change.removed)
                next = opened_.erase(next);
            shift += change.added.size() - change.removed;
        }
        shift_before(SIZE_MAX);
    }

    void update_charge() {
        if (!budget_) return;
        const std::uint64_t charge =
            opened_container_bytes + runs_.size() * sizeof(Run) + opened_.size() * opened_node_bytes;
        budget_->used += charge - charge_;
        charge_ = charge;
    }

    std::vector<Run> runs_;
    /// By position.
    std::map<Position, Node> opened_;
    std::shared_ptr<NodeBudget> budget_;
    std::uint64_t charge_ = 0;
    std::unique_ptr<Node> stand_in_;
    bool is_rearranged_ = true;
    mutable std::mutex mutex_;
};

std::optional<RecordRef> untouched_container(const Node& node) {
    const Anchor& parent = NodeAccess::parent(node.children);
    const ChildTable* table = NodeAccess::table_so_far(node.children);
    if (!parent.siblings || (table != nullptr && !table->is_untouched())) return std::nullopt;
    RecordRef stored(parent);
    return stored.type() == node.type() ? std::optional(std::move(stored)) : std::nullopt;
}

std::vector<Part> parts_of(const Children& children) {
    return children.empty() ? std::vector<Part>() : NodeAccess::table(children).parts();
}

Part part_at(const Children& children, std::size_t position) { return NodeAccess::table(children).part_at(position); }

void add_removal(std::vector<Splice>& changes, std::size_t position) {
    if (changes.empty() || changes.back().position + changes.back().removed != position) changes.push_back({position});
    ++changes.back().removed;
}

void splice(Children& children, std::span<Splice> changes) { NodeAccess::table(children).splice(changes); }

void append(Children& children, const Stretch& records) { NodeAccess::table(children).append(records); }

std::unique_ptr<Annotation>& NodeAccess::annotation(Children& children) { return children.table().annotation; }

const Annotation* NodeAccess::annotation(const Children& children) {
    const ChildTable* table = table_so_far(children);
    return table != nullptr ? table->annotation.get() : nullptr;
}

} // namespace edit

Children::Children(std::vector<Node> nodes) : Children() {
    edit::Splice all{0, 0, std::move(nodes)};
    table().splice({&all, 1});
}

Children::Children(std::initializer_list<Node> nodes) : Children(std::vector(nodes)) {}

Children::Children(const Children& other) : parent_(other.parent_) {
    if (const edit::ChildTable* copied = other.table_) table_ = new edit::ChildTable(*copied);
}

Children::Children(Children&& other) noexcept
    : parent_(std::exchange(other.parent_, {})), table_(other.table_.load(std::memory_order_relaxed)) {
    other.table_.store(nullptr, std::memory_order_relaxed);
}

Children& Children::operator=(Children other) noexcept {
    std::swap(parent_, other.parent_);
    other.table_ = table_.exchange(other.table_);
    return *this;
}

Children::~Children() { delete table_.load(); }

edit::ChildTable& Children::table() const {
    edit::ChildTable* earlier = table_;
    if (earlier != nullptr) return *earlier;
    auto made = std::make_unique<edit::ChildTable>(parent_);
    return table_.compare_exchange_strong(earlier, made.get()) ? *made.release() : *earlier;
}

std::size_t Children::size() const { return table_ == nullptr && !parent_.siblings ? 0 : table().size(); }

Node& Children::operator[](std::size_t position) { return table().open(position); }

const Node& Children::operator[](std::size_t position) const { return table().open(position); }

void Children::push_back(Node node) { insert(end(), std::move(node)); }

Node& Children::emplace_back() { return *insert(end(), Node()); }

Children::iterator Children::insert(const_iterator before, Node node) {
    edit::Splice change{static_cast<std::size_t>(before - std::as_const(*this).begin())};
    change.added.push_back(std::move(node));
    table().splice({&change, 1});
    return {this, change.position};
}

Children::iterator Children::erase(const_iterator first, const_iterator last) {
    edit::Splice change{static_cast<std::size_t>(first - std::as_const(*this).begin()),
                        static_cast<std::size_t>(last - first)};
    if (first != last) table().splice({&change, 1});
    return {this, change.position};
}

std::size_t Children::erase_all(detail::FunctionRef<bool(const Node&)> is_unwanted) {
    const std::size_t old_size = size();
    std::vector<edit::Splice> changes;
    for (std::size_t position = 0; position < old_size; ++position) {
        if (edit::with_child(*this, position, is_unwanted)) edit::add_removal(changes, position);
    }
    table().splice(changes);
    return old_size - size();
}

void Children::resize(std::size_t count) {
    const std::size_t kept = std::min(count, size());
    edit::Splice change{kept, size() - kept, std::vector<Node>(count - kept)};
    table().splice({&change, 1});
}

} // namespace cairn
