#include "randomtick/tests/support/c_calls.h"

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <set>
#include <span>
#include <stdexcept>
#include <type_traits>
#include <utility>
#include <vector>

#include "absl/log/absl_check.h"
#include "randomtick/randomtick.h"

namespace randomtick::test {
namespace {

// Chunks 0,0 to 3,0, each of two sections. States 1 to 3 tick.
constexpr int kChunks = 4;
constexpr int kSections = 2;
constexpr std::array<uint8_t, 6> kFacts = {0, 1, 2, 3, 0, 0};
constexpr std::array<uint16_t, 6> kPalette = {0, 1, 2, 3, 4, 5};
constexpr std::array<uint8_t, 6> kIsFour = {0, 0, 0, 0, 1, 0};

class Caller {
 public:
  explicit Caller(std::span<const uint8_t> script) : script_(script) {
    for (size_t i = 0; i < sections_.size(); ++i) {
      sections_[i].resize(4096);
      std::fill_n(sections_[i].begin(), 150 * i, 1 + i % 3);
    }
    const randomtick_tracker_def def = {sizeof def, 0, kSections, kFacts.data(),
                                        kFacts.size()};
    CheckOk(randomtick_tracker_create(&def, &tracker_));
    CheckOk(randomtick_queue_create(tracker_, &queue_));
    for (int i = 0; i < 2; ++i)
      CheckOk(randomtick_picker_create(tracker_, 1 + i, 0, &pickers_[i]));
    LoadAll();
  }

  std::set<randomtick_status> Play() {
    while (!script_.empty()) {
      const randomtick_status code = Call();
      ABSL_CHECK(code == RANDOMTICK_OK || *randomtick_last_error() != '\0');
      codes_.insert(code);
    }
    // With the script used up, nothing more is broken or null.
    for (randomtick_picker* picker : pickers_) randomtick_pass_end(picker);
    CheckOk(randomtick_set_facts(tracker_, kFacts.data(), kFacts.size()));
    LoadAll();
    CheckOk(
        randomtick_check(tracker_, storage_, kAll.data(), kChunks, nullptr));
    for (randomtick_picker* picker : pickers_)
      CheckOk(randomtick_picker_destroy(picker));
    CheckOk(randomtick_tracker_destroy(tracker_));
    CheckOk(randomtick_queue_chunk_unloaded(queue_, kAll[0]));
    randomtick_queue_destroy(queue_);
    randomtick_examined_destroy(examined_);
    return codes_;
  }

 private:
  static constexpr std::array<randomtick_chunk_pos, kChunks> kAll = {
      {{0, 0}, {1, 0}, {2, 0}, {3, 0}}};

  static void CheckOk(randomtick_status code) {
    ABSL_CHECK_EQ(code, RANDOMTICK_OK) << randomtick_last_error();
  }

  void LoadAll() {
    for (const randomtick_chunk_pos chunk : kAll) {
      CheckOk(randomtick_set_ticking(tracker_, chunk, true));
      CheckOk(randomtick_chunk_loaded(tracker_, chunk, nullptr, nullptr));
    }
  }

  int Byte() {
    if (script_.empty()) return 0;
    return std::exchange(script_, script_.subspan(1)).front();
  }
  // Now and then, the wrong value.
  template <class T>
  T Or(T right, std::type_identity_t<T> wrong = {}) {
    return Byte() < 248 ? right : wrong;
  }
  randomtick_tracker* Tracker() { return Or(tracker_); }
  randomtick_picker* Picker() { return Or(pickers_[Byte() % 2]); }
  randomtick_chunk_pos Chunk() {
    return Or(kAll[Byte() % kChunks], {INT32_MIN, 0});
  }
  int Section() { return Or(Byte() % kSections, kSections); }
  randomtick_examined* Examined() {
    return Byte() % 2 == 0 ? nullptr : examined_;
  }
  randomtick_storage Storage() {
    fault_ = Byte();
    return Or(storage_);
  }
  uint8_t& Block(randomtick_block_pos pos) {
    return sections_.at(pos.x / 16 * kSections + pos.y / 16)
        .at(pos.y % 16 * 256 + pos.z * 16 + pos.x % 16);
  }

