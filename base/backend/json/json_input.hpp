#pragma once

#include "backend/json/json_parser.hpp"
#include "backend/text_input.hpp"

namespace cairn::backend {

/// Gives a parser one character at a time, and tells the handler of the comments and the line ends that go by, which
/// the parser keeps to itself. The end, and any failure, is a NUL.
class JsonInput {
public:
    JsonInput(ByteSource& source, JsonHandler& handler, const LoadOptions& options);

    [[nodiscard]] char peek() const { return *next_; }
    /// Of a run of digits in a number it gives only the first two, so that the parser checks the number's form, and
    /// leaves its size alone. Of most strings without an escape it gives only the quotes, which spares a copy.
    char take();
    /// Takes all the space that comes next.
    void skip_space();
    /// The whole text of the number that was just taken.
    [[nodiscard]] std::string_view number() const { return number_; }
    /// The text of the string that was just taken, if the parser got only its quotes. It lasts until the next `take`.
    [[nodiscard]] std::string_view skipped_string() const { return skipped_string_; }
    /// Call it after each token.
    void token_ends() {
        token_bytes_ = 0;
        token_start_ = next_;
        number_.clear();
        skipped_string_ = {};
    }
    /// Call it once the parser has succeeded.
    Status finish();

    [[nodiscard]] std::size_t line() const { return line_ + text_.skipped_lines(); }
    /// Some of what the parser has not taken yet.
    [[nodiscard]] std::string_view rest() const { return {next_, end_}; }
    [[nodiscard]] const Status& status() const { return status_; }

private:
    enum class State : std::uint8_t { code, string, escape, slash, line_comment, block_comment };

    void skip_plain_string();
    char take_one();
    void refill();
    void start_piece(std::string_view piece);
    void follow(char c);
    void follow_comment(char c);
    void end_comment();

    TextInput text_;
    JsonHandler& handler_;
    const Limits& limits_;
    /// The rest of the present piece. Without one, `next_` points to a NUL.
    const char* next_ = "";
    const char* end_ = next_;
    /// Where the token starts in this piece, and how many of its bytes lay in earlier ones.
    const char* token_start_ = next_;
    Status status_;
    State state_ = State::code;
    std::pmr::string comment_;
    std::pmr::string number_;
    std::string_view skipped_string_;
    std::size_t line_ = 1;
    std::uint64_t token_bytes_ = 0;
};

} // namespace cairn::backend
