// A settings menu that knows no option by name: it is drawn and edited from the declarations alone.
#include <cairn/cairn.hpp>

#include <algorithm>
#include <iostream>

namespace {

using Kind = cairn::OptionInfo::Kind;

void draw(const cairn::Config& config) {
    for (const cairn::OptionInfo& option : config.list()) {
        std::cout << option.section << '.' << option.name << ": ";
        if (option.kind == Kind::boolean) {
            std::cout << (option.value == "1" ? "[x]" : "[ ]");
        } else if (option.kind == Kind::integer_range || option.kind == Kind::real_range) {
            std::cout << option.minimum << " <" << option.value << "> " << option.maximum;
        } else if (option.kind == Kind::choice) {
            for (const std::string& label : option.choices)
                std::cout << (label == option.value ? '(' + label + ") " : label + ' ');
        } else {
            std::cout << cairn::printable(option.value);
        }
        std::cout << "   " << option.description << '\n';
    }
    std::cout << '\n';
}

/// What the right arrow key would make of an option.
std::string next_value(const cairn::OptionInfo& option) {
    if (option.kind == Kind::boolean) return option.value == "1" ? "0" : "1";
    if (option.kind == Kind::choice) {
        const auto next = std::ranges::find(option.choices, option.value) + 1;
        return next == option.choices.end() ? option.choices.front() : *next;
    }
    if (option.kind == Kind::free) return option.value;
    const double step = option.kind == Kind::integer_range ? 1 : (option.maximum - option.minimum) / 8;
    const double value = cairn::OptionText<double>::parse(option.value).value_or(option.minimum) + step;
    return cairn::OptionText<double>::format(value > option.maximum ? option.minimum : value);
}

enum class Shadows { off, hard, soft };
CAIRN_ENUM(Shadows, off, hard, soft);

} // namespace

int main(int count, char** words) {
    cairn::Config config = cairn::Config::open(
        "settings.xml", {.notices = [](const cairn::Notice& notice) { std::cout << notice.message() << '\n'; }});
    config.override_from_words({words + 1, words + count});

    config.option("Video", "Fullscreen", false, {.description = "Use the whole screen"});
    config.option("Video", "Shadows", Shadows::hard, {.description = "Soft ones cost the most"});
    config.choice("Video", "Rate", 60, {{"cinema", 24}, {"smooth", 60}}, {.description = "Frames a second"});
    config.range("Video", "Gamma", 1.0, 0.5, 2.5, {.description = "Brightness"});
    config.option("Player", "Name", "Talan", {.description = "Shown to other players"});
    const cairn::Option<int> volume = config.range("Audio", "Volume", 80, 0, 100, {.description = "In percent"});

    bool was_told = false;
    const cairn::Subscription mixer = volume.on_change([&](int percent) {
        std::cout << "the mixer goes to " << percent << "%\n\n";
        was_told = true;
    });

    draw(config);
    cairn::ConfigChanges changes;
    for (const cairn::OptionInfo& option : config.list()) changes.set(option.section, option.name, next_value(option));
    const cairn::Status applied = config.apply(changes); // Cancel would be changes.cancel().
    draw(config);
    return applied && was_told ? 0 : 1;
}
