#include <cairn/schema.hpp>

#include "core/nearest_name.hpp"
#include "core/text.hpp"
#include "schema/numbers.hpp"

// Walks two schemas side by side, as data of the older would be read by the newer.
namespace cairn {
namespace schema {
namespace {

constexpr std::size_t most_comparisons = 1'000'000;

/// The member whose type is being compared.
struct Site {
    std::string place;
    /// The line that adds a migration which could change it.
    std::string migration;
    /// Whether its struct has a new migration already.
    bool is_migrated = false;
};

std::string in_code(std::string_view name) { return '"' + std::string(name) + '"'; }

std::string migration_for(const StoredType& type) {
    const std::string steps = type.version > type.oldest_version ? "..., step" : "step";
    return "add a migration to " + type.name + ": .schema<" + std::to_string(std::uint64_t{type.version} + 1) + ", " +
           steps + ">()";
}

std::vector<std::string_view> names_of(const Member& member) {
    std::vector<std::string_view> names{member.name};
    names.insert(names.end(), member.former.begin(), member.former.end());
    return names;
}

/// The new member that a lost one most likely became: the one with the nearest name, or the first of the same type.
const Member* likely_successor(const Member& lost, const StoredType& before, const StoredType& after) {
    core::NearestName nearest(lost.name);
    const Member* alike = nullptr;
    for (const Member& member : after.members) {
        const auto is_old = [&](std::string_view name) { return before.find(name) != nullptr; };
        if (std::ranges::any_of(names_of(member), is_old)) continue;
        nearest.offer(member.name);
        const bool is_alike = after.is_enum() ? member.number == lost.number : member.type->name == lost.type->name;
        if (alike == nullptr && is_alike) alike = &member;
    }
    return nearest.name().empty() ? alike : after.find(nearest.name());
}

bool has_members(const StoredType& type) { return type.kind == Kind::structure || type.is_enum() || type.is_choice(); }

bool are_same_family(const StoredType& a, const StoredType& b) {
    return a.kind == b.kind || (a.is_choice() && b.is_choice()) ||
           (a.kind == Kind::enumeration && b.kind == Kind::flags);
}

class Comparison {
public:
    explicit Comparison(const NoticeSink& notices) : notices_(notices) {}

    Result<std::vector<BreakingChange>> run(const Model& before, const Model& after) {
        compare_later(*before.root, *after.root, {"the root", "load old files as the old type, and convert that"});
        work();
        // A migration may have moved a type to where the walk doesn't find it.
        for (const StoredType& type : before.types) {
            const auto namesake = after.by_name.find(type.name);
            if (!has_migration_ || !has_members(type) || reached_.contains(&type) || namesake == after.by_name.end())
                continue;
            if (type.kind != Kind::variant) compare_later(type, *namesake->second, {type.name, {}, true});
        }
        work();
        if (seen_.size() > most_comparisons)
            return Error(ErrorCode::limit, "the schemas have too many pairs of types to compare");
        return std::move(changes_);
    }

private:
    struct Pair {
        const StoredType* before;
        const StoredType* after;
        Site site;
    };

    /// Types may hold themselves, so there is a queue in place of recursion. Named ones are compared only once.
    void compare_later(const StoredType& from, const StoredType& to, const Site& site) {
        const StoredType& before = without_aliases(from);
        const StoredType& after = without_aliases(to);
        const bool is_named = has_members(before) && are_same_family(before, after) && before.kind != Kind::variant;
        if (seen_.size() <= most_comparisons && seen_.emplace(&before, &after, is_named ? "" : site.place).second)
            waiting_.push_back({&before, &after, site});
    }

    void work() {
        for (; !waiting_.empty(); waiting_.pop_front()) {
            const Pair& pair = waiting_.front();
            reached_.insert(pair.before);
            compare(*pair.before, *pair.after, pair.site);
        }
    }

    void compare(const StoredType& before, const StoredType& after, const Site& site) {
        const bool is_list = before.kind == Kind::structure || before.kind == Kind::tuple || before.is_choice();
        if (after.kind == Kind::any || (after.kind == Kind::block && is_list)) return;
        if (before.kind == Kind::null && (after.kind == Kind::optional || after.kind == Kind::shared)) return;
        if (before.is_enum() && after.kind == Kind::text && after.capacity == unbounded) return;
        if (after.kind == Kind::optional) {
            compare_later(held_type(before), held_type(after), site);
        } else if (before.kind == Kind::tuple && after.kind == Kind::sequence && !after.has_unique_keys) {
            if (before.parts.size() > after.capacity) report_type(before, after, site, "has less room");
            for (const StoredType* part : before.parts) compare_later(*part, *after.parts[0], site);
        } else if (are_same_family(before, after)) {
            compare_alike(before, after, site);
        } else {
            report_type(before, after, site, before.kind == Kind::optional ? "can't be null" : "has another shape");
        }
    }

