#include <cairn/project_check.hpp>

#include "cli/commands.hpp"
#include "cli/data_files.hpp"

#include <algorithm>
#include <map>
#include <set>

namespace cairn::cli {
namespace {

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
    explicit ModChecker(const Mods& command) : command_(command) {
        options_.progress = show_percentage;
        options_.load.notices = [this](const Notice& notice) {
            if (notice.code == NoticeCode::conflict || notice.code == NoticeCode::hidden) findings_.add(notice);
        };
        if (command.assumes_current_version) options_.load.missing_version = MissingVersion::current;
    }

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
        const Status checked =
            add_mistakes(check_content(*content, options_), 0).and_then([&] { return check_hidden_in(*content, ""); });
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

    Status check_hidden_in(const Content& content, const std::string& folder) {
        const Result<std::vector<path::Entry>> entries = content.list(folder);
        if (!entries) return entries.error();
        for (const path::Entry& entry : *entries) {
            const std::string name = (FileName(folder) / entry.name).text();
            Status checked = entry.is_folder ? check_hidden_in(content, name) : check_versions(content, name);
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
        for (std::size_t position = 1; position < files->size(); ++position) {
            const path::Match& file = (*files)[position];
            const bool is_of_addon = rank_of(file) < order_.addons.size();
            if (is_of_addon && !is_document(name)) {
                findings_.add({NoticeCode::hidden,
                               "has no effect, as " + files->front().file.text() + " replaces the whole file",
                               file.file.text()});
            }
            if (!content.contains(name + ".patch") && !is_of_addon) continue;
            const std::size_t first = rank_of((*files)[position - 1]) + 1;
            const auto check = [&](const Content& without) { return check_content(without, name, options_.load); };
            if (Status checked = add_mistakes(content_from(first).and_then(check), first); !checked) return checked;
        }
        return {};
    }

    /// Every add-on has its own read-me and licence.
    static bool is_document(const std::string& name) {
        const bool is_text = has_ending(name, ".md") || has_ending(name, ".txt") || name.find('.') == std::string::npos;
        return is_text && name.find('/') == std::string::npos;
    }

    /// The game's own files count too, as an add-on may have changed their bases, or the names that they refer to.
    /// `first` is the position of the highest add-on with which they were found.
    Status add_mistakes(const Result<std::vector<Error>>& mistakes, std::size_t first) {
        if (!mistakes) return mistakes.error();
        for (const Error& mistake : *mistakes) {
            if (!mistake.addon().empty()) {
                findings_.add(mistake);
            } else if (first != order_.addons.size() && !occurs_from(order_.addons.size(), mistake)) {
                findings_.add(with_culprit(mistake, first));
            }
        }
        return {};
    }

    /// Bisects to the add-on that brings about a mistake in the game's files. It lies at `guilty` or below.
    Error with_culprit(const Error& mistake, std::size_t guilty) {
        for (std::size_t innocent = order_.addons.size(); innocent - guilty > 1;) {
            const std::size_t middle = (guilty + innocent) / 2;
            (occurs_from(middle, mistake) ? guilty : innocent) = middle;
        }
        return mistake.with_cause(mistake.cause() + " (with the add-on " + order_.addons[guilty].directory.text() +
                                  ')');
    }

    /// Whether the content with the add-ons from `first` down has a mistake at the same place.
    bool occurs_from(std::size_t first, const Error& mistake) {
        // An add-on may change the name that a message suggests.
        const auto place_of = [](const Error& error) {
            return error.with_cause(error.cause().substr(0, error.cause().find(';'))).message();
        };
        const auto [known, is_new] = mistakes_from_.try_emplace(first);
        if (is_new) {
            ProjectCheckOptions quiet = options_;
            quiet.load.notices = ignore_notices;
            const auto check = [&](const Content& lower) { return check_content(lower, quiet); };
            for (const Error& found : content_from(first).and_then(check).value_or({}))
                known->second.insert(place_of(found));
        }
        return known->second.contains(place_of(mistake));
    }

    const Result<Content>& content_from(std::size_t first) {
        const auto known = lower_contents_.find(first);
        return (known != lower_contents_.end() ? known : lower_contents_.emplace(first, open(first)).first)->second;
    }

    const Mods& command_;
    ProjectCheckOptions options_;
    LoadOrder order_;
    Findings findings_;
    /// What the contents have told since these were last emptied.
    std::vector<Notice> notices_of_opening_;
    std::vector<Error> patch_mistakes_;
    /// These are by the position of the highest add-on.
    std::map<std::size_t, std::set<std::string>> mistakes_from_;
    std::map<std::size_t, Result<Content>> lower_contents_;
};

} // namespace

Exit run(const Mods& command) {
    if (!is_folder(command.folder))
        return report(Error(ErrorCode::not_found, "is no folder").with_file(command.folder));
    return ModChecker(command).run();
}

} // namespace cairn::cli
