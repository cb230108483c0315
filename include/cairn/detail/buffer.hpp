#pragma once

#include <cairn/text.hpp>

#include <memory>
#include <memory_resource>
#include <utility>

namespace cairn::detail {

inline std::pmr::memory_resource* or_heap(std::pmr::memory_resource* memory) {
    return memory != nullptr ? memory : std::pmr::new_delete_resource();
}

/// Growable bytes that, unlike a vector's, are not zeroed first.
class CAIRN_API Buffer {
public:
    Buffer() = default;
    explicit Buffer(std::pmr::memory_resource* memory) : memory_(memory) {}
    Buffer(Buffer&& other) noexcept : memory_(other.memory_) { swap(other); }
    Buffer& operator=(Buffer&& other) noexcept {
        Buffer(std::move(other)).swap(*this);
        return *this;
    }
    ~Buffer();

    [[nodiscard]] std::byte* data() { return begin_; }
    [[nodiscard]] Bytes bytes() const { return {begin_, size()}; }
    [[nodiscard]] std::size_t size() const { return static_cast<std::size_t>(end_ - begin_); }
    [[nodiscard]] std::size_t room() const { return static_cast<std::size_t>(room_end_ - end_); }
    [[nodiscard]] std::pmr::memory_resource* memory() const { return or_heap(memory_); }

    /// Adds `count` unset bytes and returns the first. Earlier pointers into the buffer may no longer be valid.
    std::byte* extend(std::size_t count) {
        if (count > room()) grow(count);
        return extend_within_room(count);
    }
    std::byte* extend_within_room(std::size_t count) { return std::exchange(end_, end_ + count); }
    void append(Bytes more);
    void truncate(std::size_t new_size) { end_ = begin_ + new_size; }
    void reserve(std::size_t capacity);

private:
    void grow(std::size_t count);
    void swap(Buffer& other) noexcept {
        std::swap(memory_, other.memory_);
        std::swap(begin_, other.begin_);
        std::swap(end_, other.end_);
        std::swap(room_end_, other.room_end_);
    }

    std::pmr::memory_resource* memory_ = nullptr;
    std::byte* begin_ = nullptr;
    std::byte* end_ = nullptr;
    std::byte* room_end_ = nullptr;
};

struct ReturnToResource {
    std::pmr::memory_resource* memory = nullptr;

    template <class T>
    void operator()(T* object) const {
        std::pmr::polymorphic_allocator<>(memory).delete_object(object);
    }
};

/// An object that lives in a memory resource.
template <class T>
using Owned = std::unique_ptr<T, ReturnToResource>;

template <class T, class... Arguments>
Owned<T> make_owned(std::pmr::memory_resource* memory, Arguments&&... arguments) {
    return Owned<T>(std::pmr::polymorphic_allocator<>(memory).new_object<T>(std::forward<Arguments>(arguments)...),
                    ReturnToResource{memory});
}

} // namespace cairn::detail
