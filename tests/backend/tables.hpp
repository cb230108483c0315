#pragma once

#include "schema/schemas.hpp"

#include <cairn/csv.hpp>

namespace test::tables {

enum class Rarity : std::uint8_t { common, very_rare };
CAIRN_ENUM(Rarity, common, very_rare);

struct Size {
    float x = 0;
    float y = 0;
};
CAIRN_ALL_FIELDS(Size, x, y);

struct Item {
    std::string name;
    std::uint16_t max_hp = 1;
    Rarity rarity = Rarity::common;
    std::optional<Size> size{};
    std::vector<std::string> tags{};
    std::variant<std::monostate, std::int8_t, Size> effect{};
};
CAIRN_ALL_FIELDS(Item, name, max_hp, rarity, size, tags, effect);

struct Catalogue {
    std::vector<Item> items;
};
CAIRN_ALL_FIELDS(Catalogue, items);

inline const Schema& catalogue_schema() {
    static const Schema schema = schema_for<Catalogue>();
    return schema;
}

inline Result<Block> read_table(std::string_view text, const CsvOptions& options = {}) {
    MemorySource source(bytes_of(text), "a.csv");
    return read_csv(source, options);
}

inline std::string table_of(const Block& block, const CsvOptions& options = {}) {
    MemorySink sink;
    const Status written = write_csv(block.view(), sink, options);
    return written ? std::string(text_of(sink.bytes)) : outcome(written);
}

/// The error's line and its cell, such as "3 B2".
template <class T>
std::string cell_of(const Result<T>& result) {
    if (result || !result.error().cause().starts_with("cell ")) return outcome(result);
    const std::string& cause = result.error().cause();
    return std::to_string(result.error().line()) + cause.substr(4, cause.find(':') - 4);
}

} // namespace test::tables
