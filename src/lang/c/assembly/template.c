#include "lang/c/assembly/template.h"

#include "lang/c/assembly/instructions.h"

#include <ctype.h>
#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>

/* With one thread running at a time, and no caches, these do nothing. */
static const char *const idle[] = {"nop*",    "pause",    "[lms]fence", "prefetch*", "clflush*",
                                   "endbr64", ".*align*", "vzeroupper", "dmb",       "dsb",
                                   "isb",     "yield",    "prfm"};

/* What programs spell as bytes, for the sake of older assemblers. */
static const struct {
  uint64_t bytes;
  const char *mnemonic;
} encodings[] = {{0x0f01d0, "xgetbv"}, {0x0fa2, "cpuid"}, {0x0f31, "rdtsc"}, {0x0f01f9, "rdtscp"},
                 {0xf390, "pause"},    {0x90, "nop"},     {0x0f0b, "ud2"},   {0xcc, "int3"}};

static const char *decode(const char *list) {
  uint64_t bytes = 0;
  for (char *end; *list; list = end + strspn(end, ", \t")) {
    bytes = bytes << 8 | strtoul(list, &end, 0);
    if (end == list || bytes > UINT32_MAX) return ".byte";
  }
  for (size_t i = 0; i < PW_COUNT(encodings); i++)
    if (encodings[i].bytes == bytes) return encodings[i].mnemonic;
  return ".byte";
}

static const char *skip_past(const char *at, const char *end) {
  const char *found = strstr(at, end);
  return found ? found + strlen(end) : strchr(at, '\0');
}

/* Drops comments, and of `$(att$|intel$)` all but the first. Puts each instruction on a line. */
static void clean(const char *at, pw_text *text) {
  while (*at) {
    if (!strncmp(at, "/*", 2)) {
      at = skip_past(at + 2, "*/");
    } else if (*at == '#' || !strncmp(at, "//", 2)) {
      at += strcspn(at, "\n");
    } else if (*at == '$' && at[1] && strchr("(|)", at[1])) {
      at = at[1] == '|' ? skip_past(at, "$)") : at + 2;
    } else if (!strncmp(at, "$$", 2)) {
      pw_text_append(text, at, 2);
      at += 2;
    } else {
      pw_text_append(text, &(char){(char)(*at == ';' ? '\n' : tolower((unsigned char)*at))}, 1);
      at++;
    }
  }
}

static bool is_idle(const char *mnemonic) {
  for (size_t i = 0; i < PW_COUNT(idle); i++)
    if (fnmatch(idle[i], mnemonic, 0) == 0) return true;
  return false;
}

/* `rep` is known only where it makes a pause of a nop, or a tzcnt of a bsf. */
static bool may_follow_rep(const char *mnemonic) {
  return !strcmp(mnemonic, "nop") || !strncmp(mnemonic, "bsf", strlen("bsf"));
}

void pw_c_asm_run_template(pw_c_asm_state *state, const char *template, bool is_x86,
                           pw_text *culprit) {
  static const char spaces[] = " \t\r\n";
  pw_text text = {0}, operands = {0};
  clean(template, &text);
  bool is_repeated = false;
  for (const char *at = pw_text_string(&text); !state->failed && *(at += strspn(at, spaces));) {
    size_t size = PW_MAX(strcspn(at, " \t\r\n$%("), 1);
    pw_text_clear(culprit);
    pw_text_append(culprit, at, size);
    at += size;
    const char *mnemonic = culprit->bytes;
    is_repeated |= !strcmp(mnemonic, "rep");
    if (!strcmp(mnemonic, "lock") || !strcmp(mnemonic, "rep")) continue;
    pw_text_clear(&operands);
    pw_text_append(&operands, at, strcspn(at, "\r\n"));
    at += operands.size;
    if (!strcmp(mnemonic, ".byte")) {
      mnemonic = decode(operands.bytes);
      pw_text_clear(&operands);
    }
    state->failed = (is_repeated && !may_follow_rep(mnemonic)) || (!is_x86 && !is_idle(mnemonic));
    if (!state->failed && !is_idle(mnemonic))
      pw_c_asm_translate(state, is_repeated ? "tzcnt" : mnemonic, pw_text_string(&operands));
    is_repeated = false;
  }
  state->failed |= is_repeated || state->stack.count;
  pw_text_free(&text);
  pw_text_free(&operands);
}
