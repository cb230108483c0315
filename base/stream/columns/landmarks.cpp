#include "stream/columns/landmarks.hpp"

#include <cairn/detail/columns/union.hpp>

#include "core/text.hpp"
#include "stream/columns/visitor.hpp"

#include <algorithm>

namespace cairn::stream {
namespace {

/// A map's ids ascend, which proves that none repeats without taking a copy of them.
bool are_ids_ascending(Bytes entries) {
    for (std::string_view last; !entries.empty();) {
        const std::string_view id = take_entry(entries).id;
        if (id.empty()) continue;
        if (id <= last) return false;
        last = id;
    }
    return true;
}

/// For each position, whether some id occurs both before it and from it on. Empty where none does.
std::pmr::vector<bool> positions_between_repeats(Bytes entries, std::pmr::memory_resource* memory) {
    std::pmr::vector<bool> is_between(memory);
    if (are_ids_ascending(entries)) return is_between;
    std::pmr::vector<std::pair<std::uint64_t, std::uint32_t>> hashes_and_positions(memory);
    std::uint32_t count = 0;
    for (; !entries.empty(); ++count) {
        const std::string_view id = take_entry(entries).id;
        if (!id.empty()) hashes_and_positions.emplace_back(core::hash(id), count);
    }
    std::ranges::sort(hashes_and_positions);

    std::pmr::vector<std::uint32_t> next_with_same_id(count, memory);
    for (std::size_t index = 1; index < hashes_and_positions.size(); ++index) {
        const auto [hash, position] = hashes_and_positions[index - 1];
        if (hash == hashes_and_positions[index].first) next_with_same_id[position] = hashes_and_positions[index].second;
    }
    std::uint32_t furthest = 0;
    for (std::uint32_t position = 0; position < count; ++position) {
        is_between.push_back(position != 0 && position <= furthest);
        furthest = std::max(furthest, next_with_same_id[position]);
    }
    return is_between;
}

/// A list's byte-order mark and an array's count, which a landmark holds with the record's header.
std::size_t bytes_before_children(Type type) {
    if (type == Type::list) return 1;
    return type == Type::array ? count_bytes : 0;
}

/// Goes only into the entries that end after the next offset.
class LandmarkFinder final : public detail::ColumnVisitor {
public:
    LandmarkFinder(Bytes stream, std::span<const std::size_t> offsets, std::pmr::memory_resource* memory)
        : found(memory), stream_(stream), offsets_(offsets), open_(memory), siblings_{stream.subspan(1)} {}

    std::pmr::vector<Landmarks> found;

private:
    /// The children of the entry that is being walked.
    struct Siblings {
        /// Empty unless they have ids.
        Bytes entries;
        std::uint32_t count = 0;
        std::optional<std::pmr::vector<bool>> is_between_repeats{};
    };

    bool record(const Entry& record) override {
        const Bytes header(record.start(), record.bytes.data() + bytes_before_children(record.type));
        const Bytes entries = record.type == Type::list ? record.bytes.subspan(1) : Bytes();
        return enter(header, record.bytes, entries, [&] { return value(record.value()); });
    }
    bool field(std::string_view id, const Column& values) override {
        return enter_column(id.size() + header_bytes, values);
    }
    bool elements(const Column& values) override { return enter_column(sizeof values.kind, values); }
    bool branch(const Column& values) override { return enter_column(detail::branch_header_bytes, values); }

    bool enter_column(std::size_t header_size, const Column& values) {
        const Bytes entries = values.kind == ColumnKind::lists ? values.bytes : Bytes();
        return enter({values.bytes.data() - header_size, header_size}, values.bytes, entries,
                     [&] { return column(values); });
    }

    /// Returns whether any offset is left.
    template <class Walk>
    bool enter(Bytes header, Bytes content, Bytes entries, Walk walk) {
        const std::uint32_t position = siblings_.count++;
        const std::size_t end = offset_of(content) + content.size();
        if (!has_offset_before(end)) return true;

        open_.push_back({offset_of(header), is_between_repeats(position) ? Landmark::no_position : position, header});
        Siblings outer = std::exchange(siblings_, {entries});
        walk();
        siblings_ = std::move(outer);
        while (has_offset_before(end)) note_open_entries();
        open_.pop_back();
        return found.size() < offsets_.size();
    }

    bool is_between_repeats(std::uint32_t position) {
        std::optional<std::pmr::vector<bool>>& known = siblings_.is_between_repeats;
        if (!known) known = positions_between_repeats(siblings_.entries, memory());
        return !known->empty() && (*known)[position];
    }

    void note_open_entries() {
        Landmarks& landmarks = found.emplace_back();
        std::size_t bytes = 0;
        for (const Landmark& landmark : open_) {
            bytes += landmark.header.size();
            if (bytes > most_landmark_bytes) break;
            landmarks.push_back(landmark);
        }
    }

    [[nodiscard]] bool has_offset_before(std::size_t end) const {
        return found.size() < offsets_.size() && offsets_[found.size()] < end;
    }
    [[nodiscard]] std::uint32_t offset_of(Bytes bytes) const {
        return static_cast<std::uint32_t>(bytes.data() - stream_.data());
    }
    [[nodiscard]] std::pmr::memory_resource* memory() const { return open_.get_allocator().resource(); }

    Bytes stream_;
    std::span<const std::size_t> offsets_;
    Landmarks open_;
    Siblings siblings_;
};

} // namespace

std::pmr::vector<Landmarks> find_landmarks(Bytes stream, std::span<const std::size_t> offsets,
                                           std::pmr::memory_resource* memory) {
    LandmarkFinder finder(stream, offsets, memory);
    if (!offsets.empty()) finder.value({Type::list, stream});
    finder.found.resize(offsets.size());
    return std::move(finder.found);
}

} // namespace cairn::stream
