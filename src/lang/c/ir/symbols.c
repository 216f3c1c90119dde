#include "lang/c/ir/symbols.h"

#include "base/text.h"

#include <stdlib.h>
#include <string.h>

/* The demangler of the C++ runtime, whose header is not for C. */
char *demangle(const char *mangled, char *room, size_t *size,
               int *status) __asm__("__cxa_demangle");

static const char long_string[] =
    "std::__cxx11::basic_string<char, std::char_traits<char>, std::allocator<char> >";

static bool starts_with(const char *text, const char *prefix) {
  return !strncmp(text, prefix, strlen(prefix));
}

bool pw_c_symbol_is_mangled(const char *symbol) { return starts_with(symbol, "_Z"); }

const char *pw_c_symbol_type(pw_arena *arena, const char *mangled) {
  int status;
  /* Linking adds a number to a name that clashes. */
  char *full = demangle(pw_arena_copy(arena, mangled, strcspn(mangled, ".")), NULL, NULL, &status);
  if (!full) return mangled;
  pw_text text = {0};
  const char *at = full;
  for (const char *found; (found = strstr(at, long_string)); at = found + strlen(long_string))
    pw_text_format(&text, "%.*sstd::string", (int)(found - at), at);
  const char *readable = pw_arena_format(arena, "%s%s", pw_text_string(&text), at);
  pw_text_free(&text);
  free(full);
  return readable;
}

const char *pw_c_symbol_readable(pw_arena *arena, const char *symbol) {
  return pw_c_symbol_is_mangled(symbol) ? pw_c_symbol_type(arena, symbol) : symbol;
}

/* Just past the bracket that closes this one. Between parentheses, < and > may be operators. */
static const char *skip_brackets(const char *at) {
  char open = *at++, close = (char)(open == '(' ? ')' : open == '<' ? '>' : ']');
  while (*at && *at != close) at = *at == open || *at == '(' ? skip_brackets(at) : at + 1;
  return at + (*at != '\0');
}

static const char *skip_qualifiers(const char *at) {
  static const char *const words[] = {" const", " volatile", " &&", " &"};
  for (size_t i = 0; i < PW_COUNT(words); i++)
    if (starts_with(at, words[i])) at += strlen(words[i]);
  return at;
}

/* The length of an operator's name, such as "operator<<" or "operator new[]"; or 0. */
static size_t operator_size(const char *at) {
  if (!starts_with(at, "operator")) return 0;
  size_t size = strlen("operator");
  if (at[size] == ' ') return size + strcspn(at + size, "<(");
  if (starts_with(at + size, "()")) return size + 2;
  size_t signs = strspn(at + size, "+-*/%^&|~!=<>,[]");
  return signs ? size + signs : 0;
}

const char *pw_c_symbol_name(pw_arena *arena, const char *symbol) {
  static const char anonymous[] = "(anonymous namespace)::";
  if (!pw_c_symbol_is_mangled(symbol)) return symbol;
  pw_text name = {0};
  for (const char *at = pw_c_symbol_readable(arena, symbol); *at;) {
    bool starts_word = !name.size || name.bytes[name.size - 1] == ':';
    size_t size = starts_word ? operator_size(at) : 0;
    if (size) {
      pw_text_append(&name, at, size);
      at += size + starts_with(at + size, " <");
    } else if (starts_with(at, anonymous)) {
      at += strlen(anonymous);
    } else if (strchr("(<[", *at)) {
      at = skip_qualifiers(skip_brackets(at));
    } else if (*at == ' ') {
      pw_text_clear(&name); /* it was the type of the result */
      at++;
    } else {
      pw_text_append(&name, at++, 1);
    }
  }
  const char *copy = pw_arena_format(arena, "%s", pw_text_string(&name));
  pw_text_free(&name);
  return copy;
}

bool pw_c_symbol_is(const char *symbol, const char *name) {
  const char *colon = strrchr(name, ':');
  /* Tables of methods, thunks and guards are not what they are named after. */
  if (!pw_c_symbol_is_mangled(symbol) || strchr("TG", symbol[2]) ||
      !strstr(symbol, colon ? colon + 1 : name))
    return false;
  pw_arena arena = {0};
  bool is_same = !strcmp(pw_c_symbol_name(&arena, symbol), name);
  pw_arena_free(&arena);
  return is_same;
}
