#include "backend/csv/row_matching.hpp"

#include "backend/csv/cell_text.hpp"
#include "core/text.hpp"

namespace cairn::csv {
namespace {

/// The text of each of a key's columns.
using KeyText = std::vector<std::string>;

std::string without_spaces_around(std::string_view text) {
    text = core::trim(text);
    while (text.starts_with(no_break_space)) text = core::trim(text.substr(no_break_space.size()));
    while (text.ends_with(no_break_space)) text = core::trim(text.substr(0, text.size() - no_break_space.size()));
    return std::string(text);
}

KeyText changed(KeyText key, std::string (*change)(std::string_view)) {
    for (std::string& part : key) part = change(part);
    return key;
}

std::string quoted_key(const KeyText& key) {
    std::string text;
    for (const std::string& part : key) text += (text.empty() ? "" : ", ") + core::quoted(part);
    return text;
}

/// The elements by one of the possible keys.
struct ElementIndex {
    ElementIndex(const MergeInput& input, KeyColumns columns) : key(std::move(columns)) {
        for (std::size_t position = 0; position < input.elements.children.size(); ++position) {
            if (is_row(input.elements.children[position])) add(input, position);
        }
    }

    void add(const MergeInput& input, std::size_t position) {
        const std::vector<Held> held = input.held_by(input.elements.children[position]);
        KeyText text;
        DigestKey digests;
        for (const Leaf* leaf : key) {
            const Node* value = held[leaf->column()].value;
            text.push_back(value != nullptr ? cell_text_of(*value) : "");
            digests.push_back(digest_of(input.exports.name_of(*leaf), value));
        }
        if (!by_text.emplace(text, position).second) repeated.insert(text);
        in_lower_case.emplace(changed(text, core::lower), text);
        text_at.emplace(position, std::move(text));
        by_digests.emplace(std::move(digests), position);
    }

    KeyColumns key;
    std::map<std::size_t, KeyText> text_at;
    std::map<KeyText, std::size_t> by_text;
    std::map<DigestKey, std::size_t> by_digests;
    std::map<KeyText, KeyText> in_lower_case;
    std::set<KeyText> repeated;
};

class RowMatcher {
public:
    RowMatcher(const MergeInput& input, ElementIndex index)
        : input_(input), index_(std::move(index)), column_(index_.key.front()->column()), result_{index_.key} {
        for (const Leaf* leaf : index_.key) input.columns.mark_as_key(leaf->column());
    }

    Result<Matching> match() && {
        for (const Row& row : input_.table.sheet.rows) {
            if (Status added = add(row); !added) return added.error();
        }
        result_.kept = index_.text_at.size() - taken_.size();
        if (Status renamed = find_renamed(); !renamed) return renamed.error();
        for (const auto& [position, key] : new_keys_) {
            if (result_.rows[position].kind == RowMatch::Kind::added) note_other_case(*result_.rows[position].row, key);
        }
        return std::move(result_);
    }

private:
    struct Earlier {
        std::size_t row_number;
        bool has_edits;
    };

    Status add(const Row& row) {
        Result<Exported> exported = input_.exports.read(row);
        if (!exported) return exported.error();
        RowMatch match{&row, std::move(*exported)};
        const bool has_edits = match.exported.is_added || match.exported.has_edits();
        const Result<KeyText> key = key_of(match);
        const Status clear = key.and_then([&](const KeyText& text) { return check_one_element_has(text, row); });
        // A row that wasn't edited needs no element.
        if (!clear) return has_edits ? clear : Status();
        if (const auto [earlier, is_new] = earlier_.try_emplace(*key, Earlier{row.number, has_edits}); !is_new)
            return has_edits || earlier->second.has_edits ? repeated_key(row, column_, earlier->second.row_number)
                                                          : Status();

        const auto element = index_.by_text.find(*key);
        if (element != index_.by_text.end()) {
            match.kind = RowMatch::Kind::matched;
            match.element = element->second;
            taken_.insert(match.element);
            // A row that was renamed and merged has its own digests, but a copy has those of its original.
            if (!has_exported_key(match) && index_.by_digests.contains(exported_key(match)))
                match.exported = input_.exports.as_added(row);
        } else if (has_exported_key(match)) {
            match.kind = RowMatch::Kind::gone;
        } else {
            new_keys_.emplace(result_.rows.size(), *key);
        }
        result_.rows.push_back(std::move(match));
        return {};
    }

    [[nodiscard]] bool has_exported_key(const RowMatch& match) const {
        const auto is_edited = [&](const Leaf* leaf) { return match.exported.is_edited[leaf->column()]; };
        return !match.exported.is_added && std::ranges::none_of(index_.key, is_edited);
    }

