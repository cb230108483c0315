#include <cairn/detail/output.hpp>

#include "stream/extent.hpp"
#include "stream/kind.hpp"
#include "stream/packer.hpp"

#include <algorithm>
#include <limits>

// An array's elements are first written as records. Every so often those are packed into a chunk, so that the row
// form, which is several times larger, never exists whole. Closing the array joins its chunks.
namespace cairn::detail {
namespace {

constexpr std::size_t chunk_bytes = std::size_t{128} << 10;
constexpr std::size_t fewest_chunk_elements = 16;

} // namespace

struct Output::OpenRecord {
    std::size_t header;
    std::size_t value;
    bool is_array;
    // The rest is for arrays.
    std::size_t count = 0;
    std::size_t first_chunk = 0;
    std::size_t rows = 0;
    std::size_t row_count = 0;
};

struct Output::Chunk {
    Type kind;
    std::size_t count;
    std::size_t size;
};

Output::Output(const Limits& limits, std::pmr::memory_resource* memory)
    : buffer_(memory), limits_(limits), largest_(stream::largest_stream(limits)), open_(or_heap(memory)),
      chunks_(or_heap(memory)) {}

Output::Output(Output&& other) noexcept
    : buffer_(std::move(other.buffer_)), is_direct_(other.is_direct_), is_abandoned_(other.is_abandoned_),
      depth_(other.depth_), limits_(other.limits_), largest_(other.largest_), error_(std::move(other.error_)),
      open_(std::move(other.open_)), chunks_(std::move(other.chunks_)), packer_(std::move(other.packer_)),
      spares_(std::move(other.spares_)), next_spare_(std::move(other.next_spare_)) {
    other.clear(0);
}

Output& Output::operator=(Output&& other) noexcept {
    // Assigning a pmr vector would keep the old memory resource, and might allocate.
    Output taken(std::move(other));
    std::destroy_at(this);
    std::construct_at(this, std::move(taken));
    return *this;
}

Output::~Output() = default;

void Output::update_directness() {
    is_direct_ = !has_failed() && buffer_.size() != 0 && (open_.empty() || !open_.back().is_array);
}

/// Open arrays hold rows that packing will shrink, so they get some slack. `stream()` has the last word.
std::uint64_t Output::ceiling() const {
    const std::uint64_t limit = largest_;
    const std::uint64_t slack = open_.empty() ? 0 : limit / 8 + std::uint64_t{open_.size()} * 2 * chunk_bytes;
    return std::min<std::uint64_t>(limit + slack, std::numeric_limits<std::ptrdiff_t>::max());
}

bool Output::make_room(std::string_view id, std::uint64_t bytes) {
    if (has_failed()) return false;
    if (!open_.empty() && open_.back().is_array) {
        OpenRecord& array = open_.back();
        if (!id.empty()) fail(id, Error(ErrorCode::invalid, "an array's element can't have an id"));
        if (buffer_.size() - array.rows >= chunk_bytes && array.row_count >= fewest_chunk_elements) pack_rows(array);
    }
    if (buffer_.size() + bytes > ceiling()) fail(id, stream::too_large(limits_));
    return !has_failed();
}

std::byte* Output::record_slowly(std::string_view id, Type type, std::uint64_t size) {
    const std::uint64_t total = id.size() + header_bytes + size;
    if (!make_room(id, total)) return nullptr;
    std::byte* to = extend(total);
    if (!open_.empty()) {
        ++open_.back().count;
        ++open_.back().row_count;
    }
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
    } else if (!stream::is_container(value.type) || can_nest(id, stream::extent_of(value).levels)) {
        std::byte* to = record(id, value.type, value.bytes.size());
        if (to != nullptr) std::copy(value.bytes.begin(), value.bytes.end(), to);
    }
}

bool Output::open(std::string_view id, Type type) {
    const bool is_array = type == Type::array;
    if (!can_nest(id, 1)) return false;
    std::byte* to = record(id, type, is_array ? count_bytes + 1 : 1);
    if (to == nullptr) return false;
    *to = little_order;
    const auto value = static_cast<std::size_t>(to - buffer_.data());
    AbandonOnThrow guard(*this);
    open_.push_back({value - header_bytes - id.size(), value, is_array, 0, chunks_.size(), buffer_.size()});
    guard.dismiss();
    ++depth_;
    is_direct_ = !is_array;
    return true;
}

void Output::close() {
    if (open_.empty()) fail(Error(ErrorCode::invalid, "close() was called with no block or array open"));
    if (has_failed()) return;
    OpenRecord& record = open_.back();
    if (record.is_array) finish_array(record);
    const std::uint64_t size = buffer_.size() - record.value;
    if (size > std::numeric_limits<std::uint32_t>::max()) fail(stream::too_large(limits_));
    store_count(buffer_.data() + record.value - count_bytes, size);
    open_.pop_back();
    --depth_;
    update_directness();
}

