#pragma once

#include <cairn/file_name.hpp>
#include <cairn/result.hpp>

namespace cairn {

/// Where a game keeps its files. They need not exist yet: `Config` and `SaveSlots` make theirs when they first write.
struct StandardFolders {
    FileName config;
    FileName saves;
    FileName data; ///< The installed game's, which is only read.
};

/// By the conventions of the system. `game` must be fit to name a folder.
CAIRN_API Result<StandardFolders> standard_folders(std::string_view game);

/// `config`, `saves` and `data` beside the executable.
CAIRN_API Result<StandardFolders> portable_folders();

CAIRN_API Result<FileName> executable_folder();

} // namespace cairn
