#include "stream/columns/partial_columns.hpp"

#include <cairn/detail/columns/union.hpp>

#include "stream/columns/visitor.hpp"

#include <memory>

namespace cairn::stream {
namespace {

constexpr std::string_view too_much = "more is lost than a salvage goes through";

struct ColumnPlace {
    ColumnKind kind;
    std::uint64_t count;
    Range range;
    /// How many lists and arrays are around its elements.
    std::size_t depth;
};

/// Tells the writer of a column's elements, one by one.
class PartialColumn {
public:
    PartialColumn(StreamSalvager& owner, const ColumnPlace& where) : salvager(owner), place(where) {}
    PartialColumn(const PartialColumn&) = delete;
    PartialColumn& operator=(const PartialColumn&) = delete;
    virtual ~PartialColumn() = default;

    void next(std::string_view id) {
        if (row_ == place.count) give_up(breaks_the_format);
        if (fault_.empty()) {
            give(id, row_);
            ++row_;
        }
        if (!fault_.empty()) lose(id, fault_); // `give` may have given up.
    }

    /// The next `count`, for the array that the writer has open.
    void give_elements(std::uint64_t count) {
        for (; count > 0 && fault_.empty() && !salvager.writer.is_spent(); --count) next({});
        if (count > 0) give_up(too_much);
        salvager.writer.lose({}, type_in(place.kind), {fault_}, count);
    }

    /// All later elements are lost too.
    void give_up(std::string_view fault) {
        if (fault_.empty()) fault_ = fault;
    }
    [[nodiscard]] std::string_view fault() const { return fault_; }

protected:
    /// Tells the writer of the element, or else gives up.
    virtual void give(std::string_view id, std::uint64_t row) = 0;

    void lose(std::string_view id, std::string_view fault) { salvager.writer.lose(id, type_in(place.kind), {fault}); }
    void put(std::string_view id, Type type, Range range) {
        if (const std::optional<Bytes> value = salvager.stream.bytes(range)) {
            const bool is_valid = type != Type::boolean || (*value)[0] <= std::byte{1};
            if (is_valid) return salvager.writer.put(id, {type, *value});
        }
        lose(id, salvager.stream.fault_in(range));
    }

    /// The number at `offset` in the column. It gives up if that is missing.
    template <class T>
    std::optional<T> need(std::uint64_t offset) {
        if (offset + sizeof(T) > place.range.size) {
            give_up(breaks_the_format);
            return std::nullopt;
        }
        const Range range{place.range.offset + offset, sizeof(T)};
        const Bytes bytes = salvager.stream.opening(range);
        if (bytes.size() == sizeof(T)) return load_little<T>(bytes.data());
        give_up(salvager.stream.fault_in(range));
        return std::nullopt;
    }

    StreamSalvager& salvager;
    ColumnPlace place;

private:
    std::uint64_t row_ = 0;
    std::string_view fault_;
};

std::unique_ptr<PartialColumn> open_column(StreamSalvager& salvager, const ColumnPlace& place);

class UnreadableColumn final : public PartialColumn {
public:
    using PartialColumn::PartialColumn;

private:
    void give(std::string_view /*id*/, std::uint64_t /*row*/) override { give_up(breaks_the_format); }
};

class PartialNulls final : public PartialColumn {
public:
    using PartialColumn::PartialColumn;

private:
    void give(std::string_view id, std::uint64_t /*row*/) override { salvager.writer.put(id, {Type::null}); }
};

class PartialFixed final : public PartialColumn {
public:
    PartialFixed(StreamSalvager& owner, const ColumnPlace& where)
        : PartialColumn(owner, where), width_(scalar_width(static_cast<Type>(where.kind))) {
        if (width_ == 0 || place.count * width_ != place.range.size) give_up(breaks_the_format);
    }

private:
    void give(std::string_view id, std::uint64_t row) override {
        put(id, static_cast<Type>(place.kind), {place.range.offset + row * width_, width_});
    }

