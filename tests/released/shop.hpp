#pragma once

#include "released/everything.hpp"

// A file that mods patch, with all that a field can tell a schema. The files in 1.1.0/ depend on this, so only add to
// it.
namespace released {

struct Ware {
    std::string code{};
    std::uint32_t price = 1;
    std::vector<std::string> tags{};

    bool operator==(const Ware&) const = default;
};
constexpr auto cairn_describe(cairn::Tag<Ware> /*tag*/) {
    return cairn::fields(cairn::field("code", &Ware::code).required(),
                         cairn::field("price", &Ware::price).formerly("cost").range(1, 999).description("In gold."),
                         cairn::field("tags", &Ware::tags))
        .retired("weight");
}

struct Shop {
    std::vector<Ware> wares{};
    std::vector<std::uint8_t> floor{};
    std::string sign{};
    std::optional<Everything> cellar{};
};
constexpr auto cairn_describe(cairn::Tag<Shop> /*tag*/) {
    return cairn::fields(cairn::field("wares", &Shop::wares).key("code"), cairn::field("floor", &Shop::floor).grid(2),
                         cairn::field("sign", &Shop::sign), cairn::field("cellar", &Shop::cellar));
}

} // namespace released
