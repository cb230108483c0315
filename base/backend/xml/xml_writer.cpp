#include "backend/xml/xml_writer.hpp"

#include <cairn/backend.hpp>
#include <cairn/detail/access.hpp>

#include "backend/comment_cursor.hpp"
#include "backend/text_output.hpp"
#include "backend/xml/xml_text.hpp"
#include "schema/rule_set.hpp"
#include "stream/classic.hpp"

#include <algorithm>

namespace cairn {
namespace backend {
namespace {

using detail::Column;
using detail::Value;
using Match = CommentCursor;
using Place = Comment::Place;

bool is_plain_id(std::string_view id) {
    return std::ranges::all_of(id, [](char c) { return c >= '#' && c <= '~' && c != '&' && c != '<' && c != '>'; });
}

bool needs_hex(const Value& value) {
    const std::string_view text = text_of(value.bytes);
    if (value.type == Type::character) return text[0] < ' ' || text[0] > '~';
    return value.type == Type::string && !is_xml_text(text);
}

bool is_schema_attribute(const XmlNotes::Attribute& attribute) {
    const std::string_view name = attribute.name;
    const std::size_t colon = name.find(':');
    const bool is_qualified =
        colon != std::string_view::npos && is_xml_name(name.substr(0, colon)) && is_xml_name(name.substr(colon + 1));
    return (is_qualified || name == "xmlns") && is_xml_text(attribute.value);
}

/// For a value in a listed array. Comments that were placed inside it go above it too.
CAIRN_INLINE bool has_comments_above(const Match& value) {
    if (value.empty()) return false;
    return !value->at(Place::before).empty() || !value->at(Place::inside).empty();
}

CAIRN_INLINE bool has_comments_after(const Match& value) {
    if (value.empty()) return false;
    return !value->at(Place::beside).empty() || !value->at(Place::after).empty();
}

/// Follows the writer through a stream's lists and arrays, and tells which of them are grids.
class GridFinder {
public:
    GridFinder(const Rules& rules, View root, const Limits& limits)
        : rules_(rules), open_{{stream::Cell({Type::list, root.bytes()}), rules_.root(root, limits)}} {}

    [[nodiscard]] bool has_grids() const { return !rules_.widths().empty(); }

    /// Returns the child's width, or 0 if it is no grid. The value must last until `leave`.
    std::size_t enter(std::string_view id, std::size_t position, const Value& value) {
        schema::Cursor rules = open_.back().rules.child(id, position).inside(value);
        std::optional<std::size_t> width;
        for (auto holder = open_.rbegin(); rules.grid() != nullptr && !width && holder != open_.rend(); ++holder)
            width = rules.grid()->in(holder->cell);
        open_.push_back({stream::Cell(value), std::move(rules)});
        return width.value_or(0);
    }
    void leave() { open_.pop_back(); }

private:
    struct Open {
        stream::Cell cell;
        schema::Cursor rules;
    };

    schema::RuleSet rules_;
    std::vector<Open> open_;
};

class DataWriter {
public:
    /// `layouts` take the place of the options' rules.
    DataWriter(ByteSink& sink, const SaveOptions& options, std::span<const GridLayout> layouts = {})
        : out_(sink, options), options_(options), layouts_(layouts) {}

    /// `as_loaded` is the stream that a load of the file will give.
    Status write(View view, View as_loaded) {
        const XmlNotes no_notes;
        const XmlNotes& notes = options_.notes != nullptr ? *options_.notes : no_notes;
        const Result<edit::Notes> comments = edit::Notes::from(notes.comments, edit::Cell({Type::list, view.bytes()}));
        if (!comments) return comments.error();
        Match match(*comments);
        if (options_.rules != nullptr) grids_.emplace(*options_.rules, view, options_.limits);
        if (grids_ && !grids_->has_grids()) grids_.reset();

        out_.put("<?xml version=\"1.0\"?>\n");
        write_comments(match, Place::before, 0);
        out_.put("<Data");
        if (options_.checksum) out_.put(" cs=\"" + core::to_hex(as_loaded.checksum()) + '"');
        for (const XmlNotes::Attribute& attribute : notes.schema_attributes) {
            if (!is_schema_attribute(attribute)) {
                return Error(ErrorCode::invalid, core::quoted(attribute.name) + " is no namespace or schema attribute");
            }
            out_.put(' ' + attribute.name + "=\"" + xml_escaped(attribute.value, XmlPlace::attribute) + '"');
        }
        write_list("Data", view.bytes().subspan(1), match, 0);
        end_line(match, 0);
        return out_.finish();
    }

private:
    void write_record(std::string_view id, std::size_t position, const Value& value, Match& match, std::size_t level) {
        const std::string_view name = type_name(value.type);
        if (!match.empty()) write_comments(match, Place::before, level);
        if (!match.empty() && !stream::is_container(value.type)) write_comments(match, Place::inside, level);
        if (options_.classic && value.type == Type::null) {
            write_comments(match, Place::beside, level);
            write_comments(match, Place::after, level);
            return;
        }
        out_.put_spaces(level * 2);
        out_.put("<");
        out_.put(name);
        if (!id.empty()) write_id(id);

        if (stream::is_container(value.type)) {
            const std::size_t grid_width = grids_ ? grids_->enter(id, position, value) : 0;
            write_container(value, grid_width, match, level);
            if (grids_) grids_->leave();
        } else if (value.type == Type::null) {
            out_.put("/>");
        } else {
            write_leaf(value);
            write_end_tag(name);
        }
        end_line(match, level);
    }

