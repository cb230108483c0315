#pragma once

#include <cairn/detail/output.hpp>
#include <cairn/detail/reflect/state/keys.hpp>

namespace cairn::detail {

struct Class;
class DataLists;
struct Encoder;
class SavedTargets;
struct SharedObjects;
class Survey;

/// An object behind a `shared_ptr`, with its type erased so that one table can hold them all.
struct SharedObject {
    /// These are of the whole object, and not of one of its bases.
    std::shared_ptr<const void> pointer;
    TypeKey type;
    void (*write)(Encoder& encoder, const SharedObject& self);
    /// Null unless it was found in a registry.
    const Class* registered = nullptr;
};

/// How a shared pointer is written. A sort key is a u_int64 that never reaches a stream.
enum class PointerForm : std::uint8_t { reference, bare_index, sort_key };

/// What all the outputs of one call to `encode` have in common.
class CAIRN_API Encoding {
public:
    /// For a whole document.
    explicit Encoding(const SaveOptions& options) : options_(options) {}
    /// For one record of `writer`, which keeps the shared objects from call to call.
    Encoding(const SaveOptions& options, Output& writer) : options_(options), writer_(&writer) {}

    [[nodiscard]] const SaveOptions& options() const { return options_; }

    [[nodiscard]] bool is_for_json() const { return options_.form == Form::json; }
    /// Whether a map's key comes back as a key if it is stored as an id.
    [[nodiscard]] bool can_be_id(std::string_view key) const;

    // These tell `data_lists` what is written. The first folds a key into the hash of a map's keys, which starts as 0.
    void note_key(std::uint64_t& keys, std::string_view key) const;
    void note_map(std::uint64_t keys, bool keeps_order) const;
    void note_copy(const Value& value) const;

    /// For a `Block` or a `View`.
    void write_block(Output& out, std::string_view id, View records);
    /// Gives a notice if JSON will lose the types of these records, which no member reads.
    void note_untyped_records(View records);

    /// Writes a null, or the object's index in `$shared`.
    void write_pointer(Output& out, std::string_view id, const SharedObject& object, bool is_owner);
    /// The two halves of that, for a column.
    Result<std::uint64_t> number_for(Output& out, const SharedObject& object, bool is_owner);
    [[nodiscard]] PointerForm pointer_form() const;
    /// Copies a value whose references lead into `objects`, which are then saved too.
    void write_kept(Output& out, std::string_view id, const Value& value,
                    const std::shared_ptr<const KeptObjects>& objects);
    /// What `write` produces, for sorting. Shared objects count by their content, and are given no index. A failure is
    /// ignored here, since the real write will meet it too.
    std::string sort_bytes(Output& out, const std::function<void(Encoder&)>& write);

    /// Lets raw pointers be written. `walk` surveys the document's value, and is null where that has nothing to find.
    void set_root(const void* value, void (*walk)(Survey&, const void*)) { root_ = {value, walk}; }
    /// Finds the objects with keys, and numbers the new ones, unless that is done.
    CAIRN_INLINE void survey(Output& out) {
        if (targets_ == nullptr) start_survey(out);
    }
    /// Sets `key` to that of the object at `address`. If it returns false, `why_no_key` has the error.
    bool find_key(Output& out, const PointerType& type, const void* address, KeyView& key);
    [[nodiscard]] Error why_no_key(const PointerType& type, const void* address) const;

    /// Writes `$shared`, if anything was shared.
    void finish(Output& out) {
        if (shared_ != nullptr) write_shared(out);
    }
    /// For a record: writes the objects that it has added, and gives them all to the writer.
    void finish_record() {
        if (shared_ != nullptr) hand_objects_to_writer();
    }

    /// A column has no open record to blame, so its error waits here while its path is built on the way up.
    /// These return false.
    bool fail_column(const Error& error);
    bool fail_column_under(std::string_view id, std::size_t index);
    bool fail_column_in_field(const StructInfo& info, std::size_t field);
    void report_column_error(Output& out, std::string_view id);
    [[nodiscard]] bool has_column_error() const { return column_error_.has_value(); }

    /// Null unless the value may be saved over a text.
    DataLists* data_lists = nullptr;

private:
    friend struct SharedObjects;

    struct Root {
        const void* value = nullptr;
        void (*walk)(Survey&, const void*) = nullptr;
    };

    void start_survey(Output& out);
    SharedObjects& shared_objects();
    Result<std::uint32_t> share(const SharedObject& object, bool is_owner);
    Result<std::uint32_t> share_kept(const std::shared_ptr<const KeptObjects>& objects, std::uint32_t old_index);
    void write_number(Output& out, std::string_view id, std::uint64_t number) const;
    void write_shared(Output& out);
    Result<void> write_object_aside(Output& out, std::size_t index);
    void hand_objects_to_writer();
    std::string write_aside(Output& out, std::size_t depth, std::size_t hops,
                            const std::function<void(Encoder&)>& write);
    std::uint64_t content_hash(Output& out, const SharedObject& object);

    const SaveOptions& options_;
    Output* writer_ = nullptr;
    /// Null until an object is met. It lies in `own_objects_`, or in the writer.
    SharedObjects* shared_ = nullptr;
    std::unique_ptr<Appendix> own_objects_;
    Root root_;
    /// Null until the survey. An encoding that only sorts uses that of the document.
    SavedTargets* targets_ = nullptr;
    std::shared_ptr<SavedTargets> own_targets_;
    std::optional<Error> column_error_;
    /// For a `Block` with a pointer, whose number would mean one of this document's objects if it gets any.
    std::optional<Error> block_error_;
    bool has_told_of_untyped_records_ = false;
    /// Inside `sort_bytes`: the encoding that it sorts for, and how many pointers were followed to get here.
    Encoding* sorts_for_ = nullptr;
    std::size_t hops_ = 0;
};

struct Encoder {
    Output& out;
    Encoding& encoding;
};

CAIRN_API void check_given_writer_options(const SaveOptions& options, Output& out);

/// Fails `out` on an option that a writer which exists already can't follow.
inline void check_writer_options(const SaveOptions& options, Output& out) {
    if (&options != &default_save_options()) check_given_writer_options(options, out);
}

CAIRN_API Error valueless_variant();

CAIRN_API void write_unknown(Encoder& encoder, const UnknownRecords& unknown);

} // namespace cairn::detail
