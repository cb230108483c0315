#include "io/project_file.hpp"

#include "core/nearest_name.hpp"
#include "core/text.hpp"
#include "io/file_pattern.hpp"
#include "io/lines.hpp"
#include "io/read.hpp"
#include "schema/reading_rules.hpp"

#include <algorithm>
#include <map>

namespace cairn::io {
namespace {

constexpr std::uint64_t largest_project = std::uint64_t{1} << 20U;

/// Whether the pattern matches a folder above the name.
bool matches_folder(std::string_view pattern, std::string_view name) {
    for (std::size_t end = name.rfind('/'); end != 0 && end != std::string_view::npos; end = name.rfind('/', end - 1)) {
        if (matches_pattern(pattern, name.substr(0, end))) return true;
    }
    return false;
}

} // namespace

Result<FileName> ProjectFile::locate(const FileName& folder, const LoadOptions& options) {
    for (FileName above = normal_name(folder, options.file_system);; above = above.parent()) {
        const FileName candidate = above / Project::file_name;
        const Result<FileInfo> info = platform::or_native(options.file_system).info(candidate);
        if (!info) return info.error();
        if (info->kind != FileInfo::Kind::missing) return candidate;
        if (above.parent() == above) return FileName();
    }
}

Result<std::shared_ptr<const ProjectFile>> ProjectFile::load(const FileName& file, const LoadOptions& options) {
    const auto project = std::make_shared<ProjectFile>();
    project->file_ = file;
    project->folder_ = file.parent();
    project->options_ = options;
    const auto read = [&](ByteSource& source) { return project->read(source, {.stream_bytes = largest_project}); };
    return (file.empty() ? Status() : with_source(file, options, read)).transform([&] {
        return std::shared_ptr<const ProjectFile>(project);
    });
}

Result<std::shared_ptr<const ProjectFile>> ProjectFile::from_excerpt(ByteSource& source, const FileName& package,
                                                                     const LoadOptions& options) {
    const auto project = std::make_shared<ProjectFile>();
    project->file_ = source.name();
    project->folder_ = normal_name(package, options.file_system);
    project->is_excerpt_ = true;
    project->options_ = options;
    return project->read(source, {.stream_bytes = largest_excerpt, .expanded_bytes = 4 * largest_excerpt})
        .transform([&] { return std::shared_ptr<const ProjectFile>(project); });
}

Status ProjectFile::read(ByteSource& source, const Limits& limits) {
    const Result<Block> block = io::read(source, {.notices = options_.notices, .limits = limits});
    if (!block) return block.error();
    if (const Status fits = schema::check_unpacked_limits(block->view(), limits); !fits)
        return block->view().blame(fits.error());
    std::map<std::string_view, std::size_t> occurrences;
    for (const Record record : block->view()) {
        const Status entry = read_entry(record, {std::string(record.id()), occurrences[record.id()]++});
        if (entry) continue;
        Error error = entry.error();
        add_lines(source, {&error, 1}, {}, {.limits = limits});
        return error;
    }
    std::vector<Error> places;
    for (const Entry& entry : entries_) {
        places.push_back(entry.idle);
        for (const schema::NameRule& rule : entry.names) places.push_back(rule.unmatched);
    }
    add_lines(source, places, {}, {.limits = limits});
    auto place = places.begin();
    for (Entry& entry : entries_) {
        entry.idle = *place++;
        for (schema::NameRule& rule : entry.names) rule.unmatched = *place++;
    }
    return {};
}

Status ProjectFile::read_entry(const Record& record, const RecordPath::Step& step) {
    if (record.id() == "game" && record.type() == Type::string && game_.empty()) {
        const std::string_view name = core::trim(*record.as<std::string_view>());
        if (is_excerpt_) prefix_ = name;
        game_ = is_excerpt_ ? folder_ : normal_name(folder_ / name, options_.file_system);
        return {};
    }
    if (is_excerpt_ && record.id() == "schema" && record.type() == Type::string) {
        schema_files_.push_back(folder_ / *record.as<std::string_view>());
        return {};
    }
    if (record.id().empty() || record.id().ends_with('/') || record.type() != Type::list)
        return record.blame(Error(ErrorCode::invalid, "wanted a list whose id is a file pattern, such as maps/*.xml"));
    if (record.id().find_first_of("[\\") != std::string_view::npos)
        return record.blame(
            Error(ErrorCode::invalid, "a pattern has / between folders, and no wildcards but *, ** and ?"));
    const View settings = *record.as<View>();
    const Error idle = Error(ErrorCode::unmatched, "matches no file").with_file(file_.text()).with_path({{step}});
    Entry& entry = entries_.emplace_back(Entry{std::string(record.id()), Block(settings), idle, settings.empty()});
    std::map<std::string_view, std::size_t> occurrences;
    for (const Record setting : settings) {
        const RecordPath path{{step, {std::string(setting.id()), occurrences[setting.id()]++}}};
        if (const Status added = read_setting(setting, path, entry); !added) return setting.blame(added.error());
    }
    if (!entry.schema_file.empty()) schema_files_.push_back(normal_name(entry.schema_file, options_.file_system));
    return {};
}

Status ProjectFile::read_setting(const Record& setting, const RecordPath& path, Entry& entry) const {
    const std::string_view id = setting.id();
    if (is_excerpt_ && id == "schema") {
        entry.declares_data = true;
        return setting.as<View>().and_then(Schema::from).transform([&](const Schema& schema) {
            entry.schema = schema;
        });
    }
    const Result<std::string_view> text = setting.as<std::string_view>().transform(core::trim);
    if (!text) return text.error();
    if (id == "package") {
        if (*text != "copy" && *text != "skip")
            return Error(ErrorCode::invalid, "wanted copy or skip, found " + core::quoted(*text));
        entry.packing = *text == "copy" ? Packing::copy : Packing::skip;
        return {};
    }
    if (id == "defines" || id == "refers_to") {
        const schema::NameRole role = id == "defines" ? schema::NameRole::defines : schema::NameRole::refers_to;
        return schema::NameRule::parse(role, *text).transform([&](schema::NameRule rule) {
            if (!rule.is_file_name()) entry.declares_data = true;
            rule.unmatched = rule.unmatched.with_file(file_.text()).with_path(path);
            entry.names.push_back(std::move(rule));
        });
    }
    entry.declares_data = true;
    if (id == "key") return entry.rules.add_key(*text);
    if (id == "grid") return entry.rules.add_grid(*text);
    if (id != "schema") {
        core::NearestName nearest(id);
        for (const char* known : {"schema", "key", "grid", "defines", "refers_to", "package"}) nearest.offer(known);
        return Error(ErrorCode::invalid,
                     "wanted schema, key, grid, defines, refers_to or package" + schema::suggestion(nearest.name()));
    }
    if (!entry.schema_file.empty() || text->empty()) return Error(ErrorCode::invalid, "wanted one schema's file name");
    entry.schema_file = folder_ / *text;
    return {};
}

std::vector<std::string> ProjectFile::patterns() const {
    std::vector<std::string> all;
    for (const Entry& entry : entries_) {
        if (entry.declares_data) all.push_back(entry.pattern);
    }
    return all;
}

std::vector<FileName> ProjectFile::own_files() const {
    if (file_.empty() || is_excerpt_) return {};
    std::vector<FileName> files = schema_files_;
    files.push_back(file_);
    return files;
}

Result<std::vector<FileName>> ProjectFile::folders_with_names() const {
    std::vector<FileName> folders;
    for (const Entry& entry : entries_) {
        const Result<std::optional<Schema>> schema = schema_of(entry);
        if (!schema) return schema.error();
        if (entry.names.empty() && schema::NameDeclarations{*schema ? &**schema : nullptr}.empty()) continue;
        folders.push_back(folder_of(entry));
    }
    return folders;
}

FileName ProjectFile::folder_of(const Entry& entry) const {
    const std::string start = entry.pattern.substr(0, entry.pattern.find_first_of("*?"));
    return normal_name(folder_ / ("./" + start.substr(0, start.rfind('/') + 1)), options_.file_system);
}

std::vector<const ProjectFile::Entry*> ProjectFile::entries_for(const FileName& file) const {
    std::vector<const Entry*> found;
    if (entries_.empty()) return found;
    const FileName whole = normal_name(file, options_.file_system);
    const std::string below = name_below(folder_, whole);
    if (whole == file_ || below.empty() || std::ranges::count(schema_files_, whole) != 0) return found;
    for (const Entry& entry : entries_) {
        const bool takes_folders = entry.packing && !entry.declares_data && entry.names.empty();
        if (matches_pattern(entry.pattern, prefix_ + below) ||
            (takes_folders && matches_folder(entry.pattern, prefix_ + below)))
            found.push_back(&entry);
    }
    return found;
}

bool ProjectFile::covers(const FileName& file) const {
    return std::ranges::any_of(entries_for(file), &Entry::declares_data);
}

Result<std::optional<Schema>> ProjectFile::schema_of(const Entry& entry) const {
    const std::lock_guard lock(schemas_mutex_);
    if (entry.schema || entry.schema_file.empty()) return entry.schema;
    const LoadOptions options{
        .notices = options_.notices, .limits = options_.limits, .file_system = options_.file_system};
    return load_schema(entry.schema_file, options).transform([&](const Schema& schema) {
        entry.schema = schema;
        return entry.schema;
    });
}

Result<FileRules> ProjectFile::rules_for(const FileName& file) const {
    const std::vector<const Entry*> entries = entries_for(file);
    FileRules found;
    for (auto entry = entries.rbegin(); entry != entries.rend() && !found.schema; ++entry) {
        const Result<std::optional<Schema>> schema = schema_of(**entry);
        if (!schema) return schema.error();
        found.schema = *schema;
    }
    if (found.schema) found.rules = found.schema->rules();
    for (const Entry* entry : entries) {
        found.is_covered = found.is_covered || entry->declares_data;
        found.packing = entry->packing.value_or(found.packing);
        std::ranges::copy(entry->rules.keys, std::back_inserter(found.rules.keys));
        std::ranges::copy(entry->rules.grids, std::back_inserter(found.rules.grids));
        for (const schema::NameRule& rule : entry->names) found.names.push_back(&rule);
    }
    return found;
}

} // namespace cairn::io
