#pragma once

#include <memory>
#include <optional>

/// Reads single keys without waiting, and puts the terminal back when it is destroyed.
class Keyboard {
public:
    virtual ~Keyboard() = default;

    /// Arrow keys come as w, a, s and d, and Ctrl-C as q.
    virtual std::optional<char> poll() = 0;

    /// Null if the input is no terminal.
    static std::unique_ptr<Keyboard> open();
};
