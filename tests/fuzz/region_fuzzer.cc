#include <unistd.h>

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <fstream>
#include <string_view>

#include "absl/log/absl_check.h"
#include "absl/status/status.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "randomtick/world/anvil/loader.h"
#include "randomtick/world/anvil/saved_chunk.h"
#include "randomtick/world/state_id.h"

namespace randomtick::test {
namespace {

void Fuzz(std::string_view input) {
  const std::filesystem::path file = std::filesystem::temp_directory_path() /
                                     absl::StrCat("region-", getpid(), ".mca");
  std::ofstream(file, std::ios::binary) << input;
  anvil::LoadOptions options;
  options.threads = 1;
  options.on_damage = [](const absl::Status& damage) {
    ABSL_CHECK(absl::StrContains(damage.message(), ".mca: "));
    return absl::OkStatus();
  };
  const auto resolve = [](const anvil::SavedState& state) {
    return static_cast<StateId>(state.name.size());
  };
  anvil::LoadWorld({"", {file}, {}}, resolve, options).IgnoreError();
  std::filesystem::remove(file);
}

}  // namespace

}  // namespace randomtick::test

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  randomtick::test::Fuzz({reinterpret_cast<const char*>(data), size});
  return 0;
}
