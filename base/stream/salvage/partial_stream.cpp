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

Children PartialStream::children(Range range, HeaderReader read_header) const {
    Children children;
    std::uint64_t position = 0;
    while (range.size != 0) {
        if (std::optional<Child> child = child_at(range, read_header)) {
            child->position = position++;
            child->gap = std::exchange(children.gap, {});
            range = range.after(child->content.end() - range.offset);
            children.found.push_back(*child);
            continue;
        }
        children.gap = fault_in({range.offset, std::min<std::uint64_t>(range.size, detail::longest_id + header_bytes)});
        // Landmarks come with all their parents, so the next one in the range is at this level.
        const auto next = landmarks_.upper_bound(range.offset);
        if (next == landmarks_.end() || next->first >= range.end()) break;
        const std::uint64_t skipped = next->first - range.offset;
        const std::uint64_t next_position = next->second.position;
        const bool is_plausible = next_position > position && next_position - position <= skipped / header_bytes;
        if (next_position == Landmark::no_position || !is_plausible) break;
        position = next_position;
        range = range.after(skipped);
    }
    return children;
}

} // namespace cairn::stream
