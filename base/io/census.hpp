#pragma once

#include <cairn/view.hpp>

#include <map>

namespace cairn::io {

/// Which paths a document has, with all the elements of a sequence taken as one.
class Census {
public:
    enum class Rows : std::uint8_t { count, ignore };

    /// The lists in `map` count as elements, whatever their ids.
    explicit Census(View document, const std::optional<RecordPath>& map = {});

    /// Adds a path that the rows of a table have a column for, even if that is empty.
    void add_column(const RecordPath& table, const RecordPath& column);

    /// Whether both roots have a record with the same id.
    [[nodiscard]] bool shares_a_record_with(const Census& other) const;
    /// Words for the first field that `other` lacks, or for the first lists of which it has fewer.
    [[nodiscard]] std::optional<std::string> first_lost_in(const Census& other, Rows rows) const;

private:
    struct Tally {
        std::size_t lists = 0;
        /// By id, which is empty for the elements.
        std::map<std::string, Tally, std::less<>> children{};
    };

    /// `to_map` is what is left of the way to the map, while the value lies on it.
    static void add(const detail::Value& container, Tally& tally,
                    std::optional<std::span<const RecordPath::Step>> to_map);
    static std::optional<std::string> first_lost(const Tally& own, const Tally& other, Rows rows, RecordPath& path);

    Tally root_;
};

} // namespace cairn::io
