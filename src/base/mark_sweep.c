/* Free slots are kept zeroed, so that a stale word that points at one keeps nothing else. */
#include "base/mark_sweep.h"

#include "base/vector.h"

#include <assert.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

/* Not every compiler is installed with the sanitizers' headers. */
#if __has_include(<sanitizer/asan_interface.h>)
#include <sanitizer/asan_interface.h>
#else
#define ASAN_POISON_MEMORY_REGION(bytes, size) ((void)0)
#define ASAN_UNPOISON_MEMORY_REGION(bytes, size) ((void)0)
#endif

enum {
  BLOCK_BITS = 15,
  BLOCK_BYTES = 1 << BLOCK_BITS,
  SMALLEST = 16,
  FINELY_CLASSED = 128, /* each multiple of 8 up to this has a class; then four to a doubling */
  LARGEST_SMALL = 4096,
  CLASSES = 37,
  CACHED_PAGES = 1024,
  SCANNED_AT_ONCE = 512 /* words, so that a large object does not fill the mark stack */
};

typedef struct block {
  pw_arena memory; /* has the one allocation `start` */
  char *start;
  size_t slot_size;
  uint32_t slots;
  uint32_t inverse;   /* 2^32 / slot_size, rounded up; 0 for a large object */
  struct block *next; /* of its class, or among the spare ones */
  uint64_t marks[BLOCK_BYTES / SMALLEST / 64]; /* the slots that the last collection kept */
} block;

typedef struct size_class {
  char *next, *end; /* the run of free slots that is being used up */
  block *open;      /* the blocks that may have more of them */
  uint32_t slot;    /* where to look on in the first */
} size_class;

typedef struct extent {
  uintptr_t start, end;
  block *block;
} extent;

typedef struct words {
  uintptr_t *first;
  size_t count;
} words;

struct pw_mark_sweep {
  pw_arena_source source;
  pw_arena *arena;
  char *arena_end;
  size_t used;
  size_class classes[CLASSES];
  PW_VECTOR(extent) extents; /* of the blocks in use; during a collection, in order */
  block *spare;

  /* ---- During a collection ---- */
  PW_VECTOR(words) pending;
  bool is_marking;
  pw_arena_visitor *observe;
  void *context;
  /* For a page of BLOCK_BYTES, the first extent that ends after its start. */
  struct cached_page {
    uintptr_t page;
    size_t extent;
  } cache[CACHED_PAGES];
};

/* ---- Allocating ---- */

/* Rounds the size up to that of its class. A multiple of 16 stays one. */
static inline size_t class_of(size_t *size) {
  if (*size <= FINELY_CLASSED) {
    *size = PW_MAX(*size, (size_t)SMALLEST);
    return *size / 8;
  }
  unsigned shift = 61 - (unsigned)__builtin_clzll(*size - 1);
  size_t quarters = ((*size - 1) >> shift) + 1;
  *size = quarters << shift;
  return 4 * (size_t)shift + quarters - 8;
}

static block *add_block(pw_mark_sweep *self, size_t slot_size) {
  bool is_small = slot_size <= LARGEST_SMALL;
  block *added = is_small ? self->spare : NULL;
  if (added) {
    self->spare = added->next;
    ASAN_UNPOISON_MEMORY_REGION(added->start, BLOCK_BYTES);
    memset(added->start, 0, BLOCK_BYTES);
  } else {
    added = pw_memory_new(1, sizeof *added);
    added->start = pw_arena_new(&added->memory, 1, is_small ? BLOCK_BYTES : slot_size);
  }
  added->next = NULL;
  added->slot_size = slot_size;
  added->slots = is_small ? (uint32_t)(BLOCK_BYTES / slot_size) : 1;
  added->inverse = is_small ? (uint32_t)(UINT32_MAX / slot_size + 1) : 0;
  uintptr_t start = (uintptr_t)added->start;
  PW_PUSH(self->extents, (extent){start, start + added->slots * slot_size, added});
  return added;
}