    void compare_alike(const StoredType& before, const StoredType& after, const Site& site) {
        if (before.kind == Kind::structure) {
            compare_structs(before, after);
        } else if (before.is_enum()) {
            compare_enums(before, after);
        } else if (before.is_choice()) {
            compare_choices(before, after, site);
        } else if (before.kind == Kind::scalar || before.kind == Kind::duration) {
            if (!holds_all_of(after, before)) report_type(before, after, site, "does not hold all its values");
        } else if (before.parts.size() != after.parts.size()) {
            report_type(before, after, site, "has another shape");
        } else {
            compare_containers(before, after, site);
        }
    }

    void compare_containers(const StoredType& before, const StoredType& after, const Site& site) {
        const bool is_map = before.kind == Kind::map;
        if (before.capacity > after.capacity) report_type(before, after, site, "has less room");
        if (!before.has_unique_keys && after.has_unique_keys) report_type(before, after, site, "refuses repeated keys");
        if (is_map && before.has_text_keys() && !after.has_text_keys()) {
            report_type(before, after, site, "does not read keys from ids");
        } else if (!before.parts.empty()) {
            compare_later(*before.parts[0], *after.parts[0], site);
        }
        for (std::size_t index = 1; index < (is_map ? 2 : before.parts.size()); ++index) {
            compare_later(*before.parts[index], *after.parts[index], site);
        }
    }

    void compare_structs(const StoredType& before, const StoredType& after) {
        const Site whole{after.name, migration_for(after), after.version > before.version};
        has_migration_ = has_migration_ || whole.is_migrated;
        compare_versions(before, after);
        if (before.keeps_unknown && !after.keeps_unknown)
            report(whole, "no longer keeps the records that it doesn't know",
                   "list its cairn::UnknownRecords member again");

        const auto site_of = [&](std::string_view id) {
            return Site{after.name + '.' + std::string(id), whole.migration, whole.is_migrated};
        };
        // For each new field, the old one that it reads.
        std::map<const Member*, const Member*> sources;
        for (const Member& field : before.members) {
            const Member* successor = after.find(field.name);
            if (successor == nullptr) {
                if (!after.retired.contains(field.name)) report_lost_field(field, before, after, site_of(field.name));
                continue;
            }
            compare_former_ids(field, *successor, after, site_of(field.name));
            if (const auto [source, is_first] = sources.emplace(successor, &field); !is_first) {
                report(site_of(successor->name),
                       "reads both " + core::quoted(source->second->name) + " and " + core::quoted(field.name) +
                           ", so one is lost",
                       "retire one of them, or " + whole.migration);
            }
            compare_later(*field.type, *successor->type, site_of(successor->name));
        }
        for (const Member& field : after.members) {
            const auto source = sources.find(&field);
            if (field.is_required && (source == sources.end() || !source->second->is_required))
                report(site_of(field.name), "is required now, but older data may lack it",
                       "remove its .required(), or " + whole.migration);
        }
        for (const std::string& id : before.retired) {
            if (after.retired.contains(id)) continue;
            report(site_of(id),
                   after.find(id) != nullptr ? "was retired, so a field that takes its id would read stale values"
                                             : "is no longer retired, but older data may have it",
                   "keep .retired(" + in_code(id) + ')');
        }
    }

    void compare_versions(const StoredType& before, const StoredType& after) {
        const Site site{after.name, {}};
        if (after.version < before.version) {
            report(site,
                   "went back from version " + std::to_string(before.version) + " to " + std::to_string(after.version),
                   "keep .schema<" + std::to_string(before.version) + ", ...>()");
        } else if (after.oldest_version > before.oldest_version) {
            report(site, "has no migration from version " + std::to_string(before.oldest_version),
                   "give .schema<" + std::to_string(after.version) +
                       ", ...>() a step for each version from that one on");
        }
    }

