#pragma once

#include "stream/delta/format.hpp"

namespace cairn::stream::delta {

/// Collects the steps that give a result from front to back. It joins neighbours of one kind. Each `from` is an offset
/// in the base.
class ScriptWriter {
public:
    /// The next steps count in values of this width where they can, so that columns whose changes lie in the same rows
    /// get the same steps, which deflate then writes once.
    void prefer_width(std::size_t width) { preferred_width_ = width; }

    void copy(std::size_t from, std::size_t size);
    /// The bytes at `from`, which read as `before`, become `after`.
    void change(std::size_t from, Bytes before, Bytes after);
    void insert(Bytes bytes);

    /// Until `end_recoding`, each byte of the base reads as its new code.
    void recode(std::span<const std::byte> new_codes);
    void end_recoding();

    /// Call it before the areas are read.
    void flush();

    detail::Buffer script;
    detail::Buffer data;

private:
    void add(Step step, std::size_t size);
    /// Sets the width, and gives the size in it.
    std::uint64_t count_in_values(std::size_t size, std::size_t preferred_width);
    void seek(std::size_t position);
    void write(Step step, std::uint64_t number);
    void write(Control control);

    Step pending_ = Step::copy;
    std::size_t pending_size_ = 0;
    std::size_t pending_width_ = 1;
    std::size_t preferred_width_ = 1;
    /// What a reader has after the steps that are written.
    std::size_t width_ = 1;
    /// Where a reader is in the base, after the pending step too.
    std::size_t position_ = 0;
};

} // namespace cairn::stream::delta
