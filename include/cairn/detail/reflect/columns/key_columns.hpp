#pragma once

#include <cairn/detail/reflect/codecs/pointers.hpp>
#include <cairn/detail/reflect/codecs/raw_pointers.hpp>

// Raw pointers, as a column of optional keys.
namespace cairn::detail {

/// Each key is looked up only in the first pass.
template <class Pointer>
class ColumnWriter<Pointer, Packing::key> : public ColumnWriter<std::optional<typename Codec<Pointer>::StoredView>> {
public:
    using Key = std::optional<typename Codec<Pointer>::StoredView>;

    explicit ColumnWriter(const ColumnSite& site)
        : ColumnWriter<Key>(site), encoder_(site.encoder), keys_(site.encoder.out.scratch()) {}

    bool measure(Pointer pointer) {
        const Result<Key> key = Codec<Pointer>::key_of(encoder_, pointer);
        return key ? ColumnWriter<Key>::measure(keys_.emplace_back(*key)) : encoder_.encoding.fail_column(key.error());
    }
    CAIRN_INLINE void write(Pointer /*pointer*/, std::size_t row) { ColumnWriter<Key>::write(keys_[written_++], row); }

private:
    Encoder& encoder_;
    std::pmr::vector<Key> keys_;
    std::size_t written_ = 0;
};

template <class Pointer>
class ColumnReader<Pointer, Packing::key> : public ColumnReader<std::optional<typename Codec<Pointer>::Stored>> {
public:
    using Stored = typename Codec<Pointer>::Stored;
    using Key = std::optional<Stored>;

    bool bind(Decoder& decoder, const Column& column) {
        if constexpr (NumberKey<Stored>) {
            if (column.kind == FixedColumn<Stored>::kind) numbers_ = FixedColumn<Stored>(column);
        }
        if (shape_of<Pointer> == Shape::reference && column.kind != ColumnKind::nulls)
            decoder.links.expect(column.count);
        is_present_ = ColumnReader<Key>::bind(decoder, column);
        return is_present_;
    }
    CAIRN_INLINE Outcome read(Decoder& decoder, Pointer& pointer, std::size_t row) {
        if (!is_present_) return Outcome::done;
        pointer = nullptr;
        if (!has_read_plain_number(row)) {
            const Outcome outcome = ColumnReader<Key>::read(decoder, key_, row);
            if (outcome != Outcome::done || !key_) return outcome;
        }
        return Codec<Pointer>::restore(decoder, site_, view_of_key(*key_), pointer, this->location);
    }

private:
    CAIRN_INLINE bool has_read_plain_number([[maybe_unused]] std::size_t row) {
        if constexpr (NumberKey<Stored>) {
            if (numbers_) key_ = numbers_.at(row);
        }
        return static_cast<bool>(numbers_);
    }

    bool is_present_ = false;
    /// For a column without nulls, whose keys need no converting.
    FixedColumn<std::conditional_t<NumberKey<Stored>, Stored, bool>> numbers_;
    Key key_;
    Links::Site site_;
};

} // namespace cairn::detail
