#include "fuzz/targets.hpp"
#include "released/arrays.hpp"

#include <cairn/schema.hpp>
#include <cairn/schema_of.hpp>

namespace fuzz {
namespace {

/// It knows some of the pointers in `released::Arrays`, and keeps the others.
struct Forgetful {
    std::vector<std::weak_ptr<released::Item>> weak{};
    cairn::UnknownRecords rest{};
};
CAIRN_FIELDS(Forgetful, weak, rest);

template <class T>
void check_round_trip(cairn::View view, cairn::UnknownNames unknown) {
    static const cairn::Registry<released::Shape> shapes = released::both_shapes();
    cairn::LoadReport report;
    const auto value = cairn::decode<T>(view, {.unknown_names = unknown,
                                               .context = shapes,
                                               .report = &report,
                                               .notices = cairn::ignore_notices,
                                               .limits = {.expanded_bytes = 4 << 20, .memory_bytes = 16 << 20}});
    static const cairn::Block described = cairn::schema_of<T>({.context = shapes}).value();
    static const cairn::Schema schema = cairn::Schema::from(described.view()).value();
    if (!value && value.error().code() != cairn::ErrorCode::limit && unknown == cairn::UnknownNames::fail) {
        const cairn::CheckOptions briefly{
            .notices = cairn::ignore_notices, .limits = {.expanded_bytes = 4 << 20}, .most_mistakes = 1};
        require(!schema.find_mistakes(view, briefly).empty(), "a check finds a mistake in what doesn't load");
    }
    if (!value) return;
    const cairn::Result<cairn::Block> saved = cairn::encode(*value, {.context = shapes});
    // Unknown records may point to objects that aren't there.
    if (!saved && std::is_same_v<T, Forgetful>) return;
    require(saved && cairn::View::from_bytes(saved->view().bytes()), "what was decoded encodes to a valid stream");
    const auto again = cairn::decode<T>(saved->view(), {.context = shapes});
    require(again && cairn::encode(*again, {.context = shapes}).value() == *saved, "and comes back the same");
}

} // namespace

void decode_structs(cairn::Bytes input) {
    const cairn::Result<cairn::View> view = cairn::View::from_bytes(input);
    if (!view) return;
    for (const cairn::UnknownNames unknown : {cairn::UnknownNames::fail, cairn::UnknownNames::skip}) {
        check_round_trip<released::Everything>(*view, unknown);
        check_round_trip<released::Arrays>(*view, unknown);
    }
    check_round_trip<Forgetful>(*view, cairn::UnknownNames::fail);
}

} // namespace fuzz
