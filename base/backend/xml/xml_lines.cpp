#include <cairn/backend.hpp>

#include "backend/xml/xml_tag.hpp"

namespace cairn {
namespace backend {
namespace {

/// Follows a path down a file, and stops the parser with an error once it can get no nearer.
class LineFinder final : public XmlHandler {
public:
    explicit LineFinder(const RecordPath& path) : path_(path) {}

    [[nodiscard]] std::size_t line() const { return line_; }

    Status start_element(const XmlElement& element) override {
        if (depth_++ != matched_ || (matched_ != 0 && !is_next_step(element))) return {};
        line_ = element.line;
        passed_ = 0;
        return matched_++ == path_.steps.size() ? stop() : Status();
    }

    Status end_element() override { return depth_-- == matched_ ? stop() : Status(); }

private:
    bool is_next_step(const XmlElement& element) {
        const RecordPath::Step& step = path_.steps[matched_ - 1];
        return (step.id.empty() || (tag_.read(element) && tag_.id == step.id)) && passed_++ == step.index;
    }

    static Status stop() { return Error(ErrorCode::not_found, {}); }

    const RecordPath& path_;
    XmlTag tag_;
    std::size_t depth_ = 0;
    std::size_t matched_ = 0; ///< Open elements that are on the path, the root included.
    std::size_t passed_ = 0;
    std::size_t line_ = 0;
};

} // namespace
} // namespace backend

std::size_t XmlBackend::line_of(ByteSource& source, const RecordPath& path, const Limits& limits) {
    backend::LineFinder finder(path);
    static_cast<void>(backend::parse_xml(source, finder, limits));
    return finder.line();
}

} // namespace cairn
