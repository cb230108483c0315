#include <cairn/record_path.hpp>
#include <cairn/result.hpp>

#include "core/text.hpp"

#include <charconv>

namespace cairn {
namespace {

constexpr std::string_view ends_a_bare_id = ".[]#\"";

std::string spell(const std::string& id) {
    if (id.find_first_of(".[]#\"\\/ =") == std::string::npos && printable(id) == id) return id;
    std::string escaped;
    for (const char c : id) {
        if (c == '"' || c == '\\') escaped += '\\';
        escaped += c;
    }
    return '"' + printable(escaped) + '"';
}

class PathParser {
public:
    explicit PathParser(std::string_view text) : whole_(text), rest_(text) {}

    Result<RecordPath> parse() {
        RecordPath path;
        if (rest_ == ".") return path;
        while (!rest_.empty()) {
            RecordPath::Step step;
            if (skip('[')) {
                if (!take_number(step.index)) return wanted("a position");
                if (!skip(']')) return wanted("]");
            } else {
                if (!skip('.') && !path.steps.empty()) return wanted("a dot or [");
                if (!take_id(step.id)) return wanted("an id, bare or in double quotes,");
                if (skip('#') && !take_number(step.index)) return wanted("a number");
            }
            path.steps.push_back(std::move(step));
        }
        return path;
    }

private:
    bool skip(char c) {
        if (!rest_.starts_with(c)) return false;
        rest_.remove_prefix(1);
        return true;
    }

    bool take_number(std::size_t& number) {
        const auto [end, problem] = std::from_chars(rest_.data(), rest_.data() + rest_.size(), number);
        if (problem != std::errc()) return false;
        rest_.remove_prefix(static_cast<std::size_t>(end - rest_.data()));
        return true;
    }

    bool take_id(std::string& id) {
        if (!skip('"')) {
            id = rest_.substr(0, rest_.find_first_of(ends_a_bare_id));
            rest_.remove_prefix(id.size());
            return !id.empty();
        }
        while (!skip('"')) {
            if (!take_quoted_byte(id)) return false;
        }
        return !id.empty();
    }

    bool take_quoted_byte(std::string& id) {
        const bool is_escaped = skip('\\');
        if (is_escaped && skip('x')) {
            if (rest_.size() < 2 || core::hex_value(rest_[0]) < 0 || core::hex_value(rest_[1]) < 0) return false;
            id += static_cast<char>(core::hex_value(rest_[0]) * 16 + core::hex_value(rest_[1]));
            rest_.remove_prefix(2);
            return true;
        }
        if (rest_.empty() || (is_escaped && rest_[0] != '"' && rest_[0] != '\\')) return false;
        id += rest_[0];
        rest_.remove_prefix(1);
        return true;
    }

    [[nodiscard]] Error wanted(const std::string& what) const {
        return {ErrorCode::invalid, core::quoted(whole_) + " is not a record path: wanted " + what + " at character " +
                                        std::to_string(whole_.size() - rest_.size() + 1)};
    }

    std::string_view whole_;
    std::string_view rest_;
};

} // namespace

Result<RecordPath> RecordPath::parse(std::string_view text) { return PathParser(text).parse(); }

std::string RecordPath::pattern() const {
    std::string result;
    for (const Step& step : steps) {
        if (!result.empty() && !step.id.empty()) result += '.';
        result += step.id.empty() ? "[]" : spell(step.id);
    }
    return result;
}

std::string RecordPath::text() const {
    std::string result;
    for (const Step& step : steps) {
        if (step.id.empty()) {
            result += '[' + std::to_string(step.index) + ']';
            continue;
        }
        if (!result.empty()) result += '.';
        result += spell(step.id);
        if (step.index != 0) result += '#' + std::to_string(step.index);
    }
    return result;
}

} // namespace cairn
