#pragma once

#include <cairn/detail/reflect/description/adapters.hpp>

// Makes the objects that a load then fills.
namespace cairn::detail {

template <class T>
using FactoryOf = decltype(description<T>.make);

template <class T>
concept HasFactory = Described<T> && !std::is_same_v<FactoryOf<T>, NoFactory> && !is_a<FactoryOf<T>, OwnConstructor>;

/// `T()` is all that it takes.
template <class T>
concept MadeByDefault = std::is_default_constructible_v<T> && !HasFactory<T>;

template <class T>
concept HasHiddenConstructor =
    Described<T> && is_a<FactoryOf<T>, OwnConstructor> && requires { description<T>.make.call(Tag<T>()); };

/// A pair, a tuple or a `std::array`.
template <class T>
concept MadeOfParts = !Described<T> && !UserAdapted<T> && requires { std::tuple_size<T>::value; };

/// Calls `function<Part...>()` with the parts that a new `T` is made of.
template <class T, class Function>
constexpr auto with_first_parts(Function function) {
    if constexpr (MadeOfParts<T>) {
        return [&]<std::size_t... Index>(std::index_sequence<Index...>) {
            return function.template operator()<std::remove_cv_t<std::tuple_element_t<Index, T>>...>();
        }(std::make_index_sequence<std::tuple_size_v<T>>());
    } else {
        return function.template operator()<std::variant_alternative_t<0, T>>();
    }
}

template <class T>
constexpr bool can_make() {
    if constexpr (MadeByDefault<T> || HasFactory<T> || HasHiddenConstructor<T>) {
        return true;
    } else if constexpr (MadeOfParts<T> || is_a<T, std::variant>) {
        return with_first_parts<T>([]<class... Part>() { return (can_make<Part>() && ...); });
    } else {
        return false;
    }
}

template <class T>
concept Makeable = can_make<T>();

/// Fails if the context lacks an object that `make<T>` needs.
template <class T>
Result<void> check_factories([[maybe_unused]] const Context& context) {
    if constexpr (HasFactory<T>) {
        using Factory = SignatureOf<FactoryOf<T>>;
        static_assert(std::is_same_v<typename Factory::Return, T> && Factory::arity <= 1,
                      "A class's factory returns the object by value, and may take one object of the context.");
        if constexpr (Factory::arity == 1) {
            return call_in_context(context, [](typename Factory::template Parameter<0> /*wanted*/) {});
        }
    } else if constexpr (!MadeByDefault<T> && !HasHiddenConstructor<T>) {
        return with_first_parts<T>([&]<class... Part>() {
            Result<void> ready;
            static_cast<void>(((ready = check_factories<Part>(context)) && ...));
            return ready;
        });
    }
    return {};
}

/// Call `check_factories` first.
template <class T>
T make([[maybe_unused]] const Context& context) {
    if constexpr (MadeByDefault<T>) {
        return T();
    } else if constexpr (HasHiddenConstructor<T>) {
        return description<T>.make.call(Tag<T>());
    } else if constexpr (!HasFactory<T>) {
        return with_first_parts<T>([&]<class... Part>() { return T{make<Part>(context)...}; });
    } else if constexpr (SignatureOf<FactoryOf<T>>::arity == 0) {
        return description<T>.make();
    } else {
        using Wanted = std::remove_reference_t<typename SignatureOf<FactoryOf<T>>::template Parameter<0>>;
        if constexpr (std::is_same_v<Wanted, const Context>) {
            return description<T>.make(context);
        } else {
            return description<T>.make(*context.find<Wanted>());
        }
    }
}

/// False after a failure.
template <class T>
CAIRN_INLINE bool is_ready_to_make([[maybe_unused]] Decoder& decoder, [[maybe_unused]] const Location& location) {
    if constexpr (MadeByDefault<T>) {
        return true;
    } else {
        return decoder.report.outcome_of(location, check_factories<T>(decoder.context())) == Outcome::done;
    }
}

/// Makes an object that can't be moved, where a container wants it.
template <class T>
struct Maker {
    const Context& context;

    operator T() const { return make<T>(context); }
};

/// Calls `emplace` with what a new `T` is constructed from. Call `is_ready_to_make` first.
template <class T, class Emplace>
CAIRN_INLINE decltype(auto) emplace_new([[maybe_unused]] const Decoder& decoder, Emplace&& emplace) {
    if constexpr (MadeByDefault<T>) {
        return emplace();
    } else if constexpr (std::is_move_constructible_v<T>) {
        return emplace(make<T>(decoder.context()));
    } else {
        return emplace(Maker<T>{decoder.context()});
    }
}

template <class T>
constexpr void refuse_unmakeable() {
    static_assert(Makeable<T> || shape_of<T> == Shape::adapted,
                  "This type could never be loaded, as Cairn can't make one. Give it a default constructor, which may "
                  "be private with CAIRN_FRIEND_FIELDS, or add CAIRN_FACTORY(function) to its fields.");
}

} // namespace cairn::detail
