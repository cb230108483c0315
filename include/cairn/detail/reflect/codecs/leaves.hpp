#pragma once

#include <cairn/detail/reflect/description/loadable.hpp>

#include <algorithm>

// Values with no parts: numbers, text, blobs, and records that are passed through.
namespace cairn::detail {

template <class T>
struct Codec<T, Shape::scalar> {
    CAIRN_INLINE static void write(Encoder& encoder, std::string_view id, T value) { encoder.out.scalar(id, value); }

    static Outcome read(Decoder& decoder, const Value& from, T& value, const Location& location) {
        if (from.type == type_of_scalar<T>()) {
            value = load_little<T>(from.bytes.data());
            return Outcome::done;
        }
        std::array<std::byte, sizeof(T)> converted{};
        const Outcome outcome = decoder.read_other_scalar(from, type_of_scalar<T>(), converted.data(), location);
        if (outcome == Outcome::done) value = load_little<T>(converted.data());
        return outcome;
    }
};

template <Text T>
CAIRN_INLINE std::string_view as_text(const T& text) {
    if constexpr (std::is_pointer_v<T>) {
        return c_string_text(text);
    } else {
        return {reinterpret_cast<const char*>(text.data()), static_cast<std::size_t>(text.size())};
    }
}

template <Text T>
CAIRN_INLINE void assign_text(T& text, Bytes bytes) {
    if constexpr (requires { text.c_str(); }) {
        text.assign(reinterpret_cast<decltype(text.c_str())>(bytes.data()), bytes.size());
    } else {
        refuse_view<T>();
    }
}

/// For containers of fixed capacity.
template <class T>
std::size_t capacity_of(const T& container) {
    if constexpr (FixedArray<T>) {
        return std::size(container);
    } else if constexpr (requires { container.max_size(); }) {
        return static_cast<std::size_t>(container.max_size());
    } else {
        return ~std::size_t{0};
    }
}

template <class T>
struct Codec<T, Shape::text> {
    CAIRN_INLINE static void write(Encoder& encoder, std::string_view id, const T& value) {
        encoder.out.string(id, as_text(value));
    }

    static Outcome read(Decoder& decoder, const Value& from, T& value, const Location& location) {
        if (from.type != Type::string) return decoder.report.mismatch(location, from, Type::string);
        if (from.bytes.size() > capacity_of(value))
            return decoder.report.too_many(location, from.bytes.size(), capacity_of(value));
        if (!decoder.reserve_memory(location, from.bytes.size(), 1)) return Outcome::failed;
        assign_text(value, from.bytes);
        return Outcome::done;
    }
};

template <class T>
CAIRN_INLINE std::size_t size_of(T& range) {
    if constexpr (requires { std::size(range); }) {
        return static_cast<std::size_t>(std::size(range));
    } else {
        std::size_t count = 0;
        for (auto each = std::begin(range); each != std::end(range); ++each) ++count;
        return count;
    }
}

template <class T>
struct Codec<T, Shape::blob> {
    static void write(Encoder& encoder, std::string_view id, const T& value) {
        if (std::byte* to = encoder.out.record(id, Type::blob, size_of(value)))
            std::copy(std::begin(value), std::end(value), to);
    }

    static Outcome read(Decoder& decoder, const Value& from, T& value, const Location& location) {
        return decoder.read_stored_form(from, ValueKind::blob, location, [&](const Value& stored) {
            return read_bytes(decoder, stored, value, location);
        });
    }

private:
    static Outcome read_bytes(Decoder& decoder, const Value& from, T& value, const Location& location) {
        if (from.type != Type::blob) return decoder.report.mismatch(location, from, Type::blob);
        if (from.bytes.size() > capacity_of(value))
            return decoder.report.too_many(location, from.bytes.size(), capacity_of(value));
        if constexpr (FixedArray<T>) {
            std::copy(from.bytes.begin(), from.bytes.end(), std::begin(value));
            if (from.bytes.size() < std::size(value))
                return decoder.note_short_array({&location}, from.bytes.size(), std::size(value));
        } else {
            if (!decoder.reserve_memory(location, from.bytes.size(), 1)) return Outcome::failed;
            value.assign(from.bytes.begin(), from.bytes.end());
        }
        return Outcome::done;
    }
};

template <class T>
struct Codec<T, Shape::null> {
    static void write(Encoder& encoder, std::string_view id, const T& /*value*/) {
        encoder.out.record(id, Type::null, 0);
    }

    static Outcome read(Decoder& decoder, const Value& from, T& /*value*/, const Location& location) {
        return from.type == Type::null ? Outcome::done : decoder.report.mismatch(location, from, Type::null);
    }
};

/// For a `Block` member.
CAIRN_API Outcome read_block(Decoder& decoder, const Value& from, Block& block, const Location& location);

template <class T>
struct Codec<T, Shape::block> {
    static void write(Encoder& encoder, std::string_view id, View value) {
        encoder.encoding.write_block(encoder.out, id, value);
    }
    static void write(Encoder& encoder, std::string_view id, const Block& value) { write(encoder, id, value.view()); }

    static Outcome read(Decoder& decoder, const Value& from, T& value, const Location& location) {
        if constexpr (std::is_same_v<T, Block>) {
            return read_block(decoder, from, value, location);
        } else {
            refuse_view<T>();
            return Outcome::failed;
        }
    }
};

template <class T>
struct Codec<T, Shape::record> {
    static void write(Encoder& encoder, std::string_view id, const Record& value) {
        encoder.encoding.note_copy({value.type(), value.bytes()});
        encoder.out.copy(id, {value.type(), value.bytes()});
    }

    static Outcome read(Decoder& /*decoder*/, const Value& /*from*/, T& /*value*/, const Location& /*location*/) {
        refuse_view<T>();
        return Outcome::failed;
    }
};

} // namespace cairn::detail
