#pragma once

#include <cairn/detail/reflect/state/reporter.hpp>
#include <cairn/detail/type_key.hpp>

namespace cairn {
class UnknownRecords;
}

namespace cairn::detail {

struct Class;
class Decoder;

/// A shared object that has been made. The pointer leads to the whole of it, and not to one of its bases.
struct MadeObject {
    std::shared_ptr<void> pointer;
    /// Null unless a registry made it.
    const Class* registered = nullptr;
};

/// How to make and fill an object behind a `shared_ptr`, with its type erased so that one table can hold them all.
struct SharedType {
    TypeKey key;
    Outcome (*make)(Decoder& decoder, const Value& from, MadeObject& made, const Location& location);
    Outcome (*fill)(Decoder& decoder, const Value& from, const MadeObject& made, const Location& location);
};

/// Reads `$shared`. Each object is made when it is first pointed to. In a cycle or a long chain, a pointer may lead to
/// an object that isn't filled yet, which `Postponed` is told of.
class CAIRN_API SharedReader {
public:
    static constexpr std::uint32_t no_object = UINT32_MAX;

    explicit SharedReader(Decoder& decoder);
    SharedReader(const SharedReader&) = delete;
    SharedReader& operator=(const SharedReader&) = delete;
    ~SharedReader();

    /// Only a whole document has shared objects.
    void set_document(View root);
    std::size_t object_count();
    /// Call it once a value is read.
    void finish();

    /// The index that a reference holds, or a bare number. Nothing after a failure.
    std::optional<std::uint32_t> index_in(const Value& pointer, const Location& location);
    /// Sets `object` to the part of the object that is a `type`.
    Outcome find_object(std::uint32_t index, const SharedType& type, std::shared_ptr<void>& object,
                        const Location& location);
    /// Lets `unknown` keep the objects that its records point to. False after a failure.
    bool keep_objects_of(UnknownRecords& unknown, const Location& location);
    /// For a reference that is read as a map. That is an error, unless the document turns out to have bare indices,
    /// as then it was written when a map could have that key.
    void doubt_map(std::uint32_t index, const Location& location);

    [[nodiscard]] bool is_inside_object() const { return depth_ != 0; }
    /// The innermost object that is being filled, or `no_object`.
    [[nodiscard]] std::uint32_t current_object() const { return current_; }
    /// Lets go of all the objects, and says for each index whether that was the end of its object.
    std::vector<bool> release_objects();

private:
    struct Table;

    /// `$shared`. It is looked for late, as most documents have no pointers.
    const std::optional<Value>& array();
    bool has_references();
    void keep_objects();
    bool open_table(const Location& location);
    Outcome make(std::size_t index);
    Outcome fill(std::size_t index);
    Outcome fill_now_or_later(std::size_t index, const Location& location);
    Outcome fill_all_from(std::size_t first);

    Decoder& decoder_;
    bool is_document_ = false;
    bool has_read_bare_index_ = false;
    std::optional<bool> has_references_;
    std::size_t maps_like_references_ = 0;
    /// The levels of all the shared objects that are being filled, one inside another.
    std::size_t depth_ = 0;
    std::uint32_t current_ = no_object;
    std::optional<View> unsearched_;
    std::optional<Value> array_;
    std::unique_ptr<Table> table_;
};

} // namespace cairn::detail