    void compare_former_ids(const Member& field, const Member& successor, const StoredType& after, const Site& site) {
        for (const std::string& id : field.former) {
            if (after.find(id) == &successor || after.retired.contains(id)) continue;
            report(site, "no longer reads its former id " + core::quoted(id), "keep .formerly(" + in_code(id) + ')');
        }
    }

    void report_lost_field(const Member& field, const StoredType& before, const StoredType& after, const Site& site) {
        const Member* successor = likely_successor(field, before, after);
        const std::string retire = "add .retired(" + in_code(field.name) + ") to the fields of " + after.name;
        report(site, "is gone, so its value would be lost",
               successor == nullptr ? retire
                                    : "if it was renamed, write cairn::field(" + in_code(successor->name) +
                                          ", ...).formerly(" + in_code(field.name) + "); otherwise " + retire);
    }

    void compare_enums(const StoredType& before, const StoredType& after) {
        for (const Member& enumerator : before.members) {
            for (const std::string_view name : names_of(enumerator)) {
                if (after.find(name) != nullptr) continue;
                const Member* successor = after.find(enumerator.name);
                if (successor == nullptr) successor = likely_successor(enumerator, before, after);
                report({after.name + '.' + std::string(name), {}}, "this enumerator is gone",
                       "keep it, or write cairn::enumerator(" +
                           (successor != nullptr ? in_code(successor->name) : "...") + ", ...).formerly(" +
                           in_code(name) + ')');
            }
        }
    }

    /// A variant has no name of its own, so it is known by its field.
    void compare_choices(const StoredType& before, const StoredType& after, const Site& holder) {
        const Site site = before.kind == Kind::variant ? holder : Site{after.name, holder.migration};
        if (before.keeps_unknown && !after.keeps_unknown)
            report(site, "no longer keeps objects of unknown types", "call Registry::add_placeholder again");
        for (const Member& alternative : before.members) {
            for (const std::string_view name : names_of(alternative)) {
                const Member* successor = after.find_alternative(name);
                if (successor == nullptr) {
                    report_lost_alternative(name, alternative, before, after, site);
                } else if ((alternative.type->kind == Kind::structure) != (successor->type->kind == Kind::structure)) {
                    report_type(*alternative.type, *successor->type, site, "has another shape");
                } else {
                    compare_later(*alternative.type, *successor->type, site);
                }
            }
        }
    }

    void report_lost_alternative(std::string_view name, const Member& alternative, const StoredType& before,
                                 const StoredType& after, const Site& site) {
        const Member* successor = after.find(alternative.name);
        if (successor == nullptr) successor = likely_successor(alternative, before, after);
        const std::string cause = "the type " + core::quoted(name) + " is gone";
        const std::string names = (successor != nullptr ? in_code(successor->name) : "...") + ", " + in_code(name);
        if (after.keeps_unknown && successor == nullptr) {
            notify(site, cause + "; a placeholder keeps its objects");
        } else if (after.kind == Kind::base) {
            report(site, cause, "keep it, call Registry::formerly(" + names + "), or call Registry::add_placeholder");
        } else {
            report(site, cause, "keep it, describe its successor with .named(" + names + "), or " + site.migration);
        }
    }

    void report_type(const StoredType& before, const StoredType& after, const Site& site, const std::string& fault) {
        report(site, "was " + before.name + ", and " + after.name + ' ' + fault,
               "keep the old type, or " + site.migration);
    }

    void report(const Site& site, const std::string& cause, const std::string& remedy) {
        if (site.is_migrated) {
            notify(site, cause + "; that is left to its migration");
        } else {
            changes_.push_back({site.place, cause, remedy});
        }
    }

    void notify(const Site& site, const std::string& text) const {
        if (notices_) notices_({NoticeCode::not_checked, site.place + ": " + text});
    }

    const NoticeSink& notices_;
    std::deque<Pair> waiting_;
    std::set<std::tuple<const StoredType*, const StoredType*, std::string>> seen_;
    std::set<const StoredType*> reached_;
    bool has_migration_ = false;
    std::vector<BreakingChange> changes_;
};

} // namespace
} // namespace schema

std::string BreakingChange::message() const { return printable(place + ": " + cause + "; " + remedy); }

Result<std::vector<BreakingChange>> Schema::breaking_changes(const Schema& newer, const NoticeSink& notices) const {
    return schema::Comparison(notices).run(*model_, *newer.model_);
}

} // namespace cairn
