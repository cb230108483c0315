#include "stream/scalar.hpp"

#include "core/number_text.hpp"

namespace cairn {

char* stream::write_scalar(char* to, Type type, const std::byte* value) {
    return with_number_type(type == Type::boolean ? Type::u_int8 : type, [&]<class T>(T) {
        return core::write_number(to, static_cast<Widest<T>>(load_little<T>(value)));
    });
}

std::string stream::scalar_text(const Value& value) {
    std::array<char, core::longest_number> text{};
    return {text.data(), write_scalar(text.data(), value.type, value.bytes.data())};
}

} // namespace cairn
