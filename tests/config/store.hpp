#pragma once

#include "support/check.hpp"
#include "support/fake_disk.hpp"
#include "support/files.hpp"

#include <cairn/config.hpp>

namespace test {

/// A fake disk with a user's file on it.
struct Store {
    FakeDisk disk;
    Notices notices;
    FileName defaults;

    Config open() {
        return Config::open(
            "home/settings.xml",
            {.defaults = defaults, .notices = notices.sink(), .poll_interval = 0ms, .file_system = &disk});
    }
    void write(const std::string& bytes) { write_file("home/settings.xml", bytes, &disk); }
    std::string file() { return read_file("home/settings.xml", &disk); }
    void ship(const std::string& bytes) {
        defaults = "game/defaults.xml";
        write_file(defaults, bytes, &disk);
    }

    /// A file whose first option is on line 2.
    static std::string video(const std::string& options) {
        return "<Configuration><Video>\n" + options + "\n</Video></Configuration>";
    }
};

} // namespace test
