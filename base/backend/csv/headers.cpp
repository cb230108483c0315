#include "backend/csv/headers.hpp"

#include <cairn/detail/reserved_ids.hpp>

#include "backend/csv/cell_text.hpp"
#include "core/text.hpp"

namespace cairn::csv {
namespace {

using schema::Kind;
using schema::StoredType;
using Step = RecordPath::Step;

/// A header that is no path, such as `No.`, is one id.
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

/// What may lie at one place in a row. A variant makes that several types.
class Place {
public:
    Place(const StoredType* type, const Field* known) : known_(known), takes_anything_(type == nullptr) {
        if (type != nullptr) add(*type);
    }

    /// Corrects the step's spelling, and gives the place that it leads to.
    Result<Place> follow(Step& step) const {
        if (Status spelled = spell(step.id); !spelled) return spelled.error();
        Place next(nullptr, known_ != nullptr ? known_->find(step) : nullptr);
        for (const StoredType* type : types_) {
            if (const StoredType* child = child_of(*type, step)) next.add(*child);
        }
        if (step.id == detail::value_id) {
            for (const StoredType* type : tagged_types_) next.add(*type);
        }
        if (!next.types_.empty() || next.takes_blocks_) {
            next.takes_anything_ = next.takes_blocks_;
        } else if (!takes_anything_ && next.known_ == nullptr && !step.id.starts_with('$')) {
            return unknown_column(step);
        }
        return next;
    }

    [[nodiscard]] Usual usual() const { return known_ != nullptr ? known_->usual : Usual(); }

    [[nodiscard]] bool has_field(std::string id) const { return !id.empty() && spell(id) && ids().contains(id); }

private:
    void add(const StoredType& declared) {
        const StoredType& type = schema::held_type(declared);
        types_.insert(&type);
        takes_blocks_ =
            takes_blocks_ || type.kind == Kind::block || type.kind == Kind::any || type.kind == Kind::duration;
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

    /// By each id that may be typed, the one that it stands for.
    [[nodiscard]] std::map<std::string_view, std::string_view> ids() const {
        std::map<std::string_view, std::string_view> all;
        for (const std::string_view id : {detail::type_id, detail::value_id, detail::version_id}) all.emplace(id, id);
        if (known_ != nullptr) {
            for (const Field& field : known_->fields) all.emplace(field.step.id, field.step.id);
        }
        for (const StoredType* type : types_) {
            if (type->kind != Kind::structure) continue;
            for (const auto& [name, number] : type->member_numbers) all.emplace(name, type->members[number].name);
        }
        return all;
    }

    Status spell(std::string& id) const {
        if (id.empty() || (known_ != nullptr && known_->find({id}) != nullptr)) return {};
        const std::map<std::string_view, std::string_view> all = ids();
        std::set<std::string_view> matches;
        for (const auto& [typed, meant] : all) {
            const bool is_match = all.contains(id) ? typed == id : !typed.empty() && folded(typed) == folded(id);
            if (is_match) matches.insert(meant);
        }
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
        place = std::move(*next);
        field = &field->find_or_add(step);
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

std::string header_for(const RecordPath& path) {
    std::string plain;
    for (const Step& step : path.steps) {
        if (!plain.empty() && !step.id.empty()) plain += '.';
        const bool is_plain = !step.id.empty() && step.index == 0 && printable(step.id) == step.id;
        plain += is_plain ? step.id : RecordPath{{step}}.text();
    }
    const bool is_usable = !core::trim(plain).empty() && path_of_header(guarded(plain)) == path;
    return guarded(is_usable ? plain : path.text());
}

bool names_a_field(std::string_view header, const StoredType* row_type, const Field& known) {
    return Place(row_type, &known).has_field(path_of_header(header).steps.front().id);
}

Result<Field> read_headers(const Sheet& sheet, const StoredType* row_type, const Field& known, const Limits& limits) {
    Field row{.usual = known.usual};
    for (const std::size_t column : sheet.columns) {
        RecordPath path = path_of_header(sheet.header.text(column));
        const Status added = path.steps.size() > limits.depth
                                 ? stream::too_deep(limits)
                                 : add_column(row, Place(row_type, &known), std::move(path), column);
        if (!added) return sheet.header.error(column, added.error().code(), added.error().cause());
    }
    return row;
}

} // namespace cairn::csv