Packer& Output::packer() {
    if (!packer_) packer_ = make_owned<Packer>(buffer_.memory(), buffer_.memory());
    return *packer_;
}

bool Output::replace_with_packed(std::size_t start) {
    if (packer().has_given_up()) {
        fail(stream::too_large(limits_));
        return false;
    }
    buffer_.truncate(start);
    buffer_.append(packer().result().bytes());
    return true;
}

void Output::pack_rows(OpenRecord& array) {
    AbandonOnThrow guard(*this);
    const Bytes rows = buffer_.bytes().subspan(array.rows);
    const Type kind = stream::kind_for_rows(rows);
    if (kind != mixed_kind) {
        packer().reset(ceiling());
        packer().pack_rows(rows);
        replace_with_packed(array.rows);
    }
    chunks_.push_back({kind, array.row_count, buffer_.size() - array.rows});
    array.rows = buffer_.size();
    array.row_count = 0;
    guard.dismiss();
}

void Output::finish_array(OpenRecord& array) {
    store_count(buffer_.data() + array.value, array.count);
    if (array.count == 0) {
        buffer_.truncate(array.value + count_bytes);
        return;
    }
    pack_rows(array);
    if (has_failed()) return;

    const std::span<const Chunk> chunks = std::span(chunks_).subspan(array.first_chunk);
    Type kind = chunks.front().kind;
    const bool are_joined = (kind == mixed_kind || scalar_width(kind) != 0) &&
                            std::ranges::all_of(chunks, [&](const Chunk& chunk) { return chunk.kind == kind; });
    if (chunks.size() > 1 && !are_joined) {
        AbandonOnThrow guard(*this);
        const std::size_t start = array.value + count_bytes + 1;
        packer().reset(ceiling());
        packer().result().reserve(buffer_.size() - start);
        const std::byte* next = buffer_.data() + start;
        for (const Chunk& chunk : chunks) {
            packer().add_column({chunk.kind, chunk.count, {std::exchange(next, next + chunk.size), chunk.size}});
        }
        kind = packer().join();
        replace_with_packed(start);
        guard.dismiss();
    }
    buffer_.data()[array.value + count_bytes] = static_cast<std::byte>(kind);
    chunks_.resize(array.first_chunk);
}

RecordPath Output::path_to(std::optional<std::string_view> next_id) const {
    const std::byte* start = buffer_.bytes().data();
    RecordPath path;
    const OpenRecord* parent = nullptr;
    const auto add_step = [&](std::size_t header, std::string_view id, std::size_t counted) {
        if (parent != nullptr && parent->is_array) {
            path.steps.push_back({{}, parent->count - counted});
        } else if (header == 0) {
            path.steps.push_back({std::string(id)});
        } else {
            const std::size_t records = parent != nullptr ? parent->value + 1 : 1;
            path.steps.push_back(stream::step_to(start + records, start + header, id));
        }
    };
    for (const OpenRecord& record : open_) {
        add_step(record.header, entry_at(start + record.header).id, 1);
        parent = &record;
    }
    if (next_id) add_step(buffer_.size(), *next_id, 0);
    return path;
}

void Output::fail_at(std::optional<std::string_view> next_id, const Error& error) {
    if (has_failed()) return;
    abandon(); // In case there is no memory for the error.
    error_ = error.under(path_to(next_id));
}

void Output::fail(const Error& error) { fail_at(std::nullopt, error); }
void Output::fail(std::string_view id, const Error& error) { fail_at(id, error); }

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
    if (!open_.empty()) return Error(ErrorCode::invalid, "is still open").with_path(path_to(std::nullopt));
    const Bytes bytes = buffer_.size() != 0 ? buffer_.bytes() : Bytes(&little_order, 1);
    if (bytes.size() > largest_) return stream::too_large(limits_);
    return bytes;
}

Buffer Output::release() {
    Buffer whole = std::move(buffer_);
    clear(0);
    return whole;
}

void Output::clear(std::size_t depth) {
    buffer_.truncate(std::min<std::size_t>(buffer_.size(), 1));
    is_abandoned_ = false;
    depth_ = depth;
    error_.reset();
    open_.clear();
    chunks_.clear();
    is_direct_ = buffer_.size() != 0;
}

void Output::unwrap_list() {
    if (has_failed()) return;
    const Entry only = entry_at(buffer_.data() + 1);
    if (only.type != Type::list) return;
    std::memmove(buffer_.data(), only.bytes.data(), only.bytes.size());
    buffer_.truncate(only.bytes.size());
}

Owned<Output> Output::borrow() {
    if (!spares_) return make_owned<Output>(buffer_.memory(), limits_, buffer_.memory());
    Owned<Output> spare = std::move(spares_);
    spares_ = std::move(spare->next_spare_);
    return spare;
}

void Output::give_back(Owned<Output> spare) noexcept {
    spare->next_spare_ = std::move(spares_);
    spares_ = std::move(spare);
}

} // namespace cairn::detail
