#include "backend/json/json_text.hpp"

#include <cairn/detail/reserved_ids.hpp>

#include "core/unicode.hpp"
#include "stream/references.hpp"

namespace cairn::backend {

void put_json_string(TextOutput& out, std::string_view text, Escapes escapes) {
    out.put("\"");
    for (const char& c : text) {
        if (c == '"' || c == '\\') out.put("\\");
        const bool is_control = static_cast<unsigned char>(c) < ' ' || c == '\x7F';
        const std::size_t letter = is_control ? std::string_view("\n\r\t").find(c) : std::string_view::npos;
        if (letter != std::string_view::npos && escapes == Escapes::letters) {
            out.put(std::string{'\\', "nrt"[letter]});
        } else if (is_control) {
            out.put("\\u00" + core::to_hex({&c, 1}));
        } else {
            out.put({&c, 1});
        }
    }
    out.put("\"");
}

bool is_finite(const detail::Value& number) {
    // By the exponent's bits, which holds under -ffast-math too.
    constexpr std::uint32_t float_exponent = 0x7F80'0000;
    constexpr std::uint64_t double_exponent = 0x7FF0'0000'0000'0000;
    const std::byte* bytes = number.bytes.data();
    if (number.type == Type::float32) return (load_little<std::uint32_t>(bytes) & float_exponent) != float_exponent;
    if (number.type == Type::float64) return (load_little<std::uint64_t>(bytes) & double_exponent) != double_exponent;
    return true;
}

bool spells_value_with_objects(View root) {
    Bytes rest = root.bytes().subspan(1);
    const detail::Entry first = rest.empty() ? detail::Entry() : detail::take_entry(rest);
    const detail::Entry second = rest.empty() ? detail::Entry() : detail::take_entry(rest);
    return rest.empty() && first.id == detail::value_id && second.id == detail::shared_id &&
           (first.type != Type::list || stream::as_reference(first.value()));
}

UniqueKeys::UniqueKeys(Bytes records) {
    while (!records.empty()) taken_.emplace(detail::take_entry(records).id);
}

std::string UniqueKeys::next(std::string_view id) {
    const std::size_t position = position_++;
    const std::size_t earlier = seen_[id]++;
    if (!id.empty() && earlier == 0 && core::is_utf8(id)) return std::string(id);
    std::string key = id.empty() ? '[' + std::to_string(position) + ']' : printable(id);
    if (!id.empty() && earlier != 0) key += '#' + std::to_string(earlier);
    while (!taken_.insert(key).second) key += '#';
    return key;
}

} // namespace cairn::backend
