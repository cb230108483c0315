#pragma once

#include <cairn/detail/access.hpp>
#include <cairn/detail/reflect/description/callback.hpp>
#include <cairn/detail/reflect/shapes.hpp>

// What the functions of an `Adapter` take and give.
namespace cairn::detail {

/// Whether `call_in_context` can call it with these arguments.
template <class Function, class... Given>
concept CallableInContext =
    std::is_invocable_v<Function, Given...> ||
    (SignatureOf<Function>::arity == sizeof...(Given) + 1 &&
     std::is_invocable_v<
         Function, Given...,
         std::remove_reference_t<typename SignatureOf<Function>::template Parameter<sizeof...(Given)>>&>);

template <class Function>
concept StaticFunction = std::is_function_v<std::remove_pointer_t<Function>> && SignatureOf<Function>::arity != 0;
template <class Function>
using Returned = typename ResultOf<typename SignatureOf<Function>::Return>::value_type;
template <class Function>
using FirstParameter = std::remove_cvref_t<typename SignatureOf<Function>::template Parameter<0>>;

template <class Function, class T>
concept IsToStored =
    StaticFunction<Function> && !std::is_void_v<Returned<Function>> && CallableInContext<Function, const T&>;
template <class Function, class T>
concept IsFromStored =
    StaticFunction<Function> &&
    ((std::is_void_v<Returned<Function>> && CallableInContext<Function, FirstParameter<Function>, T&>) ||
     (std::is_same_v<Returned<Function>, T> && CallableInContext<Function, FirstParameter<Function>>));

template <class Functions, class T>
concept AdaptsForWriting = IsToStored<decltype(&Functions::to_stored), T>;
template <class Functions, class T>
concept AdaptsForReading = IsFromStored<decltype(&Functions::from_stored), T>;

// These two stand in for a function that is missing or wrong, which keeps further errors from burying theirs.

template <class T>
struct NoToStored {
    static_assert(never<T>, "To save this type, its cairn::Adapter needs one `static Stored to_stored(const T&)`, "
                            "which is no template. It may take one object of the context, last.");
    static int to_stored(const T& /*value*/) { return 0; }
};

template <class T>
struct NoFromStored {
    static_assert(never<T>, "To load this type, its cairn::Adapter needs one `static T from_stored(Stored)` or "
                            "`static void from_stored(Stored, T&)`, which is no template. It may take one object of "
                            "the context, last.");
    static void from_stored(int /*stored*/, T& /*value*/) {}
};

template <class T>
using WritingAdapter = std::conditional_t<AdaptsForWriting<AdapterOf<T>, T>, AdapterOf<T>, NoToStored<T>>;
template <class T>
using ReadingAdapter = std::conditional_t<AdaptsForReading<AdapterOf<T>, T>, AdapterOf<T>, NoFromStored<T>>;

template <class T>
using ToStored = SignatureOf<decltype(&WritingAdapter<T>::to_stored)>;
template <class T>
using FromStored = SignatureOf<decltype(&ReadingAdapter<T>::from_stored)>;

/// The two may differ: a view can be written where a container is read.
template <class T>
using WrittenAs = typename ResultOf<typename ToStored<T>::Return>::value_type;
template <class T>
using ReadAs = std::remove_cvref_t<typename FromStored<T>::template Parameter<0>>;

/// What `from_stored` may borrow, since it is done with it before the bytes go.
template <class Stored>
concept BorrowedByAdapter = std::is_same_v<Stored, Record> || (Borrowed<Stored> && !std::is_same_v<Stored, Array>);

/// Stands for a member of an object, and lasts only as long as an expression.
template <class T>
concept Proxy = requires { T::is_proxy; };

/// One of the game's adapters that may find a name unknown.
template <class T>
concept MayRefuseName = UserAdapted<T> && AdaptsForReading<Adapter<T>, T> &&
                        is_a<typename SignatureOf<decltype(&Adapter<T>::from_stored)>::Return, Result>;

} // namespace cairn::detail
