#pragma once

#include <cairn/content.hpp>

#include <filesystem>

// Many small files of definitions.
namespace bench {

struct ItemPart {
    std::string material;
    int count = 0;

    bool operator==(const ItemPart&) const = default;
};
CAIRN_ALL_FIELDS(ItemPart, material, count);

struct ItemDefinition {
    std::string id;
    std::string name;
    std::string description;
    int price = 0;
    int level = 0;
    float weight = 0;
    bool stackable = false;
    std::vector<std::string> tags;
    std::vector<ItemPart> parts;

    bool operator==(const ItemDefinition&) const = default;
};
CAIRN_ALL_FIELDS(ItemDefinition, id, name, description, price, level, weight, stackable, tags, parts);

struct ItemFile {
    std::vector<ItemDefinition> items;

    bool operator==(const ItemFile&) const = default;
};
CAIRN_ALL_FIELDS(ItemFile, items);

/// The files in one form: as "sources" in a folder, as "zipped sources", and as a "package".
class Definitions {
public:
    explicit Definitions(const std::string& ending);
    Definitions(const Definitions&) = delete;
    Definitions& operator=(const Definitions&) = delete;
    ~Definitions();

    /// Made when it is first used.
    static const Definitions& with_ending(const std::string& ending);

    [[nodiscard]] cairn::FileName directory(const std::string& contender) const { return folder_ / contender; }
    [[nodiscard]] cairn::Content open(const std::string& contender) const;
    [[nodiscard]] std::vector<ItemFile> read_all(const cairn::Content& content) const;
    void require_all(const std::vector<ItemFile>& loaded) const;

    /// In random order.
    std::vector<std::pair<std::string, ItemFile>> files;

private:
    std::filesystem::path folder_;
};

} // namespace bench
