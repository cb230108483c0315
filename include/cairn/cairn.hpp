#pragma once

// All of Cairn but <cairn/glm.hpp>, which needs glm. Each of these headers also works alone.
#include <cairn/backend.hpp>
#include <cairn/background_saver.hpp>
#include <cairn/block_merge.hpp>
#include <cairn/check.hpp>
#include <cairn/config.hpp>
#include <cairn/document.hpp>
#include <cairn/document_reader.hpp>
#include <cairn/endian.hpp>
#include <cairn/file_system.hpp>
#include <cairn/folders.hpp>
#include <cairn/frame.hpp>
#include <cairn/io.hpp>
#include <cairn/json.hpp>
#include <cairn/merge.hpp>
#include <cairn/project.hpp>
#include <cairn/random.hpp>
#include <cairn/raw_stream.hpp>
#include <cairn/reader.hpp>
#include <cairn/salvage.hpp>
#include <cairn/save.hpp>
#include <cairn/schema_of.hpp>
#include <cairn/timer.hpp>
#include <cairn/usage.hpp>
#include <cairn/writer.hpp>
#include <cairn/xml_notes.hpp>
