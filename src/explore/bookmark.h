/* Resuming a path in its middle, in the search for faults.
 *
 * Most paths start with the answers of the one before. A target that can copy its state takes a
 * bookmark along with a copy, and may later start from both in place of asking all that again. The
 * copy's terms are not kept: it is void after a sweep. */
#ifndef PW_EXPLORE_BOOKMARK_H
#define PW_EXPLORE_BOOKMARK_H

#include "explore/path.h"
#include "explore/replay/shard.h"

typedef struct pw_bookmark {
  size_t position; /* how many questions the path had asked */
  size_t fresh, seeded;
  uint64_t prefix_number;
  pw_shard_filter shard_filter;
  const char *narrowing;
  uint32_t cells, sweeps;
  bool is_joined;
} pw_bookmark;

/* Where the running path counts its questions; or NULL, and it has no bookmarks. */
const size_t *pw_bookmark_position(const pw_path *path);
/* For the start of a path: how many of its first answers are those of the last one. */
size_t pw_bookmark_shared(const pw_path *path);
pw_bookmark pw_bookmark_take(const pw_path *path);
/* For the start of a path. False, having done nothing, if the path does not pass the bookmark,
 * which must then be dropped. */
bool pw_bookmark_resume(pw_path *path, const pw_bookmark *bookmark);

#endif
