#include <cairn/detail/reflect/state/reporter.hpp>

#include <cairn/detail/access.hpp>

#include "core/error.hpp"
#include "core/text.hpp"
#include "schema/reading_rules.hpp"
#include "stream/extent.hpp"
#include "stream/scalar.hpp"

#include <algorithm>
#include <set>

namespace cairn::detail {
namespace {

std::string name_text(const Value& name) {
    return name.type == Type::string ? core::quoted(text_of(name.bytes)) : stream::scalar_text(name);
}

RecordPath path_of(const Location& location) {
    RecordPath path;
    for (const Location* step = &location; step->parent != nullptr; step = step->parent) {
        if (step->index == Location::no_step) continue;
        path.steps.push_back({std::string(step->id), step->id.empty() ? step->index : 0});
    }
    std::ranges::reverse(path.steps);
    return path;
}

/// Appends what all the paths have in common that differ only in positions.
void append_pattern(std::string& pattern, const Location& location, bool has_map_keys) {
    if (location.parent == nullptr) return;
    append_pattern(pattern, *location.parent, has_map_keys);
    if (location.index == Location::no_step) return;
    pattern += '\0';
    if (has_map_keys || location.index != Location::map_key) pattern += location.id;
}

} // namespace

struct Reporter::Seen {
    /// Each is a topic, and then the pattern of a path.
    std::set<std::string> topics;
    /// Kept, so that asking again takes no allocation.
    std::string latest;
};

Reporter::Reporter(const Record& source, const LoadOptions& options, Budget& budget)
    : source_(source), options_(options), budget_(budget) {}

Reporter::~Reporter() = default;

Status Reporter::status(Outcome outcome) const {
    if (error_) return source_.blame(*error_);
    if (outcome == Outcome::done) return {};
    return source_.blame(
        Error(ErrorCode::unknown_name, "an unknown name can't be skipped here, as nothing would be left"));
}

Outcome Reporter::fail(const Location& location, const Error& error) {
    if (error_) return Outcome::failed;
    // Games take `not_found` for a file that isn't there, and start anew.
    error_ = core::as_incomplete(error).under(path_of(location));
    return Outcome::failed;
}

Outcome Reporter::mismatch(const Location& location, const Value& found, Type wanted) {
    return fail(location, detail::mismatch(found, wanted));
}

Outcome Reporter::too_many(const Location& location, std::size_t found, std::size_t room) {
    return fail(location, schema::too_many(found, room));
}

Outcome Reporter::repeated(const Location& location, bool is_excused) {
    if (!is_excused) {
        const Error twice = schema::repeated_key();
        const std::string renamed =
            former_names() != 0 ? ", and mind that a former name counts as the current one" : "";
        return fail(location, Error(twice.code(), twice.cause() + renamed));
    }
    notify_each(NoticeCode::skipped, location, "was left out, as its key is now the same as an earlier one's");
    return Outcome::done;
}

Outcome Reporter::too_much_memory(const Location& location) {
    return fail(location, stream::too_much_memory(options_.limits));
}

void Reporter::notify_once(NoticeCode code, const Location& location, std::string_view text) {
    if (is_first(location, text, MapKeys::are_alike)) notify(code, location, text);
}

void Reporter::notify_each(NoticeCode code, const Location& location, std::string_view text) {
    if (options_.notices || is_first(location, text, MapKeys::are_alike)) notify(code, location, text);
}

void Reporter::notify(NoticeCode code, const Location& location, std::string_view text) const {
    const Error placed = source_.blame(Error(ErrorCode::invalid, std::string(text)).with_path(path_of(location)));
    core::notify(options_.notices, {code, placed.cause(), placed.file(), 0, placed.path()});
}

bool Reporter::is_first(const Location& location, std::string_view topic, MapKeys map_keys) {
    if (error_) return false;
    if (!seen_) seen_ = std::make_unique<Seen>();
    std::string& entry = seen_->latest.assign(topic);
    append_pattern(entry, location, map_keys == MapKeys::differ);
    if (!seen_->topics.insert(entry).second) return false;
    if (budget_.take_memory(2 * (entry.size() + sizeof(std::string)))) return true;
    too_much_memory(location);
    return false;
}

Outcome Reporter::unknown_name(const Location& location, std::string_view what, const Value& name) {
    const std::string cause = "unknown " + std::string(what) + ' ' + name_text(name);
    if (options_.unknown_names == UnknownNames::fail) {
        return fail(location,
                    Error(ErrorCode::unknown_name, cause + "; check its spelling, or whether an add-on is missing"));
    }
    ++replaced_names_;
    notify_each(NoticeCode::skipped, location, cause + " was skipped");
    return Outcome::skipped;
}

Outcome Reporter::fail_or_skip(const Location& location, const Error& error) {
    if (error.code() != ErrorCode::unknown_name || options_.unknown_names == UnknownNames::fail)
        return fail(location, error);
    ++replaced_names_;
    notify_each(NoticeCode::skipped, location, "was skipped: " + error.cause());
    return Outcome::skipped;
}

Outcome Reporter::cannot_skip(const Location& location) {
    return fail(location, Error(ErrorCode::unknown_name, "can't be skipped, as it may already be pointed to"));
}

void Reporter::note_fallback(const Location& location, const Value& name, std::string_view fallback) {
    ++replaced_names_;
    notify_each(NoticeCode::skipped, location,
                "unknown enumerator " + name_text(name) + " was read as " + std::string(fallback));
}

void Reporter::note_missing(const Location& location) {
    if (options_.report == nullptr || !is_first(location, "missing", MapKeys::differ)) return;
    options_.report->missing.push_back(path_of(location).pattern());
}

void Reporter::note_unknown(const Location& location) {
    if (options_.report == nullptr || !is_first(location, "unknown", MapKeys::differ)) return;
    options_.report->unknown.push_back(path_of(location).pattern());
}

} // namespace cairn::detail
