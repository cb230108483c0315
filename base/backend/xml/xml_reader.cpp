#include "backend/xml/xml_reader.hpp"

#include <cairn/detail/access.hpp>

#include "backend/comment_collector.hpp"
#include "backend/salvage.hpp"
#include "backend/xml/xml_root.hpp"
#include "backend/xml/xml_tag.hpp"
#include "backend/xml/xml_writer.hpp"
#include "core/hex.hpp"
#include "core/text.hpp"
#include "stream/conversions.hpp"
#include "stream/text_origin.hpp"

namespace cairn {
namespace backend {
namespace {

Error damaged(const std::string& cause) { return {ErrorCode::damaged, cause}; }

class DataReader final : public XmlHandler {
public:
    DataReader(const LoadOptions& options, BadValues* bad_values)
        : writer_(options.limits, options.memory), output_(detail::Access::output(writer_)), notes_(options.notes),
          bad_values_(bad_values), text_(detail::or_heap(options.memory)) {
        if (notes_ != nullptr) comments_.emplace(*notes_);
    }

    /// Gives an error the path of the record that was being read.
    Result<Block> finish(const Status& parsed) {
        if (!parsed && state_ == State::in_value) output_.fail(tag_.id, parsed.error());
        if (!parsed) output_.fail(parsed.error());
        if (comments_) comments_->finish();
        return writer_.finish().transform_error(
            [&](const Error& error) { return parsed ? error : error.with_line(parsed.error().line()); });
    }

    XmlRoot root;
    std::vector<GridLayout> grids;

    /// Whether the file was cut or overwritten after some records, as no typo does.
    [[nodiscard]] bool may_be_salvaged() const { return is_broken_off_ && has_record_; }
    void breaks_off() override { is_broken_off_ = true; }

    Status start_element(const XmlElement& element) override {
        if (skipped_depth_ != 0) return skip_deeper();
        if (state_ == State::in_value || state_ == State::in_listed_array) {
            std::string cause = "wanted a value, found the element " + core::quoted(element.name) + " inside it";
            if (!text_.empty() || state_ == State::in_listed_array) {
                cause += "; write &lt; for a bare <, or end the value on line " + std::to_string(value_line_);
            }
            return damaged(cause);
        }
        if (comments_) comments_->start_record();
        if (state_ == State::outside) {
            return root.read(element, notes_).transform([&] { state_ = State::in_container; });
        }

        state_ = State::in_value;
        value_line_ = element.line;
        text_.clear();
        if (Status read = tag_.read(element); !read) {
            if (!pass_over(tag_.id, read.error().with_line(element.line))) return read;
            return skip_deeper();
        }
        if (!stream::is_container(tag_.type)) return {};
        state_ = tag_.listed_type ? State::in_listed_array : State::in_container;
        output_.open(tag_.id, tag_.type);
        return written();
    }

    Status end_element() override {
        if (skipped_depth_ != 0) {
            --skipped_depth_;
            if (skipped_depth_ == 0) state_ = State::in_container;
            return written();
        }
        const bool is_container = state_ != State::in_value;
        if (!is_container) {
            const Status put = put_value();
            if (!put && (tag_.is_hex || !pass_over(tag_.id, put.error()))) return put.error().with_line(value_line_);
        } else if (output_.depth() != 0) {
            if (Status put = put_listed_value(); !put) return put;
            if (state_ == State::in_listed_array) end_listed_array();
            output_.close();
        }
        has_record_ = true;
        text_.clear();
        if (comments_) comments_->end_record(is_container);
        state_ = State::in_container;
        return written();
    }

    Status text(std::string_view piece, std::size_t last_line) override {
        if (skipped_depth_ != 0) return {};
        if (state_ == State::in_listed_array) return read_listed_values(piece, last_line);
        if (state_ == State::in_value && tag_.type != Type::null) {
            if (tag_.is_hex) {
                if (Status decoded = hex_.decode(piece, text_); !decoded) return decoded;
            } else {
                text_ += piece;
            }
            return check_text_size();
        }
        if (comments_ && piece.find('\n') != std::string_view::npos) comments_->line_ends();
        piece = core::trim_start(piece);
        if (piece.empty()) return {};
        return damaged("stray text " + core::quoted(core::trim(piece)) +
                       "; a value goes inside an element such as <string>")
            .with_line(line_of_rest(piece, last_line));
    }

    Status indentation(std::string_view piece, std::size_t last_line) override {
        return state_ == State::in_container && !comments_ ? Status() : text(piece, last_line);
    }

    void comment(std::string_view text, Comment::Kind kind) override {
        if (!comments_) return;
        if (state_ == State::in_listed_array && !text_.empty()) {
            comments_of_value_.push_back({.text = std::string(text), .kind = kind});
        } else {
            comments_->comment(text, kind);
        }
    }

private:
    enum class State : std::uint8_t { outside, in_container, in_value, in_listed_array };

    Status put_value() {
        if (stream::is_listable(tag_.type)) return put_number(tag_.id, tag_.type);
        if (Status whole = hex_.finish(); !whole) return whole;
        stream::ScalarBytes storage{};
        return stream::parse_value(tag_.type, text_, storage).transform([&](Bytes value) {
            output_.copy(tag_.id, {tag_.type, value});
        });
    }

