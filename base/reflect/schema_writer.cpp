#include "reflect/schema_writer.hpp"

#include "schema/model.hpp"

#include <algorithm>
#include <deque>
#include <mutex>
#include <set>

namespace cairn::detail {
namespace {

using Kind = TypeInfo::Kind;

constexpr std::size_t longest_default = 256;

struct Alternative {
    std::string_view name;
    std::vector<std::string_view> former;
    GetTypeInfo type;
};

std::vector<std::string_view> former_names(const Names* names) {
    if (names == nullptr) return {};
    return {names->former.begin(), std::ranges::find(names->former, nullptr)};
}

void put_names(Writer& out, std::string_view id, const std::vector<std::string_view>& names) {
    if (names.empty()) return;
    out.array(id, [&] {
        for (const std::string_view name : names) out.put(name);
    });
}

void put_bound(Writer& out, std::string_view id, const Bound& bound) {
    if (bound.type == Type::null) return;
    std::array<std::byte, sizeof bound.bits> bytes{};
    store_little(bytes.data(), bound.bits);
    Access::output(out).copy(id, {bound.type, bytes});
}

void put_versions(Writer& out, const Versions& schema) {
    out.put("version", schema.version);
    out.put("oldest_version", static_cast<std::uint32_t>(schema.version - schema.steps.size()));
}

void put_notes(Writer& out, const FieldNotes& notes) {
    if (notes.description != nullptr) out.put("description", notes.description);
    put_bound(out, "minimum", notes.minimum);
    put_bound(out, "maximum", notes.maximum);
    if (notes.key != nullptr) out.put("key", notes.key);
    if (notes.defines != nullptr) out.put("defines", notes.defines);
    if (notes.refers_to != nullptr) out.put("refers_to", notes.refers_to);
    if (notes.keys_refer_to != nullptr) out.put("keys_refer_to", notes.keys_refer_to);
    if (notes.width_field != nullptr) {
        out.put("grid_width", notes.width_field);
    } else if (notes.width != 0) {
        out.put("grid_width", notes.width);
    }
}

/// For each field, a stream of one record, or of none.
std::vector<Block> defaults_once(const TypeInfo& type) {
    std::vector<Block> defaults(type.parts.size());
    if (type.defaults == nullptr) return defaults;
    type.defaults([&](std::size_t field, FunctionRef<void(Encoder&)> write) {
        Writer writer;
        write_document(Access::output(writer), write, default_save_options());
        Block block = writer.finish().value_or(Block());
        if (block.view().bytes().size() <= longest_default) defaults[field] = std::move(block);
    });
    return defaults;
}

/// A default that differs each time, such as a counter's next number, is left out.
std::vector<Block> defaults_of(const TypeInfo& type) {
    std::vector<Block> defaults = defaults_once(type);
    const std::vector<Block> again = defaults_once(type);
    for (std::size_t field = 0; field < defaults.size(); ++field) {
        if (defaults[field] != again[field]) defaults[field] = Block();
    }
    return defaults;
}

/// Without a template's arguments, which compilers spell differently.
std::string plain_name(const TypeInfo& type) {
    const std::string_view spelled = type.name.empty() ? short_type_name(type.key.name) : type.name;
    std::string name(spelled.substr(0, spelled.find('<')));
    if (type.kind == Kind::variant) {
        name.clear();
        for (const Names& names : type.alternatives) name.append(name.empty() ? "" : "|").append(names.current);
    }
    name.resize(std::clamp<std::size_t>(name.size(), 1, longest_id / 2), '_');
    std::ranges::replace_if(name, schema::ends_a_name, '_');
    return name;
}

class SchemaWriter {
public:
    enum class NoRegistry : std::uint8_t { fails, has_no_classes };

    SchemaWriter(const SaveOptions& options, NoRegistry no_registry) : options_(options), no_registry_(no_registry) {}

    Result<Block> write(GetTypeInfo root) {
        Writer out(options_.limits, options_.memory);
        out.put(schema::format_id, schema::format_version);
        out.put("root", spell(root()));
        // Defining one type may name others.
        std::map<std::string, Block> definitions;
        while (definitions.size() < named_.size()) {
            const Named& next = named_[definitions.size()];
            Result<Block> definition = define(next.type);
            if (!definition) return definition.error();
            definitions.emplace(next.name, std::move(*definition));
        }
        out.block("types", [&] {
            for (const auto& [name, definition] : definitions) out.put(name, definition.view());
        });
        return out.finish();
    }

    /// Whether the schema that was written depends on the context.
    [[nodiscard]] bool needs_registry() const {
        return std::ranges::any_of(named_, [](const Named& named) { return named.type.kind == Kind::base; });
    }

