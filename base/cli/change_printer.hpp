#pragma once

#include <cairn/diff.hpp>

namespace cairn::cli {

/// Prints a diff's lines on standard output, in colour on a terminal.
class ChangePrinter {
public:
    /// JSON has no types to name.
    explicit ChangePrinter(Form form = Form::xml);

    void print_change(const Change& change) const;
    void print_added(const std::string& text) const;
    void print_removed(const std::string& text) const;

private:
    [[nodiscard]] std::string painted(const char* colour, const std::string& text) const;

    Form form_;
    bool has_colour_;
};

} // namespace cairn::cli
