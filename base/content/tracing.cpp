#include "content/resolution.hpp"

#include "content/checked_decoding.hpp"
#include "core/error.hpp"
#include "io/lines.hpp"
#include "stream/text_origin.hpp"

// From a resolution's result back to the files and the lines that gave it.
namespace cairn::content {
namespace {

/// Notices wait for their lines, which take one more pass over the files. So many wait at most.
constexpr std::size_t most_untraced_notices = 100'000;

} // namespace

const Resolution::File* Resolution::file_named(const std::string& name) const {
    const auto found = std::ranges::find_if(files_, [&](const File& file) { return file.source->name == name; });
    return found != files_.end() ? &*found : nullptr;
}

bool Resolution::is_base(const std::string& name) const {
    const File* file = file_named(name);
    return file != nullptr && file != &files_.front() && !file->source->is_patch;
}

edit::Place Resolution::place_of(const RecordPath& path) const {
    return root_ ? edit::place_of(*root_, path) : edit::Place{files_.front().source.get(), path};
}

std::vector<Origin> Resolution::origins(std::span<const RecordPath> paths) const {
    std::vector<edit::Place> places;
    places.reserve(paths.size());
    for (const RecordPath& path : paths) places.push_back(place_of(path));
    return origins_of(places);
}

std::vector<Origin> Resolution::origins_of(std::span<const edit::Place> places) const {
    std::map<const edit::Source*, std::vector<std::size_t>> positions;
    for (std::size_t position = 0; position < places.size(); ++position)
        positions[places[position].source].push_back(position);

    std::vector<Origin> origins(places.size());
    for (const File& file : files_) {
        const std::vector<std::size_t>& own = positions[file.source.get()];
        std::vector<RecordPath> paths;
        paths.reserve(own.size());
        for (const std::size_t position : own) paths.push_back(places[position].path);
        if (paths.empty()) continue;
        std::vector<std::size_t> lines(paths.size());
        if (file.rows) {
            std::ranges::transform(paths, lines.begin(),
                                   [&](const RecordPath& path) { return file.rows->line_of(path); });
        } else if (!file.holding.is_bundled()) {
            if (const Result<std::unique_ptr<ByteSource>> source = file.holding.open())
                lines = io::lines_of(**source, paths, {.limits = limits_, .encoding = encoding_});
        }
        for (std::size_t index = 0; index < paths.size(); ++index)
            origins[own[index]] = {file.holding.match(), lines[index],
                                   stream::path_in_file(file.source->view, std::move(paths[index]))};
    }
    return origins;
}

void Resolution::trace(std::span<Error> errors, std::span<Notice> notices) const {
    std::vector<RecordPath> paths;
    for (const Error& error : errors) paths.push_back(error.path());
    for (const Notice& notice : notices) paths.push_back(notice.path);
    const std::vector<Origin> found = origins(paths);
    auto origin = found.begin();
    for (Error& error : errors) {
        error = error.with_file(origin->match.file.text()).with_line(origin->line).with_path(origin->path);
        if (const File* file = file_named(error.file())) error = file->holding.mount->blame(error);
        ++origin;
    }
    for (Notice& notice : notices) {
        notice = {notice.code, std::move(notice.text), origin->match.file.text(), origin->line, origin->path};
        ++origin;
    }
}

Status Resolution::decode(detail::LoadedType& type, const detail::RootReader& reader,
                          const LoadOptions& options) const {
    std::vector<Notice> notices;
    const auto pass_on = [&](std::span<Error> errors) {
        trace(errors, notices);
        core::notify_all(options.notices, std::exchange(notices, {}));
    };
    LoadOptions own = options;
    own.notices = [&](const Notice& notice) {
        notices.push_back(notice);
        if (notices.size() == most_untraced_notices) pass_on({});
    };
    // A save evolves with the game, and must never lock the player out.
    const bool is_save = files_.front().holding.rank == Library::save_rank;
    const Status decoded = is_save ? detail::decode_document(block().view(), reader, own)
                                   : check_and_decode(block().view(), type, reader, own);
    std::vector<Error> errors;
    if (!decoded) errors.push_back(decoded.error());
    pass_on(errors);
    return decoded ? decoded : errors.front();
}

} // namespace cairn::content
