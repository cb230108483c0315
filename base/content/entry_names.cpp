#include "content/entry_names.hpp"

#include "backend/encoding.hpp"
#include "content/addons/addon_manifest.hpp"
#include "content/data_name.hpp"
#include "core/text.hpp"
#include "core/unicode.hpp"

#include <algorithm>

namespace cairn::content {
namespace {

bool lies_in(std::span<const std::string_view> parts, std::string_view folder) {
    const std::vector<std::string_view> start = parts_of(folder);
    return parts.size() >= start.size() && std::ranges::equal(parts.first(start.size()), start, is_same_name);
}

bool leaves_root(std::string_view name, std::span<const std::string_view> parts) {
    const bool has_drive = name.size() >= 2 && core::is_letter(name[0]) && name[1] == ':';
    return has_drive || is_separator(name.front()) || std::ranges::count(parts, "..") != 0;
}

Error bad_entry(ErrorCode code, std::string_view name, const std::string& fault) {
    return {code, "the entry " + core::quoted(name) + ' ' + fault};
}

} // namespace

EntryNames::EntryNames(ZipFile& zip, const ArchiveRequest& request)
    : zip_(&zip), request_(&request), folder_depth_(parts_of(request.folder).size()), wanted_(request.folder),
      stored_wanted_(request.folder) {}

Result<EntryNames> EntryNames::of(ZipFile& zip, const ArchiveRequest& request) {
    EntryNames names(zip, request);
    return names.find_manifest()
        .and_then([&](const std::optional<ZipEntry>& found) { return found ? names.follow(*found) : Status(); })
        .transform([&] { return std::move(names); });
}

Result<std::optional<ZipEntry>> EntryNames::find_manifest() const {
    // Those that are nearest to the top.
    std::vector<ZipEntry> found;
    std::size_t depth = request_->is_addon ? SIZE_MAX : folder_depth_ + 1;
    const Status listed = zip_->for_each_entry([&](const ZipEntry& entry) {
        if (!is_manifest(core::lower(entry.name.substr(entry.name.find_last_of("/\\") + 1)))) return Status();
        const std::vector<std::string_view> parts = parts_of(entry.name);
        if (parts.size() > depth || !lies_in(parts, wanted_) || std::ranges::any_of(parts, is_litter)) return Status();
        if (std::exchange(depth, parts.size()) != parts.size()) found.clear();
        std::erase_if(found, [&](const ZipEntry& earlier) { return earlier.name == entry.name; });
        if (found.size() < 2) found.push_back(entry);
        return Status();
    });
    if (!listed) return listed.error();
    if (found.size() < 2) return found.empty() ? std::nullopt : std::optional(found[0]);
    return Error(ErrorCode::ambiguous, "has both the manifests " + core::quoted(found[0].name) + " and " +
                                           core::quoted(found[1].name) +
                                           "; pack each add-on by itself, with one manifest");
}

Status EntryNames::follow(const ZipEntry& manifest) {
    if (!manifest.health) return manifest.health;
    const std::string file = (request_->name / below_folder(parts_of(manifest.name))).text();
    const Result<AddonManifest> stated =
        zip_->open(manifest.number, manifest.size, file).and_then([&](const std::unique_ptr<ByteSource>& source) {
            return parse_manifest(*source, file);
        });
    if (!stated) return stated.error();
    code_page_ = stated->code_page;
    const auto without_leaf = [](std::string_view name) { return name.substr(0, name.find_last_of("/\\") + 1); };
    return decoded(manifest).transform([&](const std::string& name) {
        wanted_ = without_leaf(name);
        stored_wanted_ = without_leaf(manifest.name);
        top_ = below_folder(parts_of(wanted_));
    });
}

Result<std::string> EntryNames::decoded(const ZipEntry& entry) const {
    if (code_page_.empty() || is_ascii(entry.name) || zip_->is_marked_unicode(entry)) {
        if (core::is_utf8(entry.name)) return std::string(entry.name);
        return bad_entry(ErrorCode::ambiguous, entry.name,
                         "has a name in an unknown code page; pack the archive again with Unicode names, as "
                         "`python3 -m zipfile -c` and `7z a -mcu` do, or name the `code_page` in its cairn-addon.json");
    }
    return backend::decode_text(entry.name, backend::Encoding::of_text({}, code_page_))
        .transform_error([&](const Error& error) {
            if (error.code() == ErrorCode::out_of_memory) return error;
            return bad_entry(ErrorCode::invalid, entry.name,
                             "has a name that can't be read in the manifest's `code_page`, " +
                                 core::quoted(code_page_) + "; name another, or pack it again with Unicode names");
        });
}

std::string EntryNames::below_folder(std::span<const std::string_view> parts) const {
    std::string name;
    for (const std::string_view part : parts.subspan(std::min(folder_depth_, parts.size()))) name = name_in(name, part);
    return name;
}

Result<std::optional<std::string>> EntryNames::name_of(const ZipEntry& entry) const {
    using Name = std::optional<std::string>;
    if (entry.name.size() > longest_entry_name)
        return bad_entry(ErrorCode::limit, entry.name,
                         "has a name of over " + std::to_string(longest_entry_name) + " bytes");
    const Result<std::string> name = decoded(entry);
    const std::vector<std::string_view> parts = parts_of(name ? *name : entry.name);
    if (parts.empty() || !lies_in(parts, request_->folder)) return Name();
    if (leaves_root(entry.name, parts)) return bad_entry(ErrorCode::invalid, entry.name, "leads out of the archive");
    if (std::ranges::any_of(parts, is_litter)) return Name();
    if (!lies_in(parts, name ? wanted_ : stored_wanted_)) {
        if (!patched_name(core::lower(parts.back()))) return Name();
        return bad_entry(ErrorCode::unmatched, entry.name,
                         "lies outside " + core::quoted(wanted_) + ", which holds the manifest; move one of them");
    }
    if (!name) return name.error();
    // The folder of the manifest gets one spelling.
    const std::size_t wanted_depth = parts_of(wanted_).size();
    std::string whole = top_.value_or("");
    for (const std::string_view part : std::span(parts).subspan(wanted_depth)) whole = name_in(whole, part);
    return Name(is_separator(name->back()) ? whole + '/' : whole);
}

} // namespace cairn::content
