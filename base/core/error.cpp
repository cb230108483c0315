#include "core/error.hpp"

#include <cairn/result.hpp>
#include <cairn/text.hpp>

#include <cstdio>
#include <cstdlib>
#include <set>

namespace cairn {
namespace {

std::string compose(const std::string& file, std::size_t line, std::optional<std::uint64_t> offset,
                    const RecordPath& path, const std::string& text) {
    std::string message = file;
    if (line != 0) message += (file.empty() ? "line " : ":") + std::to_string(line);
    if (!message.empty()) message += ": ";
    if (offset) message += "byte " + std::to_string(*offset) + ": ";
    if (!path.steps.empty()) message += path.text() + ": ";
    return printable(message + text);
}

} // namespace

struct Error::Details {
    ErrorCode code{};
    std::string cause{};
    std::string file{};
    std::size_t line = 0;
    std::optional<std::uint64_t> offset{};
    RecordPath path{};
    std::string addon{};

    template <class Member>
    [[nodiscard]] Error with(Member Details::* member, Member value) const {
        Details changed = *this;
        changed.*member = std::move(value);
        return Error(std::move(changed));
    }
};

Error::Error(ErrorCode code, std::string cause) : Error(Details{.code = code, .cause = std::move(cause)}) {}
Error::Error(Details details) : details_(std::make_shared<const Details>(std::move(details))) {}
Error::Error(const Error& other) noexcept = default;
Error& Error::operator=(const Error& other) noexcept = default;
Error::~Error() = default;

ErrorCode Error::code() const { return details_->code; }
const std::string& Error::cause() const { return details_->cause; }
const std::string& Error::file() const { return details_->file; }
std::size_t Error::line() const { return details_->line; }
std::optional<std::uint64_t> Error::offset() const { return details_->offset; }
const RecordPath& Error::path() const { return details_->path; }
const std::string& Error::addon() const { return details_->addon; }
std::string Error::message() const { return compose(file(), line(), offset(), path(), cause()); }

Error Error::with_cause(std::string cause) const { return details_->with(&Details::cause, std::move(cause)); }
Error Error::with_file(std::string file) const { return details_->with(&Details::file, std::move(file)); }
Error Error::with_line(std::size_t line) const { return details_->with(&Details::line, line); }
Error Error::with_offset(std::uint64_t offset) const { return details_->with(&Details::offset, std::optional(offset)); }
Error Error::with_path(RecordPath path) const { return details_->with(&Details::path, std::move(path)); }
Error Error::with_addon(std::string addon) const { return details_->with(&Details::addon, std::move(addon)); }

Error Error::under(RecordPath parent) const {
    parent.steps.insert(parent.steps.end(), path().steps.begin(), path().steps.end());
    return with_path(std::move(parent));
}

std::string Notice::message() const { return compose(file, line, std::nullopt, path, text); }

Error core::past_limit(std::string_view what, std::string_view limit, std::uint64_t value) {
    return {ErrorCode::limit, std::string(what) + " is past the limit of " + std::to_string(value) +
                                  " (Limits::" + std::string(limit) + ")"};
}

Error core::out_of_memory(std::string_view activity) {
    return {ErrorCode::out_of_memory, "out of memory while " + std::string(activity)};
}

Error core::as_incomplete(const Error& error) {
    if (error.code() != ErrorCode::not_found) return error;
    return Error(ErrorCode::incomplete, error.cause())
        .with_file(error.file())
        .with_line(error.line())
        .with_path(error.path())
        .with_addon(error.addon());
}

void core::notify(const NoticeSink& sink, const Notice& notice) {
    if (sink) {
        sink(notice);
    } else {
        static_cast<void>(std::fprintf(stderr, "cairn: note: %s\n", notice.message().c_str()));
    }
}

void core::notify_all(const NoticeSink& sink, std::span<const Notice> notices) {
    std::set<std::string> printed;
    for (const Notice& notice : notices) {
        if (sink || printed.insert(notice.file + notice.path.pattern() + notice.text).second) notify(sink, notice);
    }
}

NoticeSink core::naming_file(const NoticeSink& sink, std::string file) {
    return [&sink, name = std::move(file)](Notice notice) {
        if (notice.file.empty()) notice.file = name;
        notify(sink, notice);
    };
}

void detail::abort_on_misuse(const std::optional<Error>& error) {
    const std::string reason = error ? "the value of a failed result was read: " + error->message()
                                     : std::string("the error of a successful result was read");
    static_cast<void>(std::fprintf(stderr, "cairn: %s\n", reason.c_str()));
    std::abort();
}

} // namespace cairn
