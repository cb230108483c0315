#include "backend/json/json_writer.hpp"

#include <cairn/backend.hpp>
#include <cairn/detail/access.hpp>
#include <cairn/detail/reserved_ids.hpp>
#include <cairn/json.hpp>

#include "backend/comment_collector.hpp"
#include "backend/comment_cursor.hpp"
#include "backend/json/json_conflicts.hpp"
#include "backend/json/json_layout.hpp"
#include "backend/json/json_spelling.hpp"
#include "backend/json/json_text.hpp"
#include "core/error.hpp"
#include "core/options.hpp"
#include "core/unicode.hpp"
#include "schema/typed_values.hpp"
#include "stream/children.hpp"
#include "stream/conversions.hpp"
#include "stream/time_text.hpp"

namespace cairn {
namespace backend {
namespace {

using detail::Value;
using schema::Cursor;

std::size_t count_children(const Value& container) {
    if (container.type == Type::array) return detail::column_of_array(container.bytes).count;
    const View records = detail::Access::view(container.bytes);
    return static_cast<std::size_t>(std::distance(records.begin(), records.end()));
}

/// What the strings "inf" and "nan" are laid out as. Once a file is read, nothing shows which of the two they were.
enum class RealNames : std::uint8_t { numbers, strings };

/// Whether it is a bool or a number, or what one is read back as. A file thus keeps its layout when it is saved again.
bool shares_lines(const Value& value, RealNames real_names) {
    if (schema::is_typed_value(value)) {
        const Value content = detail::value_of(*detail::Access::view(value.bytes).find(detail::value_id));
        return content.type != Type::list && shares_lines(content, RealNames::numbers);
    }
    if (value.type != Type::string) return stream::is_listable(value.type);
    return real_names == RealNames::numbers && stream::names_a_real(text_of(value.bytes));
}

/// Data that lacks its `$version` once it is conformed is of version 0.
Cursor as_saved(const Cursor& inside, const Value& list) {
    return inside.missing_versions(list).empty() ? inside : inside.in_other_version();
}

/// Many tools keep only the last value of a key that repeats.
enum class RepeatedKeys : std::uint8_t { stay, are_numbered };

class JsonFileWriter {
public:
    JsonFileWriter(ByteSink& sink, const SaveOptions& options, RealNames real_names = RealNames::numbers,
                   RepeatedKeys repeated_keys = RepeatedKeys::stay)
        : options_(options), real_names_(real_names), repeated_keys_(repeated_keys), out_(sink, options), layout_(out_),
          chooser_(options.schema != nullptr) {}

    Status write(View view) {
        const XmlNotes no_notes;
        const Result<edit::Notes> comments = edit::Notes::from(
            (options_.notes != nullptr ? *options_.notes : no_notes).comments, edit::Cell({Type::list, view.bytes()}));
        if (!comments) return comments.error();
        Match match(*comments);
        write_root(view, match);
        return finish();
    }

    Status write(const Value& value) {
        Pending item = make_item({}, value, {}, {});
        write_item(std::nullopt, item, true);
        return finish();
    }

    /// Whether the other `RealNames` might have given another text.
    [[nodiscard]] bool has_met_real_name() const { return has_met_real_name_; }

private:
    using Match = CommentCursor;
    using Place = Comment::Place;

    /// A value on its way out, with the comments that stand around it.
    struct Pending {
        Value value;
        Spelling spelling;
        Cursor inside;
        Match match;
        JsonLayout::Comments before{};
        JsonLayout::Comments beside{};
        JsonLayout::Comments after{};

        void take_comments_around(const Match& other) {
            std::ranges::copy(other->at(Place::before), std::back_inserter(before));
            std::ranges::copy(other->at(Place::beside), std::back_inserter(beside));
            std::ranges::copy(other->at(Place::after), std::back_inserter(after));
        }

        /// For a record that the text doesn't have, but whose value this is.
        void take_comments_of_holder(const Match& holder) {
            take_comments_around(holder);
            std::ranges::copy(holder->at(Place::inside), std::back_inserter(after));
        }
    };

    Status finish() {
        out_.put("\n");
        Status written = out_.finish();
        const std::string lost = chooser_.losses();
        if (written && !lost.empty()) core::notify(options_.notices, {NoticeCode::inexact, lost});
        return written;
    }

    Pending make_item(std::string_view id, const Value& value, const Cursor& expected, Match match) {
        const Cursor inside = stream::is_container(value.type) ? as_saved(expected.inside(value), value) : Cursor();
        return {value, chooser_.choose(id, value, expected), inside, match};
    }

