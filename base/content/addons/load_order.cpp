#include "content/addons/load_order.hpp"

#include <cairn/text.hpp>

#include "content/data_name.hpp"

#include <algorithm>
#include <map>
#include <set>

namespace cairn {
namespace content {
namespace {

using Problem = AddonProblem::Kind;

std::string version_in_words(const AddonManifest& manifest) {
    return manifest.version.empty() ? "it has no version" : "its version is " + manifest.version.text();
}

/// Leaves out the add-ons that can't be used, and sorts the others. A place is a position in the player's order.
class AddonSorter {
public:
    /// The add-on at `upper` must lie above that at `lower`, as the manifest at `stated_by` says.
    struct Constraint {
        std::size_t upper;
        std::size_t lower;
        std::size_t stated_by;
    };

    AddonSorter(const std::vector<Addon>& installed, const std::vector<std::string>& enabled, const AddonManifest& game)
        : game_(game) {
        for (const Addon& addon : installed) {
            std::vector<const Addon*>& namesakes = installed_[folded(addon.manifest.id)];
            if (namesakes.empty() || namesakes.front()->directory != addon.directory) namesakes.push_back(&addon);
        }
        for (const std::string& id : enabled) enable(id);
    }

    LoadOrder run() {
        leave_out_unmet_needs();
        leave_out_conflicts();
        LoadOrder order;
        for (const std::size_t place : sort()) order.addons.push_back(*addons_[place]);
        order.problems = std::move(problems_);
        return order;
    }

    /// Among the add-ons that are still in use.
    [[nodiscard]] std::vector<Constraint> constraints() const {
        std::vector<Constraint> all;
        for (const std::size_t own : in_use_) {
            const AddonManifest& manifest = manifest_at(own);
            for (const auto* references : {&manifest.needs, &manifest.after, &manifest.before}) {
                for (const AddonReference& reference : *references) {
                    const std::optional<std::size_t> other = find_in_use(reference);
                    if (!other) continue;
                    all.push_back(references == &manifest.before ? Constraint{*other, own, own}
                                                                 : Constraint{own, *other, own});
                }
            }
        }
        return all;
    }

private:
    [[nodiscard]] const AddonManifest& manifest_at(std::size_t place) const { return addons_[place]->manifest; }
    [[nodiscard]] bool is_game(const AddonReference& reference) const { return is_same_name(reference.id(), game_.id); }

    [[nodiscard]] std::optional<std::size_t> find_in_use(const AddonReference& reference) const {
        const auto found = places_.find(folded(reference.id()));
        if (found == places_.end() || !in_use_.contains(found->second)) return std::nullopt;
        return reference.allows(manifest_at(found->second).version) ? std::optional(found->second) : std::nullopt;
    }

    void enable(const std::string& id) {
        const std::size_t place = addons_.size();
        if (!places_.emplace(folded(id), place).second) return;
        const auto found = installed_.find(folded(id));
        addons_.push_back(found != installed_.end() ? found->second.front() : nullptr);
        const Addon* addon = addons_.back();
        if (addon == nullptr) {
            problems_.push_back({Problem::not_installed, id, {}, "is not installed, or its manifest can't be read"});
        } else if (found->second.size() > 1) {
            leave_out(place, Problem::duplicate, {},
                      "is the id of both " + addon->directory.text() + " and " + found->second[1]->directory.text() +
                          "; remove one");
        } else if (!addon->health) {
            leave_out(place, Problem::unreadable, {}, addon->health.error().message());
        } else {
            in_use_.insert(place);
        }
    }

    void leave_out(std::size_t place, Problem kind, const std::string& other, const std::string& text) {
        problems_.push_back({kind, manifest_at(place).id, other, text});
        in_use_.erase(place);
    }

    void check_need(std::size_t place, const AddonReference& need) {
        const auto fail = [&](Problem kind, const std::string& why) {
            leave_out(place, kind, need.id(), "needs " + need.text() + ", " + why);
        };
        const auto found = installed_.find(folded(need.id()));
        if (!is_game(need) && found == installed_.end()) {
            fail(Problem::missing_dependency, "which is missing");
            return;
        }
        // One that can't be read, or is there twice, has no version to speak of.
        const bool is_sound = is_game(need) || (found->second.size() == 1 && found->second.front()->health);
        const AddonManifest& other = is_game(need) ? game_ : found->second.front()->manifest;
        if (is_sound && need.is_too_old(other.version)) {
            fail(Problem::dependency_too_old, "but " + version_in_words(other) + "; update " + other.id);
        } else if (is_sound && need.is_too_new(other.version)) {
            fail(Problem::dependency_too_new, "but " + version_in_words(other) + "; update " + manifest_at(place).id);
        } else if (!is_game(need) && !places_.contains(found->first)) {
            fail(Problem::disabled_dependency, "which is not enabled");
        } else if (!is_game(need)) {
            dependants_.emplace(places_.at(found->first), place);
        }
    }

    void leave_out_unmet_needs() {
        for (const std::size_t place : std::set(in_use_)) {
            for (const AddonReference& need : manifest_at(place).needs) check_need(place, need);
        }
        leave_out_dependants();
    }

