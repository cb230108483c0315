#pragma once

#include "diff/elements.hpp"

namespace cairn::edit {

/// Which fields may be taken for the key: only those such as `id`, or those such as `name` too.
enum class Inference : std::uint8_t { identities, any_key };

/// Sets the labels and the key of all versions of a sequence. The key is `declared`, which may be null, if an element
/// has it. Otherwise it is an inferred one that is unique in each version, if there is one.
void label_by_keys(std::vector<Elements>& versions, const RepeatedIds& repeated, const Key* declared,
                   Inference inference);

/// Sets the labels of all versions of a sequence from the elements' whole values.
void label_by_values(std::vector<Elements>& versions, const RepeatedIds& repeated);

/// Sets the labels of all versions of a sequence from the elements' ids alone.
void label_by_ids(std::vector<Elements>& versions, const RepeatedIds& repeated);

} // namespace cairn::edit
