// The name that newer cores give to WString.h.
#include "WString.h"