    std::size_t width_;
};

class PartialSized final : public PartialColumn {
public:
    PartialSized(StreamSalvager& owner, const ColumnPlace& where)
        : PartialColumn(owner, where), next_(where.count * count_bytes) {}

private:
    void give(std::string_view id, std::uint64_t row) override {
        const std::optional<std::uint32_t> length = need<std::uint32_t>(row * count_bytes);
        if (!length) return;
        const Range value{place.range.offset + next_, *length};
        next_ += *length;
        if (next_ > place.range.size) return give_up(breaks_the_format);
        put(id, static_cast<Type>(place.kind), value);
    }

    std::uint64_t next_;
};

class PartialDictionary final : public PartialColumn {
public:
    PartialDictionary(StreamSalvager& owner, const ColumnPlace& where) : PartialColumn(owner, where) {
        const std::uint64_t size = need<std::uint32_t>(place.count).value_or(0);
        if (size > detail::most_codes) give_up(breaks_the_format);
        const std::uint64_t lengths = place.count + count_bytes;
        std::uint64_t next = lengths + size * count_bytes;
        while (values_.size() < size && fault().empty()) {
            const std::uint32_t length = need<std::uint32_t>(lengths + values_.size() * count_bytes).value_or(0);
            values_.push_back({place.range.offset + next, length});
            next += length;
        }
        if (next != place.range.size) give_up(breaks_the_format);
    }

private:
    void give(std::string_view id, std::uint64_t row) override {
        const Range place_of_code{place.range.offset + row, 1};
        const std::optional<Bytes> code = salvager.stream.bytes(place_of_code);
        if (code && static_cast<std::size_t>((*code)[0]) < values_.size()) {
            put(id, Type::string, values_[static_cast<std::size_t>((*code)[0])]);
        } else {
            lose(id, salvager.stream.fault_in(place_of_code));
        }
    }

    std::vector<Range> values_;
};

class PartialLists final : public PartialColumn {
public:
    PartialLists(StreamSalvager& owner, const ColumnPlace& where)
        : PartialColumn(owner, where), fields_(owner.stream.children(where.range)) {
        for (const Child& field : fields_.found) {
            const auto kind = static_cast<ColumnKind>(field.type);
            columns_.push_back(open_column(salvager, {kind, place.count, field.content, place.depth + 1}));
        }
        if (fields_.found.empty()) give_up(salvager.stream.fault_in(place.range));
    }

private:
    void give(std::string_view id, std::uint64_t /*row*/) override {
        salvager.writer.open(id, Type::list);
        for (std::size_t index = 0; index < columns_.size(); ++index) {
            const Child& field = fields_.found[index];
            if (field.missing_before != 0) salvager.writer.lose_unknown({field.gap}, field.missing_before);
            columns_[index]->next(field.id);
        }
        if (!fields_.gap.empty()) salvager.writer.lose_unknown({fields_.gap});
        salvager.writer.close();
    }

    Children fields_;
    std::vector<std::unique_ptr<PartialColumn>> columns_;
};

/// It needs all the counts, as their sum says how the elements' column is laid out.
class PartialArrays final : public PartialColumn {
public:
    PartialArrays(StreamSalvager& owner, const ColumnPlace& where) : PartialColumn(owner, where) {
        const Range range{place.range.offset, std::min(place.count * count_bytes, place.range.size)};
        counts_ = salvager.stream.bytes(range).value_or(Bytes());
        if (counts_.size() != place.count * count_bytes) {
            give_up(salvager.stream.fault_in(range));
            return;
        }
        const std::uint64_t total = detail::sum_of_counts(counts_.data(), counts_.size() / count_bytes);
        const std::optional<std::uint8_t> kind = total != 0 ? need<std::uint8_t>(range.size) : std::nullopt;
        if (!kind) return;
        elements_ = open_column(
            salvager, {static_cast<ColumnKind>(*kind), total, place.range.after(range.size + 1), place.depth + 1});
    }

private:
    void give(std::string_view id, std::uint64_t row) override {
        SalvageWriter& writer = salvager.writer;
        writer.open(id, Type::array);
        const std::uint64_t count = load_count(&counts_[static_cast<std::size_t>(row * count_bytes)]);
        if (count != 0) elements_->give_elements(count);
        writer.close();
    }

