#include "backend/xml/xml_root.hpp"

#include "core/error.hpp"
#include "core/text.hpp"

#include <charconv>

namespace cairn::backend {
namespace {

Checksum compare(const std::optional<std::string>& stored, View view) {
    if (!stored) return Checksum::absent;
    std::uint32_t number = 0;
    const char* text_end = stored->data() + stored->size();
    const auto [end, problem] = std::from_chars(stored->data(), text_end, number, 16);
    const bool is_number = problem == std::errc() && end == text_end;
    return is_number && number == view.checksum() ? Checksum::matches : Checksum::differs;
}

} // namespace

Status XmlRoot::read(const XmlElement& element, XmlNotes* notes) {
    if (core::equal_ignoring_case(element.name, "Configuration")) {
        return Error(ErrorCode::other_format,
                     "is a configuration, not a data file; use cairn::Config or `cairn config`");
    }
    if (!core::equal_ignoring_case(element.name, "Data")) {
        return Error(ErrorCode::other_format, "wanted the root element <Data>, found " + core::quoted(element.name));
    }
    for (const auto& [name, value] : element.attributes) {
        if (core::equal_ignoring_case(name, "version")) {
            return Error(ErrorCode::too_new,
                         "was written by a later version of Cairn, in format " + core::quoted(value));
        }
    }
    for (const auto& [name, value] : element.attributes) {
        if (!core::equal_ignoring_case(name, "cs"))
            return Error(ErrorCode::damaged, "unknown attribute " + core::quoted(name) + " on <Data>");
        stored_checksum_ = core::trim(value);
    }
    for (const auto& [name, value] : element.schema_attributes) {
        if (notes != nullptr) notes->schema_attributes.push_back({std::string(name), std::string(value)});
    }
    line_ = element.line;
    return {};
}

Status XmlRoot::check(View data, const std::string& file, const LoadOptions& options) const {
    const Checksum checksum = compare(stored_checksum_, data);
    if (options.report != nullptr) {
        options.report->form = Form::xml;
        options.report->checksum = checksum;
    }
    if (checksum != Checksum::differs) return {};
    const std::string cause = "the checksum is stale: cs is " + core::quoted(stored_checksum_.value_or("")) +
                              ", but the data gives " + core::to_hex(data.checksum());
    if (options.strict) return Error(ErrorCode::checksum, cause).with_line(line_);
    core::notify(options.notices, {NoticeCode::stale_checksum, cause, file, line_});
    return {};
}

} // namespace cairn::backend
