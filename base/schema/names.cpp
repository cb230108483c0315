#include "schema/names.hpp"

#include <cairn/detail/access.hpp>

#include "core/path_scanner.hpp"
#include "core/text.hpp"
#include "schema/conform.hpp"
#include "schema/identity.hpp"
#include "schema/rule_set.hpp"
#include "stream/children.hpp"
#include "stream/stand_ins.hpp"

namespace cairn::schema {
namespace {

using detail::Access;

bool declares_names(const Member& field) {
    return !field.defines.empty() || !field.refers_to.empty() || !field.keys_refer_to.empty();
}

bool declares_names(const Schema* schema) {
    const auto any_field_does = [](const StoredType& type) {
        return std::ranges::any_of(type.members, [](const Member& field) { return declares_names(field); });
    };
    return schema != nullptr && std::ranges::any_of(Access::model(*schema).types, any_field_does);
}

class NameFinder {
public:
    explicit NameFinder(detail::FunctionRef<void(const NameUse&)> visit) : visit_(visit) {}

    /// `inside` is the cursor in the container.
    void follow_schema(const Value& container, const Cursor& inside) {
        const StoredType* owner = inside.current_struct();
        each_child(container, [&](std::string_view id, std::size_t position, const Value& child) {
            const Cursor at = inside.child(id, position);
            if (const Member* field = owner != nullptr ? owner->find(id) : nullptr) take_field(child, *field);
            if (stream::is_container(child.type) && at.is_on_a_path()) follow_schema(child, at.inside(child));
        });
    }

    /// Returns whether the path leads to a name, or to a null or an empty container where one could be.
    bool follow_rule(const Value& value, const NameRule& rule, std::span<const NameRule::Step> rest) {
        const Role role{rule.role, rule.collection};
        if (!stream::is_container(value.type)) return value.type == Type::null || (rest.empty() && take(value, role));
        if (rest.size() == 1 && rest[0] && rest[0]->id == detail::key_id) {
            take_keys(value, role);
            return true;
        }
        const auto is_meant = [&](const RecordPath::Step& step) {
            if (rest.empty()) return step.id.empty();
            return rest[0] ? step == *rest[0] : !detail::is_reserved(step.id);
        };
        bool has_children = false;
        bool leads_on = false;
        each_child(value, [&](std::string_view /*id*/, std::size_t /*position*/, const Value& child) {
            has_children = true;
            if (is_meant(path_.steps.back()) && follow_rule(child, rule, rest.subspan(rest.empty() ? 0 : 1)))
                leads_on = true;
        });
        return leads_on || (!has_children && (rest.empty() || !rest[0]));
    }

    /// A rule's path starts at the elements of a root that holds just an array.
    bool follow_rule(View document, const NameRule& rule) {
        const std::optional<Value> sole = sole_value(document);
        if (!sole) return follow_rule({Type::list, document.bytes()}, rule, rule.path);
        path_.steps.emplace_back();
        const bool leads_on = follow_rule(*sole, rule, rule.path);
        path_.steps.pop_back();
        return leads_on;
    }

private:
    struct Role {
        NameRole role;
        std::string_view collection;
    };

    /// Keeps the path during each visit.
    template <class Visit>
    void each_child(const Value& container, const Visit& visit) {
        std::map<std::string_view, std::size_t> occurrences;
        stream::for_each_child(container, [&](std::string_view id, std::size_t position, const Value& child) {
            path_.steps.push_back({std::string(id), id.empty() ? position : occurrences[id]++});
            visit(id, position, child);
            path_.steps.pop_back();
            return true;
        });
    }

    void take_field(const Value& value, const Member& field) {
        const Cursor at(field.type);
        if (!field.defines.empty() && at.is(Kind::map)) {
            take_keys(value, {NameRole::defines, field.defines});
        } else if (!field.defines.empty()) {
            take_typed_values(value, at, {NameRole::defines, field.defines});
        }
        if (!field.refers_to.empty()) take_typed_values(value, at, {NameRole::refers_to, field.refers_to});
        if (!field.keys_refer_to.empty()) take_keys(value, {NameRole::refers_to, field.keys_refer_to});
    }

