#include "stream/validate.hpp"

#include "core/text.hpp"
#include "stream/classic.hpp"
#include "stream/kind.hpp"

namespace cairn::stream {
namespace {

/// Where records stand decides which forms they may take.
enum class Place : std::uint8_t { little_block, big_block, in_array };

std::string bytes_text(std::uint64_t count) { return std::to_string(count) + (count == 1 ? " byte" : " bytes"); }

/// Each check returns false once `error_` is set. Its path is built on the way back up.
class Validator {
public:
    Validator(Bytes stream, const Limits& limits) : stream_(stream), limits_(limits) {}

    Result<Dialect> run() {
        if (stream_.size() > largest_stream(limits_)) return too_large(limits_);
        check_block(stream_, Place::little_block, 0);
        if (error_) return *error_;
        return dialect_;
    }

private:
    bool check_block(Bytes block, Place place, std::size_t level) {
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
        for (Bytes rest = block.subspan(1); !rest.empty();) {
            Entry record;
            if (!take_header(rest, place, record) || !check_value(record, place, level)) {
                return record.id.data() != nullptr && under(classic_step_to(block, record));
            }
        }
        return true;
    }

    bool take_header(Bytes& rest, Place place, Entry& entry) {
        const std::string_view text = text_of(rest);
        const std::size_t id_size = text[0] == '\0' ? 0 : text.substr(0, detail::longest_id + 1).find('\0');
        if (id_size == std::string_view::npos && rest.size() > detail::longest_id) {
            return fail(rest, "an id is longer than 4096 bytes");
        }
        if (id_size == std::string_view::npos || rest.size() - id_size < header_bytes) {
            return fail(rest, "a record's header is cut short");
        }
        const std::byte* header = rest.data() + id_size;
        const std::size_t size = load_size(header + 2, place == Place::big_block);
        entry.id = text.substr(0, id_size);
        entry.type = static_cast<Type>(header[1]);
        const Bytes after = rest.subspan(id_size + header_bytes);
        if (size > after.size()) return fail_larger_than_parent(rest, size, after.size());
        entry.bytes = after.first(size);
        rest = after.subspan(size);
        return true;
    }

    bool check_value(const Entry& record, Place place, std::size_t level) {
        const Type type = record.type;
        const Bytes value = record.bytes;
        if (place == Place::big_block && type > Type::list) {
            return fail(value, "a big-endian block can't hold " + describe(type));
        }
        if (const std::size_t width = scalar_width(type); width != 0 || type == Type::null) {
            if (value.size() != width) return fail_wrong_size(value, type);
            return type != Type::boolean || check_bools(value);
        }
        if (is_container(type) && level >= limits_.depth) return fail(value, too_deep(limits_));
        if (type == Type::list) return check_block(value, place, level + 1);
        if (type == Type::array) return check_arrays({Type::array, 1, value}, level + 1);
        if (type == mixed_kind) return fail(value, "255 is not a record's type");
        if (type == classic_float || type == classic_double) {
            if (place == Place::in_array) return fail(value, "a classic float can't be inside an array");
            dialect_ = Dialect::classic;
        } else if (type != Type::string) {
            return true;
        }
        return (!value.empty() && value.back() == std::byte{0}) || fail(value, "a string is without its closing NUL");
    }

    bool check_bools(Bytes values) {
        std::byte all{};
        for (const std::byte value : values) all |= value;
        if (all <= std::byte{1}) return true;
        while (values[0] <= std::byte{1}) values = values.subspan(1);
        return fail(values, "a bool is " + std::to_string(static_cast<int>(values[0])) + ", not 0 or 1");
    }

    /// `level` is that of the array that holds the column.
    bool check_column(Type kind, std::uint64_t claimed, Bytes bytes, std::size_t level) {
        const std::size_t width = scalar_width(kind);
        if (width == 0 && !is_sized(kind) && !is_container(kind) && kind != mixed_kind) {
            return fail(bytes, std::to_string(static_cast<int>(kind)) + " is not a kind of array column");
        }
        if (kind == Type::list && bytes.empty()) return fail(bytes, "an array's column of lists has no fields");
        if (claimed > bytes.size() / std::max<std::size_t>(width, 1)) return fail_count(bytes, claimed);
        if (is_container(kind) && level >= limits_.depth) return fail(bytes, too_deep(limits_));

        const Column column{kind, static_cast<std::size_t>(claimed), bytes};
        if (kind == mixed_kind) return check_rows(column, level);
        if (kind == Type::list) return check_fields(column, level + 1);
        if (kind == Type::array) return check_arrays(column, level + 1);
        if (width != 0) {
            return check_end(bytes.subspan(column.count * width)) && (kind != Type::boolean || check_bools(bytes));
        }
        std::uint64_t text_bytes = 0;
        if (!take_counts(bytes, column.count, text_bytes)) return false;
        if (text_bytes > bytes.size()) return fail_larger_than_parent(bytes, text_bytes, bytes.size());
        return check_end(bytes.subspan(static_cast<std::size_t>(text_bytes)));
    }

