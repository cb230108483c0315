#include "cli/data_files.hpp"

#include <cairn/backend.hpp>
#include <cairn/csv.hpp>
#include <cairn/detail/command_support.hpp>
#include <cairn/file_system.hpp>

#include "cli/file_tree.hpp"
#include "cli/streams.hpp"
#include "platform/console.hpp"

#include <algorithm>
#include <set>

namespace cairn::cli {
namespace {

std::string in_lower_case(std::string_view text) {
    std::string lower(text);
    for (char& c : lower) {
        if (c >= 'A' && c <= 'Z') c = static_cast<char>(c - 'A' + 'a');
    }
    return lower;
}

/// The name of the first element, in lower case. Empty if the text isn't XML, or has none.
std::string root_name(std::string_view file) {
    const std::string decoded = detail::start_of_text(bytes_of(file));
    std::string_view text = decoded;
    if (!text.starts_with('<')) return {};
    for (std::size_t start = text.find('<'); start != std::string_view::npos; start = text.find('<')) {
        text.remove_prefix(start + 1);
        if (text.starts_with("!--")) text.remove_prefix(std::min(text.find("-->"), text.size()));
        if (text.find_first_of("!?-< ") != 0) return in_lower_case(text.substr(0, text.find_first_of(" \t\r\n/>")));
    }
    return {};
}

/// Nothing if the file can't be read, or only once.
std::optional<std::string> start_of(const std::string& file) {
    if (!can_be_read_twice(file)) return std::nullopt;
    std::string start(std::size_t{1} << 16U, '\0');
    const Status read = with_input(file, [&](ByteSource& source) {
        return source.read(std::as_writable_bytes(std::span(start))).transform([&](std::size_t size) {
            start.resize(size);
        });
    });
    return read ? std::optional(std::move(start)) : std::nullopt;
}

bool starts_like_gzip(std::string_view start) { return start.starts_with("\x1F\x8B"); }

bool starts_like_a_frame(std::string_view start) {
    if (start.starts_with("CAIRN\x02")) return true;
    // A frame of format 1 repeats its first byte after the length, where the stream starts.
    const bool has_byte_order = start.starts_with('L') || start.starts_with('B');
    return has_byte_order && start.size() > 5 && start[5] == start[0] && !is_text(bytes_of(start));
}

bool starts_like_json(std::string_view start) { return JsonBackend().recognises(bytes_of(start)); }

bool loads(const std::string& file) { return load(file, {.notices = ignore_notices}).has_value(); }

bool holds_data(const std::string& file, std::string_view start) {
    if (starts_like_a_frame(start)) return true;
    // A name such as a.tar.gz or a.tgz is likelier to be an archive's.
    if (starts_like_gzip(start)) return !has_ending(file, "gz") || loads(file);
    if (has_ending(file, ".json") || has_ending(file, ".json.patch")) return true;
    const bool may_be_json = starts_like_json(start) && start.find_first_of("{[") != std::string::npos;
    if (may_be_json && loads(file)) return true;
    const std::string root = root_name(start);
    return root == "data" || (root.empty() && (has_ending(file, ".xml") || has_ending(file, ".data")));
}

/// An edit by position must not be made twice, so a file that has several names keeps only its first.
void remove_repeated_files(std::vector<std::string>& files) {
    std::set<std::filesystem::path> seen;
    std::erase_if(files, [&](const std::string& file) {
        std::error_code problem;
        const std::filesystem::path real = std::filesystem::canonical(path_of(file), problem);
        return !problem && !seen.insert(real).second;
    });
}

} // namespace

bool is_folder(const std::string& name) {
    return name != standard_stream && native_file_system().info(name).value_or({}).kind == FileInfo::Kind::folder;
}

bool can_be_read_twice(const std::string& file) {
    if (file == standard_stream) return false;
    return file == null_device || native_file_system().info(file).value_or({}).kind != FileInfo::Kind::device;
}

bool has_ending(const std::string& name, std::string_view ending) { return in_lower_case(name).ends_with(ending); }

bool is_text(Bytes bytes) { return std::ranges::find(bytes, std::byte{0}) == bytes.end(); }

bool is_table_file(const std::string& file) {
    return is_table(file, {}) && !is_folder(file) && is_table(file, bytes_of(start_of(file).value_or("")));
}

bool is_json_file(const std::string& file) { return starts_like_json(start_of(file).value_or("")); }

bool is_zip_file(const std::string& file) {
    return has_ending(file, ".zip") || start_of(file).value_or("").starts_with("PK\3\4");
}

bool is_data_file(const std::string& file) {
    const std::optional<std::string> start = start_of(file);
    return !start || holds_data(file, *start);
}

bool is_known_to_be_data(const std::string& file) {
    const std::optional<std::string> start = start_of(file);
    return start && holds_data(file, *start);
}

bool is_xml_data_file(const std::string& file) {
    const std::optional<std::string> start = start_of(file);
    if (!start) return true;
    if (starts_like_gzip(*start) || starts_like_a_frame(*start) || starts_like_json(*start)) return false;
    return holds_data(file, *start);
}

FileList::FileList(const std::vector<std::string>& places, const std::function<bool(const std::string&)>& is_wanted,
                   std::string_view unwanted) {
    for (const std::string& place : platform::expand_wildcards(places)) {
        if (!is_folder(place)) {
            files.push_back(place);
            continue;
        }
        const FileTree tree(place, FileTree::DotNames::skip);
        std::size_t others = 0;
        for (const FileName& name : tree.files) {
            std::string file = (FileName(place) / name).text();
            if (is_wanted(file)) {
                folders_.emplace(file, place);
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
    remove_repeated_files(files);
}

std::string FileList::folder_of(const std::string& file) const {
    const auto found = folders_.find(file);
    return found != folders_.end() ? found->second : std::string();
}

FileList FileList::of_data(const std::vector<std::string>& places) { return {places, is_data_file, "without data"}; }

FileList FileList::of_data_and_tables(const std::vector<std::string>& places) {
    return {places, is_table_or_data, "without data"};
}

} // namespace cairn::cli
