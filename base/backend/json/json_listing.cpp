#include <cairn/json.hpp>

#include "backend/json/json_text.hpp"
#include "core/unicode.hpp"

// Prints data as JSON for other tools, with keys that never repeat.
namespace cairn {
namespace {

using detail::Value;

class JsonListing {
public:
    explicit JsonListing(backend::TextOutput& out) : out_(out) {}

    void write(const Value& value, std::size_t level) {
        const std::string_view text = text_of(value.bytes);
        if (value.type == Type::list) {
            write_list(value.bytes.subspan(1), level);
        } else if (value.type == Type::array) {
            write_elements(detail::column_of_array(value.bytes), level);
        } else if (value.type == Type::null) {
            out_.put("null");
        } else if (value.type == Type::boolean) {
            out_.put(text[0] != 0 ? "true" : "false");
        } else if (stream::is_number(value.type)) {
            const std::string number = stream::scalar_text(value);
            if (backend::is_finite(value)) {
                out_.put(number);
            } else {
                write_string(number);
            }
        } else if ((value.type == Type::string || value.type == Type::character) && core::is_utf8(text)) {
            write_string(text);
        } else {
            out_.put(R"({"type": ")" + stream::describe(value.type) + R"(", "hex": ")");
            out_.put_hex(text);
            out_.put("\"}");
        }
    }

private:
    void write_string(std::string_view text) { backend::put_json_string(out_, text, backend::Escapes::numbers); }

    void write_list(Bytes records, std::size_t level) {
        detail::Column all{detail::ColumnKind::records, 0, records};
        bool has_ids = records.empty();
        for (Bytes rest = records; !rest.empty(); ++all.count) {
            const detail::Entry record = detail::take_entry(rest);
            has_ids = has_ids || !record.id.empty();
        }
        if (!has_ids) {
            write_elements(all, level);
            return;
        }
        backend::UniqueKeys keys(records);
        out_.put("{");
        for (std::size_t index = 0; index < all.count && !out_.has_failed(); ++index) {
            const detail::Entry record = detail::take_entry(records);
            start_line(index == 0 ? "" : ",", level + 1);
            write_string(keys.next(record.id));
            out_.put(": ");
            write(record.value(), level + 1);
        }
        if (all.count != 0) start_line("", level);
        out_.put("}");
    }

    void write_elements(const detail::Column& column, std::size_t level) {
        const bool is_one_line = column.count == 0 || stream::listed_type(column);
        detail::ColumnCursor cursor(column);
        out_.put("[");
        for (std::size_t index = 0; index < column.count && !out_.has_failed(); ++index) {
            if (is_one_line) {
                out_.put(index == 0 ? "" : ", ");
            } else {
                start_line(index == 0 ? "" : ",", level + 1);
            }
            write(cursor.next(), level + 1);
        }
        if (!is_one_line) start_line("", level);
        out_.put("]");
    }

    void start_line(std::string_view separator, std::size_t level) {
        out_.put(separator);
        out_.put("\n");
        out_.put_spaces(level * 2);
    }

    backend::TextOutput& out_;
};

Status write_whole(const Value& value, const stream::Extent& extent, ByteSink& sink, const Limits& limits) {
    if (extent.xml_bytes() > limits.expanded_bytes) return stream::too_expanded(limits);
    const SaveOptions options{.limits = limits};
    backend::TextOutput out(sink, options);
    JsonListing(out).write(value, 0);
    out.put("\n");
    return out.finish();
}

} // namespace

Status write_json(View view, ByteSink& sink, const Limits& limits) {
    return stream::check_limits(view, limits).and_then([&](const stream::Extent& extent) {
        return write_whole({Type::list, view.bytes()}, extent, sink, limits);
    });
}

Status write_json(const Record& record, ByteSink& sink, const Limits& limits) {
    const Value value{record.type(), record.bytes()};
    const stream::Extent extent = stream::extent_of(value);
    return extent.levels > limits.depth ? stream::too_deep(limits) : write_whole(value, extent, sink, limits);
}

} // namespace cairn
