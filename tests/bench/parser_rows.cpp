#include "definitions.hpp"
#include "harness.hpp"

#include <pugixml.hpp>
#include <simdjson.h>

// Loose definitions through a `Content`, beside the fastest parsers with code that fills the structs by hand. The peers
// open each file by its path, and check only what they must to read it.
namespace bench {
namespace {

ItemDefinition item_from(pugi::xml_node element) {
    ItemDefinition item;
    for (const pugi::xml_node field : element) {
        const std::string_view id = field.attribute("id").value();
        if (id == "id") item.id = field.child_value();
        if (id == "name") item.name = field.child_value();
        if (id == "description") item.description = field.child_value();
        if (id == "price") item.price = field.text().as_int();
        if (id == "level") item.level = field.text().as_int();
        if (id == "weight") item.weight = field.text().as_float();
        if (id == "stackable") item.stackable = field.text().as_bool();
        if (id == "tags") {
            for (const pugi::xml_node tag : field) item.tags.emplace_back(tag.child_value());
        }
        if (id != "parts") continue;
        for (const pugi::xml_node part : field) {
            item.parts.push_back({part.find_child_by_attribute("id", "material").child_value(),
                                  part.find_child_by_attribute("id", "count").text().as_int()});
        }
    }
    return item;
}

struct PugiReader {
    ItemFile read(const std::string& path) {
        require(document.load_file(path.c_str()));
        ItemFile file;
        for (const pugi::xml_node item : document.child("Data").find_child_by_attribute("id", "items"))
            file.items.push_back(item_from(item));
        return file;
    }

    pugi::xml_document document;
};

std::string text_in(simdjson::simdjson_result<simdjson::ondemand::value> value) {
    return std::string(value.get_string().value());
}

int number_in(simdjson::simdjson_result<simdjson::ondemand::value> value) {
    return static_cast<int>(value.get_int64().value());
}

ItemDefinition item_from(simdjson::ondemand::object object) {
    ItemDefinition item;
    item.id = text_in(object["id"]);
    item.name = text_in(object["name"]);
    item.description = text_in(object["description"]);
    item.price = number_in(object["price"]);
    item.level = number_in(object["level"]);
    item.weight = static_cast<float>(object["weight"].get_double().value());
    item.stackable = object["stackable"].get_bool().value();
    for (const auto tag : object["tags"]) item.tags.push_back(text_in(tag));
    for (auto part : object["parts"]) item.parts.push_back({text_in(part["material"]), number_in(part["count"])});
    return item;
}

struct SimdjsonReader {
    ItemFile read(const std::string& path) {
        const simdjson::padded_string text = simdjson::padded_string::load(path).value();
        simdjson::ondemand::document document = parser.iterate(text).value();
        ItemFile file;
        for (auto item : document["items"]) file.items.push_back(item_from(item.get_object().value()));
        return file;
    }

    simdjson::ondemand::parser parser;
};

constexpr int parser_runs = 15;

template <class Reader>
void add_parser(const std::string& contender, const std::string& ending) {
    row("definitions/read all/" + contender, parser_runs, [=](Run& run) {
        const Definitions& definitions = Definitions::with_ending(ending);
        const std::string folder = definitions.directory("sources").text() + '/';
        definitions.require_all(run.time([&] {
            Reader reader;
            std::vector<ItemFile> loaded;
            loaded.reserve(definitions.files.size());
            for (const auto& file : definitions.files) loaded.push_back(reader.read(folder + file.first));
            return loaded;
        }));
    });
}

void add_content(const std::string& form, const std::string& ending) {
    row("definitions/read all/Cairn, " + form, parser_runs, [=](Run& run) {
        const Definitions& definitions = Definitions::with_ending(ending);
        definitions.require_all(run.time([&] { return definitions.read_all(definitions.open("sources")); }));
    });
}

} // namespace

void add_parser_rows() {
    add_parser<PugiReader>("pugixml", ".xml");
    add_parser<SimdjsonReader>("simdjson", ".json");
    add_content("XML", ".xml");
    add_content("JSON", ".json");
    add_content("binary", ".data");
}

} // namespace bench
