#include "randomtick/census/census.h"

#include <algorithm>
#include <bit>
#include <chrono>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <ostream>
#include <ranges>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/status_macros.h"
#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "randomtick/base/table.h"
#include "randomtick/base/text.h"
#include "randomtick/census/awake_counter.h"
#include "randomtick/census/catalog_resolver.h"
#include "randomtick/resources/facts.h"
#include "randomtick/resources/state_catalog.h"
#include "randomtick/world/anvil/internal/section_stream.h"
#include "randomtick/world/anvil/load_options.h"
#include "randomtick/world/anvil/world_folder.h"
#include "randomtick/world/position.h"
#include "randomtick/world/section.h"
#include "randomtick/world/state_id.h"

namespace randomtick::census {
namespace {

constexpr int kDefaultSpeed = 3;

double ExpectedHits(uint64_t ticking_blocks) {
  return static_cast<double>(ticking_blocks) * kDefaultSpeed / kSectionCells;
}

std::string PaletteClassName(size_t index) {
  return index < 2 ? absl::StrCat(index + 1)
                   : absl::StrCat((1 << (index - 1)) + 1, "-", 1 << index);
}

// The share of random ticks that land on resting blocks.
double IdleShare(const CensusResult& result) {
  if (result.ticking_blocks == 0) return 0;
  return static_cast<double>(result.ticking_blocks - result.awake_blocks) /
         static_cast<double>(result.ticking_blocks);
}

// `ticks` is indexed by state.
ChunkCount CountChunk(const anvil::ChunkSections& chunk,
                      std::span<const uint8_t> ticks, CensusResult& result) {
  result.uses.resize(ticks.size());
  ChunkCount counted = {chunk.pos, 0};
  for (const Section& section : chunk.sections) {
    int ticking = 0;
    section.ForEachState([&](StateId state, int cells) {
      result.uses[state] += cells;
      ticking += ticks[state] * cells;
    });
    counted.ticking_blocks += ticking;
    result.eligible_sections += uint64_t{ticking != 0};
    ++result.palette_sizes[std::bit_width(
        static_cast<unsigned>(section.state_count() - 1))];
  }
  ++result.chunks;
  result.ticking_blocks += counted.ticking_blocks;
  return counted;
}

void KeepIfBusy(ChunkCount chunk, std::vector<ChunkCount>& busiest) {
  if (chunk.ticking_blocks == 0) return;
  busiest.insert(
      std::ranges::upper_bound(busiest, chunk.ticking_blocks, std::greater(),
                               &ChunkCount::ticking_blocks),
      chunk);
  if (busiest.size() > CensusResult::kListed) busiest.pop_back();
}

// Fills in the result's blocks. `awake` is indexed by state.
void SumByBlock(const StateCatalog& catalog, std::span<const uint64_t> awake,
                CensusResult& result) {
  std::map<std::string, BlockCount> by_name;
  for (StateId state = 0; state < result.uses.size(); ++state) {
    if (result.uses[state] == 0 || catalog.flags(state) == TickFlags())
      continue;
    const std::string& name = catalog.registry().block_of(state).name;
    BlockCount& block = by_name.try_emplace(name, name).first->second;
    block.ticking += result.uses[state];
    block.awake += awake[state];
    result.awake_blocks += awake[state];
  }
  result.blocks.assign_range(std::views::values(by_name));
  std::ranges::stable_sort(result.blocks, std::greater(), &BlockCount::ticking);
}

// The commonest ticking blocks, and any others among the commonest awake.
Table BlockTable(std::span<const BlockCount> blocks) {
  std::vector<uint64_t> awake(
      std::from_range, std::views::transform(blocks, &BlockCount::awake));
  std::ranges::sort(awake, std::greater());
  Table table = {"Commonest ticking blocks", {"block", "count", "awake"}, {}};
  for (const BlockCount& block : blocks) {
    if (table.rows.size() < CensusResult::kListed ||
        block.awake > awake[CensusResult::kListed])
      table.rows.push_back(
          {block.name, absl::StrCat(block.ticking), absl::StrCat(block.awake)});
  }
  return table;
}

}  // namespace

absl::StatusOr<CensusResult> CountBlocks(const anvil::WorldFolder& folder,
                                         StateCatalog& catalog,
                                         CensusOptions options,
                                         std::ostream& log) {
  CensusResult result;
  result.dimension = folder.dimension;
  result.folder = folder.path.string();
  // A format that we do not read would give the same line for every chunk. So
  // these are kept by their cause, with the first error and a count.
  std::map<std::string, std::pair<absl::Status, uint64_t>> by_format;
  anvil::LoadOptions load = {.threads = options.threads};
  load.on_unfinished = [&](ChunkPos) { ++result.unfinished_chunks; };
  load.on_damage = [&](const absl::Status& damage) {
    ++result.unreadable;
    const std::string_view message = damage.message();
    if (absl::IsUnimplemented(damage)) {
      auto& [first, count] =
          by_format[std::string(message.substr(message.rfind(':') + 1))];
      first.Update(damage);
      ++count;
    } else {
      log << "unreadable: " << Printable(message) << '\n';
    }
    return absl::OkStatus();
  };
  load.on_progress =
      [&, last = std::chrono::steady_clock::now()](double done) mutable {
        if (std::chrono::steady_clock::now() - last < std::chrono::seconds(2))
          return;
        last = std::chrono::steady_clock::now();
        log << absl::StrFormat("%3.0f%% of the files, %d chunks\n", 100 * done,
                               result.chunks);
      };
  std::vector<uint8_t> ticks;
  AwakeCounter awake_counter(folder, catalog);
  const auto count = [&](anvil::ChunkSections chunk) {
    for (StateId id = ticks.size(); id < catalog.registry().state_count(); ++id)
      ticks.push_back(uint8_t{catalog.flags(id) != TickFlags()});
    const ChunkCount counted = CountChunk(chunk, ticks, result);
    KeepIfBusy(counted, result.busiest_chunks);
    if (options.for_map) result.every_chunk.push_back(counted);
    return awake_counter.Add(std::move(chunk));
  };
  ABSL_RETURN_IF_ERROR(
      anvil::StreamSections(folder, CatalogResolver{&catalog}, count, load));
  for (const auto& [first, errors] : std::views::values(by_format)) {
    if (result.chunks == 0 && errors == result.unreadable) return first;
    log << "unreadable: " << Printable(first.message())
        << (errors == 1 ? "" : absl::StrCat(" (and ", errors - 1, " more)"))
        << '\n';
  }
  ABSL_ASSIGN_OR_RETURN(const std::vector<uint64_t> awake,
                        awake_counter.Finish());
  SumByBlock(catalog, awake, result);
  return result;
}

absl::StatusOr<CensusResult> TakeCensus(const anvil::WorldFolder& folder,
                                        StateCatalog& catalog, bool for_map,
                                        std::ostream& log) {
  ABSL_ASSIGN_OR_RETURN(
      CensusResult result,
      CountBlocks(folder, catalog, {.for_map = for_map}, log));
  ABSL_RETURN_IF_ERROR(catalog.CheckSavedStates());
  return result;
}

std::vector<Table> CensusResult::ToTables() const {
  Table totals = {
      absl::StrCat("Census of ", dimension, " in ", folder),
      {"what", "count"},
      {{"finished chunks", absl::StrCat(chunks)},
       {"unfinished chunks, not counted", absl::StrCat(unfinished_chunks)},
       {"eligible sections", absl::StrCat(eligible_sections)},
       {"ticking blocks", absl::StrCat(ticking_blocks)},
       {"of which awake", absl::StrCat(awake_blocks)},
       {"expected hits per tick at speed 3, if every chunk ticked",
        Figure(ExpectedHits(ticking_blocks))},
       {"share of hits that would do nothing",
        absl::StrFormat("%.2f%%", 100 * IdleShare(*this))}}};
  if (unreadable != 0)
    totals.rows.push_back(
        {"unreadable chunks or files, not counted", absl::StrCat(unreadable)});
  Table busiest = {
      "Busiest chunks", {"chunk x,z", "block x,z", "ticking blocks"}, {}, 2};
  for (const auto [pos, count] : busiest_chunks) {
    busiest.rows.push_back({absl::StrCat(pos),
                            absl::StrCat(pos.x * 16, ",", pos.z * 16),
                            absl::StrCat(count)});
  }
  Table palettes = {"Palette sizes", {"states", "sections"}, {}};
  for (size_t i = 0; i < kPaletteClasses; ++i) {
    if (palette_sizes[i] != 0)
      palettes.rows.push_back(
          {PaletteClassName(i), absl::StrCat(palette_sizes[i])});
  }
  return {totals, BlockTable(blocks), busiest, palettes};
}

std::string CensusResult::ToJson() const {
  const auto block = [](std::string* out, const BlockCount& entry) {
    absl::StrAppendFormat(out, R"({"name":%s,"count":%d})",
                          JsonString(entry.name), entry.ticking);
  };
  const auto awake = [](std::string* out, const BlockCount& entry) {
    absl::StrAppend(out, JsonString(entry.name), ":", entry.awake);
  };
  const auto chunk = [](std::string* out, ChunkCount entry) {
    absl::StrAppendFormat(out, R"({"x":%d,"z":%d,"ticking_blocks":%d})",
                          entry.pos.x, entry.pos.z, entry.ticking_blocks);
  };
  std::vector<std::string> palettes;
  for (size_t i = 0; i < kPaletteClasses; ++i) {
    if (palette_sizes[i] != 0)
      palettes.push_back(
          absl::StrCat(JsonString(PaletteClassName(i)), ":", palette_sizes[i]));
  }
  return absl::StrFormat(
      R"({"dimension":%s,"folder":%s,"chunks":%d,"eligible_sections":%d,)"
      R"("ticking_blocks":%d,"expected_hits_per_tick":%.3f,"unreadable":%d,)"
      R"("unfinished_chunks":%d,"awake_blocks":%d,"idle_hit_share":%.6f,)"
      R"("awake_by_block":{%s},"commonest_blocks":[%s],"busiest_chunks":[%s],)"
      R"("palette_sizes":{%s}})"
      "\n",
      JsonString(dimension), JsonString(folder), chunks, eligible_sections,
      ticking_blocks, ExpectedHits(ticking_blocks), unreadable,
      unfinished_chunks, awake_blocks, IdleShare(*this),
      absl::StrJoin(blocks, ",", awake),
      absl::StrJoin(std::span(blocks).first(std::min(blocks.size(), kListed)),
                    ",", block),
      absl::StrJoin(busiest_chunks, ",", chunk), absl::StrJoin(palettes, ","));
}

}  // namespace randomtick::census
