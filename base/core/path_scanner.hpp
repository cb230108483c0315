#pragma once

#include <cairn/record_path.hpp>
#include <cairn/result.hpp>

namespace cairn::core {

/// Text in double quotes, with the escapes of a path. It is safe to print.
std::string escaped(std::string_view text);
/// An id as a path has it: bare if it has none of the `punctuation`, and otherwise in quotes.
std::string spelled(std::string_view id, std::string_view punctuation = ".[]#\"\\/ =");

/// Takes the parts of a path off the front of its text. A function that returns false may have taken some.
class PathScanner {
public:
    static constexpr std::string_view ends_a_bare_id = ".[]#\"";

    /// The root, which is "" or ".", has no parts.
    explicit PathScanner(std::string_view text) : whole_(text), rest_(text == "." ? text.substr(1) : text) {}

    [[nodiscard]] std::string_view rest() const { return rest_; }
    bool skip(std::string_view expected);
    /// Text in quotes, or else bare text up to one of `stops`, of which there must be some.
    bool take_text(std::string& text, std::string_view stops);
    /// A position in brackets, or an id with its number. Only a first id may lack its dot.
    Result<RecordPath::Step> take_step(bool is_first, std::string_view stops = ends_a_bare_id);

    [[nodiscard]] Error wanted(const std::string& what) const;

private:
    bool take_number(std::size_t& number);
    bool take_quoted_byte(std::string& text);

    std::string_view whole_;
    std::string_view rest_;
};

} // namespace cairn::core
