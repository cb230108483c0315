#include <cairn/check.hpp>

#include <cairn/detail/access.hpp>

#include "backend/csv/csv_reader.hpp"
#include "backend/peeking_source.hpp"
#include "backend/xml/xml_reader.hpp"
#include "core/error.hpp"
#include "core/options.hpp"
#include "io/lines.hpp"
#include "io/mistakes.hpp"
#include "io/read.hpp"

#include <algorithm>
#include <set>

namespace cairn {
namespace {

/// Reads the file, and adds to `mistakes` what is wrong with its text. Bad values of XML become nulls.
std::optional<Block> read_what_can_be(ByteSource& source, const LoadOptions& options, std::vector<Error>& mistakes) {
    Result<Block> block = io::read(source, options);
    if (block) return std::move(*block);

    backend::BadValues bad_values{CheckOptions().most_mistakes};
    if (block.error().line() != 0 && source.rewind()) {
        LoadOptions quiet = options;
        quiet.notices = ignore_notices;
        quiet.strict = false;
        quiet.notes = nullptr;
        Result<Block> again = backend::read_xml(source, quiet, &bad_values);
        if (!bad_values.errors.empty()) block = std::move(again);
    }
    mistakes = std::move(bad_values.errors);
    if (block) return std::move(*block);
    mistakes.push_back(block.error());
    return std::nullopt;
}

std::vector<Error> mistakes_against(io::Standards standards, View data, const LoadOptions& options,
                                    std::vector<Notice>& notices) {
    const auto collect = [&](const Notice& notice) { notices.push_back(notice); };
    std::vector<Error> found;
    if (standards.schema != nullptr)
        found = standards.schema->find_mistakes(data, {options.missing_version, collect, options.limits});
    if (standards.rules != nullptr) std::ranges::copy(standards.rules->find_mistakes(data), std::back_inserter(found));
    return found;
}

std::vector<Error> mistakes_in_table(io::Standards standards, ByteSource& source, const LoadOptions& options,
                                     std::vector<Notice>& notices) {
    std::vector<Error> mistakes;
    const Result<csv::TableDocument> table =
        csv::read_table(source, io::table_options(options, standards.schema, standards.rules), &mistakes);
    if (!table) {
        mistakes.push_back(table.error());
        return mistakes;
    }
    std::set<std::size_t> unreadable;
    for (const Error& mistake : mistakes) unreadable.insert(mistake.line());
    for (const Error& mistake : mistakes_against(standards, table->block.view(), options, notices)) {
        // The empty list that stands in for a bad row is no second mistake.
        const std::size_t line = table->rows.line_of(mistake.path());
        if (!unreadable.contains(line)) mistakes.push_back(mistake.with_line(line));
    }
    for (Notice& notice : notices) notice.line = table->rows.line_of(notice.path);
    return mistakes;
}

std::vector<Error> mistakes_in_data(io::Standards standards, ByteSource& source, const LoadOptions& options,
                                    std::vector<Notice>& notices) {
    std::vector<Error> mistakes;
    const std::optional<Block> block = read_what_can_be(source, options, mistakes);
    if (block) {
        std::set<std::string> unreadable;
        for (const Error& mistake : mistakes) unreadable.insert(mistake.path().text());
        for (const Error& mistake : mistakes_against(standards, block->view(), options, notices)) {
            // The null that stands in for a bad value is no second mistake.
            if (mistake.code() != ErrorCode::wrong_type || !unreadable.contains(mistake.path().text()))
                mistakes.push_back(mistake);
        }
    }
    io::add_lines(source, mistakes, notices, options);
    if (block) io::use_paths_of_file(block->view(), mistakes, notices);
    return mistakes;
}

} // namespace

std::vector<Error> io::find_mistakes(ByteSource& file, Standards standards, const LoadOptions& options) {
    if (const Status usable = core::refuse_field_options(options); !usable) return {usable.error()};
    backend::PeekingSource source(file);
    const Result<bool> is_a_table = io::holds_table(source, options);
    if (!is_a_table) return {is_a_table.error()};
    std::vector<Notice> notices;
    std::vector<Error> mistakes =
        (*is_a_table ? mistakes_in_table : mistakes_in_data)(standards, source, options, notices);
    std::ranges::stable_sort(mistakes, {}, [](const Error& mistake) {
        return mistake.code() == ErrorCode::limit ? SIZE_MAX : mistake.line();
    });
    for (Error& mistake : mistakes) mistake = mistake.with_file(source.name());
    for (Notice& notice : notices) {
        notice.file = source.name();
        core::notify(options.notices, notice);
    }
    return mistakes;
}

Result<Schema> load_schema(const FileName& file, const LoadOptions& options) {
    return io::with_source(file, options, [&](ByteSource& source) {
        return load(source, options).and_then([&](const Block& block) {
            return Schema::from(block.view()).transform_error([&](Error error) {
                io::add_lines(source, {&error, 1}, {}, options);
                return error;
            });
        });
    });
}

std::vector<Error> io::find_mistakes(const FileName& file, Standards standards, const LoadOptions& options) {
    Result<std::vector<Error>> mistakes = io::with_source(file, options, [&](ByteSource& source) {
        return Result<std::vector<Error>>(find_mistakes(source, standards, options));
    });
    return mistakes ? std::move(*mistakes) : std::vector{mistakes.error()};
}

std::vector<Error> check_file(const Schema& schema, const FileName& file, const LoadOptions& options) {
    return io::find_mistakes(file, {&schema}, options);
}

std::vector<Error> check_file(const Schema& schema, ByteSource& source, const LoadOptions& options) {
    return io::find_mistakes(source, {&schema}, options);
}

std::vector<Error> check_file(const FileName& file, const LoadOptions& options) {
    return io::find_mistakes(file, {}, options);
}

std::vector<Error> check_file(ByteSource& source, const LoadOptions& options) {
    return io::find_mistakes(source, {}, options);
}

} // namespace cairn
