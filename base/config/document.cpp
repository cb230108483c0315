#include "config/document.hpp"

#include "backend/encoding.hpp"
#include "backend/xml/xml_parser.hpp"
#include "core/hex.hpp"
#include "stream/types.hpp"

#include <algorithm>

namespace cairn::config {
namespace {

// How many elements lie around each kind of element, and around an option's text.
constexpr std::size_t root_depth = 0;
constexpr std::size_t section_depth = 1;
constexpr std::size_t option_depth = 2;
constexpr std::size_t value_depth = 3;

bool gives_name(const backend::XmlElement& element, std::string_view attribute, std::size_t depth) {
    if (depth == root_depth ||
        !core::equal_ignoring_case(element.name, depth == section_depth ? any_section : any_option))
        return false;
    return core::equal_ignoring_case(attribute, name_attribute) ||
           core::equal_ignoring_case(attribute, hex_name_attribute);
}

Result<std::string> name_of(const backend::XmlElement& element, std::size_t depth) {
    std::optional<Result<std::string>> name;
    for (const auto& [attribute, value] : element.attributes) {
        if (!gives_name(element, attribute, depth)) continue;
        if (name) return Error(ErrorCode::damaged, core::quoted(element.name) + " has two names; keep one");
        name = core::equal_ignoring_case(attribute, name_attribute) ? std::string(value) : core::from_hex(value);
        if (!*name) return Error(ErrorCode::damaged, "its hexname is no use: " + name->error().cause());
    }
    return name.value_or(std::string(element.name));
}

class DocumentReader final : public backend::XmlHandler {
public:
    DocumentReader(Document& document, const Limits& limits) : document_(document), limits_(limits) {}

    Status start_element(const backend::XmlElement& element) override {
        const std::size_t number = document_.element_count++;
        if (depth_ > limits_.depth) return stream::too_deep(limits_);
        if (depth_ <= option_depth) remark_on_attributes(element);
        const std::size_t depth = depth_++;
        switch (depth) {
        case root_depth: return check_root(element.name);
        case section_depth:
            return name_of(element, depth).transform([&](std::string name) {
                document_.sections.push_back({std::move(name), number});
            });
        case option_depth:
            return name_of(element, depth).transform([&](std::string name) {
                start_option(element, std::move(name), number);
            });
        default: document_.options.back().fault = "it holds the element " + core::quoted(element.name); break;
        }
        return {};
    }

    Status end_element() override {
        has_remarked_ = false;
        --depth_;
        if (depth_ != option_depth || !is_hex_) return {};
        Document::Option& option = document_.options.back();
        Result<std::string> bytes = core::from_hex(option.value);
        if (bytes) {
            option.value = std::move(*bytes);
        } else {
            option.fault = bytes.error().cause();
        }
        return {};
    }

    Status text(std::string_view piece, std::size_t last_line) override {
        if (depth_ == value_depth) document_.options.back().value += piece;
        if (depth_ < value_depth && !has_remarked_ && !core::trim(piece).empty()) remark_on_text(piece, last_line);
        return {};
    }

private:
    static Status check_root(std::string_view name) {
        if (core::equal_ignoring_case(name, "Configuration")) return {};
        return Error(ErrorCode::damaged,
                     "is no configuration: wanted the root element <Configuration>, found " + core::quoted(name));
    }

    void remark_on_text(std::string_view piece, std::size_t last_line) {
        has_remarked_ = true;
        std::string text = "the text " + core::quoted(core::trim(piece)) +
                           " is ignored; a value goes inside an option, which goes inside a section";
        const std::size_t line = backend::line_of_rest(piece.substr(piece.find_first_not_of(" \t\r\n")), last_line);
        document_.remarks.push_back({.code = NoticeCode::bad_option, .text = std::move(text), .line = line});
    }

    void remark_on_attributes(const backend::XmlElement& element) {
        const bool is_option = depth_ == option_depth;
        for (const auto& [name, value] : element.attributes) {
            if (gives_name(element, name, depth_) || (is_option && core::equal_ignoring_case(name, "enc"))) continue;
            std::string text = "the attribute " + core::quoted(name) + " of " + core::quoted(element.name);
            if (is_option) text += " in " + core::quoted(document_.sections.back().name);
            text += " is ignored; a value goes between an option's tags, as in <Width>640</Width>";
            document_.remarks.push_back(
                {.code = NoticeCode::bad_option, .text = std::move(text), .line = element.line});
        }
    }

    void start_option(const backend::XmlElement& element, std::string option, std::size_t number) {
        document_.options.push_back({document_.sections.size() - 1, std::move(option), number, element.line});
        is_hex_ = false;
        for (const auto& [name, value] : element.attributes) {
            if (!core::equal_ignoring_case(name, "enc")) continue;
            is_hex_ = core::equal_ignoring_case(core::trim(value), "hex");
            if (!is_hex_) document_.options.back().fault = "wanted enc=\"hex\", found " + core::quoted(value);
        }
    }

    Document& document_;
    const Limits& limits_;
    std::size_t depth_ = 0;
    bool is_hex_ = false;
    bool has_remarked_ = false;
};

} // namespace

Result<Document> Document::parse(std::string bytes, const Limits& limits) {
    Document document;
    if (backend::is_blank_start(bytes)) return document;
    document.bytes = std::move(bytes);
    MemorySource source(bytes_of(document.bytes));
    DocumentReader reader(document, limits);
    if (const Status parsed = backend::parse_xml(source, reader, limits); !parsed) return parsed.error();
    return document;
}

} // namespace cairn::config