    bool check_arrays(const Column& arrays, std::size_t level) {
        Bytes rest = arrays.bytes;
        std::uint64_t elements = 0;
        if (!take_counts(rest, arrays.count, elements)) return false;
        if (elements == 0) return check_end(rest);
        if (rest.empty()) return fail_count(rest, elements);
        return check_column(static_cast<Type>(rest[0]), elements, rest.subspan(1), level);
    }

    bool check_fields(const Column& lists, std::size_t level) {
        for (Bytes rest = lists.bytes; !rest.empty();) {
            Entry field;
            if (!take_header(rest, Place::in_array, field) ||
                !check_column(field.type, lists.count, field.bytes, level)) {
                return blame_column(field.id);
            }
        }
        return true;
    }

    bool check_rows(const Column& column, std::size_t level) {
        Bytes rest = column.bytes;
        for (std::size_t index = 0; index < column.count; ++index) {
            if (rest.empty()) return fail_count(column.bytes, column.count);
            if (rest[0] != std::byte{0}) return fail(rest, "an array's element has an id");
            Entry row;
            if (!take_header(rest, Place::in_array, row) || !check_value(row, Place::in_array, level)) {
                return under({{}, index});
            }
        }
        if (!check_end(rest)) return false;
        const Type kind = kind_for_rows(column.bytes);
        return kind == mixed_kind || fail(column.bytes, "an array is of the wrong kind: its elements are stored one "
                                                        "by one, but must be a column of " +
                                                            describe(kind));
    }

    bool take_counts(Bytes& rest, std::size_t count, std::uint64_t& sum) {
        if (rest.size() / count_bytes < count) return fail(rest, "an array's counts are cut short");
        sum = sum_of_counts(rest.data(), count);
        rest = rest.subspan(count * count_bytes);
        return true;
    }

    bool check_end(Bytes rest) {
        return rest.empty() || fail(rest, "an array has " + bytes_text(rest.size()) + " left over");
    }

    CAIRN_NOINLINE bool fail_count(Bytes column, std::uint64_t count) {
        return fail(column, "an array's count of " + std::to_string(count) + " is too large for its " +
                                bytes_text(column.size()));
    }
    CAIRN_NOINLINE bool fail_wrong_size(Bytes value, Type type) {
        return fail(value, "wrong size: " + describe(type) + " takes " + bytes_text(scalar_width(type)) + ", found " +
                               std::to_string(value.size()));
    }
    CAIRN_NOINLINE bool fail_larger_than_parent(Bytes at, std::uint64_t size, std::size_t room) {
        return fail(at, "a size of " + bytes_text(size) + " is larger than the " + bytes_text(room) +
                            " left in its parent");
    }
    CAIRN_NOINLINE bool fail(Bytes at, std::string_view cause) {
        return fail(at, Error(ErrorCode::damaged, std::string(cause)));
    }
    CAIRN_NOINLINE bool fail(Bytes at, const Error& error) {
        error_ = error.with_offset(static_cast<std::uint64_t>(at.data() - stream_.data()));
        return false;
    }
    CAIRN_NOINLINE bool under(RecordPath::Step step) {
        if (error_) error_ = error_->under({{std::move(step)}});
        return false;
    }
    /// A field's column belongs to no one element, so the path ends at the array, and the cause names the field.
    CAIRN_NOINLINE bool blame_column(std::string_view id) {
        if (error_ && !has_named_column_ && !id.empty()) {
            error_ = error_->with_cause(error_->cause() + ", in the column " + core::quoted(id));
            has_named_column_ = true;
        }
        if (error_) error_ = error_->with_path({});
        return false;
    }

    Bytes stream_;
    const Limits& limits_;
    Dialect dialect_ = Dialect::canonical;
    std::optional<Error> error_;
    bool has_named_column_ = false;
};

} // namespace

Result<Dialect> validate(Bytes stream, const Limits& limits) { return Validator(stream, limits).run(); }

} // namespace cairn::stream
