/* What GNU programs expect of the libc, and the machine that they find. Each row is one line. */
#include "row.h"

#include <err.h>
#include <error.h>
#include <execinfo.h>
#include <fcntl.h>
#include <fenv.h>
#include <glob.h>
#include <gnu/libc-version.h>
#include <grp.h>
#include <mntent.h>
#include <obstack.h>
#include <pwd.h>
#include <search.h>
#include <setjmp.h>
#include <sys/auxv.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/sysinfo.h>
#include <sys/sysmacros.h>
#include <sys/utsname.h>
#include <syslog.h>
#include <utmp.h>
#include <utmpx.h>
#include <wchar.h>

#define obstack_chunk_alloc malloc
#define obstack_chunk_free free

/* The headers declare these only under other macros. */
char *dirname(char *), *__xpg_basename(char *);
int __xpg_strerror_r(int, char *, size_t), __posix_getopt(int, char **, const char *);
void __chk_fail(void), __stack_chk_fail(void), __explicit_bzero_chk(void *, size_t, size_t), __syslog_chk(int, int, const char *, ...);
void *__memcpy_chk(), *__mempcpy_chk(), *__memmove_chk(), *__memset_chk(), *__wmemcpy_chk(), *__wmemmove_chk(), *__wmemset_chk(), *__wcsncpy_chk(), *__wcscpy_chk(), *__wcscat_chk();
char *__strncpy_chk(), *__stpncpy_chk(), *__strcpy_chk(), *__stpcpy_chk(), *__strcat_chk(), *__strncat_chk();
size_t __mbstowcs_chk(), __wcstombs_chk();
void __vsyslog_chk();
int __gethostname_chk(), __vsnprintf_chk(), __vsprintf_chk(), __vasprintf_chk();
int __snprintf_chk(char *, size_t, int, size_t, const char *, ...), __sprintf_chk(char *, int, size_t, const char *, ...), __asprintf_chk(char **, int, const char *, ...);

#define WITH_LIST(name, call) static void name(void *first, const char *format, ...) { va_list list; va_start(list, format); call; va_end(list); }
WITH_LIST(list_snprintf, see(__vsnprintf_chk(first, 4L, 1, 9L, format, list)))
WITH_LIST(list_sprintf, see(__vsprintf_chk(first, 1, 9L, format, list)))
WITH_LIST(list_asprintf, see(__vasprintf_chk(first, 1, format, list)))
WITH_LIST(list_obstack, see(obstack_vprintf(first, format, list)))
WITH_LIST(list_warn, vwarn(format, list))
WITH_LIST(list_warnx, vwarnx(format, list))
WITH_LIST(list_err, verr(1, format, list))
WITH_LIST(list_errx, verrx(1, format, list))
WITH_LIST(list_syslog, first ? vsyslog(LOG_DEBUG, format, list) : __vsyslog_chk(LOG_DEBUG, 1, format, list))

static jmp_buf back;
static void go_back(void) { longjmp(back, 1); }
#define EXITS(call) if (atexit(go_back), !setjmp(back)) call, see(9)

static char *said;
static void listen_in(void) { program_invocation_name = "a/p", program_invocation_short_name = "p", stderr = open_memstream(&said, malloc(sizeof(size_t))); }
static void see_said(void) { fflush(stderr), see_text(said); }

static int by_text(const void *left, const void *right) { return strcmp(left, right); }
static void see_in_order(const void *node, VISIT order, int depth) { if (order == postorder || order == leaf) see_text(*(char **)node); }
static void count_in_order(const void *node, VISIT order, void *count) { *(int *)count += order == postorder || order == leaf; }
static void keep(void *key) {}
static void *allocate_with(void *extra, long size) { return see_text(extra), malloc(size); }
static void free_with(void *extra, void *block) { free(block); }

static void see_paths(const char *pattern, int flags) {
  glob_t found = {0};
  see(glob(pattern, flags, NULL, &found));
  for (size_t i = 0; i < found.gl_pathc; i++) see_text(found.gl_pathv[i]);
  globfree(&found);
}

