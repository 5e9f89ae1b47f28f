// The C interface. It is valid C11 and C++17; docs/bindings.md is its manual.
//
//     engine --- notifications ---> tracker ---> the eligible sections
//        ^                             |
//        +--------- describe ----------+-------> picker ---> hits, in your
//        buffer
//
// Calls that can fail return a status, and leave their objects usable. One
// thread at a time may use a tracker and its pickers. The library keeps no
// pointer past the call that it was given to, except a chunk's handle.
//
// Structs can grow. Set each `struct_size` to the struct's sizeof, and zero the
// fields that you do not use: zero is always the default.

#ifndef RANDOMTICK_RANDOMTICK_H_
#define RANDOMTICK_RANDOMTICK_H_

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#if defined(_WIN32) && defined(RANDOMTICK_BUILDING_DLL)
#define RANDOMTICK_API __declspec(dllexport)
#elif defined(__GNUC__) && !defined(_WIN32)
#define RANDOMTICK_API __attribute__((visibility("default")))
#else
#define RANDOMTICK_API
#endif

// ---- Versions and errors ----

#define RANDOMTICK_VERSION_MAJOR 0
#define RANDOMTICK_VERSION_MINOR 3
#define RANDOMTICK_VERSION_PATCH 0
#define RANDOMTICK_VERSION                                                \
  (RANDOMTICK_VERSION_MAJOR * 1000000 + RANDOMTICK_VERSION_MINOR * 1000 + \
   RANDOMTICK_VERSION_PATCH)

// The RANDOMTICK_VERSION that the library was built with.
RANDOMTICK_API uint32_t randomtick_version(void);

typedef int32_t randomtick_status;
enum {
  RANDOMTICK_OK = 0,
  // A null or misaligned pointer, a bad size, or an invalid view.
  RANDOMTICK_ERROR_ARGUMENT = 1,
  // The call is not allowed now: from a callback, say, or outside a pass.
  RANDOMTICK_ERROR_ORDER = 2,
  RANDOMTICK_ERROR_NOT_LOADED = 3,
  // A state id that is out of range, an index with no palette entry, or a
  // position outside the world.
  RANDOMTICK_ERROR_RANGE = 4,
  // The check found a missed notification or a wrong view.
  RANDOMTICK_ERROR_MISMATCH = 5,
  // The callback returned false, or threw.
  RANDOMTICK_ERROR_CALLBACK = 6,
  RANDOMTICK_ERROR_MEMORY = 7
};

// Why this thread's last failed call failed. Valid until its next one.
RANDOMTICK_API const char* randomtick_last_error(void);

// ---- Describing a section ----

typedef struct randomtick_chunk_pos {
  int32_t x, z;
} randomtick_chunk_pos;

typedef struct randomtick_block_pos {
  int32_t x, y, z;
} randomtick_block_pos;

enum {
  // Every cell is `state`. For an absent section, give the state of air.
  RANDOMTICK_LAYOUT_UNIFORM = 1,
  // `data` is 4,096 values of 1, 2 or 4 bytes.
  RANDOMTICK_LAYOUT_ARRAY = 2,
  // `data` is words of 4 or 8 bytes, into which values of `bits` are packed.
  RANDOMTICK_LAYOUT_PACKED = 3,
  // `data` is 4,096 one-byte types, and a value is 16 x type + meta.
  RANDOMTICK_LAYOUT_TYPE_AND_META = 4
};

// The axes of the stored values, from the slowest to the fastest.
enum {
  RANDOMTICK_AXES_YZX = 0,  // 256 y + 16 z + x: Java Edition.
  RANDOMTICK_AXES_XZY = 1,  // Bedrock Edition.
  RANDOMTICK_AXES_ZYX = 2
};

// Without these, no value straddles two words, and a word's first value is in
// its lowest bits.
enum { RANDOMTICK_PACKING_TIGHT = 1, RANDOMTICK_PACKING_HIGH_FIRST = 2 };

// Where one section's blocks are in the engine's memory. With a palette, the
// stored values are indices into it; without, they are states.
typedef struct randomtick_view {
  uint32_t state;
  uint8_t layout;        // RANDOMTICK_LAYOUT_*.
  uint8_t axes;          // RANDOMTICK_AXES_*.
  uint8_t element_size;  // Of `data`, in bytes.
  uint8_t entry_size;    // Of `palette`: 2 or 4 bytes, or 0 for no palette.
  uint8_t bits;          // 0 to 32. With 0 there are no words.
  uint8_t packing;       // RANDOMTICK_PACKING_*, or-ed together.
  uint8_t reserved[14];  // Zero. This struct grows into these.
  const void* data;
  size_t element_count;
  const void* palette;  // Entries may be unused or repeated.
  size_t entry_count;
  // 2,048 bytes, each with two metas, the first in its low half. Null for
  // zeros.
  const uint8_t* metas;
} randomtick_view;

