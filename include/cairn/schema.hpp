#pragma once

#include <cairn/block.hpp>
#include <cairn/rules.hpp>

#include <vector>

// A description of stored data, which `schema_of` writes. It is checked against files, and against its successor.
namespace cairn {

namespace detail {
struct Access;
}
namespace schema {
struct Model;
}

/// Some data of one schema that would fail to load under another, or lose a value.
struct BreakingChange {
    std::string place{}; ///< A type, or one of its members: `Item.worth`.
    std::string cause{};
    std::string remedy{}; ///< What to write in the game's code.

    /// All of it on one line that is safe to print.
    [[nodiscard]] CAIRN_API std::string message() const;
};

struct CheckOptions {
    /// With `current`, a missing `$version` is no mistake.
    MissingVersion missing_version = MissingVersion::oldest_if_saved;
    /// Hears of retired ids, and of structs that are too old to be checked.
    NoticeSink notices{};
    Limits limits{};
    /// After so many mistakes the check stops, and adds one with `ErrorCode::limit`.
    std::size_t most_mistakes = 10'000;
};

struct ConformOptions {
    /// Leave a value that doesn't fit its type as it is, for `find_mistakes` to list. Otherwise the first one is an
    /// error.
    bool keeps_misfits = false;
    /// For a copy of data that was loaded from JSON, so that it is read as that is: hex for bytes, and `$as`.
    bool is_json = false;
    /// Hears of each id that the schema lacks.
    NoticeSink notices{};
    Limits limits{};
    std::pmr::memory_resource* memory = nullptr; ///< For the result, which it must outlive.
    /// As in a load. With `current`, the result gets the `$version`. With `keeps_misfits`, one that is missing stays
    /// so.
    MissingVersion missing_version = MissingVersion::oldest_if_saved;
};

/// A schema that was read and found sound. It is immutable, cheap to copy, and safe to share between threads.
class CAIRN_API Schema {
public:
    /// Copies what it needs from `view`.
    static Result<Schema> from(View view);

    /// Every mistake in `data`. Where there is none, it loads, unless the game's own code refuses it.
    [[nodiscard]] std::vector<Error> find_mistakes(View data, const CheckOptions& options = {}) const;

    /// A copy of `data` whose values have exactly the types that the game writes. Where the schema says nothing, as of
    /// an unknown id or a struct of another version, they keep theirs. It is no check: ranges and names aren't looked
    /// at.
    Result<Block> conform(View data, const ConformOptions& options = {}) const;

    /// What goes wrong when a build with the schema `newer` loads data of this one. A migration is code, which can't
    /// be looked into, so the changes to a struct that has a new one are only notices.
    Result<std::vector<BreakingChange>> breaking_changes(const Schema& newer, const NoticeSink& notices = {}) const;

    /// Its keys and its grids, for `diff`, `merge` and the layout of XML.
    [[nodiscard]] Rules rules() const;

private:
    friend struct detail::Access;
    friend class schema::RuleSet;

    explicit Schema(std::shared_ptr<const schema::Model> model) : model_(std::move(model)) {}

    std::shared_ptr<const schema::Model> model_;
};

/// A schema that accepts all the documents, for a person to tighten. It requires the fields that are always there, and
/// declares the keys that it can see. `name` is for the root's type, and for the collection of the documents' own keys.
CAIRN_API Result<Block> infer_schema(std::span<const View> documents, std::string_view name, const Limits& limits = {});

} // namespace cairn
