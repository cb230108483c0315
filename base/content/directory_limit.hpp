#pragma once

#include <cairn/endian.hpp>

#include "content/tree_size.hpp"

namespace cairn::content {

/// libzip keeps an archive's whole list of files in memory, and has no limit of its own. So its reads are counted: for
/// each entry a header, and then the name with the extra fields.
class DirectoryLimit {
public:
    explicit DirectoryLimit(const RootLimits& limits) : limits_(limits) {}

    Status count(Bytes read) {
        constexpr std::size_t header_bytes = 46;
        constexpr std::size_t place_of_name_size = 28;
        constexpr std::size_t place_of_extra_size = 30;
        if (read.size() == header_bytes && text_of(read).starts_with("PK\1\2")) {
            ++headers_;
            name_size_ = load_little<std::uint16_t>(&read[place_of_name_size]);
            extra_size_ = load_little<std::uint16_t>(&read[place_of_extra_size]);
        } else {
            other_bytes_ += read.size();
            if (read.size() >= name_size_ + extra_size_) count_extra_fields(read.subspan(name_size_, extra_size_));
            extra_size_ = 0;
        }
        // Most tools write up to two extra fields, with times and owners. Four more take the memory of an entry.
        const std::uint64_t further_fields = extra_fields_ - std::min(extra_fields_, 2 * headers_);
        if (headers_ + further_fields / 4 > limits_.entries) return too_many_entries(limits_);
        constexpr std::uint64_t usual_extra_bytes = 40;
        // The search for the archive's end reads some of it twice.
        constexpr std::uint64_t spare_bytes = 1 << 20;
        const std::uint64_t allowance = spare_bytes + headers_ * usual_extra_bytes;
        const bool is_too_long = other_bytes_ > allowance && other_bytes_ - allowance > limits_.name_bytes;
        return is_too_long ? too_many_name_bytes(limits_) : Status();
    }

private:
    /// Each has two bytes for its kind, and two for the size of the rest.
    void count_extra_fields(Bytes fields) {
        for (std::size_t start = 0; start + 4 <= fields.size(); ++extra_fields_)
            start += 4U + load_little<std::uint16_t>(&fields[start + 2]);
    }

    RootLimits limits_;
    std::uint64_t headers_ = 0;
    std::uint64_t other_bytes_ = 0;
    std::uint64_t extra_fields_ = 0;
    /// Of the last header's entry.
    std::size_t name_size_ = 0;
    std::size_t extra_size_ = 0;
};

} // namespace cairn::content
