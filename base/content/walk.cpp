#include "content/walk.hpp"

#include "content/data_name.hpp"
#include "content/saved_files.hpp"

#include <algorithm>

namespace cairn::content {
namespace {

/// Links to folders can double the spellings at each step.
constexpr std::size_t most_spellings = 256;

Result<std::vector<Holding>> spellings_below(const Holding& top, const std::string& name) {
    std::vector<std::string> spellings{top.stored_name};
    for (const std::string_view part : parts_of(name)) {
        std::vector<std::string> longer;
        for (const std::string& folder : spellings) {
            const Result<std::vector<std::string>> names = top.mount->list(folder);
            if (!names) return names.error();
            for (const std::string& each : *names) {
                if (is_same_name(each, part)) longer.push_back(name_in(folder, each));
            }
        }
        if (longer.size() > most_spellings) {
            return Error(ErrorCode::limit, "has over " + std::to_string(most_spellings) + " spellings")
                .with_file(top.mount->match(name).file.text());
        }
        spellings = std::move(longer);
    }
    std::ranges::sort(spellings);
    std::vector<Holding> found;
    for (std::string& spelling : spellings) {
        const Result<FileInfo> info = top.mount->root->info(spelling);
        if (!info) return info.error();
        found.push_back({top.rank, top.mount, std::move(spelling), *info});
    }
    return found;
}

Result<std::vector<Holding>> files_below(const Holding& top, const std::string& name) {
    Holding exact{top.rank, top.mount, name_in(top.stored_name, name), {FileInfo::Kind::file}};
    if (top.mount->slot) return top.mount->slot->contains(name) ? std::vector{exact} : std::vector<Holding>();
    // Systems fold other letters each in their own way, so only an ASCII name may be left to them.
    exact.info = is_ascii(name) ? top.mount->root->info(exact.stored_name).value_or({}) : FileInfo();
    if (exact.is_file()) return std::vector{exact};
    return spellings_below(top, name);
}

Result<std::vector<Holding>> gather(std::span<const Holding> tops, const std::string& name,
                                    Result<std::vector<Holding>> (*find_below)(const Holding&, const std::string&)) {
    std::vector<Holding> all;
    for (const Holding& top : tops) {
        const Result<std::vector<Holding>> found = find_below(top, name);
        if (!found) return top.mount->blame(found.error());
        all.insert(all.end(), found->begin(), found->end());
    }
    return all;
}

} // namespace

std::vector<Holding> tops_of(const std::shared_ptr<const Mount>& mount, std::size_t rank) {
    std::vector<Holding> tops;
    tops.reserve(mount->tops.size());
    for (const std::string& top : mount->tops) tops.push_back({rank, mount, top, {FileInfo::Kind::folder}});
    return tops;
}

Result<std::vector<Holding>> walk_to_file(std::span<const Holding> tops, const std::string& name) {
    return gather(tops, name, files_below);
}

Result<std::vector<Holding>> walk_to(std::span<const Holding> tops, const std::string& name) {
    return gather(tops, name, spellings_below);
}

Result<std::map<std::string, Holding>> children_of(std::span<const Holding> folders) {
    std::map<std::string, Holding> children;
    for (const Holding& folder : folders) {
        Result<std::vector<std::string>> names = folder.mount->list(folder.stored_name);
        if (!names) return folder.mount->blame(names.error());
        std::ranges::sort(*names);
        for (const std::string& name : *names) {
            if (!is_usable_part(name) || children.contains(folded(name))) continue;
            Result<Holding> child = folder.child(name);
            if (!child) return child.error();
            children.emplace(folded(name), std::move(*child));
        }
    }
    return children;
}

} // namespace cairn::content
