#include <cairn/detail/output.hpp>

#include "core/scratch_memory.hpp"
#include "stream/columns/packer.hpp"
#include "stream/extent.hpp"
#include "stream/format.hpp"
#include "stream/open_record.hpp"
#include "stream/references.hpp"

#include <algorithm>
#include <limits>

namespace cairn::detail {
namespace {

void copy_as_it_lies(Output& out, std::string_view id, const Value& value) {
    if (std::byte* to = out.record(id, value.type, value.bytes.size())) std::ranges::copy(value.bytes, to);
}

} // namespace

Output::Output(const Limits& limits, std::pmr::memory_resource* memory)
    : buffer_(memory), limits_(limits), largest_(stream::largest_stream(limits)), open_(or_heap(memory)) {}

Output::Output(Output& parent, std::size_t depth) : Output(parent.limits_, parent.scratch()) {
    scratch_ = parent.scratch();
    depth_ = depth;
}

Output::Output(Output&& other) noexcept
    : appendix(std::move(other.appendix)), buffer_(std::move(other.buffer_)), is_direct_(other.is_direct_),
      is_abandoned_(other.is_abandoned_), depth_(other.depth_), limits_(other.limits_), largest_(other.largest_),
      error_(std::move(other.error_)), own_scratch_(std::move(other.own_scratch_)),
      scratch_(std::exchange(other.scratch_, nullptr)), open_(std::move(other.open_)) {
    other.clear_slowly();
}

Output& Output::operator=(Output&& other) noexcept {
    // Assigning a pmr vector would keep the old memory resource, and might allocate.
    Output taken(std::move(other));
    std::destroy_at(this);
    std::construct_at(this, std::move(taken));
    return *this;
}

Output::~Output() = default;

std::pmr::memory_resource* Output::make_scratch() {
    own_scratch_ = make_owned<core::ScratchMemory>(memory(), memory());
    scratch_ = own_scratch_.get();
    return scratch_;
}

void Output::update_directness() {
    is_direct_ = !has_failed() && buffer_.size() != 0 && (open_.empty() || !open_.back().array);
}

/// Open arrays hold records that packing will shrink, so they get some slack. `stream()` has the last word.
std::uint64_t Output::ceiling() const {
    const std::uint64_t slack =
        open_.empty() ? 0 : largest_ / 8 + std::uint64_t{open_.size()} * 2 * ArrayBuilder::chunk_bytes;
    return std::min<std::uint64_t>(largest_ + slack, std::numeric_limits<std::ptrdiff_t>::max());
}

bool Output::make_room(std::string_view id, std::uint64_t bytes) {
    if (has_failed()) return false;
    if (!open_.empty() && open_.back().array) {
        ArrayBuilder& array = *open_.back().array;
        if (!id.empty()) fail(id, Error(ErrorCode::invalid, "an array's element can't have an id"));
        if (array.has_full_chunk(buffer_)) {
            AbandonOnThrow guard(*this);
            if (!array.pack_chunk(buffer_, ceiling())) fail(stream::too_large(limits_));
            guard.dismiss();
        }
    }
    if (buffer_.size() + bytes > ceiling()) fail(id, stream::too_large(limits_));
    return !has_failed();
}

std::byte* Output::record_slowly(std::string_view id, Type type, std::uint64_t size) {
    const std::uint64_t total = id.size() + header_bytes + size;
    if (!make_room(id, total)) return nullptr;
    std::byte* to = extend(total);
    if (!open_.empty() && open_.back().array) open_.back().array->count_element();
    return store_header(to, id, type, size);
}

std::byte* Output::records_slowly(std::uint64_t size, std::size_t levels) {
    if (depth_ + levels > limits_.depth) fail(stream::too_deep(limits_));
    if (buffer_.size() + size > ceiling()) fail(stream::too_large(limits_));
    return has_failed() ? nullptr : extend(size);
}

std::byte* Output::extend(std::uint64_t size) {
    AbandonOnThrow guard(*this);
    if (buffer_.size() == 0) *buffer_.extend(1) = little_order;
    std::byte* to = buffer_.extend(static_cast<std::size_t>(size));
    guard.dismiss();
    update_directness();
    return to;
}

void Output::copy(std::string_view id, const Value& value) {
    if (value.type == Type::string) {
        string(id, text_of(value.bytes));
        return;
    }
    if (!stream::is_container(value.type)) {
        copy_as_it_lies(*this, id, value);
        return;
    }
    if (has_failed() || !can_nest(id, stream::extent_of(value).levels)) return;
    AbandonOnThrow guard(*this);
    Buffer repacked(scratch());
    copy_as_it_lies(*this, id, stream::in_format_2(value, ceiling(), repacked, scratch()));
    guard.dismiss();
}

void Output::repack(std::string_view id, const Column& column) {
    Buffer packed(scratch());
    packed.reserve(column.bytes.size());
    Packer packer(packed, Format::two, ceiling(), scratch());
    const ColumnKind kind = packer.pack(column);
    if (packer.has_given_up()) fail(id, stream::too_large(limits_));
    if (std::byte* to = array(id, column.count, kind, {packed.size()})) copy_bytes(to, packed.bytes());
}

bool Output::open(std::string_view id, Type type) {
    const bool is_array = type == Type::array;
    if (!can_nest(id, 1)) return false;
    std::byte* to = record(id, type, is_array ? ArrayBuilder::head_bytes : 1);
    if (to == nullptr) return false;
    *to = little_order;
    const auto value = static_cast<std::size_t>(to - buffer_.data());
    AbandonOnThrow guard(*this);
    open_.push_back({value - header_bytes - id.size(), value});
    if (is_array) open_.back().array.emplace(value, scratch());
    guard.dismiss();
    ++depth_;
    is_direct_ = !is_array;
    return true;
}

void Output::close() {
    if (open_.empty()) fail(Error(ErrorCode::invalid, "close() was called with no block or array open"));
    if (has_failed()) return;
    OpenRecord& record = open_.back();
    if (record.array) {
        AbandonOnThrow guard(*this);
        const auto is_array = [](const OpenRecord& each) { return each.array.has_value(); };
        const auto outer = std::find_if(open_.rbegin() + 1, open_.rend(), is_array);
        if (!record.array->finish(buffer_, ceiling(), outer != open_.rend() ? &*outer->array : nullptr))
            fail(stream::too_large(limits_));
        guard.dismiss();
    }
    const std::uint64_t size = buffer_.size() - record.value;
    if (size > std::numeric_limits<std::uint32_t>::max()) fail(stream::too_large(limits_));
    store_count(buffer_.data() + record.value - count_bytes, size);
    open_.pop_back();
    --depth_;
    update_directness();
}

void Output::fail_at(std::optional<std::string_view> next_id, const Error& error) {
    if (has_failed()) return;
    abandon(); // In case there is no memory for the error.
    error_ = error.under(path_to(buffer_.bytes(), open_, next_id));
}

void Output::fail(const Error& error) { fail_at(std::nullopt, error); }
void Output::fail(std::string_view id, const Error& error) { fail_at(id, error); }

RecordPath Output::path_of_next(std::string_view id) const { return path_to(buffer_.bytes(), open_, id); }

bool Output::fail_too_deep(std::string_view id) {
    if (!has_failed()) fail(id, stream::too_deep(limits_));
    return false;
}

void Output::abandon() noexcept {
    is_abandoned_ = true;
    is_direct_ = false;
}

Result<Bytes> Output::stream() const {
    if (error_) return *error_;
    if (is_abandoned_) return Error(ErrorCode::invalid, "an exception cut the writing short");
    if (!open_.empty())
        return Error(ErrorCode::invalid, "is still open").with_path(path_to(buffer_.bytes(), open_, std::nullopt));
    const Bytes bytes = buffer_.size() != 0 ? buffer_.bytes() : Bytes(&little_order, 1);
    if (bytes.size() > largest_) return stream::too_large(limits_);
    return bytes;
}

Buffer Output::release() {
    Buffer whole = std::move(buffer_);
    clear_slowly();
    return whole;
}

void Output::clear_slowly() {
    buffer_.truncate(std::min<std::size_t>(buffer_.size(), 1));
    is_abandoned_ = false;
    depth_ = 0;
    error_.reset();
    appendix.reset();
    open_.clear();
    is_direct_ = buffer_.size() != 0;
}

void Output::unwrap_list() {
    if (has_failed()) return;
    const Entry only = entry_at(buffer_.data() + 1);
    if (only.type != Type::list || stream::as_reference(only.value())) return;
    std::memmove(buffer_.data(), only.bytes.data(), only.bytes.size());
    buffer_.truncate(only.bytes.size());
}

} // namespace cairn::detail
