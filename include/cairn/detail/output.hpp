#pragma once

#include <cairn/detail/buffer.hpp>
#include <cairn/detail/scalar.hpp>
#include <cairn/limits.hpp>
#include <cairn/result.hpp>

#include <vector>

namespace cairn::detail {

class Packer;

/// The engine behind `Writer`, which structs are written to directly. It trusts the ids that it is given.
/// After the first failure every call does nothing.
class CAIRN_API Output {
public:
    Output(const Limits& limits, std::pmr::memory_resource* memory);
    /// These leave `other` empty, with its limits and its memory.
    Output(Output&& other) noexcept;
    Output& operator=(Output&& other) noexcept;
    ~Output();

    /// Adds a record, and returns where its `size` bytes go. Null after a failure.
    CAIRN_INLINE std::byte* record(std::string_view id, Type type, std::uint64_t size) {
        const std::uint64_t total = id.size() + header_bytes + size;
        if (!is_direct_ || total > buffer_.room()) return record_slowly(id, type, size);
        return store_header(buffer_.extend_within_room(static_cast<std::size_t>(total)), id, type, size);
    }

    /// Makes room in the open list for whole records, which are `levels` deep. Null after a failure.
    CAIRN_INLINE std::byte* records(std::uint64_t size, std::size_t levels) {
        if (!is_direct_ || size > buffer_.room() || depth_ + levels > limits_.depth)
            return records_slowly(size, levels);
        return buffer_.extend_within_room(static_cast<std::size_t>(size));
    }

    template <Scalar T>
    CAIRN_INLINE void scalar(std::string_view id, T value) {
        if (std::byte* to = record(id, stored_type<T>, sizeof(StoredScalar<T>))) {
            store_little<StoredScalar<T>>(to, value);
        }
    }

    CAIRN_INLINE void string(std::string_view id, std::string_view text) {
        if (std::byte* to = record(id, Type::string, std::uint64_t{text.size()} + 1)) {
            copy_bytes(to, bytes_of(text));
            to[text.size()] = std::byte{0};
        }
    }

    /// Adds an array whose column the caller packs, `levels` deep counting the array. Null where there is nothing
    /// to fill: after a failure, or for no elements.
    CAIRN_INLINE std::byte* array(std::string_view id, std::size_t count, Type kind, std::uint64_t column_bytes,
                                  std::size_t levels) {
        if (!can_nest(id, levels)) return nullptr;
        std::byte* to = record(id, Type::array, count == 0 ? count_bytes : count_bytes + 1 + column_bytes);
        if (to == nullptr) return nullptr;
        store_count(to, count);
        if (count == 0) return nullptr;
        to[count_bytes] = static_cast<std::byte>(kind);
        return to + count_bytes + 1;
    }

    template <Scalar T>
    void scalars(std::string_view id, std::span<const T> values) {
        using Stored = StoredScalar<T>;
        std::byte* to = array(id, values.size(), stored_type<T>, std::uint64_t{values.size()} * sizeof(Stored), 1);
        if (to == nullptr) return;
        if constexpr (sizeof(Stored) == sizeof(T)) {
            store_little(to, values);
        } else {
            for (const T value : values) store_little<Stored>(std::exchange(to, to + sizeof(Stored)), value);
        }
    }

    /// Adds a valid value of any type.
    void copy(std::string_view id, const Value& value);

    /// Starts a list or an array. False after a failure.
    bool open(std::string_view id, Type type);
    void close();

    /// Whether the record `id` may hold `levels` levels, itself included. If not, that is the failure.
    CAIRN_INLINE bool can_nest(std::string_view id, std::size_t levels) {
        return depth_ + levels <= limits_.depth || fail_too_deep(id);
    }

    /// Fails at the innermost open list or array.
    void fail(const Error& error);
    /// Fails at the record `id` that was about to be added.
    void fail(std::string_view id, const Error& error);
    /// Fails without allocating, as a destructor must.
    void abandon() noexcept;

    [[nodiscard]] bool has_failed() const { return error_ || is_abandoned_; }
    [[nodiscard]] std::size_t depth() const { return depth_; }
    [[nodiscard]] const Limits& limits() const { return limits_; }
    [[nodiscard]] std::pmr::memory_resource* memory() const { return buffer_.memory(); }

    /// The whole stream where it is plainly complete; otherwise empty, and `stream` says why.
    [[nodiscard]] Bytes plain_stream() const {
        return is_direct_ && depth_ == 0 && buffer_.size() <= largest_ ? buffer_.bytes() : Bytes();
    }
    /// The whole stream, or the first failure.
    [[nodiscard]] Result<Bytes> stream() const;
    /// Gives the stream's buffer away, and starts again.
    Buffer release();
    /// Starts again with the same buffers. `depth` is the level of the root.
    void clear(std::size_t depth);
    void clear() {
        if (is_direct_ && depth_ == 0) {
            buffer_.truncate(1);
        } else {
            clear(0);
        }
    }
    /// If the only record is a list, makes its records the root's.
    void unwrap_list();

    /// A second output for work on the side. Giving it back lets its buffers be used again.
    Owned<Output> borrow();
    void give_back(Owned<Output> spare) noexcept;

private:
    struct OpenRecord;
    struct Chunk;

    std::byte* record_slowly(std::string_view id, Type type, std::uint64_t size);
    std::byte* records_slowly(std::uint64_t size, std::size_t levels);
    std::byte* extend(std::uint64_t size);
    bool make_room(std::string_view id, std::uint64_t bytes);
    void fail_at(std::optional<std::string_view> next_id, const Error& error);
    bool fail_too_deep(std::string_view id);
    void update_directness();
    [[nodiscard]] RecordPath path_to(std::optional<std::string_view> next_id) const;

    Packer& packer();
    [[nodiscard]] std::uint64_t ceiling() const;
    void pack_rows(OpenRecord& array);
    void finish_array(OpenRecord& array);
    bool replace_with_packed(std::size_t start);

    Buffer buffer_;
    /// Whether a record needs nothing but room: the stream has begun, hasn't failed, and isn't in an array.
    bool is_direct_ = false;
    bool is_abandoned_ = false;
    std::size_t depth_ = 0;
    Limits limits_;
    std::uint64_t largest_;
    std::optional<Error> error_;
    std::pmr::vector<OpenRecord> open_;
    std::pmr::vector<Chunk> chunks_;
    Owned<Packer> packer_;
    Owned<Output> spares_;
    Owned<Output> next_spare_;
};

/// Marks an output as failed if an exception leaves its scope, so that half a save can't pass for a whole one.
class AbandonOnThrow {
public:
    explicit AbandonOnThrow(Output& output) : output_(&output) {}
    AbandonOnThrow(const AbandonOnThrow&) = delete;
    AbandonOnThrow& operator=(const AbandonOnThrow&) = delete;
    ~AbandonOnThrow() {
        if (output_ != nullptr) output_->abandon();
    }

    void dismiss() { output_ = nullptr; }

private:
    Output* output_;
};

} // namespace cairn::detail
