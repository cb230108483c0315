#include <cairn/package.hpp>

#include <cairn/backend.hpp>

#include "content/packages/bundler.hpp"
#include "content/packages/package.hpp"
#include "content/packages/source_check.hpp"
#include "core/byte_stream.hpp"
#include "core/error.hpp"
#include "platform/files.hpp"
#include "stream/deflate/deflate.hpp"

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
    std::vector<std::byte> room(stream::deflate_bound(sample->size()));
    const std::size_t size = stream::Deflater().deflate(sample->bytes(), 1, room);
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
        std::vector<Error> mistakes;
        const Status checked =
            (options_.force ? Status() : check_is_no_other_file(package_, disk))
                .and_then([&] { return Sources::scan(folder, package_, projects_, &disk, mistakes); })
                .and_then([&](const std::shared_ptr<Sources>& found) {
                    sources_ = found;
                    return check(mistakes);
                });
        if (!checked) mistakes.push_back(checked.error());
        if (options_.mistakes) std::ranges::for_each(mistakes, options_.mistakes);
        if (!mistakes.empty()) return mistakes.front();

        const Status written = make_entries().and_then([&](const std::vector<NewZipEntry>& entries) {
            const auto write = [&](ByteSink& sink) {
                return write_zip(entries, sink).and_then([&] { return sources_->check_unchanged(); });
            };
            return replace_file(package_, write, &disk);
        });
        return written.transform([&] { return report(); });
    }

private:
    Status check(std::vector<Error>& mistakes) {
        const auto progress = [&](std::size_t done, std::size_t total) {
            checked_count_ = total;
            tell_progress(done);
        };
        return check_sources(sources_, projects_, options_, {load_, progress}).transform([&](SourceCheck found) {
            check_ = std::move(found);
            std::ranges::copy(check_.mistakes, std::back_inserter(mistakes));
        });
    }

    /// Each file is checked, then read, and then packed.
    void tell_progress(std::size_t done) {
        done_ = done;
        if (options_.progress) options_.progress(done, checked_count_ + 2 * sources_->entries().size());
    }

    Result<std::vector<NewZipEntry>> make_entries() {
        std::vector<NewZipEntry> others;
        for (const auto& [name, entry] : sources_->entries()) {
            if (const Status added = add(name, entry, others); !added) return added.error();
            tell_progress(done_ + (entry.holding.is_file() ? 1 : 2));
        }
        Result<std::vector<NewZipEntry>> entries =
            bundler_.finish([&](std::size_t more) { tell_progress(done_ + more); });
        if (!entries) return entries;
        if (const Status added = add_excerpts(*entries); !added) return added.error();
        std::ranges::move(others, std::back_inserter(*entries));
        return entries;
    }

    Status add_excerpts(std::vector<NewZipEntry>& entries) {
        const FileName top = sources_->name();
        // By the folder that gets the excerpt: its project, and the names from there on.
        std::map<std::string, std::pair<const io::ProjectFile*, std::vector<std::string>>> parts;
        const FileName normal_top = io::normal_name(top, options_.file_system);
        for (const auto& [name, entry] : sources_->entries()) {
            const Result<const io::ProjectFile*> project = projects_.of_folder(top / folder_of(name));
            if (!project) return project.error();
            const std::string own =
                (*project)->file().empty() ? "" : io::name_below(normal_top, (*project)->file().parent());
            auto& [owner, names] = parts[own.empty() ? own : own.substr(1)];
            owner = *project;
            if (entry.holding.is_file()) names.push_back(name.substr(own.size()));
        }
        for (const auto& [folder, part] : parts) {
            const Result<Block> excerpt = part.first->excerpt(top / folder, part.second);
            if (!excerpt) return excerpt.error();
            if (excerpt->view().empty() && folder.empty()) continue;
            MemorySink file;
            if (Status saved = BinaryBackend().write(excerpt->view(), file, {.level = 9}); !saved) return saved;
            entries.push_back(stored_entry(name_in(folder, project_excerpt_name), std::move(file.bytes)));
        }
        return {};
    }

    Status add(const std::string& name, const Sources::Entry& entry, std::vector<NewZipEntry>& others) {
        const Holding& file = entry.holding;
        if (file.is_folder()) {
            if (!name.empty() && entry.names.empty()) others.push_back({name + '/'});
            return {};
        }
        const Result<bool> is_bundled = check_.data_files.contains(name) ? bundler_.add(name, file) : false;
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

    [[nodiscard]] PackageReport report() const {
        PackageReport report{.schema_count = check_.schema_count, .bundled_count = bundler_.file_count()};
        std::set<std::string> inputs = check_.inputs;
        for (const auto& [name, entry] : sources_->entries()) {
            if (entry.holding.is_file()) ++report.file_count;
        }
        for (const FileName& file : projects_.files()) inputs.insert(file.text());
        report.inputs.assign(inputs.begin(), inputs.end());
        return report;
    }

    const FileName& package_;
    const PackageOptions& options_;
    LoadOptions load_;
    Projects projects_;
    Bundler bundler_;
    std::shared_ptr<Sources> sources_;
    SourceCheck check_;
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