  static bool Describe(void* context, randomtick_chunk_pos chunk,
                       int32_t section, void* /*handle*/,
                       randomtick_view* view) {
    auto& self = *static_cast<Caller*>(context);
    if (chunk.x < 0) return false;
    // The same bytes as an array or as words, with and without a palette.
    const bool packed = chunk.x % 2 == 1;
    view->layout = packed ? RANDOMTICK_LAYOUT_PACKED : RANDOMTICK_LAYOUT_ARRAY;
    view->bits = 8;
    view->data = self.sections_.at(chunk.x * kSections + section).data();
    view->element_size = packed ? 8 : 1;
    view->element_count = 4096 / view->element_size;
    if (section == 1) {
      view->palette = kPalette.data();
      view->entry_size = sizeof kPalette[0];
      view->entry_count = kPalette.size();
    }
    return self.script_.empty() || self.Break(*view);
  }

  // Each of these is a fault that the library can see.
  bool Break(randomtick_view& view) {
    if (fault_ == 255) return false;
    if (fault_ == 254) throw std::runtime_error("from the callback");
    if (fault_ == 253) view.layout = 9;
    if (fault_ == 252) view.axes = 3;
    if (fault_ == 251) view.element_size = 3;
    if (fault_ == 250) view.entry_size = 1;
    if (fault_ == 249) view.bits = 33;
    if (fault_ == 248) view.bits = 16;
    if (fault_ == 247) view.packing = 4;
    if (fault_ == 246) view.data = nullptr;
    if (fault_ == 245) view.palette = nullptr;
    if (fault_ == 244) view.element_count = SIZE_MAX;
    if (fault_ == 243) view.entry_count = 1;
    if (fault_ == 242) view.reserved[13] = 1;
    if (fault_ == 241 && !examining_) {
      ABSL_CHECK_EQ(randomtick_set_facts(tracker_, kFacts.data(), 1),
                    RANDOMTICK_ERROR_ORDER);
    }
    return true;
  }

  // Calls the direct or the queued form of a notification.
  randomtick_status Send(auto direct, auto queued, auto... arguments) {
    return Byte() % 2 == 0 ? direct(Tracker(), arguments...)
                           : queued(Or(queue_), arguments...);
  }

  randomtick_status Write() {
    const randomtick_block_pos pos = {Byte() % 64, Byte() % 32, Byte() % 16};
    const uint8_t state = Byte() % kFacts.size();
    const uint32_t before = Or<uint32_t>(std::exchange(Block(pos), state), 1);
    const uint32_t after = Or<uint32_t>(state, 2);
    return Byte() % 2 == 0
               ? Send(randomtick_block_changed, randomtick_queue_block_changed,
                      pos, before, after)
               : Send(randomtick_block_changed_to,
                      randomtick_queue_block_changed_to, pos, after);
  }

  randomtick_status SetRules() {
    const randomtick_waker waker = {Or(sizeof waker),
                                    {-(Byte() % 6), -1, 0},
                                    {1, 1, Byte() % 6},
                                    Or(kIsFour.data()),
                                    Or(kIsFour.data())};
    const randomtick_rest_rule rule = {Or(sizeof rule, SIZE_MAX),
                                       Or(kFacts.data()), Or(&waker),
                                       Or<size_t>(1, SIZE_MAX)};
    return randomtick_set_rest_rules(Tracker(), Or(&rule), Or<size_t>(1),
                                     Or(kFacts.size(), SIZE_MAX));
  }

  randomtick_status Examine() {
    randomtick_examiner* examiner = nullptr;
    randomtick_examiner_create(Tracker(), Or(&examiner));
    if (Byte() % 4 == 0) {
      randomtick_examiner* next = nullptr;
      randomtick_examiner_with_facts(examiner, Or(kFacts.data()), kFacts.size(),
                                     Or(&next));
      randomtick_examiner_destroy(std::exchange(examiner, next));
      if (Byte() % 2 == 0) randomtick_adopt(Tracker(), examiner);
    }
    randomtick_examined_destroy(std::exchange(examined_, nullptr));
    examining_ = true;
    const randomtick_status code =
        Byte() % 2 == 0
            ? randomtick_examine_chunk(examiner, Storage(), Chunk(), nullptr,
                                       Or(&examined_))
            : randomtick_examine_section(examiner, Storage(), Chunk(),
                                         Section(), nullptr, Or(&examined_));
    examining_ = false;
    randomtick_examiner_destroy(examiner);
    return code;
  }

