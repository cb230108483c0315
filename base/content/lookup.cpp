#include "content/library.hpp"

#include "content/walk.hpp"

#include <algorithm>

// Finding a name among the roots of a `Library`, through its index or without one.
namespace cairn::content {
namespace {

/// `spellings` are those in one root.
Result<Holding> meant_spelling(std::span<const Holding> spellings, const std::string& name) {
    if (spellings.size() == 1) return spellings[0];
    const Mount& mount = *spellings[0].mount;
    for (const std::string& top : mount.tops) {
        const std::string exact = name_in(top, name);
        std::vector<const Holding*> files;
        for (const Holding& spelling : spellings) {
            if (spelling.stored_name == exact) return spelling;
            if (spelling.is_file() && is_same_name(spelling.stored_name, exact)) files.push_back(&spelling);
        }
        if (files.size() == 1) return *files[0];
        if (files.empty()) continue;
        return mount.blame(Error(ErrorCode::ambiguous, "may mean " + files[0]->match().file.text() + " or " +
                                                           files[1]->match().file.text() +
                                                           ", as letter case doesn't count; rename one of them")
                               .with_file(name));
    }
    return spellings[0];
}

/// Those at the start that lie in one root.
std::span<const Holding> of_first_root(std::span<const Holding> holdings) {
    const auto end = std::ranges::upper_bound(holdings, holdings.front().rank, {}, &Holding::rank);
    return {holdings.begin(), end};
}

Result<Holding> winning_file(std::span<const Holding> holdings, const std::string& name) {
    return meant_spelling(of_first_root(holdings), name).and_then([](Holding winner) {
        return check_is_file(winner).transform([&] { return std::move(winner); });
    });
}

} // namespace

Result<std::vector<Holding>> one_of_each_root(std::span<const Holding> holdings, const std::string& name) {
    std::vector<Holding> chosen;
    while (!holdings.empty()) {
        const std::span<const Holding> own = of_first_root(holdings);
        Result<Holding> meant = meant_spelling(own, name);
        // A higher root's file hides all the spellings.
        if (!meant && (chosen.empty() || patched_name(folded(name)))) return meant.error();
        chosen.push_back(std::move(meant).value_or(own[0]));
        holdings = holdings.subspan(own.size());
    }
    return chosen;
}

Status check_is_file(const Holding& holding) {
    if (holding.is_file()) return {};
    return holding.mount->blame(Error(ErrorCode::io, "matches, but is a folder, a device or a broken link")
                                    .with_file(holding.match().file.text()));
}

path::Entry entry_of(const Holding& holding) {
    return {std::string(parts_of(holding.stored_name).back()), holding.is_folder(), holding.match()};
}

bool Library::is_indexed(std::string_view folder) const {
    return index && !folder.starts_with('.') && folder.find("/.") == std::string_view::npos;
}

std::vector<Holding> Library::tops() const {
    if (index) return index->find_all("");
    std::vector<Holding> all;
    for (std::size_t rank = 0; rank < directories_.size(); ++rank) {
        if (!directories_[rank].mount) continue;
        const std::vector<Holding> own = tops_of(directories_[rank].mount, rank);
        all.insert(all.end(), own.begin(), own.end());
    }
    return all;
}

Result<std::vector<Holding>> Library::look_up(const std::string& name) const {
    return is_indexed(folder_of(name)) ? index->find_all(folded(name)) : walk_to_file(tops(), name);
}

Result<Holding> Library::find_file(std::string_view name) const {
    return normalised_file_name(name).and_then([&](const std::string& plain) {
        return look_up(plain).and_then([&](const std::vector<Holding>& found) {
            return found.empty() ? not_found(plain) : winning_file(found, plain);
        });
    });
}

Result<Holding> Library::open_to_file(std::string_view name) {
    const Result<std::string> plain = normalised_file_name(name);
    if (!plain) return plain.error();
    Mounter shared = mounter();
    for (std::size_t rank = 0; rank < directories_.size(); ++rank) {
        const Result<std::vector<Holding>> found = mount(rank, shared).and_then([&](const auto& mounted) {
            directories_[rank].mount = mounted;
            return walk_to_file(tops_of(mounted, rank), *plain);
        });
        if (!found) return found.error();
        if (!found->empty()) return winning_file(*found, *plain);
    }
    return not_found(*plain);
}

Result<std::vector<Holding>> Library::find_files(std::string_view name) const {
    const Result<std::string> plain = normalised_file_name(name);
    if (!plain) return plain.error();
    Result<std::vector<Holding>> files =
        look_up(*plain).and_then([&](const std::vector<Holding>& found) { return one_of_each_root(found, *plain); });
    if (!files) return files;
    if (files->empty()) return not_found(*plain);
    if (const Status usable = check_is_file(files->front()); !usable) return usable.error();
    std::erase_if(*files, [](const Holding& hidden) { return !hidden.is_file(); });
    return files;
}

Result<std::vector<Holding>> Library::list(std::string_view folder) const {
    const Result<std::string> plain = normalised_name(folder);
    if (!plain) return plain.error();
    Result<std::vector<Holding>> folders =
        is_indexed(*plain) ? index->find_all(folded(*plain)) : walk_to(tops(), *plain);
    if (!folders) return folders;
    std::erase_if(*folders, [](const Holding& holding) { return !holding.is_folder(); });
    if (folders->empty()) return not_found(*plain);

    const Result<std::map<std::string, Holding>> children =
        is_indexed(*plain) ? index->list(folded(*plain)) : children_of(*folders);
    if (!children) return children.error();
    std::vector<Holding> listed;
    for (const auto& [key, winner] : *children) {
        const bool is_data = winner.is_file() && !patched_name(key) && !(plain->empty() && is_manifest(key));
        if (!key.starts_with('.') && (is_data || winner.is_folder())) listed.push_back(winner);
    }
    return listed;
}

Error Library::not_found(const std::string& name) const {
    std::string tried;
    const Mount* last = nullptr;
    for (const Holding& top : tops()) {
        if (std::exchange(last, top.mount.get()) == top.mount.get()) continue;
        tried += (tried.empty() ? "" : ", ") + (top.mount->directory / name).text();
    }
    return Error(ErrorCode::not_found,
                 tried.empty() ? "not found, as there is no directory" : "not found; tried " + tried)
        .with_file(name);
}

} // namespace cairn::content
