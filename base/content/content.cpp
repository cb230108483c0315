#include <cairn/content.hpp>

#include "content/loading.hpp"
#include "content/patch_files.hpp"
#include "content/useless_files.hpp"
#include "content/watcher.hpp"
#include "core/byte_stream.hpp"
#include "core/error.hpp"

#include <algorithm>

namespace cairn {
namespace {

LoadOptions options_for(const content::Library& library, LoadOptions options) {
    if (!options.notices) options.notices = library.options.notices;
    return options;
}

} // namespace

const Block& Resolved::block() const& { return resolution_->block(); }

std::vector<Origin> Resolved::origins(std::span<const RecordPath> paths) const { return resolution_->origins(paths); }

std::vector<Error> Resolved::find_mistakes(const Schema& schema, const CheckOptions& options) const {
    std::vector<Notice> notices;
    CheckOptions own = options;
    own.notices = [&](const Notice& notice) { notices.push_back(notice); };
    std::vector<Error> mistakes = schema.find_mistakes(block().view(), own);
    resolution_->trace(mistakes, notices);
    // A mistake in a base is found in each list that inherits it.
    std::set<std::string> told;
    std::erase_if(mistakes, [&](const Error& mistake) { return !told.insert(mistake.message()).second; });
    for (const Notice& notice : notices) core::notify(options.notices, notice);
    return mistakes;
}

Content::Content() = default;
Content::Content(Content&& other) noexcept = default;
Content& Content::operator=(Content&& other) noexcept = default;
Content::~Content() = default;

Result<Content> Content::open(const path::Directories& where, const ContentOptions& options) {
    Content content;
    content.library_ = std::make_shared<content::Library>(where, options);
    content.watcher_ = std::make_shared<content::Watcher>(content.library_);
    content::Library& library = *content.library_;
    if (const Status opened = library.open_indexed(); !opened) return opened.error();
    for (const Error& mistake : content::find_misplaced_files(library)) {
        if (!options.patch_mistakes) return mistake;
        options.patch_mistakes(mistake);
    }
    for (const Notice& notice : content::find_useless_files(library)) library.notify(notice);
    return content;
}

std::vector<Addon> Content::addons() const { return library_->manifests()->in_order(); }

bool Content::contains(std::string_view name) const {
    const std::vector<content::Holding> found =
        content::normalised_file_name(name)
            .and_then([&](const std::string& plain) { return library_->look_up(plain); })
            .value_or({});
    return !found.empty() && found.front().is_file();
}

Result<path::Match> Content::find(std::string_view name) const {
    return library_->find_file(name).transform([](const content::Holding& file) { return file.match(); });
}

Result<std::vector<path::Match>> Content::find_all(std::string_view name) const {
    return library_->find_files(name).transform([](const std::vector<content::Holding>& files) {
        std::vector<path::Match> matches;
        std::ranges::transform(files, std::back_inserter(matches), &content::Holding::match);
        return matches;
    });
}

Result<std::vector<path::Entry>> Content::list(std::string_view folder) const {
    return library_->list(folder).transform([](const std::vector<content::Holding>& winners) {
        std::vector<path::Entry> entries;
        std::ranges::transform(winners, std::back_inserter(entries), content::entry_of);
        return entries;
    });
}

Result<std::unique_ptr<ByteSource>> Content::open_file(std::string_view name) const {
    return library_->find_file(name).and_then([](const content::Holding& file) { return file.open(); });
}

Result<std::vector<std::byte>> Content::read(std::string_view name, const Limits& limits) const {
    const Result<content::Holding> file = library_->find_file(name);
    if (!file) return file.error();
    const Result<std::unique_ptr<ByteSource>> source = file->open();
    if (!source) return source.error();

    // The size is only a hint: the file may have changed, and an archive may lie. The byte to spare shows the end.
    constexpr std::uint64_t largest_trusted_size = 16 << 20;
    std::vector<std::byte> bytes;
    for (std::uint64_t room = std::min(file->info.size, largest_trusted_size);; room *= 2) {
        const std::size_t filled = bytes.size();
        room = std::min(room, limits.memory_bytes) + 1;
        bytes.resize(static_cast<std::size_t>(room));
        const Result<std::size_t> count = core::read_fully(**source, std::span(bytes).subspan(filled));
        if (!count) return file->mount->blame(count.error());
        bytes.resize(filled + *count);
        if (bytes.size() < room) return bytes;
        if (bytes.size() > limits.memory_bytes)
            return core::past_limit("the file", "memory_bytes", limits.memory_bytes)
                .with_file(file->match().file.text());
    }
}

Result<Resolved> Content::resolve(std::string_view name, const Rules& rules, const LoadOptions& options) const {
    return content::load_records(*library_, name, rules, options_for(*library_, options),
                                 library_->options.patch_mistakes)
        .transform([](std::shared_ptr<const content::Resolution> made) { return Resolved(std::move(made)); });
}

Status Content::load_root(std::string_view name, detail::LoadedType& type, const detail::RootReader& reader,
                          const LoadOptions& options) const {
    return content::load_checked(*library_, name, type, reader, options_for(*library_, options));
}

Result<Watch> Content::watch_root(std::string_view name, detail::LoadedType& type, const LoadOptions& options,
                                  std::function<Status(const Decode&)> deliver) {
    if (const Result<std::string> plain = content::normalised_file_name(name); !plain) return plain.error();
    Watch watch;
    watch.state_ = std::make_shared<content::WatchState>();
    watch.state_->name = name;
    watch.state_->type = &type;
    watch.state_->options = options_for(*library_, options);
    watch.state_->deliver = std::move(deliver);
    watcher_->add(watch.state_);
    return watch;
}

void Content::poll() {
    // A callback may replace this content.
    const std::shared_ptr<content::Watcher> watcher = watcher_;
    watcher->poll();
}

Status Content::set_save(const path::SaveDirectory& save) { return library_->set_save(save); }

} // namespace cairn