  randomtick_status Begin() {
    const randomtick_pass_def def = {
        Or(sizeof def, 4), Or(Byte(), -1), Or(0U, 1U),
        Or<const randomtick_chunk_pos*>(nullptr, kAll.data()),
        Or<size_t>(0, kChunks)};
    return randomtick_pass_begin(Picker(), Storage(), Or(&def));
  }

  randomtick_status Next() {
    std::vector<randomtick_hit> hits(Byte() % 20);
    size_t count = 0;
    const randomtick_status code =
        randomtick_pass_next(Picker(), Storage(), Or(hits.data()), hits.size(),
                             Or(sizeof hits[0], 8), Or(&count));
    ABSL_CHECK_LE(count, hits.size());
    for (const randomtick_hit& hit : std::span(hits).first(count)) {
      ABSL_CHECK(hit.flags == RANDOMTICK_HIT_TURN ||
                 (Block(hit.pos) == hit.state && kFacts.at(hit.state) != 0));
    }
    return code;
  }

  randomtick_status Remake() {
    randomtick_picker*& picker = pickers_[Byte() % 2];
    CheckOk(randomtick_picker_destroy(std::exchange(picker, nullptr)));
    return randomtick_picker_create(Tracker(), Or(1 + Byte() % 2), Byte(),
                                    Or(&picker));
  }

  randomtick_status Call() {
    randomtick_selection selection = {};
    int32_t cell = 0;
    switch (Byte() % 26) {
      case 0:
        return Send(randomtick_chunk_loaded, randomtick_queue_chunk_loaded,
                    Chunk(), nullptr, Examined());
      case 1:
        return Send(randomtick_chunk_unloaded, randomtick_queue_chunk_unloaded,
                    Chunk());
      case 2:
        return Send(randomtick_set_ticking, randomtick_queue_set_ticking,
                    Chunk(), Byte() % 4 != 0);
      case 3:
        return Send(randomtick_section_replaced,
                    randomtick_queue_section_replaced, Chunk(), Section(),
                    Examined());
      case 4:
        return randomtick_set_facts(Tracker(), Or(kFacts.data()),
                                    Or(kFacts.size(), 2));
      case 5:
        return SetRules();
      case 6:
        return Examine();
      case 7:
        selection.struct_size = Or(sizeof selection);
        return randomtick_select(Tracker(), Storage(), Or(&selection));
      case 8:
        return randomtick_check(Tracker(), Storage(), Or(kAll.data()),
                                Or(kAll.size(), SIZE_MAX),
                                Or<randomtick_storage*>(nullptr, &storage_));
      case 9:
        return Remake();
      case 10:
        return randomtick_picker_seed(Picker(), Byte());
      case 11:
        return randomtick_picker_set_audit(Picker(), Byte() % 2 == 0);
      case 12:
        return randomtick_picker_draw(Picker(), Or(&cell));
      case 13:
        return randomtick_pass_end(Picker());
      case 14:
      case 15:
        return Begin();
      case 16:
      case 17:
      case 18:
      case 19:
        return Next();
      case 20:
        return randomtick_apply_queued(Tracker());
      case 21:
        return randomtick_picker_set_prefetch(Picker(), Or(Byte() % 3, 3));
      default:
        return Write();
    }
  }

  std::span<const uint8_t> script_;
  std::array<std::vector<uint8_t>, size_t{kChunks} * kSections> sections_;
  randomtick_storage storage_ = {Describe, this};
  int fault_ = 0;           // Of the views in the current call.
  bool examining_ = false;  // An examiner's callback may use the tracker.
  randomtick_tracker* tracker_ = nullptr;
  randomtick_queue* queue_ = nullptr;
  std::array<randomtick_picker*, 2> pickers_ = {};
  randomtick_examined* examined_ = nullptr;
  std::set<randomtick_status> codes_;
};

}  // namespace

std::set<randomtick_status> PlayCCalls(std::span<const uint8_t> script) {
  return Caller(script).Play();
}

}  // namespace randomtick::test