// The one callback: fills in `view`, which arrives zeroed. Section 0 is the
// lowest, and `handle` is the one that the chunk was loaded with. Return false
// to fail the call. It runs a few times for each hit, so make it quick.
//
// The memory must stay as it is until the next callback, or until the call into
// the library returns. The callback may not use the tracker or its pickers.
typedef bool (*randomtick_describe_fn)(void* context,
                                       randomtick_chunk_pos chunk,
                                       int32_t section, void* handle,
                                       randomtick_view* view);

// The engine's blocks, as given to each call that may read them.
typedef struct randomtick_storage {
  randomtick_describe_fn describe;
  void* context;
} randomtick_storage;

// ---- The tracker ----

typedef struct randomtick_tracker randomtick_tracker;

// Facts are a table with a byte for each state: these flags, or zero.
enum { RANDOMTICK_BLOCK_TICKS = 1, RANDOMTICK_FLUID_TICKS = 2 };

typedef struct randomtick_tracker_def {
  size_t struct_size;
  int32_t min_y;     // In blocks; a multiple of 16.
  int32_t sections;  // 1 to 254.
  const uint8_t* facts;
  size_t state_count;
} randomtick_tracker_def;

RANDOMTICK_API randomtick_status randomtick_tracker_create(
    const randomtick_tracker_def* def, randomtick_tracker** tracker);

// Fails while the tracker has pickers. Every destroy call accepts null.
RANDOMTICK_API randomtick_status
randomtick_tracker_destroy(randomtick_tracker* tracker);

// Every chunk is read again.
RANDOMTICK_API randomtick_status randomtick_set_facts(
    randomtick_tracker* tracker, const uint8_t* facts, size_t state_count);

// A waker matches at a cell of its box if the cell's state passes `test`, and
// the state above it passes `above`. A test is a table with a byte for each
// state, which is not zero if the state passes.
typedef struct randomtick_waker {
  size_t struct_size;
  randomtick_block_pos min, max;  // Offsets from -4 to 4, both ends included.
  const uint8_t* test;
  const uint8_t* above;  // May be null.
} randomtick_waker;

// A block that a rule covers may be skipped while none of its wakers matches.
typedef struct randomtick_rest_rule {
  size_t struct_size;
  const uint8_t* covers;  // A test.
  const randomtick_waker* wakers;
  size_t waker_count;
} randomtick_rest_rule;

// Lets sampled pickers skip the blocks that rest; no rules end that. Each test
// has `state_count` bytes. There may be 32 rules, with 64 wakers in all. The
// storage is then asked about loaded neighbours of ticking chunks too.
RANDOMTICK_API randomtick_status randomtick_set_rest_rules(
    randomtick_tracker* tracker, const randomtick_rest_rule* rules,
    size_t rule_count, size_t state_count);

// ---- Examining on loader threads ----

// A tracker's facts, rules and kinds of picker. Any number of threads may use
// it at once, and it may outlive the tracker.
typedef struct randomtick_examiner randomtick_examiner;
// What was found in one chunk or section. It may move between threads.
typedef struct randomtick_examined randomtick_examined;

// Call it after making the pickers and setting the rules. If those change
// later, nothing goes wrong: the tick thread reads the chunk after all.
RANDOMTICK_API randomtick_status randomtick_examiner_create(
    randomtick_tracker* tracker, randomtick_examiner** examiner);
RANDOMTICK_API void randomtick_examiner_destroy(randomtick_examiner* examiner);

// New examiners, for facts or rules that the tracker is to have later. Once the
// chunks are examined, have the tracker adopt the examiner, and hand them over.
RANDOMTICK_API randomtick_status randomtick_examiner_with_facts(
    const randomtick_examiner* examiner, const uint8_t* facts,
    size_t state_count, randomtick_examiner** next);
RANDOMTICK_API randomtick_status randomtick_examiner_with_rest_rules(
    const randomtick_examiner* examiner, const randomtick_rest_rule* rules,
    size_t rule_count, size_t state_count, randomtick_examiner** next);
RANDOMTICK_API randomtick_status
randomtick_adopt(randomtick_tracker* tracker, const randomtick_examiner* next);

// `handle` is only passed on to the callback.
RANDOMTICK_API randomtick_status randomtick_examine_chunk(
    const randomtick_examiner* examiner, randomtick_storage storage,
    randomtick_chunk_pos chunk, void* handle, randomtick_examined** examined);
RANDOMTICK_API randomtick_status randomtick_examine_section(
    const randomtick_examiner* examiner, randomtick_storage storage,
    randomtick_chunk_pos chunk, int32_t section, void* handle,
    randomtick_examined** examined);
