#include "diff/resize.hpp"

#include <algorithm>
#include <cstdlib>

namespace cairn::edit {
namespace {

/// The fingerprint that is commonest in a sample.
std::uint64_t background_of(const Cells& cells) {
    constexpr std::size_t samples = 1021;
    std::map<std::uint64_t, std::size_t> counts;
    for (std::size_t position = 0; position < cells.size(); position += cells.size() / samples + 1)
        ++counts[cells[position].fingerprint()];
    return std::ranges::max_element(counts, {}, [](const auto& entry) { return entry.second; })->first;
}

/// The positions of the cells that aren't the background, or an even sample of them.
std::vector<std::size_t> features_of(const Cells& cells) {
    constexpr std::size_t most_features = 4096;
    std::vector<std::size_t> features;
    if (cells.empty()) return features;
    const std::uint64_t background = background_of(cells);
    std::size_t stride = 1;
    std::size_t seen = 0;
    for (std::size_t position = 0; position < cells.size(); ++position) {
        if (cells[position].fingerprint() == background) continue;
        if (seen % stride == 0) features.push_back(position);
        ++seen;
        if (features.size() < most_features) continue;
        // The sample is full, so every second one goes, and from now on half as many are taken.
        for (std::size_t index = 0; index < most_features / 2; ++index) features[index] = features[index * 2];
        features.resize(most_features / 2);
        stride *= 2;
    }
    return features;
}

/// Each shift from 0 to `growth`, or only the ends and the middle where there would be too many.
std::vector<std::ptrdiff_t> shifts_up_to(std::ptrdiff_t growth) {
    constexpr std::ptrdiff_t most_shifts = 64;
    if (std::abs(growth) > most_shifts) return {0, growth / 2, growth};
    std::vector<std::ptrdiff_t> shifts;
    for (std::ptrdiff_t size = 0; size <= std::abs(growth); ++size) shifts.push_back(growth < 0 ? -size : size);
    return shifts;
}

class PlacementFinder {
public:
    PlacementFinder(const Rows& before, const Rows& after)
        : before_(before), after_(after), old_cells_(before.all.cells()), new_cells_(after.all.cells()),
          growth_{static_cast<std::ptrdiff_t>(after.width) - static_cast<std::ptrdiff_t>(before.width),
                  static_cast<std::ptrdiff_t>(after.height) - static_cast<std::ptrdiff_t>(before.height)} {}

    [[nodiscard]] Offset find() const {
        const std::vector<std::size_t> features = features_of(old_cells_);
        Offset best;
        bool is_tied = false;
        std::optional<std::size_t> most_kept;
        for (const std::ptrdiff_t y : shifts_up_to(growth_.y)) {
            for (const std::ptrdiff_t x : shifts_up_to(growth_.x)) {
                const std::size_t kept = with_fate(Fate::kept, features, {x, y}).size();
                if (kept == most_kept) is_tied = true;
                if (kept <= most_kept) continue;
                best = {x, y};
                is_tied = false;
                most_kept = kept;
            }
        }
        return !is_tied && is_clear(features, best, most_kept.value_or(0)) ? best : Offset();
    }

private:
    enum class Fate : std::uint8_t { kept, lost, cut_off };

    /// `kept` is how many of the features are where the best placement puts them.
    [[nodiscard]] bool is_clear(const std::vector<std::size_t>& features, Offset best, std::size_t kept) const {
        const std::vector<std::size_t> lost = with_fate(Fate::lost, features, best);
        if (lost.size() > kept) return false;
        // After a row or a column was put into the middle, the lost ones are found together at another corner.
        const std::array corners{Offset(), Offset{growth_.x, 0}, Offset{0, growth_.y}, growth_};
        const auto keeps_most_of_the_lost = [&](Offset corner) {
            return with_fate(Fate::kept, lost, corner).size() * 2 > lost.size();
        };
        if (std::ranges::any_of(corners, keeps_most_of_the_lost)) return false;
        return kept == features.size() || !fits_better_nearby(features, best);
    }

    /// As when one edge grew, and the opposite one was cropped.
    [[nodiscard]] bool fits_better_nearby(const std::vector<std::size_t>& features, Offset best) const {
        constexpr std::ptrdiff_t reach = 16;
        const std::size_t kept = with_fate(Fate::kept, features, best).size();
        for (std::ptrdiff_t y = best.y - reach; y <= best.y + reach; ++y) {
            for (std::ptrdiff_t x = best.x - reach; x <= best.x + reach; ++x) {
                if (with_fate(Fate::kept, features, {x, y}).size() > kept) return true;
            }
        }
        return false;
    }

    [[nodiscard]] Fate fate_of(std::size_t feature, Offset offset) const {
        const std::optional<std::size_t> position =
            after_.position_under(feature % before_.width, feature / before_.width, {-offset.x, -offset.y});
        if (!position) return Fate::cut_off;
        return old_cells_[feature] == new_cells_[*position] ? Fate::kept : Fate::lost;
    }

    [[nodiscard]] std::vector<std::size_t> with_fate(Fate fate, std::vector<std::size_t> features,
                                                     Offset offset) const {
        std::erase_if(features, [&](std::size_t feature) { return fate_of(feature, offset) != fate; });
        return features;
    }

    const Rows& before_;
    const Rows& after_;
    Cells old_cells_;
    Cells new_cells_;
    Offset growth_;
};

} // namespace

Offset find_placement(const Rows& before, const Rows& after) {
    return before.has_size_of(after) ? Offset() : PlacementFinder(before, after).find();
}

} // namespace cairn::edit
