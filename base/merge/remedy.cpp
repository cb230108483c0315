#include "core/text.hpp"
#include "merge/merger.hpp"

#include <algorithm>

// Names and sizes only choose which rule is tried. It is offered if the trial has no conflict, and is never applied.
namespace cairn::edit {
namespace {

/// As a rule names it: by its whole path, with `[]` for each position.
std::string pattern_of(const RecordRef& sequence) {
    if (sequence.parent() == nullptr) return {};
    const std::string above = pattern_of(*sequence.parent());
    if (sequence.id().empty()) return above + "[]";
    return above + (above.empty() ? "" : ".") + RecordPath{{{std::string(sequence.id())}}}.text();
}

/// A field that every element has, with a value of its own: one such as `name`, or else the first with a text.
std::optional<Sequences> with_some_key(const Records& children) {
    constexpr std::size_t most_tried = 8;
    const Sequences plain = Sequences::by_identity(children.all(), nullptr);
    const Elements& own = plain.versions[children.ours.count != 0 ? 1 : 2];
    std::size_t index = 0;
    while (index < own.size() && own.labels[index] != Labels::none) ++index;
    const Cells fields = index < own.size() ? own.fields(index) : Cells();
    std::vector<Key> keys = schema::identity_candidates(fields);
    for (std::size_t at = 0; at < fields.size(); ++at) {
        if (!fields.id(at).empty() && fields[at].type() == Type::string) keys.push_back(Key::of_id(fields.id(at)));
    }
    for (const Key& key : std::span(keys).first(std::min(keys.size(), most_tried))) {
        Sequences keyed = Sequences::by_identity(children.all(), &key);
        if (std::ranges::all_of(keyed.versions, [](const Elements& all) {
                return !all.labels.has_repeats() && all.are_all_labelled();
            }))
            return keyed;
    }
    return std::nullopt;
}

/// The nearest field that is named like a width, and gives whole rows.
std::optional<std::string> width_field_for(const RecordRef& sequence, std::size_t size) {
    for (const RecordRef* holder = sequence.parent(); holder != nullptr; holder = holder->parent()) {
        const Cells fields = holder->type() == Type::list ? Cells(holder->cell()) : Cells();
        for (std::size_t at = 0; at < fields.size(); ++at) {
            const std::string id(fields.id(at));
            const bool is_named_so = id == "w" || id.starts_with("col") || id.find("wid") != std::string::npos ||
                                     id.find("Wid") != std::string::npos;
            const std::size_t width = is_named_so ? GridWidth{0, id}.in(holder->cell()).value_or(0) : 0;
            if (width != 0 && size % width == 0) return id;
        }
    }
    return std::nullopt;
}

} // namespace

Rules find_remedy(const Merger& merger, const Records& children) {
    Merger trial(merger.are_same, merger.limits, {});
    trial.seeks_remedies = false;
    const RecordRef& sequence = children.ours.branch->parent;
    const auto is_clean = [](const Pieces& pieces) { return std::ranges::none_of(pieces, has_conflict); };
    Rules remedy;
    if (const std::optional<Sequences> keyed = with_some_key(children)) {
        const std::optional<Pieces> merged = merge_keyed(trial, pointers_to(keyed->versions), keyed->repeated, false);
        if (merged && is_clean(*merged)) remedy.keys = {{pattern_of(sequence), keyed->versions[0].key->text()}};
        return remedy;
    }
    const std::size_t size = children.base.count;
    if (sequence.type() != Type::array || children.ours.count != size || children.theirs.count != size) return remedy;
    const std::optional<std::string> width = width_field_for(sequence, size);
    const auto rows = children.map([&](const Stretch& cells) { return Rows{cells, size, 1, true}; });
    if ((width || children.base.cells().are_numbers()) && is_clean(merge_grid(trial, rows)))
        remedy.grids = {{pattern_of(sequence), width ? 0U : 1U, width.value_or("")}};
    return remedy;
}

} // namespace cairn::edit
