#pragma once

#include <cairn/encode.hpp>

namespace cairn {

/// Reads a document piece by piece, as `View::get` and `View::for_each` do, and lets the pieces share objects: all
/// pointers to one stored object lead to one loaded object. The reader keeps those alive for as long as it lives.
/// Once a value has failed to load, every later call gives that error.
class CAIRN_API DocumentReader {
public:
    /// Borrows the bytes of `root`, which must be a whole document.
    explicit DocumentReader(View root, LoadOptions options = {});
    DocumentReader(const DocumentReader&) = delete;
    DocumentReader& operator=(const DocumentReader&) = delete;
    ~DocumentReader() = default;

    /// `record` may lie at any depth of the document.
    template <class T>
    Result<T> get(const Record& record) {
        return detail::Access::in_place<T>([&](std::optional<T>& value) {
            return read(record, [&](const detail::Location& location) {
                return detail::read_root(decoder_, detail::value_of(record), value, location);
            });
        });
    }
    template <class T>
    Result<T> get(std::string_view id) {
        return root_.at(id).and_then([this](const Record& record) { return get<T>(record); });
    }

    template <class T, class Visit>
    Result<void> for_each(const Record& record, Visit&& visit) {
        return read(record, [&](const detail::Location& location) {
            return detail::visit_elements<T>(decoder_, detail::value_of(record), visit, location);
        });
    }
    template <class T, class Visit>
    Result<void> for_each(std::string_view id, Visit&& visit) {
        return root_.at(id).and_then([&](const Record& record) { return for_each<T>(record, visit); });
    }

private:
    Result<void> read(const Record& record, detail::FunctionRef<Result<void>(const detail::Location&)> read_there);

    View root_;
    LoadOptions options_;
    detail::Decoder decoder_;
};

} // namespace cairn
