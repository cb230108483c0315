#include "stream/delta/rows.hpp"

#include <cairn/detail/columns/lists.hpp>
#include <cairn/detail/columns/sized.hpp>

#include "stream/columns/cells.hpp"
#include "stream/columns/codes.hpp"
#include "stream/digest.hpp"
#include "stream/types.hpp"

#include <algorithm>
#include <bit>
#include <deque>

namespace cairn::stream::delta {
namespace {

/// Adds values that follow those of the alignment.
void extend(Alignment& alignment, std::size_t start, std::size_t source, std::size_t count) {
    if (count == 0) return;
    const std::ptrdiff_t shift = static_cast<std::ptrdiff_t>(source) - static_cast<std::ptrdiff_t>(start);
    if (alignment.empty() || alignment.back().end != start || alignment.back().shift != shift)
        alignment.push_back({start, start, shift});
    alignment.back().end += count;
}

/// Finds rows of a run by their values. Where several have one value, it has the first.
class RowTable {
public:
    RowTable(Bytes values, std::size_t width, std::size_t room)
        : values_(values), width_(width), rows_(std::bit_ceil(room * 2), no_row) {}

    void add(std::size_t row) {
        std::uint32_t& slot = rows_[slot_of(value_at(values_, row * width_, width_))];
        slot = std::min(slot, static_cast<std::uint32_t>(row));
    }
    [[nodiscard]] std::optional<std::size_t> find(std::uint64_t value) const {
        const std::uint32_t row = rows_[slot_of(value)];
        return row != no_row && holds(row, value) ? std::optional<std::size_t>(row) : std::nullopt;
    }

private:
    static constexpr std::uint32_t no_row = UINT32_MAX;

    [[nodiscard]] bool holds(std::size_t row, std::uint64_t value) const {
        return value_at(values_, row * width_, width_) == value;
    }
    /// It gives up after a few steps, so that no values make it slow. That costs only a match.
    [[nodiscard]] std::size_t slot_of(std::uint64_t value) const {
        auto slot = static_cast<std::size_t>(value * 0x9E3779B97F4A7C15 >> shift_);
        for (int steps = 0; steps < 16 && rows_[slot] != no_row && !holds(rows_[slot], value); ++steps)
            slot = (slot + 1) & (rows_.size() - 1);
        return slot;
    }

    Bytes values_;
    std::size_t width_;
    std::vector<std::uint32_t> rows_;
    int shift_ = 64 - std::countr_zero(rows_.size());
};

/// The first fields of two columns of lists, nested ones included, that may serve as a key.
class KeyFields {
public:
    KeyFields(const Column& before, const Column& after) { add_fields(before, after); }

    /// A field that stands for all the others together, for rows in which no one field is distinct.
    void add_combination() {
        const auto combined = [&](Bytes Versions::* version) {
            const std::size_t rows = (all[0].*version).size() / all[0].width;
            return hashes(rows, [&](std::size_t row) {
                std::uint64_t hash = 0;
                for (const Versions& field : all)
                    hash = mix(hash, value_at(field.*version, row * field.width, field.width));
                return hash;
            });
        };
        all.push_back({combined(&Versions::before), combined(&Versions::after), sizeof(std::uint64_t)});
    }

    std::vector<Versions> all;

private:
    void add_fields(const Column& before, const Column& after) {
        constexpr std::size_t most_fields = 16;
        Bytes earlier_rest = before.bytes;
        for (Bytes rest = after.bytes; !rest.empty() && fields_seen_ < 2 * most_fields && all.size() < most_fields;) {
            ++fields_seen_;
            const Entry field = take_entry(rest);
            const std::optional<Column> earlier = take_version_of(field, earlier_rest, before);
            const Column later = detail::column_of_field(field, after.count);
            if (!earlier || earlier->kind != later.kind) continue;
            const std::size_t width = scalar_width(static_cast<Type>(later.kind));
            if (width != 0) all.push_back({earlier->bytes, later.bytes, width});
            if (later.kind == ColumnKind::strings) all.push_back({digests(*earlier), digests(later), 8});
            if (later.kind == ColumnKind::lists) add_fields(*earlier, later);
        }
    }

    /// The next of the earlier fields comes first, since those of a tuple share one id.
    static std::optional<Column> take_version_of(const Entry& field, Bytes& earlier_rest, const Column& before) {
        if (!earlier_rest.empty()) {
            const Entry next = take_entry(earlier_rest);
            if (next.id == field.id) return detail::column_of_field(next, before.count);
        }
        return detail::find_field(before, field.id);
    }

    Bytes digests(const Column& strings) {
        detail::SizedColumn values(strings);
        return hashes(strings.count, [&](std::size_t /*row*/) { return digest_of_bytes(values.next()); });
    }

