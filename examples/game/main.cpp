// A small game in the terminal that uses all of Cairn.
#include "keyboard.hpp"
#include "session.hpp"

#include <iostream>

namespace {

constexpr const char* usage = R"(usage: cellar [OPTION...] [--Section.Option=VALUE...]
  --keys KEYS     play these keys, one a step, and print the last screen
  --addon DIR     a folder or a zip, such as data/addons/chandler; an earlier one wins
  --user DIR      data that isn't installed yet
  --home DIR      keep settings and saves here
  --portable      keep them beside the program
  --resume FILE   start from this state
)";

struct Arguments {
    std::optional<std::string> keys;
    cairn::path::Directories where;
    cairn::FileName home;
    cairn::FileName resume;
    bool is_portable = false;
    std::vector<std::string> overrides;
};

std::optional<Arguments> parse(const std::vector<std::string>& words) {
    Arguments arguments;
    for (auto word = words.begin(); word != words.end(); ++word) {
        const bool has_value = word + 1 != words.end();
        if (*word == "--keys" && has_value)
            arguments.keys = *++word;
        else if (*word == "--addon" && has_value)
            arguments.where.addons.emplace_back(*++word);
        else if (*word == "--user" && has_value)
            arguments.where.user = *++word;
        else if (*word == "--home" && has_value)
            arguments.home = *++word;
        else if (*word == "--resume" && has_value)
            arguments.resume = *++word;
        else if (*word == "--portable")
            arguments.is_portable = true;
        else if (word->find('=') != std::string::npos)
            arguments.overrides.push_back(*word);
        else
            return std::nullopt;
    }
    return arguments;
}

void play_script(Session& session, const std::string& keys) {
    for (const char key : keys) {
        session.press(key);
        if (!session.is_running()) break;
        session.step();
    }
    std::cout << session.screen();
}

void play_by_hand(Session& session, Keyboard& keyboard) {
    constexpr const char* clear_screen = "\x1B[H\x1B[J";
    cairn::Timer timer(session.cycle());
    std::string shown;
    for (unsigned missed = 0; session.is_running(); missed = timer.update()) {
        while (const std::optional<char> key = keyboard.poll()) session.press(*key);
        for (unsigned step = 0; step <= missed; ++step) session.step();
        std::string screen = session.screen();
        if (screen == shown) continue;
        shown = std::move(screen);
        std::cout << clear_screen << shown << std::flush;
    }
}

cairn::Status play(Arguments arguments) {
    cairn::Result<cairn::StandardFolders> folders = arguments.is_portable || !arguments.home.empty()
                                                        ? cairn::portable_folders()
                                                        : cairn::standard_folders("cairn-cellar");
    if (!folders) return folders.error();
    if (!arguments.home.empty()) *folders = {arguments.home, arguments.home / "saves", folders->data};
    const cairn::FileName installed = folders->data.parent();
    arguments.where.game = installed / GAME_DATA;

    Session session(*folders, installed / "defaults.xml", arguments.where, arguments.overrides);
    if (cairn::Status started = session.start(arguments.resume); !started) return started;
    if (arguments.keys) {
        play_script(session, *arguments.keys);
    } else if (const std::unique_ptr<Keyboard> keyboard = Keyboard::open()) {
        play_by_hand(session, *keyboard);
    } else {
        return cairn::Error(cairn::ErrorCode::invalid, "the input is no terminal; give --keys");
    }
    return session.finish();
}

} // namespace

int main(int count, char** words) {
    const std::optional<Arguments> arguments = parse({words + 1, words + count});
    if (!arguments) {
        std::cerr << usage;
        return 2;
    }
    const cairn::Status played = play(*arguments);
    if (!played) std::cerr << played.error().message() << '\n';
    return played ? 0 : 1;
}
