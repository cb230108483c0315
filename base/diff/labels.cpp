#include "diff/labels.hpp"

namespace cairn::edit {

Labels::Labels(std::vector<std::uint64_t> labels) : labels_(std::move(labels)), slots_(labels_.size() * 2, unmatched) {
    for (Position position = 0; position < labels_.size(); ++position) {
        if (labels_[position] == none) continue;
        Position& first = slots_[slot_of(labels_[position])];
        if (first == unmatched) {
            first = position;
            continue;
        }
        is_repeated_.resize(labels_.size());
        is_repeated_[first] = true;
        is_repeated_[position] = true;
    }
}

std::size_t Labels::slot_of(std::uint64_t label) const {
    // Scales the label's top 31 bits to the table's size, which needs no division.
    auto slot = static_cast<std::size_t>((label >> 33U) * slots_.size() >> 31U);
    while (slots_[slot] != unmatched && labels_[slots_[slot]] != label) slot = slot + 1 < slots_.size() ? slot + 1 : 0;
    return slot;
}

Position Labels::find(std::uint64_t label) const { return slots_.empty() ? unmatched : slots_[slot_of(label)]; }

} // namespace cairn::edit
