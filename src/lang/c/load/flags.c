#include "lang/c/load/flags.h"

#include "base/os/files.h"

#include <ctype.h>
#include <fnmatch.h>
#include <llvm-c/Core.h>
#include <llvm-c/TargetMachine.h>
#include <string.h>
#include <unistd.h>

enum { MAX_FILE_SIZE = 256 << 20, MAX_NESTING = 4 };

/* ---- What is known of flags. A pattern for -fNAME or -mNAME also covers -fno-NAME or -mno-NAME.
 */

// clang-format off
static const char *const meaningful[] = {
    /* The language. */
    "-std=c[0-9][0-9x]", "-std=gnu[0-9][0-9x]", "-std=iso9899:*", "-ansi", "-trigraphs", "-fasm",
    "-fms-extensions", "-fgnu89-inline", "-fdollars-in-identifiers", "-ffreestanding", "-fhosted",
    "-fbuiltin", "-fbuiltin-*", "-fwrapv", "-fstrict-overflow",
    "-std=c++[0-9][0-9a-z]", "-std=gnu++[0-9][0-9a-z]", "-fexceptions", "-frtti", "-faligned-new",
    "-fsized-deallocation", "-fchar8_t", "-foperator-names", "-felide-constructors",
    "-faccess-control", "-ftemplate-depth=*", "-fconstexpr-depth=*",
    /* The types. */
    "-fsigned-char", "-funsigned-char", "-fshort-enums", "-fshort-wchar", "-fpack-struct",
    "-fpack-struct=*", "-mms-bitfields",
    /* Headers and macros, by which a program may choose other code. */
    "-nostdinc", "-undef", "-pthread", "-march=*", "-mmmx", "-msse", "-msse[2-4]*", "-mssse3",
    "-mavx", "-mavx2", "-mavx512*", "-mbmi", "-mbmi2", "-mfma", "-mf16c", "-mpopcnt", "-mlzcnt",
    "-maes", "-mpclmul", "-msha", "-mcrc32", "-mcx16", "-mmovbe", "-madx", "-mrdrnd", "-mxsave",
    NULL};

