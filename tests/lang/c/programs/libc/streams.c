/* The functions on streams. Each row is one line. */
#include "file_rows.h"

int __uflow(FILE *), __underflow(FILE *), __overflow(FILE *, int), _IO_getc(FILE *), _IO_putc(int, FILE *);
size_t __fread_chk(void *, size_t, size_t, size_t, FILE *), __fread_unlocked_chk(void *, size_t, size_t, size_t, FILE *);
char *__fgets_chk(char *, size_t, int, FILE *), *__fgets_unlocked_chk(char *, size_t, int, FILE *);
int __printf_chk(int, const char *, ...), __fprintf_chk(FILE *, int, const char *, ...), __dprintf_chk(int, int, const char *, ...);
int __vprintf_chk(int, const char *, va_list), __vfprintf_chk(FILE *, int, const char *, va_list), __vdprintf_chk(int, int, const char *, va_list);
int fwide(FILE *, int);

static void print_lists(FILE *to, const char *format, ...) {
  va_list list;
#define WITH_LIST(call) va_start(list, format), R(call), va_end(list)
  WITH_LIST(vdprintf(fileno(to), format, list)), WITH_LIST(__vdprintf_chk(fileno(to), 1, format, list));
  WITH_LIST(__vfprintf_chk(to, 1, format, list)), WITH_LIST(__vprintf_chk(1, format, list));
}

static void read_randomly(FILE *from) {
  static char bytes[4200], *line;
  static size_t room;
  int number = 0, c;
  switch (below(7)) {
  case 0: see(fgetc(from)); break;
  case 1: see(__getc_unlocked_body(from)); break;
  case 2: see(c = fgetc(from)), see(ungetc(c, from)); break;
  case 3: see_bytes(bytes, fread(bytes, 1, random_size(), from)); break;
  case 4: see_text(fgets(bytes, (int)random_size(), from)); break;
  case 5: c = (int)getline(&line, &room, from), see(c), see_bytes(line, c < 0 ? 0 : (size_t)c); break;
  default: see(fscanf(from, "%4d%3s", &number, bytes)), see(number);
  }
}

static void write_randomly(FILE *to) {
  const char *text = random_text();
  int size = (int)random_size();
  switch (below(4)) {
  case 0: see(fputc(*text, to)); break;
  case 1: see(__putc_unlocked_body(*text, to)); break;
  case 2: see((long)fwrite(text, 1, (size_t)size, to)); break;
  default: see(fprintf(to, "%d%.*s", size, size, text));
  }
}

/* It seeks between reading and writing, as C asks. */
static void use_randomly(FILE *stream) {
  for (int round = 0; round < 12; round++) {
    int reads = below(2) ? __freadable(stream) : !__fwritable(stream);
    for (unsigned i = below(6); i; i--) {
      reads ? read_randomly(stream) : write_randomly(stream);
      if (!below(8)) R(fflush(stream));
      see(!feof(stream)), see(!ferror(stream));
      if (!below(3)) R(ftell(stream));
    }
    long offset = (long)random_size() - 8;
    if (R(fseek(stream, offset, (int)below(3))) < 0) rewind(stream);
  }
  R(fclose(stream));
}

static void run_random(unsigned seed) {
  static const char *const modes[] = {"r", "r+", "r+", "r+b", "w", "w+", "a", "a+"};
  random_state = seed;
  for (int i = 0; i < 30; i++) {
    FILE *stream = fopen("f", PICK(modes));
    if (!below(3)) setvbuf(stream, NULL, (int)below(3), 0);
    use_randomly(stream);
    see_file("f");
  }
}

static long read_cookie(void *cookie, char *to, size_t size) { return see(size), *to = '1', (*(int *)cookie)-- > 0; }
static long write_cookie(void *cookie, const char *from, size_t size) { return see_bytes(from, size), see(size), *(int *)cookie ? size : 0; }
static int seek_cookie(void *cookie, long *offset, int whence) { return see(*offset), see(whence), *offset = 7, 0; }
static int close_cookie(void *cookie) { return *(int *)cookie; }
#define COOKIE(mode) fopencookie(&a, mode, (cookie_io_functions_t){read_cookie, write_cookie, seek_cookie, close_cookie})

static void see_state(FILE *of) { see(!__freading(of)), see(!__fwriting(of)), see(__fpending(of)), see(!__flbf(of)); }

