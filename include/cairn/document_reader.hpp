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
            return read(record, [&](const detail::Value& from, const detail::Location& location) {
                return detail::read_root(decoder_, from, value, location);
            });
        });
    }
    template <class T>
    Result<T> get(std::string_view id) {
        return root_.at(id).and_then([this](const Record& record) { return get<T>(record); });
    }

    template <class T, class Visit>
    Result<void> for_each(const Record& record, Visit&& visit) {
        return read(record, [&](const detail::Value& from, const detail::Location& location) {
            return detail::visit_elements<T>(decoder_, from, visit, location);
        });
    }
    template <class T, class Visit>
    Result<void> for_each(std::string_view id, Visit&& visit) {
        return root_.at(id).and_then([&](const Record& record) { return for_each<T>(record, visit); });
    }

private:
    using ReadValue = detail::FunctionRef<Result<void>(const detail::Value&, const detail::Location&)>;

    Result<void> read(const Record& record, ReadValue read_value);

    View root_;
    LoadOptions options_;
    /// For JSON that has a `$as`, the document with those resolved. The decoder takes the shared objects from it.
    std::optional<Result<Block>> resolved_;
    detail::Decoder decoder_;
};

} // namespace cairn
