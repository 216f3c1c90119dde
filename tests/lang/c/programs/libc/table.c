/* Every function of our libc, on valid and invalid arguments. Each row is one line. */
#include "row.h"

char *gets(char *line);
/* glibc has had these only since 2.38. */
__attribute__((weak)) size_t strlcpy(char *, const char *, size_t), strlcat(char *, const char *, size_t);

static int by_byte(const void *left, const void *right) { return *(char *)left - *(char *)right; }
static int by_seen(const void *left, const void *right) { return see(*(char *)left), by_byte(left, right); }
static int by_sign(const void *left, const void *right, void *sign) { return *(int *)sign * by_byte(left, right); }
static int by_nothing(const void *left, const void *right) { return 0; }
static void once(void) { see(1); }

#define WITH_LIST(name, call)                                                                      \
  static int name(void *first, const char *format, ...) {                                          \
    va_list list;                                                                                  \
    va_start(list, format);                                                                        \
    int result = call;                                                                             \
    va_end(list);                                                                                  \
    return result;                                                                                 \
  }

WITH_LIST(list_printf, vprintf(format, list))
WITH_LIST(list_fprintf, vfprintf(first, format, list))
WITH_LIST(list_sprintf, vsprintf(first, format, list))
WITH_LIST(list_snprintf, vsnprintf(first, 4, format, list))
WITH_LIST(list_asprintf, vasprintf(first, format, list))
WITH_LIST(list_sscanf, vsscanf(first, format, list))
WITH_LIST(list_scanf, vscanf(format, list))
WITH_LIST(list_fscanf, vfscanf(first, format, list))

#define CHARACTERS(function) for (int c = -128; c < 256; c++) see(function(c))
#define CLASSES(type, classify, is_nan, is_infinite, is_finite, sign)                              \
  type all[] = {0, -1, INFINITY, -INFINITY, NAN, 1e-40};                                           \
  for (int i = 0; i < 6; i++) {                                                                    \
    see(classify(all[i])), see(!is_nan(all[i])), see(is_infinite(all[i]));                         \
    see(!is_finite(all[i])), see(!sign(all[i]));                                                   \
  }

static void see_options(int count, char **words, const struct option *options) {
  opterr = 0;
  for (int c, index = 0; (c = options ? getopt_long(count, words, "ab:", options, &index)
                                      : getopt(count, words, "ab:")) != -1;)
    see(c), see_text(optarg), see(index);
  see(optind), see_text(words[optind]);
}

