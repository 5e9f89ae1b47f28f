#include "randomtick/world/anvil/spawn.h"

#include <cstdint>
#include <string>
#include <string_view>

#include "absl/status/status.h"
#include "absl/status/status_macros.h"
#include "absl/status/statusor.h"
#include "randomtick/base/files.h"
#include "randomtick/world/anvil/internal/compression.h"
#include "randomtick/world/anvil/internal/nbt.h"
#include "randomtick/world/anvil/world_folder.h"
#include "randomtick/world/position.h"

namespace randomtick::anvil {
namespace {

// Skips to the compound called `name`, and steps inside it.
bool Enter(NbtReader& nbt, std::string_view name) {
  while (const auto field = nbt.NextField()) {
    if (field->name == name) return nbt.EnterCompound(field->tag);
    nbt.Skip(field->tag);
  }
  return false;
}

// From 1.21.9, the spawn is a compound whose `pos` is x, y, z.
void ReadSpawnCompound(NbtReader& nbt, BlockPos& spawn) {
  while (const auto field = nbt.NextField()) {
    if (field->name != "pos") {
      nbt.Skip(field->tag);
    } else if (const std::string_view pos =
                   nbt.ReadArray(field->tag, Tag::kIntArray);
               pos.size() == 12) {
      spawn.x = static_cast<int32_t>(LoadBigEndian<uint32_t>(pos.data()));
      spawn.z = static_cast<int32_t>(LoadBigEndian<uint32_t>(&pos[8]));
    }
  }
}

absl::StatusOr<ChunkPos> Parse(std::string_view packed) {
  Decompressor decompressor;
  ABSL_ASSIGN_OR_RETURN(const std::string_view bytes,
                        decompressor.Inflate(Compression::kGzip, packed));
  NbtReader nbt(bytes);
  nbt.EnterRoot();
  BlockPos spawn;
  if (Enter(nbt, "Data")) {
    while (const auto field = nbt.NextField()) {
      if (field->name == "SpawnX" || field->name == "SpawnZ") {
        (field->name == "SpawnX" ? spawn.x : spawn.z) = nbt.ReadInt(field->tag);
      } else if (field->name == "spawn" && nbt.EnterCompound(field->tag)) {
        ReadSpawnCompound(nbt, spawn);
      } else {
        nbt.Skip(field->tag);
      }
    }
  }
  ABSL_RETURN_IF_ERROR(nbt.status());
  return ChunkOf(spawn);
}

}  // namespace

absl::StatusOr<ChunkPos> ReadSpawn(const WorldFolder& world) {
  if (world.level_dat.empty()) return ChunkPos();
  ABSL_ASSIGN_OR_RETURN(const std::string packed,
                        ReadPlainFile(world.level_dat, kMaxChunkBytes));
  const absl::StatusOr<ChunkPos> spawn = Parse(packed);
  if (spawn.ok()) return *spawn;
  return ErrorIn(world.level_dat.string(), spawn.status());
}

}  // namespace randomtick::anvil
