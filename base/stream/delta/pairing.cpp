#include "stream/delta/pairing.hpp"

#include "stream/columns/choice.hpp"
#include "stream/columns/visitor.hpp"
#include "stream/types.hpp"

#include <algorithm>

namespace cairn::stream::delta {
namespace {

using detail::Piece;

/// A smaller record is cheaper to compare as plain bytes.
constexpr std::size_t smallest_paired_record = 64;

/// What a part stands for. Parts with equal labels are partners.
struct Label {
    enum class Role : std::uint8_t { run, content, elements, field, branch, record };

    Role role;
    std::string_view id{};
    /// Tells the kinds of run apart, or the shapes of branches.
    std::size_t number = 0;

    friend auto operator<=>(const Label&, const Label&) = default;
};

struct LabelledPart {
    Label label;
    Part part;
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
        if (!is_container(record.type) || record.bytes.size() < smallest_paired_record) return true;
        const Piece inner = record.type == Type::list ? Piece::of(record.value())
                                                      : Piece::of(Column{ColumnKind::arrays, 1, record.bytes});
        return add({Label::Role::record, record.id}, {inner.bytes, inner});
    }
    bool run(detail::RunRole role, Type type, Bytes values) override {
        const std::size_t number = static_cast<std::size_t>(role) << 8U | static_cast<std::size_t>(type);
        return add({Label::Role::run, {}, number}, {values, {}, scalar_width(type), role == detail::RunRole::codes});
    }
    bool content(Bytes bytes) override { return add({Label::Role::content}, {bytes}); }
    bool field(std::string_view id, const Column& values) override { return add({Label::Role::field, id}, values); }
    bool elements(const Column& values) override { return add({Label::Role::elements}, values); }
    bool branch(const Column& values) override {
        return add({Label::Role::branch, {}, shapes_.add(first_part(Piece::of(values)))}, values);
    }

    bool add(const Label& label, const Column& values) { return add(label, Part{values.bytes, Piece::of(values)}); }
    bool add(const Label& label, const Part& part) {
        parts_.push_back({label, part});
        return true;
    }

    detail::ShapeTable& shapes_;
    Parts parts_;
};

/// Indices, by label and then by position.
std::vector<std::size_t> sorted_by_label(const Parts& parts) {
    std::vector<std::size_t> order(parts.size());
    for (std::size_t index = 0; index < order.size(); ++index) order[index] = index;
    std::ranges::sort(order, {}, [&](std::size_t index) { return std::pair(parts[index].label, index); });
    return order;
}

/// For each later part, the index of its partner. Fields that share an id, as a tuple's do, pair up in their order.
/// Records that share one get no partner, as any of them may have come or gone.
std::vector<std::optional<std::size_t>> find_partners(const Parts& before, const Parts& after) {
    const std::vector<std::size_t> earlier = sorted_by_label(before);
    const std::vector<std::size_t> later = sorted_by_label(after);
    const auto earlier_label = [&](std::size_t index) { return before[index].label; };
    const auto later_label = [&](std::size_t index) { return after[index].label; };

    std::vector<std::optional<std::size_t>> partners(after.size());
    for (auto next = later.begin(); next != later.end();) {
        const Label label = later_label(*next);
        const auto sources = std::ranges::equal_range(earlier, label, {}, earlier_label);
        const auto targets = std::ranges::equal_range(next, later.end(), label, {}, later_label);
        next = targets.end();
        if (label.role == Label::Role::record && (sources.size() > 1 || targets.size() > 1)) continue;
        for (std::ptrdiff_t rank = 0; rank < std::min(std::ssize(sources), std::ssize(targets)); ++rank)
            partners[targets[rank]] = sources[rank];
    }
    return partners;
}

/// Something for each code that is equal where two codes mean the same. Empty for a column without codes.
std::vector<std::size_t> meanings_of_codes(const Piece& whole, const Parts& parts, detail::StringTable& strings) {
    std::vector<std::size_t> meanings;
    if (whole.is(ColumnKind::dictionary)) {
        const detail::DictionaryValues values(whole.column());
        for (std::size_t code = 0; code < values.size(); ++code) meanings.push_back(strings.add(text_of(values[code])));
    } else if (whole.is(ColumnKind::union_of_shapes)) {
        for (const LabelledPart& each : parts) {
            if (each.label.role == Label::Role::branch) meanings.push_back(each.label.number);
        }
    }
    return meanings;
}

std::vector<std::byte> renumbering(std::span<const std::size_t> before, std::span<const std::size_t> after) {
    std::array<std::optional<std::byte>, detail::StringTable::full + 1> code_with_meaning{};
    for (std::size_t code = 0; code < after.size(); ++code)
        code_with_meaning[after[code]] = static_cast<std::byte>(code);
    std::vector<std::byte> new_codes;
    for (const std::size_t meaning : before)
        new_codes.push_back(code_with_meaning[meaning].value_or(static_cast<std::byte>(new_codes.size())));
    while (!new_codes.empty() && new_codes.back() == static_cast<std::byte>(new_codes.size() - 1)) new_codes.pop_back();
    return new_codes;
}

} // namespace

Pairing pair_parts(const Piece& before, const Piece& after, std::pmr::memory_resource* scratch) {
    const bool has_union = before.is(ColumnKind::union_of_shapes) || after.is(ColumnKind::union_of_shapes);
    detail::ShapeTable shapes(scratch);
    const Parts earlier = PartCollector(shapes).collect(before, has_union);
    const Parts later = PartCollector(shapes).collect(after, has_union);

    Pairing pairing;
    std::vector<std::optional<std::size_t>> pair_of_earlier(earlier.size());
    const std::vector<std::optional<std::size_t>> partners = find_partners(earlier, later);
    for (std::size_t index = 0; index < later.size(); ++index) {
        if (!partners[index]) continue;
        pair_of_earlier[*partners[index]] = pairing.pairs.size();
        pairing.pairs.push_back({earlier[*partners[index]].part, later[index].part});
    }

    pairing.rest_before = before.bytes;
    for (const std::optional<std::size_t> index : pair_of_earlier) {
        if (!index) continue;
        Pair& pair = pairing.pairs[*index];
        pair.gap_before = {pairing.rest_before.data(), pair.before.bytes.data()};
        pairing.rest_before = pairing.rest_before.subspan(pair.gap_before.size() + pair.before.bytes.size());
    }

    if (before.kind == after.kind && (has_union || before.is(ColumnKind::dictionary))) {
        detail::StringTable strings(scratch);
        const std::vector<std::size_t> old_meanings = meanings_of_codes(before, earlier, strings);
        pairing.new_codes = renumbering(old_meanings, meanings_of_codes(after, later, strings));
    }
    return pairing;
}

} // namespace cairn::stream::delta
