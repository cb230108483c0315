#pragma once

#include <cairn/view.hpp>

#include "backend/text_output.hpp"

#include <unordered_map>
#include <unordered_set>

// The spellings that the readers and the writers of JSON have in common.
namespace cairn::backend {

/// `text` must be valid UTF-8.
void put_json_string(TextOutput& out, std::string_view text);

/// As `\uXXXX`, or as two of those.
std::string json_escape(char32_t character);
/// With `//` if it ends its line and can, and otherwise as a block.
std::string json_comment(std::string_view text, bool ends_its_line);

/// The size of the comment that `text` starts with, or 0.
std::size_t json_comment_size(std::string_view text);
/// The size of the string that `text` starts with, with its quotes.
std::size_t json_string_size(std::string_view text);

/// False for an infinity and a NaN, for which JSON has no number.
bool is_finite(const detail::Value& number);

/// Whether a root is just `$value` and `$shared`, which is how JSON spells a bare value that has shared objects.
bool spells_value_with_objects(View root);

/// Gives each record of a list a key of its own: its id, or where that is taken, its step in a path.
class UniqueKeys {
public:
    explicit UniqueKeys(Bytes records);

    std::string next(std::string_view id);

private:
    std::unordered_set<std::string> taken_;
    std::unordered_map<std::string_view, std::size_t> seen_;
    std::size_t position_ = 0;
};

} // namespace cairn::backend
