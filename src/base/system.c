#include "base/system.h"

#include <fcntl.h>
#include <unistd.h>

static unsigned online_cores(void) {
  long cores = sysconf(_SC_NPROCESSORS_ONLN);
  return cores > 0 ? (unsigned)cores : 1;
}

#ifdef __linux__

#include <malloc.h>
#include <sched.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>

/* The number that follows `marker` in a small file, or 0. */
static size_t read_number(const char *path, const char *marker) {
  char content[4096];
  int file = open(path, O_RDONLY | O_CLOEXEC);
  if (file < 0) return 0;
  ssize_t size = read(file, content, sizeof content - 1);
  close(file);
  content[size > 0 ? size : 0] = '\0';
  const char *found = strstr(content, marker);
  return found ? strtoull(found + strlen(marker), NULL, 10) : 0;
}

/* getrusage would count the memory of the process that started this one. */
size_t pw_system_peak_memory(void) { return read_number("/proc/self/status", "VmHWM:") * 1024; }

size_t pw_system_resident_memory(void) {
  return read_number("/proc/self/statm", " ") * (size_t)sysconf(_SC_PAGESIZE);
}

void pw_system_return_memory(void) {
#ifdef __GLIBC__
  malloc_trim(0);
#endif
}

unsigned pw_system_cores(void) {
  cpu_set_t allowed;
  if (sched_getaffinity(0, sizeof allowed, &allowed) != 0) return online_cores();
  return (unsigned)CPU_COUNT(&allowed);
}

void pw_system_end_with_parent(void) { prctl(PR_SET_PDEATHSIG, SIGKILL); }

bool pw_system_pipe(int ends[2]) { return pipe2(ends, O_CLOEXEC) == 0; }

#else

#include <mach/mach.h>
#include <sys/resource.h>

size_t pw_system_peak_memory(void) {
  struct rusage usage;
  return getrusage(RUSAGE_SELF, &usage) == 0 ? (size_t)usage.ru_maxrss : 0;
}

size_t pw_system_resident_memory(void) {
  mach_task_basic_info_data_t info;
  mach_msg_type_number_t count = MACH_TASK_BASIC_INFO_COUNT;
  if (task_info(mach_task_self(), MACH_TASK_BASIC_INFO, (task_info_t)&info, &count) != KERN_SUCCESS)
    return pw_system_peak_memory();
  return info.resident_size;
}

void pw_system_return_memory(void) {}

unsigned pw_system_cores(void) { return online_cores(); }

void pw_system_end_with_parent(void) {}

bool pw_system_pipe(int ends[2]) {
  if (pipe(ends) != 0) return false;
  fcntl(ends[0], F_SETFD, FD_CLOEXEC);
  fcntl(ends[1], F_SETFD, FD_CLOEXEC);
  return true;
}

#endif
