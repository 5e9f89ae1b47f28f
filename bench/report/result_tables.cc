#include "randomtick/bench/report/result_tables.h"

#include <algorithm>
#include <cstddef>
#include <initializer_list>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "randomtick/base/table.h"
#include "randomtick/base/text.h"
#include "randomtick/bench/results.h"
#include "randomtick/bench/script.h"
#include "randomtick/bench/workloads.h"

namespace randomtick::bench {
namespace {

// How many times as fast as `over` it is, by their medians.
std::string SpeedUp(const Result* result, const Result* over) {
  if (result == nullptr || over == nullptr || over == result) return "";
  return Figure(over->median() / result->median()) + "x";
}

// The same, then the least and greatest ratio in one round.
std::string SpeedUpWithSpread(const Result& result, const Result* over) {
  if (over == nullptr || over == &result) return "";
  std::vector<double> ratios(
      std::min(result.micros.size(), over->micros.size()));
  for (size_t i = 0; i < ratios.size(); ++i)
    ratios[i] = over->micros[i] / result.micros[i];
  const auto [least, greatest] = std::ranges::minmax(ratios);
  return absl::StrCat(SpeedUp(&result, over), " (", Figure(least), "-",
                      Figure(greatest), ")");
}

std::vector<std::string> Row(const Result& result,
                             std::initializer_list<std::string> figures) {
  std::vector<std::string> row = {std::string(result.workload->name),
                                  std::string(result.design->name)};
  row.insert(row.end(), figures);
  return row;
}

template <class T>
void AddOnce(std::vector<T>& list, T value) {
  if (!std::ranges::contains(list, value)) list.push_back(value);
}

Table ServerTable(const SceneResults& scene, const Workload* workload) {
  Table table = {absl::StrFormat("%s on %s, %d players: microseconds per tick",
                                 workload->name, scene.name, scene.players),
                 {"design", "tick thread", "worst tick", "loader", "index MB",
                  "hits", "effects", "over best model"},
                 {}};
  for (const Result& result : scene.results) {
    if (result.workload != workload) continue;
    const Result* rival = scene.Rival(result);
    table.rows.push_back(
        {absl::StrCat(result.design->name,
                      result.design->is_baseline ? " (model)" : ""),
         Figure(result.median()), Figure(result.worst_tick_micros),
         Figure(Median(result.loader_micros)),
         Figure(static_cast<double>(result.index_bytes) / 1e6),
         Figure(Mean(result.found)), Figure(Mean(result.effects)),
         rival == nullptr ? ""
                          : absl::StrCat(SpeedUp(&result, rival), " ",
                                         rival->design->name)});
  }
  return table;
}

// A row for each of `workloads`, with a column for each design that ran any.
Table MedianTable(const SceneResults& scene, std::string_view job,
                  std::span<const Workload* const> workloads) {
  std::vector<std::string_view> designs;
  for (const Result& result : scene.results) {
    if (std::ranges::contains(workloads, result.workload))
      AddOnce(designs, result.design->name);
  }
  Table table = {
      absl::StrCat(job, " on ", scene.name, ": microseconds per tick"),
      {"workload"},
      {}};
  for (const Workload* workload : workloads)
    table.rows.push_back({std::string(workload->name)});
  // Adds a column, unless it would be empty.
  const auto add_column = [&](std::string_view title, std::string_view design,
                              auto cell_of) {
    std::vector<std::string> cells;
    for (const Workload* workload : workloads) {
      const Result* result = scene.Find(workload, design);
      cells.push_back(result == nullptr ? "" : cell_of(*result));
    }
    if (std::ranges::all_of(cells, &std::string::empty)) return;
    table.header.emplace_back(title);
    for (size_t i = 0; i < cells.size(); ++i) table.rows[i].push_back(cells[i]);
  };
  for (const std::string_view design : designs) {
    add_column(design, design,
               [](const Result& result) { return Figure(result.median()); });
  }
  add_column("cached over scan", "cached", [&](const Result& result) {
    return SpeedUp(&result, scene.Find(result.workload, "scan"));
  });
  for (const std::string_view design : {"tracked", "sequence", "sampled"}) {
    add_column(absl::StrCat(design, " over best model"), design,
               [&](const Result& result) {
                 return SpeedUp(&result, scene.Rival(result));
               });
  }
  return table;
}

}  // namespace

std::string Headline(std::span<const SceneResults> scenes) {
  for (const SceneResults& scene : scenes) {
    // The library's designs in the server are listed with the fastest first.
    for (const Result& result : scene.results) {
      const Result* rival = scene.Rival(result);
      if (!result.design->serves || rival == nullptr) continue;
      return absl::StrFormat(
          "In %s on %s, %s takes %s microseconds a tick: %s the speed of the "
          "best model, %s.",
          result.workload->name, scene.name, result.design->name,
          Figure(result.median()), SpeedUp(&result, rival),
          rival->design->name);
    }
  }
  return "";
}

std::vector<Table> SummaryTables(const SceneResults& scene) {
  std::vector<const Workload*> serving;
  std::vector<const Workload*> selecting;
  std::vector<const Workload*> picking;
  for (const Result& result : scene.results) {
    const Job job = result.workload->job;
    AddOnce(job == Job::kServe    ? serving
            : job == Job::kSelect ? selecting
                                  : picking,
            result.workload);
  }
  std::vector<Table> tables;
  tables.reserve(serving.size() + 2);
  for (const Workload* workload : serving)
    tables.push_back(ServerTable(scene, workload));
  if (!selecting.empty())
    tables.push_back(MedianTable(scene, "selecting", selecting));
  if (!picking.empty())
    tables.push_back(MedianTable(scene, "picking", picking));
  return tables;
}

Table TimeTable(const SceneResults& scene) {
  Table table = {absl::StrCat(scene.name, ": microseconds per tick"),
                 {"workload", "design", "median", "spread", "worst tick",
                  "over scan", "over best model", "found per tick"},
                 {},
                 2};
  for (const Result& result : scene.results) {
    table.rows.push_back(Row(
        result,
        {Figure(result.median()),
         absl::StrCat(Figure(result.fastest()), "-", Figure(result.slowest())),
         result.worst_tick_micros > 0 ? Figure(result.worst_tick_micros) : "",
         SpeedUpWithSpread(result, scene.Find(result.workload, "scan")),
         SpeedUpWithSpread(result, scene.Rival(result)),
         absl::StrFormat("%.1f", Mean(result.found))}));
  }
  return table;
}

Table SampleTable(const SceneResults& scene) {
  Table table = {absl::StrCat(scene.name, ": every sample"),
                 {"workload", "design", "microseconds per tick"},
                 {},
                 3};
  for (const Result& result : scene.results) {
    table.rows.push_back(Row(
        result,
        {absl::StrJoin(result.micros, " ", [](std::string* out, double micros) {
          *out += Figure(micros);
        })}));
  }
  return table;
}

Table MemoryTable(const SceneResults& scene) {
  Table table = {
      absl::StrCat(scene.name, ": memory"),
      {"workload", "design", "chunk bytes", "selector or index bytes",
       "allocations per tick", "bytes allocated per tick"},
      {},
      2};
  for (const Result& result : scene.results) {
    if (!result.inspected) continue;
    table.rows.push_back(Row(
        result,
        {absl::StrCat(result.storage_bytes), absl::StrCat(result.index_bytes),
         Figure(result.allocations_per_tick), Figure(result.bytes_per_tick)}));
  }
  return table;
}

Table WorkloadTable(std::span<const SceneResults> scenes) {
  std::vector<const Workload*> workloads;
  for (const SceneResults& scene : scenes) {
    for (const Result& result : scene.results)
      AddOnce(workloads, result.workload);
  }
  Table table = {"The workloads", {"workload", "each tick"}, {}, 2};
  for (const Workload* workload : workloads) {
    table.rows.push_back(
        {std::string(workload->name), std::string(workload->description)});
  }
  return table;
}

std::string ToCsv(std::span<const SceneResults> scenes) {
  std::string csv =
      "scene,workload,design,median_us,found_per_tick,min_us,max_us,"
      "slowest_tick_us,chunk_bytes,index_bytes,allocations_per_tick,"
      "effects_per_tick,loader_us\n";
  // A figure that was not measured is left empty.
  const auto field = [](bool measured, double value) {
    return measured ? absl::StrFormat("%.3f", value) : "";
  };
  for (const SceneResults& scene : scenes) {
    for (const Result& r : scene.results) {
      absl::StrAppendFormat(
          &csv, "%s,%s,%s,%.4f,%.1f,%.4f,%.4f,%s,%d,%d,%s,%.3f,%s\n",
          scene.name, r.workload->name, r.design->name, r.median(),
          Mean(r.found), r.fastest(), r.slowest(),
          field(r.worst_tick_micros > 0, r.worst_tick_micros), r.storage_bytes,
          r.index_bytes, field(r.inspected, r.allocations_per_tick),
          Mean(r.effects), field(r.design->serves, Median(r.loader_micros)));
    }
  }
  return csv;
}

}  // namespace randomtick::bench
