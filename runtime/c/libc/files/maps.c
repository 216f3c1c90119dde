/* Memory maps. Each is a block of whole pages, so an access past them is out of bounds. A map of a
 * file is a copy, and a shared one is brought in step whenever the file is read or written. */
#include "descriptors.h"

enum { PROT_READ = 1, PROT_WRITE = 2, MREMAP_MAYMOVE = 1 };
enum { MAP_SHARED = 1, MAP_PRIVATE = 2, MAP_FIXED = 0x10, MAP_ANONYMOUS = 0x20 };

#define MAP_FAILED ((void *)-1)
#define FAIL_MAP(number) (errno = (number), MAP_FAILED)

typedef struct map {
  struct map *next;
  char *bytes;
  size_t size;
  size_t first, end; /* the part that has not been unmapped */
  node *shared;      /* or NULL */
  size_t offset;     /* in that file */
  bool is_anonymous, writes;
} map;

static map *maps;

/* The engine knows this name: its blocks are not the program's. */
void *__pw_allocate_pages(size_t size) { return aligned_alloc(PAGE_SIZE, size); }

static size_t whole_pages(size_t size) { return (size + PAGE_SIZE - 1) & -(size_t)PAGE_SIZE; }

static map *find_map(const void *address) {
  map *at = maps;
  while (at && (uintptr_t)address - (uintptr_t)at->bytes >= at->size) at = at->next;
  return at;
}

/* ---- Shared maps ---- */

static void copy_range(const map *from, size_t offset, size_t size, bool to_map) {
  node *file = from->shared;
  size_t start = from->offset + from->first, end = from->offset + from->end;
  if (start < offset) start = offset;
  if (end > offset + size) end = offset + size;
  if (end > file->size) end = file->size;
  if (start >= end) return;
  char *bytes = from->bytes + (start - from->offset);
  void (*share)(node *, size_t, size_t, bool) = file->share;
  file->share = NULL;
  if (to_map)
    __pw_read_node(file, start, bytes, end - start);
  else if (from->writes)
    __pw_write_node(file, start, bytes, end - start);
  file->share = share;
}

static void share(node *file, size_t offset, size_t size, bool to_maps) {
  for (const map *at = maps; at; at = at->next)
    if (at->shared == file) copy_range(at, offset, size, to_maps);
}

static void check_alone(const map *made) {
  for (const map *at = maps; at; at = at->next)
    if (at != made && at->shared == made->shared && (at->writes || made->writes) &&
        at->offset + at->first < made->offset + made->end &&
        made->offset + made->first < at->offset + at->end)
      __pw_unsupported("two shared maps of the same bytes, of which one is writable");
}

/* ---- Mapping ---- */

static void note_protection(int protection) {
  if (~protection & (PROT_READ | PROT_WRITE))
    __pw_note_assumption("the program keeps to the protection of its memory maps");
}

static int refuse_file(const description *open, int protection, int flags) {
  if (!open) return EBADF;
  if (!open->reads || (flags & MAP_SHARED && protection & PROT_WRITE && !open->writes))
    return EACCES;
  const device *special = open->file->device;
  return special && special != __pw_given_device(PW_C_GIVEN_ZERO) ? ENODEV : 0;
}

static void *map_over(char *address, size_t size, int flags, node *file, size_t offset) {
  const map *under = find_map(address);
  if (!under || under->shared || (file && flags & MAP_SHARED) ||
      size > under->size - (size_t)(address - under->bytes))
    __pw_unsupported("a map at a fixed address, other than a private one within another");
  memset(address, 0, size);
  if (file) __pw_read_node(file, offset, address, size);
  return address;
}

static map *add_map(size_t size) {
  map *made = __pw_allocate(NULL, sizeof *made);
  *made = (map){.next = maps, .bytes = __pw_allocate_pages(size), .size = size, .end = size};
  return maps = made;
}

