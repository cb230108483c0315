#pragma once

#include <cairn/detail/reflect/state/keys.hpp>

#include "reflect/number_map.hpp"

#include <deque>
#include <unordered_map>

// The objects with keys in one document, as a save and a load both need them.
namespace cairn::detail {

/// Copies of keys, each as one number: its value, or the position of its text.
class KeyStore {
public:
    std::uint64_t keep(const KeyView& key) {
        if (key.type != Type::string) return key.number;
        texts_.emplace_back(key.text);
        return texts_.size() - 1;
    }
    [[nodiscard]] KeyView view(Type type, std::uint64_t kept) const {
        return type == Type::string ? KeyView{type, 0, texts_[static_cast<std::size_t>(kept)]} : KeyView{type, kept};
    }

private:
    std::deque<std::string> texts_;
};

struct Target {
    void* object;
    const KeyedClass* type;
    /// As a `KeyStore` has it.
    std::uint64_t key;
};

/// Tells which targets a pointer of one type can lead to.
class TargetFilter {
public:
    TargetFilter(const PointerType& pointer, const Context& context) : pointer_(pointer), context_(context) {}

    /// What such a pointer to the target holds. Null if there can be none.
    void* address_of(const Target& target) {
        if (target.type != latest_type_) look_up(*target.type);
        return latest_cast_ != nullptr ? latest_cast_->up(target.object) : nullptr;
    }

private:
    void look_up(const KeyedClass& type);

    const PointerType& pointer_;
    const Context& context_;
    NumberMap<const BaseCast*> casts_;
    const KeyedClass* latest_type_ = nullptr;
    const BaseCast* latest_cast_ = nullptr;
};

/// Finds objects by their keys. It borrows the keys' texts.
class KeyIndex {
public:
    /// Stands for a key that several objects have.
    static void* several();

    /// Call it first, with all the targets that may be added.
    void prepare(std::span<const Target> targets);
    void add(const KeyView& key, void* address);
    [[nodiscard]] bool has_repeats() const { return has_repeats_; }

    /// Null if no object has the key.
    [[nodiscard]] void* find(const KeyView& key) const {
        return key.type == Type::string ? find_text(key.text) : find_number(key.number);
    }
    [[nodiscard]] void* find_number(std::uint64_t number) const {
        const std::uint64_t offset = number - lowest_;
        return offset < dense_.size() ? dense_[static_cast<std::size_t>(offset)] : sparse_.find(number);
    }
    /// The text that is most like this one, or empty.
    [[nodiscard]] std::string_view nearest(std::string_view text) const;

private:
    [[nodiscard]] void* find_text(std::string_view text) const;

    /// For numbers that lie close together, from `lowest_` on.
    std::vector<void*> dense_;
    std::uint64_t lowest_ = 0;
    NumberMap<void*> sparse_;
    std::unordered_map<std::string_view, void*> texts_;
    bool has_repeats_ = false;
};

/// The key as a message shows it.
std::string key_text(const KeyView& key);
Error raw_pointer_needs_document();

} // namespace cairn::detail