static const char *const harmless[] = {
    /* What is made, and how it is linked. */
    "-[cSEvHw]", "-o*", "-M*", "-pipe", "-save-temps*", "-[lL]*", "-shared*", "-static*", "-rdynamic",
    "-pie", "-no-pie", "-nostdlib", "-nostartfiles", "-nodefaultlibs", "-fuse-ld=*", "-s", "-xc",
    "-*canonical-prefixes", "-fno-canonical-system-headers", "-*integrated-as", "-fintegrated-as",
    "-fpch-*", "-frandom-seed=*", "-frecord-*", "-fident", "-faddrsig", "-ftime-*", "-fstack-usage",
    /* Diagnostics and debugging. */
    "-W*", "-*pedantic*", "-Qunused-arguments", "-fdiagnostics-*", "-f*-diagnostics", "-fshow-*",
    "-fmessage-length=*", "-fmax-errors=*", "-ferror-limit=*", "-f*-backtrace-limit=*", "-fanalyzer*",
    "-fpermissive", "-g*", "-fdebug-*", "-f*-debug*", "-fdwarf*", "-fvar-tracking*",
    "-f*-prefix-map=*", "-fworking-directory", "-fansi-escape-codes",
    /* Instrumentation and hardening, which show only where behaviour is undefined. */
    "-p", "-pg", "-*coverage*", "-fprofile-*", "-fsanitize*", "-fstack-protector*", "-fstack-c*",
    "-fcf-protection*", "-fharden*", "-ftrivial-auto-var-init=*", "-fzero-call-used-regs=*",
    "-fzero-init-padding-bits=*", "-fstrict-flex-arrays*", "-mshstk", "-mretpoline", "-mharden-*",
    "-mindirect-branch*", "-mfunction-return=*", "-mbranch-protection=*",
    "-specs=/usr/lib/rpm/*", "-specs=/usr/share/dpkg/*",
    /* The form of the code. */
    "-f[Pp][Ii][CcEe]", "-fplt", "-fvisibility*", "-fsemantic-interposition", "-fcommon",
    "-f*-sections", "-f*unwind-tables", "-[fm]omit-*frame-pointer", "-ftls-model=*",
    "-mtls-dialect=*", "-mcmodel=*", "-mred-zone", "-mstackrealign", "-m64", "-mtune=*",
    "-fzero-initialized-in-bss", "-fsigned-bitfields", "-stdlib=libstdc++", "-fthreadsafe-statics",
    "-fcheck-new", "-fstrict-enums", "-flifetime-dse*", "-fuse-cxa-atexit", "-fimplicit-*templates",
    "-finput-charset=[Uu][Tt][Ff]-8", "-fexec-charset=[Uu][Tt][Ff]-8",
    /* Optimisation that keeps to the language. */
    "-O", "-O[0-9sgz]", "--param=*", "-flto*", "-ffat-lto-objects", "-fuse-linker-plugin",
    "-fstrict-aliasing", "-fdelete-null-pointer-checks", "-fwrapv-pointer", "-finline*", "-funroll-*",
    "-ftree-*", "-f*vectorize", "-fvect-*", "-fipa-*", "-falign-*", "-fgcse*", "-floop-*",
    "-fschedule-*", "-freorder-*", "-fpeel-loops", "-fjump-tables", "-foptimize-*",
    "-fmerge-constants", "-fstrength-reduce", "-fexpensive-optimizations", "-fcrossjumping",
    "-faggressive-loop-optimizations", "-fstack-reuse=*", "-mprefer-vector-width=*",
    /* Floats as IEEE 754 has them. */
    "-fmath-errno", "-ftrapping-math", "-frounding-math", "-fsignaling-nans", "-ffloat-store",
    "-fexcess-precision=*", "-ffp-contract=off", "-mfpmath=sse", NULL};
// clang-format on

/* These match a harmless pattern, and are not. */
static const char *const exceptions[] = {"-Wl,*--wrap*", "-Wl,*--defsym*", "-load", NULL};
/* These turn off what would otherwise be dropped. */
static const char *const defaults[] = {"-fno-fast-math",
                                       "-fno-finite-math-only",
                                       "-fno-unsafe-math-*",
                                       "-fno-openmp",
                                       "-fno-unsigned-bitfields",
                                       "-fno-trapv",
                                       NULL};
static const char *const harmless_with_value[] = {"-o",          "-M[FTQJ]", "-Xlinker",
                                                  "-Xassembler", "--param",  NULL};

typedef enum value_kind { TEXT, FOLDER, HEADER } value_kind;

static const struct {
  const char *name, *kept_as;
  value_kind kind;
} with_value[] = {{"-D", "-D", TEXT},
                  {"-U", "-U", TEXT},
                  {"-I", "-I", FOLDER},
                  {"-isystem", "-isystem", FOLDER},
                  {"-iquote", "-iquote", FOLDER},
                  {"-idirafter", "-idirafter", FOLDER},
                  {"-isysroot", "-isysroot", FOLDER},
                  {"--sysroot=", "--sysroot=", FOLDER},
                  {"--sysroot", "--sysroot=", FOLDER},
                  {"--include=", "-include", HEADER},
                  {"-include", "-include", HEADER},
                  {"-imacros", "-imacros", HEADER}};

static bool matches(const char *word, const char *const *patterns) {
  while (*patterns && fnmatch(*patterns, word, 0) != 0) patterns++;
  return *patterns != NULL;
}

static bool is_for_this_machine(const char *triple) {
  char *host = LLVMGetDefaultTargetTriple();
  bool is_alike = !strncmp(triple, host, strcspn(host, "-") + 1) &&
                  !strstr(triple, "linux") == !strstr(host, "linux") && !strstr(triple, "x32");
  LLVMDisposeMessage(host);
  return is_alike;
}

