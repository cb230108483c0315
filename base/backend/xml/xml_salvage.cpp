#include <cairn/detail/access.hpp>

#include "backend/salvage.hpp"
#include "backend/xml/xml_indentation.hpp"
#include "backend/xml/xml_reader.hpp"
#include "backend/xml/xml_root.hpp"
#include "backend/xml/xml_tag.hpp"
#include "core/error.hpp"
#include "core/hex.hpp"
#include "core/text.hpp"
#include "stream/conversions.hpp"
#include "stream/extent.hpp"
#include "stream/salvage/stream_salvager.hpp"
#include "stream/text_origin.hpp"

namespace cairn::backend {
namespace {

/// Passes over each record that is bad, and ends where the parser does.
class XmlSalvager final : public XmlHandler {
public:
    enum class AtMisplacedTag : std::uint8_t { go_on, stop };

    XmlSalvager(const LoadOptions& options, LostValues lost_values, AtMisplacedTag at_misplaced_tag)
        : options_(options), writer_(options, lost_values, options.limits.expanded_bytes),
          at_misplaced_tag_(at_misplaced_tag) {}

    /// The error for the first tag whose indentation denies its depth, unless the end tags have shown the nesting to be
    /// sound, or to be beyond rescue.
    [[nodiscard]] std::optional<Error> doubt_after(const Status& parsed) const {
        return !parsed && parsed.error().code() == ErrorCode::damaged && !is_wrongly_nested_ ? misplaced_tag_
                                                                                             : std::nullopt;
    }

    Result<Salvaged> finish(const Status& parsed, const std::string& file) {
        if (!parsed) {
            const Error& error = parsed.error();
            if (error.code() != ErrorCode::damaged || !root_.is_read()) return error;
            // Any record since the slip may have landed in the wrong parent.
            if (is_wrongly_nested_) return stream::nothing_to_rescue(error);
            lose_the_rest({error.cause(), error.line()});
        }
        Result<Salvaged> salvaged = writer_.finish();
        if (!salvaged) return salvaged;
        if (salvaged->block.view().empty() && !salvaged->losses.empty()) {
            const Loss& first = salvaged->losses.front();
            return stream::nothing_to_rescue(
                Error(ErrorCode::damaged, first.cause).with_line(first.line).with_path(first.path));
        }
        if (options_.report != nullptr) options_.report->form = Form::xml;
        detail::Access::scope(salvaged->block).text = std::make_shared<detail::TextOrigin>(true);
        if (comments_ != 0)
            core::notify(options_.notices,
                         {NoticeCode::comments_dropped, "a salvage leaves its comments behind", file});
        if (!salvaged->losses.empty()) return salvaged;
        if (const Status checked = root_.check(salvaged->block.view(), file, options_); !checked)
            return checked.error();
        return salvaged;
    }

    Status start_element(const XmlElement& element) override {
        if (indentation_.start_element() && !misplaced_tag_) {
            misplaced_tag_ = Error(ErrorCode::damaged, "by its indentation, a tag is missing before this line")
                                 .with_line(element.line);
            if (at_misplaced_tag_ == AtMisplacedTag::stop) return *misplaced_tag_;
        }
        if (!root_.is_read()) return root_.read(element, nullptr);
        if (writer_.depth() + skipped_depth_ > options_.limits.depth + 1) return stream::too_deep(options_.limits);
        if (skipped_depth_ != 0) {
            ++skipped_depth_;
        } else if (state_ == State::in_container) {
            start_record(element);
        } else if (state_ == State::in_value) {
            skip_value(Error(ErrorCode::damaged, "the element " + core::quoted(element.name) + " is inside it"));
            ++skipped_depth_; // The inner element is open too.
        } else {
            text_.clear();
            writer_.lose({}, std::nullopt, {"an element is among the listed values", element.line});
            skipped_depth_ = 1;
        }
        return check_budget();
    }

    Status end_element() override {
        indentation_.end_element();
        if (skipped_depth_ != 0) {
            --skipped_depth_;
        } else if (state_ == State::in_value) {
            put_value(tag_.id, tag_.type);
            state_ = State::in_container;
        } else if (writer_.depth() != 0) {
            put_listed_value();
            writer_.close();
            state_ = State::in_container;
        }
        return check_budget();
    }

    Status text(std::string_view piece, std::size_t last_line) override {
        indentation_.text(piece);
        if (skipped_depth_ != 0) return {};
        if (state_ == State::in_container) return read_stray_text(piece, last_line);
        if (state_ == State::in_listed_array) {
            read_listed_values(piece, last_line);
        } else if (!tag_.is_hex) {
            text_ += piece;
        } else if (const Status decoded = hex_.decode(piece, text_); !decoded) {
            skip_value(decoded.error());
        }
        if (text_.size() > stream::largest_stream(options_.limits)) return stream::too_large(options_.limits);
        return check_budget();
    }

    void comment(std::string_view /*text*/, Comment::Kind /*kind*/) override { ++comments_; }

    void wrong_end_tag(std::string_view name) override {
        const bool ends_container =
            stream::is_container(type_named(name).value_or(Type::null)) || core::equal_ignoring_case(name, "Data");
        is_wrongly_nested_ = ends_container && state_ != State::in_value && skipped_depth_ == 0;
    }

private:
    enum class State : std::uint8_t { in_container, in_value, in_listed_array };

