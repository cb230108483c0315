#include "backend/csv/headers.hpp"

#include <cairn/detail/reserved_ids.hpp>

#include "backend/csv/cell_text.hpp"
#include "core/text.hpp"

namespace cairn::csv {
namespace {

using schema::Kind;
using schema::StoredType;
using Step = RecordPath::Step;

/// The ids that may be typed at one place, and what each stands for.
class Spellings {
public:
    Spellings(const Field* known, const std::set<const StoredType*>& types) {
        for (const std::string_view id : {detail::type_id, detail::value_id, detail::version_id}) add(id, id);
        if (known != nullptr) {
            for (const Field& field : known->fields) add(field.step.id, field.step.id);
        }
        for (const StoredType* type : types) {
            if (type->is_choice()) add(type->tag, type->tag);
            if (type->kind != Kind::structure) continue;
            for (const schema::SchemaVersion& version : type->versions) add(version.id, version.id);
            for (const auto& [name, number] : type->member_numbers) add(name, type->members[number].name);
        }
    }

    /// Those that `id` is exactly, or else but for its case, spaces, dashes and underscores.
    [[nodiscard]] std::set<std::string_view> meanings(std::string_view id) const {
        if (const auto exact = exact_.find(id); exact != exact_.end()) return {exact->second};
        const auto alike = folded_.find(folded(id));
        return alike != folded_.end() ? alike->second : std::set<std::string_view>();
    }

private:
    void add(std::string_view typed, std::string_view meant) {
        if (!typed.empty() && exact_.emplace(typed, meant).second) folded_[folded(typed)].insert(meant);
    }

    std::map<std::string_view, std::string_view> exact_;
    std::map<std::string, std::set<std::string_view>> folded_;
};

/// By the known field and the types of a place, so that each is worked out once for all columns.
using SpellingCache = std::map<std::pair<const Field*, std::set<const StoredType*>>, Spellings>;

/// What may lie at one place in a row. A variant makes that several types.
class Place {
public:
    Place(const StoredType* type, const Field* known, SpellingCache& cache)
        : known_(known), cache_(&cache), takes_anything_(type == nullptr) {
        if (type != nullptr) add(*type);
    }

    /// Corrects the step's spelling, and gives the place that it leads to.
    Result<Place> follow(Step& step) const {
        if (Status spelled = spell(step.id); !spelled) return spelled.error();
        Place next(nullptr, known_child(step), *cache_);
        for (const StoredType* type : types_) {
            if (const StoredType* child = child_of(*type, step)) next.add(*child);
        }
        if (step.id == detail::value_id) {
            for (const StoredType* type : tagged_types_) next.add(*type);
        }
        if (!next.types_.empty() || next.takes_blocks_) {
            next.takes_anything_ = next.takes_blocks_;
        } else if (!takes_anything_ && next.known_ == nullptr && !step.id.starts_with('$') && !is_tag(step.id)) {
            return unknown_column(step);
        }
        return next;
    }

    [[nodiscard]] bool is_tag(std::string_view id) const {
        return std::ranges::any_of(types_, [&](const StoredType* type) { return type->tag == id; });
    }

    [[nodiscard]] Usual usual() const { return known_ != nullptr ? known_->usual : Usual(); }

    [[nodiscard]] std::set<std::string_view> meanings(std::string_view id) const {
        return cache_->try_emplace({known_, types_}, known_, types_).first->second.meanings(id);
    }

private:
    void add(const StoredType& declared) {
        const StoredType& type = schema::held_type(declared);
        types_.insert(&type);
        takes_blocks_ = takes_blocks_ || type.kind == Kind::block || type.kind == Kind::any ||
                        type.kind == Kind::either || type.kind == Kind::duration;
        takes_anything_ = takes_anything_ || takes_blocks_;
        if (!type.is_choice()) return;
        for (const schema::Member& alternative : type.members) {
            if (alternative.type->kind == Kind::structure) {
                types_.insert(alternative.type);
            } else {
                tagged_types_.insert(alternative.type);
            }
        }
    }

    static const StoredType* child_of(const StoredType& type, const Step& step) {
        if (type.kind == Kind::map) return type.parts[step.id.empty() ? 2 : 1];
        if (type.kind == Kind::structure) {
            const schema::Member* field = type.find(step.id);
            return field != nullptr ? field->type : nullptr;
        }
        if (!step.id.empty()) return nullptr;
        if (type.kind == Kind::tuple) return step.index < type.parts.size() ? type.parts[step.index] : nullptr;
        return type.kind == Kind::sequence && step.index < type.capacity ? type.parts[0] : nullptr;
    }

