#include "peers.hpp"

#include <cairn/encode.hpp>

#include <boost/archive/binary_iarchive.hpp>
#include <boost/archive/binary_oarchive.hpp>
#include <boost/serialization/library_version_type.hpp>
#include <boost/serialization/unique_ptr.hpp>
#include <boost/serialization/vector.hpp>
#include <random>

namespace bench {
namespace {

struct Soldier {
    cairn::AutoKey key;
    std::uint32_t number = 0;
    float x = 0;
    float y = 0;
    Soldier* leader = nullptr;
    Soldier* target = nullptr;
    Soldier* escort = nullptr;

    template <class Archive>
    void serialize(Archive& archive, unsigned /*version*/) {
        archive & number & x & y;
    }

    [[nodiscard]] auto values() const {
        const auto number_of = [](const Soldier* unit) { return unit != nullptr ? unit->number : 0; };
        return std::tuple(number, x, y, number_of(leader), number_of(target), number_of(escort));
    }
};
CAIRN_ALL_FIELDS(Soldier, key, number, x, y, leader, target, escort);

struct Graph {
    std::vector<std::unique_ptr<Soldier>> units;

    /// The pointers come after all the units, as Boost follows each by recursion, which would overflow the stack.
    template <class Archive>
    void serialize(Archive& archive, unsigned /*version*/) {
        archive & units;
        for (const std::unique_ptr<Soldier>& unit : units) archive & unit->leader & unit->target & unit->escort;
    }

    bool operator==(const Graph& other) const {
        const auto is_own = [this](const Soldier* unit) {
            return unit == nullptr || unit == units[unit->number - 1].get();
        };
        return std::ranges::equal(units, other.units, [&](const auto& a, const auto& b) {
            return a->values() == b->values() && is_own(a->leader) && is_own(a->target) && is_own(a->escort);
        });
    }
};
CAIRN_ALL_FIELDS(Graph, units);

Graph make_graph() {
    std::mt19937 random(1);
    Graph graph;
    for (std::uint32_t number = 1; number <= scaled(100'000); ++number) {
        const auto coordinate = [&] { return static_cast<float>(random() % 100'000) / 8; };
        graph.units.push_back(std::make_unique<Soldier>(Soldier{{}, number, coordinate(), coordinate()}));
    }
    const auto any_unit = [&] { return graph.units[random() % graph.units.size()].get(); };
    for (const std::unique_ptr<Soldier>& unit : graph.units) {
        unit->leader = any_unit();
        unit->target = any_unit();
        if (random() % 2 == 0) unit->escort = any_unit();
    }
    return graph;
}

} // namespace

void add_graph_rows() {
    const auto input = lazy(make_graph);
    round_trip(
        "graph/", "Cairn", 21, input,
        [writer = std::make_shared<cairn::Writer>()](const Graph& graph) {
            return cairn::text_of(cairn::encode(graph, *writer).value().bytes());
        },
        [](std::string_view bytes) {
            return cairn::decode<Graph>(cairn::View::from_bytes(cairn::bytes_of(bytes)).value()).value();
        });
    round_trip(
        "graph/", "Boost.Serialization", 21, input,
        [buffer = std::make_shared<ReusedBuffer>()](const Graph& graph) {
            buffer->clear();
            boost::archive::binary_oarchive(*buffer) << graph;
            return buffer->text();
        },
        [](std::string_view bytes) {
            BorrowedBuffer buffer(bytes);
            boost::archive::binary_iarchive archive(buffer);
            Graph graph;
            archive >> graph;
            return graph;
        });
}

} // namespace bench
