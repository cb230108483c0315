#include <cairn/content.hpp>

#include "cli/data_files.hpp"
#include "cli/file_rules.hpp"

#include <algorithm>
#include <map>
#include <set>

namespace cairn::cli {
namespace {

bool has_data_ending(const std::string& name) {
    constexpr std::array endings{".xml", ".json", ".csv", ".tsv", ".data"};
    return std::ranges::any_of(endings, [&](std::string_view ending) { return has_ending(name, ending); });
}

/// Says each mistake and each note once, and counts them.
class Findings {
public:
    void add(const Error& mistake) {
        if (mistakes_.insert(mistake.message()).second) say(mistake.message());
    }
    void add(const Notice& notice) {
        if (!notes_.insert(notice.message()).second) return;
        tell(notice);
        if (notice.code == NoticeCode::conflict || notice.code == NoticeCode::hidden) ++clash_count_;
    }

    [[nodiscard]] Exit sum_up(std::size_t addon_count) const {
        say(counted(addon_count, "add-on") + " in use, " + counted(mistakes_.size(), "mistake") + ", " +
            std::to_string(clash_count_) + (clash_count_ == 1 ? " clash" : " clashes"));
        return mistakes_.empty() ? Exit::success : Exit::failure;
    }

private:
    std::set<std::string> mistakes_;
    std::set<std::string> notes_;
    std::size_t clash_count_ = 0;
};

class ModChecker {
public:
    explicit ModChecker(const Mods& command) : command_(command) {}

    Exit run() {
        const Addon game = read_addon(command_.game);
        Result<std::vector<Addon>> installed = game.health.and_then([&] { return find_addons(command_.folder); });
        if (!installed) return report(installed.error());
        std::vector<std::string> enabled = command_.enabled;
        for (const Addon& addon : *installed) {
            if (command_.enabled.empty()) enabled.push_back(addon.manifest.id);
        }
        const Result<Content> content =
            open_usable(*installed, enabled, game.has_manifest ? game.manifest : AddonManifest());
        if (!content) return report(content.error());
        for (const Addon& addon : order_.addons) {
            const AddonManifest& manifest = addon.manifest;
            print(printable(manifest.id) + '\t' + manifest.version.text() + '\t' + printable(addon.directory.text()) +
                  '\t' + printable(manifest.title) + '\n');
        }
        if (const Status printed = flush_output(); !printed) return report(printed);
        for (const AddonProblem& problem : order_.problems) findings_.add(Error(ErrorCode::invalid, problem.message()));
        for (const Notice& notice : notices_of_opening_) findings_.add(notice);
        for (const Error& mistake : std::exchange(patch_mistakes_, {})) findings_.add(mistake);
        const Status checked = check_folder(*content, "");
        return checked ? findings_.sum_up(order_.addons.size()) : report(checked);
    }

private:
    /// With the add-ons from `first` down.
    Result<Content> open(std::size_t first) {
        std::vector<FileName> addons = order_.directories();
        addons.erase(addons.begin(), addons.begin() + static_cast<std::ptrdiff_t>(first));
        notices_of_opening_.clear();
        patch_mistakes_.clear();
        return Content::open({.addons = std::move(addons), .game = command_.game},
                             {.notices = [this](const Notice& notice) { notices_of_opening_.push_back(notice); },
                              .patch_mistakes = [this](const Error& mistake) { patch_mistakes_.push_back(mistake); }});
    }

    /// Leaves out each add-on that can't be opened.
    Result<Content> open_usable(std::vector<Addon>& installed, const std::vector<std::string>& enabled,
                                const AddonManifest& game) {
        while (true) {
            order_ = order_addons(installed, enabled, game);
            Result<Content> content = open(0);
            if (content) return content;
            const auto faulty = std::ranges::find(installed, FileName(content.error().addon()), &Addon::directory);
            if (faulty == installed.end()) return content;
            faulty->health = content.error();
        }
    }

    /// The position in the order. That of the game is the count of the add-ons.
    [[nodiscard]] std::size_t rank_of(const path::Match& file) const {
        return static_cast<std::size_t>(std::ranges::find(order_.addons, file.directory, &Addon::directory) -
                                        order_.addons.begin());
    }

    Status check_folder(const Content& content, const std::string& folder) {
        const Result<std::vector<path::Entry>> entries = content.list(folder);
        if (!entries) return entries.error();
        for (const path::Entry& entry : *entries) {
            const std::string name = (FileName(folder) / entry.name).text();
            Status checked = entry.is_folder ? check_folder(content, name) : check_versions(content, name);
            if (!checked) return checked;
        }
        return {};
    }

