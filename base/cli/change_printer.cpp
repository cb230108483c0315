#include "cli/change_printer.hpp"

#include "cli/printing.hpp"
#include "cli/versions.hpp"

#include <cstdlib>

namespace cairn::cli {
namespace {

constexpr const char* red = "\x1B[31m";
constexpr const char* green = "\x1B[32m";
constexpr const char* cyan = "\x1B[36m";

bool wants_colour() {
    const char* no_colour = std::getenv("NO_COLOR");
    return output_is_terminal() && (no_colour == nullptr || no_colour[0] == '\0');
}

} // namespace

ChangePrinter::ChangePrinter(Form form) : form_(form), has_colour_(wants_colour()) {}

void ChangePrinter::print_change(const Change& change) const {
    const auto& [kind, before, after, count] = change;
    const bool is_retyped = form_ != Form::json && before && after && before->type != after->type;
    const std::string place = (after ? after->name : before->name) + ": ";
    const std::string cells = count > 1 ? " (" + counted(count, "cell") + ')' : "";
    switch (kind) {
    case Change::Kind::added: print_added(place + after->text + cells); break;
    case Change::Kind::removed: print_removed(place + before->text + cells); break;
    case Change::Kind::moved: print(painted(cyan, "> " + place + "moved here") + '\n'); break;
    case Change::Kind::renamed: print(painted(cyan, "> " + place + "renamed from " + before->name) + '\n'); break;
    default:
        print("~ " + place + painted(red, is_retyped ? typed_text(before, form_) : before->text) + " -> " +
              painted(green, is_retyped ? typed_text(after, form_) : after->text) + cells + '\n');
    }
}

void ChangePrinter::print_added(const std::string& text) const { print(painted(green, "+ " + text) + '\n'); }

void ChangePrinter::print_removed(const std::string& text) const { print(painted(red, "- " + text) + '\n'); }

std::string ChangePrinter::painted(const char* colour, const std::string& text) const {
    return has_colour_ ? colour + text + "\x1B[0m" : text;
}

} // namespace cairn::cli
