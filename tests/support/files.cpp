#include "support/files.hpp"

#include <algorithm>
#include <array>
#include <random>

namespace test {

using namespace cairn;

namespace {

FileSystem& or_native(FileSystem* disk) { return disk != nullptr ? *disk : native_file_system(); }

} // namespace

std::filesystem::path path_of(const FileName& name) { return std::u8string(name.text().begin(), name.text().end()); }

std::string read_file(const FileName& file, FileSystem* disk) {
    const std::unique_ptr<ByteSource> source = or_native(disk).open(file).value();
    std::string content;
    std::array<std::byte, 4096> piece{};
    while (const std::size_t count = source->read(piece).value()) content += text_of(Bytes(piece).first(count));
    return content;
}

void write_file(const FileName& file, std::string_view content, FileSystem* disk) {
    make_folders(file.parent(), disk).value();
    replace_file(file, [&](ByteSink& sink) { return sink.write(bytes_of(content)); }, disk).value();
}

std::vector<std::string> names_in(const FileName& folder, FileSystem* disk) {
    std::vector<std::string> names = or_native(disk).list(folder).value();
    std::ranges::sort(names);
    return names;
}

FileName source_file(const FileName& name) { return FileName(TESTS_FOLDER) / name; }

TemporaryFolder::TemporaryFolder()
    : name_(std::filesystem::temp_directory_path() / ("cairn-test-" + std::to_string(std::random_device()()))) {
    make_folders(name_).value();
}

TemporaryFolder::~TemporaryFolder() {
    std::error_code ignored;
    std::filesystem::remove_all(path_of(name_), ignored);
}

} // namespace test
