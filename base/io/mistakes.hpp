#pragma once

#include <cairn/check.hpp>

namespace cairn::io {

/// What a file is checked against. Either may be null.
struct Standards {
    const Schema* schema = nullptr;
    const Rules* rules = nullptr;
};

/// As `check_file`.
std::vector<Error> find_mistakes(const FileName& file, Standards standards, const LoadOptions& options);
std::vector<Error> find_mistakes(ByteSource& file, Standards standards, const LoadOptions& options);

} // namespace cairn::io
