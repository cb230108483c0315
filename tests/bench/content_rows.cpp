#include "harness.hpp"

#include <cairn/cairn.hpp>

#include <algorithm>
#include <deque>
#include <filesystem>
#include <fstream>
#include <physfs.h>
#include <random>
#include <unistd.h>
#include <zip.h>

// Many files in many add-ons, beside PhysicsFS, and watching some of them.
namespace bench {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t addon_count = 50;
constexpr std::size_t folder_count = 100;

struct Definition {
    std::vector<int> numbers;
};
CAIRN_ALL_FIELDS(Definition, numbers);

/// A game with half of the files, and add-ons that share the rest. Each root is there as a folder and as an archive.
class Installation {
public:
    Installation() : folder_(fs::temp_directory_path() / ("cairn-bench-content-" + std::to_string(getpid()))) {
        const std::size_t count = scaled(50'000);
        for (std::size_t number = 0; number < count; ++number) {
            // The game has files in all the folders, and each add-on in a tenth of them.
            const std::size_t folder = (number / 2 % addon_count * 2 + number / 100 % 10) % folder_count;
            names.push_back("defs/group" + std::to_string(folder) + "/thing" + std::to_string(number) + ".xml");
        }
        for (std::size_t root = 0; root <= addon_count; ++root) {
            std::vector<std::string> own;
            for (std::size_t number = 0; number < count; ++number) {
                if (root == (number % 2 == 0 ? addon_count : number / 2 % addon_count)) own.push_back(names[number]);
            }
            write_root(folder_ / ("root" + std::to_string(root)), own);
        }
        std::shuffle(names.begin(), names.end(), random_);
    }
    Installation(const Installation&) = delete;
    Installation& operator=(const Installation&) = delete;
    ~Installation() {
        std::error_code unused;
        fs::remove_all(folder_, unused);
    }

    [[nodiscard]] cairn::path::Directories directories(const std::string& ending) const {
        cairn::path::Directories where;
        for (std::size_t root = 0; root <= addon_count; ++root)
            where.addons.emplace_back(folder_ / ("root" + std::to_string(root) + ending));
        where.game = where.addons.back();
        where.addons.pop_back();
        return where;
    }

    std::vector<std::string> names;
    std::size_t total_bytes = 0;

private:
    /// From 0.2 to 2 kB.
    std::string make_text() {
        std::string text = "<?xml version=\"1.0\"?>\n<Data>\n  <array id=\"numbers\" of=\"s_int32\">";
        for (std::size_t left = 30 + random_() % 450; left > 0; --left) text += std::to_string(random_() % 1000) + ' ';
        return text + "</array>\n</Data>\n";
    }

    void write_root(const fs::path& root, const std::vector<std::string>& files) {
        fs::create_directories(root);
        zip_t* archive = zip_open((root.string() + ".zip").c_str(), ZIP_CREATE | ZIP_TRUNCATE, nullptr);
        require(archive != nullptr);
        // libzip reads them only when the archive is closed.
        std::deque<std::string> texts;
        for (const std::string& name : files) {
            const std::string& text = texts.emplace_back(make_text());
            total_bytes += text.size();
            fs::create_directories((root / name).parent_path());
            std::ofstream(root / name) << text;
            zip_source_t* source = zip_source_buffer(archive, text.data(), text.size(), 0);
            require(source != nullptr && zip_file_add(archive, name.c_str(), source, 0) >= 0);
        }
        require(zip_close(archive) == 0);
    }

    fs::path folder_;
    std::mt19937 random_{1};
};

std::size_t read_with_cairn(const cairn::path::Directories& where, const std::vector<std::string>& names) {
    const cairn::Content content = cairn::Content::open(where).value();
    std::size_t total = 0;
    for (const std::string& name : names) total += content.read(name).value().size();
    return total;
}

std::size_t read_with_physfs(const cairn::path::Directories& where, const std::vector<std::string>& names) {
    require(PHYSFS_init(nullptr) != 0);
    // Cairn follows links too, and PhysicsFS is faster when it needn't look for them.
    PHYSFS_permitSymbolicLinks(1);
    for (const cairn::FileName& addon : where.addons) require(PHYSFS_mount(addon.text().c_str(), nullptr, 1) != 0);
    require(PHYSFS_mount(where.game.text().c_str(), nullptr, 1) != 0);
    std::size_t total = 0;
    for (const std::string& name : names) {
        PHYSFS_File* file = PHYSFS_openRead(name.c_str());
        require(file != nullptr);
        std::vector<std::byte> bytes(static_cast<std::size_t>(PHYSFS_fileLength(file)));
        total += static_cast<std::size_t>(PHYSFS_readBytes(file, bytes.data(), bytes.size()));
        PHYSFS_close(file);
    }
    PHYSFS_deinit();
    return total;
}

/// A minute of frames at 60 Hz, with a designer's save now and then.
void time_polls(Run& run, const Installation& installed) {
    cairn::Content content = cairn::Content::open(installed.directories("")).value();
    const std::span names = std::span(installed.names).first(scaled(1000));
    std::size_t reloads = 0;
    std::vector<cairn::Watch> watches;
    for (const std::string& name : names)
        watches.push_back(content.watch<Definition>(name, [&](const Definition& /*value*/) { ++reloads; }).value());

    constexpr std::size_t frames = 3600;
    constexpr std::size_t frames_between_saves = 600;
    double total = 0;
    std::size_t waiting_frames = 0;
    for (std::size_t frame = 0; frame < frames; ++frame) {
        const std::size_t saves = frame / frames_between_saves + 1;
        if (frame % frames_between_saves == 0) {
            const cairn::FileName patch = content.find(names[saves % names.size()]).value().file.text() + ".patch";
            cairn::save(patch, Definition{{static_cast<int>(frame)}}).value();
        }
        const auto start = std::chrono::steady_clock::now();
        content.poll();
        const double seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
        total += seconds;
        run.counters["worst"] = std::max(frame == 0 ? 0.0 : run.counters["worst"], seconds);
        if (reloads < saves) ++waiting_frames;
    }
    for (const std::string& name : names) fs::remove(content.find(name).value().file.text() + ".patch");
    require(reloads == frames / frames_between_saves);
    run.seconds = total / frames;
    run.counters["delay"] = static_cast<double>(waiting_frames) / static_cast<double>(reloads);
}

} // namespace

void add_content_rows() {
    const auto installation = lazy([] { return std::make_unique<Installation>(); });
    for (const auto& [workload, ending] : {std::pair{"mods in folders", ""}, std::pair{"mods in zips", ".zip"}}) {
        for (const auto& [contender, read] :
             {std::pair{"Cairn", &read_with_cairn}, std::pair{"PhysicsFS", &read_with_physfs}}) {
            row(std::string(workload) + "/start and read all/" + contender, 5,
                [installation, suffix = ending, read_all = read](Run& run) {
                    const Installation& installed = *installation();
                    const cairn::path::Directories where = installed.directories(suffix);
                    require(run.time([&] { return read_all(where, installed.names); }) == installed.total_bytes);
                });
        }
        row(std::string(workload) + "/start/Cairn", 5, [installation, suffix = ending](Run& run) {
            const cairn::path::Directories where = installation()->directories(suffix);
            require(run.time([&] { return cairn::Content::open(where); }).has_value());
        });
    }
    row("mods in folders/poll 1000 watches/Cairn", 3, [installation](Run& run) { time_polls(run, *installation()); });
}

} // namespace bench
