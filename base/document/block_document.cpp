#include <cairn/block_document.hpp>

#include "document/assembly.hpp"
#include "document/selector.hpp"
#include "stream/conversions.hpp"

#include <cairn/detail/command_support.hpp>

namespace cairn {
namespace edit {
namespace {

struct StreamTree {
    using Record = Cell;
    using Children = Cells;

    static Cells children(const Cell& record) { return Cells(record); }
    static stream::Value value(const Cell& record) { return record.value(); }
    static std::optional<std::size_t> position(const Cells& children, const RecordPath::Step& step) {
        return position_of(children, step);
    }
};

using Steps = std::span<const Selector::Step>;

/// A path, and the document that it is applied to.
class Query {
public:
    Query(const BlockDocument& document, std::string_view path, const Limits& limits)
        : document_(document), path_(path), limits_(limits) {}

    /// Parses the path. Nothing else may be called until it has succeeded.
    Status prepare() {
        Result<Selector> selector = Selector::parse(path_);
        if (!selector) return selector.error();
        selector_ = std::move(*selector);
        Result<Notes> notes = Notes::from(document_.notes.comments, root().cell());
        if (!notes) return notes.error();
        notes_ = std::move(*notes);
        return selector_.is_query() ? check_walkable(document_.block.view(), limits_) : Status();
    }

    [[nodiscard]] Item root() const { return {document_.block.view(), notes_}; }
    [[nodiscard]] Steps steps() const { return selector_.steps; }

    void for_each_match(const Item& item, Steps rest, const std::function<void(const Item&)>& visit) const {
        if (rest.empty()) {
            visit(item);
            return;
        }
        const Stretch all(item);
        Matcher<StreamTree>::for_each_match(rest[0], all.children->cells, [&](std::size_t position) {
            for_each_match(all[position], rest.subspan(1), visit);
            return true;
        });
    }

    /// For a plain path, it names the first step that fails.
    [[nodiscard]] Error no_match() const {
        if (selector_.is_query()) return matches_nothing(path_);
        RecordPath path;
        for (bool is_found = true; is_found;) {
            path.steps.push_back(*steps()[path.steps.size()].plain);
            is_found = false;
            for_each_match(root(), steps().first(path.steps.size()), [&](const Item& /*item*/) { is_found = true; });
        }
        return Error(ErrorCode::not_found, "no such record").with_path(path);
    }

private:
    const BlockDocument& document_;
    std::string_view path_;
    const Limits& limits_;
    Selector selector_;
    Notes notes_;
};

/// Puts a document together anew, with something else in place of each record that matches.
class Rewriter {
public:
    /// Adds to `into` what takes the place of `old`, which is null for a record that is to be created.
    using Replace = std::function<Status(const Item* old, std::string_view id, Assembly& into)>;

    Rewriter(Replace replace, bool may_create) : replace_(std::move(replace)), may_create_(may_create) {}

    Result<std::size_t> run(BlockDocument& document, const Query& query, const Limits& limits) {
        const std::optional<Assembly> root = rewritten(query.root(), query.steps());
        if (!status_) return status_.error();
        if (!root) return query.no_match();
        const std::size_t old_size = document.block.view().bytes().size();
        Result<detail::Buffer> written = root->draft().to_stream(limits, old_size + old_size / 8);
        if (!written) return written.error();
        document.notes.comments = root->notes().placed();
        document.block = stream::block_of(std::move(*written));
        return count_;
    }

private:
    /// Nothing if no descendant matches.
    std::optional<Assembly> rewritten(const Item& item, Steps steps) {
        if (!item.cell().is_container()) return std::nullopt;
        const Stretch all(item);
        const std::size_t count_before = count_;
        Assembly result(item.id(), item.type(), item.notes().comments);
        std::size_t done = 0;
        const auto keep_before = [&](std::size_t position) {
            result.keep(all.part(done, position - done));
            done = position + 1;
        };
        Matcher<StreamTree>::for_each_match(steps[0], all.children->cells, [&](std::size_t position) {
            const Item child = all[position];
            if (steps.size() == 1) {
                keep_before(position);
                replace(&child, child.id(), result);
            } else if (std::optional<Assembly> changed = rewritten(child, steps.subspan(1))) {
                keep_before(position);
                result.add(std::move(*changed));
            }
            return status_.has_value();
        });
        keep_before(all.count);
        const std::optional<RecordPath::Step>& last = steps[0].plain;
        const bool is_last_plain_step = steps.size() == 1 && last;
        if (may_create_ && is_last_plain_step && position_of(all.children->cells, *last) == all.count)
            create(item, *last, result);
        return count_ != count_before ? std::optional(std::move(result)) : std::nullopt;
    }

