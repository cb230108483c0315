#include "backend/xml/xml_text.hpp"
#include "config/settings.hpp"
#include "core/exceptions.hpp"
#include "core/scope_exit.hpp"

namespace cairn {
namespace {

Error no_such_option(std::string_view full_name, const FileName& file) {
    const Result<config::FullName> name = config::FullName::parse(full_name);
    return (name ? Error(ErrorCode::not_found, "there is no option " + core::quoted(full_name)) : name.error())
        .with_file(file.text());
}

Error closed() { return {ErrorCode::invalid, "the configuration was moved from, so it is closed"}; }

/// Without its dashes, a word such as `saves/act.2=boss` may be a file, so only plain names are taken on trust.
bool takes(const detail::Settings& settings, Overrides taken, std::string_view word, std::string_view full_name) {
    const Result<config::FullName> name = config::FullName::parse(full_name);
    if (!name) return false;
    const bool is_plain = backend::is_xml_name(name->section) && backend::is_xml_name(name->option);
    return (taken == Overrides::any && (is_plain || word.starts_with("--"))) || settings.knows(full_name);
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

Status Config::status() const { return settings_ ? settings_->status() : closed(); }

void Config::read(std::string_view section, std::string_view name, detail::TextCheck is_readable,
                  const std::function<bool(std::string_view)>& accept,
                  const std::function<std::string()>& default_text) {
    if (settings_) settings_->read({section, name}, is_readable, accept, default_text);
}

void Config::enrol(const std::shared_ptr<detail::Declaration>& declaration, const OptionDetails& details) {
    declaration->settings = settings_;
    if (settings_) settings_->declare(declaration, details);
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
    if (!settings_) return closed();
    // Taken out first, since a callback may add to `changes`.
    std::vector<detail::OptionChange> taken = std::exchange(changes.changes_, {});
    core::ScopeExit give_back([&] { changes.changes_ = std::move(taken); });
    Status applied = settings_->apply(taken);
    if (applied) give_back.release();
    return applied;
}

std::vector<OptionInfo> Config::list() const { return settings_ ? settings_->list() : std::vector<OptionInfo>(); }

Result<OptionInfo> Config::describe(std::string_view full_name) const {
    if (!settings_) return closed();
    const config::Setting* setting = settings_->find_full(full_name);
    if (setting == nullptr) return no_such_option(full_name, settings_->file_name());
    return config::describe(*setting);
}

Status Config::set_text(std::string_view full_name, std::string_view text) {
    if (!settings_) return closed();
    const config::Setting* setting = settings_->find_full(full_name);
    if (setting == nullptr) return no_such_option(full_name, settings_->file_name());
    const bool is_readable = setting->declaration || setting->is_readable == nullptr || setting->is_readable(text);
    return settings_->apply(std::array{detail::OptionChange{detail::OptionChange::Kind::set, setting->section,
                                                            setting->option, std::string(text), is_readable}});
}

Status Config::override_from_text(std::string_view text, const std::string& source) {
    if (!settings_) return closed();
    const Result<std::vector<config::Assignment>> assignments = config::parse_assignments(text);
    if (!assignments) return assignments.error().with_file(source);
    settings_->override_with(*assignments, source);
    return {};
}

std::vector<std::string> Config::override_from_words(const std::vector<std::string>& words, Overrides taken) {
    if (!settings_) return words;
    std::vector<config::Assignment> assignments;
    std::vector<std::string> others;
    for (const std::string& word : words) {
        std::optional<config::Assignment> assignment = config::parse_word(word);
        if (assignment && takes(*settings_, taken, word, assignment->full_name)) {
            assignments.push_back(std::move(*assignment));
            continue;
        }
        others.push_back(word);
        const std::string_view name = word.starts_with("--") ? std::string_view(word).substr(2) : "";
        if (config::FullName::find_equals(name) == std::string_view::npos && takes(*settings_, taken, name, name)) {
            const std::string advice = " has no value; write " + word + "=VALUE";
            settings_->tell({NoticeCode::bad_option, word + advice, "the command line"});
        }
    }
    settings_->override_with(assignments, "the command line");
    return others;
}

Status Config::save() { return settings_ ? settings_->save() : closed(); }
bool Config::poll() { return settings_ && settings_->poll(); }

} // namespace cairn