// Also after a notification has consumed it.
RANDOMTICK_API void randomtick_examined_destroy(randomtick_examined* examined);

// ---- Notifications ----
//
// Send each after making its change, in the order of the changes, and for
// loaded chunks that do not tick too.

// Sets the cell, so it may be repeated. A write to a chunk that is not loaded,
// or outside the world, is ignored. `before` only lets an irrelevant write be
// discarded early. Use the second form if it is not known, or in place of
// several writes to the cell.
RANDOMTICK_API randomtick_status
randomtick_block_changed(randomtick_tracker* tracker, randomtick_block_pos pos,
                         uint32_t before, uint32_t after);
RANDOMTICK_API randomtick_status randomtick_block_changed_to(
    randomtick_tracker* tracker, randomtick_block_pos pos, uint32_t after);

// For any bulk edit. `examined` may be null.
RANDOMTICK_API randomtick_status randomtick_section_replaced(
    randomtick_tracker* tracker, randomtick_chunk_pos chunk, int32_t section,
    randomtick_examined* examined);

// Also for a chunk whose blocks were all replaced. It ticks as
// randomtick_set_ticking() last said. `handle` and `examined` may be null.
RANDOMTICK_API randomtick_status
randomtick_chunk_loaded(randomtick_tracker* tracker, randomtick_chunk_pos chunk,
                        void* handle, randomtick_examined* examined);

// Forgets the chunk, and that it was set to tick, even if it has not loaded.
RANDOMTICK_API randomtick_status randomtick_chunk_unloaded(
    randomtick_tracker* tracker, randomtick_chunk_pos chunk);

// It may come before the chunk loads.
RANDOMTICK_API randomtick_status randomtick_set_ticking(
    randomtick_tracker* tracker, randomtick_chunk_pos chunk, bool ticking);

// ---- Notifications from other threads ----

// A handle to the tracker's one queue. Any number of threads may use it at
// once, and it may outlive the tracker. Queued and direct notifications have
// one order, that of the calls, so send each under the lock that ordered its
// change. One about a chunk that is not loaded is ignored.
typedef struct randomtick_queue randomtick_queue;

RANDOMTICK_API randomtick_status
randomtick_queue_create(randomtick_tracker* tracker, randomtick_queue** queue);
RANDOMTICK_API void randomtick_queue_destroy(randomtick_queue* queue);

RANDOMTICK_API randomtick_status randomtick_queue_block_changed(
    randomtick_queue* queue, randomtick_block_pos pos, uint32_t before,
    uint32_t after);
RANDOMTICK_API randomtick_status randomtick_queue_block_changed_to(
    randomtick_queue* queue, randomtick_block_pos pos, uint32_t after);
RANDOMTICK_API randomtick_status randomtick_queue_section_replaced(
    randomtick_queue* queue, randomtick_chunk_pos chunk, int32_t section,
    randomtick_examined* examined);
RANDOMTICK_API randomtick_status randomtick_queue_chunk_loaded(
    randomtick_queue* queue, randomtick_chunk_pos chunk, void* handle,
    randomtick_examined* examined);
RANDOMTICK_API randomtick_status randomtick_queue_chunk_unloaded(
    randomtick_queue* queue, randomtick_chunk_pos chunk);
RANDOMTICK_API randomtick_status randomtick_queue_set_ticking(
    randomtick_queue* queue, randomtick_chunk_pos chunk, bool ticking);

// Selections, checks, passes and direct notifications other than writes do this
// themselves. Call it before freeing a chunk whose unloading was queued.
RANDOMTICK_API randomtick_status
randomtick_apply_queued(randomtick_tracker* tracker);

// ---- The selection and the check ----

// Every ticking chunk, with its eligible sections. Section s of chunk i is
// eligible if bit s % 32 of masks[i * words_per_chunk + s / 32] is set. The
// arrays stay valid and unchanged until the next selection that succeeds.
typedef struct randomtick_selection {
  size_t struct_size;
  const randomtick_chunk_pos* chunks;
  size_t chunk_count;
  const uint32_t* masks;
  size_t words_per_chunk;
} randomtick_selection;

RANDOMTICK_API randomtick_status
randomtick_select(randomtick_tracker* tracker, randomtick_storage storage,
                  randomtick_selection* selection);

// The ticking chunks in the selection's order. Valid until the next
// notification.
RANDOMTICK_API randomtick_status
randomtick_ticking_chunks(randomtick_tracker* tracker,
                          const randomtick_chunk_pos** chunks, size_t* count);

// Looks for missed notifications, and names the first cell that is wrong. It
// reads every ticking section, so it is for tests. `ticking` is the engine's
// own list.
//
// `plain` may be null. It is a second storage, which gets no handles, and
// copies each section into an array with the engine's ordinary way to read a
// block. Comparing the two catches a wrong axis order, packing or handle.
RANDOMTICK_API randomtick_status
randomtick_check(randomtick_tracker* tracker, randomtick_storage storage,
                 const randomtick_chunk_pos* ticking, size_t ticking_count,
                 const randomtick_storage* plain);

