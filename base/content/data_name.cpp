#include "content/data_name.hpp"

#include "core/text.hpp"
#include "core/unicode.hpp"

#include <algorithm>
#include <array>

namespace cairn::content {
namespace {

bool is_windows_device(std::string_view part) {
    const std::string stem = core::lower(core::trim(part.substr(0, part.find('.'))));
    const bool is_port =
        stem.size() == 4 && (stem.starts_with("com") || stem.starts_with("lpt")) && core::is_digit(stem[3]);
    return is_port || stem == "con" || stem == "prn" || stem == "aux" || stem == "nul" || stem == "conin$" ||
           stem == "conout$";
}

Error refused(std::string_view name, const char* fault) {
    return {ErrorCode::invalid, "the name " + core::quoted(name) + " is refused: " + fault};
}

} // namespace

const char* fault_of(std::string_view part) {
    const auto is_forbidden = [](char c) {
        return static_cast<unsigned char>(c) < ' ' || std::string_view("<>\"|?*").find(c) != std::string_view::npos;
    };
    if (part == "..") return "it leads out of its directory";
    if (part.find(':') != std::string_view::npos) return "it holds a colon, as a drive does";
    if (std::ranges::any_of(part, is_forbidden) || !core::is_utf8(part))
        return "it holds a character that some systems forbid";
    if (part.ends_with('.') || part.ends_with(' ')) return "Windows drops a dot or a space at the end";
    if (is_windows_device(part)) return "it is a device on Windows";
    return nullptr;
}

std::vector<std::string_view> parts_of(std::string_view name) {
    std::vector<std::string_view> parts;
    for (std::string_view rest = name; !rest.empty();) {
        const std::string_view part =
            rest.substr(0, static_cast<std::size_t>(std::ranges::find_if(rest, is_separator) - rest.begin()));
        rest.remove_prefix(std::min(rest.size(), part.size() + 1));
        if (!part.empty() && part != ".") parts.push_back(part);
    }
    return parts;
}

std::string name_in(std::string_view folder, std::string_view name) {
    std::string whole(folder);
    if (!folder.empty() && !name.empty()) whole += '/';
    whole += name;
    return whole;
}

bool is_document(std::string_view folded_name) {
    constexpr std::array starts{".", "readme", "read me", "license", "licence", "copying", "changelog", "credits"};
    return std::ranges::any_of(starts, [&](std::string_view start) { return folded_name.starts_with(start); });
}

std::optional<std::string_view> patched_name(std::string_view folded_name) {
    if (!folded_name.ends_with(patch_ending)) return std::nullopt;
    return folded_name.substr(0, folded_name.size() - patch_ending.size());
}

Result<std::vector<std::string>> split_data_name(std::string_view name) {
    if (!name.empty() && is_separator(name.front())) return refused(name, "it is absolute");
    std::vector<std::string> parts;
    for (const std::string_view part : parts_of(name)) {
        if (const char* fault = fault_of(part)) return refused(name, fault);
        parts.emplace_back(part);
    }
    return parts;
}

Result<std::vector<std::string>> split_file_name(std::string_view name) {
    Result<std::vector<std::string>> parts = split_data_name(name);
    if (parts && parts->empty()) return Error(ErrorCode::invalid, "wanted a file's name, found " + core::quoted(name));
    return parts;
}

Result<std::string> normalised_file_name(std::string_view name) {
    const Result<std::vector<std::string>> parts = split_file_name(name);
    if (!parts) return parts.error();
    std::string joined;
    for (const std::string& part : *parts) joined = name_in(joined, part);
    return joined;
}

Status check_folder_name(std::string_view name) {
    return split_data_name(name).and_then([&](const std::vector<std::string>& parts) {
        return parts.size() == 1 && parts[0] == name ? Status() : refused(name, "wanted the name of one folder");
    });
}

bool is_ascii(std::string_view name) {
    return std::ranges::all_of(name, [](char c) { return static_cast<unsigned char>(c) < 0x80; });
}

std::string folded(std::string_view name) {
    if (is_ascii(name)) return core::lower(name);
    std::string text = core::decomposed(name);
    for (std::size_t index = 0; index < text.size(); ++index) {
        // An accent from U+0300 to U+036F makes it another letter than an ASCII one, so its case counts.
        const std::string_view next = std::string_view(text).substr(index + 1, 2);
        const bool has_accent = next >= "\xCC\x80" && next <= "\xCD\xAF";
        if (!has_accent) text[index] = core::lower(text[index]);
    }
    return text;
}

bool is_same_name(std::string_view a, std::string_view b) {
    return core::equal_ignoring_case(a, b) || (!(is_ascii(a) && is_ascii(b)) && folded(a) == folded(b));
}

} // namespace cairn::content
