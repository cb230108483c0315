#include "content/packages/package.hpp"

#include <cairn/backend.hpp>

#include "content/data_name.hpp"
#include "content/tree_size.hpp"
#include "core/text.hpp"

#include <map>

namespace cairn::content {
namespace {

/// Reading the files in any order then unpacks each bundle once, for all but the largest games.
constexpr std::size_t most_cached_bytes = std::size_t{16} << 20U;

/// A `MemorySource` that can't rewind.
class WrittenSource final : public ByteSource {
public:
    WrittenSource(std::vector<std::byte> bytes, std::string name) : source_(std::move(bytes), std::move(name)) {}

    Result<std::size_t> read(std::span<std::byte> into) override { return source_.read(into); }
    [[nodiscard]] std::string name() const override { return source_.name(); }

private:
    MemorySource source_;
};

std::string with_slashes(std::string_view name) {
    std::string plain;
    for (const std::string_view part : parts_of(name)) plain += '/' + std::string(part);
    return plain;
}

} // namespace

/// Adds the files that an archive's indexes list. All of them together stay within the limits.
class PackageZip::IndexReader {
public:
    explicit IndexReader(PackageZip& package) : package_(package), size_(package.limits_) {}

    Status read_all() {
        Status listed = package_.zip_->for_each_entry([&](const ZipEntry& entry) {
            if (entry.name.find(package_folder) != std::string_view::npos && !is_separator(entry.name.back()))
                parts_.insert_or_assign(with_slashes(entry.name), entry);
            return Status();
        });
        if (!listed) return listed;
        const std::string index = '/' + package_index_name();
        for (const auto& [name, entry] : parts_) {
            if (!name.ends_with(index)) continue;
            if (const Status read = read_index(entry, name.substr(0, name.size() - index.size())); !read)
                return read.error().with_cause("the index " + core::quoted(entry.name) + ": " + read.error().cause());
        }
        package_.is_package_ = parts_.contains(index);
        return {};
    }

private:
    static Error damaged(const std::string& fault) {
        return {ErrorCode::damaged, fault + ", so the package is damaged"};
    }

    /// `folder` has a slash before each of its parts.
    Status read_index(const ZipEntry& entry, const std::string& folder) {
        package_.hidden_entries_.insert(entry.number);
        const Result<Block> index =
            entry.health.and_then([&] { return package_.zip_->open(entry.number, entry.size, {}); })
                .and_then([&](const auto& source) {
                    return BinaryBackend().read(*source, {.threads = 1, .limits = {.stream_bytes = bytes_left_}});
                });
        if (!index) return index.error().code() == ErrorCode::other_format ? damaged("is none") : index.error();
        bytes_left_ -= std::min<std::uint64_t>(bytes_left_, index->view().bytes().size());
        const std::uint32_t format = index->view().get<std::uint32_t>(package_format_id).value_or(0);
        if (format > package_format) return Error(ErrorCode::too_new, "was written by a later Cairn");
        const Result<View> bundles = index->view().get<View>("bundles");
        if (format == 0 || !bundles) return damaged("is none");

        std::size_t number = 0;
        for (const Record names : *bundles) {
            if (Status added = add_bundle(folder, bundle_name(number++), names); !added) return added;
        }
        return {};
    }

    Status add_bundle(const std::string& folder, const std::string& name, const Record& listed) {
        const auto entry = parts_.find(folder + '/' + name);
        if (entry == parts_.end()) return damaged("its bundle " + core::quoted(name) + " is missing");
        const Result<Array> names = listed.as<Array>();
        if (!names || names->element_type() != Type::string || names->size() > most_files_a_bundle)
            return damaged("has no names for " + core::quoted(name));
        if (!entry->second.health) return entry->second.health;
        package_.hidden_entries_.insert(entry->second.number);

        Bundle bundle{entry->second, 0, core::hash_start};
        const std::string start = folder.empty() ? "" : folder.substr(1) + '/';
        for (const Record record : *names) {
            const std::string_view file = text_of(record.bytes());
            if (file.empty() || is_separator(file.back())) return damaged("has a name that is no file's");
            if (Status fits = size_.add(start + std::string(file)); !fits) return fits;
            bundle.names_hash = hash_of_names(bundle.names_hash, file);
            package_.files_.push_back({start + std::string(file), package_.bundles_.size(), bundle.file_count++});
        }
        package_.bundles_.push_back(bundle);
        return {};
    }

