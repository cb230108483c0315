#pragma once

#include <cairn/cairn.hpp>

#include <limits>
#include <map>

// What release 1.1.0 saved into 1.1.0-text/, in each way that it could write text. Never change what this stores.
namespace released {

struct Journal {
    int gold = 0;
    std::chrono::milliseconds pause{};
    std::chrono::sys_time<std::chrono::microseconds> begun{};
    std::chrono::duration<float> cast{};
    std::vector<std::chrono::seconds> laps{};
    std::vector<std::uint8_t> tiles{};
    std::vector<float> scores{};
    std::map<std::string, std::string> tags{};
    std::pair<char, std::string> sign{};

    bool operator==(const Journal&) const = default;
};

template <class T>
constexpr auto journal_fields() {
    return cairn::fields(
        cairn::field("gold", &T::gold), cairn::field("pause", &T::pause), cairn::field("begun", &T::begun),
        cairn::field("cast", &T::cast), cairn::field("laps", &T::laps), cairn::field("tiles", &T::tiles).grid(3),
        cairn::field("scores", &T::scores), cairn::field("tags", &T::tags), cairn::field("sign", &T::sign));
}

constexpr auto cairn_describe(cairn::Tag<Journal> /*type*/) { return journal_fields<Journal>(); }

inline Journal journal() {
    using namespace std::chrono;
    return {250,
            250ms,
            sys_time<microseconds>(1'800'000'000'123'456us),
            2s,
            {1s, 90s},
            std::vector<std::uint8_t>(18, 7),
            {0.1F, std::numeric_limits<float>::infinity()},
            {{"$type", "diary"}, {"//", "kept"}},
            {'a', "\xFF"}};
}

} // namespace released
