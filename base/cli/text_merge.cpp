#include "cli/text_merge.hpp"

#include "cli/streams.hpp"
#include "platform/console.hpp"

#include <fstream>
#include <random>

namespace cairn::cli {
namespace {

/// A new folder among the system's temporary files that only this user can open. It is removed with all that it holds.
class PrivateFolder {
public:
    PrivateFolder() {
        namespace fs = std::filesystem;
        std::error_code problem;
        const fs::path parent = fs::temp_directory_path(problem);
        const fs::path wanted = parent / ("cairn-merge-" + std::to_string(std::random_device()()));
        if (problem || !fs::create_directory(wanted, problem)) return;
        path_ = wanted;
        fs::permissions(path_, fs::perms::owner_all, problem);
    }
    PrivateFolder(const PrivateFolder&) = delete;
    PrivateFolder& operator=(const PrivateFolder&) = delete;
    ~PrivateFolder() {
        std::error_code unused;
        if (!path_.empty()) std::filesystem::remove_all(path_, unused);
    }

    /// Returns the new file's whole name.
    [[nodiscard]] Result<std::string> write(const char* name, std::string_view text) const {
        if (path_.empty()) return Error(ErrorCode::io, "can't make a temporary folder");
        std::ofstream file(path_ / name, std::ios::binary);
        file << text;
        file.close();
        if (!file) return Error(ErrorCode::io, "can't write a temporary file");
        const std::u8string whole = std::filesystem::absolute(path_ / name).u8string();
        return std::string(whole.begin(), whole.end());
    }

private:
    std::filesystem::path path_;
};

} // namespace

Result<MergedText> merge_text(std::string_view base, std::string_view ours, std::string_view theirs,
                              const Merge& command) {
    const PrivateFolder folder;
    std::vector<std::string> words{"git", "merge-file", "-q", "-L", "ours", "-L", "base", "-L", "theirs"};
    words.push_back("--marker-size=" + std::to_string(command.marker_size));
    if (command.conflict_style.ends_with("diff3")) words.push_back("--" + command.conflict_style);
    const std::size_t result_word = words.size();
    for (const auto& [name, text] : {std::pair{"ours", ours}, {"base", base}, {"theirs", theirs}}) {
        const Result<std::string> file = folder.write(name, text);
        if (!file) return file.error();
        words.push_back(*file);
    }
    // The status is the number of conflicts, up to this one.
    constexpr int most_conflicts = 127;
    const std::optional<int> status = platform::run_program(words);
    if (!status) return Error(ErrorCode::not_found, "can't run git; is it on the search path?");
    if (*status < 0 || *status > most_conflicts) return Error(ErrorCode::io, "git merge-file failed");
    return read_input(words[result_word]).transform([&](const std::vector<std::byte>& merged) {
        return MergedText{std::string(text_of(merged)), *status != 0};
    });
}

} // namespace cairn::cli
