#include <cairn/document.hpp>

#include "fuzz/targets.hpp"
#include "support/random_document.hpp"

#include <sstream>

// Random edits of text in random layouts.
namespace test::backend_random_layout {
namespace {

/// Offsets into a text.
struct Range {
    std::size_t begin = 0;
    std::size_t end = 0;
};

/// A record as it was typed.
struct Typed {
    /// From its key or its tag to the end of its value.
    Range whole{};
    /// Its value, or what stands between its brackets.
    Range inner{};
    bool is_list = false;
    bool is_array = false;
    bool is_number = false;
    bool has_lines = false;
    std::vector<Typed> children{};
};

class Typist {
public:
    Typist(Dice& dice, Form form)
        : dice_(dice), is_json_(form == Form::json), newline_(pick({"\n", "\r\n", "\n", "\r"})),
          unit_(pick({"  ", "\t", "    ", ""})), colon_(pick({": ", ":", " : "})), quote_(pick({"\"", "'"})),
          has_comments_(dice.one_in(2)), has_last_commas_(has_comments_ && dice.one_in(3)),
          has_commas_first_(dice.one_in(8)) {
        text = pick({"", "\xEF\xBB\xBF"});
        if (!is_json_ && dice.one_in(2)) text += "<?xml version='1.0'?>" + newline_;
        if (has_comments_) text += comment(true) + newline_;
        root = container("Data", {}, is_json_ && dice.one_in(4), "", 0);
        text += pick({"", newline_});
    }

    [[nodiscard]] bool is_strict_json() const { return is_json_ && !has_comments_; }

    std::string text;
    Typed root;

private:
    std::string pick(const std::vector<std::string>& choices) { return choices[dice_.below(choices.size())]; }

    std::string comment(bool ends_its_line) {
        const std::string words = " note, " + std::to_string(text.size()) + " ]";
        if (!is_json_) return "<!--" + words + " -->";
        return ends_its_line && dice_.one_in(2) ? "//" + words : "/*" + words + " */";
    }

    std::string start(const std::string& name, const std::string& id, const std::string& more = "") {
        if (is_json_) return id.empty() ? "" : '"' + id + '"' + colon_;
        return '<' + name + (id.empty() ? "" : " id=" + quote_ + id + quote_) + more + '>';
    }