static void run_row(int row) {
  char *p = ROOM(64), *q = NULL;
  int a = 0, ends[2];
  size_t size = 0;
  fpos_t position;
  start();
  FILE *f = fopen("f", "r+"), *g = NULL;
  switch (row) {
  /* Seeded sequences. */
  VALID(run_random(1), errno = 0)
  VALID(run_random(2), errno = 0)
  VALID(run_random(3), errno = 0)

  /* Opening and closing. */
  VALID(POINTER(fopen("g", "r")), POINTER(fopen64("f", "z")), POINTER(fopen("f", "wx")), POINTER(fopen("d", "w")), g = fopen("d", "re"), R(fgetc(g)), see(ferror_unlocked(g)), R(fcntl(fileno_unlocked(g), F_GETFD)), R(fclose(g)))
  VALID(g = fopen("f", "r"), R(fputc('a', g)), see(ferror(g)), clearerr_unlocked(g), R(fprintf(g, "a")), see(fwrite("a", 1, 1, g)), g = fopen("f", "a"), R(ftell(g)), R(fgetc(g)), R(fscanf(g, "%d", &a)), R(fgetc(stdout)))
  VALID(a = open("f", O_RDONLY), POINTER(fdopen(a, "w")), POINTER(fdopen(900, "r")), lseek(a, 4, SEEK_SET), g = fdopen(a, "r"), see_text(fgets_unlocked(p, 9, g)), R(fclose(g)), R(close(a)), g = fdopen(open("f", O_WRONLY), "a"), R(fputs("!", g)), R(fflush_unlocked(g)), see_file("f"))
  VALID(g = tmpfile(), R(fputs_unlocked("12 ab", g)), rewind(g), R(fscanf(g, "%d", &a)), see(a), R(fclose(g)), R(putw(77, g = tmpfile64())), rewind(g), see(getw(g)), see(getw(g)), see(feof_unlocked(g)))
  VALID(see(freopen("g", "w", stdout) == stdout), see(fileno(stdout)), printf("%d", 12), R(puts("a")), R(putchar('b')), R(fflush(NULL)), see_file("g"), POINTER(freopen64("f", "r", stdin)), R(getchar()), POINTER(freopen(NULL, "r", f)), R(fputc('a', f)), POINTER(freopen("none", "r", stdin)))
  VALID(a = dup(2), dup2(creat("g", 0600), 2), errno = ENOENT, perror("a"), errno = EIO, perror(""), fprintf(stderr, "%x", 255), dup2(a, 2), fputs("", stderr), see_file("g"), errno = 0)
  VALID(R(fclose(stdout)), R(fileno(stdout)), R(fclose(stdin)), R(getchar()), R(close(fileno(f))), R(fputc('a', f)), R(fclose(f)))
  VALID(fputs("AB", f), see_file("f"), R(fcloseall()), see_file("f"))
  INVALID(fclose(f), fclose(f))
  INVALID(fclose(g))
  INVALID(fgetc(g))
  INVALID(fopen(BYTES("f"), "r"))
  INVALID(fopen(BYTES("none"), "r"))
  INVALID(fread(ROOM(3), 2, 2, f))
  INVALID(fwrite(BYTES("abc"), 2, 2, f))

  /* Positions, and what descriptors see. */
  VALID(R(fseeko(f, 4, SEEK_SET)), R(fgetpos(f, &position)), see(fgetc(f)), R(ftello(f)), R(fsetpos(f, &position)), see(fgetc(f)), R(fseeko64(f, -1, SEEK_END)), R(fgetpos64(f, (void *)&position)), R(fsetpos64(f, (void *)&position)), R(ftello64(f)), R(fseek(f, 0, 7)))
  VALID(see(fgetc(f)), R(lseek(fileno(f), 0, SEEK_CUR)), R(fflush(f)), R(lseek(fileno(f), 0, SEEK_CUR)), see(fgetc(f)), see(ungetc('x', f)), see(ungetc('y', f)), R(ftell(f)), see(fread_unlocked(p, 2, 9, f)), see_text(p))
  VALID(pipe(ends), g = fdopen(ends[1], "w"), fputs("5 x", g), R(ftell(g)), fclose(g), g = fdopen(ends[0], "r"), R(fscanf(g, "%d", &a)), R(fseek(g, 0, SEEK_SET)), R(fflush(g)), R(__getdelim(&q, &size, 'y', g)), see_text(q))
  VALID(for (a = 0; a < 3000; a++) fprintf(f, "%d ", a * a); rewind(f); while (fscanf(f, "%d", &a) == 1) see(a); rewind(f), R(fscanf(f, "%*[0-9 ]%n", &a)), see(a))
  VALID(see(__underflow(f)), see(__uflow(f)), see(_IO_getc(f)), rewind(f), see(__overflow(f, 'a')), see(_IO_putc('b', f)), see(fputc_unlocked('c', f)), see(fwrite_unlocked("de", 1, 2, f)), see(__overflow(f, EOF)), see_file("f"))
  VALID(R(dprintf(fileno(f), "%0200d", 5)), dprintf(fileno(f), "%s", "a"), print_lists(f, "%d", 12), fflush(f), see_file("f"), R(dprintf(900, "a")))

  /* Buffers. */
  VALID(see_state(f), fgetc(f), see_state(f), see(__fbufsize(f) > 1), rewind(f), fputs("AB", f), see_state(f), __fpurge(f), see_state(f), fclose(f), see_file("f"), see_state(stdin))
  VALID(setlinebuf(f), fputs("A\nB", f), see_state(f), see_file("f"), _flushlbf(), see_file("f"), setbuffer(f, NULL, 0), fputc('C', f), see_file("f"))
  VALID(setbuf(f, NULL), see(fgetc(f)), R(lseek(fileno(f), 0, SEEK_CUR)), flockfile(f), see(ftrylockfile(f)), funlockfile(f), see(__fsetlocking(f, FSETLOCKING_BYCALLER)), see(__fsetlocking(f, FSETLOCKING_QUERY)), g = tmpfile(), see(fwide(g, 0)), see(fwide(g, -1)), see(fwide(g, 1)))

  /* Memory and cookies. */
  VALID(g = fmemopen(BYTES("12\0cd"), 5, "r"), R(fscanf(g, "%d", &a)), see(fread(p, 1, 9, g)), see(feof(g)), R(fseek(g, -1, SEEK_END)), see(fgetc(g)), R(fseek(g, 6, SEEK_SET)), R(fileno(g)), R(fputc('a', g)), R(fclose(g)))
  VALID(g = fmemopen(memset(p, '.', 9), 6, "w"), fputs("ab", g), see_text(p), R(fflush(g)), see_bytes(p, 9), R(ftell(g)), fputs("cdefgh", g), see(fflush(g)), see(ferror(g)), see_bytes(p, 9), errno = 0)
  VALID(g = fmemopen(strcpy(p, "ab"), 9, "a+"), R(ftell(g)), fputs("cd", g), rewind(g), see_text(fgets(p + 20, 9, g)), g = fmemopen(NULL, 9, "w+"), fputs("xy", g), rewind(g), see(fgetc(g)), R(fclose(g)))
  VALID(g = open_memstream(&q, &size), R(fflush(g)), see_text(q), fprintf(g, "%9000d", 1), R(fflush(g)), see(size), see_text(q), R(fseek(g, 2, SEEK_CUR)), fputc('a', g), R(ftell(g)), R(fseek(g, 3, SEEK_SET)), R(fclose(g)), see(size), see_text(q), free(q))
  VALID(a = 3, g = COOKIE("r"), R(fscanf(g, "%d", ends)), see(*ends), see(fgetc(g)), R(fclose(g)), a = 1, g = COOKIE("w"), fputs("ab", g), fputc('c', g), R(fflush(g)), R(fseek(g, 2, SEEK_SET)), a = 0, fputc('d', g), see(fclose(g)), errno = 0)

  /* The forms of _FORTIFY_SOURCE. */
  VALID(see(__fread_chk(p, 2, 1, 2, f)), see(__fread_unlocked_chk(p, 9, 0, 2, f)), see_text(__fgets_chk(p, 3, 99, f)), see_text(__fgets_unlocked_chk(p, 9, 3, f)), rewind(f), R(__fprintf_chk(f, 1, "%d", 1)), __fprintf_chk(f, 1, "%d", 2), fflush(f), R(__dprintf_chk(fileno(f), 1, "a")), R(__printf_chk(1, "ab")), see_file("f"))
  }
}
