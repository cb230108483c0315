#include <cairn/detail/reflect/root.hpp>

#include "core/ignored_options.hpp"
#include "core/text.hpp"
#include "stream/format.hpp"

#include <algorithm>
#include <cstdlib>

namespace cairn::detail {

void note_writer_options(const SaveOptions& options, const Output& out) {
    note_file_options(options);
    constexpr std::string_view reason = "the Writer has its own; give it to the Writer's constructor";
    if (options.limits != Limits() && options.limits != out.limits())
        core::note_ignored(options.notices, "limits", reason);
    if (options.memory != nullptr && options.memory != out.memory())
        core::note_ignored(options.notices, "memory", reason);
}

void note_record_options(const SaveOptions& options, const Output& out) {
    note_writer_options(options, out);
    if (options.format_version == default_save_options().format_version) return;
    core::note_ignored(options.notices, "format_version", "it concerns a whole stream; give it to encode or save");
}

bool Encoding::fail_column(const Error& error) {
    column_error_ = error;
    return false;
}

bool Encoding::fail_column_under(std::string_view id, std::size_t index) {
    column_error_ = column_error_->under({{{std::string(id), id.empty() ? index : 0}}});
    return false;
}

bool Encoding::fail_column_in_field(const StructInfo& info, std::size_t field) {
    return fail_column_under(info.fields[field].id(), field);
}

void Encoding::report_column_error(Output& out, std::string_view id) {
    out.fail(id, *column_error_);
    column_error_.reset();
}

void Encoding::finish_slowly(Output& out) {
    if (shared_ != nullptr) write_shared(out);
    if (const Status known = stream::check_format_version(options_.format_version); !known) out.fail(known.error());
    if (options_.format_version == 1) out.convert_to_format_1();
}

Error missing_from_context(std::string_view type) {
    return {ErrorCode::invalid, "needs an object of the type " + std::string(type) + " in the options' context"};
}

Error does_not_fit_bit_field() { return {ErrorCode::out_of_range, "the value needs more bits than its bit-field has"}; }

Error refused_by_setter() { return {ErrorCode::out_of_range, "the setter refused this value"}; }

void more_than_eight_former_names() { std::abort(); }
void a_member_is_listed_twice() { std::abort(); }
void more_than_64_retired_ids() { std::abort(); }

} // namespace cairn::detail
