#pragma once

#include <cairn/file_system.hpp>

#include <filesystem>

namespace test {

std::filesystem::path path_of(const cairn::FileName& name);
std::string read_file(const cairn::FileName& file, cairn::FileSystem* disk = nullptr);
/// Makes the folders above it too.
void write_file(const cairn::FileName& file, std::string_view content, cairn::FileSystem* disk = nullptr);
std::vector<std::string> names_in(const cairn::FileName& folder, cairn::FileSystem* disk = nullptr);
/// A file that is committed under tests/.
cairn::FileName source_file(const cairn::FileName& name);

/// A real folder that is removed with all that it holds.
class TemporaryFolder {
public:
    TemporaryFolder();
    TemporaryFolder(const TemporaryFolder&) = delete;
    TemporaryFolder& operator=(const TemporaryFolder&) = delete;
    ~TemporaryFolder();

    [[nodiscard]] const cairn::FileName& name() const { return name_; }
    cairn::FileName operator/(const cairn::FileName& inside) const { return name_ / inside; }

private:
    cairn::FileName name_;
};

} // namespace test
