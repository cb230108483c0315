"""What must not compile gives one static_assert that says how to fix it."""

import os
import subprocess
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
CASES = {
    "CAIRN_FIELDS(Type, member": "struct Inner {}; struct S { std::vector<Inner> a; }; CAIRN_FIELDS(S, a);",
    "wchar_t and long double": "struct S { long double a; }; CAIRN_FIELDS(S, a);",
    "the same id": "struct S { int a; }; CAIRN_FIELDS(S, a, a);",
    "start with $": 'struct S { int a; }; constexpr auto cairn_describe(cairn::Tag<S>) { return cairn::fields(cairn::field("$a", &S::a)); }',
    "two kinds of null": "using S = std::optional<std::unique_ptr<int>>;",
    "a name of its own": "using S = std::variant<std::vector<int>, std::vector<float>>;",
    "cut down to it": "struct B { virtual ~B(); }; CAIRN_FIELDS(B); using S = std::unique_ptr<B>;",
    "fields would not be saved": (
        "struct B { virtual ~B(); virtual std::string_view cairn_type() const; int a; }; CAIRN_FIELDS(B, a);"
        "struct S final : B { std::string_view cairn_type() const override; int b; }; CAIRN_FIELDS(S, b);"
        'cairn::Status added = cairn::Registry<B>().add<S>("s");'
    ),
    "would dangle": "struct S { std::string_view a; }; CAIRN_FIELDS(S, a);",
}
USE = "void use(const S& s) { (void)cairn::encode(s); (void)cairn::decode<S>({}); }"


class Diagnostics(unittest.TestCase):
    def test_each_mistake_is_one_error(self):
        compiler = [os.environ.get("CAIRN_COMPILER", "c++"), "-std=c++20", "-fsyntax-only", f"-I{ROOT}/include", "-xc++", "-"]
        for advice, code in CASES.items():
            done = subprocess.run(compiler, input=f"#include <cairn/encode.hpp>\n{code}\n{USE}", capture_output=True, text=True)
            errors = [line for line in done.stderr.splitlines() if " error: " in line]
            self.assertEqual(len(errors), 1, done.stderr)
            self.assertIn(advice, errors[0])
