#pragma once

#include "stream/types.hpp"

#include <optional>

namespace cairn::stream {

/// Chooses a column's kind from its elements, by the format's three rules.
class KindChooser {
public:
    /// Takes the type of one or more elements, and if they are lists, their fields.
    /// False once the answer is the mixed kind whatever follows.
    bool add(Type type, Bytes fields);

    [[nodiscard]] Type kind() const { return kind_.value_or(mixed_kind); }

private:
    std::optional<Type> kind_;
    Bytes first_fields_;
};

/// The kind for elements that are given as anonymous records.
Type kind_for_rows(Bytes rows);

} // namespace cairn::stream
