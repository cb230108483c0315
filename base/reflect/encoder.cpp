#include <cairn/detail/reflect/root.hpp>

#include "core/text.hpp"

#include <algorithm>
#include <deque>
#include <unordered_map>

namespace cairn::detail {

struct SharedObjects {
    struct Entry {
        SharedObject object;
        bool has_owner = false;
    };

    /// Writing one entry may add others, so they must not move.
    std::deque<Entry> entries;
    std::unordered_map<const void*, std::uint32_t> by_address;
    std::map<std::weak_ptr<const void>, std::uint32_t, std::owner_less<>> by_owner;
};

void Encoding::Free::operator()(SharedObjects* objects) const { delete objects; }

Result<std::uint32_t> Encoding::share(const SharedObject& object, bool is_owner) {
    if (target_ != Target::document) {
        return Error(ErrorCode::invalid,
                     "a shared_ptr or weak_ptr needs a whole document; use cairn::encode or cairn::save");
    }
    if (!shared_) shared_.reset(new SharedObjects);
    const auto next = static_cast<std::uint32_t>(shared_->entries.size());
    const std::uint32_t index = shared_->by_address.try_emplace(object.pointer.get(), next).first->second;
    const std::uint32_t owner =
        object.pointer.use_count() == 0 ? index : shared_->by_owner.try_emplace(object.pointer, index).first->second;
    if (owner != index) {
        return Error(ErrorCode::invalid,
                     "points into an object that another shared_ptr holds by another address or base, "
                     "so it would load as a copy");
    }
    if (index == next) shared_->entries.push_back({object});
    SharedObjects::Entry& entry = shared_->entries[index];
    if (entry.object.type != object.type) {
        return Error(ErrorCode::invalid, "one object is shared both as " + std::string(entry.object.type) + " and as " +
                                             std::string(object.type) + "; use one pointer type for it");
    }
    entry.has_owner = entry.has_owner || is_owner;
    return index;
}

void Encoding::write_shared(Output& out) {
    Encoder encoder{out, *this};
    if (!out.open(shared_id, Type::array)) return;
    for (std::size_t index = 0; index < shared_->entries.size() && !out.has_failed(); ++index) {
        const SharedObject& object = shared_->entries[index].object;
        object.write(encoder, object);
    }
    for (const SharedObjects::Entry& entry : shared_->entries) {
        if (entry.has_owner || out.has_failed()) continue;
        out.fail(Error(ErrorCode::invalid, "a weak_ptr leads to a " + std::string(entry.object.type) +
                                               " that no saved shared_ptr owns, so it would load as expired"));
    }
    out.close();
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

Error nameless_enumerator(std::int64_t number) {
    return {ErrorCode::invalid, "the enum's value " + std::to_string(number) + " has no declared name"};
}

Error type_name_taken(std::string_view name) {
    return {ErrorCode::already_exists, "the registry already has a type named " + core::quoted(name)};
}

Error unregistered_type(std::string_view name) {
    return {ErrorCode::unknown_name, "the type " + core::quoted(name) + " is not in the registry"};
}

} // namespace cairn::detail
