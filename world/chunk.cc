#include "randomtick/world/chunk.h"

#include <algorithm>
#include <cstddef>
#include <iterator>
#include <span>
#include <vector>

#include "randomtick/world/internal/bands.h"
#include "randomtick/world/internal/state_table.h"
#include "randomtick/world/section.h"

namespace randomtick {

Chunk::Chunk(std::vector<Section> sections, bool lit)
    : lit_(lit),
      sections_(std::make_move_iterator(sections.begin()),
                std::make_move_iterator(sections.end())) {
  while (tables_.size() * kBandSections < sections_.size())
    tables_.push_back(ListBand(tables_.size()));
}

internal::StateTable Chunk::ListBand(size_t band) const {
  const std::span<const Section> rest =
      sections().subspan(band * kBandSections);
  return internal::StateTable::Of(
      rest.first(std::min<size_t>(rest.size(), kBandSections)));
}

void Chunk::RebuildStateTables() {
  for (size_t band = 0; band < tables_.size(); ++band) {
    // A band that had too many states for a table is not tried again.
    if (tables_[band].unlisted != 0 && tables_[band].size != 0)
      tables_[band] = ListBand(band);
  }
}

}  // namespace randomtick
