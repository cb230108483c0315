#pragma once

#include <cairn/error.hpp>
#include <cairn/file_name.hpp>

#include <vector>

namespace cairn::cli {

/// The files below a folder by their relative names, found before anything is written, as the output may lie inside.
/// It says what it can't take, and counts that.
class FileTree {
public:
    enum class DotNames : std::uint8_t { skip, take };

    FileTree(FileName root, DotNames dot_names);

    std::vector<FileName> files;
    std::size_t failures = 0;

private:
    void add_folder(const FileName& folder);
    void add(const FileName& name);
    void fail(const Error& error);

    FileName root_;
    DotNames dot_names_;
};

} // namespace cairn::cli
