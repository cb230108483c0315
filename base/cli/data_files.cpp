#include "cli/data_files.hpp"

#include <cairn/backend.hpp>
#include <cairn/file_system.hpp>

#include "cli/file_tree.hpp"
#include "cli/streams.hpp"

#include <algorithm>
#include <set>

namespace cairn::cli {
namespace {

std::string in_lower_case(std::string_view text) {
    std::string lower(text);
    for (char& c : lower) c = c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
    return lower;
}

/// The name of the first element, in lower case. Empty if the text isn't XML, or has none.
std::string root_name(std::string_view text) {
    if (text.find('<') > text.find_first_not_of(" \t\r\n\xEF\xBB\xBF\xFE\xFF")) return {};
    for (std::size_t start = text.find('<'); start != std::string_view::npos; start = text.find('<')) {
        text.remove_prefix(start + 1);
        if (text.starts_with("!--")) text.remove_prefix(std::min(text.find("-->"), text.size()));
        if (text.find_first_of("!?-< ") != 0) return in_lower_case(text.substr(0, text.find_first_of(" \t\r\n/>")));
    }
    return {};
}

/// Nothing if the file can't be read.
std::optional<std::string> start_of(const std::string& file) {
    std::string start(std::size_t{1} << 16U, '\0');
    const Status read = with_input(file, [&](ByteSource& source) {
        return source.read(std::as_writable_bytes(std::span(start))).transform([&](std::size_t size) {
            start.resize(size);
        });
    });
    return read ? std::optional(std::move(start)) : std::nullopt;
}

bool starts_like_binary_data(std::string_view start, std::string_view name) {
    // A frame repeats its first byte after the length, where the stream starts.
    const bool is_frame =
        start.size() > 5 && (start[0] == 'L' || start[0] == 'B') && start[5] == start[0] && !is_text(bytes_of(start));
    const bool is_an_archive = name.ends_with("gz");
    return is_frame || start.starts_with("CAIRN\x02") || (start.starts_with("\x1F\x8B") && !is_an_archive);
}

} // namespace

bool is_folder(const std::string& name) {
    return name != standard_stream && native_file_system().info(name).value_or({}).kind == FileInfo::Kind::folder;
}

bool has_ending(const std::string& name, std::string_view ending) { return in_lower_case(name).ends_with(ending); }

bool is_text(Bytes bytes) { return std::ranges::find(bytes, std::byte{0}) == bytes.end(); }

bool is_foreign_xml(std::string_view text) {
    const std::string root = root_name(text);
    return !root.empty() && root != "data";
}

bool is_binary_data(const std::string& file) {
    return starts_like_binary_data(start_of(file).value_or(""), in_lower_case(file));
}

bool is_json_file(const std::string& file) {
    return file != standard_stream && JsonBackend().recognises(bytes_of(start_of(file).value_or("")));
}

bool is_data_file(const std::string& file) {
    std::optional<std::string> start = start_of(file);
    const std::string name = in_lower_case(file);
    if (!start || starts_like_binary_data(*start, name)) return true;
    const bool is_gzip = start->starts_with("\x1F\x8B");
    if (is_gzip) return load(file).has_value();
    if (name.ends_with(".json") || name.ends_with(".json.patch")) return true;
    const bool may_be_json =
        JsonBackend().recognises(bytes_of(*start)) && start->find_first_of("{[") != std::string::npos;
    if (may_be_json && load(file)) return true;
    std::erase(*start, '\0'); // It may be UTF-16.
    if (root_name(*start) == "data") return true;
    return (name.ends_with(".xml") || name.ends_with(".data")) && !is_foreign_xml(*start);
}

FileList::FileList(const std::vector<std::string>& places, const std::function<bool(const std::string&)>& is_wanted,
                   std::string_view unwanted) {
    for (const std::string& place : places) {
        if (!is_folder(place)) {
            files.push_back(place);
            continue;
        }
        const FileTree tree(place, FileTree::DotNames::skip);
        std::size_t others = 0;
        for (const FileName& name : tree.files) {
            std::string file = (FileName(place) / name).text();
            if (is_wanted(file)) {
                files.push_back(std::move(file));
            } else {
                ++others;
            }
        }
        if (others != 0 && !unwanted.empty())
            say("note: " + place + ": passed over " + counted(others, "file") + ' ' + std::string(unwanted));
        const bool has_none = others == tree.files.size() && tree.failures == 0;
        if (has_none) say(place + ": has no files for this command");
        has_failed = has_failed || has_none || tree.failures != 0;
    }
    // An edit by position must not be made twice.
    std::set<std::filesystem::path> seen;
    std::erase_if(files, [&](const std::string& file) {
        std::error_code problem;
        const std::filesystem::path real = std::filesystem::canonical(path_of(file), problem);
        return !problem && !seen.insert(real).second;
    });
}

FileList FileList::of_data(const std::vector<std::string>& places) { return {places, is_data_file, "without data"}; }

} // namespace cairn::cli
