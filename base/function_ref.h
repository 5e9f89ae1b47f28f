#ifndef RANDOMTICK_BASE_FUNCTION_REF_H_
#define RANDOMTICK_BASE_FUNCTION_REF_H_

#include <memory>
#include <type_traits>
#include <utility>

namespace randomtick::internal {

// A non-owning reference to a callable, like C++26's std::function_ref.
template <class Signature>
class FunctionRef;

template <class Return, class... Arguments>
class FunctionRef<Return(Arguments...)> {
 public:
  template <class Callable>
    requires std::is_invocable_r_v<Return, Callable&, Arguments...>
  FunctionRef(Callable&& callable)  // NOLINT(google-explicit-constructor,
                                    // bugprone-forwarding-reference-overload)
    requires(!std::is_same_v<std::remove_cvref_t<Callable>, FunctionRef>)
      : callable_(const_cast<void*>(
            static_cast<const void*>(std::addressof(callable)))),
        invoke_([](void* erased, Arguments... arguments) -> Return {
          return (*static_cast<std::remove_reference_t<Callable>*>(erased))(
              std::forward<Arguments>(arguments)...);
        }) {}

  Return operator()(Arguments... arguments) const {
    return invoke_(callable_, std::forward<Arguments>(arguments)...);
  }

 private:
  void* callable_;
  Return (*invoke_)(void*, Arguments...);
};

}  // namespace randomtick::internal

#endif  // RANDOMTICK_BASE_FUNCTION_REF_H_
