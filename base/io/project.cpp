#include <cairn/project.hpp>

#include "io/mistakes.hpp"
#include "io/project_file.hpp"
#include "io/read.hpp"

namespace cairn {

Result<Project> Project::find(const FileName& file, const LoadOptions& options) {
    return io::ProjectFile::locate(io::normal_name(file, options.file_system).parent(), options)
        .and_then([&](const FileName& found) { return io::ProjectFile::load(found, options); })
        .transform([](std::shared_ptr<const io::ProjectFile> loaded) { return Project(std::move(loaded)); });
}

const FileName& Project::file() const { return loaded_->file(); }

std::vector<std::string> Project::patterns() const { return loaded_->patterns(); }

bool Project::covers(const FileName& file) const { return loaded_->covers(file); }

Result<std::optional<Schema>> Project::schema_for(const FileName& file) const {
    return loaded_->rules_for(file).transform([](const io::FileRules& found) { return found.schema; });
}

Result<Rules> Project::rules_for(const FileName& file) const {
    return loaded_->rules_for(file).transform([](const io::FileRules& found) { return found.rules; });
}

Result<std::vector<Error>> Project::find_mistakes(const FileName& file) const {
    return loaded_->rules_for(file).transform([&](const io::FileRules& found) {
        return io::find_mistakes(file, {found.schema ? &*found.schema : nullptr, &found.rules}, loaded_->options());
    });
}

} // namespace cairn
