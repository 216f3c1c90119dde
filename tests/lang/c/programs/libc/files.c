/* The functions on descriptors, paths and folders. Each row is one line. */
#include "file_rows.h"

long __read_chk(int, void *, size_t, size_t), __pread_chk(int, void *, size_t, long, size_t), __pread64_chk(int, void *, size_t, long, size_t);
long __readlink_chk(const char *, char *, size_t, size_t), __readlinkat_chk(int, const char *, char *, size_t, size_t), __fdelt_chk(long);
char *__getcwd_chk(char *, size_t, size_t), *__realpath_chk(const char *, char *, size_t);
int __poll_chk(struct pollfd *, nfds_t, int, size_t), __open_2(const char *, int), __open64_2(const char *, int), __openat_2(int, const char *, int), __openat64_2(int, const char *, int);

static const char *random_path(void) {
  static const char *const paths[] = {"f", "f", "g", "g", "h", "d", "d", "e", "d/f", "d/g", "d/e", "e/f", "g/f", "d/e/f", "d/", "f/", "g/", "./g", "d/../f", "d/.", "d//g", ""};
  return PICK(paths);
}

/* Versions of Linux differ in which of these two errors comes first. */
static int move(const char *from, const char *to) {
  int result = rename(from, to);
  if (errno == ENOTEMPTY) errno = ENOTDIR;
  return result;
}

/* No link leads out of the working folder, wherever it is moved. */
static void change_names(void) {
  static const char *const targets[] = {"f", "g", "d", "e/f", "h", "none"};
  const char *path = random_path(), *other = random_path();
  char target[16];
  struct stat status;
  switch (below(12)) {
  case 0: R(mkdir(path, 0750)); break;
  case 1: R(rmdir(path)); break;
  case 2: R(unlink(path)); break;
  case 3: case 4: R(move(path, other)); break;
  case 5: R(link(path, other)); break;
  case 6: R(symlink(PICK(targets), path)); break;
  case 7: R(readlink(path, target, sizeof target)); break;
  case 8: see_status(stat(path, &status), &status); break;
  case 9: see_path(path); break;
  case 10: R(truncate(path, below(50))); break;
  default: see_folder(path);
  }
}

static void use_descriptor(int *at, int other) {
  static const int modes[] = {O_RDONLY, O_WRONLY | O_CREAT, O_RDWR, O_RDWR | O_CREAT, O_RDWR | O_CREAT, O_RDWR | O_CREAT | O_EXCL, O_RDWR | O_CREAT | O_TRUNC, O_RDWR | O_APPEND, O_RDWR | O_NOFOLLOW};
  static char bytes[4200];
  struct stat status;
  size_t size = random_size();
  long offset = (long)random_size() - 4, done = 0;
  switch (*at < 0 && below(8) ? 0 : below(12)) {
  case 0: close(*at), *at = open(random_path(), PICK(modes), 0640), OPENS(*at); break;
  case 1: done = R(read(*at, bytes, size)); break;
  case 2: done = R(pread(*at, bytes, size, offset)); break;
  case 3: case 4: R(write(*at, random_text(), size)); break;
  case 5: R(pwrite(*at, random_text(), size, offset)); break;
  case 6: case 7: if (fstat(*at, &status) || !S_ISDIR(status.st_mode)) R(lseek(*at, offset - 4, below(3))); break;
  case 8: R(ftruncate(*at, offset)); break;
  case 9: see_status(fstat(*at, &status), &status); break;
  case 10: R(dup2(other, *at) < 0 ? -1 : 0); break;
  default: R(fcntl(*at, F_GETFL));
  }
  if (done > 0) see_bytes(bytes, (size_t)done);
}

static void run_random(unsigned seed) {
  int descriptors[] = {-1, -1, -1};
  random_state = seed;
  for (int i = 0; i < 1500; i++) {
    int *at = &PICK(descriptors), other = PICK(descriptors);
    below(2) ? change_names() : use_descriptor(at, other);
  }
}

static void see_times(const char *path) {
  struct stat status;
  R(lstat(path, &status)), see(status.st_atim.tv_sec), see(status.st_mtim.tv_sec), see(status.st_mtim.tv_nsec);
}

