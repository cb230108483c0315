#include "config/store.hpp"

#include <algorithm>
#include <thread>

namespace test::config_file {
namespace {

std::string replaced(std::string text, std::string_view from, std::string_view to) {
    for (std::size_t at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size()))
        text.replace(at, from.size(), to);
    return text;
}

std::string utf16(const std::string& ascii) {
    std::string bytes = "\xFF\xFE";
    for (const char c : ascii) bytes += {c, '\0'};
    return bytes;
}

TEST_CASE_FIXTURE(Store, "a game starts with no file, and leaves one with its defaults") {
    {
        Config config = open();
        CHECK(outcome(config.status()) == "ok");
        CHECK(config.get("Video", "Width", 1280) == 1280);
        CHECK(config.get("Video", "Width", 1) == 1280);
        config.option("Video", "Fullscreen", true, {.description = "0 or 1 --> <b>"});
    }
    CHECK(file() ==
          "<?xml version=\"1.0\"?>\n<Configuration>\n  <Video>\n    <Width>1280</Width>\n    <!-- 0 or 1 - -> <b> -->\n"
          "    <Fullscreen>1</Fullscreen>\n  </Video>\n</Configuration>\n");
}

TEST_CASE_FIXTURE(Store, "only the line that changed changes, in the file's own encoding and line ends") {
    const std::string typed =
        "\n<!DOCTYPE configuration [<!-- ' -->]>\n<!-- <Width> -->\n<configuration>\n\t<Video>\n\n"
        "\t\t<width unit='>'><![CDATA[800]]><!--px--></width> <!-- wide -->\n\t\t<Old>1</Old>\n"
        "\t\t<Mystery  >é?</Mystery >\n\t</Video>\n\t<Audio/>\n</configuration>\n";
    std::string wanted = replaced(replaced(typed, "<![CDATA[800]]>", "900"), "\t\t<Old>1</Old>\n", "");
    wanted = replaced(wanted, "\t</Video>\n\t<Audio/>",
                      "\t\t<New>a\nb</New>\n\t</Video>\n\t<Audio>\n\t\t<On>1</On>\n\t</Audio>");
    const std::vector<std::function<std::string(const std::string&)>> forms{
        [](const std::string& text) { return text; },
        [](const std::string& text) { return "\xEF\xBB\xBF" + replaced(text, "\n", "\r\n"); },
        [](const std::string& text) { return replaced(text, "\n", "\r"); },
        [](const std::string& text) { return utf16(replaced(replaced(text, "é", "\xE9"), "\n", "\r\n")); },
        [](const std::string& text) {
            return "<?xml version='1.0' encoding='ISO-8859-1'?>" + replaced(text, "é", "\xE9");
        }};
    for (const auto& form : forms) {
        write(form(typed));
        Config config = open();
        CHECK(config.get("Video", "Width", 0) == 800);
        CHECK(config.get("Video", "Mystery", "") == "é?");
        config.set("Video", "Width", 900).value();
        config.set("Video", "New", "a\nb").value();
        config.set("Audio", "On", true).value();
        config.remove("Video", "Old").value();
        CHECK(outcome(config.save()) == "ok");
        CHECK(printable(file()) == printable(form(wanted)));
        config.set("Video", "New", "日本").value();
        config.save().value();
        CHECK(open().get("Video", "New", "") == "日本");
    }
}

TEST_CASE_FIXTURE(Store, "an unchanged store isn't written at all") {
    write(video("<Width>800</Width><Full>TRUE</Full>"));
    disk.log.clear();
    {
        Config config = open();
        config.set("Video", "Width", config.get("Video", "Width", 1)).value();
        config.option("Video", "Full", false).set(true).value();
    }
    CHECK(std::ranges::count(disk.log, "create") == 0);
}

TEST_CASE_FIXTURE(Store, "a broken file gives defaults and its line, and is copied aside before any write") {
    const std::string broken = video("<Width>800</Widht>");
    write(broken);
    {
        Config config = open();
        CHECK(config.status().error().line() == 2);
        CHECK(config.get("Video", "Width", 1280) == 1280);
    }
    CHECK(file() == broken);
    write_file("home/settings.xml.broken", "an earlier one", &disk);
    open().set("Audio", "Volume", 3).value();
    CHECK(read_file("home/settings.xml.broken", &disk) == "an earlier one");
    CHECK(read_file("home/settings.xml.broken-2", &disk) == broken);
    CHECK(open().get("Audio", "Volume", 0) == 3);
}

TEST_CASE_FIXTURE(Store, "a file that can't be read is never replaced") {
    write(video("<Width>800</Width>"));
    const auto before = disk.files();
    disk.before = [](std::string_view operation, const FileName&) {
        return operation == "read" ? Status(Error(ErrorCode::io, "bad sector")) : Status();
    };
    open().set("Video", "Width", 1).value();
    CHECK(notices.messages.back() ==
          "home/settings.xml: the settings were not saved: is left as it is, since it can't be read: bad sector");
    disk.before = nullptr;
    Config large = Config::open("home/settings.xml", {.limits = {.config_bytes = 10}, .file_system = &disk});
    CHECK(outcome(large.status()) == Mentions{"config_bytes"});
    large.set("Video", "Width", 1).value();
    CHECK(!large.save());
    CHECK(disk.files() == before);
}

TEST_CASE_FIXTURE(Store, "a failed save keeps the changes for the next") {
    Config config = open();
    config.set("Video", "Width", 900).value();
    disk.fail_at(3, false);
    CHECK(!config.save());
    CHECK(outcome(config.save()) == "ok");
    CHECK(file() == Mentions{"900"});
}

TEST_CASE_FIXTURE(Store, "an empty file is one without options") {
    for (const char* empty : {"", "\xEF\xBB\xBF\r\n", "<Configuration/>"}) {
        write(empty);
        CHECK(outcome(open().status()) == "ok");
        open().set("A", "B", 1).value();
        CHECK(open().get("A", "B", 0) == 1);
    }
    write("<Data/>");
    CHECK(outcome(open().status()) == Mentions{"is no configuration"});
}

TEST_CASE_FIXTURE(Store, "any text is a name, in the file and in an override") {
    SUBCASE("in UTF-8") {}
    SUBCASE("in a code page") { write("<?xml version='1.0' encoding='ISO-8859-1'?><Configuration/>"); }
    const std::vector<std::string> names{"",        "two words", "1st",   "mymod:dash", "a><b", "\xFF",
                                         " a\t",    "\"a\"",     "a.b",   "a=b",        "#a",   "Option",
                                         "Section", "Žofie 名",  "Žofie", "a\\",        "\1",   "a\0b"s};
    int value = 0;
    for (const std::string& name : names) open().set(name, name, ++value).value();
    Config config = open();
    value = 0;
    for (const OptionInfo& info : config.list()) {
        const std::string& name = names.at(static_cast<std::size_t>(value));
        CAPTURE(name);
        CHECK((info.section == name && info.name == name && config.get(name, name, 0) == ++value));

        Config fresh = Config::open({});
        fresh.override_from_text(info.full_name() + " = 7").value();
        CHECK(fresh.get(name, name, 0) == 7);
        CHECK(fresh.override_from_words({"--" + info.full_name() + "=8"}).empty());
        CHECK(fresh.describe(info.full_name()).value().value == "8");
    }
    CHECK(std::ssize(names) == value);
    CHECK(notices.all().empty());
}

TEST_CASE_FIXTURE(Store, "a name that no element can have is an attribute, which stays when its value changes") {
    open().set("Xbox Wireless Controller", "mymod:dash", "A").value();
    open().set("xbox wireless controller", "MyMod:Dash", "B").value();
    open().set("Xbox Wireless Controller", "Jump", "X").value();
    CHECK(file() == "<?xml version=\"1.0\"?>\n<Configuration>\n  <Section name=\"Xbox Wireless Controller\">\n"
                    "    <Option name=\"mymod:dash\">B</Option>\n    <Jump>X</Jump>\n  </Section>\n</Configuration>\n");

    write("<Configuration><section NAME='Keys'><OPTION name='mymod:dash'>C</OPTION></section></Configuration>");
    CHECK(open().get("Keys", "mymod:dash", "") == "C");
    CHECK(open().override_from_words({"saves/act.2=boss", "Keys.mymod:dash=D"}) ==
          std::vector<std::string>{"saves/act.2=boss"});
    write("<Configuration><Section name='a' hexname='62'/></Configuration>");
    CHECK(code_of(open().status()) == ErrorCode::damaged);
}

TEST_CASE_FIXTURE(Store, "a poll at any step of an editor's save changes no option") {
    const std::string before = video("<Width>640</Width><Height>480</Height>");
    const std::string after = video("<Width>800</Width><Height>480</Height>");
    for (const bool is_shipped : {false, true}) {
        ship(before);
        write(is_shipped ? video("") : before);
        const FileName edited = is_shipped ? defaults : "home/settings.xml";
        Config config = open();
        const Option<int> width = config.option("Video", "Width", 1);
        std::vector<int> changes;
        const Subscription watching = width.on_change([&](int value) { changes.push_back(value); });

        disk.remove(edited).value();
        CHECK(!config.poll());
        for (std::size_t size = 0; size <= after.size(); ++size) {
            write_file(edited, after.substr(0, size), &disk);
            CHECK(config.poll() == (size == after.size()));
            CHECK(config.get("Video", "Height", 1) == 480);
        }
        CHECK(changes == std::vector{800});
    }
}

TEST_CASE_FIXTURE(Store, "a file that was emptied gets all of its options back with a change, but not with a default") {
    write(video("<Width>640</Width>"));
    Config config = open();
    write("");
    config.get("Video", "Gamma", 1);
    config.save().value();
    CHECK(file().empty());
    config.set("Video", "Height", 480).value();
    config.save().value();
    CHECK((open().get("Video", "Width", 1) == 640 && open().get("Video", "Height", 1) == 480));
}

TEST_CASE_FIXTURE(Store, "any value comes back exactly") {
    for (const std::string& value : {"a & <b>"s, "\1\0\xFF"s, "  spaced\t"s, "\r\n"s, ""s, "]]>"s}) {
        open().set("A", "B", value).value();
        CHECK(open().get("A", "B", "absent") == value);
    }
}

TEST_CASE("instances that quit at the same time all keep their changes" * doctest::skip(!HAS_THREADS)) {
    const TemporaryFolder folder;
    std::vector<std::thread> instances;
    for (const char* name : {"A", "B", "C"}) {
        instances.emplace_back([&folder, name] {
            for (int i = 0; i < 10; ++i) {
                Config config = Config::open(folder / "new/settings.xml");
                config.get("A", "N0", -1);
                config.set(name, "N" + std::to_string(i), i).value();
            }
        });
    }
    for (std::thread& instance : instances) instance.join();
    Config config = Config::open(folder / "new/settings.xml");
    CHECK(config.list().size() == 30);
    CHECK(config.get("A", "N0", -1) == 0);
}

TEST_CASE_FIXTURE(Store, "a file that is only past a limit is not taken for broken") {
    const std::string original = video("<A><B><C/></B></A>");
    write(original);
    Config config = Config::open("home/settings.xml", {.limits = {.depth = 3}, .file_system = &disk});
    config.set("Video", "A", 1).value();
    CHECK(code_of(config.save()) == ErrorCode::limit);
    CHECK(disk.files() == std::map<std::string, std::string>{{"home/settings.xml", original}});
}

} // namespace
} // namespace test::config_file
