#include <cairn/detail/reflect/decoder.hpp>

#include "stream/extent.hpp"

#include <deque>
#include <map>
#include <set>

// Reading `$shared`. Each object is made when it is first pointed to.
//
// In a cycle or a long chain, a pointer may lead to an object that isn't filled yet. A set that is ordered by its
// objects can't take such a pointer, so the field that holds the set is postponed: it is read again when all objects
// are filled. Outside shared objects, every pointer leads to filled ones only.
namespace cairn::detail {
namespace {

/// Objects are filled where they are met, so that hooks see them whole. Deeper than this they wait, to spare the stack.
constexpr std::size_t deepest_immediate_fill = 48;

std::size_t depth_of(const Trail& trail) { return trail.parent == nullptr ? 0 : 1 + depth_of(*trail.parent); }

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
    /// An object's index, and the id of one of its fields. The id is absent for the object itself.
    struct Place {
        std::size_t object;
        std::optional<std::string_view> field;
    };
    using Ids = std::set<std::string, std::less<>>;

    Shared() = default;
    Shared(const Shared&) = delete;
    Shared& operator=(const Shared&) = delete;
    /// Owners go before what they own, so that a chain is never freed by recursion.
    ~Shared() {
        for (const std::size_t index : made) entries[index].object.reset();
    }

    [[nodiscard]] std::optional<Place> place_of(const Trail& trail) const {
        std::optional<std::string_view> field;
        for (const Trail* step = &trail; step != nullptr; step = step->parent) {
            if (step->parent == &array) return Place{step->index, field};
            field = step->id;
        }
        return std::nullopt;
    }

    std::vector<Entry> entries;
    std::vector<std::size_t> made;
    std::deque<std::size_t> waiting;
    /// The postponed fields of each object, and those of the one that is being read again.
    std::map<std::size_t, Ids> postponed;
    std::map<std::size_t, Ids>::node_type read_again;
    /// Of all the objects that are being filled, one inside another. 0 outside them.
    std::size_t depth = 0;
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
    const std::size_t outer_depth = shared_->depth;
    shared_->depth += std::max<std::size_t>(depth_of(trail), 1);
    Outcome outcome = Outcome::done;
    if (outer_depth == 0) {
        outcome = fill_all_from(index);
    } else if (shared_->depth > deepest_immediate_fill) {
        shared_->waiting.push_back(index);
    } else {
        outcome = fill_shared(index);
    }
    shared_->depth = outer_depth;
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

/// Fills the object that was just made, and all that it leads to.
Outcome Decoder::fill_all_from(std::size_t first) {
    const std::size_t unfilled_before = key_doubts_.unfilled_objects;
    std::size_t completed = shared_->made.size() - 1;
    shared_->waiting.push_back(first);
    while (true) {
        for (; !shared_->waiting.empty(); shared_->waiting.pop_front()) {
            if (fill_shared(shared_->waiting.front()) == Outcome::failed) return Outcome::failed;
        }
        for (; completed < shared_->made.size(); ++completed)
            shared_->entries[shared_->made[completed]].is_complete = true;
        if (shared_->postponed.empty()) break;

        // Later objects go first, as they would if they had been filled inside the earlier ones.
        shared_->read_again = shared_->postponed.extract(std::prev(shared_->postponed.end()));
        const std::size_t index = shared_->read_again.key();
        if (fill_shared(index) == Outcome::failed) return Outcome::failed;
        shared_->entries[index].is_complete = true;
        shared_->read_again = {};
    }
    key_doubts_.unfilled_objects = unfilled_before;
    return Outcome::done;
}

bool Decoder::postpone_field(const Trail& trail) {
    const std::optional<Shared::Place> place = shared_->place_of(trail);
    if (!place || !shared_->entries[place->object].object) {
        // Its adapter makes the object, and it can't be read again.
        notify_once(NoticeCode::guessed, trail, "was put in order before the object that it points to was filled");
        return false;
    }
    shared_->postponed[place->object].emplace(place->field.value_or(""));
    return true;
}

bool Decoder::is_in_postponed_field(const Trail& trail) const {
    const std::optional<Shared::Place> place = shared_->postponed.empty() ? std::nullopt : shared_->place_of(trail);
    if (!place) return false;
    const auto found = shared_->postponed.find(place->object);
    return found != shared_->postponed.end() && (!place->field || found->second.contains(*place->field));
}

/// Where an object is read again, takes the fields that were read already out of `found`.
void Decoder::keep_postponed_fields(std::span<std::string_view> found, const Trail& trail) const {
    const auto& again = shared_->read_again;
    if (again.empty() || trail.parent != &shared_->array || trail.index != again.key()) return;
    if (!shared_->entries[again.key()].made_as->fills_by_field) return;
    for (std::string_view& id : found) {
        if (!again.mapped().contains(id)) id = {};
    }
}

} // namespace cairn::detail
