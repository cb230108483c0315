#include "content/packages/bundler.hpp"

#include <cairn/backend.hpp>
#include <cairn/csv.hpp>

#include "content/packages/package.hpp"
#include "core/text.hpp"
#include "io/read.hpp"
#include "stream/extent.hpp"

namespace cairn::content {
namespace {

// Larger bundles are smaller in all, but make the first read of a file slower.
constexpr std::size_t usual_file_count = 100;
constexpr std::uint64_t usual_size = std::uint64_t{256} << 10U;

Result<std::optional<BundledFile>> read_for_bundle(ByteSource& source, const Limits& limits) {
    LoadReport report;
    const Result<Block> block = io::read(source, {.report = &report, .notices = ignore_notices, .limits = limits});
    if (!block && block.error().code() != ErrorCode::other_format) return block.error();
    if (!block || report.checksum == Checksum::differs) return std::optional<BundledFile>();
    return BundledFile::of(*block, report.form);
}

/// Whether the file that a package writes anew is read as its source is.
bool comes_back(const BundledFile& file, const Limits& limits) {
    const Result<std::optional<BundledFile>> again =
        file.write(limits).and_then([&](const std::vector<std::byte>& bytes) {
            MemorySource source(bytes);
            return read_for_bundle(source, limits);
        });
    return again && *again == file;
}

} // namespace

NewZipEntry stored_entry(std::string name, std::vector<std::byte> bytes) {
    const std::size_t size = bytes.size();
    const auto open = [whole = MemorySource(std::move(bytes))] {
        return Result<std::unique_ptr<ByteSource>>(std::make_unique<MemorySource>(whole));
    };
    return {.name = std::move(name), .size = size, .open = open};
}

Result<bool> Bundler::add(const std::string& name, const Holding& source) {
    // A table's types depend on the struct that it is loaded into.
    if (is_table(name, {})) return false;
    Result<std::optional<BundledFile>> file =
        source.open().and_then([&](const auto& opened) { return read_for_bundle(*opened, limits_); });
    if (!file) return file.error();
    if (!*file || !comes_back(**file, limits_)) return false;
    const stream::Extent extent = stream::extent_of(detail::Value{Type::list, (*file)->stream});
    const bool is_past_a_reader =
        extent.levels > Limits().depth || (*file)->long_integers.size() > most_shared_bytes / 64;
    // A large binary file would be no smaller, and no faster.
    if (is_past_a_reader || ((*file)->form == Form::binary && extent.row_bytes() > usual_size)) return false;
    std::string shape = (*file)->shape();
    files_.push_back({name, std::move(**file), std::move(shape), extent.row_bytes()});
    return true;
}

std::size_t Bundler::bundle_size(std::span<const File> files) {
    std::size_t count = 1;
    for (std::uint64_t size = files[0].size; count < std::min(files.size(), usual_file_count); ++count) {
        size += files[count].size;
        if (size > usual_size || files[count].data.form != files[0].data.form) break;
    }
    return count;
}

Result<std::vector<NewZipEntry>> Bundler::finish(const std::function<void(std::size_t)>& progress) {
    std::ranges::sort(files_, {}, [](const File& file) { return std::tie(file.data.form, file.shape, file.name); });
    std::vector<NewZipEntry> entries;
    Writer index;
    index.put(package_format_id, package_format);
    index.open_block("bundles");
    for (std::span<const File> rest = files_; !rest.empty();) {
        const std::span own = rest.first(bundle_size(rest));
        std::vector<const BundledFile*> data;
        std::uint64_t names_hash = core::hash_start;
        index.open_array();
        for (const File& file : own) {
            index.put(file.name);
            names_hash = hash_of_names(names_hash, file.name);
            data.push_back(&file.data);
        }
        index.close();
        Result<std::vector<std::byte>> bundle = write_bundle(data, names_hash, limits_);
        if (!bundle) return bundle.error().with_file(own.front().name);
        entries.push_back(stored_entry(bundle_name(entries.size()), std::move(*bundle)));
        rest = rest.subspan(own.size());
        progress(own.size());
    }
    index.close();
    MemorySink listed;
    return index.view()
        .and_then([&](View data) { return BinaryBackend().write(data, listed, {.level = 9}); })
        .transform([&] {
            entries.insert(entries.begin(), stored_entry(package_index_name(), std::move(listed.bytes)));
            return std::move(entries);
        });
}

} // namespace cairn::content
