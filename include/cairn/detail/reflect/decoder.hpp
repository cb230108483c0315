#pragma once

#include <cairn/fields.hpp>

namespace cairn::detail {

/// `skipped` is a value whose type or name is unknown, where the caller allows that. Its holder leaves it out.
enum class Outcome : std::uint8_t { done, skipped, failed };

/// The way from the root to the value being read, linked through the stack.
struct Trail {
    const Trail* parent = nullptr;
    std::string_view id{};
    std::size_t index = 0; ///< Where there is no id.
};

class Decoder;

/// How to make and fill an object behind a `shared_ptr`, with its type erased so that one table can hold them all.
struct SharedType {
    TypeKey key;
    Outcome (*make)(Decoder& decoder, const Value& from, std::shared_ptr<void>& made, const Trail& trail);
    Outcome (*fill)(Decoder& decoder, const Value& from, const std::shared_ptr<void>& made, const Trail& trail);
};

/// Counts of what makes the keys of a set or a map doubtful. A container compares them with those at its start.
struct KeyDoubts {
    /// Names that were read as another, or skipped, so that keys which differed may now be equal.
    std::size_t replaced_names = 0;
    /// Pointers that led to a shared object which isn't filled yet, so that keys can't be compared.
    std::size_t unfilled_objects = 0;
};

/// Whether a list whose records have different ids, as a struct's do, may be read as a sequence.
enum class MixedIds : std::uint8_t { refuse, allow };

/// The state of one call to `decode`, and all of its work that needs no template.
class CAIRN_API Decoder {
public:
    /// `source` is what the root trail stands for.
    Decoder(const Record& source, const LoadOptions& options);
    Decoder(View root, const LoadOptions& options);
    Decoder(const Decoder&) = delete;
    Decoder& operator=(const Decoder&) = delete;
    ~Decoder();

    [[nodiscard]] const Context& context() const { return options_.context; }
    [[nodiscard]] bool skips_unknown() const { return options_.unknown_names == UnknownNames::skip; }

    /// The root's one anonymous record, if that is all it has and it is no list.
    [[nodiscard]] std::optional<Value> sole_value() const;
    /// The result of the whole call.
    Status finish(Outcome outcome);

    Outcome fail(const Trail& trail, const Error& error);
    Outcome mismatch(const Trail& trail, const Value& found, Type wanted);
    Outcome check(const Trail& trail, const Status& status) {
        return status ? Outcome::done : fail(trail, status.error());
    }
    Outcome too_many(const Trail& trail, std::size_t found, std::size_t room);
    /// For a key that its container has already. It fails, unless a replaced name may be the cause.
    Outcome repeated(const Trail& trail, const KeyDoubts& start);
    /// Fails or skips, as the caller chose. `what` is "type" or "enumerator".
    Outcome unknown_name(const Trail& trail, std::string_view what, const Value& name);
    void note_fallback(const Trail& trail, const Value& name, std::string_view fallback);
    void note_former_name() { ++key_doubts_.replaced_names; }
    void note_missing(const Trail& trail);
    [[nodiscard]] KeyDoubts key_doubts() const { return key_doubts_; }

    /// Counts objects against the memory limit before they are made.
    bool charge(const Trail& trail, std::uint64_t count, std::size_t size) {
        if (count * size > memory_left_) return fail_for_memory(trail);
        memory_left_ -= count * size;
        return true;
    }
    /// Null after a failure. The decoder owns its cursors, so that column readers need no destructor.
    ColumnCursor* open_cursor(const Column& column, const Trail& trail);
    [[nodiscard]] std::size_t cursor_count() const { return cursors_.size(); }
    void close_cursors_from(std::size_t first);

    /// Where a list's schema version is older, runs the steps, and points `records` into `migrated`.
    bool bring_up_to_date(const StructInfo& info, Bytes& records, std::optional<Block>& migrated, const Trail& trail);
    /// Sets `found[k]` to the id, inside `records`, of field k's record, and leaves it null where there is none.
    bool match(const StructInfo& info, Bytes records, std::span<std::string_view> found, const Trail& trail,
               UnknownRecords* unknown);
    /// The same for a column of lists. Where that can't be read field by field, returns false without failing.
    bool match_columns(const StructInfo& info, const Column& lists, std::span<std::string_view> found,
                       const Trail& trail);

