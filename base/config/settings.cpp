#include "config/settings.hpp"

#include "core/error.hpp"
#include "core/exceptions.hpp"

#include <algorithm>

// Reading and changing options in memory. settings_files.cpp ties them to the disk.
namespace cairn::detail {

using config::Edit;
using config::FullName;
using config::Name;
using config::Stored;

Declaration::~Declaration() = default;

Status Declaration::set(std::string text) const {
    const std::shared_ptr<Settings> store = settings.lock();
    if (!store)
        return Error(ErrorCode::invalid, "its configuration is closed").with_path({{{info.section}, {info.name}}});
    return store->apply(std::array{OptionChange{OptionChange::Kind::set, info.section, info.name, std::move(text)}});
}

void Settings::tell(const Notice& notice) const { core::notify(options_.notices, notice); }

config::Setting* Settings::find(Name name) const {
    const auto found = by_name_.find(name);
    return found != by_name_.end() ? found->second : nullptr;
}

config::Setting* Settings::find_full(std::string_view full_name) const {
    if (const Result<FullName> name = FullName::parse(full_name)) {
        Setting* setting = find(name->name());
        if (setting != nullptr && setting->is_known()) return setting;
    }
    for (std::size_t dot = full_name.find('.'); dot != std::string_view::npos; dot = full_name.find('.', dot + 1)) {
        Setting* setting = find({full_name.substr(0, dot), full_name.substr(dot + 1)});
        if (setting != nullptr && setting->is_known()) return setting;
    }
    return nullptr;
}

bool Settings::knows(std::string_view full_name) const {
    if (find_full(full_name) != nullptr) return true;
    const Result<FullName> name = FullName::parse(full_name);
    const Setting* setting = name ? find(name->name()) : nullptr;
    return setting != nullptr && !setting->successors.empty();
}

config::Setting& Settings::obtain(Name name) {
    if (Setting* setting = find(name)) return *setting;
    Setting& setting = settings_.emplace_back(Setting{std::string(name.section), std::string(name.option)});
    by_name_.emplace(setting.name(), &setting);
    return setting;
}

config::Setting& Settings::obtain_full(std::string_view full_name) {
    Setting* known = find_full(full_name);
    return known != nullptr ? *known : obtain(FullName::parse(full_name).value().name());
}

void Settings::give_default(Setting& setting, std::string text) {
    setting.default_text = std::move(text);
    const bool is_in_a_file = setting.is_in_a_file();
    if (is_in_a_file && setting.unsaved == Edit::Kind::create) setting.unsaved.reset();
    if (!is_in_a_file && !setting.unsaved) setting.unsaved = Edit::Kind::create;
}

void Settings::read(Name name, TextCheck is_readable, const std::function<bool(std::string_view)>& accept,
                    const std::function<std::string()>& default_text) {
    Setting* setting = &obtain(name);
    setting->is_readable = is_readable;
    if (!setting->default_text) give_default(*setting, default_text());
    if (setting->declaration && accept(setting->declaration->info.value)) return;

    std::vector<const Stored*> unfit;
    const Stored* accepted = nullptr;
    for (const Layer layer : config::stored_layers) {
        const Stored* stored = setting->in(layer);
        if (stored == nullptr) continue;
        if (stored->fault.empty() && accept(stored->text)) {
            accepted = stored;
            break;
        }
        if (!stored->was_noticed) unfit.push_back(stored);
    }
    // The file will get the default of the first read, so later reads give that too, whatever their own default is.
    if (accepted == nullptr && setting->unsaved == Edit::Kind::create) accept(*setting->default_text);
    for (const Stored* stored : unfit) {
        config::complain(*setting, *stored, config::legal_values({.default_value = default_text()}),
                         accepted != nullptr ? accepted->text : default_text(), untold_);
    }
    if (!unfit.empty()) publish({});
}

void Settings::declare(const std::shared_ptr<Declaration>& declaration, const OptionDetails& details) {
    OptionInfo& info = declaration->info;
    info.description = details.description;
    info.value = info.default_value.value_or("");
    Setting* setting = &obtain({info.section, info.name});

    for (const std::string& former : details.formerly) {
        const Result<FullName> name =
            former.find('.') == std::string::npos ? FullName{info.section, former} : FullName::parse(former);
        if (!name) tell({NoticeCode::bad_option, name.error().cause(), file_name().text()});
        Setting* older = name ? &obtain(name->name()) : nullptr;
        if (older == nullptr || older == setting || std::ranges::count(setting->former, older) != 0) continue;
        setting->former.push_back(older);
        older->successors.push_back(setting);
    }
    if (!declaration->judge(info.value).legal_text) {
        tell({NoticeCode::bad_option,
              "its default is not " + config::legal_values(info),
              file_name().text(),
              0,
              {{{info.section}, {info.name}}}});
    }
    setting->declaration = declaration;
    std::erase_if(setting->declarations, [](const auto& earlier) { return earlier.expired(); });
    setting->declarations.push_back(declaration);
    give_default(*setting, info.value);
    publish({setting});
}

Result<std::string> Settings::legal_text(const OptionChange& change) const {
    const Name name{change.section, change.name};
    if (!change.reads_back) {
        return Error(ErrorCode::out_of_range, core::quoted(change.text) + " is no value of the option's type")
            .with_path({{{change.section}, {change.name}}});
    }
    const Setting* setting = find(name);
    if (change.kind != OptionChange::Kind::set || setting == nullptr || !setting->declaration) return change.text;

    const Verdict verdict = setting->declaration->judge(change.text);
    if (verdict.legal_text && !verdict.was_clamped) return *verdict.legal_text;
    return Error(ErrorCode::out_of_range,
                 "wanted " + config::legal_values(setting->declaration->info) + ", found " + core::quoted(change.text))
        .with_path({{{setting->section}, {setting->option}}});
}

Status Settings::apply(std::span<const OptionChange> changes) {
    std::vector<std::string> texts;
    for (const OptionChange& change : changes) {
        Result<std::string> text = legal_text(change);
        if (!text) return text.error().with_file(file_name().text());
        texts.push_back(std::move(*text));
    }
    changed_unseen_ = changed_unseen_ || user_file_.is_blanked() || user_file_.has_changed_on_disk();
    std::vector<Setting*> changed;
    for (const OptionChange& change : changes) {
        Setting& setting = obtain({change.section, change.name});
        setting.overridden.reset();
        for (Setting* older : setting.former) older->overridden.reset();
        if (change.kind == OptionChange::Kind::set) {
            set(setting, std::move(texts[changed.size()]));
        } else {
            clear(setting, change.kind);
        }
        changed.push_back(&setting);
    }
    publish(std::move(changed));
    return {};
}

void Settings::set(Setting& setting, std::string text) {
    // Where the user's own spelling means the same, it stays.
    if (setting.declaration && setting.user && setting.user->fault.empty()) {
        const Verdict verdict = setting.declaration->judge(setting.user->text);
        if (verdict.legal_text == text && !verdict.was_clamped) text = setting.user->text;
    }
    const bool is_in_file = setting.user && setting.user->fault.empty() && setting.user->text == text;
    setting.unsaved = is_in_file ? std::nullopt : std::optional(Edit::Kind::set);
    setting.unsaved_value = {std::move(text)};
}

void Settings::clear(Setting& setting, OptionChange::Kind kind) const {
    for (Setting* older : setting.former) older->unsaved = Edit::Kind::remove;
    const bool has_only_code_default =
        setting.default_text && setting.in(Layer::shipped) == nullptr && shipped_status();
    if (kind == OptionChange::Kind::reset && has_only_code_default) {
        set(setting, *setting.default_text);
        return;
    }
    setting.unsaved = Edit::Kind::remove;
    if (!setting.declaration) setting.default_text.reset();
}

void Settings::override_with(std::span<const config::Assignment> assignments, const std::string& source) {
    const auto file = std::make_shared<const std::string>(source);
    std::vector<Setting*> changed;
    for (const config::Assignment& assignment : assignments) {
        Setting& setting = obtain_full(assignment.full_name);
        setting.overridden = Stored{.text = assignment.value, .file = file, .line = assignment.line};
        changed.push_back(&setting);
    }
    publish(std::move(changed));
}

void Settings::publish(std::vector<Setting*> changed) {
    // A change under a former name is one to the option that has that name now.
    for (std::size_t count = changed.size(); count > 0; --count) {
        const std::vector<Setting*>& successors = changed[count - 1]->successors;
        changed.insert(changed.end(), successors.begin(), successors.end());
    }
    std::vector<std::weak_ptr<std::function<void()>>> listeners;
    for (const Setting* setting : changed) {
        for (const std::weak_ptr<Declaration>& each : setting->declarations) {
            const std::shared_ptr<Declaration> declaration = each.lock();
            if (!declaration || !config::resolve(*setting, *declaration, untold_)) continue;
            listeners.insert(listeners.end(), declaration->listeners.begin(), declaration->listeners.end());
        }
    }
    for (const Notice& notice : std::exchange(untold_, {})) tell(notice);
    for (const auto& each : listeners) {
        if (const auto listener = each.lock()) (*listener)();
    }
}

void Settings::close() {
    for (const Setting& setting : settings_) {
        const bool exists = setting.default_text || !setting.successors.empty() || setting.user || setting.shipped;
        if (setting.overridden && !exists) {
            untold_.push_back({NoticeCode::bad_option,
                               "was overridden, but there is no such option",
                               *setting.overridden->file,
                               setting.overridden->line,
                               {{{setting.section}, {setting.option}}}});
        }
        for (const std::weak_ptr<Declaration>& each : setting.declarations) {
            if (const std::shared_ptr<Declaration> declaration = each.lock()) declaration->listeners.clear();
        }
    }
    Status saved;
    if (core::runs_out_of_memory([&] { saved = save(); }))
        saved = core::out_of_memory("saving").with_file(file_name().text());
    if (!saved)
        untold_.push_back(
            {NoticeCode::not_saved, "the settings were not saved: " + saved.error().cause(), saved.error().file()});
    publish({});
}

void Settings::publish_all() {
    std::vector<Setting*> all;
    all.reserve(settings_.size());
    for (Setting& setting : settings_) all.push_back(&setting);
    publish(std::move(all));
}

std::vector<OptionInfo> Settings::list() const {
    std::vector<const Setting*> known;
    for (const Setting& setting : settings_) {
        const bool is_only_former_name = !setting.successors.empty() && !setting.default_text;
        if (setting.is_known() && !is_only_former_name) known.push_back(&setting);
    }
    constexpr std::size_t last = ~std::size_t{0};
    std::ranges::stable_sort(known, {}, [&](const Setting* setting) {
        return std::pair(setting->user ? setting->user->position : last,
                         setting->shipped ? setting->shipped->position : last);
    });
    std::vector<OptionInfo> infos;
    infos.reserve(known.size());
    for (const Setting* setting : known) infos.push_back(config::describe(*setting));
    return infos;
}

} // namespace cairn::detail