    Bytes counts_;
    std::unique_ptr<PartialColumn> elements_;
};

std::optional<Child> read_branch_header(Bytes known) {
    if (known.size() < detail::branch_header_bytes) return std::nullopt;
    return Child{.type = static_cast<Type>(known[0]),
                 .count = load_count(&known[1]),
                 .content = {detail::branch_header_bytes, load_count(&known[1 + count_bytes])}};
}

class PartialUnion final : public PartialColumn {
public:
    PartialUnion(StreamSalvager& owner, const ColumnPlace& where) : PartialColumn(owner, where) {
        const Range range = place.range.after(std::min(place.count, place.range.size));
        const Children branches = salvager.stream.children(range, read_branch_header);
        why_missing_ = salvager.stream.fault_in(range);
        for (const Child& branch : branches.found) {
            const auto kind = static_cast<ColumnKind>(branch.type);
            if (branch.position >= detail::most_codes || kind == ColumnKind::union_of_shapes) break;
            const ColumnPlace inner{kind, branch.count, branch.content, place.depth};
            branches_.resize(static_cast<std::size_t>(branch.position));
            branches_.push_back(kind == ColumnKind::nulls ? std::make_unique<PartialNulls>(salvager, inner)
                                                          : open_column(salvager, inner));
        }
    }

private:
    void give(std::string_view id, std::uint64_t row) override {
        const std::optional<std::uint8_t> code = need<std::uint8_t>(row);
        if (!code) return;
        if (*code < branches_.size() && branches_[*code]) {
            branches_[*code]->next(id);
        } else {
            lose(id, why_missing_);
        }
    }

    /// By code; null where the header is lost.
    std::vector<std::unique_ptr<PartialColumn>> branches_;
    std::string_view why_missing_;
};

class PartialRecords final : public PartialColumn {
public:
    PartialRecords(StreamSalvager& owner, const ColumnPlace& where)
        : PartialColumn(owner, where), records_(owner.stream.children(where.range)) {}

private:
    void give(std::string_view id, std::uint64_t row) override {
        if (next_ == records_.found.size()) return give_up(records_.gap.empty() ? breaks_the_format : records_.gap);
        const Child& record = records_.found[next_];
        if (record.position > row) return lose(id, record.gap);
        if (!record.id.empty()) return give_up(breaks_the_format);
        ++next_;
        salvager.salvage_record(id, record);
    }

    Children records_;
    std::size_t next_ = 0;
};

std::unique_ptr<PartialColumn> open_column(StreamSalvager& salvager, const ColumnPlace& place) {
    const bool is_too_deep =
        is_container(detail::type_in(place.kind).value_or(Type::null)) && place.depth >= salvager.limits().depth;
    if (is_too_deep || place.count > place.range.size) return std::make_unique<UnreadableColumn>(salvager, place);
    switch (place.kind) {
    case ColumnKind::strings:
    case ColumnKind::blobs: return std::make_unique<PartialSized>(salvager, place);
    case ColumnKind::lists: return std::make_unique<PartialLists>(salvager, place);
    case ColumnKind::arrays: return std::make_unique<PartialArrays>(salvager, place);
    case ColumnKind::dictionary: return std::make_unique<PartialDictionary>(salvager, place);
    case ColumnKind::union_of_shapes: return std::make_unique<PartialUnion>(salvager, place);
    case ColumnKind::records: return std::make_unique<PartialRecords>(salvager, place);
    default: return std::make_unique<PartialFixed>(salvager, place);
    }
}

} // namespace

bool salvage_array(StreamSalvager& salvager, std::string_view id, const Child& array) {
    if (array.opening.size() < count_bytes) return false;
    const std::uint64_t count = load_count(array.opening.data());
    const Range rest = array.content.after(count_bytes);
    const Bytes kind = salvager.stream.opening(rest);
    if (count == 0 || kind.empty()) return false;

    SalvageWriter& writer = salvager.writer;
    writer.open(id, Type::array);
    const std::unique_ptr<PartialColumn> elements =
        open_column(salvager, {static_cast<ColumnKind>(kind[0]), count, rest.after(1), writer.depth()});
    elements->give_elements(count);
    writer.close();
    return true;
}

} // namespace cairn::stream
