#include "backend/csv/table_place.hpp"

#include <cairn/detail/reserved_ids.hpp>

#include "backend/csv/fields.hpp"
#include "core/text.hpp"
#include "document/nodes.hpp"

namespace cairn::csv {
namespace {

using schema::Cursor;
using schema::Kind;

constexpr std::string_view advice_on_path = "; name the array with --path";

bool is_table(const Node& node) {
    return node.type() == Type::array &&
           std::ranges::all_of(node.children, [](const Node& element) { return element.type() == Type::list; });
}

bool is_table(const Cursor& array) {
    if (array.is(Kind::map)) return true;
    const schema::StoredType* row = array.is(Kind::sequence) ? array.child({}, 0).type() : nullptr;
    return row != nullptr &&
           (row->kind == Kind::structure || row->kind == Kind::tuple || row->kind == Kind::block || row->is_choice());
}

Result<RecordPath> only_table_in(const Node& root) {
    std::vector<RecordPath> found;
    edit::ChildSteps steps;
    for (std::size_t position = 0; position < root.children.size(); ++position) {
        const Node& child = root.children[position];
        if (is_table(child) && child.id != detail::shared_id)
            found.push_back({{steps.at(edit::Peeks(root), position)}});
    }
    if (found.size() == 1) return found.front();
    return Error(ErrorCode::not_found,
                 (found.empty() ? "its root has no array of lists" : "its root has several arrays of lists") +
                     std::string(advice_on_path));
}

Result<RecordPath> only_table_of(const Cursor& root) {
    if (!root.is(Kind::structure)) return RecordPath{{{}}};
    std::vector<RecordPath> found;
    for (const schema::Member& field : root.type()->members) {
        const Cursor array(field.type);
        if (array.is(Kind::sequence) && is_table(array)) found.push_back({{{std::string(field.name)}}});
    }
    if (found.size() == 1) return found.front();
    return Error(ErrorCode::not_found, "the schema's root has " + std::to_string(found.size()) + " arrays of structs" +
                                           std::string(advice_on_path));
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
    if (options.schema != nullptr && !is_table(expected))
        return Error(ErrorCode::wrong_type, "the schema has no array of structs here").with_path(place.path);
    place.key = expected.key();
    place.row = expected.inside_array().child({}, 0);
    return place;
}

} // namespace

Cursor root_type(const CsvOptions& options) {
    return Cursor(options.schema != nullptr ? detail::Access::model(*options.schema).root : nullptr);
}

Result<TablePlace> find_table(const Node& root, const CsvOptions& options) {
    Result<RecordPath> path = only_table_in(root);
    if (!options.path.empty()) {
        const Result<const Node*> array = root.at(options.path);
        if (!array) return array.error();
        path = root.select(options.path).value().front();
        if (!is_table(**array)) return Error(ErrorCode::wrong_type, "wanted an array of lists").with_path(*path);
    }
    return path.and_then([&](const RecordPath& found) { return follow_schema(found, &root, options); });
}

Result<TablePlace> place_new_table(const CsvOptions& options) {
    const Result<RecordPath> path =
        options.path.empty() ? only_table_of(root_type(options)) : RecordPath::parse(options.path);
    if (!path) return path.error();
    const auto is_later = [](const RecordPath::Step& step) { return step.index != 0; };
    if (path->steps.empty() || std::ranges::any_of(path->steps, is_later))
        return Error(ErrorCode::invalid, "a new file can't have its table at " + core::quoted(options.path));
    return follow_schema(*path, nullptr, options);
}

Cursor inside_node(const Cursor& expected, const Node& container) {
    if (container.type() == Type::array) return expected.inside_array();
    return expected.inside_list(type_name_in(container), version_of(container));
}

Status check_options(const CsvOptions& options) {
    if (options.delimiter && std::string_view(",;\t|").find(*options.delimiter) == std::string_view::npos)
        return Error(ErrorCode::invalid, "the delimiter must be a comma, a semicolon, a tab or |");
    if (options.decimal_mark && options.decimal_mark != '.' && options.decimal_mark != ',')
        return Error(ErrorCode::invalid, "the decimal mark must be a point or a comma");
    return {};
}

} // namespace cairn::csv