static void see_ready(int descriptor) {
  struct pollfd question = {descriptor, POLLIN | POLLOUT};
  R(poll(&question, 1, 0)), see(question.revents);
}

static int count_left(DIR *folder) {
  int count = 0;
  while (readdir(folder)) count++;
  return count;
}

/* What follows the working folder's path. */
static void see_below(char *path) {
  if (POINTER(path) == 0) see_text(path + strlen(getcwd(ROOM(4096), 4096)));
}

static void *send_much(void *end) {
  for (int i = 0; i < 20; i++) write(*(int *)end, random_text(), 8000);
  return close(*(int *)end), NULL;
}

/* The order of a folder's entries differs, so what is seen of each is added up. */
static long visited;

static int visit(const char *path, const struct stat *status, int type, struct FTW *where) {
  long sum = ((type * 7 + where->level) * 31 + where->base) * 2 + access(path + where->base, F_OK);
  for (const char *at = path; *at; at++) sum = sum * 33 % 1000003 + *at;
  visited += sum * sum;
  return strcmp(path, "d/e") ? 0 : FTW_SKIP_SUBTREE;
}

static int visit_simply(const char *path, const struct stat *status, int type) { return visit(path, status, type, &(struct FTW){0}); }
static int visit_to_remove(const char *path, const struct stat *status, int type, struct FTW *where) { return remove(path); }

static int is_plain(const struct dirent *entry) { return entry->d_name[0] != '.'; }

#define F open("f", O_RDWR)
#define G open("g", O_RDWR | O_CREAT, 0666)
#define D open("d", O_RDONLY)
#define VECTORS (struct iovec[]){{p, 2}, {p + 4, 0}, {p + 5, 3}}, 3

