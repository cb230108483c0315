#include <cairn/detail/reflect/root.hpp>

#include "core/options.hpp"
#include "core/unicode.hpp"
#include "document/data_lists.hpp"

#include <algorithm>
#include <cstdlib>

namespace cairn::detail {

void check_given_writer_options(const SaveOptions& options, Output& out) {
    if (const Status usable = refuse_backend_options(options); !usable) out.fail(usable.error());
    if (options.limits != Limits() && options.limits != out.limits())
        out.fail(core::unusable_option("limits", "the Writer has its own; give it to the Writer's constructor"));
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

Error missing_from_context(std::string_view type) {
    return {ErrorCode::invalid, "needs an object of the type " + std::string(type) + " in the options' context"};
}

Error does_not_fit_bit_field() { return {ErrorCode::out_of_range, "the value needs more bits than its bit-field has"}; }

Error unterminated_text() {
    return {ErrorCode::out_of_range,
            "the text fills its array, and leaves no room for a NUL; if it needs none, declare it with CAIRN_BYTES"};
}

Error cannot_make_pointee() {
    return {ErrorCode::invalid, "its type has no default constructor or factory, so it must exist before it is read"};
}

Error made_from_unfilled() {
    return {ErrorCode::invalid, "its adapter would be given an object that isn't filled yet; give its type a default "
                                "constructor, so that it can be made before then"};
}

void write_versions(Output& out, const StructInfo& info) {
    if (info.schema.version != 0) out.scalar(version_id, info.schema.version);
    for (const BaseVersion& base : info.base_versions) out.scalar(base.id, base.schema.version);
}

Error refused_by_setter() { return {ErrorCode::out_of_range, "the setter refused this value"}; }

void more_than_eight_former_names() { std::abort(); }
void a_member_is_listed_twice() { std::abort(); }
void more_than_64_retired_ids() { std::abort(); }

void Encoding::note_key(std::uint64_t& keys, std::string_view key) const {
    if (data_lists != nullptr) keys = stream::mix(keys, key);
}

void Encoding::note_map(std::uint64_t keys, bool keeps_order) const {
    if (data_lists != nullptr) data_lists->add(keys, keeps_order ? DataLists::Kind::ordered : DataLists::Kind::keys);
}

void Encoding::note_copy(const Value& value) const {
    if (data_lists != nullptr) data_lists->add_all(stream::Cell(value));
}

bool Encoding::can_be_id(std::string_view key) const {
    return !key.empty() && !has_meaning(key) && is_valid_id(key) && (!is_for_json() || core::is_utf8(key));
}

} // namespace cairn::detail
