#include "randomtick/bench/report/chart.h"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <limits>
#include <string>
#include <string_view>

#include "absl/strings/str_format.h"
#include "randomtick/base/text.h"
#include "randomtick/bench/results.h"

namespace randomtick::bench {

std::string DrawChart(const SceneResults& scene) {
  constexpr int kWidth = 640;
  constexpr int kLeft = 140;
  constexpr int kRight = 580;
  constexpr int kTop = 46;
  constexpr int kRow = 18;
  constexpr std::string_view kOurs = "#0b62c4";
  constexpr std::string_view kTheirs = "#b4530a";

  double least = std::numeric_limits<double>::max();
  double most = 0;
  for (const Result& result : scene.results) {
    least = std::min(least, result.fastest());
    most = std::max(most, result.slowest());
  }
  const int first_power =
      static_cast<int>(std::floor(std::log10(std::max(least, 1e-4))));
  const int last_power =
      std::max(first_power + 1,
               static_cast<int>(std::ceil(std::log10(std::max(most, 1e-4)))));
  const auto x_of = [&](double micros) {
    return kLeft + (std::log10(std::max(micros, 1e-4)) - first_power) /
                       (last_power - first_power) * (kRight - kLeft);
  };

  std::string body;
  int y = kTop;
  for (size_t i = 0; i < scene.results.size(); ++i) {
    const Result& result = scene.results[i];
    // Each workload repeats the scale, so that a long chart can be read
    // anywhere.
    if (i == 0 || scene.results[i - 1].workload != result.workload) {
      y += kRow + 8;
      const auto rows =
          std::ranges::count(scene.results, result.workload, &Result::workload);
      absl::StrAppendFormat(
          &body, R"(<text x="8" y="%d" font-weight="bold">%s</text>)", y,
          result.workload->name);
      for (int power = first_power; power <= last_power; ++power) {
        const double tick = std::pow(10, power);
        absl::StrAppendFormat(
            &body,
            R"(<path d="M%.1f %dv%d" stroke="#ddd"/><text x="%.1f" y="%d" text-anchor="middle" font-size="10" fill="#666">%g</text>)",
            x_of(tick), y + 4, rows * kRow + 2, x_of(tick), y, tick);
      }
    }
    y += kRow;
    absl::StrAppendFormat(
        &body, "\n<g fill=\"%s\"><text x=\"20\" y=\"%d\">%s</text>",
        result.design->is_baseline ? kTheirs : kOurs, y, result.design->name);
    for (size_t sample = 0; sample < result.micros.size(); ++sample) {
      // Staggered, so that equal samples do not hide each other.
      const double drop = 10.0 * (static_cast<double>(sample) + 0.5) /
                          static_cast<double>(result.micros.size());
      absl::StrAppendFormat(
          &body, R"(<circle cx="%.1f" cy="%.1f" r="2.2" opacity=".6"/>)",
          x_of(result.micros[sample]), y - 9 + drop);
    }
    absl::StrAppendFormat(&body, R"(<text x="%.1f" y="%d">%s</text></g>)",
                          x_of(result.slowest()) + 8, y,
                          Figure(result.median()));
  }
  return absl::StrFormat(
      R"(<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 %d %d" width="%d" font-family="sans-serif" font-size="12" role="img">
<title>Microseconds per tick on %s</title><rect width="100%%" height="100%%" fill="#fff"/>
<text x="8" y="20" font-size="14" font-weight="bold">%s: microseconds per tick (log scale; left is faster)</text>
<text x="8" y="40"><tspan fill="%s">randomtick</tspan> and <tspan fill="%s">models of other designs</tspan>. A dot is a sample; the figure is the median.</text>
%s
</svg>
)",
      kWidth, y + 12, kWidth, EscapeMarkup(scene.name),
      EscapeMarkup(scene.name), kOurs, kTheirs, body);
}

}  // namespace randomtick::bench
