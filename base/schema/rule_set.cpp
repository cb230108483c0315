#include "schema/rule_set.hpp"

#include "core/number_text.hpp"
#include "core/path_scanner.hpp"
#include "core/text.hpp"

namespace cairn {
namespace schema {
namespace {

/// The ids along a sequence's path, with an empty one for `[]`. Nothing if the text is no such path.
std::optional<std::vector<std::string>> pattern_steps(std::string_view sequence) {
    core::PathScanner scanner(sequence);
    std::vector<std::string> ids;
    while (!scanner.rest().empty()) {
        if (scanner.skip("[]") || scanner.skip("[*]")) {
            ids.emplace_back();
            continue;
        }
        Result<RecordPath::Step> step = scanner.take_step(ids.empty());
        if (!step || step->id.empty() || step->index != 0) return std::nullopt;
        ids.push_back(std::move(step->id));
    }
    return ids;
}

NamedRule rule_for(const std::string& sequence) {
    std::optional<std::vector<std::string>> steps = pattern_steps(sequence);
    const bool is_one_id = steps && steps->size() == 1 && !steps->front().empty();
    if (is_one_id) return {steps->front()};
    // An id that has punctuation needs no quotes.
    return {sequence, std::move(steps)};
}

} // namespace

Result<std::pair<std::string, std::string>> split_rule(std::string_view text, const char* wanted) {
    const std::size_t equals = text.rfind('=');
    if (equals == std::string_view::npos || core::trim(text.substr(equals + 1)).empty())
        return Error(ErrorCode::invalid, std::string("wanted ") + wanted + ", found " + core::quoted(text));
    return std::pair<std::string, std::string>(core::trim(text.substr(0, equals)), core::trim(text.substr(equals + 1)));
}

RuleSet::RuleSet(const Rules& rules) : model_(rules.model_) {
    for (const KeyField& key : rules.keys) named_.emplace_back(rule_for(key.sequence)).key = Key(key.field);
    for (const Grid& grid : rules.grids)
        named_.emplace_back(rule_for(grid.sequence)).grid = GridWidth{grid.width, grid.width_field};
}

Cursor RuleSet::root(View document, const Limits& limits) const {
    return Cursor::root(document, model_ ? model_->root : nullptr, limits, named_);
}

std::optional<Schema> RuleSet::schema() const { return model_ ? std::optional(Schema(model_)) : std::nullopt; }

std::vector<GridWidth> RuleSet::widths() const {
    std::vector<GridWidth> all;
    const auto gather = [&](const auto& declarations) {
        for (const auto& declared : declarations) {
            if (declared.grid) all.push_back(*declared.grid);
        }
    };
    gather(named_);
    if (!model_) return all;
    for (const StoredType& type : model_->types) gather(type.members);
    return all;
}

} // namespace schema

Status Rules::add_key(std::string_view text) {
    return schema::split_rule(text, "SEQUENCE=FIELD, such as entities=id").transform([&](const auto& parts) {
        keys.push_back({parts.first, parts.second});
    });
}

Status Rules::add_grid(std::string_view text) {
    return schema::split_rule(text, "SEQUENCE=WIDTH, such as tiles=16 or tiles=width")
        .and_then([&](const auto& parts) -> Status {
            const auto& [sequence, width] = parts;
            std::int64_t number = 0;
            const bool is_number = core::parse_number(width, number) != core::Parsed::not_a_number;
            if (!is_number) {
                grids.push_back({sequence, 0, width});
                return {};
            }
            if (number < 1 || number > UINT32_MAX)
                return Error(ErrorCode::invalid, "wanted a width from 1 to 4294967295, found " + core::quoted(width));
            grids.push_back({sequence, static_cast<std::uint32_t>(number), ""});
            return {};
        });
}

Rules Schema::rules() const {
    Rules rules;
    rules.model_ = model_;
    return rules;
}

} // namespace cairn
