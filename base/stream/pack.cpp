#include "stream/kind.hpp"
#include "stream/packer.hpp"

namespace cairn::detail {

void Packer::reset(std::uint64_t ceiling) {
    result_.truncate(0);
    runs_.clear();
    lanes_.clear();
    ceiling_ = ceiling;
}

Type Packer::pack_rows(Bytes rows) {
    const std::size_t first = runs_.size();
    while (!rows.empty()) add_value(take_entry(rows).value());
    return pack(first);
}

Type Packer::pack(std::size_t first) {
    stream::KindChooser chooser;
    for (const Run& run : std::span(runs_).subspan(first)) {
        if (!chooser.add(run.kind, run.kind == Type::list ? run.fields() : Bytes())) break;
    }
    const Type kind = chooser.kind();
    if (kind == mixed_kind) {
        pack_mixed(first);
    } else if (kind == Type::list) {
        pack_lists(first);
    } else if (kind == Type::array) {
        pack_arrays(first);
    } else if (stream::is_sized(kind)) {
        pack_sized(first);
    } else {
        for (const Run& run : std::span(runs_).subspan(first)) result_.append(run.bytes);
    }
    runs_.resize(first);
    return kind;
}

void Packer::pack_sized(std::size_t first) {
    const std::span<const Run> runs = std::span(runs_).subspan(first);
    for (const Run& run : runs) {
        if (run.is_column) {
            result_.append(run.bytes.first(run.count * count_bytes));
        } else {
            store_count(result_.extend(count_bytes), run.bytes.size());
        }
    }
    for (const Run& run : runs) result_.append(run.bytes.subspan(run.is_column ? run.count * count_bytes : 0));
}

void Packer::pack_lists(std::size_t first) {
    const std::size_t end = runs_.size();
    for (Run& run : std::span(runs_).subspan(first)) run.bytes = run.fields();
    while (!runs_[first].bytes.empty()) {
        const std::string_view id = entry_at(runs_[first].bytes.data()).id;
        for (std::size_t i = first; i < end; ++i) {
            Run& lists = runs_[i];
            const Entry field = entry_at(lists.bytes.data(), id.size());
            lists.bytes = {field.end(), lists.bytes.data() + lists.bytes.size()};
            if (lists.is_column) {
                add_column({field.type, lists.count, field.bytes});
            } else {
                add_value(field.value());
            }
        }
        append_record(id, [&] { return pack(end); });
    }
}

void Packer::pack_arrays(std::size_t first) {
    const std::size_t end = runs_.size();
    for (std::size_t i = first; i < end; ++i) {
        // One array's value is laid out just like a column of one array.
        const Column arrays{Type::array, runs_[i].count, runs_[i].bytes};
        result_.append(arrays.bytes.first(arrays.count * count_bytes));
        if (const Column elements = elements_of_arrays(arrays); elements.count != 0) add_column(elements);
    }
    if (runs_.size() > end) append_kind_and_column([&] { return pack(end); });
}

void Packer::pack_mixed(std::size_t first) {
    const std::size_t end = runs_.size();
    for (std::size_t i = first; i < end; ++i) {
        const Run run = runs_[i];
        if (!run.is_column) {
            append_record({}, [&] {
                result_.append(run.bytes);
                if (run.kind == Type::string) *result_.extend(1) = std::byte{0};
                return run.kind;
            });
        } else if (run.kind == mixed_kind) {
            result_.append(run.bytes);
        } else {
            const std::size_t lane = lanes_.size();
            open_lane({}, {run.kind, run.count, run.bytes});
            for (std::size_t left = run.count; left > 0 && !has_given_up(); --left) {
                append_record({}, [&] { return unpack_value(lane); });
            }
            lanes_.resize(lane);
        }
    }
}

} // namespace cairn::detail
