#include <cairn/document.hpp>
#include <cairn/guard.hpp>

#include "backend/csv/csv_merge.hpp"
#include "core/byte_stream.hpp"
#include "core/text.hpp"
#include "io/census.hpp"
#include "io/read.hpp"
#include "stream/text_origin.hpp"

namespace cairn {
namespace {

Error refusal(const std::string& reason) { return {ErrorCode::already_exists, reason}; }

const char* name_of_form(Form form) {
    if (form == Form::binary) return "binary";
    return form == Form::xml ? "XML" : "JSON";
}

const csv::Table* source_table(const GuardOptions& options) {
    return options.table.layout != nullptr ? options.table.layout->table.get() : nullptr;
}

/// Calls `check` with the file, unless there is nothing in it to lose.
Status with_old_file(const FileName& file, const GuardOptions& options,
                     const std::function<Status(ByteSource&)>& check) {
    const Result<FileInfo> info = platform::or_native(options.file_system).info(file);
    if (!info) return info.error();
    if (info->kind != FileInfo::Kind::file || info->size == 0) return {};
    return io::with_source(file, {.file_system = options.file_system}, check).transform_error([&](const Error& error) {
        return error.with_file(file.text());
    });
}

/// A merge that only compares, and so takes no option that settles anything.
CsvOptions comparing(const CsvOptions& options) {
    return {.path = options.path,
            .schema = options.schema,
            .notices = ignore_notices,
            .limits = options.limits,
            .rules = options.rules,
            .key = options.key};
}

/// The file that is there, and what is to replace it.
class Replacement {
public:
    Replacement(const Document& next, Form form, const GuardOptions& options)
        : next_(next), form_(form), options_(options) {}

    Status check(ByteSource& file) {
        if (Status loaded = load_old(file); !loaded) return loaded;
        if (report_.form != form_) {
            return refusal(std::string("is ") + name_of_form(report_.form) + ", and would become " +
                           name_of_form(form_));
        }
        if (options_.origin == GuardOptions::Origin::edit) return {};
        const bool is_rebuilt = form_ == Form::binary && options_.origin != GuardOptions::Origin::salvage &&
                                source_table(options_) == nullptr;
        if (is_rebuilt) return {};
        Result<Block> next = next_.root.to_block(options_.table.limits, &next_notes_);
        if (!next) return next.error();
        if (options_.origin == GuardOptions::Origin::salvage)
            return *next == old_ ? Status() : refusal("is a good file, which the salvage would replace");
        if (options_.origin == GuardOptions::Origin::program) return check_records(next->view());
        if (Status kept = check_comments(next->view()); !kept) return kept;
        const csv::Table* table = source_table(options_);
        if ((table == nullptr || options_.origin == GuardOptions::Origin::folder) && is_earlier_output()) return {};
        if (table != nullptr) return check_against_table(*table, next->view());
        return *next == old_
                   ? Status()
                   : refusal("has a layout of its own, so it is no earlier output, and its data would be lost");
    }

private:
    Status load_old(ByteSource& file) {
        const std::string encoding = options_.origin == GuardOptions::Origin::edit ? options_.table.encoding : "";
        Result<Block> old = load(file, {.notes = &old_notes_,
                                        .report = &report_,
                                        .notices = ignore_notices,
                                        .limits = options_.table.limits,
                                        .encoding = encoding});
        if (old) {
            old_ = std::move(*old);
            return {};
        }
        if (old.error().code() == ErrorCode::io || old.error().code() == ErrorCode::out_of_memory) return old.error();
        return refusal("can't be read as binary data, XML or JSON, and would be lost");
    }

    /// Whether it is just what a save writes.
    [[nodiscard]] bool is_earlier_output() const { return !stream::is_typed(detail::Access::as_record(old_.view())); }

