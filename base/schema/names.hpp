#pragma once

#include <cairn/detail/function_ref.hpp>
#include <cairn/schema.hpp>

// Finds the names that a document adds to a collection, or looks up in one.
namespace cairn::schema {

enum class NameRole : std::uint8_t { defines, refers_to };

/// A project file's declaration, for data that has no schema to make it.
struct NameRule {
    NameRole role = NameRole::defines;
    /// From the root down. Nothing stands for any child, and a last `$key` for the ids of a list.
    using Step = std::optional<RecordPath::Step>;
    std::vector<Step> path{};
    std::string collection{};
    /// What to report if it matches nothing in any file.
    Error unmatched;

    /// Reads `PATH=COLLECTION`.
    static Result<NameRule> parse(NameRole role, std::string_view text);
    /// Whether the name is that of the file, and lies in no record.
    [[nodiscard]] bool is_file_name() const;
};

/// What declares the names of one document. It borrows all of it.
struct NameDeclarations {
    const Schema* schema = nullptr;
    std::span<const NameRule* const> rules{};

    [[nodiscard]] bool empty() const;
    /// Those to which the document may add.
    [[nodiscard]] std::vector<std::string_view> defined_collections() const;
};

struct NameUse {
    NameRole role;
    std::string_view collection;
    /// Never empty. A number is spelled in decimal.
    std::string_view name;
    const RecordPath& path;
};

/// Visits each use, and returns the rules whose paths lead somewhere. A use lasts only during its visit.
Result<std::vector<const NameRule*>> for_each_name(View document, const NameDeclarations& declared,
                                                   const Limits& limits,
                                                   detail::FunctionRef<void(const NameUse&)> visit);

} // namespace cairn::schema
