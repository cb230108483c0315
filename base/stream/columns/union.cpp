#include "stream/columns/choice.hpp"
#include "stream/columns/codes.hpp"
#include "stream/columns/layout.hpp"

#include <algorithm>

// Elements with few shapes; see <cairn/detail/columns/union.hpp>.
namespace cairn::detail {
namespace {

void store_branch_header(std::byte* to, ColumnKind kind, std::size_t count, std::size_t size) {
    *to = static_cast<std::byte>(kind);
    store_count(to + 1, count);
    store_count(to + 1 + count_bytes, size);
}

/// Appends a branch whose column `fill` appends, returning its kind.
template <class Fill>
void append_branch(Buffer& to, std::size_t count, Fill fill) {
    to.extend(branch_header_bytes);
    const std::size_t start = to.size();
    const ColumnKind kind = fill();
    store_branch_header(to.data() + start - branch_header_bytes, kind, count, to.size() - start);
}

/// Not inlined, so that its table isn't on the stack at every level of a deep stream.
CAIRN_NOINLINE bool check_branches(const Column& column, ColumnVisitor& visitor) {
    std::size_t branches = 0;
    for (Bytes rest = branches_of(column); !rest.empty(); ++branches) {
        if (rest.size() < branch_header_bytes) return visitor.malformed(rest, "a union's branch is cut short");
        if (static_cast<ColumnKind>(rest[0]) == ColumnKind::union_of_shapes) {
            return visitor.malformed(rest, "a union's branch is itself a union");
        }
        const std::size_t size = load_count(&rest[1 + count_bytes]);
        rest = rest.subspan(branch_header_bytes);
        if (Bytes values; !visitor.take_bytes(rest, size, values)) return false;
    }
    const Bytes codes = column.bytes.first(column.count);
    if (!are_codes_in_order(codes, branches)) {
        return visitor.malformed(codes, "a union's codes don't name its " + std::to_string(branches) +
                                            " branches in order of first occurrence");
    }
    const std::array<std::size_t, most_codes> counts = count_codes(codes, branches);
    Bytes rest = branches_of(column);
    for (const std::size_t count : std::span(counts).first(branches)) {
        const Bytes at = rest;
        if (take_branch(rest).count == count) continue;
        return visitor.malformed(at,
                                 "a union's branch doesn't count the " + std::to_string(count) + " codes that name it");
    }
    return true;
}

/// Sorts elements by shape, and appends their codes.
class ShapeSorter {
public:
    explicit ShapeSorter(Packer& packer) : shapes(packer.scratch()), branches(packer.scratch()), packer_(packer) {}

    /// False if there are too many shapes.
    bool add(Piece& piece, Pieces& owner) {
        if (piece.is(ColumnKind::union_of_shapes) && has_one_branch_for_each_shape(piece.column(), packer_.scratch())) {
            return add_union(piece.column());
        }
        if (!piece.is(ColumnKind::records) && !has_one_shape(piece)) packer_.unpack(piece, owner);
        if (packer_.has_given_up()) return false;
        return for_each_part(piece, [&](const Piece& part) {
            const std::size_t code = add_to_branch(part);
            if (code == StringTable::full) return false;
            std::fill_n(packer_.result.extend(part.count), part.count, static_cast<std::byte>(code));
            return true;
        });
    }

    ShapeTable shapes;
    std::pmr::vector<Pieces> branches;

private:
    std::size_t add_to_branch(const Piece& piece) {
        const std::size_t code = shapes.add(first_part(piece));
        if (code == StringTable::full) return code;
        if (code == branches.size()) branches.emplace_back(packer_.scratch());
        branches[code].all.push_back(piece);
        return code;
    }

    CAIRN_NOINLINE bool add_union(const Column& column) {
        std::array<std::byte, most_codes> new_codes{};
        std::size_t old_code = 0;
        for (Bytes rest = branches_of(column); !rest.empty();) {
            const std::size_t code = add_to_branch(Piece::of(take_branch(rest)));
            if (code == StringTable::full) return false;
            new_codes[old_code] = static_cast<std::byte>(code);
            ++old_code;
        }
        const Codes codes(column);
        std::byte* to = packer_.result.extend(column.count);
        for (std::size_t row = 0; row < column.count; ++row) to[row] = new_codes[codes.at(row)];
        return true;
    }

    Packer& packer_;
};

class UnionLayout final : public Layout {
public:
    bool visit(const Column& column, ColumnVisitor& visitor) const override {
        if (column.count > column.bytes.size()) return visitor.count_is_too_large(column.bytes, column.count);
        if (visitor.checks_codes() && !check_branches(column, visitor)) return false;
        if (!visitor.run(RunRole::codes, Type::u_int8, column.bytes.first(column.count))) return false;
        for (Bytes rest = branches_of(column); !rest.empty();) {
            if (!visitor.branch(take_branch(rest))) return false;
        }
        return true;
    }

