#include "core/nearest_name.hpp"

#include "core/text.hpp"

#include <algorithm>
#include <array>
#include <numeric>

namespace cairn::core {
namespace {

constexpr std::size_t longest_compared_name = 64;

/// The optimal string alignment distance: Levenshtein's, where swapping two neighbours is one edit. Case is ignored.
std::size_t edit_distance(std::string_view a, std::string_view b) {
    using Row = std::array<std::size_t, longest_compared_name + 1>;
    Row before{};
    Row previous{};
    Row current{};
    std::iota(current.begin(), current.end(), std::size_t{0});
    const auto are_same = [&](std::size_t i, std::size_t k) { return lower(a[i - 1]) == lower(b[k - 1]); };
    for (std::size_t i = 1; i <= a.size(); ++i) {
        before = previous;
        previous = current;
        current[0] = i;
        for (std::size_t k = 1; k <= b.size(); ++k) {
            current[k] = std::min({previous[k] + 1, current[k - 1] + 1, previous[k - 1] + (are_same(i, k) ? 0 : 1)});
            if (i > 1 && k > 1 && are_same(i, k - 1) && are_same(i - 1, k))
                current[k] = std::min(current[k], before[k - 2] + 1);
        }
    }
    return current[b.size()];
}

} // namespace

NearestName::NearestName(std::string_view typed, std::size_t most_edits)
    : typed_(typed), distance_(std::min((typed.size() + 1) / 3, most_edits) + 1) {}

void NearestName::offer(std::string_view name) {
    const std::size_t longer = std::max(name.size(), typed_.size());
    if (longer > longest_compared_name || longer - std::min(name.size(), typed_.size()) >= distance_) return;
    const std::size_t distance = edit_distance(typed_, name);
    if (distance >= distance_) return;
    distance_ = distance;
    name_ = name;
}

bool is_slip(std::string_view typed, std::string_view name) {
    const std::size_t most_edits = std::min<std::size_t>((std::max(typed.size(), name.size()) + 1) / 3, 2);
    while (!typed.empty() && !name.empty() && lower(typed.front()) == lower(name.front())) {
        typed.remove_prefix(1);
        name.remove_prefix(1);
    }
    while (!typed.empty() && !name.empty() && lower(typed.back()) == lower(name.back())) {
        typed.remove_suffix(1);
        name.remove_suffix(1);
    }
    const auto [shorter, longer] = std::minmax({typed.size(), name.size()});
    return longer - shorter <= most_edits && longer <= longest_compared_name &&
           edit_distance(typed, name) <= most_edits;
}

} // namespace cairn::core