    PackageZip& package_;
    TreeSize size_;
    /// Beside the names, an index has a few bytes for each.
    std::uint64_t bytes_left_ = 2 * std::min<std::uint64_t>(package_.limits_.name_bytes, UINT32_MAX) + 4096;
    /// The entries that may be indexes or bundles, by `with_slashes`.
    std::map<std::string, ZipEntry> parts_;
};

Result<std::shared_ptr<PackageZip>> PackageZip::over(std::shared_ptr<ZipFile> zip, const RootLimits& limits) {
    auto package = std::make_shared<PackageZip>();
    package->zip_ = std::move(zip);
    package->limits_ = limits;
    return IndexReader(*package).read_all().transform([&] { return package; });
}

Status PackageZip::for_each_entry(const std::function<Status(const ZipEntry&)>& visit) {
    // These come first, so that a file which someone has added to the archive wins.
    for (std::size_t index = 0; index < files_.size(); ++index) {
        if (Status visited = visit({files_[index].name, first_bundled_number + index}); !visited) return visited;
    }
    if (hidden_entries_.empty()) return zip_->for_each_entry(visit);
    return zip_->for_each_entry([&](const ZipEntry& entry) {
        const bool is_its_folder = ('/' + std::string(entry.name)).ends_with('/' + std::string(package_folder) + '/');
        return is_its_folder || hidden_entries_.contains(entry.number) ? Status() : visit(entry);
    });
}

bool PackageZip::is_marked_unicode(const ZipEntry& entry) {
    return is_bundled(entry.number) || zip_->is_marked_unicode(entry);
}

Result<std::unique_ptr<ByteSource>> PackageZip::open(std::uint64_t number, std::uint64_t size, std::string name) {
    if (!is_bundled(number)) return zip_->open(number, size, std::move(name));
    const Limits limits{.stream_bytes = limits_.entry_bytes, .expanded_bytes = limits_.entry_bytes};
    Result<std::vector<std::byte>> bytes =
        fetch(number, name, limits).and_then([&](const auto& file) { return file->write(limits); });
    if (!bytes) return bytes.error().with_file(name);
    return std::make_unique<WrittenSource>(std::move(*bytes), std::move(name));
}

Result<Block> PackageZip::read_bundled(std::uint64_t number, const std::string& name, const LoadOptions& options) {
    return fetch(number, name, options.limits).and_then([&](const auto& file) { return file->load(name, options); });
}

Result<std::shared_ptr<const BundledFile>> PackageZip::fetch(std::uint64_t number, const std::string& name,
                                                             const Limits& limits) {
    const File& file = files_[static_cast<std::size_t>(number - first_bundled_number)];
    std::shared_ptr<const std::vector<BundledFile>> all = find_cached(file.bundle);
    if (!all) {
        const Bundle& bundle = bundles_[file.bundle];
        // The other files in a bundle may lie deeper than this call allows its own.
        const Limits shared{.depth = std::max(limits.depth, Limits().depth),
                            .stream_bytes = std::min(limits.stream_bytes, limits_.entry_bytes)};
        Result<std::vector<BundledFile>> read =
            zip_->open(bundle.entry.number, bundle.entry.size, name).and_then([&](const auto& source) {
                return read_bundle(*source, bundle.file_count, bundle.names_hash, shared);
            });
        if (!read) {
            const std::string cause = "its bundle " + core::quoted(bundle.entry.name) + ": " + read.error().cause();
            return Error(read.error().code(), cause).with_file(name);
        }
        all = std::make_shared<const std::vector<BundledFile>>(std::move(*read));
        keep(file.bundle, all);
    }
    return std::shared_ptr<const BundledFile>(all, &(*all)[file.row]);
}

std::shared_ptr<const std::vector<BundledFile>> PackageZip::find_cached(std::size_t bundle) {
    const std::lock_guard lock(cache_mutex_);
    const auto found = std::ranges::find(cache_, bundle, &CachedBundle::number);
    if (found == cache_.end()) return nullptr;
    cache_.splice(cache_.begin(), cache_, found);
    return found->files;
}

void PackageZip::keep(std::size_t bundle, const std::shared_ptr<const std::vector<BundledFile>>& files) {
    if (files->size() == 1) return;
    // A small one counts for more than it is, which keeps the list short.
    std::size_t bytes = std::size_t{16} << 10U;
    for (const BundledFile& file : *files) bytes += sizeof file + file.stream.size() + 8 * file.long_integers.size();
    const std::lock_guard lock(cache_mutex_);
    cache_.push_front({bundle, files, bytes});
    cached_bytes_ += bytes;
    for (; cached_bytes_ > most_cached_bytes && cache_.size() > 1; cache_.pop_back())
        cached_bytes_ -= cache_.back().bytes;
}

} // namespace cairn::content
