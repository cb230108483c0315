#include "edit/alignment.hpp"
#include "edit/steps.hpp"

namespace cairn {
namespace {

using edit::unmatched;
using Kind = Difference::Kind;

class Differ {
public:
    explicit Differ(const std::vector<KeyField>& keys) : keys_(keys) {}

    std::vector<Difference> differences;

    /// The two are known to differ.
    void compare(const Node& before, const Node& after) {
        if (before.type() != after.type() || !before.is_container()) {
            differences.push_back({Kind::changed, after_path_, &before, &after});
            return;
        }
        const edit::Alignment alignment = edit::align(before, after, edit::key_for(keys_, after_path_));
        edit::ChildSteps before_steps(before);
        edit::ChildSteps after_steps(after);
        std::size_t passed = 0;
        const auto list_removed = [&] {
            for (; passed < before.children.size() &&
                   (alignment.forward[passed] == unmatched || alignment.has_moved[passed]);
                 ++passed) {
                if (!alignment.has_moved[passed])
                    differences.push_back(
                        {Kind::removed, below(before_path_, before_steps[passed]), &before.children[passed], nullptr});
            }
        };
        list_removed();
        for (std::size_t position = 0; position < after.children.size(); ++position) {
            const Node& now = after.children[position];
            const std::size_t origin = alignment.backward[position];
            if (origin == unmatched) {
                differences.push_back({Kind::added, below(after_path_, after_steps[position]), nullptr, &now});
                continue;
            }
            const Node& was = before.children[origin];
            if (alignment.has_moved[origin])
                differences.push_back({Kind::moved, below(after_path_, after_steps[position]), &was, &now});
            if (!was.has_same_data(now)) {
                before_path_.steps.push_back(before_steps[origin]);
                after_path_.steps.push_back(after_steps[position]);
                compare(was, now);
                before_path_.steps.pop_back();
                after_path_.steps.pop_back();
            }
            if (alignment.has_moved[origin]) continue;
            ++passed;
            list_removed();
        }
    }

private:
    static RecordPath below(RecordPath parent, RecordPath::Step step) {
        parent.steps.push_back(std::move(step));
        return parent;
    }

    const std::vector<KeyField>& keys_;
    RecordPath before_path_;
    RecordPath after_path_;
};

} // namespace

bool KeyField::is_used_in(const Node& root) const {
    RecordPath path;
    return edit::is_used(*this, root, path);
}

std::vector<Difference> diff(const Node& before, const Node& after, const std::vector<KeyField>& keys) {
    Differ differ(keys);
    if (!before.has_same_data(after)) differ.compare(before, after);
    return std::move(differ.differences);
}

} // namespace cairn
