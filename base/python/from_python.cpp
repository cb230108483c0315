#include "python/from_python.hpp"

#include <cairn/detail/reserved_ids.hpp>
#include <cairn/detail/stand_ins.hpp>

#include "python/errors.hpp"
#include "python/number_buffer.hpp"

#include <utility>

namespace cairn::python {
namespace {

constexpr std::string_view advice_on_types =
    "; to change its type, give it a wrapper such as cairn.s_int64 or cairn.float64";

using Item = std::pair<py::object, py::object>;

/// A subclass, such as `OrderedDict`, may have an order of its own, which iterating a `py::dict` would miss.
py::object items_of(const py::dict& dict) { return dict.attr("items")(); }

class DocumentWriter {
public:
    DocumentWriter(const std::string& file, bool has_schema) : file_(file), has_schema_(has_schema) {}

    Document write(py::handle root) {
        put_children(root, Type::list);
        Result<Block> block = out_.finish();
        if (!block) raise(block.error().with_file(file_));
        return {value_or_raise(Node::from(std::move(*block), {}, &notes_))};
    }

private:
    /// `kept` is the type that the value's key had in its file.
    void put(std::string_view id, py::handle value, std::optional<Type> kept) {
        PyObject* const object = value.ptr();
        const bool may_be_seconds = PyFloat_Check(object) || PyObject_CheckBuffer(object) != 0;
        if (has_schema_ && may_be_seconds && kept == Type::s_int64) {
            put(id, value, std::nullopt);
        } else if (value.is_none()) {
            out_.put(id, nullptr);
        } else if (PyBool_Check(object)) {
            out_.put(id, object == Py_True);
        } else if (PyLong_Check(object) || PyFloat_Check(object)) {
            put_number(id, value, own_type(value, kept));
        } else if (PyUnicode_Check(object)) {
            put_text(id, value, own_type(value, kept));
        } else if (PyDict_Check(object) || PyList_Check(object) || PyTuple_Check(object)) {
            put_container(id, value, kept);
        } else if (PyBytes_Check(object) || PyByteArray_Check(object)) {
            put_bytes(id, value);
        } else if (PyObject_CheckBuffer(object) != 0) {
            put_numbers(id, value, kept);
        } else {
            fail(id, Error(ErrorCode::wrong_type,
                           "can't save a value of the class " + std::string(Py_TYPE(object)->tp_name)));
        }
    }

    /// A wrapper's, or else `kept`.
    [[nodiscard]] std::optional<Type> own_type(py::handle value, std::optional<Type> kept) const {
        PyObject* const object = value.ptr();
        if (PyLong_CheckExact(object) || PyFloat_CheckExact(object) || PyUnicode_CheckExact(object)) return kept;
        const py::object number = py::getattr(value, classes_.type_name, py::none());
        return number.is_none() ? kept : static_cast<Type>(number.cast<std::uint8_t>());
    }

    void put_number(std::string_view id, py::handle value, std::optional<Type> type) {
        side_.clear();
        if (PyFloat_Check(value.ptr()) || type == Type::float32 || type == Type::float64) {
            side_.put(as_double(id, value));
        } else {
            put_integer(id, value);
        }
        const Record record = *side_.view().value().begin();
        const auto put_converted = [&]<class Number>(Number) {
            const Result<Number> number = record.as<Number>();
            if (!number) fail(id, Error(number.error().code(), number.error().cause() + std::string(advice_on_types)));
            out_.put(id, *number);
        };
        if (!visit_number_type(type.value_or(Type::null), put_converted)) out_.put(id, record);
    }

    double as_double(std::string_view id, py::handle value) {
        const double number = PyFloat_AsDouble(value.ptr());
        if (PyErr_Occurred() == nullptr) return number;
        PyErr_Clear();
        fail(id, Error(ErrorCode::out_of_range, "the integer does not fit double"));
    }

    /// In the first of s_int32, s_int64 and u_int64 that holds it, as from JSON.
    void put_integer(std::string_view id, py::handle value) {
        int overflow = 0;
        const std::int64_t number = PyLong_AsLongLongAndOverflow(value.ptr(), &overflow);
        if (overflow != 0) {
            side_.put(std::uint64_t{PyLong_AsUnsignedLongLong(value.ptr())});
        } else {
            detail::put_untyped_integer(id, number, [&](auto typed) { side_.put(typed); });
        }
        if (PyErr_Occurred() == nullptr) return;
        PyErr_Clear();
        fail(id, Error(ErrorCode::out_of_range, "the integer needs more than 64 bits"));
    }

    std::string encoded(std::string_view id, py::handle text) {
        PyObject* const bytes = PyUnicode_AsEncodedString(text.ptr(), "utf-8", "surrogateescape");
        if (bytes != nullptr) return owned(bytes).cast<std::string>();
        PyErr_Clear();
        fail(id, Error(ErrorCode::invalid, "the text holds half of a surrogate pair"));
    }

    void put_text(std::string_view id, py::handle value, std::optional<Type> type) {
        const std::string text = encoded(id, value);
        if (type != Type::character) {
            out_.put(id, text);
        } else if (text.size() == 1) {
            out_.put(id, text[0]);
        } else {
            fail(id, Error(ErrorCode::wrong_type, "wanted a char of one byte, found " + std::to_string(text.size())));
        }
    }

    void put_bytes(std::string_view id, py::handle value) {
        const py::buffer_info info = py::reinterpret_borrow<py::buffer>(value).request();
        const Bytes bytes(static_cast<const std::byte*>(info.ptr), static_cast<std::size_t>(info.size));
        if (py::isinstance(value, classes_.later)) {
            out_.put_later(id, static_cast<Type>(value.attr("type").cast<std::uint8_t>()), bytes);
        } else {
            out_.put(id, bytes);
        }
    }

