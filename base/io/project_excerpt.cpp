#include "io/project_file.hpp"

#include <cairn/detail/access.hpp>

#include "core/nearest_name.hpp"
#include "core/text.hpp"
#include "platform/files.hpp"
#include "schema/model.hpp"

// What a project file means for the package of one folder.
namespace cairn::io {
namespace {

bool lies_in(const FileName& folder, const FileName& name) {
    return name == folder || !name_below(folder, name).empty();
}

/// From the last dot on, in lower case.
std::string ending_of(const std::string& name) {
    return core::lower(name.substr(std::min(name.rfind('.'), name.size())));
}

} // namespace

Result<bool> ProjectFile::matches_any_file(const Entry& entry) const {
    const FileName folder = folder_of(entry);
    if (platform::or_native(options_.file_system).info(folder).value_or({}).kind != FileInfo::Kind::folder)
        return false;
    const auto is_matched = [&](const FileName& file) { return std::ranges::count(entries_for(file), &entry) != 0; };
    return files_below(folder, options_.file_system).transform([&](const std::vector<FileName>& files) {
        return std::ranges::any_of(files, is_matched);
    });
}

bool ProjectFile::may_be_meant_for(const Entry& entry, const FileName& sources, const FileName& file) const {
    const std::string leaf = FileName(entry.pattern).leaf();
    if (leaf == entry.pattern) return core::is_slip(leaf, file.leaf());
    if (leaf.find('.') != std::string::npos && ending_of(leaf) != ending_of(file.leaf())) return false;
    const std::string wanted = name_below(folder_, folder_of(entry));
    const std::string found = name_below(folder_, file.parent());
    return lies_in(sources, folder_of(entry)) || core::is_slip(wanted, found) ||
           (!wanted.empty() && found.ends_with(wanted));
}

Result<std::vector<Error>> ProjectFile::misspelt_patterns(const FileName& folder,
                                                          std::span<const FileName> uncovered) const {
    const FileName top = normal_name(folder, options_.file_system);
    std::vector<Error> mistakes;
    for (const Entry& entry : entries_) {
        if (entry.schema_file.empty() && entry.names.empty()) continue;
        const auto meant =
            std::ranges::find_if(uncovered, [&](const FileName& file) { return may_be_meant_for(entry, top, file); });
        const Result<bool> is_in_use = meant != uncovered.end() ? matches_any_file(entry) : true;
        if (!is_in_use) return is_in_use.error();
        if (*is_in_use) continue;
        mistakes.push_back(
            entry.idle.with_cause(entry.idle.cause() + ", and " + name_below(folder_, *meant).substr(1) +
                                  " has no pattern; mend this one, remove it, or give that file its own"));
    }
    return mistakes;
}

Result<Block> ProjectFile::excerpt(const FileName& folder, std::span<const std::string> names) const {
    const FileName top = normal_name(folder, options_.file_system);
    // A set of pointers into one vector keeps the file's order.
    std::set<const Entry*> used;
    for (const std::string& name : names)
        std::ranges::copy(entries_for(folder / name), std::inserter(used, used.end()));
    for (const Entry& entry : entries_) {
        const bool has_folder = entry.pattern.find('/') != std::string::npos && lies_in(top, folder_of(entry));
        if (!has_folder || used.contains(&entry) || entry.packing == Packing::skip) continue;
        // One that matches only files which aren't shipped would give their names away.
        const Result<bool> is_in_use = matches_any_file(entry);
        if (!is_in_use) return is_in_use.error();
        if (!*is_in_use) used.insert(&entry);
    }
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
