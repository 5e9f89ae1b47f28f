#include <cstddef>
#include <cstdint>
#include <string_view>

#include "absl/log/absl_check.h"
#include "absl/status/statusor.h"
#include "randomtick/resources/block_type.h"
#include "randomtick/resources/internal/rule_file.h"
#include "randomtick/resources/internal/tick_rules.h"

namespace randomtick::test {
namespace {

void Fuzz(std::string_view input) {
  const absl::StatusOr<RuleFile> file = RuleFile::Parse(input, "file");
  if (!file.ok()) {
    ABSL_CHECK(file.status().message().starts_with("file:"));
    return;
  }
  // The part of the built-in rules that RestLines depends on.
  constexpr std::string_view kBuiltin =
      "tag occluding wheat\nrest wheat age=0 until occluding above";
  const absl::StatusOr<TickRules> rules =
      TickRules::Compile(RuleFile::Parse(kBuiltin, "builtin").value(), *file);
  if (!rules.ok()) {
    ABSL_CHECK(rules.status().message().starts_with("file:"));
    return;
  }
  const BlockType listed = {
      "minecraft:wheat", {{"age", {"0", "7", "x"}}}, {0, 1, 2}};
  const BlockType bare = {"mod:crop",
                          {},
                          {0},
                          0,
                          /*from_save=*/true,
                          /*hides_properties=*/true};
  for (const BlockType& block : {listed, bare}) {
    const absl::StatusOr<TickRules::Verdict> verdict =
        rules->Judge(block, !block.from_save);
    if (!verdict.ok()) continue;
    ABSL_CHECK_EQ(rules->rest_lines().MakeRules(verdict->resting).size(),
                  block.ids.size());
  }
}

}  // namespace

}  // namespace randomtick::test

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  randomtick::test::Fuzz({reinterpret_cast<const char*>(data), size});
  return 0;
}
