#include "python/to_python.hpp"

#include <cairn/encode.hpp>

#include "python/errors.hpp"

#include <algorithm>
#include <unordered_map>

namespace cairn::python {
namespace {

/// Python's collector would search all the new objects again and again, though none of them can be garbage.
class PausedCollector {
public:
    PausedCollector() : was_enabled_(PyGC_Disable() != 0) {}
    PausedCollector(const PausedCollector&) = delete;
    PausedCollector& operator=(const PausedCollector&) = delete;
    ~PausedCollector() {
        if (was_enabled_) PyGC_Enable();
    }

private:
    bool was_enabled_;
};

bool has_no_ids(View list) {
    return !list.empty() && std::ranges::all_of(list, [](const Record& record) { return record.id().empty(); });
}

bool is_tuple(const Record& record) { return record.type() == Type::list && has_no_ids(*record.as<View>()); }

/// The type of a number, a char or a tuple, or of an array's numbers. Otherwise nothing, as its Python value tells its
/// type.
std::optional<Type> type_to_remember(const Record& record) {
    if (is_tuple(record)) return Type::list;
    const std::optional<Type> type =
        record.type() == Type::array ? record.as<Array>().value().element_type() : record.type();
    const bool is_wanted = type && (type == Type::character || is_number_type(*type));
    return is_wanted ? type : std::nullopt;
}

template <class Number>
constexpr char array_typecode() {
    if (std::is_floating_point_v<Number>) return sizeof(Number) == 4 ? 'f' : 'd';
    const std::string_view codes = std::is_signed_v<Number> ? "bh.i...q" : "BH.I...Q";
    return codes[sizeof(Number) - 1];
}

class Converter {
public:
    explicit Converter(bool remembers_types) : remembers_types_(remembers_types) {}

    py::object convert_list(View list) {
        if (has_no_ids(list)) return convert_elements(list, classes_.tuple);

        const Layout& layout = layout_of(list);
        py::object block = owned(PyObject_CallNoArgs(classes_.block.ptr()));
        auto key = layout.keys.begin();
        for (const Record record : list) {
            if (PyDict_SetItem(block.ptr(), key->ptr(), convert(record).ptr()) != 0) throw py::error_already_set();
            ++key;
        }
        if (remembers_types_) py::setattr(block, classes_.types_name, layout.types);
        return block;
    }

private:
    /// What all lists with the same ids and types share.
    struct Layout {
        std::vector<py::object> keys;
        py::dict types;
    };

    py::object convert(const Record& record) {
        constexpr std::uint64_t usual_object_bytes = 64;
        const bool is_container = record.type() == Type::list || record.type() == Type::array;
        memory_ += usual_object_bytes + (is_container ? 0 : record.bytes().size());
        if (memory_ > Limits().memory_bytes)
            raise(record.blame(Error(ErrorCode::limit, "would take too much memory as Python objects")));

        py::object number;
        const auto load_number = [&]<class Number>(Number) {
            number = py::cast(load_little<Number>(record.bytes().data()));
        };
        if (visit_number_type(record.type(), load_number)) return number;
        switch (record.type()) {
        case Type::list: return convert_list(*record.as<View>());
        case Type::array: return convert_array(record);
        case Type::null: return py::none();
        case Type::boolean: return py::bool_(*record.as<bool>());
        case Type::character:
        case Type::string: return decoded(text_of(record.bytes()));
        case Type::blob: return py::bytes(text_of(record.bytes()));
        default: return classes_.later(py::bytes(text_of(record.bytes())), static_cast<int>(record.type()));
        }
    }

    py::object convert_array(const Record& record) {
        const Array array = *record.as<Array>();
        py::object numbers;
        const auto copy_numbers = [&]<class Number>(Number) {
            const auto values = value_or_raise(record.as<std::vector<Number>>());
            numbers = classes_.numbers(array_typecode<Number>(), py::bytes(text_of(std::as_bytes(std::span(values)))));
        };
        if (array.empty()) return owned(PyObject_CallNoArgs(classes_.array.ptr()));
        if (visit_number_type(array.element_type().value_or(Type::null), copy_numbers)) return numbers;
        return convert_elements(array, classes_.array);
    }

    /// Elements may move, so each carries its own type.
    template <class Elements>
    py::object convert_elements(const Elements& elements, const py::object& list_class) {
        py::object list = owned(PyObject_CallNoArgs(list_class.ptr()));
        for (const Record element : elements) {
            py::object value = convert(element);
            if (remembers_types_ && element.type() != Type::array && element.type() != Type::list) {
                if (const std::optional<Type> type = type_to_remember(element))
                    value = classes_.wrappers[py::int_(static_cast<int>(*type))](value);
            }
            if (PyList_Append(list.ptr(), value.ptr()) != 0) throw py::error_already_set();
        }
        return list;
    }

    const Layout& layout_of(View list) {
        signature_.clear();
        for (const Record record : list) {
            signature_ += record.id();
            signature_ += '\0';
            signature_ += static_cast<char>(type_to_remember(record).value_or(Type::null));
        }
        const auto [found, is_new] = layouts_.try_emplace(signature_);
        if (is_new) fill_layout(found->second, list);
        return found->second;
    }

    void fill_layout(Layout& layout, View list) const {
        std::unordered_map<std::string_view, std::size_t> occurrences;
        for (const Record record : list) occurrences.emplace(record.id(), 0);
        for (const Record record : list) {
            const std::string_view id = record.id();
            const std::size_t earlier = occurrences[id]++;
            py::object key = decoded(id);
            if (id.empty() || earlier != 0) {
                std::string text = id.empty() ? '[' + std::to_string(layout.keys.size()) + ']'
                                              : std::string(id) + '#' + std::to_string(earlier);
                while (occurrences.contains(text)) text += '#';
                key = classes_.key(key, decoded(text));
            }
            if (const std::optional<Type> type = type_to_remember(record)) layout.types[key] = static_cast<int>(*type);
            layout.keys.push_back(std::move(key));
        }
    }

    ValueClasses classes_;
    bool remembers_types_;
    std::unordered_map<std::string, Layout> layouts_;
    std::string signature_;
    std::uint64_t memory_ = 0;
};

} // namespace

py::object to_python(View root, bool remembers_types) {
    const PausedCollector paused;
    return Converter(remembers_types).convert_list(root);
}

} // namespace cairn::python
