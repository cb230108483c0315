#include <cairn/schema.hpp>

#include <cairn/detail/reserved_ids.hpp>

#include "edit/rule_set.hpp"
#include "schema/model.hpp"

// A schema's keys and grids, as the automaton that diffs and merges follow.
namespace cairn {
namespace schema {
namespace {

using edit::RuleState;

class RuleBuilder {
public:
    explicit RuleBuilder(const Model& model) {
        for (const StoredType& type : model.types) states_[&type] = &rules_->states.emplace_back();
        for (const StoredType& type : model.types) connect(*states_[&type], type);

        root_.alternatives.push_back({{}, states_[model.root]});
        // A value that is no list is the root's one anonymous record.
        root_.fields[{}] = states_[model.root];
        root_.fields[std::string(detail::shared_id)] = &add({.elements = &any_shared_});
    }

    [[nodiscard]] std::shared_ptr<const edit::TypeRules> rules() const { return rules_; }

private:
    RuleState& add(RuleState state) { return rules_->states.emplace_back(std::move(state)); }

    void connect(RuleState& state, const StoredType& type) {
        if (type.kind == Kind::structure) {
            state.version = type.version;
            for (const Member& field : type.members) connect_field(state, field);
        } else if (type.is_choice()) {
            for (const Member& alternative : type.members) connect_alternative(state, alternative);
        } else if (type.kind == Kind::shared) {
            any_shared_.alternatives.push_back({{}, states_[type.parts[0]]});
        } else if (type.kind == Kind::optional || type.kind == Kind::alias) {
            state.alternatives.push_back({{}, states_[type.parts[0]]});
        } else if (!type.parts.empty()) {
            // An element of a tuple or a map may be any of its parts.
            RuleState& element = add({});
            for (const StoredType* part : type.parts) element.alternatives.push_back({{}, states_[part]});
            state.elements = &element;
        }
    }

    void connect_field(RuleState& owner, const Member& field) {
        RuleState& state = add({.alternatives = {{{}, states_[field.type]}}});
        if (field.key) state.key = edit::Key(field.key->text());
        if (field.width != 0 || field.width_field)
            state.width = edit::GridWidth{field.width, std::string(field.width_field.value_or(""))};
        owner.fields[std::string(field.name)] = &state;
        for (const std::string& former : field.former) owner.fields[former] = &state;
    }

    void connect_alternative(RuleState& choice, const Member& alternative) {
        const RuleState* held = states_[alternative.type];
        if (alternative.type->kind != Kind::structure) held = &add({.fields = {{std::string(detail::value_id), held}}});
        choice.alternatives.push_back({std::string(alternative.name), held});
        for (const std::string& former : alternative.former) choice.alternatives.push_back({former, held});
    }

    std::shared_ptr<edit::TypeRules> rules_ = std::make_shared<edit::TypeRules>();
    RuleState& root_ = add({});
    /// The data doesn't say which type an object in `$shared` has.
    RuleState& any_shared_ = add({});
    std::map<const StoredType*, RuleState*> states_;
};

} // namespace
} // namespace schema

Rules Schema::rules() const {
    Rules rules;
    rules.of_schema_ = schema::RuleBuilder(*model_).rules();
    return rules;
}

} // namespace cairn
