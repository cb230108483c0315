#pragma once

#include <cairn/xml_notes.hpp>

#include "backend/text_output.hpp"

namespace cairn::backend {

/// Puts JSON's values on indented lines, with commas and comments between them.
class JsonLayout {
public:
    using Comments = std::vector<const Comment*>;

    explicit JsonLayout(TextOutput& out) : out_(out) {}

    /// Goes one level in. Up to `values_a_line` values share a line; with 0 the whole container stays on this one.
    void open(std::string_view bracket, std::size_t values_a_line);
    void close(std::string_view bracket, const Comments& inside);

    /// Call these around each of a container's values, and around the root.
    void start_value(const Comments& before);
    void end_value(bool is_last, const Comments& beside, const Comments& after);

private:
    struct Level {
        std::size_t values_a_line = 1;
        std::size_t on_line = 0;
        bool is_empty = true;
    };

    void start_line(std::size_t depth);
    void put_on_own_lines(const Comments& comments);

    TextOutput& out_;
    std::vector<Level> levels_{Level()};
    bool has_started_ = false;
};

} // namespace cairn::backend
