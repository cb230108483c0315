#include "backend/line_finder.hpp"

#include "backend/json/json_records.hpp"

namespace cairn::backend {
namespace {

/// Stops the parser with an error once all the lines are found.
class JsonLineHandler final : public JsonRecords {
public:
    JsonLineHandler(LineFinder& finder, const Limits& limits) : JsonRecords(limits), finder_(finder) {}

private:
    Status start_record(std::string_view id, const JsonToken& value) override {
        finder_.start_record(id, value.line);
        return finder_.has_found_all() ? Error(ErrorCode::not_found, {}) : Status();
    }

    Status end_record(bool /*is_container*/) override {
        finder_.end_record();
        return {};
    }

    LineFinder& finder_;
};

} // namespace

std::vector<std::size_t> json_lines_of(ByteSource& source, std::span<const RecordPath> paths,
                                       const LoadOptions& options) {
    LineFinder finder(paths);
    JsonLineHandler handler(finder, options.limits);
    static_cast<void>(parse_json(source, handler, options));
    return finder.lines();
}

} // namespace cairn::backend