/* The first slot from this one on that is marked, or that is not; or else the number of slots. */
static uint32_t find_slot(const block *self, uint32_t slot, bool is_marked) {
  for (; slot < self->slots; slot = (slot | 63) + 1) {
    uint64_t bits = (is_marked ? self->marks[slot / 64] : ~self->marks[slot / 64]) >> slot % 64;
    if (bits) return PW_MIN(slot + (uint32_t)__builtin_ctzll(bits), self->slots);
  }
  return self->slots;
}

static void find_run(pw_mark_sweep *self, size_class *class, size_t slot_size) {
  for (;; class->open = class->open->next, class->slot = 0) {
    if (!class->open) class->open = add_block(self, slot_size);
    uint32_t first = find_slot(class->open, class->slot, false);
    if (first == class->open->slots) continue;
    class->slot = find_slot(class->open, first, true);
    class->next = class->open->start + first * slot_size;
    class->end = class->open->start + class->slot * slot_size;
    return;
  }
}

static inline void *take_slot(pw_mark_sweep *self, size_class *class, size_t slot_size) {
  char *slot = class->next;
  class->next += slot_size;
  self->used += slot_size;
  ASAN_UNPOISON_MEMORY_REGION(slot, slot_size);
  return slot;
}

static __attribute__((noinline)) void *take_slowly(pw_mark_sweep *self, size_t size) {
  if (size > LARGEST_SMALL) {
    self->used += size;
    return add_block(self, size)->start;
  }
  size_class *class = &self->classes[class_of(&size)];
  if (class->next == class->end) find_run(self, class, size);
  return take_slot(self, class, size);
}

static void *take(pw_arena_source *source, size_t size) {
  assert(size % 8 == 0);
  pw_mark_sweep *self = (pw_mark_sweep *)source;
  if (size < SMALLEST || size > FINELY_CLASSED) return take_slowly(self, size);
  size_class *class = &self->classes[size / 8];
  return class->next == class->end ? take_slowly(self, size) : take_slot(self, class, size);
}

size_t pw_mark_sweep_used(const pw_mark_sweep *self) { return self->used; }

/* ---- Marking ---- */

static int by_start(const void *left, const void *right) {
  uintptr_t a = ((const extent *)left)->start, b = ((const extent *)right)->start;
  return (a > b) - (a < b);
}

void pw_mark_sweep_begin(pw_mark_sweep *self, pw_arena_visitor *observe, void *context) {
  self->observe = observe;
  self->context = context;
  if (self->extents.count)
    qsort(self->extents.items, self->extents.count, sizeof *self->extents.items, by_start);
  for (size_t i = 0; i < self->extents.count; i++) {
    block *each = self->extents.items[i].block;
    memset(each->marks, 0, sizeof each->marks);
  }
  memset(self->cache, 0, sizeof self->cache);
  pw_arena_visit(self->arena, pw_mark_sweep_mark, self);
}

static size_t first_extent_after(const pw_mark_sweep *self, uintptr_t address) {
  size_t low = 0, high = self->extents.count;
  while (low < high) {
    size_t middle = (low + high) / 2;
    if (self->extents.items[middle].end <= address)
      low = middle + 1;
    else
      high = middle;
  }
  return low;
}

/* For an address before the end of the last extent. */
static inline void mark_address(pw_mark_sweep *self, uintptr_t address) {
  uintptr_t page = address >> BLOCK_BITS;
  struct cached_page *cached = &self->cache[page % CACHED_PAGES];
  if (cached->page != page)
    *cached = (struct cached_page){page, first_extent_after(self, page << BLOCK_BITS)};
  const extent *found = &self->extents.items[cached->extent];
  while (found->end <= address) found++;
  if (address < found->start) return;
  block *owner = found->block;
  size_t slot = (uint64_t)(address - found->start) * owner->inverse >> 32;
  if (owner->marks[slot / 64] >> slot % 64 & 1) return;
  owner->marks[slot / 64] |= UINT64_C(1) << slot % 64;
  void *object = owner->start + slot * owner->slot_size;
  ASAN_UNPOISON_MEMORY_REGION(object, owner->slot_size);
  PW_PUSH(self->pending, (words){object, owner->slot_size / sizeof(uintptr_t)});
}