    /// Of those that are left out, and then theirs.
    void leave_out_dependants() {
        for (; followed_problems_ < problems_.size(); ++followed_problems_) {
            const std::string id = problems_[followed_problems_].addon;
            const auto [first, last] = dependants_.equal_range(places_.at(folded(id)));
            for (auto dependant = first; dependant != last; ++dependant) {
                if (in_use_.contains(dependant->second))
                    leave_out(dependant->second, Problem::left_out_dependency, id,
                              "needs " + id + ", which is left out");
            }
        }
    }

    /// All are found before any is left out, so the player's order doesn't choose between two that refuse each other.
    void leave_out_conflicts() {
        std::vector<std::pair<std::size_t, const AddonReference*>> conflicts;
        for (const std::size_t place : in_use_) {
            for (const AddonReference& other : manifest_at(place).conflicts) {
                if (find_in_use(other) || (is_game(other) && other.allows(game_.version)))
                    conflicts.emplace_back(place, &other);
            }
        }
        for (const auto& [place, other] : conflicts)
            leave_out(place, Problem::conflict, other->id(), "can't be used with " + other->text());
        leave_out_dependants();
    }

    /// Kahn's algorithm, which of the add-ons that are ready always takes the player's highest.
    std::vector<std::size_t> sort() {
        while (true) {
            // For each place, those that must lie above it and have no place yet.
            std::map<std::size_t, std::set<std::size_t>> waits_for;
            std::multimap<std::size_t, std::size_t> lower_ones;
            std::set<std::size_t> ready = in_use_;
            for (const Constraint& constraint : constraints()) {
                if (waits_for[constraint.lower].insert(constraint.upper).second)
                    lower_ones.emplace(constraint.upper, constraint.lower);
                ready.erase(constraint.lower);
            }
            std::vector<std::size_t> sorted;
            while (!ready.empty()) {
                sorted.push_back(ready.extract(ready.begin()).value());
                const auto [first, last] = lower_ones.equal_range(sorted.back());
                for (auto lower = first; lower != last; ++lower) {
                    waits_for[lower->second].erase(sorted.back());
                    if (waits_for[lower->second].empty()) ready.insert(waits_for.extract(lower->second).key());
                }
            }
            if (waits_for.empty()) return sorted;
            leave_out_cycles(waits_for);
        }
    }

    /// Each add-on that waits does so for another that waits, so following them leads into a cycle.
    void leave_out_cycles(const std::map<std::size_t, std::set<std::size_t>>& waits_for) {
        std::set<std::size_t> seen;
        for (const auto& [start, uppers] : waits_for) {
            std::vector<std::size_t> trail;
            std::size_t place = start;
            for (; seen.insert(place).second; place = *waits_for.at(place).begin()) trail.push_back(place);
            trail.erase(trail.begin(), std::ranges::find(trail, place));
            for (std::size_t step = 0; step < trail.size(); ++step) {
                const std::string& lower = manifest_at(trail[(step + trail.size() - 1) % trail.size()]).id;
                leave_out(trail[step], Problem::cycle, lower,
                          "must load after " + lower + ", but the manifests of " + std::to_string(trail.size()) +
                              " add-ons form a cycle that leads back to it; disable one of them");
            }
        }
        leave_out_dependants();
    }

    const AddonManifest& game_;
    /// These two are by folded id.
    std::map<std::string, std::vector<const Addon*>> installed_;
    std::map<std::string, std::size_t> places_;
    /// By place. Null for one that isn't installed.
    std::vector<const Addon*> addons_;
    std::set<std::size_t> in_use_;
    /// From a place to those of the add-ons that need it.
    std::multimap<std::size_t, std::size_t> dependants_;
    std::vector<AddonProblem> problems_;
    std::size_t followed_problems_ = 0;
};

} // namespace

Status check_order(const std::vector<Addon>& addons, const AddonManifest& game) {
    if (std::ranges::none_of(addons, &Addon::has_manifest)) return {};
    // Folders without manifests may well share a name.
    std::map<std::string, const Addon*> by_id;
    std::vector<Addon> distinct;
    std::vector<std::string> ids;
    for (const Addon& addon : addons) {
        const auto [first, is_new] = by_id.emplace(folded(addon.manifest.id), &addon);
        if (!is_new && !addon.has_manifest && !first->second->has_manifest) continue;
        distinct.push_back(addon);
        ids.push_back(addon.manifest.id);
    }
    const auto refuse = [](const Addon& addon, const std::string& cause) {
        return Error(ErrorCode::invalid, cause).with_file(addon.directory.text()).with_addon(addon.directory.text());
    };
    AddonSorter sorter(distinct, ids, game);
    const LoadOrder order = sorter.run();
    if (!order.problems.empty()) return refuse(*by_id.at(folded(order.problems[0].addon)), order.problems[0].message());
    for (const auto& [upper, lower, stated_by] : sorter.constraints()) {
        if (upper < lower) continue;
        return refuse(distinct[stated_by], ids[upper] + " must load after " + ids[lower] +
                                               ", so name it earlier among the add-ons, as `order_addons` does");
    }
    return {};
}

} // namespace content

std::string AddonProblem::message() const { return printable(addon + ": " + text); }

std::vector<FileName> LoadOrder::directories() const {
    std::vector<FileName> all;
    all.reserve(addons.size());
    for (const Addon& addon : addons) all.push_back(addon.directory);
    return all;
}

LoadOrder order_addons(const std::vector<Addon>& installed, const std::vector<std::string>& enabled,
                       const AddonManifest& game) {
    return content::AddonSorter(installed, enabled, game).run();
}

} // namespace cairn