static void run_row(int row) {
  char *p = NULL, *q = NULL, *end = NULL;
  int a = 0, b = 0;
  float f = 0;
  size_t size = 0;
  switch (row) {
  /* Measuring and copying. */
  VALID(see(strlen(TEXT("abc"))), see(strnlen(BYTES("abc"), 3)), see(strnlen(TEXT("a"), 9)))
  INVALID(see(strlen(BYTES("abc"))))
  INVALID(see(strlen(freed())))
  INVALID(see(strlen(p)))
  INVALID(see(strnlen(BYTES("abc"), 4)))
  VALID(p = ROOM(4), see_at(strcpy(p, "abc"), p), see_text(p), see_at(stpcpy(p, "x"), p), see_bytes(p, 4))
  VALID(p = TEXT("ab\0def"), strcpy(p + 3, p), see_bytes(p, 7))
  INVALID(strcpy(ROOM(3), "abc"))
  INVALID(strcpy(ROOM(9), BYTES("abc")))
  INVALID(p = TEXT(" abc"), strcpy(p, p + 1))
  INVALID(p = TEXT("abc"), strcpy(p, p))
  INVALID(p = TEXT("ab\0def"), strcpy(p + 2, p))
  INVALID(strcpy((char *)"constant", "abc"))
  INVALID(stpcpy(EDGE("abc"), "abc"))
  VALID(p = BYTES("12345"), strncpy(p, "ab", 4), see_bytes(p, 5), see_at(stpncpy(p, BYTES("xyz"), 3), p), see_bytes(p, 5))
  VALID(p = BYTES("abcd"), strncpy(p, p + 2, 2), see_bytes(p, 4), see_at(stpncpy(p, "", 3), p))
  INVALID(strncpy(ROOM(3), "a", 4))
  INVALID(strncpy(ROOM(9), BYTES("abc"), 4))
  INVALID(p = TEXT("abcd"), strncpy(p, p + 1, 2))
  INVALID(strncpy(ROOM(3), "a", size - 1))
  INVALID(stpncpy(EDGE("abc"), "a", 4))
  VALID(p = ROOM(6), strcat(p, "ab"), see_at(strncat(p, BYTES("cde"), 3), p), strcat(p, p + 5), see_text(p))
  INVALID(strcat(TEXT("ab"), "c"))
  INVALID(strcat(BYTES("ab"), ""))
  INVALID(p = TEXT("ab\0   "), strcat(p, p))
  INVALID(strncat(TEXT("ab\0"), "cde", 2))
  INVALID(strncat(ROOM(9), BYTES("abc"), 4))
  INVALID(p = TEXT("ab\0   "), strncat(p, p, 1))
  VALID(p = ROOM(4); if (strlcpy) assert(strlcpy(p, "ab", 4) == 2 && strlcat(p, "cd", 4) == 4 && !strcmp(p, "abc")))
  VALID(see_text(strdup("abc")), see_text(strndup(BYTES("abc"), 3)), see_text(strndup("a", 9)))
  INVALID(see_text(strdup(BYTES("abc"))))
  INVALID(see_text(strndup(BYTES("abc"), 4)))
  INVALID(see(strndup("a", 9)[2]))
  VALID(p = ROOM(3), see_at(memccpy(p, BYTES("ab"), 'b', 9), p), see_at(memccpy(p, "xyz", 'b', 3), p), see_bytes(p, 3))
  INVALID(memccpy(ROOM(9), EDGE("ab"), 'c', 3))
  VALID(p = ROOM(4), see_at(mempcpy(p, "abcd", 4), p), bcopy(p, p + 1, 3), bzero(p, 1), explicit_bzero(p + 3, 1), see_bytes(p, 4))
  INVALID(mempcpy(EDGE("ab"), "abc", 3))
  INVALID(bcopy("abc", EDGE("ab"), 3))
  INVALID(bzero(ROOM(2), 3))
  INVALID(explicit_bzero(EDGE("ab"), 3))

  /* Comparing. */
  VALID(see(memcmp(TEXT("ab\xf0"), "abc", 3)), see(memcmp(ROOM(1), "a", 0)), see(bcmp(TEXT("a"), "k", 1)))
  INVALID(see(memcmp(BYTES("xy"), "abcdefgh", 8)))
  INVALID(see(memcmp("abcdefgh", BYTES("xy"), 3)))
  INVALID(see(bcmp(BYTES("xy"), "abc", 3)))
  VALID(see(strcmp(TEXT("a"), "k")), see(strcmp(TEXT("\xf0"), "")), see(strcmp(BYTES("ab"), "ac")), see(strcoll("k", "a")))
  INVALID(see(strcmp(BYTES("ab"), "abc")))
  INVALID(see(strcoll(EDGE("ab"), "abc")))
  VALID(see(strncmp(BYTES("ab"), "abc", 2)), see(strncmp(BYTES("x"), "abc", 3)), see(strncmp(TEXT("a"), "a", 9)))
  INVALID(see(strncmp(BYTES("ab"), "abc", 3)))
  VALID(see(strcasecmp("aB", "Ak")), see(strcasecmp("\xc9", "\xe9")), see(strncasecmp(BYTES("A["), "a{", 9)))
  INVALID(see(strcasecmp(BYTES("AB"), "abc")))
  INVALID(see(strncasecmp(BYTES("AB"), "abc", 3)))

  /* Searching and splitting. */
  VALID(p = BYTES("abab"), see_at(memchr(p, 'b' + 256, 9), p), see_at(memrchr(p, 'a', 4), p), see_at(memchr(p, 'c', 4), p))
  INVALID(see(!memchr(BYTES("ab"), 'c', 3)))
  INVALID(see(!memrchr(BYTES("ab") - 1, 'b', 3)))
  VALID(p = TEXT("abab"), see_at(strchr(p, 0), p), see_at(strrchr(p, 'a'), p), see_at(strchrnul(p, 'c'), p))
  VALID(p = BYTES("ab"), see_at(strchr(p, 'b'), p), see_at(index(p, 'a'), p), p = TEXT("aa"), see_at(rindex(p, 'a'), p))
  INVALID(see(!strchr(BYTES("ab"), 'c')))
  INVALID(see(!strchrnul(BYTES("ab"), 'c')))
  INVALID(see(!strrchr(BYTES("ab"), 'a')))
  VALID(p = BYTES("aab,"), see(strspn(p, "ba")), see(strcspn(p, ",")), see_at(strpbrk(p, ",b"), p), see(!strpbrk("a", "")))
  INVALID(see(strspn(BYTES("aa"), "a")))
  INVALID(see(strspn("", BYTES("a"))))
  INVALID(see(strcspn(BYTES("aa"), "b")))
  INVALID(see(strcspn("", BYTES("a"))))
  INVALID(see(!strpbrk(BYTES("aa"), "b")))
  VALID(p = TEXT("aabaabaac"), see_at(strstr(p, "aabaac"), p), see_at(strstr(p, ""), p), see_at(strcasestr(p, "AC"), p))
  INVALID(see(!strstr(BYTES("ab"), "c")))
  INVALID(see(!strstr("xyz", BYTES("ab"))))
  INVALID(see(!strcasestr("xyz", BYTES("ab"))))
  VALID(p = BYTES("a\0b"), see_at(memmem(p, 3, "\0b", 2), p), see_at(memmem(p, 3, "", 0), p), see_at(memmem(p, 1, "ab", 2), p))
  INVALID(see(!memmem(BYTES("ab"), 3, "a", 1)))
  INVALID(see(!memmem("xyz", 3, BYTES("a"), 2)))
  VALID(p = TEXT(",a,,b"), see_text(strtok(p, ",")), see_text(strtok(NULL, ",")), see_text(strtok(NULL, ",")), see_bytes(p, 6))
  VALID(p = TEXT("a,"), see_text(strtok_r(p, ",", &end)), see_at(end, p), see_text(strtok_r(NULL, ",", &end)))
  INVALID(see(!strtok(BYTES("ab"), ",")))
  INVALID(see(!strtok((char *)"a,b", ",")))
  INVALID(see(!strtok_r(EDGE("ab"), ",", &end)))
  INVALID(see(!strtok_r(NULL, ",", &end)))
  VALID(p = TEXT(",a"), see_text(strsep(&p, ",")), see_text(strsep(&p, ",")), see_text(strsep(&p, ",")))
  INVALID(p = EDGE("ab"), see(!strsep(&p, ",")))

  /* Characters. */
  VALID(CHARACTERS(isalnum); CHARACTERS(isalpha); CHARACTERS(isblank); CHARACTERS(iscntrl))
  VALID(CHARACTERS(isdigit); CHARACTERS(isgraph); CHARACTERS(islower); CHARACTERS(isprint))
  VALID(CHARACTERS(ispunct); CHARACTERS(isspace); CHARACTERS(isupper); CHARACTERS(isxdigit))
  VALID(CHARACTERS(tolower); CHARACTERS(toupper); CHARACTERS(isascii); CHARACTERS(toascii))
  VALID(a = INT_MAX, see(tolower(a)), see(toupper(-a)), see(toupper(a % 256 + 'b')), see(isascii(a)))
  VALID(for (a = -128; a < 256; a++) see((*__ctype_b_loc())[a]), see((*__ctype_tolower_loc())[a]), see((*__ctype_toupper_loc())[a]))
  INVALID(a = INT_MAX, see(isalpha(a)))
  INVALID(a = INT_MAX / 2, see(isspace(a)))

  /* Numbers from text. */
  VALID(p = BYTES(" -0x1fz"), see(strtol(p, &end, 0)), see_at(end, p), see(strtoll(p, &end, 10)), see_at(end, p))
  VALID(see(strtoul("-1", NULL, 10)), see(strtoull("zz", NULL, 36)), see(strtoimax("010", NULL, 0)), see(strtoumax("0x", NULL, 16)))
  VALID(see(strtol("-9223372036854775809", NULL, 10)))
  VALID(see(strtoul("18446744073709551616", NULL, 10)))
  VALID(errno = EDOM, see(strtol("x", &end, 10)), see(strtol("1", NULL, 10)))
  VALID(see(strtol("1", NULL, 37)))
  VALID(see(atoi("4294967297")), see(atol(BYTES("-7,"))), see(atoll("99999999999999999999")))
  INVALID(see(strtol(BYTES("12"), NULL, 10)))
  INVALID(see(strtol(BYTES(" -"), NULL, 10)))
  INVALID(see(strtoul(EDGE("12"), NULL, 10)))
  INVALID(see(strtol("12", (char **)ROOM(4), 10)))
  INVALID(see(atoi(BYTES("12"))))
  INVALID(see(atol(p)))
  VALID(p = BYTES("1.5e+,"), see_real(strtod(p, &end)), see_at(end, p), see_real(strtof("0x.8p1", NULL)), see_real(atof("-inf")))
  VALID(see_real(strtod("1e999", NULL)), see_real(strtold("1e-3", NULL)))
  VALID(see_real(nan("")), see_real(nan("5")), see_real(nanf("0x7")), see_real(nanl("a b")))
  INVALID(see_real(strtod(EDGE("1.5"), NULL)))
  INVALID(see_real(strtod(EDGE("1e"), NULL)))
  INVALID(see_real(atof(EDGE("in"))))
  INVALID(see_real(nan(EDGE("5"))))

  /* Scanning. */
  VALID(p = ROOM(3), see(sscanf("3em", "%f%2s", &f, p)), see_real(f), see_text(p))
  VALID(p = ROOM(3), see(sscanf("0xg", "%x%s", &a, p)), see_text(p), see(sscanf("infinite", "%f", &f)))
  VALID(p = ROOM(2), see(sscanf("ab7", "%2c%d%n", p, &a, &b)), see(a), see(b), see(sscanf(" ", "%d", &a)))
  VALID(p = "", see(list_sscanf("(nil) 9", "%p%d", &p, &a)), see(!p), see(a))
  VALID(see(sscanf("99999999999999999999", "%d", &a)), see(a))
  INVALID(sscanf("abc", "%s", ROOM(3)))
  INVALID(sscanf("abc", "%3[a-c]", ROOM(3)))
  INVALID(sscanf("1", "%ld", (long *)ROOM(4)))
  INVALID(sscanf("1", "%lf", (double *)ROOM(4)))
  INVALID(sscanf(EDGE("1 2"), "%d", &a))

  /* Printing. */
  VALID(p = ROOM(9), see(sprintf(p, "%3d|%.2s", -7, BYTES("ab"))), see_text(p), see(snprintf(p, 3, "%g", 0.125)), see_text(p))
  VALID(p = ROOM(4), see(snprintf(p, 99, "%s", "abc")), see(snprintf(NULL, 0, "%s%p", q, q)))
  VALID(p = TEXT("ab\0  "), see(sprintf(p, "%sc", p)), see_text(p), see(snprintf(p, 6, "%sd", p)), see_text(p))
  VALID(p = ROOM(9), see(list_sprintf(p, "%#x", 255)), see_text(p), see(list_snprintf(p, "%o", 4095)), see_text(p))
  VALID(see(asprintf(&p, "%c", 'x')), see_text(p), see(list_asprintf(&p, "%5s", "a")), see_text(p), free(p))
  VALID(see(printf("%d", 123)), see(fprintf(stderr, "%e", 1.0)), see(list_printf(p, "%%")), see(list_fprintf(stdout, "%u", -1)), errno = 0)
  VALID(printf("%d%n", 123, &a), see(a), errno = 0)
  INVALID(sprintf(ROOM(3), "%d", 123))
  INVALID(snprintf(ROOM(3), 4, "%d", 1234))
  INVALID(snprintf(ROOM(9), 2, "%s", BYTES("abc")))
  INVALID(printf("<%s>", BYTES("abc")))
  INVALID(printf("<%.4s>", BYTES("abc")))
  INVALID(printf("<%.*s>", 4, EDGE("abc")))
  INVALID(see(printf("<%.*s>", 4, EDGE("abc"))))
  INVALID(fprintf(stderr, "<%s>", freed()))
  INVALID(printf(BYTES("abc")))
  INVALID(printf("%n", (int *)ROOM(2)))
  INVALID(fprintf((FILE *)p, "%d", 1))
  INVALID(see(asprintf(&p, "%s", BYTES("abc"))))

  /* Output. glibc leaves a number in errno when it finds that a stream is no terminal. */
  VALID(see(puts("abc")), see(fputs("abc", stdout)), see(fwrite("abcd", 2, 2, stdout)), see(fwrite("", 0, 2, stdout)), errno = 0)
  VALID(see(putchar(-2)), see(putchar_unlocked(300)), see(putc(1, stdout)), see(putc_unlocked(2, stdout)), see(fputc(3, stderr)), errno = 0)
  VALID(perror(NULL), perror("a"), errno = 0, see(fflush(NULL)), see(ferror(stdout)), see(fileno(stderr)), see(isatty(0)))
  VALID(setbuf(stdout, NULL), see(setvbuf(stdout, NULL, _IONBF, 0)), see(setvbuf(stdout, NULL, 7, 0)))
  INVALID(puts(BYTES("abc")))
  INVALID(fputs(BYTES("abc"), stdout))
  INVALID(fputs("abc", (FILE *)p))
  INVALID(fputc('a', (FILE *)p))
  INVALID(fwrite(BYTES("abc"), 2, 2, stdout))
  INVALID(fwrite(freed(), 1, 1, stdout))
  INVALID(perror(EDGE("abc")))
  INVALID(see(ferror((FILE *)p)))
  INVALID(see(fileno((FILE *)p)))
  INVALID(setbuf((FILE *)p, NULL))

  /* Input. */
  VALID(FEED("a\xff"), see(getchar()), see(getc(stdin)), see(feof(stdin)), see(fgetc(stdin)), see(feof(stdin)), errno = 0)
  VALID(FEED("ab"), see(getchar_unlocked()), see(getc_unlocked(stdin)), see(fgetc_unlocked(stdin)), clearerr(stdin), see(feof(stdin)), errno = 0)
  VALID(FEED(""), see(ungetc(EOF, stdin)), see(ungetc(300, stdin)), see(getchar()), see(read(0, ROOM(1), 9)), errno = 0)
  VALID(FEED("abc"), p = ROOM(3), see(fread(p, 2, 9, stdin)), see_bytes(p, 3), see(feof(stdin)), errno = 0)
  VALID(FEED("a\nbcd"), p = ROOM(3), see_text(fgets(p, 9, stdin)), see_text(fgets(p, 3, stdin)), see_text(fgets(p, 1, stdin)), errno = 0)
  VALID(FEED("ab\n"), p = ROOM(3), see_text(gets(p)), see_text(gets(p)), errno = 0)
  VALID(FEED("a,b"), see(getdelim(&p, &size, ',', stdin)), see(size), see(getline(&p, &size, stdin)), see_text(p), errno = 0)
  VALID(FEED("abcdefghi\n"), p = ROOM(size = 2), see(getline(&p, &size, stdin)), see(size), errno = 0)
  VALID(see(getline(NULL, &size, stdin)))
  VALID(FEED("1\0" "2"), p = ROOM(2), see(scanf("%d%2c", &a, p)), see_bytes(p, 2), see(feof(stdin)), errno = 0)
  VALID(FEED("-x 1e+y"), see(fscanf(stdin, "%d", &a)), see(getchar()), see(list_scanf(p, "%f", &f)), see(getchar()), errno = 0)
  VALID(FEED("12"), see(list_fscanf(stdin, "%d", &a)), see(feof(stdin)), see(scanf("%d", &a)), errno = 0)
  INVALID(FEED("abcd"), see(fread(ROOM(3), 1, 4, stdin)))
  INVALID(FEED("abc"), see(!fgets(ROOM(3), 4, stdin)))
  INVALID(FEED("abc"), gets(EDGE("abc")))
  INVALID(FEED("abc"), p = ROOM(2), size = 9, see(getline(&p, &size, stdin)))
  INVALID(FEED("abc"), see(scanf("%s", ROOM(3))))
  INVALID(see(fgetc((FILE *)p)))

  /* Sorting. */
  VALID(p = TEXT("dbeac"), qsort(p, 5, 1, by_byte), see_text(p), see_at(bsearch("d", p, 5, 1, by_byte), p))
  VALID(p = TEXT("b1a1b2a2b0"), qsort(p, 5, 2, by_seen), see_text(p))
  VALID(p = TEXT("acb"), a = -1, qsort_r(p, 3, 1, by_sign, &a), see_text(p))
  INVALID(qsort(ROOM(3), 1, 4, by_nothing))
  INVALID(qsort(ROOM(7), 2, 4, by_nothing))
  INVALID(qsort_r(freed(), 1, 1, by_sign, &a))

  /* Arithmetic. */
  VALID(a = -7, see(abs(a)), see(labs(a)), see(llabs(a)), see(imaxabs(a)), see(ffs(a - 1)), see(ffsl(0)), see(ffsll(LLONG_MIN)))
  VALID(see(div(-7, 2).rem), see(ldiv(-7, 2).quot), see(lldiv(7, -2).rem), see(imaxdiv(7, -2).quot))
  INVALID(see(div(1, a).quot))
  VALID(see(htonl(0x01020304)), see(ntohl(5)), see(htons(0x0102)), see(ntohs(5)))
  VALID(see(rand()), srand(7), see(rand()), srandom(-1), see(random()))
  VALID(CLASSES(float, __fpclassifyf, __isnanf, __isinff, __finitef, __signbitf))
  VALID(CLASSES(double, __fpclassify, __isnan, __isinf, __finite, __signbit))
  VALID(CLASSES(long double, __fpclassifyl, __isnanl, __isinfl, __finitel, __signbitl))
  VALID(CLASSES(float, fpclassify, isnanf, isinff, finitef, signbit))
  VALID(CLASSES(double, fpclassify, (isnan), (isinf), finite, signbit))
  VALID(CLASSES(long double, fpclassify, isnanl, isinfl, finitel, signbit))
  VALID(double s, c; float t; long double u, v; sincos(1, &s, &c), sincosf(1, &f, &t), sincosl(1, &u, &v), see_real(s + c + f + t + u + v))
  INVALID(sincos(1, (double *)ROOM(8), (double *)ROOM(4)))

  /* Allocation. */
  VALID(p = reallocarray(NULL, 2, 3), see(!reallocarray(p, SIZE_MAX / 2, 3)))
  VALID(see((long)memalign(64, 1) % 64), see(posix_memalign((void **)&p, 256, 1)), see((long)p % 256))
  INVALID(see(((char *)reallocarray(NULL, 2, 3))[6]))
  INVALID(see(((char *)memalign(64, 2))[2]))
  INVALID(see(posix_memalign((void **)EDGE("1234"), 16, 1)))

  /* Surroundings. */
  VALID(for (a = -1; a < 140; a++) see_text(strerror(a)); *__errno_location() = 5)
  VALID(see_text(getenv("PATHWISE_UNSET")), see_text(secure_getenv("PATHWISE_UNSET")))
  VALID(see_text(setlocale(LC_ALL, NULL)), see_text(setlocale(LC_ALL, "POSIX")), see_text(setlocale(LC_ALL, "none")), errno = 0)
  VALID(time_t now; now = time(&now) - now, see(now), see(clock() >= 0))
  INVALID(see(!getenv(EDGE("AB"))))
  INVALID(see(!time((time_t *)ROOM(4))))
  VALID(see_options(6, (char *[]){"p", "x", "-ab", "y", "-c", "-b", NULL}, NULL))
  VALID(see_options(4, (char *[]){"p", "--na=1", "x", "--no", NULL}, (struct option[]){{"name", 1, NULL, 'n'}, {0}}))
  INVALID(see(getopt(2, (char *[]){"p", NULL}, "a")))
  VALID(pthread_mutexattr_t how; see(pthread_mutexattr_init(&how)), see(pthread_mutexattr_settype(&how, 1)), see(pthread_mutexattr_destroy(&how)))
  VALID(pthread_mutex_t m; see(pthread_mutex_init(&m, NULL)), see(pthread_mutex_lock(&m)), see(pthread_mutex_unlock(&m)), see(pthread_mutex_destroy(&m)))
  VALID(pthread_mutex_t m = PTHREAD_MUTEX_INITIALIZER; see(pthread_mutex_trylock(&m)))
  VALID(pthread_rwlock_t l; see(pthread_rwlock_init(&l, NULL)), see(pthread_rwlock_rdlock(&l)), see(pthread_rwlock_unlock(&l)), see(pthread_rwlock_destroy(&l)))
  VALID(pthread_rwlock_t l = PTHREAD_RWLOCK_INITIALIZER; see(pthread_rwlock_wrlock(&l)))
  VALID(pthread_once_t state = PTHREAD_ONCE_INIT; see(pthread_once(&state, once)), see(pthread_once(&state, once)))
  INVALID(see(pthread_mutex_lock((pthread_mutex_t *)p)))
  INVALID(see(pthread_rwlock_wrlock((pthread_rwlock_t *)p)))
  }
}
