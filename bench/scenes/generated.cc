#include "randomtick/bench/scenes/generated.h"

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/status/status.h"
#include "absl/status/status_macros.h"
#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "randomtick/base/random.h"
#include "randomtick/bench/scenes/scene.h"
#include "randomtick/resources/registry.h"
#include "randomtick/resources/state_catalog.h"
#include "randomtick/world/chunk.h"
#include "randomtick/world/height.h"
#include "randomtick/world/position.h"
#include "randomtick/world/section.h"
#include "randomtick/world/state_id.h"
#include "randomtick/world/ticking_area.h"

namespace randomtick::bench {
namespace {

constexpr int kPeriod = 17;  // In chunks.
constexpr int kFloor = -64;
constexpr int kCeiling = 128;  // Only air is above.
constexpr int kSeaLevel = 62;
constexpr int kLavaLevel = -55;

// The independent patterns that shape the land. Each cave takes two numbers.
enum Pattern { kHills, kBumps, kCold, kForest, kDrips, kCaves };

// A smooth pattern over the land, from 0 to 99: random values on a grid of
// `step` blocks, blended in between. `step` must divide the period.
int Noise(int pattern, int step, int x, int z) {
  const int points = kPeriod * 16 / step;
  const auto along_x = [&](int row) {
    const auto at = [&](int column) {
      return static_cast<int>(
          internal::Random((pattern * 256 + row % points) * 256 +
                           column % points)
              .Below(100));
    };
    return at(x / step) * (step - x % step) + at(x / step + 1) * (x % step);
  };
  return (along_x(z / step) * (step - z % step) +
          along_x(z / step + 1) * (z % step)) /
         (step * step);
}

// Draws one chunk's blocks. Inside it, x and z run from 0 to 15.
class ColumnMaker {
 public:
  explicit ColumnMaker(const BlockRegistry& registry) : registry_(registry) {}

  // `place` is from 0 to kPeriod - 1 on both axes.
  absl::StatusOr<Chunk> Make(ChunkPos place, bool farm) {
    place_ = place;
    random_ = internal::Random(place.z * kPeriod + place.x);
    Fill(kFloor, kFloor + 1, "bedrock");
    Fill(kFloor + 1, 0, "deepslate");
    Fill(0, kCeiling, "stone");
    if (farm) {
      ForEachSpot(&ColumnMaker::Plough);
    } else {
      AddVeins();
      ForEachSpot(&ColumnMaker::ShapeSurface);
      ForEachSpot(&ColumnMaker::CarveCaves);
      AddSprings();
      AddTrees();
    }
    if (!status_.ok()) {
      return absl::NotFoundError(absl::StrCat(
          "generated scenes need the game's blocks, so choose other --scenes: ",
          status_.message()));
    }
    std::vector<Section> sections;
    for (size_t i = 0; i < cells_.size(); i += kSectionCells) {
      sections.push_back(Section::FromCells(
          std::span(cells_).subspan(i).first<kSectionCells>()));
    }
    sections.resize(WorldHeight::Overworld().sections(), Section(Id("air")));
    return Chunk(std::move(sections));
  }

 private:
  StateId Id(std::string_view name) {
    if (const auto known = ids_.find(name); known != ids_.end())
      return known->second;
    const absl::StatusOr<StateId> id = registry_.Parse(name);
    status_.Update(id.status());
    return ids_[name] = id.value_or(0);
  }
  StateId& At(int x, int y, int z) {
    return cells_[(y - kFloor) * 256 + z * 16 + x];
  }
  // These two fill from `bottom` up to, and not including, `top`.
  void Fill(int bottom, int top, std::string_view name) {
    std::fill_n(&At(0, bottom, 0), (top - bottom) * 256, Id(name));
  }
  void Stack(int x, int z, int bottom, int top, std::string_view name) {
    const StateId id = Id(name);
    for (int y = bottom; y < top; ++y) At(x, y, z) = id;
  }
  void ForEachSpot(void (ColumnMaker::*shape)(int x, int z)) {
    for (int spot = 0; spot < 256; ++spot) (this->*shape)(spot % 16, spot / 16);
  }
  int Below(int bound) { return static_cast<int>(random_.Below(bound)); }
  bool OneIn(int chances) { return Below(chances) == 0; }
  int Sample(int pattern, int step, int x, int z) const {
    return Noise(pattern, step, place_.x * 16 + x, place_.z * 16 + z);
  }
  // The height of the topmost block of ground.
  int Ground(int x, int z) const {
    return 44 + (Sample(kHills, 68, x, z) * 4 + Sample(kBumps, 16, x, z)) / 11;
  }

  void Plough(int x, int z) {
    Stack(x, z, kSeaLevel, kCeiling, "air");
    if (x % 8 == 4 && z % 8 == 4) {
      At(x, kSeaLevel, z) = Id("water");
      return;
    }
    At(x, kSeaLevel, z) = Id("farmland[moisture=7]");
    At(x, kSeaLevel + 1, z) = Id(absl::StrCat(
        place_.x % 2 == 0 ? "wheat" : "carrots", "[age=", Below(7), "]"));
  }

  // Lumps of other rock and of ore, which give the palettes their usual sizes.
  void AddVeins() {
    for (int bottom = kFloor; bottom < 80; bottom += 16) {
      const auto add = [&](std::string_view name, int side) {
        if (OneIn(4)) return;
        const int x = Below(17 - side);
        const int y = bottom + 1 + Below(16 - side);
        const int z = Below(17 - side);
        for (int i = 0; i < side * side; ++i)
          Stack(x + i % side, z + i / side, y, y + 1 + Below(side), name);
      };
      for (const char* rock : {"granite", "diorite", "andesite", "gravel",
                               bottom < 0 ? "tuff" : "dirt"})
        add(rock, 6);
      for (const char* ore :
           {"coal", "iron", "copper", "gold", "lapis", "redstone"})
        add(absl::StrCat(bottom < 0 ? "deepslate_" : "", ore, "_ore"), 2);
    }
  }

