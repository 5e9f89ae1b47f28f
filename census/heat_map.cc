#include "randomtick/census/heat_map.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>
#include <map>
#include <string>
#include <string_view>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "randomtick/base/text.h"
#include "randomtick/census/census.h"
#include "randomtick/world/position.h"

namespace randomtick::census {
namespace {

constexpr int kLeft = 80;
constexpr int kTop = 70;
constexpr int kSide = 520;
constexpr int kMaxTiles = 200;  // Along a side.

struct Shade {
  uint32_t from;
  std::string_view color;
};

constexpr auto kShades = std::to_array<Shade>({{0, "#dde1e6"},
                                               {1, "#fff1b8"},
                                               {64, "#fdd27a"},
                                               {256, "#f9a24b"},
                                               {512, "#ea6a32"},
                                               {1024, "#c4302b"},
                                               {2048, "#8a1538"},
                                               {4096, "#45093a"}});

std::string_view ColorOf(uint32_t blocks) {
  return std::prev(std::ranges::upper_bound(kShades, blocks, {}, &Shade::from))
      ->color;
}

std::string Legend(int y) {
  std::string svg;
  int x = kLeft;
  for (const Shade& shade : kShades) {
    absl::StrAppendFormat(
        &svg,
        R"(<rect x="%d" y="%d" width="14" height="14" fill="%s"/><text x="%d" y="%d">%d%s</text>)",
        x, y, shade.color, x + 18, y + 11, shade.from,
        shade.from == 0 ? "" : "+");
    x += kSide / static_cast<int>(kShades.size());
  }
  return svg;
}

}  // namespace

std::string DrawHeatMap(const CensusResult& result) {
  ChunkPos low =
      result.every_chunk.empty() ? ChunkPos() : result.every_chunk[0].pos;
  ChunkPos high = low;
  for (const auto [pos, blocks] : result.every_chunk) {
    low = {std::min(low.x, pos.x), std::min(low.z, pos.z)};
    high = {std::max(high.x, pos.x), std::max(high.z, pos.z)};
  }
  const int extent = std::max({high.x - low.x + 1, high.z - low.z + 1, 8});
  const int tile_chunks = (extent + kMaxTiles - 1) / kMaxTiles;
  const double tile_pixels =
      static_cast<double>(kSide) /
      std::ceil(static_cast<double>(extent) / tile_chunks);
  const double chunk_pixels = tile_pixels / tile_chunks;
  const int rows = (high.z - low.z) / tile_chunks + 1;
  const int bottom = kTop + static_cast<int>(std::ceil(rows * tile_pixels));

  // A tile shows its busiest chunk, so that a farm does not average away.
  std::map<ChunkPos, uint32_t> tiles;
  for (const auto [pos, blocks] : result.every_chunk) {
    uint32_t& most =
        tiles[{(pos.x - low.x) / tile_chunks, (pos.z - low.z) / tile_chunks}];
    most = std::max(most, blocks);
  }
  std::string body = "<g shape-rendering=\"crispEdges\">\n";
  for (const auto& [tile, blocks] : tiles) {
    absl::StrAppendFormat(&body,
                          "<rect x=\"%.2f\" y=\"%.2f\" width=\"%.2f\" "
                          "height=\"%.2f\" fill=\"%s\"/>\n",
                          kLeft + tile.x * tile_pixels,
                          kTop + tile.z * tile_pixels, tile_pixels + 0.1,
                          tile_pixels + 0.1, ColorOf(blocks));
  }
  body += "</g>";
  const auto step =
      static_cast<int>(std::bit_ceil(static_cast<unsigned>(extent) / 6 + 1));
  for (int x = (low.x + step - 1) & -step; x <= high.x; x += step) {
    const double at = kLeft + (x - low.x + 0.5) * chunk_pixels;
    absl::StrAppendFormat(
        &body,
        R"(<path d="M%.1f %dv5" stroke="#333"/><text x="%.1f" y="%d" text-anchor="middle">%d</text>)",
        at, kTop - 5, at, kTop - 9, x);
  }
  for (int z = (low.z + step - 1) & -step; z <= high.z; z += step) {
    const double at = kTop + (z - low.z + 0.5) * chunk_pixels;
    absl::StrAppendFormat(
        &body,
        R"(<path d="M%d %.1fh5" stroke="#333"/><text x="%d" y="%.1f" text-anchor="end">%d</text>)",
        kLeft - 5, at, kLeft - 8, at + 4, z);
  }
  const std::string title = absl::StrCat("Ticking blocks per chunk in ",
                                         EscapeMarkup(result.dimension));
  const std::string tiling =
      tile_chunks == 1 ? ""
                       : absl::StrFormat(" A tile is the busiest of %d x %d.",
                                         tile_chunks, tile_chunks);
  return absl::StrFormat(
      R"(<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 640 %d" width="640" font-family="sans-serif" font-size="12" role="img">
<title>%s</title><rect width="100%%" height="100%%" fill="#fff"/>
<text x="8" y="20" font-size="14" font-weight="bold">%s</text>
<text x="8" y="38">Chunk x across, chunk z down. White: no finished chunk.%s</text>
%s
%s
</svg>
)",
      bottom + 44, title, title, tiling, body, Legend(bottom + 16));
}

}  // namespace randomtick::census