void *mmap(void *address, size_t size, int protection, int flags, int descriptor, long offset) {
  if (offset % PAGE_SIZE) return FAIL_MAP(EINVAL);
  const description *open = flags & MAP_ANONYMOUS ? NULL : __pw_usable_description(descriptor);
  int refusal = flags & MAP_ANONYMOUS ? 0 : refuse_file(open, protection, flags);
  if (refusal != EBADF && (!size || !(flags & (MAP_SHARED | MAP_PRIVATE)))) refusal = EINVAL;
  if (!refusal && size > LONG_MAX) refusal = ENOMEM;
  if (!refusal && open && offset < 0) refusal = EOVERFLOW;
  if (refusal) return FAIL_MAP(refusal);
  note_protection(protection);
  size = whole_pages(size);
  node *file = open && !open->file->device ? open->file : NULL;
  if (flags & MAP_FIXED) return map_over(address, size, flags, file, (size_t)offset);
  map *made = add_map(size);
  made->is_anonymous = !file;
  if (!file) return made->bytes;
  if (__pw_read_node(file, (size_t)offset, made->bytes, size) <= size - PAGE_SIZE)
    __pw_note_assumption("the pages of a map that lie past the end of its file are not used");
  if (!(flags & MAP_SHARED)) return made->bytes;
  made->shared = file;
  made->offset = (size_t)offset;
  made->writes = protection & PROT_WRITE;
  check_alone(made);
  file->share = share;
  file->holders++;
  return made->bytes;
}

void *mmap64(void *address, size_t size, int protection, int flags, int descriptor, long offset) {
  return mmap(address, size, protection, flags, descriptor, offset);
}

static void remove_map(map *old) {
  map **link = &maps;
  while (*link != old) link = &(*link)->next;
  *link = old->next;
  if (old->shared) {
    old->shared->holders--;
    __pw_collect_node(old->shared);
  }
  free(old->bytes);
  free(old);
}

int munmap(void *address, size_t size) {
  if ((uintptr_t)address % PAGE_SIZE || !size || size > LONG_MAX) return FAIL(EINVAL);
  map *old = find_map(address);
  if (!old) return 0;
  size_t start = (size_t)((char *)address - old->bytes), end = start + whole_pages(size);
  if (old->shared) copy_range(old, old->offset + start, end - start, false);
  if (start <= old->first && end >= old->end) {
    remove_map(old);
    return 0;
  }
  __pw_note_assumption("a part of a map is not used once it is unmapped");
  if (start <= old->first && end > old->first) old->first = end;
  if (end >= old->end && start < old->end) old->end = start;
  return 0;
}

void *mremap(void *address, size_t old_size, size_t size, int flags, ...) {
  const map *old = find_map(address);
  if ((uintptr_t)address % PAGE_SIZE || !size || size > LONG_MAX) return FAIL_MAP(EINVAL);
  if (!old) return FAIL_MAP(EFAULT);
  old_size = whole_pages(old_size);
  size = whole_pages(size);
  if (size < old_size) munmap((char *)address + size, old_size - size);
  if (size <= old_size) return address;
  if (!(flags & MREMAP_MAYMOVE)) return FAIL_MAP(ENOMEM);
  if (!old->is_anonymous || flags != MREMAP_MAYMOVE)
    __pw_unsupported("mremap of a file, or to a fixed address");
  map *made = add_map(size);
  made->is_anonymous = true;
  memcpy(made->bytes, address, old_size);
  munmap(address, old_size);
  return made->bytes;
}

/* ---- Advice ---- */

static int check_start(const void *address) {
  return (uintptr_t)address % PAGE_SIZE ? FAIL(EINVAL) : 0;
}

int mprotect(void *address, UNUSED size_t size, int protection) {
  if (check_start(address)) return -1;
  note_protection(protection);
  map *found = find_map(address);
  if (!found || !found->shared || !(protection & PROT_WRITE)) return 0;
  found->writes = true;
  check_alone(found);
  return 0;
}

int madvise(void *address, size_t size, int advice) {
  enum { MADV_DONTNEED = 4 };
  if (check_start(address)) return -1;
  const map *found = advice == MADV_DONTNEED ? find_map(address) : NULL;
  if (found && found->is_anonymous) memset(address, 0, whole_pages(size));
  return 0;
}

int mincore(void *address, size_t size, unsigned char *are_resident) {
  if (check_start(address)) return -1;
  __pw_note_assumption("mincore knows only of what mmap has mapped");
  const map *found = find_map(address);
  if (!found || size > found->size - (size_t)((char *)address - found->bytes)) return FAIL(ENOMEM);
  memset(are_resident, 1, whole_pages(size) / PAGE_SIZE);
  return 0;
}

int msync(void *address, UNUSED size_t size, UNUSED int flags) { return check_start(address); }
int mlock(UNUSED const void *address, UNUSED size_t size) { return 0; }
int munlock(UNUSED const void *address, UNUSED size_t size) { return 0; }

int posix_madvise(void *address, UNUSED size_t size, UNUSED int advice) {
  return (uintptr_t)address % PAGE_SIZE ? EINVAL : 0;
}
