#include <cairn/file_name.hpp>

#include "platform/system.hpp"

namespace cairn {
namespace {

bool is_separator(char c) { return platform::separators().find(c) != std::string_view::npos; }

std::string_view without_trailing_separators(std::string_view name) {
    const std::size_t root = platform::root_length(name);
    while (name.size() > root && is_separator(name.back())) name.remove_suffix(1);
    return name;
}

std::size_t leaf_start(std::string_view name) {
    const std::size_t root = platform::root_length(name);
    std::size_t start = name.size();
    while (start > root && !is_separator(name[start - 1])) --start;
    return start;
}

} // namespace

FileName FileName::parent() const {
    const std::string_view name = without_trailing_separators(text_);
    const std::string_view folder = without_trailing_separators(name.substr(0, leaf_start(name)));
    return folder.empty() ? "." : folder;
}

std::string FileName::leaf() const {
    const std::string_view name = without_trailing_separators(text_);
    return std::string(name.substr(leaf_start(name)));
}

FileName FileName::operator/(const FileName& name) const {
    if (empty() || platform::root_length(name.text_) != 0) return name;
    if (name.empty()) return *this;
    // `C:` is that drive's working directory, and `C:/` its top.
    const bool is_bare_drive = platform::root_length(text_) == 2 && text_.substr(1) == ":";
    const bool needs_separator = !is_separator(text_.back()) && !is_bare_drive;
    return needs_separator ? text_ + '/' + name.text_ : text_ + name.text_;
}

} // namespace cairn
