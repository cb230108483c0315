#pragma once

#include "backend/csv/sheet.hpp"

namespace cairn::csv {

/// What all the cells of a column say about each of them.
class Columns {
public:
    /// Both are borrowed.
    Columns(const Sheet& sheet, const CsvOptions& options);

    /// A cell's number as C spells it, or nothing if it is none. It fails if it may be either of two.
    /// Where an integer is wanted, 1.000 is as unclear as 1,000.
    Result<std::optional<std::string>> number_at(const Row& row, std::size_t column, bool is_integer = false) const;

    /// The mark that the file's numbers show, or else a point.
    [[nodiscard]] char usual_mark() const;

    /// Its cells are then integers if all are written as Cairn writes those, and otherwise text.
    void mark_as_key(std::size_t column) { is_key_[column] = true; }
    [[nodiscard]] bool is_key(std::size_t column) const { return is_key_[column]; }
    /// The type that holds every cell of the column, or null if all are empty.
    Result<Type> type_of(std::size_t column);

    /// For a column that `type_of` found to be text, though most of its cells are numbers.
    std::vector<Notice> notices;

private:
    /// Whether any cell is a number only with that decimal mark.
    struct Marks {
        bool point = false;
        bool comma = false;

        void add(char mark) {
            point = point || mark == '.';
            comma = comma || mark == ',';
        }
    };

    [[nodiscard]] bool may_be_number(std::string_view text) const;
    Result<Type> infer_type(std::size_t column);
    Result<Type> number_type_of(std::size_t column, std::span<const Row* const> filled) const;

    const Sheet& sheet_;
    std::optional<char> decimal_mark_;
    std::vector<Marks> marks_;
    Marks marks_in_file_;
    std::vector<std::optional<Result<Type>>> types_;
    std::vector<bool> is_key_;
};

} // namespace cairn::csv
