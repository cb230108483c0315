#include "content/patch_files.hpp"

#include "core/byte_stream.hpp"
#include "core/nearest_name.hpp"
#include "core/text.hpp"
#include "io/read.hpp"
#include "patch/conditions.hpp"
#include "patch/instructions.hpp"

#include <algorithm>

namespace cairn::content {
namespace {

struct KeyedFile {
    std::string key;
    Holding file;
};

/// The ending starts with the last dot, and may be empty.
std::pair<std::string, std::string> split_ending(const std::string& name) {
    const std::size_t dot = std::min(name.rfind('.'), name.size());
    return {name.substr(0, dot), name.substr(dot)};
}

/// Editors add such endings unasked.
bool is_editors_ending(std::string_view ending) { return ending == ".txt" || ending == ".xml" || ending == ".json"; }

bool has_jumbled_patch_ending(std::string_view name) {
    return name.size() > patch_ending.size() &&
           std::ranges::is_permutation(name.substr(name.size() - patch_ending.size()), patch_ending);
}

/// As `diff -u` writes it. Its start would pass for a number in JSON.
bool is_text_diff(const Holding& file) {
    std::array<std::byte, 4> start{};
    return file.open().and_then([&](const std::unique_ptr<ByteSource>& source) {
        return core::read_fully(*source, start);
    }) && text_of(start) == "--- ";
}

class MisplacedFiles {
public:
    explicit MisplacedFiles(const Library& library) : library_(library) {}

    std::vector<Error> find() {
        std::vector<KeyedFile> files;
        library_.index->for_each([&](const std::string& key, std::span<const Holding> holdings) {
            const bool may_be_misplaced = key.find(patch_ending) != std::string::npos ||
                                          has_jumbled_patch_ending(key) || key.find("cairn") != std::string::npos;
            if (!may_be_misplaced) return;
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
        if (!library_.manifests()->addons.contains(file.rank)) return;
        if (is_misnamed_patch(key, file.rank))
            refuse(file, "is no patch, as its name doesn't end in .patch; rename it");
        if (library_.manifests()->addons.at(file.rank).has_manifest) return;
        if (is_misnamed_manifest(key)) refuse(file, "is no manifest; name it cairn-addon.json or cairn-addon.xml");
        if (is_manifest(parts_of(key).back()) && !folder_of(key).empty())
            refuse(file,
                   "lies too deep to be the add-on's manifest; move all that is in its folder to the add-on's top");
    }

    /// Such as `a.xml.patch.txt`, `a.patch.xml` or `a.xml.pacth`, where there is an `a.xml` and no patch for it.
    [[nodiscard]] bool is_misnamed_patch(const std::string& key, std::size_t rank) const {
        const auto [stem, ending] = split_ending(key);
        const auto lacks_patch = [&](const std::string& target) {
            return exists(target, rank) && !exists(target + std::string(patch_ending), rank, rank);
        };
        const std::optional<std::string_view> inner = patched_name(stem);
        if (!inner) return has_jumbled_patch_ending(key) && lacks_patch(stem);
        return is_editors_ending(ending) &&
               (lacks_patch(std::string(*inner)) || lacks_patch(std::string(*inner) + ending));
    }

    static bool is_misnamed_manifest(const std::string& key) {
        const auto [stem, ending] = split_ending(key);
        return !is_manifest(key) && is_editors_ending(ending) &&
               (is_manifest(stem) || core::is_slip(stem, "cairn-addon"));
    }

    void check_idle(const KeyedFile& patch) {
        const std::string target(*patched_name(patch.key));
        const std::vector<Holding> higher = library_.index->find_all(target);
        const Result<bool> allowed = check_idle_patch(library_, patch.file, higher.empty() ? nullptr : &higher.back());
        if (allowed) return;
        for (std::size_t slash = target.find('/'); higher.empty() && slash != std::string::npos;
             slash = target.find('/', slash + 1)) {
            if (exists(target.substr(slash + 1), patch.file.rank))
                refuse(patch.file, "lies too deep in its add-on to change " + core::quoted(target.substr(slash + 1)) +
                                       "; move it up, or if it is a spare that players copy, give it $if_exists");
        }
        mistakes_.try_emplace(patch.file.match().file.text(), allowed.error());
    }

    const Library& library_;
    /// These are by the file's whole name.
    std::map<std::string, Error> mistakes_;
    std::map<std::string, KeyedFile> idle_patches_;
    std::set<std::string> useful_patches_;
};

} // namespace

Result<bool> check_idle_patch(const Library& library, const Holding& patch, const Holding* higher_file) {
    const std::string name = patch.match().file.text();
    Result<Block> block = patch.open().and_then(
        [](const std::unique_ptr<ByteSource>& source) { return io::read(*source, {.notices = ignore_notices}); });
    if (!block && higher_file == nullptr && (block.error().code() == ErrorCode::other_format || is_text_diff(patch)))
        return false;
    const Status walkable = block.and_then([](const Block& data) { return edit::check_walkable(data.view(), {}); });
    if (!walkable) return patch.mount->blame(walkable.error().with_file(name));
    const std::shared_ptr<edit::Source> source = edit::Source::own(std::move(*block), {});
    source->name = name;
    const Node root = edit::node_of(edit::RecordRef(source));
    const Result<std::optional<Node>> parts =
        edit::applicable_parts(root, [&](std::string_view addon) { return library.manifests()->has(addon); });
    if (!parts) return patch.mount->blame(parts.error());
    if (!*parts || edit::has_flag(root, detail::if_exists_id)) return parts->has_value();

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
