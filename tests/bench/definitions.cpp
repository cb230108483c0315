#include "definitions.hpp"

#include "harness.hpp"

#include <cairn/cairn.hpp>

#include <algorithm>
#include <cmath>
#include <random>
#include <unistd.h>
#include <zip.h>

namespace bench {
namespace {

namespace fs = std::filesystem;

class ItemMaker {
public:
    ItemMaker() {
        constexpr std::string_view consonants = "bcdfghklmnprstvw";
        constexpr std::string_view vowels = "aeiou";
        for (std::string& word : words_) {
            for (std::size_t left = 1 + below(3); left > 0; --left) word += {consonants[below(16)], vowels[below(5)]};
            word += consonants[below(16)];
        }
    }

    ItemFile file() {
        ItemFile made{std::vector<ItemDefinition>(1 + below(12))};
        std::ranges::generate(made.items, [&] { return item(); });
        return made;
    }

private:
    std::size_t below(std::size_t bound) { return random_() % bound; }

    /// Its frequency falls with its rank, as in a language.
    const std::string& word() {
        const double rank = std::pow(static_cast<double>(words_.size()), static_cast<double>(below(1000)) / 1000);
        return words_[static_cast<std::size_t>(rank) - 1];
    }

    ItemDefinition item() {
        const std::string first = word();
        const std::string second = word();
        ItemDefinition made;
        made.id = first + '_' + second + '_' + std::to_string(++count_);
        made.name = first + ' ' + second;
        for (std::size_t left = 6 + below(10); left > 0; --left) made.description += word() + (left > 1 ? ' ' : '.');
        made.price = static_cast<int>(5 * below(400));
        made.level = static_cast<int>(1 + below(50));
        made.weight = static_cast<float>(below(200)) / 10;
        made.stackable = below(3) == 0;
        for (std::size_t left = 1 + below(4); left > 0; --left) made.tags.push_back(words_[100 + below(30)]);
        for (std::size_t left = below(4); left > 0; --left)
            made.parts.push_back({words_[200 + below(60)], static_cast<int>(1 + below(8))});
        return made;
    }

    std::mt19937 random_{1};
    std::array<std::string, 2000> words_;
    std::size_t count_ = 0;
};

} // namespace

Definitions::Definitions(const std::string& ending)
    : folder_(fs::temp_directory_path() / ("cairn-bench-definitions-" + std::to_string(getpid()) + ending)) {
    ItemMaker maker;
    fs::create_directories(folder_);
    zip_t* archive = zip_open(directory("zipped sources").text().c_str(), ZIP_CREATE | ZIP_TRUNCATE, nullptr);
    require(archive != nullptr);
    for (std::size_t number = 0; number < scaled(3000); ++number) {
        const std::string name = "items/set" + std::to_string(number % 30) + "/item" + std::to_string(number) + ending;
        const cairn::FileName file = directory("sources") / name;
        cairn::make_folders(file.parent()).value();
        cairn::save(file, files.emplace_back(name, maker.file()).second).value();
        zip_source_t* source = zip_source_file(archive, file.text().c_str(), 0, -1);
        require(source != nullptr && zip_file_add(archive, name.c_str(), source, 0) >= 0);
    }
    require(zip_close(archive) == 0);
    cairn::build_package(directory("sources"), directory("package")).value();
    std::shuffle(files.begin(), files.end(), std::mt19937(1));
}

Definitions::~Definitions() {
    std::error_code unused;
    fs::remove_all(folder_, unused);
}

const Definitions& Definitions::with_ending(const std::string& ending) {
    static std::map<std::string, Definitions> made;
    return made.try_emplace(ending, ending).first->second;
}

cairn::Content Definitions::open(const std::string& contender) const {
    return cairn::Content::open({.game = directory(contender)}).value();
}

std::vector<ItemFile> Definitions::read_all(const cairn::Content& content) const {
    std::vector<ItemFile> loaded;
    loaded.reserve(files.size());
    for (const auto& file : files) loaded.push_back(content.load<ItemFile>(file.first).value());
    return loaded;
}

void Definitions::require_all(const std::vector<ItemFile>& loaded) const {
    require(std::ranges::equal(loaded, files, {}, {}, &std::pair<std::string, ItemFile>::second));
}

} // namespace bench
