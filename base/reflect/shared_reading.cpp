#include <cairn/detail/reflect/decoder.hpp>

#include "stream/extent.hpp"

#include <algorithm>
#include <deque>

// Reading `$shared`. Each object is made when it is first pointed to.
//
// In a cycle or a long chain, a pointer may lead to an object that isn't filled yet. A set that is ordered by its
// objects can't take such a pointer, so the key is postponed until all objects are filled, and so are later hooks.
// Outside shared objects nothing waits, and every pointer leads to filled objects only.
namespace cairn::detail {
namespace {

/// Objects are filled where they are met, so that hooks see them whole. Deeper than this they wait, to spare the stack.
constexpr std::size_t deepest_immediate_fill = 48;

std::size_t depth_of(const Trail& trail) { return trail.parent == nullptr ? 0 : 1 + depth_of(*trail.parent); }

/// A task, with a copy of the trail that led to it.
class PostponedTask {
public:
    PostponedTask(const Trail& trail, Decoder::Task task) : task_(std::move(task)) {
        for (const Trail* step = &trail; step->parent != nullptr; step = step->parent) {
            steps_.push_back({std::string(step->id), step->index});
        }
        std::ranges::reverse(steps_);
    }

    [[nodiscard]] std::size_t bytes() const { return sizeof *this + steps_.size() * sizeof(RecordPath::Step); }

    Outcome run() const {
        std::deque<Trail> trail(1);
        for (const RecordPath::Step& step : steps_) trail.push_back({&trail.back(), step.id, step.index});
        return task_(trail.back());
    }

private:
    Decoder::Task task_;
    std::vector<RecordPath::Step> steps_;
};

template <class T>
T take_first(std::deque<T>& queue) {
    T first = std::move(queue.front());
    queue.pop_front();
    return first;
}

} // namespace

struct Decoder::Shared {
    struct Entry {
        Type type;
        std::vector<std::byte> bytes;
        const SharedType* made_as = nullptr;
        std::shared_ptr<void> object{};
        /// Whether it is filled, and so are all objects that it leads to.
        bool is_complete = false;
    };

    Shared() = default;
    Shared(const Shared&) = delete;
    Shared& operator=(const Shared&) = delete;
    /// Owners go before what they own, so that a chain is never freed by recursion.
    ~Shared() {
        keys.clear();
        for (const std::size_t index : made) entries[index].object.reset();
    }

