#include <cairn/schema.hpp>

#include <cairn/detail/access.hpp>

#include "core/text.hpp"
#include "schema/conform.hpp"
#include "schema/identity.hpp"
#include "schema/shape.hpp"
#include "stream/children.hpp"
#include "stream/comment_keys.hpp"

// Writes the schema that a `Shape` suggests.
namespace cairn {
namespace schema {
namespace {

using Objects = Shape::Objects;

/// A spelling may nest 64 deep, and each level of data may take three.
constexpr std::size_t deepest_container = 20;

std::string joined(std::span<const std::string> parts) {
    std::string text;
    for (const std::string& part : parts) text += (text.empty() ? "" : ", ") + part;
    return text;
}

/// `HitPoints` for `hit_points`.
std::string type_name_for(std::string_view id) {
    std::string name;
    bool starts_word = true;
    for (const char c : id.substr(0, 64)) {
        const bool is_kept = core::is_letter(c) || (core::is_digit(c) && !name.empty());
        if (is_kept) name += starts_word && c >= 'a' ? static_cast<char>(c - ('a' - 'A')) : c;
        starts_word = !is_kept;
    }
    return name.empty() ? "Type" : name;
}

/// Nothing if no type holds them all.
std::optional<Type> integer_type(const Shape& shape) {
    std::vector<Type> seen;
    std::ranges::copy_if(shape.types, std::back_inserter(seen), stream::is_integer);
    if (seen.size() == 1) return seen[0];
    if (std::in_range<std::int32_t>(shape.largest)) return Type::s_int32;
    if (std::in_range<std::int64_t>(shape.largest)) return Type::s_int64;
    return shape.has_negative ? std::nullopt : std::optional(Type::u_int64);
}

/// Whether the ids are data, such as the names of items, and not those of fields.
bool looks_like_map(const Objects& objects) {
    constexpr std::size_t many_ids = 64;
    constexpr std::size_t several_ids = 4;
    if (!objects.versions.empty() || objects.has_json_schema) return false;
    const auto is_file_name = [](const Objects::Field& field) { return field.id.find('/') != std::string::npos; };
    if (!objects.fields.empty() && std::ranges::all_of(objects.fields, is_file_name)) return true;
    if (objects.fields.size() < several_ids) return false;
    std::size_t records = 0;
    std::size_t inner_ids = 0;
    std::set<std::string_view> distinct_inner_ids;
    std::set<std::optional<detail::ValueClass>> classes;
    for (const Objects::Field& field : objects.fields) {
        records += field.count;
        for (const Type type : field.shape.types) {
            if (type != Type::null) classes.insert(detail::class_of(stream::is_real(type) ? Type::s_int32 : type));
        }
        inner_ids += field.shape.objects.fields.size();
        for (const Objects::Field& inner : field.shape.objects.fields) distinct_inner_ids.insert(inner.id);
    }
    if (classes.size() != 1) return false;
    const bool values_are_alike = inner_ids != 0 && inner_ids >= 3 * distinct_inner_ids.size();
    const bool ids_are_rare =
        objects.fields.size() >= 2 * several_ids && 4 * records < objects.count * objects.fields.size();
    return values_are_alike || ids_are_rare || objects.fields.size() > many_ids;
}

/// The likeliest identity among the fields that all the objects have, and that `is_unique`. Null if there is none.
const Objects::Field* key_among(const Shape& shape, detail::FunctionRef<bool(const std::string&)> is_unique) {
    const Objects& objects = shape.objects;
    const bool are_structs = shape.types == std::set{Type::list} && shape.tagged.empty() && !shape.has_irregular_list;
    if (!are_structs || !objects.versions.empty() || looks_like_map(objects)) return nullptr;
    const Objects::Field* best = nullptr;
    std::optional<int> best_rank;
    for (const Objects::Field& field : objects.fields) {
        const std::optional<int> rank = key_rank(field.id, &field == objects.fields.data());
        const std::set<Type>& types = field.shape.types;
        const bool is_name = types == std::set{Type::string} ||
                             (std::ranges::all_of(types, stream::is_integer) && integer_type(field.shape));
        if (!rank || !is_name || field.count != objects.count || !is_unique(field.id)) continue;
        if (best_rank && *best_rank <= *rank) continue;
        best = &field;
        best_rank = rank;
    }
    return best;
}

class SchemaSketcher {
public:
    /// `root_key` is the field that tells the documents apart, or all their elements. It may be null.
    SchemaSketcher(std::string_view name, const Objects::Field* root_key) : name_(name), root_key_(root_key) {}

