#include <cairn/detail/reflect/root.hpp>

#include "core/text.hpp"
#include "stream/extent.hpp"
#include "stream/scalar.hpp"

#include <algorithm>
#include <set>

namespace cairn::detail {
namespace {

std::string name_text(const Value& name) {
    return name.type == Type::string ? core::quoted(text_of(name.bytes)) : stream::scalar_text(name);
}

RecordPath path_of(const Trail& trail) {
    RecordPath path;
    for (const Trail* step = &trail; step->parent != nullptr; step = step->parent) {
        path.steps.push_back({std::string(step->id), step->id.empty() ? step->index : 0});
    }
    std::ranges::reverse(path.steps);
    return path;
}

} // namespace

struct Decoder::Reported {
    /// A topic, and the pattern of a path.
    std::set<std::pair<std::string, std::string>> seen;
};

void Decoder::Free::operator()(Reported* reported) const { delete reported; }

Decoder::Decoder(const Record& source, const LoadOptions& options)
    : source_(source), options_(options), memory_left_(options.limits.memory_bytes) {}

Decoder::Decoder(View root, const LoadOptions& options) : Decoder(Access::as_record(root), options) {
    is_document_ = true;
    if (const std::optional<Record> shared = root.find(shared_id)) shared_array_ = value_of(*shared);
    if (options.report != nullptr) {
        options.report->missing.clear();
        options.report->unknown.clear();
    }
}

Decoder::~Decoder() = default;

std::optional<Value> Decoder::sole_value() const {
    Bytes rest = source_.bytes().subspan(1);
    if (rest.empty() || rest[0] != std::byte{0}) return std::nullopt;
    const Entry first = take_entry(rest);
    if (!rest.empty() && take_entry(rest).id != shared_id) return std::nullopt;
    return rest.empty() && first.type != Type::list ? std::optional(first.value()) : std::nullopt;
}

Status Decoder::finish(Outcome outcome) {
    if (error_) return source_.blame(*error_);
    if (outcome == Outcome::done) return {};
    return source_.blame(
        Error(ErrorCode::unknown_name, "an unknown name can't be skipped here, as nothing would be left"));
}

Outcome Decoder::fail(const Trail& trail, const Error& error) {
    if (!error_) error_ = error.under(path_of(trail));
    return Outcome::failed;
}

Outcome Decoder::mismatch(const Trail& trail, const Value& found, Type wanted) {
    return fail(trail, detail::mismatch(found, wanted));
}

Outcome Decoder::too_many(const Trail& trail, std::size_t found, std::size_t room) {
    return fail(trail, Error(ErrorCode::out_of_range,
                             std::to_string(found) + " elements do not fit in " + std::to_string(room)));
}

Outcome Decoder::repeated(const Trail& trail, const KeyDoubts& start) {
    if (key_doubts_.replaced_names == start.replaced_names) {
        return fail(trail, Error(ErrorCode::damaged, "this key occurs twice"));
    }
    notify(NoticeCode::skipped, trail, "was left out, as its key is now the same as an earlier one's");
    return Outcome::done;
}

bool Decoder::fail_for_memory(const Trail& trail) {
    fail(trail, stream::too_much_memory(options_.limits));
    return false;
}

void Decoder::notify(NoticeCode code, const Trail& trail, const std::string& text) const {
    if (!options_.notices) return;
    const Error placed = source_.blame(Error(ErrorCode::unknown_name, text).with_path(path_of(trail)));
    options_.notices({code, text, placed.file(), 0, placed.path()});
}

void Decoder::notify_once(NoticeCode code, const Trail& trail, const std::string& text) {
    if (options_.notices && is_first_report(trail, text)) notify(code, trail, text);
}

bool Decoder::is_first_report(const Trail& trail, const std::string& topic) {
    if (error_) return false;
    if (!reported_) reported_.reset(new Reported);
    const auto [entry, is_new] = reported_->seen.emplace(topic, path_of(trail).pattern());
    return is_new && charge(trail, 2, topic.size() + entry->second.size() + sizeof(std::string));
}

Outcome Decoder::unknown_name(const Trail& trail, std::string_view what, const Value& name) {
    const std::string cause = "unknown " + std::string(what) + ' ' + name_text(name);
    if (options_.unknown_names == UnknownNames::fail) {
        return fail(trail,
                    Error(ErrorCode::unknown_name, cause + "; check its spelling, or whether an add-on is missing"));
    }
    ++key_doubts_.replaced_names;
    notify(NoticeCode::skipped, trail, cause + " was skipped");
    return Outcome::skipped;
}

void Decoder::note_fallback(const Trail& trail, const Value& name, std::string_view fallback) {
    ++key_doubts_.replaced_names;
    notify(NoticeCode::skipped, trail,
           "unknown enumerator " + name_text(name) + " was read as " + std::string(fallback));
}

void Decoder::note(std::vector<std::string>& list, const Trail& trail) {
    const char* topic = &list == &options_.report->missing ? "missing" : "unknown";
    if (is_first_report(trail, topic)) list.push_back(path_of(trail).pattern());
}

void Decoder::note_missing(const Trail& trail) {
    if (options_.report != nullptr) note(options_.report->missing, trail);
}

bool Decoder::may_unpack(const Trail& trail) {
    may_unpack_ = may_unpack_ || stream::extent_of(value_of(source_)).row_bytes() <= options_.limits.expanded_bytes;
    if (!may_unpack_) fail(*trail.parent, stream::too_expanded(options_.limits));
    return may_unpack_;
}

bool Decoder::find_tagged(const Value& from, std::string_view id, Value& found, const Trail& trail) {
    if (from.type != Type::list) return mismatch(trail, from, Type::list) == Outcome::done;
    for (Bytes rest = from.bytes.subspan(1); !rest.empty();) {
        const Entry record = take_entry(rest);
        if (record.id != id) continue;
        found = record.value();
        return id != type_id || found.type == Type::string ||
               mismatch({&trail, id}, found, Type::string) == Outcome::done;
    }
    const Error missing = stream::no_such_record(id);
    return fail(trail,
                missing.with_cause("is missing, so this was not saved as a variant or through a base pointer")) ==
           Outcome::done;
}

Record Decoder::lend(const Value& value) { return Access::record(value); }

ColumnCursor* Decoder::open_cursor(const Column& column, const Trail& trail) {
    if (stream::is_container(column.kind) && !may_unpack(trail)) return nullptr;
    return cursors_.emplace_back(std::make_unique<ColumnCursor>(column)).get();
}

void Decoder::close_cursors_from(std::size_t first) { cursors_.resize(first); }

Block copy_list(Bytes list) { return Block(Access::view(list)); }

Error factory_disagrees(std::string_view wanted, std::optional<std::string_view> made) {
    return {ErrorCode::invalid,
            "the type registered as " + core::quoted(wanted) +
                (made ? " calls itself " + core::quoted(*made) : " has a factory that returned null")};
}

std::optional<std::size_t> find_alternative(std::span<const Names> alternatives, std::string_view name) {
    for (std::size_t index = 0; index < alternatives.size(); ++index) {
        if (alternatives[index].answers_to(name)) return index;
    }
    const Type stored = type_named(name).value_or(Type::null);
    std::optional<std::size_t> relative;
    for (std::size_t index = 0; index < alternatives.size() && stream::is_number(stored); ++index) {
        const Type type = type_named(alternatives[index].current).value_or(Type::null);
        if (type_name(type) != alternatives[index].current || !stream::is_number(type) ||
            stream::is_real(type) != stream::is_real(stored))
            continue;
        if (relative) return std::nullopt;
        relative = index;
    }
    return relative;
}

} // namespace cairn::detail