    /// The elements of an array, or the records of a list.
    bool elements_of(const Value& from, Column& elements, const Trail& trail, MixedIds mixed_ids = MixedIds::refuse);
    /// For a list that is read as a map: gives a notice if it starts as a struct or a variant does.
    void note_if_struct(Bytes records, const Trail& trail);
    /// The record `id` of a list that starts with `$type`, such as the type's name itself.
    bool find_tagged(const Value& from, std::string_view id, Value& found, const Trail& trail);

    Outcome shared(const Value& index, const SharedType& type, std::shared_ptr<void>& object, const Trail& trail);
    [[nodiscard]] bool is_in_shared_object() const { return shared_depth_ != 0; }

    /// Work that waits until the shared objects are filled. It is given a copy of its trail.
    using Task = std::function<Outcome(const Trail&)>;
    /// False, with a notice, where the container may have moved by then.
    bool can_postpone_key(const Trail& trail);
    Outcome postpone_key(const Trail& trail, Task insert);
    /// Once a key waits, so do the hooks that follow it, since they may look into its container.
    [[nodiscard]] bool must_postpone_hook() const { return has_postponed_ && temporaries_ == 0; }
    Outcome postpone_hook(const Trail& trail, Task run);
    /// Calls `read`, which fills an object that is moved afterwards, so that nothing in it can be postponed.
    template <class Read>
    CAIRN_INLINE Outcome in_temporary(Read&& read) {
        ++temporaries_;
        const Outcome outcome = read();
        --temporaries_;
        return outcome;
    }

    /// A value as a record for the game's own code, and its errors back again.
    [[nodiscard]] static Record lend(const Value& value);

private:
    struct Shared;
    struct Reported;
    struct Free {
        void operator()(Shared* shared) const;
        void operator()(Reported* reported) const;
    };

    /// Fails if it is too new. `version` stays empty where none is stored.
    bool read_version(const StructInfo& info, Bytes records, std::optional<std::uint32_t>& version, const Trail& trail);
    /// Checks once that unpacking arrays element by element can't take for ever.
    bool may_unpack(const Trail& trail);
    bool fail_for_memory(const Trail& trail);
    void notify(NoticeCode code, const Trail& trail, const std::string& text) const;
    /// The same, once for all the elements of an array.
    void notify_once(NoticeCode code, const Trail& trail, const std::string& text);
    bool is_first_report(const Trail& trail, const std::string& topic);
    void note(std::vector<std::string>& list, const Trail& trail);
    bool check_element_ids(Bytes records, const Trail& trail, MixedIds mixed_ids);
    bool match_out_of_order(const StructInfo& info, Bytes records, std::span<std::string_view> found,
                            const Trail& trail, UnknownRecords* unknown);
    bool match_by_position(Bytes records, std::span<std::string_view> found, const Trail& trail);
    void note_former_ids(const StructInfo& info, Bytes records, std::span<const std::string_view> found,
                         const Trail& trail);
    bool keep_unknown(const StructInfo& info, Bytes records, std::span<const std::string_view> found,
                      const Trail& trail, UnknownRecords* unknown);
    bool open_shared(const Trail& trail);
    Outcome fill_shared(std::size_t index);
    Outcome fill_now_or_later(std::size_t index, const Trail& trail);
    Outcome fill_all_from(std::size_t first);
    Outcome fill_waiting();

    Record source_;
    bool is_document_ = false;
    bool may_unpack_ = false;
    const LoadOptions& options_;
    std::uint64_t memory_left_;
    KeyDoubts key_doubts_;
    /// The levels of all the shared objects that are being filled, one inside another.
    std::size_t shared_depth_ = 0;
    std::size_t temporaries_ = 0;
    bool has_postponed_ = false;
    std::optional<Error> error_;
    std::optional<Value> shared_array_;
    std::vector<std::unique_ptr<ColumnCursor>> cursors_;
    std::unique_ptr<Shared, Free> shared_;
    std::unique_ptr<Reported, Free> reported_;
};

/// Goes through a struct's fields in turn, once `match` has found their records.
struct FieldWalk {
    Decoder& decoder;
    const std::string_view* found;
    Trail place;

    /// Moves to the next field, and says whether it has a record.
    bool advance() {
        place.id = found[++place.index];
        return place.id.data() != nullptr;
    }
    static constexpr std::size_t before_first = ~std::size_t{0};
};

} // namespace cairn::detail
