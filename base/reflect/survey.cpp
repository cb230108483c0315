#include <cairn/detail/reflect/codecs/survey.hpp>

#include "reflect/kept_objects.hpp"
#include "reflect/targets.hpp"
#include "stream/children.hpp"

#include <set>

// Finds the key that a raw pointer is saved as.
namespace cairn::detail {
namespace {

void add_numbers(const Value& value, NumberMap<bool>& numbers) {
    if (stream::is_container(value.type)) {
        stream::for_each_child(value, [&](std::string_view /*id*/, std::size_t /*position*/, const Value& child) {
            add_numbers(child, numbers);
            return true;
        });
    } else if (std::uint32_t number = 0; stream::is_integer(value.type) && read_scalar(value, number)) {
        numbers[number] = true;
    }
}

std::uint64_t number_of(const void* address) { return reinterpret_cast<std::uintptr_t>(address); }

} // namespace

/// What a survey has found.
class SavedTargets {
public:
    explicit SavedTargets(const Context& context) : context_(context) {}

    void add(const KeyedClass& type, const void* object, const KeyView& key) {
        targets_.push_back({const_cast<void*>(object), &type, keys_.keep(key)});
    }

    void add(const KeyedClass& type, const void* object, const AutoKey& key) {
        auto_keys_.push_back({targets_.size(), &key});
        highest_ = std::max(highest_, key.number());
        // Until it has a number, its place in the survey serves to sort by.
        const std::uint64_t number = key.number() != 0 ? key.number() : UINT32_MAX - auto_keys_.size();
        targets_.push_back({const_cast<void*>(object), &type, number});
    }

    void add_unknown(const UnknownRecords& unknown) {
        if (!unknown.view().empty()) unknown_.push_back(unknown);
    }

    /// Call it once the survey is over.
    void finish() {
        number_new_objects();
        indices_.clear();
        is_finished_ = true;
    }

    bool find_key(const PointerType& type, const void* address, KeyView& key) {
        const Index& index = index_for(type);
        // While the survey sorts, an object that it hasn't met yet counts as null.
        if (!look_up(index, address, key)) return !is_finished_;
        return !index.by_key.has_repeats() || index.by_key.find(key) != KeyIndex::several();
    }

    Error why_no_key(const PointerType& type, const void* address) {
        const std::string name(short_type_name(type.type.name));
        if (KeyView key; look_up(index_for(type), address, key)) {
            return {ErrorCode::ambiguous, "points to the " + name + " with the key " + key_text(key) +
                                              ", which another has too; give each its own, or use a cairn::AutoKey"};
        }
        const std::string subclass_needs = type.key_field.empty() ? "a key, and to name its base" : "to name its base";
        return {ErrorCode::invalid, "points to no " + name +
                                        " that is saved in this document; save the object as a member, "
                                        "an element or behind a smart pointer, but not through an adapter, a getter or "
                                        "a flat container; a subclass needs " +
                                        subclass_needs};
    }

private:
    struct Index {
        Index(const PointerType& pointer, const Context& context) : type(&pointer), filter(pointer, context) {}

        const PointerType* type;
        TargetFilter filter;
        /// How many of the targets it has been shown.
        std::size_t count = 0;
        /// Each target's number, plus one.
        NumberMap<std::size_t> by_address;
        /// It stays empty during the survey.
        KeyIndex by_key;
    };

    struct NumberedTarget {
        std::size_t target;
        const AutoKey* key;
    };

    bool look_up(const Index& index, const void* address, KeyView& key) const {
        const std::size_t found = index.by_address.find(number_of(address));
        if (found != 0) key = key_of(targets_[found - 1]);
        return found != 0;
    }

    [[nodiscard]] KeyView key_of(const Target& target) const { return keys_.view(target.type->key_type, target.key); }

    const Index& index_for(const PointerType& type) {
        auto found = std::ranges::find(indices_, &type, [](const auto& index) { return index->type; });
        if (found == indices_.end()) found = indices_.insert(found, std::make_unique<Index>(type, context_));
        if ((*found)->count != targets_.size()) catch_up(**found);
        return **found;
    }

    void catch_up(Index& index) {
        if (is_finished_) {
            index.by_address.reserve(targets_.size());
            index.by_key.prepare(targets_);
        }
        for (; index.count < targets_.size(); ++index.count) {
            const Target& target = targets_[index.count];
            void* address = index.filter.address_of(target);
            if (address == nullptr) continue;
            index.by_address[number_of(address)] = index.count + 1;
            if (is_finished_) index.by_key.add(key_of(target), address);
        }
    }

    /// The numbers that no new object may get.
    [[nodiscard]] NumberMap<bool> taken_numbers() const {
        NumberMap<bool> taken;
        for (const Target& target : targets_) {
            if (target.type->key_type != Type::string) taken[target.key] = true;
        }
        std::set<const KeptObjects*> kept;
        for (const UnknownRecords& unknown : unknown_) {
            add_numbers({Type::list, unknown.view().bytes()}, taken);
            const KeptObjects* objects = Access::pointers(unknown).objects.get();
            if (objects == nullptr || !kept.insert(objects).second) continue;
            for (const auto& [index, object] : objects->by_old_index) add_numbers({object.type, object.bytes}, taken);
        }
        return taken;
    }

