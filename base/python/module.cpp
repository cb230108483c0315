#include "python/errors.hpp"
#include "python/from_python.hpp"
#include "python/to_python.hpp"

#include <cairn/check.hpp>
#include <cairn/csv.hpp>
#include <cairn/document.hpp>
#include <cairn/file_system.hpp>
#include <cairn/guard.hpp>
#include <cairn/merge.hpp>

#include <pybind11/stl.h>

// The module cairn._native, which _native.pyi describes. Only the package's Python code calls it.
namespace cairn::python {
namespace {

using Strings = std::vector<std::string>;

Form form_named(std::string_view name) {
    if (name == "xml") return Form::xml;
    return name == "json" ? Form::json : Form::binary;
}

std::string_view name_of(Form form) {
    if (form == Form::xml) return "xml";
    return form == Form::json ? "json" : "binary";
}

/// Calls `use` with the bytes in `content`, or else with the file.
template <class Use>
std::invoke_result_t<Use, ByteSource&> with_source(const std::string& file, const std::optional<std::string>& content,
                                                   Use use) {
    if (!content)
        return native_file_system().open(file).and_then(
            [&](const std::unique_ptr<ByteSource>& source) { return use(*source); });
    MemorySource source(bytes_of(*content), file);
    return use(source);
}

MissingVersion missing_version(bool is_current) {
    return is_current ? MissingVersion::current : MissingVersion::oldest_if_saved;
}

Block block_of(const Document& document) {
    XmlNotes unused;
    return value_or_raise(document.root.to_block({}, &unused));
}

Document load_any(const std::string& file, const std::optional<std::string>& content, const Schema* schema,
                  std::optional<CsvOptions> table, const std::string& encoding, bool current_version,
                  CsvLayout& layout) {
    return call_library([&](const NoticeSink& notices) {
        return with_source(file, content, [&](ByteSource& source) {
            if (!table)
                return load_document(source, {.notices = notices,
                                              .missing_version = missing_version(current_version),
                                              .schema = schema,
                                              .encoding = encoding});
            table->encoding = encoding;
            table->schema = schema;
            table->notices = notices;
            table->layout = &layout;
            return read_csv(source, *table)
                .and_then([](Block block) { return Node::from(std::move(block)); })
                .transform([](Node root) { return Document{std::move(root)}; });
        });
    });
}

/// What a save knows of where its value came from, and may do to the file that is there.
struct Replacing {
    /// Empty unless the value was loaded from a file.
    FileName source;
    /// Whether that is the very file, and nobody else has changed it since.
    bool is_in_place = false;
    CsvLayout table;
    /// The one that was named for the load.
    std::string encoding;
    bool force = false;
};

/// `is_plain` is for values that have no layout and no comments of their own.
GuardOptions::Origin origin_of(const Replacing& replacing, bool is_plain) {
    if (replacing.is_in_place) return GuardOptions::Origin::edit;
    const bool was_made = is_plain && replacing.source.empty() && replacing.table.table == nullptr;
    return was_made ? GuardOptions::Origin::program : GuardOptions::Origin::conversion;
}

Status guard(const std::string& file, const Document& document, std::optional<Form> form, GuardOptions options,
             const Replacing& replacing) {
    if (replacing.force) return {};
    options.table.encoding = replacing.encoding;
    const Status safe =
        form ? check_replacement(file, document, *form, options) : check_export(file, document, options);
    if (safe || safe.error().code() != ErrorCode::already_exists) return safe;
    return safe.error().with_cause(safe.error().cause() + "; to replace it anyway, give force=True");
}

/// Without a file, it returns the bytes. `table` is null unless the form is csv.
py::bytes save_any(const Document& document, const std::optional<std::string>& file, std::string_view form,
                   const Schema* schema, const CsvOptions* table, Replacing replacing) {
    MemorySink bytes;
    // Values that came from no text take the layout and the comments of the file that they replace, as a struct does.
    XmlNotes notes;
    const bool is_plain = document.layout.empty() && !document.has_checksum && document.schema_attributes.empty();
    const Block records = table != nullptr || is_plain ? value_or_raise(document.root.to_block({}, &notes)) : Block();
    call_library([&](const NoticeSink& notices) -> Status {
        CsvOptions table_options = table != nullptr ? *table : CsvOptions();
        table_options.schema = schema;
        table_options.notices = notices;
        table_options.layout = &replacing.table;
        const std::optional<Form> data_form = table != nullptr ? std::nullopt : std::optional(form_named(form));
        const GuardOptions::Origin origin = origin_of(replacing, is_plain && notes.comments.empty());
        if (Status safe = file ? guard(*file, document, data_form, {origin, table_options}, replacing) : Status();
            !safe)
            return safe;
        if (table != nullptr) {
            const Status written = write_csv(records.view(), bytes, table_options);
            if (!file) return written;
            if (!written) return written.error().with_file(*file);
            return replace_file(
                *file, [&](ByteSink& sink) { return sink.write(bytes.bytes); }, nullptr, replacing.source);
        }
        const Rules rules = schema != nullptr ? schema->rules() : Rules();
        const SaveOptions options{
            .form = data_form, .notices = notices, .rules = &rules, .schema = schema, .source = &replacing.source};
        if (file && is_plain && notes.comments.empty()) return save(*file, records, options);
        return file ? save(*file, document, options) : save(bytes, document, options);
    });
    return {file ? "" : text_of(bytes.bytes)};
}

/// A script's values are no old save, so they must say their `$version`.
void conform(Document& document, const Schema& schema, bool keeps_misfits, bool current_version,
             const std::string& file) {
    XmlNotes notes;
    const Block plain = value_or_raise(document.root.to_block({}, &notes));
    document.root = call_library([&](const NoticeSink& notices) {
        return schema
            .conform(plain.view(),
                     {.keeps_misfits = keeps_misfits,
                      .is_json = document.form == Form::json,
                      .notices = keeps_misfits ? NoticeSink(ignore_notices) : notices,
                      .missing_version = current_version ? MissingVersion::current : MissingVersion::fail})
            .and_then([&](Block typed) { return Node::from(std::move(typed), {}, &notes); })
            .transform_error([&](const Error& error) { return error.with_file(file); });
    });
}

py::list exceptions_for(const std::vector<Error>& errors) {
    py::list all;
    for (const Error& error : errors) all.append(exception_for(error));
    return all;
}

py::list check_document(const Document& document, const Schema& schema, bool current_version) {
    const Block records = block_of(document);
    return exceptions_for(call_library([&](const NoticeSink& notices) -> Result<std::vector<Error>> {
        return schema.find_mistakes(records.view(), {missing_version(current_version), notices});
    }));
}

py::list check_named_file(const std::string& file, const Schema& schema, bool current_version) {
    return exceptions_for(call_library([&](const NoticeSink& notices) -> Result<std::vector<Error>> {
        return check_file(schema, file, {.notices = notices, .missing_version = missing_version(current_version)});
    }));
}

Rules make_rules(const Schema* schema, const Strings& keys, const Strings& grids) {
    Rules rules = schema != nullptr ? schema->rules() : Rules();
    for (const std::string& key : keys) value_or_raise(rules.add_key(key));
    for (const std::string& grid : grids) value_or_raise(rules.add_grid(grid));
    return rules;
}

py::object excerpt_parts(const std::optional<Excerpt>& excerpt) {
    if (!excerpt) return py::none();
    return py::make_tuple(decoded(excerpt->path.text()), decoded(excerpt->name), type_name(excerpt->type),
                          decoded(excerpt->text));
}

py::list diff_documents(const Document& before, const Document& after, const Rules& rules) {
    constexpr std::array kinds{"added", "removed", "changed", "moved", "renamed", "resized"};
    const std::vector<Change> changes = call_library([&](const NoticeSink&) { return diff(before, after, rules); });
    py::list all;
    for (const Change& change : changes) {
        all.append(py::make_tuple(kinds[static_cast<std::size_t>(change.kind)], excerpt_parts(change.before),
                                  excerpt_parts(change.after)));
    }
    return all;
}

py::tuple merge_documents(const Document& base, const Document& ours, const Document& theirs, const Rules& rules,
                          const std::optional<std::string>& winner) {
    MergeOptions options{.rules = rules};
    if (winner) options.winner = winner == "ours" ? MergeOptions::Side::ours : MergeOptions::Side::theirs;
    MergedDocument merged = call_library([&](const NoticeSink& notices) {
        options.notices = notices;
        return merge(base, ours, theirs, options);
    });

    py::list conflicts;
    for (const BlockConflict& conflict : merged.conflicts) {
        conflicts.append(py::make_tuple(conflict_name(conflict.kind), decoded(conflict.reason),
                                        excerpt_parts(conflict.base), excerpt_parts(conflict.ours),
                                        excerpt_parts(conflict.theirs)));
    }
    return py::make_tuple(std::move(merged.document), conflicts);
}

py::list steps_of(const RecordPath& path) {
    py::list steps;
    for (const RecordPath::Step& step : path.steps) steps.append(py::make_tuple(decoded(step.id), step.index));
    return steps;
}

/// With `is_in_value`, the paths start inside the root's one record.
py::list select_paths(const Document& document, const std::string& selector, bool is_in_value) {
    py::list all;
    for (const RecordPath& path :
         value_or_raise((is_in_value ? document.root.children[0] : document.root).select(selector)))
        all.append(py::make_tuple(decoded(path.text()), steps_of(path)));
    return all;
}

py::list comments_of(const Document& document) {
    XmlNotes notes;
    value_or_raise(document.root.to_block({}, &notes));
    py::list all;
    for (const auto& [path, comment] : notes.comments) {
        all.append(py::make_tuple(steps_of(path), py::make_tuple(decoded(comment.text), static_cast<int>(comment.place),
                                                                 static_cast<int>(comment.kind))));
    }
    return all;
}

/// What a document says of its file, as plain values that Python can copy and pickle.
using FileTraits = std::tuple<std::string, bool, std::vector<std::pair<std::string, std::string>>>;

FileTraits traits_of(const Document& document) {
    std::vector<std::pair<std::string, std::string>> attributes;
    attributes.reserve(document.schema_attributes.size());
    for (const auto& [name, value] : document.schema_attributes) attributes.emplace_back(name, value);
    return {std::string(name_of(document.form)), document.has_checksum, attributes};
}

void set_traits(Document& document, const FileTraits& traits) {
    const auto& [form, has_checksum, attributes] = traits;
    document.form = form_named(form);
    document.has_checksum = has_checksum;
    document.schema_attributes.clear();
    for (const auto& [name, value] : attributes) document.schema_attributes.push_back({name, value});
}

CsvOptions make_table_options(std::string path, std::optional<char> delimiter, std::optional<char> decimal_mark,
                              std::size_t header_row, Strings skipped_columns, const std::optional<std::string>& quotes,
                              bool as_typed, bool digests) {
    CsvOptions options{std::move(path), nullptr, delimiter, decimal_mark, header_row, std::move(skipped_columns)};
    if (quotes) options.quotes = quotes == "csv" ? CsvOptions::Quotes::csv : CsvOptions::Quotes::text;
    options.as_typed = as_typed;
    options.digests = digests;
    return options;
}

Replacing make_replacing(const std::string& source, bool is_in_place, CsvLayout table, std::string encoding,
                         bool force) {
    return {source, is_in_place, std::move(table), std::move(encoding), force};
}

void define(py::module_& module) {
    module.attr("version") = version();
    // These are local, as a game's own module may bind the same C++ types.
    py::class_<Schema>(module, "Schema", py::module_local()).def(py::init([](const std::string& file) {
        return call_library([&](const NoticeSink& notices) { return load_schema(file, {.notices = notices}); });
    }));
    py::class_<Rules>(module, "Rules", py::module_local()).def(py::init(&make_rules));
    py::class_<CsvOptions>(module, "TableOptions", py::module_local()).def(py::init(&make_table_options));
    py::class_<CsvLayout>(module, "TableLayout", py::module_local()).def(py::init<>());
    py::class_<Replacing>(module, "Replacing", py::module_local()).def(py::init(&make_replacing));
    py::class_<TextLayout>(module, "Layout", py::module_local()).def(py::init<>());
    py::class_<Document>(module, "Document", py::module_local())
        .def(py::init(&from_python))
        .def_property("traits", &traits_of, &set_traits)
        .def("root",
             [](const Document& document, bool remembers_types) {
                 const Block records = block_of(document);
                 return to_python(records.view(), remembers_types);
             })
        .def_property(
            "layout", [](const Document& document) { return document.layout; },
            [](Document& document, const TextLayout& layout) {
                document.layout = layout;
                document.layout.keeps_comments = true;
            })
        .def("comments", &comments_of)
        .def("conform", &conform)
        .def("check", &check_document)
        .def("select", &select_paths)
        .def("save", &save_any);
    module.def("load", &load_any);
    module.def("check_binary_ending", [](const std::string& file) {
        value_or_raise(check_binary_ending(file).transform_error(
            [](const Error& error) { return error.with_cause(error.cause() + "; name the form with form="); }));
    });
    module.def("check_file", &check_named_file);
    module.def("diff", &diff_documents);
    module.def("merge", &merge_documents);
}

} // namespace
} // namespace cairn::python

PYBIND11_MODULE(_native, module) { cairn::python::define(module); }