    void write_container(const Value& value, std::size_t grid_width, Match& match, std::size_t level) {
        if (value.type == Type::list) {
            write_list(type_name(value.type), value.bytes.subspan(1), match, level);
        } else if (const Column column = detail::column_of_array(value.bytes); stream::listed_type(column)) {
            write_listed_array(column, grid_width, match, level);
        } else {
            write_array(column, match, level);
        }
    }

    void write_id(std::string_view id) {
        if (is_plain_id(id)) {
            out_.put(" id=\"");
            out_.put(id);
        } else if (is_xml_text(id)) {
            out_.put(" id=\"" + xml_escaped(id, XmlPlace::attribute));
        } else {
            out_.put(" hexid=\"" + core::to_hex(id));
        }
        out_.put("\"");
    }

    void write_leaf(const Value& value) {
        const std::string_view text = text_of(value.bytes);
        if (stream::is_later(value.type)) out_.put(" type=\"" + std::to_string(static_cast<int>(value.type)) + '"');
        const bool is_encoded = needs_hex(value);
        if (is_encoded) out_.put(" enc=\"hex\"");
        out_.put(">");
        if (options_.classic && stream::is_real(value.type)) {
            out_.put(stream::classic_text(value));
        } else if (stream::is_listable(value.type)) {
            out_.put_scalar(value.type, value.bytes.data());
        } else if (is_encoded || value.type == Type::blob || stream::is_later(value.type)) {
            out_.put_hex(text);
        } else {
            write_text(text);
        }
    }

    void write_text(std::string_view text) {
        std::size_t written = 0;
        for (std::size_t i = 0; i < text.size(); ++i) {
            const std::string_view escape = xml_escape(text[i], XmlPlace::content);
            if (escape.empty()) continue;
            out_.put(text.substr(written, i - written));
            out_.put(escape);
            written = i + 1;
        }
        out_.put(text.substr(written));
    }

    void write_list(std::string_view name, Bytes records, Match& match, std::size_t level) {
        if (!start_children(records.empty(), match)) return;
        for (std::size_t position = 0; !records.empty() && !out_.has_failed(); ++position) {
            const detail::Entry record = detail::take_entry(records);
            Match child = match.next_child();
            write_record(record.id, position, record.value(), child, level + 1);
        }
        end_children(name, match, level);
    }

    void write_array(const Column& column, Match& match, std::size_t level) {
        if (!start_children(column.count == 0, match)) return;
        detail::ColumnCursor cursor(column);
        for (std::size_t position = 0; position < column.count && !out_.has_failed(); ++position) {
            Match child = match.next_child();
            write_record({}, position, cursor.next(), child, level + 1);
        }
        end_children("array", match, level);
    }

