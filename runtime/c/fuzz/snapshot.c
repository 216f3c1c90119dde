/* Puts the executable's variables back after a run. Pages are write-protected at first, and only
 * those that some run has written are saved and restored, so a large table costs nothing. */
#include "fuzz.h"

#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

extern char __data_start[], _end[], __start_pw_kept[], __stop_pw_kept[];

typedef struct range {
  char *start, *end;
} range;

static KEPT range protected[2], *written;
static KEPT size_t written_count, page_size;
static KEPT char *saved; /* as large as all the variables, and mostly never touched */

static char *copy_of(const char *address) { return saved + (address - __data_start); }

static void save(char *start, char *end) {
  if (start >= end) return;
  memcpy(copy_of(start), start, (size_t)(end - start));
  written[written_count++] = (range){start, end};
}

static char *page_of(const char *address) { return (char *)((uintptr_t)address & -page_size); }

/* The pages at both ends are shared with what is not ours to protect. */
static range protect(char *start, char *end) {
  range pages = {page_of(start + page_size - 1), page_of(end)};
  if (pages.start >= pages.end) pages.start = pages.end = end;
  save(start, pages.start);
  save(pages.end, end);
  if (pages.start < pages.end) mprotect(pages.start, (size_t)(pages.end - pages.start), PROT_READ);
  return pages;
}

static char *clamp(char *address) {
  return address < __data_start ? __data_start : address > _end ? _end : address;
}

void __pw_snapshot_take(void) {
  size_t size = (size_t)(_end - __data_start);
  page_size = (size_t)sysconf(_SC_PAGESIZE);
  saved = calloc(size, 1);
  written = calloc(size / page_size + 4, sizeof *written);
  if (!saved || !written) __pw_give_up("out of memory");
  protected[0] = protect(__data_start, clamp(__start_pw_kept));
  protected[1] = protect(clamp(__stop_pw_kept), _end);
}

bool __pw_snapshot_admit(void *address) {
  char *page = page_of(address);
  for (size_t i = 0; i < 2; i++) {
    if (page < protected[i].start || page >= protected[i].end) continue;
    if (mprotect(page, page_size, PROT_READ | PROT_WRITE) != 0) return false;
    save(page, page + page_size);
    return true;
  }
  return false;
}

void __pw_snapshot_restore(void) {
  for (const range *at = written; at < written + written_count; at++)
    memcpy(at->start, copy_of(at->start), (size_t)(at->end - at->start));
}
