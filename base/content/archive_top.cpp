#include "content/archive_top.hpp"

#include "content/walk.hpp"
#include "core/text.hpp"

#include <algorithm>

namespace cairn::content {
namespace {

using Tops = std::vector<std::string>;

/// As `axes` or `axes-main` is to `Axes-1.2.zip`.
bool is_named_after(const std::string& folder, const FileName& archive) {
    const auto first_word = [](const std::string& name) { return folded(name.substr(0, name.find_first_of(" -_."))); };
    return first_word(folder) == first_word(archive.leaf());
}

class TopChooser {
public:
    TopChooser(const Mount& archive, std::vector<Holding> game) : archive_(archive), game_(std::move(game)) {}

    Result<Tops> choose() {
        std::vector<std::string> names = archive_.list("").value();
        const bool has_one_name = names.size() == 1;
        std::erase_if(names, [](const std::string& name) { return is_document(folded(name)); });
        const bool has_sole_folder = names.size() == 1 && is_folder(names[0]);
        // Where the game's names don't tell, names work both ways, as neither way can hide a file of the game.
        Tops undecided = has_sole_folder ? Tops{names[0], ""} : Tops{""};
        if (game_.empty() || (has_sole_folder && is_same_name(names[0], game_[0].stored_name))) return undecided;

        const Result<Children> of_game = children_of(game_);
        if (!of_game) return of_game.error();
        const auto is_of_game = [&](const std::string& name) { return counterpart(name, *of_game) != nullptr; };
        if (std::ranges::any_of(names, is_of_game)) return Tops{""};
        std::erase_if(names, [&](const std::string& name) {
            return !is_folder(name) || std::ranges::none_of(archive_.list(name).value(), is_of_game);
        });
        const auto is_named_otherwise = [&](const std::string& name) {
            return !is_named_after(name, archive_.directory);
        };
        if (names.size() > 1) std::erase_if(names, is_named_otherwise);
        if (names.size() != 1) return undecided;

        const std::string& wrapper = names[0];
        if (is_named_otherwise(wrapper)) {
            if (const Status compared = compare(wrapper, game_); !compared) return compared.error();
            if (!has_patch_ && replaced_file_.empty()) return undecided;
            if (!has_patch_) return unclear(wrapper);
        }
        return has_one_name ? Tops{wrapper} : Tops{wrapper, ""};
    }

private:
    using Children = std::map<std::string, Holding>;

    [[nodiscard]] bool is_folder(const std::string& name) const {
        return archive_.root->info(name).value().kind == FileInfo::Kind::folder;
    }

    /// What the name would replace or patch. Null if there is none.
    static const Holding* counterpart(const std::string& name, const Children& of_game) {
        const std::string key = folded(name);
        const auto found = of_game.find(std::string(patched_name(key).value_or(key)));
        return found != of_game.end() && !is_document(key) && !is_manifest(key) ? &found->second : nullptr;
    }

    /// Finds out what a folder of the archive would do to these folders of the game.
    Status compare(const std::string& folder, std::span<const Holding> game_folders) {
        const Result<Children> of_game = children_of(game_folders);
        if (!of_game) return of_game.error();
        for (const std::string& name : archive_.list(folder).value()) {
            const Holding* other = counterpart(name, *of_game);
            if (other == nullptr || has_patch_) continue;
            const std::string whole = name_in(folder, name);
            if (is_folder(whole)) {
                if (Status compared = compare(whole, {other, 1}); !compared) return compared;
            } else if (patched_name(folded(name))) {
                has_patch_ = true;
            } else {
                replaced_file_ = other->match().file.text();
            }
        }
        return {};
    }

    [[nodiscard]] Error unclear(const std::string& folder) const {
        return archive_.blame(
            Error(ErrorCode::ambiguous, "its folder " + core::quoted(folder) +
                                            " may be new content, or mere wrapping, in which case it replaces " +
                                            replaced_file_ + "; if it is wrapping, name the archive " +
                                            core::quoted(folder + ".zip") +
                                            ", or put a cairn-addon.json at the add-on's top")
                .with_file(archive_.directory.text()));
    }

    const Mount& archive_;
    const std::vector<Holding> game_;
    /// A patch needs a file to change, so its folder can only be wrapping.
    bool has_patch_ = false;
    std::string replaced_file_;
};

} // namespace

Result<std::vector<std::string>> tops_without_manifest(const Mount& archive, const std::shared_ptr<const Mount>& game) {
    return TopChooser(archive, game ? tops_of(game, 0) : std::vector<Holding>()).choose();
}

} // namespace cairn::content
