#pragma once

#include <cairn/text.hpp>

#include <map>

namespace fuzz {

/// Each takes any bytes, and aborts where a promise is broken.
using Target = void (*)(cairn::Bytes);

const std::map<std::string, Target>& targets();

void decode_structs(cairn::Bytes input);
void decode_graph(cairn::Bytes input);
void use_deltas(cairn::Bytes input);
void unpack(cairn::Bytes input);
void salvage_anything(cairn::Bytes input);
void use_slots(cairn::Bytes input);
void use_schemas(cairn::Bytes input);
void use_paths(cairn::Bytes input);
void merge_anything(cairn::Bytes input);
void use_project(cairn::Bytes input);
void use_archive(cairn::Bytes input);
void use_package(cairn::Bytes input);
void use_manifest(cairn::Bytes input);
void apply_patches(cairn::Bytes input);
void use_json(cairn::Bytes input);
void use_table(cairn::Bytes input);
void edit_text(cairn::Bytes input);

/// Prints `what` and aborts, unless the promise is kept.
void require(bool promise, const char* what);

} // namespace fuzz
