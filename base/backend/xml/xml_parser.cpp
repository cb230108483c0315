#include "backend/xml/xml_parser.hpp"

#include "backend/text_input.hpp"
#include "backend/xml/xml_library.hpp"
#include "backend/xml/xml_nesting.hpp"
#include "backend/xml/xml_slips.hpp"
#include "core/error.hpp"
#include "core/exceptions.hpp"
#include "core/text.hpp"

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <deque>
#include <map>

namespace cairn::backend {
namespace {

// Each of these bounds something on which libxml2 takes more than linear time.
constexpr std::size_t longest_token = std::size_t{16} << 20;
constexpr std::ptrdiff_t longest_doctype = 64 << 10;
constexpr std::size_t most_default_attributes = 16;
constexpr std::size_t most_attributes = 256;
constexpr std::size_t most_namespaces = 256;

/// An unfinished file is taken to be cut off, unless the root's name is among so many of its last characters. Then it
/// ends as a whole file does, and the cause is a slip such as an open comment, with which no salvage helps.
constexpr std::size_t ending_size = 7;

Error out_of_memory() { return core::out_of_memory("parsing XML"); }

/// Names the five pointers that libxml2 gives for each attribute.
struct SaxAttribute {
    static constexpr std::size_t pointers = 5;

    explicit SaxAttribute(std::span<const xmlChar*> fields)
        : name(fields[0]), prefix(fields[1]), uri(fields[2]), value(view_of(fields[3], fields[4])) {}

    const xmlChar* name;
    const xmlChar* prefix;
    const xmlChar* uri;
    std::string_view value;
};

/// Whether `text` is one line end and then an even number of spaces, as most text between tags is.
bool is_plain_indentation(std::string_view text) {
    if (text.size() % 2 == 0 || text.front() != '\n') return false;
    for (std::size_t index = 1; index < text.size(); index += 2) {
        if (std::memcmp(&text[index], "  ", 2) != 0) return false;
    }
    return true;
}

class Parser {
public:
    Parser(TextInput& input, XmlHandler& handler) : input_(input), handler_(handler) {}

    Status run() {
        Result<std::string_view> piece = input_.next();
        if (!piece) return piece.error();
        if (piece->empty()) return Error(ErrorCode::damaged, "is empty");
        if (!piece->starts_with('<')) {
            return Error(ErrorCode::damaged, "is neither XML nor JSON nor a binary Cairn file; it starts with " +
                                                 core::quoted(piece->substr(0, 16)));
        }
        if (Status started = start(); !started) return started;
        for (; piece && !piece->empty(); piece = input_.next()) {
            piece_ = *piece;
            unparsed_bytes_ += piece->size();
            feed_piece(*piece);
            if (!error_ && unparsed_bytes_ != 0) keep_failure(check_stall());
            if (const std::size_t last = piece->rfind('<'); last != std::string_view::npos)
                is_in_tag_ = !piece->substr(last).starts_with("<!");
            keep_ending(*piece);
            if (error_ && piece->find('\0') != std::string_view::npos) handler_.breaks_off();
            if (error_) return *error_;
        }
        if (!piece) return piece.error();
        return finish();
    }

private:
    Status finish() {
        is_at_end_ = true;
        piece_ = {};
        feed("");
        if (error_ && !has_closed_root_ && core::lower(ending_).find("data") == std::string::npos)
            handler_.breaks_off();
        if (error_) return *error_;
        return {};
    }

    void keep_ending(std::string_view piece) {
        piece = core::trim(piece);
        ending_ += piece.substr(piece.size() - std::min(piece.size(), ending_size));
        ending_.erase(0, ending_.size() - std::min(ending_.size(), ending_size));
    }

    Status start() {
        xmlSAXHandler sax{};
        sax.initialized = XML_SAX2_MAGIC;
        sax.startElementNs = on_start;
        sax.endElementNs = on_end;
        sax.characters = on_text;
        sax.ignorableWhitespace = on_text;
        sax.cdataBlock = on_text;
        sax.comment = on_comment;
        sax.processingInstruction = on_instruction;
        sax.entityDecl = on_entity_declaration;
        sax.unparsedEntityDecl = on_unparsed_entity_declaration;
        sax.getEntity = on_entity_reference;
        sax.getParameterEntity = on_entity_reference;
        sax.serror = on_error;
        sax.internalSubset = on_doctype_start;
        sax.externalSubset = on_doctype_end;
        sax.attributeDecl = on_attribute_declaration;
        context_ = make_push_parser(sax, this);
        if (!context_) return out_of_memory();

        // Entities never get as far as being replaced, so NOENT only makes `&amp;` in attributes arrive as `&`.
        // The input is UTF-8 by now, whatever it declares.
        xmlCtxtUseOptions(context_.get(), XML_PARSE_NONET | XML_PARSE_HUGE | XML_PARSE_NOENT | XML_PARSE_IGNORE_ENC);
        return {};
    }

