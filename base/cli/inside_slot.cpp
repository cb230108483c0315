#include "cli/inside_slot.hpp"

#include <cairn/file_name.hpp>

#include "cli/streams.hpp"

#include <algorithm>

namespace cairn::cli {
namespace {

namespace fs = std::filesystem;

bool is_number(std::string_view text) {
    return !text.empty() && std::ranges::all_of(text, [](char c) { return c >= '0' && c <= '9'; });
}

/// A version is named `NUMBER-NUMBER` and has a folder `files`. It must also lie in `slots/` or `backups/`, or else
/// have a manifest: `slots/` may be a link to a folder of any name, and a damaged version may lack its manifest.
bool is_version(const fs::path& folder) {
    const std::string name = FileName(folder.filename()).text();
    const std::size_t dash = name.find('-');
    if (dash == std::string::npos || !is_number(name.substr(0, dash)) || !is_number(name.substr(dash + 1)))
        return false;
    const fs::path area = folder.parent_path().parent_path().filename();
    std::error_code ignored;
    return fs::is_directory(folder / "files", ignored) &&
           (area == "slots" || area == "backups" || fs::exists(folder / "manifest.data", ignored));
}

std::string advice_for(const fs::path& version) {
    const std::string slot = FileName(version.parent_path().filename()).text();
    return "run `cairn slot export DIR " + slot + '/' + FileName(version.filename()).text() +
           " COPY`, change the file in COPY, and run `cairn slot import DIR " + slot + " COPY`, where DIR holds slots/";
}

} // namespace

Status check_outside_slots(const std::string& name) {
    std::error_code ignored;
    const fs::path real = fs::weakly_canonical(fs::absolute(path_of(name), ignored), ignored);
    for (fs::path folder = real; folder.has_relative_path(); folder = folder.parent_path()) {
        if (!is_version(folder)) continue;
        return Error(ErrorCode::invalid, "is inside a save slot, which a change would damage; " + advice_for(folder))
            .with_file(name);
    }
    return {};
}

} // namespace cairn::cli
