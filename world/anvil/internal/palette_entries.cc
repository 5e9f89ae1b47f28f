#include "randomtick/world/anvil/internal/palette_entries.h"

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/hash/hash.h"
#include "absl/status/status.h"
#include "absl/status/status_macros.h"
#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "randomtick/base/files.h"
#include "randomtick/world/anvil/internal/formats.h"
#include "randomtick/world/anvil/internal/nbt.h"
#include "randomtick/world/anvil/saved_chunk.h"
#include "randomtick/world/state_id.h"

namespace randomtick::anvil {
namespace {

absl::Status NumericIds() {
  return absl::UnimplementedError(
      "its palette holds numeric state ids in place of names, which only the "
      "program that wrote it can read");
}

// Up to 26.2 an entry is {Name, Properties}. From 26.3 it is a name, a name
// wrapped as {"": name}, or {id, properties}.
absl::StatusOr<SavedState> ParseEntry(std::string_view bytes, int data_version,
                                      Tag tag) {
  constexpr size_t kMaxProperties = 64;
  if (IsNumber(tag) || IsArray(tag)) return NumericIds();
  if (bytes.size() > PaletteEntries::kMaxEntryBytes) {
    return absl::ResourceExhaustedError(
        "a palette entry is larger than the limit of 16 KiB");
  }
  SavedState state;
  bool new_form = true;
  NbtReader nbt(bytes);
  if (tag == Tag::kString) {
    state.name = nbt.ReadString(tag);
  } else if (nbt.EnterCompound(tag)) {
    while (const auto field = nbt.NextField()) {
      if (field->name == "Name" || field->name == "id" || field->name.empty()) {
        if (IsNumber(field->tag)) return NumericIds();
        state.name = nbt.ReadString(field->tag);
        new_form = field->name != "Name";
      } else if (field->name != "Properties" && field->name != "properties") {
        nbt.Skip(field->tag);
      } else if (nbt.EnterCompound(field->tag)) {
        while (const auto property = nbt.NextField()) {
          state.properties.emplace(property->name,
                                   nbt.ReadString(property->tag));
          if (state.properties.size() > kMaxProperties) {
            return absl::ResourceExhaustedError(
                absl::StrCat("a palette entry has more than ", kMaxProperties,
                             " properties"));
          }
        }
      }
    }
  }
  if (!nbt.ok()) return ErrorIn("a palette entry", nbt.status());
  if (state.name.empty())
    return absl::DataLossError("a palette entry has no name");
  // Only 26.3 and later write the new form.
  state.data_version =
      data_version == 0 && new_form ? kFirstWithBareDefaults : data_version;
  return state;
}

}  // namespace

uint32_t& PaletteEntries::SlotFor(std::string_view bytes, int data_version,
                                  Tag tag) {
  for (size_t at = absl::HashOf(bytes, data_version);; ++at) {
    uint32_t& slot = slots_[at & (slots_.size() - 1)];
    if (slot == 0) return slot;
    const Entry& entry = entries_[slot - 1];
    if (entry.bytes == bytes && entry.data_version == data_version &&
        entry.tag == tag)
      return slot;
  }
}

absl::Status PaletteEntries::Add(std::string_view bytes, int data_version,
                                 Tag tag) {
  // What parsing and registering an entry take beside its text.
  constexpr size_t kEntryOverhead = 128;
  ABSL_ASSIGN_OR_RETURN(SavedState state, ParseEntry(bytes, data_version, tag));
  bytes_ += bytes.size() + kEntryOverhead * (1 + state.properties.size() / 2);
  if (bytes_ > kMaxBytes) {
    return absl::AbortedError(
        absl::StrCat("the world's distinct block states pass the limit of ",
                     kMaxBytes >> 20, " MiB"));
  }
  new_states_.push_back(std::move(state));
  entries_.push_back({std::string(bytes), data_version, tag});
  size_t id = entries_.size() - 1;
  if (4 * entries_.size() > slots_.size()) {
    slots_.assign(2 * slots_.size(), 0);
    id = 0;
  }
  for (; id < entries_.size(); ++id) {
    const Entry& entry = entries_[id];
    SlotFor(entry.bytes, entry.data_version, entry.tag) =
        static_cast<uint32_t>(id + 1);
  }
  return absl::OkStatus();
}

absl::Status PaletteEntries::Identify(int data_version, Tag tag,
                                      std::span<const std::string_view> entries,
                                      std::vector<StateId>& ids) {
  ids.clear();
  for (const std::string_view entry : entries) {
    uint32_t slot = SlotFor(entry, data_version, tag);
    if (slot == 0) [[unlikely]] {
      ABSL_RETURN_IF_ERROR(Add(entry, data_version, tag));
      slot = static_cast<uint32_t>(entries_.size());
    }
    ids.push_back(slot - 1);
  }
  return absl::OkStatus();
}

absl::StatusOr<StateId> PaletteEntries::Air(int data_version) {
  std::vector<StateId> id;
  ABSL_RETURN_IF_ERROR(
      Identify(data_version, Tag::kString, {&kAirAsString, 1}, id));
  return id[0];
}

}  // namespace randomtick::anvil
