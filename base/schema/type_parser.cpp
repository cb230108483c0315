#include "schema/model.hpp"

#include "core/nearest_name.hpp"
#include "core/text.hpp"

#include <charconv>

// Reads a type's spelling, such as `array(char, 8)`. It is a word, and then any arguments: first types, then numbers.
// The brackets are round because XML needn't escape those.
namespace cairn::schema {
namespace {

struct BuiltIn {
    std::string_view word;
    Kind kind;
    std::size_t least_types;
    std::size_t most_types;
    std::size_t least_numbers;
    std::size_t most_numbers;

    [[nodiscard]] bool takes(std::size_t types, std::size_t numbers) const {
        return least_types <= types && types <= most_types && least_numbers <= numbers && numbers <= most_numbers;
    }
};

constexpr std::array<BuiltIn, 20> built_ins{{
    {"adapted", Kind::alias, 1, 1, 0, 0},      {"any", Kind::any, 0, 0, 0, 0},
    {"array", Kind::sequence, 1, 1, 1, 1},     {"bit_field", Kind::scalar, 1, 1, 1, 1},
    {"bitset", Kind::sequence, 0, 0, 1, 1},    {"blob", Kind::blob, 0, 0, 0, 1},
    {"block", Kind::block, 0, 0, 0, 0},        {"duration", Kind::duration, 1, 1, 2, 2},
    {"either", Kind::either, 1, 7, 0, 0},      {"map", Kind::map, 2, 2, 0, 1},
    {"multimap", Kind::map, 2, 2, 0, 1},       {"null", Kind::null, 0, 0, 0, 0},
    {"optional", Kind::optional, 1, 1, 0, 0},  {"random_engine", Kind::sequence, 0, 0, 2, 2},
    {"sequence", Kind::sequence, 1, 1, 0, 1},  {"set", Kind::sequence, 1, 1, 0, 1},
    {"shared", Kind::shared, 1, 1, 0, 0},      {"string", Kind::text, 0, 0, 0, 1},
    {"tuple", Kind::tuple, 0, SIZE_MAX, 0, 0}, {"weak", Kind::shared, 1, 1, 0, 0},
}};

const BuiltIn* find_built_in(std::string_view word) {
    const auto found = std::ranges::find(built_ins, word, &BuiltIn::word);
    return found != built_ins.end() ? &*found : nullptr;
}

std::optional<Type> scalar_named(std::string_view word) {
    const std::optional<Type> type = type_named(word);
    return type && detail::scalar_width(*type) != 0 && type_name(*type) == word ? type : std::nullopt;
}

bool is_digits(std::string_view word) { return !word.empty() && std::ranges::all_of(word, core::is_digit); }

class TypeParser {
public:
    TypeParser(Model& model, std::string_view spelling) : model_(model), whole_(spelling), rest_(spelling) {}

    Result<const StoredType*> parse() {
        Result<const StoredType*> type = parse_one(take_word(), 0);
        return !type || core::trim(rest_).empty() ? type : fault("wanted its end");
    }

private:
    bool skip(char c) {
        rest_ = core::trim(rest_);
        if (!rest_.starts_with(c)) return false;
        rest_.remove_prefix(1);
        return true;
    }

    std::string_view take_word() {
        rest_ = core::trim(rest_);
        const std::string_view word(rest_.begin(), std::ranges::find_if(rest_, ends_a_name));
        rest_.remove_prefix(word.size());
        return word;
    }

    Result<const StoredType*> parse_one(std::string_view word, std::size_t depth) {
        if (depth == deepest_type) return fault("it nests more than 64 deep");
        if (const std::optional<Type> number = scalar_named(word)) return scalar(*number);
        const BuiltIn* built_in = find_built_in(word);
        if (built_in == nullptr) {
            const auto named = model_.by_name.find(word);
            if (named == model_.by_name.end())
                return fault("no type is called " + core::quoted(word) + advice_for(word));
            return named->second;
        }
        StoredType type{built_in->kind, std::string(word)};
        std::vector<std::int64_t> numbers;
        if (const Status taken = take_arguments(type, numbers, depth); !taken) return taken.error();
        if (!built_in->takes(type.parts.size(), numbers.size()) || !apply_arguments(word, type, numbers))
            return fault(std::string(word) + " takes other arguments");
        return add(std::move(type));
    }

