#pragma once

#include "Print.h"

enum LookaheadMode { SKIP_ALL, SKIP_NONE, SKIP_WHITESPACE };

// Nothing on the bench sends to the board, so whatever waits for input runs into its timeout.
class Stream : public Print {
 public:
  virtual int available() = 0;
  virtual int read() = 0;
  virtual int peek() = 0;

  void setTimeout(unsigned long ms) { timeoutMs = ms; }
  unsigned long getTimeout() { return timeoutMs; }

  bool find(const char *, size_t = 0) { return timeOut(); }
  bool find(char) { return timeOut(); }
  bool findUntil(const char *, const char *) { return timeOut(); }
  long parseInt(LookaheadMode = SKIP_ALL, char = 0) { return timeOut(); }
  float parseFloat(LookaheadMode = SKIP_ALL, char = 0) { return timeOut(); }
  size_t readBytes(void *, size_t count) { return count && timeOut(); }
  size_t readBytesUntil(char, void *, size_t count) { return count && timeOut(); }
  String readString() { return readStringUntil(0); }
  String readStringUntil(char) { return String("", timeOut()); }

 private:
  unsigned long timeoutMs = 1000;

  // Waits, and returns how much came: 0.
  int timeOut();
};