    void create(const Item& parent, const RecordPath::Step& step, Assembly& into) {
        if (parent.type() == Type::array && !step.id.empty()) {
            status_ = Error(ErrorCode::invalid, "an array's element can't have an id");
        } else if (!detail::is_valid_id(step.id)) {
            status_ = Error(ErrorCode::invalid, "an id can't be longer than 4096 bytes, or hold a NUL");
        } else {
            replace(nullptr, step.id, into);
        }
        if (!status_) status_ = status_.error().with_path({{step}}).under(parent.path());
    }

    void replace(const Item* old, std::string_view id, Assembly& into) {
        ++count_;
        status_ = replace_(old, id, into);
        if (!status_ && old != nullptr) status_ = status_.error().with_path(old->path());
    }

    Replace replace_;
    bool may_create_;
    std::size_t count_ = 0;
    Status status_;
};

/// One text as a value of any type. The cells borrow from it.
class TypedText {
public:
    explicit TypedText(std::string_view text) : text_(text) {}

    Result<Assembly> as(Type type, std::string_view id, std::vector<Comment> comments) {
        if (!values_.contains(type)) {
            Result<Node> value = Node::parse(type, text_);
            if (!value) return value.error();
            values_.emplace(type, std::move(*value));
        }
        if (stream::is_container(type)) return Assembly(id, type, std::move(comments));
        return Assembly(id, Cell({type, values_[type].bytes()}), {std::move(comments)});
    }

private:
    std::string_view text_;
    std::map<Type, Node> values_;
};

Error holds_records() { return {ErrorCode::wrong_type, "holds other records; set one of those, or remove it first"}; }

} // namespace
} // namespace edit

Result<bool> detail::is_query(std::string_view path) {
    return edit::Selector::parse(path).transform([](const edit::Selector& selector) { return selector.is_query(); });
}

Result<std::vector<RecordPath>> BlockDocument::select(std::string_view path, const Limits& limits) const {
    edit::Query query(*this, path, limits);
    return query.prepare().transform([&] {
        std::vector<RecordPath> paths;
        query.for_each_match(query.root(), query.steps(),
                             [&](const edit::Item& item) { paths.push_back(item.path()); });
        return paths;
    });
}

Result<BlockDocument> BlockDocument::extract(std::string_view path, const Limits& limits) const {
    edit::Query query(*this, path, limits);
    if (const Status prepared = query.prepare(); !prepared) return prepared.error();
    if (query.steps().empty()) return BlockDocument{block, {notes.comments}};
    edit::Assembly found({}, Type::list);
    query.for_each_match(query.root(), query.steps(),
                         [&](const edit::Item& item) { found.keep(edit::Stretch::of(item)); });
    if (found.draft().size() == 0) return query.no_match();
    return found.draft().to_stream(limits).transform([&](detail::Buffer records) {
        return BlockDocument{stream::block_of(std::move(records)), {found.notes().placed()}};
    });
}

Result<std::size_t> BlockDocument::set(std::string_view path, std::string_view text, std::optional<Type> type,
                                       const Limits& limits) {
    edit::Query query(*this, path, limits);
    if (const Status prepared = query.prepare(); !prepared) return prepared.error();
    if (query.steps().empty()) return edit::holds_records();
    edit::TypedText value(text);
    const auto replace = [&](const edit::Item* old, std::string_view id, edit::Assembly& into) -> Status {
        if (old != nullptr && !edit::Cells(old->cell()).empty()) return edit::holds_records();
        // Only a given type can create a record, so without one there is an old record.
        Type new_type = type ? *type : old->type();
        if (!type && form == Form::json && stream::is_number(new_type))
            new_type = stream::type_of_untyped_number(new_type, text);
        return value.as(new_type, id, old != nullptr ? old->notes().comments : std::vector<Comment>())
            .transform([&](edit::Assembly record) { into.add(std::move(record)); });
    };
    return edit::Rewriter(replace, type.has_value()).run(*this, query, limits);
}

Result<std::size_t> BlockDocument::remove(std::string_view path, const Limits& limits) {
    edit::Query query(*this, path, limits);
    if (const Status prepared = query.prepare(); !prepared) return prepared.error();
    if (query.steps().empty()) return Error(ErrorCode::invalid, "the root can't be removed");
    const auto add_nothing = [](const edit::Item* /*old*/, std::string_view /*id*/, edit::Assembly& /*into*/) {
        return Status();
    };
    return edit::Rewriter(add_nothing, false).run(*this, query, limits);
}

} // namespace cairn