    void number_new_objects() {
        if (auto_keys_.empty()) return;
        std::vector<NumberedTarget> unnumbered;
        std::vector<Target> numbered;
        for (const NumberedTarget& each : auto_keys_) {
            if (each.key->number() != 0) numbered.push_back(targets_[each.target]);
        }
        // Of those that have one number, the original keeps it.
        const auto generation = [](const NumberedTarget& each) { return Access::generation(*each.key); };
        if (!std::ranges::is_sorted(auto_keys_, {}, generation)) std::ranges::stable_sort(auto_keys_, {}, generation);
        KeyIndex seen;
        seen.prepare(numbered);
        for (const NumberedTarget& each : auto_keys_) {
            const KeyView key = view_of_key(each.key->number());
            if (key.number == 0 || seen.find(key) != nullptr) {
                unnumbered.push_back(each);
                targets_[each.target].key = 0;
            } else {
                seen.add(key, targets_[each.target].object);
            }
        }
        if (unnumbered.empty()) return;
        std::ranges::sort(unnumbered, {}, &NumberedTarget::target);
        const NumberMap<bool> taken = taken_numbers();
        for (const NumberedTarget& each : unnumbered) {
            ++highest_;
            while (highest_ == 0 || taken.find(highest_)) ++highest_;
            Access::number(*each.key) = highest_;
            targets_[each.target].key = highest_;
        }
    }

    const Context& context_;
    KeyStore keys_;
    std::vector<Target> targets_;
    std::vector<NumberedTarget> auto_keys_;
    std::uint32_t highest_ = 0;
    /// Copies, as an adapter may have made them.
    std::vector<UnknownRecords> unknown_;
    std::vector<std::unique_ptr<Index>> indices_;
    bool is_finished_ = false;
};

struct Survey::Waiting {
    struct Item {
        const void* object;
        Walk walk;
        std::size_t depth_left;
    };

    std::deque<Item> shared;
    std::deque<Item> unordered;
    NumberMap<bool> met;
    /// An adapter may have made one, whose address must not be used again.
    std::vector<std::shared_ptr<const void>> owners;
};

Survey::Survey(Encoder& sorter, SavedTargets& targets)
    : encoder(sorter), targets_(targets), depth_left_(most_depth()), waiting_(std::make_unique<Waiting>()) {}

Survey::~Survey() = default;

// A pointer or an adapter is a step of the walk, but no level of the stream.
std::size_t Survey::most_depth() const { return 4 * (encoder.out.limits().depth + 1); }

void Survey::add_target(const KeyedClass& type, const void* object, const KeyView& key) {
    if (!is_moved) targets_.add(type, object, key);
}

void Survey::add_target(const KeyedClass& type, const void* object, const AutoKey& key) {
    if (!is_moved) targets_.add(type, object, key);
}

void Survey::add_unknown(const UnknownRecords& unknown) { targets_.add_unknown(unknown); }

void Survey::add_shared(std::shared_ptr<const void> object, Walk walk) {
    if (std::exchange(waiting_->met[number_of(object.get())], true)) return;
    waiting_->shared.push_back({object.get(), walk, most_depth()});
    waiting_->owners.push_back(std::move(object));
}

void Survey::add_unordered(const void* container, Walk walk) {
    // A value that is moved may be an adapter's, which is gone soon.
    if (is_moved) {
        walk(*this, container);
    } else {
        waiting_->unordered.push_back({container, walk, depth_left_});
    }
}

void Survey::finish() {
    while (!waiting_->shared.empty() || !waiting_->unordered.empty()) {
        std::deque<Waiting::Item>& queue = !waiting_->shared.empty() ? waiting_->shared : waiting_->unordered;
        const Waiting::Item item = queue.front();
        queue.pop_front();
        depth_left_ = item.depth_left;
        item.walk(*this, item.object);
    }
}

void Encoding::start_survey(Output& out) {
    if (sorts_for_ != nullptr) {
        sorts_for_->survey(out);
        targets_ = sorts_for_->targets_;
        return;
    }
    own_targets_ = std::make_shared<SavedTargets>(options_.context);
    targets_ = own_targets_.get();
    if (root_.walk != nullptr) {
        // Sorting has an encoding of its own here, as it sees keys that aren't final.
        Encoding sorting(options_);
        sorting.targets_ = targets_;
        Output side(out, 0);
        Encoder sorter{side, sorting};
        Survey survey(sorter, *targets_);
        root_.walk(survey, root_.value);
        survey.finish();
    }
    targets_->finish();
}

bool Encoding::find_key(Output& out, const PointerType& type, const void* address, KeyView& key) {
    survey(out);
    return targets_->find_key(type, address, key);
}

Error Encoding::why_no_key(const PointerType& type, const void* address) const {
    return root_.value != nullptr ? targets_->why_no_key(type, address) : raw_pointer_needs_document();
}

} // namespace cairn::detail
