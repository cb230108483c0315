#include <cairn/path.hpp>

#include "content/data_name.hpp"
#include "content/saved_files.hpp"
#include "content/search.hpp"
#include "platform/files.hpp"

namespace cairn::path {
namespace {

using content::SearchHit;

Result<SearchHit> find_first(const SaveDirectory& save, const Directories& where, std::string_view name) {
    return content::find_files(save, where, name, 1).transform([](const std::vector<SearchHit>& found) {
        return found.front();
    });
}

} // namespace

Result<Match> find(const Directories& where, std::string_view name) {
    return find_first(where.save, where, name).transform([](const SearchHit& found) { return found.match; });
}

Result<std::vector<Match>> find_all(const Directories& where, std::string_view name) {
    return content::find_files(where.save, where, name, content::all_hits)
        .transform([](const std::vector<SearchHit>& files) {
            std::vector<Match> matches;
            matches.reserve(files.size());
            for (const SearchHit& file : files) matches.push_back(file.match);
            return matches;
        });
}

Result<std::unique_ptr<ByteSource>> open(const Directories& where, std::string_view name) {
    return content::open(where.save, where, name);
}

Result<Block> load(const Directories& where, std::string_view name, const LoadOptions& options) {
    return open(where, name).and_then([&](const std::unique_ptr<ByteSource>& source) {
        return cairn::load(*source, options);
    });
}

} // namespace cairn::path

namespace cairn::content {

Result<std::unique_ptr<ByteSource>> open(const path::SaveDirectory& save, const path::Directories& others,
                                         std::string_view name) {
    FileSystem& disk = platform::or_native(others.file_system);
    if (const detail::SavedFiles* files = detail::SlotAccess::files_of(save)) {
        const Result<std::string> wanted = normalised_file_name(name);
        if (wanted && files->contains(*wanted)) return files->open(disk, *wanted);
    }
    return path::find_first(save, others, name).and_then([](const SearchHit& file) {
        return file.root->open(file.stored_name);
    });
}

Error missing_from_slot(const FileName& file) {
    return Error(ErrorCode::damaged, "the slot is damaged: this file is missing").with_file(file.text());
}

Error slot_is_gone(const FileName& directory) {
    return Error(ErrorCode::io, "this version of the slot is gone; use the slot that the latest save returned")
        .with_file(directory.text());
}

} // namespace cairn::content
