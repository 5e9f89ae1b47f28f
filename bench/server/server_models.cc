#include "randomtick/bench/server/server_models.h"

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>
#include <type_traits>

#include "randomtick/bench/design.h"
#include "randomtick/bench/models/blocks.h"
#include "randomtick/bench/models/model_chunk.h"
#include "randomtick/bench/models/model_pickers.h"
#include "randomtick/bench/scenes/scene.h"
#include "randomtick/bench/script.h"
#include "randomtick/bench/server/handlers.h"
#include "randomtick/bench/server/level.h"
#include "randomtick/bench/server/server.h"
#include "randomtick/bench/workloads.h"
#include "randomtick/world/height.h"
#include "randomtick/world/position.h"

namespace randomtick::bench {
namespace {

template <class Picker>
class ModelDesign final : public ServerDesign {
 public:
  ModelDesign(const Script& script, Level& level)
      : level_(level),
        height_(script.scene->height),
        flags_(script.facts[0].table()) {
    picker_.Seed(0);
  }

  void Prepare(Chunks chunks) override {
    for (Level::Chunk* chunk : chunks) chunk->Recount<Kept>(flags_);
  }

  void BlocksChanged(std::span<const BlockChange> changes) override {
    for (const auto& [chunk, pos, before, after] : changes) {
      const bool ticks = flags_[after] != 0;
      if (ticks != (flags_[before] != 0))
        chunk->template CellChanged<Kept>(height_.SectionAt(pos.y), CellOf(pos),
                                          ticks);
    }
  }

  void Tick(int speed, Handlers& handlers) override {
    picker_.Pick(level_.ticking(), {height_, flags_, speed}, handlers);
  }

  bool VisitsEverySection() const override {
    return std::same_as<Picker, ProbingPicker<false>> ||
           std::same_as<Picker, PaperPicker<false>>;
  }

  size_t BytesInsideChunk() const override {
    const size_t in_section = sizeof(ListedSection::ticking) +
                              (kLists ? sizeof(ListedSection::cells) : 0);
    return sizeof(Level::Chunk::mask) + in_section * height_.sections();
  }

 private:
  static constexpr bool kLists = std::derived_from<Picker, ListPicker>;
  using Kept =
      std::conditional_t<kLists, ListedSection, CountedSection<PackedBlocks>>;

  Level& level_;
  WorldHeight height_;
  const uint8_t* flags_;
  Picker picker_;
};

template <class Picker>
constexpr Design Model(std::string_view name, Promise promise) {
  return InServer<ModelDesign<Picker>>(
      {.name = name,
       .promise = promise,
       .is_baseline = true,
       .can_run = [](const Workload& /*workload*/, const Scene& scene) {
         return scene.height.sections() <= kMaxModelSections;
       }});
}

constexpr auto kDesigns = std::to_array<Design>({
    Model<LeafPicker>("leaf", Promise::kMean),
    Model<PaperPicker<true>>("paper_masked", Promise::kLaw),
    Model<PaperPicker<false>>("paper", Promise::kLaw),
    Model<ProbingPicker<true>>("steel", Promise::kSequence),
    Model<ProbingPicker<false>>("vanilla", Promise::kSequence),
});

}  // namespace

std::span<const Design> ServerModelDesigns() { return kDesigns; }

}  // namespace randomtick::bench
