#include <cairn/catalogue.hpp>

#include <cairn/detail/reflect/state/renames.hpp>

#include "core/nearest_name.hpp"
#include "core/text.hpp"
#include "schema/reading_rules.hpp"

#include <mutex>
#include <unordered_map>

namespace cairn::detail {

struct Definitions::State {
    std::map<std::string, const void*, std::less<>> by_key;
    /// The views lie in `by_key`.
    std::unordered_map<const void*, std::string_view> keys;
    Renames renames;

    MakePlaceholder make_placeholder;
    std::size_t placeholder_size = 0;
    /// Loads on several threads may add to the next two.
    std::mutex mutex;
    std::map<std::string, std::shared_ptr<const void>, std::less<>> placeholders;
    std::unordered_map<const void*, std::string_view> placeholder_keys;

    [[nodiscard]] std::string_view current_key(std::string_view stored) const {
        return current_name(renames, stored, [this](std::string_view key) { return by_key.contains(key); });
    }

    std::optional<std::string_view> key_of_placeholder(const void* definition) {
        const std::scoped_lock lock(mutex);
        const auto found = placeholder_keys.find(definition);
        return found != placeholder_keys.end() ? std::optional(found->second) : std::nullopt;
    }

    /// Null past the limit on memory.
    const void* placeholder_for(std::string_view key, Budget& budget) {
        constexpr std::size_t bytes_of_entries = 160;
        const std::scoped_lock lock(mutex);
        auto found = placeholders.find(key);
        if (found == placeholders.end()) {
            if (!budget.take_memory(placeholder_size + key.size() + bytes_of_entries)) return nullptr;
            found = placeholders.emplace(key, make_placeholder(key)).first;
        }
        placeholder_keys.try_emplace(found->second.get(), found->first);
        return found->second.get();
    }
};

Definitions::Definitions() = default;
Definitions::Definitions(Definitions&& other) noexcept = default;
Definitions& Definitions::operator=(Definitions&& other) noexcept = default;
Definitions::~Definitions() = default;

Definitions::State& Definitions::state() {
    if (!state_) state_ = std::make_unique<State>();
    return *state_;
}

Status Definitions::add(std::string_view key, const void* definition) {
    if (const std::optional<std::string_view> other = key_of(definition)) {
        return Error(ErrorCode::already_exists, "the definition for " + core::quoted(key) +
                                                    " is in the catalogue already, as " + core::quoted(*other));
    }
    const auto [entry, is_new] = state().by_key.emplace(key, definition);
    if (!is_new) return Error(ErrorCode::already_exists, "the catalogue already has the key " + core::quoted(key));
    state_->keys.emplace(definition, entry->first);
    return {};
}

void Definitions::formerly(std::string_view key, std::string_view former) {
    state().renames[std::string(former)] = key;
}

bool Definitions::remove(std::string_view key) {
    const auto found = state().by_key.find(key);
    if (found == state_->by_key.end()) return false;
    state_->keys.erase(found->second);
    state_->by_key.erase(found);
    return true;
}

void Definitions::use_placeholders(MakePlaceholder make, std::size_t size) {
    state().make_placeholder = std::move(make);
    state_->placeholder_size = size;
}

const void* Definitions::find(std::string_view key) const {
    if (!state_) return nullptr;
    const auto found = state_->by_key.find(state_->current_key(key));
    return found != state_->by_key.end() ? found->second : nullptr;
}

std::optional<std::string_view> Definitions::key_of(const void* definition) const {
    if (!state_) return std::nullopt;
    const auto found = state_->keys.find(definition);
    return found != state_->keys.end() ? found->second : state_->key_of_placeholder(definition);
}

bool Definitions::is_placeholder(const void* definition) const {
    return state_ && state_->key_of_placeholder(definition);
}

Outcome Definitions::read(Decoder& decoder, std::string_view key, std::string_view type, const void*& found,
                          const Location& location) const {
    found = find(key);
    if (found != nullptr) {
        if (!state_->renames.empty() && !state_->by_key.contains(key)) decoder.report.note_former_name();
        return Outcome::done;
    }
    const std::string unknown = "unknown " + std::string(short_type_name(type)) + ' ' + core::quoted(key);
    if (state_ && state_->make_placeholder) {
        found = state_->placeholder_for(key, decoder.budget);
        if (found == nullptr) return decoder.report.too_much_memory(location);
        decoder.report.notify_once(NoticeCode::placeholder_used, location, unknown + " is kept by a placeholder");
        return Outcome::done;
    }
    if (decoder.skips_unknown()) return decoder.report.fail_or_skip(location, Error(ErrorCode::unknown_name, unknown));
    core::NearestName nearest(key);
    if (state_) {
        for (const auto& [known, definition] : state_->by_key) nearest.offer(known);
    }
    const std::string hint = nearest.name().empty() ? "; check its spelling, or whether an add-on is missing"
                                                    : schema::suggestion(nearest.name());
    return decoder.report.fail(location, Error(ErrorCode::unknown_name, unknown + hint));
}

Error not_in_catalogue(std::string_view type) {
    return {ErrorCode::unknown_name, "points to no " + std::string(short_type_name(type)) +
                                         " in the catalogue; add that very object, and not a copy"};
}

} // namespace cairn::detail
