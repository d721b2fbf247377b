// Arduino's String. An index past the end is never an error: it reads as 0 or does nothing.

String::String(const char *text) {
  if (text) concat(text, strlen(text));
}

String::String(long value, unsigned char base) {
  char text[DIGITS_SIZE];
  concat(writeSigned<uint32_t>(value, text, base));
}

String::String(unsigned long value, unsigned char base) {
  char text[DIGITS_SIZE];
  concat(writeDigits(value, text, base));
}

#ifdef ARDUINO_ARCH_ESP32
String::String(long long value, unsigned char base) {
  char text[DIGITS_SIZE];
  concat(writeSigned<uint64_t>(value, text, base));
}

String::String(unsigned long long value, unsigned char base) {
  char text[DIGITS_SIZE];
  concat(writeDigits(value, text, base));
}
#endif

String::String(double value, unsigned char decimals) {
#ifdef ARDUINO_ARCH_MBED
  if (decimals > 10) decimals = 10;
#endif
  // The width leaves room for a point, so String(5.0, 0) is " 5".
  used = capacity = asprintf(&chars, "%*.*f", decimals + 2, decimals, value);
}

void String::take(String &other) {
  if (this == &other) return;
  free(chars);
  chars = other.chars, used = other.used, capacity = other.capacity;
  other.chars = nullptr, other.used = other.capacity = 0;
}

String &String::operator=(const String &other) {
  if (this == &other) return *this;
  if (!other.chars) return *this = String(other);
  remove(0);
  concat(other);
  return *this;
}

bool String::reserve(unsigned count) {
  if (chars && count <= capacity) return true;
  chars = static_cast<char *>(realloc(chars, count + 1));
  chars[used] = 0;
  capacity = count;
  return true;
}

bool String::concat(const char *text, unsigned count) {
  if (!text) return false;
  // Growing may move this string's own characters, as in `text += text`.
  size_t ownOffset = uintptr_t(text) - uintptr_t(chars);
  reserve(used + count);
  memmove(chars + used, ownOffset < used ? chars + ownOffset : text, count);
  chars[used += count] = 0;
  return true;
}

StringSumHelper operator+(const StringSumHelper &left, const StringSumHelper &right) {
  StringSumHelper sum = left;
  if (!sum.concat(right.c_str(), right.length())) return static_cast<const char *>(nullptr);
  return sum;
}

bool String::equalsIgnoreCase(const String &other) const {
  return strcasecmp(text(), other.text()) == 0;
}

bool String::startsWith(const String &start, unsigned from) const {
  return chars && start.chars && from <= used && strncmp(chars + from, start.chars, start.used) == 0;
}

bool String::endsWith(const String &ending) const {
  return ending.used <= used && startsWith(ending, used - ending.used);
}

char &String::operator[](unsigned index) {
  static char nowhere;
  return index < used ? chars[index] : nowhere = 0;
}

void String::toCharArray(char *buffer, unsigned size, unsigned from) const {
  if (buffer) strlcpy(buffer, from < used ? chars + from : "", size);
}

int String::indexOf(const String &part, unsigned from) const {
  const char *found = from < used ? strstr(chars + from, part.text()) : nullptr;
  return found ? found - chars : -1;
}

int String::lastIndexOf(const String &part, unsigned from) const {
  if (part.isEmpty()) return -1;
  int index = from < used ? from : used - 1;
  while (index >= 0 && !startsWith(part, index)) index--;
  return index;
}

String String::substring(unsigned from, unsigned to) const {
  if (from > to) return substring(to, from);
  return from < used ? String(chars + from, min(to, used) - from) : String();
}

void String::replace(const String &part, const String &replacement) {
  if (isEmpty() || part.isEmpty()) return;
  String result;
  unsigned from = 0;
  for (int found; (found = indexOf(part, from)) >= 0; from = found + part.used) {
    result.concat(chars + from, found - from);
    result.concat(replacement);
  }
  result.concat(c_str() + from, used - from);
  *this = result;
}

void String::remove(unsigned from, unsigned count) {
  if (from >= used) return;
  if (count > used - from) count = used - from;
  used -= count;
  memmove(chars + from, chars + from + count, used - from + 1);
}

static char *changeCase(char *text, int (*change)(int)) {
  for (char *c = text; c && *c; c++) *c = change(*c);
  return text;
}

SIM_REPLACEABLE char *strlwr(char *text) { return changeCase(text, tolower); }
SIM_REPLACEABLE char *strupr(char *text) { return changeCase(text, toupper); }
void String::toLowerCase() { changeCase(chars, tolower); }
void String::toUpperCase() { changeCase(chars, toupper); }

void String::trim() {
  if (isEmpty()) return;
  unsigned from = 0, to = used;
  while (from < to && isspace(chars[from])) from++;
  while (from < to && isspace(chars[to - 1])) to--;
  *this = substring(from, to);
}
