#include <cairn/project.hpp>
#include <cairn/project_check.hpp>

#include "cli/commands.hpp"
#include "cli/data_files.hpp"
#include "cli/file_rules.hpp"

#include <algorithm>
#include <set>

namespace cairn::cli {
namespace {

std::string describe(const CheckedFile& checked) {
    const LoadReport& report = checked.report;
    if (is_zip_file(checked.file.text())) return "an archive";
    if (is_table_file(checked.file.text())) return "a table";
    if (report.form == Form::binary) return "binary, checksum matches";
    if (report.form == Form::json) return "JSON, no checksum";
    if (report.checksum == Checksum::absent) return "XML, no checksum";
    return report.checksum == Checksum::matches ? "XML, checksum matches" : "XML, checksum differs";
}

/// A project file that can't be read counts as covering every file, so that its error is reported.
bool is_covered(const std::string& file) {
    const Result<Project> project = Project::find(file, {.notices = ignore_notices});
    return !project || project->covers(file);
}

class Checking {
public:
    Checking(const Check& command, std::optional<Schema> schema)
        : command_(command), schema_(std::move(schema)),
          options_{{.strict = command.strict, .notices = tell, .encoding = command.encoding}, show_percentage} {
        if (command.assumes_current_version) options_.load.missing_version = MissingVersion::current;
    }

    Exit run() {
        const FileList list(
            command_.files, [&](const std::string& file) { return is_wanted(file); }, schema_ ? "" : "without data");
        std::vector<SourceFile> sources;
        for (const std::string& file : list.files) {
            if (schema_ && (has_ending(file, ".patch") || has_ending(file, ".zip"))) {
                const Error refusal(
                    ErrorCode::invalid,
                    "is a patch or an archive; check a mod with `cairn mods` or `cairn resolve --schema`");
                tell_of({file, {refusal.with_file(file)}});
            } else if (command_.ignores_schemas || !can_be_read_twice(file)) {
                tell_of(check_alone(file));
            } else if (!schema_ && is_zip_file(file)) {
                tell_of(check_archive(file));
            } else {
                sources.push_back({file, list.folder_of(file)});
            }
        }
        const Result<std::vector<CheckedFile>> checked = check_files(sources, schema_ ? &*schema_ : nullptr, options_);
        if (!checked) return wrong_usage(checked.error().message());
        for (const CheckedFile& file : *checked) tell_of(file);
        if (!command_.is_verbose) tell_of_uncovered(*checked);
        return list.has_failed || !told_.empty() ? Exit::failure : Exit::success;
    }

private:
    [[nodiscard]] bool is_wanted(const std::string& file) const {
        std::error_code unused;
        if (schema_) return !std::filesystem::equivalent(path_of(file), path_of(command_.schema), unused);
        return is_table_or_data(file) || (!command_.ignores_schemas && is_covered(file));
    }

    /// Without a project and without bases.
    [[nodiscard]] CheckedFile check_alone(const std::string& file) const {
        CheckedFile checked{file};
        LoadOptions options = options_.load;
        options.report = &checked.report;
        const Status read = with_rewindable_input(file, [&](ByteSource& source) {
            checked.mistakes = schema_ ? check_file(*schema_, source, options) : check_file(source, options);
        });
        if (!read) checked.mistakes.push_back(read.error());
        return checked;
    }

    /// As the directory of a game.
    [[nodiscard]] CheckedFile check_archive(const std::string& file) const {
        const Result<std::vector<Error>> mistakes =
            read_addon(file)
                .health.and_then([&] { return Content::open({.game = file}, {.notices = tell}); })
                .and_then([&](const Content& content) { return check_content(content, options_); });
        if (mistakes) return {file, *mistakes};
        const Error& error = mistakes.error();
        const char* advice = error.code() == ErrorCode::unmatched ? "; check an add-on with `cairn mods`" : "";
        return {file, {error.with_cause(error.cause() + advice)}};
    }

    static void tell_of_uncovered(const std::vector<CheckedFile>& files) {
        const auto count = static_cast<std::size_t>(std::ranges::count(files, false, &CheckedFile::is_covered));
        if (count == 0) return;
        say("note: only the form of " + counted(count, "file") +
            " was checked, for lack of a pattern or --schema; the first is " +
            std::ranges::find(files, false, &CheckedFile::is_covered)->file.text());
    }

    void tell_of(const CheckedFile& checked) {
        if (command_.is_verbose && checked.mistakes.empty())
            print(printable(checked.file.text()) + ": ok (" + describe(checked) + ")\n");
        for (const Error& mistake : checked.mistakes) {
            // A mistake in a base is found in each file that inherits it.
            if (!told_.insert(mistake.message()).second) continue;
            if (command_.is_verbose) {
                say(mistake.message());
            } else {
                print(mistake.message() + '\n');
            }
        }
    }

    const Check& command_;
    std::optional<Schema> schema_;
    ProjectCheckOptions options_;
    std::set<std::string> told_;
};

} // namespace

Exit run(const Check& command) {
    Result<std::optional<Schema>> schema = load_named_schema(command.schema);
    return schema ? Checking(command, std::move(*schema)).run() : wrong_usage(schema.error().message());
}

} // namespace cairn::cli
