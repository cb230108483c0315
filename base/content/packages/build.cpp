#include <cairn/package.hpp>

#include <cairn/backend.hpp>

#include "backend/binary/deflate.hpp"
#include "content/checks/check_content.hpp"
#include "content/packages/bundler.hpp"
#include "content/packages/package.hpp"
#include "content/packages/sources.hpp"
#include "core/byte_stream.hpp"
#include "core/error.hpp"
#include "platform/files.hpp"

namespace cairn {
namespace content {
namespace {

/// Judges by its start, as most pictures and sounds are compressed already.
Result<bool> is_worth_deflating(const Holding& file) {
    constexpr std::size_t sample_size = std::size_t{64} << 10U;
    const Result<detail::Buffer> sample =
        file.open().and_then([](const auto& source) { return core::read_at_most(*source, sample_size, nullptr); });
    if (!sample) return sample.error();
    if (sample->size() == 0) return false;
    std::vector<std::byte> room(backend::deflate_bound(sample->size()));
    const std::size_t size = backend::Deflater().deflate({sample->bytes(), 1}, true, room);
    if (size == 0) return core::out_of_memory("deflating");
    return size < sample->size() - sample->size() / 32;
}

Status check_is_no_other_file(const FileName& package, FileSystem& disk) {
    const Result<FileInfo> info = disk.info(package);
    if (!info) return info.error();
    if (info->kind != FileInfo::Kind::file || info->size == 0) return {};
    const Result<std::shared_ptr<ZipFile>> zip =
        disk.open_random_access(package).and_then([](auto file) { return open_zip(std::move(file), {}); });
    bool has_index = false;
    const auto look_for_index = [&](const ZipEntry& entry) {
        has_index = has_index || entry.name == package_index_name();
        return Status();
    };
    const Status listed = zip.and_then([&](const auto& opened) { return opened->for_each_entry(look_for_index); });
    if (has_index) return {};
    if (!listed && listed.error().code() != ErrorCode::damaged) return listed.error().with_file(package.text());
    return Error(ErrorCode::already_exists, "is no package, and would be lost").with_file(package.text());
}

class PackageBuilder {
public:
    PackageBuilder(const FileName& package, const PackageOptions& options)
        : package_(package), options_(options), load_{.notices = options.notices,
                                                      .limits = options.limits,
                                                      .file_system = options.file_system,
                                                      .missing_version = options.missing_version},
          projects_(load_), bundler_(options.limits) {}

    Result<PackageReport> build(const FileName& folder) {
        FileSystem& disk = platform::or_native(options_.file_system);
        const Status checked =
            (options_.force ? Status() : check_is_no_other_file(package_, disk))
                .and_then([&] { return Sources::scan(folder, package_, projects_, &disk, mistakes_); })
                .and_then([&](const std::shared_ptr<Sources>& found) {
                    sources_ = found;
                    return check();
                });
        if (!checked) mistakes_.push_back(checked.error());
        if (options_.mistakes) std::ranges::for_each(mistakes_, options_.mistakes);
        if (!mistakes_.empty()) return mistakes_.front();

        const Status written = make_entries().and_then([&](const std::vector<NewZipEntry>& entries) {
            const auto write = [&](ByteSink& sink) {
                return write_zip(entries, sink).and_then([&] { return sources_->check_unchanged(); });
            };
            return replace_file(package_, write, &disk);
        });
        return written.transform([&] { return report(disk); });
    }

private:
    Status check() {
        path::Directories where{.game = sources_->name(), .file_system = options_.file_system, .roots = {sources_}};
        if (!options_.game.empty() || !options_.addons.empty()) {
            where.addons = options_.addons;
            where.addons.insert(where.addons.begin(), std::exchange(where.game, options_.game));
        }
        std::vector<FileName> below = options_.addons;
        if (!options_.game.empty()) below.push_back(options_.game);
        for (const FileName& directory : below) {
            if (Status usable = read_addon(directory, {options_.file_system}).health; !usable) return usable;
        }
        const auto add_mistake = [&](const Error& mistake) { mistakes_.push_back(mistake); };
        const Result<Content> content =
            Content::open(where, {.notices = options_.notices, .patch_mistakes = add_mistake});
        if (!content) return content.error();
        const Library& library = detail::Access::library(*content);
        library.index->for_each([&](const std::string& /*key*/, std::span<const Holding> holdings) {
            for (const Holding& each : holdings) {
                if (each.mount->kind == Mount::Kind::folder) inputs_.insert(each.match().file.text());
                if (each.mount->kind == Mount::Kind::archive && each.stored_name.empty())
                    inputs_.insert(each.mount->directory.text());
            }
        });
        const auto progress = [&](std::size_t done, std::size_t total) {
            checked_count_ = total;
            tell_progress(done);
        };
        return check_library(library, projects_, {load_, progress}).transform([&](const std::vector<Error>& found) {
            std::ranges::for_each(found, add_mistake);
        });
    }

