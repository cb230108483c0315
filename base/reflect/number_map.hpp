#pragma once

#include <cairn/detail/attributes.hpp>

#include <algorithm>
#include <bit>
#include <cstdint>
#include <vector>

namespace cairn::detail {

/// A hash table from numbers to values, in one block of memory, so that a lookup has only one cache miss. A value that
/// is `Value()` stands for none.
template <class Value>
class NumberMap {
public:
    void reserve(std::size_t count) {
        if (2 * count < slots_.size()) return;
        std::vector<Slot> old(std::bit_ceil(std::max<std::size_t>(2 * count + 1, 16)));
        old.swap(slots_);
        shift_ = 64 - std::countr_zero(slots_.size());
        // So that no file can choose keys that collide.
        seed_ = reinterpret_cast<std::uintptr_t>(slots_.data());
        for (const Slot& slot : old) {
            if (slot.value != Value()) slots_[position_of(slot.key)] = slot;
        }
    }

    /// The key's value, which the caller must set if it is none.
    Value& operator[](std::uint64_t key) {
        reserve(count_ + 1);
        Slot& slot = slots_[position_of(key)];
        if (slot.value == Value()) ++count_;
        slot.key = key;
        return slot.value;
    }

    [[nodiscard]] Value find(std::uint64_t key) const {
        return slots_.empty() ? Value() : slots_[position_of(key)].value;
    }

private:
    struct Slot {
        std::uint64_t key = 0;
        Value value{};
    };

    /// Of the key, or of the free slot where it would go.
    [[nodiscard]] std::size_t position_of(std::uint64_t key) const {
        constexpr std::uint64_t odd = 0x9E3779B97F4A7C15;
        std::uint64_t hash = (key ^ seed_) * odd;
        hash = (hash ^ (hash >> 32U)) * odd;
        auto position = static_cast<std::size_t>(hash >> shift_);
        while (slots_[position].key != key && slots_[position].value != Value())
            position = (position + 1) & (slots_.size() - 1);
        return position;
    }

    std::vector<Slot> slots_;
    std::size_t count_ = 0;
    int shift_ = 0;
    std::uint64_t seed_ = 0;
};

} // namespace cairn::detail