    /// How many bytes libxml2 holds until it has the whole of their token.
    [[nodiscard]] std::ptrdiff_t waiting_bytes() const {
        return context_->input != nullptr ? context_->input->end - context_->input->cur : 0;
    }

    [[nodiscard]] std::string_view next_part(std::string_view piece) const {
        // libxml2 takes a DOCTYPE in one go, so only short parts let its size be checked first. They would slow a long
        // comment down.
        constexpr std::size_t prolog_part = 4096;
        return may_meet_doctype_ && waiting_bytes() <= longest_doctype ? piece.substr(0, prolog_part) : piece;
    }

    void feed_piece(std::string_view piece) {
        while (!piece.empty() && !error_) {
            const std::string_view part = next_part(piece);
            feed(part);
            if (!error_ && may_meet_doctype_) keep_failure(check_doctype_size());
            if (!error_ && !name_tables_.renew_if_full(*context_)) error_ = out_of_memory();
            piece.remove_prefix(part.size());
        }
    }

    [[nodiscard]] Status check_doctype_size() const {
        const bool waits_for_doctype = is_in_doctype_ || stopping_place().after.starts_with("<!DOCTYPE");
        if (!waits_for_doctype || waiting_bytes() <= longest_doctype) return {};
        return Error(ErrorCode::limit, "its DOCTYPE is longer than 64 KiB; Cairn doesn't use it, so take it out");
    }

    /// For one comment or tag that goes on for many pieces.
    Status check_stall() {
        constexpr std::ptrdiff_t most_quotes = 2000;
        if (unparsed_bytes_ > longest_token) {
            return find_slip(stopping_place())
                .value_or(Error(ErrorCode::limit, "a comment, a tag or a CDATA section is longer than 16 MiB"));
        }
        if (unparsed_bytes_ == piece_.size()) quotes_in_tag_ = 0;
        if (is_in_tag_ && piece_.find('<') == std::string_view::npos) {
            quotes_in_tag_ += std::ranges::count_if(piece_, [](char c) { return c == '"' || c == '\''; });
        }
        if (quotes_in_tag_ > most_quotes) {
            return find_slip(stopping_place()).value_or(Error(ErrorCode::limit, "a tag has thousands of attributes"));
        }
        return {};
    }

    void feed(std::string_view text) {
        int result = 0;
        bool has_run_out_of_memory = false;
        {
            const ErrorTrap trap;
            errno = 0;
            result = xmlParseChunk(context_.get(), text.data(), static_cast<int>(text.size()), is_at_end_ ? 1 : 0);
            has_run_out_of_memory = trap.has_run_out_of_memory() || result == XML_ERR_NO_MEMORY;
        }
        if (exception_) std::rethrow_exception(exception_);
        if (has_run_out_of_memory) error_ = out_of_memory();
        const bool is_unfinished = is_at_end_ && !has_closed_root_;
        if (error_ || (result == 0 && !is_unfinished)) return;
        error_ = syntax_error(result, "the parser stopped", line());
    }

    [[nodiscard]] std::size_t line() const {
        const int in_parser = context_->input != nullptr ? context_->input->line : 1;
        return static_cast<std::size_t>(std::max(in_parser, 1)) + input_.skipped_lines();
    }

    [[nodiscard]] StoppingPlace stopping_place() const {
        constexpr std::ptrdiff_t context_size = 512;
        const xmlParserInput* input = context_->input;
        if (input == nullptr || input->cur == nullptr || input->cur < input->base || input->cur > input->end)
            return {{}, {}, line()};
        return {view_of(input->cur - std::min(context_size, input->cur - input->base), input->cur),
                view_of(input->cur, input->cur + std::min(context_size, input->end - input->cur)), line()};
    }

    [[nodiscard]] Error syntax_error(int code, std::string_view detail, std::size_t at) const {
        // libxml2 reports some failed allocations as faults of the file.
        if (code == XML_ERR_NO_MEMORY || errno == ENOMEM) return out_of_memory();
        detail = core::trim(detail.substr(0, detail.find('\n')));
        std::string cause = "is not well-formed XML: " + std::string(detail);
        if (code == XML_ERR_INVALID_ENCODING || code == XML_ERR_INVALID_CHAR) {
            cause = "holds a control character, or bytes that aren't in its encoding; save it as UTF-8, or declare the "
                    "encoding (" +
                    std::string(detail) + ')';
        } else if (piece_.starts_with("<<<<<<<") || piece_.find("\n<<<<<<<") != std::string_view::npos) {
            cause = "holds conflict markers from a merge; keep one side, and delete the marker lines";
        } else if (const std::optional<Error> slip = find_slip(stopping_place())) {
            return *slip;
        } else if (is_at_end_ && !has_closed_root_) {
            cause = open_.empty() ? "is cut short before its root element" : open_.why_unfinished();
        }
        return Error(ErrorCode::damaged, cause).with_line(at);
    }

