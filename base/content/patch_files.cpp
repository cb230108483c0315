#include "content/patch_files.hpp"

#include "core/text.hpp"
#include "io/read.hpp"
#include "patch/instructions.hpp"

#include <algorithm>

namespace cairn::content {
namespace {

struct KeyedFile {
    std::string key;
    Holding file;
};

class MisplacedFiles {
public:
    explicit MisplacedFiles(const Library& library) : library_(library) {}

    std::vector<Error> find() {
        std::vector<KeyedFile> files;
        library_.index->for_each([&](const std::string& key, std::span<const Holding> holdings) {
            if (key.find(patch_ending) == std::string::npos && key.find("cairn-addon.") == std::string::npos) return;
            for (const Holding& holding : holdings) {
                if (holding.is_file() && holding.rank != Library::save_rank) files.push_back({key, holding});
            }
        });
        for (const KeyedFile& each : files) look_at(each.key, each.file);
        // An archive may have one patch under two names, of which one is enough.
        for (const auto& [name, patch] : idle_patches_) {
            if (!useful_patches_.contains(name)) check_idle(patch);
        }
        std::vector<Error> all;
        all.reserve(mistakes_.size());
        for (const auto& [name, mistake] : mistakes_) all.push_back(mistake);
        return all;
    }

private:
    void refuse(const Holding& file, const std::string& cause) {
        const std::string name = file.match().file.text();
        mistakes_.try_emplace(name, file.mount->blame(Error(ErrorCode::unmatched, cause).with_file(name)));
    }

    /// Whether a root from `first_rank` to `last_rank` has the name.
    [[nodiscard]] bool exists(std::string_view key, std::size_t first_rank, std::size_t last_rank = SIZE_MAX) const {
        return std::ranges::any_of(library_.index->find_all(std::string(key)), [&](const Holding& holding) {
            return holding.is_file() && holding.rank >= first_rank && holding.rank <= last_rank;
        });
    }

    void look_at(const std::string& key, const Holding& file) {
        if (const std::optional<std::string_view> target = patched_name(key)) {
            if (exists(*target, file.rank)) useful_patches_.insert(file.match().file.text());
            idle_patches_.insert_or_assign(file.match().file.text(), KeyedFile{key, file});
            return;
        }
        if (!file.mount->is_addon) return;
        // Editors add such endings unasked.
        const std::string_view stem = std::string_view(key).substr(0, key.rfind('.'));
        const bool has_added_ending = (key.ends_with(".txt") || key.ends_with(".xml") || key.ends_with(".json")) &&
                                      !exists(stem, file.rank, file.rank);
        const std::optional<std::string_view> target = patched_name(stem);
        if (has_added_ending && target && exists(*target, file.rank))
            refuse(file, "is no patch, as its name doesn't end in .patch; rename it");
        if (library_.has_manifest(file.rank)) return;
        if (has_added_ending && is_manifest(stem))
            refuse(file, "is no manifest, as its name has one ending too many; rename it");
        if (is_manifest(parts_of(key).back()) && !folder_of(key).empty())
            refuse(file,
                   "lies too deep to be the add-on's manifest; move all that is in its folder to the add-on's top");
    }

    void check_idle(const KeyedFile& patch) {
        const std::vector<Holding> higher = library_.index->find_all(std::string(*patched_name(patch.key)));
        const Status allowed = check_idle_patch(library_, patch.file, higher.empty() ? nullptr : &higher.back());
        if (!allowed) mistakes_.try_emplace(patch.file.match().file.text(), allowed.error());
    }

    const Library& library_;
    /// These are by the file's whole name.
    std::map<std::string, Error> mistakes_;
    std::map<std::string, KeyedFile> idle_patches_;
    std::set<std::string> useful_patches_;
};

} // namespace

Status check_idle_patch(const Library& library, const Holding& patch, const Holding* higher_file) {
    const std::string name = patch.match().file.text();
    Result<Block> block = patch.open().and_then(
        [](const std::unique_ptr<ByteSource>& source) { return io::read(*source, {.notices = ignore_notices}); });
    // Such as one that git wrote.
    if (!block && block.error().code() == ErrorCode::other_format && higher_file == nullptr) return {};
    if (!block) return patch.mount->blame(block.error().with_file(name));
    const std::shared_ptr<edit::Source> source = edit::Source::own(std::move(*block), {});
    source->name = name;
    const Node root = edit::node_of(edit::RecordRef(source));
    const Result<bool> applies =
        edit::addon_conditions_hold(root, [&](std::string_view addon) { return library.has_addon(addon); });
    if (!applies) return patch.mount->blame(applies.error());
    if (!*applies || edit::has_flag(root, detail::if_exists_id)) return {};

    const std::string cause =
        higher_file != nullptr
            ? "has no file to change, as " + higher_file->match().file.text() +
                  " lies above it; load this add-on after that one, as `needs` in its manifest would see to"
            : "has no file to change; a patch has the name and the folders of its file, with .patch added; if that "
              "file may be missing, give the patch $if_exists or $if_addon";
    return patch.mount->blame(Error(ErrorCode::unmatched, cause).with_file(name));
}

std::vector<Error> find_misplaced_files(const Library& library) { return MisplacedFiles(library).find(); }

} // namespace cairn::content
