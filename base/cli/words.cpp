#include "cli/words.hpp"

#include <cairn/tree.hpp>

#include <algorithm>

namespace cairn::cli {
namespace {

constexpr char mark = '\x01';

bool is_number(const std::string& word) {
    const Result<Node> number = Node::parse(Type::float64, word);
    return number || number.error().code() == ErrorCode::out_of_range;
}

} // namespace

void mark_values(std::vector<std::string>& words) {
    const auto end_of_flags = std::ranges::find(words, "--");
    for (auto word = words.begin(); word != words.end(); ++word) {
        const bool could_be_command = !word->empty() && word->front() >= 'a' && word->front() <= 'z';
        const bool is_flag = word->starts_with('-') && !is_number(*word) && word < end_of_flags;
        if (!could_be_command && !is_flag) word->insert(0, 1, mark);
    }
    if (end_of_flags != words.end()) words.erase(end_of_flags);
}

std::string unmarked(std::string word) {
    if (word.starts_with(mark)) word.erase(0, 1);
    return word;
}

std::string without_marks(std::string message) {
    std::erase(message, mark);
    return message;
}

} // namespace cairn::cli
