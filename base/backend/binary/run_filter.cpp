#include "backend/binary/run_filter.hpp"

#include "backend/binary/run_choice.hpp"
#include "stream/types.hpp"

#include <limits>

namespace cairn::backend {
namespace {

constexpr bool is_signed(Type type) {
    return type == Type::s_int8 || type == Type::s_int16 || type == Type::s_int32 || type == Type::s_int64;
}

/// Numbers values in order of first occurrence, in a hash table that is at most an eighth full.
template <class T>
class CodeTable {
public:
    /// Writes a 16-bit code for each value. False if there are more than `most` different ones.
    bool encode(Values<T> values, std::size_t most, std::byte* codes) {
        for (std::size_t index = 0; index < values.count; ++index) {
            const T value = values[index];
            std::size_t slot = slot_of(value);
            while (slots_[slot] != 0 && values_[slots_[slot] - 1U] != value) slot = (slot + 1) % slots_.size();
            if (slots_[slot] == 0) {
                if (size_ == most) return false;
                values_[size_] = value;
                ++size_;
                slots_[slot] = static_cast<std::uint16_t>(size_);
            }
            store_little(codes + index * 2, static_cast<std::uint16_t>(slots_[slot] - 1));
        }
        return true;
    }

    [[nodiscard]] std::span<const T> values() const { return std::span(values_).first(size_); }

private:
    static constexpr unsigned slot_bits = 14;

    static std::size_t slot_of(std::uint64_t value) {
        return static_cast<std::size_t>(value * 0x9E3779B97F4A7C15 >> (64 - slot_bits));
    }

    /// A code plus 1, or 0 where the slot is free.
    std::array<std::uint16_t, std::size_t{1} << slot_bits> slots_{};
    std::array<T, largest_code_table> values_{};
    std::size_t size_ = 0;
};

} // namespace

/// Its loops take their inputs by value and make no calls, so that compilers vectorise them.
template <class T>
class RunFilter::Typed {
public:
    Typed(RunFilter& filter, Type type, PartBuilder& part) : filter_(filter), type_(type), part_(part) {}

    void add(Bytes run) {
        Values<T> values{run.data(), run.size() / sizeof(T)};
        put<std::uint8_t>(sizeof(T));
        put(static_cast<std::uint32_t>(values.count));
        if (is_constant(values)) {
            put<std::uint8_t>(0);
            put_constant(values[0]);
            return;
        }
        const RunSample sample(values);
        // A flag takes a bit, which narrow values don't repay.
        const std::optional<T> common = sample.varying_bits() > 4 ? sample.common_value() : std::nullopt;
        put<std::uint8_t>(common ? 1 : 0);
        if (!common) {
            put_values(values, sample);
            return;
        }
        values = take_out(*common, values);
        if (is_constant(values)) {
            put_constant(values[0]);
        } else {
            put_values(values, RunSample(values));
        }
    }

private:
    template <class Number>
    void put(Number number) {
        append_number(part_.script, number);
    }
    void put(Transform transform) { put(static_cast<std::uint8_t>(transform)); }

    static bool is_constant(Values<T> values) {
        return std::memcmp(values.bytes, values.bytes + sizeof(T), (values.count - 1) * sizeof(T)) == 0;
    }

    [[nodiscard]] std::uint8_t* plane() const { return reinterpret_cast<std::uint8_t*>(filter_.plane_.data()); }

    /// Puts a flag for each value, and returns those that aren't `common`.
    Values<T> take_out(T common, Values<T> values) {
        std::uint8_t* flags = plane();
        for (std::size_t index = 0; index < values.count; ++index) flags[index] = values[index] != common ? 1 : 0;
        std::byte* others = filter_.others_.data();
        std::size_t count = 0;
        for (std::size_t index = 0; index < values.count; ++index) {
            store_little(others + count * sizeof(T), values[index]);
            count += flags[index];
        }
        put(common);
        put(static_cast<std::uint32_t>(count));
        part_.add_plane({flags, values.count});
        return {others, count};
    }

