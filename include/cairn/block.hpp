#pragma once

#include <cairn/detail/buffer.hpp>
#include <cairn/view.hpp>

namespace cairn {

/// Owns a valid stream of either format, without the classic forms. Its views stay valid when it is moved.
class CAIRN_API Block {
public:
    /// No records.
    Block() = default;
    /// A copy of the records, on the heap.
    explicit Block(View view);
    Block(const Block& other);
    Block(Block&& other) noexcept;
    Block& operator=(Block other) noexcept;
    ~Block();

    /// Validates and copies a stream, making the classic forms canonical.
    static Result<Block> from_bytes(Bytes stream, const LoadOptions& options = {});

    [[nodiscard]] View view() const&;
    void view() const&& = delete;

    bool operator==(const Block& other) const { return view() == other.view(); }

private:
    friend struct detail::Access;

    detail::Buffer storage_;
    Bytes stream_;
    std::unique_ptr<detail::Scope> scope_;
};

} // namespace cairn
