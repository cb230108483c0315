#pragma once

#include <cairn/fields.hpp>

#include <cstring>
#include <string>
#include <tuple>
#include <variant>
#include <vector>

// A plain, untagged, bounds-checked memcpy serializer. It stands for the fastest libraries.
namespace bench {

struct RawOut {
    std::string& buffer;
    char* next = buffer.data();
    char* end = next + buffer.size();

    [[gnu::always_inline]] void bytes(const void* from, std::size_t size) {
        if (size > static_cast<std::size_t>(end - next)) [[unlikely]] {
            const auto used = next - buffer.data();
            buffer.resize(buffer.size() * 2 + size);
            next = buffer.data() + used;
            end = buffer.data() + buffer.size();
        }
        std::memcpy(next, from, size);
        next += size;
    }
    template <class... Ts>
    [[gnu::always_inline]] void operator()(const Ts&... values) {
        (bytes(&values, sizeof values), ...);
    }
    [[gnu::always_inline]] void count(const auto& sequence) { (*this)(static_cast<std::uint32_t>(sequence.size())); }
    [[gnu::always_inline]] void text(const std::string& value) {
        count(value);
        bytes(value.data(), value.size());
    }
    [[gnu::always_inline]] bool presence(const auto& optional) {
        (*this)(optional.has_value());
        return optional.has_value();
    }
    [[gnu::always_inline]] std::size_t index(const auto& variant) {
        (*this)(static_cast<std::uint8_t>(variant.index()));
        return variant.index();
    }
    template <class T>
    [[gnu::always_inline]] static const T& alternative(const auto& variant) {
        return std::get<T>(variant);
    }
};

struct RawIn {
    std::string_view rest;

    [[gnu::always_inline]] const char* take(std::size_t size) {
        if (size > rest.size()) std::abort();
        const char* start = rest.data();
        rest.remove_prefix(size);
        return start;
    }
    [[gnu::always_inline]] void bytes(void* to, std::size_t size) { std::memcpy(to, take(size), size); }
    template <class... Ts>
    [[gnu::always_inline]] void operator()(Ts&... values) {
        (bytes(&values, sizeof values), ...);
    }
    [[gnu::always_inline]] std::size_t length() {
        std::uint32_t value = 0;
        (*this)(value);
        if (value > rest.size()) std::abort();
        return value;
    }
    [[gnu::always_inline]] void count(auto& sequence) { sequence.resize(length()); }
    [[gnu::always_inline]] void text(std::string& value) {
        const std::size_t size = length();
        value.assign(take(size), size);
    }
    [[gnu::always_inline]] bool presence(auto& optional) {
        if (*take(1) == 0) return false;
        optional.emplace();
        return true;
    }
    [[gnu::always_inline]] std::size_t index(const auto& /*variant*/) { return static_cast<std::uint8_t>(*take(1)); }
    template <class T>
    [[gnu::always_inline]] static T& alternative(auto& variant) {
        return variant.template emplace<T>();
    }
};

/// For a type whose vectors are copied in one go, as it has nothing but numbers and no padding.
template <class T>
inline constexpr bool is_copied_whole = std::is_arithmetic_v<T> && !std::is_same_v<T, bool>;

template <class Archive, class Sequence>
void transfer_elements(Archive& archive, Sequence& sequence);

/// It expands to what one would write by hand. `value` is const for `RawOut`.
template <class Archive, class Value>
void transfer_any(Archive& archive, Value& value) {
    using T = std::remove_const_t<Value>;
    if constexpr (std::is_arithmetic_v<T> || std::is_enum_v<T>) {
        archive(value);
    } else if constexpr (std::is_same_v<T, std::string>) {
        archive.text(value);
    } else if constexpr (cairn::Described<T>) {
        cairn::for_each_field(value, [&](std::string_view /*id*/, auto& member) { transfer_any(archive, member); });
    } else if constexpr (requires { value.has_value(); }) {
        if (archive.presence(value)) transfer_any(archive, *value);
    } else if constexpr (requires { value.size(); }) {
        transfer_elements(archive, value);
    } else {
        std::apply([&](auto&... part) { (transfer_any(archive, part), ...); }, value);
    }
}

template <class Archive, class Sequence>
void transfer_elements(Archive& archive, Sequence& sequence) {
    using Element = typename Sequence::value_type;
    archive.count(sequence);
    if constexpr (is_copied_whole<Element>) {
        if (!sequence.empty()) archive.bytes(sequence.data(), sequence.size() * sizeof(Element));
    } else if constexpr (std::is_same_v<Element, bool>) {
        for (auto&& bit : sequence) {
            bool flag = bit;
            archive(flag);
            if constexpr (!std::is_const_v<Sequence>) bit = flag;
        }
    } else {
        for (auto& element : sequence) transfer_any(archive, element);
    }
}

template <class T>
[[gnu::flatten, gnu::noinline]] std::string_view raw_encode(const T& value, std::string& buffer) {
    RawOut out{buffer};
    transfer_any(out, value);
    return {buffer.data(), out.next};
}

template <class T>
[[gnu::flatten, gnu::noinline]] T raw_decode(std::string_view bytes) {
    RawIn in{bytes};
    T value;
    transfer_any(in, value);
    return value;
}

} // namespace bench
