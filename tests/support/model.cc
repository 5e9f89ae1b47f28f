#include "randomtick/tests/support/model.h"

#include <algorithm>
#include <cstdlib>
#include <memory>
#include <utility>
#include <vector>

#include "randomtick/selection/scan.h"
#include "randomtick/world/position.h"
#include "randomtick/world/state_id.h"

namespace randomtick::test {

bool Model::Apply(const Change& change) {
  using enum Change::Kind;
  const bool needs_chunk = change.kind == kWrite ||
                           change.kind == kReplaceSection ||
                           change.kind == kUnload || change.kind == kLight;
  if (needs_chunk && !chunks_.contains(change.pos)) return false;
  switch (change.kind) {
    case kWrite: {
      auto edited = std::make_shared<Cells>(cells(change.pos, change.section));
      for (const auto& [cell, state] : change.writes) (*edited)[cell] = state;
      chunks_[change.pos].sections[change.section] = std::move(edited);
      break;
    }
    case kReplaceSection:
      chunks_[change.pos].sections[change.section] = change.chunk.sections[0];
      break;
    case kLoad:
      chunks_[change.pos] = change.chunk;
      break;
    case kUnload:
      chunks_.erase(change.pos);
      break;
    case kLight:
      chunks_[change.pos].lit = change.flag;
      break;
    case kMovePlayer:
      players_[change.player] = {change.pos, change.distance};
      break;
    case kRemovePlayer:
      players_.erase(change.player);
      break;
    case kForce:
      forced_[change.pos] = change.flag;
      break;
    case kRules:
      break;
    case kFacts:
      facts_ = *change.facts;
      break;
  }
  return true;
}

bool Model::Ticks(ChunkPos pos) const {
  if (!chunks_.contains(pos) || !chunks_.at(pos).lit) return false;
  if (forced_.contains(pos) && forced_.at(pos)) return true;
  return std::ranges::any_of(players_, [pos](const auto& player) {
    const auto [center, distance] = player.second;
    return std::max(std::abs(pos.x - center.x), std::abs(pos.z - center.z)) <=
           distance;
  });
}

std::vector<ChunkPos> Model::GetTickingChunks() const {
  std::vector<ChunkPos> ticking;
  for (const auto& [pos, chunk] : chunks_) {
    if (Ticks(pos)) ticking.push_back(pos);
  }
  return ticking;
}

bool Model::IsEligible(ChunkPos pos, int section) const {
  return std::ranges::any_of(cells(pos, section), [this](StateId state) {
    return facts_.Ticks(state);
  });
}

bool Model::HasUnknownState() const {
  for (const auto& [pos, chunk] : chunks_) {
    if (!Ticks(pos)) continue;
    for (const std::shared_ptr<const Cells>& section : chunk.sections) {
      if (std::ranges::max(*section) >= facts_.size()) return true;
    }
  }
  return false;
}

std::vector<ScannedChunk> Model::Select() const {
  std::vector<ScannedChunk> selection;
  for (const auto& [pos, chunk] : chunks_) {
    if (!Ticks(pos)) continue;
    selection.push_back({pos, {}});
    for (int section = 0; section < height_.sections(); ++section) {
      if (IsEligible(pos, section))
        selection.back().sections.push_back(section);
    }
  }
  return selection;
}

}  // namespace randomtick::test
