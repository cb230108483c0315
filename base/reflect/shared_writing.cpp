#include <cairn/detail/reflect/encoder.hpp>

#include "core/text.hpp"

#include <deque>
#include <map>
#include <unordered_map>

// Writing `$shared`. Objects are numbered in the order in which they are met.
namespace cairn::detail {
namespace {

/// Sorting follows this many shared pointers in a row. The bound ends cycles, and keeps the work linear.
constexpr std::size_t most_hops = 4;

} // namespace

struct SharedObjects {
    struct Entry {
        SharedObject object;
        bool has_owner = false;
    };

    struct Hashed {
        std::uint64_t hash;
        std::shared_ptr<const void> object; ///< An adapter may have made it, and its address must not be used again.
    };

    /// Writing one entry may add others, so they must not move.
    std::deque<Entry> entries;
    std::unordered_map<const void*, std::uint32_t> by_address;
    std::map<std::weak_ptr<const void>, std::uint32_t, std::owner_less<>> by_owner;
    /// By address, and by the number of pointers that were followed.
    std::map<std::pair<const void*, std::size_t>, Hashed> content_hashes;
};

void Encoding::Free::operator()(SharedObjects* objects) const { delete objects; }

SharedObjects& Encoding::shared_objects() {
    if (!shared_) shared_.reset(new SharedObjects);
    return *shared_;
}

void Encoding::write_pointer(Output& out, std::string_view id, const SharedObject& object, bool is_owner) {
    if (sorts_for_ != nullptr) {
        // An index that was given already tells objects with equal content apart.
        const auto& numbered = sorts_for_->shared_objects().by_address;
        const auto found = hops_ == 0 ? numbered.find(object.pointer.get()) : numbered.end();
        out.scalar(id, found != numbered.end() ? std::uint64_t{found->second} : content_hash(out, object));
    } else if (const Result<std::uint32_t> index = share(object, is_owner)) {
        out.scalar(id, *index);
    } else {
        out.fail(id, index.error());
    }
}

Result<std::uint32_t> Encoding::share(const SharedObject& object, bool is_owner) {
    if (target_ != Target::document) {
        return Error(ErrorCode::invalid,
                     "a shared_ptr or weak_ptr needs a whole document; use cairn::encode or cairn::save");
    }
    const auto next = static_cast<std::uint32_t>(shared_objects().entries.size());
    const std::uint32_t index = shared_->by_address.try_emplace(object.pointer.get(), next).first->second;
    const std::uint32_t owner =
        object.pointer.use_count() == 0 ? index : shared_->by_owner.try_emplace(object.pointer, index).first->second;
    if (owner != index) {
        return Error(ErrorCode::invalid,
                     "points into an object that another shared_ptr holds by another address or base, "
                     "so it would load as a copy");
    }
    if (index == next) shared_->entries.push_back({object});
    SharedObjects::Entry& entry = shared_->entries[index];
    if (entry.object.type != object.type) {
        return Error(ErrorCode::invalid, "one object is shared both as " + std::string(entry.object.type.name) +
                                             " and as " + std::string(object.type.name) +
                                             "; use one pointer type for it");
    }
    entry.has_owner = entry.has_owner || is_owner;
    return index;
}

void Encoding::write_shared(Output& out) {
    Encoder encoder{out, *this};
    if (shared_->entries.empty() || !out.open(shared_id, Type::array)) return;
    for (std::size_t index = 0; index < shared_->entries.size() && !out.has_failed(); ++index) {
        const SharedObject& object = shared_->entries[index].object;
        object.write(encoder, object);
    }
    for (const SharedObjects::Entry& entry : shared_->entries) {
        if (entry.has_owner || out.has_failed()) continue;
        out.fail(Error(ErrorCode::invalid, "a weak_ptr leads to a " + std::string(entry.object.type.name) +
                                               " that no saved shared_ptr owns, so it would load as expired"));
    }
    out.close();
}

std::string Encoding::sort_bytes(Output& out, const std::function<void(Encoder&)>& write) {
    return write_aside(out, out.depth() + 1, hops_, write);
}

std::string Encoding::write_aside(Output& out, std::size_t depth, std::size_t hops,
                                  const std::function<void(Encoder&)>& write) {
    Owned<Output> side = out.borrow();
    side->clear(depth);
    Encoding encoding(options_, Target::document);
    encoding.sorts_for_ = sorts_for_ != nullptr ? sorts_for_ : this;
    encoding.hops_ = hops;
    Encoder alone{*side, encoding};
    write(alone);
    std::string bytes(text_of(side->stream().value_or(Bytes())));
    out.give_back(std::move(side));
    return bytes;
}

std::uint64_t Encoding::content_hash(Output& out, const SharedObject& object) {
    if (hops_ == most_hops) return 0;
    auto& hashes = sorts_for_->shared_objects().content_hashes;
    const std::pair key(object.pointer.get(), hops_);
    if (const auto known = hashes.find(key); known != hashes.end()) return known->second.hash;
    const std::uint64_t hash =
        core::hash(write_aside(out, 1, hops_ + 1, [&](Encoder& alone) { object.write(alone, object); }));
    hashes.emplace(key, SharedObjects::Hashed{hash, object.pointer});
    return hash;
}

} // namespace cairn::detail
