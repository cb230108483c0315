#include "stream/digest.hpp"

#include <cairn/delta.hpp>

#include "core/scratch_memory.hpp"
#include "stream/columns/choice.hpp"
#include "stream/columns/packer.hpp"
#include "stream/types.hpp"

#define XXH_INLINE_ALL
#include <xxhash.h>

// XXH3 gave other values before that.
static_assert(XXH_VERSION_NUMBER >= 800, "Cairn needs xxHash 0.8 or later.");

namespace cairn {

std::uint64_t stream::digest_of_bytes(Bytes bytes) { return XXH3_64bits(bytes.data(), bytes.size()); }

Result<std::uint64_t> digest(View view, const Limits& limits) {
    const detail::Value root{Type::list, view.bytes()};
    core::ScratchMemory scratch(std::pmr::new_delete_resource());
    if (!detail::needs_repacking(root, &scratch)) return stream::digest_of_bytes(root.bytes);
    detail::Buffer usual;
    detail::Packer packer(usual, detail::Format::two, stream::largest_stream(limits), &scratch);
    packer.append_repacked(root);
    if (packer.has_given_up()) return stream::too_large(limits);
    return stream::digest_of_bytes(usual.bytes());
}

} // namespace cairn
