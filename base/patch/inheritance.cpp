#include "patch/inheritance.hpp"

#include <cairn/detail/reserved_ids.hpp>

#include "core/error.hpp"
#include "core/scope_exit.hpp"
#include "core/text.hpp"
#include "patch/siblings.hpp"
#include "stream/extent.hpp"

namespace cairn::edit {
namespace {

using Stage = Branch::Stage;

/// How many lists may wait for their children or their bases at one time. Each takes some stack.
constexpr std::size_t most_waiting_lists = 256;

/// What a copy of a record costs.
struct Weight {
    std::uint64_t bytes = 0;
    std::size_t levels = 0;

    void add_child(const Weight& child) {
        bytes += child.bytes;
        levels = std::max(levels, child.levels + 1);
    }
};

Weight weight_of(const Cell& cell) {
    if (cell.is_whole()) {
        const stream::Extent extent = stream::extent_of(cell.value());
        return {extent.row_bytes(), extent.levels};
    }
    Weight weight{stream::header_bytes, 1};
    const Cells children(cell);
    for (std::size_t position = 0; position < children.size(); ++position)
        weight.add_child(weight_of(children[position]));
    return weight;
}

Weight weight_of(const Traced& record) {
    if (!record.branch) return weight_of(record.cell());
    Weight weight{record.branch->children.size() * sizeof(Traced), 1};
    for (const Traced& child : record.branch->children) weight.add_child(weight_of(child));
    return weight;
}

class BaseResolver {
public:
    BaseResolver(const RuleSet& rules, const OpenBaseFile& open_file, Composition& composition)
        : rules_(rules), open_file_(open_file), composition_(composition) {}

    Status resolve(Traced& root) { return finish({&root, &root}); }

private:
    /// A record and its surroundings. All the lists above it are flat.
    struct Site {
        Traced* record;
        Traced* root;
        /// Null for a root.
        Branch* parent = nullptr;
        Cursor parent_rules{};
        std::size_t depth = 0;
    };

    [[nodiscard]] Cursor rules_of(const Site& site) const {
        return site.parent != nullptr ? site.record->rules_below(site.parent_rules)
                                      : site.record->rules_from(rules_, composition_.opener.limits());
    }

    /// The site that a flat record's children share. Its `record` is yet to be set.
    [[nodiscard]] Site inside(const Site& site) const {
        return {nullptr, site.root, site.record->branch.get(), rules_of(site), site.depth + 1};
    }

    const Siblings& siblings_at(const Site& site) {
        const std::vector<Traced>& records = site.parent->children;
        const auto known = siblings_.find(site.parent);
        if (known != siblings_.end()) return known->second;
        return siblings_.try_emplace(site.parent, records, key_of_records(records, site.parent_rules)).first->second;
    }

    Status finish(const Site& site) {
        Traced& record = *site.record;
        const bool is_finished =
            record.branch ? record.branch->stage == Stage::finished : !record.holds(detail::base_id);
        if (is_finished) return {};
        if (Status flat = flatten(site); !flat) return flat;
        Branch& branch = *record.branch;
        if (branch.stage == Stage::finishing) return cycle();

        branch.stage = Stage::finishing;
        ++waiting_;
        const core::ScopeExit done([&] { --waiting_; });
        Site child = inside(site);
        for (Traced& each : branch.children) {
            child.record = &each;
            if (Status finished = finish(child); !finished) return finished;
        }
        branch.stage = Stage::finished;
        return {};
    }

    /// Opens the record, and settles which children it has.
    Status flatten(const Site& site) {
        Traced& record = *site.record;
        const Stage stage = record.branch ? record.branch->stage : Stage::unresolved;
        if (stage != Stage::unresolved) return stage == Stage::flattening ? cycle() : Status();

        Branch& own = composition_.opener.open(record);
        own.stage = Stage::flattening;
        const std::vector<Traced> patches = std::exchange(own.waiting_patches, {});
        const auto found = std::ranges::find(own.children, detail::base_id, &Traced::id);
        if (found != own.children.end()) {
            const Traced name = std::move(*found);
            own.children.erase(found);
            // A null takes the base away.
            Status derived = name.type == Type::null ? Status() : derive(site, name);
            if (!derived) return derived;
        }
        for (const Traced& patch : patches) {
            Status applied =
                Patcher(composition_, Patcher::Role::patch).merge(record, patch, rules_of(site), *record.source);
            if (!applied) return applied;
        }
        composition_.opener.open(record).stage = Stage::flat;
        return composition_.opener.status();
    }

    Status derive(const Site& site, const Traced& name) {
        if (waiting_ + chain_.size() >= most_waiting_lists) {
            return name.error(ErrorCode::limit, "this chain of bases, with the lists around them, is more than " +
                                                    std::to_string(most_waiting_lists) + " long");
        }
        chain_.push_back(&name);
        const core::ScopeExit done([&] { chain_.pop_back(); });
        const Result<Site> base = find_base(site, name);
        if (!base) return base.error();
        if (Status finished = finish(*base); !finished) return finished;
        if (Status usable = check_base(site, *base, name); !usable) return usable;

        const Traced own = *site.record;
        Traced& record = *site.record;
        record.branch = std::make_shared<Branch>(Branch{composition_.opener.children_of(*base->record)});
        for (Traced& child : record.branch->children) child.is_inherited = true;
        const Cursor rules =
            own.field(detail::type_id) && site.parent != nullptr ? own.rules_below(site.parent_rules) : rules_of(site);
        return Patcher(composition_, Patcher::Role::derived_list).merge(record, own, rules, *base->record->source);
    }

