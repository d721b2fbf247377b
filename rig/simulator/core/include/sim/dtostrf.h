#pragma once

#ifdef __cplusplus
extern "C"
#endif
char *dtostrf(double value, signed char width, unsigned char decimals, char *text);
