#include <cairn/project.hpp>

#include "core/text.hpp"
#include "io/file_pattern.hpp"
#include "io/lines.hpp"
#include "io/mistakes.hpp"
#include "io/read.hpp"

#include <algorithm>

namespace cairn {
namespace {

constexpr std::uint64_t largest_project = std::uint64_t{1} << 20U;

bool is_top_folder(const FileName& name) { return name.parent() == name; }

FileName without_dots(const FileName& name) {
    if (is_top_folder(name)) return name;
    const FileName above = without_dots(name.parent());
    const std::string leaf = name.leaf();
    if (leaf == "..") return above.parent();
    return leaf.empty() || leaf == "." ? above : above / leaf;
}

/// Absolute where the file system can tell, and without `.` and `..`.
FileName normal_name(const FileName& name, const LoadOptions& options) {
    return without_dots(platform::or_native(options.file_system).absolute_name(name));
}

/// With `/` before each of its parts. Empty if it doesn't lie below the folder.
std::string name_below(const FileName& folder, FileName file) {
    std::string relative;
    for (; file != folder; file = file.parent()) {
        if (is_top_folder(file)) return {};
        relative.insert(0, '/' + file.leaf());
    }
    return relative;
}

} // namespace

Result<Project> Project::find(const FileName& file, const LoadOptions& options) {
    Project project;
    project.options_ = options;
    for (FileName below = normal_name(file, options); !is_top_folder(below); below = below.parent()) {
        const FileName candidate = below.parent() / file_name;
        const Result<FileInfo> info = platform::or_native(options.file_system).info(candidate);
        if (!info) return info.error();
        if (info->kind == FileInfo::Kind::missing) continue;
        project.file_ = candidate;
        const Status loaded =
            io::with_source(candidate, options, [&](ByteSource& source) { return project.read(source); });
        if (!loaded) return loaded.error();
        break;
    }
    return project;
}

Status Project::read(ByteSource& source) {
    const Limits limits{.stream_bytes = largest_project};
    const Result<Block> block = io::read(source, {.notices = options_.notices, .limits = limits});
    if (!block) return block.error();
    for (const Record record : block->view()) {
        const Status entry = read_entry(record);
        if (entry) continue;
        Error error = entry.error();
        io::add_lines(source, {&error, 1}, {}, {.limits = limits});
        return error;
    }
    return {};
}

Status Project::read_entry(const Record& record) {
    if (record.id().empty() || record.id().ends_with('/') || record.type() != Type::list)
        return record.blame(Error(ErrorCode::invalid, "wanted a list whose id is a file pattern, such as maps/*.xml"));
    if (record.id().find_first_of("[\\") != std::string_view::npos)
        return record.blame(
            Error(ErrorCode::invalid, "a pattern has / between folders, and no wildcards but *, ** and ?"));
    Entry& entry = entries_.emplace_back(Entry{std::string(record.id())});
    for (const Record setting : *record.as<View>()) {
        const Result<std::string_view> text = setting.as<std::string_view>();
        if (!text) return text.error();
        Status added;
        if (setting.id() == "key") {
            added = entry.rules.add_key(*text);
        } else if (setting.id() == "grid") {
            added = entry.rules.add_grid(*text);
        } else if (setting.id() == "schema" && entry.schema.empty() && !core::trim(*text).empty()) {
            entry.schema = file_.parent() / core::trim(*text);
        } else {
            added = Error(ErrorCode::invalid, "wanted a key, a grid or one schema's file name");
        }
        if (!added) return setting.blame(added.error());
    }
    return {};
}

std::vector<std::string> Project::patterns() const {
    std::vector<std::string> all;
    all.reserve(entries_.size());
    for (const Entry& entry : entries_) all.push_back(entry.pattern);
    return all;
}

std::vector<const Project::Entry*> Project::entries_for(const FileName& file) const {
    const FileName whole = normal_name(file, options_);
    const std::string below = name_below(file_.parent(), whole);
    const auto is_the_schema = [&](const Entry& entry) {
        return !entry.schema.empty() && normal_name(entry.schema, options_) == whole;
    };
    std::vector<const Entry*> found;
    if (whole == file_ || below.empty() || std::ranges::any_of(entries_, is_the_schema)) return found;
    for (const Entry& entry : entries_) {
        if (io::matches_pattern(entry.pattern, below)) found.push_back(&entry);
    }
    return found;
}

bool Project::covers(const FileName& file) const { return !entries_for(file).empty(); }

Result<std::optional<Schema>> Project::schema_for(const FileName& file) const {
    FileName name;
    for (const Entry* entry : entries_for(file)) {
        if (!entry->schema.empty()) name = entry->schema;
    }
    if (name.empty()) return std::optional<Schema>();
    return load_schema(name,
                       {.notices = options_.notices, .limits = options_.limits, .file_system = options_.file_system})
        .transform([](Schema schema) { return std::optional(std::move(schema)); });
}

void Project::add_named_rules(const FileName& file, Rules& rules) const {
    for (const Entry* entry : entries_for(file)) {
        rules.keys.insert(rules.keys.end(), entry->rules.keys.begin(), entry->rules.keys.end());
        rules.grids.insert(rules.grids.end(), entry->rules.grids.begin(), entry->rules.grids.end());
    }
}

Result<Rules> Project::rules_for(const FileName& file) const {
    return schema_for(file).transform([&](const std::optional<Schema>& schema) {
        Rules rules = schema ? schema->rules() : Rules();
        add_named_rules(file, rules);
        return rules;
    });
}

Result<std::vector<Error>> Project::find_mistakes(const FileName& file) const {
    return schema_for(file).transform([&](const std::optional<Schema>& schema) {
        Rules rules;
        add_named_rules(file, rules);
        return io::find_mistakes(file, {schema ? &*schema : nullptr, &rules}, options_);
    });
}

} // namespace cairn