    Typed leaf(const std::string& id, bool is_word) {
        Typed record{.whole = {text.size()}, .is_number = is_word || dice_.one_in(2)};
        const std::string name = record.is_number ? "double" : "string";
        if (!is_word) text += start(name, id);
        record.inner.begin = text.size();
        if (record.is_number) {
            text += pick({"1.50", "1.5", "15e-1", "0.0", "2.000"});
        } else {
            text += is_json_ ? pick({R"("a\/b")", R"("//, [")", R"("\"")", R"("")"})
                             : pick({"&#65;", "<![CDATA[<!-- </a>]]>", "two" + newline_ + "  lines", ""});
        }
        record.inner.end = text.size();
        if (!is_word && !is_json_) text += "</" + name + '>';
        record.whole.end = text.size();
        return record;
    }

    /// What stands before a child, or before the closing bracket.
    void gap(const Typed& parent, bool is_last, bool breaks, const std::string& indent) {
        const bool is_first = parent.children.empty();
        const bool has_comma = is_json_ && !is_first && (!is_last || has_last_commas_);
        const bool is_comma_late = has_comma && breaks && has_commas_first_ && !is_last;
        if (has_comma && !is_comma_late) text += ',';
        if (has_comments_ && !is_first && dice_.one_in(6)) text += ' ' + comment(breaks);
        if (!breaks) {
            if (!is_first && !is_last) text += ' ';
            return;
        }
        if (!is_first && dice_.one_in(8)) text += newline_;
        if (has_comments_ && dice_.one_in(6)) text += newline_ + indent + comment(true);
        text += newline_ + indent + (is_comma_late ? ", " : "");
    }

    Typed container(const std::string& name, const std::string& id, bool is_array, const std::string& indent,
                    int depth) {
        Typed record{.whole = {text.size()}, .is_list = !is_array, .is_array = is_array, .has_lines = !dice_.one_in(4)};
        const std::size_t count = dice_.below(7);
        const bool are_words = is_array && count != 0 && dice_.one_in(2);
        const std::size_t row = are_words ? 1 + dice_.below(3) : 1;
        text += start(name, id, are_words ? " of=" + quote_ + "double" + quote_ : "");
        if (is_json_) text += is_array ? '[' : '{';
        record.inner.begin = text.size();
        for (std::size_t position = 0; position < count; ++position) {
            gap(record, false, record.has_lines && position % row == 0, indent + unit_);
            const std::string child = is_array ? "" : "k" + std::to_string(position);
            const bool is_nested = !are_words && depth < 3 && dice_.one_in(3);
            const bool holds_array = dice_.one_in(2);
            record.children.push_back(
                is_nested ? container(holds_array ? "array" : "list", child, holds_array, indent + unit_, depth + 1)
                          : leaf(child, are_words));
        }
        gap(record, true, record.has_lines, indent);
        record.has_lines = record.has_lines && row == 1;
        record.inner.end = text.size();
        text += is_json_ ? std::string(1, is_array ? ']' : '}') : "</" + name + '>';
        record.whole.end = text.size();
        return record;
    }

    Dice& dice_;
    bool is_json_;
    std::string newline_;
    std::string unit_;
    std::string colon_;
    std::string quote_;
    bool has_comments_;
    bool has_last_commas_;
    bool has_commas_first_;
};

/// Makes at most one edit among the children of each container, and lists the parts of the text that may change.
void edit(const Typed& typed, Node& node, Dice& dice, std::vector<Range>& changed) {
    const std::vector<Typed>& children = typed.children;
    const std::size_t count = children.size();
    const std::size_t chosen = dice.below(count + 1);
    const std::size_t kind = dice.below(6);
    const bool removes = kind == 0 && chosen < count;
    const bool inserts = kind == 1;
    const std::string path = '[' + std::to_string(chosen) + ']';
    const auto end_of_previous = chosen == 0 ? typed.inner.begin : children[chosen - 1].whole.end;
    const auto start_of = [&](std::size_t position) {
        return position < count ? children[position].whole.begin : typed.inner.end;
    };
    // An empty container has other brackets.
    if (inserts) changed.push_back(count == 0 ? typed.whole : Range{end_of_previous, start_of(chosen)});
    if (removes) changed.push_back(count == 1 ? typed.whole : Range{end_of_previous, start_of(chosen + 1)});
    for (std::size_t position = 0; position < count; ++position) {
        const Typed& child = children[position];
        if (removes && position == chosen) continue;
        if (child.is_list || child.is_array) {
            edit(child, node.children[position], dice, changed);
        } else if (kind == 2 && position == chosen) {
            (child.is_number ? node.set(path, 7.25) : node.set(path, "new")).value();
            changed.push_back(child.inner);
        }
    }
    if (removes) node.remove(path).value();
    Node added = Node::of(3.75).value();
    added.id = typed.is_list ? "added" : "";
    if (inserts) node.insert(path, added).value();
}

/// Empty if `after` has all that lies outside the changed parts of `before`, in order, and starts and ends so.
std::string first_loss(const std::string& before, const std::string& after, std::vector<Range> changed) {
    if (changed.empty()) return before == after ? "" : "all";
    std::ranges::sort(changed, {}, &Range::begin);
    if (!after.starts_with(before.substr(0, changed[0].begin))) return "the start";
    std::size_t done = changed[0].begin;
    std::size_t found = done;
    for (const Range& range : changed) {
        const std::string kept = before.substr(done, std::max(range.begin, done) - done);
        found = after.find(kept, found);
        if (found == std::string::npos) return kept;
        found += kept.size();
        done = std::max(done, range.end);
    }
    return after.substr(found).ends_with(before.substr(done)) ? "" : "the end";
}

Document document_in(std::string_view text) {
    MemorySource source(bytes_of(text));
    Result<Document> document = load_document(source);
    REQUIRE(outcome(document) == "ok");
    return std::move(*document);
}

std::string text_of_saved(const Document& document) {
    MemorySink file;
    REQUIRE(outcome(save(file, document)) == "ok");
    return std::string(text_of(file.bytes));
}

Form form_of_seed(std::uint32_t seed) { return seed % 2 == 0 && HAS_JSON ? Form::json : Form::xml; }

TEST_CASE("random edits give the right data, and change no byte outside them") {
    std::size_t edits = 0;
    for (std::uint32_t seed = 0; seed < 1500; ++seed) {
        CAPTURE(seed);
        Dice dice(seed);
        const Typist typist(dice, form_of_seed(seed));
        CAPTURE(typist.text);
        Document document = document_in(typist.text);
        std::vector<Range> changed;
        edit(typist.root, document.root, dice, changed);
        edits += changed.size();

        const std::string saved = text_of_saved(document);
        CAPTURE(saved);
        REQUIRE(document_in(saved).root.has_same_data(document.root));
        REQUIRE(first_loss(typist.text, saved, changed) == "");
        if (!typist.is_strict_json()) continue;
        std::string bare = saved;
        std::erase_if(bare, [](char c) { return c == ' ' || c == '\t' || c == '\r' || c == '\n'; });
        REQUIRE(bare.find(",]") == std::string::npos);
        REQUIRE(bare.find(",}") == std::string::npos);
    }
    CHECK(edits > 1500);
}

std::multiset<std::string> lines_in(std::string text) {
    std::erase_if(text, [](char c) { return c == ',' || c == ' ' || c == '\t'; });
    std::ranges::replace(text, '\r', '\n');
    std::istringstream stream(text);
    std::multiset<std::string> lines;
    for (std::string line; std::getline(stream, line);) {
        if (!line.empty()) lines.insert(line);
    }
    return lines;
}

TEST_CASE("among records with lines of their own, an edit changes no other line but for a comma") {
    for (std::uint32_t seed = 0; seed < 600; ++seed) {
        CAPTURE(seed);
        Dice dice(seed);
        const Typist typist(dice, form_of_seed(seed));
        const std::size_t count = typist.root.children.size();
        if (!typist.root.has_lines || count < 2) continue;
        CAPTURE(typist.text);
        const std::multiset<std::string> before = lines_in(typist.text);

        Document longer = document_in(typist.text);
        Document shorter = longer;
        Node added = Node::of(3.75).value();
        added.id = typist.root.is_list ? "added" : "";
        longer.root.insert('[' + std::to_string(dice.below(count + 1)) + ']', added).value();
        shorter.root.remove('[' + std::to_string(dice.below(count)) + ']').value();
        const std::multiset<std::string> more = lines_in(text_of_saved(longer));
        REQUIRE(std::ranges::includes(more, before));
        REQUIRE(more.size() == before.size() + 1);
        REQUIRE(std::ranges::includes(before, lines_in(text_of_saved(shorter))));
    }
}

TEST_CASE("moves, comments and merges in random layouts give the right data") {
    std::size_t bytes = 0;
    for (std::uint32_t seed = 0; seed < 400; ++seed) {
        Dice dice(seed);
        const Typist typist(dice, form_of_seed(seed));
        fuzz::edit_text(bytes_of(typist.text));
        bytes += typist.text.size();
    }
    CHECK(bytes > 40'000);
}

} // namespace
} // namespace test::backend_random_layout
