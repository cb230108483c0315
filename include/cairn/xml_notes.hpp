#pragma once

#include <cairn/record_path.hpp>

#include <cstdint>
#include <string>
#include <vector>

namespace cairn {

/// Text in an XML or JSON file that belongs to a record but is no part of the stream.
struct Comment {
    enum class Place : std::uint8_t {
        before, ///< On its own line above the record.
        inside, ///< After the last child of a list or an array.
        beside, ///< On the record's last line.
        after,  ///< On its own line below the record.
    };
    enum class Kind : std::uint8_t {
        comment,         ///< `<!--text-->`
        instruction,     ///< `<?text?>`
        conflict_marker, ///< A bare line such as `=======`, which keeps the file from loading until it is settled.
    };

    std::string text{};
    Place place = Place::before;
    Kind kind = Kind::comment;

    friend bool operator==(const Comment&, const Comment&) = default;
};

/// What an XML or JSON file holds beside its data.
struct XmlNotes {
    struct PlacedComment {
        RecordPath path{}; ///< Reading gives steps by position; writing takes any path.
        Comment comment{};
    };
    struct Attribute {
        std::string name{};
        std::string value{};

        friend bool operator==(const Attribute&, const Attribute&) = default;
    };

    std::vector<PlacedComment> comments{};
    /// The namespace and schema attributes on `Data`, which give editors completion.
    std::vector<Attribute> schema_attributes{};
};

} // namespace cairn
