#include "content/loading.hpp"

#include "core/options.hpp"

#include <algorithm>

namespace cairn::content {
namespace {

using Attempt = detail::FunctionRef<Status(const LoadOptions&, const ResolutionHooks&)>;

/// An error may lie in another file than the one that caused it. So this loads again with fewer add-ons, and bisects to
/// the one that brings the error about. It makes each such load once, however many errors there are.
class CulpritFinder {
public:
    CulpritFinder(const Library& library, const LoadOptions& options, Attempt attempt)
        : addons_(library.where.addons), options_(options), attempt_(attempt) {}

    Error blame(const Error& error) {
        const bool is_about_data = error.code() != ErrorCode::not_found && error.code() != ErrorCode::out_of_memory &&
                                   error.code() != ErrorCode::io && error.code() != ErrorCode::busy;
        // The position of the add-on that has the error's file, or else one past the last.
        auto innocent = static_cast<std::size_t>(std::ranges::find(addons_, FileName(error.addon())) - addons_.begin());
        if (!is_about_data || innocent == 0 || recurs_from(innocent, error)) return error;
        std::size_t guilty = 0;
        while (innocent - guilty > 1) {
            const std::size_t middle = (guilty + innocent) / 2;
            (recurs_from(middle, error) ? guilty : innocent) = middle;
        }
        const std::string& addon = addons_[guilty].text();
        return error.with_cause(error.cause() + " (with the add-on " + addon + ')').with_addon(addon);
    }

private:
    /// Whether a load with the add-ons from that position down has the error too.
    bool recurs_from(std::size_t position, const Error& error) {
        const auto [known, is_new] = errors_from_.try_emplace(position);
        std::set<std::pair<std::string, std::string>>& errors = known->second;
        if (is_new) {
            LoadOptions quiet = options_;
            quiet.notices = ignore_notices;
            quiet.report = nullptr;
            quiet.notes = nullptr;
            const auto add = [&](const Error& other) { errors.emplace(other.file(), other.cause()); };
            const Status outcome =
                attempt_(quiet, {.patch_mistakes = add, .highest_addon_rank = Library::user_rank + 1 + position});
            if (!outcome) add(outcome.error());
        }
        return errors.contains({error.file(), error.cause()});
    }

    const std::vector<FileName>& addons_;
    const LoadOptions& options_;
    Attempt attempt_;
    /// The files and the causes.
    std::map<std::size_t, std::set<std::pair<std::string, std::string>>> errors_from_;
};

} // namespace

Result<std::shared_ptr<const Resolution>> load_records(const Library& library, std::string_view name,
                                                       const Rules& rules, const LoadOptions& options,
                                                       const MistakeSink& mistakes) {
    // Patches go by `missing_version`.
    if (const Status usable = core::refuse_field_options(options); !usable) return usable.error();
    const GetRules get_rules = [&] { return Result<Rules>(rules); };
    const auto attempt = [&](const LoadOptions& own, ResolutionHooks fewer) {
        if (!mistakes) fewer.patch_mistakes = {};
        return Resolution::make(library, name, get_rules, own, fewer).transform([](const auto& /*made*/) {});
    };
    CulpritFinder culprits(library, options, attempt);
    ResolutionHooks hooks;
    if (mistakes) {
        hooks.patch_mistakes = [&](const Error& mistake) {
            mistakes(mistake.addon().empty() ? culprits.blame(mistake) : mistake);
        };
    }
    return Resolution::make(library, name, get_rules, options, hooks).transform_error([&](const Error& error) {
        return culprits.blame(error);
    });
}

Status load_checked(const Library& library, std::string_view name, detail::LoadedType& type,
                    const detail::RootReader& reader, const LoadOptions& options) {
    const auto attempt = [&](const LoadOptions& own, const ResolutionHooks& hooks) {
        return Resolution::make(library, name, rules_of_type(type, own), own,
                                {.highest_addon_rank = hooks.highest_addon_rank})
            .and_then([&](const std::shared_ptr<const Resolution>& made) { return made->decode(type, reader, own); });
    };
    return attempt(options, {}).transform_error([&](const Error& error) {
        return CulpritFinder(library, options, attempt).blame(error);
    });
}

} // namespace cairn::content
