#include "document/source.hpp"

#include "document/record_ref.hpp"
#include "stream/extent.hpp"
#include "stream/text_origin.hpp"

namespace cairn::edit {

Status NodeBudget::check(std::uint64_t more) const {
    if (has_refused || used + more > limits.memory_bytes) return stream::too_much_memory(limits);
    return {};
}

std::shared_ptr<Source> Source::own(Block block, const Limits& limits, std::shared_ptr<NodeBudget> budget) {
    auto source = std::make_shared<Source>();
    source->block = std::make_shared<const Block>(std::move(block));
    source->view = source->block->view();
    source->budget = budget ? std::move(budget) : std::make_shared<NodeBudget>(limits);
    const Record root = detail::Access::as_record(source->view);
    if (const detail::Scope* scope = detail::Access::outermost_scope(root))
        source->scope = {.file = scope->file, .json = scope->json};
    if (!detail::Access::is_from_text(root)) return source;
    // The answer takes as long as a save, so it waits until someone asks.
    source->scope.text = std::make_shared<detail::TextOrigin>(View(), [kept = source->block](View /*root*/) {
        return !stream::is_typed(detail::Access::as_record(kept->view()));
    });

    return source;
}

std::shared_ptr<Source> Source::borrow(View stream, const Limits& limits, schema::Cursor rules) {
    auto source = std::make_shared<Source>();
    source->view = stream;
    source->rules = std::move(rules);
    source->budget = std::make_shared<NodeBudget>(limits);
    return source;
}

void Source::keep_stream() {
    block = std::make_shared<const Block>(view);
    view = block->view();
    for (const std::weak_ptr<Branch>& borrower : *borrowers) {
        const std::shared_ptr<Branch> branch = borrower.lock();
        if (!branch) continue;
        RecordRef& parent = branch->parent;
        parent.cell_ = parent.siblings_ ? parent.siblings_->cells[parent.position_] : Cell({Type::list, view.bytes()});
        branch->cells = Cells(parent.cell_);
    }
    borrowers.reset();
}

} // namespace cairn::edit
