#pragma once

#include "config/config_file.hpp"
#include "config/overrides.hpp"
#include "config/setting.hpp"

#include <deque>
#include <set>
#include <unordered_map>

namespace cairn::detail {

/// The store behind a `Config`, which its options can outlive.
class Settings {
public:
    Settings(const FileName& file, ConfigOptions options);

    [[nodiscard]] Status status() const;
    void tell(const Notice& notice) const;

    void read(config::Name name, TextCheck is_readable, const std::function<bool(std::string_view)>& accept,
              const std::function<std::string()>& default_text);
    void declare(const std::shared_ptr<Declaration>& declaration, const OptionDetails& details);
    Status apply(std::span<const OptionChange> changes);
    void override_with(std::span<const config::Assignment> assignments, const std::string& source);

    [[nodiscard]] std::vector<OptionInfo> list() const;
    /// Where the name as `FullName` reads it is unknown, a section with dots is found without its quotes too.
    [[nodiscard]] config::Setting* find_full(std::string_view full_name) const;
    /// Whether a file or the code has this option, under its current name or a former one.
    [[nodiscard]] bool knows(std::string_view full_name) const;
    [[nodiscard]] const FileName& file_name() const { return user_file_.name(); }

    /// Ends the callbacks, whose objects may be gone by now, and saves. What went wrong becomes notices.
    void close();
    Status save();
    bool poll();

private:
    using Setting = config::Setting;
    /// What becomes of an unsaved change to an option that was edited in the file too.
    enum class OwnChanges : std::uint8_t { win, yield };

    [[nodiscard]] Setting* find(config::Name name) const;
    [[nodiscard]] Status shipped_status() const;
    Setting& obtain(config::Name name);
    Setting& obtain_full(std::string_view full_name);
    static void give_default(Setting& setting, std::string text);

    Result<std::string> legal_text(const OptionChange& change) const;
    static void set(Setting& setting, std::string text);
    void clear(Setting& setting, OptionChange::Kind kind) const;

    /// Copies a file's options into a layer.
    void take_in(const config::ConfigFile& file, std::optional<config::Stored> Setting::* layer,
                 OwnChanges own_changes);
    /// The same for an edit that a poll found. `was_usable` is false if the file was broken or unreadable before it.
    void take_in_edit(const config::ConfigFile& file, bool was_usable);
    /// Brings declarations up to date, and only then gives notices and calls listeners.
    void publish(std::vector<Setting*> changed);
    void publish_all();

    ConfigOptions options_;
    config::ConfigFile shipped_file_;
    config::ConfigFile user_file_;
    std::deque<Setting> settings_;
    std::unordered_map<config::Name, Setting*, config::Name::Hash> by_name_;
    /// Notices that wait for the next `publish`.
    std::vector<Notice> untold_;
    /// Whether an option was changed while the file had an edit that wasn't read yet.
    bool changed_unseen_ = false;
    /// The notices about the files' content that were given, so that reading a file again doesn't repeat them.
    std::set<std::string> told_remarks_;
    std::chrono::steady_clock::time_point last_poll_ = std::chrono::steady_clock::now();
};

} // namespace cairn::detail