    /// Runs one of the handler's steps. An exception must not pass through libxml2, so it waits for `feed`.
    template <class Step>
    static void deliver(void* parser, Step step) {
        Parser& self = *static_cast<Parser*>(parser);
        if (self.error_ || self.exception_) return;
        self.unparsed_bytes_ = 0;
        if (std::exception_ptr thrown = core::catching([&] { self.keep_failure(step(self)); }))
            self.exception_ = thrown;
    }

    void keep_failure(const Status& status) {
        if (!status) error_ = status.error().line() != 0 ? status.error() : status.error().with_line(line());
    }

    std::string_view qualified(const xmlChar* prefix, std::string_view name) {
        if (prefix == nullptr) return name;
        return qualified_names_.emplace_back(std::string(view_of(prefix)) + ':' + std::string(name));
    }

    void gather_attributes(std::span<const xmlChar*> namespaces, std::span<const xmlChar*> fields) {
        attributes_.clear();
        schema_attributes_.clear();
        // Each namespace is a prefix and a URI.
        for (; !namespaces.empty(); namespaces = namespaces.subspan(2)) {
            const std::string_view name =
                namespaces[0] == nullptr ? "xmlns" : qualified(BAD_CAST "xmlns", view_of(namespaces[0]));
            schema_attributes_.push_back({name, view_of(namespaces[1])});
        }
        for (; !fields.empty(); fields = fields.subspan(SaxAttribute::pointers)) {
            const SaxAttribute given(fields);
            if (given.prefix == nullptr) {
                // Nearly every attribute is this one, and its length needs no counting.
                const bool is_id = given.name[0] == 'i' && given.name[1] == 'd' && given.name[2] == '\0';
                XmlAttribute& attribute = attributes_.emplace_back();
                attribute.name = is_id ? "id" : view_of(given.name);
                attribute.value = given.value;
                continue;
            }
            const bool is_schema =
                view_of(given.prefix) == "xml" || view_of(given.uri) == "http://www.w3.org/2001/XMLSchema-instance";
            std::vector<XmlAttribute>& gathered = is_schema ? schema_attributes_ : attributes_;
            gathered.push_back({qualified(given.prefix, view_of(given.name)), given.value});
        }
    }

    static void on_start(void* parser, const xmlChar* name, const xmlChar* prefix, const xmlChar* /*uri*/,
                         int namespace_count, const xmlChar** namespaces, int attribute_count, int defaulted_count,
                         const xmlChar** attributes) {
        deliver(parser, [&](Parser& self) {
            const auto declared = static_cast<std::size_t>(namespace_count);
            if (static_cast<std::size_t>(attribute_count) > most_attributes)
                return Status(Error(ErrorCode::limit, "a tag has more than 256 attributes"));
            if (declared != 0 && self.open_.namespaces() + declared > most_namespaces) {
                return Status(Error(ErrorCode::limit, "more than 256 namespaces are declared"));
            }
            self.may_meet_doctype_ = false;
            if (!self.qualified_names_.empty()) self.qualified_names_.clear();
            // The DOCTYPE's defaults come last, and are left out.
            const auto written = static_cast<std::size_t>(attribute_count - defaulted_count);
            self.gather_attributes({namespaces, declared * 2}, {attributes, written * SaxAttribute::pointers});
            const std::size_t line = self.line();
            self.open_.open(reinterpret_cast<const char*>(name), line, declared);
            return self.handler_.start_element(
                {self.qualified(prefix, view_of(name)), self.attributes_, self.schema_attributes_, line});
        });
    }

    static void on_end(void* parser, const xmlChar* /*name*/, const xmlChar* /*prefix*/, const xmlChar* /*uri*/) {
        deliver(parser, [](Parser& self) {
            self.open_.close();
            self.has_closed_root_ = self.open_.empty();
            return self.handler_.end_element();
        });
    }

    static void on_text(void* parser, const xmlChar* text, int size) {
        deliver(parser, [&](Parser& self) {
            const std::string_view piece = view_of(text, text + size);
            if (is_plain_indentation(piece)) {
                self.open_.indent(piece.size() - 1);
                return self.handler_.indentation(piece, self.line());
            }
            self.open_.text(piece);
            return self.handler_.text(piece, self.line());
        });
    }

    static void on_comment(void* parser, const xmlChar* text) {
        deliver(parser, [&](Parser& self) {
            self.handler_.comment(view_of(text), Comment::Kind::comment);
            return Status();
        });
    }

