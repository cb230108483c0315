#include "backend/csv/fields.hpp"

#include "edit/steps.hpp"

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
    if (!usual_type && !value.is_container() && value.type() != Type::null) usual_type = value.type();
    has_null = has_null || value.type() == Type::null;
    edit::ChildSteps steps;
    for (std::size_t position = 0; position < value.children.size(); ++position)
        find_or_add(steps.at(std::span(value.children), position)).add_paths_of(value.children[position]);
}

std::size_t Field::count() const {
    std::size_t all = 1;
    for (const Field& field : fields) all += field.count();
    return all;
}

std::string cell_text_of(const Node& value) {
    if (value.type() == Type::boolean) return value.bytes()[0] != std::byte{0} ? "TRUE" : "FALSE";
    const bool is_nul = value.type() == Type::character && value.bytes()[0] == std::byte{0};
    return is_nul ? "" : value.text();
}

} // namespace cairn::csv
