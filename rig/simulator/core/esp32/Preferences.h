// Values that are kept in flash by a space and a key. The bench has them behind the EEPROM's bytes.
#pragma once

#include <Arduino.h>

typedef enum { PT_I8, PT_U8, PT_I16, PT_U16, PT_I32, PT_U32, PT_I64, PT_U64, PT_STR, PT_BLOB, PT_INVALID } PreferenceType;

#define SIM_ACCESSORS(Name, Type, kind, usual)                                                 \
  size_t put##Name(const char *key, Type value) { return _put(key, kind, &value, sizeof value); } \
  Type get##Name(const char *key, Type value = usual) { return _get(key, kind, &value, sizeof value), value; }

// A key that was put as another type reads as missing.
#pragma clang attribute push(__attribute__((nodebug)), apply_to = hasType(functionType))
class Preferences {
 public:
  // A space that was never opened for writing cannot be opened for reading.
  bool begin(const char *space, bool isReadOnly = false, const char * = nullptr) {
    if (_space[0] || !_isName(space)) return false;
    if (!_isLoaded) __sim::loadEeprom(_store, ROOM, FROM);
    _isLoaded = true;
    _isReadOnly = isReadOnly;
    strcpy(_space, space);
    if (_find("")) return true;
    if (isReadOnly) return end(), false;
    return _append("", PT_INVALID, "", 0), true;
  }
  void end() { _space[0] = 0; }
  bool isKey(const char *key) { return getType(key) != PT_INVALID; }
  PreferenceType getType(const char *key) { return _find(key) ? PreferenceType(_find(key)->type) : PT_INVALID; }
  bool remove(const char *key) { return _mayWrite() && _isName(key) && _erase(_find(key)); }
  bool clear() {
    for (Entry *entry = _first(); _mayWrite() && entry->type != BLANK;) {
      if (entry->key[0] && !strcmp(entry->space, _space)) _erase(entry);
      else entry = entry->next();
    }
    return _mayWrite();
  }

  SIM_ACCESSORS(Char, int8_t, PT_I8, 0)
  SIM_ACCESSORS(UChar, uint8_t, PT_U8, 0)
  SIM_ACCESSORS(Short, int16_t, PT_I16, 0)
  SIM_ACCESSORS(UShort, uint16_t, PT_U16, 0)
  SIM_ACCESSORS(Int, int32_t, PT_I32, 0)
  SIM_ACCESSORS(UInt, uint32_t, PT_U32, 0)
  SIM_ACCESSORS(Long, int32_t, PT_I32, 0)
  SIM_ACCESSORS(ULong, uint32_t, PT_U32, 0)
  SIM_ACCESSORS(Long64, int64_t, PT_I64, 0)
  SIM_ACCESSORS(ULong64, uint64_t, PT_U64, 0)
  SIM_ACCESSORS(Float, float, PT_BLOB, NAN)
  SIM_ACCESSORS(Double, double, PT_BLOB, NAN)

  size_t putBool(const char *key, bool value) { return putUChar(key, value); }
  bool getBool(const char *key, bool usual = false) { return getUChar(key, usual) == 1; }
  size_t putBytes(const char *key, const void *bytes, size_t count) { return bytes && count ? _put(key, PT_BLOB, bytes, count) : 0; }
  size_t getBytes(const char *key, void *bytes, size_t room) { return _get(key, PT_BLOB, bytes, room); }
  size_t getBytesLength(const char *key) { return _get(key, PT_BLOB, nullptr, 0); }
  size_t putString(const char *key, const char *text) { return text && _put(key, PT_STR, text, strlen(text) + 1) ? strlen(text) : 0; }
  size_t putString(const char *key, String text) { return putString(key, text.c_str()); }
  size_t getString(const char *key, char *text, size_t room) { return text && room ? _get(key, PT_STR, text, room) : 0; }
  String getString(const char *key, String usual = String()) { return getType(key) == PT_STR ? String(_find(key)->bytes()) : usual; }

 private:
  enum : size_t { FROM = 4096, ROOM = 4096, NAME_BYTES = 16, BLANK = 0xff };

  // Its bytes follow it. An entry with no key stands for its space, and blank flash for the end.
  struct __attribute__((packed)) Entry {
    uint8_t type;
    uint16_t count;
    char space[NAME_BYTES], key[NAME_BYTES];
    char *bytes() { return reinterpret_cast<char *>(this + 1); }
    Entry *next() { return reinterpret_cast<Entry *>(bytes() + count); }
    size_t offset() { return reinterpret_cast<uint8_t *>(this) - _store; }
  };

  static inline uint8_t _store[ROOM];
  static inline bool _isLoaded;
  char _space[NAME_BYTES] = "";
  bool _isReadOnly = false;

  static bool _isName(const char *name) { return name && name[0] && strlen(name) < NAME_BYTES; }
  static Entry *_first() { return reinterpret_cast<Entry *>(_store); }
  static Entry *_end() {
    Entry *entry = _first();
    while (entry->type != BLANK) entry = entry->next();
    return entry;
  }
  static void _save() { __sim::storeEeprom(_store, _end()->offset() + 1, FROM); }
  static bool _erase(Entry *entry) {
    if (!entry) return false;
    memmove(entry, entry->next(), _end()->offset() + 1 - entry->next()->offset());
    return _save(), true;
  }

  bool _mayWrite() { return _space[0] && !_isReadOnly; }
  Entry *_find(const char *key) {
    for (Entry *entry = _first(); key && _space[0] && entry->type != BLANK; entry = entry->next()) {
      if (!strcmp(entry->space, _space) && !strcmp(entry->key, key)) return entry;
    }
    return nullptr;
  }
  void _append(const char *key, PreferenceType type, const void *bytes, size_t count) {
    Entry *entry = _end();
    if (count >= ROOM || entry->offset() + sizeof(Entry) + count >= ROOM) __sim::lack("more than 4 kB of Preferences");
    *entry = {uint8_t(type), uint16_t(count), "", ""};
    strcpy(entry->space, _space);
    strcpy(entry->key, key);
    memcpy(entry->bytes(), bytes, count);
    entry->next()->type = BLANK;
    _save();
  }
  size_t _put(const char *key, PreferenceType type, const void *bytes, size_t count) {
    if (!_mayWrite() || !_isName(key)) return 0;
    _erase(_find(key));
    return _append(key, type, bytes, count), count;
  }
  // With nowhere to put it, this gives a value's size.
  size_t _get(const char *key, PreferenceType type, void *bytes, size_t room) {
    Entry *entry = _find(key);
    if (!entry || entry->type != type) return 0;
    if (!bytes || !room) return entry->count;
    return entry->count > room ? 0 : (memcpy(bytes, entry->bytes(), entry->count), entry->count);
  }
};
#pragma clang attribute pop

#undef SIM_ACCESSORS
