#include <cairn/detail/reflect/root.hpp>

#include "core/ignored_options.hpp"
#include "core/text.hpp"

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

bool Encoding::fail_column(const Error& error) {
    column_error_ = error;
    return false;
}

bool Encoding::fail_column_under(std::string_view id, std::size_t index) {
    column_error_ = column_error_->under({{{std::string(id), id.empty() ? index : 0}}});
    return false;
}

void Encoding::report_column_error(Output& out, std::string_view id) {
    out.fail(id, *column_error_);
    column_error_.reset();
}

RaggedColumn::RaggedColumn(const ColumnSite& site)
    : lender_(site.encoder.out), rows_(lender_.borrow()), side_{*rows_, site.encoder.encoding} {
    // The array that gathers the values stands in for whatever really holds them.
    rows_->clear(site.depth - 1);
    rows_->open({}, Type::array);
}

RaggedColumn::~RaggedColumn() { lender_.give_back(std::move(rows_)); }

bool RaggedColumn::fail() {
    const Error error = rows_->stream().error();
    RecordPath path = error.path();
    const std::size_t own_steps = std::min<std::size_t>(path.steps.size(), 2);
    path.steps.erase(path.steps.begin(), path.steps.begin() + static_cast<std::ptrdiff_t>(own_steps));
    return side_.encoding.fail_column(error.with_path(std::move(path)));
}

ColumnPlan RaggedColumn::plan(std::size_t /*count*/) {
    rows_->close();
    if (const Result<Bytes> stream = rows_->stream()) {
        packed_ = column_of_array(entry_at(&(*stream)[1]).bytes);
    } else {
        fail();
    }
    return {packed_.bytes.size()};
}

std::byte* RaggedColumn::place(std::byte* to, std::size_t /*count*/) const {
    return std::copy(packed_.bytes.begin(), packed_.bytes.end(), to);
}

Error missing_from_context(std::string_view type) {
    return {ErrorCode::invalid, "needs a " + std::string(type) + " in the options' context"};
}

void more_than_eight_former_names() { std::abort(); }

Error nameless_enumerator(std::int64_t number) {
    return {ErrorCode::invalid, "the enum's value " + std::to_string(number) + " has no declared name"};
}

} // namespace cairn::detail
