#include "io/project_file.hpp"

#include <cairn/detail/access.hpp>

#include "platform/files.hpp"
#include "schema/model.hpp"

// What a project file means for the package of one folder.
namespace cairn::io {

Result<std::vector<const ProjectFile::Entry*>> ProjectFile::idle_entries(const FileName& sources) const {
    const FileName top = normal_name(sources, options_.file_system);
    std::vector<const Entry*> idle;
    for (const Entry& entry : entries_) {
        if (entry.pattern.find('/') == std::string::npos || entry.packing == Packing::skip) continue;
        const FileName folder = folder_of(entry);
        const bool exists =
            platform::or_native(options_.file_system).info(folder).value_or({}).kind == FileInfo::Kind::folder;
        if (exists && folder != top && name_below(top, folder).empty()) continue;
        const Result<std::vector<FileName>> files =
            exists ? files_below(folder, options_.file_system) : std::vector<FileName>();
        if (!files) return files.error();
        const auto is_matched = [&](const FileName& file) {
            return std::ranges::count(entries_for(file), &entry) != 0;
        };
        if (std::ranges::none_of(*files, is_matched)) idle.push_back(&entry);
    }
    return idle;
}

Result<std::vector<Error>> ProjectFile::idle_patterns(const FileName& folder) const {
    return idle_entries(folder).transform([](const std::vector<const Entry*>& entries) {
        std::vector<Error> mistakes;
        for (const Entry* entry : entries) {
            if (!entry->schema_file.empty() || !entry->names.empty()) mistakes.push_back(entry->idle);
        }
        return mistakes;
    });
}

Result<Block> ProjectFile::excerpt(const FileName& folder, std::span<const std::string> names) const {
    const FileName top = normal_name(folder, options_.file_system);
    const Result<std::vector<const Entry*>> idle = idle_entries(folder);
    if (!idle) return idle.error();
    // A set of pointers into one vector keeps the file's order.
    std::set<const Entry*> used;
    std::ranges::copy_if(*idle, std::inserter(used, used.end()), [&](const Entry* entry) {
        return folder_of(*entry) == top || !name_below(top, folder_of(*entry)).empty();
    });
    for (const std::string& name : names)
        std::ranges::copy(entries_for(folder / name), std::inserter(used, used.end()));
    if (used.empty()) return Block();

    Writer out({.stream_bytes = largest_excerpt});
    out.put("game", name_below(folder_, top));
    for (const FileName& file : schema_files_) {
        if (const std::string name = name_below(top, file); !name.empty()) out.put("schema", name.substr(1));
    }
    for (const Entry* entry : used) {
        const Result<std::optional<Schema>> schema = schema_of(*entry);
        if (!schema) return schema.error();
        out.open_block(entry->pattern);
        for (const Record setting : entry->settings.view()) {
            if (setting.id() != "schema") out.put(setting.id(), setting);
        }
        if (*schema) out.put("schema", detail::Access::model(**schema).source.view());
        out.close();
    }
    return out.finish();
}

} // namespace cairn::io
