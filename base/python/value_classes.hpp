#pragma once

// Python.h must come before any standard header, so every file of this folder includes this one first.
#include <pybind11/pybind11.h>

#include <cairn/type.hpp>

#include <cstdint>

namespace cairn::python {

namespace py = pybind11;

/// The classes of cairn/_values.py, and the names of their private attributes.
struct ValueClasses {
    ValueClasses();

    py::module_ module;
    py::object block = module.attr("Block");
    py::object array = module.attr("Array");
    py::object tuple = module.attr("Tuple");
    py::object numbers = module.attr("Numbers");
    py::object key = module.attr("Key");
    py::object later = module.attr("Later");
    /// By the number of its type.
    py::dict wrappers = module.attr("WRAPPERS");

    py::object types_name = interned("_types");
    py::object comments_name = interned("_comments");
    py::object type_name = interned("_type");

private:
    static py::object interned(const char* name);
};

/// Owns what a function of Python's C API returned, or throws the error that it set.
inline py::object owned(PyObject* result) {
    if (result == nullptr) throw py::error_already_set();
    return py::reinterpret_steal<py::object>(result);
}

/// Bytes that aren't UTF-8 become lone surrogates, as in Python's file names.
py::object decoded(std::string_view text);

/// Calls `visit` with a zero of the C++ type for `type`, and returns false if that is no number's.
template <class Visit>
bool visit_number_type(Type type, Visit visit) {
    switch (type) {
    case Type::u_int8: visit(std::uint8_t{}); break;
    case Type::s_int8: visit(std::int8_t{}); break;
    case Type::u_int16: visit(std::uint16_t{}); break;
    case Type::s_int16: visit(std::int16_t{}); break;
    case Type::u_int32: visit(std::uint32_t{}); break;
    case Type::s_int32: visit(std::int32_t{}); break;
    case Type::u_int64: visit(std::uint64_t{}); break;
    case Type::s_int64: visit(std::int64_t{}); break;
    case Type::float32: visit(float{}); break;
    case Type::float64: visit(double{}); break;
    default: return false;
    }
    return true;
}

inline bool is_number_type(Type type) {
    return visit_number_type(type, [](auto /*zero*/) {});
}

} // namespace cairn::python
