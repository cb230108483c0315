#include <cairn/detail/access.hpp>
#include <cairn/detail/reflect/codecs/pointers.hpp>

#include "reflect/kept_objects.hpp"
#include "reflect/path_tree.hpp"
#include "schema/reading_rules.hpp"
#include "stream/columns/visitor.hpp"
#include "stream/extent.hpp"
#include "stream/references.hpp"

#include <algorithm>
#include <deque>

namespace cairn::detail {

namespace {

/// Objects are filled where they are met, so that hooks see them whole. Deeper than this they wait, to spare the stack.
constexpr std::size_t deepest_immediate_fill = 48;

std::size_t depth_of(const Location& location) {
    return location.parent == nullptr ? 0 : 1 + depth_of(*location.parent);
}

Error needs_whole_document() {
    return {
        ErrorCode::invalid,
        "a shared_ptr or weak_ptr needs a whole document; use cairn::decode, cairn::load or a cairn::DocumentReader"};
}

/// Stops at the first number that may be the bare index of one of so many objects.
class IndexFinder final : public ColumnVisitor {
public:
    explicit IndexFinder(std::size_t object_count) : object_count_(object_count) {}

    bool value(const Value& value) override {
        return run(RunRole::values, value.type, value.bytes) && ColumnVisitor::value(value);
    }

private:
    bool run(RunRole role, Type type, Bytes values) override {
        if (role != RunRole::values || type != Type::u_int32) return true;
        for (; !values.empty(); values = values.subspan(count_bytes)) {
            if (load_count(values.data()) < object_count_) return false;
        }
        return true;
    }

    std::size_t object_count_;
};

} // namespace

/// An error that counts only if the rest of the document doesn't explain it.
struct Doubt {
    PathTree::Path path;
    Error error;
};

struct SharedReader::Table {
    struct Entry {
        Type type;
        std::vector<std::byte> bytes;
        const SharedType* made_as = nullptr;
        MadeObject object{};
        /// Whether it is filled, and so are all objects that it leads to.
        bool is_complete = false;
        bool is_skipped = false;
    };

    Table() = default;
    Table(const Table&) = delete;
    Table& operator=(const Table&) = delete;
    /// Owners go before what they own, so that a chain is never freed by recursion.
    ~Table() { release(); }
    void release() {
        for (const std::size_t index : made) entries[index].object.pointer.reset();
    }

