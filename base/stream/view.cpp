#include <cairn/detail/access.hpp>

#include "stream/equality.hpp"
#include "stream/format.hpp"
#include "stream/validate.hpp"

namespace cairn {
namespace {

/// Adds the steps from the block at `block` down to the record whose header or list starts at `address`.
void descend(const std::byte* block, const std::byte* address, RecordPath& path) {
    while (block != address) {
        detail::Entry record = detail::entry_at(block + 1);
        while (record.end() <= address) record = detail::entry_at(record.end());
        path.steps.push_back(stream::step_to(block + 1, record.start(), record.id));
        if (record.start() == address) return;
        block = record.bytes.data();
    }
}

/// `address` is null for the root itself.
Error blame_at(const detail::Origin& origin, const std::byte* address, const Error& error) {
    RecordPath path;
    if (address != nullptr) descend(origin.root, address, path);
    const Error below_root = error.under(std::move(path));
    const detail::Scope* scope = origin.scope;
    if (scope == nullptr) return below_root;
    if (!scope->array) return below_root.under(*RecordPath::parse(scope->path)).with_file(scope->file);
    return scope->array->blame(below_root.under({{{{}, scope->index}}}));
}

} // namespace

Error Record::blame(const Error& error) const { return blame_at(origin_, bytes_of(id_).data(), error); }
RecordPath Record::path() const { return blame(Error(ErrorCode::invalid, {})).path(); }

Status Record::convert(Type wanted, std::byte* result) const {
    const Status converted = detail::convert_scalar(value_, wanted, detail::Access::json_origin(*this), result);
    return converted ? converted : blame(converted.error());
}

Error View::blame(const Error& error) const { return blame_at(origin_, bytes_.data(), error); }

Result<View> View::from_bytes(Bytes stream, const Limits& limits) {
    const Result<stream::Dialect> dialect = stream::validate(stream, limits);
    if (!dialect) return dialect.error();
    if (*dialect == stream::Dialect::classic) {
        return Error(ErrorCode::invalid, "the stream has classic forms, which need Block::from_bytes");
    }
    return detail::Access::view(stream);
}

std::optional<Record> View::find(std::string_view id) const {
    for (Bytes rest = bytes_.subspan(1); !rest.empty();) {
        const detail::Entry entry = detail::take_entry(rest);
        if (entry.id == id) return Record(entry.id, entry.value(), origin_);
    }
    return std::nullopt;
}

Result<Record> View::at(std::string_view id) const {
    if (const std::optional<Record> record = find(id)) return *record;
    return blame(stream::no_such_record(id));
}

Result<std::string_view> View::get_or(std::string_view id, const char* fallback) const {
    return get_or(id, detail::c_string_text(fallback));
}

std::uint32_t View::checksum() const { return stream::canonical_checksum(bytes_); }

bool View::operator==(const View& other) const {
    return stream::have_same_data({Type::list, bytes_}, {Type::list, other.bytes_});
}

Array::Iterator::Iterator(const Record& array)
    : scope_(std::make_unique<detail::Scope>(detail::Scope{.array = array})),
      cursor_(detail::column_of_array(array.bytes())), count_(detail::load_count(array.bytes().data())) {
    fetch();
}

Array::Iterator& Array::Iterator::operator++() {
    ++scope_->index;
    fetch();
    return *this;
}

void Array::Iterator::fetch() {
    if (scope_->index < count_) element_ = detail::Access::record(cursor_.next(), scope_.get());
}

std::optional<Type> Array::element_type() const { return detail::common_type(detail::column_of_array(array_.bytes())); }

} // namespace cairn
