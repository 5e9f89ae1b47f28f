#include "randomtick/world/anvil/internal/section_stream.h"

#include <algorithm>
#include <cstddef>
#include <filesystem>
#include <optional>
#include <ranges>
#include <string>
#include <string_view>
#include <thread>
#include <utility>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/status/status.h"
#include "absl/status/status_macros.h"
#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "randomtick/base/files.h"
#include "randomtick/base/status.h"
#include "randomtick/world/anvil/internal/chunk_decoder.h"
#include "randomtick/world/anvil/internal/compression.h"
#include "randomtick/world/anvil/internal/formats.h"
#include "randomtick/world/anvil/internal/ordered_work.h"
#include "randomtick/world/anvil/internal/region_file.h"
#include "randomtick/world/anvil/load_options.h"
#include "randomtick/world/anvil/saved_chunk.h"
#include "randomtick/world/anvil/world_folder.h"
#include "randomtick/world/internal/chunk_slots.h"
#include "randomtick/world/position.h"
#include "randomtick/world/section.h"
#include "randomtick/world/state_id.h"
#include "randomtick/world/ticking_area.h"

namespace randomtick::anvil {
namespace {

namespace fs = std::filesystem;

using Decoded = ChunkDecoder::Decoded;

constexpr int kSide = RegionFile::kSide;

// What a worker made of one row of a region file.
struct Row {
  std::vector<SavedState> new_states;
  std::vector<absl::StatusOr<Decoded>> chunks;
};

// A worker's tools and buffers.
class RowReader {
 public:
  Row Read(const fs::path& path, int z,
           const std::optional<ChunkSquare>& area) {
    if (path_ != &path) {
      path_ = &path;
      origin_ = RegionOrigin(path);
      region_ = RegionFile::Open(path);
    }
    Row row;
    if (!region_.ok()) {
      if (z == 0) row.chunks.emplace_back(region_.status());
      return row;
    }
    for (int slot = z * kSide; slot < (z + 1) * kSide; ++slot) {
      if (!region_->Has(slot) ||
          (area.has_value() && origin_.has_value() &&
           !area->Contains(SlotPosition(*origin_, slot))))
        continue;
      absl::StatusOr<Decoded> chunk = ReadSlot(slot);
      if (!chunk.ok()) {
        row.chunks.emplace_back(ErrorIn(PlaceOf(slot), chunk.status()));
      } else if (!area.has_value() || area->Contains(chunk->pos)) {
        row.chunks.push_back(std::move(chunk));
      }
    }
    row.new_states = decoder_.entries().TakeNew();
    return row;
  }

 private:
  std::string PlaceOf(int slot) const {
    return origin_.has_value() ? absl::StrCat(path_->string(), ": chunk ",
                                              SlotPosition(*origin_, slot))
                               : absl::StrCat(path_->string(), ": slot ", slot);
  }

  absl::StatusOr<Decoded> ReadSlot(int slot) {
    ABSL_ASSIGN_OR_RETURN(const RegionFile::Payload payload,
                          region_->Read(slot, buffer_));
    ABSL_ASSIGN_OR_RETURN(const std::string_view nbt,
                          decompressor_.Inflate(payload.method, payload.bytes));
    ABSL_ASSIGN_OR_RETURN(Decoded chunk, decoder_.Decode(nbt));
    // As in the game, the file and the slot place a chunk, whatever it says. It
    // is asked only for the region of a file whose name does not tell.
    chunk.pos = SlotPosition(origin_.value_or(RegionOriginOf(chunk.pos)), slot);
    ABSL_RETURN_IF_ERROR(
        internal::ToStatus(internal::CheckChunkPos(chunk.pos)));
    return chunk;
  }

  const fs::path* path_ = nullptr;
  std::optional<ChunkPos> origin_;
  absl::StatusOr<RegionFile> region_;
  std::string buffer_;
  Decompressor decompressor_;
  ChunkDecoder decoder_;
};

// Turns one worker's provisional ids into real ones. The resolver hears of a
// state when a delivered chunk first uses it, so the order in which it meets
// new states does not depend on which worker read what.
class IdMap {
 public:
  void Add(std::vector<SavedState> states) {
    states_.append_range(std::views::as_rvalue(states));
    ids_.resize(states_.size());
  }