    /// A position past the end of all known arrays is like their last.
    [[nodiscard]] const Field* known_child(const Step& step) const {
        if (known_ == nullptr || known_->fields.empty()) return nullptr;
        if (const Field* same = known_->find(step)) return same;
        return step.id.empty() && known_->fields.back().step.id.empty() ? &known_->fields.back() : nullptr;
    }

    Status spell(std::string& id) const {
        if (id.empty()) return {};
        const std::set<std::string_view> matches = meanings(id);
        if (matches.size() > 1) {
            return Error(ErrorCode::unknown_name, core::quoted(id) + " may be " + core::quoted(*matches.begin()) +
                                                      " or " + core::quoted(*matches.rbegin()) + "; spell it exactly");
        }
        if (!matches.empty()) id = *matches.begin();
        return {};
    }

    [[nodiscard]] Error unknown_column(const Step& step) const {
        std::string nearest;
        for (const StoredType* type : types_) {
            if (type->kind == Kind::structure && nearest.empty()) nearest = type->nearest(core::lower(step.id));
        }
        const std::string name = step.id.empty() ? RecordPath{{step}}.text() : core::quoted(step.id);
        const std::string advice =
            nearest.empty() ? "; to leave its column out, give --skip-column" : schema::suggestion(nearest);
        return {ErrorCode::unknown_name, "the schema has no field " + name + advice};
    }

    const Field* known_;
    SpellingCache* cache_;
    std::set<const StoredType*> types_;
    /// Those of a `$value`.
    std::set<const StoredType*> tagged_types_;
    bool takes_blocks_ = false;
    bool takes_anything_;
};

Status add_column(Field& row, Place place, RecordPath path, std::size_t column) {
    Field* field = &row;
    for (Step& step : path.steps) {
        if (!detail::is_valid_id(step.id))
            return Error(ErrorCode::invalid, "an id has at most 4,096 bytes, and no NUL");
        if (step.index >= most_columns) return Error(ErrorCode::limit, "a position must be less than 16,384");
        Result<Place> next = place.follow(step);
        if (!next) return next.error();
        field = &field->find_or_add(step);
        field->is_tag = step.id == detail::type_id || place.is_tag(step.id);
        place = std::move(*next);
        field->usual = place.usual();
    }
    if (field->column) {
        return Error(ErrorCode::already_exists,
                     "column " + column_letters(*field->column) + " is " + core::quoted(path.text()) + " too");
    }
    field->column = column;
    return {};
}

} // namespace

RecordPath path_of_header(std::string_view header) {
    header = core::trim(unguarded(header));
    const RecordPath whole{{{std::string(header)}}};
    Result<RecordPath> path = RecordPath::parse(header);
    if (!path || path->steps.empty() || header.starts_with('.')) return whole;
    if (header.find('"') != std::string_view::npos) return std::move(*path);
    for (Step& step : path->steps) {
        const std::string_view id = core::trim(step.id);
        if (id.size() != step.id.size() && id.empty()) return whole;
        // As in `Weight (lbs.)` or `No. of uses`, but not in `Size . X`.
        const bool follows_abbreviation =
            id.starts_with(')') || (step.id.starts_with(' ') && header.find(" .") == std::string_view::npos);
        if (follows_abbreviation) return whole;
        step.id = std::string(id);
    }
    return std::move(*path);
}

std::string header_for(const RecordPath& path) {
    std::string plain;
    for (const Step& step : path.steps) {
        if (!plain.empty() && !step.id.empty()) plain += '.';
        const bool is_plain = !step.id.empty() && step.index == 0 && printable(step.id) == step.id;
        plain += is_plain ? step.id : RecordPath{{step}}.text();
    }
    const bool is_usable = !core::trim(plain).empty() && path_of_header(guarded(plain)) == path;
    // Without quotes, one would make the table a map, and the other would be a column of notes.
    if (plain == detail::key_id) return '"' + plain + '"';
    if (detail::is_comment(plain)) return guarded(path.text());
    return guarded(is_usable ? plain : path.text());
}

IsFieldName field_names(const StoredType* row_type, const Field& known) {
    return [row_type, &known, cache = std::make_shared<SpellingCache>()](std::string_view header) {
        return !Place(row_type, &known, *cache).meanings(path_of_header(header).steps.front().id).empty();
    };
}

Result<Field> read_headers(const Sheet& sheet, const StoredType* row_type, const Field& known, const Limits& limits) {
    SpellingCache cache;
    Field row;
    row.usual = known.usual;
    for (const std::size_t column : sheet.columns) {
        RecordPath path = path_of_header(sheet.header.text(column));
        const Status added = path.steps.size() > limits.depth
                                 ? stream::too_deep(limits)
                                 : add_column(row, Place(row_type, &known, cache), std::move(path), column);
        if (!added) return sheet.header.error(column, added.error().code(), added.error().cause());
    }
    return row;
}

} // namespace cairn::csv