    /// Whether the bad value was listed, so that reading can go on.
    bool pass_over(std::string_view id, const Error& error) {
        if (bad_values_ == nullptr || bad_values_->errors.size() == bad_values_->most) return false;
        bad_values_->errors.push_back(error.with_path(output_.path_of_next(id)));
        output_.record(id, Type::null, 0);
        return true;
    }

    Status skip_deeper() {
        ++skipped_depth_;
        if (skipped_depth_ > output_.limits().depth) return stream::too_deep(output_.limits());
        return {};
    }

    Status put_number(std::string_view id, Type type) {
        stream::ScalarBytes value{};
        if (Status parsed = stream::parse_scalar(type, text_, value); !parsed) return parsed;
        const std::size_t width = detail::scalar_width(type);
        std::byte* to = output_.record(id, type, width);
        if (to == nullptr) return {}; // The output keeps its error.
        if (width == 4) {
            std::memcpy(to, value.data(), 4); // The commonest size is fixed, so that it takes no call.
        } else {
            std::memcpy(to, value.data(), width);
        }
        return {};
    }

    /// A value may be split between pieces, so it is put only once white space or the end tag follows it.
    Status read_listed_values(std::string_view piece, std::size_t last_line) {
        for (const char& c : piece) {
            if (!core::is_space(c)) {
                text_ += c;
                continue;
            }
            if (const Status put = put_listed_value(); !put)
                return put.error().with_line(line_of_rest({&c, piece.data() + piece.size()}, last_line));
            if (c == '\n' && first_row_ == 0) first_row_ = listed_values_;
            if (c == '\n' && comments_) comments_->line_ends();
        }
        return check_text_size().and_then([&] { return written(); });
    }

    Status put_listed_value() {
        if (state_ != State::in_listed_array || text_.empty()) return {};
        const Status put = put_number({}, tag_.listed_type.value_or(Type::null));
        if (!put && !pass_over({}, put.error())) {
            output_.fail({}, put.error());
            return put;
        }
        ++listed_values_;
        has_record_ = true;
        text_.clear();
        if (comments_) {
            comments_->start_record();
            comments_->end_record(false);
            for (const Comment& held : std::exchange(comments_of_value_, {})) comments_->comment(held.text, held.kind);
        }
        return {};
    }

    void end_listed_array() {
        const bool is_usual = first_row_ == (listed_values_ > listed_values_a_line ? listed_values_a_line : 0);
        if (!is_usual) grids.push_back({listed_arrays_, first_row_});
        ++listed_arrays_;
        listed_values_ = 0;
        first_row_ = 0;
    }

    [[nodiscard]] Status check_text_size() const {
        // Room for a number's text, however low the limit.
        if (text_.size() > stream::largest_stream(output_.limits()) + 4096) return stream::too_large(output_.limits());
        return {};
    }

    [[nodiscard]] Status written() const { return output_.has_failed() ? output_.stream().error() : Status(); }

    Writer writer_;
    detail::Output& output_;
    XmlNotes* notes_;
    BadValues* bad_values_;
    std::optional<CommentCollector> comments_;
    /// Those that touch a listed value, and so wait until that is complete.
    std::vector<Comment> comments_of_value_;
    State state_ = State::outside;
    XmlTag tag_;
    std::pmr::string text_;
    core::HexDecoder hex_;
    std::size_t value_line_ = 0;
    /// The open elements from a bad tag on, where that was passed over.
    std::size_t skipped_depth_ = 0;
    std::size_t listed_arrays_ = 0;
    /// Of the open listed array: its values so far, and how many its first line had once that has ended.
    std::size_t listed_values_ = 0;
    std::size_t first_row_ = 0;
    bool has_record_ = false;
    bool is_broken_off_ = false;
};

} // namespace

Result<Block> read_xml(ByteSource& source, const LoadOptions& options, BadValues* bad_values) {
    if (options.notes != nullptr) *options.notes = {};
    DataReader reader(options, bad_values);
    DigestSource text(source);
    Result<Block> block = reader.finish(parse_xml(text, reader, options.limits, options.memory));
    if (!block) return reader.may_be_salvaged() ? suggesting_salvage(block.error()) : block.error();
    XmlTraits traits{text.digest, reader.root.has_checksum(), std::move(reader.grids)};
    if (options.notes != nullptr) traits.notes = *options.notes;
    detail::Access::scope(*block).text = std::make_shared<detail::TextOrigin>(
        block->view(), [traits = std::move(traits), limits = options.limits](View root) {
            return is_what_save_writes(root, traits, limits);
        });

    if (const Status checked = reader.root.check(block->view(), source.name(), options); !checked)
        return checked.error();
    return block;
}

} // namespace backend

bool XmlBackend::recognises(Bytes start) const { return !BinaryBackend().recognises(start); }

Result<Block> XmlBackend::read(ByteSource& source, const LoadOptions& options) const {
    return backend::read_xml(source, options, nullptr);
}

} // namespace cairn
