// Prints the compact table of a block list; see third_party/minecraft_data.

#include <iostream>
#include <span>
#include <string>

#include "absl/status/status.h"
#include "absl/status/status_macros.h"
#include "randomtick/base/command.h"
#include "randomtick/resources/internal/block_list.h"
#include "randomtick/resources/internal/block_table.h"
#include "randomtick/resources/registry.h"

namespace randomtick {
namespace {

absl::Status Run(std::span<char* const> arguments) {
  if (arguments.size() != 1)
    return absl::InvalidArgumentError("give the path of one blocks.json");
  ABSL_ASSIGN_OR_RETURN(const BlockRegistry registry,
                        LoadBlockList(arguments[0]));
  ABSL_ASSIGN_OR_RETURN(const std::string table, WriteBlockTable(registry));
  std::cout << table;
  return absl::OkStatus();
}

}  // namespace

}  // namespace randomtick

int main(int argc, char** argv) {
  return randomtick::RunCommand(argc, argv,
                                "Prints the compact table of a block list. "
                                "Usage: make_block_table BLOCKS_JSON",
                                randomtick::Run);
}
