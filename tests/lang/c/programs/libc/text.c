/* Wide characters, dates, patterns and addresses. test_libc.c tries many more of each on the
 * functions alone. Each row is one line. */
#include "row.h"

#include <fnmatch.h>
#include <iconv.h>
#include <regex.h>
#include <uchar.h>
#include <wchar.h>
#include <wctype.h>

#define WIDE(literal) ((wchar_t *)memcpy(malloc(sizeof literal), literal, sizeof literal))
#define WIDE_EDGE(literal) ((wchar_t *)EDGE(literal))
#define WIDE_ROOM(count) ((wchar_t *)ROOM(4 * (count)))

static locale_t in;
static void use_utf8(void) { setlocale(LC_ALL, "C.UTF-8"), in = duplocale(LC_GLOBAL_LOCALE), errno = 0; }
static void see_wide(const wchar_t *text) { text ? see_bytes(text, 4 * wcslen(text)) : see(-1); }
static void see_date(const struct tm *date) { date ? see_bytes(date, 36), see(date->tm_gmtoff), see_text(date->tm_zone) : see(-1); }

static const wint_t samples[] = {0, '\t', ' ', '5', 'f', 'Q', '~', 0x7f, 0xa0, 0xe9, 0x130, 0x301, 0x2003, 0x4e00, 0x1f600, 0x110000, WEOF};
#define SAMPLES(...) for (size_t i = 0; i < sizeof samples / sizeof *samples; i++) { wint_t c = samples[i]; __VA_ARGS__; }
#define CLASSES see(iswalnum(c)), see(iswalpha(c)), see(iswblank(c)), see(iswcntrl(c)), see(iswdigit(c)), see(iswgraph(c)), see(iswlower(c)), see(iswprint(c)), see(iswpunct(c)), see(iswspace(c)), see(iswupper(c)), see(iswxdigit(c)), see(towlower(c)), see(towupper(c)), see(wcwidth(c))
#define IN(function) see(!function(c, in))

#define WITH_LIST(name, call) static int name(void *first, const wchar_t *format, ...) { va_list list; va_start(list, format); int result = call; va_end(list); return result; }
WITH_LIST(list_swprintf, vswprintf(first, 9, format, list))
WITH_LIST(list_fwprintf, vfwprintf(first, format, list))
WITH_LIST(list_wprintf, vwprintf(format, list))

static void see_converted(const char *to, const char *from, char *bytes, size_t size) {
  char out[32], *end = out;
  size_t room = sizeof out;
  iconv_t how = iconv_open(to, from);
  errno = 0;
  see(iconv(how, &bytes, &size, &end, &room)), see(errno), see(size), see_bytes(out, end - out), see(iconv_close(how));
}

static void see_match(const char *pattern, int flags, const char *text) {
  regex_t regex;
  regmatch_t matches[3];
  see(regcomp(&regex, pattern, flags));
  regexec(&regex, text, 3, matches, 0) ? see(-1) : see_bytes(matches, sizeof matches);
  regfree(&regex);
}

static FILE *file_of(const char *text) {
  FILE *file = tmpfile();
  write(fileno(file), text, strlen(text)), lseek(fileno(file), 0, SEEK_SET);
  return errno = 0, file;
}