    /// Of the structs in the schema that was written.
    [[nodiscard]] std::map<const StructInfo*, std::string> struct_names() const {
        std::map<const StructInfo*, std::string> names;
        for (const Named& named : named_) {
            if (named.type.kind == Kind::structure) names.emplace(named.type.fields, named.name);
        }
        return names;
    }

private:
    struct Named {
        TypeInfo type;
        std::string name;
    };

    const Named* find_named(const TypeInfo& type) const {
        const auto found = std::ranges::find_if(named_, [&](const Named& named) { return named.type.key == type.key; });
        return found != named_.end() ? &*found : nullptr;
    }

    std::string name_for(const TypeInfo& type) {
        if (const Named* named = find_named(type)) return named->name;
        const std::string wanted = plain_name(type);
        std::string name = wanted;
        for (int number = 2; schema::is_built_in(name) || !names_.insert(name).second; ++number) {
            name = wanted + '_' + std::to_string(number);
        }
        named_.push_back({type, name});
        return name;
    }

    /// A type that holds itself with no struct between gets a name too.
    std::string spell(const TypeInfo& type) {
        const bool has_members = type.kind == Kind::structure || type.kind == Kind::enumeration ||
                                 type.kind == Kind::variant || type.kind == Kind::base;
        if (has_members || find_named(type) != nullptr || std::ranges::count(open_, type.key) != 0)
            return name_for(type);
        open_.push_back(type.key);
        const std::string spelling = spell_out(type);
        open_.pop_back();
        return find_named(type) != nullptr ? name_for(type) : spelling;
    }

    /// Only a struct's own fields follow a `$type`.
    std::string spell_marking_adapter(const TypeInfo& type) {
        TypeInfo stored = type;
        while (stored.kind == Kind::adapted) stored = stored.parts[0]();
        return type.kind == Kind::adapted && stored.kind == Kind::structure ? "adapted(" + spell(type) + ')'
                                                                            : spell(type);
    }

    std::string spell_out(const TypeInfo& type) {
        if (type.kind == Kind::adapted) return spell(type.parts[0]());
        if (type.kind == Kind::scalar) return std::string(type_name(type.number));
        std::string arguments;
        const auto add = [&](std::string_view argument) {
            if (!arguments.empty()) arguments += ", ";
            arguments += argument;
        };
        if (type.number != Type::null) add(type_name(type.number));
        if (type.kind == Kind::duration) {
            add(std::to_string(type.tick.numerator));
            add(std::to_string(type.tick.denominator));
        }
        for (const GetTypeInfo part : type.parts) add(spell(part()));
        if (type.capacity) add(std::to_string(*type.capacity));
        if (type.engine_bits != 0) add(std::to_string(type.engine_bits));
        return std::string(word_for(type.kind)) + (arguments.empty() ? "" : '(' + arguments + ')');
    }

    static std::string_view word_for(Kind kind) {
        switch (kind) {
        case Kind::bit_field: return "bit_field";
        case Kind::text: return "string";
        case Kind::blob: return "blob";
        case Kind::null: return "null";
        case Kind::block: return "block";
        case Kind::duration: return "duration";
        case Kind::bitset: return "bitset";
        case Kind::sequence: return "sequence";
        case Kind::array: return "array";
        case Kind::set: return "set";
        case Kind::map: return "map";
        case Kind::multimap: return "multimap";
        case Kind::optional: return "optional";
        case Kind::shared: return "shared";
        case Kind::weak: return "weak";
        case Kind::random_engine: return "random_engine";
        case Kind::tuple: return "tuple";
        case Kind::either: return "either";
        default: return "any";
        }
    }

    Result<Block> define(const TypeInfo& type) {
        Writer out;
        if (type.kind == Kind::structure) {
            define_struct(out, type);
        } else if (type.kind == Kind::enumeration) {
            define_enum(out, *type.enumerators);
        } else if (type.kind == Kind::variant) {
            define_variant(out, type);
        } else if (type.kind == Kind::base) {
            const Result<Subclasses> classes = type.subclasses(options_.context);
            if (!classes && no_registry_ == NoRegistry::fails) return classes.error();
            define_base(out, classes.value_or({}));
        } else {
            out.put("kind", "alias");
            out.put("type", spell_out(type));
        }
        return out.finish();
    }