    [[nodiscard]] std::string advice_for(std::string_view word) const {
        core::NearestName nearest(word);
        for (const auto& [name, type] : model_.by_name) nearest.offer(name);
        for (const BuiltIn& built_in : built_ins) nearest.offer(built_in.word);
        if (!nearest.name().empty()) return suggestion(nearest.name());
        return "; define it in `types`, or use one such as bool, s_int32, double, string or sequence(string)";
    }

    Status take_arguments(StoredType& type, std::vector<std::int64_t>& numbers, std::size_t depth) {
        if (!skip('(')) return {};
        const char* before = "(";
        do {
            const std::string_view word = take_word();
            type.name += std::exchange(before, ", ");
            if (is_digits(word)) {
                const auto read = std::from_chars(word.data(), word.data() + word.size(), numbers.emplace_back());
                if (read.ec != std::errc()) return fault("a number is too large");
                type.name += std::to_string(numbers.back());
                continue;
            }
            if (!numbers.empty()) return fault("wanted a number");
            const Result<const StoredType*> part = parse_one(word, depth + 1);
            if (!part) return part.error();
            type.parts.push_back(*part);
            type.name += (*part)->name;
        } while (skip(','));
        type.name += ')';
        return skip(')') ? Status() : fault("wanted a comma or )");
    }

    /// False if they make no sense.
    bool apply_arguments(std::string_view word, StoredType& type, const std::vector<std::int64_t>& numbers) {
        if (type.kind == Kind::duration || type.kind == Kind::scalar) {
            if (!type.parts[0]->is_number() || std::ranges::count(numbers, 0) != 0) return false;
            type.number = type.parts[0]->number;
            if (type.kind == Kind::duration) {
                type.tick = {numbers[0], numbers[1]};
                return true;
            }
            type.bits = static_cast<std::uint64_t>(numbers[0]);
            return !stream::is_real(type.number) && type.bits <= 8 * detail::scalar_width(type.number);
        }
        if (!numbers.empty()) type.capacity = static_cast<std::uint64_t>(numbers[0]);
        type.has_unique_keys = word == "set" || word == "map";
        type.is_weak = word == "weak";
        if (word == "random_engine") {
            type.engine_bits = static_cast<std::uint64_t>(numbers[1]);
            type.parts.push_back(scalar(Type::u_int64));
        }
        if (word == "array") type.sequence = StoredType::Sequence::array;
        if (word == "bitset") {
            type.sequence = StoredType::Sequence::bitset;
            type.parts.push_back(scalar(Type::boolean));
        }
        if (type.kind == Kind::map) type.parts.push_back(entry_of(type));
        return true;
    }

    const StoredType* scalar(Type number) {
        return add({.kind = Kind::scalar, .name = std::string(type_name(number)), .number = number});
    }

    const StoredType* entry_of(const StoredType& map) {
        return add({.kind = Kind::structure,
                    .name = "an entry of " + map.name,
                    .members = {{.name = "key", .type = map.parts[0], .is_required = true},
                                {.name = "value", .type = map.parts[1], .is_required = true}},
                    .member_numbers = {{"key", 0}, {"value", 1}}});
    }

    const StoredType* add(StoredType type) {
        StoredType*& known = model_.by_name[type.name];
        if (known == nullptr) known = &model_.types.emplace_back(std::move(type));
        return known;
    }

    [[nodiscard]] Error fault(const std::string& cause) const {
        return {ErrorCode::damaged, core::quoted(whole_) + " is not a type: " + cause};
    }

    Model& model_;
    std::string_view whole_;
    std::string_view rest_;
};

} // namespace

bool is_built_in(std::string_view name) {
    return find_built_in(name) != nullptr || scalar_named(name) || is_digits(name);
}

Result<const StoredType*> parse_type(Model& model, std::string_view spelling) {
    return TypeParser(model, spelling).parse();
}

} // namespace cairn::schema
