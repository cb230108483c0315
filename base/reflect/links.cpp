#include <cairn/detail/reflect/state/decoder.hpp>

#include "reflect/path_tree.hpp"
#include "reflect/targets.hpp"
#include "schema/reading_rules.hpp"

#include <algorithm>
#include <cstring>

namespace cairn::detail {

struct LinkSite {
    /// Among the types of pointer.
    std::size_t type;
    Type key_type;
    PathTree::Path path;
    /// The range of its outer positions among `Table::live_positions`.
    std::size_t first_position;
    std::size_t position_count;
};

namespace {

/// What a key and its place in an index take beside their text, roughly.
constexpr std::size_t bytes_of_text_key = 96;

std::size_t bytes_of_key(const KeyView& key) {
    return key.type == Type::string ? key.text.size() + bytes_of_text_key : 0;
}

} // namespace

struct Links::Table {
    KeyStore keys;
    std::vector<Target> targets;
    /// The number of each target that lies in a shared object, and that object's.
    std::vector<std::pair<std::size_t, std::uint32_t>> shared_targets;

    std::vector<const PointerType*> types;
    std::vector<LinkSite> sites;
    /// Where each site's location keeps its outer positions, while it is being read.
    std::vector<const std::size_t*> live_positions;
    /// Those of each link in turn.
    std::vector<std::uint32_t> outer_positions;
    /// The numbers of the links, in order.
    std::vector<std::size_t> skipped;

    /// One for each type of pointer.
    [[nodiscard]] std::vector<KeyIndex> indices_of(std::span<const Target> some, const Context& context) const {
        std::vector<KeyIndex> indices(types.size());
        for (std::size_t type = 0; type < types.size(); ++type) {
            TargetFilter filter(*types[type], context);
            indices[type].prepare(some);
            for (const Target& target : some) {
                if (void* address = filter.address_of(target))
                    indices[type].add(keys.view(target.type->key_type, target.key), address);
            }
        }
        return indices;
    }

    /// Calls `found(link, address)` for each link with what the indices have for it. If that returns false, it calls
    /// `complain(link, index, location)`, and stops at a failure.
    template <class Found, class Complain>
    Outcome look_up_all(std::span<const Link> links, const std::vector<KeyIndex>& indices, const PathTree& paths,
                        const Found& found, const Complain& complain) const {
        const std::uint32_t* outer = outer_positions.data();
        for (const Link& link : links) {
            const LinkSite& site = sites[link.site];
            const KeyIndex& index = indices[site.type];
            void* address = site.key_type == Type::string ? index.find(key_of(link)) : index.find_number(link.key);
            if (!found(link, address)) [[unlikely]] {
                std::vector<std::uint32_t> positions(outer, outer + site.position_count);
                positions.insert(positions.begin(), link.position);
                const Outcome outcome = paths.with_location(
                    site.path, positions, [&](const Location& location) { return complain(link, index, location); });
                if (outcome == Outcome::failed) return outcome;
            }
            outer += site.position_count;
        }
        return Outcome::done;
    }

    [[nodiscard]] KeyView key_of(const Link& link) const { return keys.view(sites[link.site].key_type, link.key); }

