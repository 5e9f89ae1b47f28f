#ifndef RANDOMTICK_BENCH_REPORT_SCENE_TABLE_H_
#define RANDOMTICK_BENCH_REPORT_SCENE_TABLE_H_

#include "randomtick/base/table.h"
#include "randomtick/bench/scenes/scene.h"

namespace randomtick::bench {

// Says what the scene holds, and measures what its chunks take in our World.
Table SceneTable(const Scene& scene, double build_seconds);

}  // namespace randomtick::bench

#endif  // RANDOMTICK_BENCH_REPORT_SCENE_TABLE_H_
