#include <cairn/backend.hpp>

#include "backend/xml/xml_tag.hpp"
#include "core/text.hpp"

#include <deque>
#include <map>

namespace cairn {
namespace backend {
namespace {

/// Follows paths down a file, and stops the parser with an error once it has found them all.
class LineFinder final : public XmlHandler {
public:
    explicit LineFinder(std::span<const RecordPath> paths) : places_(1) {
        for (const RecordPath& path : paths) {
            Place* place = &places_.front();
            for (const RecordPath::Step& step : path.steps) {
                Place*& child = place->children[step.id][step.index];
                if (child == nullptr) child = &places_.emplace_back(Place{place});
                place = child;
            }
            ends_.push_back(place);
        }
    }

    [[nodiscard]] std::vector<std::size_t> lines() const {
        std::vector<std::size_t> found;
        for (const Place* place : ends_) {
            while (place->line == 0 && place->parent != nullptr) place = place->parent;
            found.push_back(place->line);
        }
        return found;
    }

    Status start_element(const XmlElement& element) override {
        if (depth_++ != open_.size()) return {};
        const bool is_read = !open_.empty() && tag_.read(element);
        std::vector<Place*> places = open_.empty() ? std::vector{&places_.front()} : next_record(tag_.id);
        note_line(places, element.line);
        if (!places.empty()) open_.push_back({std::move(places), is_read && tag_.listed_type});
        is_in_value_ = false;
        return found_ == places_.size() ? stop() : Status();
    }

    Status end_element() override {
        if (depth_-- == open_.size()) open_.pop_back();
        return {};
    }

    /// The values of a listed array are words of its text.
    Status text(std::string_view piece, std::size_t last_line) override {
        if (depth_ != open_.size() || open_.empty() || !open_.back().is_listed) return {};
        std::size_t line = line_of_rest(piece, last_line);
        for (const char c : piece) {
            if (!is_in_value_ && !core::is_space(c)) note_line(next_record({}), line);
            is_in_value_ = !core::is_space(c);
            if (c == '\n') ++line;
        }
        return {};
    }

private:
    /// A node of the tree of all the paths.
    struct Place {
        const Place* parent = nullptr;
        std::size_t line = 0;
        /// By a step's id, and then its index.
        std::map<std::string, std::map<std::size_t, Place*>, std::less<>> children{};
    };

    /// An open element that lies on a path. It may be several places, as a step may go by id or by position.
    struct OpenElement {
        std::vector<Place*> places;
        bool is_listed;
        /// The records so far, by id. The empty id counts them all.
        std::map<std::string_view, std::size_t> passed{};
    };

    /// The places of the innermost element's next record.
    std::vector<Place*> next_record(std::string_view id) {
        std::vector<Place*> places;
        add_next(places, {});
        if (!id.empty()) add_next(places, id);
        return places;
    }

    void add_next(std::vector<Place*>& places, std::string_view id) {
        OpenElement& parent = open_.back();
        std::optional<std::size_t> index;
        for (const Place* place : parent.places) {
            const auto with_id = place->children.find(id);
            if (with_id == place->children.end()) continue;
            if (!index) index = parent.passed[with_id->first]++;
            if (const auto child = with_id->second.find(*index); child != with_id->second.end())
                places.push_back(child->second);
        }
    }

    void note_line(const std::vector<Place*>& places, std::size_t line) {
        for (Place* place : places) place->line = line;
        found_ += places.size();
    }

    static Status stop() { return Error(ErrorCode::not_found, {}); }

    std::deque<Place> places_;
    std::vector<const Place*> ends_;
    std::vector<OpenElement> open_;
    XmlTag tag_;
    std::size_t depth_ = 0;
    std::size_t found_ = 0;
    bool is_in_value_ = false;
};

} // namespace
} // namespace backend

std::size_t XmlBackend::line_of(ByteSource& source, const RecordPath& path, const Limits& limits) {
    return lines_of(source, {&path, 1}, limits).front();
}

std::vector<std::size_t> XmlBackend::lines_of(ByteSource& source, std::span<const RecordPath> paths,
                                              const Limits& limits) {
    backend::LineFinder finder(paths);
    static_cast<void>(backend::parse_xml(source, finder, limits));
    return finder.lines();
}

} // namespace cairn
