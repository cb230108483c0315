#include "content/loading.hpp"

#include "core/options.hpp"

#include <algorithm>

namespace cairn::content {
namespace {

using Attempt = detail::FunctionRef<Status(const LoadOptions&, const ResolutionHooks&)>;

/// An error may lie in another file than the one that caused it. So this loads again with fewer add-ons, and bisects to
/// the one that brings the error about.
Error with_culprit(const Error& error, const Library& library, LoadOptions options, Attempt attempt) {
    const bool is_about_data = error.code() != ErrorCode::not_found && error.code() != ErrorCode::out_of_memory &&
                               error.code() != ErrorCode::io && error.code() != ErrorCode::busy;
    const std::vector<FileName>& addons = library.where.addons;
    // The position of the add-on that has the error's file, or else one past the last.
    std::size_t innocent =
        static_cast<std::size_t>(std::ranges::find(addons, FileName(error.addon())) - addons.begin());
    if (!is_about_data || innocent == 0) return error;
    options.notices = ignore_notices;
    options.report = nullptr;
    options.notes = nullptr;
    const auto recurs_from = [&](std::size_t position) {
        bool recurs = false;
        const auto compare = [&](const Error& other) {
            recurs = recurs || (other.cause() == error.cause() && other.file() == error.file());
        };
        const Status outcome =
            attempt(options, {.patch_mistakes = compare, .highest_addon_rank = Library::user_rank + 1 + position});
        if (!outcome) compare(outcome.error());
        return recurs;
    };
    std::size_t guilty = 0;
    if (recurs_from(innocent)) return error;
    while (innocent - guilty > 1) {
        const std::size_t middle = (guilty + innocent) / 2;
        (recurs_from(middle) ? guilty : innocent) = middle;
    }
    const std::string& addon = addons[guilty].text();
    return error.with_cause(error.cause() + " (with the add-on " + addon + ')').with_addon(addon);
}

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
    ResolutionHooks hooks;
    if (mistakes) {
        hooks.patch_mistakes = [&](const Error& mistake) {
            mistakes(mistake.addon().empty() ? with_culprit(mistake, library, options, attempt) : mistake);
        };
    }
    return Resolution::make(library, name, get_rules, options, hooks).transform_error([&](const Error& error) {
        return with_culprit(error, library, options, attempt);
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
        return with_culprit(error, library, options, attempt);
    });
}

} // namespace cairn::content
