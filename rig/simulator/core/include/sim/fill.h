// Stands in for the initialiser of an array of variable length: see compiler/variable-arrays.ts.
#pragma once

namespace __sim {

template <class T>
struct Element {
  typedef T Type;
};

template <class T>
void fill(const T *array, size_t bytes, std::initializer_list<typename Element<T>::Type> values) {
  const T *next = values.begin();
  for (size_t index = 0; index < bytes / sizeof(T); index++) {
    const_cast<T *>(array)[index] = next < values.end() ? *next++ : T();
  }
}

}  // namespace __sim