/* A cross compiler is named for its target, as in arm-none-eabi-gcc; MSVC has flags of its own. */
static bool is_foreign_compiler(const char *path) {
  const char *slash = strrchr(path, '/'), *name = slash ? slash + 1 : path;
  if (matches(name, (const char *[]){"cl", "clang-cl", "*.exe", NULL})) return true;
  return matches(name, (const char *[]){"*-*-*cc", "*-*-gcc-*", "*-*-clang*", "avr-gcc", NULL}) &&
         !is_for_this_machine(name);
}

/* ---- Words ---- */

typedef struct reader {
  pw_arena *arena;
  const char *directory;
  /* A compiler puts what is meant for its inner stages after its own flags. */
  pw_c_words words, inner;
  pw_c_flags *flags;
  bool has_precompiled_header, has_header;
} reader;

void pw_c_split_command(pw_arena *arena, const char *command, pw_c_words *words) {
  const char *at = command;
  pw_text word = {0};
  while (*(at += strspn(at, " \t\r\n\v\f"))) {
    pw_text_clear(&word);
    for (char quote = 0; *at && (quote || !isspace((unsigned char)*at)); at++) {
      if (quote ? *at == quote : *at == '"' || *at == '\'') {
        quote = (char)(quote ? 0 : *at);
        continue;
      }
      at += *at == '\\' && at[1] && (!quote || (quote == '"' && strchr("\"\\$`", at[1])));
      pw_text_append(&word, at, 1);
    }
    PW_PUSH(*words, pw_arena_copy(arena, pw_text_string(&word), word.size));
  }
  pw_text_free(&word);
}

const char *pw_c_resolve_path(pw_arena *arena, const char *folder, const char *path) {
  if (*path != '/') path = pw_arena_format(arena, "%s/%s", folder, path);
  char *real = realpath(path, NULL);
  const char *copy = pw_arena_format(arena, "%s", real ? real : path);
  free(real);
  return copy;
}

static void expand(reader *self, const pw_c_words *given, int depth);

static void expand_file(reader *self, const char *word, int depth) {
  pw_text content = {0};
  pw_c_words words = {0};
  pw_error ignored;
  if (depth < MAX_NESTING &&
      pw_files_read(pw_c_resolve_path(self->arena, self->directory, word + 1), MAX_FILE_SIZE,
                    &content, &ignored))
    pw_c_split_command(self->arena, pw_text_string(&content), &words);
  else
    PW_PUSH(self->flags->dropped, word);
  expand(self, &words, depth + 1);
  PW_RELEASE(words);
  pw_text_free(&content);
}

/* Opens files of options, and the flags that wrap others. */
static void expand(reader *self, const pw_c_words *given, int depth) {
  for (size_t i = 0; i < given->count; i++) {
    const char *word = pw_arena_format(self->arena, "%s", given->items[i]);
    if (*word == '@') {
      expand_file(self, word, depth);
    } else if (!strncmp(word, "-Wp,", strlen("-Wp,"))) {
      for (const char *at = word; (at = strchr(at, ',')) && *++at;)
        PW_PUSH(self->inner, pw_arena_copy(self->arena, at, strcspn(at, ",")));
    } else if (matches(word, (const char *[]){"-Xclang", "-Xpreprocessor", NULL})) {
      if (++i < given->count)
        PW_PUSH(self->inner, pw_arena_format(self->arena, "%s", given->items[i]));
    } else {
      PW_PUSH(self->words, word);
    }
  }
}

/* ---- Flags ---- */

static void keep_with_value(reader *self, size_t row, const char *value) {
  self->has_header |= with_value[row].kind == HEADER;
  if (with_value[row].kind != TEXT) {
    /* A header to include may also be on the search path. */
    const char *whole = pw_c_resolve_path(self->arena, self->directory, value);
    if (with_value[row].kind == FOLDER || access(whole, F_OK) == 0) value = whole;
  }
  /* Fortified functions differ only where behaviour is undefined. */
  if (*value && strncmp(value, "_FORTIFY_SOURCE", strlen("_FORTIFY_SOURCE")) != 0)
    PW_PUSH(self->flags->kept,
            pw_arena_format(self->arena, "%s%s", with_value[row].kept_as, value));
}

