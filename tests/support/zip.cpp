#include "support/zip.hpp"

namespace test {
namespace {

std::string little(std::size_t number, int width) {
    std::string bytes;
    for (; width > 0; --width, number >>= 8U) bytes += static_cast<char>(number & 0xFFU);
    return bytes;
}

} // namespace

std::uint32_t crc_of(std::string_view bytes) {
    std::uint32_t crc = 0xFFFFFFFF;
    for (const char byte : bytes) {
        crc ^= static_cast<unsigned char>(byte);
        for (int bit = 0; bit < 8; ++bit) crc = (crc >> 1U) ^ ((crc & 1U) != 0 ? 0xEDB88320 : 0);
    }
    return ~crc;
}

std::string zip_of(const std::vector<ZipMember>& members) {
    std::string files;
    std::string directory;
    for (const auto& [name, content, stated_size] : members) {
        // The version needed, no flags, the method and the time; the checksum, the sizes, and no extra field.
        const std::string header = little(10, 2) + little(0, 8) + little(crc_of(content), 4) +
                                   little(content.size(), 4) + little(stated_size.value_or(content.size()), 4) +
                                   little(name.size(), 2) + little(0, 2);
        directory.append("PK\1\2")
            .append(little(10, 2))
            .append(header)
            .append(10, '\0')
            .append(little(files.size(), 4))
            .append(name);
        files.append("PK\3\4").append(header).append(name).append(content);
    }
    const std::string count = little(members.size(), 2);
    return files + directory + "PK\5\6" + little(0, 4) + count + count + little(directory.size(), 4) +
           little(files.size(), 4) + little(0, 2);
}

} // namespace test