  StateId Resolve(StateId provisional, StateResolver resolve) {
    std::optional<StateId>& id = ids_[provisional];
    if (!id.has_value()) id = resolve(std::exchange(states_[provisional], {}));
    return *id;
  }

 private:
  std::vector<SavedState> states_;
  std::vector<std::optional<StateId>> ids_;
};

bool MayOverlap(fs::path file, const std::optional<ChunkSquare>& area) {
  const std::optional<ChunkPos> origin =
      RegionOrigin(file.replace_extension(".mca"));
  if (!area.has_value() || !origin.has_value()) return true;
  return area->Contains(
      {std::clamp(area->center.x, origin->x, origin->x + kSide - 1),
       std::clamp(area->center.z, origin->z, origin->z + kSide - 1)});
}

absl::Status NothingFinished(const WorldFolder& folder, size_t unfinished) {
  return absl::FailedPreconditionError(absl::StrCat(
      folder.path.string(), ": ", folder.dimension,
      " has no finished chunk, and ", unfinished,
      " unfinished. The game finishes a chunk when a player comes near; "
      "Optimize World leaves those from before 1.13 unfinished"));
}

}  // namespace

absl::Status StreamSections(
    const WorldFolder& folder, StateResolver resolve,
    absl::FunctionRef<absl::Status(ChunkSections)> on_chunk,
    const LoadOptions& options) {
  bool only_unfinished = !options.area.has_value();
  size_t unfinished = 0;
  const auto report = [&](const absl::Status& damage) {
    only_unfinished = false;
    // A limit on the whole load is no one chunk's fault.
    const bool may_go_on = options.on_damage && !absl::IsAborted(damage);
    return may_go_on ? options.on_damage(damage) : damage;
  };
  for (const fs::path& file : folder.other_formats) {
    if (!MayOverlap(file, options.area)) continue;
    ABSL_RETURN_IF_ERROR(report(OtherFormatError(file)));
  }

  std::vector<fs::path> files = folder.region_files;
  std::erase_if(files, [&](const fs::path& file) {
    return !MayOverlap(file, options.area);
  });
  const size_t rows = files.size() * kSide;
  const size_t workers = std::clamp<size_t>(
      options.threads > 0 ? options.threads
                          : std::thread::hardware_concurrency(),
      1, std::max<size_t>(rows, 1));
  std::vector<RowReader> readers(workers);
  std::vector<IdMap> ids(workers);
  const auto read = [&](size_t worker, size_t row) {
    return readers[worker].Read(files[row / kSide],
                                static_cast<int>(row % kSide), options.area);
  };
  const auto deliver = [&](IdMap& map, Decoded& chunk) {
    if (chunk.sections.empty()) {
      ++unfinished;
      if (options.on_unfinished) options.on_unfinished(chunk.pos);
      return absl::OkStatus();
    }
    only_unfinished = false;
    for (Section& section : chunk.sections) {
      section.MapStates([&](StateId provisional) {
        return map.Resolve(provisional, resolve);
      });
    }
    return on_chunk({chunk.pos, chunk.min_y, std::move(chunk.sections)});
  };
  size_t rows_done = 0;
  const auto take = [&](size_t worker, Row row) -> absl::Status {
    ids[worker].Add(std::move(row.new_states));
    for (absl::StatusOr<Decoded>& chunk : row.chunks) {
      ABSL_RETURN_IF_ERROR(chunk.ok() ? deliver(ids[worker], *chunk)
                                      : report(chunk.status()));
    }
    if (options.on_progress)
      options.on_progress(static_cast<double>(++rows_done) /
                          static_cast<double>(rows));
    return absl::OkStatus();
  };
  ABSL_RETURN_IF_ERROR(RunInOrder(rows, workers, read, take));
  return only_unfinished && unfinished != 0
             ? NothingFinished(folder, unfinished)
             : absl::OkStatus();
}

}  // namespace randomtick::anvil
