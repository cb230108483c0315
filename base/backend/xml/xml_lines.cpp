#include "backend/line_finder.hpp"

#include "backend/xml/xml_tag.hpp"
#include "core/text.hpp"

namespace cairn {
namespace backend {
namespace {

/// Stops the parser with an error once all the lines are found.
class XmlLineHandler final : public XmlHandler {
public:
    explicit XmlLineHandler(LineFinder& finder) : finder_(finder) {}

    Status start_element(const XmlElement& element) override {
        is_in_listed_array_ = finder_.is_on_a_path() && tag_.read(element) && tag_.listed_type;
        is_in_value_ = false;
        finder_.start_record(tag_.id, element.line);
        return finder_.has_found_all() ? Error(ErrorCode::not_found, {}) : Status();
    }

    Status end_element() override {
        is_in_listed_array_ = false;
        finder_.end_record();
        return {};
    }

    /// The values of a listed array are words of its text.
    Status text(std::string_view piece, std::size_t last_line) override {
        if (!is_in_listed_array_ || !finder_.is_on_a_path()) return {};
        std::size_t line = line_of_rest(piece, last_line);
        for (const char c : piece) {
            if (!is_in_value_ && !core::is_space(c)) {
                finder_.start_record({}, line);
                finder_.end_record();
            }
            is_in_value_ = !core::is_space(c);
            if (c == '\n') ++line;
        }
        return {};
    }

private:
    LineFinder& finder_;
    XmlTag tag_;
    bool is_in_listed_array_ = false;
    bool is_in_value_ = false;
};

} // namespace

std::vector<std::size_t> xml_lines_of(ByteSource& source, std::span<const RecordPath> paths, const Limits& limits) {
    LineFinder finder(paths);
    XmlLineHandler handler(finder);
    static_cast<void>(parse_xml(source, handler, limits));
    return finder.lines();
}

} // namespace backend

std::size_t XmlBackend::line_of(ByteSource& source, const RecordPath& path, const Limits& limits) {
    return backend::xml_lines_of(source, {&path, 1}, limits).front();
}

} // namespace cairn