    template <class HashOf>
    Bytes hashes(std::size_t rows, HashOf hash_of) {
        detail::Buffer& buffer = storage_.emplace_back();
        for (std::size_t row = 0; row < rows; ++row) store_little(buffer.extend(sizeof(std::uint64_t)), hash_of(row));
        return buffer.bytes();
    }

    std::deque<detail::Buffer> storage_;
    std::size_t fields_seen_ = 0;
};

std::size_t rows_in(Bytes values, const Versions& field) { return values.size() / field.width; }
std::uint64_t earlier_key(const Versions& key, std::size_t row) {
    return value_at(key.before, row * key.width, key.width);
}
std::uint64_t later_key(const Versions& key, std::size_t row) {
    return value_at(key.after, row * key.width, key.width);
}

constexpr std::size_t samples = 16;

/// A later row, and the earlier ones that have its key.
struct Sample {
    std::size_t row = 0;
    std::size_t sources = 0;
    std::size_t last_source = 0;
};

std::array<Sample, samples> look_up_samples(const Versions& key) {
    std::array<Sample, samples> all{};
    RowTable table(key.after, key.width, samples * 64);
    const std::uint64_t later_rows = rows_in(key.after, key);
    for (std::size_t index = 0; index < samples; ++index) {
        all[index].row = static_cast<std::size_t>(later_rows * (2 * index + 1) / (2 * samples));
        table.add(all[index].row);
    }
    const std::size_t earlier_rows = rows_in(key.before, key);
    for (std::size_t source = 0; source < earlier_rows; ++source) {
        const std::optional<std::size_t> row = table.find(earlier_key(key, source));
        if (!row) continue;
        Sample& sample = *std::ranges::lower_bound(all, *row, {}, &Sample::row);
        ++sample.sources;
        sample.last_source = source;
    }
    return all;
}

/// How well a field serves as the key, by a sample of the later rows.
struct Trial {
    /// How many were found just once, and how many bytes of their fields are equal there, and where `known` puts them.
    std::size_t found = 0;
    std::size_t equal = 0;
    std::size_t equal_as_known = 0;
    std::size_t compared = 0;

    Trial(const Versions& key, std::span<const Versions> fields, const Alignment* known) {
        for (const Sample& sample : look_up_samples(key)) {
            if (sample.sources != 1) continue;
            ++found;
            const std::size_t row = sample.row;
            const std::size_t known_source = source_in(known, row);
            for (const Versions& field : fields) {
                const auto is_equal = [&](std::size_t earlier) {
                    return earlier < rows_in(field.before, field) &&
                           earlier_key(field, earlier) == later_key(field, row);
                };
                compared += field.width;
                equal += is_equal(sample.last_source) ? field.width : 0;
                equal_as_known += is_equal(known_source) ? field.width : 0;
            }
        }
    }

    [[nodiscard]] bool is_usable() const { return found * 4 >= samples && equal >= equal_as_known; }
    [[nodiscard]] bool is_convincing() const { return is_usable() && found * 4 >= samples * 3 && equal * 2 > compared; }

private:
    static std::size_t source_in(const Alignment* known, std::size_t row) {
        if (known == nullptr) return row;
        const auto stretch = std::ranges::upper_bound(*known, row, {}, &Stretch::end);
        return stretch != known->end() && stretch->start <= row ? row + static_cast<std::size_t>(stretch->shift)
                                                                : SIZE_MAX;
    }
};

RowTable index_of_earlier_rows(const Versions& key) {
    const std::size_t rows = rows_in(key.before, key);
    RowTable table(key.before, key.width, rows);
    for (std::size_t row = 0; row < rows; ++row) table.add(row);
    return table;
}

/// A row whose key isn't found is new, unless the rows on both its sides lie under one shift.
Alignment join_on(const Versions& key) {
    Alignment rows;
    std::optional<RowTable> table;
    for (std::size_t row = 0; row < rows_in(key.after, key);) {
        std::ptrdiff_t shift = rows.empty() ? 0 : rows.back().shift;
        const auto equal_rows = [&] {
            return equal_bytes(key, row * key.width, shift * static_cast<std::ptrdiff_t>(key.width)) / key.width;
        };
        std::size_t count = equal_rows();
        if (count != 0 && !rows.empty()) rows.back().end = row;
        if (count == 0) {
            if (!table) table = index_of_earlier_rows(key);
            const std::optional<std::size_t> source = table->find(later_key(key, row));
            if (source) shift = static_cast<std::ptrdiff_t>(*source) - static_cast<std::ptrdiff_t>(row);
            count = equal_rows();
        }
        extend(rows, row, row + static_cast<std::size_t>(shift), count);
        row += std::max<std::size_t>(count, 1);
    }
    return rows;
}

/// Tells where a row of a union lies in its branch.
class BranchRows {
public:
    BranchRows(Bytes codes, std::size_t branches) : codes_(codes), branches_(branches), totals_(branches) {
        for (; codes.size() >= block; codes = codes.subspan(block)) {
            for (std::size_t code = 0; code < branches; ++code)
                totals_.push_back(totals_[totals_.size() - branches] +
                                  detail::count_of(codes.first(block), static_cast<std::byte>(code)));
        }
    }

