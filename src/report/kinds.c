#include "report/kinds.h"

#include "base/memory.h"

#include <string.h>

typedef struct meaning {
  const char *kind, *sentence;
  bool is_mild;
} meaning;

static const meaning meanings[] = {
    {"out-of-bounds", "Memory is read or written outside an object.", false},
    {"use-after-free", "Memory is used after its lifetime has ended.", false},
    {"invalid-free", "Memory is freed twice, or was never allocated.", false},
    {"null-dereference", "A null pointer is followed.", false},
    {"division-by-zero", "A number is divided by zero.", false},
    {"signed-overflow", "Signed arithmetic overflows.", false},
    {"invalid-shift", "A shift is undefined for its operands.", false},
    {"assertion", "An assertion fails.", false},
    {"abort", "The program aborts.", false},
    {"stack-overflow", "Recursion exhausts the stack.", false},
    {"error", "An error is raised and not caught.", false},
    {"throw", "A value is thrown and not caught.", false},
    {"exit", "The process exits abnormally.", false},
    {"deadlock", "The call waits for a message that never comes.", false},
    {"hang", "The call never ends.", false},
    {"uninitialised", "A value that was never written decides what the program does.", false},
    {"leak", "A heap block is neither freed nor reachable at the end.", false},
    {"misaligned", "Memory is accessed at an address that its type does not allow.", false},
    {"shift-overflow", "A left shift of a signed number does not fit.", false},
    {"float-conversion", "A float does not fit the integer that it is converted to.", false},
    {"max-growth", "The cost grows faster with the input than is allowed.", false},
    {"xss", "Data from the request is printed without the escaping that its place needs.", false},
    {"unclosed-tag", "A variant of the page leaves an element open.", true},
    {"stray-end-tag", "A variant of the page closes an element that is not open.", true},
    {"duplicate-id", "A variant of the page uses an id twice.", true}};

static meaning find(const char *kind) {
  for (size_t i = 0; i < PW_COUNT(meanings); i++)
    if (strcmp(kind, meanings[i].kind) == 0) return meanings[i];
  return (meaning){kind, kind, false};
}

const char *pw_kinds_describe(const char *kind) { return find(kind).sentence; }

bool pw_kinds_is_mild(const char *kind) { return find(kind).is_mild; }
