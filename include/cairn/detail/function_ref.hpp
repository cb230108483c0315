#pragma once

#include <memory>
#include <type_traits>
#include <utility>

namespace cairn::detail {

template <class Signature>
class FunctionRef;

/// Borrows a callable for the length of a call, as C++26's `std::function_ref` does. It takes a fraction of the code of
/// a `std::function`, which counts where every saved type has one.
template <class Return, class... Parameters>
class FunctionRef<Return(Parameters...)> {
public:
    template <class Callable>
        requires(!std::is_same_v<Callable, FunctionRef>)
    FunctionRef(const Callable& callable)
        : callable_(static_cast<const void*>(std::addressof(callable))),
          call_([](const void* target, Parameters... arguments) -> Return {
              return (*static_cast<const Callable*>(target))(std::forward<Parameters>(arguments)...);
          }) {}

    Return operator()(Parameters... arguments) const {
        return call_(callable_, std::forward<Parameters>(arguments)...);
    }

private:
    const void* callable_;
    Return (*call_)(const void*, Parameters...);
};

} // namespace cairn::detail
