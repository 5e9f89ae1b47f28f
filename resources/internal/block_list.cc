#include "randomtick/resources/internal/block_list.h"

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <numeric>
#include <string>
#include <string_view>
#include <system_error>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/status_macros.h"
#include "absl/status/statusor.h"
#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "randomtick/base/files.h"
#include "randomtick/resources/block_state.h"
#include "randomtick/resources/block_type.h"
#include "randomtick/resources/registry.h"
#include "randomtick/world/state_id.h"
#include "simdjson.h"

namespace randomtick {
namespace {

// On-demand parsing builds no tree, so memory stays near the file's size.
namespace json = simdjson::ondemand;

// Other projects have a blocks.json too, each of its own shape.
constexpr std::string_view kShapes =
    R"(. Two shapes of block list are read: the game's reports/blocks.json, )"
    R"({"NAME": {"properties": {...}, "states": [{"id": 0, ...}]}}, and the )"
    R"(blocks.json of minecraft-data from 1.13, [{"name": "NAME", )"
    R"("minStateId": 0, "maxStateId": 0, "defaultState": 0, "states": [...]}])";

template <class T>
constexpr std::string_view kKindOf = "a JSON object, {...}";
template <>
constexpr std::string_view kKindOf<json::array> = "a JSON array, [...]";
template <>
constexpr std::string_view kKindOf<std::string_view> = "text in quotes";
template <>
constexpr std::string_view kKindOf<uint64_t> =
    "a whole number from 0, without quotes or a point";
template <>
constexpr std::string_view kKindOf<bool> = "true or false";

// Reads a JSON value as a T, or says what `what` should have been.
template <class T, class Value>
absl::StatusOr<T> As(Value&& value, std::string_view what) {
  T result;
  const simdjson::error_code error = std::forward<Value>(value).get(result);
  if (error == simdjson::SUCCESS) [[likely]]
    return result;
  if (error == simdjson::NO_SUCH_FIELD)
    return absl::InvalidArgumentError(absl::StrCat(what, " is missing"));
  if (error == simdjson::INCORRECT_TYPE)
    return absl::InvalidArgumentError(
        absl::StrCat(what, " must be ", kKindOf<T>));
  return absl::InvalidArgumentError(
      absl::StrCat(what, ": ", simdjson::error_message(error)));
}

// Calls `visit(key, value)`, which returns a status, for each field.
template <class Value, class Visit>
absl::Status ForEachField(Value&& value, std::string_view what, Visit visit) {
  ABSL_ASSIGN_OR_RETURN(json::object object,
                        As<json::object>(std::forward<Value>(value), what));
  for (auto field : object) {
    ABSL_ASSIGN_OR_RETURN(const std::string_view key,
                          As<std::string_view>(field.unescaped_key(), what));
    ABSL_RETURN_IF_ERROR(visit(key, field.value()));
  }
  return absl::OkStatus();
}

template <class Value, class Visit>
absl::Status ForEachElement(Value&& value, std::string_view what, Visit visit) {
  ABSL_ASSIGN_OR_RETURN(json::array array,
                        As<json::array>(std::forward<Value>(value), what));
  for (auto element : array) ABSL_RETURN_IF_ERROR(visit(element));
  return absl::OkStatus();
}

template <class Value>
absl::StatusOr<StateId> AsId(Value&& value, std::string_view what) {
  ABSL_ASSIGN_OR_RETURN(const uint64_t id,
                        As<uint64_t>(std::forward<Value>(value), what));
  if (id < kMaxStates) return static_cast<StateId>(id);
  return absl::ResourceExhaustedError(absl::StrCat(
      what, " ", id, " is past the limit of ", kMaxStates, " states"));
}

template <class Value>
absl::Status ReadValues(Value&& list, BlockProperty& property) {
  return ForEachElement(
      std::forward<Value>(list), "a property's values",
      [&](auto element) -> absl::Status {
        ABSL_ASSIGN_OR_RETURN(
            const std::string_view value,
            As<std::string_view>(element, "a property's value"));
        // One too many is enough to have the block refused.
        if (property.values.size() <= BlockType::kMaxValues)
          property.values.push_back(absl::AsciiStrToLower(value));
        return absl::OkStatus();
      });
}

absl::Status AddProperty(BlockType& block, BlockProperty property) {
  block.properties.push_back(std::move(property));
  return block.properties.size() > BlockType::kMaxProperties
             ? block.CountCombinations().status()
             : absl::OkStatus();
}

// The combination that a state's "properties" name.
template <class Value>
absl::StatusOr<uint32_t> ReadCombination(Value&& properties,
                                         const BlockType& block) {
  std::array<uint32_t, BlockType::kMaxProperties> chosen;
  uint64_t seen = 0;
  ABSL_RETURN_IF_ERROR(ForEachField(
      std::forward<Value>(properties), "a state's properties",
      [&](std::string_view key, auto field) -> absl::Status {
        ABSL_ASSIGN_OR_RETURN(
            const std::string_view value,
            As<std::string_view>(field, "a property's value"));
        const auto same = [](std::string_view a, std::string_view b) {
          return a.size() == b.size() &&
                 (a == b || absl::EqualsIgnoreCase(a, b));
        };
        for (size_t i = 0; i < block.properties.size(); ++i) {
          if (!same(block.properties[i].name, key)) continue;
          const std::vector<std::string>& values = block.properties[i].values;
          chosen[i] = std::ranges::find_if(values,
                                           [&](const std::string& listed) {
                                             return same(listed, value);
                                           }) -
                      values.begin();
          if (chosen[i] == values.size()) break;
          seen |= uint64_t{1} << i;
          return absl::OkStatus();
        }
        return absl::InvalidArgumentError(
            absl::StrCat("a state has ", Quoted(key), " = ", Quoted(value),
                         ", which the block does not list"));
      }));
  uint32_t combination = 0;
  for (size_t i = 0; i < block.properties.size(); ++i) {
    if ((seen >> i & 1) == 0)
      return absl::InvalidArgumentError(
          absl::StrCat("a state lacks ", Quoted(block.properties[i].name)));
    combination = combination * block.properties[i].values.size() + chosen[i];
  }
  return combination;
}

// `room` is the number of states that the list may still have.
absl::Status ReadReportBlock(json::object object, size_t room,
                             BlockType& block) {
  constexpr StateId kNoId = ~StateId{0};
  if (auto properties = object["properties"];
      properties.error() != simdjson::NO_SUCH_FIELD) {
    ABSL_RETURN_IF_ERROR(ForEachField(
        properties, "\"properties\"",
        [&](std::string_view key, auto values) -> absl::Status {
          BlockProperty property = {absl::AsciiStrToLower(key), {}};
          ABSL_RETURN_IF_ERROR(ReadValues(values, property));
          return AddProperty(block, std::move(property));
        }));
  }
  ABSL_ASSIGN_OR_RETURN(const size_t count, block.CountCombinations());
  if (count > room)
    return absl::ResourceExhaustedError(
        absl::StrCat("the list passes the limit of ", kMaxStates, " states"));
  block.ids.assign(count, kNoId);
  int defaults = 0;
  ABSL_RETURN_IF_ERROR(ForEachElement(
      object["states"], "\"states\"", [&](auto state) -> absl::Status {
        StateId id = kNoId;
        uint32_t combination = 0;
        bool is_default = false;
        ABSL_RETURN_IF_ERROR(
            ForEachField(state, "a state",
                         [&](std::string_view key, auto value) -> absl::Status {
                           if (key == "id") {
                             ABSL_ASSIGN_OR_RETURN(id, AsId(value, "id"));
                           } else if (key == "default") {
                             ABSL_ASSIGN_OR_RETURN(
                                 is_default, As<bool>(value, "\"default\""));
                           } else if (key == "properties") {
                             ABSL_ASSIGN_OR_RETURN(
                                 combination, ReadCombination(value, block));
                           }
                           return absl::OkStatus();
                         }));
        if (id == kNoId)
          return absl::InvalidArgumentError("a state has no \"id\"");
        if (std::exchange(block.ids[combination], id) != kNoId) {
          return absl::InvalidArgumentError(absl::StrCat(
              "state ", id, " has the same properties as another"));
        }
        if (is_default) block.default_combination = combination;
        defaults += int{is_default};
        return absl::OkStatus();
      }));
  if (std::ranges::contains(block.ids, kNoId)) {
    return absl::InvalidArgumentError(absl::StrCat(
        "its properties make ", count, " states, but fewer are listed"));
  }
  return count == 1 || defaults == 1
             ? absl::OkStatus()
             : absl::InvalidArgumentError(
                   "exactly one of its states must be the \"default\"");
}

absl::StatusOr<BlockProperty> ReadPackageProperty(json::object object) {
  ABSL_ASSIGN_OR_RETURN(
      const std::string_view name,
      As<std::string_view>(object["name"], "a property's \"name\""));
  BlockProperty property = {absl::AsciiStrToLower(name), {}};
  ABSL_ASSIGN_OR_RETURN(
      const std::string_view type,
      As<std::string_view>(object["type"], "a property's \"type\""));
  if (auto values = object["values"];
      values.error() != simdjson::NO_SUCH_FIELD) {
    ABSL_RETURN_IF_ERROR(ReadValues(values, property));
  } else if (type == "bool") {
    property.values = {"true", "false"};
  } else if (type == "int") {
    ABSL_ASSIGN_OR_RETURN(const uint64_t count,
                          As<uint64_t>(object["num_values"], "\"num_values\""));
    for (size_t i = 0; i < std::min<uint64_t>(count, BlockType::kMaxValues + 1);
         ++i)
      property.values.push_back(absl::StrCat(i));
  }
  return property;
}

absl::Status ReadPackageBlock(json::object object, size_t room,
                              BlockType& block) {
  ABSL_ASSIGN_OR_RETURN(const std::string_view name,
                        As<std::string_view>(object["name"], "\"name\""));
  block.name = FullBlockName(name);
  ABSL_ASSIGN_OR_RETURN(const StateId default_id,
                        AsId(object["defaultState"], "\"defaultState\""));
  ABSL_ASSIGN_OR_RETURN(const StateId first,
                        AsId(object["minStateId"], "\"minStateId\""));
  ABSL_ASSIGN_OR_RETURN(const StateId last,
                        AsId(object["maxStateId"], "\"maxStateId\""));
  if (last < first || last - first >= room)
    return absl::InvalidArgumentError(
        "its range of ids is empty or overlaps others");
  block.ids.resize(last - first + 1);
  std::ranges::iota(block.ids, first);
  block.default_combination = default_id - first;
  ABSL_RETURN_IF_ERROR(ForEachElement(
      object["states"], "\"states\"", [&](auto element) -> absl::Status {
        ABSL_ASSIGN_OR_RETURN(const json::object entry,
                              As<json::object>(element, "a property"));
        ABSL_ASSIGN_OR_RETURN(BlockProperty property,
                              ReadPackageProperty(entry));
        return AddProperty(block, std::move(property));
      }));
  // Checked now, because a few bytes can declare a thousand values.
  ABSL_ASSIGN_OR_RETURN(const size_t count, block.CountCombinations());
  if (count == block.ids.size()) return absl::OkStatus();
  return absl::InvalidArgumentError(absl::StrCat("its properties make ", count,
                                                 " states, but it has ",
                                                 block.ids.size(), " ids"));
}

}  // namespace

absl::StatusOr<BlockRegistry> ParseBlockList(std::string_view text) {
  const simdjson::padded_string padded(text);
  json::parser parser;
  json::document document;
  json::json_type type = {};
  simdjson::error_code error = parser.iterate(padded).get(document);
  if (error == simdjson::SUCCESS) error = document.type().get(type);
  if (error != simdjson::SUCCESS) {
    return absl::InvalidArgumentError(
        absl::StrCat("not JSON in UTF-8: ", simdjson::error_message(error)));
  }

  std::vector<BlockType> blocks;
  size_t room = kMaxStates;
  const auto read_block = [&](std::string name, auto value, auto read) {
    BlockType& block = blocks.emplace_back();
    block.name = std::move(name);
    const absl::StatusOr<json::object> object =
        As<json::object>(value, "its entry");
    absl::Status status =
        object.ok() ? read(*object, room, block) : object.status();
    room -= block.ids.size();
    if (status.ok()) return status;
    return ErrorIn(
        absl::StrCat("block ", block.name.empty() ? absl::StrCat(blocks.size())
                                                  : Quoted(block.name)),
        status);
  };
  const auto read_package_block = [&](auto value) {
    return read_block("", value, ReadPackageBlock);
  };
  const auto read_report_block = [&](std::string_view name, auto value) {
    return read_block(FullBlockName(name), value, ReadReportBlock);
  };
  absl::Status status =
      type == json::json_type::array
          ? ForEachElement(document, "the list", read_package_block)
          : ForEachField(document, "the list", read_report_block);
  if (status.ok() && !document.at_end())
    status = absl::InvalidArgumentError("more text follows the list");
  if (status.ok()) return BlockRegistry::Create(std::move(blocks));

  const char* place = nullptr;
  if (document.current_location().get(place) != simdjson::SUCCESS)
    return status;
  return ErrorIn(
      absl::StrCat("near line ", 1 + std::count(padded.data(), place, '\n')),
      status);
}

absl::StatusOr<BlockRegistry> LoadBlockList(const std::filesystem::path& path) {
  std::filesystem::path file = path;
  std::error_code unreadable;  // Reading the file reports it.
  if (std::filesystem::is_directory(path, unreadable)) {
    file = path / "reports" / "blocks.json";
    if (!std::filesystem::exists(file, unreadable)) file = path / "blocks.json";
    if (!std::filesystem::exists(file, unreadable) && !unreadable) {
      return absl::NotFoundError(
          absl::StrCat(path.string(),
                       ": holds neither reports/blocks.json nor blocks.json"));
    }
  }
  ABSL_ASSIGN_OR_RETURN(const std::string text,
                        ReadFile(file, kMaxBlockListBytes));
  absl::StatusOr<BlockRegistry> registry = ParseBlockList(text);
  if (registry.ok()) return registry;
  absl::Status error = ErrorIn(file.string(), registry.status());
  if (!absl::IsInvalidArgument(error)) return error;
  return absl::InvalidArgumentError(absl::StrCat(error.message(), kShapes));
}

}  // namespace randomtick
