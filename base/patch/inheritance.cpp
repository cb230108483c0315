#include "patch/inheritance.hpp"

#include <cairn/detail/reserved_ids.hpp>

#include "core/error.hpp"
#include "core/scope_exit.hpp"
#include "core/text.hpp"
#include "patch/siblings.hpp"
#include "stream/extent.hpp"

namespace cairn::edit {
namespace {

using Stage = History::Stage;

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

Weight weight_of(const Node& record) {
    if (const std::optional<Cell> whole = whole_cell(record)) return weight_of(*whole);
    Weight weight{stream::header_bytes, 1};
    const Peeks children(record);
    for (std::size_t position = 0; position < children.size(); ++position) {
        const Peek child = children[position];
        weight.add_child(child.node != nullptr ? weight_of(*child.node) : weight_of(child.cell));
    }
    return weight;
}

class BaseResolver {
public:
    BaseResolver(const RuleSet& rules, const OpenBaseFile& open_file, Composition& composition)
        : rules_(rules), open_file_(open_file), composition_(composition) {}

    Status resolve(Node& root) { return finish({&root, &root}); }

private:
    /// A record and its surroundings. All the lists above it are flat.
    struct Site {
        Node* record;
        Node* root;
        /// Null for a root.
        Node* parent = nullptr;
        Cursor parent_rules{};
        /// All the lists and arrays above it, from the root on.
        std::vector<const Node*> holders{};
    };

    [[nodiscard]] Cursor rules_of(const Site& site) const {
        return site.parent != nullptr ? rules_below(site.parent_rules, *site.record)
                                      : rules_of_root(*site.record, rules_, composition_.limits);
    }

    /// The site that a flat record's children share. Its `record` is yet to be set.
    [[nodiscard]] Site inside(const Site& site) const {
        Site children{nullptr, site.root, site.record, rules_of(site), site.holders};
        children.holders.push_back(site.record);
        return children;
    }

    static const Siblings& siblings_at(const Site& site) {
        std::optional<Siblings>& siblings = History::of(*site.parent).bases;
        if (siblings) return *siblings;
        siblings.emplace(*site.parent);
        siblings->use_key(siblings->find_key(*site.parent, site.parent_rules));
        siblings->index(*site.parent);
        return *siblings;
    }

    static Stage stage_of(const Node& record) {
        const History* history = History::so_far(record);
        return history != nullptr ? history->stage : Stage::unresolved;
    }

    Status finish(const Site& site) {
        Node& record = *site.record;
        const Stage stage = stage_of(record);
        if (stage == Stage::finished ||
            (stage == Stage::unresolved && whole_cell(record) && !holds(record, detail::base_id)))
            return {};
        if (Status flat = flatten(site); !flat) return flat;
        History& history = History::of(record);
        if (history.stage == Stage::finishing) return cycle();
        history.stage = Stage::finishing;
        ++waiting_;
        const core::ScopeExit done([&] { --waiting_; });
        Site child = inside(site);
        for (const std::size_t position : unfinished_children(record)) {
            child.record = &record.children[position];
            if (Status finished = finish(child); !finished) return finished;
        }
        history.stage = Stage::finished;
        return {};
    }

    /// The positions of those that are open, or have a `$base` in them.
    static std::vector<std::size_t> unfinished_children(const Node& record) {
        std::vector<std::size_t> positions;
        for (const Part& part : parts_of(record.children)) {
            if (part.opened != nullptr) positions.push_back(part.position);
            if (part.opened != nullptr || part.stored.cells().are_numbers()) continue;
            const Cells cells = part.stored.cells();
            for (std::size_t index = 0; index < cells.size(); ++index) {
                if (holds(cells[index], detail::base_id)) positions.push_back(part.position + index);
            }
        }
        return positions;
    }

    /// Opens the record, and settles which children it has.
    Status flatten(const Site& site) {
        Node& record = *site.record;
        const Stage stage = stage_of(record);
        if (stage != Stage::unresolved) return stage == Stage::flattening ? cycle() : Status();

        History& own = History::of(record);
        own.stage = Stage::flattening;
        const std::vector<Node> patches = std::exchange(own.waiting_patches, {});
        if (field_of(record, detail::base_id)) {
            const auto found = std::ranges::find(record.children, detail::base_id, &Node::id);
            const Node name = std::move(*found);
            record.children.erase(found);
            if (own.siblings) own.siblings->note_change(name.id, -1);
            // A null takes the base away.
            Status derived = name.type() == Type::null ? Status() : derive(site, name);
            if (!derived && derived.error().code() == ErrorCode::not_found)
                derived = composition_.tolerate(core::as_incomplete(derived.error()));
            if (!derived) return derived;
        }
        for (const Node& patch : patches) {
            const Status applied = Patcher(composition_, Patcher::Role::patch, site.holders)
                                       .merge(record, patch, rules_of(site), file_of(record));
            if (Status going_on = composition_.tolerate(applied); !going_on) return going_on;
        }
        History::of(record).stage = Stage::flat;
        return composition_.check_memory(record);
    }

