#pragma once

#include <stddef.h>
#include <stdlib.h>
#include <string.h>

class __FlashStringHelper;
#ifdef ARDUINO_ARCH_ESP32
#define FPSTR(text) (reinterpret_cast<const __FlashStringHelper *>(text))
#define F(text) FPSTR(text)
#endif

// A String is invalid, and false, if it was made from a null pointer or has been moved from.
class String {
  // Lets `if (text)` build without letting a String pass for a number.
  typedef void (String::*Truth)() const;
  void truth() const {}

  template <class T>
  using IfText = decltype(String(*static_cast<const T *>(nullptr)));

 public:
  String(const char *text = "");
  String(const char *text, unsigned count) { concat(text, count); }
  String(const uint8_t *text, unsigned count) { concat(text, count); }
  String(const __FlashStringHelper *text) : String(reinterpret_cast<const char *>(text)) {}
  String(const String &other) { concat(other); }
  String(String &&other) { take(other); }
  explicit String(char c) { concat(&c, c != 0); }
  explicit String(unsigned char value, unsigned char base = 10) : String(+value, base) {}
  explicit String(int value, unsigned char base = 10) : String(long(value), base) {}
  explicit String(unsigned value, unsigned char base = 10) : String(value + 0UL, base) {}
  explicit String(long value, unsigned char base = 10);
  explicit String(unsigned long value, unsigned char base = 10);
  explicit String(double value, unsigned char decimals = 2);
#ifdef ARDUINO_ARCH_ESP32
  explicit String(long long value, unsigned char base = 10);
  explicit String(unsigned long long value, unsigned char base = 10);
  void clear() { remove(0); }
#endif
  ~String() { free(chars); }

  String &operator=(const String &other);
  String &operator=(String &&other) { return take(other), *this; }
  String &operator=(const char *text) { return *this = String(text); }
  // On the boards `text = 5` builds, by way of the class that holds a sum.
  template <class T, class = IfText<T>>
  String &operator=(const T &value) {
    return *this = static_cast<const String &>(String(value));
  }

  bool reserve(unsigned count);
  bool concat(const char *text, unsigned count);
  bool concat(const uint8_t *text, unsigned count) { return concat((const char *)text, count); }
  bool concat(char c) { return concat(&c, 1); }
  bool concat(const String &other) { return concat(other.c_str(), other.used); }
  template <class T, class = IfText<T>>
  bool concat(T value) {
    return concat(static_cast<const String &>(String(value)));
  }
  template <class T, class = IfText<T>>
  String &operator+=(const T &value) {
    concat(value);
    return *this;
  }

  operator Truth() const { return chars ? &String::truth : nullptr; }
  unsigned length() const { return used; }
  bool isEmpty() const { return used == 0; }
  const char *c_str() const { return chars; }
  char *begin() { return chars; }
  char *end() { return chars + used; }
  const char *begin() const { return chars; }
  const char *end() const { return chars + used; }

  int compareTo(const String &other) const { return strcmp(text(), other.text()); }
  bool equals(const String &other) const { return used == other.used && compareTo(other) == 0; }
  bool equalsIgnoreCase(const String &other) const;
  bool startsWith(const String &start, unsigned from = 0) const;
  bool endsWith(const String &ending) const;

  char charAt(unsigned index) const { return index < used ? chars[index] : 0; }
  void setCharAt(unsigned index, char c) { (*this)[index] = c; }
  char operator[](unsigned index) const { return charAt(index); }
  char &operator[](unsigned index);
  void toCharArray(char *buffer, unsigned size, unsigned from = 0) const;
  void getBytes(unsigned char *buffer, unsigned size, unsigned from = 0) const {
    toCharArray(reinterpret_cast<char *>(buffer), size, from);
  }

  int indexOf(const String &part, unsigned from = 0) const;
  int indexOf(char c, unsigned from = 0) const { return indexOf(String(c), from); }
  int lastIndexOf(const String &part, unsigned from = -1) const;
  int lastIndexOf(char c) const { return lastIndexOf(c, used - 1); }
  int lastIndexOf(char c, unsigned from) const { return from < used ? lastIndexOf(String(c), from) : -1; }
  String substring(unsigned from) const { return substring(from, used); }
  String substring(unsigned from, unsigned to) const;

  void replace(const String &part, const String &replacement);
  void replace(char c, char replacement) { replace(String(c), String(replacement)); }
  void remove(unsigned from, unsigned count = -1);
  void toLowerCase();
  void toUpperCase();
  void trim();

  long toInt() const { return atol(text()); }
  float toFloat() const { return toDouble(); }
  double toDouble() const { return atof(text()); }

 private:
  char *chars = nullptr;
  unsigned used = 0;
  unsigned capacity = 0;

  const char *text() const { return chars ? chars : ""; }
  void take(String &other);
};

// Either side of + may be anything that a String can be made from.
class StringSumHelper : public String {
 public:
  template <class T, class = decltype(String(*static_cast<const T *>(nullptr)))>
  StringSumHelper(const T &value) : String(value) {}
};
StringSumHelper operator+(const StringSumHelper &left, const StringSumHelper &right);

#define SIM_COMPARISON(op)                                                                       \
  inline bool operator op(const String &a, const String &b) { return a.compareTo(b) op 0; }      \
  inline bool operator op(const String &a, const char *b) { return a.compareTo(b) op 0; }        \
  inline bool operator op(const char *a, const String &b) { return 0 op b.compareTo(a); }
SIM_COMPARISON(==)
SIM_COMPARISON(!=)
SIM_COMPARISON(<)
SIM_COMPARISON(>)
SIM_COMPARISON(<=)
SIM_COMPARISON(>=)
#undef SIM_COMPARISON
