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
auto as_map(Idle& i) { return msgpack::type::make_define_map("seconds", i.seconds); }
auto as_map(Walk& w) { return msgpack::type::make_define_map("to", w.to, "run", w.run); }
auto as_map(Attack& a) { return msgpack::type::make_define_map("victim", a.victim, "weapon", a.weapon); }
auto as_map(Actor& a) {
    return msgpack::type::make_define_map("id", a.id, "mood", a.mood, "home", a.home, "task", a.task);
}
auto as_map(Actors& a) { return msgpack::type::make_define_map("actors", a.actors); }
auto as_map(Cell& c) { return msgpack::type::make_define_map("block", c.block, "light", c.light); }
auto as_map(Cells& c) { return msgpack::type::make_define_map("cells", c.cells); }

using Task = decltype(Actor::task);

template <class T>
Encoder<T> msgpack_encoder() {
    return [buffer = std::make_shared<msgpack::sbuffer>()](const T& value) {
        buffer->clear();
        msgpack::pack(*buffer, value);
        return std::string_view(buffer->data(), buffer->size());
    };
}

template <class T>
T msgpack_decode(std::string_view bytes) {
    return msgpack::unpack(bytes.data(), bytes.size())->as<T>();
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

MSGPACK_ADD_ENUM(bench::Temper)

/// A variant is its index and its value.
template <>
struct msgpack::adaptor::convert<bench::Task> {
    const msgpack::object& operator()(const msgpack::object& from, bench::Task& task) const {
        const auto [index, value] = from.as<std::pair<std::size_t, msgpack::object>>();
        task = bench::task_number(index);
        std::visit([&object = value](auto& details) { object.convert(details); }, task);
        return from; // NOLINT(bugprone-return-const-ref-from-parameter): msgpack fixes this signature.
    }
};

template <>
struct msgpack::adaptor::pack<bench::Task> {
    packer<sbuffer>& operator()(packer<sbuffer>& to, const bench::Task& task) const {
        to.pack_array(2).pack(task.index());
        std::visit([&](const auto& details) { to.pack(details); }, task);
        return to;
    }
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
    add_world_rows("msgpack", msgpack_encoder<World>(), msgpack_decode<World>);
    add_zlib_rows<Actors>("actors", "msgpack", Inputs<1>::actors, msgpack_encoder<Actors>(), msgpack_decode<Actors>);
    add_zlib_rows<Cells>("cells", "msgpack", Inputs<1>::cells, msgpack_encoder<Cells>(), msgpack_decode<Cells>);
}
