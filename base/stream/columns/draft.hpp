#pragma once

#include <cairn/block.hpp>

#include "stream/columns/cells.hpp"

namespace cairn::stream {

/// A record that is put together from stretches of other streams, which it borrows. It takes memory only for what is
/// new, and its arrays are written by column.
class Draft {
public:
    /// An empty list or array.
    Draft(std::string_view id, Type type) : id_(id), type_(type) {}
    /// A copy of a value.
    Draft(std::string_view id, Cell value) : id_(id), type_(value.type()), copied_(std::move(value)) {}

    /// These add children. In an array they must be anonymous.
    void add(const Cells& children);
    void add(Draft child);
    [[nodiscard]] std::size_t size() const { return size_; }

    /// The children of this list as a stream. `expected_bytes` saves growing the buffer.
    [[nodiscard]] Result<detail::Buffer> to_stream(const Limits& limits, std::size_t expected_bytes = 0) const;

private:
    friend class DraftWriter;

    /// A stretch that is kept as it is, or else one child that is made.
    struct Part {
        Cells kept{};
        std::shared_ptr<const Draft> made{};

        [[nodiscard]] std::size_t size() const { return made ? 1 : kept.size(); }
    };

    /// Joins it to the last part where it can, and leaves out an empty one.
    static void append(std::vector<Part>& parts, const Part& part);

    std::string_view id_;
    Type type_;
    std::optional<Cell> copied_;
    std::vector<Part> parts_;
    std::size_t size_ = 0;
};

/// The block of a buffer that holds just a valid stream.
Block block_of(detail::Buffer stream);

} // namespace cairn::stream