    [[nodiscard]] DigestKey exported_key(const RowMatch& match) const {
        DigestKey digests;
        for (const Leaf* leaf : index_.key) digests.push_back(match.exported.digests[leaf->column()].exact);
        return digests;
    }

    /// As an element has it, if one does.
    Result<KeyText> key_of(const RowMatch& match) {
        const Row& row = *match.row;
        KeyText key;
        for (const Leaf* leaf : index_.key)
            key.emplace_back(row.is_filled(leaf->column()) ? unguarded(row.text(leaf->column())) : "");
        if (std::ranges::all_of(key, &std::string::empty))
            return row.error(column_, ErrorCode::incomplete, "the key is empty");
        if (index_.by_text.contains(key)) return key;
        if (const auto same = index_.by_digests.find(exported_key(match));
            same != index_.by_digests.end() && has_exported_key(match))
            return index_.text_at.at(same->second);

        for (std::size_t part = 0; part < key.size(); ++part) {
            if (key[part].empty()) continue;
            const Leaf& leaf = *index_.key[part];
            schema::Cursor expected = input_.table.place.row();
            for (const RecordPath::Step& step : leaf.path.steps) expected = expected.child(step.id, step.index);
            const Result<Node> value = input_.cells.read(row, *leaf.field, expected, nullptr);
            if (!value) return value.error();
            key[part] = cell_text_of(*value);
        }
        const KeyText trimmed = changed(key, without_spaces_around);
        if (index_.by_text.contains(key) || !index_.by_text.contains(trimmed)) return key;
        return row.error(column_, ErrorCode::ambiguous,
                         "the key " + quoted_key(key) + " differs from " + quoted_key(trimmed) +
                             " only in spaces; remove them");
    }

    [[nodiscard]] Status check_one_element_has(const KeyText& key, const Row& row) const {
        if (!index_.repeated.contains(key)) return {};
        return row.error(column_, ErrorCode::ambiguous,
                         "several elements have the key " + quoted_key(key) + "; name other columns with --key");
    }

    /// A row with a new key is a copy if the row that it was exported as is still there. Otherwise it is that row.
    Status find_renamed() {
        std::multimap<std::size_t, std::size_t> heirs;
        for (const auto& [position, key] : new_keys_) {
            const RowMatch& match = result_.rows[position];
            const auto element = index_.by_digests.find(exported_key(match));
            if (!match.exported.is_added && element != index_.by_digests.end() && !taken_.contains(element->second))
                heirs.emplace(element->second, position);
        }
        for (const auto& [element, position] : heirs) {
            RowMatch& match = result_.rows[position];
            // In a sheet that lacks other rows too, the original may just have been filtered out.
            if (heirs.count(element) > 1 || result_.kept != heirs.size()) {
                return match.row->error(column_, ErrorCode::ambiguous,
                                        "may be a new name for " + quoted_key(index_.text_at.at(element)) +
                                            ", or a new row; to add it, empty its cell of digests, and to rename it, "
                                            "do so in a new export");
            }
            match.kind = RowMatch::Kind::matched;
            match.element = element;
        }
        result_.kept -= heirs.size();
        return {};
    }

    void note_other_case(const Row& row, const KeyText& key) {
        const auto alike = index_.in_lower_case.find(changed(key, core::lower));
        if (alike == index_.in_lower_case.end()) return;
        const std::string text = quoted_key(key) + " is added; did you mean " + quoted_key(alike->second) + '?';
        result_.notices.push_back(row.notice(column_, NoticeCode::unmatched, text));
    }

    const MergeInput& input_;
    ElementIndex index_;
    /// The key's first.
    std::size_t column_;
    Matching result_;
    std::map<KeyText, Earlier> earlier_;
    std::set<std::size_t> taken_;
    /// By a position in the result's rows: the key that no element has.
    std::map<std::size_t, KeyText> new_keys_;
};

} // namespace

Result<Matching> match_rows(const MergeInput& input) {
    const Result<std::vector<KeyColumns>> keys = possible_keys(input.leaves, input.table.place, input.options.key);
    if (!keys) return keys.error().with_line(input.table.sheet.header.line());
    ElementIndex index(input, keys->front());
    for (const KeyColumns& later : std::span(*keys).subspan(1)) {
        if (index.repeated.empty()) break;
        ElementIndex other(input, later);
        if (other.repeated.empty()) index = std::move(other);
    }
    return RowMatcher(input, std::move(index)).match();
}

} // namespace cairn::csv
