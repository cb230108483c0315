#include "python/value_classes.hpp"

namespace cairn::python {

ValueClasses::ValueClasses() : module(py::module_::import("cairn._values")) {}

py::object ValueClasses::interned(const char* name) { return owned(PyUnicode_InternFromString(name)); }

py::object decoded(std::string_view text) {
    return owned(PyUnicode_DecodeUTF8(text.data(), static_cast<Py_ssize_t>(text.size()), "surrogateescape"));
}

} // namespace cairn::python
