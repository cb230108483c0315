#include <cairn/detail/access.hpp>
#include <cairn/detail/reflect/state/matching.hpp>

#include "reflect/kept_objects.hpp"
#include "schema/reading_rules.hpp"
#include "stream/columns/visitor.hpp"
#include "stream/extent.hpp"
#include "stream/references.hpp"

#include <algorithm>
#include <deque>

namespace cairn::detail {

/// A task, with a copy of the location that led to it.
class PostponedTask {
public:
    PostponedTask(const Location& location, SharedReader::Task task) : task_(std::move(task)) {
        for (const Location* step = &location; step->parent != nullptr; step = step->parent) {
            steps_.push_back({std::string(step->id), step->index});
        }
        std::ranges::reverse(steps_);
    }

    [[nodiscard]] std::size_t bytes() const { return sizeof *this + steps_.size() * sizeof(RecordPath::Step); }

    Outcome run() const {
        std::deque<Location> location(1);
        for (const RecordPath::Step& step : steps_) location.push_back({&location.back(), step.id, step.index});
        return task_(location.back());
    }

private:
    SharedReader::Task task_;
    std::vector<RecordPath::Step> steps_;
};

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

Outcome enqueue(Decoder& decoder, std::deque<PostponedTask>& queue, const Location& location, SharedReader::Task task) {
    const PostponedTask& added = queue.emplace_back(location, std::move(task));
    return decoder.reserve_memory(location, 1, added.bytes()) ? Outcome::done : Outcome::failed;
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

template <class T>
T take_first(std::deque<T>& queue) {
    T first = std::move(queue.front());
    queue.pop_front();
    return first;
}

} // namespace

struct SharedReader::Table {
    struct Entry {
        Type type;
        std::vector<std::byte> bytes;
        const SharedType* made_as = nullptr;
        std::shared_ptr<void> object{};
        /// Whether it is filled, and so are all objects that it leads to.
        bool is_complete = false;
    };

    Table() = default;
    Table(const Table&) = delete;
    Table& operator=(const Table&) = delete;
    /// Owners go before what they own, so that a chain is never freed by recursion.
    ~Table() {
        keys.clear();
        for (const std::size_t index : made) entries[index].object.reset();
    }

    std::vector<Entry> entries;
    std::vector<std::size_t> made;
    std::deque<std::size_t> waiting;
    /// How many of those that were made are known to be complete.
    std::size_t completed = 0;
    std::deque<PostponedTask> keys;
    std::deque<PostponedTask> hooks;
    /// The error for the first map that looks like a pointer. It is dropped if the file's pointers are bare indices.
    std::optional<PostponedTask> doubted_map;
    /// The error for the first number that was read as a pointer beside a `$ref`. It is dropped if each of those is a
    /// map's key.
    std::optional<PostponedTask> doubted_pointer;
    /// The objects that unknown records point to. `kept` and `orphans` are filled from them at the end.
    std::vector<std::uint32_t> to_keep;
    std::shared_ptr<KeptObjects> kept;
    std::shared_ptr<std::vector<std::shared_ptr<void>>> orphans;
    Location root;
    Location array{&root, shared_id};
};

SharedReader::SharedReader(Decoder& decoder) : decoder_(decoder) {}
SharedReader::~SharedReader() = default;

void SharedReader::set_document(View root) {
    is_document_ = true;
    if (const std::optional<Record> shared = root.find(shared_id)) array_ = value_of(*shared);
}

std::size_t SharedReader::object_count() const {
    return array_ && array_->type == Type::array ? load_count(array_->bytes.data()) : 0;
}

bool SharedReader::open_table(const Location& location) {
    if (!array_) {
        decoder_.report.fail(location, is_document_ ? schema::no_shared_objects() : needs_whole_document());
        return false;
    }
    table_ = std::make_unique<Table>();
    Column column;
    if (!elements_of(decoder_, *array_, column, table_->array) || !decoder_.may_unpack(table_->array)) return false;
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
    if (!table_->doubted_pointer && has_references()) {
        table_->doubted_pointer.emplace(location,
                                        [this, error = schema::not_a_pointer(pointer)](const Location& place) {
                                            return decoder_.report.fail(place, error);
                                        });
    }
    return index;
}

void SharedReader::doubt_map(std::uint32_t index, const Location& location) {
    ++maps_like_references_;
    if (index >= object_count()) return;
    if (!table_ && !open_table(location)) return;
    if (table_->doubted_map) return;
    table_->doubted_map.emplace(location, [this](const Location& place) {
        return decoder_.report.fail(place, schema::found_a_pointer("a map"));
    });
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
        if (entry.object.use_count() == 1) table_->orphans->push_back(entry.object);
        table_->kept->by_old_index.emplace(
            index, KeptObjects::Object{entry.type, entry.bytes, entry.object, entry.object != nullptr});
    }
}

