#pragma once

#include <cairn/block.hpp>

#include "backend/xml/xml_parser.hpp"

namespace cairn::backend {

/// What a data file's root element says.
class XmlRoot {
public:
    /// Schema attributes go to `notes`, unless that is null.
    Status read(const XmlElement& element, XmlNotes* notes);
    [[nodiscard]] bool has_checksum() const { return stored_checksum_.has_value(); }
    [[nodiscard]] bool is_read() const { return line_ != 0; }

    /// Compares `cs` with the file's data, and reports the outcome as the options ask.
    [[nodiscard]] Status check(View data, const std::string& file, const LoadOptions& options) const;

private:
    std::optional<std::string> stored_checksum_;
    std::size_t line_ = 0;
};

} // namespace cairn::backend
