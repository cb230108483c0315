#include "content/useless_files.hpp"

#include "content/data_name.hpp"

namespace cairn::content {
namespace {

class Survey {
public:
    explicit Survey(const Library& library) : library_(library) {}

    std::vector<Notice> run() {
        library_.index->for_each(
            [&](const std::string& key, std::span<const Holding> holdings) { look_at(key, holdings); });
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
        const bool is_in_several_roots =
            !key.empty() && !is_manifest(key) && holdings.front().rank != holdings.back().rank;
        for (std::size_t index = 0; index < holdings.size(); ++index) {
            const Holding& holding = holdings[index];
            if (is_in_several_roots || patched_name(key)) ranks_that_meet_others_.insert(holding.rank);
            if (holding.info.kind != FileInfo::Kind::file) continue;
            if (index > 0 && holdings[index - 1].rank == holding.rank)
                note(NoticeCode::hidden, holding.match().file,
                     "is found only by its exact spelling, as " + holdings[index - 1].match().file.text() +
                         " has the same name");
            if (holding.mount->is_addon) addon_files_.push_back({&key, &holding});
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
                const std::optional<Holding> other = library_.index->find(inner);
                if (!other || other->rank == file->rank || is_document(inner)) continue;
                note(NoticeCode::unmatched, file->match().file,
                     "lies too deep in its add-on to replace " + other->match().file.text());
            }
        }
    }

    const Library& library_;
    std::map<std::string, Notice> notices_;
    /// These point into the index, which nothing changes before the content is open.
    std::vector<NamedFile> addon_files_;
    std::set<std::size_t> ranks_that_meet_others_;
};

} // namespace

std::vector<Notice> find_useless_files(const Library& library) { return Survey(library).run(); }

} // namespace cairn::content
