#include "fuzz/targets.hpp"

#include "support/fake_disk.hpp"
#include "support/files.hpp"

#include <cairn/cairn.hpp>

#include <iostream>
#include <random>

// Edits any text that loads, in ways that its own bytes choose.
namespace fuzz {
namespace {

using namespace cairn;

constexpr Limits text_limits{.depth = 32, .stream_bytes = 1 << 18, .expanded_bytes = 1 << 20, .memory_bytes = 16 << 20};

Result<Document> document_in(std::string_view text) {
    MemorySource source(bytes_of(text));
    return load_document(source, {.notices = ignore_notices, .limits = text_limits});
}

std::string saved_text(const Document& document) {
    MemorySink file;
    require(save(file, document, {.notices = ignore_notices}).has_value(), "an edited document can be saved");
    return std::string(text_of(file.bytes));
}

std::size_t count_comments(const Node& root) {
    XmlNotes notes;
    root.to_block({}, &notes).value();
    return notes.comments.size();
}

class Editor {
public:
    explicit Editor(std::string_view text) {
        std::seed_seq seed(text.begin(), text.end());
        random_.seed(seed);
    }

    Document edited(Document document) {
        for (std::size_t count = 1 + below(4); count != 0; --count) edit(document.root);
        return document;
    }

private:
    std::size_t below(std::size_t bound) { return random_() % bound; }

    Node& any_container(Node& node) {
        Node* child = node.children.empty() || below(3) == 0 ? nullptr : &node.children[below(node.children.size())];
        return child != nullptr && child->is_container() ? any_container(*child) : node;
    }

    Node any_value() {
        switch (below(8)) {
        case 0: return Node::of("it's \"new\"\n<é>").value();
        case 1: return Node::of(true).value();
        case 2: return Node::of(std::vector<int>(below(20), 7)).value();
        case 3: return Node::of(std::map<std::string, std::vector<std::string>>{{"a", {"b", "c"}}, {"d", {}}}).value();
        case 4: return Node::of(nullptr).value();
        case 5: return Node::of(2.5).value();
        default: return Node::of(static_cast<int>(below(3))).value();
        }
    }

    void insert(Node& parent, Node child) {
        child.id = parent.type() == Type::list ? std::string(1, static_cast<char>('a' + below(4))) : "";
        const auto position = static_cast<std::ptrdiff_t>(below(parent.children.size() + 1));
        parent.children.insert(parent.children.begin() + position, std::move(child));
    }

    void edit(Node& root) {
        Node& parent = any_container(root);
        const std::size_t kind = parent.children.empty() ? 0 : below(7);
        const std::string path = '[' + std::to_string(kind == 0 ? 0 : below(parent.children.size())) + ']';
        if (kind == 0) {
            insert(parent, any_value());
        } else if (kind == 1) {
            parent.remove(path).value();
        } else if (kind == 2) {
            Node moved = parent.remove(path).value();
            insert(any_container(root), std::move(moved));
        } else if (kind == 3) {
            const auto place = static_cast<Comment::Place>(below(4));
            parent.find(path)->comments.push_back(
                {" added", place == Comment::Place::inside ? Comment::Place::before : place});
        } else if (kind == 4) {
            std::swap(*parent.find(path), parent.children.back());
        } else {
            parent.set(path, any_value()).value();
        }
    }

    std::mt19937 random_;
};

/// Whatever the layout, the data is that which the standard one gives.
void check_saved(const Document& document, const std::string& text) {
    Document plain = document;
    plain.layout = {};
    const Result<Document> wanted = document_in(saved_text(plain));
    if (!wanted) return;
    const Result<Document> found = document_in(text);
    if (!found || !found->root.has_same_data(wanted->root)) std::cerr << text << '\n';
    require(found.has_value(), "text that kept its layout loads");
    require(found->root.has_same_data(wanted->root), "and has the right data");
}

} // namespace

void edit_text(Bytes input) {
    const std::string_view text = text_of(input);
    const Result<Document> base = document_in(text);
    if (!base || base->form == Form::binary) return;
    require(saved_text(*base) == text, "a text that wasn't edited keeps its bytes");

    Editor editor(text);
    const std::array sides{editor.edited(*base), editor.edited(*base)};
    std::vector<Document> reloaded;
    for (const Document& side : sides) {
        const std::string saved = saved_text(side);
        check_saved(side, saved);
        Result<Document> again = document_in(saved);
        if (!again) return;
        if (count_comments(again->root) < count_comments(side.root)) std::cerr << saved << '\n';
        require(count_comments(again->root) >= count_comments(side.root), "no comment is lost");
        reloaded.push_back(std::move(*again));
    }

    const Result<MergedDocument> merged =
        merge(*base, reloaded[0], reloaded[1], {.winner = MergeOptions::Side::theirs, .notices = ignore_notices});
    if (merged) check_saved(merged->document, saved_text(merged->document));

    Document rebuilt = sides[1];
    rebuilt.layout.keeps_comments = true;
    check_saved(rebuilt, saved_text(rebuilt));

    test::FakeDisk disk;
    test::write_file("text", text, &disk);
    const Block records = sides[0].root.to_block().value();
    save("text", records, {.form = base->form, .notices = ignore_notices, .file_system = &disk}).value();
    check_saved(sides[0], test::read_file("text", &disk));
}

} // namespace fuzz