    void define_struct(Writer& out, const TypeInfo& type) {
        const StructInfo& info = *type.fields;
        out.put("kind", "struct");
        if (info.schema.version != 0) put_versions(out, info.schema);
        if (!info.base_versions.empty()) {
            out.block("base_versions", [&] {
                for (const BaseVersion& base : info.base_versions) {
                    out.open_block(base.names.current);
                    put_versions(out, base.schema);
                    put_names(out, "formerly", former_names(&base.names));
                    out.close();
                }
            });
        }
        if (std::ranges::any_of(info.fields, &FieldKey::holds_unknown)) out.put("keeps_unknown", true);
        if (info.ignores_unknown) out.put("ignores_unknown", true);
        if (info.retired != nullptr)
            put_names(out, "retired", {info.retired->all().begin(), info.retired->all().end()});

        const std::vector<Block> defaults = defaults_of(type);
        out.open_block("fields");
        for (std::size_t field = 0; field < info.fields.size(); ++field) {
            if (info.fields[field].holds_unknown) continue;
            out.open_block(info.fields[field].id());
            out.put("type", spell(type.parts[field]()));
            if (info.with_former_ids != nullptr)
                put_names(out, "formerly", former_names(&info.with_former_ids[field].ids));
            if (info.fields[field].is_required) {
                out.put("required", true);
            } else if (!defaults[field].view().empty() && !type.notes[field].has_varying_default) {
                out.put("default", *defaults[field].view().begin());
            }
            put_notes(out, type.notes[field]);
            out.close();
        }
        out.close();
    }

    static void define_enum(Writer& out, const EnumInfo& info) {
        out.put("kind", info.are_flags ? "flags" : "enum");
        if (info.fallback) out.put("fallback", *info.fallback);
        out.open_block("enumerators");
        for (const EnumeratorKey& key : info.each) {
            out.open_block(key.name);
            out.put("number", key.number);
            put_names(out, "formerly", former_names(key.former));
            out.close();
        }
        out.close();
    }

    void define_variant(Writer& out, const TypeInfo& type) {
        std::vector<Alternative> alternatives;
        for (std::size_t index = 0; index < type.parts.size(); ++index) {
            const Names& names = type.alternatives[index];
            alternatives.push_back({names.current, former_names(&names), type.parts[index]});
        }
        out.put("kind", "variant");
        if (type.tag != type_id) out.put("tag", type.tag);
        put_alternatives(out, alternatives);
    }

    void define_base(Writer& out, const Subclasses& classes) {
        std::vector<Alternative> alternatives;
        for (const Subclasses::Class& subclass : classes.each) {
            alternatives.push_back({subclass.name, {}, subclass.type});
            for (const auto& [former, current] : classes.renamed) {
                if (current == subclass.name && former != current) alternatives.back().former.push_back(former);
            }
        }
        std::ranges::sort(alternatives, {}, &Alternative::name);
        out.put("kind", "base");
        if (classes.has_placeholder) out.put("keeps_unknown", true);
        put_alternatives(out, alternatives);
    }

    void put_alternatives(Writer& out, const std::vector<Alternative>& alternatives) {
        out.open_block("alternatives");
        for (const Alternative& alternative : alternatives) {
            out.open_block(alternative.name);
            out.put("type", spell_marking_adapter(alternative.type()));
            put_names(out, "formerly", alternative.former);
            out.close();
        }
        out.close();
    }

    const SaveOptions& options_;
    NoRegistry no_registry_;
    /// In the order in which they were met. They must not move.
    std::deque<Named> named_;
    std::set<std::string> names_;
    /// The types that are being spelled, one inside another.
    std::vector<TypeKey> open_;
};

} // namespace

Result<Block> write_schema(GetTypeInfo root, const SaveOptions& options) {
    if (const Status usable = refuse_backend_options(options); !usable) return usable.error();
    Result<Block> block = SchemaWriter(options, SchemaWriter::NoRegistry::fails).write(root);
    if (!block) return block;
    const Result<cairn::Schema> sound = cairn::Schema::from(block->view());
    return sound ? std::move(block) : sound.error();
}

Result<std::shared_ptr<const TypeSchema>> schema_for_loading(LoadedType& type, const Context& context) {
    static std::mutex mutex;
    if (const std::scoped_lock lock(mutex); type.schema) return type.schema;

    const SaveOptions options{.context = context};
    SchemaWriter writer(options, SchemaWriter::NoRegistry::has_no_classes);
    Result<Schema> schema =
        writer.write(type.info).and_then([](const Block& block) { return Schema::from(block.view()); });
    if (!schema) return schema.error();
    auto made = std::make_shared<const TypeSchema>(TypeSchema{std::move(*schema), writer.struct_names()});
    if (const std::scoped_lock lock(mutex); !writer.needs_registry()) type.schema = made;
    return made;
}

} // namespace cairn::detail