    Result<Block> write(const Shape& root) {
        Writer out;
        out.put(format_id, format_version);
        out.put("root", spell(root, name_, 0));
        out.open_block("types");
        for (const auto& [name, definition] : definitions_) out.put(name, definition.view());
        if (failure_) out.fail(*failure_);
        out.close();
        return out.finish();
    }

private:
    std::string spell(const Shape& shape, std::string_view id, std::size_t depth) {
        const auto has = [&](Type type) { return shape.types.contains(type); };
        const bool has_integers = std::ranges::any_of(shape.types, stream::is_integer);
        const bool has_reals = std::ranges::any_of(shape.types, stream::is_real);
        const std::optional<Type> integer = has_integers ? integer_type(shape) : std::nullopt;
        const auto lacks_class = [](Type type) { return !detail::class_of(type); };
        const bool is_mixed = shape.types.size() > (has(Type::null) ? 2U : 1U);
        if (depth == deepest_container || (has_integers && !integer) ||
            std::ranges::any_of(shape.types, stream::is_later) ||
            (is_mixed && std::ranges::any_of(shape.types, lacks_class)))
            return "any";

        std::vector<std::string> parts;
        for (const Type type : {Type::boolean, Type::character, Type::string, Type::blob}) {
            if (has(type)) parts.emplace_back(type_name(type));
        }
        const bool fits_double = shape.largest < std::uint64_t{1} << 53U;
        if (integer && !(has_reals && fits_double)) parts.emplace_back(type_name(*integer));
        if (has_reals) parts.emplace_back(type_name(has(Type::float64) || integer ? Type::float64 : Type::float32));
        const bool is_sequence_or_not = has(Type::list) && shape.has_anonymous_list;
        if (has(Type::list)) parts.push_back(is_sequence_or_not ? "block" : spell_list(shape, id, depth));
        if (has(Type::array)) parts.push_back("sequence(" + spell(*shape.elements, id, depth + 1) + ')');

        if (parts.empty()) return "any";
        const std::string held = parts.size() == 1 ? parts[0] : "either(" + joined(parts) + ')';
        return has(Type::null) ? "optional(" + held + ')' : held;
    }

    std::string spell_list(const Shape& shape, std::string_view id, std::size_t depth) {
        const auto is_regular = [](const auto& named) { return can_be_struct(named.second); };
        if (shape.has_irregular_list || (!shape.tagged.empty() && shape.objects.count != 0) ||
            !can_be_struct(shape.objects) || !std::ranges::all_of(shape.tagged, is_regular))
            return "block";
        if (!shape.tagged.empty()) return define_variant(shape, id);
        if (!looks_like_map(shape.objects)) return define_struct(shape.objects, id);
        Shape values;
        for (const Objects::Field& field : shape.objects.fields) values.add(field.shape);
        return "map(string, " + spell(values, id, depth + 1) + ')';
    }

    /// Each version must be in all of them, and so must a `$value`.
    static bool can_be_struct(const Objects& objects) {
        constexpr std::size_t most_versions = 64;
        const auto value = objects.field_numbers.find(detail::value_id);
        if (value != objects.field_numbers.end()) return objects.fields[value->second].count == objects.count;
        return objects.versions.size() <= most_versions &&
               std::ranges::all_of(objects.versions, [&](const auto& version) {
                   std::size_t count = 0;
                   for (const auto& [number, objects_with_it] : version.second) count += objects_with_it;
                   return count == objects.count && version.second.rbegin()->first != 0;
               });
    }

    /// Gives the type its name. Equal definitions for one id share theirs.
    std::string add_type(std::string_view id, Writer& definition) {
        Result<Block> records = definition.finish();
        if (!records) {
            failure_ = records.error();
            return "any";
        }
        const std::string wanted = type_name_for(id);
        const auto [known, is_new] = names_.try_emplace({wanted, std::string(text_of(records->view().bytes()))});
        if (!is_new) return known->second;
        const std::size_t number = ++name_counts_[wanted];
        known->second = number == 1 ? wanted : wanted + '_' + std::to_string(number);
        definitions_.emplace(known->second, std::move(*records));
        return known->second;
    }

    std::string define_variant(const Shape& shape, std::string_view id) {
        Writer out;
        out.put("kind", "variant");
        out.open_block("alternatives");
        for (const auto& [type, objects] : shape.tagged) {
            if (objects.field_numbers.contains(detail::value_id)) {
                out.put(type, "adapted(" + spell(objects.fields[0].shape, type, 1) + ')');
            } else {
                out.put(type, define_struct(objects, type));
            }
        }
        out.close();
        return add_type(id, out);
    }

