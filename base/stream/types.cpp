#include "stream/types.hpp"

#include "core/error.hpp"
#include "core/text.hpp"

namespace cairn {
namespace {

constexpr std::size_t slot_count = 64;

/// A perfect hash of the types' names, as XML has one to look up for each record.
constexpr std::size_t slot_of(std::string_view name) {
    const auto letter = [](char c) { return std::size_t{static_cast<unsigned char>(core::lower(c))}; };
    return (letter(name.front()) * 5 + letter(name.back())) % slot_count;
}

constexpr std::array<Type, slot_count> types_by_slot = [] {
    std::array<Type, slot_count> types{};
    for (std::size_t number = 0; number < detail::type_names.size(); ++number) {
        if (detail::type_names[number] != "record")
            types[slot_of(detail::type_names[number])] = static_cast<Type>(number);
    }
    return types;
}();

static_assert(std::ranges::all_of(detail::type_names, [](std::string_view name) {
    return name == "record" || type_name(types_by_slot[slot_of(name)]) == name;
}));

} // namespace

std::optional<Type> type_named(std::string_view name) {
    if (name.empty()) return std::nullopt;
    const Type type = types_by_slot[slot_of(name)];
    const bool is_named = type_name(type) == name || core::equal_ignoring_case(type_name(type), name);
    return is_named ? std::optional(type) : std::nullopt;
}

namespace stream {

std::string describe(Type type) {
    const std::string_view name = type_name(type);
    return name != "record" ? std::string(name) : "type " + std::to_string(static_cast<int>(type));
}

Error too_deep(const Limits& limits) { return core::past_limit("the nesting depth", "depth", limits.depth); }

Error too_large(const Limits& limits) {
    return core::past_limit("the stream's size", "stream_bytes", largest_stream(limits));
}

Error no_such_record(std::string_view id) {
    if (id.empty()) return {ErrorCode::not_found, "has no anonymous record"};
    return Error(ErrorCode::not_found, "no such record").with_path({{{std::string(id)}}});
}

RecordPath::Step step_to(const std::byte* records, const std::byte* record, std::string_view id) {
    RecordPath::Step step{std::string(id)};
    for (Bytes earlier(records, record); !earlier.empty();) {
        const Entry sibling = take_entry(earlier);
        if (sibling.id == id || id.empty()) ++step.index;
    }
    return step;
}

} // namespace stream
} // namespace cairn
