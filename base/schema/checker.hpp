#pragma once

#include <cairn/schema.hpp>

#include "schema/identity.hpp"

namespace cairn::schema {

/// Which mistakes a check lists.
enum class CheckScope : std::uint8_t {
    all,
    /// Before a load, which finds the others itself, or lets them pass as its options say. A struct that lacks its
    /// `$version` is left to the load too.
    declarations,
    declarations_and_ids,
};

/// As `Schema::find_mistakes`, for data of any of its types.
std::vector<Error> find_mistakes(View data, const StoredType& root, const CheckOptions& options, CheckScope scope);

/// Walks a document beside its types as loading would, but goes on after a mistake.
class Checker {
public:
    /// `is_json` says that the document was conformed from JSON.
    Checker(View document, const CheckOptions& options, CheckScope scope, bool is_json);

    std::vector<Error> check_document(const StoredType& root);

private:
    /// Adds a step to the path for as long as it lives.
    class Step {
    public:
        Step(Checker& checker, std::string_view id, std::size_t index = 0);
        Step(const Step&) = delete;
        Step& operator=(const Step&) = delete;
        ~Step() { checker_.path_.pop_back(); }

    private:
        Checker& checker_;
    };

    void check(const Value& value, const Cursor& at);
    void check_size(std::uint64_t size, const StoredType& type);
    void check_enumerator(const Value& value, const StoredType& type);
    void check_flags(const Value& value, const StoredType& type);
    void check_sequence(const Value& value, const Cursor& at);
    void check_map(const Value& value, const Cursor& at);
    void check_keys_as_ids(Bytes records, const Cursor& at);
    void check_tuple(Bytes records, const Cursor& at);
    void check_pointer(const Value& value, const StoredType& type);
    void check_either(const Value& value, const Cursor& at);

    /// `tag` is the id of a record that names the struct, and is no field.
    void check_struct(Bytes records, const Cursor& at, std::string_view tag = detail::type_id);
    void check_field(const Entry& record, const Cursor& at_owner, std::span<const Entry> found);
    /// False where the fields can't be checked.
    bool check_versions(Bytes records, const StoredType& type);
    bool check_version(Bytes records, const SchemaVersion& wanted);
    void check_key(const Value& sequence, const Cursor& at);
    void check_grid(const Value& sequence, const GridWidth& grid, const StoredType& owner,
                    std::span<const Entry> found);
    void check_choice(const Value& value, const StoredType& type);
    void check_tagged_value(Bytes records, const StoredType& type);

    /// False, with a mistake, if it has another type.
    bool expect(const Value& value, Type wanted);
    /// The same for a status.
    bool accept(const Status& status);
    /// Lists it if it is within the scope.
    void report(const Error& mistake);
    void report_unknown_id(std::string_view id, std::string_view nearest);
    void list(const Error& mistake);
    /// As `StoredType::nearest`, until the check has compared so many names that it would be slow.
    std::string_view nearest(std::string_view typed, const StoredType& type);
    void notify(NoticeCode code, const std::string& text);
    [[nodiscard]] Error placed(const Error& error) const;
    [[nodiscard]] bool has_stopped() const { return mistakes_.size() > options_.most_mistakes; }

    View document_;
    const CheckOptions& options_;
    CheckScope scope_;
    MixedIds mixed_ids_;
    std::optional<bool> has_references_;
    std::size_t names_compared_ = 0;
    /// Those outside the scope count too.
    std::size_t mistakes_met_ = 0;
    SharedTable shared_;
    std::deque<const SharedTable::Object*> unchecked_objects_;
    std::vector<std::pair<std::string_view, std::size_t>> path_;
    std::vector<Error> mistakes_;
    /// Each notice's text and the pattern of its path, so that one stands for all the elements of an array.
    std::set<std::pair<std::string, std::string>> told_;
};

} // namespace cairn::schema
