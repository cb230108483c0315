#include "content/useless_files.hpp"

#include "content/data_name.hpp"
#include "core/text.hpp"

namespace cairn::content {
namespace {

class Survey {
public:
    explicit Survey(const Library& library) : library_(library) {}

    std::vector<Notice> run() {
        library_.index.for_each(
            [&](const std::string& key, std::span<const Holding> holdings) { look_at(key, holdings); });
        look_at_patches();
        look_at_idle_addons();
        std::vector<Notice> all;
        all.reserve(notices_.size());
        for (auto& [file, notice] : notices_) all.push_back(std::move(notice));
        return all;
    }

private:
    struct NamedFile {
        const std::string* key;
        const Holding* file;
    };

    void note(NoticeCode code, const FileName& file, const std::string& text) {
        notices_.try_emplace(file.text(), Notice{code, text, file.text()});
    }

    void look_at(const std::string& key, std::span<const Holding> holdings) {
        const bool is_in_several_roots = !key.empty() && holdings.front().rank != holdings.back().rank;
        for (std::size_t index = 0; index < holdings.size(); ++index) {
            const Holding& holding = holdings[index];
            if (is_in_several_roots) ranks_that_meet_others_.insert(holding.rank);
            if (holding.info.kind != FileInfo::Kind::file) continue;
            if (index > 0 && holdings[index - 1].rank == holding.rank)
                note(NoticeCode::hidden, holding.match().file,
                     "has no effect, as " + holdings[index - 1].match().file.text() + " has the same name");
            if (patched_name(key)) patches_.push_back({&key, &holding});
            if (!library_.is_addon(holding.rank)) continue;
            addon_files_.push_back({&key, &holding});
            if (key.ends_with(".patch.txt") || key.ends_with(".patch.xml"))
                note(NoticeCode::unmatched, holding.match().file, "is no patch, as its name doesn't end in .patch");
        }
    }

    /// An archive may have one patch under two names, of which one is enough.
    void look_at_patches() {
        std::set<std::string> useful;
        for (const auto& [key, patch] : patches_) {
            if (!library_.index.find(std::string(*patched_name(*key)))) continue;
            useful.insert(patch->match().file.text());
            ranks_that_meet_others_.insert(patch->rank);
        }
        for (const auto& [key, patch] : patches_) {
            if (!useful.contains(patch->match().file.text()))
                note(NoticeCode::unmatched, patch->match().file,
                     "changes nothing, as no directory has " + core::quoted(*patched_name(*key)) +
                         "; a patch has the name and the folders of its file, with .patch added");
        }
    }

    /// One that shares no name with another root may just add things, or may be packed wrongly.
    void look_at_idle_addons() {
        for (const auto& [key, file] : addon_files_) {
            if (ranks_that_meet_others_.contains(file->rank) || is_document(*key)) continue;
            if (key->ends_with(".zip"))
                note(NoticeCode::unmatched, file->match().file,
                     "is an archive inside an add-on, and isn't looked into");
            for (std::size_t slash = key->find('/'); slash != std::string::npos; slash = key->find('/', slash + 1)) {
                const std::string inner = key->substr(slash + 1);
                const std::optional<Holding> other = library_.index.find(inner);
                if (!other || other->rank == file->rank || is_document(inner)) continue;
                note(NoticeCode::unmatched, file->match().file,
                     "lies too deep in its add-on to replace " + other->match().file.text());
            }
        }
    }

    const Library& library_;
    std::map<std::string, Notice> notices_;
    /// These point into the index, which nothing changes before the content is open.
    std::vector<NamedFile> patches_;
    std::vector<NamedFile> addon_files_;
    std::set<std::size_t> ranks_that_meet_others_;
};

} // namespace

std::vector<Notice> find_useless_files(const Library& library) { return Survey(library).run(); }

} // namespace cairn::content
