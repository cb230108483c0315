#include <cairn/context.hpp>

// A type with the whole name of one in reflect/hooks_test.cpp, which this file is never joined with.
namespace test {
namespace {

struct Twin {};

} // namespace

cairn::Context context_with_other_twin() {
    static Twin twin;
    return {twin};
}

} // namespace test
