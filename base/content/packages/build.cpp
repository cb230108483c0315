#include <cairn/package.hpp>

#include <cairn/backend.hpp>

#include "backend/binary/deflate.hpp"
#include "content/checks/check_content.hpp"
#include "content/checks/joint_check.hpp"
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
        return written.transform([&] { return report(); });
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
        const Result<std::vector<Error>> found = check_library(library, projects_, {load_, progress});
        if (!found) return found.error();
        std::ranges::for_each(*found, add_mistake);
        return sort_files(library).and_then([&] { return check_patterns(); });
    }

    /// Finds the files that go into bundles, and those among them that no pattern covers.
    Status sort_files(const Library& library) {
        for (const auto& [name, entry] : sources_->entries()) {
            const std::string leaf = folded(FileName(name).leaf());
            if (entry.holding.is_folder() || is_manifest(leaf) || patched_name(leaf)) continue;
            const Result<io::FileRules> rules = library.find_file(name).and_then(
                [&](const Holding& file) { return projects_.rules_for(library, name, &file); });
            if (!rules) return rules.error();
            if (rules->schema) ++report_.schema_count;
            if (rules->packing != io::Packing::usual || data_role(name, *rules) == DataRole::none) continue;
            data_files_.insert(name);
            if (rules->is_covered || !uncovered_file_.empty()) continue;
            const FileName file = io::normal_name(entry.holding.match().file, options_.file_system);
            if (std::ranges::count(projects_.files(), file) == 0) uncovered_file_ = name;
        }
        return {};
    }

    /// A pattern that matches nothing may be misspelt, unless all data files have another.
    Status check_patterns() {
        if (uncovered_file_.empty()) return {};
        const FileName folder = sources_->name();
        return projects_.of_folder(folder)
            .and_then([&](const io::ProjectFile* project) { return project->idle_patterns(folder); })
            .transform([&](const std::vector<Error>& idle) {
                const std::string advice =
                    ", and " + (folder / uncovered_file_).text() +
                    " has no pattern; mend this one, remove it, or give each data file a pattern";
                for (const Error& pattern : idle) mistakes_.push_back(pattern.with_cause(pattern.cause() + advice));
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
            if (entry.holding.is_file()) ++report_.file_count;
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
        const Result<bool> is_bundled = data_files_.contains(name) ? bundler_.add(name, file) : false;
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

    PackageReport report() {
        for (const auto& [name, entry] : sources_->entries()) inputs_.insert(entry.holding.match().file.text());
        for (const FileName& file : projects_.files()) inputs_.insert(file.text());
        report_.bundled_count = bundler_.file_count();
        report_.inputs.assign(inputs_.begin(), inputs_.end());
        return report_;
    }

    const FileName& package_;
    const PackageOptions& options_;
    LoadOptions load_;
    Projects projects_;
    Bundler bundler_;
    std::shared_ptr<Sources> sources_;
    std::vector<Error> mistakes_;
    std::set<std::string> inputs_;
    std::set<std::string> data_files_;
    /// The first of those that no pattern covers, if any.
    std::string uncovered_file_;
    PackageReport report_;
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
