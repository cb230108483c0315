#pragma once

#include <cairn/detail/reflect/description/slicing.hpp>
#include <cairn/detail/reflect/description/wholeness.hpp>

// What the codecs are given in the place of a member that isn't stored as it lies.
namespace cairn::detail {

/// Stands for field `Index` of a `T`, which has a getter and a setter. An adapter stores it as its value.
template <class T, std::size_t Index, class Each>
struct Property {
    using Value = typename Each::MemberType;
    static constexpr auto accessors = static_cast<const Cell<Index, Each>&>(description<T>.cells).item.member;

    static constexpr bool is_proxy = true;

    T* object;
};

template <class T, std::size_t Index, class Each>
struct StandardAdapter<Property<T, Index, Each>> {
    static constexpr bool is_repeatable = false;
    using Self = Property<T, Index, Each>;

    static auto current(const Self& self) { return std::invoke(Self::accessors.get, std::as_const(*self.object)); }

    static auto to_stored(const Self& self) {
        using Given = decltype(std::invoke(Self::accessors.get, std::as_const(*self.object)));
        if constexpr (std::is_reference_v<Given> && OpenBase<std::remove_cvref_t<Given>>) {
            return copy_unless_sliced(std::invoke(Self::accessors.get, std::as_const(*self.object)));
        } else {
            return current(self);
        }
    }

    static Result<void> from_stored(typename Self::Value value, Self& self) {
        const auto set = [&]() -> decltype(auto) {
            return std::invoke(Self::accessors.set, *self.object, std::move(value));
        };
        if constexpr (std::is_same_v<decltype(set()), bool>) {
            return set() ? Result<void>() : refused_by_setter();
        } else if constexpr (std::is_same_v<decltype(set()), Result<void>>) {
            return set();
        } else {
            static_assert(!is_a<decltype(set()), Result>, "A setter that can fail returns a cairn::Status or a bool.");
            set();
            return {};
        }
    }
};

template <class T>
concept CharArray = FixedArray<T> && std::is_same_v<ElementOf<T>, char>;

template <class T>
inline constexpr std::size_t length_of = sizeof(T) / sizeof(ElementOf<T>);

CAIRN_API Error unterminated_text();

/// The text in an array of char, or in each of an array of those. `Copy` is the same as `std::array`s.
template <class T>
struct CharText {
    static_assert(never<T>, "CAIRN_TEXT takes an array of char, or an array of those. Put any other into a struct of "
                            "its own, or use std::string.");
};

template <CharArray T>
struct CharText<T> {
    using Views = std::string_view;
    using Copy = std::array<char, length_of<T>>;

    /// False if a text has no NUL.
    template <class Chars>
    static bool view(const Chars& chars, Views& text) {
        text = {std::data(chars), length_of<T>};
        text = text.substr(0, text.find('\0'));
        return text.size() < length_of<T>;
    }
    template <class Chars>
    static void assign(Chars& chars, Views text) {
        std::fill(std::copy(text.begin(), text.end(), std::begin(chars)), std::end(chars), '\0');
    }
};

template <class T>
    requires(FixedArray<T> && !CharArray<T>)
struct CharText<T> {
    using Inner = CharText<ElementOf<T>>;
    using Views = std::array<typename Inner::Views, length_of<T>>;
    using Copy = std::array<typename Inner::Copy, length_of<T>>;

    template <class Arrays>
    static bool view(const Arrays& arrays, Views& texts) {
        bool are_terminated = true;
        for (std::size_t i = 0; i < texts.size(); ++i) are_terminated &= Inner::view(arrays[i], texts[i]);
        return are_terminated;
    }
    template <class Arrays>
    static void assign(Arrays& arrays, const Views& texts) {
        for (std::size_t i = 0; i < texts.size(); ++i) Inner::assign(arrays[i], texts[i]);
    }
};

/// Stands for field `Index` of a `T`, which is declared as text.
template <class T, std::size_t Index, class Each>
struct TextMember {
    static constexpr bool is_proxy = true;

    T* object;

    [[nodiscard]] auto& chars() const {
        return object->*static_cast<const Cell<Index, Each>&>(description<T>.cells).item.member;
    }
};

/// It reads arrays of char too, as the member may have been stored whole.
template <class T, std::size_t Index, class Each>
struct StandardAdapter<TextMember<T, Index, Each>> {
    static constexpr bool is_repeatable = true;
    using Self = TextMember<T, Index, Each>;
    using Text = CharText<std::remove_cv_t<typename Each::MemberType>>;

    static Result<typename Text::Views> to_stored(const Self& self) {
        typename Text::Views text;
        if (!Text::view(self.chars(), text)) return unterminated_text();
        return text;
    }
    static typename Text::Copy current(const Self& self) {
        typename Text::Copy copy{};
        // The chars of a lone text may never have been set, and it is replaced whole.
        if constexpr (!CharArray<typename Text::Copy>) std::memcpy(&copy, &self.chars(), sizeof copy);
        return copy;
    }
    static Result<void> from_stored(const typename Text::Copy& stored, Self& self) {
        typename Text::Views text;
        if (!Text::view(stored, text)) return unterminated_text();
        Text::assign(self.chars(), text);
        return {};
    }
};

template <class T, std::size_t Index, class Each>
using ProxyFor = std::conditional_t<HasAccessors<Each>, Property<T, Index, Each>, TextMember<T, Index, Each>>;

} // namespace cairn::detail
