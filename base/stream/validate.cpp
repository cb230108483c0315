#include "stream/validate.hpp"

#include "core/text.hpp"
#include "stream/classic.hpp"
#include "stream/columns/choice.hpp"
#include "stream/columns/layout.hpp"

namespace cairn::stream {
namespace {

/// Where records stand decides which forms they may take.
enum class Place : std::uint8_t { little_block, big_block, in_array };

using detail::bytes_text;

/// Takes a valid bool, char or number with a short id off `records`. Most records are such, and need no other check.
CAIRN_INLINE bool skip_sound_number(Bytes& records) {
    const std::size_t id_size = detail::short_id_size(records);
    if (id_size > detail::longest_short_id || records.size() <= id_size + header_bytes) return false;
    const Entry record = detail::entry_at(records.data(), id_size);
    const std::size_t width = scalar_width(record.type);
    const std::size_t size = id_size + header_bytes + width;
    if (width == 0 || record.bytes.size() != width || size > records.size()) return false;
    if (record.type == Type::boolean && record.bytes[0] > std::byte{1}) return false;
    records = records.subspan(size);
    return true;
}

/// Each check returns false once `error_` is set. Its path is built on the way back up.
class Validator final : public detail::ColumnVisitor {
public:
    Validator(Bytes stream, const Limits& limits) : stream_(stream), limits_(limits) {}

    Result<Dialect> check_stream() {
        if (stream_.size() > largest_stream(limits_)) return too_large(limits_);
        check_block(stream_, Place::little_block);
        if (error_) return *error_;
        return dialect_;
    }

private:
    bool check_block(Bytes block, Place place) {
        if (block.empty()) return fail(block, "a block has no byte-order mark");
        if (block[0] == big_order && place != Place::in_array) {
            dialect_ = Dialect::classic;
            place = Place::big_block;
        } else if (block[0] != detail::little_order) {
            return fail(block, place == Place::in_array ? "a block inside an array must start with L"
                                                        : "a block must start with L or B");
        } else if (place == Place::big_block) {
            place = Place::little_block;
        }
        const std::endian order = place == Place::big_block ? std::endian::big : std::endian::little;
        for (Bytes rest = block.subspan(1); !rest.empty();) {
            if (place != Place::big_block && skip_sound_number(rest)) continue;
            Entry record;
            if (take_checked_entry(rest, record, order) && check_value(record, place)) continue;
            const bool is_header_read = record.id.data() != nullptr;
            if (is_header_read) add_step(classic_step_to(block, record));
            return false;
        }
        return true;
    }

    bool check_value(const Entry& record, Place place) {
        const Type type = record.type;
        const Bytes value = record.bytes;
        if (place == Place::big_block && type > Type::list) {
            return fail(value, "a big-endian block can't hold " + describe(type));
        }
        if (const std::size_t width = scalar_width(type); width != 0 || type == Type::null) {
            if (value.size() != width) return fail_wrong_size(value, type);
            return type != Type::boolean || check_bools(value);
        }
        if (is_container(type) && level_ >= limits_.depth) return fail(value, too_deep(limits_));
        if (type == Type::list) return one_level_down([&] { return check_block(value, place); });
        if (type == Type::array) return one_level_down([&] { return ColumnVisitor::value({type, value}); });
        if (type == forbidden_type) return fail(value, "255 is not a record's type");
        if (type == classic_float || type == classic_double) {
            if (place == Place::in_array) return fail(value, "a classic float can't be inside an array");
            dialect_ = Dialect::classic;
            return check_closing_nul(value);
        }
        return type != Type::string || check_closing_nul(value);
    }

    bool check_closing_nul(Bytes text) {
        if (!text.empty() && text.back() == std::byte{0}) return true;
        return fail(text, "a string is without its closing NUL");
    }

    bool check_bools(Bytes values) {
        std::byte all{};
        for (const std::byte value : values) all |= value;
        if (all <= std::byte{1}) return true;
        while (values[0] <= std::byte{1}) values = values.subspan(1);
        return fail(values, "a bool is " + std::to_string(static_cast<int>(values[0])) + ", not 0 or 1");
    }

    template <class Check>
    bool one_level_down(Check check) {
        ++level_;
        const bool is_valid = check();
        --level_;
        return is_valid;
    }

