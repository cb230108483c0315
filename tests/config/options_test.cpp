#include "config/store.hpp"

namespace test::config_options {
namespace {

enum class Quality { low, high };
CAIRN_ENUM(Quality, low, high);

TEST_CASE_FIXTURE(Store, "a bad value gives a legal one and a notice, and is not saved over") {
    for (const auto& example : std::vector<std::pair<std::string, int>>{{"0", 4},
                                                                        {"256", 64},
                                                                        {"12abc", 16},
                                                                        {"0,5", 16},
                                                                        {"", 16},
                                                                        {repeat("9", 30), 64},
                                                                        {'-' + repeat("9", 30), 4},
                                                                        {"<b/>", 16}}) {
        CAPTURE(example.first);
        write(video("<Taps>" + example.first + "</Taps><Width>800</Width>"));
        notices = {};
        {
            Config config = open();
            CHECK(*config.range("Video", "Taps", 16, 4, 64) == example.second);
            CHECK(config.get("Video", "Width", 1) == 800);
            config.set("Video", "Width", 900).value();
        }
        CHECK(notices.messages.size() == 1);
        CHECK(notices.all() == Mentions{"home/settings.xml:2: Video.Taps: "});
        CHECK(file() == video("<Taps>" + example.first + "</Taps><Width>900</Width>"));
    }
}

TEST_CASE_FIXTURE(Store, "options are read as people type them") {
    write(video("<width> 1280 </width><A>TRUE</A><B>yes</B><C>Off</C><Q> HIGH </Q><Up>(1,1, "
                "10)</Up><Gamma>nan</Gamma>\n<H>1</H>\n<h>2</h>"));
    Config config = open();
    CHECK(notices.all() == "home/settings.xml:4: Video.H: is also on line 3; the last one wins\n");
    CHECK(config.get("video", "Width", 0) == 1280);
    CHECK((config.get("Video", "A", false) && config.get("Video", "B", false) && !config.get("Video", "C", true)));
    CHECK(*config.option("Video", "Q", Quality::low) == Quality::high);
    CHECK(config.get("Video", "Up", std::array<float, 3>{}) == std::array<float, 3>{1, 1, 10});
    CHECK(config.get("Video", "H", 0) == 2);
    CHECK(*config.range("Video", "Gamma", 1.0, 0.5, 2.0) == 1.0);
    CHECK(config.get("Video", "Up", 5) == 5);
    CHECK(notices.messages.back() == Mentions{"Video.Up: wanted a value like \"5\", found \"(1,1, 10)\"; using \"5\""});
}

TEST_CASE("lists of any text read back") {
    using Lists = std::vector<std::vector<std::string>>;
    const Lists lists{{"a,b", "", " (", "\"\\", "plain"}, {}, {"(x)"}};
    CHECK(OptionText<Lists>::parse(OptionText<Lists>::format(lists)) == lists);
    CHECK(OptionText<std::vector<int>>::parse("1, 2") == std::vector{1, 2});
    CHECK(!OptionText<std::vector<int>>::parse("(1, 2"));
}

TEST_CASE_FIXTURE(Store, "an override isn't saved, but a later change is") {
    write(video("<Width>800</Width>"));
    Config config = open();
    const auto width = config.option("Video", "Width", 1);
    CHECK(config.override_from_words({"--Video.Width=640", "save.data", "--speed=2"}) ==
          std::vector<std::string>{"save.data", "--speed=2"});
    CHECK(*width == 640);
    CHECK(config.describe("video.width").value().layer == Layer::override);
    config.save().value();
    CHECK(file() == video("<Width>800</Width>"));
    width.set(640).value();
    config.save().value();
    CHECK(file() == video("<Width>640</Width>"));
}

TEST_CASE_FIXTURE(Store, "overrides come from text, all or none") {
    Config config = open();
    config.override_from_text("# all\r\nA.Tint = #ff8800  # orange\n\nA.Name = \" x # y\" # quoted\nA.Empty =").value();
    CHECK(config.get("A", "Tint", "") == "#ff8800");
    CHECK(config.get("A", "Name", "") == " x # y");
    CHECK(config.get("A", "Empty", "x").empty());
    CHECK(outcome(config.override_from_text("A.Tint = red\nnonsense", "autoexec")) ==
          "autoexec:2: wanted Section.Option = value, found \"nonsense\"");
    CHECK(config.get("A", "Tint", "") == "#ff8800");
}

TEST_CASE_FIXTURE(Store, "a patch to the shipped defaults reaches players who never set the option") {
    ship(video("<Width>800</Width><Height>600</Height>"));
    {
        Config config = open();
        CHECK(config.get("Video", "Width", 1) == 800);
        config.set("Video", "Height", 700).value();
    }
    ship(video("<Width>1920</Width><Height>1080</Height>"));
    Config config = open();
    CHECK(config.get("Video", "Width", 1) == 1920);
    CHECK(config.get("Video", "Height", 1) == 700);
    CHECK(config.describe("Video.Width").value().layer == Layer::shipped);
    config.reset("Video", "Height").value();
    CHECK(config.get("Video", "Height", 1) == 1080);
}

TEST_CASE_FIXTURE(Store, "while the shipped defaults are missing, no default is written down") {
    defaults = "absent.xml";
    CHECK(open().get("Video", "Width", 1) == 1);
    CHECK(notices.all() == "absent.xml: the shipped defaults are missing\n");
    CHECK(disk.files().empty());
}

TEST_CASE_FIXTURE(Store, "changes are applied together or not at all, and callbacks see them all") {
    Config config = open();
    const auto width = config.range("Video", "Width", 800, 320, 4000);
    const auto height = config.range("Video", "Height", 600, 200, 4000);
    std::vector<int> seen;
    Subscription subscription = width.on_change([&](int value) { seen.push_back(value + *height); });

    ConfigChanges changes;
    changes.set(width, 1000);
    changes.set("Video", "Height", 1);
    CHECK(outcome(config.apply(changes)) ==
          "home/settings.xml: Video.Height: wanted a whole number from 200 to 4000, found \"1\"");
    CHECK(*width == 800);
    changes.cancel();
    changes.set(width, 1000);
    changes.set(height, 700);
    config.apply(changes).value();
    config.set_text("Video.Width", " +1000").value();
    subscription = {};
    width.set(2000).value();
    CHECK(seen == std::vector{1700});
    CHECK(outcome(config.set_text("Video.Widht", "1")) == Mentions{"there is no option \"Video.Widht\""});
}

TEST_CASE_FIXTURE(Store, "a handle follows edits to the file, and outlives its store") {
    write(video("<Width>800</Width>"));
    std::optional<Config> config = open();
    const auto width = config->option("Video", "Width", 1);
    int changes = 0;
    const Subscription subscription = width.on_change([&](int) { ++changes; });
    CHECK(!config->poll());
    write(video("<Width>900</Width>"));
    CHECK(config->poll());
    write("<Configuration><Video><Width>9");
    CHECK(!config->poll());
    CHECK(!config->status());
    write(video("<Width> 900 </Width>"));
    CHECK(config->poll());
    CHECK(changes == 1);
    config.reset();
    CHECK(*width == 900);
    CHECK(outcome(width.set(1)) == Mentions{"closed"});
}

TEST_CASE_FIXTURE(Store, "a former name is read until the option is set or reset") {
    write(video("<W>800</W>"));
    Config config = open();
    const auto width = config.option("Window", "Width", 1, {.formerly = {"Wide", "Video.W"}});
    CHECK(*width == 800);
    CHECK(config.list().size() == 1);
    config.save().value();
    CHECK(file() == video("<W>800</W>"));
    config.reset("Window", "Width").value();
    config.save().value();
    CHECK(*width == 1);
    CHECK(file().find("<W>") == std::string::npos);
}

TEST_CASE_FIXTURE(Store, "the list has each option's declaration, in file order") {
    write(video("<Other>x</Other><Shadows>Soft</Shadows>"));
    Config config = open();
    config.range("Audio", "Gain", 0.5, 0, 2, {.description = "Louder"});
    const auto shadows = config.choice("Video", "Shadows", 0, {{"off", 0}, {"soft", 4}});
    CHECK(*shadows == 4);
    CHECK(outcome(shadows.set(3)) == Mentions{"wanted one of off, soft"});
    const std::vector<OptionInfo> list = config.list();
    CHECK(list.at(0).name == "Other");
    CHECK(!list.at(0).default_value);
    CHECK(list.at(1).choices == std::vector<std::string>{"off", "soft"});
    CHECK(list.at(1).default_value == "off");
    CHECK(list.at(2).kind == OptionInfo::Kind::real_range);
    CHECK(list.at(2).maximum == 2);
    CHECK(list.at(2).description == "Louder");
}

TEST_CASE_FIXTURE(Store, "100,000 options are created, saved and read again" * doctest::test_suite("large")) {
    {
        Config config = open();
        for (int i = 0; i < 100'000; ++i) config.get("S" + std::to_string(i % 1000), "O" + std::to_string(i), i);
    }
    Config config = open();
    CHECK(config.list().size() == 100'000);
    CHECK(config.get("S999", "O99999", 0) == 99'999);
}

TEST_CASE_FIXTURE(Store, "mending a file loses neither a menu's change nor a former name's value") {
    write(video("<Old>33</Old><Volume>33</Volum>"));
    Config config = open();
    const auto renamed = config.option("Video", "New", 80, {.formerly = {"Old"}});
    const auto volume = config.option("Video", "Volume", 80);
    volume.set(10).value();
    write(video("<Old>33</Old><Volume>33</Volume>"));
    config.poll();
    config.save().value();
    CHECK(*renamed == 33);
    CHECK(file() == video("<Old>33</Old><Volume>10</Volume>"));
}

TEST_CASE_FIXTURE(Store, "of an edit and a change to one option, the later wins") {
    Config config = open();
    write(video("<V>22</V>"));
    config.set("Video", "V", 3).value();
    config.poll();
    CHECK(config.get("Video", "V", 0) == 3);
    write(video("<V>44</V>"));
    config.poll();
    CHECK(config.get("Video", "V", 0) == 44);
}

TEST_CASE_FIXTURE(Store, "text that the game couldn't read is not set, and a misspelt override is told of") {
    {
        Config config = open();
        config.get("A", "Count", 5);
        CHECK(outcome(config.set_text("A.Count", "abc")) == Mentions{"A.Count: \"abc\" is no value"});
        CHECK(!config.set("A", "Gain", std::numeric_limits<double>::quiet_NaN()));
        config.override_from_words({"--A.Cuont=1", "--A.Count", "2"});
    }
    CHECK(notices.all() == "the command line: --A.Count has no value; write --A.Count=VALUE\n"
                           "the command line: A.Cuont: was overridden, but there is no such option\n");
}

TEST_CASE_FIXTURE(Store, "two stores can each take their own overrides") {
    write(video("<Width>800</Width>"));
    Config machine = open();
    Config cloud = Config::open("cloud.xml", {.notices = notices.sink(), .file_system = &disk});
    const auto subtitles = cloud.option("Video", "Subtitles", false, {.formerly = {"Captions"}});
    const std::vector<std::string> words{"--Video.Width=640", "--Video.Captions=1", "--Video.Typo=1"};
    const std::vector<std::string> rest = machine.override_from_words(words, Overrides::known);
    CHECK(cloud.override_from_words(rest, Overrides::known) == std::vector<std::string>{"--Video.Typo=1"});
    CHECK((machine.get("Video", "Width", 0) == 640 && *subtitles));
}

TEST_CASE_FIXTURE(Store, "a value that is typed as an attribute is a notice") {
    write("<Configuration>\n<Video Width='640'>\n<Height value='480'/>\n<Name "
          "enc='hex'>41</Name></Video></Configuration>");
    const Config config = open();
    CHECK(notices.paths(NoticeCode::bad_option) == ". . ");
    CHECK(notices.messages.at(0) == Mentions{"settings.xml:2: the attribute \"Width\""});
    CHECK(notices.messages.at(1) == Mentions{"settings.xml:3: the attribute \"value\" of \"Height\""});
}

TEST_CASE_FIXTURE(Store, "a part of a declaration that has no effect is a notice") {
    Config config = open();
    config.choice("Video", "Detail", 3, {{"low", 1}, {"high", 2}});
    config.option("Video", "Width", 1, {.formerly = {"Video."}});
    CHECK(notices.paths(NoticeCode::bad_option) == "Video.Detail . ");
}

TEST_CASE_FIXTURE(Store, "a store that was moved from is closed, and a handle still works") {
    std::optional<Config> config = open();
    std::optional<Option<int>> width = config->option("Video", "Width", 1);
    const Config taken = std::move(*config);
    const std::vector<Option<int>> handles{std::make_move_iterator(&*width), std::make_move_iterator(&*width + 1)};
    CHECK((width->set(2) && *handles.front() == 2));
    CHECK((config->get("Video", "Width", 5) == 5 && *config->option("Video", "Width", 6) == 6 && !config->poll()));
    CHECK(code_of(config->set("Video", "Width", 3)) == ErrorCode::invalid);
    CHECK(code_of(config->save()) == ErrorCode::invalid);
}

} // namespace
} // namespace test::config_options