    /// `grid_width` is 0 for an array that is no grid.
    void write_listed_array(const Column& column, std::size_t grid_width, Match& match, std::size_t level) {
        if (!layouts_.empty() && layouts_.front().array == listed_arrays_) {
            grid_width = layouts_.front().width;
            layouts_ = layouts_.subspan(1);
        }
        ++listed_arrays_;
        const Type type = *stream::listed_type(column);
        const bool is_one_line = grid_width == 0 && column.count <= listed_values_a_line && !match->has_any_within();
        out_.put(" of=\"");
        out_.put(type_name(type));
        out_.put(is_one_line ? "\">" : "\">\n");

        const std::size_t indentation = is_one_line ? 0 : (level + 1) * 2;
        std::size_t on_line = 0;
        for (std::size_t i = 0; i < column.count && !out_.has_failed(); ++i) {
            const Match value = match.next_child();
            if (has_comments_above(value)) {
                if (on_line != 0) out_.put("\n");
                on_line = 0;
                write_comments(value, Place::before, level + 1);
                write_comments(value, Place::inside, level + 1);
            }
            out_.put_spaces(on_line == 0 ? indentation : 1);
            out_.put_scalar(type, detail::fixed_value(column, i));
            ++on_line;
            const bool is_full = grid_width != 0 ? (i + 1) % grid_width == 0 : on_line == listed_values_a_line;
            if (!is_one_line && (is_full || i + 1 == column.count || has_comments_after(value))) {
                end_line(value, level + 1);
                on_line = 0;
            }
        }
        if (is_one_line) {
            write_end_tag("array");
        } else {
            end_children("array", match, level);
        }
    }

    /// Ends a start tag, and says whether an end tag must follow.
    bool start_children(bool has_none, const Match& match) {
        const bool is_empty = has_none && !match->has_any_within();
        out_.put(is_empty ? "/>" : ">\n");
        return !is_empty;
    }

    void end_children(std::string_view name, const Match& match, std::size_t level) {
        if (!match.empty()) write_comments(match, Place::inside, level + 1);
        out_.put_spaces(level * 2);
        write_end_tag(name);
    }

    void write_end_tag(std::string_view name) {
        out_.put("</");
        out_.put(name);
        out_.put(">");
    }

    void end_line(const Match& match, std::size_t level) {
        if (match.empty()) {
            out_.put("\n");
            return;
        }
        for (const Comment* comment : match->at(Place::beside)) out_.put(' ' + xml_markup(*comment));
        out_.put("\n");
        write_comments(match, Place::after, level);
    }

    void write_comments(const Match& match, Place place, std::size_t level) {
        for (const Comment* comment : match->at(place)) {
            if (comment->kind == Comment::Kind::conflict_marker) {
                out_.put(printable(comment->text) + '\n');
            } else {
                out_.put_spaces(level * 2);
                out_.put(xml_markup(*comment) + '\n');
            }
        }
    }

    TextOutput out_;
    const SaveOptions& options_;
    std::optional<GridFinder> grids_;
    std::span<const GridLayout> layouts_;
    std::size_t listed_arrays_ = 0;
};

template <class Records>
Status check_classic_text(const Records& records) {
    for (const Record record : records) {
        if (record.type() == Type::null) continue;
        if (!is_xml_text(record.id()) || needs_hex(detail::value_of(record))) {
            return record.blame(Error(ErrorCode::invalid, "classic XML can't hold an id or a value that needs hex"));
        }
        Status inner;
        if (record.type() == Type::list) inner = check_classic_text(*record.as<View>());
        if (record.type() == Type::array) inner = check_classic_text(*record.as<Array>());
        if (!inner) return inner;
    }
    return {};
}

Status write_classic(View view, ByteSink& sink, const SaveOptions& options) {
    const Result<detail::Buffer> classic = stream::to_classic(view, stream::ClassicTarget::xml, options);
    if (!classic) return classic.error();
    if (Status checked = check_classic_text(view); !checked) return checked;
    const auto write = [&](const detail::Buffer& written) {
        return DataWriter(sink, options)
            .write(detail::Access::view(written.bytes()), detail::Access::view(classic->bytes()));
    };
    if (options.notes == nullptr || options.notes->comments.empty()) return write(*classic);
    return stream::to_classic(view, stream::ClassicTarget::xml_with_nulls, options).and_then(write);
}

} // namespace

bool is_what_save_writes(View loaded, const XmlTraits& traits, const Limits& limits) {
    DigestSink usual;
    SaveOptions options{.checksum = traits.has_checksum, .notes = &traits.notes, .limits = limits};
    if (DataWriter(usual, options, traits.grids).write(loaded, loaded) && usual.digest == traits.text) return true;
    DigestSink classic;
    options.classic = true;
    return write_classic(loaded, classic, options) && classic.digest == traits.text;
}

} // namespace backend

Status XmlBackend::write(View view, ByteSink& sink, const SaveOptions& options) const {
    const Result<stream::Extent> extent = stream::check_limits(view, options.limits);
    if (!extent) return extent.error();
    if (extent->xml_bytes() > options.limits.expanded_bytes) return stream::too_expanded(options.limits);
    if (options.classic) return backend::write_classic(view, sink, options);
    return backend::DataWriter(sink, options).write(view, view);
}

} // namespace cairn
