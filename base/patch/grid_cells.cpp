#include "patch/grid_cells.hpp"

#include "patch/arithmetic.hpp"
#include "patch/instructions.hpp"

namespace cairn::edit {
namespace {

constexpr std::string_view area_width_id = "width";
constexpr std::string_view area_height_id = "height";

/// The field of a list as a count or a position. Nothing if it is missing.
Result<std::optional<std::size_t>> whole_number_in(const Node& list, std::string_view id, std::uint32_t least) {
    const std::optional<Node> field = record_in(list, id);
    if (!field) return std::optional<std::size_t>();
    std::uint32_t number = 0;
    if (stream::is_number(field->type()) && detail::read_scalar({field->type(), field->bytes()}, number) &&
        number >= least)
        return std::optional<std::size_t>(number);
    return error_at(*field, ErrorCode::out_of_range, "wanted a whole number from " + std::to_string(least) + " on");
}

class CellSetter {
public:
    CellSetter(Patcher& patcher, Node& target, const Cursor& rules)
        : patcher_(patcher), composition_(patcher.composition()), target_(target), rules_(rules) {}

    Status run(const Node& patch) {
        if (Status alone = check_stands_alone(patch, {detail::cells_id, detail::width_id}); !alone) return alone;
        const Node areas = *record_in(patch, detail::cells_id);
        if (areas.type() != Type::array)
            return error_at(areas, ErrorCode::wrong_type,
                            "wanted an array of areas, found " + stream::describe(areas.type()));
        if (Status shaped = find_width(patch); !shaped) return shaped;
        start_changes(target_);
        for (const Node& area : composition_.children_of(areas)) {
            // One notice is enough for an area.
            const std::size_t most_remarks = composition_.remarks.size() + 1;
            const Status set = set_area(area);
            while (composition_.remarks.size() > most_remarks) composition_.remarks.pop_back();
            if (Status going_on = composition_.tolerate(set); !going_on) return going_on;
        }
        return {};
    }

private:
    /// The labels of a sequence of values are those values, and so don't last.
    static void start_changes(Node& sequence) { History::for_changes(sequence).siblings.reset(); }

    Status find_width(const Node& patch) {
        const Peeks cells(target_);
        if (target_.type() != Type::array && (cells.size() == 0 || !cells.id(0).empty()))
            return error_at(patch, ErrorCode::wrong_type,
                            "wanted a grid for $cells, but " + file_of(target_).name + " has " +
                                stream::describe(target_.type()));
        const Result<std::optional<std::size_t>> stated = whole_number_in(patch, detail::width_id, 1);
        if (!stated) return stated.error();
        const bool has_rows = rules_.grid() == nullptr && cells.size() != 0 && cells[0].type() == Type::array;
        std::optional<std::size_t> own = rules_.grid() != nullptr ? patcher_.width_of(*rules_.grid()) : std::nullopt;
        if (has_rows) own = Peeks(cells[0]).size();
        if (*stated && own && *stated != own)
            return error_at(patch, ErrorCode::unmatched,
                            "is written for a width of " + std::to_string(**stated) + ", but the grid's is " +
                                std::to_string(*own));
        if (has_rows) return {};
        width_ = *stated ? *stated : own;
        if (!width_)
            return error_at(patch, ErrorCode::ambiguous,
                            "the grid's width is unknown; give it in $width beside $cells");
        if (*width_ == 0 || cells.size() % *width_ != 0)
            return error_at(patch, ErrorCode::unmatched,
                            "the grid's " + std::to_string(cells.size()) + " cells make no whole rows of " +
                                std::to_string(*width_));
        return {};
    }

    Status set_area(const Node& area) {
        const std::optional<Node> rows = record_in(area, cell_rows_id);
        const std::optional<Node> value = record_in(area, cell_value_id);
        if ((!rows && !value) || !field_of(area, column_id) || !field_of(area, row_id))
            return error_at(area, ErrorCode::incomplete, "wanted a list with x, y, and either value or rows");
        Status alone =
            rows ? check_stands_alone(area, {cell_rows_id, column_id, row_id})
                 : check_stands_alone(area, {cell_value_id, column_id, row_id, area_width_id, area_height_id});
        if (!alone) return alone;
        const std::array numbers{whole_number_in(area, column_id, 0), whole_number_in(area, row_id, 0),
                                 whole_number_in(area, area_width_id, 1), whole_number_in(area, area_height_id, 1)};
        for (const auto& number : numbers) {
            if (!number) return number.error();
        }
        const auto& [left, top, width, height] = numbers;
        if (rows) return set_rows(area, **left, **top, *rows);
        for (std::size_t y = 0; y < height->value_or(1); ++y) {
            for (std::size_t x = 0; x < width->value_or(1); ++x) {
                if (Status set = set_cell(area, std::uint64_t{**left} + x, std::uint64_t{**top} + y, *value); !set)
                    return set;
            }
        }
        return {};
    }

    Status set_rows(const Node& area, std::uint64_t left, std::uint64_t y, const Node& rows) {
        const std::vector<Node> all = composition_.children_of(rows);
        const auto is_array = [](const Node& record) { return record.type() == Type::array; };
        if (!is_array(rows) || !std::ranges::all_of(all, is_array))
            return error_at(rows, ErrorCode::wrong_type, "wanted an array with an array for each row");
        for (const Node& row : all) {
            std::uint64_t x = left;
            for (const Node& value : composition_.children_of(row)) {
                if (Status set = set_cell(area, x, y, value); !set) return set;
                ++x;
            }
            ++y;
        }
        return {};
    }

    Status set_cell(const Node& area, std::uint64_t x, std::uint64_t y, const Node& value) {
        if (has_flag(value, detail::remove_id) || has_flag(value, detail::append_id))
            return error_at(value, ErrorCode::invalid, "a cell can't be removed or appended");
        // Areas may overlap, so the count bounds the time too.
        ++composition_.cells_set;
        if (Status fits = composition_.check_memory(area, composition_.cells_set * sizeof(Node)); !fits) return fits;
        const std::size_t height = width_ ? target_.children.size() / *width_ : target_.children.size();
        Node* row = width_ || y >= height ? &target_ : &child_of(target_, static_cast<std::size_t>(y));
        const std::size_t width = width_.value_or(y < height ? row->children.size() : 0);
        if (x >= width || y >= height) {
            const std::string bound =
                y >= height ? std::to_string(height) + " rows" : std::to_string(width) + " columns";
            return error_at(area, ErrorCode::unmatched,
                            "the cell at x " + std::to_string(x) + ", y " + std::to_string(y) +
                                " lies outside the grid, which has " + bound + ", counted from 0");
        }
        if (!width_) start_changes(*row);
        Node& cell = child_of(*row, static_cast<std::size_t>(width_ ? y * width + x : x));
        const Node typed = as_integer_type(value, cell.type());
        return patcher_.apply(cell, typed, typed, rules_below(width_ ? rules_ : rules_below(rules_, *row), cell));
    }

    Patcher& patcher_;
    Composition& composition_;
    Node& target_;
    const Cursor& rules_;
    /// Nothing for an array of rows.
    std::optional<std::size_t> width_;
};

} // namespace

Status set_cells(Patcher& patcher, Node& target, const Node& patch, const Cursor& rules) {
    return CellSetter(patcher, target, rules).run(patch);
}

} // namespace cairn::edit
