#pragma once

#include <cairn/detail/reflect/state/reporter.hpp>

#include <functional>

namespace cairn::detail {

class Decoder;
class PathTree;

/// Where a value that is being read will end up.
enum class Stay : std::uint8_t {
    in_place, ///< Where it is.
    key,      ///< Where it is, but a container looks at it before it takes it, so its hooks run before that.
    moved,    ///< Elsewhere, so its hooks run before the move, and no pointer may lead into it.
};

/// When a value that waits is handed over.
enum class Turn : std::uint8_t {
    first, ///< A raw pointer that its container doesn't follow. The game's code may look into that container later.
    later,
};

/// The work of a load that must wait for pointers: in a cycle or a long chain, a shared pointer leads to an object that
/// isn't filled yet, and a raw pointer is set only once the whole document is read.
///
/// Each such event counts as a *wait*. A value during which there was one is kept where it was read, and is given to
/// its container, its adapter or its setter afterwards. Hooks come last.
class CAIRN_API Postponed {
    struct Surroundings {
        Stay stay = Stay::in_place;
        std::size_t since = 0;
    };

public:
    /// It is given a copy of its location.
    using Task = std::function<Outcome(const Location&)>;

    /// Says where the values that are read meanwhile will end up. `since` is a count of `waits`.
    class Scope {
    public:
        Scope(Postponed& postponed, Stay stay, std::size_t since) : postponed_(postponed), outer_(postponed.now_) {
            if (stay != Stay::in_place) postponed.now_ = {stay > outer_.stay ? stay : outer_.stay, since};
        }
        /// For a shared object, which stays in place wherever the pointer to it lies.
        explicit Scope(Postponed& postponed) : postponed_(postponed), outer_(postponed.now_) { postponed.now_ = {}; }
        Scope(const Scope&) = delete;
        Scope& operator=(const Scope&) = delete;
        ~Scope() { postponed_.now_ = outer_; }

    private:
        Postponed& postponed_;
        Surroundings outer_;
    };

    /// How many tasks there are of the kinds whose order matters.
    struct Mark {
        std::size_t moves = 0;
        std::size_t hooks = 0;
    };

    explicit Postponed(Decoder& decoder);
    Postponed(const Postponed&) = delete;
    Postponed& operator=(const Postponed&) = delete;
    ~Postponed();

    [[nodiscard]] std::size_t waits() const { return waits_; }
    void note_wait() { ++waits_; }
    [[nodiscard]] Stay stay() const { return now_.stay; }

    /// For a task that gives a value to its container, its adapter or its setter. It counts as a wait.
    Outcome add(const Location& location, Task move, Turn turn = Turn::later);
    [[nodiscard]] bool must_hook_wait() const { return waits_ != now_.since; }
    Outcome add_hook(const Location& location, Task run);

    [[nodiscard]] Mark mark() const;
    /// Each mark starts a group of tasks. Makes the last group run first, and the first one last.
    void reverse_groups(std::span<const Mark> starts);
    /// Runs all the tasks, and starts again with no waits.
    Outcome run();

    /// The locations of the tasks, and of whatever else is dealt with after its location is gone.
    PathTree& paths();

private:
    struct Queues;

    Queues& queues();

    Decoder& decoder_;
    std::size_t waits_ = 0;
    Surroundings now_;
    std::unique_ptr<Queues> queues_;
};

} // namespace cairn::detail
