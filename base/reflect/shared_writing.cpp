#include <cairn/detail/access.hpp>
#include <cairn/detail/reflect/state/encoder.hpp>

#include "core/error.hpp"
#include "core/text.hpp"
#include "reflect/kept_objects.hpp"
#include "stream/references.hpp"

#include <deque>
#include <map>
#include <unordered_map>

// Writing `$shared`. Objects are numbered in the order in which they are met.
namespace cairn::detail {
namespace {

/// Sorting follows this many shared pointers in a row. The bound ends cycles, and keeps the work linear.
constexpr std::size_t most_hops = 4;

void note_stale_object(const NoticeSink& notices, std::size_t index) {
    core::notify(notices,
                 {.code = NoticeCode::stale_object,
                  .text =
                      "only unknown records still point to this object, so it is saved as it was loaded, without the "
                      "game's changes",
                  .path = {{{std::string(shared_id)}, {{}, index}}}});
}

} // namespace

struct SharedObjects final : Appendix {
    struct Entry {
        /// It has no `write` while only unknown records lead to it.
        SharedObject object{};
        bool has_owner = false;
        /// What stands in for it then.
        std::shared_ptr<const KeptObjects> kept_in{};
        const KeptObjects::Object* kept = nullptr;
        /// A stream of one record, if it was written before its turn.
        std::string written{};
    };

    struct Hashed {
        std::uint64_t hash;
        std::shared_ptr<const void> object; ///< An adapter may have made it, and its address must not be used again.
    };

    /// Writing one entry may add others, so they must not move.
    std::deque<Entry> entries;
    /// The entries that have a `write` which wasn't called yet.
    std::deque<std::uint32_t> unwritten;
    std::unordered_map<const void*, std::uint32_t> by_address;
    std::map<std::weak_ptr<const void>, std::uint32_t, std::owner_less<>> by_owner;
    /// By address, and by the number of pointers that were followed.
    std::map<std::pair<const void*, std::size_t>, Hashed> content_hashes;

