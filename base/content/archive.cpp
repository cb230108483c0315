#include "content/archive.hpp"

#include "content/data_name.hpp"
#include "content/zip_file.hpp"
#include "core/byte_stream.hpp"
#include "core/error.hpp"
#include "core/text.hpp"

#include <algorithm>
#include <unordered_map>

namespace cairn::content {
namespace {

constexpr std::size_t longest_entry_name = 1024;

/// What macOS and Windows put into folders by themselves.
bool is_litter(std::string_view part) {
    return part == "__MACOSX" || part == ".DS_Store" || part.starts_with("._") || part == "Icon\r" ||
           core::equal_ignoring_case(part, "Thumbs.db") || core::equal_ignoring_case(part, "desktop.ini");
}

bool leaves_root(std::string_view name, std::span<const std::string_view> parts) {
    const bool has_drive = name.size() >= 2 && core::is_letter(name[0]) && name[1] == ':';
    return has_drive || is_separator(name.front()) || std::ranges::count(parts, "..") != 0;
}

/// Null if every system can store the name.
const char* first_fault(std::span<const std::string_view> parts) {
    for (const std::string_view part : parts) {
        if (const char* fault = fault_of(part)) return fault;
    }
    return nullptr;
}

class Archive final : public Root {
public:
    Archive(std::shared_ptr<ZipFile> zip, FileName name, const RootLimits& limits)
        : zip_(std::move(zip)), name_(std::move(name)), limits_(limits) {}

    Status read_entries(const NoticeSink& notices) {
        if (zip_->entry_count() > limits_.entries) return too_many_entries(limits_);
        entries_.reserve(static_cast<std::size_t>(zip_->entry_count()));
        entries_[""].is_folder = true;
        return zip_->for_each_entry(
            [&](std::uint64_t number, const ZipEntry& entry) { return add_entry(number, entry, notices); });
    }

    [[nodiscard]] FileName name() const override { return name_; }

    Result<FileInfo> info(const std::string& name) override {
        const auto found = entries_.find(name);
        if (found == entries_.end()) return FileInfo();
        return FileInfo{found->second.is_folder ? FileInfo::Kind::folder : FileInfo::Kind::file, found->second.size};
    }

    Result<std::vector<std::string>> list(const std::string& folder) override {
        const auto found = entries_.find(folder);
        if (found == entries_.end() || !found->second.is_folder) return not_in_archive("folder", folder);
        return found->second.names;
    }

    Result<std::unique_ptr<ByteSource>> open(const std::string& file) override {
        const auto found = entries_.find(file);
        if (found == entries_.end() || found->second.is_folder) return not_in_archive("file", file);
        return zip_->open(found->second.number, found->second.size, (name_ / file).text());
    }

private:
    struct Entry {
        std::uint64_t number = 0;
        std::uint64_t size = 0;
        bool is_folder = false;
        std::vector<std::string> names{};
    };

    [[nodiscard]] Error not_in_archive(const std::string& kind, const std::string& name) const {
        return Error(ErrorCode::not_found, "the archive has no such " + kind).with_file((name_ / name).text());
    }

    Status add_entry(std::uint64_t number, const ZipEntry& entry, const NoticeSink& notices) {
        const auto about = [&](const std::string& text) { return "the entry " + core::quoted(entry.name) + text; };
        const auto notify = [&](NoticeCode code, const std::string& text) {
            core::notify(notices, {code, about(text)});
        };
        if (entry.name.size() > longest_entry_name)
            return Error(ErrorCode::limit,
                         about(" has a name of over " + std::to_string(longest_entry_name) + " bytes"));
        const std::vector<std::string_view> parts = parts_of(entry.name);
        if (parts.empty()) return {};
        if (leaves_root(entry.name, parts)) return Error(ErrorCode::invalid, about(" leads out of the archive"));
        if (std::ranges::any_of(parts, is_litter)) return {};
        if (entry.size > limits_.entry_bytes) {
            return Error(ErrorCode::limit,
                         about(" unpacks to " + std::to_string(entry.size) + " bytes, and RootLimits::entry_bytes is " +
                               std::to_string(limits_.entry_bytes)));
        }
        const char* fault = entry.is_link ? "it is a symbolic link" : first_fault(parts);
        if (fault != nullptr) {
            notify(NoticeCode::left_out, std::string(" is left out: ") + fault);
            return {};
        }
        if (!entry.is_unicode && !has_guessed_) {
            has_guessed_ = true;
            notify(NoticeCode::guessed, " and any like it have no Unicode name, and were read in code page 437");
        }

        const bool is_folder = is_separator(entry.name.back());
        const auto [place, is_new] = make_entry(parts, is_folder);
        if (entries_.size() - 1 > limits_.entries) return too_many_entries(limits_);
        // Some tools mark a folder with an empty file of its name.
        const bool is_both = place == nullptr || (place->is_folder && !is_folder && entry.size != 0);
        if (is_both) return Error(ErrorCode::damaged, about(" has a name that is both a file's and a folder's"));
        if (place->is_folder) return {};
        place->number = number;
        place->size = entry.size;
        if (!is_new) notify(NoticeCode::hidden, " occurs twice, and the later one is used");
        return {};
    }

    /// Makes the folders above it too, and says whether it is new. It is null if a file is in the way of a folder.
    std::pair<Entry*, bool> make_entry(std::span<const std::string_view> parts, bool is_folder) {
        std::string name;
        Entry* entry = &entries_[name];
        bool is_new = false;
        for (const std::string_view& part : parts) {
            name = name_in(name, part);
            const auto [place, was_added] = entries_.try_emplace(name);
            if (was_added) entry->names.emplace_back(part);
            entry = &place->second;
            is_new = was_added;
            if (&part == &parts.back() && !is_folder) break;
            if (entry->size != 0) return {nullptr, false};
            entry->is_folder = true;
        }
        return {entry, is_new};
    }

    std::shared_ptr<ZipFile> zip_;
    FileName name_;
    RootLimits limits_;
    std::unordered_map<std::string, Entry> entries_;
    bool has_guessed_ = false;
};

} // namespace

Result<bool> is_archive(FileSystem& disk, const FileName& file) {
    if (core::lower(file.text()).ends_with(".zip")) return true;
    std::array<std::byte, 4> start{};
    return disk.open(file)
        .and_then([&](const std::unique_ptr<ByteSource>& source) { return core::read_fully(*source, start); })
        .transform([&](std::size_t /*count*/) { return text_of(start) == "PK\3\4" || text_of(start) == "PK\5\6"; });
}

Result<std::shared_ptr<Root>> open_archive(std::unique_ptr<RandomAccessFile> file, const FileName& name,
                                           const RootLimits& limits, const NoticeSink& notices) {
    Result<std::shared_ptr<ZipFile>> zip = open_zip(std::move(file));
    if (!zip) return zip.error().with_file(name.text());
    const auto archive = std::make_shared<Archive>(std::move(*zip), name, limits);
    const Status read = archive->read_entries(core::naming_file(notices, name.text()));
    if (!read) return read.error().with_file(name.text());
    return std::shared_ptr<Root>(archive);
}

Error too_many_entries(const RootLimits& limits) {
    return {ErrorCode::limit,
            "has more than " + std::to_string(limits.entries) + " files and folders, which is RootLimits::entries"};
}

} // namespace cairn::content
