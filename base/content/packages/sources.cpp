#include "content/packages/sources.hpp"

#include "content/packages/package.hpp"
#include "core/text.hpp"

namespace cairn::content {

class Sources::Scanner {
public:
    Scanner(const Library& library, const FileName& package, Projects& projects, std::vector<Error>& mistakes)
        : library_(library), package_(io::normal_name(package, library.where.file_system)), projects_(projects),
          mistakes_(mistakes) {}

    Status add_folder(const std::string& name, const Holding& folder) {
        Result<std::vector<std::string>> names = folder.mount->list(folder.stored_name);
        if (!names) return names.error();
        std::ranges::sort(*names);
        std::erase_if(*names, [](const std::string& leaf) { return leaf.starts_with('.') || is_litter(leaf); });
        Entry& entry = entries.try_emplace(name, Entry{folder}).first->second;
        for (const std::string& leaf : *names) {
            const Status added = folder.child(leaf).and_then(
                [&](const Holding& child) { return add(name_in(name, leaf), leaf, child); });
            if (!added) return added;
            if (entries.contains(name_in(name, leaf))) entry.names.push_back(leaf);
        }
        // Not even the name of a folder that is skipped whole is shipped.
        if (!name.empty() && entry.names.empty() && !names->empty()) entries.erase(name);
        return {};
    }

    std::map<std::string, Entry> entries;

private:
    Status add(const std::string& name, const std::string& leaf, const Holding& holding) {
        const Result<io::FileRules> rules =
            holding.is_folder() ? io::FileRules() : projects_.rules_in(*holding.mount, name);
        if (!rules) return rules.error();
        const FileName file = holding.match().file;
        if (rules->packing == io::Packing::skip || io::normal_name(file, library_.where.file_system) == package_)
            return {};

        const char* fault = is_usable_part(leaf) ? nullptr : fault_of(leaf);
        if (fault == nullptr && !is_usable_part(leaf)) fault = "it holds a backslash";
        if (core::equal_ignoring_case(leaf, package_folder)) fault = "a package keeps its own files under that name";
        if (name.size() > longest_entry_name) fault = "it is too long";
        if (fault != nullptr) {
            const std::string cause = std::string("can't be shipped under this name, as ") + fault + "; rename it";
            mistakes_.push_back(Error(ErrorCode::invalid, cause).with_file(file.text()));
        } else if (holding.is_folder()) {
            // The index has passed over each link that leads back to a folder above it.
            if (!library_.index->find_all(folded(name)).empty()) return add_folder(name, holding);
        } else if (const Status usable = check_is_file(holding); !usable) {
            mistakes_.push_back(usable.error().with_cause("is a device or a broken link, which can't be shipped"));
        } else if (const auto [first, is_new] = spellings_.try_emplace(folded(name), name); !is_new) {
            const std::string cause =
                "has the same name as " + first->second + ", as letter case doesn't count; rename it";
            mistakes_.push_back(Error(ErrorCode::ambiguous, cause).with_file(file.text()));
        } else {
            entries.try_emplace(name, Entry{holding});
        }
        return {};
    }

    const Library& library_;
    FileName package_;
    Projects& projects_;
    std::vector<Error>& mistakes_;
    /// The files' names, by `folded`.
    std::map<std::string, std::string> spellings_;
};

Result<std::shared_ptr<Sources>> Sources::scan(const FileName& folder, const FileName& package, Projects& projects,
                                               FileSystem* file_system, std::vector<Error>& mistakes) {
    Library library({.game = folder, .file_system = file_system});
    if (const Status opened = library.open_indexed(); !opened) return opened.error();
    if (const Status exists = check_exists(library.game()); !exists) return exists.error();
    if (library.game().kind != Mount::Kind::folder)
        return Error(ErrorCode::invalid, "wanted a folder of sources, found an archive").with_file(folder.text());
    Scanner scanner(library, package, projects, mistakes);
    return scanner.add_folder("", library.index->find_all("").front()).transform([&] {
        auto sources = std::make_shared<Sources>();
        sources->entries_ = std::move(scanner.entries);
        return sources;
    });
}

Status Sources::check_unchanged() const {
    for (const auto& [name, entry] : entries_) {
        const Holding& file = entry.holding;
        if (file.is_file() && file.mount->root->info(file.stored_name).value_or({}) != file.info)
            return Error(ErrorCode::busy, file.match().file.text() + " changed during the build; build again");
    }
    return {};
}

Result<FileInfo> Sources::info(const std::string& name) {
    const auto found = entries_.find(name);
    return found != entries_.end() ? found->second.holding.info : FileInfo();
}

Result<std::vector<std::string>> Sources::list(const std::string& folder) {
    const auto found = entries_.find(folder);
    return found != entries_.end() ? found->second.names : std::vector<std::string>();
}

Result<std::unique_ptr<ByteSource>> Sources::open(const std::string& file) {
    const auto found = entries_.find(file);
    if (found != entries_.end()) return found->second.holding.open();
    return Error(ErrorCode::not_found, "isn't shipped").with_file((name() / file).text());
}

} // namespace cairn::content
