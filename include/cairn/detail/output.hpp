#pragma once

#include <cairn/detail/buffer.hpp>
#include <cairn/detail/columns/arrays.hpp>
#include <cairn/detail/columns/fixed.hpp>
#include <cairn/limits.hpp>
#include <cairn/result.hpp>

#include <memory>
#include <vector>

namespace cairn::core {
class ScratchMemory;
}

namespace cairn::detail {

struct OpenRecord;
class Output;

/// What must end a writer's stream, and is collected while that is written: its shared objects.
class Appendix {
public:
    virtual ~Appendix() = default;

    virtual void write(Output& out) = 0;
};

/// The engine behind `Writer`, which structs are written to directly. It trusts the ids that it is given.
/// After the first failure every call does nothing.
class CAIRN_API Output {
public:
    Output(const Limits& limits, std::pmr::memory_resource* memory);
    /// An output for work on the side, in the scratch memory of `parent`. `depth` is the level of its root.
    Output(Output& parent, std::size_t depth);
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

    /// Adds an array, and returns where its column goes. Null where there is nothing to fill: after a failure, or for
    /// no elements.
    CAIRN_INLINE std::byte* array(std::string_view id, std::size_t count, ColumnKind kind, const ColumnPlan& plan) {
        if (!can_nest(id, 1 + plan.levels)) return nullptr;
        std::byte* to = record(id, Type::array, array_bytes(count, plan.bytes));
        if (to == nullptr) return nullptr;
        to = store_array_head(to, count, kind);
        return count != 0 ? to : nullptr;
    }

    template <Scalar T>
    void scalars(std::string_view id, std::span<const T> values) {
        FixedBuilder<T> column;
        if (std::byte* to = array(id, values.size(), column.kind(), column.plan(values.size()))) {
            column.place(to, values.size());
            column.write_run(values, 0);
        }
    }

    /// Adds a valid value of any type. Its arrays get the kinds that the format chooses, whatever they have.
    void copy(std::string_view id, const Value& value);
    /// Adds an array of at least one element from a column of any layout, whose depth the caller has checked.
    void repack(std::string_view id, const Column& column);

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
    [[nodiscard]] RecordPath path_of_next(std::string_view id) const;
    /// Fails without allocating, as a destructor must.
    void abandon() noexcept;

    [[nodiscard]] bool has_failed() const { return error_ || is_abandoned_; }
    [[nodiscard]] std::size_t depth() const { return depth_; }
    [[nodiscard]] const Limits& limits() const { return limits_; }
    [[nodiscard]] std::pmr::memory_resource* memory() const { return buffer_.memory(); }
    /// Memory for work on the side, which stays with the output for the next time.
    [[nodiscard]] std::pmr::memory_resource* scratch() { return scratch_ != nullptr ? scratch_ : make_scratch(); }

    /// The whole stream where it is plainly complete; otherwise empty, and `stream` says why.
    [[nodiscard]] Bytes plain_stream() const {
        return is_direct_ && depth_ == 0 && buffer_.size() <= largest_ ? buffer_.bytes() : Bytes();
    }
    /// The whole stream, or the first failure.
    [[nodiscard]] Result<Bytes> stream() const;
    /// Gives the stream's buffer away, and starts again.
    Buffer release();
    /// Starts again with the same buffers.
    void clear() {
        if (is_direct_ && depth_ == 0 && !appendix) {
            buffer_.truncate(1);
        } else {
            clear_slowly();
        }
    }
    /// If the only record is a list, and no reference, makes its records the root's.
    void unwrap_list();

    std::unique_ptr<Appendix> appendix;

private:
    void clear_slowly();
    std::pmr::memory_resource* make_scratch();
    std::byte* record_slowly(std::string_view id, Type type, std::uint64_t size);
    std::byte* records_slowly(std::uint64_t size, std::size_t levels);
    std::byte* extend(std::uint64_t size);
    bool make_room(std::string_view id, std::uint64_t bytes);
    void fail_at(std::optional<std::string_view> next_id, const Error& error);
    bool fail_too_deep(std::string_view id);
    void update_directness();
    [[nodiscard]] std::uint64_t ceiling() const;

    Buffer buffer_;
    /// Whether a record needs nothing but room: the stream has begun, hasn't failed, and isn't in an array.
    bool is_direct_ = false;
    bool is_abandoned_ = false;
    std::size_t depth_ = 0;
    Limits limits_;
    std::uint64_t largest_;
    std::optional<Error> error_;
    Owned<core::ScratchMemory> own_scratch_;
    std::pmr::memory_resource* scratch_ = nullptr;
    std::pmr::vector<OpenRecord> open_;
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