    /// Earlier output has its source's comments, which may have been reworded since. In a folder they may be gone.
    [[nodiscard]] Status check_comments(View next) const {
        if (old_notes_.comments.empty()) return {};
        const bool writes_comments = form_ == Form::xml || next_.form == form_;
        const bool is_rebuilt =
            writes_comments && next_.form != Form::binary && source_table(options_) == nullptr && is_earlier_output();
        if (is_rebuilt && options_.origin == GuardOptions::Origin::folder) return {};
        std::set<std::string_view> texts;
        std::set<std::string> places;
        for (const XmlNotes::PlacedComment& placed : next_notes_.comments) {
            texts.insert(placed.comment.text);
            places.insert(placed.path.text());
        }
        const bool may_be_reworded = is_rebuilt && io::Census(next).shares_a_record_with(io::Census(old_.view()));
        for (const XmlNotes::PlacedComment& old : old_notes_.comments) {
            if (writes_comments && texts.contains(old.comment.text)) continue;
            if (may_be_reworded && places.contains(old.path.text())) continue;
            return refusal("has the comment " + core::quoted(core::trim(old.comment.text)) + ", which would be lost");
        }
        return {};
    }

    [[nodiscard]] Status check_records(View next) const {
        if (is_earlier_output() && old_notes_.comments.empty()) return {};
        const std::optional<std::string> lost =
            io::Census(old_.view()).first_lost_in(io::Census(next), io::Census::Rows::count);
        return lost ? refusal("was edited by hand, and has " + *lost + " that would be lost") : Status();
    }

    [[nodiscard]] Status check_against_table(const csv::Table& table, View next) const {
        // A table that is no export is a source, and binary data is what that is built into. So there a row may go.
        const bool is_built = form_ == Form::binary && table.sheet.digest_columns.empty();
        const std::optional<RecordPath> map = table.place.is_map ? std::optional(table.place.path) : std::nullopt;
        io::Census census(next, map);
        for (const csv::Leaf& leaf : csv::leaves_of(table.fields)) census.add_column(table.place.path, leaf.path);
        const std::optional<std::string> lost =
            io::Census(old_.view(), map)
                .first_lost_in(census, is_built ? io::Census::Rows::ignore : io::Census::Rows::count);
        if (lost) return refusal("has " + *lost + " that the table lacks; merge the table to keep all else");
        return is_built ? Status() : check_rows(table);
    }

    [[nodiscard]] Status check_rows(const csv::Table& table) const {
        const Result<Node> root = Node::from(old_.view(), options_.table.limits);
        if (!root) return root.error();
        CsvOptions options = comparing(options_.table);
        options.path = table.place.path.steps.empty() ? "." : table.place.path.text();
        options.short_rows = CsvOptions::ShortRows::empty;
        options.decimal_mark = table.decimal_mark;
        options.as_typed = true;
        csv::TableMerge merge(*root, form_, options);
        // A file that lacks the table has no rows to lose.
        if (!merge.open()) return {};
        const Result<csv::MergePlan> plan = merge.plan(table.sheet);
        const Error has_changed =
            refusal("has changed since the table was exported; merge the table to keep those changes");
        // Where rows can't be matched, the digests or else the count of the rows have to do.
        if (!plan)
            return table.sheet.digest_columns.empty() || merge.has_recorded_all_elements() ? Status() : has_changed;
        if (plan->kept != 0) return refusal("has rows that the table lacks; merge the table to keep them");
        return plan->outdated == 0 && plan->conflicts.empty() ? Status() : has_changed;
    }

