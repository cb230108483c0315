#pragma once

#include <cairn/detail/function_ref.hpp>
#include <cairn/detail/reflect/state/links.hpp>
#include <cairn/detail/reflect/state/postponed.hpp>
#include <cairn/detail/reflect/state/shared_reader.hpp>

namespace cairn::detail {

/// Counts of the events after which a set's or a map's keys may collide. A container compares them with those at its
/// start.
struct KeyDoubts {
    std::size_t replaced_names = 0;
    std::size_t former_names = 0;
};

/// Owns the cursors and tables of the column readers that are at work, so that the readers need no destructors.
class CAIRN_API ColumnState {
public:
    struct Item {
        virtual ~Item() = default;
    };

    ColumnState() = default;
    /// MSVC compiles the copy operations of an exported class even if nothing calls them.
    ColumnState(const ColumnState&) = delete;
    ColumnState& operator=(const ColumnState&) = delete;

    template <class T, class... Arguments>
    T& add(const Arguments&... arguments) {
        struct Holder final : Item {
            explicit Holder(const Arguments&... given) : value(given...) {}
            T value;
        };
        return static_cast<Holder&>(adopt(std::unique_ptr<Item>(new Holder(arguments...)))).value;
    }
    Item& adopt(std::unique_ptr<Item> item);

    [[nodiscard]] std::size_t size() const { return items_.size(); }
    /// Frees all that was added since `size` was `count`.
    void truncate(std::size_t count);

private:
    std::vector<std::unique_ptr<Item>> items_;
};

struct StructInfo;

/// Checks the ranges, keys and grids in the records that a struct's migrations gave.
using CheckMigrated = FunctionRef<Result<void>(const StructInfo& info, View records)>;

/// The parts of one call to `decode`.
class CAIRN_API Decoder {
public:
    Decoder(const Record& record, const LoadOptions& load_options);
    Decoder(View root, const LoadOptions& load_options);
    Decoder(const Decoder&) = delete;
    Decoder& operator=(const Decoder&) = delete;
    ~Decoder();

    [[nodiscard]] const Context& context() const { return options.context; }
    [[nodiscard]] bool skips_unknown() const { return options.unknown_names == UnknownNames::skip; }
    [[nodiscard]] KeyDoubts key_doubts() const { return {report.replaced_names(), report.former_names()}; }

    /// The result of the whole call.
    Result<void> finish(Outcome outcome);

    /// Counts objects against the memory limit before they are made. False after a failure.
    bool reserve_memory(const Location& location, std::uint64_t count, std::size_t size);
    /// Fails where unpacking arrays element by element could take for ever. `elements` is inside the array.
    bool may_unpack(const Location& elements);
    /// Null after a failure.
    ColumnCursor* open_cursor(const Column& column, const Location& location);

    /// For a fixed array that the data doesn't fill. `elements` is inside the array.
    Outcome note_short_array(const Location& elements, std::size_t found, std::size_t size);

    /// Writes `from` as a little-endian bool, char or number of another type.
    Outcome read_other_scalar(const Value& from, Type wanted, std::byte* result, const Location& location);
    /// Calls `read` with `from`, or in JSON with the value that `from` stands in for.
    template <class Read>
    Outcome read_stored_form(const Value& from, ValueKind wanted, const Location& location, const Read& read) {
        return json == nullptr ? read(from) : read_json_value(from, wanted, location, read);
    }
    Outcome read_json_value(const Value& from, ValueKind wanted, const Location& location,
                            FunctionRef<Outcome(const Value&)> read);

    const Record source;
    const JsonOrigin* const json;
    const LoadOptions& options;
    /// Null unless a `Content` checks the data.
    const CheckMigrated* check_content = nullptr;
    Budget budget;
    Reporter report;
    ColumnState column_state;
    std::size_t cursors_opened = 0;
    SharedReader shared;
    Links links;
    /// It comes last, as its tasks hold shared objects, which `shared` frees in a safe order.
    Postponed postponed;
};

} // namespace cairn::detail
