#include "backend/line_finder.hpp"

#include <optional>

namespace cairn::backend {

LineFinder::LineFinder(std::span<const RecordPath> paths) : places_(1) {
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

std::vector<std::size_t> LineFinder::lines() const {
    std::vector<std::size_t> found;
    for (const Place* place : ends_) {
        while (place->line == 0 && place->parent != nullptr) place = place->parent;
        found.push_back(place->line);
    }
    return found;
}

void LineFinder::start_record(std::string_view id, std::size_t line) {
    const bool is_parent_on_a_path = depth_ == open_.size();
    ++depth_;
    if (!is_parent_on_a_path) return;
    std::vector<Place*> places;
    if (open_.empty()) {
        places.push_back(&places_.front());
    } else {
        add_next(places, {});
        if (!id.empty()) add_next(places, id);
    }
    for (Place* place : places) place->line = line;
    found_ += places.size();
    if (!places.empty()) open_.push_back({std::move(places)});
}

void LineFinder::end_record() {
    if (depth_ == open_.size()) open_.pop_back();
    --depth_;
}

void LineFinder::add_next(std::vector<Place*>& places, std::string_view id) {
    OpenRecord& parent = open_.back();
    std::optional<std::size_t> index;
    for (const Place* place : parent.places) {
        const auto with_id = place->children.find(id);
        if (with_id == place->children.end()) continue;
        if (!index) {
            std::size_t& passed = parent.passed[with_id->first];
            index = passed;
            ++passed;
        }
        if (const auto child = with_id->second.find(*index); child != with_id->second.end())
            places.push_back(child->second);
    }
}

} // namespace cairn::backend