    /// For a `Writer`, whose objects were all written aside by the calls that met them.
    void write(Output& out) override {
        if (Access::view(*out.stream()).find(shared_id)) {
            out.fail(Error(ErrorCode::invalid, "has shared pointers, and also a $shared that was written by hand"));
        }
        Encoding encoding(default_save_options());
        encoding.shared_ = this;
        encoding.write_shared(out);
    }
};

SharedObjects& Encoding::shared_objects() {
    if (shared_ != nullptr) return *shared_;
    const bool is_in_writer = writer_ != nullptr && writer_->appendix;
    if (!is_in_writer) own_objects_ = std::make_unique<SharedObjects>();
    shared_ = static_cast<SharedObjects*>((is_in_writer ? writer_->appendix : own_objects_).get());
    return *shared_;
}

void Encoding::hand_objects_to_writer() {
    if (!shared_->entries.empty() && pointer_form() == PointerForm::bare_index) {
        writer_->fail(Error(
            ErrorCode::invalid,
            "in the classic form, a shared_ptr or weak_ptr needs a whole document; use cairn::encode or cairn::save"));
    }
    for (; !shared_->unwritten.empty() && !writer_->has_failed(); shared_->unwritten.pop_front()) {
        const Status written = write_object_aside(*writer_, shared_->unwritten.front());
        if (!written) writer_->fail(written.error().under({{{std::string(shared_id)}}}));
    }
    // The objects may change before the next call.
    shared_->content_hashes.clear();
    if (own_objects_ && !shared_->entries.empty()) writer_->appendix = std::move(own_objects_);
}

PointerForm Encoding::pointer_form() const {
    if (sorts_for_ != nullptr) return PointerForm::sort_key;
    return options_.classic ? PointerForm::bare_index : PointerForm::reference;
}

void Encoding::write_number(Output& out, std::string_view id, std::uint64_t number) const {
    const auto index = static_cast<std::uint32_t>(number);
    switch (pointer_form()) {
    case PointerForm::sort_key: out.scalar(id, number); break;
    case PointerForm::bare_index: out.scalar(id, index); break;
    case PointerForm::reference: stream::write_reference(out, id, index); break;
    }
}

Result<std::uint64_t> Encoding::number_for(Output& out, const SharedObject& object, bool is_owner) {
    if (sorts_for_ == nullptr) {
        return share(object, is_owner).transform([](std::uint32_t index) { return std::uint64_t{index}; });
    }
    // An index that was given already tells objects with equal content apart.
    const auto& numbered = sorts_for_->shared_objects().by_address;
    const auto found = hops_ == 0 ? numbered.find(object.pointer.get()) : numbered.end();
    return found != numbered.end() ? std::uint64_t{found->second} : content_hash(out, object);
}

void Encoding::write_pointer(Output& out, std::string_view id, const SharedObject& object, bool is_owner) {
    if (object.pointer == nullptr) {
        out.record(id, Type::null, 0);
    } else if (const Result<std::uint64_t> number = number_for(out, object, is_owner)) {
        write_number(out, id, *number);
    } else {
        out.fail(id, number.error());
    }
}

void Encoding::write_kept(Output& out, std::string_view id, const Value& value,
                          const std::shared_ptr<const KeptObjects>& objects) {
    if (objects == nullptr || sorts_for_ != nullptr) {
        out.copy(id, value);
        return;
    }
    stream::copy_with_references(out, id, value, [&](std::string_view pointer_id, std::uint32_t old_index) {
        if (const Result<std::uint32_t> index = share_kept(objects, old_index)) {
            write_number(out, pointer_id, *index);
        } else {
            out.fail(pointer_id, index.error());
        }
    });
}

Result<std::uint32_t> Encoding::share_kept(const std::shared_ptr<const KeptObjects>& objects, std::uint32_t old_index) {
    const auto found = objects->by_old_index.find(old_index);
    if (found == objects->by_old_index.end()) {
        return Error(ErrorCode::invalid, "this unknown record points to shared object " + std::to_string(old_index) +
                                             ", which was not loaded; empty the UnknownRecords to save without it");
    }
    const KeptObjects::Object& kept = found->second;
    std::shared_ptr<const void> loaded = kept.loaded.lock();
    const void* address = loaded != nullptr ? loaded.get() : &kept;
    const auto next = static_cast<std::uint32_t>(shared_objects().entries.size());
    const std::uint32_t index = shared_->by_address.try_emplace(address, next).first->second;
    if (index == next) shared_->entries.push_back({{std::move(loaded), {}, nullptr}, true, objects, &kept});
    // The stream doesn't say whether the pointer owns, so it may be the only owner.
    shared_->entries[index].has_owner = true;
    return index;
}

Result<std::uint32_t> Encoding::share(const SharedObject& object, bool is_owner) {
    const auto next = static_cast<std::uint32_t>(shared_objects().entries.size());
    const std::uint32_t index = shared_->by_address.try_emplace(object.pointer.get(), next).first->second;
    const std::uint32_t owner =
        object.pointer.use_count() == 0 ? index : shared_->by_owner.try_emplace(object.pointer, index).first->second;
    if (owner != index) {
        return Error(
            ErrorCode::invalid,
            "points into an object that another shared_ptr holds by another address, so it would load as a copy");
    }
    if (index == next) shared_->entries.emplace_back();
    SharedObjects::Entry& entry = shared_->entries[index];
    if (entry.object.write == nullptr) {
        entry.object = object;
        shared_->unwritten.push_back(index);
    }
    if (entry.object.type != object.type) {
        return Error(ErrorCode::invalid,
                     "one object is shared both as " + std::string(entry.object.type.name) + " and as " +
                         std::string(object.type.name) +
                         "; use one pointer type for it, or give its base cairn_type() and a cairn::Registry");
    }
    entry.has_owner = entry.has_owner || is_owner;
    return index;
}

Status Encoding::write_object_aside(Output& out, std::size_t index) {
    SharedObjects::Entry& entry = shared_->entries[index];
    Output side(out, 1);
    Encoder encoder{side, *this};
    entry.object.write(encoder, entry.object);
    const Result<Bytes> stream = side.stream();
    if (stream) {
        entry.written = text_of(*stream);
        return {};
    }
    RecordPath path = stream.error().path();
    if (!path.steps.empty()) path.steps.front().index = index;
    return stream.error().with_path(std::move(path));
}

/// An object that only unknown records lead to may yet be met by a known pointer, and is then saved as the game has
/// it. So all the game's objects are written first, and those whose turn comes later wait on the side.
void Encoding::write_shared(Output& out) {
    Encoder encoder{out, *this};
    if (shared_->entries.empty() || !out.open(shared_id, Type::array)) return;
    std::size_t turn = 0;
    for (; !shared_->unwritten.empty() && !out.has_failed(); shared_->unwritten.pop_front()) {
        const std::size_t index = shared_->unwritten.front();
        if (index != turn) {
            if (const Status written = write_object_aside(out, index); !written) out.fail(written.error());
            continue;
        }
        const SharedObject& object = shared_->entries[turn].object;
        object.write(encoder, object);
        ++turn;
    }
    for (; turn < shared_->entries.size() && !out.has_failed(); ++turn) {
        const SharedObjects::Entry& entry = shared_->entries[turn];
        if (entry.written.empty()) {
            if (entry.kept->was_loaded) note_stale_object(options_.notices, turn);
            write_kept(out, {}, {entry.kept->type, entry.kept->bytes}, entry.kept_in);
        } else {
            out.copy({}, entry_at(&bytes_of(entry.written)[1]).value());
        }
    }
    for (const SharedObjects::Entry& entry : shared_->entries) {
        if (entry.has_owner || out.has_failed()) continue;
        out.fail(Error(ErrorCode::invalid, "a weak_ptr leads to a " + std::string(entry.object.type.name) +
                                               " that no saved shared_ptr owns, so it would load as expired"));
    }
    out.close();
    if (block_error_) out.fail(*block_error_);
}

std::string Encoding::sort_bytes(Output& out, const std::function<void(Encoder&)>& write) {
    return write_aside(out, out.depth() + 1, hops_, write);
}

std::string Encoding::write_aside(Output& out, std::size_t depth, std::size_t hops,
                                  const std::function<void(Encoder&)>& write) {
    Output side(out, depth);
    Encoding encoding(options_);
    encoding.sorts_for_ = sorts_for_ != nullptr ? sorts_for_ : this;
    encoding.hops_ = hops;
    Encoder alone{side, encoding};
    write(alone);
    return std::string(text_of(side.stream().value_or(Bytes())));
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
