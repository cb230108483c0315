#include <cairn/detail/reflect/codecs/named_enums.hpp>

#include "core/text.hpp"
#include "schema/reading_rules.hpp"

#include <bit>

namespace cairn::detail {
namespace {

std::string_view name_of(const EnumInfo& info, std::int64_t number) {
    const auto found = std::ranges::find(info.each, number, &EnumeratorKey::number);
    return found != info.each.end() ? found->name : "its fallback";
}

/// A number is what the enum was stored as before it had names.
Outcome read_one(Decoder& decoder, const Value& from, const EnumInfo& info, std::int64_t& number,
                 const Location& location) {
    std::int64_t stored_number = 0;
    const bool is_name = from.type == Type::string;
    if (!is_name && !read_scalar(from, stored_number)) return decoder.report.mismatch(location, from, Type::string);
    const std::string_view name = text_of(from.bytes);
    for (const EnumeratorKey& each : info.each) {
        const bool is_current = is_name ? each.name == name : each.number == stored_number;
        const bool is_former = is_name && each.former != nullptr && each.former->was(name);
        if (!is_current && !is_former) continue;
        if (!is_current) decoder.report.note_former_name();
        number = each.number;
        return Outcome::done;
    }
    if (!info.fallback) return decoder.report.unknown_name(location, "enumerator", from);
    number = *info.fallback;
    decoder.report.note_fallback(location, from, name_of(info, number));
    return Outcome::done;
}

/// A flag that is skipped leaves the others.
Outcome read_flags(Decoder& decoder, const Value& from, const EnumInfo& info, std::int64_t& bits,
                   const Location& location) {
    if (from.type != Type::string) {
        const std::optional<std::int64_t> number = schema::flag_bits(from);
        if (!number) return decoder.report.mismatch(location, from, Type::string);
        bits = *number;
        return join_flags(info, bits) ? Outcome::done : decoder.report.fail(location, schema::nameless_flags(from));
    }
    bits = 0;
    for (const std::string_view name : schema::split_flags(text_of(from.bytes))) {
        std::int64_t flag = 0;
        if (read_one(decoder, {Type::string, bytes_of(name)}, info, flag, location) == Outcome::failed)
            return Outcome::failed;
        bits |= flag;
    }
    return Outcome::done;
}

Error nameless_bits(const EnumInfo& info, std::int64_t bits) {
    std::int64_t nameless = bits;
    for (const EnumeratorKey& key : info.each) {
        if ((key.number & ~bits) == 0) nameless &= ~key.number;
    }
    return {ErrorCode::invalid, "no flag names the bits 0x" + core::to_hex(static_cast<std::uint64_t>(nameless)) +
                                    "; clear them, or declare them"};
}

void write_flags(Output& out, std::string_view id, const EnumInfo& info, std::int64_t bits) {
    if (const std::optional<std::string> names = join_flags(info, bits)) {
        out.string(id, *names);
    } else {
        out.fail(id, nameless_bits(info, bits));
    }
}

int bit_count(std::int64_t bits) { return std::popcount(static_cast<std::uint64_t>(bits)); }

} // namespace

Error nameless_enumerator(std::int64_t number) {
    return {ErrorCode::invalid, "the enum's value " + std::to_string(number) + " has no declared name"};
}

/// A name for several bits, such as `all`, may mean more in a later build. So it is used only for bits that have no
/// name of their own.
std::optional<std::string> join_flags(const EnumInfo& info, std::int64_t bits) {
    std::string text;
    std::int64_t covered = 0;
    const auto add = [&](const EnumeratorKey& key) {
        if (!text.empty()) text += '|';
        text += key.name;
        covered |= key.number;
    };
    if (bits == 0) {
        const auto none = std::ranges::find(info.each, 0, &EnumeratorKey::number);
        if (none != info.each.end()) add(*none);
    }
    for (int width = 1; width <= bit_count(bits) && covered != bits; ++width) {
        for (const EnumeratorKey& key : info.each) {
            const bool adds_bits = (key.number & ~bits) == 0 && (key.number & ~covered) != 0;
            if (adds_bits && bit_count(key.number) == width) add(key);
        }
    }
    return covered == bits ? std::optional(text) : std::nullopt;
}

void write_enumerator(Output& out, std::string_view id, const EnumInfo& info, std::size_t index, std::int64_t number) {
    if (info.are_flags) {
        write_flags(out, id, info, number);
    } else if (index < info.each.size()) {
        out.string(id, info.each[index].name);
    } else {
        out.fail(id, nameless_enumerator(number));
    }
}

Outcome read_enumerator(Decoder& decoder, const Value& from, const EnumInfo& info, std::int64_t& number,
                        const Location& location) {
    if (info.are_flags) return read_flags(decoder, from, info, number, location);
    return read_one(decoder, from, info, number, location);
}

} // namespace cairn::detail
