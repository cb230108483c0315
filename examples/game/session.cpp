#include "session.hpp"

#include <algorithm>

Session::Session(const cairn::StandardFolders& folders, const cairn::FileName& defaults, cairn::path::Directories where,
                 const std::vector<std::string>& overrides)
    : config_(cairn::Config::open(folders.config / "settings.xml", {.defaults = defaults, .notices = notices()})),
      steps_per_second_(config_.range("Game", "StepsPerSecond", 20, 1, 1000)),
      autosave_seconds_(config_.range("Game", "AutosaveSeconds", 30, 1, 3600)),
      player_(config_.option("Player", "Name", "Talan", {.description = "It goes into the titles of saves"})),
      where_(std::move(where)), slots_(folders.saves, {.notices = notices()}) {
    for (const std::string& word : config_.override_from_words(overrides)) tell("Unknown argument: " + word);
}

cairn::NoticeSink Session::notices() {
    return [this](const cairn::Notice& notice) { tell(notice.message()); };
}

void Session::tell(const std::string& message) {
    constexpr std::size_t most = 4;
    if (!message.empty()) messages_.push_back(cairn::printable(message));
    if (messages_.size() > most) messages_.erase(messages_.begin());
}

void Session::check(const cairn::Status& status) {
    if (!status) tell(status.error().message());
}

cairn::Status Session::open_content() {
    cairn::Result<cairn::Content> content = cairn::Content::open(where_, {.notices = notices()});
    if (!content) return content.error();
    content_ = std::move(*content);
    const auto use_catalogue = [this](Catalogue catalogue) {
        world_.set_catalogue(std::move(catalogue));
        tell("The items were reloaded.");
    };
    return content_->watch<Catalogue>(catalogue_file, use_catalogue).transform([&](cairn::Watch watch) {
        catalogue_watch_ = std::move(watch);
    });
}

cairn::Status Session::start(const cairn::FileName& state_file) {
    const cairn::Result<State> state = state_file.empty() ? State() : cairn::load<State>(state_file);
    if (!state) return state.error();
    std::vector<cairn::Addon> installed;
    std::vector<std::string> enabled;
    for (const cairn::FileName& directory : where_.addons) {
        installed.push_back(cairn::read_addon(directory));
        enabled.push_back(installed.back().manifest.id);
    }
    // An add-on that causes an error is left out, and so are those that need it.
    while (true) {
        const cairn::LoadOrder order = cairn::order_addons(installed, enabled);
        where_.addons = order.directories();
        cairn::Result<World> world = open_content().and_then([&] { return World::open(*content_, *state); });
        if (world) {
            for (const cairn::AddonProblem& problem : order.problems) tell("Left out " + problem.message());
            world_ = std::move(*world);
            return {};
        }
        const auto faulty =
            std::ranges::find(installed, cairn::FileName(world.error().addon()), &cairn::Addon::directory);
        if (faulty == installed.end()) return world.error();
        faulty->health = world.error();
    }
}

void Session::press(char key) {
    if (const std::optional<std::vector<cairn::SlotInfo>> menu = std::exchange(menu_, std::nullopt)) {
        const auto chosen = static_cast<std::size_t>(key - '1');
        if (chosen < menu->size()) check(load((*menu)[chosen].id));
        return;
    }
    switch (key) {
    case 'w': tell(world_.move(0, -1)); break;
    case 'a': tell(world_.move(-1, 0)); break;
    case 's': tell(world_.move(0, 1)); break;
    case 'd': tell(world_.move(1, 0)); break;
    case 'k':
        saver_.save(slots_, cairn::SlotId::quick(), to_save());
        tell("Saving.");
        break;
    case 'l':
        check(saver_.finish());
        check(slots_.list().transform([&](std::vector<cairn::SlotInfo> slots) { menu_ = std::move(slots); }));
        break;
    case 'q': is_running_ = false; break;
    default: break;
    }
}

void Session::step() {
    config_.poll();
    content_->poll();
    check(saver_.poll());
    if (menu_) return;
    tell(world_.step());
    if (world_.state().steps % static_cast<std::uint64_t>(*autosave_seconds_ * *steps_per_second_) == 0)
        saver_.autosave(slots_, to_save());
}

cairn::SlotContents Session::to_save() const {
    cairn::SlotContents contents = world_.to_save();
    contents.metadata.title = *player_ + " with " + std::to_string(world_.state().gold) + " gold";
    contents.metadata.play_time =
        std::chrono::round<std::chrono::milliseconds>(cycle() * static_cast<double>(world_.state().steps));
    contents.metadata.game_version = cairn::version();
    contents.metadata.set_addons(content_->addons());
    return contents;
}

cairn::Status Session::load(const cairn::SlotId& id) {
    const cairn::Result<cairn::Slot> slot = slots_.load_or_backup(id);
    if (!slot) return slot.error();
    const cairn::Result<State> state = slot->load<State>("state.data");
    if (!state) return state.error();
    const cairn::Status mounted = content_->set_save(*slot);
    cairn::Result<World> loaded = mounted.and_then([&] { return World::open(*content_, *state); });
    // The world now has all that it needs of the slot.
    check(content_->set_save({}));
    return std::move(loaded).transform([&](World world) {
        world_ = std::move(world);
        tell("Loaded " + slot->info.metadata.title + '.');
    });
}

std::string Session::screen() const {
    std::string text = world_.picture() + "wasd: move   k: quick save   l: load   q: quit\n";
    if (menu_) {
        text = menu_->empty() ? "There are no saves. Press any key.\n" : "Load which? Any other key goes back.\n";
        int number = 0;
        for (const cairn::SlotInfo& slot : *menu_) {
            ++number;
            text += std::to_string(number) + ": ";
            if (slot.id.kind() == cairn::SlotId::Kind::automatic) text += "[auto] ";
            text += cairn::printable(slot.metadata.title);
            if (!slot.health) text += " (damaged)";
            const cairn::AddonDifference addons = cairn::compare_addons(slot.metadata, content_->addons());
            for (const std::string& addon : addons.missing) text += " (needs " + cairn::printable(addon) + ')';
            for (const cairn::AddonDifference::VersionChange& older : addons.downgraded)
                text += " (needs " + cairn::printable(older.addon) + ' ' + older.saved.text() + ')';
            text += '\n';
        }
    }
    for (const std::string& message : messages_) text += message + '\n';
    return text;
}
