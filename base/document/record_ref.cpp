#include "document/record_ref.hpp"

#include "document/selector.hpp"
#include "stream/extent.hpp"
#include "stream/text_origin.hpp"

namespace cairn::edit {

RecordRef::RecordRef(std::shared_ptr<const Source> source)
    : cell_({Type::list, source->view.bytes()}), source_(std::move(source)) {}

RecordRef::RecordRef(const Anchor& anchor) {
    if (anchor.position == Branch::root_position) {
        *this = anchor.siblings->parent;
        return;
    }
    cell_ = anchor.siblings->cells[anchor.position];
    siblings_ = anchor.siblings;
    position_ = anchor.position;
}

Anchor RecordRef::anchor() const {
    return siblings_ ? Anchor{siblings_, position_} : Anchor{Branch::of(*this), Branch::root_position};
}

const Source& RecordRef::source() const { return siblings_ ? siblings_->source : *source_; }

std::string_view RecordRef::id() const { return siblings_ ? siblings_->cells.id(position_) : std::string_view(); }

const RecordRef* RecordRef::parent() const { return siblings_ ? &siblings_->parent : nullptr; }

const Notes& RecordRef::notes() const { return siblings_ ? parent()->notes().child(position_) : source_->notes; }

Cursor RecordRef::rules() const {
    if (!siblings_) return source_->rules;
    return siblings_->rules.empty() ? Cursor() : siblings_->rules.child(id(), position_).inside(cell_);
}

const Key* RecordRef::declared_key() const { return siblings_ ? siblings_->rules.key() : nullptr; }

const RecordRef* RecordRef::width_holder() const {
    const GridWidth* width = cell_.is_container() ? rules().grid() : nullptr;
    const RecordRef* holder = width != nullptr ? parent() : nullptr;
    while (holder != nullptr && !width->in(holder->cell())) holder = holder->parent();
    return holder;
}

std::optional<std::size_t> RecordRef::grid_width() const {
    const GridWidth* width = cell_.is_container() ? rules().grid() : nullptr;
    if (width == nullptr) return std::nullopt;
    const RecordRef* holder = width_holder();
    return width->in(holder != nullptr ? holder->cell() : Cell()).value_or(0);
}

void RecordRef::name_by(const Key& key) const { siblings_->naming_key = key; }

RecordPath RecordRef::path() const {
    if (!siblings_) return {};
    RecordPath whole = parent()->path();
    whole.steps.push_back(siblings_->steps.at(siblings_->cells, position_));
    return whole;
}

std::string RecordRef::name() const {
    if (!siblings_ || (parent()->parent() == nullptr && stream::is_json_array(source().view))) return {};
    const std::string above = parent()->name();
    const std::optional<Key>& key = siblings_->naming_key;
    const std::optional<Cell> value = key ? key->in(cell_) : std::nullopt;
    const std::string condition = value ? spelled_condition(key->text(), value->value()) : "";
    if (!condition.empty()) return above + condition;
    const RecordPath step{{siblings_->steps.at(siblings_->cells, position_)}};
    return above + (above.empty() || id().empty() ? "" : ".") + step.text();
}

Branch::Branch(const RecordRef& holder)
    : source(holder.source()), parent(holder), cells(holder.cell()), rules(holder.rules()) {}

std::shared_ptr<Branch> Branch::of(const RecordRef& parent) {
    auto branch = std::make_shared<Branch>(parent);
    if (branch->source.borrowers) branch->source.borrowers->emplace_back(branch);
    return branch;
}

void for_each_container(const RecordRef& top, const std::function<bool(const RecordRef&)>& visit) {
    const Stretch all(top);
    const Cells& cells = all.branch->cells;
    if (cells.are_numbers()) return;
    for (std::size_t position = 0; position < all.count; ++position) {
        if (!cells[position].is_container()) continue;
        const RecordRef child = all[position];
        if (visit(child)) for_each_container(child, visit);
    }
}

Status check_walkable(View stream, const Limits& limits) {
    constexpr std::uint64_t bytes_of_index_for_a_record = 16;
    const stream::Extent extent = stream::extent_of(stream::Value{Type::list, stream.bytes()});
    if (extent.xml_bytes() > limits.expanded_bytes) return stream.blame(stream::too_expanded(limits));
    if ((extent.records - extent.listed_numbers) * bytes_of_index_for_a_record > limits.memory_bytes)
        return stream.blame(stream::too_much_memory(limits));
    return {};
}

} // namespace cairn::edit