    std::vector<Entry> entries;
    std::vector<std::size_t> made;
    std::deque<std::size_t> waiting;
    /// How many of those that were made are known to be complete.
    std::size_t completed = 0;
    /// The error for the first map that looks like a pointer. It is dropped if the file's pointers are bare indices.
    std::optional<Doubt> doubted_map;
    /// The error for the first number that was read as a pointer beside a `$ref`. It is dropped if each of those is a
    /// map's key.
    std::optional<Doubt> doubted_pointer;
    /// The objects that unknown records point to. `kept` and `orphans` are filled from them at the end.
    std::vector<std::uint32_t> to_keep;
    std::shared_ptr<KeptObjects> kept;
    std::shared_ptr<std::vector<std::shared_ptr<void>>> orphans;
    Location root;
    Location array{&root, shared_id};
};

SharedReader::SharedReader(Decoder& decoder) : decoder_(decoder) {}
SharedReader::~SharedReader() = default;

const std::optional<Value>& SharedReader::array() {
    if (unsearched_) {
        if (const std::optional<Record> shared = unsearched_->find(shared_id)) array_ = value_of(*shared);
        unsearched_.reset();
    }
    return array_;
}

void SharedReader::set_document(View root) {
    is_document_ = true;
    unsearched_ = root;
}

std::size_t SharedReader::object_count() {
    return array() && array()->type == Type::array ? load_count(array()->bytes.data()) : 0;
}

bool SharedReader::open_table(const Location& location) {
    if (!array()) {
        decoder_.report.fail(location, is_document_ ? schema::no_shared_objects() : needs_whole_document());
        return false;
    }
    table_ = std::make_unique<Table>();
    Column column;
    if (!elements_of(decoder_, *array(), column, table_->array) || !decoder_.may_unpack(table_->array)) return false;
    if (!decoder_.reserve_memory(table_->array, column.count, sizeof(Table::Entry))) return false;
    if (!decoder_.reserve_memory(table_->array, stream::extent_of(column).row_bytes(), 1)) return false;
    table_->entries.reserve(column.count);
    ColumnCursor cursor(column);
    while (table_->entries.size() < column.count) {
        const Value value = cursor.next();
        table_->entries.push_back({value.type, {value.bytes.begin(), value.bytes.end()}});
    }
    return true;
}

bool SharedReader::has_references() {
    if (!has_references_) has_references_ = stream::has_references(value_of(decoder_.source));
    return *has_references_;
}

std::optional<std::uint32_t> SharedReader::index_in(const Value& pointer, const Location& location) {
    if (const std::optional<std::uint32_t> index = stream::as_reference(pointer)) return index;
    std::uint32_t index = 0;
    if (!read_scalar(pointer, index)) {
        decoder_.report.fail(location, schema::not_a_pointer(pointer));
        return std::nullopt;
    }
    has_read_bare_index_ = true;
    if (!table_ && !open_table(location)) return std::nullopt;
    if (!table_->doubted_pointer && has_references())
        table_->doubted_pointer = {decoder_.postponed.paths().add(location), schema::not_a_pointer(pointer)};
    return index;
}

void SharedReader::doubt_map(std::uint32_t index, const Location& location) {
    ++maps_like_references_;
    if (index >= object_count()) return;
    if (!table_ && !open_table(location)) return;
    if (table_->doubted_map) return;
    table_->doubted_map = {decoder_.postponed.paths().add(location), schema::found_a_pointer("a map")};
}

bool SharedReader::keep_objects_of(UnknownRecords& unknown, const Location& location) {
    auto& pointers = Access::pointers(unknown);
    pointers = {};
    const Value records{Type::list, unknown.view().bytes()};
    if (!stream::has_references(records)) {
        pointers.are_lost = object_count() != 0 && !has_references() && !IndexFinder(object_count()).value(records);
        return true;
    }
    pointers.are_lost = !is_document_;
    if (object_count() == 0) return true;
    if (!table_ && !open_table(location)) return false;
    if (!table_->kept) {
        table_->kept = std::make_shared<KeptObjects>();
        table_->orphans = std::make_shared<std::vector<std::shared_ptr<void>>>();
    }
    stream::for_each_reference(records, [&](std::uint32_t index) {
        table_->to_keep.push_back(index);
        return true;
    });
    pointers.objects = table_->kept;
    // A shared object that owned the orphans might own itself.
    if (!is_inside_object()) pointers.owner = table_->orphans;
    return true;
}

void SharedReader::keep_objects() {
    std::vector<std::uint32_t>& to_keep = table_->to_keep;
    while (!to_keep.empty()) {
        const std::uint32_t index = to_keep.back();
        to_keep.pop_back();
        if (index >= table_->entries.size() || table_->kept->by_old_index.contains(index)) continue;
        Table::Entry& entry = table_->entries[index];
        stream::for_each_reference({entry.type, entry.bytes}, [&](std::uint32_t further) {
            to_keep.push_back(further);
            return true;
        });
        const std::shared_ptr<void>& object = entry.object.pointer;
        if (object.use_count() == 1) table_->orphans->push_back(object);
        table_->kept->by_old_index.emplace(index,
                                           KeptObjects::Object{entry.type, entry.bytes, object, object != nullptr});
    }
}

void SharedReader::finish() {
    if (!table_) return;
    const auto fail = [this](const Doubt& doubt) {
        decoder_.postponed.paths().with_location(
            doubt.path, {}, [&](const Location& location) { return decoder_.report.fail(location, doubt.error); });
    };
    if (table_->doubted_map && !has_read_bare_index_) fail(*table_->doubted_map);
    if (table_->doubted_pointer) {
        std::size_t references = 0;
        const auto may_be_map = [&](std::uint32_t /*index*/) { return ++references <= maps_like_references_; };
        if (!stream::for_each_reference(value_of(decoder_.source), may_be_map)) fail(*table_->doubted_pointer);
    }
    keep_objects();
}

std::vector<bool> SharedReader::release_objects() {
    std::vector<std::weak_ptr<void>> objects;
    objects.reserve(table_->entries.size());
    for (const Table::Entry& entry : table_->entries) objects.emplace_back(entry.object.pointer);
    table_->orphans.reset();
    table_->release();
    std::vector<bool> are_gone;
    are_gone.reserve(objects.size());
    for (const std::weak_ptr<void>& object : objects) are_gone.push_back(object.expired());
    return are_gone;
}

Outcome SharedReader::find_object(std::uint32_t index, const SharedType& type, std::shared_ptr<void>& object,
                                  const Location& location) {
    if (!table_ && !open_table(location)) return Outcome::failed;
    if (index >= table_->entries.size()) {
        return decoder_.report.fail(location, schema::no_such_object(index, table_->entries.size()));
    }
    Table::Entry& entry = table_->entries[index];
    if (entry.made_as == nullptr) {
        entry.made_as = &type;
        const Outcome made = make(index);
        if (made != Outcome::done) return made;
        if (fill_now_or_later(index, location) == Outcome::failed) return Outcome::failed;
    }
    const MadeObject& made = entry.object;
    if (!made.pointer)
        return entry.is_skipped ? Outcome::skipped : decoder_.report.fail(location, made_from_unfilled());
    if (!entry.is_complete) decoder_.postponed.note_wait();

    const TypeKey& whole = made.registered != nullptr ? made.registered->casts.front().base : entry.made_as->key;
    if (whole == type.key) {
        object = made.pointer;
        return Outcome::done;
    }
    const BaseCast* cast = made.registered != nullptr ? find_cast(made.registered->casts, type.key) : nullptr;
    if (cast == nullptr) cast = ClassTables(decoder_.context(), type.key).of_type(whole).cast;
    if (cast == nullptr) {
        return decoder_.report.fail(location,
                                    Error(ErrorCode::wrong_type, "wanted a " + std::string(type.key.name) +
                                                                     ", but shared object " + std::to_string(index) +
                                                                     " was read as a " + std::string(whole.name)));
    }
    object = std::shared_ptr<void>(made.pointer, cast->up(made.pointer.get()));
    return Outcome::done;
}

Outcome SharedReader::make(std::size_t index) {
    Table::Entry& entry = table_->entries[index];
    const Postponed::Scope in_place(decoder_.postponed);
    const Outcome made =
        entry.made_as->make(decoder_, {entry.type, entry.bytes}, entry.object, {&table_->array, {}, index});
    entry.is_skipped = made == Outcome::skipped;
    if (made != Outcome::done) return made;
    table_->made.push_back(index);
    // An earlier call of a `DocumentReader` may have kept it.
    if (table_->kept) table_->kept->note_loaded(static_cast<std::uint32_t>(index), entry.object.pointer);
    return made;
}

Outcome SharedReader::fill_now_or_later(std::size_t index, const Location& location) {
    const Postponed::Scope in_place(decoder_.postponed);
    const std::size_t outer_depth = depth_;
    depth_ += std::max<std::size_t>(depth_of(location), 1);
    Outcome outcome = Outcome::done;
    if (outer_depth == 0) {
        outcome = fill_all_from(index);
    } else if (depth_ > deepest_immediate_fill) {
        table_->waiting.push_back(index);
    } else {
        outcome = fill(index);
    }
    depth_ = outer_depth;
    return outcome;
}

Outcome SharedReader::fill(std::size_t index) {
    Table::Entry& entry = table_->entries[index];
    const Location place{&table_->array, {}, index};
    const std::size_t waits_before = decoder_.postponed.waits();
    const std::uint32_t outer = std::exchange(current_, static_cast<std::uint32_t>(index));
    const Outcome outcome = entry.made_as->fill(decoder_, {entry.type, entry.bytes}, entry.object, place);
    current_ = outer;
    entry.is_complete = decoder_.postponed.waits() == waits_before;
    return outcome == Outcome::skipped ? decoder_.report.cannot_skip(place) : outcome;
}

/// Fills an object and all that it leads to. Unless raw pointers must be set first, it then does what was postponed.
Outcome SharedReader::fill_all_from(std::size_t first) {
    std::vector<Postponed::Mark> starts;
    for (table_->waiting.push_back(first); !table_->waiting.empty(); table_->waiting.pop_front()) {
        starts.push_back(decoder_.postponed.mark());
        if (fill(table_->waiting.front()) == Outcome::failed) return Outcome::failed;
    }
    // As if the objects that waited had been filled where they were met, their tasks come before their owners'.
    decoder_.postponed.reverse_groups(starts);
    if (decoder_.links.is_active()) return Outcome::done;
    for (; table_->completed < table_->made.size(); ++table_->completed) {
        table_->entries[table_->made[table_->completed]].is_complete = true;
    }
    return decoder_.postponed.run();
}

} // namespace cairn::detail
