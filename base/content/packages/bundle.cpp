#include "content/packages/bundle.hpp"

#include <cairn/backend.hpp>
#include <cairn/detail/access.hpp>
#include <cairn/io.hpp>
#include <cairn/xml_notes.hpp>

#include "core/text.hpp"
#include "stream/extent.hpp"
#include "stream/stand_ins.hpp"
#include "stream/text_origin.hpp"

namespace cairn::content {
namespace {

using detail::Access;

/// By `Form`.
constexpr std::array<std::string_view, 3> form_names{"binary", "xml", "json"};

/// A file's root lies in an array in a list.
Limits limits_of_bundle(Limits limits) {
    limits.depth += 3;
    limits.stream_bytes = stream::largest_stream(limits) + most_shared_bytes;
    limits.expanded_bytes = std::max(limits.expanded_bytes, limits.stream_bytes);
    return limits;
}

Error damaged_bundle(const std::string& fault) { return {ErrorCode::damaged, fault + ", so the package is damaged"}; }

void put_files(Writer& out, std::span<const BundledFile* const> files) {
    while (!files.empty()) {
        const std::string shape = files.front()->shape();
        const std::span alike(files.begin(), std::ranges::find_if(files, [&](const BundledFile* file) {
                                  return file->shape() != shape;
                              }));
        if (alike.size() > 1) out.open_array();
        for (const BundledFile* file : alike) out.put(Access::view(file->stream));
        if (alike.size() > 1) out.close();
        files = files.subspan(alike.size());
    }
}

Status take_files(View groups, std::vector<BundledFile>& files) {
    auto next = files.begin();
    const auto take = [&](const Record& root) -> Status {
        if (next == files.end() || root.type() != Type::list)
            return damaged_bundle("has other files than its index lists");
        next++->stream.assign(root.bytes().begin(), root.bytes().end());
        return {};
    };
    for (const Record group : groups) {
        const Result<Array> roots = group.as<Array>();
        if (!roots) {
            if (Status taken = take(group); !taken) return taken;
            continue;
        }
        for (const Record root : *roots) {
            if (Status taken = take(root); !taken) return taken;
        }
    }
    return next == files.end() ? Status() : damaged_bundle("has fewer files than its index lists");
}

Status take_origins(const Array& origins, std::vector<BundledFile>& files) {
    if (origins.size() != files.size()) return damaged_bundle("has other files than its index lists");
    auto file = files.begin();
    for (const Record origin : origins) {
        const Result<View> fields = origin.as<View>();
        const Result<bool> is_typed = fields.and_then([](View list) { return list.get<bool>("typed"); });
        const Result<Array> numbers = fields.and_then([](View list) { return list.get<Array>("long_integers"); });
        if (!is_typed || !numbers) return damaged_bundle("has an unreadable origin");
        file->is_typed = *is_typed;
        for (const Record number : *numbers) file->long_integers.push_back(number.as<std::int64_t>().value_or(0));
        std::ranges::sort(file++->long_integers);
    }
    return {};
}

} // namespace

std::optional<BundledFile> BundledFile::of(const Block& block, Form form) {
    const Bytes bytes = block.view().bytes();
    const Record root = Access::as_record(block.view());
    BundledFile file{{bytes.begin(), bytes.end()}, form, stream::is_typed(root)};
    if (const detail::JsonOrigin* json = Access::json_origin(root)) {
        if (!json->halfway_numbers.empty() || !json->rounded_integers.empty() || json->has_typed_values)
            return std::nullopt;
        file.long_integers = json->long_integers;
    }
    return file;
}

Result<Block> BundledFile::load(const std::string& name, const LoadOptions& options) const {
    Result<Block> block = Block::from_bytes(stream, options);
    if (!block) return block;
    detail::Scope& scope = Access::scope(*block);
    scope.file = name;
    if (form != Form::binary) scope.text = std::make_shared<detail::TextOrigin>(is_typed);
    if (form == Form::json)
        scope.json = std::make_shared<detail::JsonOrigin>(detail::JsonOrigin{.long_integers = long_integers});
    if (options.report != nullptr)
        *options.report = {form, form == Form::binary ? Checksum::matches : Checksum::absent};
    if (options.notes != nullptr) *options.notes = {};
    return block;
}

Result<std::vector<std::byte>> BundledFile::write(const Limits& limits) const {
    MemorySink file;
    const Status written = View::from_bytes(stream, limits).and_then([&](View data) {
        return save(file, data, {.form = form, .level = 0, .threads = 1, .notices = ignore_notices, .limits = limits});
    });
    // Text that is exactly what `save` writes would be taken for an old save.
    if (is_typed && form != Form::binary) file.bytes.push_back(std::byte{'\n'});
    return written.transform([&] { return std::move(file.bytes); });
}

std::string BundledFile::shape() const {
    std::string ids;
    for (const Record record : Access::view(stream)) ids.append(record.id()).push_back('\0');
    return ids;
}

bool BundledFile::operator==(const BundledFile& other) const {
    return form == other.form && is_typed == other.is_typed && long_integers == other.long_integers &&
           Access::view(stream) == Access::view(other.stream);
}

std::uint64_t hash_of_names(std::uint64_t earlier, std::string_view name) {
    return core::hash("\n", core::hash(name, earlier));
}

Result<std::vector<std::byte>> write_bundle(std::span<const BundledFile* const> files, std::uint64_t names_hash,
                                            const Limits& limits) {
    Writer out(limits_of_bundle(limits));
    out.put("names_hash", names_hash);
    out.put("form", form_names[static_cast<std::size_t>(files.front()->form)]);
    out.array("origins", [&] {
        for (const BundledFile* file : files) {
            out.open_block();
            out.put("typed", file->is_typed);
            out.array("long_integers", file->long_integers);
            out.close();
        }
    });
    out.block("files", [&] { put_files(out, files); });
    MemorySink bundle;
    return out.view()
        .and_then([&](View data) {
            return BinaryBackend().write(data, bundle, {.level = 9, .limits = limits_of_bundle(limits)});
        })
        .transform([&] { return std::move(bundle.bytes); });
}

Result<std::vector<BundledFile>> read_bundle(ByteSource& source, std::size_t count, std::uint64_t names_hash,
                                             const Limits& limits) {
    const Result<Block> block = BinaryBackend().read(source, {.threads = 1, .limits = limits_of_bundle(limits)});
    if (!block) return block.error().code() == ErrorCode::other_format ? damaged_bundle("is no bundle") : block.error();
    const View root = block->view();
    const auto form = std::ranges::find(form_names, root.get<std::string_view>("form").value_or(""));
    const Result<Array> origins = root.get<Array>("origins");
    const Result<View> groups = root.get<View>("files");
    if (form == form_names.end() || !origins || !groups) return damaged_bundle("is no bundle");
    if (root.get<std::uint64_t>("names_hash").value_or(~names_hash) != names_hash)
        return damaged_bundle("belongs to another index");

    std::uint64_t unpacked = stream::extent_of(detail::value_of(*root.find("origins"))).row_bytes();
    for (const Record group : *groups) {
        if (group.type() == Type::array) unpacked += stream::extent_of(detail::value_of(group)).row_bytes();
        if (unpacked > most_shared_bytes) break;
    }
    if (unpacked > most_shared_bytes)
        return Error(ErrorCode::limit, "unpacks to more than the 16 MiB that a bundle may");
    std::vector<BundledFile> files(count, {.form = static_cast<Form>(form - form_names.begin())});
    return take_origins(*origins, files).and_then([&] { return take_files(*groups, files); }).transform([&] {
        return std::move(files);
    });
}

} // namespace cairn::content
