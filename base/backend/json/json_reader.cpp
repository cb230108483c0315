#include <cairn/backend.hpp>
#include <cairn/detail/access.hpp>
#include <cairn/detail/reserved_ids.hpp>

#include "backend/comment_collector.hpp"
#include "backend/encoding.hpp"
#include "backend/json/json_records.hpp"
#include "backend/json/json_text.hpp"
#include "backend/json/json_writer.hpp"
#include "core/number_text.hpp"
#include "core/text.hpp"
#include "stream/conversions.hpp"
#include "stream/text_origin.hpp"

namespace cairn {
namespace backend {
namespace {

class JsonReader final : public JsonRecords {
public:
    explicit JsonReader(const LoadOptions& options)
        : JsonRecords(options.limits), options_(options), writer_(options.limits, options.memory),
          out_(detail::Access::output(writer_)) {
        if (options.notes != nullptr) comments_.emplace(*options.notes);
    }

    Result<Block> finish(const Status& parsed, const TextDigest& text) {
        if (!parsed) out_.fail(parsed.error());
        if (comments_) comments_->finish();
        Result<Block> block = writer_.finish();
        if (!block) {
            RecordPath path = block.error().path();
            if (is_array_ && !path.steps.empty()) path.steps.erase(path.steps.begin());
            return block.error().with_path(path).with_line(parsed ? 0 : parsed.error().line());
        }
        if (spells_value_with_objects(block->view())) block = with_anonymous_value(block->view());
        if (!block) return block;
        detail::Scope& scope = detail::Access::scope(*block);
        JsonTraits traits{text, options_.notes != nullptr ? *options_.notes : XmlNotes()};
        scope.text = std::make_shared<detail::TextOrigin>(
            block->view(), [traits = std::move(traits), limits = options_.limits](View root) {
                return is_what_save_writes(root, traits, limits);
            });
        origin_.finish();
        scope.json = std::make_shared<detail::JsonOrigin>(std::move(origin_));
        return block;
    }

    void comment(std::string_view text) override {
        if (comments_) comments_->comment(text, Comment::Kind::comment);
    }

    void line_ends() override {
        if (comments_) comments_->line_ends();
    }

private:
    Status start_record(std::string_view id, const JsonToken& value) override {
        if (comments_) comments_->start_record();
        if (!has_root_) {
            has_root_ = true;
            return {};
        }
        if (out_.depth() == 0 && id.empty()) is_array_ = value.kind == JsonToken::Kind::array;
        if (id == detail::as_id) {
            origin_.has_typed_values = true;
            typed_value_depth_ = std::min(typed_value_depth_, out_.depth());
        }
        switch (value.kind) {
        case JsonToken::Kind::object: out_.open(id, Type::list); break;
        case JsonToken::Kind::array: out_.open(id, Type::array); break;
        case JsonToken::Kind::string: out_.string(id, value.text); break;
        case JsonToken::Kind::number: put_number(id, value); break;
        case JsonToken::Kind::boolean: out_.scalar(id, value.text == "true"); break;
        default: out_.record(id, Type::null, 0);
        }
        return written();
    }

    Status end_record(bool is_container) override {
        if (is_container && out_.depth() == typed_value_depth_) typed_value_depth_ = SIZE_MAX;
        if (is_container && out_.depth() != 0) out_.close();
        if (comments_) comments_->end_record(is_container);
        return written();
    }

    void put_number(std::string_view id, const JsonToken& number) {
        const Result<stream::Scalar> value = stream::untyped_number(id, number.text);
        if (!value) {
            out_.fail(id, value.error());
            return;
        }
        if (value->type == Type::float64) {
            const auto real = load_little<double>(value->bytes.data());
            if (loses_digits(number.text, real)) {
                out_.fail(id, Error(ErrorCode::out_of_range, "this integer needs more than 64 bits; write it as a "
                                                             "string, or with a point if it may be rounded"));
            }
            origin_.note_real(real, number.text);
        } else if (value->type == Type::s_int64 && typed_value_depth_ == SIZE_MAX) {
            origin_.long_integers.push_back(load_little<std::int64_t>(value->bytes.data()));
        }
        out_.copy(id, value->value());
    }

    /// JavaScript writes a large double as an integer, which loses nothing.
    static bool loses_digits(std::string_view text, double real) {
        return stream::is_whole_number(text) && !core::spells_shortest(text, real) && !core::spells_exactly(text, real);
    }

    [[nodiscard]] Result<Block> with_anonymous_value(View root) const {
        Writer writer(options_.limits, options_.memory);
        for (const Record record : root) writer.put(record.id() == detail::value_id ? "" : record.id(), record);
        return writer.finish();
    }

    [[nodiscard]] Status written() const { return out_.has_failed() ? out_.stream().error() : Status(); }

    const LoadOptions& options_;
    Writer writer_;
    detail::Output& out_;
    std::optional<CommentCollector> comments_;
    detail::JsonOrigin origin_;
    bool has_root_ = false;
    /// Whether the file is an array, whose paths start at its elements.
    bool is_array_ = false;
    /// Of the outermost open list that has a `$as`.
    std::size_t typed_value_depth_ = SIZE_MAX;
};

} // namespace
} // namespace backend

bool JsonBackend::recognises(Bytes start) const {
    const std::string text = backend::start_of_text(text_of(start));
    // A binary file whose first bytes are damaged has control characters soon after them.
    const auto is_control = [](char c) { return c >= '\0' && c < ' ' && !core::is_space(c); };
    if (text.empty() || std::ranges::any_of(text.substr(0, 12), is_control)) return false;
    if (text.find_first_of("{[\"") == 0 || text.starts_with("//") || text.starts_with("/*")) return true;
    const std::string_view word = std::string_view(text).substr(0, text.find_first_of(" \t\r\n/"));
    const bool is_number = word.find_first_not_of("0123456789+-.eE") == std::string_view::npos;
    return word == "true" || word == "false" || word == "null" || (is_number && !word.empty());
}

Result<Block> JsonBackend::read(ByteSource& source, const LoadOptions& options) const {
    if (options.notes != nullptr) *options.notes = {};
    backend::JsonReader reader(options);
    backend::DigestSource text(source);
    const Status parsed = backend::parse_json(text, reader, options);
    Result<Block> block = reader.finish(parsed, text.digest);
    if (block && options.report != nullptr) {
        options.report->form = Form::json;
        options.report->checksum = Checksum::absent;
    }
    return block;
}

} // namespace cairn
