#include "peers.hpp"
#include "saves.hpp"

#include <cereal/archives/portable_binary.hpp>
#include <cereal/archives/xml.hpp>
#include <cereal/types/map.hpp>
#include <cereal/types/optional.hpp>
#include <cereal/types/polymorphic.hpp>
#include <cereal/types/string.hpp>
#include <cereal/types/tuple.hpp>
#include <cereal/types/unordered_map.hpp>
#include <cereal/types/utility.hpp>
#include <cereal/types/variant.hpp>
#include <cereal/types/vector.hpp>

namespace bench {

/// It expands to what one would write by hand: each member with its name.
template <class Archive, cairn::Described T>
void serialize(Archive& archive, T& value) {
    cairn::for_each_field(value,
                          [&](std::string_view id, auto& member) { archive(cereal::make_nvp(id.data(), member)); });
}

namespace {

template <class OutputArchive>
auto cereal_encoder() {
    return [buffer = std::make_shared<ReusedBuffer>()](const auto& value) {
        buffer->clear();
        std::ostream stream(buffer.get());
        OutputArchive{stream}(value);
        return buffer->text();
    };
}

template <class InputArchive, class T>
T cereal_decode(std::string_view bytes) {
    BorrowedBuffer buffer(bytes);
    std::istream stream(&buffer);
    T value;
    InputArchive{stream}(value);
    return value;
}

} // namespace

void add_cereal_rows() {
    using Out = cereal::PortableBinaryOutputArchive;
    using In = cereal::PortableBinaryInputArchive;
    add_world_rows("cereal", cereal_encoder<Out>(), cereal_decode<In, World>);
    round_trip("world/XML ", "cereal", 3, world, cereal_encoder<cereal::XMLOutputArchive>(),
               cereal_decode<cereal::XMLInputArchive, World>);
    round_trip("ragged/", "cereal", 41, Inputs<1>::ragged, cereal_encoder<Out>(), cereal_decode<In, Ragged>);
    round_trip("ragged x10/", "cereal", 9, Inputs<10>::ragged, cereal_encoder<Out>(), cereal_decode<In, Ragged>);
    round_trip("actors/", "cereal", 41, Inputs<1>::actors, cereal_encoder<Out>(), cereal_decode<In, Actors>);
    round_trip("cells/", "cereal", 41, Inputs<1>::cells, cereal_encoder<Out>(), cereal_decode<In, Cells>);
    round_trip("rosters/", "cereal", 41, rosters, cereal_encoder<Out>(), cereal_decode<In, Rosters>);
    round_trip("battles/", "cereal", 41, battles, cereal_encoder<Out>(), cereal_decode<In, Battles>);
    add_zlib_rows<Actors>("actors", "cereal", Inputs<1>::actors, cereal_encoder<Out>(), cereal_decode<In, Actors>);
    add_zlib_rows<Cells>("cells", "cereal", Inputs<1>::cells, cereal_encoder<Out>(), cereal_decode<In, Cells>);
}

} // namespace bench

#define REGISTER(Part)                                                                                                 \
    CEREAL_REGISTER_TYPE_WITH_NAME(bench::Placed<bench::Part>, #Part)                                                  \
    CEREAL_REGISTER_POLYMORPHIC_RELATION(bench::Object, bench::Placed<bench::Part>)

REGISTER(Door)
REGISTER(Chest)
REGISTER(Guard)
REGISTER(Trigger)
REGISTER(Sign)
REGISTER(Lamp)