    Status check_base(const Site& site, const Site& base, const Traced& name) {
        if (base.record->type != Type::list)
            return name.error(ErrorCode::wrong_type,
                              "wanted a list as the base, found " + stream::describe(base.record->type));
        const Weight weight = weight_of(*base.record);
        const Limits& limits = composition_.limits;
        copied_bytes_ += weight.bytes;
        if (copied_bytes_ > limits.stream_bytes)
            return name.error(
                ErrorCode::limit,
                core::past_limit("the size of all copies of bases", "stream_bytes", limits.stream_bytes).cause());
        if (site.depth + weight.levels > limits.depth + 1)
            return name.error(ErrorCode::limit, stream::too_deep(limits).cause());
        if (base.root != site.root && base.record->holds(detail::reference_id))
            return name.error(ErrorCode::invalid,
                              "the base has shared pointers, whose numbers mean nothing in another file");
        return {};
    }

    Result<Site> find_base(const Site& site, const Traced& name) {
        const std::optional<std::string> text = label_text(name.cell());
        if (!text) return name.error(ErrorCode::wrong_type, "wanted a string, found " + stream::describe(name.type));
        const std::size_t colon = text->find(':');
        if (site.parent != nullptr && (colon == std::string::npos || !siblings_at(site).find(*text).empty()))
            return find_child(site, {*text}, name);

        const std::string file = text->substr(0, colon);
        const Result<RecordPath> path = RecordPath::parse(colon == std::string::npos ? "" : text->substr(colon + 1));
        if (!path)
            return no_base(name, "wanted a sibling, or FILE:PATH with ids and keys such as items.xml:items.sword");
        const Result<Traced*> root = file.empty() ? site.root : open_file_(file);
        // An error without a place in the other file is about its name.
        if (!root && (root.error().code() == ErrorCode::not_found || root.error().file().empty()))
            return no_base(name, "no sibling has that name, and the file can't be opened: " + root.error().message());
        if (!root) return root.error();

        Result<Site> found = Site{*root, *root};
        for (const RecordPath::Step& step : path->steps) {
            if (!step.id.empty()) found = found.and_then([&](const Site& at) { return into_sole_array(at); });
            found = found.and_then([&](const Site& at) {
                return flatten(at).and_then([&] { return find_child(inside(at), step, name); });
            });
        }
        return found;
    }

    /// A saved sequence is its root's one anonymous array, which a path need not name.
    Result<Site> into_sole_array(const Site& site) {
        if (site.parent != nullptr) return site;
        return flatten(site).transform([&] {
            std::vector<Traced>& records = site.record->branch->children;
            if (records.size() != 1 || !records[0].id.empty() || records[0].type != Type::array) return site;
            Site array = inside(site);
            array.record = records.data();
            return array;
        });
    }

    Result<Site> find_child(Site site, const RecordPath::Step& step, const Traced& name) {
        std::size_t position = step.index;
        if (!step.id.empty()) {
            const Siblings& siblings = siblings_at(site);
            const std::span<const std::size_t> positions = siblings.find(step.id);
            if (positions.size() > 1)
                return name.error(ErrorCode::invalid, "can't tell which base is meant, as several records are named " +
                                                          core::quoted(step.id));
            const auto removal = site.parent->removals.find(step.id);
            if (positions.empty() && removal != site.parent->removals.end()) {
                return removal->second.error(ErrorCode::not_found, "removes " + core::quoted(step.id) + ", which " +
                                                                       name.source->name + " needs as a base at " +
                                                                       name.item.path().text());
            }
            if (positions.empty() || step.index != 0) {
                const std::string nearest = siblings.nearest(step.id);
                return no_base(name, "no record there has the id or the key " + core::quoted(step.id) +
                                         (nearest.empty() ? "" : "; did you mean " + core::quoted(nearest) + '?'));
            }
            position = positions.front();
        }
        if (position >= site.parent->children.size() || (step.id.empty() && name.cell().value().bytes.empty()))
            return no_base(name, "there is no such record");
        site.record = &site.parent->children[position];
        return site;
    }

    static Error no_base(const Traced& name, const std::string& cause) {
        return name.error(ErrorCode::not_found,
                          "the base " + core::quoted(*label_text(name.cell())) + " is missing: " + cause);
    }

    [[nodiscard]] Error cycle() const {
        std::string names;
        for (const Traced* name : chain_)
            names += (names.empty() ? "" : ", then ") + core::quoted(*label_text(name->cell()));
        return chain_.back()->error(ErrorCode::invalid,
                                    "the bases form a cycle: " + names + " leads back to a list that waits for it");
    }

    const RuleSet& rules_;
    const OpenBaseFile& open_file_;
    Composition& composition_;
    /// Each is made before any of its records is flattened, so an inherited key names nothing.
    std::unordered_map<const Branch*, Siblings> siblings_;
    /// The `$base` records that are being followed.
    std::vector<const Traced*> chain_;
    std::size_t waiting_ = 0;
    std::uint64_t copied_bytes_ = 0;
};

} // namespace

Status resolve_bases(Traced& root, const RuleSet& rules, const OpenBaseFile& open_file, Composition& composition) {
    return BaseResolver(rules, open_file, composition).resolve(root);
}

} // namespace cairn::edit
