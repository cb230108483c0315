// Prints and edits any described struct, as an editor's property panel would.
#include <cairn/cairn.hpp>

#include <iostream>
#include <sstream>

namespace {

/// Calls `visit(path, value)` for every value that has no fields of its own.
template <class T, class Visit>
void for_each_property(T& value, const std::string& path, const Visit& visit) {
    if constexpr (cairn::Described<T>) {
        cairn::for_each_field(value, [&](std::string_view id, auto& member) {
            for_each_property(member, (path.empty() ? path : path + '.') + std::string(id), visit);
        });
    } else {
        visit(path, value);
    }
}

template <class T>
void print(T& object) {
    for_each_property(object, "", []<class Value>(const std::string& path, const Value& value) {
        std::cout << path << " = ";
        if constexpr (cairn::NamedEnum<Value>) {
            for (const auto& each : cairn::enumerators_of<Value>())
                std::cout << (each.value == value ? "(*) " : "( ) ") << each.name() << ' ';
        } else {
            std::cout << value;
        }
        std::cout << '\n';
    });
}

template <class T>
bool edit(T& object, const std::string& wanted, const std::string& text) {
    bool is_done = false;
    for_each_property(object, "", [&]<class Value>(const std::string& path, Value& value) {
        if (path != wanted) return;
        std::optional<Value> typed;
        if constexpr (cairn::NamedEnum<Value>) {
            typed = cairn::enum_from_name<Value>(text);
        } else if (!(std::istringstream(text) >> typed.emplace())) {
            typed.reset();
        }
        value = typed.value_or(value);
        is_done = typed.has_value();
    });
    return is_done;
}

enum class Flicker { steady, candle, strobe };
CAIRN_ENUM(Flicker, steady, candle, strobe);

struct Colour {
    float red = 1;
    float green = 1;
    float blue = 1;
};
CAIRN_ALL_FIELDS(Colour, red, green, blue);

struct Lamp {
    std::string name = "porch";
    Colour colour;
    Flicker flicker = Flicker::steady;
};
CAIRN_ALL_FIELDS(Lamp, name, colour, flicker);

} // namespace

int main() {
    Lamp lamp;
    const bool is_edited = edit(lamp, "colour.blue", "0.25") && edit(lamp, "flicker", "candle");
    print(lamp);
    return is_edited && lamp.colour.blue == 0.25F && lamp.flicker == Flicker::candle ? 0 : 1;
}
