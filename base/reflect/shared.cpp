#include <cairn/detail/reflect/decoder.hpp>

#include "stream/extent.hpp"

#include <deque>

// Reading `$shared`. Each object is made when it is first pointed to.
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
    };

    Shared() = default;
    Shared(const Shared&) = delete;
    Shared& operator=(const Shared&) = delete;
    /// Owners go before what they own, so that a chain is never freed by recursion.
    ~Shared() {
        for (const std::size_t index : made) entries[index].object.reset();
    }

    std::vector<Entry> entries;
    std::vector<std::size_t> made;
    std::deque<std::size_t> waiting;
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

        const std::size_t outer_depth = shared_->depth;
        shared_->depth += depth_of(trail);
        if (shared_->depth > deepest_immediate_fill) {
            shared_->waiting.push_back(number);
        } else if (fill_shared(number) == Outcome::failed) {
            return Outcome::failed;
        }
        shared_->depth = outer_depth;
    } else if (entry.made_as->key != type.key) {
        return fail(trail, Error(ErrorCode::wrong_type, "wanted a " + std::string(type.key) + ", but shared object " +
                                                            std::to_string(number) + " was read as a " +
                                                            std::string(entry.made_as->key)));
    }
    object = entry.object;
    return object ? Outcome::done : Outcome::skipped;
}

Outcome Decoder::fill_shared(std::size_t index) {
    const Shared::Entry& entry = shared_->entries[index];
    const Trail place{&shared_->array, {}, index};
    const Outcome outcome = entry.made_as->fill(*this, {entry.type, entry.bytes}, entry.object, place);
    if (outcome != Outcome::skipped) return outcome;
    return fail(place, Error(ErrorCode::unknown_name, "can't be skipped, as it may already be pointed to"));
}

Outcome Decoder::fill_waiting() {
    for (; !shared_->waiting.empty(); shared_->waiting.pop_front()) {
        if (fill_shared(shared_->waiting.front()) == Outcome::failed) return Outcome::failed;
    }
    return Outcome::done;
}

} // namespace cairn::detail