static void run_row(int row) {
  char *p = ROOM(80), *q, *end;
  wchar_t *w = (wchar_t *)ROOM(40);
  void *tree = NULL;
  struct obstack stack;
  struct hsearch_data table = {0};
  struct rlimit limit;
  struct passwd user, *found_user;
  struct group group, *found_group;
  cpu_set_t processors;
  unsigned short seed[7] = {1, 2, 3, 4, 5, 6, 7};
  size_t size = 0;
  int a = 0;
  switch (row) {
  /* Strings. */
  VALID(q = BYTES("abc"), see_at(rawmemchr(q, 'c'), q), see_at(__mempcpy(p, q, 2), p), see(strverscmp("a9", "a10") < 0), see(malloc_usable_size(q) >= 3), see(malloc_usable_size(NULL)))
  INVALID(see(!rawmemchr(EDGE("ab"), 'c')))
  INVALID(see(strverscmp(EDGE("12"), "123")))
  VALID(see_text(basename("a/b")), see_text(__xpg_basename(TEXT("a/b//"))), see_text(dirname(TEXT("/a//b/"))), see_text(dirname(NULL)))
  VALID(q = TEXT("b=1,x,a"); while (*q) see(getsubopt(&q, (char *[]){"a", "b", NULL}, &end)), see_text(end))
  VALID(see_text(strerror_r(2, p, 80)), see_text(strerror_r(999, p, 9)), see(__xpg_strerror_r(2, p, 9)), see_text(p), see(__xpg_strerror_r(999, p, 80)), see_text(p))
  VALID(char *words[] = {"p", "-na", "-ab", "-a", "x", "-name=1", NULL}; opterr = 0; while ((a = getopt_long_only(6, words, "ab", (struct option[]){{"name", 2, NULL, 'n'}, {"all", 0, NULL, 'l'}, {0}}, NULL)) != -1) see(a), see_text(optarg); see(optind))
  VALID(see(__posix_getopt(3, (char *[]){"p", "x", "-a", NULL}, "a")), optind = 0, setenv("POSIXLY_CORRECT", "", 1), see(getopt(3, (char *[]){"p", "x", "-a", NULL}, "a")))
  VALID(swab("abcde", p, 5), see_text(p), see_text(gcvt(0.1, 30, p)), see(fegetround()), see(fesetround(FE_TONEAREST)))
  VALID(see(gnu_dev_makedev(0x12345678, 0x9abcdef1)), see(gnu_dev_major(0x123456789abcdef1)), see(gnu_dev_minor(0x123456789abcdef1)))

  /* Random numbers. */
  VALID(see_real(drand48()), srand48(-5), see(lrand48()), see(mrand48()), see_bytes(seed48(seed), 6), see_real(erand48(seed)), lcong48(seed), see(nrand48(seed)), see(jrand48(seed)), see(rand_r(&(unsigned){9})))

  /* Messages. */
  VALID(listen_in(), errno = 2, warn("a%d", 1), warnx("b"), warn(NULL), list_warn(NULL, "%s", "c"), list_warnx(NULL, NULL), see_said())
  VALID(listen_in(), errno = 2; EXITS(err(1, "a")); EXITS(errx(1, "b")); EXITS(list_err(NULL, "c")); EXITS(list_errx(NULL, "d")); see_said())
  VALID(listen_in(), error(0, 2, "a%d", 1), error_one_per_line = 1, error_at_line(0, 0, "f", 3, "b"), error_at_line(0, 0, "f", 3, "c"); EXITS(error(1, 0, "d")); see(error_message_count), see_said(), errno = 0)
  INVALID(warnx("%s", EDGE("abc")))
  /* The mask keeps these from the system's log. */
  VALID(see(setlogmask(LOG_MASK(LOG_EMERG))), openlog("p", 0, LOG_USER), syslog(LOG_DEBUG, "a"), list_syslog(NULL, "b"), list_syslog(p, "b"), __syslog_chk(LOG_DEBUG, 1, "c"), closelog())

  /* Checked forms. Each calls __chk_fail(), which aborts as __stack_chk_fail() does, if it lacks room. */
  VALID(__memset_chk(p, 'x', 6L, 9L), __memcpy_chk(p, "ab", 2L, 2L), __memmove_chk(p + 1, p, 2L, 9L), see_at(__mempcpy_chk(p + 3, "c", 1L, 9L), p), __explicit_bzero_chk(p + 5, 1, 1), see_text(p))
  VALID(__strcpy_chk(p, "a", 2L), __strcat_chk(p, "b", 3L), __strncat_chk(p, "cd", 1L, 4L), see_at(__stpcpy_chk(p + 3, "e", 2L), p), __strncpy_chk(p, "x", 1L, 1L), see_at(__stpncpy_chk(p + 4, "y", 2L, 2L), p), see_text(p))
  VALID(__wmemset_chk(w, 'x', 2L, 2L), __wmemcpy_chk(w, L"a", 1L, 1L), __wmemmove_chk(w + 1, w, 1L, 1L), __wcscat_chk(w, L"b", 4L), __wcsncpy_chk(w, L"c", 1L, 1L), __wcscpy_chk(w + 3, L"d", 2L), see(__wcstombs_chk(p, w, 9L, 9L)), see_text(p), see(__mbstowcs_chk(w, "ab", 3L, 3L)), see(__gethostname_chk(p, 80L, 80L)))
  VALID(see(__snprintf_chk(p, 3, 1, 3, "%d", 123)), see_text(p), see(__sprintf_chk(p, 1, 3, "%d", 45)), see(__asprintf_chk(&q, 1, "%s", p)), see_text(q), list_snprintf(p, "%d", 1), list_sprintf(p, "%d", 2), list_asprintf(&q, "%s", p), see_text(q))

  /* Collections. The macros of obstack.h call _obstack_begin(), _obstack_begin_1() and _obstack_newchunk(). */
  VALID(obstack_init(&stack), q = obstack_copy0(&stack, "a", 1); while (a++ < 600) obstack_grow(&stack, "12345678", 8); see(obstack_printf(&stack, "%d", 42)), list_obstack(&stack, "%c", 0), see_text(obstack_finish(&stack)), see(_obstack_memory_used(&stack) > 8000), obstack_free(&stack, q), see(obstack_memory_used(&stack)), (obstack_free)(&stack, NULL))
  VALID(obstack_specify_allocation_with_arg(&stack, 64, 4, allocate_with, free_with, "extra"), obstack_alloc(&stack, 99), see(obstack_room(&stack)))
  INVALID(obstack_init(&stack), q = obstack_copy0(&stack, "a", 1), obstack_free(&stack, NULL), see(*q))
  VALID(for (q = "thequickbrownfox"; *q; q++) see_text(*(char **)tsearch(q, &tree, by_text)); see(!tdelete("fox", &tree, by_text)), see(!tdelete("kbrownfox", &tree, by_text)), see(!tfind("fox", &tree, by_text)), see(!tfind("ox", &tree, by_text)), twalk(tree, see_in_order), twalk_r(tree, count_in_order, &a), see(a), tdestroy(tree, keep))
  VALID(see(hcreate(4)); for (q = "abcdefg"; *q; q++) see(!hsearch((ENTRY){q, q}, ENTER)); see_text(hsearch((ENTRY){TEXT("defg")}, FIND)->data), hdestroy())
  VALID(ENTRY *entry; see(hcreate_r(1, &table)), see(hsearch_r((ENTRY){"a"}, FIND, &entry, &table)), hdestroy_r(&table))
  VALID(see_at(lsearch("a", p, &size, 2, by_text), p), lsearch("b", p, &size, 2, by_text), see_at(lfind("b", p, &size, 2, by_text), p), see(size))
  VALID(void *links[3][2]; insque(links[0], NULL), insque(links[1], links[0]), insque(links[2], links[0]), remque(links[2]), see_at(links[0][0], links), see_at(links[1][1], links))

  /* Folders and tables. */
  VALID(chdir(mkdtemp(TEXT("globXXXXXX"))), mkdir("d", 0700), creat("d/b.c", 0600), creat("d/a.c", 0600), creat(".e", 0600), see_paths("*/*.c", 0), see_paths("*", GLOB_MARK), see_paths(".[a-z]", 0), see_paths("d/", 0), see_paths("x*", 0), see_paths("x*/y", GLOB_NOCHECK), errno = 0)
  VALID(glob64_t found; see(glob64("/dev/null", 0, NULL, &found)), see(found.gl_pathc), globfree64(&found))
  VALID(struct mntent own, *entry; q = "# a\n\n/dev/a /b\\040c ext4 rw,uid=1 0 2\nx y\n"; FILE *file = fmemopen(q, strlen(q), "r"); entry = getmntent(file), see_text(entry->mnt_dir), see(entry->mnt_passno), see_text(hasmntopt(entry, "uid")), see_text(hasmntopt(entry, "r")), see_text(getmntent_r(file, &own, p, 80)->mnt_type), see(!getmntent(file)), see(endmntent(file)), see(!setmntent("none", "r")))

  /* The machine. Of what differs between machines, only what holds on all is seen. */
  VALID(struct utsname names; see(uname(&names)), see_text(names.sysname), see(gethostname(p, 80)), see(strcmp(p, names.nodename)), see(*gnu_get_libc_version()), see(confstr(_CS_PATH, p, 80) == strlen(p) + 1); if (a) gethostid())
  VALID(see(getpagesize() == sysconf(_SC_PAGESIZE)), see(getauxval(AT_PAGESZ) == getpagesize()), see(sysconf(_SC_CLK_TCK)), see(sysconf(_SC_LINE_MAX)), see(sysconf(_SC_LOGIN_NAME_MAX)), see(sysconf(_SC_HOST_NAME_MAX)), see(sysconf(_SC_IOV_MAX)), see(sysconf(_SC_GETPW_R_SIZE_MAX)), see(sysconf(_SC_SYMLOOP_MAX)), see(sysconf(9999)))
  VALID(struct sysinfo all; double load; see(get_nprocs() == sysconf(_SC_NPROCESSORS_ONLN)), see(get_nprocs_conf() > 0), see(get_phys_pages() >= get_avphys_pages()), see(sysinfo(&all)), see(all.totalram > 0), see(all.mem_unit > 0), see(getloadavg(&load, 1)), see(sched_getcpu() >= 0), errno = 0)
  VALID(see(sched_getaffinity(0, sizeof processors, &processors)), see(__sched_cpucount(sizeof processors, &processors) > 0), see(sched_setaffinity(0, sizeof processors, &processors)))
  VALID(see(setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0})), see(getrlimit(RLIMIT_CORE, &limit)), see(limit.rlim_max), see(getrlimit64(RLIMIT_NOFILE, (void *)&limit)), see(limit.rlim_cur == sysconf(_SC_OPEN_MAX)), see(setrlimit64(RLIMIT_CORE, &(struct rlimit64){1, 0})))
  VALID(see(setpriority(PRIO_PROCESS, 0, 19)), see(nice(5)), see(getpriority(PRIO_PROCESS, 0)), see(prctl(PR_SET_NAME, "p")), see(gettid() == syscall(SYS_getpid)), see(syscall(SYS_getrandom, p, 3L, 0)), see(wait(NULL)), see(waitpid(-1, NULL, 0)))
  VALID(cpu_set_t *set = __sched_cpualloc(1024); see(pthread_getaffinity_np(pthread_self(), 128, set)), see(pthread_setaffinity_np(pthread_self(), 128, set)), __sched_cpufree(set))
  VALID(see(setresuid(-1, -1, getuid())), see(setresgid(-1, -1, -1)), see(killpg(0, 0)), see(wait3(NULL, 0, NULL)), see(wait4(-1, NULL, 0, NULL)))
  VALID(void *frames[1]; see(backtrace(frames, 0)), free(backtrace_symbols(frames, 0)), backtrace_symbols_fd(frames, 0, 1), errno = 0)
  VALID(see_text(getpwuid(0)->pw_name), see(getpwnam("root")->pw_gid), see(!getpwnam("no such user")), see(getpwuid_r(0, &user, ROOM(999), 999, &found_user)), see_text(user.pw_dir), see(getpwnam_r("no such user", &user, ROOM(999), 999, &found_user)), see(!found_user), setpwent(), see(getpwent()->pw_uid), endpwent(), errno = 0)
  VALID(see_text(getgrgid(0)->gr_name), see(getgrnam("root")->gr_gid), see(getgrgid_r(0, &group, ROOM(999), 999, &found_group)), see(getgrnam_r("root", &group, ROOM(999), 999, &found_group)), see(found_group == &group), setgrent(), see(getgrent()->gr_gid), endgrent(), a = 9, see(getgrouplist("no such user", 7, (gid_t *)p, &a)), see(*(gid_t *)p), errno = 0)
  VALID(q = getlogin(), see(q ? !getlogin_r(p, 80) && !strcmp(p, q) : 1), see(utmpname("none")), setutent(), see(!getutent()), endutent(), see(utmpxname("none")), setutxent(), see(!getutxent()), endutxent(), errno = 0)
  }
}
