#include "document/item.hpp"

#include "document/selector.hpp"
#include "stream/extent.hpp"

namespace cairn::edit {

Item::Item(View stream, const Notes& notes, const Cursor* rules)
    : cell_({Type::list, stream.bytes()}), root_notes_(&notes), root_rules_(rules) {}

Item::Item(std::shared_ptr<Children> siblings, std::size_t position)
    : cell_(siblings->cells[position]), siblings_(std::move(siblings)), position_(position) {}

std::string_view Item::id() const { return siblings_ ? siblings_->cells.id(position_) : std::string_view(); }

const Item* Item::parent() const { return siblings_ ? &siblings_->parent : nullptr; }

const Notes& Item::notes() const { return siblings_ ? parent()->notes().child(position_) : *root_notes_; }

Cursor Item::rules() const {
    if (siblings_) return siblings_->rules.child(id(), position_).inside(cell_);
    return root_rules_ != nullptr ? *root_rules_ : Cursor();
}

const Key* Item::declared_key() const { return siblings_ ? siblings_->rules.key() : nullptr; }

const Item* Item::width_holder() const {
    const GridWidth* width = cell_.is_container() ? rules().grid() : nullptr;
    const Item* holder = width != nullptr ? parent() : nullptr;
    while (holder != nullptr && !width->in(holder->cell())) holder = holder->parent();
    return holder;
}

std::optional<std::size_t> Item::grid_width() const {
    const GridWidth* width = cell_.is_container() ? rules().grid() : nullptr;
    if (width == nullptr) return std::nullopt;
    const Item* holder = width_holder();
    return width->in(holder != nullptr ? holder->cell() : Cell()).value_or(0);
}

void Item::name_by(const Key& key) const { siblings_->naming_key = key; }

RecordPath Item::path() const {
    if (!siblings_) return {};
    RecordPath whole = parent()->path();
    whole.steps.push_back(siblings_->steps.at(siblings_->cells, position_));
    return whole;
}

std::string Item::name() const {
    if (!siblings_) return {};
    const std::string above = parent()->name();
    const std::optional<Key>& key = siblings_->naming_key;
    const std::optional<Cell> value = key ? key->in(cell_) : std::nullopt;
    const std::string condition = value ? spelled_condition(key->text(), value->value()) : "";
    if (!condition.empty()) return above + condition;
    const RecordPath step{{siblings_->steps.at(siblings_->cells, position_)}};
    return above + (above.empty() || id().empty() ? "" : ".") + step.text();
}

Stretch::Stretch(const Item& parent) : children(std::make_shared<Children>(parent)), count(children->cells.size()) {}

void for_each_container(const Item& top, const std::function<bool(const Item&)>& visit) {
    const Stretch all(top);
    const Cells& cells = all.children->cells;
    if (cells.are_numbers()) return;
    for (std::size_t position = 0; position < all.count; ++position) {
        if (!cells[position].is_container()) continue;
        const Item child = all[position];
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