    const Document& next_;
    Form form_;
    const GuardOptions& options_;
    Block old_;
    XmlNotes old_notes_;
    XmlNotes next_notes_;
    LoadReport report_;
};

Status check_sheet(csv::TableMerge& merge, csv::Sheet sheet) {
    if (sheet.is_partial)
        return refusal("has a title or a column of notes, which would be lost; export under another name");
    const Result<csv::MergePlan> plan = merge.plan(std::move(sheet));
    if (merge.is_unedited()) return {};
    if (!plan)
        return refusal("may hold edits, as it can't be merged: " + plan.error().cause()).with_line(plan.error().line());
    if (!plan->conflicts.empty())
        return refusal("has an edit that isn't merged: " + plan->conflicts.front().cause())
            .with_line(plan->conflicts.front().line());
    if (plan->edits.empty()) return {};
    if (const Status known = merge.check_new_columns(*plan); !known) {
        const std::string& cause = known.error().cause();
        return refusal(cause.substr(0, cause.rfind(';')) + ", so its column would be lost; export under another name")
            .with_line(known.error().line());
    }
    const csv::RowEdit& first = plan->edits.front();
    return first.original->error(first.edited.empty() ? 0 : first.edited.front(), ErrorCode::already_exists,
                                 "differs from the data, and isn't merged; merge the table first");
}

/// Whether a table that may have no key holds just the data's values.
bool has_same_values(Bytes old, const std::string& name, const Document& data, const CsvOptions& options) {
    XmlNotes unused;
    MemorySink table;
    const Status written = data.root.to_block(options.limits, &unused).and_then([&](const Block& block) {
        return write_csv(block.view(), table, comparing(options));
    });
    if (!written) return false;
    const CsvOptions plain{.notices = ignore_notices, .limits = options.limits};
    MemorySource old_source(old, name);
    MemorySource new_source(table.bytes);
    const Result<Block> before = read_csv(old_source, plain);
    const Result<Block> after = read_csv(new_source, plain);
    return before && after && *before == *after;
}

} // namespace

Status check_replacement(const FileName& file, const Document& next, Form form, const GuardOptions& options) {
    return with_old_file(file, options, [&](ByteSource& old) { return Replacement(next, form, options).check(old); });
}

Status check_export(const FileName& file, const Document& data, const GuardOptions& options) {
    CsvOptions reading = comparing(options.table);
    // The header's line shows any other delimiter, but the ending would overrule it.
    if (core::lower(file.text()).ends_with(".tsv")) reading.delimiter = options.table.delimiter;
    csv::TableMerge merge(data.root, data.form, std::move(reading));
    return with_old_file(file, options, [&](ByteSource& old) -> Status {
        const Result<detail::Buffer> bytes = core::read_at_most(old, options.table.limits.stream_bytes, nullptr);
        if (!bytes) return bytes.error();
        if (!is_table(".csv", bytes->bytes())) return refusal("is a data file, and would become a table");
        const csv::Table* loaded = source_table(options);
        if (loaded != nullptr && options.origin == GuardOptions::Origin::edit)
            return loaded->sheet.is_partial ? refusal("has a title or a column that wasn't read, which would be lost")
                                            : Status();
        // Writing the table gives the reason why there is none.
        if (!merge.open()) return {};

        MemorySource source(bytes->bytes(), file.text());
        Result<csv::Sheet> sheet = merge.read_sheet(source);
        if (!sheet)
            return refusal("is no table of this data: " + sheet.error().cause()).with_line(sheet.error().line());
        const bool is_whole = !sheet->is_partial;
        const Status unedited = check_sheet(merge, std::move(*sheet));
        return !unedited && is_whole && has_same_values(bytes->bytes(), file.text(), data, options.table) ? Status()
                                                                                                          : unedited;
    });
}

Status check_binary_ending(const FileName& file) {
    constexpr std::string_view foreign =
        " yaml yml toml ini cfg conf properties plist ron json5 jsonc jsonl ndjson geojson"
        " txt md html htm log po ink yarn sh lua py js gd cs c h cpp hpp"
        " ldtk ldtkl tmx tsx tmj tsj ogmo oel tscn tres unity prefab gltf glb fbx svg"
        " png jpg jpeg gif bmp tga webp dds wav ogg mp3 pdf zip tar 7z xlsx xlsm xls ods docx rtf sqlite ";
    const std::string name = core::lower(file.leaf());
    const std::size_t dot = name.rfind('.');
    if (dot == std::string::npos) return {};
    const std::string ending = name.substr(dot + 1);
    if (ending.find(' ') != std::string::npos || foreign.find(' ' + ending + ' ') == std::string_view::npos) return {};
    return Error(ErrorCode::invalid, "the ending ." + ending + " belongs to another format than Cairn's binary one")
        .with_file(file.text());
}

} // namespace cairn
