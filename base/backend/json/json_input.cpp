#include "backend/json/json_input.hpp"

#include "core/text.hpp"
#include "stream/types.hpp"

namespace cairn::backend {

JsonInput::JsonInput(ByteSource& source, JsonHandler& handler, const LoadOptions& options)
    : text_(source, options), handler_(handler), limits_(options.limits), comment_(detail::or_heap(options.memory)),
      number_(detail::or_heap(options.memory)) {
    refill();
}

char JsonInput::take() {
    const char c = take_one();
    if (state_ != State::code) return c;
    const bool is_second_digit = core::is_digit(c) && !number_.empty() && core::is_digit(number_.back());
    if (core::is_digit(c) || c == '-' || c == '+' || c == '.' || c == 'e' || c == 'E') number_ += c;
    while (is_second_digit && core::is_digit(peek())) number_ += take_one();
    return c;
}

char JsonInput::take_one() {
    const char c = peek();
    if (c == '\0') return c;
    rest_.remove_prefix(1);
    ++token_bytes_;
    follow(c);
    if (rest_.empty()) refill();
    return c;
}

Status JsonInput::finish() {
    if (state_ == State::line_comment) end_comment();
    return status_;
}

void JsonInput::refill() {
    // The parser holds a whole token, and counts its bytes in 32 bits.
    constexpr std::uint64_t longest_token = 0x7FFF0000;
    constexpr std::uint64_t longest_escape = 6;
    if (token_bytes_ > std::min(stream::largest_stream(limits_) * longest_escape + 4096, longest_token)) {
        status_ = stream::too_large(limits_).with_line(line());
        return;
    }
    const Result<std::string_view> piece = text_.next();
    if (piece) {
        rest_ = *piece;
    } else {
        status_ = piece.error();
    }
}

void JsonInput::follow(char c) {
    switch (state_) {
    case State::code:
        if (c == '"') state_ = State::string;
        if (c == '/') state_ = State::slash;
        break;
    case State::string:
        if (c == '"') state_ = State::code;
        if (c == '\\') state_ = State::escape;
        break;
    case State::escape: state_ = State::string; break;
    case State::slash: state_ = c == '*' ? State::block_comment : State::line_comment; break;
    case State::line_comment:
        if (c == '\n') {
            end_comment();
        } else {
            comment_ += c;
        }
        break;
    case State::block_comment:
        comment_ += c;
        if (comment_.ends_with("*/")) {
            comment_.resize(comment_.size() - 2);
            end_comment();
        }
        break;
    }
    if (c != '\n') return;
    ++line_;
    if (state_ == State::code) handler_.line_ends();
}

void JsonInput::end_comment() {
    handler_.comment(comment_);
    comment_.clear();
    state_ = State::code;
}

} // namespace cairn::backend
