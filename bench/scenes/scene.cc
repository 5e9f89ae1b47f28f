#include "randomtick/bench/scenes/scene.h"

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/status_macros.h"
#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "randomtick/bench/scenes/block_kinds.h"
#include "randomtick/resources/state_catalog.h"
#include "randomtick/world/chunk.h"
#include "randomtick/world/packing.h"
#include "randomtick/world/section.h"
#include "randomtick/world/state_id.h"
#include "randomtick/world/ticking_area.h"

namespace randomtick::bench {

namespace {

absl::StatusOr<KnownStates> FindKnownStates(const StateCatalog& catalog) {
  const BlockRegistry& registry = catalog.registry();
  KnownStates states;
  for (StateId id = 0; id < registry.state_count(); ++id) {
    if (catalog.flags(id) == TickFlags()) states.inert.push_back(id);
  }
  if (states.inert.size() < 128)
    return absl::FailedPreconditionError(
        "the benchmark needs 128 states that do not tick");
  ABSL_ASSIGN_OR_RETURN(states.air, registry.Parse("air"));
  ABSL_ASSIGN_OR_RETURN(states.grass, registry.Parse("grass_block"));
  ABSL_ASSIGN_OR_RETURN(states.dirt, registry.Parse("dirt"));
  for (size_t age = 0; age < states.wheat.size(); ++age) {
    ABSL_ASSIGN_OR_RETURN(states.wheat[age],
                          registry.Parse(absl::StrCat("wheat[age=", age, "]")));
  }
  return states;
}

}  // namespace

absl::StatusOr<Scene> Scene::Create(std::string name, std::string description,
                                    const StateCatalog& catalog,
                                    WorldHeight height, ChunkSquare square) {
  ABSL_ASSIGN_OR_RETURN(KnownStates states, FindKnownStates(catalog));
  return Scene{.name = std::move(name),
               .description = std::move(description),
               .height = height,
               .facts = catalog.MakeFacts(),
               .rest_rules = catalog.MakeRestRules(),
               .states = std::move(states),
               .kinds = FindBlockKinds(catalog.registry()),
               .players = {square}};
}

SceneCounts Scene::Count() const {
  SceneCounts counts;
  const double share = 1 / static_cast<double>(columns.size());
  for (const Chunk& column : columns) {
    int ticking = 0;
    for (const Section& section : column.sections()) {
      const int below = ticking;
      section.ForEachState([&](StateId state, int cells) {
        if (facts.Ticks(state)) ticking += cells;
      });
      if (ticking > below) counts.eligible_sections += share;
      if (section.uniform()) counts.uniform_share += share / height.sections();
    }
    counts.ticking_blocks += share * ticking;
    counts.most_ticking_blocks = std::max(counts.most_ticking_blocks, ticking);
  }
  return counts;
}

void Scene::Repeat(int copies) {
  constexpr int kSpacing = 4096;
  const size_t once = chunks.size();
  const ChunkSquare square = players[0];
  for (int shift = kSpacing; shift < copies * kSpacing; shift += kSpacing) {
    for (size_t i = 0; i < once; ++i)
      chunks.push_back(
          {{chunks[i].pos.x + shift, chunks[i].pos.z}, chunks[i].column});
    players.push_back(
        {{square.center.x + shift, square.center.z}, square.distance});
  }
}

Chunk DeepCopy(const Chunk& chunk) {
  std::vector<Section> sections;
  sections.reserve(chunk.sections().size());
  for (const Section& section : chunk.sections()) {
    if (section.uniform()) {
      sections.push_back(section);
    } else {
      const auto [palette, words, packing] = section.packed();
      sections.push_back(Section::FromPacked(palette, words, packing).value());
    }
  }
  return Chunk(std::move(sections));
}

size_t GameLayoutBytes(const Chunk& chunk) {
  size_t bytes = 0;
  for (const Section& section : chunk.sections()) {
    const auto states = static_cast<size_t>(section.state_count());
    const int bits =
        states == 1 ? 0 : std::max<int>(4, std::bit_width(states - 1));
    bytes += sizeof(StateId) * states +
             sizeof(uint64_t) * WordCount<uint64_t>({bits});
  }
  return bytes;
}

}  // namespace randomtick::bench
