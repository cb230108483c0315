#include "stream/delta/pairing.hpp"

#include "stream/columns/choice.hpp"
#include "stream/columns/visitor.hpp"
#include "stream/delta/rows.hpp"
#include "stream/types.hpp"

#include <algorithm>
#include <tuple>

namespace cairn::stream::delta {
namespace {

using detail::Piece;

/// A smaller record or field is cheaper to compare as plain bytes, and a million of them take no memory here.
constexpr std::size_t smallest_paired_entry = 48;

struct LabelledPart {
    Part part;
    std::string_view id{};
    /// Tells the types of runs and records apart, or the shapes of branches.
    std::size_t number = 0;

    /// Parts with equal labels are partners.
    [[nodiscard]] auto label() const { return std::tuple(part.role, id, number); }
};
using Parts = std::vector<LabelledPart>;

class PartCollector final : public detail::ColumnVisitor {
public:
    /// Both versions share `shapes`, so that their branches get the same numbers.
    explicit PartCollector(detail::ShapeTable& shapes) : shapes_(shapes) {}

    /// Beside a union, any other column is taken as a union's only branch.
    Parts collect(const Piece& whole, bool is_beside_union) && {
        if (!whole.is_column) {
            value(whole.value());
        } else if (is_beside_union && !whole.is(ColumnKind::union_of_shapes)) {
            branch(whole.column());
        } else {
            column(whole.column());
        }
        return std::move(parts_);
    }

private:
    bool record(const Entry& record) override {
        if (record.bytes.size() < smallest_paired_entry) return true;
        Part part{Role::record, record.bytes};
        if (record.type == Type::list) part.container = Piece::of(record.value());
        if (record.type == Type::array) part.container = Piece::of(Column{ColumnKind::arrays, 1, record.bytes});
        return add({part, record.id, static_cast<std::size_t>(record.type)});
    }
    bool run(detail::RunRole role, Type type, Bytes values) override {
        constexpr std::array roles{Role::values, Role::lengths, Role::counts, Role::codes};
        const Part part{roles.at(static_cast<std::size_t>(role)), values, {}, scalar_width(type)};
        return add({part, {}, static_cast<std::size_t>(type)});
    }
    bool content(Bytes bytes) override { return add({{Role::content, bytes}}); }
    bool field(std::string_view id, const Column& values) override {
        return values.bytes.size() < smallest_paired_entry || add({part_of(Role::field, values), id});
    }
    bool elements(const Column& values) override { return add({part_of(Role::elements, values)}); }
    bool branch(const Column& values) override {
        return add({part_of(Role::branch, values), {}, shapes_.add(first_part(Piece::of(values)))});
    }

    static Part part_of(Role role, const Column& values) { return {role, values.bytes, Piece::of(values)}; }
    bool add(const LabelledPart& part) {
        parts_.push_back(part);
        return true;
    }

