#include "support/check.hpp"
#include "support/fake_disk.hpp"
#include "support/files.hpp"

#include <cairn/project.hpp>

namespace test::io_project {
namespace {

Result<Project> project_with(FakeDisk& disk, const std::string& lists) {
    write_file("game/.cairn.xml", "<Data>\n" + lists + "</Data>", &disk);
    return Project::find("game/maps/deep/inn.xml", {.file_system = &disk});
}

TEST_CASE("a project's patterns are those of .gitattributes") {
    const auto covers = [](const std::string& pattern, const FileName& file) {
        FakeDisk disk;
        return project_with(disk, "<list id='" + pattern + "'/>").value().covers(file);
    };
    CHECK(covers("*.xml", "game/maps/deep/inn.xml"));
    CHECK(covers("maps/**/i?n.*", "game/maps/inn.xml"));
    CHECK(covers("maps/**/i?n.*", "game/other/../maps/./a/b/inn.xml"));
    CHECK(covers("/inn.xml", "game/inn.xml"));
    CHECK(!covers("/inn.xml", "game/maps/inn.xml"));
    CHECK(!covers("maps/*.xml", "game/maps/deep/inn.xml"));
    CHECK(!covers("*.xml", "elsewhere/inn.xml"));
    CHECK(!covers("*.xml", "game/.cairn.xml"));
}

TEST_CASE("the nearest project file applies, and none is no error") {
    FakeDisk disk;
    CHECK(Project::find("game/inn.xml", {.file_system = &disk}).value().patterns().empty());
    write_file("game/maps/.cairn.xml", "<Data><list id='near'/></Data>", &disk);
    CHECK(project_with(disk, "<list id='far'/>").value().patterns() == std::vector{"near"s});
}

TEST_CASE("a mistake in a project file has its line") {
    for (const char* setting :
         {"<string id='kye'>a=b</string>", "<string id='key'>a</string>", "<u_int8 id='key'>1</u_int8>",
          "<string id='grid'>tiles=0</string>", "<string id='schema'/>"}) {
        CAPTURE(setting);
        FakeDisk disk;
        const Result<Project> project = project_with(disk, "<list id='*'>\n"s + setting + "</list>");
        REQUIRE(!project);
        CHECK(project.error().file() == Mentions{".cairn.xml"});
        CHECK(project.error().line() == 3);
    }
    FakeDisk disk;
    CHECK(code_of(project_with(disk, "<list id='" + repeat("a", 4000) + "'/>" + repeat("<list id='b'/>", 150'000))) ==
          ErrorCode::limit);
}

TEST_CASE("a project checks a file's keys and rows") {
    FakeDisk disk;
    const Project project = project_with(disk, "<list id='*.xml'><string id='key'>a=n</string></list>"
                                               "<list id='inn.*'><string id='grid'>t=2</string></list>")
                                .value();
    const std::string element = "<list><null id='x'/><bool id='n'>1</bool></list>\n";
    write_file("game/inn.xml",
               "<Data><array id='a'>\n" + element + element + "</array><array id='t' of='bool'>1</array></Data>",
               &disk);
    const std::vector<Error> mistakes = project.find_mistakes("game/inn.xml").value();
    REQUIRE(mistakes.size() == 2);
    CHECK(mistakes[0].code() == ErrorCode::already_exists);
    CHECK(mistakes[0].line() == 3);
    CHECK(mistakes[1].code() == ErrorCode::out_of_range);
    CHECK(mistakes[1].path().text() == "t");
}

} // namespace
} // namespace test::io_project
