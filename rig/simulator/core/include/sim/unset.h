// Marks the read of a variable that has no value: see compiler/unset-variables.ts.
#pragma once

namespace __sim {

__attribute__((nomerge)) void unsetVariable(const char *name);

}  // namespace __sim
