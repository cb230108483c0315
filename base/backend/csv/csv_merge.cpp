#include "backend/csv/csv_merge.hpp"

#include "backend/csv/cell_text.hpp"
#include "backend/csv/row_check.hpp"
#include "backend/csv/row_reader.hpp"
#include "core/error.hpp"
#include "core/nearest_name.hpp"
#include "core/text.hpp"

namespace cairn {
namespace csv {
namespace {

/// Adds the pattern of each path below `field`, with `[]` for any position.
void add_patterns(const Field& field, RecordPath& path, std::set<std::string>& patterns) {
    for (const Field& inner : field.fields) {
        path.steps.push_back(inner.step);
        patterns.insert(path.pattern());
        add_patterns(inner, path, patterns);
        path.steps.pop_back();
    }
}

/// That of the last field on the path that a designer names. A position and an id such as `$type` can't be misspelt.
std::string pattern_of_field(RecordPath path) {
    while (!path.steps.empty() && (path.steps.back().id.empty() || path.steps.back().id.starts_with('$')))
        path.steps.pop_back();
    return path.steps.empty() ? "" : path.pattern();
}

/// The first conflict is the error, and the others are notices.
Error report_conflicts(const std::vector<Error>& conflicts, const std::string& file, const CsvOptions& options) {
    for (const Error& conflict : std::span(conflicts).subspan(1))
        core::notify(options.notices, {NoticeCode::conflict, conflict.cause(), file, conflict.line()});
    return conflicts.front().with_cause(
        conflicts.front().cause() + "; nothing is merged until you settle it, or give --prefer sheet or --prefer file");
}

} // namespace

TableMerge::TableMerge(const Node& root, Form form, CsvOptions options)
    : is_in_holder_(root.type() == Type::array), form_(form), options_(std::move(options)) {
    if (is_in_holder_) {
        original_.children.push_back(root);
        options_.path = path_in_holder(options_.path);
    } else {
        original_ = root;
    }
    merged_ = original_;
}

Status TableMerge::open() {
    return find_table(merged_, options_).transform([&](TablePlace place) {
        place_ = std::move(place);
        elements_ = merged_.find(place_.path.text());
        if (place_.is_map) put_ids_into_rows(*elements_);
        for (const Node& element : elements_->children) {
            if (is_row(element)) known_.add_paths_of(element);
        }
    });
}

Result<Sheet> TableMerge::read_sheet(ByteSource& source) const {
    return read_sheet_for(source, place_, known_, options_);
}

Result<MergePlan> TableMerge::plan(Sheet sheet) {
    Result<Table> table = read_headers_of(std::move(sheet), place_, known_, options_);
    if (!table) return table.error();
    table_.emplace(std::move(*table));
    leaves_ = leaves_of(table_->fields);
    columns_.emplace(table_->sheet, options_);
    cells_.emplace(*columns_, form_, options_);
    Result<ExportReader> exports = ExportReader::of(*table_, leaves_, *columns_);
    if (!exports) return exports.error();
    exports_.emplace(std::move(*exports));
    const std::optional<Node> typed = typed_elements();
    return plan_merge({*table_, leaves_, *elements_, *exports_, *columns_, *cells_, options_},
                      typed ? &*typed : nullptr);
}

Result<Node> TableMerge::apply(const MergePlan& plan) {
    if (!plan.conflicts.empty()) return report_conflicts(plan.conflicts, table_->sheet.file, options_);
    if (Status known = check_new_columns(plan); !known) return known.error();
    std::map<std::size_t, const Row*> edited;
    for (const RowEdit& edit : plan.edits) {
        RowReader reader(*cells_, edit.cells);
        edited.emplace(edit.element.value_or(elements_->children.size()), edit.original);
        const Status done = edit.element
                                ? reader.merge_into(elements_->children[*edit.element], table_->fields, place_.row())
                                : reader.read(table_->fields, place_.row()).transform([&](Node element) {
                                      elements_->children.push_back(std::move(element));
                                  });
        if (!done) return done.error();
    }
    for (Node& element : elements_->children) {
        if (place_.is_map && is_row(element)) take_id_from_row(element);
    }
    RowsByElement rows;
    for (const auto& [position, row] : edited) {
        const std::string& id = elements_->children[position].id;
        if (Status usable = place_.is_map ? check_id(id, *row, *table_) : Status(); !usable) return usable.error();
        rows.add(position, id, *row);
    }
    if (Status sound = check_rows(original_, merged_, form_, *table_, rows, options_); !sound) return sound.error();
    pass_on(std::move(columns_->notices), table_->sheet.file, options_);
    pass_on(plan.notices, table_->sheet.file, options_);
    const Node& result = plan.edits.empty() ? original_ : merged_;
    return is_in_holder_ ? result.children[0] : result;
}

std::size_t TableMerge::count_elements() const {
    return static_cast<std::size_t>(std::ranges::count_if(elements_->children, is_row));
}

bool TableMerge::is_unedited() const {
    const auto is_as_exported = [&](const Row& row) {
        const Result<Exported> exported = exports_->read(row);
        return exported && !exported->is_added && !exported->has_edits();
    };
    return exports_ && !table_->sheet.digest_columns.empty() && std::ranges::all_of(table_->sheet.rows, is_as_exported);
}

bool TableMerge::has_recorded_all_elements() const {
    if (!exports_) return false;
    std::multiset<DigestKey> recorded;
    for (const Row& row : table_->sheet.rows) {
        const Result<Exported> exported = exports_->read(row);
        if (!exported) return false;
        DigestKey digests;
        for (const Leaf& leaf : leaves_) digests.push_back(exported->digests[leaf.column()].exact);
        recorded.insert(std::move(digests));
    }
    const Node elements = typed_elements().value_or(*elements_);
    for (const Node& element : elements.children) {
        if (!is_row(element)) continue;
        const std::vector<Held> held =
            held_by(element, table_->fields, place_.row(), table_->sheet.header.cells.size());
        DigestKey digests;
        for (const Leaf& leaf : leaves_)
            digests.push_back(digest_of(exports_->name_of(leaf), held[leaf.column()].value));
        const auto row = recorded.find(digests);
        if (row == recorded.end()) return false;
        recorded.erase(row);
    }
    return true;
}

std::optional<Node> TableMerge::typed_elements() const {
    if (options_.schema == nullptr || table_->sheet.digest_columns.empty()) return std::nullopt;
    const Result<Node> root = conformed(original_, form_, options_).and_then([&](Block typed) {
        return Node::from(std::move(typed), options_.limits);
    });
    const Node* found = root ? root->find(place_.path.text()) : nullptr;
    if (found == nullptr || found->type() != elements_->type() || found->children.size() != elements_->children.size())
        return std::nullopt;
    Node typed = *found;
    if (place_.is_map) put_ids_into_rows(typed);
    return typed;
}

Status TableMerge::check_new_columns(const MergePlan& plan) const {
    if (options_.schema != nullptr || count_elements() == 0) return {};
    std::set<std::string> patterns{""};
    RecordPath path;
    add_patterns(known_, path, patterns);
    std::set<std::size_t> edited;
    for (const RowEdit& edit : plan.edits) edited.insert(edit.edited.begin(), edit.edited.end());
    std::set<std::string> added;
    for (const std::string& name : options_.added_columns) added.insert(folded(name));

    for (const Leaf& leaf : leaves_) {
        const std::string pattern = pattern_of_field(leaf.path);
        const std::string_view header = core::trim(unguarded(table_->sheet.header.text(leaf.column())));
        if (patterns.contains(pattern) || !edited.contains(leaf.column()) || added.contains(folded(header))) continue;
        core::NearestName nearest(pattern);
        for (const std::string& known : patterns) nearest.offer(known);
        const std::string hint = nearest.name().empty() ? "" : " (did you mean " + core::quoted(nearest.name()) + "?)";
        return table_->sheet.header.error(leaf.column(), ErrorCode::unknown_name,
                                          "no element has the field " + core::quoted(header) + hint +
                                              "; settle it with --add-column or --skip-column");
    }
    return {};
}

} // namespace csv

Status merge_csv(Node& root, Form form, ByteSource& source, std::string_view key, const CsvOptions& options) {
    CsvOptions own = options;
    if (!key.empty()) own.key = key;
    csv::TableMerge merge(root, form, std::move(own));
    if (Status found = merge.open(); !found) return found;
    return merge.read_sheet(source)
        .and_then([&](csv::Sheet sheet) { return merge.plan(std::move(sheet)); })
        .and_then([&](const csv::MergePlan& plan) { return merge.apply(plan); })
        .transform([&](Node merged) { root = std::move(merged); })
        .transform_error([&](const Error& error) { return error.with_file(source.name()); });
}

} // namespace cairn
