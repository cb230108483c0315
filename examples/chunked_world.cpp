// A world that is too large for memory streams its chunks from a slot, and each autosave writes only those that
// changed.
#include <cairn/cairn.hpp>

#include <cstdio>
#include <filesystem>

namespace {

struct Chunk {
    std::vector<std::uint16_t> tiles = std::vector<std::uint16_t>(64 * std::size_t{64});
    int visits = 0;
};
CAIRN_ALL_FIELDS(Chunk, tiles, visits);

std::string file_of(int index) { return "chunks/" + std::to_string(index) + ".data"; }

/// Holds the chunks that differ from `base_`, and reads all others from it when they are needed.
class World {
public:
    World(const cairn::SaveSlots& slots, cairn::Slot base) : slots_(slots), base_(std::move(base)) {}

    [[nodiscard]] cairn::Result<Chunk> get(int index) const {
        if (const auto found = changed_.find(index); found != changed_.end()) return found->second.chunk;
        return base_.load<Chunk>(file_of(index));
    }

    void set(int index, Chunk chunk) { changed_[index] = {std::move(chunk)}; }

    /// It needn't wait for the last one, as each save builds on the one before it.
    void start_autosave() {
        cairn::SlotContents contents = cairn::SlotContents::based_on(base_);
        for (auto& [index, change] : changed_) {
            if (!change.is_in_a_save) contents.add(file_of(index), change.chunk);
            change.is_in_a_save = true;
        }
        pending_ = saver_.autosave(slots_, std::move(contents));
    }

    /// Call it each frame.
    cairn::Status poll() { return pending_ && pending_->is_done() ? finish_autosave() : cairn::Status(); }

    /// A chunk is let go only once it can be read from `base_`.
    cairn::Status finish_autosave() {
        if (!pending_) return {};
        cairn::Result<cairn::Slot> saved = pending_->wait_for_slot();
        pending_.reset();
        if (!saved) return saved.error();
        base_ = std::move(*saved);
        std::erase_if(changed_, [](const auto& entry) { return entry.second.is_in_a_save; });
        return {};
    }

private:
    struct Change {
        Chunk chunk;
        bool is_in_a_save = false;
    };

    cairn::SaveSlots slots_;
    cairn::Slot base_;
    std::map<int, Change> changed_;
    cairn::BackgroundSaver saver_;
    std::optional<cairn::PendingSave> pending_;
};

constexpr int chunks = 100;
constexpr int steps = 30;

/// A few chunks at a time, so that a new world needn't fit into memory either.
cairn::Status generate(const cairn::SaveSlots& slots) {
    cairn::SlotContents contents;
    for (int index = 0; index < chunks; ++index) {
        contents.add(file_of(index), Chunk());
        if (index % 50 != 49 && index != chunks - 1) continue;
        const cairn::Result<cairn::Slot> saved = slots.autosave(contents);
        if (!saved) return saved.error();
        contents = cairn::SlotContents::based_on(*saved);
    }
    return {};
}

cairn::Status walk(World& world) {
    for (int step = 0; step < steps; ++step) {
        cairn::Result<Chunk> chunk = world.get(step);
        if (!chunk) return chunk.error();
        ++chunk->visits;
        world.set(step, std::move(*chunk));
        if (cairn::Status saved = world.poll(); !saved) return saved;
        if (step % 10 == 0) world.start_autosave();
    }
    world.start_autosave();
    return world.finish_autosave();
}

cairn::Result<int> count_visits(const cairn::Slot& slot) {
    int visits = 0;
    for (const std::string& name : slot.info.files) {
        const cairn::Result<Chunk> chunk = slot.load<Chunk>(name);
        if (!chunk) return chunk.error();
        visits += chunk->visits;
    }
    return visits;
}

} // namespace

int main() {
    std::error_code ignored;
    std::filesystem::remove_all("chunked-saves", ignored);
    const cairn::SaveSlots slots("chunked-saves", {.check = cairn::SlotCheck::on_read});
    const auto newest = [&] { return slots.load_newest(); };
    const auto play = [&](cairn::Slot slot) {
        World world(slots, std::move(slot));
        return walk(world);
    };

    const cairn::Result<int> visits =
        generate(slots).and_then(newest).and_then(play).and_then(newest).and_then(count_visits);
    if (!visits) {
        std::printf("%s\n", visits.error().message().c_str());
        return 1;
    }
    std::printf("%d of %d chunks were visited\n", *visits, chunks);
    return *visits == steps ? 0 : 1;
}
