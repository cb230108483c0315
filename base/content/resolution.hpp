#pragma once

#include "backend/csv/csv_reader.hpp"
#include "content/library.hpp"
#include "patch/patcher.hpp"

#include <deque>

namespace cairn::content {

/// What a watch needs to know of a load.
class LoadObserver {
public:
    virtual ~LoadObserver() = default;
    virtual void looked_up(const std::string& key, std::span<const Holding> holdings) = 0;
    virtual void will_read(const Holding& file) = 0;
    /// A patch has a condition on add-ons.
    virtual void asked_for_addon() = 0;
};

/// Asked only if there are patches, bases or tables.
using GetRules = std::function<Result<Rules>()>;
/// Those of a C++ type. It borrows the options.
GetRules rules_of_type(detail::LoadedType& type, const LoadOptions& options);

using GetLibrary = std::function<Result<const Library*>()>;
using MistakeSink = std::function<void(const Error&)>;

struct ResolutionHooks {
    LoadObserver* observer = nullptr;
    /// As `ContentOptions::patch_mistakes`.
    MistakeSink patch_mistakes{};
    /// The files of add-ons above this rank are passed over.
    std::size_t highest_addon_rank = 0;
};

/// One file put together from all the roots. It keeps the files that it read, and traces values back to them.
class Resolution {
public:
    static Result<std::shared_ptr<const Resolution>> make(const Library& library, std::string_view name,
                                                          const GetRules& rules, const LoadOptions& options,
                                                          const ResolutionHooks& hooks = {});
    /// The same for a file that lies in no search path, and so has no patches. `bases` is asked only if it has a base.
    static Result<std::shared_ptr<const Resolution>> make(const Holding& file, const GetLibrary& bases,
                                                          const GetRules& rules, const LoadOptions& options,
                                                          const ResolutionHooks& hooks);

    [[nodiscard]] const Block& block() const { return composed_ ? *composed_ : *files_.front().source->block; }
    [[nodiscard]] std::vector<Origin> origins(std::span<const RecordPath> paths) const;
    /// Whether the file of that whole name was read for a base.
    [[nodiscard]] bool is_base(const std::string& name) const;
    /// Gives errors and notices about the result the file, the line and the path of their origin.
    void trace(std::span<Error> errors, std::span<Notice> notices) const;
    /// Checks the result against `type` too, unless it is the saved game's.
    Status decode(detail::LoadedType& type, const detail::RootReader& reader, const LoadOptions& options) const;

private:
    struct File {
        Holding holding;
        std::shared_ptr<const edit::Source> source;
        /// For a table.
        std::optional<csv::TableRows> rows;
    };
    class Builder;

    static Result<std::shared_ptr<const Resolution>> make(const Library* library, const GetRules& rules,
                                                          const LoadOptions& options, const ResolutionHooks& hooks,
                                                          detail::FunctionRef<Status(Builder&)> build);
    /// Null if none was read under that name.
    [[nodiscard]] const File* file_named(const std::string& name) const;
    [[nodiscard]] edit::Place place_of(const RecordPath& path) const;
    [[nodiscard]] std::vector<Origin> origins_of(std::span<const edit::Place> places) const;

    Limits limits_;
    std::string encoding_;
    /// The winner comes first.
    std::deque<File> files_;
    /// Both are empty where the winner is the result as it is.
    std::optional<Node> root_;
    std::optional<Block> composed_;
};

} // namespace cairn::content
