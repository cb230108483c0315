#pragma once

#include "support/check.hpp"

#include <cairn/save.hpp>

namespace test {

/// The records of `value` as XML on one line, once it has come back from both backends with the same bytes.
template <class T>
std::string stored(const T& value, const Context& context = {}) {
    const Result<Block> block = encode(value, {.context = context});
    if (!block) return outcome(block);
    CHECK(survives(*block));
    const Result<T> again = decode<T>(block->view(), {.context = context});
    if (!again) return outcome(again);
    if constexpr (std::equality_comparable<T> && std::is_copy_constructible_v<T>) CHECK((*again == value));
    CHECK(encode(*again, {.context = context}).value() == *block);
    return brief(*block);
}

template <class T>
Result<T> read(const std::string& records, const LoadOptions& options = {}) {
    const Block block = from_xml(records);
    return decode<T>(block.view(), options);
}

/// Saves as one type, and loads as another.
template <class To, class From>
Result<To> reread(const From& value, const LoadOptions& options = {}) {
    const Block block = encode(value, {.context = options.context}).value();
    return decode<To>(block.view(), options);
}

} // namespace test
