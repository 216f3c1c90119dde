#include "base/system.h"

#include <fcntl.h>
#include <sys/socket.h>
#include <unistd.h>

static unsigned online_cores(void) {
  long cores = sysconf(_SC_NPROCESSORS_ONLN);
  return cores > 0 ? (unsigned)cores : 1;
}

static void close_each_from(int first) {
  for (long descriptor = sysconf(_SC_OPEN_MAX) - 1; descriptor >= first; descriptor--)
    close((int)descriptor);
}

#ifdef __linux__

#include <dirent.h>
#include <malloc.h>
#include <sched.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <sys/wait.h>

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

bool pw_system_socket_pair(int ends[2]) {
  return socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) == 0;
}

void pw_system_close_from(int first) {
#ifdef SYS_close_range
  if (syscall(SYS_close_range, first, ~0U, 0) == 0) return;
#endif
  close_each_from(first);
}

size_t pw_system_memory_of(pid_t process) {
  char path[64];
  snprintf(path, sizeof path, "/proc/%ld/status", (long)process);
  return read_number(path, "RssAnon:") * 1024;
}

/* The next process in a listing of /proc, or 0. */
static pid_t next_process(DIR *all) {
  for (const struct dirent *entry; (entry = readdir(all));) {
    pid_t id = (pid_t)strtol(entry->d_name, NULL, 10);
    if (id > 0) return id;
  }
  return 0;
}

size_t pw_system_memory_of_group(pid_t group) {
  DIR *all = opendir("/proc");
  if (!all) return 0;
  size_t total = 0;
  for (pid_t id; (id = next_process(all));)
    if (getpgid(id) == group) total += pw_system_memory_of(id);
  closedir(all);
  return total;
}

void pw_system_adopt_orphans(void) { prctl(PR_SET_CHILD_SUBREAPER, 1); }

static bool can_wait(idtype_t kind, pid_t id) {
  siginfo_t info;
  return waitid(kind, (id_t)id, &info, WEXITED | WNOHANG | WNOWAIT) == 0;
}

pw_system_processes pw_system_children(void) {
  pw_system_processes children = {0};
  DIR *all = can_wait(P_ALL, 0) ? opendir("/proc") : NULL;
  if (!all) return children;
  for (pid_t id; (id = next_process(all));)
    if (can_wait(P_PID, id)) PW_PUSH(children, id);
  closedir(all);
  return children;
}

bool pw_system_is_traced(void) { return read_number("/proc/self/status", "TracerPid:") != 0; }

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

static bool close_on_exec(const int ends[2]) {
  fcntl(ends[0], F_SETFD, FD_CLOEXEC);
  fcntl(ends[1], F_SETFD, FD_CLOEXEC);
  return true;
}

bool pw_system_pipe(int ends[2]) { return pipe(ends) == 0 && close_on_exec(ends); }

bool pw_system_socket_pair(int ends[2]) {
  return socketpair(AF_UNIX, SOCK_STREAM, 0, ends) == 0 && close_on_exec(ends);
}

void pw_system_close_from(int first) { close_each_from(first); }

size_t pw_system_memory_of(pid_t process) { return (void)process, 0; }

size_t pw_system_memory_of_group(pid_t group) { return (void)group, 0; }

void pw_system_adopt_orphans(void) {}

pw_system_processes pw_system_children(void) { return (pw_system_processes){0}; }

bool pw_system_is_traced(void) { return false; }

#endif