void SharedReader::finish() {
    if (!table_) return;
    if (table_->doubted_map && !has_read_bare_index_) table_->doubted_map->run();
    if (table_->doubted_pointer) {
        std::size_t references = 0;
        const auto may_be_map = [&](std::uint32_t /*index*/) { return ++references <= maps_like_references_; };
        if (!stream::for_each_reference(value_of(decoder_.source), may_be_map)) table_->doubted_pointer->run();
    }
    keep_objects();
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
        const Outcome made = type.make(decoder_, {entry.type, entry.bytes}, entry.object, {&table_->array, {}, index});
        if (made != Outcome::done) return made;
        table_->made.push_back(index);
        // An earlier call of a `DocumentReader` may have kept it.
        if (table_->kept) table_->kept->note_loaded(index, entry.object);
        if (fill_now_or_later(index, location) == Outcome::failed) return Outcome::failed;
    } else if (entry.made_as->key != type.key) {
        return decoder_.report.fail(
            location, Error(ErrorCode::wrong_type, "wanted a " + std::string(type.key.name) + ", but shared object " +
                                                       std::to_string(index) + " was read as a " +
                                                       std::string(entry.made_as->key.name)));
    }
    object = entry.object;
    if (object && !entry.is_complete) ++unfilled_objects_;
    return object ? Outcome::done : Outcome::skipped;
}

Outcome SharedReader::fill_now_or_later(std::size_t index, const Location& location) {
    const std::size_t outer_depth = depth_;
    const std::size_t outer_temporaries = std::exchange(temporaries_, 0);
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
    temporaries_ = outer_temporaries;
    return outcome;
}

Outcome SharedReader::fill(std::size_t index) {
    Table::Entry& entry = table_->entries[index];
    const Location place{&table_->array, {}, index};
    const std::size_t unfilled_before = unfilled_objects_;
    const Outcome outcome = entry.made_as->fill(decoder_, {entry.type, entry.bytes}, entry.object, place);
    entry.is_complete = unfilled_objects_ == unfilled_before;
    if (outcome != Outcome::skipped) return outcome;
    return decoder_.report.fail(place,
                                Error(ErrorCode::unknown_name, "can't be skipped, as it may already be pointed to"));
}

/// Afterwards every object that was made is complete.
Outcome SharedReader::fill_waiting() {
    while (!table_->waiting.empty()) {
        if (fill(take_first(table_->waiting)) == Outcome::failed) return Outcome::failed;
    }
    for (; table_->completed < table_->made.size(); ++table_->completed) {
        table_->entries[table_->made[table_->completed]].is_complete = true;
    }
    return Outcome::done;
}

/// Fills an object and all that it leads to, and then does what was postponed.
Outcome SharedReader::fill_all_from(std::size_t first) {
    const std::size_t unfilled_before = unfilled_objects_;
    table_->waiting.push_back(first);
    if (fill_waiting() == Outcome::failed) return Outcome::failed;

    // A map's value is read with its postponed key, and its hooks go before those of the structs around it.
    const auto outer_hooks = static_cast<std::ptrdiff_t>(table_->hooks.size());
    while (!table_->keys.empty()) {
        if (take_first(table_->keys).run() == Outcome::failed) return Outcome::failed;
        if (fill_waiting() == Outcome::failed) return Outcome::failed;
    }
    std::rotate(table_->hooks.begin(), table_->hooks.begin() + outer_hooks, table_->hooks.end());
    while (!table_->hooks.empty()) {
        if (take_first(table_->hooks).run() == Outcome::failed) return Outcome::failed;
    }
    has_postponed_ = false;
    unfilled_objects_ = unfilled_before;
    return Outcome::done;
}

bool SharedReader::can_postpone_key(const Location& location) {
    if (temporaries_ == 0) return true;
    decoder_.report.fail(
        location, Error(ErrorCode::invalid,
                        "can't be put in order, as the object that it points to isn't filled yet, and its container is "
                        "moved before then; keep the container behind a unique_ptr, or in a plain member"));
    return false;
}

Outcome SharedReader::postpone_key(const Location& location, Task insert) {
    has_postponed_ = true;
    return enqueue(decoder_, table_->keys, location, std::move(insert));
}

Outcome SharedReader::postpone_hook(const Location& location, Task run) {
    return enqueue(decoder_, table_->hooks, location, std::move(run));
}

} // namespace cairn::detail