    void write_root(View view, Match& match) {
        const schema::StoredType* type =
            options_.schema != nullptr ? detail::Access::model(*options_.schema).root : nullptr;
        const Value root{Type::list, view.bytes()};
        const Cursor expected = as_saved(Cursor::root(view, type, options_.limits), root);
        const std::optional<Value> sole = expected.is(schema::Kind::tuple) ? std::nullopt : schema::sole_value(view);
        // A lone reference would be read as the root's own records.
        const bool has_objects = view.find(detail::shared_id).has_value();
        if (sole && !has_objects && sole->type != Type::list) {
            Pending item = make_item({}, *sole, expected.child({}, 0), match.next_child());
            item.take_comments_of_holder(match);
            write_item(std::nullopt, item, true);
            return;
        }
        Pending item{root, Spelling::plain, expected, match};
        has_sole_value_ = sole && has_objects;
        if (options_.schema != nullptr && spells_value_with_objects(view)) {
            item.spelling = Spelling::raw;
        } else if (!has_sole_value_) {
            item.spelling = chooser_.choose({}, root, expected);
        }
        write_item(std::nullopt, item, true);
    }

    void write_item(std::optional<std::string_view> key, Pending& item, bool is_last) {
        if (!item.match.empty()) {
            item.take_comments_around(item.match);
            if (item.spelling == Spelling::raw || !stream::is_container(item.value.type))
                std::ranges::copy(item.match->all_within(), std::back_inserter(item.before));
        }
        layout_.start_value(item.before);
        if (key) {
            put_json_string(out_, *key);
            out_.put(": ");
        }
        write_value(item);
        layout_.end_value(is_last, item.beside, item.after);
    }

    void write_value(Pending& item) {
        switch (item.spelling) {
        case Spelling::plain: write_plain(item); break;
        case Spelling::time: write_time(item.value); break;
        default: write_with_type(item);
        }
    }

    void write_with_type(Pending& item) {
        const bool is_raw = item.spelling == Spelling::raw;
        const Type type = item.value.type == Type::array && !is_raw
                              ? *stream::listed_type(detail::column_of_array(item.value.bytes))
                              : item.value.type;
        start_typed_value(is_raw ? schema::raw_record_name : type_name(type));
        if (is_raw) {
            out_.put('"' + core::to_hex(std::string(1, static_cast<char>(type))));
            out_.put_hex(text_of(item.value.bytes));
            out_.put("\"");
        } else {
            write_plain(item);
        }
        out_.put("}");
    }

    void start_typed_value(std::string_view type) {
        out_.put("{");
        put_json_string(out_, detail::as_id);
        out_.put(": ");
        put_json_string(out_, type);
        out_.put(", ");
        put_json_string(out_, detail::value_id);
        out_.put(": ");
    }

    /// One that was read without a schema, and so is still a list.
    void copy_typed_value(Pending& item) {
        const View records = detail::Access::view(item.value.bytes);
        start_typed_value(*records.get<std::string_view>(detail::as_id));
        Pending content = make_item(detail::value_id, detail::value_of(*records.find(detail::value_id)), {}, {});
        write_value(content);
        out_.put("}");
    }

    void write_time(const Value& number) {
        const std::byte* bytes = number.bytes.data();
        put_json_string(out_, number.type == Type::s_int64 ? stream::nanoseconds_text(load_little<std::int64_t>(bytes))
                                                           : stream::seconds_text(load_little<double>(bytes)));
    }

    void write_plain(Pending& item) {
        const Value& value = item.value;
        const std::string_view text = text_of(value.bytes);
        switch (value.type) {
        case Type::array: write_elements(item); break;
        case Type::list:
            if (is_positional(value)) {
                write_elements(item);
            } else if (schema::is_typed_value(value) && !item.match->has_any_within() &&
                       core::is_utf8(text_of(detail::entry_at(&value.bytes[1]).bytes))) {
                copy_typed_value(item);
            } else {
                write_members(item);
            }
            break;
        case Type::null: out_.put("null"); break;
        case Type::boolean: out_.put(text[0] != 0 ? "true" : "false"); break;
        case Type::string:
        case Type::character: put_json_string(out_, text); break;
        case Type::blob:
            out_.put("\"");
            out_.put_hex(text);
            out_.put("\"");
            break;
        default: write_number(value);
        }
    }

    void write_number(const Value& number) {
        const std::string text = stream::scalar_text(number);
        if (!is_finite(number)) {
            put_json_string(out_, text);
            return;
        }
        out_.put(text);
        if (stream::is_real(number.type) && text.find_first_of(".e") == std::string::npos) out_.put(".0");
    }

    void write_elements(Pending& parent) {
        constexpr std::size_t numbers_a_line = 16;
        const auto is_number = [&](std::string_view id, std::size_t position, const Value& value) {
            if (value.type == Type::string && stream::names_a_real(text_of(value.bytes))) has_met_real_name_ = true;
            return shares_lines(value, real_names_) &&
                   (options_.schema == nullptr || !parent.inside.child(id, position).is(schema::Kind::duration));
        };
        const std::size_t count = count_children(parent.value);
        std::size_t values_a_line = 1;
        if (stream::for_each_child(parent.value, is_number))
            values_a_line = count <= numbers_a_line && !parent.match->has_any_within() ? 0 : numbers_a_line;
        const bool has_named_type = parent.value.type == Type::array && parent.spelling == Spelling::typed;

        layout_.open("[", values_a_line);
        stream::for_each_child(parent.value, [&](std::string_view id, std::size_t position, const Value& value) {
            Pending item = make_item(id, value, parent.inside.child(id, position), parent.match.next_child());
            if (has_named_type) item.spelling = Spelling::plain;
            write_item(std::nullopt, item, position + 1 == count);
            return !out_.has_failed();
        });
        layout_.close("]", parent.match->at(Place::inside));
    }

