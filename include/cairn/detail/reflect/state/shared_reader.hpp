#pragma once

#include <cairn/detail/reflect/state/reporter.hpp>
#include <cairn/detail/type_key.hpp>

#include <functional>

namespace cairn {
class UnknownRecords;
}

namespace cairn::detail {

class Decoder;

/// How to make and fill an object behind a `shared_ptr`, with its type erased so that one table can hold them all.
struct SharedType {
    TypeKey key;
    Outcome (*make)(Decoder& decoder, const Value& from, std::shared_ptr<void>& made, const Location& location);
    Outcome (*fill)(Decoder& decoder, const Value& from, const std::shared_ptr<void>& made, const Location& location);
};

/// Reads `$shared`. Each object is made when it is first pointed to.
///
/// In a cycle or a long chain, a pointer may lead to an object that isn't filled yet. A set that is ordered by its
/// objects can't take such a pointer, so the key is postponed until all objects are filled, and so are later hooks.
/// Outside shared objects nothing waits, and every pointer leads to filled objects only.
class CAIRN_API SharedReader {
public:
    /// Work that waits until the shared objects are filled. It is given a copy of its location.
    using Task = std::function<Outcome(const Location&)>;

    explicit SharedReader(Decoder& decoder);
    SharedReader(const SharedReader&) = delete;
    SharedReader& operator=(const SharedReader&) = delete;
    ~SharedReader();

    /// Only a whole document has shared objects.
    void set_document(View root);
    [[nodiscard]] std::size_t object_count() const;
    /// Call it once a value is read.
    void finish();

    /// The index that a reference holds, or a bare number. Nothing after a failure.
    std::optional<std::uint32_t> index_in(const Value& pointer, const Location& location);
    Outcome find_object(std::uint32_t index, const SharedType& type, std::shared_ptr<void>& object,
                        const Location& location);
    /// Lets `unknown` keep the objects that its records point to. False after a failure.
    bool keep_objects_of(UnknownRecords& unknown, const Location& location);
    /// For a reference that is read as a map. That is an error, unless the document turns out to have bare indices,
    /// as then it was written when a map could have that key.
    void doubt_map(std::uint32_t index, const Location& location);

    [[nodiscard]] bool is_inside_object() const { return depth_ != 0; }
    /// Counts the pointers that led to an object which isn't filled yet, so that keys can't be compared.
    [[nodiscard]] std::size_t unfilled_objects() const { return unfilled_objects_; }

    /// Fails, and returns false, where the container may have moved by then.
    bool can_postpone_key(const Location& location);
    Outcome postpone_key(const Location& location, Task insert);
    /// Once a key waits, so do the hooks that follow it, since they may look into its container.
    [[nodiscard]] bool must_postpone_hook() const { return has_postponed_ && temporaries_ == 0; }
    Outcome postpone_hook(const Location& location, Task run);
    /// Calls `read`, which fills an object that is moved afterwards, so that nothing in it can be postponed.
    template <class Read>
    CAIRN_INLINE Outcome in_temporary(Read&& read) {
        ++temporaries_;
        const Outcome outcome = read();
        --temporaries_;
        return outcome;
    }

private:
    struct Table;

    bool has_references();
    void keep_objects();
    bool open_table(const Location& location);
    Outcome fill(std::size_t index);
    Outcome fill_now_or_later(std::size_t index, const Location& location);
    Outcome fill_all_from(std::size_t first);
    Outcome fill_waiting();

    Decoder& decoder_;
    bool is_document_ = false;
    bool has_postponed_ = false;
    bool has_read_bare_index_ = false;
    std::optional<bool> has_references_;
    std::size_t maps_like_references_ = 0;
    /// The levels of all the shared objects that are being filled, one inside another.
    std::size_t depth_ = 0;
    std::size_t temporaries_ = 0;
    std::size_t unfilled_objects_ = 0;
    std::optional<Value> array_;
    std::unique_ptr<Table> table_;
};

} // namespace cairn::detail
