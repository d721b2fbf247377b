// Reading text and numbers from a Stream.

int Stream::await(int (Stream::*take)()) {
  for (_startMillis = millis();;) {
    int c = (this->*take)();
    if (c >= 0 || millis() - _startMillis >= _timeout) return c;
  }
}

size_t Stream::readUpTo(int end, void *buffer, size_t count) {
  size_t used = 0;
  for (int c; used < count && (c = timedRead()) >= 0 && c != end;) {
    static_cast<char *>(buffer)[used++] = c;
  }
  return used;
}

String Stream::readUpTo(int end) {
  String text;
  for (int c; (c = timedRead()) >= 0 && c != end;) text += char(c);
  return text;
}

// The byte after the number stays unread.
String Stream::readNumber(LookaheadMode skip, char separator, bool withPoint) {
  auto belongs = [&](int c) { return isdigit(c) || (withPoint && c == '.'); };
  String number;
  int c;
  for (; !belongs(c = timedPeek()) && c != '-'; read()) {
    bool skips = skip == SKIP_ALL || (skip == SKIP_WHITESPACE && c > 0 && strchr(" \t\r\n", c));
    if (c < 0 || !skips) return number;
  }
  do {
    if (c != separator) number += char(c);
    if (c == '.' && c != separator) withPoint = false;
    read();
  } while (belongs(c = timedPeek()) || c == separator);
  return number;
}

// A number that is too long wraps around.
long Stream::parseInt(LookaheadMode skip, char separator) {
  UnwatchedHeap unwatched;
  String number = readNumber(skip, separator, false);
  unsigned long size = 0;
  for (char c : number) size = c == '-' ? 0 : size * 10 + (c - '0');
  return number[0] == '-' ? 0 - size : size;
}

float Stream::parseFloat(LookaheadMode skip, char separator) {
  UnwatchedHeap unwatched;
  return readNumber(skip, separator, true).toFloat();
}

bool Stream::findUntil(const void *text, const char *stop) {
  return findUntil(text, strlen(static_cast<const char *>(text)), *stop ? stop : nullptr, strlen(stop));
}

bool Stream::findUntil(const void *text, size_t length, const char *stop, size_t stopLength) {
  UnwatchedHeap unwatched;
  String recent;
  auto endsIn = [&](const void *part, size_t count) {
    return count <= recent.length() && memcmp(recent.end() - count, part, count) == 0;
  };
  while (!endsIn(text, length)) {
    int c = stop && endsIn(stop, stopLength) ? -1 : timedRead();
    if (c < 0) return false;
    if (recent.length() > length + stopLength) recent.remove(0, 1);
    recent += char(c);
  }
  return true;
}
