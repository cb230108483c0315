#include "reflect/targets.hpp"

#include <cairn/detail/reflect/codecs/raw_pointers.hpp>
#include <cairn/detail/reflect/state/classes.hpp>

#include "core/nearest_name.hpp"
#include "core/text.hpp"
#include "stream/scalar.hpp"

namespace cairn::detail {
namespace {

stream::Scalar number_in(const KeyView& key) {
    return stream::with_number_type(
        key.type, [&]<class Number>(Number /*type*/) { return stream::Scalar::of(static_cast<Number>(key.number)); });
}

} // namespace

void TargetFilter::look_up(const KeyedClass& type) {
    static constexpr BaseCast no_cast{};
    const BaseCast*& cast = casts_[reinterpret_cast<std::uintptr_t>(&type)];
    if (cast == nullptr) {
        const bool is_its_key = pointer_.key_field.empty() ? type.is_first_key : type.key_field == pointer_.key_field;
        const BaseCast* found = find_cast(type.casts, pointer_.type);
        // A registry knows its base, which a description need not name.
        if (found == nullptr) found = ClassTables(context_, pointer_.type).of_type(type.casts.front().base).cast;
        cast = is_its_key && found != nullptr ? found : &no_cast;
    }
    latest_type_ = &type;
    latest_cast_ = cast != &no_cast ? cast : nullptr;
}

void* KeyIndex::several() {
    static const char marker = 0;
    return const_cast<char*>(&marker);
}

void KeyIndex::prepare(std::span<const Target> targets) {
    constexpr std::uint64_t most_room_per_key = 8;
    std::uint64_t lowest = UINT64_MAX;
    std::uint64_t highest = 0;
    std::size_t count = 0;
    for (const Target& target : targets) {
        if (target.type->key_type == Type::string) continue;
        lowest = std::min(lowest, target.key);
        highest = std::max(highest, target.key);
        ++count;
    }
    if (count == 0 || (highest - lowest) / most_room_per_key >= count) return;
    lowest_ = lowest;
    dense_.resize(static_cast<std::size_t>(highest - lowest) + 1);
}

void KeyIndex::add(const KeyView& key, void* address) {
    const auto set = [&](void*& slot) {
        has_repeats_ = has_repeats_ || slot != nullptr;
        slot = slot == nullptr ? address : several();
    };
    if (key.type == Type::string) {
        set(texts_[key.text]);
    } else if (!dense_.empty()) {
        set(dense_[static_cast<std::size_t>(key.number - lowest_)]);
    } else {
        set(sparse_[key.number]);
    }
}

void* KeyIndex::find_text(std::string_view text) const {
    const auto found = texts_.find(text);
    return found != texts_.end() ? found->second : nullptr;
}

std::string_view KeyIndex::nearest(std::string_view text) const {
    core::NearestName nearest(text);
    for (const auto& [key, address] : texts_) nearest.offer(key);
    return nearest.name();
}

std::string key_text(const KeyView& key) {
    if (key.type == Type::string) return core::quoted(key.text);
    const stream::Scalar number = number_in(key);
    return stream::scalar_text(number.value());
}

Error raw_pointer_needs_document() {
    return {ErrorCode::invalid, "a raw pointer needs a whole document; use cairn::save, load, encode or decode"};
}

void write_key(Output& out, std::string_view id, const KeyView& key) {
    if (key.type == Type::null) {
        out.record(id, Type::null, 0);
    } else if (key.type == Type::string) {
        out.string(id, key.text);
    } else {
        const stream::Scalar number = number_in(key);
        out.copy(id, number.value());
    }
}

std::optional<KeyView> read_any_key(Decoder& decoder, const Value& from, const Location& location) {
    if (from.type == Type::string) return view_of_key(text_of(from.bytes));
    if (std::int64_t number = 0; read_scalar(from, number)) return view_of_key(number);
    if (std::uint64_t number = 0; read_scalar(from, number)) return view_of_key(number);
    decoder.report.fail(location, Error(ErrorCode::wrong_type, "wanted an object's key, which is an integer or a "
                                                               "string, found " +
                                                                   stream::describe(from.type)));
    return std::nullopt;
}

} // namespace cairn::detail