    void start_record(const XmlElement& element) {
        line_ = element.line;
        text_.clear();
        hex_ = {};
        if (const Status read = tag_.read(element); !read) {
            writer_.lose(likely_id(element), type_named(element.name), {read.error().cause(), line_});
            skipped_depth_ = 1;
        } else if (writer_.is_in_array() && !tag_.id.empty()) {
            writer_.lose({}, tag_.type, {"an array's element can't have an id", line_});
            skipped_depth_ = 1;
        } else if (!stream::is_container(tag_.type)) {
            state_ = State::in_value;
        } else {
            state_ = tag_.listed_type ? State::in_listed_array : State::in_container;
            writer_.open(tag_.id, tag_.type);
        }
    }

    /// Of a tag that can't be read. Where the attribute `id` is misspelt, its value still must not pass to a later
    /// record.
    [[nodiscard]] std::string_view likely_id(const XmlElement& element) const {
        if (writer_.is_in_array()) return {};
        if (!tag_.id.empty() || element.attributes.empty()) return tag_.id;
        const std::string_view first = element.attributes.front().value;
        return detail::is_valid_id(first) ? first : std::string_view();
    }

    /// Loses the open record, and passes over all up to its end tag.
    void skip_value(const Error& error) {
        writer_.lose(tag_.id, tag_.type, {error.cause(), line_});
        state_ = State::in_container;
        skipped_depth_ = 1;
    }

    void put_value(std::string_view id, Type type) {
        stream::ScalarBytes number{};
        const Status whole = stream::is_listable(type) ? Status() : hex_.finish();
        const Result<Bytes> value = whole.and_then([&] { return stream::parse_value(type, text_, number); });
        if (value) {
            writer_.put(id, {type, *value});
        } else {
            writer_.lose(id, type, {value.error().cause(), line_});
        }
        text_.clear();
    }

    /// A value is whole only once white space or the end tag follows it.
    void read_listed_values(std::string_view piece, std::size_t last_line) {
        line_ = line_of_rest(piece, last_line);
        for (const char c : piece) {
            if (core::is_space(c)) {
                put_listed_value();
            } else {
                text_ += c;
            }
            if (c == '\n') ++line_;
        }
    }

    void put_listed_value() {
        if (state_ == State::in_listed_array && !text_.empty()) put_value({}, tag_.listed_type.value_or(Type::null));
    }

    Status read_stray_text(std::string_view piece, std::size_t last_line) {
        piece = core::trim_start(piece);
        if (piece.empty()) return {};
        const std::string cause = "stray text " + core::quoted(core::trim(piece));
        const std::size_t line = line_of_rest(piece, last_line);
        // What is left of a tag may have opened or closed anything, so no later path can be trusted.
        if (piece.find('>') != std::string_view::npos) return Error(ErrorCode::damaged, cause).with_line(line);
        if (writer_.is_in_array()) {
            writer_.lose({}, std::nullopt, {cause, line}); // It may be an element without its tags.
        } else {
            writer_.lose_unknown({cause, line});
        }
        return check_budget();
    }

    void lose_the_rest(const stream::Fault& fault) {
        if (state_ == State::in_value) writer_.lose(tag_.id, tag_.type, fault);
        while (writer_.depth() != 0) {
            writer_.lose_unknown(fault);
            writer_.close();
        }
        writer_.lose_unknown(fault);
    }

    [[nodiscard]] Status check_budget() const {
        if (!writer_.is_spent()) return {};
        return writer_.failure().value_or(stream::too_expanded(options_.limits));
    }

    const LoadOptions& options_;
    stream::SalvageWriter writer_;
    AtMisplacedTag at_misplaced_tag_;
    IndentationCheck indentation_;
    std::optional<Error> misplaced_tag_;
    XmlRoot root_;
    State state_ = State::in_container;
    XmlTag tag_;
    std::string text_;
    core::HexDecoder hex_;
    /// Of the value that is being read.
    std::size_t line_ = 0;
    /// How many of the open elements are passed over.
    std::size_t skipped_depth_ = 0;
    std::size_t comments_ = 0;
    bool is_wrongly_nested_ = false;
};

} // namespace

Result<Salvaged> salvage_xml(ByteSource& source, const LoadOptions& options, LostValues lost_values) {
    std::optional<XmlSalvager> salvager(std::in_place, options, lost_values, XmlSalvager::AtMisplacedTag::go_on);
    Status parsed = parse_xml(source, *salvager, options.limits, options.memory);
    if (const std::optional<Error> doubt = salvager->doubt_after(parsed)) {
        if (!source.rewind()) return stream::nothing_to_rescue(*doubt);
        salvager.emplace(options, lost_values, XmlSalvager::AtMisplacedTag::stop);
        parsed = parse_xml(source, *salvager, options.limits, options.memory);
    }
    Result<Salvaged> salvaged = salvager->finish(parsed, source.name());
    // Only a load can tell whether a whole file is an old save.
    if (!salvaged || !salvaged->losses.empty() || !source.rewind()) return salvaged;
    const LoadOptions quiet{.notices = ignore_notices, .limits = options.limits, .memory = options.memory};
    if (Result<Block> whole = read_xml(source, quiet, nullptr)) salvaged->block = std::move(*whole);
    return salvaged;
}

} // namespace cairn::backend
