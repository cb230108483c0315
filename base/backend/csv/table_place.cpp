#include "backend/csv/table_place.hpp"

#include <cairn/detail/reserved_ids.hpp>

#include "backend/csv/fields.hpp"
#include "backend/csv/splitter.hpp"
#include "core/text.hpp"
#include "document/nodes.hpp"
#include "schema/rule_set.hpp"

namespace cairn::csv {
namespace {

using schema::Cursor;
using schema::Kind;

constexpr std::string_view advice_on_path = "; name the table with --path";

bool is_array_of_lists(const Node& node) {
    return node.type() == Type::array && std::ranges::all_of(node.children, is_row);
}

bool is_map_of_lists(const Node& node) {
    const auto fits = [](const Node& child) {
        return !child.id.empty() && (is_row(child) || detail::is_reserved(child.id) || detail::is_comment(child.id));
    };
    return node.type() == Type::list && std::ranges::all_of(node.children, fits);
}

bool has_fields(const Cursor& row) {
    return row.is(Kind::structure) || row.is(Kind::tuple) || row.is(Kind::block) ||
           (row.type() != nullptr && row.type()->is_choice());
}

bool is_array_of_structs(const Cursor& type) { return type.is(Kind::sequence) && has_fields(type.part(0)); }
bool is_map_of_structs(const Cursor& type) {
    return type.is(Kind::map) && type.type()->has_text_keys() && has_fields(type.part(1));
}

std::vector<RecordPath> children_that(const Node& root, bool (*is_wanted)(const Node&)) {
    std::vector<RecordPath> found;
    edit::ChildSteps steps;
    for (std::size_t position = 0; position < root.children.size(); ++position) {
        const Node& child = root.children[position];
        if (is_wanted(child) && child.id != detail::shared_id)
            found.push_back({{steps.at(edit::Peeks(root), position)}});
    }
    return found;
}

Result<RecordPath> only_table_in(const Node& root) {
    const auto has_rows = [](const Node& node) {
        return is_map_of_lists(node) && std::ranges::any_of(node.children, is_row);
    };
    std::vector<RecordPath> found = children_that(root, is_array_of_lists);
    if (found.empty()) {
        found = children_that(root, has_rows);
        // A root that only holds a map is no table of one row.
        const bool is_holder = found.size() == 1 && std::ranges::count_if(root.children, is_row) == 1;
        if (has_rows(root) && !is_holder) found.emplace_back();
    }
    if (found.size() == 1) return found.front();
    if (found.empty())
        return Error(ErrorCode::invalid, "its root has no array or map of lists" + std::string(advice_on_path));
    return Error(ErrorCode::ambiguous, "its root has several arrays or maps of lists" + std::string(advice_on_path) +
                                           (found.back().steps.empty() ? ", which is . for the root itself" : ""));
}

Result<RecordPath> only_table_of(const Cursor& root) {
    if (!root.is(Kind::structure)) return RecordPath{{{}}};
    std::vector<RecordPath> found;
    for (const auto is_wanted : {is_array_of_structs, is_map_of_structs}) {
        for (const schema::Member& field : root.type()->members) {
            if (is_wanted(Cursor(field.type))) found.push_back({{{std::string(field.name)}}});
        }
        if (!found.empty()) break;
    }
    if (found.size() == 1) return found.front();
    return Error(found.empty() ? ErrorCode::invalid : ErrorCode::ambiguous,
                 "the schema's root has " + std::to_string(found.size()) + " arrays or maps of structs" +
                     std::string(advice_on_path));
}

std::optional<schema::Key> key_by_rules(const RecordPath& path, const CsvOptions& options) {
    if (options.rules == nullptr) return std::nullopt;
    const schema::RuleSet rules(*options.rules);
    const Cursor root = rules.root(View(), options.limits);
    Cursor table = root;
    for (const RecordPath::Step& step : path.steps) table = table.child(step.id, step.index);
    const bool is_the_roots_value = path == RecordPath{{{}}};
    const schema::Key* key = table.key() == nullptr && is_the_roots_value ? root.key() : table.key();
    return key != nullptr ? std::optional(*key) : std::nullopt;
}

/// `root` is null for a document that is yet to be made.
Result<TablePlace> follow_schema(RecordPath path, const Node* root, const CsvOptions& options) {
    TablePlace place{std::move(path)};
    Cursor expected = root_type(options);
    const Node* node = root;
    for (const RecordPath::Step& step : place.path.steps) {
        const bool is_the_roots_value = &step == place.path.steps.data() && step.id.empty() &&
                                        (expected.is(Kind::sequence) || expected.is(Kind::map));
        const Cursor inside = node != nullptr ? inside_node(expected, *node) : expected;
        if (!is_the_roots_value) expected = inside.child(step.id, step.index);
        if (node != nullptr) node = &node->children[*edit::position_of(edit::Peeks(*node), step)];
    }
    place.is_map = node != nullptr ? node->type() == Type::list : is_map_of_structs(expected);
    const bool fits =
        place.is_map ? is_map_of_structs(expected) : is_array_of_structs(expected) || expected.is(Kind::map);
    if (options.schema != nullptr && !fits)
        return Error(ErrorCode::wrong_type, "the schema has no array or map of structs here").with_path(place.path);
    place.key = key_by_rules(place.path, options);
    if (!place.key && expected.key() != nullptr) place.key = *expected.key();
    place.container = expected;
    place.is_new = root == nullptr;
    return place;
}

} // namespace

Cursor TablePlace::row() const {
    return is_map && container.is(Kind::map) ? container.part(1) : container.inside_array().child({}, 0);
}

Cursor root_type(const CsvOptions& options) {
    return Cursor(options.schema != nullptr ? detail::Access::model(*options.schema).root : nullptr);
}

Result<TablePlace> find_table(const Node& root, const CsvOptions& options) {
    if (options.path.empty())
        return only_table_in(root).and_then(
            [&](const RecordPath& only) { return follow_schema(only, &root, options); });
    const Result<const Node*> table = root.at(options.path);
    if (!table) return table.error();
    const RecordPath path = root.select(options.path).value().front();
    if (is_array_of_lists(**table) || is_map_of_lists(**table)) return follow_schema(path, &root, options);
    return Error(ErrorCode::wrong_type, "wanted an array or a map of lists").with_path(path);
}

Result<TablePlace> place_new_table(const CsvOptions& options) {
    const Result<RecordPath> path = options.path.empty() || options.path == "." ? only_table_of(root_type(options))
                                                                                : RecordPath::parse(options.path);
    if (!path) return path.error();
    const auto is_later = [](const RecordPath::Step& step) { return step.index != 0; };
    if (path->steps.empty() || std::ranges::any_of(path->steps, is_later))
        return Error(ErrorCode::invalid, "a new file can't have its table at " + core::quoted(options.path));
    return follow_schema(*path, nullptr, options);
}

void put_ids_into_rows(Node& map) {
    for (Node& row : map.children) {
        if (!is_row(row)) continue;
        Node id = *Node::parse(Type::string, row.id);
        id.id = detail::key_id;
        row.children.insert(row.children.begin(), std::move(id));
    }
}

void take_id_from_row(Node& row) {
    const auto id = std::ranges::find(row.children, detail::key_id, &Node::id);
    if (id == row.children.end()) return;
    row.id = id->text();
    row.children.erase(id);
}

Status check_options(const CsvOptions& options) {
    if (options.delimiter && delimiters.find(*options.delimiter) == std::string_view::npos)
        return Error(ErrorCode::invalid, "the delimiter must be a comma, a semicolon, a tab or |");
    if (options.decimal_mark && options.decimal_mark != '.' && options.decimal_mark != ',')
        return Error(ErrorCode::invalid, "the decimal mark must be a point or a comma");
    return {};
}

} // namespace cairn::csv