    std::vector<Entry> entries;
    std::vector<std::size_t> made;
    std::deque<std::size_t> waiting;
    /// How many of those that were made are known to be complete.
    std::size_t completed = 0;
    std::deque<PostponedTask> keys;
    std::deque<PostponedTask> hooks;
    Trail root;
    Trail array{&root, shared_id};
};

void Decoder::Free::operator()(Shared* shared) const { delete shared; }

bool Decoder::open_shared(const Trail& trail) {
    if (!shared_array_) {
        fail(trail, is_document_
                        ? Error(ErrorCode::damaged, "points to a shared object, but there is no $shared")
                        : Error(ErrorCode::invalid,
                                "a shared_ptr or weak_ptr needs a whole document; use cairn::decode or cairn::load"));
        return false;
    }
    shared_.reset(new Shared);
    Column column;
    if (!elements_of(*shared_array_, column, shared_->array) || !may_unpack(shared_->array) ||
        !charge(shared_->array, column.count, sizeof(Shared::Entry)) ||
        !charge(shared_->array, stream::extent_of(column).row_bytes(), 1)) {
        return false;
    }
    shared_->entries.reserve(column.count);
    ColumnCursor cursor(column);
    while (shared_->entries.size() < column.count) {
        const Value value = cursor.next();
        shared_->entries.push_back({value.type, {value.bytes.begin(), value.bytes.end()}});
    }
    return true;
}

Outcome Decoder::shared(const Value& index, const SharedType& type, std::shared_ptr<void>& object, const Trail& trail) {
    std::uint32_t number = 0;
    if (!read_scalar(index, number)) return mismatch(trail, index, Type::u_int32);
    if (!shared_ && !open_shared(trail)) return Outcome::failed;
    if (number >= shared_->entries.size()) {
        return fail(trail,
                    Error(ErrorCode::damaged, "points to shared object " + std::to_string(number) +
                                                  ", but there are only " + std::to_string(shared_->entries.size())));
    }
    Shared::Entry& entry = shared_->entries[number];
    if (entry.made_as == nullptr) {
        entry.made_as = &type;
        const Outcome made = type.make(*this, {entry.type, entry.bytes}, entry.object, {&shared_->array, {}, number});
        if (made != Outcome::done) return made;
        shared_->made.push_back(number);
        if (fill_now_or_later(number, trail) == Outcome::failed) return Outcome::failed;
    } else if (entry.made_as->key != type.key) {
        return fail(trail, Error(ErrorCode::wrong_type, "wanted a " + std::string(type.key.name) +
                                                            ", but shared object " + std::to_string(number) +
                                                            " was read as a " + std::string(entry.made_as->key.name)));
    }
    object = entry.object;
    if (object && !entry.is_complete) ++key_doubts_.unfilled_objects;
    return object ? Outcome::done : Outcome::skipped;
}

Outcome Decoder::fill_now_or_later(std::size_t index, const Trail& trail) {
    const std::size_t outer_depth = shared_depth_;
    const std::size_t outer_temporaries = std::exchange(temporaries_, 0);
    shared_depth_ += std::max<std::size_t>(depth_of(trail), 1);
    Outcome outcome = Outcome::done;
    if (outer_depth == 0) {
        outcome = fill_all_from(index);
    } else if (shared_depth_ > deepest_immediate_fill) {
        shared_->waiting.push_back(index);
    } else {
        outcome = fill_shared(index);
    }
    shared_depth_ = outer_depth;
    temporaries_ = outer_temporaries;
    return outcome;
}

Outcome Decoder::fill_shared(std::size_t index) {
    Shared::Entry& entry = shared_->entries[index];
    const Trail place{&shared_->array, {}, index};
    const std::size_t unfilled_before = key_doubts_.unfilled_objects;
    const Outcome outcome = entry.made_as->fill(*this, {entry.type, entry.bytes}, entry.object, place);
    entry.is_complete = key_doubts_.unfilled_objects == unfilled_before;
    if (outcome != Outcome::skipped) return outcome;
    return fail(place, Error(ErrorCode::unknown_name, "can't be skipped, as it may already be pointed to"));
}

/// Afterwards every object that was made is complete.
Outcome Decoder::fill_waiting() {
    while (!shared_->waiting.empty()) {
        if (fill_shared(take_first(shared_->waiting)) == Outcome::failed) return Outcome::failed;
    }
    for (; shared_->completed < shared_->made.size(); ++shared_->completed) {
        shared_->entries[shared_->made[shared_->completed]].is_complete = true;
    }
    return Outcome::done;
}

/// Fills an object and all that it leads to, and then does what was postponed.
Outcome Decoder::fill_all_from(std::size_t first) {
    const std::size_t unfilled_before = key_doubts_.unfilled_objects;
    shared_->waiting.push_back(first);
    if (fill_waiting() == Outcome::failed) return Outcome::failed;

    // A map's value is read with its postponed key, and its hooks go before those of the structs around it.
    const auto outer_hooks = static_cast<std::ptrdiff_t>(shared_->hooks.size());
    while (!shared_->keys.empty()) {
        if (take_first(shared_->keys).run() == Outcome::failed || fill_waiting() == Outcome::failed)
            return Outcome::failed;
    }
    std::rotate(shared_->hooks.begin(), shared_->hooks.begin() + outer_hooks, shared_->hooks.end());
    while (!shared_->hooks.empty()) {
        if (take_first(shared_->hooks).run() == Outcome::failed) return Outcome::failed;
    }
    has_postponed_ = false;
    key_doubts_.unfilled_objects = unfilled_before;
    return Outcome::done;
}

bool Decoder::can_postpone_key(const Trail& trail) {
    if (temporaries_ == 0) return true;
    notify_once(NoticeCode::guessed, trail, "was put in order before the object that it points to was filled");
    return false;
}

Outcome Decoder::postpone_key(const Trail& trail, Task insert) {
    has_postponed_ = true;
    return charge(trail, 1, shared_->keys.emplace_back(trail, std::move(insert)).bytes()) ? Outcome::done
                                                                                          : Outcome::failed;
}

Outcome Decoder::postpone_hook(const Trail& trail, Task run) {
    return charge(trail, 1, shared_->hooks.emplace_back(trail, std::move(run)).bytes()) ? Outcome::done
                                                                                        : Outcome::failed;
}

} // namespace cairn::detail
