#pragma once

#include "schema/schemas.hpp"

#include <cairn/csv.hpp>
#include <cairn/document.hpp>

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

inline std::string export_of(const Block& block, const CsvOptions& options = {}) {
    MemorySink sink;
    const Status written = write_csv(block.view(), sink, options);
    return written ? std::string(text_of(sink.bytes)) : outcome(written);
}

inline std::string table_of(const Block& block, CsvOptions options = {}) {
    options.digests = false;
    return export_of(block, options);
}

/// With the first `old` replaced, which must be there.
inline std::string edited(std::string text, std::string_view old, std::string_view typed) {
    const std::size_t at = text.find(old);
    REQUIRE(at != std::string::npos);
    return text.replace(at, old.size(), typed);
}

/// A document that tables are merged into.
struct DataFile {
    explicit DataFile(std::string_view file) {
        MemorySource source(bytes_of(file));
        document = load_document(source).value();
    }
    explicit DataFile(const Catalogue& catalogue) : DataFile(to_xml(encode(catalogue).value())) {}

    Status merge(std::string_view table, CsvOptions options = {}, std::string_view key = {}) {
        MemorySource source(bytes_of(table), "a.csv");
        options.notices = notices.sink();
        return merge_csv(document.root, document.form, source, key, options);
    }
    [[nodiscard]] Block block() const { return document.root.to_block().value(); }
    [[nodiscard]] std::string exported(CsvOptions options = {}) const {
        options.notices = ignore_notices;
        return export_of(block(), options);
    }
    [[nodiscard]] std::string text(std::string_view path) const {
        const Node* value = document.root.find(path);
        return value != nullptr ? value->text() : "none";
    }
    void set(std::string_view path, std::string_view text) { REQUIRE(document.set_text(path, text)); }

    Document document;
    Notices notices;
};

inline Catalogue two_items() {
    return {{{"axe", 5, Rarity::very_rare, Size{0.1F, 2}, {"a", "b"}, Size{1, 2}}, {"bow", 6}}};
}

/// The error's line and its cell, such as "3 B2".
template <class T>
std::string cell_of(const Result<T>& result) {
    if (result || !result.error().cause().starts_with("cell ")) return outcome(result);
    const std::string& cause = result.error().cause();
    return std::to_string(result.error().line()) + cause.substr(4, cause.find(':') - 4);
}

} // namespace test::tables
