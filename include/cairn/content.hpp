#pragma once

#include <cairn/addons.hpp>
#include <cairn/path.hpp>
#include <cairn/schema.hpp>

// A game's data with its add-ons: indexed, patched, inherited and watched. See docs/content.md and docs/modding.md.
namespace cairn {

namespace content {
class Resolution;
class Watcher;
class Library;
struct WatchState;
} // namespace content

struct ContentOptions {
    /// Gets the notices of each call that has no sink of its own, on that call's thread.
    NoticeSink notices{};
    /// About how many files and folders one `poll` looks at. With more it takes longer, and sees a change sooner.
    std::size_t checks_per_poll = 16;
    /// For a tool that lists every mistake in some add-ons. If it is set, `open` and `resolve` give it each mistake in
    /// a patch, and each missing base, and go on without that part. `load` and `watch` never go on.
    std::function<void(const Error&)> patch_mistakes{};
};

/// The record that gave a value.
struct Origin {
    /// The file or the patch, and the directory or the add-on that has it.
    path::Match match{};
    std::size_t line = 0; ///< From 1; 0 in a binary file, and in a package.
    RecordPath path{};    ///< In that file.
};

/// A file with its patches and its bases, which knows where each value came from. One thread at a time may use it.
class CAIRN_API Resolved {
public:
    [[nodiscard]] const Block& block() const& CAIRN_LIFETIMEBOUND;
    void block() const&& = delete;

    /// For each path, the origin of that record, or else of its nearest parent. It reads the files again for the lines.
    [[nodiscard]] std::vector<Origin> origins(std::span<const RecordPath> paths) const;
    /// As `Schema::find_mistakes`, where each mistake and each notice names its origin.
    [[nodiscard]] std::vector<Error> find_mistakes(const Schema& schema, const CheckOptions& options = {}) const;

private:
    friend class Content;

    explicit Resolved(std::shared_ptr<const content::Resolution> resolution) : resolution_(std::move(resolution)) {}

    std::shared_ptr<const content::Resolution> resolution_;
};

/// Keeps a name watched for as long as it and its `Content` live.
class [[nodiscard]] Watch {
public:
    Watch() = default;

private:
    friend class Content;

    std::shared_ptr<content::WatchState> state_;
};

/// The files of all the `Directories`, with names as in <cairn/path.hpp>. It lists the directories once, and afterwards
/// only the folders of watched names. Folders whose names start with a dot are searched only when a name leads there.
///
/// An error that an add-on has caused names it in `Error::addon`, so that the game can open the content without it.
/// If the error lies in another file, the load is repeated with fewer add-ons to find which.
///
/// Any thread may call the const members at any time. One thread at a time may call the others.
class CAIRN_API Content {
public:
    /// Fails if a directory can't be read, for a file that is no sound archive, for a patch that has no file to change,
    /// and for add-ons that `order_addons` would leave out or move. A missing add-on is a notice.
    /// It borrows the file system, and fixes relative names to the present working directory.
    static Result<Content> open(const path::Directories& where, const ContentOptions& options = {});

    Content(Content&& other) noexcept;
    Content& operator=(Content&& other) noexcept;
    ~Content();

    /// Those of `Directories::addons` that exist, in order.
    [[nodiscard]] std::vector<Addon> addons() const;

    // A lookup takes constant time, and doesn't touch the disk.

    [[nodiscard]] bool contains(std::string_view name) const;
    Result<path::Match> find(std::string_view name) const;
    /// The winner, and then all that it hides.
    Result<std::vector<path::Match>> find_all(std::string_view name) const;
    /// As `path::list`.
    Result<std::vector<path::Entry>> list(std::string_view folder) const;

    /// The winning file as it is, such as a texture. The source may outlive the content, but not a `Root` of your own
    /// that it needs. A data file in a package is written anew, with the same data in the same form.
    Result<std::unique_ptr<ByteSource>> open_file(std::string_view name) const;
    /// All its bytes, within `Limits::memory_bytes`.
    Result<std::vector<std::byte>> read(std::string_view name, const Limits& limits = {}) const;

    /// The winning file with its patches and its bases. Errors and notices name the file that gave the value.
    /// Patches match elements by the keys that `T` declares. An unknown id, a short fixed array, and a broken range,
    /// key or grid are errors, except in a file of the saved game. So by default is a missing `$version` in JSON.
    template <class T>
    Result<T> load(std::string_view name, const LoadOptions& options = {}) const {
        return detail::Access::in_place<T>([&](std::optional<T>& value) {
            return load_root(name, detail::loaded_type<T>(), {detail::is_own_list<T>, detail::new_root(value)},
                             options);
        });
    }
    /// The same as records. Patches match elements by the keys in `rules`.
    Result<Resolved> resolve(std::string_view name, const Rules& rules = {}, const LoadOptions& options = {}) const;

    /// Has `poll` call back with a new value whenever the result of `load<T>` changes. The file need not exist. Load
    /// the first value after this call, and not before. What the options point to must last.
    template <class T>
    Result<Watch> watch(std::string_view name, std::function<void(T)> on_change, const LoadOptions& options = {}) {
        return watch_root(name, detail::loaded_type<T>(), options, [call = std::move(on_change)](const Decode& decode) {
            std::optional<T> value;
            return decode({detail::is_own_list<T>, detail::new_root(value)}).transform([&] {
                call(std::move(*value));
            });
        });
    }
    /// Looks at the next few watched files and their folders, and reloads what has changed. Call it once a frame.
    /// A callback may load, and may start and end watches, and may replace the content.
    void poll();

    /// Puts another saved game, or none, on top of the other directories. After a failure nothing has changed.
    /// Call it again with the slot that each save returns, as an earlier version is soon removed.
    Result<void> set_save(const path::SaveDirectory& save);

private:
    friend struct content::WatchState;
    friend struct detail::Access;

    using Decode = std::function<Result<void>(const detail::RootReader&)>;

    Content();

    Result<void> load_root(std::string_view name, detail::LoadedType& type, const detail::RootReader& reader,
                           const LoadOptions& options) const;
    Result<Watch> watch_root(std::string_view name, detail::LoadedType& type, const LoadOptions& options,
                             std::function<Result<void>(const Decode&)> deliver);

    std::shared_ptr<content::Library> library_;
    std::shared_ptr<content::Watcher> watcher_;
};

} // namespace cairn
