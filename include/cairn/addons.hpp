#pragma once

#include <cairn/block.hpp>
#include <cairn/root.hpp>

#include <compare>

// Finds add-ons, reads their manifests, and puts them in order. See docs/content.md.
//
// Every list of add-ons here starts with the highest, which is applied last and wins, as in `path::Directories`.
// Letter case doesn't count in an id.
namespace cairn {

/// Such as `1.10` or `2.0.0-beta.1`, ordered as in Semantic Versioning. It has any number of parts up to eight, and
/// `1.2` equals `1.2.0`. An empty one is older than every other.
class CAIRN_API AddonVersion {
public:
    AddonVersion() = default;
    static Result<AddonVersion> parse(std::string_view text);

    [[nodiscard]] const std::string& text() const CAIRN_LIFETIMEBOUND { return text_; }
    [[nodiscard]] bool empty() const { return text_.empty(); }

    std::weak_ordering operator<=>(const AddonVersion& other) const;
    bool operator==(const AddonVersion& other) const { return std::is_eq(*this <=> other); }

private:
    std::string text_;
    /// Without zeros at the end.
    std::vector<std::uint64_t> numbers_;
    /// The parts after the dash.
    std::vector<std::string> prerelease_;
};

/// An id, and perhaps a range of versions: `swords`, `swords =1.4` or `swords >=1.1 <2`, which doesn't allow
/// `2.0.0-beta`.
class CAIRN_API AddonReference {
public:
    AddonReference() = default;
    static Result<AddonReference> parse(std::string_view text);

    [[nodiscard]] const std::string& text() const CAIRN_LIFETIMEBOUND { return text_; }
    [[nodiscard]] const std::string& id() const CAIRN_LIFETIMEBOUND { return id_; }
    [[nodiscard]] bool is_too_old(const AddonVersion& version) const;
    [[nodiscard]] bool is_too_new(const AddonVersion& version) const;
    [[nodiscard]] bool allows(const AddonVersion& version) const {
        return !is_too_old(version) && !is_too_new(version);
    }

private:
    struct Bound {
        AddonVersion version;
        bool is_included;
    };

    Result<void> add_bound(std::string_view sign, const AddonVersion& version);

    std::string text_;
    std::string id_;
    std::optional<Bound> oldest_;
    std::optional<Bound> newest_;
};

/// What `cairn-addon.json` or `cairn-addon.xml` at the top of an add-on says. docs/modding.md describes the file.
struct AddonManifest {
    std::string id{};
    AddonVersion version{};
    std::string title{};
    std::string author{};
    std::string description{};
    std::vector<AddonReference> needs{};     ///< These must be in use, and it lies above them.
    std::vector<AddonReference> after{};     ///< It lies above those of these that are in use.
    std::vector<AddonReference> before{};    ///< It lies below those of these that are in use.
    std::vector<AddonReference> conflicts{}; ///< It can't be used with these.
    /// Of the names in its zip archive that aren't marked as Unicode, such as "cp866".
    std::string code_page{};
    /// The game's own fields, for `cairn::decode`.
    Block extra{};
};

struct Addon {
    /// Its folder or its archive.
    FileName directory{};
    /// The title is never empty. Without a sound manifest, it is the directory's name without `.zip`, and the id is
    /// that with a dash for each character that an id can't have.
    AddonManifest manifest{};
    bool has_manifest = false;
    /// Why it can't be used, if it or its manifest can't be read.
    Result<void> health{};
};

struct AddonOptions {
    FileSystem* file_system = nullptr;
    RootLimits limits{};
};

/// Reads only the manifest, and an archive's list of files. It serves for the game's own directory too.
CAIRN_API Addon read_addon(const FileName& directory, const AddonOptions& options = {});
/// Each folder and each archive in `folder`, sorted by name, but for those whose names start with a dot. A folder that
/// doesn't exist has none. It fails only if `folder` can't be listed.
CAIRN_API Result<std::vector<Addon>> find_addons(const FileName& folder, const AddonOptions& options = {});

/// Why an add-on that the player has enabled is left out.
struct AddonProblem {
    /// Later releases may add kinds.
    enum class Kind : std::uint8_t {
        not_installed,
        unreadable,          ///< See its `Addon::health`.
        duplicate,           ///< Several add-ons have its id.
        missing_dependency,  ///< What it needs isn't installed.
        disabled_dependency, ///< What it needs is installed, but not enabled.
        left_out_dependency, ///< What it needs has a problem of its own.
        dependency_too_old,
        dependency_too_new,
        conflict, ///< Its manifest says that it can't be used with the other.
        cycle,    ///< It must lie above the other, which through its own manifest or further ones must lie above it.
    };

    Kind kind{};
    std::string addon{}; ///< Its id.
    std::string other{}; ///< The id of the other add-on that the kind speaks of, if any.
    /// What is wrong and what to do, in English, such as `needs swords >=2, but version 1.4 is installed; update it`.
    std::string text{};

    /// The id and the text, on one line that is safe to print.
    [[nodiscard]] CAIRN_API std::string message() const;
};

struct LoadOrder {
    /// The enabled add-ons that have no problem. They can always be used together.
    std::vector<Addon> addons{};
    std::vector<AddonProblem> problems{};

    /// For `path::Directories::addons`.
    [[nodiscard]] CAIRN_API std::vector<FileName> directories() const;
};

/// `enabled` has ids, in the player's order. That order is kept, except that an add-on moves down until it is below all
/// that must lie above it. Add-ons may also need the `game`, or conflict with some of its versions.
CAIRN_API LoadOrder order_addons(const std::vector<Addon>& installed, const std::vector<std::string>& enabled,
                                 const AddonManifest& game = {});

} // namespace cairn
