#pragma once

#include "cli/streams.hpp"

#include <vector>

// One struct of arguments for each command, and the function that runs it.
namespace cairn::cli {

struct Convert {
    std::string input;
    std::string output;
    std::string form; ///< "xml", "binary", or empty to go by the output's name.
    bool classic = false;
    bool checksum = false;
    int level = SaveOptions().level;
};
Exit run(const Convert& command);

struct Show {
    std::string file;
};
Exit run(const Show& command);

struct Verify {
    std::vector<std::string> files;
    bool strict = false;
};
Exit run(const Verify& command);

} // namespace cairn::cli
