#pragma once

#include <string>
#include <vector>

// CLI11 gives some words a meaning of its own: it splits `[a,b]`, ends a command at `++`, and takes `-.5` for a flag.
// Such words pass through it behind a mark.
namespace cairn::cli {

/// Puts the mark in front of each word, unless it is a flag or could be a command. No word after `--` is a flag.
void mark_values(std::vector<std::string>& words);
/// A word as it was typed.
std::string unmarked(std::string word);
/// One of CLI11's messages, which may quote marked words.
std::string without_marks(std::string message);

} // namespace cairn::cli