    Value next(Lane& lane, Unpacker& unpacker) const override {
        return unpacker.next(lane.children[static_cast<std::size_t>(lane.take(1)[0])]);
    }

    ColumnKind slice(Lane& lane, std::size_t count, Unpacker& unpacker) const override {
        Buffer& result = unpacker.result;
        const std::size_t start = result.size();
        const Bytes codes = lane.take(count);
        const Renumbering used = append_renumbered(result, codes);
        Lane& first = lane.children[used.old_codes[0]];
        if (used.size == 1 && first.column.kind != ColumnKind::nulls) {
            result.truncate(start);
            return unpacker.slice(first, count);
        }
        for (const std::uint8_t code : std::span(used.old_codes).first(used.size)) {
            const std::size_t rows = count_of(codes, std::byte{code});
            append_branch(result, rows, [&] { return unpacker.slice(lane.children[code], rows); });
        }
        return ColumnKind::union_of_shapes;
    }

    bool pack(Pieces& pieces, Packer& packer) const override {
        const std::size_t count = pieces.count();
        if (count < fewest_coded_elements) return false;
        const std::size_t start = packer.result.size();
        ShapeSorter sorter(packer);
        const auto add = [&](Piece& piece) { return sorter.add(piece, pieces); };
        if (!std::ranges::all_of(pieces.all, add) || !sorter.shapes.makes_union(count)) {
            packer.result.truncate(start);
            return false;
        }
        for (Pieces& branch : sorter.branches) {
            const bool is_null = first_part(branch.all.front()).type() == Type::null;
            append_branch(packer.result, branch.count(),
                          [&] { return is_null ? ColumnKind::nulls : packer.pack_branch(branch); });
        }
        return true;
    }
};

} // namespace

const Layout& union_layout() {
    static constexpr UnionLayout layout;
    return layout;
}

Column take_branch(Bytes& branches) {
    const Column branch{static_cast<ColumnKind>(branches[0]), load_count(&branches[1]),
                        branches.subspan(branch_header_bytes, load_count(&branches[1 + count_bytes]))};
    branches = branches.subspan(branch_header_bytes + branch.bytes.size());
    return branch;
}

std::vector<Column> union_branches(const Column& column) {
    std::vector<Column> branches;
    for (Bytes rest = branches_of(column); !rest.empty();) branches.push_back(take_branch(rest));
    return branches;
}

void UnionBuilder::add(BranchBuilder& branch) {
    branch.code_ = static_cast<std::byte>(branches_);
    ++branches_;
    if (last_ != nullptr) {
        last_->next_ = &branch;
    } else {
        first_ = &branch;
    }
    last_ = &branch;
}

void UnionBuilder::measure_all(Bytes cases, std::span<BranchBuilder* const> branches) {
    const std::array<std::size_t, most_codes> counts = count_codes(cases, branches.size());
    std::size_t measured = 0;
    for (std::size_t row = 0; measured < cases.size(); ++row) {
        const auto index = static_cast<std::size_t>(cases[row]);
        BranchBuilder& branch = *branches[index];
        if (branch.count_ != 0) continue;
        branch.count_ = counts[index];
        measured += counts[index];
        add(branch);
    }
}

void UnionBuilder::write_all(Bytes cases, std::span<BranchBuilder* const> branches) {
    if (codes_ == nullptr) return;
    std::array<std::byte, most_codes> code_of{};
    std::ranges::transform(branches, code_of.begin(), [](const BranchBuilder* branch) { return branch->code_; });
    std::ranges::transform(cases, codes_, [&](std::byte index) { return code_of[static_cast<std::size_t>(index)]; });
}

bool UnionBuilder::is_one_branch() const { return branches_ == 1 && first_->kind() != ColumnKind::nulls; }

ColumnPlan UnionBuilder::plan(std::size_t count) {
    ColumnPlan branches;
    for (BranchBuilder* branch = first_; branch != nullptr; branch = branch->next_) {
        branches.add(branch->plan(branch->count_), 0);
    }
    if (is_one_branch()) return branches;
    ColumnPlan whole{std::uint64_t{count} + branches_ * branch_header_bytes, 0, !are_few(branches_, count)};
    whole.add(branches, 0);
    return whole;
}

ColumnKind UnionBuilder::kind() const { return is_one_branch() ? first_->kind() : ColumnKind::union_of_shapes; }

std::byte* UnionBuilder::place(std::byte* to, std::size_t count) {
    if (is_one_branch()) return first_->place(to, count);
    codes_ = to;
    to += count;
    for (BranchBuilder* branch = first_; branch != nullptr; branch = branch->next_) {
        std::byte* start = to + branch_header_bytes;
        std::byte* end = branch->place(start, branch->count_);
        store_branch_header(to, branch->kind(), branch->count_, static_cast<std::size_t>(end - start));
        to = end;
    }
    return to;
}

} // namespace cairn::detail
