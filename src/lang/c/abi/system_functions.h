/* Which functions of our libc give way to the system's in a build that confirms faults, so that
 * the build does not share our mistakes. The driver includes this too (runtime/c/native/system.c).
 *
 * A function that is not listed has an effect, depends on the surroundings, allocates, or only
 * passes its arguments on to one that is listed. */
#ifndef PW_LANG_C_ABI_SYSTEM_FUNCTIONS_H
#define PW_LANG_C_ABI_SYSTEM_FUNCTIONS_H

// clang-format off

/* X(name): the system's is called directly. AddressSanitizer sees all that it reads and writes. */
#define PW_C_SYSTEM_DIRECT(X)                                                                      \
  X(strlen) X(strnlen) X(strcpy) X(strncpy) X(strcat) X(strncat) X(memcmp) X(strcasecmp)           \
  X(strncasecmp) X(memchr) X(memrchr) X(memmem) X(strchr) X(strchrnul) X(strrchr) X(strspn)        \
  X(strcspn) X(strpbrk) X(strstr) X(strcasestr) X(bsearch) X(tolower) X(toupper) X(isascii)        \
  X(toascii) X(__ctype_b_loc) X(__ctype_tolower_loc) X(__ctype_toupper_loc) X(__errno_location)    \
  X(strerror) X(rand) X(srand) X(random) X(srandom) X(ffs) X(ffsl) X(ffsll) X(htonl) X(htons)      \
  X(ntohl) X(ntohs) X(__fpclassify) X(__fpclassifyf) X(__fpclassifyl)             \
  X(wcslen) X(wcsnlen) X(rand_r) X(drand48) X(lrand48) X(mrand48) X(erand48) X(nrand48) X(jrand48) \
  X(srand48) X(seed48) X(lcong48) X(difftime) X(localeconv) X(strsignal) X(btowc) X(wctob) \
  X(gnu_dev_major) X(gnu_dev_minor) X(gnu_dev_makedev)

/* X(name, shape): the sanitizer would miss a fault, or give a result of its own. So ours runs
 * first, only to be watched, and then the system's gives the result. Running twice is harmless. */
#define PW_C_SYSTEM_WATCHED(X)                                                                     \
  X(isupper, INTEGER) X(islower, INTEGER) X(isdigit, INTEGER) X(isalpha, INTEGER)                  \
  X(isalnum, INTEGER) X(isxdigit, INTEGER) X(isspace, INTEGER) X(isblank, INTEGER)                 \
  X(isprint, INTEGER) X(isgraph, INTEGER) X(iscntrl, INTEGER) X(ispunct, INTEGER)                  \
  X(abs, INTEGER) X(labs, LONG) X(llabs, LONG) X(imaxabs, LONG)                                    \
  X(div, INTEGERS) X(ldiv, LONGS) X(lldiv, LONGS) X(imaxdiv, LONGS)                                \
  X(strtol, TEXT_AND_BASE) X(strtoll, TEXT_AND_BASE) X(strtoimax, TEXT_AND_BASE)                   \
  X(strtoul, TEXT_AND_BASE) X(strtoull, TEXT_AND_BASE) X(strtoumax, TEXT_AND_BASE)                 \
  X(strtof, TEXT) X(strtod, TEXT) X(strtold, TEXT) X(nanf, PAYLOAD) X(nan, PAYLOAD)                \
  X(nanl, PAYLOAD) X(strcmp, STRINGS) X(strncmp, STRINGS_AND_SIZE) X(stpcpy, COPY)                 \
  X(stpncpy, COPY_AND_SIZE) X(memccpy, COPY_UNTIL) X(rawmemchr, SEARCH) X(strverscmp, STRINGS)     \
  X(wcscmp, WIDES) X(wcsspn, WIDES) X(wcscspn, WIDES) X(wcspbrk, WIDES) X(wcsstr, WIDES)           \
  X(wcsncmp, WIDES_AND_SIZE) X(wmemcmp, WIDES_AND_SIZE) X(wcschr, WIDE_SEARCH)                     \
  X(wcsrchr, WIDE_SEARCH) X(gmtime_r, SECONDS_TO_DATE) X(timegm, DATE) X(asctime_r, DATE_TO_TEXT)  \
  X(inet_pton, TEXT_TO_ADDRESS) X(inet_ntop, ADDRESS_TO_TEXT) X(inet_addr, PAYLOAD)

/* X(name, shape): likewise, but the system's is first given our locale. */
#define PW_C_SYSTEM_LOCALISED(X)                                                                   \
  X(iswupper, WIDE) X(iswlower, WIDE) X(iswdigit, WIDE) X(iswalpha, WIDE) X(iswalnum, WIDE)        \
  X(iswxdigit, WIDE) X(iswspace, WIDE) X(iswblank, WIDE) X(iswprint, WIDE) X(iswgraph, WIDE)       \
  X(iswcntrl, WIDE) X(iswpunct, WIDE) X(towlower, WIDE) X(towupper, WIDE) X(wcwidth, INTEGER)      \
  X(wcsncasecmp, WIDES_AND_SIZE) X(fnmatch, STRINGS_AND_FLAGS)

/* X(name): the driver has a function of its own around the system's. */
#define PW_C_SYSTEM_WRAPPED(X)                                                                     \
  X(qsort) X(qsort_r) X(strtok_r) X(strsep) X(vsnprintf) X(__pw_is_utf8) X(mbrtowc) X(wcrtomb)     \
  X(strftime) X(strptime) X(__pw_regexec)

/* X(name): a build that is timed has no sanitizer. It calls the system's directly for the first two
 * lists, and for these. */
#define PW_C_SYSTEM_TIMED(X)                                                                       \
  X(qsort) X(qsort_r) X(strtok_r) X(strsep) X(vsnprintf)

// clang-format on

#endif
