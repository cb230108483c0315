#include "stream/salvage/partial_stream.hpp"

#include <algorithm>

namespace cairn::stream {

std::optional<Child> read_entry_header(Bytes known) {
    const std::size_t id_size = text_of(known).substr(0, detail::longest_id + 1).find('\0');
    if (id_size == std::string_view::npos || known.size() - id_size < header_bytes) return std::nullopt;
    return Child{.id = text_of(known).substr(0, id_size),
                 .type = static_cast<Type>(known[id_size + 1]),
                 .content = {id_size + header_bytes, load_count(&known[id_size + 2])}};
}

void PartialStream::add(std::uint64_t offset, Bytes bytes) {
    if (bytes.empty() || offset < known_end() || offset + bytes.size() > size_) return;
    if (stretches_.empty() || offset != known_end()) stretches_.push_back({{offset, 0}, known_.size()});
    stretches_.back().range.size += bytes.size();
    known_.append(bytes);
}

void PartialStream::add(const Landmark& landmark) {
    landmarks_.try_emplace(landmark.offset, KeptLandmark{landmark.position, std::string(text_of(landmark.header))});
}

std::vector<PartialStream::Stretch>::const_iterator PartialStream::stretch_at(std::uint64_t offset) const {
    return std::ranges::partition_point(stretches_, [&](const Stretch& each) { return each.range.end() <= offset; });
}

Bytes PartialStream::known_start(Range range) const {
    const auto stretch = stretch_at(range.offset);
    if (stretch == stretches_.end() || stretch->range.offset > range.offset) return {};
    const auto start = static_cast<std::size_t>(stretch->start_in_known + (range.offset - stretch->range.offset));
    const auto size = static_cast<std::size_t>(std::min(range.end(), stretch->range.end()) - range.offset);
    return known_.bytes().subspan(start, size);
}

std::optional<Bytes> PartialStream::bytes(Range range) const {
    const Bytes known = known_start(range);
    return known.size() == range.size ? std::optional(known) : std::nullopt;
}

Bytes PartialStream::opening(Range range) const {
    const Bytes known = known_start(range);
    const auto landmark = landmarks_.find(range.offset);
    if (landmark == landmarks_.end()) return known;
    const Bytes header = bytes_of(landmark->second.header);
    return header.size() > known.size() && header.size() <= range.size ? header : known;
}

std::string_view PartialStream::fault_in(Range range) const {
    const std::uint64_t missing = range.offset + known_start(range).size();
    if (missing == range.end()) return breaks_the_format;
    const auto next = stretch_at(missing);
    const std::uint64_t start = next == stretches_.begin() ? 0 : std::prev(next)->range.end();
    std::string& text = holes_[start];
    if (text.empty()) {
        const std::uint64_t end = next == stretches_.end() ? size_ : next->range.offset;
        text = "bytes " + std::to_string(start) + " to " + std::to_string(end - 1) + " of the stream are lost";
    }
    return text;
}

std::optional<Child> PartialStream::child_at(Range rest, HeaderReader read_header) const {
    const Bytes known = opening(rest);
    std::optional<Child> child = read_header(known);
    if (!child || child->content.end() > rest.size) return std::nullopt;
    const Bytes after = known.subspan(static_cast<std::size_t>(child->content.offset));
    child->opening = after.first(static_cast<std::size_t>(std::min<std::uint64_t>(after.size(), child->content.size)));
    child->content.offset += rest.offset;
    return child;
}

std::optional<Landmark> PartialStream::landmark_to_resume_at(Range rest, HeaderReader read_header) const {
    // Landmarks come with all their parents, so the next one after the start of a child is at the same level.
    auto next = landmarks_.upper_bound(rest.offset);
    while (next != landmarks_.end() && next->first < rest.end()) {
        const auto& [offset, landmark] = *next;
        if (landmark.position != Landmark::no_position)
            return Landmark{static_cast<std::uint32_t>(offset), landmark.position};
        const std::optional<Child> passed = child_at(rest.after(offset - rest.offset), read_header);
        if (!passed) break;
        next = landmarks_.lower_bound(passed->content.end());
    }
    return std::nullopt;
}

Children PartialStream::children(Range range, HeaderReader read_header) const {
    Children children;
    std::uint64_t position = 0;
    std::uint64_t missing = 0;
    while (range.size != 0) {
        if (std::optional<Child> child = child_at(range, read_header)) {
            child->position = position++;
            child->missing_before = std::exchange(missing, 0);
            child->gap = std::exchange(children.gap, {});
            range = range.after(child->content.end() - range.offset);
            children.found.push_back(*child);
            continue;
        }
        children.gap = fault_in({range.offset, std::min<std::uint64_t>(range.size, detail::longest_id + header_bytes)});
        const std::optional<Landmark> next = landmark_to_resume_at(range, read_header);
        if (!next || next->position <= position) break;
        const std::uint64_t skipped_bytes = next->offset - range.offset;
        const std::uint64_t skipped_children = next->position - position;
        if (skipped_children > skipped_bytes / header_bytes) break;
        missing += skipped_children;
        position = next->position;
        range = range.after(skipped_bytes);
    }
    return children;
}

} // namespace cairn::stream
