#pragma once

#include <cairn/backend.hpp>

namespace cairn::backend {

struct BadValues {
    std::size_t most;
    std::vector<Error> errors{};
};

/// As `XmlBackend::read`. With `bad_values`, a record whose tag or number can't be read is listed there, and becomes a
/// null.
Result<Block> read_xml(ByteSource& source, const LoadOptions& options, BadValues* bad_values);

} // namespace cairn::backend
