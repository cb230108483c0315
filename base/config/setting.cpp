#include "config/setting.hpp"

namespace cairn::config {
namespace {

const std::optional<Stored>& stored_in(const Setting& setting, Layer layer) {
    if (layer == Layer::override) return setting.overridden;
    return layer == Layer::user ? setting.user : setting.shipped;
}

const Stored* under_own_name(const Setting& setting, Layer layer) {
    if (layer == Layer::user && setting.unsaved == Edit::Kind::set) return &setting.unsaved_value;
    if (layer == Layer::user && setting.unsaved == Edit::Kind::remove) return nullptr;
    const std::optional<Stored>& stored = stored_in(setting, layer);
    return stored ? &*stored : nullptr;
}

detail::Verdict judge(const detail::Declaration& declaration, const Stored* stored) {
    return stored != nullptr && stored->fault.empty() ? declaration.judge(stored->text) : detail::Verdict{};
}

} // namespace

const Stored* Setting::in(Layer layer) const {
    const Stored* stored = under_own_name(*this, layer);
    for (const Setting* older : former) {
        if (stored == nullptr) stored = under_own_name(*older, layer);
    }
    return stored;
}

bool Setting::is_in_a_file() const { return in(Layer::user) != nullptr || in(Layer::shipped) != nullptr; }

bool Setting::is_known() const { return default_text || is_in_a_file() || in(Layer::override) != nullptr; }

std::string legal_values(const OptionInfo& info) {
    const std::string bounds =
        " from " + OptionText<double>::format(info.minimum) + " to " + OptionText<double>::format(info.maximum);
    std::string labels;
    for (const std::string& label : info.choices) labels += (labels.empty() ? "" : ", ") + label;
    switch (info.kind) {
    case OptionInfo::Kind::boolean: return "0 or 1";
    case OptionInfo::Kind::integer_range: return "a whole number" + bounds;
    case OptionInfo::Kind::real_range: return "a number" + bounds;
    case OptionInfo::Kind::choice: return "one of " + labels;
    case OptionInfo::Kind::flags: return "any of " + labels + ", joined by |";
    default: return "a value like " + core::quoted(info.default_value.value_or(""));
    }
}

void complain(const Setting& setting, const Stored& stored, const std::string& wanted, const std::string& stand_in,
              std::vector<Notice>& notices) {
    if (stored.was_noticed) return;
    stored.was_noticed = true;
    const std::string cause =
        stored.fault.empty() ? "wanted " + wanted + ", found " + core::quoted(stored.text) : stored.fault;
    notices.push_back({NoticeCode::bad_option,
                       cause + "; using " + core::quoted(stand_in),
                       stored.file ? *stored.file : "",
                       stored.line,
                       {{{setting.section}, {setting.option}}}});
}

bool resolve(const Setting& setting, detail::Declaration& declaration, std::vector<Notice>& notices) {
    OptionInfo& info = declaration.info;
    std::string value = info.default_value.value_or("");
    std::vector<const Stored*> unfit;
    info.layer = Layer::code;
    for (const Layer layer : stored_layers) {
        const Stored* stored = setting.in(layer);
        const detail::Verdict verdict = judge(declaration, stored);
        if (stored != nullptr && (!verdict.legal_text || verdict.was_clamped)) unfit.push_back(stored);
        if (!verdict.legal_text) continue;
        value = *verdict.legal_text;
        info.layer = layer;
        break;
    }
    for (const Stored* stored : unfit) complain(setting, *stored, legal_values(info), value, notices);
    if (value == info.value) return false;
    info.value = std::move(value);
    declaration.adopt();
    return true;
}

OptionInfo describe(const Setting& setting) {
    const Stored* shipped = setting.in(Layer::shipped);
    if (setting.declaration) {
        OptionInfo info = setting.declaration->info;
        if (auto legal = judge(*setting.declaration, shipped).legal_text) info.default_value = std::move(legal);
        return info;
    }
    OptionInfo info{setting.section, setting.option, setting.default_text.value_or("")};
    if (shipped != nullptr || setting.default_text)
        info.default_value.emplace(shipped != nullptr ? shipped->text : info.value);
    for (const Layer layer : stored_layers) {
        const Stored* stored = setting.in(layer);
        if (stored == nullptr) continue;
        info.value = stored->text;
        info.layer = layer;
        break;
    }
    return info;
}

} // namespace cairn::config