    detail::ShapeTable& shapes_;
    Parts parts_;
};

/// Indices, by label and then by position.
std::vector<std::size_t> sorted_by_label(const Parts& parts) {
    std::vector<std::size_t> order(parts.size());
    for (std::size_t index = 0; index < order.size(); ++index) order[index] = index;
    std::ranges::sort(order, {}, [&](std::size_t index) { return std::pair(parts[index].label(), index); });
    return order;
}

/// For each later part, the index of its partner. Fields that share an id, as a tuple's do, pair up in their order.
/// Records that share one get no partner, as any of them may have come or gone.
std::vector<std::optional<std::size_t>> find_partners(const Parts& before, const Parts& after) {
    const std::vector<std::size_t> earlier = sorted_by_label(before);
    const std::vector<std::size_t> later = sorted_by_label(after);
    const auto earlier_label = [&](std::size_t index) { return before[index].label(); };
    const auto later_label = [&](std::size_t index) { return after[index].label(); };

    std::vector<std::optional<std::size_t>> partners(after.size());
    for (auto next = later.begin(); next != later.end();) {
        const auto label = later_label(*next);
        const auto sources = std::ranges::equal_range(earlier, label, {}, earlier_label);
        const auto targets = std::ranges::equal_range(next, later.end(), label, {}, later_label);
        const bool are_records = after[*next].part.role == Role::record;
        next = targets.end();
        if (are_records && (sources.size() > 1 || targets.size() > 1)) continue;
        for (std::ptrdiff_t rank = 0; rank < std::min(std::ssize(sources), std::ssize(targets)); ++rank)
            partners[targets[rank]] = sources[rank];
    }
    return partners;
}

/// The later code for each earlier one that is still there. Empty unless both are dictionaries, or both unions.
using NewCodes = std::vector<std::optional<std::byte>>;

CAIRN_NOINLINE NewCodes new_codes_of_dictionary(const Column& before, const Column& after,
                                                std::pmr::memory_resource* scratch) {
    const detail::DictionaryValues earlier(before);
    const detail::DictionaryValues later(after);
    detail::StringTable strings(scratch);
    std::array<std::optional<std::byte>, detail::StringTable::full + 1> code_of_string{};
    for (std::size_t code = 0; code < later.size(); ++code)
        code_of_string[strings.add(text_of(later[code]))] = static_cast<std::byte>(code);
    NewCodes new_codes;
    for (std::size_t code = 0; code < earlier.size(); ++code)
        new_codes.push_back(code_of_string[strings.add(text_of(earlier[code]))]);
    return new_codes;
}

/// Each branch has its partner's code. A union's first part is its codes, and the branches follow.
NewCodes new_codes_of_union(std::size_t earlier_parts, std::span<const std::optional<std::size_t>> partners) {
    NewCodes new_codes(earlier_parts - 1);
    for (std::size_t part = 1; part < partners.size(); ++part) {
        if (partners[part]) new_codes[*partners[part] - 1] = static_cast<std::byte>(part - 1);
    }
    return new_codes;
}

/// Up to the last code that changes.
std::vector<std::byte> recoding_for(const NewCodes& new_codes) {
    std::vector<std::byte> codes;
    for (const std::optional<std::byte> code : new_codes)
        codes.push_back(code.value_or(static_cast<std::byte>(codes.size())));
    while (!codes.empty() && codes.back() == static_cast<std::byte>(codes.size() - 1)) codes.pop_back();
    return codes;
}

/// The fields of a nested struct have the rows of the struct around it, so they need no key of their own.
std::shared_ptr<const Alignment> rows_of(const Pair& whole, const Piece& before, const Piece& after) {
    const bool is_known = whole.after.role == Role::field && whole.rows != nullptr;
    if (is_known || !before.is(ColumnKind::lists) || !after.is(ColumnKind::lists)) return whole.rows;
    std::optional<Alignment> by_key = align_by_key(before.column(), after.column(), whole.rows.get());
    return by_key ? std::make_shared<const Alignment>(std::move(*by_key)) : whole.rows;
}

/// Gives the pairs of two columns of one kind what follows from the alignment of their rows.
void hand_down(const std::shared_ptr<const Alignment>& rows, const Piece& before, const Piece& after,
               const Parts& later, const NewCodes& new_codes, std::span<Pair> pairs) {
    const auto leading = [&](std::size_t width) {
        return Versions{before.bytes.first(before.count * width), after.bytes.first(after.count * width), width};
    };
    std::vector<Alignment> branches;
    if (after.is(ColumnKind::union_of_shapes)) branches = align_branches(*rows, leading(1), new_codes);
    for (Pair& pair : pairs) {
        const Role role = pair.after.role;
        // A dictionary's values have rows of their own.
        if (role == Role::record || (after.is(ColumnKind::dictionary) && role != Role::codes)) continue;
        if (role == Role::content || role == Role::elements) {
            pair.rows = std::make_shared<const Alignment>(align_contents(*rows, leading(count_bytes)));
        } else if (role == Role::branch) {
            // The codes come before the branches.
            const auto is_this = [&](const LabelledPart& each) {
                return each.part.bytes.data() == pair.after.bytes.data();
            };
            const auto code = static_cast<std::size_t>(std::ranges::find_if(later, is_this) - later.begin() - 1);
            pair.rows = std::make_shared<const Alignment>(std::move(branches[code]));
        } else {
            pair.rows = rows;
        }
    }
}

} // namespace

Pairing pair_parts(const Pair& whole, std::pmr::memory_resource* scratch) {
    const Piece before = whole.before.container.value_or(Piece());
    const Piece after = whole.after.container.value_or(Piece());
    const bool has_union = before.is(ColumnKind::union_of_shapes) || after.is(ColumnKind::union_of_shapes);
    detail::ShapeTable shapes(scratch);
    const Parts earlier = PartCollector(shapes).collect(before, has_union);
    const Parts later = PartCollector(shapes).collect(after, has_union);

    Pairing pairing;
    std::vector<std::optional<std::size_t>> pair_of_earlier(earlier.size());
    const std::vector<std::optional<std::size_t>> partners = find_partners(earlier, later);
    for (std::size_t index = 0; index < later.size(); ++index) {
        const std::optional<std::size_t> partner = partners[index];
        if (!partner) continue;
        pair_of_earlier[*partner] = pairing.pairs.size();
        pairing.pairs.push_back({earlier[*partner].part, later[index].part});
    }

    pairing.rest_before = before.bytes;
    for (const std::optional<std::size_t> index : pair_of_earlier) {
        if (!index) continue;
        Pair& pair = pairing.pairs[*index];
        pair.gap_before = {pairing.rest_before.data(), pair.before.bytes.data()};
        pairing.rest_before = pairing.rest_before.subspan(pair.gap_before.size() + pair.before.bytes.size());
    }

    NewCodes new_codes;
    if (before.is(ColumnKind::dictionary) && after.is(ColumnKind::dictionary))
        new_codes = new_codes_of_dictionary(before.column(), after.column(), scratch);
    if (before.is(ColumnKind::union_of_shapes) && after.is(ColumnKind::union_of_shapes))
        new_codes = new_codes_of_union(earlier.size(), partners);
    pairing.new_codes = recoding_for(new_codes);
    const std::shared_ptr<const Alignment> rows = rows_of(whole, before, after);
    if (rows != nullptr && before.is(after.kind)) hand_down(rows, before, after, later, new_codes, pairing.pairs);
    return pairing;
}

} // namespace cairn::stream::delta
