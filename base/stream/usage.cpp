#include <cairn/usage.hpp>

#include "stream/columns/layout.hpp"
#include "stream/types.hpp"

#include <algorithm>
#include <map>

namespace cairn {
namespace {

using stream::Column;

struct Tally {
    std::uint64_t bytes = 0;
    std::uint64_t records = 0;
    std::vector<std::string> kinds{};
    std::map<std::string_view, std::unique_ptr<Tally>> children{};

    [[nodiscard]] Usage usage(std::string_view id) const {
        Usage result{std::string(id), bytes, records, {}, kinds};
        for (const auto& [child_id, child] : children) result.children.push_back(child->usage(child_id));
        std::ranges::stable_sort(result.children, std::greater(), &Usage::bytes);
        return result;
    }
};

class UsageCounter final : public detail::ColumnVisitor {
public:
    explicit UsageCounter(Tally& root) : current_(&root) {}

private:
    bool record(const stream::Entry& record) override {
        const auto bytes = static_cast<std::uint64_t>(record.end() - record.start());
        return in_child(record.id, bytes, 1, [&] { return value(record.value()); });
    }

    bool field(std::string_view id, const Column& values) override {
        const std::uint64_t bytes = id.size() + stream::header_bytes + values.bytes.size();
        return in_child(id, bytes, values.count, [&] { return named_column(values); });
    }

    bool elements(const Column& values) override {
        return in_child({}, values.bytes.size(), values.count, [&] { return named_column(values); });
    }

    /// The column has been counted as a whole, so only what is inside its records is left.
    bool records(const Column& values) override {
        for (Bytes rest = values.bytes; !rest.empty();) value(stream::take_entry(rest).value());
        return true;
    }

    bool named_column(const Column& values) {
        const std::string_view kind = detail::kind_name(values.kind);
        if (std::ranges::find(current_->kinds, kind) == current_->kinds.end()) current_->kinds.emplace_back(kind);
        return column(values);
    }

    template <class Visit>
    bool in_child(std::string_view id, std::uint64_t bytes, std::uint64_t records, Visit visit) {
        std::unique_ptr<Tally>& child = current_->children[id];
        if (!child) child = std::make_unique<Tally>();
        child->bytes += bytes;
        child->records += records;
        Tally* parent = std::exchange(current_, child.get());
        visit();
        current_ = parent;
        return true;
    }

    Tally* current_;
};

} // namespace

Usage usage_of(View view) {
    Tally root{view.bytes().size(), 1};
    UsageCounter(root).value({Type::list, view.bytes()});
    return root.usage({});
}

} // namespace cairn