    [[nodiscard]] std::size_t count_before(std::size_t row, std::byte code) const {
        return totals_[row / block * branches_ + static_cast<std::size_t>(code)] +
               detail::count_of(codes_.first(row).last(row % block), code);
    }

private:
    static constexpr std::size_t block = detail::codes_counted_at_once;

    Bytes codes_;
    std::size_t branches_;
    /// For each block, how often each code occurs before it.
    std::vector<std::size_t> totals_;
};

} // namespace

std::optional<Alignment> align_by_key(const Column& before, const Column& after, const Alignment* known) {
    if (std::min(before.count, after.count) < samples) return std::nullopt;
    KeyFields fields(before, after);
    const std::size_t plain_fields = fields.all.size();
    std::optional<std::size_t> best;
    std::size_t most_equal = 0;
    for (std::size_t index = 0; index < plain_fields + (plain_fields > 1 ? 1 : 0); ++index) {
        if (index == plain_fields) fields.add_combination();
        const Trial trial(fields.all[index], std::span(fields.all).first(plain_fields), known);
        if (trial.is_convincing() && known != nullptr && trial.equal == trial.equal_as_known) return std::nullopt;
        if (trial.is_convincing()) return join_on(fields.all[index]);
        if (!trial.is_usable() || trial.equal <= most_equal) continue;
        best = index;
        most_equal = trial.equal;
    }
    return best ? std::optional(join_on(fields.all[*best])) : std::nullopt;
}

Alignment align_contents(const Alignment& rows, const Versions& counts) {
    const auto starts_of = [](Bytes sizes) {
        std::vector<std::uint32_t> starts(sizes.size() / count_bytes + 1);
        std::uint32_t sum = 0;
        for (std::size_t row = 1; row < starts.size(); ++row) {
            sum += load_count(&sizes[(row - 1) * count_bytes]);
            starts[row] = sum;
        }
        return starts;
    };
    const std::vector<std::uint32_t> earlier = starts_of(counts.before);
    const std::vector<std::uint32_t> later = starts_of(counts.after);
    Alignment contents;
    for (const Stretch& stretch : rows) {
        const Versions shared{counts.before, counts.after.first(stretch.end * count_bytes), count_bytes};
        const std::ptrdiff_t byte_shift = stretch.shift * static_cast<std::ptrdiff_t>(count_bytes);
        // Rows of unchanged sizes go together. Any other has the start of its contents in common.
        for (std::size_t row = stretch.start; row < stretch.end;) {
            const std::size_t count =
                std::max<std::size_t>(equal_bytes(shared, row * count_bytes, byte_shift) / count_bytes, 1);
            const std::size_t source = row + static_cast<std::size_t>(stretch.shift);
            extend(contents, later[row], earlier[source],
                   std::min(later[row + count] - later[row], earlier[source + count] - earlier[source]));
            row += count;
        }
    }
    return contents;
}

std::vector<Alignment> align_branches(const Alignment& rows, const Versions& codes,
                                      std::span<const std::optional<std::byte>> new_codes) {
    std::vector<Alignment> branches(static_cast<std::size_t>(std::ranges::max(codes.after)) + 1);
    const BranchRows earlier(codes.before, new_codes.size());
    const BranchRows later(codes.after, branches.size());
    // Adds the rows of one branch from a range in which no row has changed its branch.
    const auto add = [&](std::byte old_code, std::size_t row, std::size_t source, std::size_t count) {
        const std::optional<std::byte> code = new_codes[static_cast<std::size_t>(old_code)];
        if (!code) return;
        extend(branches[static_cast<std::size_t>(*code)], later.count_before(row, *code),
               earlier.count_before(source, old_code), detail::count_of(codes.after.subspan(row, count), *code));
    };
    for (const Stretch& stretch : rows) {
        const Bytes sources = codes.before.subspan(stretch.start + static_cast<std::size_t>(stretch.shift));
        const auto old_code = [&](std::size_t row) { return sources[row - stretch.start]; };
        for (std::size_t row = stretch.start; row < stretch.end;) {
            std::size_t end = row;
            while (end < stretch.end && new_codes[static_cast<std::size_t>(old_code(end))] == codes.after[end]) ++end;
            const std::size_t source = row + static_cast<std::size_t>(stretch.shift);
            if (end - row < new_codes.size()) {
                for (std::size_t step = 0; row + step < end; ++step)
                    add(old_code(row + step), row + step, source + step, 1);
            } else {
                for (std::size_t code = 0; code < new_codes.size(); ++code)
                    add(static_cast<std::byte>(code), row, source, end - row);
            }
            row = end + 1;
        }
    }
    return branches;
}

} // namespace cairn::stream::delta
