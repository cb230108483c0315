#include <cairn/usage.hpp>

#include "stream/types.hpp"

#include <algorithm>
#include <map>

namespace cairn {
namespace {

using stream::Column;

struct Tally {
    std::uint64_t bytes = 0;
    std::uint64_t records = 0;
    std::map<std::string_view, std::unique_ptr<Tally>> children;

    Tally& count(std::string_view id, std::uint64_t more_bytes, std::uint64_t more_records) {
        std::unique_ptr<Tally>& child = children[id];
        if (!child) child = std::make_unique<Tally>();
        child->bytes += more_bytes;
        child->records += more_records;
        return *child;
    }

    void add_records(Bytes rest) {
        while (!rest.empty()) {
            const stream::Entry record = stream::take_entry(rest);
            Tally& child = count(record.id, static_cast<std::uint64_t>(record.end() - record.start()), 1);
            if (record.type == Type::list) child.add_records(record.bytes.subspan(1));
            if (record.type == Type::array) child.add_elements(detail::column_of_array(record.bytes));
        }
    }

    void add_elements(const Column& column) {
        if (column.kind == stream::mixed_kind) {
            add_records(column.bytes);
        } else {
            count({}, column.bytes.size(), column.count).add_insides(column);
        }
    }

    void add_insides(const Column& column) {
        if (column.kind == Type::array) add_elements(detail::elements_of_arrays(column));
        if (column.kind != Type::list && column.kind != stream::mixed_kind) return;
        for (Bytes rest = column.bytes; !rest.empty();) {
            const stream::Entry entry = stream::take_entry(rest);
            if (column.kind == Type::list) {
                count(entry.id, static_cast<std::uint64_t>(entry.end() - entry.start()), column.count)
                    .add_insides({entry.type, column.count, entry.bytes});
            } else if (entry.type == Type::list) {
                add_records(entry.bytes.subspan(1));
            } else if (entry.type == Type::array) {
                add_elements(detail::column_of_array(entry.bytes));
            }
        }
    }

    [[nodiscard]] Usage usage(std::string_view id) const {
        Usage result{std::string(id), bytes, records};
        for (const auto& [child_id, child] : children) result.children.push_back(child->usage(child_id));
        std::ranges::stable_sort(result.children, std::greater(), &Usage::bytes);
        return result;
    }
};

} // namespace

Usage usage_of(View view) {
    Tally root{view.bytes().size(), 1, {}};
    root.add_records(view.bytes().subspan(1));
    return root.usage({});
}

} // namespace cairn