    void write_members(Pending& parent) {
        const bool starts_with_sole_value = std::exchange(has_sole_value_, false);
        const std::size_t count = count_children(parent.value);
        std::optional<UniqueKeys> new_keys;
        const bool numbers_keys = repeated_keys_ == RepeatedKeys::are_numbered;
        if (!starts_with_sole_value && (numbers_keys || !has_plain_keys(parent.value)))
            new_keys.emplace(parent.value.bytes.subspan(1));

        layout_.open("{", 1);
        stream::for_each_child(parent.value, [&](std::string_view id, std::size_t position, const Value& value) {
            Match match = parent.match.next_child();
            std::string key(starts_with_sole_value && position == 0 ? detail::value_id : id);
            if (new_keys) {
                std::string unique = new_keys->next(id);
                if (numbers_keys || id.empty() || !core::is_utf8(id)) key = std::move(unique);
            }
            if (const std::optional<stream::Member> member = stream::as_member({id, value.type, value.bytes})) {
                write_odd_member(*member, match, position + 1 == count);
            } else {
                Pending item = make_item(id, value, parent.inside.child(id, position), match);
                write_item(key, item, position + 1 == count);
            }
            return !out_.has_failed();
        });
        layout_.close("}", parent.match->at(Place::inside));
    }

    /// One whose key can't be an id, and so lies in a `$member`.
    void write_odd_member(const stream::Member& member, Match& holder, bool is_last) {
        const Match key = holder.next_child();
        Pending item = make_item(stream::entry_value_id, member.value, {}, holder.next_child());
        item.take_comments_of_holder(holder);
        item.take_comments_of_holder(key);
        write_item(member.key, item, is_last);
    }

    const SaveOptions& options_;
    RealNames real_names_;
    RepeatedKeys repeated_keys_;
    TextOutput out_;
    JsonLayout layout_;
    SpellingChooser chooser_;
    /// Set until the root's records are written, if they are a bare value and its shared objects.
    bool has_sole_value_ = false;
    bool has_met_real_name_ = false;
};

/// `data` is a view or a value.
Status write_for_tools(const auto& data, ByteSink& sink, const Limits& limits) {
    const SaveOptions options{.notices = ignore_notices, .limits = limits};
    return JsonFileWriter(sink, options, RealNames::numbers, RepeatedKeys::are_numbered).write(data);
}

} // namespace

bool is_what_save_writes(View loaded, const JsonTraits& traits, const Limits& limits) {
    if (!schema::check_unpacked_limits(loaded, limits)) return false;
    const SaveOptions options{.notes = &traits.notes, .notices = ignore_notices, .limits = limits};
    for (const RealNames real_names : {RealNames::numbers, RealNames::strings}) {
        DigestSink saved;
        JsonFileWriter writer(saved, options, real_names);
        if (writer.write(loaded) && saved.digest == traits.text) return true;
        if (!writer.has_met_real_name()) break;
    }
    return false;
}

} // namespace backend

Status JsonBackend::write(View view, ByteSink& sink, const SaveOptions& options) const {
    if (options.classic) return Error(ErrorCode::invalid, "the Adonthell engine doesn't read JSON");
    if (options.checksum) return core::unusable_option("checksum", "JSON has no place for one; save XML or binary");
    if (Status fits = schema::check_unpacked_limits(view, options.limits); !fits) return fits;
    const auto write_to = [&](ByteSink& target) {
        if (options.schema == nullptr) return backend::JsonFileWriter(target, options).write(view);
        return options.schema
            ->conform(view, {.notices = ignore_notices, .limits = options.limits, .memory = options.memory})
            .and_then([&](const Block& typed) { return backend::JsonFileWriter(target, options).write(typed.view()); });
    };
    if (options.notes == nullptr || !backend::has_conflict_markers(*options.notes)) return write_to(sink);
    MemorySink text;
    return write_to(text).and_then(
        [&] { return sink.write(bytes_of(backend::with_valid_sides(text_of(text.bytes)))); });
}

Status write_json(View view, ByteSink& sink, const Limits& limits) {
    return schema::check_unpacked_limits(view, limits).and_then([&] {
        return backend::write_for_tools(view, sink, limits);
    });
}

Status write_json(const Record& record, ByteSink& sink, const Limits& limits) {
    const stream::Extent extent = stream::extent_of(detail::value_of(record));
    if (extent.levels > limits.depth) return stream::too_deep(limits);
    if (extent.xml_bytes() > limits.expanded_bytes) return stream::too_expanded(limits);
    return backend::write_for_tools(detail::value_of(record), sink, limits);
}

} // namespace cairn
