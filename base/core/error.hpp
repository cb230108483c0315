#pragma once

#include <cairn/error.hpp>
#include <cairn/notice.hpp>

#include <span>

// The errors and the notices that several layers make.
namespace cairn::core {

/// The error for input past a limit. `limit` is the name of its member in `Limits`.
Error past_limit(std::string_view what, std::string_view limit, std::uint64_t value);

/// The error for a C library that got no memory. `activity` is such as "inflating".
Error out_of_memory(std::string_view activity);

/// For an error inside a file that was found. `not_found` becomes `incomplete`, and any other stays as it is.
Error as_incomplete(const Error& error);

/// Gives the notice to the sink, or to standard error if that is empty.
void notify(const NoticeSink& sink, const Notice& notice);

/// The same for many. Standard error gets only the first of those that differ only in their positions and lines.
void notify_all(const NoticeSink& sink, std::span<const Notice> notices);

/// A sink that gives `file` to the notices that name none, and passes them on. It borrows `sink`.
NoticeSink naming_file(const NoticeSink& sink, std::string file);

} // namespace cairn::core
