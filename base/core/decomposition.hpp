#pragma once

#include <string>
#include <string_view>

namespace cairn::core {

/// `text` in Unicode's Normalization Form D, where each accent is a character of its own. Two spellings of one word
/// give the same result. Bytes that aren't UTF-8 are kept.
std::string decomposed(std::string_view text);

} // namespace cairn::core