    /// NumPy's buffers show a date as bytes, and hide a mask.
    static bool holds_plain_numbers(py::handle value) {
        const py::object kind = py::getattr(py::getattr(value, "dtype", py::none()), "kind", py::none());
        return !py::hasattr(value, "mask") && !kind.equal(py::str("m")) && !kind.equal(py::str("M"));
    }

    void put_numbers(std::string_view id, py::handle value, std::optional<Type> kept) {
        const bool is_ours = py::isinstance(value, classes_.numbers);
        if (!is_ours && !holds_plain_numbers(value))
            fail(id, Error(ErrorCode::wrong_type,
                           "can't save a date, a time or a masked array; convert it to plain numbers"));
        const Status written =
            put_buffer(out_, id, py::reinterpret_borrow<py::buffer>(value), is_ours ? std::nullopt : kept);
        if (!written) fail(id, written.error());
        const py::object comments = is_ours ? comments_of(value) : py::none();
        if (comments.is_none()) return;
        add_comments(comments, py::none());
        for (std::size_t position = 0; position < py::len(value); ++position) {
            path_.steps.push_back({{}, position});
            add_comments(comments, py::int_(position));
            path_.steps.pop_back();
        }
    }

    void put_container(std::string_view id, py::handle value, std::optional<Type> kept) {
        if (path_.steps.size() > Limits().depth)
            fail(id, Error(ErrorCode::limit, "lies more than 128 levels deep, or holds itself"));
        const bool is_list = PyDict_Check(value.ptr()) ? has_only_text_keys(value)
                                                       : kept == Type::list || py::isinstance(value, classes_.tuple);
        if (is_list) {
            out_.open_block(id);
        } else {
            out_.open_array(id);
        }
        put_children(value, is_list ? Type::list : Type::array, is_list ? std::nullopt : kept);
        out_.close();
    }

    static bool has_only_text_keys(py::handle dict) {
        for (const auto& [key, value] : py::reinterpret_borrow<py::dict>(dict)) {
            if (!PyUnicode_Check(key.ptr())) return false;
        }
        return true;
    }

    /// A dict that is stored as a list must have only text keys.
    void put_children(py::handle container, Type stored_as, std::optional<Type> element_type = {}) {
        const py::object comments = comments_of(container);
        add_comments(comments, py::none());
        path_.steps.emplace_back();
        if (!PyDict_Check(container.ptr())) {
            for (const py::handle element : container) {
                // A list or an array carries its own comments, and those of this position were another element's.
                const bool is_container = PyDict_Check(element.ptr()) || PyList_Check(element.ptr());
                if (!is_container) add_comments(comments, py::int_(path_.steps.back().index));
                put({}, element, element_type);
                ++path_.steps.back().index;
            }
        } else if (stored_as == Type::list) {
            put_records(py::reinterpret_borrow<py::dict>(container), comments);
        } else {
            put_entries(py::reinterpret_borrow<py::dict>(container));
        }
        path_.steps.pop_back();
    }

    void put_records(const py::dict& records, const py::object& comments) {
        const py::object types =
            PyDict_CheckExact(records.ptr()) ? py::none() : py::getattr(records, classes_.types_name, py::none());
        for (const py::handle item : items_of(records)) {
            const auto [key, value] = item.cast<Item>();
            const bool is_special = !PyUnicode_CheckExact(key.ptr()) && py::isinstance(key, classes_.key);
            const std::string id = encoded({}, is_special ? py::object(key.attr("id")) : key);
            if (id.empty() && !is_special)
                fail(id, Error(ErrorCode::invalid, "has an empty key; for a record without an id, use Block.add"));
            std::optional<Type> kept;
            if (!types.is_none() && types.contains(key)) kept = static_cast<Type>(types[key].cast<std::uint8_t>());
            add_comments(comments, key);
            put(id, value, kept);
            ++path_.steps.back().index;
        }
    }

    /// As a map whose keys aren't strings is stored.
    void put_entries(const py::dict& map) {
        for (const py::handle item : items_of(map)) {
            const auto [key, value] = item.cast<Item>();
            put({}, py::dict(py::arg("key") = key, py::arg("value") = value), std::nullopt);
            ++path_.steps.back().index;
        }
    }

    [[nodiscard]] py::object comments_of(py::handle container) const {
        const bool is_plain = PyDict_CheckExact(container.ptr()) || PyList_CheckExact(container.ptr());
        return is_plain ? py::none() : py::getattr(container, classes_.comments_name, py::none());
    }

    /// Gives the record at the present path the comments that a container has under `key`.
    void add_comments(const py::object& comments, const py::object& key) {
        if (comments.is_none() || !comments.contains(key)) return;
        for (const py::handle comment : comments[key]) {
            const auto [text, place, kind] = comment.cast<std::tuple<py::str, std::uint8_t, std::uint8_t>>();
            notes_.comments.push_back(
                {path_, {encoded({}, text), static_cast<Comment::Place>(place), static_cast<Comment::Kind>(kind)}});
        }
    }

    /// For the record that was to be added next.
    [[noreturn]] void fail(std::string_view id, const Error& error) {
        out_.fail(error.under({{{std::string(id), id.empty() ? path_.steps.back().index : 0}}}));
        raise(out_.finish().error().with_file(file_));
    }

    const std::string& file_;
    bool has_schema_;
    ValueClasses classes_;
    Writer out_;
    /// Holds one number on its way to its type.
    Writer side_;
    XmlNotes notes_;
    /// By position.
    RecordPath path_;
};

} // namespace

Document from_python(py::handle root, const std::string& file, bool has_schema) {
    return DocumentWriter(file, has_schema).write(root);
}

} // namespace cairn::python
