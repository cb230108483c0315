#include "peers.hpp"

#include <boost/archive/binary_iarchive.hpp>
#include <boost/archive/binary_oarchive.hpp>
#include <boost/serialization/library_version_type.hpp>
#include <boost/serialization/string.hpp>
#include <boost/serialization/unordered_map.hpp>
#include <boost/serialization/vector.hpp>

namespace bench {

template <class Archive, cairn::Described T>
void serialize(Archive& archive, T& value, const boost::serialization::version_type& /*version*/) {
    cairn::for_each_field(value, [&](std::string_view /*id*/, auto& member) { archive & member; });
}

/// Debian's Boost knows neither `std::optional` nor `std::variant`.
template <class Archive>
void serialize(Archive& archive, Actor& actor, const boost::serialization::version_type& /*version*/) {
    bool has_home = actor.home.has_value();
    auto task = static_cast<std::uint8_t>(actor.task.index());
    archive & actor.id & actor.mood & has_home & task;
    if constexpr (Archive::is_loading::value) {
        if (has_home) actor.home.emplace();
        actor.task = task_number(task);
    }
    if (actor.home) archive&* actor.home;
    std::visit([&](auto& details) { archive & details; }, actor.task);
}

namespace {

template <class T>
Encoder<T> boost_encoder() {
    return [buffer = std::make_shared<ReusedBuffer>()](const T& value) {
        buffer->clear();
        boost::archive::binary_oarchive(*buffer) << value;
        return buffer->text();
    };
}

template <class T>
T boost_decode(std::string_view bytes) {
    BorrowedBuffer buffer(bytes);
    boost::archive::binary_iarchive archive(buffer);
    T value;
    archive >> value;
    return value;
}

} // namespace

void add_boost_rows() {
    const std::string peer = "Boost.Serialization";
    add_world_rows(peer, boost_encoder<World>(), boost_decode<World>);
    add_zlib_rows<Actors>("actors", peer, Inputs<1>::actors, boost_encoder<Actors>(), boost_decode<Actors>);
    add_zlib_rows<Cells>("cells", peer, Inputs<1>::cells, boost_encoder<Cells>(), boost_decode<Cells>);
}

} // namespace bench
