#include "content/addons/addon_manifest.hpp"

#include "content/data_name.hpp"
#include "core/byte_stream.hpp"
#include "core/text.hpp"
#include "core/unicode.hpp"
#include "io/lines.hpp"

#include <algorithm>

namespace cairn {

template <>
struct Adapter<AddonVersion> {
    static std::string to_stored(const AddonVersion& version) { return version.text(); }
    static Result<AddonVersion> from_stored(const std::string& text) { return AddonVersion::parse(text); }
};

template <>
struct Adapter<AddonReference> {
    static std::string to_stored(const AddonReference& reference) { return reference.text(); }
    static Result<AddonReference> from_stored(const std::string& text) { return AddonReference::parse(text); }
};

constexpr auto cairn_describe(Tag<AddonManifest> /*tag*/) {
    return fields(field("id", &AddonManifest::id).required(), field("version", &AddonManifest::version),
                  field("title", &AddonManifest::title), field("author", &AddonManifest::author),
                  field("description", &AddonManifest::description), field("needs", &AddonManifest::needs),
                  field("after", &AddonManifest::after), field("before", &AddonManifest::before),
                  field("conflicts", &AddonManifest::conflicts), field("code_page", &AddonManifest::code_page),
                  field("extra", &AddonManifest::extra));
}

namespace content {
namespace {

constexpr std::uint64_t largest_manifest = 64 << 10;
constexpr std::size_t longest_addon_id = 128;
constexpr Limits manifest_limits{.stream_bytes = 1 << 20, .expanded_bytes = 1 << 20, .memory_bytes = 16 << 20};

/// The text with a dash for each character that an id can't have.
std::string as_addon_id(std::string_view text) {
    std::string id;
    while (!text.empty()) {
        const char32_t character = core::take_utf8(text).value_or(U'-');
        const bool is_allowed = core::is_alphanumeric(character) || character == U'_' || character == U'.';
        core::append_utf8(id, is_allowed ? character : U'-');
    }
    return id;
}

/// The decoder's remedies are for whoever wrote the struct.
Error for_modders(const Error& error) {
    const std::string id = error.path().steps.empty() ? "" : error.path().steps[0].id;
    if (error.code() == ErrorCode::unknown_name) {
        return error.with_cause("is no key of a manifest, which has id, version, title, author, description, needs, "
                                "after, before, conflicts, code_page, and extra for anything else");
    }
    if (error.code() != ErrorCode::wrong_type || id == "extra") return error;
    if (id.empty()) return error.with_cause("wanted a manifest, which has at least an id");
    const bool is_list = id == "needs" || id == "after" || id == "before" || id == "conflicts";
    return error.with_cause(is_list ? R"(wanted an array of strings, such as ["swords >=1.1"])"
                                    : "wanted a string, which in JSON is in quotes");
}

Status check_own_id(const AddonManifest& manifest) {
    const auto about = [](const char* id, const Error& error) { return error.with_path({{{id}}}); };
    if (const Status is_id = check_addon_id(manifest.id); !is_id) return about("id", is_id.error());
    for (const auto& [id, references] :
         {std::pair{"needs", &manifest.needs}, std::pair{"after", &manifest.after},
          std::pair{"before", &manifest.before}, std::pair{"conflicts", &manifest.conflicts}}) {
        const auto is_own = [&](const AddonReference& reference) { return is_same_name(reference.id(), manifest.id); };
        if (std::ranges::any_of(*references, is_own))
            return about(id, {ErrorCode::invalid, "names this add-on itself; wanted the ids of others"});
    }
    return {};
}

/// Nothing if there is none.
Result<std::optional<AddonManifest>> read_manifest_at_top(const Mount& mount) {
    const std::string& top = mount.tops.front();
    Result<std::vector<std::string>> names = mount.list(top);
    if (!names) return names.error();
    std::erase_if(*names, [](const std::string& name) { return !is_manifest(core::lower(name)); });
    std::ranges::sort(*names);
    if (names->empty()) return std::optional<AddonManifest>();
    const std::string file = name_in(top, names->front());
    const std::string name = mount.match(file).file.text();
    if (names->size() > 1)
        return Error(ErrorCode::ambiguous, "has another manifest beside it, " + names->back() + "; delete one")
            .with_file(name);
    return mount.root->open(file)
        .and_then([&](const std::unique_ptr<ByteSource>& source) { return parse_manifest(*source, name); })
        .transform([](AddonManifest manifest) { return std::optional(std::move(manifest)); });
}

} // namespace

Status check_addon_id(std::string_view id) {
    if (!id.empty() && id.size() <= longest_addon_id && as_addon_id(id) == id) return {};
    return Error(ErrorCode::invalid, "wanted an add-on's id of up to " + std::to_string(longest_addon_id) +
                                         " letters, digits, dots, dashes and underscores, found " + core::quoted(id));
}

Result<AddonManifest> parse_manifest(ByteSource& source, const std::string& name) {
    const Result<detail::Buffer> bytes = core::read_at_most(source, largest_manifest + 1, nullptr);
    if (!bytes) return bytes.error().with_file(name);
    if (bytes->bytes().size() > largest_manifest)
        return Error(ErrorCode::limit, "has over 64 KiB, which is the most for a manifest").with_file(name);
    MemorySource text(bytes->bytes(), name);
    Result<AddonManifest> manifest = load<AddonManifest>(
        text, {.threads = 1, .notices = ignore_notices, .limits = manifest_limits, .unknown_ids = UnknownIds::fail});
    const Status sound = manifest ? check_own_id(*manifest) : for_modders(manifest.error());
    if (!sound) {
        std::array errors{sound.error().with_file(name)};
        io::add_lines(text, errors, {}, {.limits = manifest_limits});
        return errors[0];
    }
    if (manifest->title.empty()) manifest->title = manifest->id;
    return manifest;
}

Addon addon_in(const Mount& mount) {
    Result<std::optional<AddonManifest>> manifest = read_manifest_at_top(mount);
    if (!manifest) return bare_addon(mount.directory, mount.blame(manifest.error()));
    return *manifest ? Addon{mount.directory, std::move(**manifest), true} : bare_addon(mount.directory);
}

Addon bare_addon(const FileName& directory, Status health) {
    constexpr std::string_view ending = ".zip";
    const std::vector<std::string_view> parts = parts_of(directory.text());
    std::string title(parts.empty() ? directory.text() : parts.back());
    if (title.size() > ending.size() && core::lower(title).ends_with(ending))
        title.resize(title.size() - ending.size());
    return {directory, {.id = as_addon_id(title), .title = title}, false, std::move(health)};
}

} // namespace content
} // namespace cairn
