#pragma once

#include <cairn/record_path.hpp>

#include <cstdint>
#include <memory>
#include <optional>
#include <string>

namespace cairn {

/// Later releases may add codes.
enum class ErrorCode : std::uint8_t {
    not_found,      ///< No such file or slot, or no record where one was asked for by its id or path.
    already_exists, ///< The name is taken.
    io,             ///< The system refused a read or a write.
    busy,           ///< Another program holds the file; trying again may work.
    not_durable,    ///< Saved, but a power cut might still bring back the old version.
    damaged,        ///< The data breaks its format.
    checksum,       ///< The data differs from its checksum.
    too_new,        ///< Written by a later version of Cairn or of the game.
    limit,          ///< Past one of the `Limits`.
    wrong_type,     ///< A record holds another kind of value than was asked for.
    out_of_range,   ///< A value doesn't fit.
    unknown_name,   ///< A stored id, type or enumerator that this build lacks.
    invalid,        ///< The call asks for something that can't be done.
    out_of_memory,  ///< The system had no memory left. It says nothing about the data.
    read_only,      ///< The file is marked read-only, and was left as it is.
    incomplete,     ///< The file is there, but lacks something that the load needs, such as a required field.
    ambiguous,      ///< The data can be read in two ways. The message shows how to say which.
    other_format,   ///< The file is in no form that the call reads. It may well be healthy.
    unmatched,      ///< A patch finds nothing to change, a reference no collection, or a delta not its base.
};

/// What went wrong and where. Immutable, and cheap to copy.
class CAIRN_API Error {
public:
    /// `cause` says what was wanted and what was found, and leaves the place to the `with_` functions.
    Error(ErrorCode code, std::string cause);
    Error(const Error& other) noexcept;
    Error& operator=(const Error& other) noexcept;
    ~Error();

    [[nodiscard]] ErrorCode code() const;
    [[nodiscard]] const std::string& cause() const CAIRN_LIFETIMEBOUND;
    /// Empty where there is none.
    [[nodiscard]] const std::string& file() const CAIRN_LIFETIMEBOUND;
    [[nodiscard]] std::size_t line() const;                    ///< From 1; 0 where there is none.
    [[nodiscard]] std::optional<std::uint64_t> offset() const; ///< In the uncompressed stream.
    [[nodiscard]] const RecordPath& path() const CAIRN_LIFETIMEBOUND;
    /// The add-on that is at fault, spelled as in `path::Directories::addons`. Empty where there is none.
    [[nodiscard]] const std::string& addon() const CAIRN_LIFETIMEBOUND;

    /// All of it on one line that is safe to print: `hero.xml:4: level: 70000 does not fit u_int16`.
    [[nodiscard]] std::string message() const;

    [[nodiscard]] Error with_cause(std::string cause) const;
    [[nodiscard]] Error with_file(std::string file) const;
    [[nodiscard]] Error with_line(std::size_t line) const;
    [[nodiscard]] Error with_offset(std::uint64_t offset) const;
    [[nodiscard]] Error with_path(RecordPath path) const;
    [[nodiscard]] Error with_addon(std::string addon) const;
    /// The same error with `parent` put before its path.
    [[nodiscard]] Error under(RecordPath parent) const;

private:
    struct Details;
    explicit Error(Details details);

    std::shared_ptr<const Details> details_;
};

} // namespace cairn
