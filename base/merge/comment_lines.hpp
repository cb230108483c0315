#pragma once

#include <cairn/xml_notes.hpp>

#include <span>
#include <vector>

// Merging the comments of one record, as lines of text.
namespace cairn::edit {

using Comments = std::vector<Comment>;

/// Leaves out one equal text for each of `known`.
Comments comments_beyond(std::span<const Comment> all, std::span<const Comment> known);
/// Appends `more`. If one of the two begins or ends the other, only the longer stays.
void add_lines(Comments& lines, Comments more);
/// As diff3 does, but where the sides clash, the new lines of both are kept, `own` first.
Comments merge_comments(const Comments& base, const Comments& own, const Comments& other);

} // namespace cairn::edit
