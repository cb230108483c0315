#include "reflect/values.hpp"

namespace test::reflect_references {
namespace {

template <class T>
struct Holder {
    T value{};
    CAIRN_FRIEND_FIELDS(Holder, value);
};

struct Pet {
    std::string name;
    std::shared_ptr<Pet> friend_of{};
};
CAIRN_FIELDS(Pet, name, friend_of);

std::shared_ptr<Pet> pet(const char* name, std::shared_ptr<Pet> other = {}) {
    return std::make_shared<Pet>(Pet{name, std::move(other)});
}

TEST_CASE("a shared pointer is a $ref, or a bare index in the classic form") {
    const Holder<std::shared_ptr<int>> gold{std::make_shared<int>(42)};
    const std::string objects = "<array id='$shared' of='s_int32'>42</array>";
    CHECK(stored(gold) == "<list id='value'><u_int32 id='$ref'>0</u_int32></list>" + objects);
    const Block bare = encode(gold, {.classic = true}).value();
    CHECK(brief(bare) == "<u_int32 id='value'>0</u_int32>" + objects);
    CHECK(*decode<Holder<std::shared_ptr<int>>>(bare.view()).value().value == 42);
}

template <class T>
void check_pointer_is_not_read_as() {
    const auto pointer = std::make_shared<int>(42);
    CHECK(code_of(reread<T>(pointer)) == ErrorCode::wrong_type);
    for (const std::size_t length : {1U, 40U}) {
        const Error error = reread<std::vector<Holder<T>>>(std::vector(length, Holder{pointer})).error();
        CHECK(error.code() == ErrorCode::wrong_type);
        CHECK(error.path().text() == "[0][0].value");
    }
}

TEST_CASE("a shared pointer is never read as anything else") {
    check_pointer_is_not_read_as<std::uint32_t>();
    check_pointer_is_not_read_as<std::unique_ptr<int>>();
    check_pointer_is_not_read_as<Pet>();
    check_pointer_is_not_read_as<std::vector<int>>();
    check_pointer_is_not_read_as<std::tuple<int>>();
    check_pointer_is_not_read_as<std::map<std::string, int>>();
}

struct Ledger {
    std::map<std::string, std::uint32_t> counts;
    std::shared_ptr<int> gold;
};
CAIRN_FIELDS(Ledger, counts, gold);

TEST_CASE("a map may have the key $ref, also in a file of release 1.0.0") {
    CHECK(stored(Ledger{{{"$ref", 0}}, {}}) == Mentions{"<string id='key'>$ref</string>"});
    const Ledger old =
        read<Ledger>("<list id='counts'><u_int32 id='$ref'>0</u_int32></list><u_int32 id='gold'>0</u_int32>"
                     "<array id='$shared' of='s_int32'>42</array>")
            .value();
    CHECK((old.counts.at("$ref") == 0 && *old.gold == 42));
}

struct NewStable {
    std::shared_ptr<Pet> first;
    std::shared_ptr<Pet> last;
    std::vector<std::shared_ptr<Pet>> herd;
    std::uint32_t kills = 0;
};
CAIRN_FIELDS(NewStable, herd, first, last, kills);

struct OldStable {
    std::shared_ptr<Pet> first;
    std::shared_ptr<Pet> last;
    UnknownRecords rest;
};
CAIRN_FIELDS(OldStable, first, last, rest);

TEST_CASE("unknown pointers are saved again with their objects, which stay shared") {
    for (const std::size_t length : {3U, 60U}) {
        NewStable stable{pet("Ada"), pet("Bo"), {}};
        stable.herd = std::vector(length, pet("Cy", pet("Di", stable.first)));
        stable.herd[1] = stable.last;
        stable.herd[2] = nullptr;

        OldStable old = reread<OldStable>(stable).value();
        old.first->name = "Ada II";
        old.last = pet("Ed");
        for (const bool has_bare_indices : {true, false}) {
            const Block saved = encode(old, {.classic = has_bare_indices}).value();
            const NewStable again = decode<NewStable>(saved.view()).value();
            CHECK(again.herd.at(0)->friend_of->name == "Di");
            CHECK(again.herd.at(0)->friend_of->friend_of == again.first);
            CHECK(again.first->name == "Ada II");
            CHECK(again.herd.at(1)->name == "Bo");
            CHECK(again.herd.at(2) == nullptr);
            CHECK(again.last->name == "Ed");
            CHECK(again.herd.back() == (length == 3 ? nullptr : again.herd.at(0)));
        }
    }
}

TEST_CASE("an object that an unknown pointer meets first is still saved as the game has it") {
    const std::shared_ptr<Pet> far = pet("Far");
    OldStable old = reread<OldStable>(NewStable{pet("Ada", pet("Bo", far)), {}, {far}}).value();
    old.first->friend_of->friend_of->name = "Near";
    const NewStable again = reread<NewStable>(old).value();
    CHECK(again.herd.at(0)->name == "Near");
    CHECK(again.herd.at(0) == again.first->friend_of->friend_of);
}

struct Watcher {
    std::weak_ptr<Pet> first;
    UnknownRecords rest;
};
CAIRN_FIELDS(Watcher, first, rest);

TEST_CASE("an unknown pointer keeps alive what a known weak_ptr watches") {
    const std::shared_ptr<Pet> ada = pet("Ada");
    const Watcher watcher = reread<Watcher>(NewStable{ada, ada, {}}).value();
    const NewStable again = reread<NewStable>(watcher).value();
    CHECK((again.first != nullptr && again.first == again.last));
}

struct NewNode {
    std::weak_ptr<NewNode> self;
};
CAIRN_FIELDS(NewNode, self);

struct OldNode {
    UnknownRecords rest;
};
CAIRN_FIELDS(OldNode, rest);

TEST_CASE("an unknown pointer to its own object doesn't keep it alive") {
    const auto node = std::make_shared<NewNode>();
    node->self = node;
    auto old = reread<std::shared_ptr<OldNode>>(node).value();
    const auto again = reread<std::shared_ptr<NewNode>>(old).value();
    CHECK(again->self.lock() == again);
    CHECK(old.use_count() == 1);
}

TEST_CASE("unknown pointers whose objects can't be kept are not saved") {
    const std::string dangling =
        "<null id='first'/><null id='last'/><list id='herd'><list><u_int32 id='$ref'>5</u_int32></list></list>";
    const OldStable old = read<OldStable>(dangling + "<array id='$shared' of='s_int32'>1</array>").value();
    CHECK(encode(old).error().path().text() == "herd[0]");
    const Block part = from_xml("<list id='stable'>" + dangling + "</list>");
    CHECK(code_of(encode(part.view().get<OldStable>("stable").value())) == ErrorCode::invalid);
}

TEST_CASE("an object that the game no longer saves itself is saved as it was loaded, with a notice") {
    const std::shared_ptr<Pet> ada = pet("Ada");
    OldStable old = reread<OldStable>(NewStable{ada, {}, {ada}}).value();
    old.first = nullptr;
    Notices notices;
    const Block saved = encode(old, {.notices = notices.sink()}).value();
    CHECK(decode<NewStable>(saved.view()).value().herd.at(0)->name == "Ada");
    CHECK(notices.paths(NoticeCode::stale_object) == "$shared[0] ");
}

} // namespace
} // namespace test::reflect_references
