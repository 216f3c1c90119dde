/* What the unordered containers need: the hash of bytes, and the counts of buckets. Both give the
 * system library's results, so that elements collide and come in order as they really do. */
#include "cxx.h"

static uint64_t fold(uint64_t value) { return value ^ value >> 47; }

/* MurmurHash64A. */
DEFINE(size_t, hash_bytes, (const unsigned char *bytes, size_t size, size_t seed),
       "_ZSt11_Hash_bytesPKvmm") {
  typedef uint64_t __attribute__((aligned(1))) word;
  const uint64_t factor = 0xc6a4a7935bd1e995;
  uint64_t hash = seed ^ size * factor, tail = 0;
  for (; size >= sizeof(word); size -= sizeof(word), bytes += sizeof(word))
    hash = (hash ^ fold(*(const word *)bytes * factor) * factor) * factor;
  for (size_t i = size; i--;) tail = tail << CHAR_BIT | bytes[i];
  if (size) hash = (hash ^ tail) * factor;
  return fold(fold(hash) * factor);
}

/* The values that bucket_count() takes, up to more than the heap has room for. */
// clang-format off
static const uint32_t bucket_counts[] = {
    2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37, 41, 43, 47, 53, 59, 61, 67, 71, 73, 79, 83, 89, 97,
    103, 109, 113, 127, 137, 139, 149, 157, 167, 179, 193, 199, 211, 227, 241, 257, 277, 293, 313,
    337, 359, 383, 409, 439, 467, 503, 541, 577, 619, 661, 709, 761, 823, 887, 953, 1031, 1109,
    1193, 1289, 1381, 1493, 1613, 1741, 1879, 2029, 2179, 2357, 2549, 2753, 2971, 3209, 3469, 3739,
    4027, 4349, 4703, 5087, 5503, 5953, 6427, 6949, 7517, 8123, 8783, 9497, 10273, 11113, 12011,
    12983, 14033, 15173, 16411, 17749, 19183, 20753, 22447, 24281, 26267, 28411, 30727, 33223,
    35933, 38873, 42043, 45481, 49201, 53201, 57557, 62233, 67307, 72817, 78779, 85229, 92203,
    99733, 107897, 116731, 126271, 136607, 147793, 159871, 172933, 187091, 202409, 218971, 236897,
    256279, 277261, 299951, 324503, 351061, 379787, 410857, 444487, 480881, 520241, 562841, 608903,
    658753, 712697, 771049, 834181, 902483, 976369, 1056323, 1142821, 1236397, 1337629, 1447153,
    1565659, 1693859, 1832561, 1982627, 2144977, 2320627, 2510653, 2716249, 2938679, 3179303,
    3439651, 3721303, 4026031, 4355707, 4712381, 5098259, 5515729, 5967347, 6456007, 6984629,
    7556579, 8175383, 8844859, 9569143, 10352717, 11200489, 12117689, 13109983, 14183539, 15345007,
    16601593, 17961079, 19431899, 21023161, 22744717, 24607243, 26622317, 28802401, 31160981,
    33712729, 36473443, 39460231, 42691603, 46187573, 49969847, 54061849, 58488943, 63278561,
    68460391, 74066549, 80131819, 86693767, 93793069, 101473717, 109783337, 118773397, 128499677,
    139022417, 150406843, 162723577, 176048909, 190465427, 206062531, 222936881, 241193053,
    260944219, 282312799, 305431229};
// clang-format on

typedef struct policy {
  float most_load;
  size_t capacity; /* how many elements fit before the next rehash */
} policy;

typedef struct decision {
  bool rehashes;
  size_t buckets;
} decision;

#define MEMBER(name) "_ZNKSt8__detail20_Prime_rehash_policy" name

static size_t capacity_of(const policy *self, size_t buckets) {
  return (size_t)((double)buckets * self->most_load);
}

DEFINE(size_t, choose_buckets, (policy * self, size_t least), MEMBER("11_M_next_bktEm")) {
  if (!least) return 1;
  size_t low = 0, high = sizeof bucket_counts / sizeof *bucket_counts - 1;
  if (least > bucket_counts[high]) return least;
  while (low < high) {
    size_t middle = (low + high) / 2;
    if (bucket_counts[middle] < least)
      low = middle + 1;
    else
      high = middle;
  }
  self->capacity = capacity_of(self, bucket_counts[low]);
  return bucket_counts[low];
}

DEFINE(decision, decide_rehash, (policy * self, size_t buckets, size_t count, size_t added),
       MEMBER("14_M_need_rehashEmmm")) {
  enum { FIRST_CAPACITY = 11 };
  size_t wanted = count + added;
  if (wanted <= self->capacity) return (decision){0};
  if (!self->capacity && wanted < FIRST_CAPACITY) wanted = FIRST_CAPACITY;
  size_t filled = (size_t)((double)wanted / self->most_load);
  if (filled >= buckets)
    return (decision){true, choose_buckets(self, filled < 2 * buckets ? 2 * buckets : filled + 1)};
  self->capacity = capacity_of(self, buckets);
  return (decision){0};
}
