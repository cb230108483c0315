#include "stream/columns/landmarks.hpp"

#include <cairn/detail/columns/union.hpp>

#include "core/text.hpp"
#include "stream/columns/visitor.hpp"

#include <algorithm>

namespace cairn::stream {
namespace {

bool has_repeated_ids(Bytes entries, std::pmr::memory_resource* memory) {
    // Maps are written in order, and need no copy of their ids.
    std::string_view last;
    Bytes rest = entries;
    bool is_ascending = true;
    while (!rest.empty() && is_ascending) {
        const std::string_view id = take_entry(rest).id;
        if (id == last && !id.empty()) return true;
        is_ascending = id >= last;
        last = id;
    }
    if (is_ascending) return false;

    std::pmr::vector<std::uint64_t> hashes(memory);
    while (!entries.empty()) {
        if (const std::string_view id = take_entry(entries).id; !id.empty()) hashes.push_back(core::hash(id));
    }
    std::ranges::sort(hashes);
    return std::ranges::adjacent_find(hashes) != hashes.end();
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
        std::optional<bool> has_repeated_ids{};
    };

    bool record(const Entry& record) override {
        const std::size_t head = record.type == Type::list ? 1 : record.type == Type::array ? count_bytes : 0;
        const Bytes entries = record.type == Type::list ? record.bytes.subspan(1) : Bytes();
        return enter({record.start(), record.bytes.data() + head}, record.bytes, entries,
                     [&] { return value(record.value()); });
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

        if (!siblings_.has_repeated_ids) siblings_.has_repeated_ids = has_repeated_ids(siblings_.entries, memory());
        open_.push_back({offset_of(header), *siblings_.has_repeated_ids ? Landmark::no_position : position, header});
        const Siblings outer = std::exchange(siblings_, {entries});
        walk();
        siblings_ = outer;
        while (has_offset_before(end)) note_open_entries();
        open_.pop_back();
        return found.size() < offsets_.size();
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
