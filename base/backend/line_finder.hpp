#pragma once

#include <cairn/backend.hpp>

#include <deque>
#include <map>
#include <span>

namespace cairn::backend {

/// Follows paths down a file while a parser goes through it, and notes the line of each record on them.
class LineFinder {
public:
    explicit LineFinder(std::span<const RecordPath> paths);

    /// For each path, the line of its record, or else of its nearest parent.
    [[nodiscard]] std::vector<std::size_t> lines() const;

    /// The first record is the root. Each needs its `end_record`.
    void start_record(std::string_view id, std::size_t line);
    void end_record();

    /// Whether the innermost open record lies on a path, so that the ids of its children matter.
    [[nodiscard]] bool is_on_a_path() const { return depth_ == open_.size() && !open_.empty(); }
    [[nodiscard]] bool has_found_all() const { return found_ == places_.size(); }

private:
    /// A node of the tree of all the paths.
    struct Place {
        const Place* parent = nullptr;
        std::size_t line = 0;
        /// By a step's id, and then its index.
        std::map<std::string, std::map<std::size_t, Place*>, std::less<>> children{};
    };

    /// An open record that lies on a path. It may be several places, as a step may go by id or by position.
    struct OpenRecord {
        std::vector<Place*> places;
        /// The children so far, by id. The empty id counts them all.
        std::map<std::string_view, std::size_t> passed{};
    };

    void add_next(std::vector<Place*>& places, std::string_view id);

    std::deque<Place> places_;
    std::vector<const Place*> ends_;
    std::vector<OpenRecord> open_;
    std::size_t depth_ = 0;
    std::size_t found_ = 0;
};

/// As `XmlBackend::line_of`, for many paths in one pass.
std::vector<std::size_t> xml_lines_of(ByteSource& source, std::span<const RecordPath> paths, const Limits& limits);
std::vector<std::size_t> json_lines_of(ByteSource& source, std::span<const RecordPath> paths,
                                       const LoadOptions& options);

} // namespace cairn::backend
