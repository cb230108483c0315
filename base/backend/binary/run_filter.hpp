#pragma once

#include <cairn/type.hpp>

#include "backend/binary/part_builder.hpp"

namespace cairn::backend {

/// Turns runs of fixed-width values into planes. It takes all its memory when it is made.
class RunFilter {
public:
    /// No run will have more bytes than `largest_run`, nor more values than `longest_run`.
    RunFilter(std::size_t largest_run, std::pmr::memory_resource* memory);

    /// The most that a run of `size` bytes adds to a part.
    static constexpr std::size_t bound(std::size_t size) { return size + size / 4 + 128; }

    /// `run` holds at least one value of `type`.
    void add(Bytes run, Type type, PartBuilder& part);

private:
    template <class T>
    class Typed;

    detail::Buffer others_;
    detail::Buffer codes_;
    detail::Buffer plane_;
};

} // namespace cairn::backend
