#pragma once

#include "schema/model.hpp"

#include <memory>

namespace cairn::schema {

/// All that was seen at one place in some documents, such as in one field of all the elements of an array.
struct Shape {
    /// Lists whose records have ids, each once.
    struct Objects {
        struct Field;

        // These need the whole of `Field`.
        Objects();
        Objects(Objects&& other) noexcept;
        ~Objects();

        std::size_t count = 0;
        /// In the order in which they were first seen.
        std::vector<Field> fields;
        std::map<std::string, std::size_t, std::less<>> field_numbers{};
        /// For `$version` and each `$version:Base`: how many objects have each number.
        std::map<std::string, std::map<std::uint32_t, std::size_t>, std::less<>> versions{};
        /// Whether any has a `$schema`, which a map may not.
        bool has_json_schema = false;

        Field& field(std::string_view id);
        void add(const Objects& other);
    };

    std::set<Type> types{};
    /// Of all the integers.
    bool has_negative = false;
    std::uint64_t largest = 0;

    Objects objects{};
    /// Lists that have a `$type`, by that name.
    std::map<std::string, Objects> tagged{};
    /// Whether some list fits neither of those, nor is a sequence.
    bool has_irregular_list = false;

    /// Whether some sequence is a list of anonymous records, and no array.
    bool has_anonymous_list = false;
    /// Null unless there was a sequence.
    std::unique_ptr<Shape> elements{};
    /// The fields that are named like an identity, but repeat within some sequence.
    std::set<std::string> repeating_ids{};
    std::size_t longest_sequence = 0;

    void add(const Value& value);
    void add(const Shape& other);

private:
    void add_list(const Value& list);
    void add_sequence(const Value& sequence);
};

struct Shape::Objects::Field {
    std::string id;
    /// How many objects have it.
    std::size_t count = 0;
    Shape shape{};
};

/// As `identity_rank`, with the further names that are worth suggesting to a person.
std::optional<int> key_rank(std::string_view id, bool is_first);

} // namespace cairn::schema
