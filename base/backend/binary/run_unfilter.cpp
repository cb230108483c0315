#include "backend/binary/run_unfilter.hpp"

#include "backend/binary/bit_packing.hpp"

#include <algorithm>
#include <array>

namespace cairn::backend {
namespace {

/// Values are rebuilt so many at a time, so that the steps between stay in the fastest cache.
constexpr std::size_t batch_size = 1024;

struct PackedPlane {
    Bytes bytes;
    unsigned bits = 0;
    std::uint8_t base = 0;

    bool read(PartAreas& areas, std::size_t count) {
        const auto form = areas.script.number<std::uint8_t>();
        base = areas.script.number<std::uint8_t>();
        bits = form % in_deflated_area;
        AreaReader& area = form >= in_deflated_area ? areas.deflated : areas.stored;
        bytes = area.take(packed_size(count, bits));
        return bits <= 8 && area.is_sound() && areas.script.is_sound();
    }

    /// As many bytes from `first` on as `room` holds, there or where they lie. `first` is a multiple of eight.
    const std::uint8_t* unpack(std::size_t first, std::span<std::uint8_t> room) const {
        if (bits == 8 && base == 0) return reinterpret_cast<const std::uint8_t*>(bytes.data()) + first;
        if (bits == 0) {
            std::ranges::fill(room, base);
        } else {
            unpack_bits(bytes.subspan(packed_size(first, bits)), base, bits, room);
        }
        return room.data();
    }
};

/// Reads the planes of `count` numbers, and gives each batch to `use(first, numbers)`, which says whether to go on.
template <class T, class Use>
bool for_each_batch(PartAreas& areas, std::size_t count, Use use) {
    std::array<PackedPlane, sizeof(T)> planes{};
    const std::size_t plane_count = areas.script.number<std::uint8_t>();
    if (plane_count > planes.size() || !areas.script.is_sound()) return false;
    for (PackedPlane& plane : std::span(planes).first(plane_count)) {
        if (!plane.read(areas, count)) return false;
    }
    std::array<std::uint8_t, batch_size> room{};
    std::array<T, batch_size> numbers;
    for (std::size_t first = 0; first < count; first += batch_size) {
        const std::size_t size = std::min(batch_size, count - first);
        if (plane_count == 0) std::fill_n(numbers.begin(), size, T{0});
        for (std::size_t left = plane_count; left > 0; --left) {
            const std::uint8_t* bytes = planes[left - 1].unpack(first, std::span(room).first(size));
            if (left == plane_count) {
                std::copy_n(bytes, size, numbers.begin());
                continue;
            }
            for (std::size_t index = 0; index < size; ++index)
                numbers[index] = static_cast<T>(numbers[index] << 8U | bytes[index]);
        }
        if (!use(first, std::span<T>(numbers).first(size))) return false;
    }
    return true;
}

template <class T>
bool add_offset(PartAreas& areas, std::size_t count, std::byte* values) {
    const auto base = areas.script.number<T>();
    return for_each_batch<T>(areas, count, [base, values](std::size_t first, std::span<const T> numbers) {
        std::byte* to = values + first * sizeof(T);
        for (std::size_t index = 0; index < numbers.size(); ++index)
            store_little(to + index * sizeof(T), static_cast<T>(base + numbers[index]));
        return true;
    });
}

template <class T>
bool add_differences(PartAreas& areas, std::size_t count, std::byte* values) {
    store_little(values, areas.script.number<T>());
    return for_each_batch<T>(areas, count - 1, [values](std::size_t first, std::span<T> numbers) {
        // Compilers vectorise this loop only while it is apart from the sum.
        for (T& number : numbers) {
            const auto sign = static_cast<T>(T{0} - static_cast<T>(number & 1U));
            number = static_cast<T>(static_cast<T>(number >> 1U) ^ sign);
        }
        std::byte* to = values + first * sizeof(T);
        auto value = load_little<T>(to);
        for (const T step : numbers) {
            value = static_cast<T>(value + step);
            to += sizeof(T);
            store_little(to, value);
        }
        return true;
    });
}

template <class T>
bool look_up_codes(PartAreas& areas, std::size_t count, std::byte* values) {
    const std::size_t size = areas.script.number<std::uint16_t>();
    const std::byte* table = areas.script.take(size * sizeof(T)).data();
    if (size > largest_code_table) return false;
    return for_each_batch<std::uint16_t>(areas, count, [=](std::size_t first, std::span<const std::uint16_t> codes) {
        std::uint16_t highest = 0;
        for (const std::uint16_t code : codes) highest = std::max(highest, code);
        if (highest >= size) return false;
        std::byte* to = values + first * sizeof(T);
        for (std::size_t index = 0; index < codes.size(); ++index)
            std::memcpy(to + index * sizeof(T), table + codes[index] * sizeof(T), sizeof(T));
        return true;
    });
}

template <class T>
bool undo_transform(PartAreas& areas, std::size_t count, std::byte* values) {
    switch (static_cast<Transform>(areas.script.number<std::uint8_t>())) {
    case Transform::offset: return add_offset<T>(areas, count, values);
    case Transform::difference: return add_differences<T>(areas, count, values);
    case Transform::codes: return look_up_codes<T>(areas, count, values);
    default: return false;
    }
}

/// The other values are first rebuilt at the end of the run, and then move forward to their places.
template <class T>
bool restore_common_value(PartAreas& areas, std::size_t count, std::byte* values) {
    const auto common = areas.script.number<T>();
    std::size_t others_left = areas.script.number<std::uint32_t>();
    PackedPlane flag_plane;
    if (others_left == 0 || others_left > count || !flag_plane.read(areas, count)) return false;
    const auto next_other = [&] { return values + (count - others_left) * sizeof(T); };
    if (!undo_transform<T>(areas, others_left, next_other())) return false;

    std::array<std::uint8_t, batch_size> room{};
    // The common value, and then the batch's others.
    std::array<T, batch_size + 1> choices{common};
    for (std::size_t first = 0; first < count; first += batch_size) {
        const std::size_t size = std::min(batch_size, count - first);
        const std::span flags(flag_plane.unpack(first, std::span(room).first(size)), size);
        std::uint8_t any = 0;
        std::uint16_t others = 0;
        for (const std::uint8_t flag : flags) {
            any |= flag;
            others = static_cast<std::uint16_t>(others + flag);
        }
        if (any > 1 || others > others_left) return false;
        load_little(next_other(), std::span(choices).subspan(1, others));
        others_left -= others;

        std::byte* to = values + first * sizeof(T);
        std::size_t taken = 0;
        for (const std::size_t flag : flags) {
            taken += flag;
            store_little(to, choices[taken * flag]); // A product, as a jump would be mispredicted.
            to += sizeof(T);
        }
    }
    return others_left == 0;
}

template <class T>
bool unfilter(PartAreas& areas, std::span<std::byte> values) {
    const std::size_t count = values.size() / sizeof(T);
    switch (areas.script.number<std::uint8_t>()) {
    case 0: return undo_transform<T>(areas, count, values.data());
    case 1: return restore_common_value<T>(areas, count, values.data());
    default: return false;
    }
}

} // namespace

bool unfilter_run(PartAreas& areas, std::size_t width, std::span<std::byte> values) {
    switch (width) {
    case 1: return unfilter<std::uint8_t>(areas, values);
    case 2: return unfilter<std::uint16_t>(areas, values);
    case 4: return unfilter<std::uint32_t>(areas, values);
    case 8: return unfilter<std::uint64_t>(areas, values);
    default: return false;
    }
}

} // namespace cairn::backend