    std::string define_struct(const Objects& objects, std::string_view id) {
        Writer out;
        out.put("kind", "struct");
        put_versions(out, objects);
        out.open_block("fields");
        for (const Objects::Field& field : objects.fields) {
            out.open_block(field.id);
            const std::string type = spell(field.shape, field.id, 0);
            out.put("type", type);
            if (field.count == objects.count) out.put("required", true);
            if (&field == root_key_) out.put("defines", name_);
            if (type.starts_with("sequence(") || type.starts_with("optional(sequence(")) put_key(out, field.shape);
            out.close();
        }
        out.close();
        return add_type(id, out);
    }

    static void put_key(Writer& out, const Shape& sequence) {
        const auto is_unique = [&](const std::string& id) { return !sequence.repeating_ids.contains(id); };
        const Objects::Field* key = key_among(*sequence.elements, is_unique);
        if (key != nullptr && sequence.longest_sequence > 1) out.put("key", Key::of_id(key->id).path().text());
    }

    static void put_versions(Writer& out, const Objects& objects) {
        bool has_bases = false;
        // The struct's own sorts first.
        for (const auto& [id, counts] : objects.versions) {
            const bool is_of_base = id != detail::version_id;
            if (is_of_base && !std::exchange(has_bases, true)) out.open_block("base_versions");
            if (is_of_base) out.open_block(std::string_view(id).substr(detail::base_version_prefix.size()));
            out.put("version", counts.rbegin()->first);
            out.put("oldest_version", counts.begin()->first);
            if (is_of_base) out.close();
        }
        if (has_bases) out.close();
    }

    std::string_view name_;
    const Objects::Field* root_key_;
    std::map<std::string, Block> definitions_;
    /// By the wanted name and the bytes of the definition.
    std::map<std::pair<std::string, std::string>, std::string> names_;
    std::optional<Error> failure_;
    std::map<std::string, std::size_t> name_counts_;
};

/// Adds each document's value to a shape, and notes which of the roots' fields repeat.
class Documents {
public:
    Status add(View document, const Limits& limits) {
        const Result<std::optional<Block>> bare = stream::without_comment_keys(document, limits);
        if (!bare) return bare.error();
        if (*bare) document = (*bare)->view();
        const Result<Block> typed =
            has_typed_values(document) ? resolve_typed_values(document, limits, nullptr) : Block();
        if (!typed) return typed.error();
        if (has_typed_values(document)) document = typed->view();
        if (const Status fits = check_unpacked_limits(document, limits); !fits) return document.blame(fits.error());

        const Value root = sole_value(document).value_or(Value{Type::list, document.bytes()});
        shape.add(root);
        note_keys(root);
        if (root.type != Type::array) return {};
        stream::for_each_child(root, [&](std::string_view /*id*/, std::size_t /*position*/, const Value& element) {
            note_keys(element);
            return true;
        });
        return {};
    }

    /// Of the roots, or of their elements if all are arrays. Null if there is none.
    [[nodiscard]] const Objects::Field* key() const {
        const Shape& things =
            shape.types == std::set{Type::array} && !shape.has_anonymous_list ? *shape.elements : shape;
        const auto is_unique = [&](const std::string& id) { return !repeating_ids_.contains(id); };
        return things.objects.count > 1 ? key_among(things, is_unique) : nullptr;
    }

    Shape shape;

private:
    void note_keys(const Value& thing) {
        if (thing.type != Type::list) return;
        stream::for_each_child(thing, [&](std::string_view id, std::size_t /*position*/, const Value& field) {
            if (key_rank(id, true) && !names_.emplace(id, identity_of(Cell(field))).second) repeating_ids_.emplace(id);
            return true;
        });
    }

    std::set<std::pair<std::string, std::string>> names_;
    std::set<std::string> repeating_ids_;
};

} // namespace
} // namespace schema

Result<Block> infer_schema(std::span<const View> documents, std::string_view name, const Limits& limits) {
    if (name.empty()) return Error(ErrorCode::invalid, "wanted a name for the schema, found empty text");
    schema::Documents seen;
    for (const View document : documents) {
        if (const Status added = seen.add(document, limits); !added) return added.error();
    }
    return schema::SchemaSketcher(name, seen.key()).write(seen.shape).and_then([](Block block) {
        return Schema::from(block.view()).transform([&](const Schema& /*sound*/) { return std::move(block); });
    });
}

} // namespace cairn
