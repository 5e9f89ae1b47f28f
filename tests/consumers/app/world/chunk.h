#ifndef WORLD_CHUNK_H_
#define WORLD_CHUNK_H_

// The engine's own header, with the same path as one of randomtick's.
struct Chunk {
  int x;
  int z;
};

#endif  // WORLD_CHUNK_H_
