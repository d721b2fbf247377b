#pragma once

namespace mbed {

template <class Signature>
class Callback;

// Holds a function, a method with its object, or a small lambda. It takes nothing from the heap, so
// a handler may make one.
template <class Result, class... Values>
class Callback<Result(Values...)> {
 public:
  Callback(Result (*function)(Values...) = nullptr) {
    if (function) hold(function);
  }

  template <class Functor, class = decltype(&Functor::operator())>
  Callback(Functor functor) {
    hold(functor);
  }

  template <class Object, class Class>
  Callback(Object *object, Result (Class::*method)(Values...)) {
    hold([=](Values... values) { return (object->*method)(values...); });
  }

  template <class First, class Given>
  Callback(Result (*function)(First *, Values...), Given *first) {
    hold([=](Values... values) { return function(first, values...); });
  }

  Result call(Values... values) const { return invoke(room, values...); }
  Result operator()(Values... values) const { return call(values...); }
  explicit operator bool() const { return invoke; }

 private:
  mutable uint64_t room[2] = {};
  Result (*invoke)(void *, Values...) = nullptr;

  template <class Functor>
  void hold(const Functor &functor) {
    static_assert(sizeof functor <= sizeof room && __is_trivially_copyable(Functor), "mbed::Callback");
    new (room) Functor(functor);
    invoke = [](void *held, Values... values) -> Result {
      return (*static_cast<Functor *>(held))(values...);
    };
  }
};

template <class Result, class... Values>
Callback<Result(Values...)> callback(Result (*function)(Values...)) {
  return function;
}

template <class Object, class Class, class Result, class... Values>
Callback<Result(Values...)> callback(Object *object, Result (Class::*method)(Values...)) {
  return {object, method};
}

template <class First, class Given, class Result, class... Values>
Callback<Result(Values...)> callback(Result (*function)(First *, Values...), Given *first) {
  return {function, first};
}

}  // namespace mbed