    [[nodiscard]] bool checks_codes() const override { return true; }
    bool malformed(Bytes at, std::string_view cause) override { return fail(at, cause); }

    bool column(const Column& values) override {
        const detail::Layout* layout = detail::find_layout(values.kind);
        if (layout == nullptr || values.kind == ColumnKind::nulls) return fail_kind(values);
        // Each element takes at least a byte. An empty column is left to its layout, which knows what it lacks.
        if (values.count > values.bytes.size() && !values.bytes.empty())
            return count_is_too_large(values.bytes, values.count);
        if (!is_container(type_in(values.kind).value_or(Type::null))) return layout->visit(values, *this);
        if (level_ >= limits_.depth) return fail(values.bytes, too_deep(limits_));
        return one_level_down([&] { return layout->visit(values, *this); });
    }

    bool run(detail::RunRole /*role*/, Type type, Bytes values) override {
        return type != Type::boolean || check_bools(values);
    }

    bool field(std::string_view id, const Column& values) override {
        if (column(values)) return true;
        blame_column(id);
        return false;
    }

    bool branch(const Column& values) override {
        if (values.kind == ColumnKind::nulls) return expect_end(values.bytes);
        return field({}, values);
    }

    bool records(const Column& values) override {
        Bytes rest = values.bytes;
        for (std::size_t index = 0; index < values.count; ++index) {
            if (rest.empty()) return count_is_too_large(values.bytes, values.count);
            if (rest[0] != std::byte{0}) return fail(rest, "an array's element has an id");
            Entry element;
            if (take_checked_entry(rest, element) && check_value(element, Place::in_array)) continue;
            add_step({{}, index});
            return false;
        }
        return expect_end(rest) && check_that_no_kind_fits(values);
    }

    CAIRN_NOINLINE bool check_that_no_kind_fits(const Column& values) {
        const detail::Piece all = detail::Piece::of(values);
        const ColumnKind kind = detail::plain_kind({&all, 1});
        if (kind == ColumnKind::records) return true;
        return fail(values.bytes,
                    "an array is of the wrong kind: its elements are stored one by one, but must be a column of " +
                        std::string(detail::kind_name(kind)));
    }

    CAIRN_NOINLINE bool fail_kind(const Column& values) {
        const std::string cause = std::to_string(static_cast<int>(values.kind)) + " is not a kind of array column";
        if (values.kind < ColumnKind::arrays) return fail(values.bytes, cause);
        return fail(values.bytes,
                    Error(ErrorCode::too_new, "was written by a later version of Cairn: " + cause + " in this one"));
    }
    CAIRN_NOINLINE bool fail_wrong_size(Bytes value, Type type) {
        return fail(value, "wrong size: " + describe(type) + " takes " + bytes_text(scalar_width(type)) + ", found " +
                               std::to_string(value.size()));
    }
    CAIRN_NOINLINE bool fail(Bytes at, std::string_view cause) {
        return fail(at, Error(ErrorCode::damaged, std::string(cause)));
    }
    CAIRN_NOINLINE bool fail(Bytes at, const Error& error) {
        error_ = error.with_offset(static_cast<std::uint64_t>(at.data() - stream_.data()));
        return false;
    }
    CAIRN_NOINLINE void add_step(RecordPath::Step step) {
        if (error_) error_ = error_->under({{std::move(step)}});
    }
    /// A field's column belongs to no one element, so the path ends at the array, and the cause names the field.
    CAIRN_NOINLINE void blame_column(std::string_view id) {
        if (error_ && !has_named_column_ && !id.empty()) {
            error_ = error_->with_cause(error_->cause() + ", in the column " + core::quoted(id));
            has_named_column_ = true;
        }
        if (error_) error_ = error_->with_path({});
    }

    Bytes stream_;
    const Limits& limits_;
    /// How many lists and arrays are around the value that is being checked.
    std::size_t level_ = 0;
    Dialect dialect_ = Dialect::canonical;
    std::optional<Error> error_;
    bool has_named_column_ = false;
};

} // namespace

Result<Dialect> validate(Bytes stream, const Limits& limits) { return Validator(stream, limits).check_stream(); }

} // namespace cairn::stream
