#include "backend/encoding.hpp"
#include "backend/xml/xml_markup.hpp"
#include "backend/xml/xml_text.hpp"
#include "config/document.hpp"
#include "core/unicode.hpp"

#include <algorithm>
#include <unordered_map>

// Changes a configuration by splicing its text, so that whatever isn't edited keeps its very bytes.
namespace cairn::config {
namespace {

constexpr std::string_view empty_file = "<?xml version=\"1.0\"?>\n<Configuration>\n</Configuration>\n";

using Occurrences = std::unordered_map<Name, std::vector<const Document::Option*>, Name::Hash>;

Occurrences occurrences_in(const Document& document) {
    Occurrences found;
    for (const Document::Option& option : document.options) found[document.name_of(option)].push_back(&option);
    return found;
}

class Editor {
public:
    /// `text` is the document's bytes, or their UTF-8 if the encoding is wide.
    Editor(const Document& document, std::string text, const backend::Encoding& encoding)
        : document_(document), occurrences_(occurrences_in(document)), text_(std::move(text)),
          is_legacy_(!encoding.is_utf8() && !encoding.is_wide()), spans_(backend::find_elements(text_)) {
        const std::size_t first_end = text_.find_first_of("\r\n");
        if (first_end != std::string::npos)
            line_end_ = text_.substr(first_end, text_.substr(first_end, 2) == "\r\n" ? 2 : 1);
    }

    [[nodiscard]] bool understands_file() const { return spans_.size() == document_.element_count; }

    std::string apply(std::span<const Edit> edits) {
        // Keyed by the section alone.
        std::unordered_map<Name, std::size_t, Name::Hash> group_of;
        std::vector<std::vector<const Edit*>> additions;
        for (const Edit& edit : edits) {
            if (const auto found = occurrences_.find(edit.name); found != occurrences_.end()) {
                change(edit, found->second);
            } else if (edit.kind != Edit::Kind::remove) {
                const auto [group, is_new] = group_of.try_emplace({edit.name.section, {}}, additions.size());
                if (is_new) additions.emplace_back();
                additions[group->second].push_back(&edit);
            }
        }
        add(additions);
        return spliced();
    }

private:
    struct Splice {
        std::size_t start;
        std::size_t end;
        std::string text;
    };

    struct Tags {
        std::string start; ///< Without its `>`.
        std::string end;
    };

    [[nodiscard]] Tags tags_for(std::string_view name, std::string_view any_element) const {
        const auto tags_of = [](std::string_view element, const std::string& attribute) {
            return Tags{'<' + std::string(element) + attribute, "</" + std::string(element) + '>'};
        };
        if (backend::is_xml_name(name) && in_file_form(name) == name) return tags_of(name, {});
        const bool is_text = backend::is_xml_text(name);
        const std::string value =
            is_text ? in_file_form(backend::xml_escaped(name, backend::XmlPlace::attribute)) : core::to_hex(name);
        return tags_of(any_element,
                       ' ' + std::string(is_text ? name_attribute : hex_name_attribute) + "=\"" + value + '"');
    }

    [[nodiscard]] std::string_view slice(std::size_t start, std::size_t end) const {
        return std::string_view(text_).substr(start, end - start);
    }

    void change(const Edit& edit, const std::vector<const Document::Option*>& options) {
        if (edit.kind == Edit::Kind::remove) {
            for (const Document::Option* option : options) erase(spans_[option->element]);
        }
        const Document::Option& last = *options.back();
        if (edit.kind != Edit::Kind::set || (last.fault.empty() && last.value == edit.value)) return;
        const backend::ElementSpan& span = spans_[last.element];
        const std::string_view tag = slice(span.start, span.content_start - (span.closes_itself ? 0 : 1));
        splices_.push_back({span.start, span.end,
                            backend::without_attribute(tag, "enc") + content(edit.value) +
                                backend::comments_in(slice(span.content_start, span.content_end)) + "</" +
                                std::string(backend::tag_name(tag)) + '>'});
    }

    /// An element that is alone on its line takes the line with it.
    void erase(const backend::ElementSpan& span) {
        const std::optional<std::string_view> indent = indent_before(span.start);
        const std::size_t after = text_.find_first_not_of(" \t", span.end);
        const bool is_alone = indent && after != std::string::npos && slice(after, text_.size()).starts_with(line_end_);
        splices_.push_back(is_alone ? Splice{span.start - indent->size(), after + line_end_.size(), {}}
                                    : Splice{span.start, span.end, {}});
    }

    void add(const std::vector<std::vector<const Edit*>>& additions) {
        std::unordered_map<Name, std::size_t, Name::Hash> last_section;
        for (const Document::Section& section : document_.sections) last_section[{section.name, {}}] = section.element;
        const std::string step(
            document_.sections.empty() ? "  " : indent_of(document_.sections.back().element).value_or("  "));

        std::string new_sections;
        for (const std::vector<const Edit*>& group : additions) {
            const std::string name(group.front()->name.section);
            const auto section = last_section.find({name, {}});
            if (section == last_section.end()) {
                const Tags tags = tags_for(name, any_section);
                new_sections.append(line(step, tags.start + '>'))
                    .append(lines(group, step + step))
                    .append(line(step, tags.end));
                continue;
            }
            const std::size_t next = section->second + 1;
            const bool has_options = next < spans_.size() && spans_[next].start < spans_[section->second].end;
            const std::string deeper = std::string(indent_of(section->second).value_or("")) + step;
            const std::string indent = has_options ? std::string(indent_of(next).value_or(deeper)) : deeper;
            append(section->second, lines(group, indent));
        }
        if (!new_sections.empty()) append(0, new_sections);
    }

