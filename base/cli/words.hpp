#pragma once

#include <string>

// CLI11 gives some words a meaning of its own: it splits `[a,b]`, ends a command at `++`, and takes `-.5` for a flag.
// Such words pass through it behind a mark.
namespace cairn::cli {

/// `word`, with the mark in front unless it is a flag or could be a command.
std::string marked(const std::string& word);
/// A word as it was typed.
std::string unmarked(std::string word);
/// One of CLI11's messages, which may quote marked words.
std::string without_marks(std::string message);

} // namespace cairn::cli
