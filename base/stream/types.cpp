#include "stream/types.hpp"

#include "core/text.hpp"

namespace cairn {

std::optional<Type> type_named(std::string_view name) {
    for (std::size_t number = 0; number < detail::type_names.size(); ++number) {
        const std::string_view known = detail::type_names[number];
        const bool may_be = known.size() == name.size() && known.back() == core::lower(name.back());
        const auto type = static_cast<Type>(number);
        if (may_be && core::equal_ignoring_case(known, name) && type != stream::classic_float &&
            type != stream::classic_double)
            return type;
    }
    return std::nullopt;
}

detail::Column detail::elements_of_arrays(const Column& arrays) {
    const Bytes rest = arrays.bytes.subspan(arrays.count * count_bytes);
    if (rest.empty()) return {};
    const auto count = static_cast<std::size_t>(stream::sum_of_counts(arrays.bytes.data(), arrays.count));
    return {static_cast<Type>(rest[0]), count, rest.subspan(1)};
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

std::uint64_t sum_of_counts(const std::byte* counts, std::size_t count) {
    std::uint64_t sum = 0;
    for (std::size_t i = 0; i < count; ++i) sum += load_count(counts + i * count_bytes);
    return sum;
}

RecordPath::Step step_to(const std::byte* records, const std::byte* record, std::string_view id) {
    RecordPath::Step step{std::string(id)};
    for (Bytes earlier(records, record); !earlier.empty();) {
        if (take_entry(earlier).id == id || id.empty()) ++step.index;
    }
    return step;
}

} // namespace stream
} // namespace cairn
