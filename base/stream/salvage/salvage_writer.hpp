#pragma once

#include <cairn/salvaged.hpp>
#include <cairn/writer.hpp>

#include <map>
#include <tuple>

namespace cairn::stream {

/// Why something is lost.
struct Fault {
    std::string_view cause;
    std::size_t line = 0;
};

/// Is told of a damaged stream's records in their order, the lost ones too, and writes those whose path stays true.
///
/// Leaving a record out would move later elements, or later records of the same id, to the wrong path. Where the lost
/// one is a list or an array, an empty one keeps its place. Otherwise `LostValues` decides.
///
/// A struct without its `$version` would be migrated again, so a null takes the place of one that may be lost.
class SalvageWriter {
public:
    /// `budget` is about how many bytes it may be told of.
    SalvageWriter(const LoadOptions& options, LostValues lost_values, std::uint64_t budget);

    /// The value is valid.
    void put(std::string_view id, const detail::Value& value);
    /// A list or an array of which nothing is left is itself left out.
    void open(std::string_view id, Type type);
    void close();

    /// `count` records in a row, which are anonymous if there are several. Their type is given only if it is certain.
    void lose(std::string_view id, std::optional<Type> type, const Fault& fault, std::uint64_t count = 1);
    /// Records of the open list whose ids are lost too. The caller knows that no later record there has one of those
    /// ids. `count` is how many they are, and matters only if more records follow.
    void lose_unknown(const Fault& fault, std::uint64_t count = 0);

    /// How many lists and arrays are open.
    [[nodiscard]] std::size_t depth() const { return levels_.size() - 1 + displaced_depth_; }
    /// Whether to stop going through elements, as the budget is used up or the result has failed.
    [[nodiscard]] bool is_spent() const { return spent_ > budget_ || output_.has_failed(); }
    [[nodiscard]] std::optional<Error> failure() const;
    [[nodiscard]] bool is_in_array() const { return displaced_depth_ == 0 && levels_.back().type == Type::array; }

    Result<Salvaged> finish();

private:
    /// Records of one id that were left out.
    struct Hole {
        /// The type of the empty records that could keep their places: a list, an array, or else null.
        Type stand_in = Type::null;
        std::uint64_t count = 0;
    };

    /// An open list or array.
    struct Level {
        std::string id{};
        Type type = Type::list;
        /// It is opened in the output only once something goes into it.
        bool is_written = false;
        bool has_loss = false;
        bool has_lost_named_record = false;
        /// Whether a record has come that `$version` would have stood before.
        bool is_past_version = false;
        /// The same for the versions of bases, which follow it.
        bool is_past_base_versions = false;
        /// These hold until the null is written.
        bool may_have_lost_version = false;
        bool may_have_lost_base_version = false;
        /// Such records are among the anonymous holes, but may have had ids.
        bool has_lost_unknown_records = false;
        std::map<std::string, Hole, std::less<>> holes{};
        /// Of the records that are done with: their number, and how often each id occurs. The ids wait in `new_ids`,
        /// each with a NUL, until a path is needed.
        std::uint64_t position = 0;
        std::string new_ids{};
        std::map<std::string, std::size_t, std::less<>> id_counts{};

        void count(std::string_view record_id, std::uint64_t records);
        [[nodiscard]] bool has_version_hole() const;
        RecordPath::Step next_step(std::string_view record_id);
        void leave_out(std::string_view record_id, std::optional<Type> record_type, std::uint64_t records);
    };

    [[nodiscard]] bool can_place(const Level& level, std::string_view id) const;
    void write_open_levels();
    /// Puts in the stand-ins that come before a record of this id.
    void fill_holes(Level& level, std::string_view id);
    void fill_hole(Level& level, std::string_view id);
    void mark_lost_version(Level& level);
    RecordPath open_path();
    void report(Loss loss, const Fault& fault);

    Writer writer_;
    detail::Output& output_;
    /// The root is the first.
    std::vector<Level> levels_;
    /// How many of the open lists and arrays lie in one that is left out, itself included.
    std::size_t displaced_depth_ = 0;
    LostValues lost_values_;
    std::uint64_t budget_;
    std::uint64_t spent_ = 0;

    std::vector<Loss> losses_;
    std::uint64_t loss_bytes_ = 0;
    /// By pattern, cause, line and `is_partial`.
    std::map<std::tuple<std::string, std::string, std::size_t, bool>, std::size_t> loss_numbers_;
};

} // namespace cairn::stream
