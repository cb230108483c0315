#pragma once

#include <cairn/root.hpp>

namespace cairn::content {

inline Error too_many_entries(const RootLimits& limits) {
    return {ErrorCode::limit,
            "has more than " + std::to_string(limits.entries) + " files and folders, which is RootLimits::entries"};
}

inline Error too_many_name_bytes(const RootLimits& limits) {
    return {ErrorCode::limit, "has names of more than " + std::to_string(limits.name_bytes) +
                                  " bytes in all, which is RootLimits::name_bytes"};
}

/// Counts the files and the folders of one root against the limits, which it borrows.
class TreeSize {
public:
    explicit TreeSize(const RootLimits& limits) : limits_(limits) {}

    /// `links` is how many symbolic links lead to it. The system follows each of them at every look.
    Status add(std::string_view whole_name, std::size_t links = 0) {
        entries_ += 1 + links;
        name_bytes_ += whole_name.size();
        if (entries_ > limits_.entries) {
            const Error error = too_many_entries(limits_);
            return links == 0 ? error : error.with_cause(error.cause() + "; each counts again for each link above it");
        }
        return name_bytes_ > limits_.name_bytes ? too_many_name_bytes(limits_) : Status();
    }

private:
    const RootLimits& limits_;
    std::uint64_t entries_ = 0;
    std::uint64_t name_bytes_ = 0;
};

} // namespace cairn::content
