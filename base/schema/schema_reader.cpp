#include <cairn/schema.hpp>

#include <cairn/detail/access.hpp>

#include "core/text.hpp"
#include "schema/numbers.hpp"
#include "stream/extent.hpp"

// Reads a schema into its model. Whatever the checks rely on is made sure of here.
namespace cairn {
namespace schema {
namespace {

/// With its arrays unpacked.
constexpr std::uint64_t largest_schema = std::uint64_t{16} << 20U;

constexpr std::array<std::pair<std::string_view, Kind>, 6> definition_kinds{{{"struct", Kind::structure},
                                                                             {"enum", Kind::enumeration},
                                                                             {"flags", Kind::flags},
                                                                             {"variant", Kind::variant},
                                                                             {"base", Kind::base},
                                                                             {"alias", Kind::alias}}};

/// The numbers in a field, through optionals and containers. Null if it holds anything else.
const StoredType* innermost_number(const StoredType& type) {
    const StoredType* inner = &held_type(type);
    for (std::size_t depth = 0; depth < deepest_type; ++depth) {
        if (inner->kind != Kind::sequence && inner->kind != Kind::map) break;
        inner = &held_type(*inner->parts[inner->kind == Kind::map ? 1 : 0]);
    }
    return inner->is_number() ? inner : nullptr;
}

/// Whether the ids lead through structs to a field. Among alternatives, one that has the field is enough.
bool leads_to_field(const StoredType& from, std::span<const std::string> ids) {
    std::set<const StoredType*> reached{&from};
    for (const std::string& id : ids) {
        std::set<const StoredType*> next;
        const auto enter = [&](const StoredType& type) {
            const Member* field = type.kind == Kind::structure ? type.find(id) : nullptr;
            if (field != nullptr && field->name == id) next.insert(field->type);
        };
        for (const StoredType* type : reached) {
            type = &held_type(*type);
            if (type->kind == Kind::shared) type = &held_type(*type->parts[0]);
            enter(*type);
            if (!type->is_choice()) continue;
            for (const Member& alternative : type->members) enter(*alternative.type);
        }
        reached = std::move(next);
    }
    return ids.size() <= deepest_type && !reached.empty();
}

std::optional<std::string> fault_in_notes(const StoredType& owner, const Member& field) {
    const StoredType& type = held_type(*field.type);
    if (field.range && innermost_number(type) == nullptr) return "has a range, but holds no numbers";
    if (field.range && is_less(field.range->maximum, field.range->minimum))
        return "has a range that ends before it starts";
    if (field.key && (type.kind != Kind::sequence || !leads_to_field(*type.parts[0], field.key->ids())))
        return "has the key " + core::quoted(field.key->text()) + ", but holds no elements with that field";
    if (field.grid && type.kind != Kind::sequence && type.kind != Kind::blob)
        return "is declared as a grid, but is no sequence";
    if (!field.grid || field.grid->fixed != 0) return std::nullopt;
    const Member* width = owner.find(field.grid->field);
    if (width != nullptr && held_type(*width->type).is_number()) return std::nullopt;
    return "takes its width from " + core::quoted(field.grid->field) + ", but its struct has no such number";
}

bool can_name_a_type(std::string_view name) {
    return !name.empty() && std::ranges::none_of(name, ends_a_name) && !is_built_in(name);
}

bool leads_only_to_itself(const StoredType* type) {
    for (std::size_t steps = 0; steps < deepest_type; ++steps) {
        if (type->kind != Kind::alias && type->kind != Kind::optional) return false;
        type = type->parts[0];
    }
    return true;
}

/// Keeps the first error, and gives empty values from then on.
class SchemaReader {
public:
    explicit SchemaReader(Model& model) : model_(model) {}

    Status read() {
        const View root = model_.source.view();
        allow_only(root, {format_id, "root", "types"});
        const auto definitions = take(root.get<View>("types"));
        for (const Record definition : definitions) declare(definition);
        model_.root = type_at(root, "root");
        for_each_definition(definitions, &SchemaReader::define);
        for (const StoredType& type : model_.types) {
            if (!error_ && leads_only_to_itself(&type))
                fail(definitions, "the type " + core::quoted(type.name) + " leads to no value within 64 steps");
        }
        for_each_definition(definitions, &SchemaReader::check_notes);
        return error_ ? *error_ : Status();
    }

private:
    template <class T>
    T take(Result<T> result) {
        if (!result && !error_) error_ = result.error();
        return std::move(result).value_or(T());
    }