    static void on_instruction(void* parser, const xmlChar* target, const xmlChar* data) {
        deliver(parser, [&](Parser& self) {
            const std::string rest = view_of(data).empty() ? "" : ' ' + std::string(view_of(data));
            self.handler_.comment(std::string(view_of(target)) + rest, Comment::Kind::instruction);
            return Status();
        });
    }

    static void on_doctype_start(void* parser, const xmlChar* /*name*/, const xmlChar* /*public_id*/,
                                 const xmlChar* /*system_id*/) {
        static_cast<Parser*>(parser)->is_in_doctype_ = true;
    }

    static void on_doctype_end(void* parser, const xmlChar* /*name*/, const xmlChar* /*public_id*/,
                               const xmlChar* /*system_id*/) {
        static_cast<Parser*>(parser)->may_meet_doctype_ = false;
    }

    static void on_attribute_declaration(void* parser, const xmlChar* element, const xmlChar* /*name*/, int /*type*/,
                                         int /*presence*/, const xmlChar* default_value, xmlEnumeration* values) {
        xmlFreeEnumeration(values);
        if (default_value == nullptr) return;
        deliver(parser, [&](Parser& self) -> Status {
            std::size_t& count = self.default_attributes_[std::string(view_of(element))];
            ++count;
            if (count <= most_default_attributes) return {};
            return Error(ErrorCode::limit,
                         "its DOCTYPE gives " + core::quoted(view_of(element)) +
                             " more than 16 default attributes; Cairn doesn't use them, so take them out");
        });
        // At once, so that libxml2 never gets to apply them.
        const Parser& self = *static_cast<Parser*>(parser);
        if (self.error_ || self.exception_) xmlStopParser(self.context_.get());
    }

    static void refuse_entity(void* parser, const xmlChar* name) {
        deliver(parser, [&](Parser& /*self*/) {
            return Error(ErrorCode::damaged, "the entity " + core::quoted(view_of(name)) +
                                                 " is refused; write the text itself, and &amp; for &");
        });
    }

    static void on_entity_declaration(void* parser, const xmlChar* name, int /*type*/, const xmlChar* /*public_id*/,
                                      const xmlChar* /*system_id*/, xmlChar* /*content*/) {
        refuse_entity(parser, name);
        // At once, so that libxml2 never gets to expand or fetch it.
        xmlStopParser(static_cast<Parser*>(parser)->context_.get());
    }

    static void on_unparsed_entity_declaration(void* parser, const xmlChar* name, const xmlChar* /*public_id*/,
                                               const xmlChar* /*system_id*/, const xmlChar* /*notation*/) {
        refuse_entity(parser, name);
    }

    static xmlEntity* on_entity_reference(void* parser, const xmlChar* name) {
        refuse_entity(parser, name);
        return nullptr;
    }

    static void on_error(void* parser, ParserError error) {
        // While the parser is being made, the only error is lack of memory, and `start` reports it.
        if (error->level < XML_ERR_ERROR || !static_cast<Parser*>(parser)->context_) return;
        deliver(parser, [&](Parser& self) {
            const bool names_wrong_end_tag = error->code == XML_ERR_TAG_NAME_MISMATCH && error->str2 != nullptr;
            if (names_wrong_end_tag && !self.open_.empty() && errno != ENOMEM) {
                self.handler_.wrong_end_tag(error->str2);
                return self.open_.wrong_end_tag(error->str2, self.line());
            }
            return self.syntax_error(error->code, error->message != nullptr ? error->message : "", self.line());
        });
    }

    TextInput& input_;
    XmlHandler& handler_;
    NameTables name_tables_;
    ParserContext context_;
    OpenElements open_;
    std::vector<XmlAttribute> attributes_;
    std::vector<XmlAttribute> schema_attributes_;
    std::deque<std::string> qualified_names_;
    std::optional<Error> error_;
    std::exception_ptr exception_;
    std::string_view piece_;
    /// The last few characters so far, other than white space.
    std::string ending_;
    std::map<std::string, std::size_t> default_attributes_;
    /// In the pieces that lie wholly inside the tag that libxml2 is waiting for.
    std::ptrdiff_t quotes_in_tag_ = 0;
    std::size_t unparsed_bytes_ = 0;
    bool may_meet_doctype_ = true;
    bool is_in_doctype_ = false;
    bool has_closed_root_ = false;
    bool is_at_end_ = false;
    bool is_in_tag_ = false;
};

} // namespace

Status parse_xml(ByteSource& source, XmlHandler& handler, const Limits& limits, std::pmr::memory_resource* memory) {
    TextInput input(source, limits, memory);
    return Parser(input, handler).run();
}

} // namespace cairn::backend
