#include "support/random_document.hpp"

#include <algorithm>
#include <map>

namespace test {
namespace {

constexpr int string_type = 8;
constexpr int blob_type = 11;
constexpr int list_type = 12;
constexpr int null_type = 17;
constexpr int array_type = 18;
constexpr int dictionary = 253;
constexpr int union_kind = 254;
constexpr int mixed = 255;
constexpr std::array<std::size_t, 17> widths{1, 1, 1, 1, 2, 2, 4, 4, 0, 0, 0, 0, 0, 8, 8, 4, 8};

std::size_t width_of(int type) { return type < 17 ? widths[static_cast<std::size_t>(type)] : 0; }

Model random_record(Dice& dice, int depth);

/// The same shape with other values, now and then with a difference that makes a column mixed.
Model relative_of(const Model& model, Dice& dice, int depth) {
    Model copy = dice.one_in(25) ? random_record(dice, depth) : model;
    copy.id = model.id;
    if (width_of(copy.type) != 0)
        copy.value = copy.type == 0 ? std::string(1, dice.one_in(2) ? '\1' : '\0') : dice.bytes(width_of(copy.type));
    if (copy.type == string_type) copy.value = dice.one_in(8) ? dice.bytes(3) : dice.text();
    if (copy.type == string_type && copy.id.size() % 2 == 1) copy.value = std::string(dice.below(3), 'x');
    if (copy.type == blob_type || copy.type > array_type) copy.value = dice.bytes(dice.below(5));
    if (copy.type == array_type) copy.children.resize(dice.below(copy.children.size() + 1));
    for (Model& child : copy.children) child = relative_of(child, dice, depth + 1);
    return copy;
}

int random_record_type(Dice& dice, int depth) {
    constexpr std::array leaves{0, 1, 2, 3, 4, 5, 6, 7, 8, 8, 11, 13, 14, 15, 16, 17, 19, 254};
    const bool is_container = depth < 4 && dice.one_in(2);
    if (!is_container) return leaves[dice.below(leaves.size())];
    return dice.one_in(2) ? list_type : array_type;
}

Model random_record(Dice& dice, int depth) {
    Model model;
    model.type = random_record_type(dice, depth);
    model.value = model.type == 0 ? "\1" : dice.bytes(width_of(model.type));
    if (model.type == list_type) {
        model.children.resize(dice.below(5));
        for (Model& child : model.children) {
            child = relative_of(random_record(dice, depth + 1), dice, depth + 1);
            child.id = dice.text();
        }
        if (dice.one_in(4)) model.children.insert(model.children.begin(), {"$type", string_type});
    } else if (model.type == array_type) {
        const Model pattern = random_record(dice, depth + 1);
        model.children.resize(dice.below(pattern.children.empty() || dice.one_in(4) ? 40 : 5));
        for (Model& child : model.children) child = relative_of(pattern, dice, depth + 1);
    }
    return model;
}

using Elements = std::vector<const Model*>;

int plain_kind_of(const Elements& elements) {
    const Model& first = *elements.front();
    const auto is_alike = [&](const Model* other) {
        return other->type == first.type &&
               (first.type != list_type ||
                std::ranges::equal(first.children, other->children, {}, &Model::id, &Model::id));
    };
    const bool can_pack =
        first.type == list_type ? !first.children.empty() : first.type != null_type && first.type <= array_type;
    return can_pack && std::ranges::all_of(elements, is_alike) ? first.type : mixed;
}

std::string shape_of(const Model& model) {
    std::string shape = std::to_string(model.type);
    if (model.type != list_type || model.children.empty()) return shape;
    for (const Model& child : model.children) shape += '/' + u32(child.id.size()) + child.id;
    const Model& first = model.children.front();
    return first.id == "$type" && first.type == string_type ? shape + '=' + first.value : shape;
}

/// Elements sorted by a key, in order of first occurrence.
struct Groups {
    template <class Key>
    Groups(const Elements& elements, Key key) {
        std::map<std::string, std::size_t> known;
        for (const Model* element : elements) {
            const std::size_t code = known.try_emplace(key(*element), known.size()).first->second;
            members.resize(known.size());
            members[code].push_back(element);
            codes += static_cast<char>(code);
        }
    }

    [[nodiscard]] bool are_few() const {
        return codes.size() >= 16 && members.size() <= 256 && members.size() * 2 <= codes.size();
    }

    std::string codes;
    std::vector<Elements> members;
};

struct Packed {
    int kind;
    std::string bytes;
};

struct Encoder {
    int format;
    std::set<int>& kinds;

    [[nodiscard]] Packed column_of(const Elements& elements) const {
        Packed packed = choose(elements);
        kinds.insert(packed.kind);
        return packed;
    }

