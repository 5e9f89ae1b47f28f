#include "randomtick/bench/report/report.h"

#include <string>
#include <string_view>

#include "absl/strings/str_cat.h"
#include "randomtick/base/table.h"
#include "randomtick/base/text.h"
#include "randomtick/bench/report/chart.h"
#include "randomtick/bench/report/result_tables.h"
#include "randomtick/bench/results.h"
#include "randomtick/census/heat_map.h"

namespace randomtick::bench {
namespace {

constexpr std::string_view kCaveat =
    "The models follow other engines' designs, and are not those engines. No "
    "figure is the speed of a whole game.";

constexpr std::string_view kPageStart = R"(<!doctype html>
<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<title>randomtick benchmark</title>
<style>
body { font: 15px/1.45 system-ui, sans-serif; color: #1c1f23; background: #fff; max-width: 62rem; margin: 0 auto; padding: 1rem; }
h2 { border-top: 1px solid #ccc; padding-top: 1rem; margin-top: 2rem; }
table { border-collapse: collapse; font-size: 14px; }
th, td { padding: .2rem .6rem; text-align: left; vertical-align: top; }
th { border-bottom: 1px solid #888; vertical-align: bottom; }
tr:nth-child(even) { background: #f3f5f7; }
.figure { text-align: right; font-variant-numeric: tabular-nums; }
td.figure { white-space: nowrap; }
.scroll { overflow-x: auto; }
svg { display: block; width: 100%; max-width: 820px; height: auto; }
</style></head><body>
<h1>randomtick benchmark</h1>
)";

std::string Scrolling(std::string_view svg) {
  return absl::StrCat("<div class=\"scroll\">", svg, "</div>\n");
}

}  // namespace

std::string Report::ToMarkdown(bool verbose) const {
  std::string text = Headline(scenes);
  if (!text.empty()) text += "\n\n";
  for (const SceneResults& scene : scenes) {
    for (const Table& table : SummaryTables(scene)) text += table.ToMarkdown();
  }
  if (verbose) {
    absl::StrAppend(&text, setup.ToMarkdown(),
                    WorkloadTable(scenes).ToMarkdown());
    for (const SceneResults& scene : scenes) {
      absl::StrAppend(
          &text, scene.about.ToMarkdown(), TimeTable(scene).ToMarkdown(),
          SampleTable(scene).ToMarkdown(), MemoryTable(scene).ToMarkdown());
    }
  }
  return absl::StrCat(
      text, kCaveat, "\n",
      verbose
          ? ""
          : "--verbose adds the machine, every sample, spreads and memory.\n");
}

std::string Report::ToHtml() const {
  std::string html =
      absl::StrCat(kPageStart, "<p><strong>", EscapeMarkup(Headline(scenes)),
                   "</strong></p>\n");
  for (const SceneResults& scene : scenes) {
    for (const Table& table : SummaryTables(scene)) html += table.ToHtml();
  }
  absl::StrAppend(&html, "<p>", kCaveat, "</p>\n<h2>What was run</h2>\n",
                  WorkloadTable(scenes).ToHtml(), setup.ToHtml());
  for (const SceneResults& scene : scenes) {
    absl::StrAppend(&html, "<h2>Scene: ", EscapeMarkup(scene.name), "</h2>\n",
                    Scrolling(DrawChart(scene)), TimeTable(scene).ToHtml(),
                    scene.about.ToHtml(), MemoryTable(scene).ToHtml());
  }
  if (census.has_value()) {
    absl::StrAppend(&html, "<h2>The whole dimension</h2>\n",
                    Scrolling(census::DrawHeatMap(*census)));
    for (const Table& table : census->ToTables()) html += table.ToHtml();
  }
  return html + "</body></html>\n";
}

}  // namespace randomtick::bench
