#include <cairn/detail/reflect/state/reporter.hpp>

#include <cairn/detail/access.hpp>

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

} // namespace

struct Reporter::Seen {
    /// A topic, and the pattern of a path.
    std::set<std::pair<std::string, std::string>> topics;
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
    if (!error_) error_ = error.under(path_of(location));
    return Outcome::failed;
}

Outcome Reporter::mismatch(const Location& location, const Value& found, Type wanted) {
    return fail(location, detail::mismatch(found, wanted));
}

Outcome Reporter::too_many(const Location& location, std::size_t found, std::size_t room) {
    return fail(location, schema::too_many(found, room));
}

Outcome Reporter::repeated(const Location& location, std::size_t replaced_names_before) {
    if (replaced_names_ == replaced_names_before) {
        return fail(location, schema::repeated_key());
    }
    notify(NoticeCode::skipped, location, "was left out, as its key is now the same as an earlier one's");
    return Outcome::done;
}

Outcome Reporter::too_much_memory(const Location& location) {
    return fail(location, stream::too_much_memory(options_.limits));
}

void Reporter::notify(NoticeCode code, const Location& location, const std::string& text) const {
    if (!options_.notices) return;
    const Error placed = source_.blame(Error(ErrorCode::unknown_name, text).with_path(path_of(location)));
    options_.notices({code, text, placed.file(), 0, placed.path()});
}

void Reporter::notify_once(NoticeCode code, const Location& location, const std::string& text) {
    if (options_.notices && is_first(location, text)) notify(code, location, text);
}

bool Reporter::is_first(const Location& location, const std::string& topic) {
    if (error_) return false;
    if (!seen_) seen_ = std::make_unique<Seen>();
    const auto [entry, is_new] = seen_->topics.emplace(topic, path_of(location).pattern());
    if (!is_new) return false;
    if (budget_.take_memory(2 * (topic.size() + entry->second.size() + sizeof(std::string)))) return true;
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
    notify(NoticeCode::skipped, location, cause + " was skipped");
    return Outcome::skipped;
}

void Reporter::left_over(const Location& list, const Error& why) {
    if (options_.unknown_ids == UnknownIds::fail) {
        fail(list, why);
        return;
    }
    if (!options_.notices) return;
    const Error error = why.under(path_of(list));
    // In XML each has a line of its own. In binary, one notice stands for all the elements of an array.
    const std::string place = Access::is_from_text(source_) ? error.path().text() : error.path().pattern();
    if (!is_first(list, why.cause() + place)) return;
    const Error placed = source_.blame(error);
    options_.notices({NoticeCode::unknown_id, placed.cause(), placed.file(), 0, placed.path()});
}

void Reporter::note_fallback(const Location& location, const Value& name, std::string_view fallback) {
    ++replaced_names_;
    notify(NoticeCode::skipped, location,
           "unknown enumerator " + name_text(name) + " was read as " + std::string(fallback));
}

void Reporter::note_missing(const Location& location) {
    if (options_.report == nullptr || !is_first(location, "missing")) return;
    options_.report->missing.push_back(path_of(location).pattern());
}

void Reporter::note_unknown(const Location& location) {
    if (options_.report == nullptr || !is_first(location, "unknown")) return;
    options_.report->unknown.push_back(path_of(location).pattern());
}

} // namespace cairn::detail
