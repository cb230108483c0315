#include <cairn/schema.hpp>

#include <cairn/detail/access.hpp>

#include "core/nearest_name.hpp"
#include "core/text.hpp"
#include "schema/soundness.hpp"
#include "stream/comment_keys.hpp"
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

// The little-endian infinities of a double.
constexpr std::string_view open_below{"\0\0\0\0\0\0\xF0\xFF", 8};
constexpr std::string_view open_above{"\0\0\0\0\0\0\xF0\x7F", 8};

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
        allow_only(root, {format_id, "root", "types", detail::json_schema_id});
        const auto definitions = take(root.get_or("types", View()));
        for (const Record definition : definitions) declare(definition);
        model_.root = type_at(root, "root");
        for_each_definition(definitions, &SchemaReader::define);
        for (const StoredType& type : model_.types) {
            if (!error_ && leads_only_to_itself(&type))
                fail(definitions, "the type " + core::quoted(type.name) + " leads to no value within 64 steps");
        }
        for (StoredType& type : model_.types) {
            if (error_ || type.kind != Kind::either) continue;
            if (const std::optional<std::string> fault = sort_alternatives(type)) fail(definitions, *fault);
        }
        for_each_definition(definitions, &SchemaReader::check_members);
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
            if (std::ranges::count(ids, record.id()) == 0) {
                core::NearestName nearest(record.id());
                for (const std::string_view id : ids) nearest.offer(id);
                fail(record, "a schema has no such record here" + suggestion(nearest.name()));
            }
            if (!seen.insert(record.id()).second) fail(record, "occurs twice");
        }
    }

    const StoredType* type_at(View list, std::string_view id) { return type_in(take(list.at(id))); }

    const StoredType* type_in(const Record& record) {
        const auto spelling = error_ ? std::string_view() : take(record.as<std::string_view>());
        if (error_) return nullptr;
        return take(
            parse_type(model_, spelling).transform_error([&](const Error& error) { return record.blame(error); }));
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
        const auto word = take(take(definition.as<View>()).get_or("kind", ""));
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
            read_enumerators(take(definition.at("enumerators")), type);
        } else if (type.is_choice()) {
            allow_only(definition, {"kind", "tag", "keeps_unknown", "alternatives"});
            type.tag = take(definition.get_or("tag", type.tag));
            if (type.tag != detail::type_id && !can_be_field(type.tag))
                fail(definition, "its tag can't be a field's id");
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

    /// They are an array of names, or a list that has a list for each.
    void read_enumerators(const Record& enumerators, StoredType& type) {
        if (error_) return;
        const auto add = [&](const Record& place, Member member, const std::optional<Record>& number) {
            if (type.members.empty()) type.has_numbers = number.has_value();
            if (type.has_numbers != number.has_value()) fail(place, "give all enumerators a number, or none");
            const std::size_t position = type.members.size();
            if (!number && type.kind == Kind::flags && position >= 64) fail(place, "there may be 64 flags at most");
            if (error_) return;
            const std::uint64_t own = type.kind == Kind::flags ? std::uint64_t{1} << position % 64 : position;
            member.number = number ? take(number->as<std::int64_t>()) : static_cast<std::int64_t>(own);
            add_member(place, type, std::move(member));
        };
        if (const Result<Array> names = enumerators.as<Array>()) {
            for (const Record name : *names) add(name, {model_.texts.emplace_back(take(name.as<std::string>()))}, {});
            return;
        }
        for (const Record record : take(enumerators.as<View>())) {
            const auto list = take(record.as<View>());
            allow_only(list, {"number", "formerly"});
            add(record, {record.id(), names_at(list, "formerly")}, list.find("number"));
        }
    }

    /// One that has nothing but a type may be just that string.
    void read_members(View definition, std::string_view id, StoredType& type) {
        for (const Record record : take(definition.get<View>(id))) {
            if (error_) return;
            if (!type.is_choice() && !can_be_field(record.id()))
                fail(record, "a field needs an id that doesn't start with $");
            if (record.type() == Type::string) {
                add_member(record, type, {.name = record.id(), .type = type_in(record)});
                continue;
            }
            const auto list = take(record.as<View>());
            Member member{record.id(), names_at(list, "formerly")};
            if (type.is_choice()) {
                allow_only(list, {"type", "formerly"});
                member.type = type_at(list, "type");
            } else {
                read_field(list, member);
            }
            add_member(record, type, std::move(member));
        }
    }

    void add_member(const Record& place, StoredType& type, Member member) {
        claim_name(place, type, member.name);
        for (const std::string& former : member.former) claim_name(place, type, former);
        type.members.push_back(std::move(member));
    }

    /// For the member that is about to be added.
    void claim_name(const Record& place, StoredType& type, std::string_view name) {
        const std::size_t owner = type.member_numbers.emplace(name, type.members.size()).first->second;
        if (owner != type.members.size() || type.retired.contains(name))
            fail(place, "the name " + core::quoted(name) + " is taken, or retired");
    }

    void read_field(View list, Member& field) {
        allow_only(list, {"type", "formerly", "required", "default", "description", "minimum", "maximum", "key",
                          "grid_width", "defines", "refers_to", "keys_refer_to"});
        field.type = type_at(list, "type");
        field.is_required = take(list.get_or("required", false));
        field.description = take(list.get_or("description", ""));
        if (const std::optional<Record> value = list.find("default")) field.default_value = detail::value_of(*value);
        if (list.find("minimum") || list.find("maximum"))
            field.range = {bound_at(list, "minimum", open_below), bound_at(list, "maximum", open_above)};
        field.defines = collection_at(list, "defines");
        field.refers_to = collection_at(list, "refers_to");
        field.keys_refer_to = collection_at(list, "keys_refer_to");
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

    Value bound_at(View list, std::string_view id, std::string_view open_end) {
        const std::optional<Record> record = list.find(id);
        if (record && !stream::is_number(record->type())) fail(*record, "wanted a number");
        return record ? detail::value_of(*record) : Value{Type::float64, bytes_of(open_end)};
    }

    std::string_view collection_at(View list, std::string_view id) {
        const auto name = take(list.get_or(id, ""));
        if (name.empty() && list.find(id)) fail(*list.find(id), "wanted the name of a collection");
        return name;
    }

    void check_members(View definition, StoredType& type) {
        if (type.kind != Kind::structure && !type.is_choice()) return;
        auto member = type.members.begin();
        for (const Record record : *definition.get<View>(type.is_choice() ? "alternatives" : "fields")) {
            if (const std::optional<std::string> fault = fault_in_member(type, *member)) fail(record, *fault);
            ++member;
        }
    }

    Model& model_;
    std::optional<Error> error_;
};

Status check_format(View view) {
    const Result<std::uint32_t> version = view.get<std::uint32_t>(format_id);
    if (!version || *version == 0) {
        return Error(ErrorCode::wrong_type, "is no schema, as it has no number " + std::string(format_id) +
                                                "; cairn::schema_of and `cairn schema infer` write one");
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
        return stream::without_comment_keys(view, {}).and_then([&](std::optional<Block> bare) {
            model->source = bare ? std::move(*bare) : Block(view);
            return schema::SchemaReader(*model).read();
        });
    });
    if (!read) return view.blame(read.error());
    return Schema(model);
}

} // namespace cairn