    [[nodiscard]] std::string class_name(const Link& link) const {
        return std::string(short_type_name(types[sites[link.site].type]->type.name));
    }
};

Links::Links(Decoder& decoder) : decoder_(decoder) {}
Links::~Links() = default;

Links::Table& Links::table() {
    if (!table_) table_ = std::make_unique<Table>();
    return *table_;
}

std::size_t Links::target_count() const { return table_ ? table_->targets.size() : 0; }

bool Links::is_skipped(std::size_t number) const { return std::ranges::binary_search(table_->skipped, number); }

bool Links::add_target(const KeyedClass& type, void* object, const KeyView& key, const Location& location) {
    if (!is_allowed_ || decoder_.postponed.stay() == Stay::moved) return true;
    Table& all = table();
    if (const std::uint32_t shared = decoder_.shared.current_object(); shared != SharedReader::no_object)
        all.shared_targets.emplace_back(all.targets.size(), shared);
    all.targets.push_back({object, &type, all.keys.keep(key)});
    decoder_.postponed.note_wait();
    return decoder_.reserve_memory(location, 1, 4 * sizeof(Target) + bytes_of_key(key));
}

bool Links::add_site(const PointerType& type, Type key_type, const Location& location, Site& site) {
    if (!is_allowed_) {
        decoder_.report.fail(location, raw_pointer_needs_document());
        return false;
    }
    const std::uint64_t most = decoder_.options.limits.memory_bytes / sizeof(Link);
    if (links_.capacity() < expected_ && expected_ <= most) links_.reserve(std::max(expected_, 2 * links_.size()));
    Table& all = table();
    const auto known =
        std::ranges::find_if(all.types, [&](const PointerType* each) { return each->type == type.type; });
    const auto type_number = static_cast<std::size_t>(known - all.types.begin());
    if (known == all.types.end()) all.types.push_back(&type);

    const std::size_t first = all.live_positions.size();
    const std::size_t* innermost = nullptr;
    for (const Location* step = &location; step != nullptr; step = step->parent) {
        if (!step->is_position()) continue;
        if (innermost == nullptr) {
            innermost = &step->index;
        } else {
            all.live_positions.push_back(&step->index);
        }
    }
    const std::size_t outer_count = all.live_positions.size() - first;
    site = {static_cast<std::uint32_t>(all.sites.size()), innermost != nullptr ? innermost : &location.index,
            outer_count != 0};
    PathTree& paths = decoder_.postponed.paths();
    all.sites.push_back({type_number, key_type, paths.add(location), first, outer_count});
    return decoder_.reserve_memory(location, 1,
                                   sizeof(LinkSite) + outer_count * sizeof(void*) + paths.take_new_bytes());
}

std::optional<std::uint64_t> Links::keep_text(std::string_view text, const Location& location) {
    const KeyView key{Type::string, 0, text};
    if (!decoder_.reserve_memory(location, 1, bytes_of_key(key))) return std::nullopt;
    return table_->keys.keep(key);
}

std::size_t Links::add_outer_positions(const Site& site) {
    Table& all = *table_;
    const LinkSite& from = all.sites[site.number];
    for (const std::size_t* position : std::span(all.live_positions).subspan(from.first_position, from.position_count))
        all.outer_positions.push_back(static_cast<std::uint32_t>(*position));
    return from.position_count * sizeof(std::uint32_t);
}

Outcome Links::set_pointers() {
    if (count() == 0) return Outcome::done;
    Table& all = *table_;
    const auto set = [several = KeyIndex::several()](const Link& link, void* address) {
        if (address == nullptr || address == several) return false;
        std::memcpy(link.pointer, static_cast<const void*>(&address), sizeof address);
        return true;
    };
    const auto complain = [&](const Link& link, const KeyIndex& index, const Location& location) {
        const KeyView key = all.key_of(link);
        const std::string has_key = all.class_name(link) + " in the document has the key " + key_text(key);
        if (index.find(key) != nullptr) {
            return decoder_.report.fail(
                location, Error(ErrorCode::ambiguous, "more than one " + has_key + "; give each a key of its own"));
        }
        all.skipped.push_back(static_cast<std::size_t>(&link - links_.data()));
        const bool may_be_typo = key.type == Type::string && !decoder_.skips_unknown();
        const std::string hint = may_be_typo ? schema::suggestion(index.nearest(key.text)) : "";
        return decoder_.report.fail_or_skip(location, Error(ErrorCode::unknown_name, "no " + has_key + hint));
    };
    return all.look_up_all(links_, all.indices_of(all.targets, decoder_.context()), decoder_.postponed.paths(), set,
                           complain);
}

void Links::check_owners() {
    if (count() == 0 || table_->shared_targets.empty()) return;
    Table& all = *table_;
    // Going to a base may read the object, so the objects must be there until they are in the indices.
    std::vector<Target> shared;
    shared.reserve(all.shared_targets.size());
    for (const auto& [target, object] : all.shared_targets) shared.push_back(all.targets[target]);
    const std::vector<KeyIndex> indices = all.indices_of(shared, decoder_.context());
    NumberMap<std::uint32_t> owners;
    for (const PointerType* type : all.types) {
        TargetFilter filter(*type, decoder_.context());
        for (const auto& [target, object] : all.shared_targets)
            owners[reinterpret_cast<std::uintptr_t>(filter.address_of(all.targets[target]))] = object + 1;
    }
    const std::vector<bool> are_gone = decoder_.shared.release_objects();
    const auto is_owned = [&](const Link& /*link*/, void* address) {
        return address == nullptr || !are_gone[owners.find(reinterpret_cast<std::uintptr_t>(address)) - 1];
    };
    const auto complain = [&](const Link& link, const KeyIndex& /*index*/, const Location& location) {
        return decoder_.report.fail(location,
                                    Error(ErrorCode::incomplete, "no loaded shared_ptr owns the " +
                                                                     all.class_name(link) + " that this points to"));
    };
    all.look_up_all(links_, indices, decoder_.postponed.paths(), is_owned, complain);
}

} // namespace cairn::detail