static void read_plain(reader *self, const char *word) {
  word += !strncmp(word, "--std=", strlen("--std="));
  /* An older clang knows C23 and C++23 only as drafts. */
  if (matches(word, (const char *[]){"-std=c2[3-9y]", "-std=gnu2[3-9y]", NULL}))
    word = word[strlen("-std=")] == 'g' ? "-std=gnu2x" : "-std=c2x";
  if (matches(word, (const char *[]){"-std=c++2[3-9c]", "-std=gnu++2[3-9c]", NULL}))
    word = word[strlen("-std=")] == 'g' ? "-std=gnu++2b" : "-std=c++2b";
  /* An overflow that would trap is a fault in any case. */
  if (!strcmp(word, "-ftrapv")) word = "-fno-wrapv";
  const char *positive = word;
  if (matches(word, (const char *[]){"-[fm]no-*", NULL}))
    positive = pw_arena_format(self->arena, "%.2s%s", word, word + strlen("-fno-"));
  if (matches(positive, meaningful)) {
    PW_PUSH(self->flags->kept, word);
    return;
  }
  bool is_harmless =
      matches(positive, harmless) || matches(word, harmless) || matches(word, defaults);
  if (!strncmp(word, "--target=", strlen("--target=")))
    is_harmless = is_for_this_machine(word + strlen("--target="));
  if (!is_harmless || matches(word, exceptions)) PW_PUSH(self->flags->dropped, word);
}

/* Whether the flag takes the next word too. */
static bool read_flag(reader *self, const char *word, const char *next) {
  if (matches(word, harmless_with_value)) return true;
  if (!strcmp(word, "-include-pch")) {
    self->has_precompiled_header = true;
    return true;
  }
  if (!strcmp(word, "-x") || !strcmp(word, "-target")) {
    read_plain(self,
               pw_arena_format(self->arena, "%s%s", word[1] == 'x' ? word : "--target=", next));
    return true;
  }
  for (size_t row = 0; row < PW_COUNT(with_value); row++) {
    size_t size = strlen(with_value[row].name);
    if (strncmp(word, with_value[row].name, size) != 0) continue;
    keep_with_value(self, row, word[size] ? word + size : next);
    return !word[size];
  }
  read_plain(self, word);
  return false;
}

/* Words that are not flags name the compiler, whatever launches it, and files. */
static void read_words(reader *self, const pw_c_words *words) {
  bool has_flag = words == &self->inner;
  for (size_t i = 0; i < words->count; i++) {
    const char *word = words->items[i];
    has_flag |= *word == '-';
    if (*word == '-')
      i += read_flag(self, word, i + 1 < words->count ? words->items[i + 1] : "");
    else if (!has_flag && is_foreign_compiler(word))
      PW_PUSH(self->flags->dropped, word);
  }
}

void pw_c_flags_read(pw_arena *arena, const char *directory, const pw_c_words *command,
                     pw_c_flags *flags) {
  reader self = {.arena = arena, .directory = directory, .flags = flags};
  expand(&self, command, 0);
  read_words(&self, &self.words);
  read_words(&self, &self.inner);
  /* CMake also names the header's source. */
  if (self.has_precompiled_header && !self.has_header) PW_PUSH(flags->dropped, "-include-pch");
  PW_RELEASE(self.words);
  PW_RELEASE(self.inner);
}

void pw_c_flags_append(pw_c_flags *flags, const pw_c_flags *more) {
  for (size_t i = 0; i < more->kept.count; i++) PW_PUSH(flags->kept, more->kept.items[i]);
  for (size_t i = 0; i < more->dropped.count; i++) PW_PUSH(flags->dropped, more->dropped.items[i]);
}

void pw_c_flags_free(pw_c_flags *flags) {
  PW_RELEASE(flags->kept);
  PW_RELEASE(flags->dropped);
}
