#include "randomtick/resources/state_catalog.h"

#include <algorithm>
#include <cstddef>
#include <map>
#include <memory>
#include <ranges>
#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_set.h"
#include "absl/status/status.h"
#include "absl/status/status_macros.h"
#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "randomtick/base/files.h"
#include "randomtick/resources/block_state.h"
#include "randomtick/resources/block_type.h"
#include "randomtick/resources/facts.h"
#include "randomtick/resources/internal/block_list.h"
#include "randomtick/resources/internal/builtin.h"
#include "randomtick/resources/internal/renames.h"
#include "randomtick/resources/internal/rest_lines.h"
#include "randomtick/resources/internal/rule_file.h"
#include "randomtick/resources/internal/tick_rules.h"
#include "randomtick/resources/registry.h"
#include "randomtick/resources/rest_rules.h"
#include "randomtick/world/state_id.h"

namespace randomtick {
namespace {

bool IsTheGames(const BlockType& block) {
  return block.name.starts_with(kGameNamespace);
}

// Truncates a pattern or a name, which may be megabytes long, for a message.
std::string Abbreviate(std::string_view text) {
  constexpr size_t kMaxLength = 200;
  return absl::StrCat(text.substr(0, kMaxLength),
                      text.size() > kMaxLength ? "..." : "");
}

// Block lists carry no version, so an old one is known by what it lacks.
absl::Status CheckAge(const BlockRegistry& registry,
                      const std::vector<std::string>& required_blocks) {
  if (std::ranges::none_of(registry.blocks(), IsTheGames))
    return absl::OkStatus();
  for (const std::string& name : required_blocks) {
    if (registry.Has(name)) continue;
    return absl::FailedPreconditionError(absl::StrCat(
        "the block list lacks ", Abbreviate(name),
        ", so it is older than the tick rules (built in: 1.21.11 to 26.4), and "
        "older versions tick differently. Pass --rules=FILE with the line "
        "\"older-list\" and a rule for each difference; for 1.21.4 that is "
        "\"never lightning_rod\". See docs/resources.md"));
  }
  return absl::OkStatus();
}

// Whether a pattern that matches one of the game's blocks looks meant for mods:
// it leaves the namespace open, as .*:.*_leaves does, or takes any name at all.
bool LooksMeantForMods(const TickRules& rules, int index,
                       std::string_view game_block) {
  const std::string_view name = rules.rules()[index].pattern.contains(':')
                                    ? game_block.substr(kGameNamespace.size())
                                    : "anything";
  const absl::StatusOr<std::vector<int>> matching =
      rules.RulesNaming(absl::StrCat("anymod:", name));
  return matching.ok() && std::ranges::contains(*matching, index);
}

// A pattern for the blocks of every mod in `registry`.
std::string PatternForMods(const BlockRegistry& registry) {
  std::set<std::string> mods;
  for (const BlockType& block : registry.blocks()) {
    if (!IsTheGames(block))
      mods.insert(NamePattern(block.name.substr(0, block.name.find(':'))));
  }
  if (mods.size() < 2) return (mods.empty() ? "mymod" : *mods.begin()) + ":.*";
  return absl::StrCat("(", absl::StrJoin(mods, "|"), "):.*");
}

}  // namespace

struct StateCatalog::Contents {
  // Judges the registry's blocks that have not been judged yet. If an
  // allocation fails, the next call takes up the same block again.
  void JudgeNewBlocks();

  BlockRegistry registry;
  TickRules rules;
  UnknownBlocks unknown_blocks;
  absl::flat_hash_set<std::string> builtin_names = {};

  size_t blocks_judged = 0;
  std::vector<TickFlags> flags = {};  // By id.
  std::vector<Resting> resting = {};  // By id.
  std::set<std::string> unknown_names = {};
  absl::Status first_error = {};

