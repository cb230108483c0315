#include "peers.hpp"

#include <msgpack.hpp>

namespace bench {
namespace {

/// What MSGPACK_DEFINE_MAP expands to, given from outside the structs.
auto as_map(Vector& v) { return msgpack::type::make_define_map("x", v.x, "y", v.y, "z", v.z); }
auto as_map(Item& i) { return msgpack::type::make_define_map("kind", i.kind, "count", i.count, "wear", i.wear); }
auto as_map(World& w) { return msgpack::type::make_define_map("entities", w.entities); }
auto as_map(Entity& e) {
    return msgpack::type::make_define_map("id", e.id, "name", e.name, "position", e.position, "velocity", e.velocity,
                                          "heading", e.heading, "health", e.health, "mana", e.mana, "level", e.level,
                                          "hostile", e.hostile, "faction", e.faction, "inventory", e.inventory);
}

} // namespace
} // namespace bench

template <cairn::Described T>
struct msgpack::adaptor::convert<T> {
    const msgpack::object& operator()(const msgpack::object& from, T& value) const;
};

template <cairn::Described T>
struct msgpack::adaptor::pack<T> {
    packer<sbuffer>& operator()(packer<sbuffer>& to, const T& value) const;
};

template <cairn::Described T>
const msgpack::object& msgpack::adaptor::convert<T>::operator()(const msgpack::object& from, T& value) const {
    bench::as_map(value).msgpack_unpack(from);
    return from; // NOLINT(bugprone-return-const-ref-from-parameter): msgpack fixes this signature.
}

template <cairn::Described T>
msgpack::packer<msgpack::sbuffer>& msgpack::adaptor::pack<T>::operator()(packer<sbuffer>& to, const T& value) const {
    bench::as_map(const_cast<T&>(value)).msgpack_pack(to);
    return to;
}

void bench::add_msgpack_rows() {
    const auto encode = [buffer = std::make_shared<msgpack::sbuffer>()](const World& value) {
        buffer->clear();
        msgpack::pack(*buffer, value);
        return std::string_view(buffer->data(), buffer->size());
    };
    add_world_rows("msgpack", encode,
                   [](std::string_view bytes) { return msgpack::unpack(bytes.data(), bytes.size())->as<World>(); });
}
