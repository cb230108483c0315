#pragma once

#include <cairn/detail/reflect/description/enum_table.hpp>

#include <string>
#include <vector>

namespace cairn {

/// How an option's value is written. Specialise it for your own type, with:
///
///     static std::string format(const T&);
///     static std::optional<T> parse(std::string_view);
template <class T>
struct OptionText;

template <class T>
concept OptionValue = requires(const T& value, std::string_view text) {
    { OptionText<T>::format(value) } -> std::convertible_to<std::string>;
    { OptionText<T>::parse(text) } -> std::convertible_to<std::optional<T>>;
};

namespace detail {
CAIRN_API bool parse_option(std::string_view text, Type type, std::byte* value);
CAIRN_API std::string format_option(const Value& value);
/// Whether `text` is `label`, but for letter case and the space around it.
CAIRN_API bool is_label(std::string_view text, std::string_view label);
CAIRN_API std::optional<std::vector<std::string>> split_list(std::string_view text);
CAIRN_API std::string join_list(const std::vector<std::string>& items);
CAIRN_API std::optional<std::int64_t> parse_enumerators(std::string_view text, const EnumInfo& info);

template <class T>
struct NoOptionText {
    static_assert(never<T>, "An option of this type needs a cairn::OptionText<Type> with `static std::string "
                            "format(const Type&)` and `static std::optional<Type> parse(std::string_view)`. "
                            "For an enum, CAIRN_ENUM or CAIRN_FLAGS is enough.");

    // These keep further errors from burying that one.
    static std::string format(const T& /*value*/) { return {}; }
    static std::optional<T> parse(std::string_view /*text*/) { return std::nullopt; }
};

template <class T>
using TextOf = std::conditional_t<OptionValue<T>, OptionText<T>, NoOptionText<T>>;
} // namespace detail

/// A bool is written 0 or 1, and may be typed true, yes or on, and false, no or off.
template <detail::Scalar T>
    requires(!std::is_same_v<T, char>)
struct OptionText<T> {
    static std::string format(T value) {
        std::array<std::byte, sizeof(T)> bytes{};
        store_little(bytes.data(), value);
        return detail::format_option({detail::type_of_scalar<T>(), bytes});
    }
    static std::optional<T> parse(std::string_view text) {
        std::array<std::byte, sizeof(T)> bytes{};
        if (!detail::parse_option(text, detail::type_of_scalar<T>(), bytes.data())) return std::nullopt;
        return load_little<T>(bytes.data());
    }
};

/// Exactly as it stands, spaces included.
template <>
struct OptionText<std::string> {
    static std::string format(const std::string& value) { return value; }
    static std::optional<std::string> parse(std::string_view text) { return std::string(text); }
};

/// A name in any letter case. Flags are joined by `|`.
template <NamedEnum Enum>
struct OptionText<Enum> {
    static std::string format(Enum value) {
        if constexpr (info.are_flags) {
            // A number doesn't parse, so a value with a nameless bit is refused.
            const auto bits = static_cast<std::int64_t>(value);
            return detail::join_flags(info, bits).value_or(std::to_string(bits));
        } else {
            return std::string(enum_name(value).value_or(""));
        }
    }
    static std::optional<Enum> parse(std::string_view text) {
        const std::optional<std::int64_t> number = detail::parse_enumerators(text, info);
        return number ? std::optional(static_cast<Enum>(*number)) : std::nullopt;
    }

private:
    static constexpr const detail::EnumInfo& info = detail::EnumTable<Enum>::info;
};

/// `(1, 1, 10)`. The brackets may be left out, and an item may be in double quotes.
template <OptionValue Item>
struct OptionText<std::vector<Item>> {
    static std::string format(const std::vector<Item>& list) {
        std::vector<std::string> items;
        items.reserve(list.size());
        for (const auto& item : list) items.push_back(OptionText<Item>::format(item));
        return detail::join_list(items);
    }
    static std::optional<std::vector<Item>> parse(std::string_view text) {
        const std::optional<std::vector<std::string>> items = detail::split_list(text);
        if (!items) return std::nullopt;
        std::vector<Item> list;
        for (const std::string& item_text : *items) {
            std::optional<Item> item = OptionText<Item>::parse(item_text);
            if (!item) return std::nullopt;
            list.push_back(std::move(*item));
        }
        return list;
    }
};

template <OptionValue Item, std::size_t Size>
struct OptionText<std::array<Item, Size>> {
    static std::string format(const std::array<Item, Size>& list) {
        return OptionText<std::vector<Item>>::format({list.begin(), list.end()});
    }
    static std::optional<std::array<Item, Size>> parse(std::string_view text) {
        const std::optional<std::vector<Item>> items = OptionText<std::vector<Item>>::parse(text);
        if (!items || items->size() != Size) return std::nullopt;
        std::array<Item, Size> list{};
        for (std::size_t i = 0; i < Size; ++i) list[i] = (*items)[i];
        return list;
    }
};

} // namespace cairn
