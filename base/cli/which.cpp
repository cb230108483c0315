#include <cairn/path.hpp>

#include "cli/commands.hpp"

namespace cairn::cli {

Exit run(const Which& command) {
    const path::Directories where{.save = command.save,
                                  .user = command.user,
                                  .addons = {command.addons.begin(), command.addons.end()},
                                  .game = command.game};
    return report(path::open(where, command.name).transform([](const std::unique_ptr<ByteSource>& file) {
        print_value(file->name());
    }));
}

} // namespace cairn::cli
