#include "patch/grid_patch.hpp"

#include "patch/grid_cells.hpp"
#include "patch/instructions.hpp"

namespace cairn::edit {
namespace {

class GridPatchWriter {
public:
    /// Adds an area for each run of changed cells. False if a patch couldn't set one exactly.
    bool add_row(const Cells& old, const Stretch& now, std::size_t y) {
        const Cells cells = now.cells();
        cell_count_ += cells.size();
        for (std::size_t x = old.common_length(cells); x < cells.size();
             x += old.part(x).common_length(cells.part(x))) {
            const std::size_t left = x;
            Node values = container({}, Type::array);
            for (; x < cells.size() && old[x] != cells[x]; ++x) {
                // A patch's integer gets the type of its cell.
                const Type type = cells[x].type();
                if (type != old[x].type() && stream::is_integer(type) && stream::is_integer(old[x].type()))
                    return false;
                values.children.push_back(exactly(node_of(now[x])));
            }
            add_area(left, y, std::move(values));
        }
        return true;
    }

    /// Nothing if a replacement says it better.
    std::optional<Node> finish(std::string_view id, std::optional<std::size_t> width) {
        if (changed_count_ == 0 || changed_count_ > cell_count_ / 2) return std::nullopt;
        Node patch = container(id, Type::list);
        if (width) patch.children.push_back(record_of(detail::width_id, static_cast<std::int32_t>(*width)));
        patch.children.push_back(std::move(areas_));
        return patch;
    }

private:
    /// A list would be merged into its cell.
    static Node exactly(Node value) {
        if (!value.is_container()) return value;
        Node holder = container({}, Type::list);
        holder.children.push_back(with_id(detail::replace_id, std::move(value)));
        return holder;
    }

    void add_area(std::size_t x, std::size_t y, Node values) {
        changed_count_ += values.children.size();
        Node area = container({}, Type::list);
        area.children.push_back(record_of(column_id, static_cast<std::int32_t>(x)));
        area.children.push_back(record_of(row_id, static_cast<std::int32_t>(y)));
        if (values.children.size() == 1) {
            area.children.push_back(with_id(cell_value_id, std::move(values.children[0])));
        } else {
            area.children.push_back(container(cell_rows_id, Type::array));
            area.children.back().children.push_back(std::move(values));
        }
        areas_.children.push_back(std::move(area));
    }

    Node areas_ = container(detail::cells_id, Type::array);
    std::size_t cell_count_ = 0;
    std::size_t changed_count_ = 0;
};

bool is_row_of_numbers(const Cell& row) { return row.type() == Type::array && Cells(row).are_numbers(); }

} // namespace

std::optional<Node> grid_patch(const Node& before, const Node& after) {
    if (before.type() != Type::array || after.type() != Type::array) return std::nullopt;
    const Cells old(stored_cell(before));
    const Stretch now(*origin_of(after));
    const std::optional<std::size_t> width = origin_of(after)->grid_width();
    if (old.size() != now.count || width != origin_of(before)->grid_width()) return std::nullopt;
    if (width && (*width == 0 || now.count % *width != 0)) return std::nullopt;
    // Without the rules, its cells would be taken for rows.
    if (width && !old.empty() && old[0].type() == Type::array) return std::nullopt;

    GridPatchWriter writer;
    for (std::size_t y = 0; width && y < now.count / *width; ++y) {
        if (!writer.add_row(old.part(y * *width, *width), now.part(y * *width, *width), y)) return std::nullopt;
    }
    for (std::size_t y = 0; !width && y < now.count; ++y) {
        if (!is_row_of_numbers(old[y]) || !is_row_of_numbers(now[y].cell())) return std::nullopt;
        const Stretch row(now[y]);
        if (Cells(old[y]).size() != row.count || !writer.add_row(Cells(old[y]), row, y)) return std::nullopt;
    }
    return writer.finish(after.id, width);
}

} // namespace cairn::edit
