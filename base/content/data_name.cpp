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
        return static_cast<unsigned char>(c) < ' ' || c == '<' || c == '>' || c == '"' || c == '|' || c == '?' ||
               c == '*';
    };
    if (part == "..") return "it leads out of its directory";
    if (part.find(':') != std::string_view::npos) return "it holds a colon, as a drive does";
    if (std::ranges::any_of(part, is_forbidden) || !core::is_utf8(part))
        return "it holds a character that some systems forbid";
    if (part.ends_with('.') || part.ends_with(' ')) return "Windows drops a dot or a space at the end";
    if (is_windows_device(part)) return "it is a device on Windows";
    return nullptr;
}

bool is_usable_part(std::string_view part) {
    return !part.empty() && fault_of(part) == nullptr && std::ranges::none_of(part, is_separator);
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

std::string folder_of(std::string_view name) {
    const std::size_t slash = name.rfind('/');
    return std::string(name.substr(0, slash == std::string_view::npos ? 0 : slash));
}

bool is_document(std::string_view folded_name) {
    constexpr std::array starts{".", "readme", "read me", "license", "licence", "copying", "changelog", "credits"};
    return std::ranges::any_of(starts, [&](std::string_view start) { return folded_name.starts_with(start); });
}

bool is_manifest(std::string_view folded_name) {
    return folded_name == "cairn-addon.json" || folded_name == "cairn-addon.xml";
}

std::optional<std::string_view> patched_name(std::string_view folded_name) {
    if (!folded_name.ends_with(patch_ending)) return std::nullopt;
    return folded_name.substr(0, folded_name.size() - patch_ending.size());
}

Result<std::vector<std::string>> split_data_name(std::string_view name) {
    return normalised_name(name).transform([](const std::string& plain) {
        const std::vector<std::string_view> parts = parts_of(plain);
        return std::vector<std::string>(parts.begin(), parts.end());
    });
}

Result<std::string> normalised_name(std::string_view name) {
    if (!name.empty() && is_separator(name.front())) return refused(name, "it is absolute");
    std::string joined;
    joined.reserve(name.size());
    for (const std::string_view part : parts_of(name)) {
        if (const char* fault = fault_of(part)) return refused(name, fault);
        if (!joined.empty()) joined += '/';
        joined += part;
    }
    return joined;
}

Result<std::string> normalised_file_name(std::string_view name) {
    Result<std::string> plain = normalised_name(name);
    if (plain && plain->empty()) return Error(ErrorCode::invalid, "wanted a file's name, found " + core::quoted(name));
    return plain;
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
    // Part by part, so that the key of a whole name is that of its folder and its own, however long it is.
    std::string text;
    for (std::size_t end = name.find('/'); end != std::string_view::npos; end = name.find('/')) {
        text += core::case_folded(name.substr(0, end)) + '/';
        name.remove_prefix(end + 1);
    }
    return text + core::case_folded(name);
}

bool is_same_name(std::string_view a, std::string_view b) {
    return core::equal_ignoring_case(a, b) || (!(is_ascii(a) && is_ascii(b)) && folded(a) == folded(b));
}

} // namespace cairn::content