  void ShapeSurface(int x, int z) {
    const int ground = Ground(x, z);
    const bool cold = Sample(kCold, 68, x, z) > 72;
    Stack(x, z, ground - 3, ground + 1, "dirt");
    Stack(x, z, ground + 1, kCeiling, "air");
    StateId& top = At(x, ground, z);
    StateId& above = At(x, ground + 1, z);
    if (ground < kSeaLevel) {
      if (ground > kSeaLevel - 3) top = Id("sand");
      Stack(x, z, ground + 1, kSeaLevel + 1, "water");
      if (cold) At(x, kSeaLevel, z) = Id("ice");
      if (ground < kSeaLevel - 5 && OneIn(40)) {
        const int tip = ground + 2 + Below(kSeaLevel - ground - 2);
        Stack(x, z, ground + 1, tip, "kelp_plant");
        At(x, tip, z) = Id("kelp[age=20]");
      } else if (ground < kSeaLevel - 1 && OneIn(8)) {
        above = Id("seagrass");
      }
    } else if (cold) {
      top = Id("grass_block[snowy=true]");
      above = Id("snow");
    } else if (!OneIn(300)) {  // The rest stays bare, for grass to spread to.
      top = Id("grass_block");
      if (ground == kSeaLevel && OneIn(100)) {
        Stack(x, z, ground + 1, ground + 3, "sugar_cane");
      } else if (OneIn(8)) {
        above = Id(OneIn(10) ? "poppy" : "fern");
      }
    }
  }

  // Caves wind at four depths. Lava floods the lowest.
  void CarveCaves(int x, int z) {
    for (int cave = 0; cave < 4; ++cave) {
      const int room = (Sample(kCaves + 2 * cave, 17, x, z) - 60) / 3;
      if (room < 2) continue;
      const int bottom = -60 + 24 * cave +
                         Sample(kCaves + 2 * cave + 1, 34, x, z) / 7 - room / 4;
      const int top = bottom + room;
      Stack(x, z, bottom, top, "air");
      Stack(x, z, bottom, std::min(top, kLavaLevel + 1), "lava");
      if (top <= kLavaLevel + 1) continue;
      if (OneIn(60)) At(x, top - 1, z) = Id("glow_lichen[up=true]");
      if (cave == 0 || room < 4 || Sample(kDrips, 68, x, z) < 50) continue;
      if (OneIn(24)) {
        At(x, top, z) = Id("dripstone_block");
        Stack(x, z, top - 1 - Below(3), top,
              "pointed_dripstone[vertical_direction=down]");
      }
      if (OneIn(8))
        Stack(x, z, bottom, bottom + 1 + Below(2), "pointed_dripstone");
    }
  }

  // Lone blocks of lava in the rock. Each makes a whole section eligible.
  void AddSprings() {
    for (int springs = Below(3); springs > 0; --springs) {
      const int spot = Below(256);
      At(spot % 16, Below(88) - 48, spot / 16) = Id("lava");
    }
  }

  void AddTrees() {
    const StateId air = Id("air");
    for (int trees = (Sample(kForest, 68, 8, 8) - 35) / 8; trees > 0; --trees) {
      const int x = 2 + Below(12);
      const int z = 2 + Below(12);
      const int ground = Ground(x, z);
      if (ground < kSeaLevel) continue;
      const std::string_view wood = OneIn(4) ? "birch" : "oak";
      const int top = ground + 5 + Below(3);
      for (int y = top - 3; y <= top; ++y) {
        const int reach = y < top - 1 ? 2 : 1;
        for (int dz = -reach; dz <= reach; ++dz) {
          for (int dx = -reach; dx <= reach; ++dx) {
            if (At(x + dx, y, z + dz) != air) continue;
            At(x + dx, y, z + dz) =
                Id(absl::StrCat(wood, "_leaves[distance=",
                                std::max(1, std::abs(dx) + std::abs(dz)), "]"));
          }
        }
      }
      At(x, ground, z) = Id("dirt");
      Stack(x, z, ground + 1, top, absl::StrCat(wood, "_log"));
    }
  }

  const BlockRegistry& registry_;
  absl::flat_hash_map<std::string, StateId> ids_;
  absl::Status status_;  // The first block that the registry lacks.
  ChunkPos place_;
  internal::Random random_{0};
  std::vector<StateId> cells_ =
      std::vector<StateId>(size_t{256} * (kCeiling - kFloor));
};

}  // namespace

absl::StatusOr<Scene> GenerateScene(std::string_view name,
                                    const StateCatalog& catalog, int distance) {
  const bool farm = name == "crops";
  const ChunkSquare square = {{0, 0}, distance};
  ABSL_ASSIGN_OR_RETURN(
      Scene scene,
      Scene::Create(std::string(name),
                    farm ? "generated fields" : "generated hills and caves",
                    catalog, WorldHeight::Overworld(), square));
  const int side = std::min(kPeriod, 2 * distance + 1);
  ColumnMaker maker(catalog.registry());
  for (int i = 0; i < side * side; ++i) {
    ABSL_ASSIGN_OR_RETURN(Chunk column, maker.Make({i % side, i / side}, farm));
    scene.columns.push_back(std::move(column));
  }
  ForEachChunk(square, std::nullopt, [&](ChunkPos pos) {
    scene.chunks.push_back(
        {pos, (pos.z + distance) % side * side + (pos.x + distance) % side});
  });
  return scene;
}

}  // namespace randomtick::bench
