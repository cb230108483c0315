#include "python/errors.hpp"

namespace cairn::python {
namespace {

py::module_ errors_module() { return py::module_::import("cairn._errors"); }

std::string_view name_of(ErrorCode code) {
    switch (code) {
    case ErrorCode::not_found: return "not_found";
    case ErrorCode::already_exists: return "already_exists";
    case ErrorCode::io: return "io";
    case ErrorCode::busy: return "busy";
    case ErrorCode::not_durable: return "not_durable";
    case ErrorCode::damaged: return "damaged";
    case ErrorCode::checksum: return "checksum";
    case ErrorCode::too_new: return "too_new";
    case ErrorCode::limit: return "limit";
    case ErrorCode::wrong_type: return "wrong_type";
    case ErrorCode::out_of_range: return "out_of_range";
    case ErrorCode::unknown_name: return "unknown_name";
    case ErrorCode::invalid: return "invalid";
    case ErrorCode::out_of_memory: return "out_of_memory";
    case ErrorCode::read_only: return "read_only";
    case ErrorCode::incomplete: return "incomplete";
    case ErrorCode::ambiguous: return "ambiguous";
    case ErrorCode::other_format: return "other_format";
    case ErrorCode::unmatched: return "unmatched";
    }
    return "unknown";
}

} // namespace

py::object exception_for(const Error& error) {
    return errors_module().attr("Error")(decoded(error.message()), name_of(error.code()), decoded(error.cause()),
                                         decoded(error.file()), error.line(), decoded(error.path().text()));
}

void raise(const Error& error) {
    const py::object exception = exception_for(error);
    PyErr_SetObject(py::type::of(exception).ptr(), exception.ptr());
    throw py::error_already_set();
}

void warn(const std::vector<Notice>& notices) {
    for (const Notice& notice : notices) {
        errors_module().attr("warn")(decoded(notice.message()), decoded(notice.file), notice.line,
                                     decoded(notice.path.text()));
    }
}

} // namespace cairn::python