static void run_row(int row) {
  char *p = ROOM(80), *q;
  const char *from;
  wchar_t *w = WIDE_ROOM(12), *end, c = 0;
  const wchar_t *wide;
  mbstate_t state = {0};
  struct tm date = {0};
  time_t t = 1700000000;
  regex_t regex = {0};
  struct re_registers found = {0};
  FILE *file;
  int a = 0, b = 0;
  switch (row) {
  /* Characters. MB_CUR_MAX calls __ctype_get_mb_cur_max(). */
  VALID(SAMPLES(CLASSES) see(MB_CUR_MAX); use_utf8(); SAMPLES(CLASSES) see(MB_CUR_MAX))
  VALID(use_utf8(), setlocale(LC_ALL, "C"); SAMPLES(IN(iswalnum_l), IN(iswalpha_l), IN(iswblank_l), IN(iswcntrl_l), IN(iswdigit_l), IN(iswgraph_l), IN(iswlower_l), IN(iswprint_l), IN(iswpunct_l), IN(iswspace_l), IN(iswupper_l), IN(iswxdigit_l), see(towlower_l(c, in)), see(towupper_l(c, in))))
  VALID(use_utf8(), see(!wctype("none")), see(!wctrans("none")); SAMPLES(see(!iswctype(c, wctype("punct"))), see(!iswctype_l(c, wctype_l("upper", in), in)), see(towctrans(c, wctrans("toupper"))), see(wctob(c)), see(btowc(c & 255))))
  VALID(use_utf8(), see(wcswidth(L"a\x4e00\x301", 9)), see(wcswidth(L"a\n", 1)), see(wcswidth(L"a\n", 2)))

  /* Encodings. */
  VALID(see(mbrtowc(&c, "a", 1, &state)), see(c), see(mbrlen("\xc3\xa9", 2, NULL)), see(wcrtomb(p, 0xe9, NULL)), see(mblen(NULL, 0)))
  VALID(use_utf8(), see(mbrtowc(&c, "\xe4\xb8", 2, &state)), see(mbsinit(&state)), see(mbrtowc(&c, "\x80z", 2, &state)), see(c), see(mbsinit(&state)), see(__mbrlen("", 1, NULL)))
  VALID(use_utf8(), see(mbtowc(&c, "\xc3\xa9", 2)), see(c), see(wctomb(p, 0x1f600)), see_text(p), see(mblen("\xff", 1)))
  INVALID(see(mbrtowc(&c, EDGE("a") + 1, 1, &state)))
  INVALID(use_utf8(), see(wcrtomb(EDGE("a"), 0xe9, &state)))
  VALID(char16_t h[2]; char32_t whole; use_utf8(), see(mbrtoc16(h, "\xf0\x9f\x98\x80", 4, &state)), see(mbrtoc16(h + 1, "", 0, &state)), see(c16rtomb(p, h[0], &state)), see(c16rtomb(p, h[1], &state)), see(mbrtoc32(&whole, p, 4, &state)), see(c32rtomb(p, whole + 1, &state)), see_text(p))
  VALID(use_utf8(), see(mbstowcs(NULL, "a\xc3\xa9", 0)), see(mbstowcs(w, "a\xc3\xa9z", 2)), see_wide(w), see(wcstombs(p, w, 2)), see(wcstombs(p, w, 9)), see_text(p), see(mbstowcs(w, "\xff", 2)))
  VALID(use_utf8(), from = "a\xc3\xa9z", see(mbsnrtowcs(w, &from, 3, 9, &state)), see_text(from), see(mbsrtowcs(w + 2, &from, 9, &state)), see_text(from), wide = w, see(wcsnrtombs(p, &wide, 1, 9, &state)), see(wcsrtombs(p, &wide, 9, &state)), see(!wide), see_text(p))
  INVALID(see(mbstowcs(WIDE_EDGE("1234"), "ab", 3)))
  VALID(see_converted("UTF-16", "UTF-8", "a\xf0\x9f\x98\x80", 5), see_converted("ASCII//TRANSLIT", "UTF-8", "\xc3\xb6z", 3), see_converted("utf8", "ISO-8859-1", "\xe9", 1), see_converted("ASCII", "UTF-16BE", "\0a\0\xe9", 4), see_converted("UTF-32LE", "UTF-16", "\xfe\xff\xd8\x3d\xde\0\0", 7))

  /* Wide strings. */
  VALID(see(wcslen(L"abc")), see(wcsnlen(L"abc", 2)), wcscpy(w, L"ab"), wcscat(w, L"c"), wcsncat(w, L"def", 2), see_wide(wcsdup(w)), see_at(wcpcpy(w, L"x"), w), see_at(wcpncpy(w, L"yz", 4), w), wcsncpy(w, L"q", 1), see_bytes(w, 24))
  VALID(wmemset(w, 'x', 4), wmemcpy(w, L"ab", 2), wmemmove(w + 1, w, 2), see_at(wmempcpy(w + 4, L"c", 1), w), see_wide(w), see_at(wmemchr(w, 'b', 4), w), see(wcsxfrm(w, L"de", 9)), see_wide(w))
  VALID(see(wcscmp(L"a", L"k") < 0), see(wcsncmp(L"ab", L"ac", 1)), see(wmemcmp(L"b", L"a", 1) > 0), see(wcscoll(L"a", L"a")), see(wcscasecmp(L"aB", L"Ak")), see(wcsncasecmp(L"aB", L"Ak", 1)))
  VALID(w = WIDE(L"ab,ab"), see_at(wcschr(w, 'b'), w), see_at(wcsrchr(w, 'a'), w), see_at(wcschrnul(w, 'z'), w), see(wcsspn(w, L"ba")), see(wcscspn(w, L",")), see_at(wcspbrk(w, L",b"), w), see_at(wcsstr(w, L"b,"), w), see_wide(wcstok(w, L",", &end)), see_wide(wcstok(NULL, L",", &end)), see_wide(wcstok(NULL, L",", &end)))
  INVALID(see(wcslen(WIDE_EDGE("abcd"))))
  INVALID(wcscpy(WIDE_EDGE("1234"), L"a"))
  INVALID(see(wcscmp(WIDE_EDGE("a\0\0\0"), L"ab")))
  VALID(see(wcstol(L" -12x", &end, 10)), see_wide(end), see(wcstoll(L"0x1f", NULL, 0)), see(wcstoimax(L"7", NULL, 8)), see(wcstoul(L"z", &end, 10)), see_wide(end), see(wcstoull(L"9", NULL, 10)), see(wcstoumax(L"11", NULL, 2)), see_real(wcstof(L"1.5", NULL)), see_real(wcstod(L"2e3\xe9", &end)), see_wide(end), see_real(wcstold(L"-.5", NULL)))

  /* Formats and streams. */
  VALID(use_utf8(), see(sprintf(p, "%5ls|%-4lc|%.2ls|%S", L"\xe9z", 0x4e00, L"a\xe9", L"b")), see_text(p), setlocale(LC_ALL, "C"), see(snprintf(p, 9, "%ls", L"\xe9")))
  VALID(errno = 2, see(sprintf(p, "%3$s %1$*4$d %2$.1f %m %3$s", 7, 2.5, "x", 3)), see_text(p))
  INVALID(see(sprintf(p, "%ls", WIDE_EDGE("a\0\0\0"))))
  VALID(see(sscanf("ab 1 2", "%ms", &q)), see_text(q), free(q), see(sscanf("1 2", "%2$d %1$d", &a, &b)), see(a), see(sscanf("ab c", "%ls %lc", w, &c)), see_wide(w), see(c))
  VALID(see(swprintf(w, 12, L"%-3ls%2d%c%s%%", L"\xe9", 5, 'x', "yz")), see_wide(w), see(list_swprintf(w, L"%.1f %#lx", 2.5, 9L)), see_wide(w), see(swprintf(w, 2, L"abc")))
  VALID(use_utf8(), file = file_of("\xc3\xa9" "b\nc"), see(fgetwc(file)), see(ungetwc(0xe9, file)), see_wide(fgetws(w, 9, file)), see(getwc(file)), see(getwc(file)), errno = 0; if (a) getwchar())
  VALID(use_utf8(), file = file_of(""), see(fputwc(0xe9, file)), see(putwc('a', file)), see(fputws(L"b", file) >= 0), see(fwprintf(file, L"%2lc", 0xe9)), see(list_fwprintf(file, L"%d", 1)), fflush(file), pread(fileno(file), p, 20, 0), see_text(p), errno = 0)
  VALID(see(wprintf(L"%ls", L"ab")), see(list_wprintf(NULL, L"%3d", 1)), see(putwchar('a')), errno = 0)

  /* Dates. */
  VALID(see_date(gmtime(&t)), t = -1, see_date(gmtime_r(&t, &date)), date.tm_mon += 14, see(timegm(&date)), see_date(&date), see_real(difftime(1, t)), t = LONG_MAX, see_date(gmtime(&t)))
  VALID(setenv("TZ", "CET-1CEST,M3.5.0,M10.5.0/3", 1), tzset(), see_text(tzname[1]), see(timezone), see(daylight), see_date(localtime(&t)), localtime_r(&t, &date), date.tm_mon = 6, date.tm_isdst = -1, see(mktime(&date)), see_date(&date), see(timelocal(&date)), errno = 0)
  VALID(setenv("TZ", "UTC0", 1), see_text(ctime(&t)), see_text(ctime_r(&t, p)), see_text(asctime(&date)), see_text(asctime_r(gmtime(&t), p)), errno = 0)
  VALID(use_utf8(), see(strftime(p, 80, "%F %T %^a %-d %5j %V %z", gmtime(&t))), see_text(p), see(strftime_l(p, 80, "%c %Z", gmtime(&t), in)), see_text(p), see(strftime(p, 3, "%Y", &date)), errno = 0)
  VALID(see_text(strptime("2024-02-29 1:05 pm!", "%F %I:%M %p", &date)), see_date(&date), see_text(strptime("13", "%m", &date)))
  INVALID(see_date(gmtime_r(&t, (struct tm *)ROOM(8))))
  INVALID(see(strftime(EDGE("abc"), 9, "%Y", &date)))

  /* Patterns. */
  VALID(see(fnmatch("*.[ch]", "a.c", 0)), see(fnmatch("*", "a/b", FNM_PATHNAME)), use_utf8(), see(fnmatch("?x", "\xc3\xa9X", FNM_CASEFOLD)), errno = 0)
  INVALID(see(fnmatch("*b", EDGE("aa"), 0)))
  VALID(see_match("(a|ab)(c|bcd)+", REG_EXTENDED, "xabcd"), see_match("\\([a-z]*\\)=\\1", REG_ICASE, "Ab=aB"), see_match("^b{2,}$", REG_EXTENDED | REG_NEWLINE, "a\nbbb\n"), use_utf8(), see_match("[[:alpha:]].", 0, "1\xc3\xa9\xc3\xa9"), errno = 0)
  VALID(see(a = regcomp(&regex, "a(", REG_EXTENDED)), see(regerror(a, &regex, p, 9)), see_text(p))
  INVALID(see_match("a*", 0, EDGE("aa")))
  VALID(see(re_set_syntax(RE_SYNTAX_POSIX_BASIC)), regex.fastmap = ROOM(256), see_text(re_compile_pattern("\\(b*\\)c", 7, &regex)), see(re_compile_fastmap(&regex)), see(re_search(&regex, "abbcc", 5, 4, -4, &found)), see(re_match(&regex, "abbcc", 5, 1, &found)), see(found.num_regs), see_bytes(found.end, 12), re_set_registers(&regex, &found, 0, NULL, NULL), see(found.num_regs), regfree(&regex))

  /* Addresses. */
  VALID(see(inet_pton(AF_INET6, "1::ff:1.2.3.4", p)), see_text(inet_ntop(AF_INET6, p, p + 16, 40)), see(inet_aton("1.0x2.3", (struct in_addr *)p)), see_text(inet_ntoa(*(struct in_addr *)p)), see(inet_addr("1.2.3.256")))
  INVALID(see(inet_pton(AF_INET, "1.2.3.4", EDGE("abc"))))
  }
}
