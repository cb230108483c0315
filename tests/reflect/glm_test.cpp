#include "reflect/values.hpp"

#include <cairn/glm.hpp>

namespace test::reflect_glm {
namespace {

struct Body {
    glm::vec3 position{};
    glm::quat turn{1, 0, 0, 0};
    glm::mat4 transform{1};

    bool operator==(const Body&) const = default;
};
CAIRN_ALL_FIELDS(Body, position, turn, transform);

TEST_CASE("glm's types are stored by the names of their parts") {
    CHECK(stored(glm::u8vec2(1, 2)) == "<u_int8 id='x'>1</u_int8><u_int8 id='y'>2</u_int8>");
    CHECK(stored(glm::quat(4, 1, 2, 3)) ==
          "<float id='x'>1</float><float id='y'>2</float><float id='z'>3</float><float id='w'>4</float>");
    CHECK(stored(glm::mat2(1, 2, 3, 4)) == "<list id='column0'><float id='x'>1</float><float id='y'>2</float></list>"
                                           "<list id='column1'><float id='x'>3</float><float id='y'>4</float></list>");
    CHECK(stored(std::variant<glm::vec3, glm::ivec3>(glm::ivec3(1))) == Mentions{">ivec3<"});
    CHECK(reread<glm::dvec3>(glm::vec2(1, 2)).value() == glm::dvec3(1, 2, 0));
}

TEST_CASE("and go straight to their columns") {
    CHECK(detail::has_fixed_size<Body>());
    std::vector<Body> bodies(20);
    bodies[5].transform[3][1] = 7;
    CHECK(reread<std::vector<Body>>(bodies).value() == bodies);
}

} // namespace
} // namespace test::reflect_glm
