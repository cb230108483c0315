#include "fuzz/targets.hpp"

#include "support/fake_disk.hpp"
#include "support/files.hpp"

#include <cairn/cairn.hpp>

#include <iostream>

namespace fuzz {
namespace {

using namespace cairn;

constexpr Limits limits{.stream_bytes = 1 << 20, .expanded_bytes = 4 << 20, .memory_bytes = 16 << 20};

Result<Block> load_bytes(Bytes bytes, XmlNotes* notes = nullptr) {
    MemorySource source(bytes);
    return load(source, {.threads = 1, .notes = notes, .limits = limits});
}

/// A save may fail for a limit, or for what the classic form lacks. What is saved must load.
void check_round_trips(const Block& block, const XmlNotes* notes = nullptr) {
    for (const Form form : {Form::binary, Form::xml}) {
        for (const bool classic : {false, true}) {
            MemorySink file;
            const Status saved =
                save(file, block,
                     {.form = form, .classic = classic, .level = 0, .threads = 1, .notes = notes, .limits = limits});
            require(saved || classic || saved.error().code() == ErrorCode::limit, "what loaded can be saved");
            if (!saved) continue;
            const Result<Block> again = load_bytes(file.bytes);
            require(again && (classic || *again == block), "what was saved loads the same");
        }
    }
}

/// Elements that are cut out of their columns are valid streams too.
void check_elements(View view) {
    for (const Record record : view) {
        const Result<Array> array = record.as<Array>();
        if (!array) continue;
        for (const Record element : *array) {
            if (element.type() == Type::list)
                require(View::from_bytes(element.bytes()).has_value(), "an element is valid");
        }
    }
}

void check_layouts(const Block& block, const Block& written_by_hand) {
    require(block.view().checksum() == written_by_hand.view().checksum(), "equal data has one checksum in any layout");
    MemorySink frame;
    write_frame(block.view(), frame).value();
    const Result<Block> again = load_bytes(frame.bytes);
    require(again ? *again == block : again.error().code() == ErrorCode::limit, "a frame holds the same data");
}

void stream(Bytes input) {
    const Result<Block> block = Block::from_bytes(input, {.limits = limits});
    if (!block) return;
    require(View::from_bytes(block->view().bytes()).has_value(), "a block is canonical");
    require(usage_of(block->view()).bytes == block->view().bytes().size(), "usage covers the stream");
    MemorySink json;
    static_cast<void>(write_json(block->view(), json, limits));
    check_round_trips(*block);
    const Result<Node> tree = Node::from(block->view(), limits);
    if (!tree) return;
    const Block written_by_hand = tree->to_block().value();
    require(written_by_hand == *block, "a tree holds it all");
    check_elements(block->view());
    check_layouts(*block, written_by_hand);
}

void frames(Bytes input) {
    if (BinaryBackend().recognises(input)) {
        if (const Result<Block> block = load_bytes(input)) check_round_trips(*block);
    }
    FrameReader whole(limits);
    FrameReader pieces(limits);
    static_cast<void>(whole.feed(input));
    for (std::size_t start = 0; start < input.size(); start += 3)
        static_cast<void>(pieces.feed(input.subspan(start, std::min<std::size_t>(3, input.size() - start))));
    while (const std::optional<Block> block = whole.next())
        require(pieces.next() == block, "pieces give the same frames");
    require(!pieces.next(), "pieces give no more frames");
    require(whole.finish().has_value() == pieces.finish().has_value(), "pieces end the same");

    MemorySource source(input);
    static_cast<void>(RawReader::open(source, {.threads = 1, .limits = limits}));
}

void xml(Bytes input) {
    XmlNotes notes;
    const Result<Block> block = load_bytes(input, &notes);
    if (block) check_round_trips(*block, &notes);
    MemorySource source(input);
    XmlBackend::line_of(source, {{{"", 1}, {"a"}}});
}

void configuration(Bytes input) {
    test::FakeDisk disk;
    test::write_file("c.xml", text_of(input), &disk);
    Config config = Config::open("c.xml", {.file_system = &disk});
    const std::string value(text_of(input).substr(0, 20));
    const int width = *config.range("Video", "Width", 8, 4, 64);
    require(width >= 4 && width <= 64, "an option is legal");
    const auto list = config.get("Video", "List", std::vector<std::string>());
    require(OptionText<std::vector<std::string>>::parse(OptionText<std::vector<std::string>>::format(list)) == list,
            "a list reads back");
    const std::vector<OptionInfo> options = config.list();
    static_cast<void>(config.remove(options.front().section, options.front().name));
    config.set("Audio", value, value).value();
    if (const Status saved = config.save(); !saved) {
        require(saved.error().code() == ErrorCode::limit || text_of(input).find("encoding") != std::string_view::npos,
                "only a file past a limit, or in an odd encoding, can't be written");
        require(test::read_file("c.xml", &disk) == text_of(input), "a failed save changes nothing");
        return;
    }
    require(Config::open("c.xml", {.file_system = &disk}).get("Audio", value, "absent") == value,
            "an option reads back");
    static_cast<void>(config.override_from_text(text_of(input)));
}

} // namespace

void require(bool promise, const char* what) {
    if (promise) return;
    std::cout << "broken: " << what << '\n' << std::flush;
    std::abort();
}

const std::map<std::string, Target>& targets() {
    static const std::map<std::string, Target> all{
        {"stream", stream},          {"frames", frames},         {"xml", xml},
        {"structs", decode_structs}, {"config", configuration},  {"paths", use_paths},
        {"merge", merge_anything},   {"packed", unpack},         {"salvage", salvage_anything},
        {"slots", use_slots},        {"schemas", use_schemas},   {"project", use_project},
        {"archive", use_archive},    {"patches", apply_patches}, {"json", use_json},
        {"csv", use_table},          {"layout", edit_text},      {"graphs", decode_graph},
        {"manifest", use_manifest},  {"package", use_package},   {"deltas", use_deltas}};
    return all;
}

} // namespace fuzz
