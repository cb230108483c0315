#include "backend/json/json_input.hpp"

#include <cairn/endian.hpp>

#include "core/text.hpp"
#include "stream/types.hpp"

#include <bit>

namespace cairn::backend {
namespace {

constexpr std::uint64_t ones = 0x0101010101010101;

/// Passes words of eight characters until `stops` gives a bit in one of them. It ends short of the last characters,
/// after which the next piece is due.
template <class Stops>
CAIRN_INLINE const char* scan(const char* next, const char* end, Stops stops) {
    for (; end - next > 8; next += 8) {
        const std::uint64_t found = stops(load_little<std::uint64_t>(reinterpret_cast<const std::byte*>(next)));
        if (found != 0) return next + std::countr_zero(found) / 8;
    }
    return next;
}

const char* end_of_blanks(const char* next, const char* end) {
    return scan(next, end, [](std::uint64_t word) { return word ^ ones * ' '; });
}

/// Stops at a quote, a backslash or a control character.
const char* end_of_plain_text(const char* next, const char* end) {
    return scan(next, end, [](std::uint64_t word) {
        const auto first_below = [](std::uint64_t bytes, std::uint64_t bound) {
            return (bytes - ones * bound) & ~bytes & ones << 7U;
        };
        return first_below(word ^ ones * '"', 1) | first_below(word ^ ones * '\\', 1) | first_below(word, ' ');
    });
}

} // namespace

JsonInput::JsonInput(ByteSource& source, JsonHandler& handler, const LoadOptions& options)
    : text_(source, options), handler_(handler), limits_(options.limits), comment_(detail::or_heap(options.memory)),
      number_(detail::or_heap(options.memory)) {
    refill();
}

CAIRN_INLINE void JsonInput::follow(char c) {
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
    default: follow_comment(c);
    }
    if (c != '\n') return;
    ++line_;
    if (state_ == State::code) handler_.line_ends();
}

CAIRN_INLINE char JsonInput::take_one() {
    const char c = peek();
    if (c == '\0') return c;
    ++next_;
    follow(c);
    if (next_ == end_) refill();
    return c;
}

void JsonInput::skip_space() {
    while (core::is_space(peek())) {
        take_one();
        next_ = end_of_blanks(next_, end_);
    }
}

void JsonInput::skip_plain_string() {
    const char* end = end_of_plain_text(next_, end_);
    // A closing quote at the end of the piece would be the end of the text's life.
    if (end_ - end < 2 || *end != '"') return;
    skipped_string_ = {next_, end};
    next_ = end;
}

char JsonInput::take() {
    const bool is_in_code = state_ == State::code;
    const char c = take_one();
    if (is_in_code && c == '"') skip_plain_string();
    if (state_ != State::code) return c;
    const bool is_second_digit = core::is_digit(c) && !number_.empty() && core::is_digit(number_.back());
    if (core::is_digit(c) || c == '-' || c == '+' || c == '.' || c == 'e' || c == 'E') number_ += c;
    while (is_second_digit && core::is_digit(peek())) number_ += take_one();
    return c;
}

Status JsonInput::finish() {
    if (state_ == State::line_comment) end_comment();
    return status_;
}

CAIRN_NOINLINE void JsonInput::refill() {
    // The parser holds a whole token, and counts its bytes in 32 bits.
    constexpr std::uint64_t longest_token = 0x7FFF0000;
    constexpr std::uint64_t longest_escape = 6;
    token_bytes_ += static_cast<std::size_t>(end_ - token_start_);
    start_piece({});
    if (token_bytes_ > std::min(stream::largest_stream(limits_) * longest_escape + 4096, longest_token)) {
        status_ = stream::too_large(limits_).with_line(line());
        return;
    }
    const Result<std::string_view> piece = text_.next();
    if (piece) {
        start_piece(*piece);
    } else {
        status_ = piece.error();
    }
}

void JsonInput::start_piece(std::string_view piece) {
    next_ = piece.empty() ? "" : piece.data();
    end_ = next_ + piece.size();
    token_start_ = next_;
}

CAIRN_NOINLINE void JsonInput::follow_comment(char c) {
    if (state_ == State::line_comment && c == '\n') {
        end_comment();
        return;
    }
    comment_ += c;
    if (state_ == State::block_comment && comment_.ends_with("*/")) {
        comment_.resize(comment_.size() - 2);
        end_comment();
    }
}

void JsonInput::end_comment() {
    handler_.comment(comment_);
    comment_.clear();
    state_ = State::code;
}

} // namespace cairn::backend
