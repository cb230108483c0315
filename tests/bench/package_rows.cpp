#include "definitions.hpp"
#include "harness.hpp"

// Definitions as sources and as a package.
namespace bench {

void add_package_rows() {
    for (const auto& [form, ending] : {std::pair{"JSON", ".json"}, {"XML", ".xml"}, {"binary", ".data"}}) {
        const std::string workload = "definitions as " + std::string(form);
        const auto made = [suffix = ending]() -> const Definitions& { return Definitions::with_ending(suffix); };
        const std::string start_task = workload + "/start and read all/";
        for (const std::string contender : {"sources", "zipped sources", "package"}) {
            row(start_task + contender, 9, [=](Run& run) {
                const Definitions& definitions = made();
                definitions.require_all(run.time([&] { return definitions.read_all(definitions.open(contender)); }));
                if (contender == "sources") return;
                const std::string archive = definitions.directory(contender).text();
                run.counters["bytes"] = static_cast<double>(std::filesystem::file_size(archive));
            });
        }
        row(workload + "/read after the start/package, all", 9, [=](Run& run) {
            const cairn::Content content = made().open("package");
            made().require_all(run.time([&] { return made().read_all(content); }));
        });
        row(workload + "/read after the start/package, one", 25,
            [made, next = std::make_shared<std::size_t>()](Run& run) {
                const cairn::Content content = made().open("package");
                const auto& file = made().files[(*next)++ % made().files.size()];
                require(run.time([&] { return content.load<ItemFile>(file.first).value(); }) == file.second);
            });
    }
}

} // namespace bench
