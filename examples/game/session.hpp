#pragma once

#include "world.hpp"

/// One sitting at the game: what the keys do, the options, and saving and loading.
class Session {
public:
    Session(const cairn::StandardFolders& folders, const cairn::FileName& defaults, cairn::path::Directories where,
            const std::vector<std::string>& overrides);

    /// Starts a new game, or resumes from a state file outside the slots if one is named.
    cairn::Status start(const cairn::FileName& state_file);
    void press(char key);
    void step();
    /// Waits for the saves that are still running.
    cairn::Status finish() { return saver_.finish(); }

    [[nodiscard]] bool is_running() const { return is_running_; }
    [[nodiscard]] std::chrono::duration<double> cycle() const {
        return std::chrono::duration<double>(1.0 / *steps_per_second_);
    }
    [[nodiscard]] std::string screen() const;

private:
    [[nodiscard]] cairn::NoticeSink notices();
    [[nodiscard]] cairn::SlotContents to_save() const;
    cairn::Status open_content();
    cairn::Status load(const cairn::SlotId& id);
    void tell(const std::string& message);
    void check(const cairn::Status& status);

    std::vector<std::string> messages_;
    cairn::Config config_;
    cairn::Option<int> steps_per_second_;
    cairn::Option<int> autosave_seconds_;
    cairn::Option<std::string> player_;
    cairn::path::Directories where_;
    cairn::SaveSlots slots_;
    cairn::BackgroundSaver saver_;
    std::optional<cairn::Content> content_;
    cairn::Watch catalogue_watch_;
    World world_;
    std::optional<std::vector<cairn::SlotInfo>> menu_;
    bool is_running_ = true;
};
