#pragma once

#include <cairn/byte_stream.hpp>
#include <cairn/detail/buffer.hpp>
#include <cairn/options.hpp>

#include "core/number_text.hpp"
#include "core/text.hpp"
#include "stream/extent.hpp"
#include "stream/scalar.hpp"

namespace cairn::backend {

/// Gathers small pieces of text for a sink. It keeps the first failure, and drops what comes after it.
class TextOutput {
public:
    TextOutput(ByteSink& sink, const SaveOptions& options)
        : sink_(sink), limits_(options.limits), buffer_(options.memory) {
        buffer_.reserve(capacity);
    }

    CAIRN_INLINE void put(std::string_view text) {
        if (text.size() > buffer_.room()) {
            put_slowly(text);
        } else if (!text.empty()) {
            std::memcpy(buffer_.extend_within_room(text.size()), text.data(), text.size());
        }
    }

    void put_spaces(std::size_t count) {
        constexpr std::string_view spaces = "                                ";
        for (; count > spaces.size(); count -= spaces.size()) put(spaces);
        if (buffer_.room() < spaces.size()) flush();
        std::memcpy(buffer_.extend_within_room(count), spaces.data(), spaces.size()); // A fixed size is faster.
    }

    /// A bool or a number.
    void put_scalar(Type type, const std::byte* value) {
        if (buffer_.room() < core::longest_number) flush();
        char* start = reinterpret_cast<char*>(buffer_.data() + buffer_.size());
        buffer_.extend_within_room(static_cast<std::size_t>(stream::write_scalar(start, type, value) - start));
    }

    void put_hex(std::string_view bytes) {
        constexpr std::size_t step = 4096;
        for (std::size_t done = 0; done < bytes.size() && status_; done += step)
            put(core::to_hex(bytes.substr(done, step)));
    }

    void fail(const Error& error) {
        if (status_) status_ = error;
    }
    [[nodiscard]] bool has_failed() const { return !status_; }

    Status finish() {
        flush();
        return status_;
    }

private:
    static constexpr std::size_t capacity = std::size_t{64} << 10;

    CAIRN_NOINLINE void put_slowly(std::string_view text) {
        flush();
        send(bytes_of(text));
    }

    void flush() {
        send(buffer_.bytes());
        buffer_.truncate(0);
    }

    void send(Bytes bytes) {
        total_ += bytes.size();
        if (total_ > limits_.expanded_bytes) fail(stream::too_expanded(limits_));
        if (status_ && !bytes.empty()) status_ = sink_.write(bytes);
    }

    ByteSink& sink_;
    const Limits& limits_;
    detail::Buffer buffer_;
    std::uint64_t total_ = 0;
    Status status_;
};

} // namespace cairn::backend
