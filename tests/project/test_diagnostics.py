"""What must not compile gives one error, which says how to fix it."""

import os
import subprocess
import tempfile
import unittest
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
# With Cairn as a system header, as CMake includes it.
COMPILER = [os.environ.get("CAIRN_COMPILER", "c++"), "-std=c++20", f"-isystem{ROOT}/include"]
MANY = ", ".join(f"k{number}" for number in range(257))
CASES = {
    "CAIRN_ALL_FIELDS(Type, member": "struct Inner {}; struct S { std::vector<Inner> a; }; CAIRN_FIELDS(S, a);",
    "wchar_t and long double": "struct S { long double a; }; CAIRN_FIELDS(S, a);",
    "the same id": "struct S { int a; }; CAIRN_FIELDS(S, a, a);",
    "start with $": 'struct S { int a; }; constexpr auto cairn_describe(cairn::Tag<S>) { return cairn::fields(cairn::field("$a", &S::a)); }',
    "two kinds of null": "using S = std::optional<std::unique_ptr<int>>;",
    "a name of its own": "using S = std::variant<std::vector<int>, std::vector<float>>;",
    "tell these alternatives apart": "using S = cairn::Untagged<int, long>;",
    "none of them has as a field": 'struct A { int type; }; CAIRN_FIELDS(A, type); using S = cairn::TaggedBy<"type", A>;',
    "cut down to it": "struct B { virtual ~B(); }; CAIRN_FIELDS(B); using S = std::unique_ptr<B>;",
    "fields would not be saved": (
        "struct B { virtual ~B(); virtual std::string_view cairn_type() const; int a; }; CAIRN_FIELDS(B, a);"
        "struct S final : B { std::string_view cairn_type() const override; int b; }; CAIRN_FIELDS(S, b);"
        'cairn::Status added = cairn::Registry<B>().add<S>("s");'
    ),
    "would dangle": "struct S { std::string_view a; }; CAIRN_FIELDS(S, a);",
    "S has a member": "struct S { int a[2]; std::optional<int> b; }; CAIRN_ALL_FIELDS(S, a);",
    "does not list exactly once": "struct B { int a; }; struct S : B { int b; }; CAIRN_ALL_FIELDS(S, b);",
    "or add CAIRN_UNSAVED": "struct N { N(int); }; struct F { int a; N n; }; CAIRN_ALL_FIELDS(F, a); using S = int;",
    "Twice has a member": "struct Twice { int a, b; }; CAIRN_ALL_FIELDS(Twice, a, CAIRN_UNSAVED(a)); using S = int;",
    "Land has a member": "struct Land { char a[256][256]; std::string b; }; CAIRN_ALL_FIELDS(Land, a); using S = int;",
    "Use CAIRN_FIELDS": "struct S : std::enable_shared_from_this<S> { int a; }; CAIRN_ALL_FIELDS(S, a);",
    "a_member_is_listed_twice": (
        "struct T { int a, b; }; using S = int;"
        'constexpr auto table = cairn::fields(cairn::field("a", &T::a), cairn::field("b", &T::a)).checked<T>();'
    ),
    "cannot be counted": "struct S { S(); int a; }; CAIRN_ALL_FIELDS(S, a);",
    "passed to .checked()": (
        "struct S { int a, b, c; };"
        'constexpr auto cairn_describe(cairn::Tag<S>) { return cairn::fields(cairn::field("a", &S::a)).checked<S>(&S::b); }'
    ),
    "up to 256 names": f"enum class S {{ {MANY} }}; CAIRN_ENUM(S, {MANY});",
    "a retired id": (
        "struct S { int a; };"
        'constexpr auto cairn_describe(cairn::Tag<S>) { return cairn::fields(cairn::field("a", &S::a)).retired("a"); }'
    ),
    "A const member": "struct C { const int a = 0; const float b = 0; }; CAIRN_FIELDS(C, a, b); using S = std::pair<C, std::vector<C>>;",
    "Stored to_stored(const T&)": (
        "struct A {}; using S = std::vector<A>;"
        "template <> struct cairn::Adapter<A> { static int to_stored(A&); static A from_stored(int); };"
    ),
    "T from_stored(Stored)": (
        "struct A {}; using S = std::vector<A>;"
        "template <> struct cairn::Adapter<A> { static int to_stored(A); static void from_stored(int); };"
    ),
    "needs a cairn::OptionText": (
        "#include <cairn/config.hpp>\n"
        'using S = int; struct A {}; void f(cairn::Config& c) { c.get("a", "b", A()); c.option("a", "b", A()); }'
    ),
}
UNIT = "struct U { int a; U* b; }; CAIRN_FIELDS(U, CAIRN_KEY(a), b);"
LOSSES = {
    "struct S { int a, b; }; CAIRN_FIELDS(S, a);": "CAIRN_UNSAVED(member)",
    'struct S { int a, b; }; constexpr auto cairn_describe(cairn::Tag<S>) { return cairn::fields(cairn::field("a", &S::a)); }': ".unsaved(",
    "struct B { int a, b; }; CAIRN_FIELDS(B, a); struct S : B { S(); }; CAIRN_FIELDS(S, CAIRN_BASE(B));": "CAIRN_UNSAVED(member)",
    "class B { int a; CAIRN_FRIEND_FIELDS(B, a); }; struct S : B { int b; }; CAIRN_FIELDS(S, b);": "CAIRN_BASE(Base)",
    "struct B { B(); int a; }; struct S : B { S(); }; CAIRN_FIELDS(S, CAIRN_BASE(B));": "CAIRN_UNSAVED_BASE",
    "enum class S { a };": "CAIRN_ENUM_NUMBERS(Type)",
    "struct S { char a[2][8]; }; CAIRN_FIELDS(S, a);": "CAIRN_TEXT(member)",
    "struct N { N(int); }; CAIRN_FIELDS(N); auto b = cairn::encode(std::vector<std::unique_ptr<N>>()); using S = int;": "CAIRN_FACTORY",
    "struct C { const int a = 0; }; CAIRN_FIELDS(C, a); auto b = cairn::encode(C()); using S = int;": "CAIRN_SAVE_ONLY",
    "struct A { virtual void f() = 0; }; CAIRN_FIELDS(A); auto f(A& a) { return cairn::encode(a); } using S = int;": "unique_ptr",
    "struct U { int a; }; CAIRN_FIELDS(U, a); using S = std::vector<U*>;": "CAIRN_KEY(member)",
    "struct S { int a; S* b; }; CAIRN_FIELDS(S, CAIRN_KEY(a), b);": "std::unique_ptr<T>",
    f"{UNIT} struct S {{ ~S(); std::vector<U> a; }}; CAIRN_FIELDS(S, a);": "no move constructor",
    f"{UNIT} struct B {{ ~B(); std::vector<U> a; }}; CAIRN_FIELDS(B, a); struct S : B {{}}; CAIRN_FIELDS(S, CAIRN_BASE(B));": "no move constructor",
    f"#include <boost/container/small_vector.hpp>\n{UNIT} using S = boost::container::small_vector<U, 2>;": "std::unique_ptr<T>",
    "struct E { explicit E() = default; }; CAIRN_FIELDS(E); struct S { E a; int b; }; CAIRN_FIELDS(S, a);": "CAIRN_UNSAVED(member)",
    "namespace a { struct B {}; CAIRN_FIELDS(B, CAIRN_SCHEMA(1)); } namespace b { struct B {}; CAIRN_FIELDS(B, CAIRN_SCHEMA(1)); }"
    "struct S : a::B, b::B {}; CAIRN_FIELDS(S, CAIRN_BASE(a::B), CAIRN_BASE(b::B));": "under one name",
    "struct S : std::vector<int> { int gold = 0; };": "members are lost",
    "struct S : std::vector<int> { int gold = 0; bool empty() const; };": "members are lost",
    "struct S : std::string { S(); int colour; };": "members are lost",
    "struct S : std::vector<int> { int gold = 0; }; CAIRN_FIELDS(S, gold);": "elements are lost",
    "struct S : std::queue<int> { int gold = 0; }; CAIRN_FIELDS(S, gold);": "elements are lost",
    "class S : std::array<int, 2> { int gold = 0; CAIRN_FRIEND_FIELDS(S, gold); };": "elements are lost",
    "struct B { B(); int a; }; CAIRN_FIELDS(B, a); struct S : B { S(); int a; }; CAIRN_FIELDS(S, a);": "CAIRN_BASE(Base)",
    "struct C { std::vector<std::pair<const int, int>> a; }; CAIRN_FIELDS(C, a); auto b = cairn::encode(C()); using S = int;": "A const member",
    "struct D { virtual ~D(); }; CAIRN_DEFINITION(D); struct E : D {}; using S = std::vector<const E*>;": "CAIRN_DEFINITION(Subclass)",
    "namespace game { enum class E { a }; } namespace other { CAIRN_ENUM(game::E, a); } using S = int;": "own namespace",
    "using S = int; auto first(cairn::Array array) { return *array.begin(); }": "deleted function",
}
HARMLESS = """
namespace game { enum class E { a }; CAIRN_ENUM(E, a); enum class F { a }; } CAIRN_ENUM(game::F, a);
struct Alias : std::vector<game::E> { int total() const; };
struct Adapted : std::vector<int> { int cache = 0; };
template <> struct cairn::Adapter<Adapted> { static int to_stored(const Adapted&); static Adapted from_stored(int); };
using S = std::pair<Alias, Adapted>;
struct Saved { const int a = 0; }; CAIRN_ALL_FIELDS(Saved, a, CAIRN_SAVE_ONLY); auto saved = cairn::encode(Saved());
struct Partly : Saved { int b; }; CAIRN_FIELDS(Partly, b, CAIRN_UNSAVED_BASE(Saved)); auto partly = cairn::encode(Partly());
struct Alike { union { struct { int x, y; }; int both[2]; }; }; CAIRN_FIELDS(Alike, x, y); auto alike = cairn::encode(Alike());
class Hidden { enum class E { a } e; friend CAIRN_ENUM_NUMBERS(E); CAIRN_FRIEND_FIELDS(Hidden, e); }; auto hidden = cairn::encode(Hidden());
class Named { enum class E { a } e; CAIRN_FRIEND_ENUM(E, a); CAIRN_FRIEND_FIELDS(Named, e); }; auto named = cairn::encode(Named());
class Bits { enum class E { a = 1 } e; CAIRN_FRIEND_FLAGS(E, a); CAIRN_FRIEND_FIELDS(Bits, e); }; auto bits = cairn::encode(Bits());
struct U { int a; U* b; }; CAIRN_FIELDS(U, CAIRN_KEY(a), b);
struct Moves { ~Moves(); Moves(); Moves(const Moves&); Moves(Moves&&); std::deque<U> a; }; CAIRN_FIELDS(Moves, a); auto moves = cairn::decode<Moves>({});
struct Owner { std::vector<std::unique_ptr<int>> a; }; CAIRN_FIELDS(Owner, a);
struct Holder { std::optional<Owner> a; }; CAIRN_ALL_FIELDS(Holder, a);
"""
USE = "void use(const S& s) { (void)cairn::encode(s); (void)cairn::decode<S>({}); }"


