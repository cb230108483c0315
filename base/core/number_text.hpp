#pragma once

#include <cstdint>
#include <string>
#include <string_view>

// Numbers as text, the same in every locale.
namespace cairn::core {

enum class Parsed : std::uint8_t { ok, not_a_number, out_of_range };

/// These take white space around the number and a leading `+`.
Parsed parse_number(std::string_view text, std::int64_t& number);
Parsed parse_number(std::string_view text, std::uint64_t& number);
/// Rounded once. Overflow, and underflow to zero, are out of range.
Parsed parse_number(std::string_view text, float& number);
Parsed parse_number(std::string_view text, double& number);

constexpr std::size_t longest_number = 32;

/// These write at most `longest_number` characters, and return the end.
char* write_number(char* to, std::int64_t number);
char* write_number(char* to, std::uint64_t number);
/// The shortest text that reads back to the same bits.
char* write_number(char* to, float number);
char* write_number(char* to, double number);
/// The same digits for a finite number, with as many zeros as that takes.
std::string text_without_exponent(double number);

/// Whether the decimal `text`, which was parsed as the whole `number`, is that very number and was not rounded.
bool spells_exactly(std::string_view text, double number);
/// Whether it has the digits that `write_number` gives the number, wherever its point and its zeros are.
bool spells_shortest(std::string_view text, double number);

} // namespace cairn::core
