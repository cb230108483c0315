#include "keyboard.hpp"

#include <conio.h>
#include <string_view>
#include <windows.h>

namespace {

class Console final : public Keyboard {
public:
    std::optional<char> poll() override {
        if (_kbhit() == 0) return std::nullopt;
        const auto key = static_cast<char>(_getch());
        if (key != '\0' && key != '\xE0') return key == '\x03' ? 'q' : key;
        const std::size_t arrow = std::string_view("HPMK").find(static_cast<char>(_getch()));
        return arrow != std::string_view::npos ? std::optional("wsda"[arrow]) : std::nullopt;
    }
};

} // namespace

std::unique_ptr<Keyboard> Keyboard::open() {
    HANDLE screen = GetStdHandle(STD_OUTPUT_HANDLE);
    DWORD mode = 0;
    if (GetConsoleMode(screen, &mode) == 0) return nullptr;
    SetConsoleMode(screen, mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
    return std::make_unique<Console>();
}
