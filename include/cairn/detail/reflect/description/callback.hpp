#pragma once

#include <cairn/context.hpp>
#include <cairn/detail/reflect/description/names.hpp>
#include <cairn/result.hpp>

#include <functional>

// Calls to the game's own functions, which may want an object from the context, and may fail.
namespace cairn::detail {

template <class Returned, class... Parameters>
struct Signature {
    using Return = Returned;
    static constexpr std::size_t arity = sizeof...(Parameters);
    template <std::size_t Index>
    using Parameter = std::tuple_element_t<Index, std::tuple<Parameters...>>;
};

template <class Return, class... Parameters>
Signature<Return, Parameters...> signature_of(Return (*)(Parameters...));
template <class Return, class Class, class... Parameters>
Signature<Return, Class&, Parameters...> signature_of(Return (Class::*)(Parameters...));
template <class Return, class Class, class... Parameters>
Signature<Return, const Class&, Parameters...> signature_of(Return (Class::*)(Parameters...) const);
template <class Return, class Class, class... Parameters>
Signature<Return, const Class&, Parameters...> signature_of(Return (Class::*)(Parameters...) const&);
template <class Return, class Class, class... Parameters>
Signature<Return, Class&, Parameters...> signature_of(Return (Class::*)(Parameters...) &);
template <class Return, class Class, class... Parameters>
Signature<Return, Parameters...> signature_of_call(Return (Class::*)(Parameters...) const);
template <class Lambda>
decltype(signature_of_call(&Lambda::operator())) signature_of(const Lambda&);

template <class Function>
using SignatureOf = decltype(signature_of(std::declval<Function>()));

template <class T>
struct AsResult {
    using Type = Result<T>;
};
template <class T>
struct AsResult<Result<T>> {
    using Type = Result<T>;
};
template <>
struct AsResult<Error> {
    using Type = Result<void>;
};

template <class Returned>
using ResultOf = typename AsResult<std::remove_cvref_t<Returned>>::Type;

template <class Function, class... Arguments>
auto call_for_result(Function&& function, Arguments&&... arguments)
    -> ResultOf<std::invoke_result_t<Function, Arguments...>> {
    if constexpr (std::is_void_v<std::invoke_result_t<Function, Arguments...>>) {
        std::invoke(function, std::forward<Arguments>(arguments)...);
        return {};
    } else {
        return std::invoke(function, std::forward<Arguments>(arguments)...);
    }
}

CAIRN_API Error missing_from_context(std::string_view type);

/// Where `function` has one parameter more than is given, the context fills it.
template <class Function, class... Given>
auto call_in_context(const Context& context, const Function& function, Given&&... given)
    -> ResultOf<typename SignatureOf<Function>::Return> {
    if constexpr (SignatureOf<Function>::arity == sizeof...(Given)) {
        return call_for_result(function, std::forward<Given>(given)...);
    } else {
        using Wanted = std::remove_reference_t<typename SignatureOf<Function>::template Parameter<sizeof...(Given)>>;
        if constexpr (std::is_same_v<Wanted, const Context>) {
            return call_for_result(function, std::forward<Given>(given)..., context);
        } else {
            Wanted* object = context.find<Wanted>();
            if (object == nullptr) return missing_from_context(name_of_type<Wanted>());
            return call_for_result(function, std::forward<Given>(given)..., *object);
        }
    }
}

} // namespace cairn::detail
