#include "slots/saves.hpp"

#include "slots/versions/manifest.hpp"

// A slot as a single file.
namespace test::slots_export {
namespace {

using detail::slots::ListedFile;

struct Header {
    std::string slot = "quick";
    SlotMetadata metadata{};
    std::vector<ListedFile> files{};
};
CAIRN_FIELDS(Header, slot, metadata, files);

/// What a stranger might send.
std::string forged(const Header& header, std::string_view content = {}) {
    MemorySink stored;
    save(stored, header).value();
    std::array<std::byte, 4> size{};
    store_little(size.data(), static_cast<std::uint32_t>(stored.bytes.size()));
    return std::string("\x89"
                       "CairnSlot\r\n\x1A\n\1")
        .append(text_of(size))
        .append(text_of(stored.bytes))
        .append(content);
}

std::string exported(const Slot& slot) {
    MemorySink sink;
    slot.export_to(sink).value();
    return std::string(text_of(sink.bytes));
}

struct Receiver : Saves {
    Result<Slot> receive(const std::string& file, const std::optional<SlotId>& id = {}) const {
        MemorySource source(bytes_of(file), "sent");
        return slots.import_slot(source, id);
    }

    /// The code of an import that has to fail, and to leave nothing behind.
    std::optional<ErrorCode> refusal(const std::string& file) {
        const Result<Slot> slot = receive(file);
        CHECK(disk.files().empty());
        if (!slot) CHECK(slot.error().file() == "sent");
        return code_of(slot);
    }

    Saves sender;
};

TEST_CASE_FIXTURE(Receiver, "an exported slot arrives whole, as the slot that it was") {
    SlotContents contents = contents_of(7);
    contents.add_bytes("empty", {});
    contents.metadata.title = "At the inn";
    contents.metadata.addons = {"winter"};
    contents.metadata.playthrough = "Ada";
    for (const SlotId& id : {SlotId::named("Žofie"), SlotId::quick("Ada"), SlotId::automatic(12, "Ada")}) {
        const Slot sent = sender.slots.save(id, contents).value();
        sent.export_to("sent.cairnslot").value();
        write_file("received", read_file("sent.cairnslot", &sender.disk), &disk);
        CHECK((slots.import_slot("received").value().info.id == id));

        const Slot slot = slots.load(id).value();
        CHECK((number_in(slot) == 7 && slot.info.files == sent.info.files));
        CHECK(encode(slot.info.metadata).value() == encode(sent.info.metadata).value());
    }
}

TEST_CASE_FIXTURE(Receiver, "an import replaces no slot") {
    put(1);
    const std::string file = exported(sender.put(2));
    CHECK(code_of(receive(file)) == ErrorCode::already_exists);
    CHECK(number_in(receive(file, SlotId::named("Report"))) == 2);
    CHECK(history(quick) == std::vector{1});
}

TEST_CASE_FIXTURE(Receiver, "an import takes Continue over only if its date is the latest, and never for good") {
    put(100);
    receive(exported(sender.put(50)), SlotId::named("Old")).value();
    slots.import_slot(contents_of(60), SlotId::named("Converted")).value();
    CHECK(number_in(slots.load_newest()) == 100);
    receive(exported(sender.put(900'000)), SlotId::named("From a wrong clock")).value();
    CHECK(number_in(slots.load_newest()) == 900'000);
    put(101);
    CHECK(number_in(slots.load_newest()) == 101);
}

TEST_CASE_FIXTURE(Receiver, "a file that is cut short, longer or changed is refused, or gives the same slot") {
    const std::string good = exported(sender.put(1));
    for (std::size_t size = 10; size < good.size(); size += step_stride)
        CHECK(refusal(good.substr(0, size)) == ErrorCode::damaged);
    CHECK(refusal(good + '\n') == ErrorCode::damaged);
    CHECK(refusal(forged({}, "more")) == ErrorCode::damaged);
    CHECK(refusal("<Data/>") == ErrorCode::other_format);
    CHECK(refusal(std::string(good).erase(10, 1)) == ErrorCode::damaged);
    CHECK(refusal(std::string(good).replace(14, 1, "\2")) == ErrorCode::too_new);
    for (std::size_t place = 0; place < good.size(); place += step_stride) {
        std::string bad = good;
        bad[place] = static_cast<char>(bad[place] ^ 4);
        const Result<Slot> slot = receive(bad);
        if (!slot) continue;
        CHECK(exported(*slot) == good);
        slots.remove(quick).value();
    }
}

TEST_CASE_FIXTURE(Receiver, "an import distrusts names") {
    for (const char* name : {"../x", "/etc/x", "a\\b", "a//b", "C:x", "nul", "", "./a"})
        CHECK(refusal(forged({.files = {{name}}})) == ErrorCode::damaged);
    for (const auto& [first, second] : {std::pair("a", "A"), {"a", "a/b"}, {"a/b", "A"}, {"\xC3\xA9", "e\xCC\x81"}})
        CHECK(refusal(forged({.files = {{first}, {second}}})) == ErrorCode::damaged);
    CHECK(refusal(forged({.files = {{repeat("a/", 64) + 'a'}}})) == ErrorCode::limit);
    CHECK(refusal(forged({.files = {{repeat("a", 1025)}}})) == ErrorCode::limit);

    for (const char* slot : {"..", ".cairn-1.tmp", "named-/../x", "lost+found"}) {
        CHECK((receive(forged({.slot = slot, .metadata = {.title = slot}})).value().info.id == SlotId::named(slot)));
    }
}

TEST_CASE_FIXTURE(Receiver, "an import distrusts sizes") {
    CHECK(refusal(forged({.files = {{"a", UINT64_MAX}}}, "short")) == ErrorCode::damaged);
    CHECK(disk.bytes_written < 100);
    CHECK(refusal(forged({}).replace(15, 4, "\xFF\xFF\xFF\xFF")) == ErrorCode::limit);
}

TEST_CASE_FIXTURE(Receiver, "a damaged slot isn't exported") {
    const Slot slot = put(1);
    damage(slot);
    CHECK(code_of(slot.export_to("sent")) == ErrorCode::damaged);
    CHECK(disk.info("sent").value().kind == FileInfo::Kind::missing);
    MemorySink sink;
    CHECK(code_of(Slot().export_to(sink)) == ErrorCode::invalid);
}

} // namespace
} // namespace test::slots_export
