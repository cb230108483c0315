#include "diff/likeness.hpp"

#include <algorithm>

namespace cairn::edit {
namespace {

/// The field of `other` that stands for the one of `own` at this position. It looks only nearby.
std::optional<Cell> counterpart(const Cells& own, std::size_t position, const Cells& other) {
    constexpr std::size_t reach = 16;
    const std::string_view id = own.id(position);
    if (position < other.size() && other.id(position) == id) return other[position];
    const std::size_t first = std::min(position - std::min(position, reach), other.size());
    const Cells nearby = other.part(first, std::min(other.size() - first, 2 * reach));
    const std::optional<std::size_t> found = id.empty() ? std::nullopt : nearby.position_of(id);
    return found ? std::optional(nearby[*found]) : std::nullopt;
}

double likeness_of_fields(const Cells& a, const Cells& b);

double likeness_of_values(const Cell& a, const Cell& b) {
    if (a.is_container() && a.type() == b.type()) return likeness_of_fields(Cells(a), Cells(b));
    return a == b ? 1 : 0;
}

double likeness_of_fields(const Cells& a, const Cells& b) {
    constexpr std::size_t most_samples = 128;
    if (a.size() < b.size()) return likeness_of_fields(b, a);
    if (a.empty()) return 1;
    const std::size_t samples = std::min(a.size(), most_samples);
    double sum = 0;
    for (std::size_t sample = 0; sample < samples; ++sample) {
        const auto position = static_cast<std::size_t>(std::uint64_t{sample} * a.size() / samples);
        if (const std::optional<Cell> other = counterpart(a, position, b))
            sum += likeness_of_values(a[position], *other);
    }
    return sum / static_cast<double>(samples);
}

} // namespace

double likeness(const Elements& a, std::size_t a_index, const Elements& b, std::size_t b_index) {
    if (a.is_group(a_index) || b.is_group(b_index)) return likeness_of_fields(a.cells(a_index), b.cells(b_index));
    return likeness_of_values(a.cell(a_index), b.cell(b_index));
}

std::size_t edits_between(const Elements& a, std::size_t a_index, const Elements& b, std::size_t b_index) {
    Cells longer = a.fields(a_index);
    Cells shorter = b.fields(b_index);
    if (longer.size() < shorter.size()) std::swap(longer, shorter);
    std::size_t edits = 0;
    std::size_t position = longer.common_length(shorter);
    while (position < longer.size()) {
        if (counterpart(longer, position, shorter) != longer[position]) ++edits;
        ++position;
        if (position < shorter.size()) position += longer.part(position).common_length(shorter.part(position));
    }
    return std::max<std::size_t>(edits, 1);
}

} // namespace cairn::edit
