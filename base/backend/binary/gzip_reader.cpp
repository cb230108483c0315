#include "backend/binary/gzip.hpp"

#include <cairn/endian.hpp>

#include "core/byte_stream.hpp"
#include "core/error.hpp"
#include "core/scope_exit.hpp"
#include "platform/parallel.hpp"
#include "stream/deflate/zlib_stream.hpp"
#include "stream/types.hpp"

#include <algorithm>
#include <atomic>

namespace cairn::backend {
namespace {

/// Enough of the content for a `SizeCheck`.
constexpr std::size_t opening_bytes = 64;

struct Member {
    Bytes compressed;
    std::size_t offset;
    std::size_t size;
};

/// The members, if all of them carry our hint and it is plausible.
std::pmr::vector<Member> hinted_members(Bytes file, std::uint64_t largest, std::pmr::memory_resource* memory) {
    std::pmr::vector<Member> members(memory);
    std::uint64_t total = 0;
    while (const std::optional<std::size_t> hint = hinted_size(file)) {
        const std::size_t whole = *hint;
        const std::size_t size = load_little<std::uint32_t>(&file[whole - 4]);
        const bool is_last = whole == file.size();
        if (size == 0 || size > member_content || (size < member_content && !is_last)) break;
        if (size > whole * stream::best_deflate_ratio || total + size > largest) break;
        members.push_back({file.first(whole), static_cast<std::size_t>(total), size});
        total += size;
        file = file.subspan(whole);
    }
    if (!file.empty()) members.clear();
    return members;
}

bool inflate_in_parallel(std::span<const Member> members, unsigned threads, detail::Buffer& content) {
    const std::size_t total = members.back().offset + members.back().size;
    content.reserve(total);
    std::byte* start = content.extend(total);
    std::atomic<bool> is_sound = true;
    platform::run_in_parallel(
        platform::worker_count(threads, members.size()), members.size(), [&](std::size_t job, std::size_t /*worker*/) {
            const Member& member = members[job];
            if (is_sound && !inflate_member(member.compressed, {start + member.offset, member.size})) is_sound = false;
        });
    return is_sound;
}

} // namespace

std::optional<std::size_t> hinted_size(Bytes file) {
    constexpr std::size_t smallest = member_header + member_trailer;
    if (file.size() < smallest || !text_of(file).starts_with(member_start)) return std::nullopt;
    const std::size_t size = load_little<std::uint32_t>(&file[member_start.size()]);
    if (size < smallest || size > std::min(file.size(), 2 * member_content)) return std::nullopt;
    return size;
}

Status inflate_in_order(Bytes file, std::uint64_t size, detail::Buffer& content) {
    z_stream stream{};
    if (inflateInit2(&stream, stream::gzip_window) != Z_OK) return core::out_of_memory("inflating");
    const core::ScopeExit end([&] { inflateEnd(&stream); });
    const std::size_t file_size = file.size();
    const auto damaged = [&](const std::string& cause) {
        return Error(ErrorCode::damaged,
                     cause + ", found at byte " + std::to_string(file_size - file.size()) + " of the file");
    };

    while (content.size() < size) {
        const auto wanted = static_cast<std::size_t>(
            std::min<std::uint64_t>(size - content.size(), std::max<std::size_t>(content.size(), 4096)));
        if (content.room() == 0) content.reserve(content.size() + wanted);
        const std::size_t offered = std::min(wanted, content.room());
        std::span<std::byte> room(content.extend(offered), offered);
        const int result = stream::run_zlib(inflate, stream, Z_NO_FLUSH, file, room);
        content.truncate(content.size() - room.size());

        if (result == Z_STREAM_END) {
            if (file.empty()) break;
            if (!is_gzip(file)) return damaged("trailing bytes follow the gzip data");
            inflateReset(&stream);
        } else if (result == Z_MEM_ERROR) {
            return core::out_of_memory("inflating");
        } else if (result == Z_BUF_ERROR) {
            return damaged("the gzip data is cut short");
        } else if (result != Z_OK) {
            return damaged(std::string("the gzip data is damaged (") +
                           (stream.msg != nullptr ? stream.msg : zError(result)) + ')');
        }
    }
    return {};
}

Result<detail::Buffer> read_binary_file(ByteSource& source, const LoadOptions& options) {
    // Data that doesn't compress grows a little.
    const std::uint64_t largest = stream::largest_stream(options.limits) / 2 * 3 + member_content;
    return core::read_at_most(source, largest + 1, options.memory)
        .and_then([&](detail::Buffer file) -> Result<detail::Buffer> {
            if (file.size() > largest) return stream::too_large(options.limits);
            return file;
        });
}

Result<detail::Buffer> inflate_file(Bytes file, const LoadOptions& options, const SizeCheck& check) {
    if (!is_gzip(file)) return Error(ErrorCode::damaged, "wanted gzip data, which starts with 1F 8B");

    // For a small file, a first look at the start would take about as long as inflating it all.
    constexpr std::size_t small_content = 64 << 10U;
    detail::Buffer content(options.memory);
    const auto small = hinted_members(file, small_content, content.memory());
    if (!small.empty() && inflate_in_parallel(small, 1, content)) {
        if (const Result<std::uint64_t> allowed = check(content.bytes()); allowed && content.size() <= *allowed)
            return content;
    }

    content.truncate(0);
    if (const Status opened = inflate_in_order(file, opening_bytes, content); !opened) return opened.error();
    const Result<std::uint64_t> largest = check(content.bytes());
    if (!largest) {
        // A flipped bit can make the start look too new or too large, so its member's CRC is checked first.
        content.truncate(0);
        const Status first = inflate_in_order(file, member_content + 1, content);
        return first ? largest.error() : first.error();
    }

    // The hint is only a hint: whatever it can't explain is left to zlib, which also says what is wrong.
    content.truncate(0);
    const auto members = hinted_members(file, *largest, content.memory());
    if (!members.empty() && inflate_in_parallel(members, options.threads, content)) return content;
    content.truncate(0);
    if (const Status inflated = inflate_in_order(file, *largest + 1, content); !inflated) return inflated.error();
    return content;
}

} // namespace cairn::backend