/* The last word of an object is followed last, so a linked list needs no deep stack. */
static void mark_pending(pw_mark_sweep *self) {
  uintptr_t low = self->extents.count ? self->extents.items[0].start : 0,
            span = self->extents.count ? PW_LAST(self->extents).end - low : 0;
  while (self->pending.count) {
    words next = PW_POP(self->pending);
    if (next.count > SCANNED_AT_ONCE) {
      PW_PUSH(self->pending, (words){next.first + SCANNED_AT_ONCE, next.count - SCANNED_AT_ONCE});
      next.count = SCANNED_AT_ONCE;
    }
    for (size_t i = next.count; i--;) {
      uintptr_t word;
      memcpy(&word, next.first + i, sizeof word);
      if (word - low < span) mark_address(self, word);
    }
    if (self->observe) self->observe(self->context, next.first, next.count * sizeof(uintptr_t));
  }
}

void pw_mark_sweep_mark(void *collector, void *bytes, size_t size) {
  pw_mark_sweep *self = collector;
  assert((uintptr_t)bytes % sizeof(uintptr_t) == 0);
  PW_PUSH(self->pending, (words){bytes, size / sizeof(uintptr_t)});
  if (self->is_marking) return;
  self->is_marking = true;
  mark_pending(self);
  self->is_marking = false;
}

/* ---- Sweeping ---- */

static void free_block(block *self) {
  pw_arena_free(&self->memory);
  free(self);
}

static void free_spare_blocks(pw_mark_sweep *self) {
  for (block *next; self->spare; self->spare = next) {
    next = self->spare->next;
    free_block(self->spare);
  }
}

static void clear_free_slots(const block *self) {
  for (uint32_t first, end = 0; (first = find_slot(self, end, false)) < self->slots;) {
    end = find_slot(self, first, true);
    char *run = self->start + first * self->slot_size;
    size_t size = (end - first) * self->slot_size;
    ASAN_UNPOISON_MEMORY_REGION(run, size);
    memset(run, 0, size);
    ASAN_POISON_MEMORY_REGION(run, size);
  }
}

/* Whether the block is still in use. */
static bool sweep_block(pw_mark_sweep *self, block *swept) {
  size_t live = 0;
  for (size_t i = 0; i < (swept->slots + 63) / 64; i++)
    live += (size_t)__builtin_popcountll(swept->marks[i]);
  self->used += live * swept->slot_size;
  if (live && live < swept->slots) {
    clear_free_slots(swept);
    size_class *class = &self->classes[class_of(&swept->slot_size)];
    swept->next = class->open;
    class->open = swept;
  } else if (!live && swept->inverse) {
    ASAN_POISON_MEMORY_REGION(swept->start, BLOCK_BYTES);
    swept->next = self->spare;
    self->spare = swept;
  } else if (!live) {
    free_block(swept);
  }
  return live;
}

void pw_mark_sweep_sweep(pw_mark_sweep *self) {
  free_spare_blocks(self); /* no allocation has needed them since the last sweep */
  memset(self->classes, 0, sizeof self->classes);
  self->used = 0;
  size_t kept = 0;
  for (size_t i = 0; i < self->extents.count; i++)
    if (sweep_block(self, self->extents.items[i].block))
      self->extents.items[kept++] = self->extents.items[i];
  self->extents.count = kept;
}

/* ---- Taking over an arena, and giving it back ---- */

pw_mark_sweep *pw_mark_sweep_attach(pw_arena *arena) {
  assert(!arena->source);
  pw_arena_new(arena, 1, 1); /* it needs a chunk of its own, to adopt others behind */
  pw_mark_sweep *self = pw_memory_new(1, sizeof *self);
  self->source.take = take;
  self->arena = arena;
  self->arena_end = arena->end;
  arena->end = arena->next;
  arena->source = &self->source;
  return self;
}

void pw_mark_sweep_detach(pw_mark_sweep *self) {
  self->arena->source = NULL;
  self->arena->end = self->arena_end;
  for (size_t i = 0; i < self->extents.count; i++) {
    block *each = self->extents.items[i].block;
    ASAN_UNPOISON_MEMORY_REGION(each->start, each->inverse ? BLOCK_BYTES : each->slot_size);
    pw_arena_adopt(self->arena, &each->memory);
    free(each);
  }
  free_spare_blocks(self);
  PW_RELEASE(self->extents);
  PW_RELEASE(self->pending);
  free(self);
}
