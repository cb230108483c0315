#include <cairn/path.hpp>

#include "content/loading.hpp"
#include "content/saved_files.hpp"
#include "platform/files.hpp"

namespace cairn {
namespace path {
namespace {

using content::Holding;
using content::Library;

/// A slot's file may have moved with a later save, or be missing.
Result<Match> present_match(const Holding& holding, const Directories& where) {
    if (!holding.mount->slot || !holding.is_file()) return holding.match();
    return holding.mount->slot->find(platform::or_native(where.file_system), holding.stored_name);
}

} // namespace

Result<Match> find(const Directories& where, std::string_view name) {
    return Library(where).open_to_file(name).and_then([&](const Holding& file) { return present_match(file, where); });
}

Result<std::vector<Match>> find_all(const Directories& where, std::string_view name) {
    Library library(where);
    const Result<std::vector<Holding>> files =
        library.open_for_lookup().and_then([&] { return library.find_files(name); });
    if (!files) return files.error();
    std::vector<Match> matches;
    for (const Holding& file : *files) {
        Result<Match> match = present_match(file, where);
        if (!match) return match.error();
        matches.push_back(std::move(*match));
    }
    return matches;
}

Result<std::unique_ptr<ByteSource>> open(const Directories& where, std::string_view name) {
    return Library(where).open_to_file(name).and_then([](const Holding& file) { return file.open(); });
}

Result<std::vector<Entry>> list(const Directories& where, std::string_view folder) {
    Library library(where);
    const Result<std::vector<Holding>> winners =
        library.open_for_lookup().and_then([&] { return library.list(folder); });
    if (!winners) return winners.error();
    std::vector<Entry> entries;
    for (const Holding& winner : *winners) {
        Result<Match> match = present_match(winner, where);
        if (!match) return match.error();
        entries.push_back(content::entry_of(winner));
        entries.back().match = std::move(*match);
    }
    return entries;
}

Result<Block> load(const Directories& where, std::string_view name, const LoadOptions& options) {
    Library library(where);
    return library.open_for_loading()
        .and_then([&] { return content::load_records(library, name, {}, options); })
        .transform([](const std::shared_ptr<const content::Resolution>& made) { return made->block(); });
}

} // namespace path

Status detail::load_from_path(const path::Directories& where, std::string_view name, LoadedType& type,
                              const RootReader& reader, const LoadOptions& options) {
    content::Library library(where);
    return library.open_for_loading().and_then(
        [&] { return content::load_checked(library, name, type, reader, options); });
}

} // namespace cairn
