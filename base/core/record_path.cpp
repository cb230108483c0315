#include <cairn/record_path.hpp>

#include "core/path_scanner.hpp"

namespace cairn {

Result<RecordPath> RecordPath::parse(std::string_view text) {
    core::PathScanner scanner(text);
    RecordPath path;
    while (!scanner.rest().empty()) {
        Result<Step> step = scanner.take_step(path.steps.empty());
        if (!step) return step.error();
        path.steps.push_back(std::move(*step));
    }
    return path;
}

std::string RecordPath::pattern() const {
    std::string result;
    for (const Step& step : steps) {
        if (!result.empty() && !step.id.empty()) result += '.';
        result += step.id.empty() ? "[]" : core::spelled(step.id);
    }
    return result;
}

std::string RecordPath::text() const {
    std::string result;
    for (const Step& step : steps) {
        if (step.id.empty()) {
            result += '[' + std::to_string(step.index) + ']';
            continue;
        }
        if (!result.empty()) result += '.';
        result += core::spelled(step.id);
        if (step.index != 0) result += '#' + std::to_string(step.index);
    }
    return result;
}

} // namespace cairn
