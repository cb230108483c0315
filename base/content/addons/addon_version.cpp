#include <cairn/addons.hpp>

#include "content/addons/addon_manifest.hpp"
#include "core/number_text.hpp"
#include "core/text.hpp"

#include <algorithm>

// Versions and their ranges: how they are spelled, and how they compare.
namespace cairn {
namespace {

constexpr std::size_t most_version_numbers = 8;
constexpr std::string_view range_signs = "<>=";

std::vector<std::string_view> split_at_dots(std::string_view text) {
    std::vector<std::string_view> parts;
    for (std::size_t dot = text.find('.'); dot != std::string_view::npos; dot = text.find('.')) {
        parts.push_back(text.substr(0, dot));
        text.remove_prefix(dot + 1);
    }
    parts.push_back(text);
    return parts;
}

std::optional<std::uint64_t> version_number(std::string_view part) {
    std::uint64_t number = 0;
    const bool is_number =
        std::ranges::all_of(part, core::is_digit) && core::parse_number(part, number) == core::Parsed::ok;
    return is_number ? std::optional(number) : std::nullopt;
}

bool is_version_word(std::string_view part) {
    const auto is_allowed = [](char c) { return core::is_letter(c) || core::is_digit(c) || c == '-'; };
    return !part.empty() && std::ranges::all_of(part, is_allowed);
}

/// Numbers compare by value, and come before words.
bool is_earlier_prerelease_part(const std::string& a, const std::string& b) {
    const auto order = [](const std::string& part) {
        const std::optional<std::uint64_t> number = version_number(part);
        return std::tuple(!number, number.value_or(0), number ? std::string_view() : part);
    };
    return order(a) < order(b);
}

/// Cuts off what follows `mark`, and gives it.
std::optional<std::string_view> take_after(std::string_view& text, char mark) {
    const std::size_t position = text.find(mark);
    if (position == std::string_view::npos) return std::nullopt;
    const std::string_view rest = text.substr(position + 1);
    text = text.substr(0, position);
    return rest;
}

/// Cuts off all before `end`, and gives it. Spaces and commas after it go too.
std::string_view take_range_word(std::string_view& text, std::size_t end) {
    const std::string_view word = text.substr(0, end);
    text.remove_prefix(word.size());
    text.remove_prefix(std::min(text.size(), text.find_first_not_of(" \t,")));
    return word;
}

} // namespace

Result<AddonVersion> AddonVersion::parse(std::string_view text) {
    const auto malformed = [&] {
        return Error(ErrorCode::invalid, "wanted a version such as 1.10 or 2.0.0-beta.1, found " + core::quoted(text));
    };
    std::string_view rest = core::trim(text);
    AddonVersion version;
    version.text_ = rest;
    if (!rest.empty() && core::lower(rest.front()) == 'v') rest.remove_prefix(1);
    const std::optional<std::string_view> build = take_after(rest, '+');
    if (build && !std::ranges::all_of(split_at_dots(*build), is_version_word)) return malformed();
    if (const std::optional<std::string_view> prerelease = take_after(rest, '-')) {
        const std::vector<std::string_view> parts = split_at_dots(*prerelease);
        if (!std::ranges::all_of(parts, is_version_word)) return malformed();
        version.prerelease_.assign(parts.begin(), parts.end());
    }
    for (const std::string_view part : split_at_dots(rest)) {
        const std::optional<std::uint64_t> number = version_number(part);
        if (!number || version.numbers_.size() == most_version_numbers) return malformed();
        version.numbers_.push_back(*number);
    }
    while (!version.numbers_.empty() && version.numbers_.back() == 0) version.numbers_.pop_back();
    return version;
}

std::weak_ordering AddonVersion::operator<=>(const AddonVersion& other) const {
    const auto is_older = [](const AddonVersion& a, const AddonVersion& b) {
        if (a.empty() || b.empty()) return !b.empty();
        if (a.numbers_ != b.numbers_) return std::ranges::lexicographical_compare(a.numbers_, b.numbers_);
        if (a.prerelease_.empty() || b.prerelease_.empty()) return !a.prerelease_.empty();
        return std::ranges::lexicographical_compare(a.prerelease_, b.prerelease_, is_earlier_prerelease_part);
    };
    if (is_older(*this, other)) return std::weak_ordering::less;
    return is_older(other, *this) ? std::weak_ordering::greater : std::weak_ordering::equivalent;
}

Result<AddonReference> AddonReference::parse(std::string_view text) {
    std::string_view rest = core::trim(text);
    AddonReference reference;
    reference.text_ = rest;
    reference.id_ = take_range_word(rest, rest.find_first_of(" \t<>="));
    if (const Status is_id = content::check_addon_id(reference.id_); !is_id) return is_id.error();
    while (!rest.empty()) {
        const std::string_view sign = take_range_word(rest, rest.find_first_not_of(range_signs));
        if (sign != "<" && sign != "<=" && sign != ">" && sign != ">=" && sign != "=" && sign != "==") {
            return Error(ErrorCode::invalid,
                         "wanted one id, and perhaps a range as in \"swords >=1.1 <2\", found " + core::quoted(text));
        }
        const Status added = AddonVersion::parse(take_range_word(rest, rest.find_first_of(" \t,<>=")))
                                 .and_then([&](const AddonVersion& bound) { return reference.add_bound(sign, bound); });
        if (!added) return added.error();
    }
    return reference;
}

Status AddonReference::add_bound(std::string_view sign, const AddonVersion& version) {
    const bool sets_oldest = !sign.starts_with('<');
    const bool sets_newest = !sign.starts_with('>');
    if ((sets_oldest && oldest_) || (sets_newest && newest_))
        return Error(ErrorCode::invalid, "a range has one lower and one upper bound, found " + core::quoted(text_));
    if (sets_oldest) oldest_ = {version, sign.ends_with('=')};
    if (sets_newest) newest_ = {version, sign.ends_with('=')};
    // `<2` keeps out `2.0.0-beta` too. No prerelease is older than `-0`.
    if (sign == "<" && version.text().find_first_of("-+") == std::string::npos)
        newest_->version = *AddonVersion::parse(version.text() + "-0");
    if (!oldest_ || !newest_ || oldest_->version < newest_->version || allows(version)) return {};
    return Error(ErrorCode::invalid, "no version lies in the range " + core::quoted(text_));
}

bool AddonReference::is_too_old(const AddonVersion& version) const {
    return oldest_ && (oldest_->is_included ? version < oldest_->version : version <= oldest_->version);
}

bool AddonReference::is_too_new(const AddonVersion& version) const {
    return newest_ && (newest_->is_included ? version > newest_->version : version >= newest_->version);
}

} // namespace cairn
