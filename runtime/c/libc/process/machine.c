/* The machine that the program seems to run on, and its limits. */
#include "../threads/scheduler.h"
#include "process.h"

enum { PROCESSORS = 2, PAGES = 1 << 20, NAME_SIZE = 65 };

static long of_machine(long value) {
  __pw_note_assumption("the machine runs Linux, and has 2 processors, 4 GiB and the usual limits");
  return value;
}

static const char names[6][NAME_SIZE] = {"Linux",  "localhost", "6.1.0",
                                         "#1 SMP", "x86_64",    "(none)"};

int uname(void *to) {
  memcpy(to, names, sizeof names);
  return (int)of_machine(0);
}

int gethostname(char *name, size_t room) {
  size_t size = (size_t)of_machine((long)strlen(names[1]) + 1);
  memcpy(name, names[1], size < room ? size : room);
  return size > room ? FAIL(ENAMETOOLONG) : 0;
}

long gethostid(void) { return of_machine(0x7f0100); }
int getpagesize(void) { return PAGE_SIZE; }
int get_nprocs(void) { return (int)of_machine(PROCESSORS); }
int get_nprocs_conf(void) { return get_nprocs(); }
long get_phys_pages(void) { return of_machine(PAGES); }
long get_avphys_pages(void) { return of_machine(PAGES / 2); }
int sched_getcpu(void) { return (int)of_machine(0); }
const char *gnu_get_libc_version(void) { return "2.36"; }

int getloadavg(double *loads, int count) {
  if (count > 3) count = 3;
  for (int i = 0; i < count; i++) loads[i] = 0;
  return (int)of_machine(count);
}

struct sysinfo {
  long uptime, loads[3], memory, free_memory, others[4];
  short processes;
  long high_memory[2];
  unsigned unit;
};

int sysinfo(struct sysinfo *to) {
  struct timespec up;
  clock_gettime(CLOCK_MONOTONIC, &up);
  *to = (struct sysinfo){up.seconds, .memory = get_phys_pages(), .free_memory = get_avphys_pages(),
                         .processes = 1, .unit = PAGE_SIZE};
  return 0;
}

int sched_getaffinity(UNUSED int id, size_t size, unsigned long *set) {
  if (!size || size % sizeof *set) return FAIL(EINVAL);
  memset(set, 0, size);
  *set = (1 << get_nprocs()) - 1;
  return 0;
}

int sched_setaffinity(UNUSED int id, size_t size, const unsigned long *set) {
  return size && *set & ((1 << get_nprocs()) - 1) ? 0 : FAIL(EINVAL);
}

int pthread_getaffinity_np(UNUSED thread *of, size_t size, unsigned long *set) {
  return sched_getaffinity(0, size, set) ? errno : 0;
}

int pthread_setaffinity_np(UNUSED thread *of, size_t size, const unsigned long *set) {
  return sched_setaffinity(0, size, set) ? errno : 0;
}

void *__sched_cpualloc(size_t count) { return malloc((count + 63) / 64 * sizeof(unsigned long)); }
void __sched_cpufree(void *set) { free(set); }

int __sched_cpucount(size_t size, const unsigned long *set) {
  int count = 0;
  for (size_t i = 0; i < size / sizeof *set; i++) count += __builtin_popcountl(set[i]);
  return count;
}

unsigned long getauxval(unsigned long type) {
  enum { AT_PAGESZ = 6, AT_HWCAP = 16, AT_CLKTCK, AT_SECURE = 23, AT_HWCAP2 = 26 };
  switch (type) {
  case AT_PAGESZ: return PAGE_SIZE;
  case AT_CLKTCK: return 100;
  case AT_HWCAP:
  case AT_HWCAP2:
  case AT_SECURE: return (unsigned long)of_machine(0);
  default: __pw_unsupported("call to getauxval, for this entry");
  }
}

/* ---- Limits. They are remembered, and not enforced. ---- */

#define RLIM_INFINITY UINT64_MAX

