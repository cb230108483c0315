#include "peers.hpp"

#include <boost/archive/binary_iarchive.hpp>
#include <boost/archive/binary_oarchive.hpp>
#include <boost/serialization/string.hpp>
#include <boost/serialization/vector.hpp>

namespace bench {

template <class Archive, cairn::Described T>
void serialize(Archive& archive, T& value, const boost::serialization::version_type& /*version*/) {
    cairn::for_each_field(value, [&](std::string_view /*id*/, auto& member) { archive & member; });
}

void add_boost_rows() {
    const auto encode = [buffer = std::make_shared<ReusedBuffer>()](const World& value) {
        buffer->clear();
        boost::archive::binary_oarchive(*buffer) << value;
        return buffer->text();
    };
    add_world_rows("Boost.Serialization", encode, [](std::string_view bytes) {
        BorrowedBuffer buffer(bytes);
        boost::archive::binary_iarchive archive(buffer);
        World value;
        archive >> value;
        return value;
    });
}

} // namespace bench
