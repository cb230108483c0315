#pragma once

#include <cairn/view.hpp>

namespace cairn {

/// Look-ups that resume after the last hit, so that fields read in stored order cost linear time in all.
class CAIRN_API Reader {
public:
    explicit Reader(View view) : view_(view), position_(view.begin()) {}

    /// The next record with this id, never an earlier one. For ids that repeat.
    std::optional<Record> next(std::string_view id);
    /// The next record with this id, or else the first, so any order works. Asking for one id again and again
    /// gives each of its records once.
    std::optional<Record> find(std::string_view id);
    /// The same, where a miss is an error.
    Result<Record> at(std::string_view id);

    template <class T>
    Result<T> get(std::string_view id) {
        return at(id).and_then([](const Record& record) { return record.as<T>(); });
    }
    template <class T>
    Result<T> get(std::string_view id, const LoadOptions& options) {
        return at(id).and_then([&](const Record& record) { return record.as<T>(options); });
    }
    /// `fallback` only where the record is absent. One that doesn't fit is still an error.
    /// Once all records of this id were given, it gives the first again.
    template <class T>
    Result<T> get_or(std::string_view id, T fallback) {
        std::optional<Record> record = find(id);
        if (!record && last_id_ == id) record = view_.find(id);
        return record ? record->as<T>() : Result<T>(std::move(fallback));
    }
    Result<std::string_view> get_or(std::string_view id, const char* fallback) {
        return get_or(id, detail::c_string_text(fallback));
    }

private:
    std::optional<Record> search(std::string_view id, View::Iterator from, View::Iterator to);

    View view_;
    View::Iterator position_;
    std::optional<std::string_view> last_id_;
};

} // namespace cairn
