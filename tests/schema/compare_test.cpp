#include "schema/schemas.hpp"

namespace test::schema_compare {
namespace {

/// The messages of the breaking changes from one struct `S` to another, and then those of the notices in brackets.
std::string changes(const std::string& before, const std::string& after, const std::string& root = "S") {
    Notices notices;
    std::string text;
    const Schema newer = typed_schema(root, after).value();
    for (const BreakingChange& change :
         typed_schema(root, before).value().breaking_changes(newer, notices.sink()).value()) {
        text += change.message() + '\n';
    }
    for (const std::string& notice : notices.messages) text += '(' + notice + ')';
    return text;
}

std::string struct_of(const std::string& fields, const std::string& more = {}) {
    return definition("S", "struct", fields, more);
}
std::string names(const char* id, const char* name) {
    return "<array id='"s + id + "'><string>" + name + "</string></array>";
}
std::string versions(int oldest, int version) {
    return "<u_int32 id='version'>" + std::to_string(version) + "</u_int32><u_int32 id='oldest_version'>" +
           std::to_string(oldest) + "</u_int32>";
}

TEST_CASE("a type may change to one that holds all its values, and not back") {
    const std::vector<std::pair<const char*, const char*>> widenings{
        {"u_int8", "s_int16"},
        {"s_int16", "float"},
        {"u_int32", "double"},
        {"float", "double"},
        {"bit_field(u_int32, 8)", "u_int16"},
        {"bit_field(s_int8, 3)", "bit_field(s_int8, 4)"},
        {"string", "optional(string)"},
        {"null", "shared(bool)"},
        {"string(4)", "string"},
        {"array(bool, 2)", "array(bool, 3)"},
        {"bitset(2)", "sequence(bool)"},
        {"set(u_int8)", "sequence(u_int8)"},
        {"map(u_int8, bool)", "multimap(u_int8, bool)"},
        {"map(string, bool)", "map(optional(string), bool)"},
        {"map(string, u_int8)", "map(string, u_int16)"},
        {"shared(u_int8)", "shared(u_int16)"},
        {"tuple(bool, u_int8)", "tuple(bool, u_int16)"},
        {"tuple(u_int8, u_int16)", "sequence(u_int16)"},
        {"tuple(bool)", "block"},
        {"duration(s_int32, 1, 1)", "duration(s_int64, 1, 1000)"},
        {"duration(s_int32, 86400, 1)", "duration(double, 1, 1)"},
        {"weak(bool)", "shared(bool)"},
        {"random_engine(625, 32)", "sequence(u_int64)"},
        {"blob", "any"},
    };
    for (const auto& [narrow, wide] : widenings) {
        const std::string pair = narrow + " and "s + wide;
        CAPTURE(pair);
        CHECK(changes(struct_of(member("a", narrow)), struct_of(member("a", wide))) == "");
        CHECK(changes(struct_of(member("a", wide)), struct_of(member("a", narrow))) == Mentions{".schema<1, step>()"});
    }
    CHECK(changes(struct_of(member("a", "map(string, bool)")), struct_of(member("a", "map(adapted(string), bool)"))) ==
          "");
    const std::vector<std::pair<const char*, const char*>> strangers{
        {"u_int8", "s_int8"},
        {"random_engine(625, 32)", "random_engine(313, 64)"},
        {"duration(float, 1, 1)", "duration(float, 3600, 1)"},
        {"s_int32", "float"},
        {"bool", "u_int8"},
        {"char", "string"},
        {"array(char, 4)", "sequence(char)"},
        {"u_int32", "shared(u_int32)"},
        {"s_int64", "duration(s_int64, 1, 1)"}};
    for (const auto& [one, other] : strangers) {
        CHECK(changes(struct_of(member("a", one)), struct_of(member("a", other))) == Mentions{"S.a: was "s + one});
        CHECK(changes(struct_of(member("a", other)), struct_of(member("a", one))) == Mentions{"S.a: was "s + other});
    }
}

TEST_CASE("a field that goes must be renamed or retired, and stay so") {
    const std::string old = struct_of(member("hp", "u_int8"));
    const std::string renamed = struct_of(member("health", "u_int8", names("formerly", "hp")));
    const std::string retired = struct_of("", names("retired", "hp"));
    CHECK(changes(old, struct_of(member("health", "u_int8"))) == Mentions{"CAIRN_FORMERLY(health, \"hp\")"});
    CHECK(changes(old, struct_of("")) == Mentions{"CAIRN_RETIRED(\"hp\")"});
    CHECK(changes(old, renamed) == "");
    CHECK(changes(old, retired) == "");
    CHECK(changes(renamed, struct_of(member("health", "u_int8"))) == Mentions{"keep .formerly(\"hp\")"});
    CHECK(changes(retired, old) == Mentions{"stale values"});
    CHECK(changes(struct_of(member("hp", "u_int8") + member("health", "u_int8")), renamed) == Mentions{"one is lost"});
}

TEST_CASE("a field can't become required") {
    const std::string required = struct_of(member("a", "bool", "<bool id='required'>1</bool>"));
    CHECK(changes(struct_of(""), required) == Mentions{"S.a: is required now"});
    CHECK(changes(struct_of(member("a", "bool")), required) == Mentions{"S.a: is required now"});
    CHECK(changes(required, required) == "");
    CHECK(changes(required, struct_of(member("a", "bool") + member("b", "bool"))) == "");
}

std::string enum_of(const char* name, const std::string& more = {}) {
    return definition("E", "enum", "<list id='"s + name + "'><s_int64 id='number'>0</s_int64>" + more + "</list>");
}

TEST_CASE("enumerators and types keep their names") {
    CHECK(changes(enum_of("ice"), enum_of("frost"), "E") == Mentions{"enumerator(\"frost\", ...).formerly(\"ice\")"});
    CHECK(changes(enum_of("ice"), enum_of("frost", names("formerly", "ice")), "E") == "");

    const auto variant_of = [](const char* type) { return definition("V", "variant", member(type, type)); };
    CHECK(changes(variant_of("u_int8"), variant_of("s_int32"), "V") == "");
    CHECK(changes(variant_of("u_int8"), variant_of("string"), "V") == Mentions{"the type \"u_int8\" is gone"});

    const std::string with_rat = struct_of("") + definition("B", "base", member("rat", "S"));
    CHECK(changes(with_rat, definition("B", "base", ""), "B") == Mentions{"Registry::formerly(..., \"rat\")"});
    CHECK(changes(with_rat, definition("B", "base", "", "<bool id='keeps_unknown'>1</bool>"), "B").starts_with("(B: "));
}

TEST_CASE("a migration answers for its own struct, and not for the types inside") {
    const std::string old = struct_of(member("a", "bool") + member("e", "E")) + enum_of("ice");
    CHECK(changes(old, struct_of(member("e", "E"), versions(0, 1)) + enum_of("ice")).starts_with("(S.a: is gone"));
    CHECK(changes(old, struct_of(member("e", "E"), versions(0, 1)) + enum_of("fire")).starts_with("E.ice: "));
    CHECK(changes(old, struct_of(member("f", "E"), versions(0, 1)) + enum_of("fire")).starts_with("E.ice: "));
    CHECK(changes(old, struct_of(member("e", "set(E)"), versions(0, 1)) + enum_of("fire")).starts_with("E.ice: "));
    const std::string purse = definition("Purse", "struct", "", versions(0, 1));
    CHECK(changes(struct_of(member("a", "Item")) + definition("Item", "struct", member("id", "bool")) + purse,
                  struct_of(member("a", "Purse")) + purse)
              .starts_with("Purse.id: is gone"));
    CHECK(changes(struct_of(""), struct_of("", versions(1, 1))) == Mentions{"has no migration from version 0"});
    CHECK(changes(struct_of("", versions(0, 1)), struct_of("")) == Mentions{"went back"});
}

TEST_CASE("keys must stay different, and a shared object must stay one") {
    const std::string retired = struct_of("", names("retired", "z"));
    CHECK(changes(struct_of(member("z", "bool")), retired, "map(bool, S)") == "");
    CHECK(changes(struct_of(member("z", "bool")), retired, "map(S, bool)") == Mentions{"keys may now be equal"});

    const std::string two = definition("E", "enum",
                                       "<list id='fire'><s_int8 id='number'>0</s_int8></list>"
                                       "<list id='flame'><s_int8 id='number'>1</s_int8></list>");
    const std::string one = enum_of("fire", names("formerly", "flame"));
    CHECK(changes(two, one, "sequence(E)") == "");
    CHECK(changes(two, one, "set(E)") == Mentions{"the same key"});

    const std::string first = member("a", "shared(u_int8)");
    CHECK(changes(struct_of(first + member("b", "shared(u_int8)")),
                  struct_of(first + member("b", "shared(u_int16)"))) == Mentions{"may share its object"});
    CHECK(changes(struct_of(member("a", "tuple(shared(bool))")), struct_of(member("a", "block"))) ==
          Mentions{"shared objects"});
}

TEST_CASE("a type that holds itself is compared once") {
    const auto tree = [](const char* type) {
        return struct_of(member("a", type) + member("more", "sequence(shared(S))"));
    };
    CHECK(std::ranges::count(changes(tree("u_int16"), tree("u_int8")), '\n') == 1);
}

} // namespace
} // namespace test::schema_compare
