#pragma once

#include "backend/layout/plan.hpp"

namespace cairn::layout {

/// Finds the originals of the children of one list or array.
class Pairing {
public:
    Pairing(Planner& planner, const Job& job, const Plan& plan);

    /// The positions of the children, as they are to be written. With `may_reorder`, they keep their old order.
    [[nodiscard]] std::vector<std::size_t> order(bool may_reorder) const;
    /// Without its model.
    [[nodiscard]] Job job_for(std::size_t child) const;

    /// The old children whose text the new ones take the place of. Null if there are none.
    [[nodiscard]] const OutlinePtr& frame() const { return frame_; }
    /// The child's original among those, or null.
    [[nodiscard]] const Passage* in_frame(const Job& child) const;
    /// The new position of one of those. Nothing if it is gone.
    [[nodiscard]] std::optional<std::size_t> successor_of(std::size_t position) const;
    /// How many children after this one are, without comments, just those after the frame's child `position`.
    [[nodiscard]] std::size_t unchanged_after(std::size_t child, std::size_t position) const;
    /// The old children whose closing text the new ones may take, the best first. Any may be null.
    [[nodiscard]] std::array<const Outline*, 2> endings() const;
    /// If so, only the rows of the standard text fit, and there is no frame.
    [[nodiscard]] bool is_resized_grid() const { return is_resized_grid_; }

private:
    struct Side {
        OutlinePtr outline{};
        std::vector<std::size_t> matches{};
    };

    [[nodiscard]] Side match(const std::optional<Passage>& original, const Plan& plan, const Node* node);
    std::vector<std::size_t> follow_nodes(const Node* parent, const Outline* old);

    Planner& planner_;
    const Outline& children_;
    bool is_resized_grid_;
    OutlinePtr frame_;
    /// By position: the open nodes, and the records that came from another parent.
    std::map<std::size_t, const Node*> nodes_;
    std::map<std::size_t, RecordRef> arrivals_;
    Side own_;
    Side theirs_;
    Side base_;
    std::vector<std::size_t> successors_;
};

} // namespace cairn::layout
