#pragma once

#include <cairn/file_name.hpp>
#include <cairn/result.hpp>

#include <vector>

namespace cairn::platform {

struct GameFolders {
    FileName config;
    FileName saves;
    /// Where installed data may be, best first. Never empty.
    std::vector<FileName> data;
};

Result<GameFolders> game_folders(const FileName& game, const FileName& executable_folder);
Result<FileName> executable_file();

} // namespace cairn::platform