    /// Puts whole lines at the end of an element's content.
    void append(std::size_t element, const std::string& added) {
        const backend::ElementSpan& span = spans_[element];
        const std::string inserted = line_end_ + added + std::string(indent_of(element).value_or(""));
        if (span.closes_itself) {
            splices_.push_back(
                {span.content_end, span.end,
                 '>' + inserted + "</" + std::string(backend::tag_name(slice(span.start, span.end))) + '>'});
        } else if (const std::optional<std::string_view> indent = indent_before(span.content_end)) {
            splices_.push_back({span.content_end - indent->size(), span.content_end - indent->size(), added});
        } else {
            splices_.push_back({span.content_end, span.content_end, inserted});
        }
    }

    [[nodiscard]] std::string lines(const std::vector<const Edit*>& options, const std::string& indent) const {
        std::string result;
        for (const Edit* edit : options) {
            const Tags tags = tags_for(edit->name.option, any_option);
            if (!edit->description.empty())
                result += line(indent, in_file_form(backend::xml_comment(' ' + std::string(edit->description) + ' ')));
            result += line(indent, std::string(tags.start).append(content(edit->value)).append(tags.end));
        }
        return result;
    }

    [[nodiscard]] std::string line(const std::string& indent, const std::string& text) const {
        return indent + text + line_end_;
    }

    /// The rest of the start tag, and the value.
    [[nodiscard]] std::string content(std::string_view value) const {
        if (!backend::is_xml_text(value)) return " enc=\"hex\">" + core::to_hex(value);
        return '>' + in_file_form(backend::xml_escaped(value, backend::XmlPlace::content));
    }

    /// With the file's line ends. In a legacy encoding, all beyond ASCII becomes character references, and so do `\`
    /// and `~`, which Shift JIS replaces.
    [[nodiscard]] std::string in_file_form(std::string_view text) const {
        std::string result;
        while (!text.empty()) {
            const char32_t c = core::take_utf8(text).value_or('?');
            if (c == '\n') {
                result += line_end_;
            } else if (is_legacy_ && (c >= '~' || c == '\\')) {
                result += "&#" + std::to_string(c) + ';';
            } else {
                core::append_utf8(result, c);
            }
        }
        return result;
    }

    /// The space before `offset`, if nothing else comes before it on its line.
    [[nodiscard]] std::optional<std::string_view> indent_before(std::size_t offset) const {
        std::size_t start = offset;
        while (start > 0 && (text_[start - 1] == ' ' || text_[start - 1] == '\t')) --start;
        if (start > 0 && text_[start - 1] != '\n' && text_[start - 1] != '\r') return std::nullopt;
        return slice(start, offset);
    }
    [[nodiscard]] std::optional<std::string_view> indent_of(std::size_t element) const {
        return indent_before(spans_[element].start);
    }

    std::string spliced() {
        std::ranges::stable_sort(splices_, {}, &Splice::start);
        std::string result;
        std::size_t copied = 0;
        for (const Splice& splice : splices_) {
            result.append(slice(copied, std::max(copied, splice.start))).append(splice.text);
            copied = std::max(copied, splice.end);
        }
        result += slice(copied, text_.size());
        return result;
    }

    const Document& document_;
    Occurrences occurrences_;
    std::string text_;
    std::string line_end_ = "\n";
    bool is_legacy_ = false;
    std::vector<backend::ElementSpan> spans_;
    std::vector<Splice> splices_;
};

/// Whether `after` says exactly what `before` and the edits add up to.
bool is_faithful(const Document& before, std::span<const Edit> edits, const Document& after) {
    using Values = std::unordered_map<Name, std::string_view, Name::Hash>;
    const auto values_of = [](const Document& document) {
        Values values;
        for (const Document::Option& option : document.options) values[document.name_of(option)] = option.value;
        return values;
    };
    Values wanted = values_of(before);
    for (const Edit& edit : edits) {
        if (edit.kind == Edit::Kind::create) wanted.try_emplace(edit.name, edit.value);
        if (edit.kind == Edit::Kind::set) wanted[edit.name] = edit.value;
        if (edit.kind == Edit::Kind::remove) wanted.erase(edit.name);
    }
    return wanted == values_of(after);
}

} // namespace

Result<Document> edited(const Document& document, std::span<const Edit> edits, const Limits& limits) {
    if (document.bytes.empty()) {
        return Document::parse(std::string(empty_file), limits).and_then([&](const Document& empty) {
            return edited(empty, edits, limits);
        });
    }
    const backend::Encoding encoding = backend::Encoding::of_xml(document.bytes);
    Result<std::string> text =
        encoding.is_wide() ? backend::decode_text(document.bytes, encoding) : document.bytes.substr(encoding.mark_size);
    if (!text) return text.error();
    Editor editor(document, std::move(*text), encoding);
    if (editor.understands_file()) {
        const Result<std::string> bytes =
            encoding.is_wide() ? backend::encode_text(editor.apply(edits), encoding) : editor.apply(edits);
        if (!bytes) return bytes.error();
        Result<Document> result = Document::parse(document.bytes.substr(0, encoding.mark_size) + *bytes, limits);
        if (result && is_faithful(document, edits, *result)) return result;
        if (!result && result.error().code() != ErrorCode::damaged) return result;
    }
    return Error(ErrorCode::invalid, "this change can't be written in the file's encoding; save the file as UTF-8");
}

} // namespace cairn::config
