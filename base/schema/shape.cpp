#include "schema/shape.hpp"

#include "schema/identity.hpp"
#include "stream/children.hpp"

namespace cairn::schema {
namespace {

/// What one list's ids make of it.
struct ListSurvey {
    std::size_t anonymous = 0;
    bool has_value = false;
    bool is_irregular = false;
    std::optional<std::string_view> type_name;

    explicit ListSurvey(const Value& list) {
        std::set<std::string_view> ids;
        stream::for_each_child(list, [&](std::string_view id, std::size_t /*position*/, const Value& child) {
            std::uint32_t version = 0;
            if (id.empty()) {
                ++anonymous;
            } else if (!ids.insert(id).second) {
                is_irregular = true;
            } else if (id == detail::type_id && child.type == Type::string) {
                type_name = text_of(child.bytes);
            } else if (id == detail::value_id) {
                has_value = true;
            } else if (detail::is_version(id)) {
                is_irregular =
                    is_irregular || !detail::read_scalar(child, version) || id == detail::base_version_prefix;
            } else if (!can_be_field(id) && id != detail::shared_id && id != detail::json_schema_id) {
                is_irregular = true;
            }
            return true;
        });
        const bool is_sound_value = type_name && ids.size() == 2;
        const bool is_sound_name =
            !type_name || (!type_name->empty() && detail::is_valid_id(*type_name) && can_be_field(*type_name));
        if ((anonymous != 0 && !ids.empty()) || (has_value && !is_sound_value) || !is_sound_name) is_irregular = true;
    }
};

void add_object(Shape::Objects& objects, const Value& list) {
    ++objects.count;
    stream::for_each_child(list, [&](std::string_view id, std::size_t /*position*/, const Value& child) {
        if (std::uint32_t version = 0; detail::is_version(id) && detail::read_scalar(child, version)) {
            ++objects.versions[std::string(id)][version];
        } else if (id == detail::json_schema_id) {
            objects.has_json_schema = true;
        } else if (!detail::is_reserved(id)) {
            Shape::Objects::Field& field = objects.field(id);
            ++field.count;
            field.shape.add(child);
        }
        return true;
    });
}

} // namespace

Shape::Objects::Objects() = default;
Shape::Objects::Objects(Objects&& other) noexcept = default;
Shape::Objects::~Objects() = default;

Shape::Objects::Field& Shape::Objects::field(std::string_view id) {
    const auto known = field_numbers.find(id);
    if (known != field_numbers.end()) return fields[known->second];
    field_numbers.emplace(id, fields.size());
    return fields.emplace_back(Field{std::string(id)});
}

void Shape::Objects::add(const Objects& other) {
    count += other.count;
    has_json_schema = has_json_schema || other.has_json_schema;
    for (const Field& theirs : other.fields) {
        Field& ours = field(theirs.id);
        ours.count += theirs.count;
        ours.shape.add(theirs.shape);
    }
    for (const auto& [id, counts] : other.versions) {
        for (const auto& [version, objects_with_it] : counts) versions[id][version] += objects_with_it;
    }
}

void Shape::add(const Value& value) {
    if (value.type == Type::list) return add_list(value);
    if (value.type == Type::array) return add_sequence(value);
    types.insert(value.type);
    if (!stream::is_integer(value.type)) return;
    std::uint64_t size = 0;
    if (std::int64_t negative = 0; !detail::read_scalar(value, size) && detail::read_scalar(value, negative)) {
        has_negative = true;
        size = static_cast<std::uint64_t>(-(negative + 1));
    }
    largest = std::max(largest, size);
}

void Shape::add_list(const Value& list) {
    const ListSurvey survey(list);
    if (survey.anonymous != 0 && !survey.is_irregular) return add_sequence(list);
    types.insert(Type::list);
    if (survey.is_irregular) {
        has_irregular_list = true;
    } else {
        add_object(survey.type_name ? tagged[std::string(*survey.type_name)] : objects, list);
    }
}

void Shape::add_sequence(const Value& sequence) {
    if (sequence.type == Type::list) has_anonymous_list = true;
    types.insert(Type::array);
    if (!elements) elements = std::make_unique<Shape>();
    std::set<std::pair<std::string, std::string>> keys;
    stream::for_each_child(sequence, [&](std::string_view /*id*/, std::size_t position, const Value& element) {
        elements->add(element);
        longest_sequence = std::max(longest_sequence, position + 1);
        if (element.type != Type::list) return true;
        return stream::for_each_child(element, [&](std::string_view id, std::size_t /*place*/, const Value& field) {
            if (key_rank(id, true) && !keys.emplace(id, identity_of(Cell(field))).second) repeating_ids.emplace(id);
            return true;
        });
    });
}

void Shape::add(const Shape& other) {
    types.insert(other.types.begin(), other.types.end());
    has_negative = has_negative || other.has_negative;
    largest = std::max(largest, other.largest);
    objects.add(other.objects);
    for (const auto& [name, theirs] : other.tagged) tagged[name].add(theirs);
    has_irregular_list = has_irregular_list || other.has_irregular_list;
    has_anonymous_list = has_anonymous_list || other.has_anonymous_list;
    if (other.elements && !elements) elements = std::make_unique<Shape>();
    if (other.elements) elements->add(*other.elements);
    repeating_ids.insert(other.repeating_ids.begin(), other.repeating_ids.end());
    longest_sequence = std::max(longest_sequence, other.longest_sequence);
}

std::optional<int> key_rank(std::string_view id, bool is_first) {
    return id == "slug" ? std::optional(1) : identity_rank(id, is_first);
}

} // namespace cairn::schema