    /// Each file is checked, then read, and then packed.
    void tell_progress(std::size_t done) {
        done_ = done;
        if (options_.progress) options_.progress(done, checked_count_ + 2 * sources_->entries().size());
    }

    Result<std::vector<NewZipEntry>> make_entries() {
        std::vector<NewZipEntry> others;
        std::vector<std::string> names;
        for (const auto& [name, entry] : sources_->entries()) {
            if (entry.holding.is_file()) names.push_back(name);
            if (const Status added = add(name, entry, others); !added) return added.error();
            tell_progress(done_ + (entry.holding.is_file() ? 1 : 2));
        }
        file_count_ = names.size();
        Result<std::vector<NewZipEntry>> entries =
            bundler_.finish([&](std::size_t more) { tell_progress(done_ + more); });
        if (!entries) return entries;
        const Result<Block> excerpt =
            projects_.of_folder(sources_->name()).and_then([&](const io::ProjectFile* project) {
                return project->excerpt(sources_->name(), names);
            });
        if (!excerpt) return excerpt.error();
        if (!excerpt->view().empty()) {
            MemorySink file;
            if (const Status saved = BinaryBackend().write(excerpt->view(), file, {.level = 9}); !saved)
                return saved.error();
            entries->push_back(stored_entry(std::string(project_excerpt_name), std::move(file.bytes)));
        }
        std::ranges::move(others, std::back_inserter(*entries));
        return entries;
    }

    Status add(const std::string& name, const Sources::Entry& entry, std::vector<NewZipEntry>& others) {
        const Holding& file = entry.holding;
        if (file.is_folder()) {
            if (!name.empty() && entry.names.empty()) others.push_back({name + '/'});
            return {};
        }
        const Result<bool> is_bundled = entry.role == DataRole::none ? false : bundler_.add(name, file);
        if (!is_bundled) return is_bundled.error();
        if (*is_bundled) return {};
        if (file.info.size > RootLimits().entry_bytes)
            return Error(ErrorCode::limit, "is larger than RootLimits::entry_bytes")
                .with_file(file.match().file.text());
        const auto open = [this, &file] {
            tell_progress(done_ + 1);
            return file.open();
        };
        return is_worth_deflating(file).transform(
            [&](bool is_deflated) { others.push_back({name, file.info.size, is_deflated, open}); });
    }

    PackageReport report(FileSystem& disk) {
        for (const auto& [name, entry] : sources_->entries()) inputs_.insert(entry.holding.match().file.text());
        for (const FileName& file : projects_.files()) inputs_.insert(file.text());
        return {file_count_,
                bundler_.file_count(),
                disk.info(package_).value_or({}).size,
                {inputs_.begin(), inputs_.end()}};
    }

    const FileName& package_;
    const PackageOptions& options_;
    LoadOptions load_;
    Projects projects_;
    Bundler bundler_;
    std::shared_ptr<Sources> sources_;
    std::vector<Error> mistakes_;
    std::set<std::string> inputs_;
    std::size_t file_count_ = 0;
    std::size_t checked_count_ = 0;
    std::size_t done_ = 0;
};

} // namespace
} // namespace content

Result<PackageReport> build_package(const FileName& sources, const FileName& package, const PackageOptions& options) {
    if (sources.empty()) return Error(ErrorCode::invalid, "wanted a folder of sources, found empty text");
    return content::PackageBuilder(package, options).build(sources);
}

} // namespace cairn