    void fail(const auto& place, const std::string& cause) {
        if (!error_) error_ = place.blame(Error(ErrorCode::damaged, cause));
    }

    void allow_only(View list, std::initializer_list<std::string_view> ids) {
        std::set<std::string_view> seen;
        for (const Record record : list) {
            if (std::ranges::count(ids, record.id()) == 0) fail(record, "a schema has no such record here");
            if (!seen.insert(record.id()).second) fail(record, "occurs twice");
        }
    }

    const StoredType* type_at(View list, std::string_view id) {
        const auto spelling = take(list.get<std::string_view>(id));
        if (error_) return nullptr;
        return take(parse_type(model_, spelling).transform_error([&](const Error& error) {
            return list.find(id)->blame(error);
        }));
    }

    std::vector<std::string> names_at(View list, std::string_view id) {
        std::vector<std::string> names;
        if (!list.find(id)) return names;
        const Result<Array> array = list.get<Array>(id);
        if (!array) return take<std::vector<std::string>>(array.error());
        for (const Record name : *array) {
            if (!error_) names.push_back(take(name.as<std::string>()));
        }
        return names;
    }

    void for_each_definition(View definitions, void (SchemaReader::*step)(View, StoredType&)) {
        for (const Record definition : definitions) {
            if (!error_) (this->*step)(*definition.as<View>(), *model_.by_name.find(definition.id())->second);
        }
    }

    void declare(const Record& definition) {
        if (error_) return;
        const std::string name(definition.id());
        const auto word = take(take(definition.as<View>()).get<std::string_view>("kind"));
        const auto kind = std::ranges::find(definition_kinds, word, [](const auto& entry) { return entry.first; });
        if (kind == definition_kinds.end()) {
            fail(definition,
                 "wanted the kind struct, enum, flags, variant, base or alias, found " + core::quoted(word));
        } else if (!can_name_a_type(name) || model_.by_name.contains(name)) {
            fail(definition, "this name is taken, or can't be a type's");
        } else {
            model_.by_name.emplace(name, &model_.types.emplace_back(StoredType{kind->second, name}));
        }
    }

    void define(View definition, StoredType& type) {
        if (type.kind == Kind::alias) {
            allow_only(definition, {"kind", "type"});
            type.parts.push_back(type_at(definition, "type"));
        } else if (type.is_enum()) {
            allow_only(definition, {"kind", "fallback", "enumerators"});
            read_members(definition, "enumerators", type);
        } else if (type.is_choice()) {
            allow_only(definition, {"kind", "keeps_unknown", "alternatives"});
            read_members(definition, "alternatives", type);
        } else {
            allow_only(definition, {"kind", "version", "oldest_version", "base_versions", "keeps_unknown",
                                    "ignores_unknown", "retired", "fields"});
            type.ignores_unknown = take(definition.get_or("ignores_unknown", false));
            read_version(definition, {}, type);
            for (const Record base : take(definition.get_or("base_versions", View()))) {
                const auto list = take(base.as<View>());
                allow_only(list, {"version", "oldest_version", "formerly"});
                const std::string prefix(detail::base_version_prefix);
                SchemaVersion named{prefix + std::string(base.id())};
                for (const std::string& former : names_at(list, "formerly"))
                    named.former_ids.push_back(prefix + former);
                if (!detail::is_valid_id(named.id)) fail(list, "its name is too long");
                read_version(list, std::move(named), type);
            }
            for (std::string& id : names_at(definition, "retired")) type.retired.insert(std::move(id));
            read_members(definition, "fields", type);
        }
        type.keeps_unknown = take(definition.get_or("keeps_unknown", false));
    }