enum { RLIMIT_STACK = 3, RLIMIT_CORE, RLIMIT_NOFILE = 7, RESOURCES = 16 };

typedef struct limit {
  uint64_t soft, hard;
} limit;

static limit limits[RESOURCES] = {
    [0 ... RLIMIT_STACK - 1] = {RLIM_INFINITY, RLIM_INFINITY},
    [RLIMIT_STACK] = {8 << 20, RLIM_INFINITY},
    [RLIMIT_CORE] = {0, RLIM_INFINITY},
    [RLIMIT_CORE + 1 ... RLIMIT_NOFILE - 1] = {RLIM_INFINITY, RLIM_INFINITY},
    [RLIMIT_NOFILE] = {1024, 4096},
    [RLIMIT_NOFILE + 1 ... RESOURCES - 1] = {RLIM_INFINITY, RLIM_INFINITY}};

int getrlimit(int resource, limit *to) {
  if ((unsigned)resource >= RESOURCES) return FAIL(EINVAL);
  *to = limits[resource];
  return (int)of_machine(0);
}

int setrlimit(int resource, const limit *wanted) {
  if ((unsigned)resource >= RESOURCES || wanted->soft > wanted->hard) return FAIL(EINVAL);
  if (wanted->hard > limits[resource].hard) return FAIL(EPERM);
  __pw_note_assumption("a limit that setrlimit sets is never reached");
  limits[resource] = *wanted;
  return 0;
}

int getrlimit64(int resource, limit *to) { return getrlimit(resource, to); }
int setrlimit64(int resource, const limit *wanted) { return setrlimit(resource, wanted); }

long sysconf(int name) {
  enum { OPEN_MAX = 4, PAGESIZE = 30, VERSION = 200809, LAST_NAME = 250 };
  // clang-format off
  static const int values[][2] = {
      {0, 2097152} /* ARG_MAX */, {1, 4096} /* CHILD_MAX */, {2, 100} /* CLK_TCK */,
      {3, 65536} /* NGROUPS_MAX */, {5, 16} /* STREAM_MAX */, {6, -1} /* TZNAME_MAX */,
      {29, VERSION}, {43, 2048} /* LINE_MAX */, {44, 32767} /* RE_DUP_MAX */,
      {60, 1024} /* IOV_MAX */, {67, VERSION} /* THREADS */, {69, 1024} /* GETGR_R_SIZE_MAX */,
      {70, 1024} /* GETPW_R_SIZE_MAX */, {71, 256} /* LOGIN_NAME_MAX */, {72, 32} /* TTY_NAME_MAX */,
      {75, 16384} /* THREAD_STACK_MIN */, {83, PROCESSORS}, {84, PROCESSORS}, {85, PAGES},
      {86, PAGES / 2}, {149, VERSION} /* MONOTONIC_CLOCK */, {173, -1} /* SYMLOOP_MAX */,
      {180, 64} /* HOST_NAME_MAX */, {188, 32768} /* LEVEL1_DCACHE_SIZE */,
      {190, 64} /* LEVEL1_DCACHE_LINESIZE */, {191, 1 << 20} /* LEVEL2_CACHE_SIZE */,
      {249, 2048} /* MINSIGSTKSZ */, {250, 8192} /* SIGSTKSZ */};
  // clang-format on
  if (name == PAGESIZE) return PAGE_SIZE;
  if (name == OPEN_MAX) return of_machine((long)limits[RLIMIT_NOFILE].soft);
  for (size_t i = 0; i < COUNT(values); i++)
    if (values[i][0] == name) return of_machine(values[i][1]);
  if ((unsigned)name > LAST_NAME) return FAIL(EINVAL);
  __pw_unsupported("call to sysconf, for this name");
}

size_t confstr(int name, char *to, size_t room) {
  enum { CS_PATH };
  if (name != CS_PATH) __pw_unsupported("call to confstr, for this name");
  return (size_t)snprintf(to, to ? room : 0, "/bin:/usr/bin") + 1;
}
