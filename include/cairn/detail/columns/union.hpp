#pragma once

#include <cairn/detail/columns/dictionary.hpp>

// A union: a code for each element, and then a *branch* for each shape: its kind, count, size and column.
namespace cairn::detail {

/// A kind, a count and a size.
inline constexpr std::size_t branch_header_bytes = 1 + 2 * count_bytes;

/// A union's branches, by code.
CAIRN_API std::vector<Column> union_branches(const Column& column);

/// Builds the column of one shape.
class CAIRN_API BranchBuilder {
public:
    BranchBuilder() = default;
    BranchBuilder(const BranchBuilder&) = delete;
    BranchBuilder& operator=(const BranchBuilder&) = delete;

    virtual ColumnPlan plan(std::size_t count) = 0;
    [[nodiscard]] virtual ColumnKind kind() const = 0;
    virtual std::byte* place(std::byte* to, std::size_t count) = 0;

    /// For the second pass: where the next value goes in this branch.
    CAIRN_INLINE std::size_t take_row() { return next_row_++; }

protected:
    ~BranchBuilder() = default;

private:
    friend class UnionBuilder;

    std::size_t count_ = 0;
    std::size_t next_row_ = 0;
    BranchBuilder* next_ = nullptr;
    std::byte code_{};
};

class NullBranch final : public BranchBuilder {
public:
    ColumnPlan plan(std::size_t /*count*/) override { return {}; }
    [[nodiscard]] ColumnKind kind() const override { return ColumnKind::nulls; }
    std::byte* place(std::byte* to, std::size_t /*count*/) override { return to; }
};

/// Joins up to `most_codes` branches of different shapes. Where only one occurs, the column is that branch alone.
class CAIRN_API UnionBuilder {
public:
    UnionBuilder() = default;
    UnionBuilder(const UnionBuilder&) = delete;
    UnionBuilder& operator=(const UnionBuilder&) = delete;

    CAIRN_INLINE void measure(BranchBuilder& branch) {
        const bool is_first = branch.count_ == 0;
        ++branch.count_;
        if (is_first) [[unlikely]]
            add(branch);
    }
    ColumnPlan plan(std::size_t count);
    [[nodiscard]] ColumnKind kind() const;
    std::byte* place(std::byte* to, std::size_t count);
    CAIRN_INLINE void write(const BranchBuilder& branch, std::size_t row) {
        if (codes_ != nullptr) codes_[row] = branch.code_;
    }

    /// In place of `measure` and `write`, for all rows at once. Each byte of `cases` is an index into `branches`.
    void measure_all(Bytes cases, std::span<BranchBuilder* const> branches);
    void write_all(Bytes cases, std::span<BranchBuilder* const> branches);

private:
    void add(BranchBuilder& branch);
    [[nodiscard]] bool is_one_branch() const;

    BranchBuilder* first_ = nullptr;
    BranchBuilder* last_ = nullptr;
    std::size_t branches_ = 0;
    std::byte* codes_ = nullptr;
};

} // namespace cairn::detail