// ---- Pickers ----
//
// One game tick is a pass: begin, next until it gives no hits, end.

typedef struct randomtick_picker randomtick_picker;

enum {
  RANDOMTICK_PICKER_SAMPLED = 1,  // The game's distribution.
  RANDOMTICK_PICKER_SEQUENCE = 2  // The game's own cells, in its order.
};

RANDOMTICK_API randomtick_status
randomtick_picker_create(randomtick_tracker* tracker, int32_t kind,
                         uint64_t seed, randomtick_picker** picker);
// Ends its pass, if one is open.
RANDOMTICK_API randomtick_status
randomtick_picker_destroy(randomtick_picker* picker);

// Between passes: starts the random numbers anew, and forgets where a pass was
// stopped.
RANDOMTICK_API randomtick_status
randomtick_picker_seed(randomtick_picker* picker, uint64_t seed);

// What a picker loads into the cache ahead of the handlers. It never changes
// the hits.
enum {
  RANDOMTICK_PREFETCH_NONE = 0,
  RANDOMTICK_PREFETCH_CELLS = 1,        // For a world that stays in the cache.
  RANDOMTICK_PREFETCH_SURROUNDINGS = 2  // The default: also nearby blocks.
};
RANDOMTICK_API randomtick_status
randomtick_picker_set_prefetch(randomtick_picker* picker, int32_t mode);

// Sampled only, between passes. In an audit, the hits that rest rules would
// skip come too, marked RANDOMTICK_HIT_RESTING. A batch then has one hit, since
// its handler might wake the next.
RANDOMTICK_API randomtick_status
randomtick_picker_set_audit(randomtick_picker* picker, bool audit);

// Sequence only, at any time: the game's position generator, which starts at
// zero. A draw steps it, and gives a cell: 256 y + 16 z + x.
RANDOMTICK_API randomtick_status
randomtick_picker_get_generator(randomtick_picker* picker, uint32_t* value);
RANDOMTICK_API randomtick_status
randomtick_picker_set_generator(randomtick_picker* picker, uint32_t value);
RANDOMTICK_API randomtick_status
randomtick_picker_draw(randomtick_picker* picker, int32_t* cell);

// Sequence only. Each ticking chunk begins with an entry marked
// RANDOMTICK_HIT_TURN, which ends its batch, so that the engine can take the
// game's draws for precipitation. Without this, half of the passes begin with
// one extra draw in their place.
enum { RANDOMTICK_PASS_TURNS = 1 };

typedef struct randomtick_pass_def {
  size_t struct_size;
  int32_t speed;   // The game's random tick speed.
  uint32_t flags;  // RANDOMTICK_PASS_*.
  // Sequence only: the engine's order of chunks. Null for the selection's.
  const randomtick_chunk_pos* order;
  size_t order_count;
} randomtick_pass_def;

// A hit's flags are its state's facts, and these.
enum {
  RANDOMTICK_HIT_RESTING = 4,
  // Not a hit but a chunk's turn. `pos` is the chunk's lowest corner.
  RANDOMTICK_HIT_TURN = 8
};

// One random tick. It was true when its batch was filled, so read the block
// again if an earlier hit's handler may have changed or unloaded it.
typedef struct randomtick_hit {
  randomtick_block_pos pos;
  uint32_t state;
  void* handle;
  uint32_t flags;
  uint32_t reserved;
} randomtick_hit;

// A tracker has one pass at a time. If this fails, none was opened.
RANDOMTICK_API randomtick_status
randomtick_pass_begin(randomtick_picker* picker, randomtick_storage storage,
                      const randomtick_pass_def* def);

// Writes the next batch to `hits`, and its length to `count`, which is zero
// only when the pass is finished. A batch covers at most 16 trials of a
// section, so it may be short. `hit_size` is sizeof(randomtick_hit). The engine
// may do anything between batches. After a failure to read blocks, the first
// `count` hits still stand, and the pass can only be ended.
//
// A sequence stays exactly the game's with a `capacity` of 1, if each hit's
// notifications are sent, and its draws taken, before the next call.
RANDOMTICK_API randomtick_status randomtick_pass_next(
    randomtick_picker* picker, randomtick_storage storage, randomtick_hit* hits,
    size_t capacity, size_t hit_size, size_t* count);

// Ending early is fair: the next pass starts after the last hit given. So
// handle every hit that you fetch.
RANDOMTICK_API randomtick_status randomtick_pass_end(randomtick_picker* picker);

#ifdef __cplusplus
}  // extern "C"
#endif

#endif  // RANDOMTICK_RANDOMTICK_H_
