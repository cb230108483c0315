#pragma once

#include "harness.hpp"
#include "workloads.hpp"

#include <streambuf>

namespace bench {

/// Appends to a string that keeps its memory, for peers that write to streams.
class ReusedBuffer final : public std::streambuf {
public:
    void clear() { setp(storage_.data(), storage_.data() + storage_.size()); }
    [[nodiscard]] std::string_view text() const { return {storage_.data(), pptr()}; }

private:
    int_type overflow(int_type c) override;

    std::string storage_;
};

class BorrowedBuffer final : public std::streambuf {
public:
    explicit BorrowedBuffer(std::string_view text) {
        char* start = const_cast<char*>(text.data());
        setg(start, start, start + text.size());
    }
};

/// A peer's rows for *world*: bare, with zlib at its default level, and with Cairn's own compressor and level.
void add_world_rows(const std::string& peer, const std::function<std::string_view(const World&)>& encode,
                    const std::function<World(std::string_view)>& decode);

} // namespace bench
