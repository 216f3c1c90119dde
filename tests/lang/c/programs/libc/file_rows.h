/* What the rows on files share. Natively they work in a new folder, under the test's own. */
#include "row.h"

#include <dirent.h>
#include <fcntl.h>
#include <ftw.h>
#include <poll.h>
#include <signal.h>
#include <stdio_ext.h>
#include <sys/file.h>
#include <sys/ioctl.h>
#include <sys/select.h>
#include <sys/sendfile.h>
#include <sys/stat.h>
#include <sys/statfs.h>
#include <sys/statvfs.h>
#include <sys/time.h>
#include <sys/uio.h>
#include <sys/xattr.h>
#include <termios.h>
#include <utime.h>

/* glibc leaves numbers in errno after calls that succeed, so only a failure's is seen. */
static long see_result(long result) {
  see(result), see(result < 0 ? errno : 0);
  errno = 0;
  return result;
}
#define R(...) see_result((long)(__VA_ARGS__))
/* For a pointer or a descriptor, of which only the failure is the same in every run. */
#define POINTER(...) see_result((__VA_ARGS__) ? 0 : -1)
#define OPENS(...) see_result((__VA_ARGS__) < 0 ? -1 : 0)

static void put(const char *path, const char *text) {
  int to = open(path, O_WRONLY | O_CREAT | O_TRUNC, 0666);
  write(to, text, strlen(text));
  close(to);
}

static void see_file(const char *path) {
  char bytes[512];
  int from = open(path, O_RDONLY);
  if (OPENS(from) < 0) return;
  for (long size; (size = R(read(from, bytes, sizeof bytes))) > 0;) see_bytes(bytes, (size_t)size);
  close(from);
}

/* File systems differ in the sizes and links of folders. */
static void see_status(int result, const struct stat *status) {
  if (R(result) < 0) return;
  see(status->st_mode);
  if (!S_ISDIR(status->st_mode)) see(status->st_size), see((long)status->st_nlink);
}

static void see_path(const char *path) {
  struct stat status;
  see_status(lstat(path, &status), &status);
}

static void see_folder(const char *path) {
  struct dirent **list;
  long count = R(scandir(path, &list, NULL, alphasort));
  for (long i = 0; i < count; i++) see_text(list[i]->d_name), free(list[i]);
  if (count >= 0) free(list);
}

/* A new working folder, with the file f and the empty folder d. */
static void start(void) {
  char name[] = "rowXXXXXX";
  umask(022);
  if (!mkdtemp(name) || chdir(name) || mkdir("d", 0777)) exit(0);
  put("f", "one\ntwo 2\nthree");
  errno = 0;
}

static unsigned long random_state;

static unsigned below(unsigned bound) {
  random_state = random_state * 6364136223846793005UL + 1442695040888963407UL;
  return (unsigned)(random_state >> 33) % bound;
}
#define PICK(list) (list)[below(sizeof(list) / sizeof *(list))]

/* Mostly small, and sometimes around a buffer's size. */
static size_t random_size(void) { return below(16) ? below(24) : 4080 + below(40); }

static const char *random_text(void) {
  static char text[8400];
  for (size_t i = *text ? sizeof text : 0; i < sizeof text; i++) text[i] = "abc 12\n-"[i * i / 7 % 8];
  return text + below(64);
}