    void put_values(Values<T> values, const RunSample<T>& sample) {
        // The range of floats says nothing about their bits, so they keep all their planes.
        const bool is_real = stream::is_real(type_);
        const Range range = is_real ? Range{0, std::numeric_limits<T>::max()} : range_of(values);
        const unsigned offset_bits = is_real ? sample.varying_bits() : bits_of(range.span);
        const Transform transform = choose_transform(sample, values.count, offset_bits);
        if (transform == Transform::difference) {
            put_differences(values);
            return;
        }
        if (transform == Transform::codes && put_codes(values)) return;
        put(Transform::offset);
        put(range.lowest);
        put_planes(values.count, bits_of(range.span),
                   [values, range](std::size_t index) { return static_cast<T>(values[index] - range.lowest); });
    }

    void put_constant(T value) {
        put(Transform::offset);
        put(value);
        put<std::uint8_t>(0);
    }

    struct Range {
        T lowest;
        T span;
    };

    [[nodiscard]] Range range_of(Values<T> values) const {
        // Flipping the top bit puts unsigned values into the order of signed ones, which more processors can compare.
        using Signed = std::make_signed_t<T>;
        const auto flip = static_cast<T>(is_signed(type_) ? 0 : std::numeric_limits<Signed>::min());
        Signed lowest = std::numeric_limits<Signed>::max();
        Signed highest = std::numeric_limits<Signed>::min();
        for (std::size_t index = 0; index < values.count; ++index) {
            const auto value = static_cast<Signed>(values[index] ^ flip);
            lowest = std::min(lowest, value);
            highest = std::max(highest, value);
        }
        return {static_cast<T>(static_cast<T>(lowest) ^ flip),
                static_cast<T>(static_cast<T>(highest) - static_cast<T>(lowest))};
    }

    void put_differences(Values<T> values) {
        const auto difference = [values](std::size_t index) {
            return zigzag_difference(values[index], values[index + 1]);
        };
        T all = 0;
        for (std::size_t index = 0; index < values.count - 1; ++index) all |= difference(index);
        put(Transform::difference);
        put(values[0]);
        put_planes(values.count - 1, bits_of(all), difference);
    }

    /// False, with nothing put, if there are too many different values.
    CAIRN_NOINLINE bool put_codes(Values<T> values) {
        CodeTable<T> table;
        // With no more than this, the table and the codes keep within `bound`.
        const std::size_t most = std::min(sizeof(T) > 2 ? largest_code_table : 256, values.count / 8);
        if (!table.encode(values, most, filter_.codes_.data())) return false;
        put(Transform::codes);
        put(static_cast<std::uint16_t>(table.values().size()));
        store_little(part_.script.extend(table.values().size_bytes()), table.values());
        const Values<std::uint16_t> codes{filter_.codes_.data(), values.count};
        put_planes(codes.count, bits_of(table.values().size() - 1),
                   [codes](std::size_t index) { return codes[index]; });
        return true;
    }

    /// `number(index)` has at most `bits` bits.
    template <class Number>
    void put_planes(std::size_t count, unsigned bits, Number number) {
        put(static_cast<std::uint8_t>((bits + 7) / 8));
        std::uint8_t* bytes = plane();
        for (unsigned shift = 0; shift < bits; shift += 8) {
            for (std::size_t index = 0; index < count; ++index)
                bytes[index] = static_cast<std::uint8_t>(number(index) >> shift);
            part_.add_plane({bytes, count});
        }
    }

    RunFilter& filter_;
    Type type_;
    PartBuilder& part_;
};

RunFilter::RunFilter(std::size_t largest_run, std::pmr::memory_resource* memory)
    : others_(memory), codes_(memory), plane_(memory) {
    const std::size_t most_values = std::min(largest_run, longest_run);
    others_.reserve(largest_run);
    codes_.reserve(most_values * sizeof(std::uint16_t));
    plane_.reserve(most_values);
}

void RunFilter::add(Bytes run, Type type, PartBuilder& part) {
    switch (detail::scalar_width(type)) {
    case 1: Typed<std::uint8_t>(*this, type, part).add(run); break;
    case 2: Typed<std::uint16_t>(*this, type, part).add(run); break;
    case 4: Typed<std::uint32_t>(*this, type, part).add(run); break;
    default: Typed<std::uint64_t>(*this, type, part).add(run); break;
    }
}

} // namespace cairn::backend
