// The block list and the rules that are compiled into the library.

#ifndef RANDOMTICK_RESOURCES_INTERNAL_BUILTIN_H_
#define RANDOMTICK_RESOURCES_INTERNAL_BUILTIN_H_

#include "randomtick/resources/internal/rule_file.h"
#include "randomtick/resources/registry.h"

namespace randomtick {

// The blocks of Java Edition 26.1, with the game's ids. Takes about 1 ms.
BlockRegistry BuiltinBlocks();

// The rules of resources/builtin.rules.
RuleFile BuiltinRules();

}  // namespace randomtick

#endif  // RANDOMTICK_RESOURCES_INTERNAL_BUILTIN_H_
