#include <cairn/usage.hpp>

#include "cli/commands.hpp"

#include <algorithm>

namespace cairn::cli {
namespace {

std::string padded(const std::string& text, std::size_t width) {
    return std::string(width - std::min(width, text.size()), ' ') + text;
}

std::string kinds_of(const Usage& usage) {
    std::string kinds;
    for (const std::string& kind : usage.kinds) kinds.append(kinds.empty() ? "" : "+").append(kind);
    return kinds;
}

void print_row(const Usage& usage, std::uint64_t total, const std::string& path) {
    constexpr std::uint64_t width = 20;
    const auto filled = static_cast<std::size_t>((usage.bytes * width + total / 2) / total);
    print(padded(std::to_string(usage.bytes), 11) + padded(std::to_string(usage.bytes * 100 / total) + '%', 6) + "  " +
          std::string(filled, '#') + std::string(width - filled, '.') + padded(std::to_string(usage.records), 10) +
          "  " + padded(kinds_of(usage), 10) + "  " + path + '\n');
}

void print_children(const Usage& parent, std::uint64_t total, RecordPath& path) {
    Usage small;
    for (const Usage& child : parent.children) {
        if (child.bytes * 200 < total) {
            small.bytes += child.bytes;
            small.records += child.records;
            continue;
        }
        path.steps.push_back({child.id});
        print_row(child, total, path.pattern());
        print_children(child, total, path);
        path.steps.pop_back();
    }
    if (small.records != 0)
        print_row(small, total, path.pattern() + (path.steps.empty() ? "" : " ") + "(others, each below 0.5%)");
}

} // namespace

Exit run(const Stats& command) {
    LoadReport found;
    return report(load_input(command.file, {.report = &found, .notices = tell}).transform([&](const Block& block) {
        const Usage whole = usage_of(block.view());
        print("      bytes share                         records      column  path\n");
        print_row(whole, whole.bytes, "(the whole stream, uncompressed)");
        RecordPath path;
        const bool is_json_array =
            found.form == Form::json && whole.children.size() == 1 && whole.children[0].id.empty();
        print_children(is_json_array ? whole.children[0] : whole, whole.bytes, path);
    }));
}

} // namespace cairn::cli
