#pragma once

#include "backend/json/json_parser.hpp"
#include "backend/text_input.hpp"

namespace cairn::backend {

/// Gives a parser one character at a time, and tells the handler of the comments and the line ends that go by, which
/// the parser keeps to itself. The end, and any failure, is a NUL.
class JsonInput {
public:
    JsonInput(ByteSource& source, JsonHandler& handler, const LoadOptions& options);

    [[nodiscard]] char peek() const { return rest_.empty() ? '\0' : rest_.front(); }
    /// Of a run of digits in a number it gives only the first two, so that the parser checks the number's form, and
    /// leaves its size alone.
    char take();
    /// The whole text of the number that was just taken.
    [[nodiscard]] std::string_view number() const { return number_; }
    /// Call it after each token.
    void token_ends() {
        token_bytes_ = 0;
        number_.clear();
    }
    /// Call it once the parser has succeeded.
    Status finish();

    [[nodiscard]] std::size_t line() const { return line_ + text_.skipped_lines(); }
    /// Some of what the parser has not taken yet.
    [[nodiscard]] std::string_view rest() const { return rest_; }
    [[nodiscard]] const Status& status() const { return status_; }

private:
    enum class State : std::uint8_t { code, string, escape, slash, line_comment, block_comment };

    char take_one();
    void refill();
    void follow(char c);
    void end_comment();

    TextInput text_;
    JsonHandler& handler_;
    const Limits& limits_;
    std::string_view rest_;
    Status status_;
    State state_ = State::code;
    std::pmr::string comment_;
    std::pmr::string number_;
    std::size_t line_ = 1;
    std::uint64_t token_bytes_ = 0;
};

} // namespace cairn::backend
