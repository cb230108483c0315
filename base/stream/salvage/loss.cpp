#include <cairn/salvaged.hpp>

namespace cairn {

std::string Loss::message() const {
    std::string text;
    if (is_partial) text = path.steps.empty() ? "some records at the top level" : "some records in ";
    if (!path.steps.empty()) text += path.text();
    if (last != path) text += " to " + last.text() + " (" + std::to_string(count) + " in all)";
    if (line != 0) text += ", on line " + std::to_string(line);
    return printable(text + ": " + cause);
}

} // namespace cairn