    /// Goes through sequences and maps. A struct makes its own declarations.
    void take_typed_values(const Value& value, const Cursor& declared, const Role& role) {
        const Cursor at = declared.chosen(value);
        if (!stream::is_container(value.type)) take(value, role);
        if (!at.is(Kind::sequence) && !at.is(Kind::map)) return;
        each_child(value, [&](std::string_view id, std::size_t /*position*/, const Value& child) {
            if (at.is(Kind::sequence)) {
                take_typed_values(child, at.part(0), role);
            } else if (id.empty()) {
                in_entry(child, stream::entry_value_id,
                         [&](const Value& part) { take_typed_values(part, at.part(1), role); });
            } else if (!detail::is_reserved(id)) {
                take_typed_values(child, at.part(1), role);
            }
        });
    }

    void take_keys(const Value& map, const Role& role) {
        if (!stream::is_container(map.type)) return;
        each_child(map, [&](std::string_view id, std::size_t /*position*/, const Value& child) {
            if (id.empty() || id == detail::member_id) {
                in_entry(child, stream::entry_key_id, [&](const Value& key) { take(key, role); });
            } else if (!detail::is_reserved(id)) {
                visit_({role.role, role.collection, id, path_});
            }
        });
    }

    /// Visits the key or the value of a map's entry.
    void in_entry(const Value& entry, std::string_view part, detail::FunctionRef<void(const Value&)> visit) {
        if (entry.type != Type::list) return;
        each_child(entry, [&](std::string_view id, std::size_t /*position*/, const Value& child) {
            if (id == part) visit(child);
        });
    }

    /// False if it is no string and no number.
    bool take(const Value& value, const Role& role) {
        if (value.type != Type::string && !stream::is_number(value.type)) return false;
        const std::string name = *label_text(Cell(value));
        if (!name.empty()) visit_({role.role, role.collection, name, path_});
        return true;
    }

    detail::FunctionRef<void(const NameUse&)> visit_;
    RecordPath path_;
};

} // namespace

Result<NameRule> NameRule::parse(NameRole role, std::string_view text) {
    const Result<std::pair<std::string, std::string>> parts =
        split_rule(text, "PATH=COLLECTION, such as drops[].item=items");
    if (!parts) return parts.error();
    NameRule rule{role, {}, parts->second, {ErrorCode::not_found, core::quoted(text) + " matches no name in any file"}};
    for (core::PathScanner scanner(parts->first); !scanner.rest().empty();) {
        if (scanner.skip("[]") || scanner.skip("[*]")) {
            rule.path.emplace_back();
            continue;
        }
        Result<RecordPath::Step> step = scanner.take_step(rule.path.empty());
        if (!step) return step.error();
        rule.path.emplace_back(std::move(*step));
    }
    return rule;
}

bool NameRule::is_file_name() const { return path.size() == 1 && path[0] && path[0]->id == detail::file_id; }

bool NameDeclarations::empty() const { return rules.empty() && !declares_names(schema); }

std::vector<std::string_view> NameDeclarations::defined_collections() const {
    std::vector<std::string_view> collections;
    for (const NameRule* rule : rules) {
        if (rule->role == NameRole::defines) collections.push_back(rule->collection);
    }
    if (schema == nullptr) return collections;
    for (const StoredType& type : Access::model(*schema).types) {
        for (const Member& field : type.members) {
            if (!field.defines.empty()) collections.push_back(field.defines);
        }
    }
    return collections;
}

Result<std::vector<const NameRule*>> for_each_name(View document, const NameDeclarations& declared,
                                                   const Limits& limits,
                                                   detail::FunctionRef<void(const NameUse&)> visit) {
    if (const Status fits = check_unpacked_limits(document, limits); !fits) return document.blame(fits.error());
    NameFinder finder(visit);
    if (declares_names(declared.schema)) {
        // JSON may have a map or a tuple in another form than the schema's.
        const StoredType* root = Access::model(*declared.schema).root;
        const bool is_json = Access::json_origin(Access::as_record(document)) != nullptr;
        const Result<Block> typed =
            is_json ? conform(document, root, {.keeps_misfits = true, .notices = ignore_notices, .limits = limits})
                    : Block();
        if (!typed) return typed.error();
        const View data = is_json ? typed->view() : document;
        finder.follow_schema({Type::list, data.bytes()}, Cursor::root(data, root, limits));
    }
    std::vector<const NameRule*> matched;
    for (const NameRule* rule : declared.rules) {
        if (!rule->is_file_name() && finder.follow_rule(document, *rule)) matched.push_back(rule);
    }
    return matched;
}

} // namespace cairn::schema
