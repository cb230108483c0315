#pragma once

#include "diff/elements.hpp"

namespace cairn::edit {

/// Sets the labels and the key of all versions of a sequence. The key is `declared`, which may be null, if an element
/// has it. Otherwise it is a field that is named like an identity and is unique in each version, if there is one.
void label_by_keys(std::vector<Elements>& versions, const RepeatedIds& repeated, const Key* declared);

/// Sets the labels of all versions of a sequence from the elements' ids alone.
void label_by_ids(std::vector<Elements>& versions, const RepeatedIds& repeated);

} // namespace cairn::edit
