#include "backend/csv/fields.hpp"

#include <cairn/detail/reserved_ids.hpp>

#include "document/nodes.hpp"

namespace cairn::csv {

const Field* Field::find(const RecordPath::Step& wanted) const {
    const auto found = positions.find({wanted.id, wanted.index});
    return found != positions.end() ? &fields[found->second] : nullptr;
}

Field& Field::find_or_add(const RecordPath::Step& wanted) {
    const auto [found, is_new] = positions.try_emplace({wanted.id, wanted.index}, fields.size());
    return is_new ? fields.emplace_back(Field{wanted}) : fields[found->second];
}

void Field::add_paths_of(const Node& value) {
    std::optional<Type>& type = value.is_container() ? usual.container_type : usual.value_type;
    if (value.type() == Type::null) {
        usual.has_null = true;
    } else if (!type) {
        type = value.type();
    }
    if (!usual.version) usual.version = version_of(value);
    edit::ChildSteps steps;
    for (std::size_t position = 0; position < value.children.size(); ++position)
        find_or_add(steps.at(edit::Peeks(value), position)).add_paths_of(value.children[position]);
}

std::size_t Field::count() const {
    std::size_t all = 1;
    for (const Field& field : fields) all += field.count();
    return all;
}

std::string type_name_in(const Node& list) {
    const auto name = std::ranges::find(list.children, detail::type_id, &Node::id);
    return name != list.children.end() ? name->text() : "";
}

std::optional<std::uint32_t> version_of(const Node& list) {
    const auto stored = std::ranges::find(list.children, detail::version_id, &Node::id);
    std::uint32_t version = 0;
    const bool has_one =
        stored != list.children.end() && detail::read_scalar({stored->type(), stored->bytes()}, version);
    return has_one ? std::optional(version) : std::nullopt;
}

std::string cell_text_of(const Node& value) {
    if (value.type() == Type::boolean) return value.bytes()[0] != std::byte{0} ? "TRUE" : "FALSE";
    const bool is_nul = value.type() == Type::character && value.bytes()[0] == std::byte{0};
    return is_nul ? "" : value.text();
}

} // namespace cairn::csv
