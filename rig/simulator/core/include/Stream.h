#pragma once

#include "Print.h"

enum LookaheadMode { SKIP_ALL, SKIP_NONE, SKIP_WHITESPACE };

// The timeout is for each byte, not for a whole call.
class Stream : public Print {
 public:
  virtual int available() = 0;
  virtual int read() = 0;
  virtual int peek() = 0;

  void setTimeout(unsigned long ms) { _timeout = ms; }
  unsigned long getTimeout() { return _timeout; }

  bool find(const void *text) { return findUntil(text, ""); }
  bool find(const void *text, size_t length) { return findUntil(text, length, nullptr, 0); }
  bool find(char c) { return find(&c, 1); }
  bool findUntil(const void *text, const char *stop);
  bool findUntil(const void *text, size_t length, const char *stop, size_t stopLength);

  // `separator` may lie among the digits, as a comma does in 1,000.
  long parseInt(LookaheadMode skip = SKIP_ALL, char separator = 1);
  float parseFloat(LookaheadMode skip = SKIP_ALL, char separator = 1);

  size_t readBytes(char *buffer, size_t count) { return readUpTo(-1, buffer, count); }
  size_t readBytes(uint8_t *buffer, size_t count) { return readUpTo(-1, buffer, count); }
  size_t readBytesUntil(char end, char *buffer, size_t count) { return readUpTo(end, buffer, count); }
  size_t readBytesUntil(char end, uint8_t *buffer, size_t count) { return readUpTo(end, buffer, count); }
  String readString() { return readUpTo(-1); }
  String readStringUntil(char end) { return readUpTo(end); }

 protected:
  // Libraries that derive from Stream use these names.
  unsigned long _timeout = 1000, _startMillis = 0;
  int timedRead() { return await(&Stream::read); }
  int timedPeek() { return await(&Stream::peek); }

 private:
  int await(int (Stream::*take)());
  size_t readUpTo(int end, void *buffer, size_t count);
  String readUpTo(int end);
  String readNumber(LookaheadMode skip, char separator, bool withPoint);
};
