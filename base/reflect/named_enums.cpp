#include <cairn/detail/reflect/named_enums.hpp>

namespace cairn::detail {
namespace {

std::string_view name_of(const EnumInfo& info, std::int64_t number) {
    const auto found = std::ranges::find(info.each, number, &EnumeratorKey::number);
    return found != info.each.end() ? found->name : "its fallback";
}

} // namespace

Error nameless_enumerator(std::int64_t number) {
    return {ErrorCode::invalid, "the enum's value " + std::to_string(number) + " has no declared name"};
}

void write_enumerator(Output& out, std::string_view id, const EnumInfo& info, std::size_t index, std::int64_t number) {
    if (index < info.each.size()) {
        out.string(id, info.each[index].name);
    } else {
        out.fail(id, nameless_enumerator(number));
    }
}

/// A number is what the enum was stored as before it had names.
Outcome read_enumerator(Decoder& decoder, const Value& from, const EnumInfo& info, std::int64_t& number,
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

} // namespace cairn::detail