    void read_version(View definition, SchemaVersion version, StoredType& type) {
        constexpr std::size_t most_versions = 64;
        version.current = take(definition.get_or<std::uint32_t>("version", 0));
        version.oldest = take(definition.get_or<std::uint32_t>("oldest_version", 0));
        if (version.oldest > version.current) {
            fail(definition, "its oldest version is above its version");
        } else if (type.versions.size() == most_versions || type.version_in(version.id).current != 0) {
            fail(definition, "repeats a base, or is one too many");
        } else if (version.current != 0) {
            type.versions.push_back(std::move(version));
        }
    }

    void read_members(View definition, std::string_view id, StoredType& type) {
        for (const Record record : take(definition.get<View>(id))) {
            if (error_) return;
            const auto list = take(record.as<View>());
            Member member{record.id(), names_at(list, "formerly")};
            if (type.is_enum()) {
                allow_only(list, {"number", "formerly"});
                member.number = take(list.get<std::int64_t>("number"));
            } else if (type.is_choice()) {
                allow_only(list, {"type", "formerly"});
                member.type = type_at(list, "type");
            } else {
                read_field(list, member);
            }
            claim_name(record, type, member.name);
            for (const std::string& former : member.former) claim_name(record, type, former);
            type.members.push_back(std::move(member));
        }
    }

    /// For the member that is about to be added.
    void claim_name(const Record& place, StoredType& type, std::string_view name) {
        const std::size_t owner = type.member_numbers.emplace(name, type.members.size()).first->second;
        if (owner != type.members.size() || type.retired.contains(name))
            fail(place, "the name " + core::quoted(name) + " is taken, or retired");
    }

    void read_field(View list, Member& field) {
        allow_only(list, {"type", "formerly", "required", "default", "description", "minimum", "maximum", "key",
                          "grid_width"});
        if (field.name.empty() || field.name.starts_with('$'))
            fail(list, "a field needs an id that doesn't start with $");
        field.type = type_at(list, "type");
        field.is_required = take(list.get_or("required", false));
        field.description = take(list.get_or("description", ""));
        if (const std::optional<Record> value = list.find("default")) field.default_value = detail::value_of(*value);
        if (list.find("minimum") || list.find("maximum"))
            field.range = {number_at(list, "minimum"), number_at(list, "maximum")};
        if (const std::optional<Record> key = list.find("key")) {
            const Result<RecordPath> path = RecordPath::parse(take(key->as<std::string_view>()));
            field.key = Key(take(path.transform_error([&](const Error& error) { return key->blame(error); })).text());
        }
        const std::optional<Record> width = list.find("grid_width");
        if (width && width->type() == Type::string) {
            field.grid = {0, std::string(*width->as<std::string_view>())};
        } else if (const std::uint32_t fixed = width ? take(width->as<std::uint32_t>()) : 0; fixed != 0) {
            field.grid = {fixed};
        }
    }

    Value number_at(View list, std::string_view id) {
        const Record record = take(list.at(id));
        if (!error_ && !stream::is_number(record.type())) fail(record, "wanted a number");
        return detail::value_of(record);
    }

    void check_notes(View definition, StoredType& type) {
        if (type.kind != Kind::structure) return;
        auto field = type.members.begin();
        for (const Record record : *definition.get<View>("fields")) {
            if (const std::optional<std::string> fault = fault_in_notes(type, *field)) fail(record, *fault);
            ++field;
        }
    }

    Model& model_;
    std::optional<Error> error_;
};

Status check_format(View view) {
    const Result<std::uint32_t> version = view.get<std::uint32_t>(format_id);
    if (!version || *version == 0) {
        return Error(ErrorCode::wrong_type,
                     "is no schema, as it has no number " + std::string(format_id) + "; cairn::schema_of writes one");
    }
    if (*version > format_version) return Error(ErrorCode::too_new, "this schema was written by a later Cairn");
    if (stream::extent_of(Value{Type::list, view.bytes()}).row_bytes() > largest_schema)
        return Error(ErrorCode::limit, "a schema may take 16 MiB at most");
    return {};
}

} // namespace
} // namespace schema

Result<Schema> Schema::from(View view) {
    const auto model = std::make_shared<schema::Model>();
    const Status read = schema::check_format(view).and_then([&] {
        model->source = Block(view);
        return schema::SchemaReader(*model).read();
    });
    if (!read) return view.blame(read.error());
    return Schema(model);
}

} // namespace cairn
