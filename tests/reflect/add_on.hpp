#pragma once

#include <cairn/registry.hpp>

#if defined(_WIN32) && defined(ADD_ON_BUILDING)
#define ADD_ON_API __declspec(dllexport)
#elif defined(_WIN32)
#define ADD_ON_API
#else
#define ADD_ON_API __attribute__((visibility("default")))
#endif

namespace test {

struct Monster {
    virtual ~Monster() = default;
    [[nodiscard]] virtual std::string_view cairn_type() const = 0;
    [[nodiscard]] virtual int danger() const = 0;
};

struct Difficulty {
    int bonus = 0;
};

/// Adds "dragon", whose class only the add-on's own shared library knows.
ADD_ON_API void register_add_on(cairn::Registry<Monster>& registry);

} // namespace test
