#include "randomtick/resources/internal/builtin.h"

#include "randomtick/resources/internal/block_table.h"
#include "randomtick/resources/internal/rule_file.h"
#include "randomtick/resources/registry.h"

// #embed is standard in C23 and C++26, and an extension in C++23.
#ifdef __clang__
#pragma clang diagnostic ignored "-Wc23-extensions"
#endif

namespace randomtick {
namespace {

// clang-format off
constexpr char kBlocks[] = {
#embed <third_party/minecraft_data/blocks.txt>
};
constexpr char kRules[] = {
#embed <resources/builtin.rules>
};
// clang-format on

}  // namespace

BlockRegistry BuiltinBlocks() {
  return ReadBlockTable({kBlocks, sizeof kBlocks});
}

RuleFile BuiltinRules() {
  return RuleFile::Parse({kRules, sizeof kRules}, "builtin.rules").value();
}

}  // namespace randomtick
