#include <cairn/schema.hpp>

#include "core/error.hpp"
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
    /// Whether it is part of a set's or a map's key, so that values which differ must stay different.
    bool is_in_key = false;
};

std::string in_code(std::string_view name) { return '"' + std::string(name) + '"'; }

std::string migration_for(const StoredType& type) {
    const SchemaVersion own = type.version_in(detail::version_id);
    const std::string steps = own.current > own.oldest ? "..., step" : "step";
    return "add a migration to " + type.name + ": .schema<" + std::to_string(std::uint64_t{own.current} + 1) + ", " +
           steps + ">()";
}

/// What a version was in the earlier struct, where its base may have had another name.
SchemaVersion version_before(const StoredType& before, const SchemaVersion& version) {
    const auto is_it = [&](const SchemaVersion& old) { return old.id == version.id || version.was(old.id); };
    const auto found = std::ranges::find_if(before.versions, is_it);
    return found != before.versions.end() ? *found : SchemaVersion{version.id};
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
        const bool is_alike =
            after.is_enum() ? after.has_numbers && member.number == lost.number : member.type->name == lost.type->name;
        if (alike == nullptr && is_alike) alike = &member;
    }
    return nearest.name().empty() ? alike : after.find(nearest.name());
}

/// The member that answers to the old one's name, or else its likely successor.
const Member* successor_of(const Member& old, const StoredType& before, const StoredType& after) {
    const Member* same = after.find(old.name);
    return same != nullptr ? same : likely_successor(old, before, after);
}

std::string name_in_code(const Member* member) { return member != nullptr ? in_code(member->name) : "..."; }

/// A variant is named after its alternatives.
bool has_own_name(const StoredType& type) {
    return type.kind == Kind::structure || type.is_enum() || type.kind == Kind::base;
}

bool are_same_family(const StoredType& a, const StoredType& b) {
    return a.kind == b.kind || (a.is_choice() && b.is_choice()) ||
           (a.kind == Kind::enumeration && b.kind == Kind::flags);
}

/// Whether the schema numbered it, so that the name may be another type's in the other schema.
bool has_namesakes(const Model& model, const std::string& name) {
    const std::size_t stem_end = name.find_last_not_of("0123456789");
    const bool is_numbered = stem_end != std::string::npos && stem_end + 1 < name.size() && name[stem_end] == '_';
    return model.by_name.contains(name + "_2") || (is_numbered && model.by_name.contains(name.substr(0, stem_end)));
}

bool holds_shared_pointer(const StoredType& type) {
    std::set<const StoredType*> seen{&type};
    for (std::vector waiting{&type}; !waiting.empty();) {
        const StoredType& next = *waiting.back();
        waiting.pop_back();
        if (next.kind == Kind::shared) return true;
        std::vector<const StoredType*> parts = next.parts;
        for (const Member& member : next.members) parts.push_back(member.type);
        for (const StoredType* part : parts) {
            if (part != nullptr && seen.insert(part).second) waiting.push_back(part);
        }
    }
    return false;
}

class Comparison {
public:
    Comparison(const Model& before, const Model& after, const NoticeSink& notices)
        : before_(before), after_(after), notices_(notices) {}

