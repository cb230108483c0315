#include "diff/rule_checks.hpp"

#include <cairn/detail/reserved_ids.hpp>

#include "core/text.hpp"
#include "diff/elements.hpp"
#include "diff/excerpt.hpp"

namespace cairn {
namespace edit {
namespace {

/// What a search found for one rule. A later one outweighs an earlier one.
enum class Use : std::uint8_t { no_sequence, nothing_inside, no_field, used };

/// Looks for a place where a single key or grid applies.
class UseFinder {
public:
    explicit UseFinder(const Rules& one_rule) : rules_(one_rule) {}

    Use use_in(std::span<const View> versions) {
        for (const View version : versions) {
            const RecordRef root(Source::borrow(version, {}, rules_.root(version, {})));
            shared_ = Cells(root.cell().find(detail::shared_id).value_or(Cell()));
            if (visit(root)) for_each_container(root, [this](const RecordRef& item) { return visit(item); });
        }
        return use_;
    }

private:
    bool visit(const RecordRef& item) {
        if (use_ == Use::used) return false;
        const Cursor rules = item.rules();
        if (rules.empty()) return false;
        const Cells children(item.cell());
        const bool is_the_sequence = rules.key() != nullptr || rules.grid() != nullptr;
        if (children.empty() && rules.is_on_a_path()) {
            use_ = std::max(use_, Use::nothing_inside);
        } else if (is_the_sequence) {
            const bool has_field = rules.key() != nullptr ? has_key(item, *rules.key()) : item.grid_width() != 0;
            use_ = has_field ? Use::used : Use::no_field;
        }
        return use_ != Use::used;
    }

    [[nodiscard]] bool has_key(const RecordRef& sequence, const Key& key) const {
        const Cells children(sequence.cell());
        const bool may_be_interleaved = sequence.parent() == nullptr || !sequence.id().empty();
        for (std::size_t position = 0; position < children.size(); ++position) {
            if (key.in(behind_pointer(children[position]))) return true;
        }
        return may_be_interleaved && key.in(children).has_value();
    }

    [[nodiscard]] Cell behind_pointer(const Cell& element) const {
        const std::optional<Cell> pointer = element.find(detail::reference_id);
        std::uint32_t index = 0;
        const bool leads_on = pointer && detail::read_scalar(pointer->value(), index) && index < shared_.size();
        return leads_on ? shared_[index] : element;
    }

    RuleSet rules_;
    Cells shared_;
    Use use_ = Use::no_sequence;
};

std::optional<Error> unused_rule(const Rules& one_rule, const std::string& sequence, const std::string& title,
                                 const std::string& lacking, std::span<const View> versions) {
    const Use use = UseFinder(one_rule).use_in(versions);
    if (use == Use::used || use == Use::nothing_inside) return std::nullopt;
    const std::string cause = use == Use::no_field ? lacking : "there is no list or array " + core::quoted(sequence);
    return Error(ErrorCode::not_found, "the " + title + " matches nothing: " + cause);
}

std::vector<Error> unused_rules(const Rules& rules, std::span<const View> versions) {
    std::vector<Error> errors;
    for (const KeyField& key : rules.keys) {
        Rules one;
        one.keys = {key};
        const std::string lacking = "no element has the field " + core::quoted(key.field);
        if (auto error = unused_rule(one, key.sequence, "key " + key.sequence + '=' + key.field, lacking, versions))
            errors.push_back(*error);
    }
    for (const Grid& grid : rules.grids) {
        Rules one;
        one.grids = {grid};
        const std::string width = grid.width_field.empty() ? std::to_string(grid.width) : grid.width_field;
        const std::string lacking = "no number " + core::quoted(width) + " beside it or above it gives a width";
        if (auto error = unused_rule(one, grid.sequence, "grid " + grid.sequence + '=' + width, lacking, versions))
            errors.push_back(*error);
    }
    return errors;
}

void check_sequence(const RecordRef& item, std::vector<Error>& mistakes) {
    constexpr std::size_t most_mistakes = 10'000;
    const Cursor rules = item.rules();
    if (rules.grid() != nullptr && !Rows::of_grid(item)) {
        const std::string cause = std::to_string(Cells(item.cell()).size()) + " elements do not fill rows of " +
                                  std::to_string(item.grid_width().value_or(0));
        mistakes.push_back(Error(ErrorCode::out_of_range, cause).with_path(item.path()));
    }
    if (rules.key() == nullptr) return;
    const Sequences sequences(std::array{Stretch(item)});
    const Elements& elements = sequences.versions[0];
    if (!elements.labels.has_repeats()) return;
    for (std::size_t index = 0; index < elements.size(); ++index) {
        const Position first = elements.labels.find(elements.labels[index]);
        if (first == unmatched || first == index || mistakes.size() >= most_mistakes) continue;
        const std::string cause = excerpt_of(elements.item(first)).name + " already has this " + rules.key()->text();
        mistakes.push_back(Error(ErrorCode::already_exists, cause).with_path(elements.item(index).path()));
    }
}

} // namespace

Status check_versions(std::span<const View> versions, const Rules& rules, const Limits& limits) {
    for (const View version : versions) {
        if (Status walkable = check_walkable(version, limits); !walkable) return walkable;
    }
    const std::vector<Error> unused = unused_rules(rules, versions);
    return unused.empty() ? Status() : unused.front();
}

} // namespace edit

std::vector<Error> Rules::find_mistakes(View data) const {
    if (keys.empty() && grids.empty()) return {};
    if (const Status walkable = edit::check_walkable(data, {}); !walkable) return {walkable.error()};
    std::vector<Error> mistakes = edit::unused_rules(*this, std::array{data});
    Rules named = *this;
    named.model_.reset();
    const edit::RuleSet rule_set(named);
    const edit::RecordRef root(edit::Source::borrow(data, {}, rule_set.root(data, {})));
    edit::check_sequence(root, mistakes);
    edit::for_each_container(root, [&](const edit::RecordRef& item) {
        edit::check_sequence(item, mistakes);
        return !item.rules().empty();
    });
    return mistakes;
}

} // namespace cairn