static void run_row(int row) {
  char *p = ROOM(4096), *q = NULL;
  int a = 0, b = 0, ends[2];
  long offset = 1;
  struct stat status, other;
  union { struct statfs plain; struct statvfs portable; struct statx extended; struct dirent entry; struct termios modes; } room;
  struct dirent *entry, **list;
  struct timespec times[] = {{5, 6}, {7, 8000}};
  struct timeval coarse[] = {{1, 2}, {3, 4}};
  fd_set set = {0};
  DIR *folder;
  start();
  switch (row) {
  /* Seeded sequences. */
  VALID(run_random(1))
  VALID(run_random(2))
  VALID(run_random(3))
  VALID(run_random(4))

  /* Opening, reading and writing. */
  VALID(OPENS(open("none", O_RDONLY)), OPENS(open64("d", O_WRONLY)), OPENS(open("f", O_DIRECTORY)), R(read(D, p, 1)), R(write(open("f", O_RDONLY), "", 1)), R(close(900)))
  VALID(R(write(creat("g", 0777), "ab", 2)), see_path("g"), OPENS(creat64("g", 0)), see_path("g"), OPENS(openat(D, "g", O_CREAT, 0600)), see_path("d/g"), OPENS(openat64(F, "x", 0)), OPENS(openat(900, "x", 0)))
  VALID(a = F, R(close(a)), see(a == G), memset(p, 'x', 256), OPENS(open(p, O_RDONLY)), OPENS(open(p, O_CREAT, 0)), p[255] = 0, OPENS(open(p, O_CREAT, 0)))
  VALID(a = open("f", O_PATH), R(read(a, p, 1)), R(lseek(a, 0, SEEK_SET)), see_status(fstat(a, &status), &status), R(fcntl(a, F_GETFL)))
  VALID(a = F, R(readv(a, VECTORS)), see_bytes(p, 9), R(writev(a, VECTORS)), R(preadv(a, VECTORS, 13)), R(pwritev(a, VECTORS, 20)), R(preadv64(a, VECTORS, 1)), R(pwritev64(a, VECTORS, 0)), see_file("f"))
  VALID(a = F, R(pread64(a, p, 9, 10)), R(pwrite64(a, p, 2, 30)), R(lseek64(a, 2, SEEK_DATA)), R(lseek(a, 2, SEEK_HOLE)), R(lseek(a, 99, SEEK_DATA)), R(lseek(a, 0, 9)), see_file("f"))
  VALID(a = F, R(ftruncate64(a, 1L << 32)), R(pread(a, p, 20, 0)), see_bytes(p, 20), R(pread(a, p, 9, (1L << 32) - 2)), R(truncate64("f", 2)), see_file("f"))
  VALID(a = G, R(posix_fallocate(a, 2, 3)), R(posix_fallocate64(a, 0, 0)), R(fallocate(a, 0, 0, -1)), R(fallocate64(900, 0, 0, 1)), see_path("g"), R(posix_fadvise(a, 0, 0, POSIX_FADV_SEQUENTIAL)), R(posix_fadvise64(900, 0, 0, 0)))
  VALID(a = F, R(fsync(a)), R(fdatasync(900)), R(syncfs(900)), see(!sync))
  VALID(a = memfd_create("m", MFD_CLOEXEC), R(write(a, "abc", 3)), R(pread(a, p, 9, 1)), see_text(p), R(fcntl(a, F_GETFD)))
  VALID(a = F, b = G, R(sendfile(b, a, NULL, 3)), R(sendfile64(b, a, &offset, 99)), see(offset), R(copy_file_range(a, NULL, b, &offset, 5, 0)), see(offset), see_file("g"))
  VALID(a = F, pipe(ends), R(splice(a, NULL, ends[1], NULL, 5, 0)), R(splice(ends[0], NULL, G, &offset, 99, 0)), see_file("g"), R(splice(a, NULL, G, NULL, 1, 0)))
  VALID(R(read(F, ROOM(15), 99)))
  INVALID(R(read(F, ROOM(3), 4)))
  INVALID(R(write(G, BYTES("abc"), 4)))
  INVALID(R(write(1, freed(), 1)))
  INVALID(R(pread(F, freed(), 1, 0)))

  /* Copies of descriptors, locks and terminals. */
  VALID(a = F, b = dup(a), R(read(a, p, 2)), R(lseek(b, 0, SEEK_CUR)), R(dup3(a, 70, O_CLOEXEC)), R(fcntl(70, F_GETFD)), R(dup3(a, a, 0)), R(fcntl64(a, F_DUPFD, 70)), R(fcntl(71, F_GETFD)), closefrom(70), R(dup(71)), see(getdtablesize() > 255))
  VALID(a = F, R(fcntl(a, F_SETFL, O_APPEND | O_RDONLY)), R(write(a, "!", 1)), see_file("f"), R(fcntl(a, F_SETFD, FD_CLOEXEC)), R(ioctl(a, FIONCLEX)), R(fcntl(a, F_GETFD)), R(ioctl(F, FIONREAD, &b)), see(b))
  VALID(struct flock lock = {F_WRLCK}; a = F, R(fcntl(a, F_SETLK, &lock)), R(fcntl(a, F_GETLK, &lock)), see(lock.l_type), R(flock(a, LOCK_EX)), R(lockf(a, F_LOCK, 0)), R(lockf64(900, F_LOCK, 0)))
  VALID(a = F, R(ioctl(a, TIOCGWINSZ, p)), R(tcgetattr(a, &room.modes)), R(tcsetattr(a, TCSANOW, (void *)p)), R(tcgetpgrp(a)), R(tcdrain(a)), R(tcflush(900, TCIFLUSH)), POINTER(ttyname(a)), see(ttyname_r(a, p, 99)), see(isatty(900)))

  /* Pipes and devices. */
  VALID(R(pipe(ends)), see_ready(ends[0]), see_ready(ends[1]), R(write(ends[1], "abc", 3)), R(read(ends[0], p, 2)), R(lseek(ends[0], 0, SEEK_SET)), close(ends[1]), see_ready(ends[0]), R(read(ends[0], p, 9)), R(read(ends[0], p, 9)), see_text(p), see_ready(ends[1]))
  VALID(R(pipe2(ends, O_NONBLOCK)), R(read(ends[0], p, 1)), R(fcntl(ends[1], F_GETFL)); while (R(write(ends[1], p, 4096)) > 0); see_ready(ends[1]), see_status(fstat(ends[0], &status), &status))
  VALID(pthread_t sender; pipe(ends), pthread_create(&sender, NULL, send_much, ends + 1), R(poll(&(struct pollfd){ends[0], POLLIN}, 1, -1)); while ((a = read(ends[0], p, 999)) > 0) see_bytes(p, a); pthread_join(sender, NULL))
  VALID(pipe(ends), R(poll(&(struct pollfd){ends[0], POLLIN}, 1, 1)), signal(SIGPIPE, SIG_IGN), close(ends[0]), R(write(ends[1], "a", 1)))
  VALID(R(mkfifo("p", 0666)), R(mkfifoat(D, "p", 0600)), see_path("p"), OPENS(open("p", O_WRONLY | O_NONBLOCK)), a = open("p", O_RDWR), R(write(a, "ab", 2)), R(read(open("p", O_RDONLY), p, 9)), R(mknod("n", 0666, 0)), R(mknodat(D, "n", S_IFSOCK | 0600, 0)), see_path("n"), OPENS(open("d/n", 0)))
  VALID(pipe(ends), FD_SET(ends[0], &set), R(select(ends[0] + 1, &set, NULL, NULL, &(struct timeval){0})), see(FD_ISSET(ends[0], &set)), FD_SET(ends[1], &set), R(pselect(ends[1] + 1, NULL, &set, NULL, NULL, NULL)), R(ppoll(&(struct pollfd){F, POLLIN}, 1, NULL, NULL)))
  VALID(a = open("/dev/null", O_RDWR), R(read(a, p, 1)), R(write(a, "a", 1)), R(lseek(a, 5, SEEK_SET)), see_path("/dev/null"), stat("/dev/zero", &status), see(status.st_rdev), *p = 1, R(read(open("/dev/zero", 0), p, 3)), see(*p), R(read(open("/dev/urandom", 0), p, 9)))

  /* Names. */
  VALID(R(mkdirat(D, "e", 0777)), R(symlinkat("../f", D, "l")), see_file("d/l"), R(readlinkat(D, "l", p, 3)), see_text(p), R(linkat(D, "l", AT_FDCWD, "g", AT_SYMLINK_FOLLOW)), see_path("g"), R(unlinkat(D, "e", 0)), R(unlinkat(D, "e", AT_REMOVEDIR)), R(remove("d")), R(remove("d/l")), R(remove("d")), see_folder("."))
  VALID(R(renameat(AT_FDCWD, "f", D, "f")), mkdir("e", 0777), R(rename("e", "d")), put("g", "x"), R(renameat2(AT_FDCWD, "g", D, "f", RENAME_NOREPLACE)), R(renameat2(AT_FDCWD, "g", D, "f", RENAME_EXCHANGE)), see_file("g"), see_file("d/f"))
  VALID(a = F, R(unlink("f")), R(read(a, p, 99)), see_status(fstat(a, &status), &status), symlink("l", "l"), OPENS(open("l", O_RDONLY)), symlink("new", "m"), OPENS(open("m", O_CREAT, 0600)), see_path("new"))
  VALID(strcpy(p, "tXXXXXX"), OPENS(mkstemp(p)), see_path(p), OPENS(mkstemp64(p)), strcpy(p, "tXXXXXX.c"), OPENS(mkstemps(p, 2)), see_text(p + 7), OPENS(mkstemps64(p, 9)), OPENS(mkostemps(p, 2, 0)), OPENS(mkostemps64(p, -1, 0)))
  VALID(R(fcntl(mkostemp(strcpy(p, "XXXXXX"), O_APPEND), F_GETFL)), OPENS(mkostemp64(strcpy(p, "none/XXXXXX"), 0)), POINTER(mkdtemp(strcpy(p, "XXXXXX"))), see_path(p), see_path(mktemp(strcpy(p, "XXXXXX"))), see_bytes(tmpnam(NULL), 9), see(strlen(tmpnam_r(p))), errno = 0)

  /* Status. */
  VALID(see_status(stat64("f", (void *)&status), &status), see_status(lstat64("d", (void *)&other), &other), see(status.st_ino == other.st_ino), see_status(fstat64(F, (void *)&other), &other), see(status.st_ino == other.st_ino), see(status.st_uid == getuid()))
  VALID(see_status(fstatat(D, "../f", &status, 0), &status), see_status(fstatat64(F, "", (void *)&status, AT_EMPTY_PATH), &status), R(statx(AT_FDCWD, "f", 0, STATX_BASIC_STATS, &room.extended)), see(room.extended.stx_mode), see(room.extended.stx_size), see(room.extended.stx_nlink))
  VALID(R(access("f", R_OK | W_OK)), R(access("f", X_OK)), R(access("g", F_OK)), R(eaccess("d", X_OK)), R(euidaccess("f/", F_OK)), R(faccessat(D, ".", 8, 0)), see(umask(077)), G, see_path("g"))
  VALID(R(chmod("f", 0751)), see_path("f"), R(fchmod(F, 0600)), see_path("f"), R(fchmodat(D, ".", 0700, 0)), see_path("d"), R(lchmod("none", 0)), R(chown("f", -1, -1)), R(fchown(F, getuid(), getgid())), R(lchown("g", -1, -1)), R(fchownat(D, ".", -1, -1, 0)))
  VALID(R(utimensat(AT_FDCWD, "f", times, 0)), see_times("f"), times[0] = (struct timespec){9, UTIME_OMIT}, R(futimens(F, times)), see_times("f"), times[1].tv_nsec = -1, R(futimens(F, times)), R(utime("f", &(struct utimbuf){10, 11})), see_times("f"))
  VALID(utimes("f", coarse), write(F, "a", 1), stat("f", &status), see(labs(time(NULL) - status.st_mtime) < 600), see(status.st_ctime > 4), see(status.st_atime))
  VALID(R(utimes("f", coarse)), see_times("f"), coarse[1].tv_sec++, R(futimes(F, coarse)), see_times("f"), R(futimesat(D, ".", coarse)), see_times("d"), symlink("f", "l"), R(lutimes("l", coarse)), see_times("l"), R(utimes("g", NULL)))
  VALID(R(statfs("f", &room.plain)), see(room.plain.f_namelen), R(fstatfs(900, &room.plain)), R(statfs64("g", (void *)&room)), R(fstatfs64(F, (void *)&room)), R(statvfs("d", &room.portable)), see(room.portable.f_namemax), R(fstatvfs(F, &room.portable)), R(statvfs64("g", (void *)&room)), R(fstatvfs64(900, (void *)&room)))
  VALID(R(pathconf("d", _PC_NAME_MAX)), R(pathconf("none", _PC_NAME_MAX)), R(pathconf("none", _PC_PATH_MAX)), R(fpathconf(F, _PC_PIPE_BUF)), R(pathconf("d", 99)))
  VALID(R(getxattr("g", "user.a", p, 9)), R(lgetxattr("g", "user.a", p, 9)), R(fgetxattr(900, "user.a", p, 9)), R(listxattr("g", p, 9)), R(llistxattr("g", p, 9)), R(flistxattr(900, p, 9)))
  VALID(R(setxattr("g", "user.a", p, 1, 0)), R(lsetxattr("g", "user.a", p, 1, 0)), R(fsetxattr(900, "user.a", p, 1, 0)), R(removexattr("g", "user.a")), R(lremovexattr("g", "user.a")), R(fremovexattr(900, "user.a")))
  INVALID(R(stat("f", (struct stat *)ROOM(100))))

  /* Folders. */
  VALID(folder = opendir("."), readdir64(folder), offset = telldir(folder), see(count_left(folder)), seekdir(folder, offset), see(count_left(folder)), G, rewinddir(folder), see(count_left(folder)), OPENS(dirfd(folder)), R(closedir(folder)), POINTER(opendir("f")), POINTER(fdopendir(F)))
  VALID(put("d/x", ""), folder = fdopendir(D); while (!readdir_r(folder, &room.entry, &entry) && entry) a += entry->d_type == DT_REG && !unlinkat(dirfd(folder), entry->d_name, 0); see(a), see(readdir64_r(folder, (void *)&room, (void *)&entry)), see(!entry), R(rmdir("d")))
  VALID(put("a10", ""), put("a9", ""), R(scandir(".", &list, is_plain, versionsort)), see_text(list[0]->d_name), R(scandir64(".", (void *)&list, (void *)is_plain, alphasort64)), see_text(list[0]->d_name), see(alphasort((void *)list, (void *)(list + 1)) > 0), see(versionsort64((void *)list, (void *)(list + 1)) > 0))
  VALID(getcwd(p, 4096), a = open(".", 0), R(chdir("f")), R(chdir("d")), see_text(getcwd(NULL, 0) + strlen(p)), see_file("../f"), POINTER(getcwd(p, 2)), R(rmdir("../d")), POINTER(getcwd(p, 4096)), OPENS(G), R(fchdir(a)), see(strcmp(get_current_dir_name(), p)), R(chdir("/..")), see_text(getcwd(p, 9)))
  VALID(symlink("../f", "d/l"), see_below(realpath("./d//l", NULL)), see_below(realpath("d/../d/", p)), see_below(canonicalize_file_name("d/none")), see_below(realpath("f/", p)), see_text(realpath("/", p)))
  VALID(mkdir("d/e", 0777), put("d/e/x", ""), symlink("..", "d/up"), symlink("none", "l"); for (a = 0; a < 16; a++) R(nftw(".", visit, 9, a)), see(visited); R(nftw64("d/", (void *)visit, 9, FTW_PHYS | FTW_ACTIONRETVAL)), R(ftw(".", visit_simply, 9)), see(visited), R(ftw64("none", (void *)visit_simply, 9)), R(nftw("d", visit_to_remove, 9, FTW_PHYS | FTW_DEPTH)), see_folder("."))
  INVALID(folder = opendir("d"), entry = readdir(folder), closedir(folder), see_text(entry->d_name))

  /* Maps. */
  VALID(q = mmap(NULL, 5000, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0), see((long)q % 4096), see(q[8191]++), q = mremap(q, 5000, 20000, MREMAP_MAYMOVE), see(q[8191]), R(madvise(q, 8192, MADV_DONTNEED)), see(q[8191]), R(munmap(q + 1, 1)), R(munmap(q, 4096)), R(munmap(q + 4096, 16000)))
  VALID(q = mmap64(NULL, 15, PROT_READ | PROT_WRITE, MAP_PRIVATE, F, 0), see_text(q), *q = 'x', R(mprotect(q, 1, PROT_READ)), R(posix_madvise(q, 1, POSIX_MADV_RANDOM)), R(mincore(q, 1, p)), see(*p), R(mincore(NULL, 1, p)), R(mlock(q, 1)), R(munlock(q, 1)), R(munmap(q, 15)), see_file("f"))
  VALID(a = F, q = mmap(NULL, 15, PROT_READ | PROT_WRITE, MAP_SHARED, a, 0), *q = 'x', see_file("f"), pwrite(a, "yz", 2, 14), see_text(q), close(a), q[1] = '!', R(msync(q, 1, MS_SYNC)), q[2] = '?', R(munmap(q, 15)), see_file("f"))
  VALID(R(mmap(NULL, 0, PROT_READ, MAP_PRIVATE, F, 0)), R(mmap(NULL, 1, PROT_READ, MAP_PRIVATE, F, 1)), R(mmap(NULL, 1, PROT_READ, MAP_PRIVATE, 900, 0)), R(mmap(NULL, 1, PROT_WRITE, MAP_SHARED, open("f", O_RDONLY), 0)), R(mmap(NULL, 1, PROT_READ, MAP_PRIVATE, D, 0)))
  VALID(q = mmap(NULL, 8192, PROT_READ, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0), see_at(mmap(q + 4096, 15, PROT_READ, MAP_PRIVATE | MAP_FIXED, F, 0), q), see_text(q + 4096))
  INVALID(q = mmap(NULL, 1, PROT_READ, MAP_PRIVATE, F, 0), munmap(q, 1), see(*q))

  /* The forms of _FORTIFY_SOURCE. */
  VALID(R(__read_chk(__open_2("f", 0), p, 2, 2)), R(__pread_chk(__open64_2("f", 0), p, 2, 1, 9)), R(__pread64_chk(__openat_2(D, "../f", 0), p, 9, 13, 9)), OPENS(__openat64_2(D, "f", 0)), see_text(p), see(__fdelt_chk(130)), R(__poll_chk(&(struct pollfd){-1}, 1, 0, 8)))
  VALID(symlink("f", "l"), R(__readlink_chk("l", p, 9, 9)), R(__readlinkat_chk(D, "l", p, 9, 9)), see_below(__getcwd_chk(p, 4096, 4096)), see_below(__realpath_chk("l", p, 4096)))
  }
}
