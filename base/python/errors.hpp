#pragma once

#include "python/value_classes.hpp"

#include <cairn/byte_stream.hpp>
#include <cairn/notice.hpp>

// Errors and notices, from the library to Python.
namespace cairn::python {

/// An instance of `cairn.Error`.
py::object exception_for(const Error& error);
[[noreturn]] void raise(const Error& error);

template <class T>
T value_or_raise(Result<T>&& result) {
    if (!result) raise(result.error());
    return std::move(result).value();
}

/// Issues each as a `cairn.Notice` warning.
void warn(const std::vector<Notice>& notices);

/// Runs `call(notices)` while other Python threads run, so it must touch no Python object.
template <class Call>
auto call_library(Call call) {
    std::vector<Notice> notices;
    auto result = [&] {
        const py::gil_scoped_release released;
        return call([&](const Notice& notice) { notices.push_back(notice); });
    }();
    warn(notices);
    return value_or_raise(std::move(result));
}

} // namespace cairn::python
