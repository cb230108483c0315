#include "keyboard.hpp"

#include <array>
#include <termios.h>
#include <unistd.h>

namespace {

class Terminal final : public Keyboard {
public:
    explicit Terminal(const termios& before) : before_(before) {
        termios raw = before;
        raw.c_lflag &= ~static_cast<tcflag_t>(ICANON | ECHO | ISIG);
        raw.c_cc[VMIN] = 0;
        raw.c_cc[VTIME] = 0;
        tcsetattr(STDIN_FILENO, TCSANOW, &raw);
    }
    Terminal(const Terminal&) = delete;
    Terminal& operator=(const Terminal&) = delete;
    ~Terminal() override { tcsetattr(STDIN_FILENO, TCSANOW, &before_); }

    std::optional<char> poll() override {
        char key = 0;
        if (read(STDIN_FILENO, &key, 1) != 1) return std::nullopt;
        std::array<char, 2> arrow{};
        const bool is_escape_sequence = key == '\x1B' && read(STDIN_FILENO, arrow.data(), 2) == 2;
        if (is_escape_sequence && arrow[1] >= 'A' && arrow[1] <= 'D') return "wsda"[arrow[1] - 'A'];
        return key == '\x03' ? 'q' : key;
    }

private:
    termios before_;
};

} // namespace

std::unique_ptr<Keyboard> Keyboard::open() {
    termios before{};
    if (tcgetattr(STDIN_FILENO, &before) != 0) return nullptr;
    return std::make_unique<Terminal>(before);
}