    Status derive(const Site& site, const Node& name) {
        if (waiting_ + chain_.size() >= most_waiting_lists) {
            return error_at(name, ErrorCode::limit,
                            "this chain of bases, with the lists around them, is more than " +
                                std::to_string(most_waiting_lists) + " long");
        }
        chain_.push_back(&name);
        const core::ScopeExit done([&] { chain_.pop_back(); });
        const Result<Site> base = find_base(site, name);
        if (!base) return base.error();
        if (Status finished = finish(*base); !finished) return finished;
        if (Status usable = check_base(site, *base, name); !usable) return usable;

        const Node own = *site.record;
        Node& record = *site.record;
        record.children = base->record->children;
        mark_inherited(record);
        Cursor rules = rules_of(site);
        if (field_of(own, rules.tag()) && site.parent != nullptr) rules = rules_below(site.parent_rules, own);
        return Patcher(composition_, Patcher::Role::derived_list, site.holders)
            .merge(record, own, rules, file_of(*base->record));
    }

    Status check_base(const Site& site, const Site& base, const Node& name) {
        if (base.record->type() != Type::list)
            return error_at(name, ErrorCode::wrong_type,
                            "wanted a list as the base, found " + stream::describe(base.record->type()));
        const Weight weight = weight_of(*base.record);
        const Limits& limits = composition_.limits;
        copied_bytes_ += weight.bytes;
        if (copied_bytes_ > limits.stream_bytes)
            return error_at(
                name, ErrorCode::limit,
                core::past_limit("the size of all copies of bases", "stream_bytes", limits.stream_bytes).cause());
        if (site.holders.size() + weight.levels > limits.depth + 1)
            return error_at(name, ErrorCode::limit, stream::too_deep(limits).cause());
        if (base.root != site.root && holds(*base.record, detail::reference_id))
            return error_at(name, ErrorCode::invalid,
                            "the base has shared pointers, whose numbers mean nothing in another file");
        return {};
    }

    Result<Site> find_base(const Site& site, const Node& name) {
        const std::optional<std::string> text = label_text(stored_cell(name));
        if (!text)
            return error_at(name, ErrorCode::wrong_type, "wanted a string, found " + stream::describe(name.type()));
        const std::size_t colon = text->find(':');
        if (site.parent != nullptr && (colon == std::string::npos || !siblings_at(site).find(*text).empty()))
            return find_child(site, {*text}, name);

        const std::string file = text->substr(0, colon);
        const Result<RecordPath> path = RecordPath::parse(colon == std::string::npos ? "" : text->substr(colon + 1));
        if (!path)
            return no_base(name, "wanted a sibling, or FILE:PATH with ids and keys such as items.xml:items.sword");
        const Result<Node*> root = file.empty() ? site.root : open_file_(file);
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
            Children& records = site.record->children;
            if (records.size() != 1 || !records[0].id.empty() || records[0].type() != Type::array) return site;
            Site array = inside(site);
            array.record = &records[0];
            return array;
        });
    }

    Result<Site> find_child(Site site, const RecordPath::Step& step, const Node& name) {
        std::size_t position = step.index;
        if (!step.id.empty()) {
            const Siblings& siblings = siblings_at(site);
            const std::vector<std::size_t> positions = siblings.find(step.id);
            if (positions.size() > 1)
                return error_at(name, ErrorCode::invalid,
                                "can't tell which base is meant, as several records are named " +
                                    core::quoted(step.id));
            const std::map<std::string, Node>& removals = History::of(*site.parent).removals;
            const auto removal = removals.find(step.id);
            if (positions.empty() && removal != removals.end()) {
                return error_at(removal->second, ErrorCode::not_found,
                                "removes " + core::quoted(step.id) + ", which " + file_of(name).name +
                                    " needs as a base at " + place_of(name).path.text());
            }
            if (positions.empty() || step.index != 0) {
                const std::string nearest = siblings.nearest(step.id);
                return no_base(name, "no record there has the id or the key " + core::quoted(step.id) +
                                         (nearest.empty() ? "" : "; did you mean " + core::quoted(nearest) + '?'));
            }
            position = positions.front();
        }
        if (position >= site.parent->children.size() || (step.id.empty() && stored_cell(name).value().bytes.empty()))
            return no_base(name, "there is no such record");
        site.record = &site.parent->children[position];
        return site;
    }

    static Error no_base(const Node& name, const std::string& cause) {
        return error_at(name, ErrorCode::not_found,
                        "the base " + core::quoted(*label_text(stored_cell(name))) + " is missing: " + cause);
    }

    [[nodiscard]] Error cycle() const {
        std::string names;
        for (const Node* name : chain_)
            names += (names.empty() ? "" : ", then ") + core::quoted(*label_text(stored_cell(*name)));
        return error_at(*chain_.back(), ErrorCode::invalid,
                        "the bases form a cycle: " + names + " leads back to a list that waits for it");
    }

    const RuleSet& rules_;
    const OpenBaseFile& open_file_;
    Composition& composition_;
    /// The `$base` records that are being followed.
    std::vector<const Node*> chain_;
    std::size_t waiting_ = 0;
    std::uint64_t copied_bytes_ = 0;
};

} // namespace

Status resolve_bases(Node& root, const RuleSet& rules, const OpenBaseFile& open_file, Composition& composition) {
    return BaseResolver(rules, open_file, composition).resolve(root);
}

} // namespace cairn::edit
