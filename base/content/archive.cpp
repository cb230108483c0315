#include "content/archive.hpp"

#include "content/data_name.hpp"
#include "content/entry_names.hpp"
#include "content/packages/package.hpp"
#include "content/tree_size.hpp"
#include "core/byte_stream.hpp"
#include "core/error.hpp"
#include "core/text.hpp"

#include <algorithm>
#include <unordered_map>
#include <unordered_set>

namespace cairn::content {
namespace {

/// Null if every system can store the name.
const char* first_fault(std::span<const std::string_view> parts) {
    for (const std::string_view part : parts) {
        if (const char* fault = fault_of(part)) return fault;
    }
    return nullptr;
}

/// Refuses a huge tree before it is built, as the list of files alone takes most of the memory that may be used.
Status check_tree_size(ZipFile& zip, const RootLimits& limits) {
    TreeSize size(limits);
    std::unordered_set<std::size_t> folder_hashes;
    return zip.for_each_entry([&](const ZipEntry& entry) {
        std::string_view name = entry.name;
        Status fits = name.empty() || is_separator(name.back()) ? Status() : size.add(name);
        for (std::size_t end = name.find_last_of("/\\"); fits && end != std::string_view::npos;
             end = name.find_last_of("/\\")) {
            name = name.substr(0, end);
            if (name.empty() || !folder_hashes.insert(std::hash<std::string_view>()(name)).second) break;
            fits = size.add(name);
        }
        return fits;
    });
}

class Archive final : public ArchiveRoot {
public:
    Archive(std::shared_ptr<PackageZip> zip, FileName name, const RootLimits& limits)
        : zip_(std::move(zip)), name_(std::move(name)), limits_(limits) {}

    Status read_entries(const EntryNames& names, const NoticeSink& notices) {
        return zip_->for_each_entry([&](const ZipEntry& entry) {
            return names.name_of(entry).and_then([&](const std::optional<std::string>& name) {
                return name ? add_entry(entry, *name, notices) : Status();
            });
        });
    }

    /// Whether no entry lies in the root, nor is the root's folder.
    [[nodiscard]] bool is_absent() const { return is_absent_; }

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

    [[nodiscard]] bool is_bundled(const std::string& file) const override {
        const auto found = zip_->has_bundles() ? entries_.find(file) : entries_.end();
        return found != entries_.end() && !found->second.is_folder && PackageZip::is_bundled(found->second.number);
    }

    Result<Block> read_bundled(const std::string& file, const LoadOptions& options) override {
        return zip_->read_bundled(entries_.at(file).number, (name_ / file).text(), options);
    }

private:
    struct Entry {
        std::uint64_t number;
        std::uint64_t size;
        bool is_folder;
        std::vector<std::string> names;
    };

    [[nodiscard]] Error not_in_archive(const std::string& kind, const std::string& name) const {
        return Error(ErrorCode::not_found, "the archive has no such " + kind).with_file((name_ / name).text());
    }

    Status add_entry(const ZipEntry& entry, const std::string& name, const NoticeSink& notices) {
        const auto about = [&](const std::string& text) { return "the entry " + core::quoted(name) + text; };
        is_absent_ = false;
        const std::vector<std::string_view> parts = parts_of(name);
        if (parts.empty()) return {};
        if (!entry.health) return entry.health;
        if (entry.size > limits_.entry_bytes) {
            return Error(ErrorCode::limit,
                         about(" unpacks to " + std::to_string(entry.size) + " bytes, and RootLimits::entry_bytes is " +
                               std::to_string(limits_.entry_bytes)));
        }
        const char* fault = entry.is_link ? "it is a symbolic link" : first_fault(parts);
        if (fault != nullptr) {
            core::notify(notices, {NoticeCode::left_out, about(std::string(" is left out: ") + fault)});
            return {};
        }

        const bool is_folder = is_separator(name.back());
        const std::size_t earlier_count = entries_.size();
        Entry* place = make_entry(parts, is_folder);
        // Some tools mark a folder with an empty file of its name.
        const bool is_both = place == nullptr || (place->is_folder && !is_folder && entry.size != 0);
        if (is_both) return Error(ErrorCode::damaged, about(" has a name that is both a file's and a folder's"));
        if (place->is_folder) return {};
        place->number = entry.number;
        place->size = entry.size;
        if (entries_.size() == earlier_count)
            core::notify(notices, {NoticeCode::hidden, about(" occurs twice, and the later one is used")});
        return {};
    }

    /// Makes the folders above it too. It is null if a file is in the way of a folder.
    Entry* make_entry(std::span<const std::string_view> parts, bool is_folder) {
        std::string name;
        Entry* entry = &entries_[name];
        for (const std::string_view& part : parts) {
            name = name_in(name, part);
            const auto [place, was_added] = entries_.try_emplace(name);
            if (was_added) entry->names.emplace_back(part);
            entry = &place->second;
            if (&part == &parts.back() && !is_folder) break;
            if (entry->size != 0) return nullptr;
            entry->is_folder = true;
        }
        return entry;
    }

    std::shared_ptr<PackageZip> zip_;
    FileName name_;
    RootLimits limits_;
    std::unordered_map<std::string, Entry> entries_{{"", Entry{0, 0, true, {}}}};
    bool is_absent_ = true;
};

} // namespace

Result<bool> is_archive(FileSystem& disk, const FileName& file) {
    if (core::lower(file.text()).ends_with(".zip")) return true;
    std::array<std::byte, 4> start{};
    return disk.open(file)
        .and_then([&](const std::unique_ptr<ByteSource>& source) { return core::read_fully(*source, start); })
        .transform([&](std::size_t /*count*/) { return text_of(start) == "PK\3\4" || text_of(start) == "PK\5\6"; });
}

bool is_litter(std::string_view part) {
    return part == "__MACOSX" || part == ".DS_Store" || part.starts_with("._") || part == "Icon\r" ||
           core::equal_ignoring_case(part, "Thumbs.db") || core::equal_ignoring_case(part, "desktop.ini");
}

Result<OpenArchive> open_archive(std::unique_ptr<RandomAccessFile> file, const ArchiveRequest& request,
                                 const NoticeSink& notices) {
    const std::string& name = request.name.text();
    const auto named = [&](const Error& error) { return error.file().empty() ? error.with_file(name) : error; };
    const Result<std::shared_ptr<PackageZip>> zip =
        open_zip(std::move(file), request.limits).and_then([&](std::shared_ptr<ZipFile> plain) {
            return PackageZip::over(std::move(plain), request.limits);
        });
    if (!zip) return zip.error().with_file(name);
    if (const Status fits = check_tree_size(**zip, request.limits); !fits) return named(fits.error());
    // A package has no folder that is mere wrapping.
    ArchiveRequest own = request;
    own.is_addon = request.is_addon && !(*zip)->is_package();
    const Result<EntryNames> names = EntryNames::of(**zip, own);
    if (!names) return named(names.error());
    const auto archive = std::make_shared<Archive>(*zip, request.name, request.limits);
    if (const Status read = archive->read_entries(*names, core::naming_file(notices, name)); !read)
        return named(read.error());
    OpenArchive opened{archive->is_absent() && !request.folder.empty() ? nullptr : archive, names->top()};
    if (!opened.top && (*zip)->is_package()) opened.top = "";
    return opened;
}

} // namespace cairn::content