    /// A file that is hidden is checked as it would be loaded without the add-ons that hide it.
    Status check_versions(const Content& content, const std::string& name) {
        const Result<std::vector<path::Match>> files = content.find_all(name);
        if (!files) {
            findings_.add(files.error());
            return {};
        }
        if (Status checked = check_file(content, name); !checked) return checked;
        for (std::size_t position = 1; position < files->size(); ++position) {
            const path::Match& file = (*files)[position];
            const bool is_of_addon = rank_of(file) < order_.addons.size();
            if (is_of_addon && !is_document(name)) {
                findings_.add({NoticeCode::hidden,
                               "has no effect, as " + files->front().file.text() + " replaces the whole file",
                               file.file.text()});
            }
            if (!content.contains(name + ".patch") && !(is_of_addon && has_data_ending(name))) continue;
            const std::size_t first = rank_of((*files)[position - 1]) + 1;
            auto lower = lower_contents_.find(first);
            if (lower == lower_contents_.end()) lower = lower_contents_.emplace(first, open(first)).first;
            patch_mistakes_.clear();
            if (Status checked = lower->second ? check_file(*lower->second, name) : lower->second.error(); !checked)
                return checked;
        }
        return {};
    }

    /// Those of the project file's keys and grids, each at its origin.
    [[nodiscard]] std::vector<Error> broken_rules(const Rules& rules, const Resolved& resolved) const {
        std::vector<Error> mistakes = rules.find_mistakes(resolved.block().view());
        // A rule that matches nothing is the project's mistake.
        std::erase_if(mistakes, [](const Error& mistake) { return mistake.code() == ErrorCode::not_found; });
        std::vector<RecordPath> paths;
        std::ranges::transform(mistakes, std::back_inserter(paths), &Error::path);
        const std::vector<Origin> origins = resolved.origins(paths);
        std::ranges::transform(mistakes, origins, mistakes.begin(), [&](const Error& mistake, const Origin& origin) {
            const Error placed =
                mistake.with_file(origin.match.file.text()).with_line(origin.line).with_path(origin.path);
            return rank_of(origin.match) < order_.addons.size() ? placed.with_addon(origin.match.directory.text())
                                                                : placed;
        });
        return mistakes;
    }

    /// Every add-on has its own read-me and licence.
    static bool is_document(const std::string& name) {
        const bool is_text = has_ending(name, ".md") || has_ending(name, ".txt") || name.find('.') == std::string::npos;
        return is_text && name.find('/') == std::string::npos;
    }

    /// The game's own files count too, as an add-on may have changed their bases.
    Status check_file(const Content& content, const std::string& name) {
        const std::string in_game = (FileName(command_.game) / name).text();
        const Result<Rules> rules = rules_for(in_game);
        const Result<std::optional<Schema>> schema = schema_for_either(in_game, std::string(standard_stream));
        if (!rules || !schema) return rules ? schema.error() : rules.error();
        const bool must_be_data = *schema || content.contains(name + ".patch");
        if (!must_be_data && !has_data_ending(name)) return {};

        const MissingVersion missing =
            command_.assumes_current_version ? MissingVersion::current : MissingVersion::oldest_if_saved;
        const NoticeSink add_clash = [&](const Notice& notice) {
            if (notice.code == NoticeCode::conflict || notice.code == NoticeCode::hidden) findings_.add(notice);
        };
        const Result<Resolved> resolved =
            content.resolve(name, *rules, {.notices = add_clash, .missing_version = missing});
        std::vector<Error> mistakes = std::exchange(patch_mistakes_, {});
        if (resolved) std::ranges::copy(broken_rules(*rules, *resolved), std::back_inserter(mistakes));
        if (resolved && *schema)
            std::ranges::copy(resolved->find_mistakes(**schema, {missing, ignore_notices}),
                              std::back_inserter(mistakes));
        if (!resolved && (must_be_data || resolved.error().code() != ErrorCode::other_format))
            mistakes.push_back(resolved.error());
        for (const Error& mistake : mistakes) {
            if (!mistake.addon().empty() || content.contains(name + ".patch")) findings_.add(mistake);
        }
        return {};
    }

    const Mods& command_;
    LoadOrder order_;
    Findings findings_;
    /// What the contents have told since these were last emptied.
    std::vector<Notice> notices_of_opening_;
    std::vector<Error> patch_mistakes_;
    /// By the position of their highest add-on.
    std::map<std::size_t, Result<Content>> lower_contents_;
};

} // namespace

Exit run(const Mods& command) {
    if (!is_folder(command.folder))
        return report(Error(ErrorCode::not_found, "is no folder").with_file(command.folder));
    return ModChecker(command).run();
}

} // namespace cairn::cli