    Result<std::vector<BreakingChange>> run() {
        compare_later(*before_.root, *after_.root, {"the root", "load old files as the old type, and convert that"});
        work();
        if (has_migration_) compare_unreached_types();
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

    /// A migration may have moved a type to where the walk doesn't find it, so such types are paired by name.
    void compare_unreached_types() {
        for (const StoredType& type : before_.types) {
            const auto namesake = after_.by_name.find(type.name);
            if (!has_own_name(type) || reached_.contains(&type) || namesake == after_.by_name.end()) continue;
            if (has_namesakes(before_, type.name) || has_namesakes(after_, type.name)) continue;
            compare_later(type, *namesake->second, {.place = type.name, .migration = {}, .is_migrated = true});
        }
        work();
    }

    /// Types may hold themselves, so there is a queue in place of recursion.
    void compare_later(const StoredType& from, const StoredType& to, const Site& site) {
        const StoredType& before = without_aliases(from);
        const StoredType& after = without_aliases(to);
        // What is found in a named type is told under that name, so once serves for all the fields that hold it.
        const bool is_named = has_own_name(before) && are_same_family(before, after);
        if (is_named) reached_.insert(&before);
        if (seen_.size() > most_comparisons) return;
        if (seen_.emplace(&before, &after, is_named ? "" : site.place, site.is_in_key).second)
            waiting_.push_back({&before, &after, site});
    }

    void work() {
        for (; !waiting_.empty(); waiting_.pop_front()) {
            const Pair& pair = waiting_.front();
            compare(*pair.before, *pair.after, pair.site);
        }
    }

    void compare(const StoredType& before, const StoredType& after, const Site& site) {
        const bool is_list = before.kind == Kind::structure || before.kind == Kind::tuple || before.is_choice();
        if (after.kind == Kind::any) return;
        if (before.kind == Kind::either) {
            for (const StoredType* part : before.parts) compare_later(*part, after, site);
            return;
        }
        if (after.kind == Kind::either) return compare_with_either(before, after, site);
        if (before.kind == Kind::null && (after.kind == Kind::optional || after.kind == Kind::shared)) return;
        if (before.is_enum() && after.kind == Kind::text && after.capacity == unbounded) return;
        // At the root, a tuple of one is taken for the value that it holds.
        const bool is_row = before.kind == Kind::tuple && before.parts.size() > 1;
        if (after.kind == Kind::optional) {
            compare_later(held_type(before), held_type(after), site);
        } else if (is_list && after.kind == Kind::block) {
            if (holds_shared_pointer(before)) report_type(before, after, site, "does not keep shared objects");
        } else if (is_row && after.kind == Kind::sequence && !after.has_unique_keys && after.engine_bits == 0) {
            if (before.parts.size() > after.capacity) report_type(before, after, site, "has less room");
            for (const StoredType* part : before.parts) compare_later(*part, *after.parts[0], site);
        } else if (are_same_family(before, after)) {
            compare_alike(before, after, site);
        } else if (before.is_number() && after.is_enum()) {
            report(site, "was " + before.name + ", and " + after.name + " reads only the numbers of its enumerators",
                   "if every stored number is one, commit the new schema; otherwise " + site.migration);
        } else {
            report_type(before, after, site, before.kind == Kind::optional ? "can't be null" : "has another shape");
        }
    }

    void compare_with_either(const StoredType& before, const StoredType& after, const Site& site) {
        using detail::ValueClass;
        const auto part_of = [&](std::optional<ValueClass> wanted) -> const StoredType* {
            const auto found = std::find(after.classes.begin(), after.classes.end(), wanted);
            return found != after.classes.end() ? after.parts[std::size_t(found - after.classes.begin())] : nullptr;
        };
        const StoredType& held = held_type(before);
        const StoredType* part = held.kind == Kind::either ? &after : part_of(class_of(held));
        if (part == nullptr && class_of(held) == ValueClass::integer) part = part_of(ValueClass::real);
        const bool is_ambiguous = held.kind == Kind::tuple || (held.kind == Kind::map && !held.has_text_keys());
        if (before.kind == Kind::optional && part_of(ValueClass::null) == nullptr) {
            report_type(before, after, site, "can't be null");
        } else if (part == nullptr || (is_ambiguous && part_of(ValueClass::array) != nullptr)) {
            report_type(before, after, site, "has no alternative for it");
        } else {
            compare_later(held, *part, site);
        }
    }

    void compare_alike(const StoredType& before, const StoredType& after, const Site& site) {
        if (before.kind == Kind::structure) {
            compare_structs(before, after, site.is_in_key);
        } else if (before.is_enum()) {
            compare_enums(before, after, site.is_in_key);
        } else if (before.is_choice()) {
            compare_choices(before, after, site);
        } else if (before.kind == Kind::scalar || before.kind == Kind::duration) {
            if (!holds_all_of(after, before)) report_type(before, after, site, "does not hold all its values");
        } else if (before.kind == Kind::shared) {
            compare_pointers(before, after, site);
        } else if (after.engine_bits != 0) {
            if (before.name != after.name) report_type(before, after, site, "is another random engine");
        } else if (before.parts.size() != after.parts.size()) {
            report_type(before, after, site, "has another shape");
        } else {
            compare_containers(before, after, site);
        }
    }

    void compare_pointers(const StoredType& before, const StoredType& after, Site site) {
        if (after.is_weak && !before.is_weak) report_type(before, after, site, "does not keep its object alive");
        const StoredType* read_as = pointees_.emplace(before.parts[0], after.parts[0]).first->second;
        if (read_as != after.parts[0])
            report_type(before, after, site, "may share its object with a pointer to " + read_as->name);
        site.is_in_key = false;
        compare_later(*before.parts[0], *after.parts[0], site);
    }

    void compare_containers(const StoredType& before, const StoredType& after, const Site& site) {
        const bool is_map = before.kind == Kind::map;
        if (before.capacity > after.capacity) report_type(before, after, site, "has less room");
        if (!before.has_unique_keys && after.has_unique_keys) report_type(before, after, site, "refuses repeated keys");
        if (before.is_char_array() && !after.is_char_array()) report_type(before, after, site, "does not read text");
        if (is_map && before.has_text_keys() && !after.has_text_keys()) {
            report_type(before, after, site, "does not read keys from ids");
        } else if (!before.parts.empty()) {
            Site element = site;
            element.is_in_key = site.is_in_key || after.has_unique_keys;
            compare_later(*before.parts[0], *after.parts[0], element);
        }
        // A map's third part is only the struct of the first two.
        const std::size_t part_count = is_map ? 2 : before.parts.size();
        for (std::size_t index = 1; index < part_count; ++index) {
            compare_later(*before.parts[index], *after.parts[index], site);
        }
    }

    /// If a field changed to another struct that the old schema had too, that struct's migrations don't count: they
    /// were written for its own older data.
    [[nodiscard]] bool has_new_migration(const StoredType& before, const StoredType& after) const {
        const auto earlier = before_.by_name.find(after.name);
        const bool is_other_struct = earlier != before_.by_name.end() && earlier->second != &before;
        const auto is_raised = [&](const SchemaVersion& version) {
            return version.current > version_before(before, version).current;
        };
        return std::ranges::any_of(after.versions, is_raised) && !is_other_struct;
    }

    void compare_structs(const StoredType& before, const StoredType& after, bool is_in_key) {
        const Site whole{after.name, migration_for(after), has_new_migration(before, after)};
        has_migration_ = has_migration_ || whole.is_migrated;
        compare_versions(before, after);
        if (before.keeps_unknown && !after.keeps_unknown)
            report(whole, "no longer keeps the records that it doesn't know",
                   "list its cairn::UnknownRecords member again");

        const auto site_of = [&](std::string_view id) {
            return Site{after.name + '.' + std::string(id), whole.migration, whole.is_migrated, is_in_key};
        };
        // For each new field, the old one that it reads.
        std::map<const Member*, const Member*> sources;
        for (const Member& field : before.members) {
            const Member* successor = after.find(field.name);
            if (successor == nullptr) {
                if (!after.retired.contains(field.name)) {
                    report_lost_field(field, before, after, site_of(field.name));
                } else if (is_in_key) {
                    report(site_of(field.name), "is part of a set's or a map's key, so keys may now be equal",
                           "keep it");
                }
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
        compare_retired_ids(before, after, site_of);
    }

    void compare_retired_ids(const StoredType& before, const StoredType& after, const auto& site_of) {
        for (const std::string& id : before.retired) {
            if (after.retired.contains(id)) continue;
            report(site_of(id),
                   after.find(id) != nullptr ? "was retired, so a field that takes its id would read stale values"
                                             : "is no longer retired, but older data may have it",
                   "keep .retired(" + in_code(id) + ')');
        }
    }

    void compare_versions(const StoredType& before, const StoredType& after) {
        const auto site_of = [&](const SchemaVersion& version) {
            return Site{version.id == detail::version_id ? after.name : after.name + '.' + version.id, {}};
        };
        for (const SchemaVersion& old : before.versions) {
            const std::uint32_t now = after.version_in(old.id).current;
            if (now >= old.current || after.retired.contains(old.id)) continue;
            report(site_of(old), "went back from version " + std::to_string(old.current) + " to " + std::to_string(now),
                   "keep .schema<" + std::to_string(old.current) + ", ...>()");
        }
        for (const SchemaVersion& version : after.versions) {
            const SchemaVersion old = version_before(before, version);
            if (version.current < old.current || version.oldest <= old.oldest) continue;
            report(site_of(version), "has no migration from version " + std::to_string(old.oldest),
                   "give .schema<" + std::to_string(version.current) +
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
        const std::string retire = "add CAIRN_RETIRED(" + in_code(field.name) + ") to the macro of " + after.name;
        report(site, "is gone, so its value would be lost",
               successor == nullptr ? retire
                                    : "if it was renamed, write CAIRN_FORMERLY(" + std::string(successor->name) + ", " +
                                          in_code(field.name) + "); otherwise " + retire);
    }

    void compare_enums(const StoredType& before, const StoredType& after, bool is_in_key) {
        // For each new number, the old enumerator that is read as it.
        std::map<std::int64_t, const Member*> sources;
        for (const Member& enumerator : before.members) {
            if (const Member* same = is_in_key ? after.find(enumerator.name) : nullptr) {
                const Member* first = sources.emplace(same->number, &enumerator).first->second;
                if (first->number != enumerator.number) {
                    report({after.name + '.' + std::string(enumerator.name), {}},
                           "is now the same key of a set or a map as " + core::quoted(first->name), "keep them apart");
                }
            }
            for (const std::string_view name : names_of(enumerator)) {
                if (after.find(name) != nullptr) continue;
                const std::string new_name = name_in_code(successor_of(enumerator, before, after));
                report({after.name + '.' + std::string(name), {}}, "this enumerator is gone",
                       "keep it, or write cairn::enumerator(" + new_name + ", ...).formerly(" + in_code(name) + ')');
            }
        }
    }

    /// A variant has no name of its own, so it is known by its field.
    void compare_choices(const StoredType& before, const StoredType& after, const Site& holder) {
        const Site site = before.kind == Kind::variant ? holder : Site{after.name, holder.migration};
        if (before.tag != after.tag) {
            report(site, "had its type in " + core::quoted(before.tag) + ", and now in " + core::quoted(after.tag),
                   "keep the old tag, or " + site.migration);
        }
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
        const Member* successor = successor_of(alternative, before, after);
        const std::string cause = "the type " + core::quoted(name) + " is gone";
        const std::string names = name_in_code(successor) + ", " + in_code(name);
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
        } else if (told_.insert(site.place + cause).second) {
            changes_.push_back({site.place, cause, remedy});
        }
    }

    void notify(const Site& site, const std::string& text) {
        if (told_.insert(site.place + text).second)
            core::notify(notices_, {NoticeCode::not_checked, site.place + ": " + text});
    }

    const Model& before_;
    const Model& after_;
    const NoticeSink& notices_;
    std::deque<Pair> waiting_;
    std::set<std::tuple<const StoredType*, const StoredType*, std::string, bool>> seen_;
    std::set<const StoredType*> reached_;
    /// What the objects of each old type of shared pointer are read as.
    std::map<const StoredType*, const StoredType*> pointees_;
    std::set<std::string> told_;
    bool has_migration_ = false;
    std::vector<BreakingChange> changes_;
};

} // namespace
} // namespace schema

std::string BreakingChange::message() const { return printable(place + ": " + cause + "; " + remedy); }

Result<std::vector<BreakingChange>> Schema::breaking_changes(const Schema& newer, const NoticeSink& notices) const {
    return schema::Comparison(*model_, *newer.model_, notices).run();
}

} // namespace cairn
