#include <cairn/detail/access.hpp>
#include <cairn/detail/columns/cursor.hpp>

#include "stream/format.hpp"
#include "stream/validate.hpp"

namespace cairn {
namespace stream {
namespace {

/// Whether two values hold the same data, however their arrays are laid out. Floats are compared by their bits.
bool have_same_data(const Value& a, const Value& b);

bool have_same_records(Bytes a, Bytes b) {
    while (!a.empty() && !b.empty()) {
        const Entry first = take_entry(a);
        const Entry second = take_entry(b);
        if (first.id != second.id || !have_same_data(first.value(), second.value())) return false;
    }
    return a.empty() && b.empty();
}

bool have_same_elements(const Column& a, const Column& b) {
    if (a.count != b.count) return false;
    detail::ColumnCursor first(a);
    detail::ColumnCursor second(b);
    for (std::size_t left = a.count; left > 0; --left) {
        if (!have_same_data(first.next(), second.next())) return false;
    }
    return true;
}

bool have_same_data(const Value& a, const Value& b) {
    if (a.type != b.type) return false;
    if (text_of(a.bytes) == text_of(b.bytes)) return true;
    if (a.type == Type::list) return have_same_records(a.bytes.subspan(1), b.bytes.subspan(1));
    if (a.type == Type::array) {
        return have_same_elements(detail::column_of_array(a.bytes), detail::column_of_array(b.bytes));
    }
    return false;
}

} // namespace
} // namespace stream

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