  // The user's rules, by index: those that have matched nothing, and those that
  // stop one of the game's blocks, with the first that each stops.
  std::set<int> unused_rules = {};
  std::map<int, std::string> stopping_rules = {};
};

void StateCatalog::Contents::JudgeNewBlocks() {
  flags.resize(registry.state_count());
  resting.resize(registry.state_count());
  for (; blocks_judged < registry.blocks().size(); ++blocks_judged) {
    const BlockType& block = registry.blocks()[blocks_judged];
    const absl::StatusOr<TickRules::Verdict> verdict =
        rules.Judge(block, builtin_names.contains(block.name));
    if (!verdict.ok()) {
      first_error.Update(verdict.status());
      continue;
    }
    for (size_t i = 0; i < block.ids.size(); ++i) {
      flags[block.ids[i]] = verdict->flags[i];
      resting[block.ids[i]] = verdict->resting[i];
    }
    if (!verdict->vouched) unknown_names.insert(block.name);
    for (const int rule : verdict->rules_used) unused_rules.erase(rule);
    if (verdict->stopped_by.has_value())
      stopping_rules.try_emplace(*verdict->stopped_by, block.name);
  }
}

StateCatalog::StateCatalog(std::unique_ptr<Contents> contents)
    : contents_(std::move(contents)) {}
StateCatalog::StateCatalog(StateCatalog&&) noexcept = default;
StateCatalog& StateCatalog::operator=(StateCatalog&&) noexcept = default;
StateCatalog::~StateCatalog() = default;

absl::StatusOr<StateCatalog> StateCatalog::Load(const CatalogOptions& options) {
  RuleFile builtin = BuiltinRules();
  RuleFile users;
  if (!options.rules.empty()) {
    ABSL_ASSIGN_OR_RETURN(const std::string text,
                          ReadFile(options.rules, RuleFile::kMaxBytes));
    ABSL_ASSIGN_OR_RETURN(users, RuleFile::Parse(text, options.rules.string()));
  }
  std::vector<std::string> required_blocks = users.required_blocks;
  if (!users.allows_older_list)
    required_blocks.append_range(builtin.required_blocks);
  ABSL_ASSIGN_OR_RETURN(TickRules rules, TickRules::Compile(std::move(builtin),
                                                            std::move(users)));

  StateCatalog catalog(std::make_unique<Contents>(
      BuiltinBlocks(), std::move(rules), options.unknown_blocks));
  Contents& contents = *catalog.contents_;
  for (const BlockType& block : contents.registry.blocks())
    contents.builtin_names.insert(block.name);
  contents.unused_rules.insert_range(
      std::views::iota(contents.rules.first_of_user(),
                       static_cast<int>(contents.rules.rules().size())));
  if (!options.block_list.empty()) {
    ABSL_ASSIGN_OR_RETURN(contents.registry, LoadBlockList(options.block_list));
  }
  contents.JudgeNewBlocks();

  absl::Status status = CheckAge(contents.registry, required_blocks);
  status.Update(catalog.CheckSavedStates());
  if (status.ok()) return catalog;
  if (options.block_list.empty()) return status;
  return ErrorIn(options.block_list.string(), status);
}

const BlockRegistry& StateCatalog::registry() const {
  return contents_->registry;
}

TickFlags StateCatalog::flags(StateId id) const { return contents_->flags[id]; }

Facts StateCatalog::MakeFacts() const { return Facts(contents_->flags); }

RestRules StateCatalog::MakeRestRules() const {
  return contents_->rules.rest_lines().MakeRules(contents_->resting);
}

StateId StateCatalog::ResolveSaved(const BlockState& state, int data_version) {
  constexpr int kFirstWithBareDefaults = 5006;
  BlockRegistry& registry = contents_->registry;
  BlockState renamed = state;
  // With no version, a name that is still in use is taken as it stands.
  if (data_version != 0 || !registry.Has(state.name)) {
    for (std::string& name : LaterNames(state.name, data_version)) {
      // An older block list may stop short of the last name.
      if (registry.Has(name)) renamed.name = std::move(name);
    }
  }
  const StateId id =
      registry.FindOrAdd(renamed, data_version >= kFirstWithBareDefaults);
  contents_->JudgeNewBlocks();
  return id;
}

absl::Status StateCatalog::CheckSavedStates() const {
  constexpr size_t kMaxShown = 20;
  const std::set<std::string>& names = unknown_names();
  if (!contents_->first_error.ok() || names.empty() ||
      contents_->unknown_blocks == UnknownBlocks::kInert)
    return contents_->first_error;
  std::vector<std::string> shown;
  for (const std::string& name : std::views::take(names, kMaxShown))
    shown.push_back(Quoted(name));
  if (names.size() > kMaxShown)
    shown.push_back(absl::StrCat("and ", names.size() - kMaxShown, " more"));
  return absl::FailedPreconditionError(absl::StrCat(
      "no tick rule vouches for ", absl::StrJoin(shown, ", "),
      ". Pass --rules=FILE to say which of them tick (see docs/resources.md), "
      "or --unknown_blocks=inert to count them as not ticking"));
}

const std::set<std::string>& StateCatalog::unknown_names() const {
  return contents_->unknown_names;
}

std::vector<std::string> StateCatalog::Warnings() const {
  std::vector<std::string> warnings;
  for (const auto& [index, block] : contents_->stopping_rules) {
    const Rule& rule = contents_->rules.rules()[index];
    if (!LooksMeantForMods(contents_->rules, index, block)) continue;
    warnings.push_back(absl::StrCat(
        rule.place, ": ", Abbreviate(rule.pattern),
        " also stops the game's own blocks from ticking, the first being ",
        block, ". For mods alone, name them: ", rule.VerbName(), " ",
        PatternForMods(registry())));
  }
  for (const int index : contents_->unused_rules) {
    const Rule& rule = contents_->rules.rules()[index];
    warnings.push_back(absl::StrCat(rule.place, ": ", Abbreviate(rule.pattern),
                                    " matches no state"));
  }
  return warnings;
}

}  // namespace randomtick