    [[nodiscard]] Packed choose(const Elements& elements) const {
        if (format == 1) return plain_column_of(elements);
        const Groups shapes(elements, shape_of);
        if (shapes.are_few() && (shapes.members.size() > 1 || elements.front()->type == null_type)) {
            std::string bytes = shapes.codes;
            for (const Elements& branch : shapes.members) {
                const Packed inner = branch.front()->type == null_type ? Packed{null_type, ""} : column_of(branch);
                bytes += static_cast<char>(inner.kind) + u32(branch.size()) + u32(inner.bytes.size()) + inner.bytes;
            }
            return {union_kind, bytes};
        }
        const Groups values(elements, [](const Model& model) { return model.value; });
        if (plain_kind_of(elements) != string_type || !values.are_few()) return plain_column_of(elements);
        Elements distinct;
        for (const Elements& same : values.members) distinct.push_back(same.front());
        return {dictionary, values.codes + u32(distinct.size()) + plain_column_of(distinct).bytes};
    }

    [[nodiscard]] Packed plain_column_of(const Elements& elements) const {
        const int kind = plain_kind_of(elements);
        std::string head;
        std::string tail;
        for (std::size_t k = 0; kind == list_type && k < elements.front()->children.size(); ++k) {
            Elements field;
            for (const Model* element : elements) field.push_back(&element->children[k]);
            const Packed packed = column_of(field);
            head += record(field.front()->id, packed.kind, packed.bytes);
        }
        Elements inner;
        for (const Model* element : elements) {
            if (kind == mixed) {
                head += record("", element->type, value_of(*element));
            } else if (kind == array_type) {
                head += u32(element->children.size());
                for (const Model& child : element->children) inner.push_back(&child);
            } else if (kind != list_type) {
                if (width_of(kind) == 0) head += u32(element->value.size());
                tail += element->value;
            }
        }
        return {kind, head + tail + kind_and_column_of(inner)};
    }

    [[nodiscard]] std::string kind_and_column_of(const Elements& elements) const {
        if (elements.empty()) return {};
        const Packed packed = column_of(elements);
        return static_cast<char>(packed.kind) + packed.bytes;
    }

    [[nodiscard]] std::string value_of(const Model& model) const {
        if (model.type == list_type) {
            std::string bytes = "L";
            for (const Model& child : model.children) bytes += record(child.id, child.type, value_of(child));
            return bytes;
        }
        if (model.type != array_type) return model.type == string_type ? model.value + '\0' : model.value;
        Elements elements;
        for (const Model& child : model.children) elements.push_back(&child);
        return u32(elements.size()) + kind_and_column_of(elements);
    }
};

void write_children(const Model& parent, Writer& out) {
    for (const Model& model : parent.children) {
        if (model.type == list_type) {
            out.block(model.id, [&] { write_children(model, out); });
        } else if (model.type == array_type) {
            out.array(model.id, [&] { write_children(model, out); });
        } else {
            std::set<int> none;
            const std::string stream = 'L' + record("", model.type, Encoder{1, none}.value_of(model));
            out.put(model.id, *View::from_bytes(bytes_of(stream)).value().begin());
        }
    }
}

template <class Records>
std::vector<Model> models_of(const Records& records) {
    std::vector<Model> models;
    for (const Record record : records) {
        Model& model = models.emplace_back(Model{std::string(record.id()), static_cast<int>(record.type())});
        if (record.type() == Type::list) {
            model.children = models_of(record.as<View>().value());
        } else if (record.type() == Type::array) {
            model.children = models_of(record.as<Array>().value());
        } else {
            model.value = text_of(record.bytes());
        }
    }
    return models;
}

} // namespace

std::string Dice::bytes(std::size_t count) {
    std::string result(count, '\0');
    for (char& c : result) {
        if (one_in(4)) {
            c = '\xFF';
        } else if (!one_in(4)) {
            c = static_cast<char>(below(256));
        }
    }
    return result;
}

std::string Dice::text() {
    constexpr std::array pieces{"a",  "b",   "id",   " ",    "\t", "\n", "\r", "<", "&",
                                "\"", "]]>", "\x1C", "\xFF", "é",  "日", ".",  "#"};
    std::string result;
    for (std::size_t count = below(4); count > 0; --count) result += pieces[below(one_in(2) ? 3 : pieces.size())];
    return result;
}

Model Model::random(Dice& dice) {
    Model root;
    root.children.resize(dice.below(6));
    for (Model& child : root.children) {
        child = random_record(dice, 0);
        child.id = dice.text();
    }
    return root;
}

Model Model::of(View records) { return {.children = models_of(records)}; }

std::string Model::stream(std::set<int>& kinds, int format) const { return Encoder{format, kinds}.value_of(*this); }

Block Model::written() const {
    return build([&](Writer& out) { write_children(*this, out); });
}

Block in_format_1(const Block& block) {
    std::set<int> kinds;
    return Block::from_bytes(bytes_of(Model::of(block.view()).stream(kinds, 1))).value();
}

} // namespace test
