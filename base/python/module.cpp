#include "python/errors.hpp"
#include "python/from_python.hpp"
#include "python/to_python.hpp"

#include <cairn/check.hpp>
#include <cairn/csv.hpp>
#include <cairn/document.hpp>
#include <cairn/file_system.hpp>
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

BlockDocument load_any(const std::string& file, const std::optional<std::string>& content, const Schema* schema,
                       std::optional<CsvOptions> table, const std::string& encoding, bool current_version) {
    return call_library([&](const NoticeSink& notices) {
        return with_source(file, content, [&](ByteSource& source) {
            if (!table)
                return load_block_document(source, {.notices = notices,
                                                    .missing_version = missing_version(current_version),
                                                    .schema = schema,
                                                    .encoding = encoding});
            table->encoding = encoding;
            table->schema = schema;
            table->notices = notices;
            return read_csv(source, *table).transform([](Block block) { return BlockDocument{std::move(block)}; });
        });
    });
}

/// Without a file, it returns the bytes.
py::bytes save_any(const BlockDocument& document, const std::optional<std::string>& file, std::string_view form,
                   const Schema* schema, std::optional<CsvOptions> table) {
    MemorySink bytes;
    call_library([&](const NoticeSink& notices) -> Status {
        if (table) {
            table->schema = schema;
            table->notices = notices;
            const Status written = write_csv(document.block.view(), bytes, *table);
            if (!file) return written;
            if (!written) return written.error().with_file(*file);
            return replace_file(*file, [&](ByteSink& sink) { return sink.write(bytes.bytes); });
        }
        const Rules rules = schema != nullptr ? schema->rules() : Rules();
        const SaveOptions options{.form = form_named(form), .notices = notices, .rules = &rules, .schema = schema};
        return file ? save(*file, document, options) : save(bytes, document, options);
    });
    return {file ? "" : text_of(bytes.bytes)};
}

/// A script's values are no old save, so they must say their `$version`.
void conform(BlockDocument& document, const Schema& schema, bool keeps_misfits, bool current_version,
             const std::string& file) {
    document.block = call_library([&](const NoticeSink& notices) {
        return schema
            .conform(document.block.view(),
                     {.keeps_misfits = keeps_misfits,
                      .is_json = document.form == Form::json,
                      .notices = keeps_misfits ? NoticeSink(ignore_notices) : notices,
                      .missing_version = current_version ? MissingVersion::current : MissingVersion::fail})
            .transform_error([&](const Error& error) { return error.with_file(file); });
    });
}

py::list exceptions_for(const std::vector<Error>& errors) {
    py::list all;
    for (const Error& error : errors) all.append(exception_for(error));
    return all;
}

py::list check_document(const BlockDocument& document, const Schema& schema, bool current_version) {
    return exceptions_for(call_library([&](const NoticeSink& notices) -> Result<std::vector<Error>> {
        return schema.find_mistakes(document.block.view(), {missing_version(current_version), notices});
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

py::list diff_documents(const BlockDocument& before, const BlockDocument& after, const Rules& rules) {
    constexpr std::array kinds{"added", "removed", "changed", "moved", "renamed", "resized"};
    const std::vector<Change> changes =
        call_library([&](const NoticeSink&) { return diff(before.block.view(), after.block.view(), rules); });
    py::list all;
    for (const Change& change : changes) {
        all.append(py::make_tuple(kinds[static_cast<std::size_t>(change.kind)], excerpt_parts(change.before),
                                  excerpt_parts(change.after)));
    }
    return all;
}

py::tuple merge_documents(const BlockDocument& base, const BlockDocument& ours, const BlockDocument& theirs,
                          const Rules& rules, const std::optional<std::string>& winner) {
    MergeOptions options{.rules = rules};
    if (winner) options.winner = winner == "ours" ? MergeOptions::Side::ours : MergeOptions::Side::theirs;
    MergedDocument merged = call_library([&](const NoticeSink& notices) {
        options.notices = notices;
        return merge(base, ours, theirs, options);
    });
    py::list conflicts;
    for (const BlockConflict& conflict : merged.conflicts) {
        conflicts.append(py::make_tuple(decoded(conflict.reason), excerpt_parts(conflict.base),
                                        excerpt_parts(conflict.ours), excerpt_parts(conflict.theirs)));
    }
    return py::make_tuple(std::move(merged.document), conflicts);
}

py::list steps_of(const RecordPath& path) {
    py::list steps;
    for (const RecordPath::Step& step : path.steps) steps.append(py::make_tuple(decoded(step.id), step.index));
    return steps;
}

py::list select_paths(const BlockDocument& document, const std::string& selector) {
    py::list all;
    for (const RecordPath& path : value_or_raise(document.select(selector)))
        all.append(py::make_tuple(decoded(path.text()), steps_of(path)));
    return all;
}

py::list comments_of(const BlockDocument& document) {
    py::list all;
    for (const auto& [path, comment] : document.notes.comments) {
        all.append(py::make_tuple(steps_of(path), py::make_tuple(decoded(comment.text), static_cast<int>(comment.place),
                                                                 static_cast<int>(comment.kind))));
    }
    return all;
}

/// What a document says of its file, as plain values that Python can copy and pickle.
using FileTraits = std::tuple<std::string, bool, std::vector<std::pair<std::string, std::string>>>;

FileTraits traits_of(const BlockDocument& document) {
    std::vector<std::pair<std::string, std::string>> attributes;
    attributes.reserve(document.notes.schema_attributes.size());
    for (const auto& [name, value] : document.notes.schema_attributes) attributes.emplace_back(name, value);
    return {std::string(name_of(document.form)), document.has_checksum, attributes};
}

void set_traits(BlockDocument& document, const FileTraits& traits) {
    const auto& [form, has_checksum, attributes] = traits;
    document.form = form_named(form);
    document.has_checksum = has_checksum;
    document.notes.schema_attributes.clear();
    for (const auto& [name, value] : attributes) document.notes.schema_attributes.push_back({name, value});
}

CsvOptions make_table_options(std::string path, std::optional<char> delimiter, std::optional<char> decimal_mark,
                              std::size_t header_row, Strings skipped_columns) {
    return {std::move(path), nullptr, delimiter, decimal_mark, header_row, std::move(skipped_columns)};
}

void define(py::module_& module) {
    module.attr("version") = version();
    // These are local, as a game's own module may bind the same C++ types.
    py::class_<Schema>(module, "Schema", py::module_local()).def(py::init([](const std::string& file) {
        return call_library([&](const NoticeSink& notices) { return load_schema(file, {.notices = notices}); });
    }));
    py::class_<Rules>(module, "Rules", py::module_local()).def(py::init(&make_rules));
    py::class_<CsvOptions>(module, "TableOptions", py::module_local()).def(py::init(&make_table_options));
    py::class_<BlockDocument>(module, "Document", py::module_local())
        .def(py::init(&from_python))
        .def_property("traits", &traits_of, &set_traits)
        .def("root", [](const BlockDocument& document,
                        bool remembers_types) { return to_python(document.block.view(), remembers_types); })
        .def("comments", &comments_of)
        .def("conform", &conform)
        .def("check", &check_document)
        .def("select", &select_paths)
        .def("save", &save_any);
    module.def("load", &load_any);
    module.def("check_file", &check_named_file);
    module.def("diff", &diff_documents);
    module.def("merge", &merge_documents);
}

} // namespace
} // namespace cairn::python

PYBIND11_MODULE(_native, module) { cairn::python::define(module); }
