#include "backend/binary/frame.hpp"
#include "backend/binary/gzip.hpp"
#include "backend/binary/intact_members.hpp"
#include "backend/binary/packed_reader.hpp"
#include "backend/binary/part_reader.hpp"
#include "backend/salvage.hpp"
#include "stream/checksum.hpp"
#include "stream/salvage/stream_salvager.hpp"

#include <algorithm>
#include <map>

namespace cairn::backend {
namespace {

using stream::PartialStream;

/// What is left of a stream, and the checksum of all of it, unless that is lost too.
struct Remains {
    PartialStream stream;
    std::optional<std::uint32_t> checksum;
};

struct IntactPart {
    PartHeader header;
    const IntactMember* member;
};

/// Whether only members follow `position`, as their hints tell. The last may be cut short only with `may_be_cut`.
bool do_members_reach_the_end(Bytes file, std::size_t position, bool may_be_cut) {
    Bytes rest = file.subspan(position);
    while (const std::optional<std::size_t> size = hinted_size(rest)) rest = rest.subspan(*size);
    return rest.empty() || (may_be_cut && member_start.starts_with(text_of(rest).substr(0, member_start.size())));
}

/// The identity in an unbroken row of parts that is too long to lie inside another member, whose stored blocks would
/// break it up.
std::optional<StreamIdentity> identity_of_long_row(std::span<const IntactPart> parts) {
    const IntactPart* first = parts.data();
    std::size_t end = 0;
    for (const IntactPart& part : parts) {
        if (part.member->start != end || part.header.stream != first->header.stream) first = &part;
        end = part.member->end;
        if (end - first->member->start > largest_stored_block) return part.header.stream;
    }
    return std::nullopt;
}

/// Which stream the file holds. A blob may hold another packed file, whose members show once the outer one is damaged.
std::optional<StreamIdentity> own_identity(Bytes file, std::span<const IntactPart> parts) {
    if (parts.empty()) return std::nullopt;
    if (parts.front().member->start == 0) return parts.front().header.stream;

    // The first header is unproven, and a flipped bit may have hit either half of its identity.
    if (const std::optional<PartHeader> first = header_in_member(file)) {
        for (const IntactPart& part : parts) {
            const StreamIdentity identity = part.header.stream;
            if (identity.length == first->stream.length || identity.checksum == first->stream.checksum) return identity;
        }
    }

    if (const std::optional<StreamIdentity> identity = identity_of_long_row(parts)) return identity;

    // An inner file starts later than the outer one, and ends sooner, unless a cut ends both.
    const IntactPart& last = parts.back();
    const auto is_its_first = [&](const IntactPart& part) {
        return part.header.stream == last.header.stream && part.header.start == 0;
    };
    const bool is_start_destroyed = !text_of(file).starts_with(member_start);
    if (std::ranges::any_of(parts, is_its_first)) return std::nullopt;
    if (!do_members_reach_the_end(file, last.member->end, is_start_destroyed)) return std::nullopt;
    return last.header.stream;
}

std::optional<Remains> from_parts(Bytes file, std::span<const IntactMember> members, const LoadOptions& options) {
    std::vector<IntactPart> parts;
    for (const IntactMember& member : members) {
        const std::optional<PartHeader> header = PartHeader::read(member.content.bytes());
        if (header && header->part_size() == member.content.size()) parts.push_back({*header, &member});
    }
    const std::optional<StreamIdentity> identity = own_identity(file, parts);
    if (!identity || identity->length > stream::largest_stream(options.limits)) return std::nullopt;
    std::ranges::sort(parts, {}, [](const IntactPart& part) { return part.header.start; });

    PartialStream stream(identity->length, options.memory);
    detail::Buffer range(options.memory);
    std::uint64_t next_start = 0;
    for (const auto& [header, member] : parts) {
        if (header.stream != *identity || header.start < next_start) continue;
        next_start = std::uint64_t{header.start} + header.size;
        range.truncate(0);
        if (!unpack_part(header, member->content.bytes(), range.extend(header.size))) continue;
        stream.add(header.start, range.bytes());
        for (const stream::Landmark& landmark : landmarks_of(header, member->content.bytes())) stream.add(landmark);
    }
    return Remains{std::move(stream), identity->checksum};
}

/// Pieces of a frame, by where they start in it.
using FramePieces = std::map<std::uint64_t, Bytes>;

bool fits_at(std::uint64_t offset, const IntactMember& member, std::uint64_t frame_bytes) {
    return offset < frame_bytes &&
           member.content.size() == std::min<std::uint64_t>(member_content, frame_bytes - offset);
}

/// Places members by their number from the file's start. The hints of damaged ones lead past them.
/// Nothing if the sizes show that a whole member is missing, since nothing says which.
std::optional<FramePieces> count_from_start(Bytes file, std::span<const IntactMember> members,
                                            std::uint64_t frame_bytes) {
    FramePieces pieces;
    std::size_t position = 0;
    std::uint64_t offset = 0;
    for (const IntactMember& member : members) {
        for (; position < member.start; offset += member_content) {
            const std::optional<std::size_t> size = hinted_size(file.subspan(position));
            if (!size) return pieces;
            position += *size;
        }
        const bool is_inside_another = position != member.start;
        if (is_inside_another || offset >= frame_bytes) continue;
        if (!fits_at(offset, member, frame_bytes)) return std::nullopt;
        pieces[offset] = member.content.bytes();
        position = member.end;
        offset += member_content;
    }
    return pieces;
}

/// Adds the unbroken row of members that ends the file, if its last has the size of the frame's last.
/// Where that is a whole member's size it proves nothing, as the file may be cut after any member, so none is added.
void count_from_end(Bytes file, std::span<const IntactMember> members, std::uint64_t frame_bytes, FramePieces& pieces) {
    const std::uint64_t last_placed = pieces.rbegin()->first;
    std::size_t position = file.size();
    std::uint64_t offset = frame_bytes / member_content * member_content;
    for (auto member = members.rbegin(); offset > last_placed && member != members.rend(); ++member) {
        if (member->end != position || !fits_at(offset, *member, frame_bytes)) return;
        pieces[offset] = member->content.bytes();
        position = member->start;
        offset -= member_content;
    }
}

/// A frame's members don't say where they belong. The first of `members` starts the file.
FramePieces place_members(Bytes file, std::span<const IntactMember> members, std::uint64_t frame_bytes) {
    std::optional<FramePieces> pieces = count_from_start(file, members, frame_bytes);
    if (!pieces) return {{0, members.front().content.bytes()}};
    count_from_end(file, members, frame_bytes, *pieces);
    return std::move(*pieces);
}

/// The bytes of a piece that lie between two offsets in the frame. `start` is the piece's own.
Bytes piece_between(Bytes piece, std::uint64_t start, std::uint64_t from, std::uint64_t to) {
    const auto inside = [&](std::uint64_t offset) {
        return static_cast<std::size_t>(std::clamp<std::uint64_t>(offset, start, start + piece.size()) - start);
    };
    return piece.first(inside(to)).subspan(inside(from));
}

Remains from_pieces(const FramePieces& pieces, std::uint64_t frame_bytes, const LoadOptions& options) {
    const std::uint64_t stream_start = frame_header_size(pieces.begin()->second);
    const std::uint64_t stream_end = frame_bytes - frame_trailer;
    PartialStream stream(stream_end - stream_start, options.memory);
    std::string trailer;
    for (const auto& [offset, bytes] : pieces) {
        stream.add(std::max(offset, stream_start) - stream_start,
                   piece_between(bytes, offset, stream_start, stream_end));
        trailer += text_of(piece_between(bytes, offset, stream_end, frame_bytes));
    }
    if (trailer.size() != frame_trailer) return {std::move(stream), std::nullopt};
    return {std::move(stream), load_little<std::uint32_t>(bytes_of(trailer).data())};
}

std::optional<Remains> find_remains(Bytes file, std::span<const IntactMember> members, const LoadOptions& options) {
    // A bare frame has no proof but its checksum, so it must be all there.
    if (const Result<std::uint64_t> size = frame_size(file, options.limits); size && *size <= file.size()) {
        Remains remains = from_pieces({{0, file}}, *size, options);
        const Bytes whole = remains.stream.bytes({0, remains.stream.size()}).value_or(Bytes());
        if (stream::checksum(whole) == remains.checksum) return remains;
    }
    const bool is_first_intact = !members.empty() && members.front().start == 0;
    if (!is_first_intact || is_packed(members.front().content.bytes())) return from_parts(file, members, options);
    const Result<std::uint64_t> size = frame_size(members.front().content.bytes(), options.limits);
    if (!size) return std::nullopt;
    return from_pieces(place_members(file, members, *size), *size, options);
}

/// Whether sound members hold other data than was saved. Nothing then says which of them is wrong.
bool contradicts_checksum(const Remains& remains) {
    const std::optional<Bytes> whole = remains.stream.bytes({0, remains.stream.size()});
    return whole && remains.checksum && stream::checksum(*whole) != *remains.checksum;
}

} // namespace

bool has_intact_parts(Bytes file, const LoadOptions& options) {
    if (text_of(file).find(member_start.substr(member_start.size() / 2)) == std::string_view::npos) return false;
    const Result<std::optional<IntactMember>> found = find_first_intact_member(file, options);
    if (!found || !*found) return false;
    // A frame needs its first member. A first part that lies later is that of another file inside this one.
    const std::optional<PartHeader> part = PartHeader::read((*found)->content.bytes());
    return (*found)->start == 0 || (part && part->start != 0);
}

Result<Salvaged> salvage_binary(ByteSource& source, const LoadOptions& options, LostValues lost_values) {
    const Result<detail::Buffer> file = read_binary_file(source, options);
    if (!file) return file.error();
    if (options.report != nullptr) options.report->checksum = Checksum::matches;
    Result<Block> block = open_binary_file(file->bytes(), options);
    if (block) return Salvaged{std::move(*block)};
    const Error& error = block.error();
    // A file whose start is destroyed looks like another program's.
    const bool may_be_foreign = error.code() == ErrorCode::other_format;
    if (error.code() != ErrorCode::damaged && error.code() != ErrorCode::checksum && !may_be_foreign) return error;
    const Result<std::optional<Remains>> remains =
        find_intact_members(file->bytes(), options).transform([&](const std::vector<IntactMember>& members) {
            return find_remains(file->bytes(), members, options);
        });
    if (!remains) return remains.error();
    const std::optional<Remains>& found = *remains;
    if (!found && may_be_foreign) {
        MemorySource again(file->bytes());
        return stream::nothing_to_rescue(is_gzip(file->bytes()) ? error : refuse_unknown_form(again, options));
    }
    if (!found || contradicts_checksum(*found)) return stream::nothing_to_rescue(error);
    const bool is_whole = found->checksum && found->stream.known_bytes() == found->stream.size();
    if (options.report != nullptr && !is_whole) options.report->checksum = Checksum::differs;
    return stream::StreamSalvager(found->stream, options, lost_values).run(error);
}

} // namespace cairn::backend
