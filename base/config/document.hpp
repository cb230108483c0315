#pragma once

#include <cairn/limits.hpp>
#include <cairn/notice.hpp>

#include "config/name.hpp"

#include <vector>

namespace cairn::config {

/// A configuration file: its bytes, and what they say.
struct Document {
    struct Section {
        std::string name;
        std::size_t element; ///< Its number among all the file's elements.
    };
    struct Option {
        std::size_t section;
        std::string name;
        std::size_t element;
        std::size_t line;
        std::string value{};
        /// Why it has no value, as when it holds an element or bad hex digits. Empty if it has one.
        std::string fault{};
    };

    /// Empty for a file that doesn't exist, or holds nothing.
    std::string bytes{};
    std::vector<Section> sections{};
    std::vector<Option> options{};
    std::size_t element_count = 0;
    /// Notices about stray text and attributes, which stay in the file but are ignored.
    std::vector<Notice> remarks{};

    static Result<Document> parse(std::string bytes, const Limits& limits);

    [[nodiscard]] Name name_of(const Option& option) const { return {sections[option.section].name, option.name}; }
};

/// A name that no element can have goes into an attribute of one of these elements, in hex if XML can't carry it.
inline constexpr std::string_view any_section = "Section";
inline constexpr std::string_view any_option = "Option";
inline constexpr std::string_view name_attribute = "name";
inline constexpr std::string_view hex_name_attribute = "hexname";

struct Edit {
    enum class Kind : std::uint8_t { create, set, remove };

    Kind kind;
    Name name;
    std::string_view value{};
    std::string_view description{};
};

/// The document with these edits, which name different options, and with every other byte as it was.
/// `create` leaves an option alone if it is there.
Result<Document> edited(const Document& document, std::span<const Edit> edits, const Limits& limits);

} // namespace cairn::config
