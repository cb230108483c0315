#pragma once

#include <cairn/io.hpp>
#include <cairn/writer.hpp>

#include <cairn/tree.hpp>
#include <doctest/doctest.h>
#include <ostream>

namespace test {

using namespace cairn;
using namespace std::literals;

/// The error's message, or "ok".
template <class T>
std::string outcome(const Result<T>& result) {
    return result ? "ok" : result.error().message();
}

/// Equal to any text that contains it.
struct Mentions {
    std::string part;

    friend bool operator==(const std::string& text, const Mentions& self) {
        return text.find(self.part) != std::string::npos;
    }
    friend std::ostream& operator<<(std::ostream& out, const Mentions& self) {
        return out << "... " << self.part << " ...";
    }
};

/// The error's code, or nothing for a success.
template <class T>
std::optional<ErrorCode> code_of(const Result<T>& result) {
    return result ? std::nullopt : std::optional(result.error().code());
}

/// Collects notices, and their messages.
struct Notices {
    std::vector<Notice> seen;
    std::vector<std::string> messages;

    NoticeSink sink() {
        return [this](const Notice& notice) {
            seen.push_back(notice);
            messages.push_back(notice.message());
        };
    }
    /// The paths of those that have this code, each followed by a space.
    [[nodiscard]] std::string paths(NoticeCode code) const;
    [[nodiscard]] std::string all() const;
};

template <class Body>
Block build(Body body) {
    Writer out;
    body(out);
    return out.finish().value();
}

Result<Block> load_bytes(std::string_view bytes, const LoadOptions& options = {});
/// With its own copy of the records.
Document document_from(const Block& block);
/// Conflict markers and other comments are left out.
Block block_in(const Document& document);
/// Loads records that are given without the `<Data>` around them.
Block from_xml(const std::string& records);
Result<std::string> save_bytes(const Block& block, const SaveOptions& options = {});
std::string to_xml(const Block& block);
/// The XML of the records alone, on one line.
std::string brief(const Block& block);
/// Whether the block comes back from both backends with the same bytes.
bool survives(const Block& block);

/// The stream as it lies. `==` on blocks compares only their data.
std::string stream_of(const Block& block);

/// Parts of a stream, made without the library.
std::string u32(std::uint64_t number);
std::string record(std::string_view id, int type, std::string_view value);
std::string frame_of(std::string_view stream);
std::string repeat(std::string_view text, std::size_t times);

} // namespace test