class Diagnostics(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        """Precompiles the headers, which would take most of each case's time."""
        folder = tempfile.TemporaryDirectory()
        cls.addClassCleanup(folder.cleanup)
        cls.header = Path(folder.name, "headers.hpp")
        cls.header.write_text("#include <cairn/encode.hpp>\n")
        subprocess.run([*COMPILER, "-xc++-header", cls.header, "-o", f"{cls.header}.gch"], check=True)

    def diagnostics(self, code):
        command = [*COMPILER, "-fsyntax-only", "-include", self.header, "-xc++", "-"]
        done = subprocess.run(command, input=f"{code}\n{USE}", capture_output=True, text=True)
        return [line for line in done.stderr.splitlines() if " error: " in line or " warning: " in line]

    def assert_each_gives_one_error(self, codes, advices):
        with ThreadPoolExecutor(os.cpu_count()) as pool:
            for found, advice in zip(pool.map(self.diagnostics, codes), advices):
                with self.subTest(advice):
                    self.assertEqual(len(found), 1, found)
                    self.assertIn(" error: ", found[0])
                    self.assertIn(advice, found[0])

    def test_each_mistake_is_one_error(self):
        self.assert_each_gives_one_error(CASES.values(), CASES.keys())

    def test_each_loss_of_data_is_one_error(self):
        self.assert_each_gives_one_error(LOSSES.keys(), LOSSES.values())

    def test_their_harmless_neighbours_give_none(self):
        self.assertEqual(self.diagnostics(HARMLESS), [])
