/* The locale, the process and its clock. Each row is one line. */
#include "row.h"

#include <grp.h>
#include <langinfo.h>
#include <libintl.h>
#include <setjmp.h>
#include <sys/random.h>
#include <sys/resource.h>
#include <sys/time.h>
#include <sys/times.h>

int __cxa_atexit(void (*function)(void *), void *argument, void *library);
/* An older glibc lacks these. */
__attribute__((weak)) int timespec_getres(struct timespec *, int);
__attribute__((weak)) uint32_t arc4random(void), arc4random_uniform(uint32_t);
__attribute__((weak)) void arc4random_buf(void *, size_t);

static jmp_buf back;
static void go_back(void) { longjmp(back, 1); }
static void see_one(void) { see(1); }
static void see_argument(void *text) { see_text(text); }
static void see_status(int status, void *text) { see(status), see_text(text); }
static void add_another(void) { atexit(see_one); }

static void see_environment(void) {
  for (char **at = environ; at && *at; at++) see_text(*at);
}

static void see_items(int first, int last) {
  while (first <= last) see_text(nl_langinfo(first++));
}

#define UTF8 newlocale(LC_ALL_MASK, "C.UTF-8", NULL)
#define IN(function) see(function(c, in))

static void run_row(int row) {
  char *p = NULL, *end = NULL;
  locale_t in;
  struct timespec t, u;
  unsigned a, b, c;
  switch (row) {
  /* Locales. Looking for one may set errno. */
  VALID(see_text(setlocale(LC_ALL, "C.UTF-8")), see_text(setlocale(LC_TIME, NULL)), see_text(setlocale(LC_ALL, "")), errno = 0)
  VALID(setlocale(LC_CTYPE, "C.utf8"), see_text(p = strdup(setlocale(LC_ALL, NULL))), setlocale(LC_ALL, "C"), see_text(setlocale(LC_ALL, p)), errno = 0)
  VALID(setenv("LANG", "C.UTF-8", 1), setenv("LC_TIME", "POSIX", 1), see_text(setlocale(LC_ALL, "")), see_text(setlocale(99, "C")))
  VALID(in = UTF8, see(uselocale(in) == LC_GLOBAL_LOCALE), see_text(nl_langinfo(CODESET)), see(uselocale(NULL) == in), errno = 0)
  VALID(in = duplocale(UTF8), see_text(nl_langinfo_l(CODESET, in)), in = newlocale(LC_CTYPE_MASK, "C", in), see_text(nl_langinfo_l(CODESET, in)), freelocale(in), errno = 0)
  VALID(see(!newlocale(LC_ALL_MASK, "none", NULL)), see(errno), see(!newlocale(1 << 20, "C", NULL)))
  INVALID(in = UTF8, freelocale(in), freelocale(in))
  VALID(struct lconv *all = localeconv(); for (int i = 0; i < 10; i++) see_text(((char **)all)[i]); see_bytes(&all->int_frac_digits, 14))
  VALID(see_items(ABDAY_1, ERA), see_items(ALTMON_1, ALTMON_12), see_items(_NL_ABALTMON_1, _NL_ABALTMON_12), see_items(RADIXCHAR, GROUPING), see_items(YESEXPR, NOEXPR))
  VALID(see_text(nl_langinfo(CODESET)), see_text(nl_langinfo(_DATE_FMT)), see_text(nl_langinfo(CRNCYSTR)), see(rpmatch("Yes")), see(rpmatch("n")), see(rpmatch("")))
  VALID(see_text(gettext("a")), see_text(dgettext("d", "a")), see_text(dcgettext("d", "a", LC_MESSAGES)))
  VALID(see_text(ngettext("a", "b", 1)), see_text(dngettext("d", "a", "b", 0)), see_text(dcngettext("d", "a", "b", 2, LC_MESSAGES)))
  VALID(see_text(textdomain(NULL)), see_text(textdomain("d")), see_text(bindtextdomain("d", NULL)), bindtextdomain("d", "/x"), see_text(bindtextdomain("d", NULL)))
  VALID(see_text(bind_textdomain_codeset("d", NULL)), see_text(bind_textdomain_codeset("d", "UTF-8")), see_text(bindtextdomain("", "/x")))
  VALID(in = UTF8, errno = 0; for (int c = -1; c < 256; c++) IN(isalnum_l), IN(isalpha_l), IN(isblank_l), IN(iscntrl_l), IN(isdigit_l), IN(isgraph_l), IN(islower_l))
  VALID(in = UTF8, errno = 0; for (int c = -1; c < 256; c++) IN(isprint_l), IN(ispunct_l), IN(isspace_l), IN(isupper_l), IN(isxdigit_l), IN(tolower_l), IN(toupper_l))
  VALID(in = UTF8, errno = 0, see(strtol_l("-1", &end, 0, in)), see(strtoll_l("0x2", &end, 0, in)), see(strtoul_l("3", &end, 8, in)), see(strtoull_l("4z", &end, 10, in)), see_text(end))
  VALID(in = UTF8, errno = 0, see_real(strtof_l("1.5", &end, in)), see_real(strtod_l("2.5", &end, in)), see_real(strtold_l("3,5", &end, in)), see_text(end))
  VALID(in = UTF8, see(strcoll_l("a", "B", in) > 0), see(strcasecmp_l("a", "B", in)), see(strncasecmp_l("ab", "AC", 1, in)), see_text(strerror_l(2, in)), errno = 0)
  VALID(p = ROOM(4), see(strxfrm(p, "abc", 4)), see_text(p), see(strxfrm(NULL, "abc", 0)), see(strxfrm_l(p, "xy", 4, UTF8)), see_text(p), errno = 0)
  INVALID(see(strxfrm(EDGE("abc"), "abc", 4)))

  /* Variables. */
  VALID(see(setenv("A", "1", 0)), setenv("B", "2", 0), setenv("A", "3", 0), see_text(getenv("A")), setenv("A", "4", 1), see_environment(), see(setenv("A=", "", 1)))
  VALID(p = TEXT("A=1"), see(putenv(p)), p[2] = '2', setenv("AB", "", 1), see_text(getenv("A")), see(unsetenv("A")), see_environment(), see(unsetenv("")))
  VALID(environ = (char *[]){"A=1", NULL}, setenv("B", "2", 1), putenv("A"), see_environment(), see(clearenv()), see_text(getenv("B")), setenv("C", "", 1), see_environment())

  /* Exit. */
  VALID(see(atexit(go_back)), on_exit(see_status, "a"), __cxa_atexit(see_argument, "b", NULL), atexit(add_another); if (!setjmp(back)) exit(3))
  VALID(see(at_quick_exit(go_back)), at_quick_exit(see_one), atexit(see_one); if (!setjmp(back)) quick_exit(3))

  /* Of what differs between machines, only what holds on all is seen. What would change the machine
   * gets arguments that are refused even for root. */
  VALID(see(getpid() > 0), see(getppid() != getpid()), see(getpgrp() == getpgid(0)), see(getsid(0) >= 0), see(setpgid(0, 0)), see(setsid()))
  VALID(see(getuid() == geteuid()), see(getgid() == getegid()), see(getresuid(&a, &b, &c)), see(c == getuid()), see(getresgid(&a, &b, &c)), see(c == getgid()))
  VALID(see(setuid(getuid())), see(seteuid(getuid())), see(setreuid(-1, getuid())), see(setgid(getgid())), see(setegid(getgid())), see(setregid(-1, -1)))
  VALID(see(getgroups(0, NULL) >= 0), see(getgroups(-1, NULL)), see(errno), see(setgroups(-1, NULL)), errno = 0)
  VALID(p = ROOM(9), see(getrandom(p, 9, 0)), see(getentropy(p, 3)), see(getentropy(p, 257)), see(errno), see(getrandom(p, 1, 99)))
  VALID(if (arc4random) arc4random_buf(ROOM(3), 3), assert(arc4random() != arc4random() && arc4random_uniform(3) < 3))
  INVALID(see(getrandom(ROOM(3), 4, 0)))
  VALID(see((long)valloc(1) % 4096), mallopt(M_ARENA_MAX, 1), errno = 0; if (!ROOM(1)) malloc_trim(0))
  VALID(see(clock_gettime(CLOCK_MONOTONIC, &t)), see(clock_getres(CLOCK_REALTIME, &u)), see(u.tv_sec), see(t.tv_nsec < 1000000000), see(clock_gettime(99, &t)))
  VALID(clock_gettime(CLOCK_MONOTONIC, &t); do clock_gettime(CLOCK_MONOTONIC, &u); while (u.tv_nsec == t.tv_nsec); see(u.tv_sec >= t.tv_sec))
  VALID(struct timeval now; see(gettimeofday(&now, NULL)), see(timespec_get(&t, TIME_UTC)), see(t.tv_sec - now.tv_sec < 2), see(now.tv_sec > 1 << 30), see(timespec_get(&t, 99)))
  VALID(struct tms all; struct rusage used; see(times(&all) != -1), see(all.tms_cutime), see(getrusage(RUSAGE_CHILDREN, &used)), see(used.ru_utime.tv_sec), see(getrusage(9, &used)))
  VALID(if (timespec_getres) assert(timespec_getres(&t, TIME_UTC) == TIME_UTC); see(clock_settime(CLOCK_MONOTONIC, &(struct timespec){0, -1})), see(settimeofday(&(struct timeval){0, -1}, NULL)), errno = 0)
  INVALID(see(clock_gettime(CLOCK_REALTIME, (struct timespec *)ROOM(8))))
  }
}
