#include "config/settings.hpp"
#include "core/exceptions.hpp"

namespace cairn {
namespace {

Error no_such_option(std::string_view full_name, const FileName& file) {
    const Result<config::Name> name = config::Name::parse(full_name);
    return (name ? Error(ErrorCode::not_found, "there is no option " + core::quoted(full_name)) : name.error())
        .with_file(file.text());
}

} // namespace

Config::Config(std::shared_ptr<detail::Settings> settings) : settings_(std::move(settings)) {}

Config Config::open(const FileName& file, ConfigOptions options) {
    return Config(std::make_shared<detail::Settings>(file, std::move(options)));
}

Config::Config(Config&& other) noexcept = default;

Config& Config::operator=(Config&& other) noexcept {
    Config closing(std::move(other));
    std::swap(settings_, closing.settings_);
    return *this;
}

Config::~Config() {
    if (settings_) core::catching([&] { settings_->close(); });
}

Status Config::status() const { return settings_->status(); }

void Config::read(std::string_view section, std::string_view name, detail::TextCheck is_readable,
                  const std::function<bool(std::string_view)>& accept,
                  const std::function<std::string()>& default_text) {
    settings_->read({section, name}, is_readable, accept, default_text);
}

void Config::enrol(const std::shared_ptr<detail::Declaration>& declaration, const OptionDetails& details) {
    declaration->settings = settings_;
    settings_->declare(declaration, details);
}

Status Config::reset(std::string_view section, std::string_view name) {
    ConfigChanges changes;
    changes.reset(section, name);
    return apply(changes);
}

Status Config::remove(std::string_view section, std::string_view name) {
    ConfigChanges changes;
    changes.remove(section, name);
    return apply(changes);
}

Status Config::apply(ConfigChanges& changes) {
    // Taken out first, since a callback may add to `changes`.
    std::vector<detail::OptionChange> taken = std::exchange(changes.changes_, {});
    Status applied = settings_->apply(taken);
    if (!applied) changes.changes_ = std::move(taken);
    return applied;
}

std::vector<OptionInfo> Config::list() const { return settings_->list(); }

Result<OptionInfo> Config::describe(std::string_view full_name) const {
    const config::Setting* setting = settings_->find_full(full_name);
    if (setting == nullptr) return no_such_option(full_name, settings_->file_name());
    return config::describe(*setting);
}

Status Config::set_text(std::string_view full_name, std::string_view text) {
    const config::Setting* setting = settings_->find_full(full_name);
    if (setting == nullptr) return no_such_option(full_name, settings_->file_name());
    const bool is_readable = setting->declaration || setting->is_readable == nullptr || setting->is_readable(text);
    return settings_->apply(std::array{detail::OptionChange{detail::OptionChange::Kind::set, setting->section,
                                                            setting->option, std::string(text), is_readable}});
}

Status Config::override_from_text(std::string_view text, const std::string& source) {
    const Result<std::vector<config::Assignment>> assignments = config::parse_assignments(text);
    if (!assignments) return assignments.error().with_file(source);
    settings_->override_with(*assignments, source);
    return {};
}

std::vector<std::string> Config::override_from_words(const std::vector<std::string>& words) {
    std::vector<config::Assignment> assignments;
    std::vector<std::string> others;
    for (const std::string& word : words) {
        std::optional<config::Assignment> assignment = config::parse_word(word);
        if (!assignment && word.starts_with("--") && config::Name::parse(std::string_view(word).substr(2))) {
            settings_->tell({NoticeCode::bad_option, "has no value; write " + word + "=VALUE", "the command line"});
        }
        assignment ? assignments.push_back(std::move(*assignment)) : others.push_back(word);
    }
    settings_->override_with(assignments, "the command line");
    return others;
}

Status Config::save() { return settings_->save(); }
bool Config::poll() { return settings_->poll(); }

} // namespace cairn
