#include "harness.hpp"
#include "pools.hpp"

#include <cairn/save.hpp>

#include <benchmark/benchmark.h>
#include <filesystem>
#include <libxml/parser.h>
#include <unistd.h>

namespace bench {
namespace {

using cairn::bytes_of;
using cairn::text_of;

cairn::View validated(std::string_view bytes) { return cairn::View::from_bytes(bytes_of(bytes)).value(); }

template <class... Parts>
const cairn::Context& registry_of() {
    static cairn::Registry<Object> registry;
    static const cairn::Context context =
        ((registry.add<Placed<Parts>>(std::string(Placed<Parts>::name)).value(), ...), registry);
    return context;
}

const cairn::Context& context() { return registry_of<Door, Chest, Guard, Trigger, Sign, Lamp>(); }

/// The peak memory of a save to a file and of a load from it.
template <class T, class Input>
void add_memory_row(const std::string& name, const Input& input, cairn::Form form) {
    row(name, 1, [=](Run& run) {
        const std::filesystem::path file =
            std::filesystem::temp_directory_path() / ("cairn-bench-" + std::to_string(getpid()));
        const T& value = input();
        std::optional<T> loaded;
        run.counters["save"] =
            peak_memory([&] { cairn::save(file, value, {.form = form, .context = context()}).value(); });
        run.counters["load"] = peak_memory([&] { loaded = cairn::load<T>(file, {.context = context()}).value(); });
        require(loaded == value);
        std::filesystem::remove(file);
    });
}

template <class T, class Input>
void add_struct_rows(const std::string& workload, int runs, const Input& input) {
    const auto writer = std::make_shared<cairn::Writer>();
    const auto encode = [writer](const T& value) {
        return text_of(cairn::encode(value, *writer, {.context = context()}).value().bytes());
    };
    if constexpr (std::is_same_v<T, Tiles>) {
        // As memcpy does, it writes into memory that is already there.
        row(workload + "/encode/Cairn", runs, [=](Run& run) {
            const Tiles& value = input();
            run.counters["bytes"] = static_cast<double>(run.time([&] { return encode(value); }).size());
        });
        row(workload + "/decode/Cairn", runs, [=, into = lazy([=] { return input(); })](Run& run) {
            const std::string_view bytes = encode(input());
            Tiles& value = into();
            value.ground[0] = 999;
            run.time([&] { cairn::decode_into(validated(bytes), value).value(); });
            require(value == input());
        });
    } else {
        round_trip(workload + '/', "Cairn", runs, input, encode, [](std::string_view bytes) {
            return cairn::decode<T>(validated(bytes), {.context = context()}).value();
        });
    }
    add_memory_row<T>(workload + "/memory/Cairn", input, cairn::Form::binary);
}

[[gnu::noinline]] cairn::View encode_message(const Entity& entity, cairn::Writer& writer) {
    return cairn::encode(entity, writer).value();
}

template <std::size_t Factor>
void add_workloads(const std::string& suffix, int runs) {
    add_struct_rows<World>("world" + suffix, runs, &Inputs<Factor>::world);
    add_struct_rows<Actors>("actors" + suffix, runs, &Inputs<Factor>::actors);
    add_struct_rows<Cells>("cells" + suffix, runs, &Inputs<Factor>::cells);
    add_struct_rows<Ragged>("ragged" + suffix, runs, &Inputs<Factor>::ragged);
    add_struct_rows<Tiles>("tiles" + suffix, runs, &Inputs<Factor>::tiles);

    const auto writer = std::make_shared<cairn::Writer>();
    const auto write_pools = [writer](const Pools& pools) {
        writer->clear();
        pools.write(*writer);
        return text_of(writer->view().value().bytes());
    };
    round_trip("pools" + suffix + '/', "Cairn", runs, lazy([] { return Pools(Inputs<Factor>::world()); }), write_pools,
               [](std::string_view bytes) { return Pools::read(validated(bytes)); });
}

void add_message_row() {
    const auto writer = std::make_shared<cairn::Writer>();
    row("message/encode/Cairn", 41, [=](Run& run) {
        const Entity& entity = message();
        require(cairn::decode<Entity>(encode_message(entity, *writer)).value() == entity);
        const std::size_t before = allocations_so_far();
        run.time([&] {
            for (std::size_t left = scaled(1'000'000); left > 0; --left)
                benchmark::DoNotOptimize(encode_message(entity, *writer));
        });
        run.counters["allocations"] = static_cast<double>(allocations_so_far() - before);
    });
}

/// Returns the function that saves.
template <class T>
auto add_file_rows(const std::string& prefix, const std::string& contender, int runs, const T& (*input)(),
                   const cairn::SaveOptions& options) {
    const auto file = std::make_shared<cairn::MemorySink>();
    const auto writer = std::make_shared<cairn::Writer>();
    auto save = [=](const T& value) {
        file->bytes.clear();
        cairn::save(*file, cairn::encode(value, *writer).value(), options).value();
        return text_of(file->bytes);
    };
    round_trip(prefix, contender, runs, input, save, [threads = options.threads](std::string_view bytes) {
        cairn::MemorySource source(bytes_of(bytes));
        return cairn::load<T>(source, {.threads = threads}).value();
    });
    return save;
}

template <class T>
void add_compressed_rows(const std::string& workload, const T& (*input)()) {
    const std::string prefix = workload + "/compressed ";
    add_file_rows(prefix, "Cairn", 31, input, {.threads = 1});
    add_file_rows(prefix, "Cairn, 2 threads", 31, input, {.threads = 2});
    add_file_rows(prefix, "Cairn, level 6", 9, input, {.level = 6, .threads = 1});
}

void add_xml_rows() {
    constexpr int runs = 5;
    const auto save = add_file_rows("world/XML ", "Cairn", runs, world, {.form = cairn::Form::xml, .threads = 1});
    row("world/XML decode/libxml2 with empty callbacks", runs, [=](Run& run) {
        const std::string_view bytes = save(world());
        xmlSAXHandler handler{};
        handler.initialized = XML_SAX2_MAGIC;
        handler.startElementNs = [](auto...) {};
        handler.endElementNs = [](auto...) {};
        handler.characters = handler.ignorableWhitespace = [](auto...) {};
        require(run.time([&] {
            return xmlSAXUserParseMemory(&handler, nullptr, bytes.data(), static_cast<int>(bytes.size()));
        }) == 0);
    });
}

} // namespace

void add_cairn_rows() {
    add_workloads<1>("", 41);
    add_message_row();
    add_compressed_rows("world", world);
    add_compressed_rows("actors", Inputs<1>::actors);
    add_compressed_rows("cells", Inputs<1>::cells);
    add_xml_rows();
    add_memory_row<World>("world/XML memory/Cairn", world, cairn::Form::xml);
    add_workloads<10>(" x10", 9);
}

} // namespace bench
