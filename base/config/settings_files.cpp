#include "config/settings.hpp"

#include <algorithm>

namespace cairn::detail {
namespace {

using config::Edit;
using config::Stored;

Notice unusable(const Error& error) { return {NoticeCode::broken_file, error.cause(), error.file(), error.line()}; }

bool is_same(const std::optional<Stored>& a, const std::optional<Stored>& b) {
    return a.has_value() == b.has_value() && (!a || (a->text == b->text && a->fault == b->fault));
}

} // namespace

Settings::Settings(const FileName& file, ConfigOptions options)
    : options_(std::move(options)), shipped_file_(options_.defaults, options_), user_file_(file, options_) {
    shipped_file_.read();
    user_file_.read();
    take_in(shipped_file_, &Setting::shipped, OwnChanges::win);
    take_in(user_file_, &Setting::user, OwnChanges::win);
    if (const Status usable = status(); !usable) untold_.push_back(unusable(usable.error()));
    publish({});
}

Status Settings::status() const { return user_file_.status() ? shipped_status() : user_file_.status(); }

Status Settings::shipped_status() const {
    if (shipped_file_.status() && !shipped_file_.name().empty() && !shipped_file_.exists()) {
        return Error(ErrorCode::not_found, "the shipped defaults are missing").with_file(shipped_file_.name().text());
    }
    return shipped_file_.status();
}

void Settings::take_in(const config::ConfigFile& file, std::optional<Stored> Setting::* layer, OwnChanges own_changes) {
    const config::Document& document = file.document();
    const auto file_name = std::make_shared<const std::string>(file.name().text());
    std::vector<Notice> remarks = document.remarks;
    std::unordered_map<const Setting*, Stored> found;
    for (const config::Document::Option& option : document.options) {
        const Setting& setting = obtain(document.name_of(option));
        const auto [stored, is_first] = found.try_emplace(&setting);
        if (!is_first) {
            remarks.push_back({NoticeCode::repeated_option,
                               "is also on line " + std::to_string(stored->second.line) + "; the last one wins",
                               {},
                               option.line,
                               {{{setting.section}, {setting.option}}}});
        }
        stored->second = {option.value, option.fault, file_name, option.line, option.element};
    }
    for (Setting& setting : settings_) {
        const auto entry = found.find(&setting);
        std::optional<Stored> now = entry != found.end() ? std::optional(std::move(entry->second)) : std::nullopt;
        const bool is_unchanged = is_same(setting.*layer, now);
        if (is_unchanged && now) now->was_noticed = (setting.*layer)->was_noticed;
        if (!is_unchanged && now && own_changes == OwnChanges::yield) setting.unsaved.reset();
        setting.*layer = std::move(now);
    }
    for (Notice& remark : remarks) {
        remark.file = *file_name;
        const std::string subject = remark.path.steps.empty() ? remark.text : "";
        const bool is_new = told_remarks_.insert(*file_name + remark.path.text() + subject).second;
        if (is_new) untold_.push_back(std::move(remark));
    }
}

void Settings::take_in_edit(const config::ConfigFile& file, bool was_usable) {
    if (&file == &shipped_file_) {
        take_in(file, &Setting::shipped, OwnChanges::win);
        return;
    }
    // An edit beats an unsaved change to the same option only if it is known to have come after it.
    const bool is_newer = was_usable && !changed_unseen_;
    changed_unseen_ = false;
    take_in(file, &Setting::user, is_newer ? OwnChanges::yield : OwnChanges::win);
}

Status Settings::save() {
    if (std::ranges::none_of(settings_, [](const Setting& setting) { return setting.unsaved.has_value(); })) return {};
    if (user_file_.has_changed_on_disk()) {
        user_file_.read();
        take_in(user_file_, &Setting::user, OwnChanges::win);
        publish_all();
    }
    std::vector<Edit> edits;
    for (const Setting& setting : settings_) {
        if (!setting.unsaved) continue;
        const bool is_default = setting.unsaved == Edit::Kind::create;
        // A default that was written down would hide a former name's value, or the shipped one, for good.
        if (is_default && (setting.is_in_a_file() || !shipped_status())) continue;
        edits.push_back({*setting.unsaved, setting.name(),
                         is_default ? *setting.default_text : setting.unsaved_value.text,
                         setting.declaration ? std::string_view(setting.declaration->info.description) : ""});
    }
    if (edits.empty() || user_file_.name().empty()) return {};

    Status written = user_file_.write(edits);
    if (written && user_file_.status() && !user_file_.is_blanked()) {
        for (Setting& setting : settings_) setting.unsaved.reset();
    }
    take_in(user_file_, &Setting::user, OwnChanges::win);
    publish_all();
    return written;
}

bool Settings::poll() {
    const auto now = std::chrono::steady_clock::now();
    if (now - last_poll_ < options_.poll_interval) return false;
    last_poll_ = now;

    bool has_changed = false;
    for (config::ConfigFile* file : {&shipped_file_, &user_file_}) {
        if (!file->has_changed_on_disk()) continue;
        const std::string earlier_fault = file->status() ? "" : file->status().error().message();
        file->read();
        if (file->is_blanked()) continue;
        if (file->status()) {
            take_in_edit(*file, earlier_fault.empty());
            has_changed = true;
        } else if (file->status().error().message() != earlier_fault) {
            tell(unusable(file->status().error()));
        }
    }
    if (has_changed) publish_all();
    return has_changed;
}

} // namespace cairn::detail
